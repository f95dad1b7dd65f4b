"""The report's first sentences: what holds, what had to be repaired, and what is new."""

from collections.abc import Iterator

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, REFUTED
from halfspaces.report.finding import Answer, NotMeasured, Results, listing
from halfspaces.report.formats import Line
from halfspaces.studies.table1.paper import PAPER_ROWS

Sentence = tuple[Line, str]  # with the place of its evidence
SOURCES = ("paper", "slides")
EXAMPLES = 3


def _share(part: int, whole: int) -> str:
    return f"all {whole}" if part == whole > 1 else f"{part} of the {whole}"


def _statements(results: Results) -> Iterator[Sentence]:
    claims = [claim for claim in results.claims if claim.source in SOURCES and claim.expected == HOLDS]
    if not claims:
        return
    holding = [claim for claim in claims if claim.verdict == HOLDS and not claim.problems]
    proved = sum(claim.is_proved for claim in holding)
    passing = f"{_share(len(holding), len(claims))} statements of the paper and the slides pass our checks"
    which = "each" if proved == len(holding) > 0 else proved or "none"
    proofs = f"for {which} of them a machine checks the proof, step by step from stated axioms"
    yield f"Once repaired, {passing}, and {proofs}.", "claims"


def _table_1(results: Results) -> Iterator[Sentence]:
    try:
        cells = results.rows("table1_verdicts", learner=list(PAPER_ROWS))
    except NotMeasured:
        return
    measured = cells[cells["verdict"] != "not measured"]
    if measured.empty:
        yield "This run is too small to judge the paper's Table 1.", "tables-table1"
        return
    agreeing, exceeding, undecided = (
        measured[measured["verdict"] == verdict] for verdict in ("agrees", "exceeds", "undecided")
    )
    clauses = [
        f"{_share(len(agreeing), len(measured))} growth rates that we measured agree with the claimed bound"
    ]
    if len(exceeding):
        verb = "breaks" if len(exceeding) == 1 else "break"
        clauses.append(f"{len(exceeding)} {verb} it (for {listing(exceeding['learner'].unique())})")
    if len(undecided):
        clauses.append(f"{len(undecided)} {'is' if len(undecided) == 1 else 'are'} undecided")
    left_out = f"; we did not measure {len(cells) - len(measured)} more" if len(cells) > len(measured) else ""
    yield f"In the paper's Table 1, {listing(clauses)}{left_out}.", "tables-table1"


def _repairs(results: Results) -> Iterator[Sentence]:
    by_id = {claim.id: claim for claim in results.claims}
    faults = [erratum for claim, erratum in with_errata(results.claims) if claim.verdict == REFUTED]
    if not faults:
        return
    repairs = [by_id[erratum.repaired] for erratum in faults if erratum.repaired in by_id]
    titles = list(dict.fromkeys(claim.title for claim in repairs))
    places = "1 place" if len(faults) == 1 else f"{len(faults)} places"
    examples = f", such as {listing(titles[:EXAMPLES])}" if titles else ""
    mended = sum(claim.verdict == HOLDS for claim in repairs)
    outcome = (
        "each has a repair that holds" if mended == len(faults) else f"only {mended} have a repair that holds"
    )
    yield f"Read exactly as printed, the text fails in {places}{examples}, and {outcome}.", "errata"


def opening(results: Results, answers: list[Answer]) -> dict[str, list[Sentence]]:
    return {
        "What holds": [*_statements(results), *_table_1(results)],
        "What had to be repaired": list(_repairs(results)),
        "What is new": [(finding.news, question.evidence) for question, finding in answers if finding.news],
    }

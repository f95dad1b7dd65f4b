"""The report's first sentences: what holds, what had to be repaired, and what is new."""

from collections.abc import Iterator

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, REFUTED
from halfspaces.audit.summary import counted, tally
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
    proved = [claim for claim in claims if claim.standing == "proved" and not claim.problems]
    sentences = [
        f"Once repaired, {_share(len(proved), len(claims))} statements of the paper and the slides "
        "are proved: a machine checks each step, from stated axioms."
    ]
    if in_coq := [claim.proof.coq for claim in proved if claim.proof.coq and "coq" in claim.proof.checked_by]:
        where = "" if all(replay.run == "this" for replay in in_coq) else " in the published run"
        sentences.append(f"Coq accepted {_share(len(in_coq), len(proved))} proofs{where}.")
    if others := [claim for claim in claims if claim.standing != "proved"]:
        sentences.append(f"Of the rest, {tally(others)}.")
    if any(claim.standing == "conditional" for claim in claims):
        sentences.append("A conditional proof needs an assumption that nothing establishes.")
    if failing := sum(bool(claim.problems) for claim in claims):
        sentences.append(f"The audit fails at {counted(failing, 'statement')}.")
    yield " ".join(sentences), "claims"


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
    outcome = f"Of the repairs, {tally(repairs)}."
    yield f"Read exactly as printed, the text fails in {places}{examples}. {outcome}", "errata"


def opening(results: Results, answers: list[Answer]) -> dict[str, list[Sentence]]:
    return {
        "What holds": [*_statements(results), *_table_1(results)],
        "What had to be repaired": list(_repairs(results)),
        "What is new": [(finding.news, question.evidence) for question, finding in answers if finding.news],
    }

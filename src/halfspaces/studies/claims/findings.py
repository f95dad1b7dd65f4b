"""What the audit found, and what it takes on trust."""

from functools import partial

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED
from halfspaces.audit.summary import counted, tally
from halfspaces.proof.typeset import listed
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, GAPS, PAPER, SLIDES, Finding, NotMeasured, Question, Results

VERDICTS = {HOLDS: finding.REPRODUCED, REFUTED: finding.NOT_REPRODUCED, INCONCLUSIVE: finding.UNDECIDED}


def statements(results: Results, source: str) -> Finding:
    claims = [claim for claim in results.claims if (claim.source, claim.expected) == (source, HOLDS)]
    if not claims:
        raise NotMeasured(f"This run checks no claim of the {source}.")
    proved = [claim for claim in claims if claim.standing == "proved"]
    axioms = {name for claim in proved for name in claim.proof.axioms}
    variants = [variant.verdict for claim in claims for variant in claim.false_variants]
    problems = [f"{claim.id}: {problem}" for claim in claims for problem in claim.problems]
    sentences = [
        f"Of {counted(len(claims), 'statement')}, with the errata's repairs, {tally(claims)}.",
        f"Those that are proved rest on {counted(len(axioms), 'axiom')} in all.",
        f"Other checks refute {variants.count(REFUTED)} of {len(variants)} deliberately false variants.",
    ]
    if problems:
        sentences.append(f"The audit fails, with {counted(len(problems), 'unexpected outcome')}.")
    verdict = finding.overall([VERDICTS[c.verdict] for c in claims] + [finding.UNDECIDED] * len(problems))
    unproved = [f"{claim.id}: {claim.summary}" for claim in claims if claim.standing != "proved"]
    if verdict == finding.REPRODUCED and unproved:
        verdict = finding.PARTLY
    return Finding(verdict, " ".join(sentences), problems + unproved)


def faults(results: Results) -> Finding:
    readings = with_errata(results.claims)
    if not readings:
        raise NotMeasured("This run checks no reading of the printed text.")
    by_id = {claim.id: claim for claim in results.claims}
    refuted = [erratum for claim, erratum in readings if claim.verdict == REFUTED]
    repairs = [by_id[erratum.repaired] for erratum in refuted if erratum.repaired in by_id]
    return Finding(
        finding.overall(VERDICTS[claim.verdict] for claim, _ in readings),
        f"A witness refutes {len(refuted)} of {len(readings)} suspect readings of the printed text. "
        f"Of the repairs, {tally(repairs)}.",
        [f"{erratum.label}. {claim.title}: {claim.standing}." for claim, erratum in readings],
    )


def on_trust(results: Results) -> Finding:
    holding = [claim for claim in results.claims if claim.verdict == HOLDS]
    axioms = sorted({name for claim in holding for name in claim.proof.axioms})
    assuming = [claim.id for claim in holding if claim.standing == "conditional"]
    unchained = [claim.id for claim in holding if claim.standing == "tested"]
    return Finding(
        finding.CITED,
        f"Our checker's proofs rest on {counted(len(axioms), 'axiom')}. A proof that Coq accepts needs only "
        "its premises about uniform laws, and any computation that its verdict names. "
        f"Conditional claims, which also need an unproved assumption: {listed(assuming) or 'none'}. "
        f"Claims that are only tested: {listed(unchained) or 'none'}. "
        "The proofs behind the other authors' rows of Table 1 are not audited.",
        [f"{claim.id} assumes {premise}" for claim in holding for premise in claim.proof.assumptions],
    )


def broken_proofs(results: Results) -> Finding:
    total = results.rows("broken_proofs", change="all changes").iloc[0]
    if not total.tried:
        raise NotMeasured("This run alters no proof.")
    return Finding(
        finding.EMPIRICAL,
        f"Of {total.tried:,} deliberately altered copies of {counted(total.proofs, 'proof')}, the checker "
        f"rejects {total.rejected:,}. It accepts the other {total.accepted:,}, having found that every step "
        "still follows; audit/broken_proofs.csv lists them all.",
    )


QUESTIONS = [
    Question(PAPER, "The paper's lemmas and theorems", "claims", partial(statements, source="paper")),
    Question(SLIDES, "The slides' statements", "claims", partial(statements, source="slides")),
    Question(GAPS, "The text exactly as printed", "errata", faults),
    Question(GAPS, "What is taken on trust", "axioms", on_trust),
    Question(BEYOND, "Whether the checker notices a broken proof", "tables-broken_proofs", broken_proofs),
]

"""What the audit found, and what it takes on trust."""

from functools import partial

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED
from halfspaces.audit.summary import counted, listed
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, GAPS, PAPER, SLIDES, Finding, NotMeasured, Question, Results

VERDICTS = {HOLDS: finding.REPRODUCED, REFUTED: finding.NOT_REPRODUCED, INCONCLUSIVE: finding.UNDECIDED}


def statements(results: Results, source: str) -> Finding:
    claims = [claim for claim in results.claims if (claim.source, claim.expected) == (source, HOLDS)]
    if not claims:
        raise NotMeasured(f"This run checks no claim of the {source}.")
    holding = [claim for claim in claims if claim.verdict == HOLDS]
    proved = [claim for claim in holding if claim.is_proved]
    axioms = {name for claim in proved for name in claim.proof.axioms}
    variants = [variant.verdict for claim in claims for variant in claim.false_variants]
    problems = [f"{claim.id}: {problem}" for claim in claims for problem in claim.problems]
    sentences = [
        f"With the errata's repairs, {len(holding)} of {len(claims)} statements hold.",
        f"The checker accepts a whole proof of {len(proved)}, from {counted(len(axioms), 'axiom')} in all.",
        f"Other checks refute {variants.count(REFUTED)} of {len(variants)} deliberately false variants.",
    ]
    if problems:
        sentences.append(f"The audit fails, with {counted(len(problems), 'unexpected outcome')}.")
    return Finding(
        finding.overall([VERDICTS[claim.verdict] for claim in claims] + [finding.UNDECIDED] * len(problems)),
        " ".join(sentences),
        problems + [f"{claim.id}: {claim.summary}" for claim in holding if not claim.is_proved],
    )


def faults(results: Results) -> Finding:
    readings = with_errata(results.claims)
    if not readings:
        raise NotMeasured("This run checks no reading of the printed text.")
    verdicts = {claim.id: claim.verdict for claim in results.claims}
    refuted = [erratum for claim, erratum in readings if claim.verdict == REFUTED]
    repaired = sum(verdicts.get(erratum.repaired) == HOLDS for erratum in refuted)
    return Finding(
        finding.overall(VERDICTS[claim.verdict] for claim, _ in readings),
        f"A witness refutes {len(refuted)} of {len(readings)} suspect readings of the printed text. "
        f"For {repaired} of them, the repaired claim holds.",
        [f"{erratum.label}. {claim.title}: {claim.verdict}." for claim, erratum in readings],
    )


def on_trust(results: Results) -> Finding:
    holding = [claim for claim in results.claims if claim.verdict == HOLDS]
    axioms = sorted({name for claim in holding for name in claim.proof.axioms})
    assuming = [claim.id for claim in holding if claim.proof.chained and claim.proof.assumptions]
    unchained = [claim.id for claim in holding if not claim.proof.chained]
    return Finding(
        finding.CITED,
        f"The proofs rest on {counted(len(axioms), 'axiom')}. "
        f"Claims that also need an unproved assumption: {listed(assuming) or 'none'}. "
        f"Claims that are checked but have no chained proof: {listed(unchained) or 'none'}. "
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

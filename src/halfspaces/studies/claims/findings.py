"""What the audit found, and what it takes on trust."""

from functools import partial

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, REFUTED, Record
from halfspaces.report import finding
from halfspaces.report.finding import Finding, NotMeasured, Question, Results, require


def proved_claims(results: Results, source: str = "") -> list[Record]:
    """The claims that should hold, of one source or of all."""
    claims = [claim for claim in results.claims if claim.expected == HOLDS and source in ("", claim.source)]
    if not claims:
        raise NotMeasured("This run checks no such claim.")
    results.require_proved(*(claim.id for claim in claims))
    return claims


def statements(results: Results, source: str) -> Finding:
    claims = proved_claims(results, source)
    variants = sum(len(claim.false_variants) for claim in claims)  # one that survives is a claim's problem
    return Finding(
        finding.REPRODUCED,
        f"All {len(claims)} statements that we took from the {source} are proved, in their repaired form "
        "where the printed text has a fault. A machine checks every step of each proof. Checks that do not "
        f"use the proofs refute all {variants} variants of these statements that we made false on "
        "purpose.",
    )


def repaired_errata(results: Results) -> list[str]:
    """Their ids, once each is refuted and its repair is proved."""
    readings = with_errata(results.claims)
    if not readings:
        raise NotMeasured("This run checks no reading of the printed text.")
    require(all(claim.verdict == REFUTED for claim, _ in readings), "every faulty reading is refuted")
    results.require_proved(*(erratum.repaired for _, erratum in readings))
    return [claim.id for claim, _ in readings]


def faults(results: Results) -> Finding:
    readings = repaired_errata(results)
    return Finding(
        finding.NOT_REPRODUCED,
        f"Read exactly as printed, the sources fail in {len(readings)} places. For each, an erratum gives a "
        "case that refutes the printed text, by computation or by sampling, and a command that repeats it. "
        "Each also has a repaired statement, which is proved.",
    )


def on_trust(results: Results) -> Finding:
    proofs = [claim.proof for claim in proved_claims(results)]
    axioms = {name for proof in proofs for name in proof.axioms}
    return Finding(
        finding.CITED,
        f"Our own checker takes {len(axioms)} general facts as axioms. In "
        f"{sum(bool(p.certificates) for p in proofs)} of the {len(proofs)} proofs, it also trusts a "
        "computation that allows for every rounding error, with the argument on paper that leads to it. Coq "
        "proves some of those computations and most of those axioms, and the card of each proof that it has "
        "accepted lists what is left. The proofs behind the other authors' rows of Table 1 are not audited.",
    )


def broken_proofs(results: Results) -> Finding:
    total = results.rows("broken_proofs", change="all changes").iloc[0]
    if not total.tried:
        raise NotMeasured("This run alters no proof.")
    require(total.rejected > total.accepted, "the checker rejects most of the altered proofs")
    return Finding(
        finding.EMPIRICAL,
        f"We made {total.tried:,} small changes to the proofs, one at a time, and the checker rejected "
        f"{total.rejected:,} of the altered proofs. In the other {total.accepted:,} it found that every step "
        "still follows, as happens when a deleted step or hypothesis was not needed.",
    )


of_paper, of_slides = partial(statements, source="paper"), partial(statements, source="slides")
QUESTIONS = [
    Question(finding.PAPER, "Once repaired, the paper's statements are proved", "tables-claims", of_paper),
    Question(finding.SLIDES, "Once repaired, the slides' statements are proved", "tables-claims", of_slides),
    Question(finding.GAPS, "Some statements are false as printed", "tables-claims", faults),
    Question(finding.GAPS, "The proofs rest on axioms and computations", "tables-claims", on_trust),
    Question(finding.BEYOND, "Most altered proofs are rejected", "tables-broken_proofs", broken_proofs),
]

"""The claim that a list of certificates makes, with its proof and the evidence that both such claims have."""

from collections.abc import Sequence

from halfspaces.audit import Setting, Theorem, computed, sampled
from halfspaces.audit.evidence import Check
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.geometry.chain.statements import Certified, one_of, variables
from halfspaces.geometry.chain.verifier import flaw, suffices
from paper_checks.shared.epochs import CERTIFIED_BOUND, NOISY_DKM, SIGMA, TOO_LATE, from_certificate, states
from paper_checks.shared.our_runs import OURS, TESTABLE, too_late
from paper_checks.shared.our_words import DKM_RULE, OUR_RUN
from paper_checks.shared.processes import DKM, dkm_invariant

#: The labels that bring the bound's first term down to δ.
ENOUGH = "1 + ceil(log(A/(delta*(2 - 2*cos(pi*epsilon))**(lam/2)))/mu)"

CLEAN_LABELS = "Let the points be uniform on the sphere, and let every label be true. "
NOISY_LABELS = (
    "Let the points be uniform on the sphere, and let each label, the first included, be flipped "
    r"independently with the chance $\eta$. "
)
SAYS = (
    r"In each listed case, and for every $L$ and every $\varepsilon < 1/2$, the chance that the error "
    r"exceeds $\varepsilon$ after exactly $L$ labels is at most the sum of two parts. The first part "
    r"shrinks by the factor $e^{-\mu}$ with each label, so it becomes small after about "
    r"$(\lambda/\mu) \ln(1/\varepsilon)$ labels. The second, $B + \kappa L$, bounds the chance of a stall, "
    "in which the band has become so narrow that the hypothesis hardly moves; it grows with $L$, so more "
    "labels cannot bring the bound to zero."
)
FLIPS_PULL = (
    r"A point that $v$ gets wrong brings an update with the chance $1 - \eta$, and any other point only "
    r"with the chance $\eta$, so while the band is narrow compared with the angle the updates still pull "
    "$v$ towards $u$ on balance. "
)
IDEA = (
    "The proof follows two functions of the angle and the band: $F$ measures the error, and $G$ reaches 1 "
    "when the run stalls. A halving makes both jump, so the proof spreads that jump over the $R$ labels "
    r"that lead to it. Until a stall, each label then multiplies the mean of $F$ by at most $e^{-\mu}$, and "
    r"adds at most $\kappa$ to the mean of $G$. Ville's inequality, which is Markov's inequality for a "
    "whole run, turns these two facts into the two parts of the bound."
    "\n\n"
    "A certificate gives $F$ and $G$ by two polynomials, which a search has found. The inequalities that "
    "they must satisfy at every state, and their first values, are not proved in Coq: an argument on paper "
    "reduces their means over the sphere to sums, which a program verifies by interval arithmetic. The "
    "proof trusts that argument and that program, but not the search. Both are in the module "
    "`geometry.chain.verifier` and those that it imports."
)
SYMBOLS = OUR_RUN | {
    "n": "the number of the case; each case has its own certificate",
    "mu": "the rate at which the first part of the bound falls with each label",
    "lam": "the power of the distance from $v$ to $u$ that $F$ bounds",
    "kappa": "what each label adds to the bound on the chance of a stall",
    "A": "a bound on the first value of $F$, the proof's measure of the error",
    "B": "a bound on the first value of $G$, the proof's measure of the risk of a stall",
}


def certified_claim(title: str, certificates: Sequence[Certificate], note: str) -> Theorem:
    noisy = bool(certificates[0].noise)
    process = NOISY_DKM if noisy else DKM
    claim = Theorem(
        title,
        OURS,
        process.setting
        + Setting(
            integers="n L", functions="F G Q", given=[*one_of(certificates), "L >= 1", "0 < epsilon < 1/2"]
        ),
        shows=f"{TOO_LATE} <= {CERTIFIED_BOUND}",
        note=note,
    )
    claim.explain(
        DKM_RULE + (NOISY_LABELS if noisy else CLEAN_LABELS) + SAYS,
        idea=FLIPS_PULL + IDEA if noisy else IDEA,
        symbols=SYMBOLS,
    )
    claim.let(**SIGMA.let)
    verified = Certified(certificates, noisy)
    signs = claim.have("R >= 1 and kappa >= 0 and lam > 0 and 0 < pi*epsilon < pi and cos(pi*epsilon) < 1")
    known = [claim.apply(states(process), by=[signs])]
    if not noisy:
        known.append(claim.apply(dkm_invariant, by=[signs]))
    with claim.suppose("reachable"):
        conditions = claim.apply(verified, by=known)
    with claim.suppose("x in sphere(d)"):
        start = claim.apply(verified, v="first(v)", s="first(s)")
    functions = {small: f"lambda c, b: {big}(n, c, b)" for small, big in zip("fgp", "FGQ", strict=True)}
    bound = claim.apply(from_certificate(process), **functions, by=[signs, known[0], conditions, start])
    claim.qed(by=[bound])
    return claim


def overstated(certificate: Certificate) -> list[Certificate]:
    """Three changes, each a little more than the same f and g can prove."""
    return [
        certificate._replace(mu=1.05 * certificate.mu),
        certificate._replace(patience=certificate.patience - 2),
        certificate._replace(kappa=certificate.kappa / 2),
    ]


def add_evidence(claim: Theorem, certificates: Sequence[Certificate]) -> None:
    """Checks on the first certificate of each dimension and rate of flips among these."""
    firsts = list({(c.dim, c.noise): c for c in reversed(certificates)}.values())[::-1]

    def accepted() -> int:
        return sum(flaw(changed) is None for certificate in firsts for changed in overstated(certificate))

    def runs(*chosen: Certificate) -> Check:
        points = [{"eta": 0} | variables(certificate) for certificate in chosen]
        bounded = f"frequency <= {CERTIFIED_BOUND}"
        return sampled(bounded, trial=too_late, at=points, epsilon=0.1, delta=TESTABLE, L=ENOUGH)

    claim.conclusion("Whole runs of the shipped DKM, stopped after exactly $L$ labels.", runs(*firsts))
    claim.conclusion(
        r"The verifier rejects these certificates with $1.05\mu$, with $R - 2$ and with $\kappa/2$.",
        computed("accepted == 0", accepted=accepted),
        partial=True,
    )
    first = firsts[0]
    claim.false_variant(r"With $30\mu$ as the rate.", runs(first._replace(mu=30 * first.mu)))
    claim.false_variant("With the patience $R = 1$.", runs(first._replace(patience=1)))


def answer_claim(certificate: Certificate, labels: int, epsilon: float, delta: float) -> Theorem:
    """What `guarantee` proved for one request, for the file that `halfspaces guarantee --export` writes."""
    claim = certified_claim(
        f"DKM's certified cost at d = {certificate.dim} and η = {certificate.noise:g}", [certificate], note=""
    )

    def within(c: Certificate, L: int) -> Check:
        return computed(
            "confirmed == 1", confirmed=lambda: int(not flaw(c) and suffices(c, L, epsilon, delta))
        )

    claim.conclusion(
        rf"At $L = {labels}$ and $\varepsilon$ = {epsilon}, the bound is at most {delta}, by Arb.",
        within(certificate, labels),
        partial=True,
    )
    claim.false_variant(
        r"With $2\mu$ as the rate.", within(certificate._replace(mu=2 * certificate.mu), labels)
    )
    return claim

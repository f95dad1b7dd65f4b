"""With enough patience, DKM tolerates random flips at every rate below 1/2. The constants are useless."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Lemma, Setting, Theorem, axioms, computed, grid, sampled
from halfspaces.audit.evidence import Check
from halfspaces.geometry.chain import any_noise
from paper_checks.shared.epochs import NOISY_DKM, states
from paper_checks.shared.error_power import SIZES, WIDE_ENOUGH, any_scale
from paper_checks.shared.noisy_runs import arrives, one_noisy_label, wide_at_halving
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.our_words import DKM_RULE, NOISE_CLAIMS, OUR_RUN
from paper_checks.shared.slow_halvings import FAILS, HALVINGS

DERIVED = {"H": "ceil(R/2 + log2(1/epsilon))", "n": "40000*R*H/delta", "L": "ceil(n*2**R)"}
PATIENT = "R >= 16 + 3*sqrt(log2(n)) + log2(d*R**2/(1 - 2*eta)**2)"

#: The power k, the cap B and the scale A of the potential.
CHOICES = Setting(let={"k": "4 + sqrt(log2(n))", "B": "2**k", "A": "2**R/(2*B**3)"})
lemma = patient_enough = Lemma(
    "the lemma on what the patience affords",
    CHOICES,
    hypotheses=["d >= 2", "R >= 1", "0 <= eta < 1/2", "n >= 16", PATIENT],
    shows=" and ".join([*WIDE_ENOUGH, "B**k >= 2*n*B**5"]),
)
lemma.let(r="sqrt(log2(n))", size="d*R**2/(1 - 2*eta)**2", b="k*log(2)")
twos = lemma.have(
    "exp(2*log(2)) == 4 and exp(4*log(2)) == 16",
    by=[lemma.apply(axioms.exponential, a=a, b=a) for a in ("log(2)", "2*log(2)")],
)
powers = lemma.have(
    "exp(2*b) == B**2 and exp(3*b) == B**3 and exp(5*b) == B**5",
    by=[lemma.apply(axioms.exponential, a=f"{i}*b", b=f"{j}*b") for i, j in ((1, 1), (1, 2), (2, 3))],
)
root = lemma.have("log(n) >= 4*log(2) and r**2 == log2(n) >= 4 and r >= 2", by=[twos])
order = lemma.have("size >= 1 and log2(size) >= 0 and 4 <= k <= R", by=[root])
wide = lemma.have("R*log(2) >= 4*log(2) + (3*b + log(size))", by=[order, root])
sums = [
    lemma.apply(axioms.exponential, a=a, b=b, by=[order])
    for a, b in (("4*log(2)", "3*b + log(size)"), ("3*b", "log(size)"))
]
wide = lemma.have("2**R >= 16*exp(3*b)*size", by=[wide, twos, order, *sums])
wide = lemma.have("A >= 8*size", by=[wide, powers, order])
tall = lemma.have(
    "log(B) == b and k**2 >= 1 + log2(n) + 5*k and k*log(B) >= log(2) + (log(n) + 5*b)", by=[root]
)
sums = [lemma.apply(axioms.exponential, a=a, b=b) for a, b in (("log(2)", "log(n) + 5*b"), ("log(n)", "5*b"))]
tall = lemma.have("B**k >= 2*n*exp(5*b)", by=[tall, *sums])
lemma.qed(by=[order, wide, tall, powers])

lemma = two_halves = Lemma(
    "the lemma on the two chances of failure",
    SIZES + Setting(let={"A": "p/(2*B**3)", "n": "40000*R*H/delta"}),
    hypotheses=["R > 0", "H > 0", "B > 0", "p > 0", "delta > 0", "L >= n*p", "top >= 2*n*B**5"],
    shows="2*N*H/(tau*L) <= delta/2 and 2*N*H/top <= delta/2",
)
lemma.qed(by=[lemma.have("n > 0 and 2*N*H == delta*n*B**5 and tau*p == 2*B**5")])

claim = Theorem(
    "DKM under any rate of random flips",
    OURS,
    NOISY_DKM.setting + HALVINGS,
    hypotheses=["0 <= eta < 1/2", "0 < epsilon < 1/2", "0 < delta < 1", "R >= 1", PATIENT],
    shows=f"P[ever({FAILS})] <= delta",
    note=r"For a fixed $\delta$, the least patience gives $L$ of the order "
    r"$d/(1 - 2\eta)^2 \cdot (\log 1/\varepsilon)^{1 + o(1)}$, up to logarithms of the first factor; that "
    "rate is read off the formula, and is not checked. " + NOISE_CLAIMS,
    derived=DERIVED,
)
claim.explain(
    DKM_RULE
    + "Let the points be uniform on the sphere in any dimension, and let each label, the first included, "
    r"be flipped independently with any chance $\eta < 1/2$. Let $R$ meet the last hypothesis, as every "
    r"large enough $R$ does, because the right side grows only like $\log R$. Then, with a chance of at "
    r"least $1 - \delta$, DKM halves its band for the $H$-th time within $L$ labels, and its error is at "
    r"most $\varepsilon$ from that halving until the next. As $L$ exceeds $2^R$, it is far too large to "
    "use: the claim shows only that DKM, with its own rule for halving, tolerates every such rate of noise.",
    idea=r"Measure the error in units of the band, as $z = (1 - \cos\theta)/s^2$, so that a halving "
    "multiplies $z$ by 4. When $z$ is large, updates lower it in the mean, because a helpful update has "
    r"the chance $1 - \eta$ and a harmful one only $\eta$. A label then also agrees with $v$ hardly more "
    "often than a fair coin would, so the next halving takes about $2^R$ labels, which is long enough for "
    "the updates to undo the last. Yet halvings keep coming: at an acute angle a label agrees at least "
    "half of the time, and at an obtuse angle updates lower $z$."
    "\n\n"
    "One quantity adds up a high power of $z$, a multiple of $z$ and a multiple of the halvings that are "
    "left, and while $z$ stays bounded each label lowers its mean by a fixed amount. So by Ville's "
    "inequality, which is Markov's inequality for a whole run, it is unlikely either that $z$ passes its "
    "bound or that the labels run out, and a bounded $z$ in the last band means an error of at most "
    r"$\varepsilon$. The proof trusts no computation, but it pays heavily for the high power, and its $L$ "
    r"grows at least like $1/\delta$.",
    symbols=OUR_RUN
    | {
        "H": "the number of halvings after which the error is judged",
        "L": "the number of labels that are allowed",
        "n": "the number of labels that are allowed, in units of $2^R$",
    },
)
claim.let(**CHOICES.let, **SIZES.let)
counts = claim.have("log(1/epsilon) > 0 and H > 0 and H >= 1 and n >= 16 and 2**R >= 1 and L >= 1")
afforded = claim.apply(patient_enough, by=[counts])
known = claim.apply(states(NOISY_DKM))
bound = claim.apply(any_scale, by=[counts, afforded, known])
halves = claim.apply(two_halves, p="2**R", top="B**k", by=[counts, afforded])
claim.qed(by=[bound, halves])


def least_patience(d: int, eta: float, epsilon: float, delta: float) -> int:
    return any_noise.best(d, eta, epsilon, delta).patience


def change(
    d: int, eta: float, R: int, theta: float, s: float, k: float, A: float, M: float, N: float
) -> float:
    """What a label adds to the potential in the mean, with halvings at the rate that its streaks give."""
    before, after, chances, agrees = one_noisy_label(d, eta, theta, s)

    def terms(gap: Any, band: float) -> Any:
        scaled = np.minimum(2.0**k, 1 + gap / (A * band**2))
        return scaled**k + M * scaled

    halvings = 1 / sum(agrees**-j for j in range(1, R + 1))
    jump = terms(before, s / 2) - terms(before, s) - N
    return float(chances @ (terms(after, s) - terms(before, s)) + halvings * jump)


def arrives_by_luck(rng: Generator, runs: int, d: int, R: int, L: int, epsilon: float) -> Iterator[bool]:
    return arrives(rng, runs, d, 0.4999, R, L, epsilon)


FIRST_BAND = grid(theta=[0.1, 1.57, 2.8], s=["1/sqrt(d)"])
NARROW_BANDS = grid(theta=[0.1], s=[f"sqrt((1 - cos(theta))/({z}*A))" for z in ("1/2", "2", "B/4")])


def drift(**changes: str) -> Check:
    case = {"d": 10, "eta": 0.3, "epsilon": 1e-4, "delta": 0.1, "R": least_patience}
    names = case | dict(CHOICES.let) | dict(SIZES.let) | changes
    return computed("value <= -tau", at=FIRST_BAND + NARROW_BANDS, value=change, **names)


CASE: dict[str, Any] = {"d": 10, "eta": 0.2, "epsilon": 0.15, "delta": 0.25}
claim.conclusion(
    r"Runs of the shipped DKM at the least patience reach the error $\varepsilon$ within $L$ labels. "
    "They cannot be followed to the $H$-th halving.",
    sampled("frequency >= 1 - delta", trial=arrives, at=[CASE], R=least_patience),
    partial=True,
)
claim.conclusion(
    "By quadrature over the shipped DKM's next label, the proof's potential falls by the amount claimed.",
    drift(),
    partial=True,
)
claim.false_variant(
    "If the labels are all but coin flips, at the same patience.",
    sampled("frequency >= 1 - delta", trial=arrives_by_luck, at=[CASE], R=least_patience),
)
claim.false_variant("With $L = d$ labels.", L="d")
claim.false_variant(
    "For every patience.", sampled("frequency <= delta", trial=wide_at_halving, at=[CASE], R=1)
)
claim.false_variant("With a potential that has no term for obtuse angles.", drift(M="0"))
claim.false_variant("With a potential that does not count the halvings.", drift(N="0"))

"""A good semidefinite similarity is a kernel with half the gap as its margin, at nearly the same loss."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    grid,
    sampled,
    slides,
)
from halfspaces.similarity.goodness import goodness, hinge
from paper_checks.shared.feature_spaces import (
    FITS,
    K_IS_KERNEL,
    L_IS_KERNEL,
    SCORE_IS_SHORT,
    SIMILARITY,
    class_means,
    landmark_kernel,
)
from paper_checks.shared.kernels import fans, separable
from paper_checks.shared.slides_symbols import SIMILAR

LOSS_OF_U, LOSS_OF_SCORE = (
    f"E(max(0, 1 - y(x)*({h})/(k*gamma)) for x in D)" for h in ("u@phi(x)", "score(x)")
)
LOSS_OF_G = "E(max(0, 1 - y(x)*g(x)/gamma) for x in D)"
SEPARATES = f"u@u <= 1 and {LOSS_OF_U} <= epsilon + delta"
claim = Theorem(
    "A good semidefinite similarity is a good kernel",
    slides(4),
    SIMILARITY + Setting(given=["all(y(x)**2 == 1 for x in D)", f"{LOSS_OF_G} <= epsilon", "delta > 0"]),
    hypotheses=["gamma > 0"],
    shows=f"implies({K_IS_KERNEL}, any({SEPARATES} for u in vectors))"
    f" and {L_IS_KERNEL} and {SCORE_IS_SHORT} and {LOSS_OF_SCORE} <= epsilon",
    note=r"The first part is the slides' claim, but they have the margin $\gamma$; see erratum F7. The "
    "factor 1/2 and the kernel $L$ are ours.",
    derived={"k": "1/2"},
    parameters={"gamma": 0.2},
    domain=["0.001 <= gamma <= 2"],
)
claim.explain(
    "Suppose that a point's mean similarity to the reasonable points of its own class exceeds that to "
    r"those of the other class by $\gamma$, but for a hinge loss of at most $\varepsilon$. The first part "
    "says that if the similarity $K$ is a kernel, then some vector of length at most 1 in its space of "
    r"features has a hinge loss of at most $\varepsilon + \delta$ at the margin $\gamma/2$, for any "
    r"$\delta > 0$."
    "\n\n"
    "The other parts build a kernel $L$ from any such $K$, even one that is not a kernel. They say that "
    "$L$ is symmetric and positive semidefinite with features in the unit ball, that half the score $g$ is "
    "a linear function of norm at most 1 in those features, and that this function has a hinge loss of at "
    r"most $\varepsilon$ at the margin $\gamma/2$.",
    idea="If $K$ is a dot product of features, take half the difference between the mean features of the "
    "reasonable positives and of the reasonable negatives. This vector has a length of at most 1, and it "
    r"gives each point the score $g/2$, which has the same loss at $\gamma/2$ as $g$ has at $\gamma$. The "
    "language of our proofs has no means of vectors, so the proof finds a vector that acts as nearly like "
    r"this one as we wish, and that costs the $\delta$."
    "\n\n"
    "For any other $K$, use a point's similarities to the reasonable points as its features, so that $L$ "
    "is their dot product. The quadratic form of $L$ is then a mean of squares. The square of a mean is at "
    "most the mean of the squares, which bounds the norm of the score.",
    symbols=SIMILAR
    | {
        "R_plus": "the law of the reasonable positives, with which other points are compared",
        "R_minus": "the law of the reasonable negatives",
        "Q": "any law of points; a finite sum is the case of a uniform $Q$",
        "c": "any coefficient for each point",
        "delta": "any positive allowance on the loss",
        "phi": "the features of a point, if $K$ is a kernel",
        "score": "half the score $g$; that its squared mean against any $c$ is at most the form says that "
        "its norm is at most 1",
        "L": "the new kernel: the mean product of two points' similarities to a reasonable point, of "
        "either class with equal chance",
        "form": "the quadratic form of $L$, which is never negative if $L$ is positive semidefinite",
    },
)

claim.let(e="min(1, delta*k*gamma/3)")
same = claim.average(f"{LOSS_OF_SCORE} == {LOSS_OF_G}")
with claim.suppose(FITS):
    close = claim.average(f"{LOSS_OF_U} <= {LOSS_OF_SCORE} + delta")
separates = claim.have(f"all(implies({FITS}, {SEPARATES}) for u in vectors)", by=[close, same])
with claim.suppose(K_IS_KERNEL):
    separator = claim.have(f"any({SEPARATES} for u in vectors)", by=[claim.apply(class_means), separates])
claim.qed(by=[separator, claim.apply(landmark_kernel), same])


def margin(gamma: float) -> float:
    x, y = fans(gamma)
    u = goodness(x @ x.T, y, gamma=gamma, tau=1 / 6).weights @ x / 2
    return float(min(y * (x @ u)))


def no_worse(rng: Generator, runs: int, gamma: float, tau: float, k: float) -> Iterator[bool]:
    for _ in range(runs):
        x, y = separable(rng, 8, 3, 0.2)
        found = goodness(x @ x.T, y, gamma=gamma, tau=tau)
        u = found.weights @ x / 2
        yield u @ u <= 1 + 1e-9 and hinge(y * (x @ u), k * gamma).mean() <= found.epsilon + 1e-9


def short_in_L(rng: Generator, runs: int, gamma: float, tau: float, k: float) -> Iterator[bool]:
    """A function f has norm at most 1 for the kernel L exactly if L − ffᵀ is positive semidefinite."""
    for _ in range(runs):
        K, y = rng.uniform(-1, 1, (8, 8)), (-1.0) ** np.arange(8)
        found = goodness(K, y, gamma=gamma, tau=tau)
        L, f = K * np.abs(found.weights) @ K.T / 2, k * K @ found.weights
        is_short = np.linalg.eigvalsh(L - np.outer(f, f)).min() >= -1e-9
        yield is_short and hinge(y * f, k * gamma).mean() <= found.epsilon + 1e-9


GAMMAS = grid(gamma=[0.01, 0.2, 1, 2])
claim.quantity(
    "The margin of the $u$ that the shipped linear program gives, on the six points of erratum F7.",
    "value >= k*gamma",
    at=GAMMAS,
    value=margin,
)
claim.conclusion(
    r"Random points, for most of which $\varepsilon > 0$.",
    sampled("frequency >= 1", trial=no_worse, at=grid(gamma=[0.5], tau=[0.25]), within=0.25),
)
indefinite = sampled("frequency >= 1", trial=short_in_L, at=grid(gamma=[0.5], tau=[0.25]), within=0.25)
claim.conclusion(
    "The kernel $L$ of random similarities, which are neither symmetric nor definite.", indefinite
)
claim.sharp("k", "gap γ gives margin kγ", best=lambda gamma: margin(gamma) / gamma, at=GAMMAS)
claim.false_variant(r"With margin $\sqrt\gamma/2$.", claim.measure, k="1/(2*sqrt(gamma))")
claim.false_variant(r"With margin $0.515\gamma$ for $L$.", indefinite, k="0.515")

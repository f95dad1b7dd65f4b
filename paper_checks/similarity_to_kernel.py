"""A good similarity that is positive semidefinite is a kernel with half the gap as its margin."""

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
    note=r"Here $R_+$ and $R_-$ are the laws of the reasonable points of each class, so $K$ has hinge loss "
    r"$\epsilon$ at gap $\gamma$. The first part is the slides' claim: if $K$ is a dot product of features "
    r"$\phi$, then some separator $u$ has that loss at margin $\gamma/2$, to within any $\delta$. The rest "
    r"builds a kernel $L$ from any $K$, even an indefinite one. $L$ is positive semidefinite, since its "
    r"quadratic form is never negative, whatever the coefficients $c$ and the law $Q$ are; a finite sum is "
    r"the case of a uniform $Q$. The bound by that form says that the score is a linear function of norm at "
    r"most 1 in the feature space of $L$. The 1/2 is derived here.",
    derived={"k": "1/2"},
    parameters={"gamma": 0.2},
    domain=["0.001 <= gamma <= 2"],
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
    "The margin of the $u$ that the shipped linear program gives, on the six points of F7.",
    "value >= k*gamma",
    at=GAMMAS,
    value=margin,
)
claim.conclusion(
    r"Random points, for most of which $\epsilon > 0$.",
    sampled("frequency >= 1", trial=no_worse, at=grid(gamma=[0.5], tau=[0.25]), within=0.25),
)
indefinite = sampled("frequency >= 1", trial=short_in_L, at=grid(gamma=[0.5], tau=[0.25]), within=0.25)
claim.conclusion(
    "The kernel $L$ of random similarities, which are neither symmetric nor definite.", indefinite
)
claim.sharp("k", "gap γ gives margin kγ", best=lambda gamma: margin(gamma) / gamma, at=GAMMAS)
claim.false_variant(r"With margin $\sqrt\gamma/2$.", claim.measure, k="1/(2*sqrt(gamma))")
claim.false_variant(r"With margin $0.515\gamma$ for $L$.", indefinite, k="0.515")

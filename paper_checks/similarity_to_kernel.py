"""A good similarity that is positive semidefinite is a kernel with half the gap as its margin."""

from collections.abc import Iterator

from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    grid,
    sampled,
    slides,
)
from halfspaces.similarity.goodness import goodness, hinge
from paper_checks.shared.kernels import fans, separable

PAIRS = [("R_plus", "R_plus"), ("R_plus", "R_minus"), ("R_minus", "R_minus")]
SAME_LOSS = "E(max(0, 1 - y(x)*score/(k*gamma)) for x in D) <= E(max(0, 1 - y(x)*g/gamma) for x in D)"
claim = Theorem(
    "A good semidefinite similarity is a good kernel",
    slides(4),
    Setting(
        laws="D R_plus R_minus",
        points="x a b",
        functions="K y",
        let={
            "g": "E(K(x, a) for a in R_plus) - E(K(x, a) for a in R_minus)",
            "score": "g/2",
            "inner": "lambda A, B: E(K(a, b) for a in A for b in B)",
            "squared_norm": "(inner(R_plus, R_plus) - 2*inner(R_plus, R_minus) + inner(R_minus, R_minus))/4",
        },
        given=[f"all(abs(K(a, b)) <= 1 for a in {A} for b in {B})" for A, B in PAIRS],
    ),
    hypotheses=["gamma > 0"],
    shows=f"squared_norm <= 1 and {SAME_LOSS}",
    note=r"Here $R_+$ and $R_-$ are the laws of the reasonable points of each class. If $K$ is positive "
    r"semidefinite, then half the difference of their means in its feature space is a vector with that "
    r"score and that squared norm; that reading is not part of the proof. Its hinge loss at margin "
    r"$\gamma/2$ is at most that of $g$ at gap $\gamma$. The 1/2 is derived here.",
    derived={"k": "1/2"},
    parameters={"gamma": 0.2},
    domain=["0.001 <= gamma <= 2"],
)

products = []
for A, B in PAIRS:
    with claim.suppose(f"a in {A}"):
        row = claim.average(f"-1 <= E(K(a, b) for b in {B}) <= 1")
    products.append(claim.average(f"-1 <= inner({A}, {B}) <= 1", by=[row]))
claim.qed(by=[*products, claim.average(SAME_LOSS)])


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
claim.sharp("k", "gap γ gives margin kγ", best=lambda gamma: margin(gamma) / gamma, at=GAMMAS)
claim.false_variant(r"With margin $\sqrt\gamma/2$.", claim.measure, k="1/(2*sqrt(gamma))")

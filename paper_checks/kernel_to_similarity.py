"""A kernel with margin γ is a good similarity with gap γ², in the signed form."""

from collections.abc import Iterator

from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    grid,
    identity,
    sampled,
    slides,
)
from halfspaces.similarity.goodness import goodness
from paper_checks.shared.kernels import off_centre, separable

claim = Theorem(
    "A good kernel is a good similarity",
    slides(4),
    Setting(
        laws="D R",
        points="x",
        functions="y g h",
        draw="x in D",
        let={"threshold": "share*epsilon*gamma**2", "low": "y(x)*g(x) < k*gamma**2"},
        given=[
            "0 < gamma <= 1",
            "epsilon > 0",
            "all(y(x)*h(x) >= gamma for x in R)",
            "surely(y(x)*g(x) >= -1)",
        ],
    ),
    shows="E[max(0, 1 - y(x)*g(x)/(k*gamma**2))] <= epsilon",
    note=r"Here $h(x) = u \cdot \phi(x)$ is the kernel's separator, for a unit $u$ and $\|\phi\| \le 1$. "
    r"$R$ is the law of a reasonable set, and $g$ is its score in the signed form. Among the sets whose "
    r"mass is at least $\tau = \epsilon\gamma^2/2$, $R$ is one whose mean $z$ of $y\phi$ is shortest, and "
    r"the two assumptions are what the proof needs of that $z$. The gap $\gamma^2$ is the slides'; $\tau$ "
    r"is derived here.",
    constants={"k": "1"},
    derived={"share": "1/2"},
    parameters={"gamma": 0.1, "tau": 0.25},
    domain=["0.001 <= gamma <= 0.4", "0 < tau <= 1"],
    for_quantity=["tau <= 1/4"],
)

claim.let(squared_length="E(y(x)*g(x) for x in R)", along_u="E(y(x)*h(x) for x in R)")
length = claim.assume(
    "squared_length >= along_u**2", why=r"As $g(x) = z \cdot \phi(x)$, this is Cauchy–Schwarz."
)
with claim.suppose("P[low] >= threshold"):
    shortest = claim.assume(
        "E[[low]*y(x)*g(x)] >= squared_length*P[low]",
        why="The shortest vector of a convex set makes an acute angle with the way to any other.",
    )
long = claim.have("squared_length >= gamma**2", by=[length, claim.average("along_u >= gamma")])
linear = claim.average("E[[low]*(k*gamma**2 - y(x)*g(x))] == k*gamma**2*P[low] - E[[low]*y(x)*g(x)]")
shortfall = claim.average(
    "k*gamma**2*E[max(0, 1 - y(x)*g(x)/(k*gamma**2))] == E[[low]*(k*gamma**2 - y(x)*g(x))] <= 2*P[low]"
)
claim.qed(by=[shortest, long, linear, shortfall])


def least_loss(gamma: float, tau: float, k: float) -> float:
    x, y = off_centre(gamma)
    return round(goodness(x @ x.T, y, gamma=k * gamma**2, tau=tau, form="signed").epsilon, 7)


def good(rng: Generator, runs: int, gamma: float, epsilon: float, k: float, share: float) -> Iterator[bool]:
    """The masses are so uneven that many are below τ."""
    for _ in range(runs):
        (x, y), mass = separable(rng, 8, 3, gamma), rng.random(8) ** 6
        tau = share * epsilon * gamma**2
        yield (
            goodness(x @ x.T, y, gamma=k * gamma**2, tau=tau, form="signed", sample_weight=mass).epsilon
            <= epsilon
        )


claim.quantity(
    r"The four points of F6, for which the shipped linear program finds $\epsilon = 0$, to seven places.",
    "value <= 0",
    at=grid(gamma=[0.01, 0.1, 0.4]),
    value=least_loss,
)
random_sets = sampled("frequency >= 1", trial=good, at=grid(gamma=[0.3], epsilon=[0.05]), within=0.25)
claim.conclusion(r"Random points at margin $\gamma$, with random masses.", random_sets)
# R moves only the third coordinate t of the difference of the class means, (0.2, 0.6, t); s is √0.9.
claim.conclusion(
    r"The signed form is needed. In the slides' form, whatever $R$ is, the two negatives of F6 have mean "
    r"gap $-0.16$.",
    identity("-((level + t*s) + (level - t*s))/2 == -0.16", level="0.2*(-0.1) + 0.6*0.3"),
    partial=True,
)
claim.sharp("k", "margin γ gives gap kγ² at ε = 0", best="1")
claim.false_variant(r"With gap $\gamma$.", claim.measure, k="1/gamma")
claim.false_variant(
    r"With $\tau = 1/2$, whatever $\epsilon$ is.", random_sets, share="1/(2*epsilon*gamma**2)"
)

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
from paper_checks.shared.reasonable_set import some_good_set
from paper_checks.shared.slides_symbols import SIMILAR

TAU = "share*epsilon*gamma**2"
GOOD, EVERY_SET = f"E[R(z)] >= {TAU} and loss <= epsilon", "for w in vectors for theta in reals"
claim = Theorem(
    "A good kernel is a good similarity",
    slides(4),
    Setting(
        laws="D",
        points="x z",
        vectors="u w",
        functions="y",
        vector_functions="phi",
        draw="z in D",
        let={
            "K": "lambda x, z: phi(x)@phi(z)",
            "R": "lambda z: min(1, max(0, theta - w@(y(z)*phi(z))))",
            "g": "lambda x: E[R(z)*y(z)*K(x, z)]/E[R(z)]",
            "loss": "E(max(0, 1 - y(x)*g(x)/(k*gamma**2)) for x in D)",
        },
        given=[
            "0 < gamma <= 1",
            "0 < epsilon <= 1",
            "u@u == 1",
            "surely(y(z)**2 == 1 and K(z, z) <= 1 and y(z)*(u@phi(z)) >= gamma)",
        ],
    ),
    shows=f"any({GOOD} {EVERY_SET})",
    note=r"The gap $\gamma^2$ is the slides', and the mass $\varepsilon\gamma^2/2$ is ours. With the "
    "slides' own form of the score the claim is false; see erratum F6. We assume that no point violates "
    "the margin.",
    constants={"k": "1"},
    derived={"share": "1/2"},
    parameters={"gamma": 0.1, "tau": 0.25},
    domain=["0.001 <= gamma <= 0.4", "0 < tau <= 1"],
    for_quantity=["tau <= 1/4"],
)
claim.explain(
    "Suppose that a kernel's features lie in the unit ball, and that a unit vector $u$ separates all the "
    r"points there with the margin $\gamma$. Then for every $\varepsilon$ in $(0, 1]$ there is a set of "
    r"reasonable points, with a mass of at least $\varepsilon\gamma^2/2$, for which the kernel is a good "
    r"similarity with the gap $\gamma^2$. That is, a point's label times its score reaches $\gamma^2$, but "
    r"for a mean shortfall of at most $\varepsilon\gamma^2$. The score has the signed form: it is the mean, "
    "over the reasonable points of both classes together, of the similarity to each times that point's "
    "label.",
    idea=r"A point's gap is the dot product of $y(x)\phi(x)$ with the mean of $y\phi$ over the reasonable "
    r"set. That mean has a length of at least $\gamma$, by the margin, and the mean gap within the set is "
    r"its squared length, which is at least $\gamma^2$. So if the set holds the points with the smallest "
    r"gaps, no other point loses anything, and each of its own loses at most $1/\gamma^2$. A set of mass "
    r"$\varepsilon\gamma^2$ would then do, but the gaps themselves depend on the set. The proof breaks that "
    r"circle by taking $w$ and $\theta$ that nearly minimise a soft-margin objective, whose slope is then "
    "nearly zero. The factor 1/2 in the mass pays for the approximation.",
    symbols=SIMILAR
    | {
        "phi": "the kernel's features, a vector for each point",
        "K": "the kernel, used as a similarity",
        "u": "a unit vector that separates the classes in the space of features",
        "gamma": "the margin with which $u$ separates every point",
        "epsilon": "the hinge loss that is allowed",
        "R": "the chance that $z$ is reasonable, which is positive where some vector $w$ gives $z$ a "
        r"margin below some level $\theta$",
        "g": "the score of $x$ in the signed form; a point's gap is its label times its score",
        "loss": r"the hinge loss: the mean amount by which a point's gap falls short of $\gamma^2$, as a "
        r"share of $\gamma^2$",
    },
)

claim.let(
    v="lambda z: y(z)*phi(z)",
    total="lambda x: E[R(z)*(v(x)@v(z))]",
    loss_of_v="E(max(0, 1 - total(x)/E[R(z)]/gamma**2) for x in D)",
)
gap = claim.average("total(x) == y(x)*E[R(z)*y(z)*K(x, z)]")
with claim.suppose("E[R(z)] > 0"):
    same = claim.average("loss == loss_of_v", by=[gap])
with claim.suppose(f"all(not ({GOOD}) {EVERY_SET})"):
    none = claim.have(
        f"all(not (E[R(z)] >= {TAU} and loss_of_v <= 2*({TAU})/gamma**2) {EVERY_SET})", by=[same]
    )
claim.qed(by=[none, claim.apply(some_good_set, tau=TAU, e=f"({TAU})**3/10")])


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
    r"The four points of erratum F6, for which the shipped linear program finds $\varepsilon = 0$, "
    "to seven places.",
    "value <= 0",
    at=grid(gamma=[0.01, 0.1, 0.4]),
    value=least_loss,
)
random_sets = sampled("frequency >= 1", trial=good, at=grid(gamma=[0.3], epsilon=[0.05]), within=0.25)
claim.conclusion(r"Random points at margin $\gamma$, with random masses.", random_sets)
# R moves only the third coordinate t of the difference of the class means, (0.2, 0.6, t); s is √0.9.
claim.conclusion(
    r"The signed form is needed. In the slides' form, whatever $R$ is, the two negatives of erratum F6 "
    r"have mean gap $-0.16$.",
    identity("-((level + t*s) + (level - t*s))/2 == -0.16", level="0.2*(-0.1) + 0.6*0.3"),
    partial=True,
)
claim.sharp("k", "margin γ gives gap kγ² at ε = 0", best="1")
claim.false_variant(r"With gap $\gamma$.", claim.measure, k="1/gamma")
claim.false_variant(
    r"With $\tau = 1/2$, whatever $\varepsilon$ is.", random_sets, share="1/(2*epsilon*gamma**2)"
)

"""A band of half-width γ/√d holds about a γ share of the sphere."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Setting,
    Theorem,
    axioms,
    certify,
    facts,
    grid,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.points import draw
from paper_checks import eq_2
from paper_checks.shared.prefactor import PREFACTOR, growth
from paper_checks.shared.symbols import SPHERE

claim = Theorem(
    "Lemma 4",
    paper(286),
    PREFACTOR + Setting(vectors="a x", draw="x in sphere(d)", given=["d >= 2", "a in sphere(d)"]),
    hypotheses=["0 < gamma <= 1"],
    shows="lower*gamma <= P[abs(a@x) <= gamma/sqrt(d)] <= upper*gamma",
    constants={"lower": "1/4", "upper": "1"},
    parameters={"d": 2, "gamma": 1},
    domain=["d >= 2", "d - floor(d) == 0", "gamma > 0"],
)
claim.explain(
    r"Draw a point uniformly from the unit sphere in $d \ge 2$ dimensions, and fix any hyperplane through "
    r"the origin. For $0 < \gamma \le 1$, the chance that the point lies within $\gamma/\sqrt d$ of the "
    r"hyperplane is between $\gamma/4$ and $\gamma$. So a typical point is at a distance of order "
    r"$1/\sqrt d$, and a thinner band holds a share of the sphere that is roughly proportional to its "
    "width.",
    idea=r"The coordinate $z = a \cdot x$ has a density proportional to $(1 - z^2)^{(d-3)/2}$. For "
    r"$d \ge 3$, that function stays between $1/2$ and 1 across the band; we show this from a tangent to "
    "the logarithm, where the paper uses another elementary bound. The chance is the mean of this "
    r"function, times $\gamma/\sqrt d$, times a normalising factor, and an induction on $d$ puts that "
    r"factor between $\sqrt d/2$ and $\sqrt d$. Multiplying the bounds gives the lemma. The paper's proof "
    r"misses $d = 2$ (erratum F4), where the chance is $(2/\pi)\arcsin(\gamma/\sqrt 2)$ and the paper's "
    "equation (2) bounds it.",
    symbols=SPHERE
    | {
        "a": "the unit vector normal to the hyperplane",
        "gamma": r"the half-width of the band, in units of $1/\sqrt d$",
    },
)

claim.let(r="gamma/sqrt(d)", height="(1 - z**2)**((d - 3)/2)", mean="E(height for z in uniform(0, r))")
with claim.suppose("d >= 3"):
    with claim.suppose("0 <= z <= r"):
        small = claim.have("z**2 <= r**2 <= 1/d")
        tangent = claim.apply(facts.log_tangent, a="1/(1 - z**2)", by=[small])
        inverse = claim.apply(facts.log_product, a="1 - z**2", b="1/(1 - z**2)", by=[small])
        logarithm = claim.have("0 >= log(1 - z**2) >= -1/(d - 1)", by=[small, tangent, inverse])
        height = claim.have("1/2 <= exp(-1/2) <= height <= 1", by=[logarithm])
    integral = claim.average("1/2 <= mean <= 1", by=[height], why="This bounds the paper's integral (10).")
    prefactor = claim.have("sqrt(d)/2 <= C(d) <= sqrt(d)", by=[claim.apply(growth)])
    high = claim.have(
        "gamma/2 <= C(d)*r <= gamma and gamma/4 <= C(d)*r*mean <= gamma", by=[prefactor, integral]
    )
with claim.suppose("d == 2"):
    arc = claim.apply(eq_2, theta="asin(r)", why="The paper misses the circle (erratum F4).")
    circle = claim.have("gamma/4 <= 2*asin(r)/pi <= gamma", by=[arc])
claim.qed(by=[claim.apply(axioms.coordinate), high, circle])


def in_band(rng: Generator, samples: int, d: int, s: float) -> np.ndarray:
    a, _, x = draw(rng, samples, d, 1.0)
    return abs(x @ a) <= s


GRID = grid(d=wedge.DIMS, gamma=[1e-12, 0.25, 0.5, 1])
claim.conclusion(
    r"The probability divided by $\gamma$, which stays finite at $\gamma = 0$.",
    certify(
        "lower <= ratio <= upper", {"gamma": (0, 1), "d": EVERY_DIMENSION}, ratio=enclosures.band_per_gamma
    ),
)
claim.quantity(
    "The stated chance, as an integral.",
    "lower*gamma <= value <= upper*gamma",
    at=GRID,
    value=wedge.band,
    s="gamma/sqrt(d)",
)
claim.conclusion(
    "Uniform points.",
    sampled(
        "lower*gamma <= frequency <= upper*gamma",
        trial=in_band,
        at=grid(d=[2, 3, 10, 100], gamma=[0.75, 1]),
        exact=wedge.band,
        s="gamma/sqrt(d)",
    ),
)


def per_gamma(d: int, gamma: float) -> float:
    return wedge.band(d, gamma / d**0.5) / gamma


claim.sharp("lower", "P[|a·x| ≤ γ/√d] ≥ lower·γ", best=per_gamma, at=GRID)
claim.sharp("upper", "P[|a·x| ≤ γ/√d] ≤ upper·γ", best=per_gamma, at=GRID, stronger="smaller")
claim.false_variant(r"With $\gamma/2$ as the upper bound.", upper="1/2")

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

claim.let(r="gamma/sqrt(d)", height="(1 - z**2)**((d - 3)/2)", mean="E(height for z in uniform(0, r))")
with claim.suppose("d >= 3"):
    with claim.suppose("0 <= z <= r"):
        small = claim.have("z**2 <= r**2 <= 1/d")
        tangent = claim.apply(facts.log_tangent, a="1/(1 - z**2)", by=[small])
        inverse = claim.apply(facts.log_product, a="1 - z**2", b="1/(1 - z**2)", by=[small])
        logarithm = claim.have("0 >= log(1 - z**2) >= -1/(d - 1)", by=[small, tangent, inverse])
        height = claim.have("1/2 <= exp(-1/2) <= height <= 1", by=[logarithm])
    integral = claim.average("1/2 <= mean <= 1", by=[height], why="This is (10).")
    prefactor = claim.have("sqrt(d)/2 <= C(d) <= sqrt(d)", by=[claim.apply(growth)])
    high = claim.have(
        "gamma/2 <= C(d)*r <= gamma and gamma/4 <= C(d)*r*mean <= gamma", by=[prefactor, integral]
    )
with claim.suppose("d == 2"):
    arc = claim.apply(eq_2, theta="asin(r)", why="The appendix misses the circle (F4).")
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
    "The exact integral.", "lower*gamma <= value <= upper*gamma", at=GRID, value=wedge.band, s="gamma/sqrt(d)"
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

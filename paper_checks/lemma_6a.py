"""With probability 1/3, a reflection removes a 1/(50d) share of 1 − v·u."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Theorem,
    certify,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from paper_checks import eq_2
from paper_checks.shared.margins import large_margins
from paper_checks.shared.notation import AT_ANGLE
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Lemma 6, first part",
    paper(289),
    AT_ANGLE,
    hypotheses=["0 < theta <= pi"],
    shows="P[good | wrong] >= p",
    constants={"p": "1/3", "c": "1/50"},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
)
claim.explain(
    "Let the hypothesis $v$ be a unit vector at any positive angle from the target $u$. Draw $x$ uniformly "
    r"from the points of the unit sphere that $v$ mislabels, and reflect $v$ to $v' = v - 2(v \cdot x)x$. "
    "With probability at least $1/3$, this update removes at least a share $1/(50d)$ of the gap "
    r"$1 - v \cdot u$. The share does not depend on the angle, which is why the error falls geometrically "
    "in Theorem 7.",
    idea=r"By the paper's equation (5), the gap falls by $2|v \cdot x||u \cdot x|$, so it is enough that "
    r"neither factor is small. By Lemma 4, each is below $\theta/(3\pi\sqrt d)$ on at most a share "
    r"$\theta/(3\pi)$ of the sphere. The mistakes make up a share $\theta/\pi$, so at least a third of them "
    r"lie in neither of those two bands. On them the gap falls by at least $\theta^2/(50d)$, and $\theta^2$ "
    "is at least the gap; the paper's version of this last step needs an acute angle (erratum F9). The "
    "proof gives much away by supposing that every point of the two bands is a mistake.",
    symbols=ONE_UPDATE,
)

claim.let(enough="c*(1 - v@u) <= 2*theta**2/(3*pi)**2")
with claim.suppose("theta <= pi/2"):
    acute = claim.have("1 - v@u <= sin(theta)**2 <= theta**2 and enough", by=[claim.apply(eq_2)])
with claim.suppose("theta > pi/2"):
    obtuse = claim.have("enough", why="The printed proof misses this case (erratum F9).")
claim.qed(by=[claim.apply(large_margins, eta="1/3", by=[acute, obtuse])])


def is_good(rng: Generator, samples: int, d: int, theta: float, c: float) -> np.ndarray:
    return shrink(ModifiedPerceptron(d, rng), draw(rng, samples, d, theta, wrong=True)) >= c / d


claim.conclusion(
    "The integral, in ball arithmetic.",
    certify("value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.good),
)
claim.quantity("The stated chance, as an integral.", "value >= p", at=wedge.GRID, value=wedge.good)
claim.conclusion(
    "The shipped modified perceptron, on uniform mistakes.",
    sampled("frequency >= p", trial=is_good, at=wedge.SAMPLING_GRID, exact=wedge.good),
)
claim.sharp("c", "factor 1 − c/d, with probability 1/3, for acute θ", best=wedge.largest_c, at=wedge.CORNERS)
claim.sharp("p", "factor 1 − 1/(50d), with probability p, for acute θ", best=wedge.good, at=wedge.GRID)
claim.false_variant("With probability 0.999.", p="0.999")

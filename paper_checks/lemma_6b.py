"""With probability 63/64, a reflection removes a c/d share of 1 − v·u. The value of c is ours."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Theorem,
    axioms,
    certify,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.good_updates import GoodUpdates
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from paper_checks import eq_5
from paper_checks.shared.notation import AT_ANGLE

claim = Theorem(
    "Lemma 6, second part",
    paper(289),
    AT_ANGLE,
    hypotheses=[wedge.ACUTE],
    shows="P[good | wrong] >= p",
    note="The paper leaves $c$ open. This value is ours, and is nearly the best for an acute angle. The "
    "paper states the lemma for any angle, but uses it only for acute ones.",
    constants={"p": "63/64"},
    derived={"c": "1/140"},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
)

claim.let(f="lambda a, b: [2*abs(a)*abs(b) >= c/d*(1 - cos(theta)) and a*b < 0]")
with claim.suppose("x in sphere(d)", "wrong"):
    gain = claim.apply(eq_5)
margins = claim.average("P[good and wrong] == E[f(v@x, u@x)]", by=[gain])
plane = claim.apply(axioms.projection, a="v", b="u")
integral = claim.apply(GoodUpdates(claim["c"], claim["p"]))
claim.qed(by=[margins, plane, integral, claim.apply(axioms.random_hyperplane, a="v", b="u")])


def is_good(rng: Generator, samples: int, d: int, theta: float, c: float) -> np.ndarray:
    return shrink(ModifiedPerceptron(d, rng), draw(rng, samples, d, theta, wrong=True)) >= c / d


claim.conclusion(
    "The integral, in ball arithmetic. The proof rests on the same computation.",
    certify("value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.good),
)
claim.quantity("The exact integral.", "value >= p", at=wedge.GRID, value=wedge.good)
claim.conclusion(
    "The shipped modified perceptron, on uniform mistakes.",
    sampled("frequency >= p", trial=is_good, at=wedge.SAMPLING_GRID, within=0.03, exact=wedge.good),
)
claim.sharp(
    "c", "factor 1 − c/d, with probability 63/64, for acute θ", best=wedge.largest_c, at=wedge.CORNERS
)
claim.false_variant("With the first part's $c = 1/50$.", c="1/50")
claim.false_variant("With probability 0.9995.", p="0.9995")

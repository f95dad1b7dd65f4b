"""While the threshold is not too small, DKM asks about one mistake in 32."""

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
from halfspaces.geometry.points import draw
from halfspaces.learners.dkm import DKM
from paper_checks import eq_2, lemma_4
from paper_checks.shared.closed_band import closed_band
from paper_checks.shared.notation import AT_ANGLE

claim = Theorem(
    "Lemma 10",
    paper(293),
    AT_ANGLE,
    hypotheses=[wedge.ACUTE, "s >= k*sin(theta)/sqrt(d)"],
    shows="P[asked | wrong] >= p",
    constants={"p": "1/32", "k": "1/4"},
    parameters={"d": 2, "theta": "pi/2", "s": "k*sin(theta)/sqrt(d)"},
    domain=[*wedge.DOMAIN, "s > 0"],
)

claim.let(s_0="k*sin(theta)/sqrt(d)")
smaller = claim.average("P[asked and wrong] >= P[abs(v@x) <= s_0 and wrong]")
quarter = claim.apply(closed_band, s="s_0")
band = claim.apply(lemma_4, a="v", gamma="k*sin(theta)")
joint = claim.have("P[asked and wrong] >= sin(theta)/64", by=[smaller, quarter, band])
claim.qed(by=[joint, claim.apply(eq_2), claim.apply(axioms.random_hyperplane, a="v", b="u")])


def is_asked(rng: Generator, samples: int, d: int, theta: float, s: float) -> np.ndarray:
    learner, (_, v, x) = DKM(d, rng, first_band=s), draw(rng, samples, d, theta, wrong=True)
    learner.start(v, 1.0)
    return np.array([*map(learner.asks, x)])


claim.conclusion(
    "The integral at the smallest $s$, in ball arithmetic.",
    certify("value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.asked),
)
claim.quantity("The exact integral.", "value >= p", at=wedge.GRID, value=wedge.asked)
claim.conclusion(
    "The shipped DKM, on uniform mistakes.",
    sampled("frequency >= p", trial=is_asked, at=wedge.SAMPLING_GRID, exact=wedge.asked),
)
claim.sharp("p", "P[asked, given a mistake] ≥ p", best=wedge.asked, at=wedge.GRID)
claim.false_variant("With probability 1/4.", p="1/4")

"""While the threshold is not too small, DKM asks about at least one mistake in 32."""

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
from paper_checks.shared.symbols import ONE_UPDATE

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
claim.explain(
    r"Let the hypothesis $v$ be a unit vector at a positive angle $\theta$ from the target $u$, no more "
    "than a right angle. DKM, the paper's active learner, asks for the label of a point $x$ of the unit "
    r"sphere only in the band $|v \cdot x| \le s$. If $s$ is at least $\sin\theta/(4\sqrt d)$, the floor "
    "that Lemma 8 provides, then the band holds at least $1/32$ of the points that $v$ mislabels. So each "
    "mistake is noticed with probability at least $1/32$.",
    idea="A wider band holds more mistakes, so it is enough to take $s$ at its floor. By Lemma 4, that "
    r"band holds at least a share $\sin\theta/16$ of the sphere, and by Lemma 9 at least a quarter of it is "
    r"mislabelled. So the mistakes in the band make up at least $\sin\theta/64$ of the sphere, which is at "
    r"least $\theta/(32\pi)$ by the paper's equation (2). All the mistakes together make up $\theta/\pi$, "
    "and the ratio is $1/32$.",
    symbols=ONE_UPDATE,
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
claim.quantity("The stated chance, as an integral.", "value >= p", at=wedge.GRID, value=wedge.asked)
claim.conclusion(
    "The shipped DKM, on uniform mistakes.",
    sampled("frequency >= p", trial=is_asked, at=wedge.SAMPLING_GRID, exact=wedge.asked),
)
claim.sharp("p", "P[asked, given a mistake] ≥ p", best=wedge.asked, at=wedge.GRID)
claim.false_variant("With probability 1/4.", p="1/4")

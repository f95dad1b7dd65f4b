"""While the threshold is not too small, at least half of DKM's updates are good."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Theorem,
    certify,
    grid,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.dkm import DKM
from paper_checks import lemma_6b, lemma_10
from paper_checks.shared.notation import AT_ANGLE
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Lemma 11",
    paper(294),
    AT_ANGLE,
    hypotheses=[wedge.ACUTE, "s >= k*sin(theta)/sqrt(d)"],
    shows="P[good | asked and wrong] >= p",
    constants={"p": "1/2", "k": lemma_10.claim["k"]},
    derived={"c": lemma_6b.claim["c"]},
    parameters={"d": 2, "theta": "pi/2", "s": "k*sin(theta)/sqrt(d)"},
    domain=[*wedge.DOMAIN, "s > 0", "c > 0"],
)
claim.explain(
    r"Let the hypothesis $v$ be a unit vector at a positive angle $\theta$ from the target $u$, no more "
    "than a right angle. DKM, the paper's active learner, asks for the label of a point $x$ of the unit "
    r"sphere only in the band $|v \cdot x| \le s$, and updates $v$ by a reflection when $v$ gets that label "
    r"wrong. Suppose that $s$ is at least $\sin\theta/(4\sqrt d)$, the floor that Lemma 8 provides. Then "
    "with probability at least $1/2$ an update is good, which means that it removes at least a share "
    r"$1/(140d)$ of the gap $1 - v \cdot u$.",
    idea="By the second part of Lemma 6, at most $1/64$ of all mistakes would give an update that is not "
    "good. By Lemma 10, the band holds at least $2/64$ of all mistakes. Even if every one of the former "
    "lies in the band, they make up at most half of the mistakes there. The constant $1/140$ is ours, and "
    "comes from the second part of Lemma 6.",
    symbols=ONE_UPDATE,
)

worst = claim.average(
    "P[good and asked and wrong] >= P[asked and wrong] - (P[wrong] - P[good and wrong]) and P[wrong] >= 0",
    why="At worst, DKM asks about every mistake that is not good.",
)
claim.qed(by=[worst, claim.apply(lemma_10), claim.apply(lemma_6b)])


def is_good(rng: Generator, samples: int, d: int, theta: float, s: float, c: float) -> np.ndarray:
    return shrink(DKM(d, rng), draw(rng, samples, d, theta, band=s, wrong=True)) >= c / d


claim.conclusion(
    r"The integral in ball arithmetic, for every $s$; `inverse_k` is $\sin\theta/(s\sqrt d)$.",
    certify(
        "value >= p",
        {"theta": (0, "pi/2"), "d": EVERY_DIMENSION, "inverse_k": (0, "1/k")},
        value=enclosures.good_if_asked,
    ),
)
claim.quantity(
    "The stated chance, as an integral.",
    "value >= p",
    at=wedge.GRID + grid(d=[10], theta=[0.1, "pi/2"], s=[0.2, 1]),
    value=wedge.good_if_asked,
)
claim.conclusion(
    "The shipped DKM, on uniform mistakes in its band.",
    sampled("frequency >= p", trial=is_good, at=wedge.SAMPLING_GRID, exact=wedge.good_if_asked),
)
claim.sharp("p", "P[good, given an update] ≥ p", best=wedge.good_if_asked, at=wedge.GRID)
claim.false_variant("With probability 63/64, as if the band cost nothing.", p="63/64")

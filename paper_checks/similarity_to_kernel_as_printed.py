"""Erratum F7: a gap of γ gives a margin of only γ/2."""

from itertools import combinations

import numpy as np

from halfspaces.audit import Claim, computed, slides
from halfspaces.audit.notation import Names
from halfspaces.similarity.goodness import goodness
from paper_checks.shared.kernels import fans

claim = Claim(
    "A good semidefinite similarity is a good kernel, as printed",
    slides(4),
    r"A positive semidefinite similarity with gap $\gamma$ is a kernel with margin $\gamma$.",
    hypotheses=["least_loss <= 1e-9"],
    parameters={"gamma": 0.2},
    domain=["0.001 <= gamma <= 2"],
)
claim.explain(
    r"The slides say that a good similarity with the gap $\gamma$, if it is positive semidefinite (PSD) and "
    r"so a kernel, separates the classes with the margin $\gamma$ in its space of features. Read literally "
    r"this is false, because the margin can be as small as $\gamma/2$.",
    symbols={
        "gamma": "the gap: by how much a point's mean similarity to the reasonable points of its own class "
        "exceeds that to those of the other class, where the reasonable points are a chosen set with which "
        "all points are compared",
    },
)


def least_loss(gamma: float) -> float:
    x, y = fans(gamma)
    return goodness(x @ x.T, y, gamma=gamma, tau=1 / 6).epsilon


def largest_margin(gamma: float) -> float:
    """No separator's margin exceeds the length of a midpoint of two vectors yx. Here one attains it."""
    x, y = fans(gamma)
    return min(float(np.linalg.norm(a + b)) / 2 for a, b in combinations(y[:, None] * x, 2))


BOUND = "value >= gamma"
FANS: Names = {"value": largest_margin, "least_loss": least_loss}
claim.quantity(r"Six unit vectors with gap $\gamma$.", BOUND, at=[claim.parameters], **FANS)
claim.conclusion(
    r"At $\gamma = 2$ they are two opposite points.",
    computed(BOUND, *claim.hypotheses, at=[{"gamma": 2}], **FANS),
)
claim.erratum(
    "F7",
    printed=r"“If $\gamma$-good here and PSD then $\gamma$-good kernel.”",
    fails=r"The difference of the class means can have length 2. Two opposite unit vectors have gap 2 and "
    r"margin 1. For any $\gamma$, positives $(1, 0)$ and $(\gamma/2, \pm\sqrt{1 - \gamma^2/4})$, with their "
    r"opposites as negatives, have gap $\gamma$ and margin $\gamma/2$.",
    repair=r"The margin is $\gamma/2$.",
    repaired="similarity-to-kernel",
    effect="A constant factor, which the slide may well mean to leave out. No order of growth changes.",
)

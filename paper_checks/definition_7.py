"""An update is good if it achieves the factor of Lemma 6."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Setting, Theorem, grid, identity, paper, sampled
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.dkm import DKM
from paper_checks import eq_5, lemma_6b
from paper_checks.shared.notation import NOTATION
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Definition 7",
    paper(291),
    NOTATION + Setting(given=["d >= 2", "v@v == 1", "x@x == 1", "wrong"]),
    shows="iff(good, a*abs(v@x)*abs(u@x) >= c/d*(1 - v@u))",
    domain=["d >= 2"],
    constants={"a": "2"},
    derived={"c": lemma_6b.claim["c"]},
)
claim.explain(
    "When the unit vector $v$ mislabels a unit vector $x$, the update reflects it to "
    r"$v' = v - 2(v \cdot x)x$. The paper calls the update good if it removes at least a share $c/d$ of the "
    r"gap $1 - v \cdot u$, where $c$ is the constant of the second part of Lemma 6. Our value is "
    "$c = 1/140$. What is proved here is an equivalent test: the update is good exactly when "
    r"$2|v \cdot x||u \cdot x|$ is at least that share of the gap.",
    idea=r"By the paper's equation (5), the update raises $v \cdot u$ by exactly $2|v \cdot x||u \cdot x|$. "
    "So the gap falls by the same amount, and the two conditions are one inequality, rearranged.",
    symbols=ONE_UPDATE | {"x": "a point of the unit sphere"},
)

claim.qed(by=[claim.apply(eq_5)])


def agree(rng: Generator, samples: int, d: int, theta: float, a: float, c: float) -> np.ndarray:
    u, v, x = points = draw(rng, samples, d, theta, wrong=True)
    return (shrink(DKM(d, rng), points) >= c / d) == (a * abs(x @ v) * abs(x @ u) >= c / d * (1 - v @ u))


same_gap = identity("(1 - vu)*(1 - c/d) - (1 - after) == a*margins - c/d*(1 - vu)", after="vu + 2*margins")
claim.conclusion("For all values.", same_gap)
claim.conclusion(
    "The two tests agree on the shipped DKM's updates.",
    sampled("frequency >= 1", trial=agree, at=grid(d=[10], theta=[1]), within=0.01),
)
claim.false_variant(r"With $2.06\,|v \cdot x||u \cdot x|$.", a="2.06")
claim.false_variant(r"With $|v \cdot x||u \cdot x|$.", a="1")

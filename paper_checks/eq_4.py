"""A perceptron update adds at most 1 to ‖v‖²."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Setting, Theorem, grid, identity, paper, sampled
from halfspaces.geometry.points import draw, updated
from halfspaces.learners.perceptron import Perceptron
from paper_checks.shared.symbols import PERCEPTRON_UPDATE

claim = Theorem(
    "Equation (4)",
    paper(287),
    Setting(vectors="v x", let={"v_new": "v + y*x"}, given=["x@x == 1", "y**2 == 1"]),
    shows="v_new@v_new == v@v + 1 + a*y*(v@x)",
    constants={"a": "2"},
)
claim.explain(
    "The perceptron's update adds $yx$ to the hypothesis $v$, where $x$ is a unit vector and $y$ is $+1$ "
    r"or $-1$. This adds exactly $1 + 2y(v \cdot x)$ to the squared length of $v$. On a mistake "
    r"$y(v \cdot x) \le 0$, so the squared length then grows by at most 1.",
    idea=r"Expand the dot product of $v + yx$ with itself. The last term, $y^2 (x \cdot x)$, is 1.",
    symbols=PERCEPTRON_UPDATE,
)

claim.qed()


def obeyed(rng: Generator, samples: int, d: int, a: float) -> np.ndarray:
    _, v, x = points = draw(rng, samples, d, 1.0, wrong=True)
    after = updated(Perceptron(d, rng), points)
    return np.isclose(np.sum(after**2, axis=1), v @ v + 1 + a * points.y * (x @ v))


expansion = identity("w@w == v@v + 1 + a*y*(v@x)", "x@x == 1", "y**2 == 1", w="v + y*x", vectors="v x")
claim.conclusion("For all vectors.", expansion)
claim.conclusion(
    "The shipped perceptron obeys it.", sampled("frequency >= 1", trial=obeyed, at=grid(d=[10]), within=0.01)
)
claim.false_variant(r"With $2.06\, y (v \cdot x)$.", a="2.06")

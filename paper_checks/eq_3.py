"""A perceptron update adds y(x·u) to v·u."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Setting, Theorem, grid, identity, paper, sampled
from halfspaces.geometry.points import draw, updated
from halfspaces.learners.perceptron import Perceptron
from paper_checks.shared.symbols import PERCEPTRON_UPDATE

UPDATE = Setting(vectors="u v x", let={"v_new": "v + y*x"})
claim = Theorem("Equation (3)", paper(287), UPDATE, shows="v_new@u == v@u + a*y*(x@u)", constants={"a": "1"})
claim.explain(
    r"The perceptron's update adds $yx$ to the hypothesis $v$, and so adds $y(x \cdot u)$ to $v \cdot u$. "
    "This holds for any vectors and any number $y$. When $y$ is the true label of $x$, the sign of "
    r"$x \cdot u$, the amount added is never negative.",
    idea="Take the dot product of $v + yx$ with $u$, and expand it.",
    symbols=PERCEPTRON_UPDATE
    | {
        "u": "the target, here any vector",
        "x": "the point, here any vector",
        "y": "the label of $x$, here any number",
    },
)

claim.qed()


def obeyed(rng: Generator, samples: int, d: int, a: float) -> np.ndarray:
    u, v, x = points = draw(rng, samples, d, 1.0, wrong=True)
    return np.isclose(updated(Perceptron(d, rng), points) @ u, v @ u + a * points.y * (x @ u))


claim.conclusion("For all vectors.", identity("w@u == v@u + a*y*(x@u)", w="v + y*x", vectors="u v x"))
claim.conclusion(
    "The shipped perceptron obeys it.", sampled("frequency >= 1", trial=obeyed, at=grid(d=[10]), within=0.01)
)
claim.false_variant(r"With $1.03\, y (x \cdot u)$.", a="1.03")

"""A reflection keeps ‖v‖ = 1 and raises v·u."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    all_of,
    grid,
    identity,
    inequality,
    paper,
    sampled,
)
from halfspaces.geometry.points import draw, updated
from halfspaces.learners.dkm import DKM
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from paper_checks.shared.notation import NOTATION
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Equation (5)",
    paper(288),
    NOTATION + Setting(given=["v@v == 1", "x@x == 1", "wrong"]),
    shows="v_new@v_new == 1 and x@v_new == -(x@v) and v_new@u == v@u + a*abs(v@x)*abs(u@x)",
    constants={"a": "2"},
)
claim.explain(
    "Suppose that the unit vector $v$ mislabels the unit vector $x$, and is updated to its reflection "
    r"$v' = v - 2(v \cdot x)x$. Then $v'$ is again a unit vector, and its dot product with $x$ is the "
    "opposite of that of $v$, so it labels $x$ correctly. Its dot product with the target $u$ is larger by "
    r"exactly $2|v \cdot x||u \cdot x|$. So this update, unlike the perceptron's, never increases the angle "
    "to the target.",
    idea=r"All three equations follow by expanding the dot products and using $x \cdot x = 1$. The change "
    r"in $v \cdot u$ is $-2(v \cdot x)(u \cdot x)$. On a mistake those two dot products have opposite "
    "signs, so the change is a gain.",
    symbols=ONE_UPDATE | {"x": "a point of the unit sphere"},
)

claim.qed()

UNIT, REFLECTED = ("v@v == 1", "x@x == 1"), {"w": "v - 2*(v@x)*x", "vectors": "u v x"}
length = identity("w@w == v@v + 4*(v@x)**2*(x@x) - 4*(v@x)**2 == 1", *UNIT, **REFLECTED)
mirror = identity("x@w == -(x@v)", *UNIT, **REFLECTED)
gain = identity("w@u == v@u - a*(v@x)*(x@u)", **REFLECTED)
signs = inequality("-vx*xu == abs(vx)*abs(xu)", "vx*xu <= 0")


def obeyed(rng: Generator, samples: int, d: int, a: float) -> np.ndarray:
    u, v, x = points = draw(rng, samples, d, 1.0, wrong=True)
    w = updated(ModifiedPerceptron(d, rng), points)
    errors = [
        np.sum(w * w, axis=1) - 1,
        np.sum(x * w, axis=1) + x @ v,
        w @ u - v @ u - a * abs(x @ v) * abs(x @ u),
        *(updated(DKM(d, rng), points) - w).T,
    ]
    return np.max(np.abs(errors), axis=0) < 1e-12


claim.conclusion("For all vectors.", all_of(length, mirror, gain, signs))
claim.conclusion(
    "The shipped modified perceptron and the shipped DKM obey all three.",
    sampled("frequency >= 1", trial=obeyed, at=grid(d=[2, 10]), within=0.01),
)
claim.false_variant(r"With a gain of $2.06\,|v \cdot x||u \cdot x|$.", a="2.06")

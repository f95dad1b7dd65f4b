"""Uncertainty sampling with a logistic regression that is refitted to all its labels."""

from typing import Any, ClassVar

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat

from halfspaces.geometry.vectors import dot, norm
from halfspaces.learner import Learner, Vector
from halfspaces.learners._logistic import refit
from halfspaces.learners._span import Span, padded
from halfspaces.learners._widening import Widening

DOUBT = 8.0  # log-odds: a label any surer is all but known
LARGEST_C = 1e30  # by then ‖v‖ is about 1e15, and v·x is mostly rounding error


class Uncertainty(Learner):
    """Asks when the fitted log-odds v·x are within `width` of zero, then refits.

    `C` is the inverse of the L2 penalty, as in scikit-learn. Any fixed C stops ‖v‖ from growing, and so
    the band from narrowing. So C is raised to `growth` times the mean square of the last fit's weights,
    when that is larger. With `widen`, the width grows while only points outside it arrive whose labels are
    still in doubt. The usual method has `growth=0` and `widen=False`.
    """

    title = "Uncertainty sampling"
    source = "Common practice, with a penalty and a width that this project adapts as it runs"
    tuning: ClassVar = {"growth": [3, 4, 8]}
    noisy_tuning: ClassVar = {"C": [10, 30], "width": [0.4, 0.6, 1.0], "growth": [1]}

    def __init__(
        self,
        dim: int,
        rng: np.random.Generator,
        width: PositiveFloat = 0.25,
        C: PositiveFloat = 100.0,
        growth: NonNegativeFloat = 4.0,
        widen: bool = True,
    ) -> None:
        super().__init__(dim, rng)
        self.width, self.C, self.growth = width, C, growth
        # The weights, and each labelled point times its label, in coordinates of the points' span.
        self.span, self.weights, self.points = Span(dim), np.zeros(0), np.zeros((0, 0))
        self.widening = Widening(dim, DOUBT / width if widen else 1.0)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"widening": Widening(len(state["v"]), 1.0)} | state)  # release 0.1 never widened

    def start(self, x: Vector, y: float) -> None:
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        widths = abs(dot(self.v, x)) / self.width
        return widths <= self.widening.reach and self.widening.asks(widths)

    def learn(self, x: Vector, y: float) -> None:
        point = y * self.span.include(x)
        if len(point) > len(self.weights):
            self.weights = padded(self.weights, len(point))
            self.points = padded(self.points, len(self.points), len(point))
        self.points = np.concatenate([self.points, point[None]])
        grown = self.growth * dot(self.v, self.v) / len(x)
        refit(self.weights, self.points, 1 / min(max(self.C, grown), LARGEST_C))
        self.v = self.weights.dot(self.span.basis)
        self.widening.labelled(y)
        threshold, length = self.widening.reach * self.width, norm(self.v)
        self.band = threshold / length if threshold < length else 1.0

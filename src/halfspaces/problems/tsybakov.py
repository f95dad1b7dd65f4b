"""Tsybakov's noise, under which a label near the boundary is almost a coin toss."""

import math
from typing import Annotated

from numpy.random import Generator
from pydantic import Field

from halfspaces.learner import Vector
from halfspaces.problem import Problem


class Tsybakov(Problem):
    """A label is flipped with probability η(x) = (1 − m^((1−α)/α))/2, where m = min(1, √d·|u·x|).

    So P[η(x) ≥ 1/2 − t] = O(t^(α/(1−α))), which is Tsybakov's condition. At α = 1 there is no noise.
    """

    title = "Tsybakov noise"

    def __init__(self, dim: int, rng: Generator, alpha: Annotated[float, Field(gt=0, le=1)] = 0.75) -> None:
        super().__init__(dim, rng)
        self.power = (1 - alpha) / alpha

    def label(self, rng: Generator, x: Vector) -> float:
        y = super().label(rng, x)
        m = min(1.0, math.sqrt(self.dim) * abs(float(self.u.dot(x))))
        return -y if rng.random() < (1 - m**self.power) / 2 else y

"""Massart's bounded noise, at a rate that varies from point to point."""

import math

from numpy.random import Generator

from halfspaces.learner import Vector
from halfspaces.problem import Problem
from halfspaces.runtime.settings import NoiseRate
from halfspaces.simulator.draws import point_at_margin


class Massart(Problem):
    """The true label y is flipped with probability `rate`·Φ(√d·y·a·x), for a random unit vector a ⊥ u.

    That is nearly uniform between 0 and `rate`, and it pulls the average of y·x away from the target.
    """

    title = "Massart noise"

    def __init__(self, dim: int, rng: Generator, rate: NoiseRate = 0.3) -> None:
        super().__init__(dim, rng)
        self.rate, self.a = rate, point_at_margin(rng, self.u, 0.0)

    def label(self, rng: Generator, x: Vector) -> float:
        y = super().label(rng, x)
        flip = self.rate * math.erfc(-math.sqrt(self.dim / 2) * y * self.a.dot(x)) / 2
        return -y if rng.random() < flip else y

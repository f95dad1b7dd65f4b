"""A target that moves while the learner watches."""

import numpy as np
from numpy.random import Generator
from pydantic import NonNegativeFloat

from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem
from halfspaces.simulator.draws import point_at_margin


class Drifting(Problem):
    """The target turns along a random great circle, by `speed` radians with each point, labelled or not."""

    title = "drifting target"

    def __init__(self, dim: int, rng: Generator, speed: NonNegativeFloat = 1e-5) -> None:
        super().__init__(dim, rng)
        self.speed = speed
        self.plane = np.array([self.u, point_at_margin(rng, self.u, 0.0)])

    def target_at(self, times: Vector) -> Matrix:
        angles = self.speed * times
        return np.array([np.cos(angles), np.sin(angles)]).T @ self.plane

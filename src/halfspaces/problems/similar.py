"""A distribution that is λ-similar to the uniform one, as in the paper's open problem."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator
from pydantic import Field

from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem
from halfspaces.simulator.draws import point_at_margin


class Similar(Problem):
    """The uniform density times λ where (u·x)(a·x) < 0 and times 2 − λ ≤ 1/λ elsewhere, for some a ⊥ u.

    So the density jumps across the target's boundary, and pulls a learner that trusts symmetry to one side.
    """

    title = "λ-similar"

    def __init__(
        self, dim: int, rng: Generator, similarity: Annotated[float, Field(gt=0, le=1)] = 0.2
    ) -> None:
        super().__init__(dim, rng)
        self.similarity, self.a = similarity, point_at_margin(rng, self.u, 0.0)

    def points(self, rng: Generator, n: int) -> Matrix:
        x = rng.standard_normal((n, self.dim))
        side = np.where(rng.random(n) < self.similarity / 2, -1, 1)
        along = x @ self.a
        return x + np.outer(np.copysign(along, side * (x @ self.u)) - along, self.a)

    def error(self, v: Vector) -> float:
        """From the area of a spherical triangle."""
        tilt = math.asin(max(-1.0, min(float(self.a @ v), 1.0)))
        return super().error(v) - (1 - self.similarity) * tilt / math.pi

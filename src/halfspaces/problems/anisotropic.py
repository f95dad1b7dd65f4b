"""A Gaussian that is much wider in some directions than in others."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator
from pydantic import Field

from halfspaces.geometry.vectors import distance, norm
from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem


class Anisotropic(Problem):
    """x = zA for a standard Gaussian z. A is turned at random, and its singular values span `ratio`."""

    title = "anisotropic Gaussian"
    max_dim = 1000

    def __init__(self, dim: int, rng: Generator, ratio: Annotated[float, Field(ge=1)] = 30.0) -> None:
        super().__init__(dim, rng)
        turn = np.linalg.qr(rng.standard_normal((dim, dim))).Q
        self.A = np.geomspace(ratio, 1, dim)[:, None] * turn

    def points(self, rng: Generator, n: int) -> Matrix:
        return rng.standard_normal((n, self.dim)) @ self.A

    def error(self, v: Vector) -> float:
        a, b = self.A.dot(v), self.A.dot(self.u)
        ratio = norm(a) / norm(b)
        return 2 * math.atan2(distance(a, ratio, b), distance(a, -ratio, b)) / math.pi

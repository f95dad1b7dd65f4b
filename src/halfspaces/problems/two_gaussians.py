"""Two classes that overlap, so that no halfspace fits the labels."""

import math

import numpy as np
from numpy.random import Generator
from pydantic import PositiveFloat
from scipy.special import ndtr

from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem
from halfspaces.simulator.draws import NODES, WEIGHTS


class TwoGaussians(Problem):
    """Class y is N(y·μ·u, I), with means `separation` apart. Errors are counted above the least possible."""

    title = "two Gaussian classes"
    excess = True

    def __init__(self, dim: int, rng: Generator, separation: PositiveFloat = 3.0) -> None:
        super().__init__(dim, rng)
        self.mu = separation / 2
        # A rule of quadrature for the length r of a point, of which a learner sees only the direction.
        low, high = max(math.sqrt(dim) - self.mu - 9, 0), math.sqrt(dim) + self.mu + 9
        r = low + (high - low) * (NODES + 1) / 2
        self.log_weights, self.pulls = (dim - 1) * np.log(r) - r**2 / 2, self.mu * np.array([r, -r])

    def points(self, rng: Generator, n: int) -> Matrix:
        return rng.standard_normal((n, self.dim)) + np.outer(rng.choice([-self.mu, self.mu], n), self.u)

    def label(self, rng: Generator, x: Vector) -> float:
        """The class, drawn given the direction: class y has density ∝ ∫ r^(d−1)·exp(−r²/2 + r·y·μ·u·x) dr."""
        logs = self.log_weights + self.pulls * self.u.dot(x)
        plus, minus = np.exp(logs - logs.item(logs.argmax())).dot(WEIGHTS).tolist()
        return 1.0 if rng.random() * (plus + minus) < plus else -1.0

    def error(self, v: Vector) -> float:
        return float(ndtr(-self.mu * (self.u @ v)) - ndtr(-self.mu))

"""An isotropic log-concave distribution that is not rotation invariant."""

import math
from functools import cache

import numpy as np
from numpy.random import Generator

from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem

MIXTURE = 1024  # Gaussians that stand for the whole mixture in `error`


@cache
def _variances(dim: int) -> Matrix:
    """Independent exponential variances, from a fixed Sobol sequence, as columns."""
    from scipy.stats import qmc  # slow to import, and every start of the workflow loads this file

    strata = np.floor(MIXTURE * qmc.Sobol(dim, seed=0).random(MIXTURE).T)
    # Each stratum stands at its mean of 1/√variance, which is what a small error is proportional to.
    return -np.log1p(-((np.sqrt(strata) + np.sqrt(strata + 1)) ** 2) / (4 * MIXTURE))


class Laplace(Problem):
    """Independent coordinates, each with the Laplace density exp(−√2·|t|)/√2, which has variance 1."""

    title = "Laplace coordinates"
    max_dim = 2000

    def points(self, rng: Generator, n: int) -> Matrix:
        first, second = rng.standard_exponential((2, n, self.dim))  # twice as fast as rng.laplace
        return math.sqrt(0.5) * (first - second)

    def error(self, v: Vector) -> float:
        """A Laplace variable is a Gaussian with an exponential variance, and given the variances the error
        is an angle over π. The average is off by under 1% of its value, however small that is."""
        u = self.u
        along = u @ v
        off = v - along * u  # taken apart, so that a tiny angle is not lost to rounding
        uu, u_off, off_off = np.array([u * u, u * off, off * off]).dot(_variances(self.dim))
        sines = np.sqrt(np.maximum(uu * off_off - u_off**2, 0))
        return float(np.arctan2(sines, along * uu + u_off).sum()) / (MIXTURE * math.pi)

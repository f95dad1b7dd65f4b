"""Labelled unit vectors of known margin, on which the similarity is the dot product."""

import math

import numpy as np
from numpy.random import Generator

Sample = tuple[np.ndarray, np.ndarray]  # a point in each row, and its label


def separable(rng: Generator, n: int, d: int, gamma: float) -> Sample:
    """Random points, each at margin exactly γ along the first axis, with labels in turn."""
    y, rest = (-1.0) ** np.arange(n), rng.standard_normal((n, d - 1))
    rest *= math.sqrt(1 - gamma**2) / np.linalg.norm(rest, axis=1, keepdims=True)
    return np.c_[gamma * y, rest], y


def off_centre(gamma: float) -> Sample:
    """Margin γ ≤ 0.4 along the first axis, with both classes on one side along the second."""
    high, low = math.sqrt(1 - 0.9**2 - gamma**2), math.sqrt(1 - 0.3**2 - gamma**2)
    x = [(gamma, 0.9, high), (gamma, 0.9, -high), (-gamma, 0.3, low), (-gamma, 0.3, -low)]
    return np.array(x), np.array([1.0, 1.0, -1.0, -1.0])


def fans(gamma: float) -> Sample:
    """Positives (1, 0) and (γ/2, ±√(1 − γ²/4)), and their opposites. The gap is γ with R = ±(1, 0)."""
    side = math.sqrt(1 - gamma**2 / 4)
    fan = np.array([(1, 0), (gamma / 2, side), (gamma / 2, -side)])
    return np.r_[fan, -fan], np.repeat([1.0, -1.0], 3)

"""The hardest problem for an average of similarities, with exact chances of failure.

Points fall into equal groups, each of mass just over δ. Each landmark x′ tosses a ±1 coin for each group, and
K(x, x′) is y y′ times the coin for the group of x. So a guarantee of error δ fails as soon as one group does.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.special import betainc

DOMAIN = ["1e-100 <= delta < 1", "0.01 <= gamma"]  # δ² must not underflow


def toss(rng: Generator, mean: float, *shape: int) -> np.ndarray:
    return np.where(rng.random(shape) < (1 + mean) / 2, 1.0, -1.0)


def average_at_most(level: float, tosses: ArrayLike, mean: float) -> np.ndarray:
    """The chance that coins of this mean average at most `level`, for a level in [−1, 1)."""
    heads = np.floor(np.multiply(tosses, (1 + level) / 2) + 1e-9)
    return betainc(tosses - heads, heads + 1, (1 - mean) / 2)


def any_group(chance: np.ndarray, delta: float) -> np.ndarray:
    """The chance that some group fails, if each does so independently with this chance."""
    groups = float(math.ceil(1 / delta * (1 - 1e-12)) - 1 or 1)
    with np.errstate(divide="ignore"):
        return -np.expm1(groups * np.log1p(-chance))


def positives(n: int, share: float) -> tuple[np.ndarray, np.ndarray]:
    """The values from 1 to n − 1 of a binomial count, and their chances, but for any that underflow."""
    reach = 40 * math.sqrt(n * share) + 40
    k = np.arange(max(int(n * share - reach), 0), min(int(n * share + reach), n) + 1)
    logs = np.cumsum(np.r_[0, np.log((n - k[:-1]) / k[1:] * share / (1 - share))])
    chances = np.exp(logs - logs.max())
    both_classes = (k > 0) & (k < n)
    return k[both_classes], chances[both_classes] / chances.sum()

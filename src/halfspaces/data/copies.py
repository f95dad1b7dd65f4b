"""Finds the rows that are copies of one observation, which must not fall on both sides of a split.

Each function numbers the observations from 0, in the order of their first rows.
"""

import numpy as np
import pandas as pd

BEYOND_CHANCE = 10  # allows for columns that depend on each other
FEW = 10


def in_table(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Equal rows are copies, unless the columns take so few values that chance explains them."""
    n, values = len(values), values + 0.0  # which turns −0.0 into 0.0
    observation = pd.factorize(np.array([hash(row.tobytes()) for row in values]))[0]
    sizes = np.bincount(observation)
    if not (equal_pairs := sizes @ (sizes - 1)) or not values.size:
        return np.arange(n)
    shares = (np.unique(column, return_counts=True)[1] / n for column in values.T)
    by_chance = n**2 * np.prod([p @ p for p in shares])  # if the columns were independent
    times_repeated = np.gcd.reduce(pd.Series(labels).groupby(observation).value_counts().to_numpy())
    copied = equal_pairs > BEYOND_CHANCE * by_chance or (times_repeated > 1 and len(sizes) > FEW)
    return observation if copied else np.arange(n)


def in_matrix(K: np.ndarray) -> np.ndarray:
    """Rows that are all but equal are copies, unless K only sorts the points into a few kinds."""
    n = len(K)
    alike = _alike(K, tolerance=min(1 / n, 0.01))  # even on a line, n points lie about 1/n apart
    first = np.arange(n)
    for row in range(n):
        if first[row] == row:
            first[alike[row] & (first > row) & (first == np.arange(n))] = row
    sizes = np.bincount(first)
    kinds = np.flatnonzero(sizes > max(1, n / 50))
    levels = np.unique(K[np.ix_(kinds, kinds)].round(3))
    if len(kinds) <= FEW and len(levels) <= FEW and sizes[kinds].sum() > 2 * n / 3:
        return np.arange(n)
    return pd.factorize(first)[0]


def _alike(K: np.ndarray, tolerance: float) -> np.ndarray:
    """Whether rows i and j differ by less than this share of row i's spread.

    Columns i and j are left out, since a diagonal is often set by convention.
    """
    n = len(K)
    means = (K.sum(axis=1) - K.diagonal()) / (n - 1)
    centred = K - means[:, None]
    np.fill_diagonal(centred, 0)
    spreads = np.sum(centred**2, axis=1)[:, None]
    distances = spreads - 2 * centred @ centred.T + spreads.T - centred**2 - centred.T**2
    return distances + n * np.subtract.outer(means, means) ** 2 < tolerance**2 * spreads

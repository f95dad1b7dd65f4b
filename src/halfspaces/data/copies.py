"""Finds the rows that are copies of one observation, which must not fall on both sides of a split.

Observations are numbered from 0, in the order of their first rows.
"""

import numpy as np
import pandas as pd

from halfspaces.data.inputs import ROUNDING

BEYOND_CHANCE = 10  # allows for columns that depend on each other
FEW = 10
TOLERANCES = (3e-2, 3e-3, 3e-4, 3e-5)


def in_table(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Rows that agree in several fractions may differ in the rest, such as the number of a replicate."""
    measured = values[:, (values % 1 != 0).any(axis=0)]
    return equal_rows(measured if measured.shape[1] > 1 and abound(measured, labels) else values, labels)


def abound(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether many of these rows are copies, most of them with the same label."""
    observations = equal_rows(values, labels)
    count = len(set(observations))
    return count < 0.9 * len(values) and len(set(zip(observations, labels, strict=True))) < 1.5 * count


def equal_rows(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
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
    distances = _distances(K)
    alike = distances < _tolerance(distances)
    first = np.arange(n)
    for row in range(n):
        if first[row] == row:
            first[alike[row] & (first > row) & (first == np.arange(n))] = row
    sizes = np.bincount(first)
    kinds = np.flatnonzero(sizes > max(1, n / 50))
    levels = np.unique(K[np.ix_(kinds, kinds)].round(3))
    if len(kinds) <= FEW and len(levels) <= FEW and sizes[kinds].sum() > 2 * n / 3:
        return np.arange(n)
    if len(np.unique(K)) <= FEW:  # a threshold, say, gives many different points the same row
        first = np.where(sizes[first] > max(FEW, n / 20), np.arange(n), first)
    return pd.factorize(first)[0]


def _tolerance(distances: np.ndarray) -> float:
    """The largest with many pairs below it and few just above. Mere neighbours show no such gap.

    Where very many pairs are below it, they are a few tight clusters.
    """
    n = len(distances)
    for tolerance in TOLERANCES:
        near, nearby = (int(np.sum(distances < reach)) for reach in (tolerance, 10 * tolerance))
        if max(2 * (nearby - near), n / 10) < near < n**2 / (2 * FEW):
            return tolerance
    return ROUNDING


def _distances(K: np.ndarray) -> np.ndarray:
    """Between rows i and j, as a share of row i's spread. It is infinite if i = j or row i is constant.

    Columns i and j are left out, since a diagonal is often set by convention.
    """
    n = len(K)
    means = (K.sum(axis=1) - K.diagonal()) / (n - 1)
    centred = K - means[:, None]
    np.fill_diagonal(centred, 0)
    spreads = np.sum(centred**2, axis=1)[:, None]
    squares = spreads - 2 * centred @ centred.T + spreads.T - centred**2 - centred.T**2
    squares = np.maximum(squares, 0) + n * np.subtract.outer(means, means) ** 2
    np.fill_diagonal(squares, np.inf)
    with np.errstate(all="ignore"):
        return np.where(spreads > 0, np.sqrt(squares / spreads), np.inf)

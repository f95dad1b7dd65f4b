"""Gives each row the number of its observation, which its copies share. A split must keep them together."""

import math

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from halfspaces.data.inputs import ROUNDING

FEW = 10
TOLERANCE = 1e-3  # of a row's spread


def in_table(values: np.ndarray) -> np.ndarray:
    """Equal rows are copies, unless the columns take too few values for all rows to differ."""
    hashes = [hash(row.tobytes()) for row in values + 0.0]  # adding 0.0 turns −0.0 into 0.0
    observations = pd.factorize(np.array(hashes))[0]
    sizes = np.bincount(observations)
    coarse = len(values) > math.prod(len(np.unique(column)) for column in values.T)
    repeated_whole = len(sizes) > FEW and np.gcd.reduce(sizes) > 1
    return np.arange(len(values)) if coarse and not repeated_whole else observations


def in_matrix(K: np.ndarray) -> np.ndarray:
    """Rows i and j are compared outside columns i and j, since a diagonal is often set by convention."""
    n, rows = len(K), K - np.diag(K.diagonal())
    squares = np.sum(rows**2, axis=1, keepdims=True)
    distances = squares - 2 * rows @ rows.T + squares.T - rows**2 - rows.T**2
    spreads = squares - rows.sum(axis=1, keepdims=True) ** 2 / (n - 1)
    near, equal = distances < TOLERANCE**2 * spreads, distances < ROUNDING**2 * spreads
    count, sets = connected_components(near, directed=False)
    in_cluster = (count <= FEW) | (np.bincount(sets)[sets] > max(FEW, n / 20))
    coarse = len(np.unique(K)) <= FEW  # such a K gives different points equal rows
    near[in_cluster] = False if coarse else equal[in_cluster]
    return connected_components(near, directed=False)[1]

"""Dynamic time warping: a distance between series of any lengths. Its similarities are not kernels."""

from collections.abc import Sequence
from itertools import combinations, starmap

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfspaces.data.inputs import refuse_nan
from halfspaces.errors import InputError
from halfspaces.runtime.jit import jit


def warping_distance(a: ArrayLike, b: ArrayLike) -> float:
    """The least sum of squared distances between matched steps, divided by the two lengths together.

    A step is a number or a row of numbers. Every step is matched, in order, with one or more of the other's.
    A step that is all NaN, None, pd.NA or masked is padding, and is left out.

    >>> warping_distance([0, 1, 1, 2], [0, 1, 2]), warping_distance([0, 3], [1, 3, 3])
    (0.0, 0.2)
    """
    return _distance(_steps(a), _steps(b))


def warping_matrix(series: Sequence[ArrayLike]) -> np.ndarray:
    """The distance between every two of these series."""
    distances = np.zeros((len(series), len(series)))
    distances[np.triu_indices(len(series), 1)] = [*starmap(_distance, combinations(map(_steps, series), 2))]
    return distances + distances.T


def _distance(a: np.ndarray, b: np.ndarray) -> float:
    if a.shape[1] != b.shape[1]:
        raise InputError(f"one series has {a.shape[1]} numbers in a step, and the other {b.shape[1]}")
    return _least_cost(a, b) / (len(a) + len(b))


def _steps(series: ArrayLike) -> np.ndarray:
    if isinstance(series, np.ma.MaskedArray):
        series = np.ma.filled(series.astype(float), np.nan)
    steps = np.asarray(series)
    if steps.dtype == object:
        steps = np.where(pd.isna(steps), np.nan, steps)
    steps = np.ascontiguousarray(steps, dtype=float)
    if np.count_nonzero(np.isfinite(steps)) < steps.size:
        steps = steps[~np.isnan(steps).reshape(len(steps), -1).all(axis=1)]
        refuse_nan(steps, "a series")
    if not steps.size:
        raise InputError("a series is empty")
    return steps.reshape(len(steps), -1)


@jit
def _least_cost(a: np.ndarray, b: np.ndarray) -> float:
    """After row i, least[j] is the least cost of matching a[: i + 1] with b[: j + 1]."""
    least = np.empty(len(b))
    least[:] = np.inf
    for i in range(len(a)):
        left, diagonal = np.inf, 0.0 if i == 0 else np.inf
        for j in range(len(b)):
            cost = 0.0
            for k in range(a.shape[1]):
                cost += (a[i, k] - b[j, k]) ** 2
            above = least[j]
            left = cost + min(above, diagonal, left)
            least[j], diagonal = left, above
    return least[-1]

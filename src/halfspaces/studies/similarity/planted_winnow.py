"""Winnow's long runs on a planted problem, compiled. A test requires the shipped learner's scores."""

from collections.abc import Iterator

import numpy as np

from halfspaces.runtime.jit import jit
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import Plan


def averaged_weights(
    problem: Planted, asked: Plan, landmarks: np.ndarray, points: np.ndarray, counts: list[int]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """After each count of labels, landmarks and weights with the scores of `asked.winnow`'s average.

    Landmarks that differ at most in their label have one feature up to its sign, and so share a weight.
    """
    distinct, copies = np.unique(landmarks % (len(problem.y) // 2), return_counts=True)
    table, rows, columns = problem.look_up(points, distinct)
    rows, columns = rows.astype(np.uint64), columns.astype(np.uint64)  # spares a test for negative indices
    state, y = np.zeros((3, len(distinct))), problem.y[points]
    for start, m in zip([0, *counts], counts, strict=False):
        _learn(state, table, rows[start:m], columns, copies, y[start:m], asked.rate, asked.threshold)
        yield distinct, state[-1] / m


@jit
def _learn(
    state: np.ndarray,
    table: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    copies: np.ndarray,
    y: np.ndarray,
    rate: float,
    threshold: float,
) -> None:
    exponents, weights, total = state[0], state[1], state[2]
    features = range(len(columns))
    for i in range(len(rows)):
        score = 0.0
        for j in features:
            total[j] += weights[j]
            score += weights[j] * table[rows[i] + columns[j]]
        if y[i] * score > threshold:
            continue
        shift = norm = 0.0
        for j in features:
            exponents[j] += rate * y[i] * table[rows[i] + columns[j]]
            shift = max(shift, abs(exponents[j]))
        for j in features:
            plus, minus = np.exp(exponents[j] - shift), np.exp(-exponents[j] - shift)
            weights[j] = copies[j] * (plus - minus)
            norm += copies[j] * (plus + minus)
        for j in features:
            weights[j] /= norm

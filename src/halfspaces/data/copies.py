"""Gives each row the number of its observation, which its copies share. A split must keep them together."""

import math

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from halfspaces.data.inputs import ROUNDING

FEW = 10
#: Copies make this many times the equal pairs that independent columns would: in a class, or in the table.
EXCESS_IN_CLASS, EXCESS = 2.5, 100
#: Sets of near copies lie this many times further apart than their rows do. Over FEW rows is large.
JUMP, JUMP_IF_LARGE = 3, 30


def in_table(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Copies may differ in one column, or in all but fractions, if many do and they share their labels."""
    classes = pd.factorize(labels)[0]
    hashes = pd.util.hash_array((values + 0.0).ravel()).reshape(values.shape)  # + 0.0 turns −0.0 into 0.0
    hashes *= 2 * pd.util.hash_array(np.arange(values.shape[1])) + 1
    totals = hashes.sum(axis=1)
    odd_one = np.argmin([len(pd.unique(totals - column)) for column in hashes.T])
    for compared in (np.arange(values.shape[1]) != odd_one, (values % 1 != 0).any(axis=0)):
        sets = pd.factorize(hashes.sum(axis=1, where=compared))[0]
        if _share_labels(sets, classes) and _beyond_chance(sets, values[:, compared], classes):
            return sets
    sets = pd.factorize(totals)[0]
    copied = _beyond_chance(sets, values, classes) or _repeated_whole(sets, values)
    return sets if copied else np.arange(len(values))


def _share_labels(sets: np.ndarray, classes: np.ndarray) -> bool:
    """Whether a quarter of the rows repeat another, and nearly always in its label too."""
    firsts = np.unique(sets, return_index=True)[1]
    repeats, other_labels = len(sets) - len(firsts), np.sum(classes[firsts][sets] != classes)
    by_chance = repeats * (1 - np.sum((np.bincount(classes) / len(classes)) ** 2))
    return bool(repeats > len(sets) / 4 and other_labels < by_chance / 4)


def _beyond_chance(sets: np.ndarray, values: np.ndarray, classes: np.ndarray) -> bool:
    """By chance n rows hold n(n − 1)∏ⱼΣᵥpⱼᵥ² equal pairs, where pⱼᵥ is the share of v in column j."""

    def exceeds(factor: float, parts: np.ndarray) -> bool:
        def squares(column: np.ndarray) -> np.ndarray:
            counts = sparse.csr_array((np.ones(len(parts)), (parts, pd.factorize(column)[0])))
            return counts.power(2).sum(axis=1)

        n = np.bincount(parts)
        by_chance = n * (n - 1) * math.prod(squares(column) / n**2 for column in _variables(values))
        return bool(np.sum(squares(sets) - n) > factor * by_chance.sum())

    repeat = sets.max() + 1 < len(sets)
    return bool(repeat) and (exceeds(EXCESS_IN_CLASS, classes) or exceeds(EXCESS, np.zeros_like(classes)))


def _repeated_whole(sets: np.ndarray, values: np.ndarray) -> bool:
    """A designed experiment is not such a table: it has every combination of its factors equally often."""
    sizes = np.bincount(sets)
    if len(sizes) <= FEW or np.gcd.reduce(sizes) == 1:
        return False
    levels = [len(np.unique(column)) for column in _variables(values)]
    return not (np.ptp(sizes) == 0 and max(levels) < len(sizes) == math.prod(levels))


def _variables(values: np.ndarray) -> list[np.ndarray]:
    """The columns, with neighbouring indicators that exclude each other folded into one category."""
    variables: list[np.ndarray] = []
    folding = False
    for column in values.T:
        indicator = bool(((column == 0) | (column == 1)).all())
        if folding and indicator and not variables[-1] @ column:
            variables[-1] = variables[-1] + column * (variables[-1].max() + 1)
        else:
            variables.append(column)
        folding = indicator
    return variables


def in_matrix(K: np.ndarray) -> np.ndarray:
    """Join the nearest rows in turn, and stop at the last jump in their distance that leaves many sets.

    Rows i and j are compared outside columns i and j, since a diagonal is often set by convention.
    """
    n, rows = len(K), K - np.diag(K.diagonal())
    if n < 2:
        return np.arange(n)
    squares = np.sum(rows**2, axis=1, keepdims=True)
    distances = np.sqrt(np.maximum(squares - 2 * rows @ rows.T + squares.T - rows**2 - rows.T**2, 0))
    tree, equal = linkage(squareform(distances, checks=False), "single"), ROUNDING * distances.max()
    heights, largest = np.maximum(tree[:, 2], equal), np.maximum.accumulate(tree[:, 3])
    jumps = heights[1:] > heights[:-1] * np.where(largest[:-1] > FEW, JUMP_IF_LARGE, JUMP)
    jumps[:FEW] = False  # the nearest few pairs are uneven by chance
    cut = heights[:-FEW][jumps[: 1 - FEW]].max(initial=equal)
    sets = fcluster(tree, cut, "distance")
    if len(np.unique(K)) <= FEW:  # such a K gives different points equal rows
        in_block = (sets.max() <= FEW) | (np.bincount(sets)[sets] > max(FEW, n / 20))
        sets = np.where(in_block, -np.arange(n), sets)
    return pd.factorize(sets)[0]

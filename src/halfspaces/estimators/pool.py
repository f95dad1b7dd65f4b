"""The rows of a table that may be asked about."""

import numpy as np

from halfspaces.data.rows import Matrix, largest
from halfspaces.learner import Vector

MAX_POWER = 10


class Pool:
    """A table's distinct rows. Each stands for its copies, and has their total weight.

    They are put in an order that depends neither on the order they came in nor on the features' units.
    """

    def __init__(
        self,
        features: Matrix,
        keys: np.ndarray,
        masses: Vector,
        has_label: np.ndarray,
        intercept: bool,
        rng: np.random.Generator,
    ) -> None:
        best_first = np.lexsort([-masses, ~has_label])  # the copy that stands for the others
        best_first = best_first[masses[best_first] > 0]
        keys, first, copy_of = np.unique(keys[best_first], return_index=True, return_inverse=True)
        rows, weights = best_first[first], np.bincount(copy_of, masses[best_first])
        size = largest(features[rows])
        direction = np.divide(rng.random(len(size)), size, out=np.zeros_like(size), where=size > 1e-300)
        order = np.argsort((features @ direction)[rows], kind="stable")
        #: Each distinct row's position in the table, its digest and its features.
        self.rows, self.keys, self.features = rows[order], keys[order], features[rows[order]]
        self.weights = weights[order] / weights.mean()
        self.powers = np.minimum(self.weights, MAX_POWER)
        #: Whether it may be asked about. Without an intercept, a row of zeros has no direction.
        self.free = has_label[self.rows] & (intercept | ((self.features != 0).sum(axis=1) > 0))

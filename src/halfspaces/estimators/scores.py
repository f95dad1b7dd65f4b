"""What a refitted model predicts with: a linear score for each class."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import special

from halfspaces.data.rows import Matrix
from halfspaces.learner import Vector


class Scores(NamedTuple):
    """They are log-probabilities, up to a constant."""

    weights: np.ndarray
    intercepts: Vector

    def __call__(self, features: Matrix) -> np.ndarray:
        return features @ self.weights.T + self.intercepts

    def widened(self, seen: Sequence, classes: Sequence, n_labels: int) -> Self:
        """From the classes `seen` to at least two. One with no label gets the mean score, less ln(1 + n)."""
        count, share = max(len(classes), 2), 1 / max(len(seen), 1)
        weights = np.tile(share * self.weights.sum(axis=0), (count, 1))
        intercepts = np.full(count, share * self.intercepts.sum() - math.log(1 + n_labels))
        where = [classes.index(label) for label in seen]
        weights[where], intercepts[where] = self
        return type(self)(weights, intercepts)

    def probabilities(self, features: Matrix) -> np.ndarray:
        return special.softmax(self(features), axis=1)

    def decisions(self, features: Matrix) -> np.ndarray:
        """For each class, its worst margin against another."""
        scores = self(features)
        ranked = np.sort(scores, axis=1)
        best, second = ranked[:, -1:], ranked[:, -2:-1]
        return scores - np.where(scores == best, second, best)

    def linear(self) -> tuple[np.ndarray, Vector]:
        """Weights and intercepts for each pair of classes: positive for its second."""
        first, second = np.triu_indices(len(self.intercepts), 1)
        return self.weights[second] - self.weights[first], self.intercepts[second] - self.intercepts[first]

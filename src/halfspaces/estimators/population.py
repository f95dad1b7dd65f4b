"""Estimates each class's share of the unlabelled rows from a summary, so that a model need keep none."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import special

from halfspaces.data.moments import Moments, RunningMoments
from halfspaces.data.rows import Matrix, dense_rows
from halfspaces.estimators.scores import Scores
from halfspaces.learner import Vector
from halfspaces.stats.seeds import generator

DRAWS = 1000
FADING = 0.99  # an old row was scored by an old model


@dataclass(frozen=True)
class Population:
    """A normal law in place of the rows: mean + loadings·z + deviations∘z′, in the features' own units."""

    n_rows: int
    mean: Vector
    deviations: Vector
    columns: np.ndarray  # the loadings are zero outside these
    loadings: np.ndarray

    @classmethod
    def of(cls, features: Matrix, columns: np.ndarray, factors: np.ndarray) -> Self:
        """It keeps the correlations that the `factors`, a few numbers for each row, explain in `columns`."""
        n = features.shape[0]
        size, mean, deviations, _ = Moments.of(features, np.arange(n), centred=True)
        basis = np.linalg.qr(np.column_stack([np.ones(n), factors]))[0][:, 1:]
        loadings = features[:, columns].T @ basis / np.sqrt(n)
        explained = np.sum((loadings / size[columns, None]) ** 2, axis=1)
        deviations[columns] = np.sqrt(np.maximum(deviations[columns] ** 2 - explained, 0))
        return cls(n, mean * size, deviations * size, columns, loadings)

    def shares(self, scores: Scores, labelled: Matrix) -> Vector:
        """Each class's mean probability, and half a row more. The law stands only for the unlabelled rows."""
        known, part = scores(labelled), min(labelled.shape[0] / self.n_rows, 0.99)
        centre = (scores(self.mean) - part * known.mean(axis=0)) / (1 - part)
        spread = np.hstack(
            [scores.weights * self.deviations, scores.weights[:, self.columns] @ self.loadings]
        )
        variances, axes = np.linalg.eigh(spread @ spread.T)
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
        offsets = generator(0, "shares").standard_normal((DRAWS, len(centre))) @ root
        drawn = centre + np.vstack([offsets, -offsets])
        among_known, among_rest = (special.softmax(one, axis=1).mean(axis=0) for one in (known, drawn))
        return part * among_known + (1 - part) * among_rest + 0.5 / self.n_rows


class Census:
    """Sums up a stream. It keeps no correlations, and measures instead how much they spread the scores."""

    def __init__(self, width: int) -> None:
        self.moments = RunningMoments(width)
        self.stretch, self.evidence = 1.0, 1.0  # the scores' variance, over that of uncorrelated features

    def add(self, row: Matrix, weights: np.ndarray) -> None:
        if self.moments.n_rows and (expected := np.sum((weights * self.moments.deviation) ** 2)) > 0:
            found = np.sum((weights @ (dense_rows(row)[0] - self.moments.mean)) ** 2)
            self.evidence = FADING * self.evidence + 1
            self.stretch += (min(found / expected, 100 * self.stretch) - self.stretch) / self.evidence
        self.moments.add(row)

    def population(self) -> Population:
        deviations = np.sqrt(self.stretch) * self.moments.deviation
        no_columns, no_loadings = np.zeros(0, int), np.zeros((0, 0))
        return Population(self.moments.n_rows, self.moments.mean.copy(), deviations, no_columns, no_loadings)

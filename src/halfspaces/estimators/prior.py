"""A Gaussian prior over linear classifiers, shaped by a table's rows and by none of its labels."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from halfspaces.data.embedding import Embedding
from halfspaces.data.moments import Moments, RunningMoments
from halfspaces.data.rows import Matrix, dense_rows, in_blocks, nonzeros, squared_lengths
from halfspaces.estimators.population import Population
from halfspaces.learner import Vector
from halfspaces.stats.seeds import generator

AXES, LEADING_AXES = 100, 30  # principal axes
FLOOR = 0.01  # whitening does not stretch an axis with less than about this share of the first's variance
AXIS_ROWS, AXIS_COLUMNS = 4000, 5000  # the most that the axes are found from


class Points(NamedTuple):
    """Rows in the prior's geometry. They are kept in parts, so that sparse rows stay sparse."""

    rows: Matrix  # with `offsets`, as `Embedding.scaled` returns them
    offsets: Vector
    along: np.ndarray  # the coordinates on the principal axes
    lengths: Vector


@dataclass(frozen=True)
class Prior:
    """The weights have the covariance I + Σ gain·axis·axisᵀ, on the centred and scaled features.

    That is a sum of three priors, each of which gives a typical row's score the same variance. One treats
    all directions alike. One favours the leading principal axes, where topics and clusters lie. One whitens
    the axes, for classes that differ only in a small contrast between correlated features.
    """

    embedding: Embedding
    is_sparse: bool
    columns: np.ndarray  # the axes are zero outside these
    axes: np.ndarray
    gains: Vector
    constant: float  # a feature for the intercept
    n_rows: int  # that the scales came from
    n_sampled: int  # that the axes were sought among
    population: Population

    @classmethod
    def flat(cls, width: int, *, intercept: bool, rescale: bool) -> Self:
        """Before any row has been seen."""
        prior = cls.of(
            np.zeros((1, width)), np.ones(1), generator(0, "prior"), intercept=intercept, rescale=rescale
        )
        return replace(prior, n_rows=0, n_sampled=0)

    @classmethod
    def of(
        cls,
        features: Matrix,
        weights: Vector,
        rng: np.random.Generator,
        stream: RunningMoments | None = None,
        *,
        intercept: bool,
        rescale: bool,
    ) -> Self:
        """If the rows are a few of a `stream`, the scales come from all of that."""
        n, width = features.shape
        is_sparse = bool(nonzeros(features).sum() < n * width / 10)
        features = _stored(features, is_sparse)
        rescale = rescale and not _normalised(features)
        if stream is None:
            moments, n_rows = Moments.of(features, np.arange(n), centred=intercept), n
        else:
            moments, n_rows = stream.so_far(centred=intercept), stream.n_rows
        embedding = Embedding.shaped(moments, intercept=intercept, rescale=rescale)
        drawn = rng.permutation(n)[:AXIS_ROWS]
        rows, offsets = embedding.scaled(features[drawn])
        total = float(np.mean(squared_lengths(rows) - 2 * offsets))
        total = total if total > 1e-20 else 1.0
        columns, axes, variances = _principal_axes(rows, intercept, rng)
        leading = np.where(np.arange(len(variances)) < LEADING_AXES, variances, 0)
        whitening = 1 / (variances + FLOOR * variances.max(initial=0))
        gains = np.sum([total * part / (part @ variances or 1.0) for part in (leading, whitening)], axis=0)
        if stream is not None and len(variances):  # a few rows show the axes only if far fewer axes matter
            gains *= max(1 - 2 * variances.sum() ** 2 / (variances @ variances) / n, 0)
        constant = intercept * np.sqrt(3 * total)  # as much variance as the three priors together
        if np.ptp(weights):  # they count towards the classes' shares, and not towards the geometry
            drawn = rng.choice(n, AXIS_ROWS, p=weights / weights.sum())
            rows = embedding.scaled(features[drawn])[0]
        population = Population.of(features[drawn], columns, rows[:, columns] @ axes[:, :LEADING_AXES])
        return cls(embedding, is_sparse, columns, axes, gains, constant, n_rows, n, population)

    def woken_by(self, features: Matrix) -> Self:
        embedding = self.embedding.woken_by(features)
        return self if embedding is self.embedding else replace(self, embedding=embedding)

    def points(self, features: Matrix) -> Points:
        rows, offsets = self.embedding.scaled(_stored(features, self.is_sparse))
        along = rows[:, self.columns] @ self.axes
        if self.is_sparse:
            along -= self.embedding.scaled_centre[self.columns] @ self.axes
        squares = squared_lengths(rows) - 2 * offsets + along**2 @ self.gains + self.constant**2
        return Points(rows, offsets, along, np.sqrt(np.maximum(squares, 1e-200)))

    def lengths(self, features: Matrix) -> Vector:
        blocks = in_blocks(np.arange(features.shape[0]), AXES if self.is_sparse else features.shape[1])
        return np.concatenate([self.points(features[block]).lengths for block in blocks])

    def covariance(self, a: Points, b: Points) -> np.ndarray:
        """Of the scores of two sets of rows. A score is divided by its row's length, so its variance is 1."""
        products = dense_rows(a.rows @ b.rows.T) - a.offsets[:, None] - b.offsets
        products += (a.along * self.gains) @ b.along.T + self.constant**2
        return products / a.lengths[:, None] / b.lengths

    def coordinates(self, points: Points) -> np.ndarray:
        """Dense vectors whose dot products are the `covariance`."""
        rows = points.rows.toarray() - self.embedding.scaled_centre if self.is_sparse else points.rows.copy()
        rows[:, self.columns] += (points.along * (np.sqrt(1 + self.gains) - 1)) @ self.axes.T
        return np.column_stack([rows, np.full(len(rows), self.constant)]) / points.lengths[:, None]

    def linear(self, points: Points, duals: np.ndarray) -> tuple[np.ndarray, Vector]:
        """Weights and intercepts, on the features as given, for x ↦ length(x)·covariance(x, points)·duals."""
        duals = duals / points.lengths[:, None]
        weights = points.rows.T @ duals
        if self.is_sparse:
            weights -= np.outer(self.embedding.scaled_centre, duals.sum(axis=0))
        weights[self.columns] += self.axes @ (self.gains[:, None] * (points.along.T @ duals))
        intercepts = self.constant**2 * duals.sum(axis=0) - self.embedding.scaled_centre @ weights
        return weights.T / self.embedding.scale, intercepts


def _stored(features: Matrix, is_sparse: bool) -> Matrix:
    return sparse.csr_array(features) if is_sparse else dense_rows(features)


def _normalised(features: Matrix) -> bool:
    """Rows of length 1, as TF-IDF and embeddings have, show that the features already share a unit."""
    squares = squared_lengths(features)
    return bool(squares.any() and np.allclose(squares[squares > 0], 1, atol=1e-2))


def _principal_axes(rows: Matrix, centred: bool, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Columns, the axes within them, and the variance along each, by subspace iteration.

    scikit-learn's fast solver cannot centre a sparse matrix.
    """
    columns = np.arange(rows.shape[1])
    if sparse.issparse(rows):
        counts = nonzeros(rows)
        columns = np.argsort(-counts, kind="stable")[: min(np.sum(counts > 1), AXIS_COLUMNS)]
    rows = rows[:, columns]
    axes = rng.standard_normal((len(columns), min(AXES, *rows.shape)))
    for _ in range(3):
        scores = rows @ axes
        basis = np.linalg.qr(scores - centred * scores.mean(axis=0))[0]
        axes = rows.T @ (basis - centred * basis.mean(axis=0))
    squares, rotation = np.linalg.eigh(axes.T @ axes)
    kept = np.flatnonzero(squares > max(1e-8 * squares.max(initial=0), 1e-20))[::-1]
    return columns, axes @ (rotation[:, kept] / np.sqrt(squares[kept])), squares[kept] / rows.shape[0]

"""A Gaussian posterior over linear scores, given labelled rows. See docs/active-classifier.md."""

import math
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np

from halfspaces.data.rows import Matrix
from halfspaces.errors import InputError
from halfspaces.estimators.calibration import best_slope, log_likelihoods
from halfspaces.estimators.prior import Points, Prior
from halfspaces.estimators.propagation import Fit, inverse_root, propagate
from halfspaces.estimators.scores import Scores
from halfspaces.learner import Vector

FIRST_LABELS = 6  # until it has this many, it does not trust its boundary
MAX_WORK = 3e10  # see `most_labels`
MAX_WEIGHTS = 10**8  # classes × features
USUAL_SLOPE = 2.4  # of the log-odds, against a score over its blur
TELLING = 0.6  # a label asked for nearer to the boundary than this, in blurs, says less about the slope


def most_labels(n_classes: int, width: int) -> int:
    """The largest n for which scores × n × (min(n, features)² + 5,000), the work of a sweep, is allowed."""
    if n_classes * width > MAX_WEIGHTS:
        raise InputError(f"{n_classes} classes are too many: classes × features may be {MAX_WEIGHTS:,}")
    work = MAX_WORK / (n_classes if n_classes > 2 else 1)
    return int(max(work / (width**2 + 5000), min(math.cbrt(work), work / 5000)))


class Posterior:
    """It has a score for each class that has a label. A label with a power of 2 counts as two.

    The `earlier` fit, to the first of the rows, saves sweeps.
    """

    def __init__(
        self,
        prior: Prior,
        rows: Matrix,
        labels: Sequence,
        powers: Vector,
        earlier: Fit | None,
        settings: dict[str, float],
        sweeps: int,
    ) -> None:
        self.prior, self.rows, self.n_labels = prior, rows, len(labels)
        self.softness = max(settings["softness"], 1e-3)  # any sharper, and rounding decides
        self.width = settings["width"]
        self.seen = list(dict.fromkeys(labels))  # in the order they turned up
        position = {label: index for index, label in enumerate(self.seen)}
        self.labels = np.array([position[label] for label in labels], dtype=int)
        self.fit: Fit | None = None
        self.scores = Scores(np.zeros((len(self.seen), rows.shape[1])), np.zeros(len(self.seen)))
        self.blur = 1.0  # the typical standard deviation of a labelled row's score, were its label left out
        if len(self.seen) < 2:
            return
        options = {"noise": settings["noise"], "softness": self.softness}
        self.fit = propagate(self._coordinates(), self.labels, powers, earlier, **options, sweeps=sweeps)
        self.blur = float(np.sqrt(self.fit.left_out_variances.mean() + self.softness**2))
        self.scores = Scores(*prior.linear(self.points, self._per_class(self.fit.duals)))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("points", "_root")}

    @cached_property
    def points(self) -> Points:
        return self.prior.points(self.rows)

    @property
    def has_boundary(self) -> bool:
        return len(self.seen) >= 2 and self.n_labels >= FIRST_LABELS

    def calibrated(self, distances: Vector) -> Scores:
        """The scores as log-probabilities. A row's distance is its gap before its label came, in blurs."""
        if self.fit is None:
            return self.scores
        slope = USUAL_SLOPE / self.blur / self.points.lengths.mean()
        left_out = self._per_class(self.fit.left_out_means * self.points.lengths[:, None])
        trust = np.minimum(distances / TELLING, 1) ** 2
        slope *= best_slope(log_likelihoods(slope * left_out, self.labels) @ trust)
        return Scores(slope * self.scores.weights, slope * self.scores.intercepts)

    def woken_by(self, features: Matrix) -> Self:
        """A view that scales the features that were idle until these rows. It is not fitted again."""
        if not self.n_labels or (prior := self.prior.woken_by(features)) is self.prior:
            return self
        view = copy(self)
        view.prior, view._root = prior, self._root
        return view

    def gaps(self, features: Matrix, lengths: Vector) -> Vector:
        """How far each row's best score is above its second, in the units of `covariance`."""
        second, best = np.sort(self.scores(features), axis=1)[:, -2:].T
        return (best - second) / lengths / (1 if len(self.seen) == 2 else math.sqrt(2))

    def covariance(self, points: Points) -> np.ndarray:
        """Of these rows' scores. Among many classes, a label counts by its most precise site."""
        if not self.n_labels:
            return self.prior.covariance(points, points)
        if self._narrow:
            whitened = self._root @ self.prior.coordinates(points).T
            return whitened.T @ whitened
        explained = self._root @ self.prior.covariance(self.points, points)
        return self.prior.covariance(points, points) - explained.T @ explained

    def _per_class(self, values: np.ndarray) -> np.ndarray:
        """Two classes share one score."""
        return values * [-0.5, 0.5] if len(self.seen) == 2 else values

    @property
    def _narrow(self) -> bool:
        """Whether the features give fewer coordinates than the labelled rows do."""
        return self.rows.shape[1] < self.n_labels

    def _coordinates(self) -> np.ndarray:
        if self._narrow:
            return self.prior.coordinates(self.points)
        jitter = 1e-8 * np.eye(self.n_labels)  # the rows may be linearly dependent
        return np.linalg.cholesky(self.prior.covariance(self.points, self.points) + jitter)

    @cached_property
    def _root(self) -> np.ndarray:
        if self.fit is not None and self.has_boundary:
            roots = np.sqrt(self.fit.precisions.max(axis=1))
        else:  # with no boundary to aim at, a label is taken to settle its own row's score
            roots = np.full(self.n_labels, 1 / self.softness)
        if self._narrow:
            weighted = roots[:, None] * self.prior.coordinates(self.points)
            return inverse_root(weighted.T @ weighted)
        return inverse_root(roots[:, None] * self.prior.covariance(self.points, self.points) * roots) * roots

"""Any learner on ordinary features, taking each label once and keeping only what the learner keeps."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from scipy import special

from halfspaces.data.embedding import Embedding
from halfspaces.data.rows import Matrix, dense_rows, in_blocks, stacked
from halfspaces.estimators.calibration import SLOPES, best_slope, log_likelihoods
from halfspaces.estimators.pairwise import Pairwise
from halfspaces.estimators.scan import requests
from halfspaces.learner import Vector

CALIBRATION_ROWS = 256  # the centre and scales settle once they come from this many rows; a power of two
USUAL_SLOPE = 12.0  # of the log-odds, against the cosine between a row and the hypothesis
FADING = 0.99  # an old label says little about the slope of today's hypothesis


class Online:
    """The learners, and the scaling that puts rows on their sphere."""

    def __init__(self, learners: Pairwise, embedding: Embedding, scaling: dict[str, bool]) -> None:
        self.learners, self.embedding, self.scaling = learners, embedding, scaling
        #: Every label so far with its row, while the scales may yet change. After that, None.
        self.kept: list[tuple[Matrix, Any]] | None = []
        self.n_rows = 0  # that the scales came from
        self.likelihoods = np.zeros(len(SLOPES))

    @property
    def classes(self) -> list[Any]:
        return self.learners.classes

    @property
    def seed(self) -> int:
        return self.learners.seed

    def expect(self, classes: Sequence) -> None:
        self.learners.set_classes(classes)

    def observe(self, features: Matrix, rows: np.ndarray | None = None) -> None:
        """Take the scales from these rows and relearn, unless they are settled or came from as many."""
        rows = np.arange(features.shape[0]) if rows is None else rows
        if self.kept is None or len(rows) <= self.n_rows:
            return
        self.embedding, self.n_rows = Embedding.of(features, rows, **self.scaling), len(rows)
        self.learners.forget()
        for row, label in self.kept:
            self.learners.teach(self._point(row), label)
        if self.n_rows >= CALIBRATION_ROWS:
            self.kept = None

    def kept_labels(self) -> tuple[Matrix, Sequence]:
        rows, labels = zip(*self.kept or (), strict=True)
        return stacked(rows), labels

    def asks(self, row: Matrix) -> bool:
        return self.learners.asks(self._point(row))

    def teach(self, rows: Matrix, labels: Sequence) -> None:
        for index, label in enumerate(labels):
            row = rows[[index]]
            self.teach_point(self._point(row), label)
            if self.kept is not None:
                self.kept.append((row, label))
        if self.kept and len(self.kept) >= 2 * self.n_rows:
            self.observe(self.kept_labels()[0])

    def teach_point(self, x: Vector, label: Any) -> None:
        seen = self.learners.seen
        if label in seen and len(seen) > 1:  # judge the scores by a label that they have not yet seen
            scores = USUAL_SLOPE * self.learners.worst_margins(x)[None, : len(seen)] / 2
            self.likelihoods = FADING * self.likelihoods + log_likelihoods(scores, [seen.index(label)])[:, 0]
        self.learners.teach(x, label)

    def requests(self, features: Matrix, order: np.ndarray) -> Iterator[tuple[int, Vector]]:
        """Offer the rows in `order`, and yield the number and the point of each that is wanted."""
        self.embedding = self.embedding.woken_by(features[np.unique(order)])
        for block in [order] if self.learners.picks_from_pool else in_blocks(order, self.learners.dim):
            for row, x in requests(self.learners, self.embedding(dense_rows(features, block))):
                yield int(block[row]), x

    def choose(self, features: Matrix, order: np.ndarray, count: int) -> np.ndarray:
        """The first rows in `order` that the learner asks about, then those nearest to its boundary."""
        if not len(order):
            return order
        chosen: dict[int, None] = {}
        for row, _ in deepcopy(self).requests(features, order):  # being shown a row may change a learner
            chosen[row] = None
            if len(chosen) >= count:
                break
        rest = order[~np.isin(order, list(chosen))]
        nearest = rest[np.argsort(self.decisions(features).max(axis=1)[rest], kind="stable")]
        return np.array([*chosen, *nearest[:count]][:count], dtype=int)

    def linear(self) -> tuple[np.ndarray, Vector]:
        return self.learners.linear(self.embedding)

    def decisions(self, features: Matrix) -> np.ndarray:
        """For each class, its worst margin against another."""
        weights, intercepts = self.linear()
        margins, n = features @ weights.T + intercepts, max(len(self.classes), 2)
        first, second = np.triu_indices(n, 1)
        worst = [np.hstack([margins[:, second == c], -margins[:, first == c]]).min(axis=1) for c in range(n)]
        return np.column_stack(worst)

    def probabilities(self, features: Matrix) -> np.ndarray:
        cosines = self.decisions(features) / np.maximum(self.embedding.lengths(features), 1e-100)[:, None]
        return special.softmax(best_slope(self.likelihoods) * USUAL_SLOPE * cosines / 2, axis=1)

    def _point(self, row: Matrix) -> Vector:
        x = dense_rows(row)
        self.embedding = self.embedding.woken_by(x)
        return self.embedding(x)[0]

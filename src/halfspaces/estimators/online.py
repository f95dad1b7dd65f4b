"""Any learner on ordinary features. It takes each label as it comes, in bounded memory."""

import math
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from typing import Any, Self

import numpy as np
from scipy import special

from halfspaces.data.embedding import Embedding
from halfspaces.data.moments import Moments, RunningMoments
from halfspaces.data.rows import Matrix, dense_rows, in_blocks, stacked
from halfspaces.estimators.calibration import SLOPES, best_slope, log_likelihoods
from halfspaces.estimators.pace import Wish
from halfspaces.estimators.pairwise import Pairwise
from halfspaces.estimators.pool import Pool
from halfspaces.estimators.scan import requests
from halfspaces.learner import Vector

CALIBRATION_ROWS = 256  # the centre and scales settle once they come from this many rows; a power of two
MOST_KEPT = 1000  # labels. With more it cannot learn again from the start
USUAL_SLOPE = 12.0  # of the log-odds, against the cosine between a row and the hypothesis
FADING = 0.99  # an old label says little about the slope of today's hypothesis


class Online:
    """The learners, and the scaling that puts rows on their sphere."""

    most_labels = math.inf

    def __init__(self, learners: Pairwise, embedding: Embedding, scaling: dict[str, bool]) -> None:
        self.learners, self.embedding, self.scaling = learners, embedding, scaling
        self.expected: list[Any] = []  # the classes that are known to exist
        #: Every label so far with its row, or None once there are too many.
        self.kept: list[tuple[Matrix, Any]] | None = []
        self.n_rows = 0  # that the scales came from
        self.moments: RunningMoments | None = None  # of a stream, until the scales have settled
        self.likelihoods = np.zeros(len(SLOPES))

    @property
    def classes(self) -> list[Any]:
        return self.learners.classes

    @property
    def seen(self) -> list[Any]:
        return self.learners.seen

    @property
    def seed(self) -> int:
        return self.learners.seed

    @property
    def scores(self) -> Self:
        return self

    def expect(self, classes: Collection, class_weight: Any) -> None:
        self.learners.set_classes({*classes, *self.seen})
        self.expected = sorted(classes)

    def observe(self, pool: Pool) -> None:
        self.scale_by(pool.features, np.arange(pool.features.shape[0]))

    def scale_by(self, features: Matrix, rows: np.ndarray) -> None:
        """Take the scales from these rows and relearn, unless they are settled or came from as many."""
        if not self._is_settled and len(rows) > self.n_rows:
            self._rescale(Moments.of(features, rows, centred=self.scaling["intercept"]), len(rows))

    def see(self, row: Matrix) -> None:
        """Early in a stream, rescale and relearn each time that the count of rows has doubled."""
        if self._is_settled:
            self.moments = None
            return
        moments = self.moments = self.moments or RunningMoments(row.shape[1])
        moments.add(row)
        if moments.n_rows.bit_count() == 1 and moments.n_rows > self.n_rows:
            self._rescale(moments.so_far(centred=self.scaling["intercept"]), moments.n_rows)

    def wishes(self, row: Matrix) -> list[Wish]:
        return [Wish(self.learners.asks(self._point(row)))]

    def teach(self, rows: Matrix, labels: Sequence) -> None:
        self.learners.set_classes({*self.classes, *labels})
        for index, label in enumerate(labels):
            row = rows[[index]]
            self.teach_point(row, self._point(row), label)
        if self.kept and not self._is_settled and len(self.kept) >= 2 * self.n_rows:
            self.scale_by(stacked([row for row, _ in self.kept]), np.arange(len(self.kept)))

    def teach_point(self, row: Matrix, x: Vector, label: Any) -> None:
        seen = self.seen
        if label in seen and len(seen) > 1:  # judge the scores by a label that they have not yet seen
            scores = USUAL_SLOPE * self.learners.worst_margins(x)[None, : len(seen)] / 2
            self.likelihoods = FADING * self.likelihoods + log_likelihoods(scores, [seen.index(label)])[:, 0]
        self.learners.teach(x, label)
        if self.kept is not None and len(self.kept) < MOST_KEPT:
            self.kept.append((row, label))
        else:
            self.kept = None

    def labelled(self) -> tuple[Matrix, list] | None:
        if not self.kept:
            return None
        return stacked([row for row, _ in self.kept]), [label for _, label in self.kept]

    def relearn(self, places: Sequence[int], labels: list) -> None:
        """Start again from these of its labelled rows, with these labels."""
        rows = stacked([row for row, _ in self.kept or ()])[list(places)]
        self.kept, self.likelihoods, self.learners.seen = [], np.zeros(len(SLOPES)), []
        self.learners.forget()
        self.learners.set_classes(self.expected)
        self.teach(rows, labels)

    def requests(self, features: Matrix, order: np.ndarray) -> Iterator[tuple[int, Vector]]:
        """Offer the rows in `order`, and yield the number and the point of each that is wanted."""
        self.embedding = self.embedding.woken_by(features[np.unique(order)])
        for block in [order] if self.learners.picks_from_pool else in_blocks(order, self.learners.dim):
            for row, x in requests(self.learners, self.embedding(dense_rows(features, block))):
                yield int(block[row]), x

    def choose(self, pool: Pool, count: int, rng: np.random.Generator) -> np.ndarray:
        """Places in the pool: random rows that the learner asks about, then those nearest to its boundary."""
        if not self.seen:
            self.observe(pool)
        if not len(order := rng.permutation(np.flatnonzero(pool.free))):
            return order
        chosen: dict[int, None] = {}
        for row, _ in deepcopy(self).requests(pool.features, order):  # being shown a row may change a learner
            chosen[row] = None
            if len(chosen) >= count:
                break
        rest = order[~np.isin(order, list(chosen))]
        nearest = rest[np.argsort(self.decisions(pool.features).max(axis=1)[rest], kind="stable")]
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

    @property
    def _is_settled(self) -> bool:
        return self.kept is None or self.n_rows >= CALIBRATION_ROWS

    def _rescale(self, moments: Moments, n_rows: int) -> None:
        self.embedding, self.n_rows = Embedding.shaped(moments, **self.scaling), n_rows
        self.learners.forget()
        for row, label in self.kept or ():
            self.learners.teach(self._point(row), label)

    def _point(self, row: Matrix) -> Vector:
        x = dense_rows(row)
        self.embedding = self.embedding.woken_by(x)
        return self.embedding(x)[0]

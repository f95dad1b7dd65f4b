"""The default model: it keeps its labelled rows, and fits a posterior to all of them."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from halfspaces.data.rows import Matrix, stacked
from halfspaces.estimators.calibration import class_weights
from halfspaces.estimators.choice import choose
from halfspaces.estimators.pace import Wish
from halfspaces.estimators.pool import Pool
from halfspaces.estimators.population import Census
from halfspaces.estimators.posterior import FIRST_LABELS, Posterior, most_labels
from halfspaces.estimators.prior import Prior
from halfspaces.estimators.scores import Scores
from halfspaces.learner import Vector
from halfspaces.stats.seeds import generator

DEFAULTS = {"softness": 0.15, "noise": 0.01, "width": 1.0}
SWEEPS, ROUGH_SWEEPS = 40, 2  # a rough fit is enough to choose the next rows by
ONE_AT_A_TIME = 100  # labels: later ones are fitted in growing batches, so that refitting stays cheap


def batch_size(n_labels: int) -> int:
    return 1 + max(n_labels - ONE_AT_A_TIME, 0) // 8


class Refitted:
    """It chooses rows by `posterior`, which may be rough or a batch behind, and predicts by `scores`."""

    def __init__(self, width: int, settings: dict[str, Any], scaling: dict[str, bool], seed: int) -> None:
        self.settings, self.scaling, self.seed = DEFAULTS | settings, scaling, seed
        self.expected: list[Any] = []  # the classes that are known to exist
        self.class_weight: Any = None
        self.parts: list[Matrix] = [np.zeros((0, width))]  # of the labelled rows
        self.labels: list[Any] = []
        self.powers: list[float] = []
        self.distances: list[float] = []  # of each row from the boundary before its label came, in blurs
        self.prior = Prior.flat(width, **scaling)
        self.next_prior: Prior | None = None  # it is taken over with the next labels
        self.census: Census | None = None
        self.population = self.prior.population
        self.posterior = self._fitted(self.prior, None, SWEEPS)
        self._scores: Scores | None = None

    def __getstate__(self) -> dict[str, Any]:
        """The scores are saved too, so that the model predicts the same in any later release."""
        return vars(self) | {"_scores": self.scores, "parts": [self.rows]}

    @property
    def rows(self) -> Matrix:
        if len(self.parts) > 1:
            self.parts = [stacked(self.parts)]
        return self.parts[0]

    @property
    def seen(self) -> list[Any]:
        return self.posterior.seen

    @property
    def classes(self) -> list[Any]:
        return sorted({*self.expected, *self.seen})

    @property
    def most_labels(self) -> int:
        return most_labels(len(self.classes), self.parts[0].shape[1])

    def expect(self, classes: Collection, class_weight: Any) -> None:
        if (sorted(classes), class_weight) != (self.expected, self.class_weight):
            self.expected, self.class_weight, self._scores = sorted(classes), class_weight, None

    def observe(self, pool: Pool) -> None:
        """Shape the prior by this table, unless it came from at least as many rows."""
        if pool.features.shape[0] > self.prior.n_rows:
            self._consider(pool)
            self.refit(SWEEPS)

    def see(self, row: Matrix) -> None:
        self.census = self.census or Census(row.shape[1])
        self.census.add(row, self.posterior.scores.weights)

    def teach(self, rows: Matrix, labels: Sequence, powers: Vector | None = None) -> None:
        distances, posterior = np.ones(len(labels)), self.posterior.woken_by(rows)
        if posterior.has_boundary:
            distances = posterior.gaps(rows, posterior.prior.lengths(rows)) / posterior.blur
        self.parts.append(rows.copy())
        self.labels += labels
        self.powers += [1.0] * len(labels) if powers is None else powers.tolist()
        self.distances += distances.tolist()
        self._scores = None
        is_behind = len(self.labels) >= posterior.n_labels + batch_size(posterior.n_labels)
        if len(labels) > 1 or is_behind or labels[0] not in self.seen:
            self.refit(ROUGH_SWEEPS if len(labels) <= batch_size(len(self.labels)) else SWEEPS)

    def labelled(self) -> tuple[Matrix, list]:
        return self.rows, self.labels

    def relearn(self, places: list[int], labels: list) -> None:
        """Start again from these of its labelled rows, with these labels."""
        self.parts, self.labels = [self.rows[places]], labels
        self.powers = [self.powers[place] for place in places]
        self.distances = [self.distances[place] for place in places]
        self.refit(SWEEPS, afresh=True)

    def refit(self, sweeps: int, afresh: bool = False) -> None:
        n_streamed = self.census.moments.n_rows if self.census else 0
        prior = self.next_prior or self.prior
        if self.labels and (len(self.labels) >= 2 * prior.n_sampled or n_streamed >= 2 * prior.n_rows):
            stream = self.census.moments if self.census and n_streamed >= len(self.labels) else None
            rng = generator(self.seed, "prior")
            prior = Prior.of(self.rows, np.ones(len(self.labels)), rng, stream, **self.scaling)
        self.posterior = self._fitted(prior, None if afresh else self.posterior, sweeps)
        self.prior, self.next_prior, self._scores = self.posterior.prior, None, None
        self.population = prior.population
        if self.census and n_streamed >= prior.n_rows:
            self.population = self.census.population()

    def wishes(self, rows: Matrix) -> list[Wish]:
        has_direction = self.scaling["intercept"] | (abs(rows).sum(axis=1) > 0)
        if len(self.labels) < FIRST_LABELS:
            return [Wish(bool(one)) for one in has_direction]
        posterior = self.posterior.woken_by(rows)
        points = posterior.prior.points(rows)
        variances = np.maximum(np.diag(posterior.covariance(points)), 1e-200)
        wanted, interests = np.ones(len(variances), bool), variances
        if posterior.has_boundary:
            z = posterior.gaps(rows, points.lengths) / np.sqrt(variances)
            wanted, interests = (z <= posterior.width) | self.lacks_a_class, 1 / (1 + z)
        wishes = map(Wish, wanted.tolist(), interests.tolist(), variances.tolist())
        return [wish if one else Wish(False) for wish, one in zip(wishes, has_direction, strict=True)]

    def choose(self, pool: Pool, count: int, rng: np.random.Generator) -> np.ndarray:
        """Places in the pool. Its rows shape the prior here, but no prediction until the next label."""
        self._consider(pool)
        posterior = self.posterior
        if self.next_prior or posterior.n_labels < len(self.labels):
            posterior = self._fitted(self.next_prior or self.prior, posterior, SWEEPS)
        lengths = posterior.prior.lengths(pool.features)
        return choose(pool, posterior, lengths, count, rng, lacks_a_class=self.lacks_a_class)

    @property
    def lacks_a_class(self) -> bool:
        return len(self.seen) < max(len(self.classes), 2)

    @property
    def scores(self) -> Scores:
        """From all the labels and the classes' weights. They are worked out when first needed."""
        if self._scores is None:
            posterior = self._fitted(self.prior, self.posterior, SWEEPS)
            scores = posterior.calibrated(np.array(self.distances))
            if posterior.fit is not None:
                costs = class_weights(self.class_weight, self.seen, self.population.shares(scores, self.rows))
                scores = Scores(scores.weights, scores.intercepts + np.log(costs))
            self._scores = scores.widened(self.seen, self.classes, len(self.labels))
        return self._scores

    def _consider(self, pool: Pool) -> None:
        if pool.features.shape[0] > (self.next_prior or self.prior).n_rows:
            rng = generator(self.seed, "prior")
            self.next_prior = Prior.of(pool.features, pool.weights, rng, None, **self.scaling)

    def _fitted(self, prior: Prior, earlier: Posterior | None, sweeps: int) -> Posterior:
        prior = prior.woken_by(self.rows) if self.labels else prior
        fit = earlier.fit if earlier else None
        return Posterior(prior, self.rows, self.labels, np.array(self.powers), fit, self.settings, sweeps)

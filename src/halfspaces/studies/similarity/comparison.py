"""Similarities on one real data set: their spectra, their goodness, and what can be learned from them.

A third of the points are the test set, which plays no part in tuning or in goodness. The others are the pool.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from halfspaces.data.datasets import load_dataset
from halfspaces.runtime.progress import progress
from halfspaces.similarity.frontier import frontier, held_out
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.named import FOR_IMAGES, NAMED, Named, rescaled, standardised
from halfspaces.stats import intervals
from halfspaces.stats.seeds import generator
from halfspaces.studies.similarity.settings import ComparisonSettings, ContestSettings

Row = dict[str, Any]
Errors = dict[tuple[float, float], int]  # for each width and strength
IMAGE_SETS = ("mnist", "digits")


class Draw(NamedTuple):
    """The rows of the similarity matrix that one trial uses."""

    rows: np.ndarray  # in random order, except that the first two are of different classes
    y: np.ndarray  # their labels
    budget: int  # how many of these a method may read
    landmarks: np.ndarray
    judged: np.ndarray  # the rows to predict


#: Gives the judged rows' scores, once for each of its strengths.
Method = Callable[[np.ndarray, Draw, Sequence[float]], list[np.ndarray]]


def landmark_hinge(K: np.ndarray, draw: Draw, bounds: Sequence[float]) -> list[np.ndarray]:
    train, judged = (K[np.ix_(rows, draw.landmarks)] for rows in (draw.rows[: draw.budget], draw.judged))
    return [judged @ l1_hinge(train, draw.y[: draw.budget], bound) for bound in bounds]


def clipped_svm(K: np.ndarray, draw: Draw, costs: Sequence[float]) -> list[np.ndarray]:
    """An SVM on the symmetrised matrix without its negative eigenvalues. A kernel is left as it is.

    All points' rows are projected on the same eigenvectors, so new points are treated like the labelled ones.
    """
    labelled, y = draw.rows[: draw.budget], draw.y[: draw.budget]
    train, judged = (
        (K[np.ix_(rows, labelled)] + K[np.ix_(labelled, rows)].T) / 2 for rows in (labelled, draw.judged)
    )
    values, vectors = np.linalg.eigh(train)
    negative = vectors[:, values < 0]
    train -= train @ negative @ negative.T
    with config_context(assume_finite=True, skip_parameter_validation=True):  # these cost more than the fit
        models = [SVC(C=C, kernel="precomputed").fit(train, y) for C in costs]
    scores = []
    for model in models:
        weights = np.bincount(model.support_, model.dual_coef_[0], len(y))
        scores.append(judged @ (weights - negative @ (weights @ negative)) + model.intercept_[0])
    return scores


def neighbours(K: np.ndarray, draw: Draw, counts: Sequence[float]) -> list[np.ndarray]:
    votes = draw.y[np.argsort(-K[np.ix_(draw.judged, draw.rows[: draw.budget])], axis=1, kind="stable")]
    return [votes[:, : int(k)].sum(axis=1) for k in counts]


def subsample(
    rows: np.ndarray, y: np.ndarray, count: int, fewest: int, rng: np.random.Generator
) -> np.ndarray:
    """`count` random rows, among them `fewest` of each class."""
    order = rng.permutation(rows)
    firsts = np.r_[np.flatnonzero(y[order] < 0)[:fewest], np.flatnonzero(y[order] > 0)[:fewest]]
    return np.r_[order[firsts], np.delete(order, firsts)][:count]


def crossed_mean(values: np.ndarray, least: float = 0) -> intervals.Estimate:
    """The mean of values[trial, test point], each from `least` to 1. Its interval allows for both draws."""
    by_trial, by_point = (intervals.mean(values.mean(axis=axis)) for axis in (1, 0))
    margin = float(np.hypot(by_trial.high - by_trial.value, by_point.high - by_point.value))
    value = by_trial.value
    return intervals.Estimate(value, max(value - margin, least), min(value + margin, 1.0))


def spectrum(K: np.ndarray) -> np.ndarray:
    """The eigenvalues of its symmetric part, from the largest down, as multiples of that."""
    values = np.linalg.eigvalsh((K + K.T) / 2)[::-1]
    return values / values[0]


def negative_share(eigenvalues: np.ndarray) -> float:
    """How much of the spectrum's absolute sum is negative. It is 0 for a kernel."""
    return round(float((-eigenvalues).clip(min=0).sum() / np.abs(eigenvalues).sum()), 8)


def fewest(errors: Errors) -> tuple[float, float]:
    return min(errors, key=errors.__getitem__)


class Contest:
    """Methods that are tuned alike, and tested on the same draws."""

    def __init__(self, y: np.ndarray, name: str, settings: ContestSettings, seed: int) -> None:
        self.y, self.name, self.settings, self.seed = y, name, settings, seed
        by_class = np.argsort(y, kind="stable")  # so that every third row is a stratified sample
        self.test, self.pool = by_class[::3], np.delete(by_class, np.s_[::3])
        self.most_labels = 2 * len(self.pool) // 3  # a third of the pool is always left to validate on
        self.budgets = sorted({min(labels, self.most_labels) for labels in settings.labels})

    def sample(self, purpose: str, budget: int, trial: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows that may be labelled, and the landmarks. They are the same for every method."""
        rng = generator(self.seed, "similarity", purpose, budget, trial)
        return subsample(self.pool, self.y, budget, 1, rng), rng.permutation(self.pool)

    def right(
        self, method: Method, K: np.ndarray, strengths: Sequence[float], purpose: str, budget: int, trial: int
    ) -> np.ndarray:
        """For each strength, whether it is right on each test point or, in tuning, the rest of the pool."""
        rows, landmarks = self.sample(purpose, budget, trial)
        judged = self.test if purpose == "test" else np.setdiff1d(self.pool, rows)
        draw = Draw(rows, self.y[rows], budget, landmarks[: self.settings.landmarks], judged)
        return (np.array(method(K, draw, strengths)) > 0) == (self.y[judged] > 0)

    def errors(
        self, method: Method, matrices: dict[float, np.ndarray], strengths: Sequence[float], budget: int
    ) -> Errors:
        """Over the tuning trials. Width does not reorder neighbours, so they try as many values of k."""
        if method is neighbours:
            strengths = range(1, 2 * len(matrices) * len(strengths), 2)
            matrices = {max(matrices): matrices[max(matrices)]}
        errors: Errors = {}
        for (width, K), trial in product(matrices.items(), range(self.settings.tuning_trials)):
            wrong = ~self.right(method, K, strengths, "tune", budget, trial)
            for strength, count in zip(strengths, wrong.sum(axis=1), strict=True):
                errors[width, strength] = errors.get((width, strength), 0) + count
        return errors

    def tested(self, method: Method, K: np.ndarray, strength: float, budget: int, trials: int) -> np.ndarray:
        """Whether each trial is right on each test point."""
        return np.vstack(
            [self.right(method, K, [strength], "test", budget, t) for t in range(trials)], dtype=float
        )


class Comparison(Contest):
    settings: ComparisonSettings

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        name: str,
        settings: ComparisonSettings,
        seed: int,
        images: bool = False,
    ) -> None:
        rng = generator(seed, "similarity rows")
        rows = subsample(np.arange(len(y)), y, settings.points, 5, rng)
        rows = rows[np.argsort(y[rows], kind="stable")]
        super().__init__(y[rows], name, settings, seed)
        self.X = X[rows] if images else standardised(X[rows], self.pool)
        self.measured = subsample(self.pool, self.y, settings.goodness_points, 2, rng)
        self.guessing = float(min(np.mean(self.y[self.measured] == sign) for sign in (-1, 1)))
        self.similarities = [one for one in settings.similarities if images or one not in FOR_IMAGES]

    def results(self) -> dict[str, list[Row]]:
        results: dict[str, list[Row]] = {"accuracy": [], "spectrum": [], "frontier": [], "prediction": []}
        methods: dict[str, tuple[Method, list[float]]] = {
            "landmarks": (landmark_hinge, self.settings.l1_bounds),
            "svm": (clipped_svm, self.settings.svm_costs),
            "neighbours": (neighbours, self.settings.svm_costs),
        }
        correct, errors = {}, {}
        for similarity in progress(self.similarities, self.name):
            matrices, shared = self._matrices(similarity), {"dataset": self.name, "similarity": similarity}
            rows = []
            for (name, (method, strengths)), m in product(methods.items(), self.budgets):
                errors[name, m] = self.errors(method, matrices, strengths, m)
                width, strength = fewest(errors[name, m])
                trials = self.tested(method, matrices[width], strength, m, self.settings.trials)
                correct[similarity, name, m] = trials
                chosen = {"method": name, "labels": m, "width": width, "strength": strength}
                rows.append(shared | chosen | crossed_mean(trials).columns("accuracy"))
            landmark_errors = errors["landmarks", self.budgets[-1]]
            width, _ = fewest(landmark_errors)
            K, tuned = matrices[width], shared | {"width": width}
            values = spectrum(K[np.ix_(self.pool, self.pool)])
            results["accuracy"] += [row | {"negative_share": negative_share(values)} for row in rows]
            results["spectrum"] += [tuned | {"rank": n + 1, "eigenvalue": x} for n, x in enumerate(values)]
            results["frontier"] += [tuned | row for row in self._frontier(K)]
            results["prediction"] += [shared | row for row in self._prediction(matrices, landmark_errors)]
        for row, ((_, _, m), trials) in zip(results["accuracy"], correct.items(), strict=True):
            row |= crossed_mean(trials - correct["gaussian", "svm", m], least=-1).columns("lead")
        return results

    def _matrices(self, similarity: str) -> dict[float, np.ndarray]:
        comparisons = NAMED[similarity][0](self.X, self.X)
        scale = Named.scaled_to(similarity, self.X[self.pool]).scale
        return {w: rescaled(Named(similarity, w * scale).of(comparisons)) for w in self.settings.widths}

    def _frontier(self, K: np.ndarray) -> list[Row]:
        block, y = K[np.ix_(self.measured, self.measured)], self.y[self.measured]
        taus = sorted({min(tau, self.guessing) for tau in self.settings.taus})
        cells = frontier(
            block, y, gammas=self.settings.gammas, taus=taus, seed=self.seed, groups=range(len(y))
        )
        return [cell._asdict() | {"guessing": self.guessing} for cell in cells]

    def _prediction(self, matrices: dict[float, np.ndarray], errors: Errors) -> Iterator[Row]:
        """At every width, held-out goodness beside the test accuracy of the landmark learner."""
        m, tau = self.budgets[-1], min(*self.settings.taus, self.guessing)
        for width, K in matrices.items():
            _, bound = fewest({key: count for key, count in errors.items() if key[0] == width})
            accuracy = self.tested(landmark_hinge, K, bound, m, self.settings.tuning_trials).mean()
            block, y = K[np.ix_(self.measured, self.measured)], self.y[self.measured]
            for gamma in self.settings.gammas:
                judged = held_out(block, y, gamma=gamma, tau=tau, seed=self.seed, groups=range(len(y)))
                epsilon = judged.epsilon.value
                yield {"width": width, "gamma": gamma, "held_out": epsilon, "accuracy": accuracy}


def run(seed: int, settings: ComparisonSettings, name: str, data: Path) -> None:
    """The first half of a public data set's classes against the rest."""
    X, classes = load_dataset(name)
    y = np.where(classes > classes.max() / 2, 1.0, -1.0)
    results = Comparison(X, y, name, settings, seed, images=name in IMAGE_SETS).results()
    data.write_text(json.dumps(results), encoding="utf-8")

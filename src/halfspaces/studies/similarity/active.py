"""Active learning on landmarks, under time warping between the outlines of MNIST's digits."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from halfspaces.data.datasets import load_dataset
from halfspaces.data.outlines import outline
from halfspaces.estimators.active_classifier import ActiveClassifier
from halfspaces.runtime.progress import progress
from halfspaces.similarity.warping import warping_matrix
from halfspaces.stats.seeds import generator
from halfspaces.studies.similarity import comparison
from halfspaces.studies.similarity.comparison import Contest, Draw, Method, Row
from halfspaces.studies.similarity.settings import ActiveSettings


def active_landmarks(K: np.ndarray, draw: Draw, _: Sequence[float]) -> list[np.ndarray]:
    X, model = K[:, draw.landmarks], ActiveClassifier(max_labels=draw.budget, random_state=0)
    return [model.fit(X[draw.rows], draw.y).predict(X[draw.judged])]


def random_landmarks(K: np.ndarray, draw: Draw, _: Sequence[float]) -> list[np.ndarray]:
    """The same classifier. It too sees all the rows, but is given the labels of the first."""
    X, y = K[:, draw.landmarks], [*draw.y[: draw.budget], *[None] * (len(draw.y) - draw.budget)]
    return [ActiveClassifier(random_state=0).partial_fit(X[draw.rows], np.array(y)).predict(X[draw.judged])]


def active_svm(K: np.ndarray, draw: Draw, costs: Sequence[float]) -> list[np.ndarray]:
    """It asks about the row nearest its boundary, and is fitted again after each label."""
    scores = []
    for cost in costs:
        asked = [0, 1]
        while len(asked) < draw.budget:
            so_far = draw._replace(rows=draw.rows[asked], y=draw.y[asked], judged=draw.rows)
            margins = np.abs(comparison.clipped_svm(K, so_far, [cost])[0])
            margins[asked] = np.inf
            asked.append(int(margins.argmin()))
        scores += comparison.clipped_svm(K, draw._replace(rows=draw.rows[asked], y=draw.y[asked]), [cost])
    return scores


OURS = "active landmarks"
METHODS: dict[str, Method] = {
    OURS: active_landmarks,  # first, since the others are compared with it
    "landmarks": random_landmarks,
    "active SVM": active_svm,
    "SVM": comparison.clipped_svm,
    "neighbours": comparison.neighbours,
}


class ActiveContest(Contest):
    def sample(self, purpose: str, budget: int, trial: int) -> tuple[np.ndarray, np.ndarray]:
        """Most of the pool is there to choose from, at every budget, and the landmarks are among it."""
        rng = generator(self.seed, "active landmarks", self.name, purpose, trial)
        rows = comparison.subsample(self.pool, self.y, self.most_labels, 1, rng)
        return rows, rng.permutation(rows)

    def results(self, distances: np.ndarray) -> Iterator[Row]:
        """For each budget and method, the test accuracy and the paired lead of active landmarks over it."""
        typical = distances[np.ix_(self.pool, self.pool)].mean()
        matrices = {width: np.exp(-distances / (width * typical)) for width in self.settings.widths}
        shares = {width: comparison.negative_share(comparison.spectrum(K)) for width, K in matrices.items()}
        correct = {}
        for budget, name in progress(list(product(self.budgets, METHODS)), self.name):
            # The landmarks' classifier keeps its defaults. Each rival also tunes a strength: C, or k.
            strengths = [np.nan] if "landmarks" in name else self.settings.svm_costs
            width, strength = comparison.fewest(self.errors(METHODS[name], matrices, strengths, budget))
            correct[name] = self.tested(
                METHODS[name], matrices[width], strength, budget, self.settings.trials
            )
            yield (
                {"task": self.name, "method": name, "labels": budget, "width": width, "strength": strength}
                | comparison.crossed_mean(correct[name]).columns("accuracy")
                | comparison.crossed_mean(correct[OURS] - correct[name], least=-1).columns("lead")
                | {"negative_share": shares[width]}
            )


def run(seed: int, settings: ActiveSettings, data: Path) -> None:
    images, digits = load_dataset("mnist")
    results: list[Row] = []
    for task in settings.tasks:
        y = np.where(np.isin(digits, task.positive), 1.0, -1.0)
        rows = np.flatnonzero(np.isin(digits, task.positive + task.negative))
        rows = comparison.subsample(rows, y, settings.points, 5, generator(seed, "outlines", task.name))
        distances = warping_matrix([outline(image) for image in images[rows]])
        results += ActiveContest(y[rows], task.name, settings, seed).results(distances)
    data.write_text(json.dumps(results), encoding="utf-8")

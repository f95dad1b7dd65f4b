"""The four learners behind `LandmarkClassifier`. Each returns weights for one two-class task."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.perceptron import kernel_perceptron
from halfspaces.similarity.winnow import Winnow

WINNOW_STEPS = 20_000  # at least; more points get five steps each
WINNOW_BLOCK = 100
PERCEPTRON_PASSES = 20


@dataclass(frozen=True)
class Task:
    features: np.ndarray  # in [−1, 1], indexed by point, similarity and landmark
    y: np.ndarray
    mass: np.ndarray
    l1_bound: float
    rng: np.random.Generator

    @property
    def concatenated(self) -> np.ndarray:
        return self.features.reshape(len(self.y), -1)


def _least_hinge(task: Task) -> np.ndarray:
    """If the least loss is zero, many weights attain it; those of small norm have a wide margin."""
    features, bound, best = task.concatenated, task.l1_bound, None
    while True:
        weights = l1_hinge(features, task.y, bound, task.mass)
        if (least := np.min(task.y * (features @ weights))) < 1 - 1e-6:
            return weights if best is None else best
        best = weights / least
        bound = np.abs(best).sum() / 2


def _winnow(task: Task) -> np.ndarray:
    """Aims at the same margin as the hinge. Averaging its weights over the run smooths out noisy labels."""
    features, steps = task.concatenated, max(WINNOW_STEPS, 5 * len(task.y))
    threshold, rate = 1 / task.l1_bound, 10 * np.sqrt(2 * np.log(2 * features.shape[1]) / steps)
    winnow = Winnow(features.shape[1], margin=threshold + rate, threshold=threshold)
    blocks = task.rng.choice(len(task.y), (steps // WINNOW_BLOCK, WINNOW_BLOCK), p=task.mass)
    for rows in blocks:
        winnow.learn(features[rows], task.y[rows])
    return task.l1_bound * winnow.averaged


def _averaging(task: Task) -> np.ndarray:
    similarities = task.features.shape[1]
    return np.tile(averaging_weights(task.y, task.mass), similarities) / similarities


def _kernel_perceptron(task: Task) -> np.ndarray:
    similarities, order = task.features.shape[1], task.rng.permutation(len(task.y))
    K = task.features.mean(axis=1)[np.ix_(order, order)]
    coefficients = kernel_perceptron(K, task.y[order], PERCEPTRON_PASSES)[np.argsort(order)]
    return np.tile(coefficients, similarities) / similarities


LEARNERS: dict[str, Callable[[Task], np.ndarray]] = {
    "l1-hinge": _least_hinge,
    "winnow": _winnow,
    "averaging": _averaging,
    "kernel-perceptron": _kernel_perceptron,
}
# For these the points are the landmarks themselves, and several similarities count as their mean.
NEED_LABELLED_LANDMARKS = ("averaging", "kernel-perceptron")

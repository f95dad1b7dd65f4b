"""Whether to standardise columns before comparing rows. Only labels can tell odd units from quiet noise."""

from dataclasses import dataclass

import numpy as np

from halfspaces.similarity.named import NAMED, Named, dot, reference_rows

MAY_STANDARDISE = ("gaussian", "epanechnikov", "linear", "sigmoid")
UNEVEN = 5  # the ratio of two columns' standard deviations that raises the question
CLEARLY = 2  # standard errors
RIDGE = 0.1  # for features in [−1, 1]


@dataclass(frozen=True)
class Standardiser:
    centre: np.ndarray
    deviations: np.ndarray

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        """The constant coordinate changes no distance, and gives a dot product an intercept."""
        return np.c_[(rows - self.centre) / self.deviations, np.ones(len(rows))]


def in_better_units(
    given: Named, width: float, landmarks: np.ndarray, X: np.ndarray, labels: np.ndarray, mass: np.ndarray
) -> Named:
    """`given`, unless the same similarity on standardised columns predicts the labels clearly better."""
    if given.name not in MAY_STANDARDISE or len(set(labels)) < 2:
        return given
    landmarks = reference_rows(landmarks)
    centre, deviations = landmarks.mean(axis=0), (landmarks - landmarks[0]).std(axis=0)
    varies = deviations > 1e-12 * deviations.max()  # the others are constant, but for rounding
    uneven = (deviations.max() > UNEVEN * deviations[varies]).any()
    far = NAMED[given.name][0] is dot and np.linalg.norm(centre) > np.linalg.norm(deviations) > 0
    if not (uneven or far):
        return given
    move = Standardiser(centre, np.where(varies, deviations, np.inf))
    other = Named.scaled_to(given.name, landmarks, width, move)
    mass = mass / mass.sum()
    before, after = (_left_out_losses(one(X, landmarks), labels, mass) for one in (given, other))
    gains = mass * (before - after)
    return other if gains.sum() > CLEARLY * np.linalg.norm(gains) else given


def _left_out_losses(features: np.ndarray, labels: np.ndarray, mass: np.ndarray) -> np.ndarray:
    """Each point's ramp loss under ridge regression on the others, which needs only one solve for all."""
    root = np.sqrt(len(mass) * mass)[:, None]
    F = root * features / (np.abs(features).max() or 1.0)
    Y = np.where(labels[:, None] == np.unique(labels), 1.0, -1.0)
    hat = F @ np.linalg.solve(F.T @ F + RIDGE * np.eye(F.shape[1]), F.T)
    leverage = np.diag(hat)[:, None]
    scores = (hat @ (root * Y) / root - leverage * Y) / (1 - leverage)
    return np.clip(1 - Y * scores, 0, 2).sum(axis=1)

"""Turns scores into probabilities, and tilts decisions towards the classes that matter."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import special

from halfspaces.errors import InputError
from halfspaces.learner import Vector

SLOPES = np.geomspace(1 / 8, 8, 25)  # as multiples of the expected slope
DOUBT = 0.7  # the standard deviation of the slope's logarithm, before any label
RARE = 0.6  # of an even share: "auto" counts a rarer class as if it had this much


def log_likelihoods(scores: np.ndarray, labels: np.ndarray | list[int]) -> np.ndarray:
    """For each of SLOPES and each label, how well softmax(slope·scores) foretold it."""
    chances = special.softmax(np.multiply.outer(SLOPES, scores), axis=2)[:, np.arange(len(scores)), labels]
    return np.log(chances + 1e-3)  # one wild row must not decide the slope


def best_slope(likelihoods: Vector) -> float:
    """From the posterior mean of its logarithm, given the total log-likelihood of each of SLOPES."""
    logs = np.log(SLOPES)
    return float(np.exp(logs @ special.softmax(likelihoods - (logs / DOUBT) ** 2 / 2)))


def check_class_weight(class_weight: Any, classes: Sequence) -> None:
    if isinstance(class_weight, dict):
        for label, weight in class_weight.items():
            if not (isinstance(weight, int | float | np.number) and 0 < float(weight) < np.inf):
                raise InputError(f"class_weight of {label!r} is {weight!r}, but must be a positive number")
            if classes and label not in classes and not set(classes) <= set(class_weight):
                raise InputError(f"class_weight names {label!r}, which is not among the classes {classes}")
    elif not (isinstance(class_weight, str | None) and class_weight in ("auto", "balanced", None)):
        raise InputError(f"class_weight must be 'auto', 'balanced', None or a dict, not {class_weight!r}")


def class_weights(class_weight: Any, classes: Sequence, shares: Vector) -> Vector:
    """What a mistake on each class costs, given its estimated share of all the rows."""
    if class_weight == "balanced":
        return 1 / shares
    if class_weight == "auto":
        return np.maximum(1, RARE / len(classes) / shares)
    return np.array([(class_weight or {}).get(label, 1) for label in classes], dtype=float)

"""Turns scores into probabilities, and tilts decisions towards the classes that matter."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from scipy import special

from halfspaces.errors import InputError
from halfspaces.learner import Vector

SLOPES = np.geomspace(1 / 8, 8, 25)  # as multiples of the expected slope
DOUBT = 0.7  # the standard deviation of the slope's logarithm, before any label
RARE, COMMON = 0.4, 0.8  # of an even share: "auto" balances a rarer class fully, and a commoner not at all


def log_likelihoods(scores: np.ndarray, labels: np.ndarray | list[int]) -> np.ndarray:
    """For each of SLOPES and each label, how well softmax(slope·scores) foretold it."""
    chances = special.softmax(np.multiply.outer(SLOPES, scores), axis=2)[:, np.arange(len(scores)), labels]
    return np.log(chances + 1e-3)  # one wild row must not decide the slope


def best_slope(likelihoods: Vector) -> float:
    """From the posterior mean of its logarithm, given the total log-likelihood of each of SLOPES."""
    logs = np.log(SLOPES)
    return float(np.exp(logs @ special.softmax(likelihoods - (logs / DOUBT) ** 2 / 2)))


def check_class_weight(class_weight: Any, classes: Collection) -> None:
    """A dict's keys are checked once two `classes` are known."""
    if isinstance(class_weight, dict):
        for label, weight in class_weight.items():
            if not (isinstance(weight, int | float | np.number) and 0 < float(weight) < np.inf):
                raise InputError(f"class_weight of {label!r} is {weight!r}, but must be a positive number")
            if len(classes) > 1 and label not in classes:
                raise InputError(
                    f"class_weight names {label!r}, which is not among the classes {sorted(classes)}; "
                    "if it is yet to come, list them all in classes=[...]"
                )
    elif not (isinstance(class_weight, str | None) and class_weight in ("auto", "balanced", None)):
        raise InputError(f"class_weight must be 'auto', 'balanced', None or a dict, not {class_weight!r}")


def class_weights(class_weight: Any, classes: Sequence, shares: Vector) -> Vector:
    """What a mistake on each class costs, given its estimated share of all the rows."""
    if class_weight == "balanced":
        return shares.max() / shares
    if class_weight == "auto":
        rarity = np.interp(shares * len(classes), [RARE, COMMON], [1, 0])
        # Many rare classes, each balanced in full, would crowd out the common ones.
        worth = min(shares.max(), 1 / (len(classes) - 1))
        return np.maximum(worth / shares, 1) ** rarity
    return np.array([(class_weight or {}).get(label, 1) for label in classes], dtype=float)

"""The sample sizes that the guarantees ask for. The slides give the orders; the constants are derived here.

γ and τ are those of the slides' form. Only `plan` also takes the signed form.
"""

from math import ceil, exp, inf, log, log1p
from typing import NamedTuple

import numpy as np

from halfspaces.errors import InputError, unknown
from halfspaces.similarity.winnow import Winnow

LARGEST_GAP = {"slides": 2.0, "signed": 1.0}  # also the L1 norm of the weights in each form
MAX_POINTS = 2000  # the largest sample whose goodness is measured
SPARE = 1.0001  # so that rounding cannot break a hypothesis of the theorem


def averaging_examples(gamma: float, delta: float) -> int:
    """Examples of each class for the averaging rule to err at most ε + δ, with probability 1 − δ."""
    return ceil(16 / gamma**2 * log(2 / delta))


def landmarks_needed(gamma: float, tau: float, delta: float) -> int:
    """Landmarks for a separator that errs at most ε + δ at L1 margin γ/4, with probability 1 − δ."""
    return ceil(128 / (gamma**2 * tau) * log(2 / delta))


def winnow_mistakes(n_features: int, margin: float) -> float:
    """Winnow's mistake bound at an L1 margin. Add twice the total hinge loss if some points miss it."""
    return 2 * log(2 * n_features) / margin**2


class Plan(NamedTuple):
    """Values that meet the hypotheses of the claim `similarity-guarantee`, or of its signed form."""

    landmarks: int
    labels: int
    rate: float
    threshold: float
    # The free parameters of the proof, which the learner does not use.
    s: float
    kappa: float
    beta: float

    def winnow(self, n_features: int) -> Winnow:
        """The learner of the theorem. Predict with its `averaged` weights."""
        return Winnow(n_features, margin=self.threshold + self.rate, threshold=self.threshold)


def plan(
    epsilon: float,
    gamma: float,
    tau: float,
    *,
    excess: float,
    delta: float,
    similarities: int = 1,
    form: str = "slides",
) -> Plan:
    """How to learn to error ε + excess, with probability 1 − δ, from an (ε, γ, τ)-good similarity.

    It is enough that a convex combination of the `similarities` is good. More landmarks allow fewer labels,
    so the search makes their product least. It starts from the closed form of the claim `label-complexity`.

    >>> found = plan(0.05, 0.5, 0.1, excess=0.05, delta=0.1)
    >>> round(found.landmarks, -3), round(found.labels, -3)
    (14000, 35000)
    """
    from scipy.optimize import minimize

    if form not in LARGEST_GAP:
        raise unknown("form", str(form), LARGEST_GAP)
    _check_range("epsilon", epsilon, 0, 1)
    _check_range("gamma", gamma, 1e-6, LARGEST_GAP[form])
    _check_range("tau", tau, 1e-13, 0.5 if form == "slides" else 1)
    _check_range("excess", excess, 1e-9, 1)
    _check_range("delta", delta, 1e-100, 1)
    _check_range("similarities", similarities, 1, 1e12)
    if form == "signed":  # the claim `similarity-guarantee-signed`
        gamma, tau = 2 * gamma, tau / 2

    def least_kappa(n: float, s: float) -> float:
        chance_left = delta / 2 - exp(-2 * n * tau * s**2 / (1 + s) ** 2)
        shortfall = (1 + s) ** 2 * exp(-2 * n * tau * s**2 / (2 + s**2) - 1) / (2 * n * tau * s)
        return SPARE * shortfall / chance_left if chance_left > 0 else inf

    def least_labels(n: float, s: float, rate: float, beta: float) -> float:
        threshold = gamma / 2 - s - rate / 2
        gain = threshold * (epsilon + excess) / (1 + beta) - gamma * epsilon / 2 - least_kappa(n, s)
        regret = log1p(beta) * log(similarities * (1 + s) ** 2 / tau) / rate
        luck = (1 + threshold + rate / 2) * log(2 / delta)
        return SPARE * (regret + luck) / (beta * gain) if gain > 0 else inf

    def log_cost(logs: np.ndarray) -> float:
        n, s, rate, beta = start * np.exp(logs)
        return log(n * least_labels(n, s, rate, beta))

    a = excess / (epsilon + excess)
    landmarks = 27 * log(6 / (delta * min(epsilon + excess, 1))) / (a**2 * gamma**2 * tau)
    start = np.array([landmarks, a * gamma / 5, a * gamma / 5, a / 10])
    simplex = -0.2 * np.eye(5, 4, k=-1)
    best = minimize(log_cost, simplex[0], method="Nelder-Mead", options={"initial_simplex": simplex})
    n, s, rate, beta = (start * np.exp(best.x)).tolist()
    n = ceil(n)
    return Plan(
        n, ceil(least_labels(n, s, rate, beta)), rate, gamma / 2 - s - rate / 2, s, least_kappa(n, s), beta
    )


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} is {value}, but must be from {low:g} to {high:g}")

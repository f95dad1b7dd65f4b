"""The sample sizes that the guarantees ask for. The slides give the orders; the constants are derived here.

γ is the gap in the slides' form. A gap γ in the signed form asks for the sizes of 2γ.
"""

from math import ceil, log

MAX_POINTS = 2000  # the largest sample whose goodness is measured


def averaging_examples(gamma: float, delta: float) -> int:
    """Examples of each class for the averaging rule to err at most ε + δ, with probability 1 − δ."""
    return ceil(16 / gamma**2 * log(2 / delta))


def landmarks_needed(gamma: float, tau: float, delta: float) -> int:
    """Landmarks for a separator that errs at most ε + δ at L1 margin γ/4, with probability 1 − δ."""
    return ceil(128 / (gamma**2 * tau) * log(2 / delta))


def winnow_mistakes(n_features: int, margin: float) -> float:
    """Winnow's mistake bound at an L1 margin. Add twice the total hinge loss if some points miss it."""
    return 2 * log(2 * n_features) / margin**2


def labels_needed(gamma: float, n_features: int, excess: float) -> int:
    """Labels for Winnow, stopped at a random time, to have expected error at most 2h + excess.

    h is the least hinge loss at L1 margin γ/4 on these features.
    """
    return ceil(winnow_mistakes(n_features, gamma / 4) / excess)

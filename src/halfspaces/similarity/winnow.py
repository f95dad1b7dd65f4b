"""Winnow in its balanced, normalised form: multiplicative weights on each feature and on its negation."""

import numpy as np


class Winnow:
    """Learns from features in [−1, 1], aiming at an L1 margin: y u·x ≥ margin for some ‖u‖₁ ≤ 1.

    It updates when y w·x ≤ threshold, which at the default of zero means on mistakes. If such a u
    exists, it makes at most 2 ln(2n)/(margin − threshold)² updates on n features.
    """

    def __init__(self, n_features: int, margin: float, threshold: float = 0.0) -> None:
        self.rate, self.threshold = margin - threshold, threshold
        self.exponents = np.zeros(n_features)
        self.weights = np.zeros(n_features)  # their L1 norm is at most 1
        self.mistakes = 0
        self._total, self._rows = np.zeros(n_features), 0

    @property
    def averaged(self) -> np.ndarray:
        """The mean of the weights that it held before each row. The guarantee is about these."""
        return self._total / max(self._rows, 1)

    def learn(self, features: np.ndarray, y: np.ndarray) -> None:
        """One pass over these rows, in order, for y = ±1. A score of zero counts as a mistake."""
        for x, label in zip(features, y, strict=True):
            self._total += self.weights
            self._rows += 1
            agreement = float(label * (self.weights @ x))
            self.mistakes += agreement <= 0
            if agreement <= self.threshold:
                self._update(self.rate * label * x)

    def _update(self, step: np.ndarray) -> None:
        self.exponents += step
        shift = np.abs(self.exponents).max()  # keeps the exponentials in range
        plus, minus = np.exp(self.exponents - shift), np.exp(-self.exponents - shift)
        self.weights = (plus - minus) / (plus.sum() + minus.sum())

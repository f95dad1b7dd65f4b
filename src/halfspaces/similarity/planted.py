"""A problem whose similarity is symmetric, indefinite and exactly (ε, γ, τ)-good, and defeats averaging.

A point has a label y, a position i on a circle, and a kind, all independent. K(x, x′) is y y′ times

                      reasonable    decoy z′ = ±1    blank
    reasonable        s[i + i′]     s[i + i′]        0          mass 2τ
    decoy z = ±1      s[i + i′]     z z′ t[i + i′]   0          the rest, two thirds with z = +1
    blank             0             0                0          mass ε

where s and t are random sequences of signs with means γ/2 and 1/2. So one reasonable landmark is barely
better than a coin, but over all of R every point that is not blank has a gap of exactly γ, in the slides'
form. Blank points score 0 whatever R is, so no R has hinge loss below ε. Averaging over all points follows
the decoys, and errs on those with z = −1 whenever 6γτ ≤ 1 − 2τ − ε.
"""

import numpy as np

from halfspaces.errors import InputError
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.stats.seeds import generator

REASONABLE, MAJORITY, MINORITY, BLANK = KINDS = range(4)
AGREEMENT = np.array([[1, -1], [-1, 1]])[:, :, None]  # the product of two signs
TIE = 1e-12  # a gap this close to the margin is a tie, and a tie is an error


class Planted:
    """Points are the integers below 8·positions, which index `y`, `mass` and `reasonable`."""

    def __init__(
        self, epsilon: float, gamma: float, tau: float, positions: int = 1024, seed: int = 0
    ) -> None:
        decoys = max(1 - 2 * tau - epsilon, 0)
        if not (epsilon >= 0 and 0 < gamma <= 2 and tau > 0 and 2 * tau + epsilon <= 1):
            raise InputError("a planted problem needs ε ≥ 0, 0 < γ ≤ 2, τ > 0 and 2τ + ε ≤ 1")
        self.epsilon, self.gamma, self.tau, self.positions = epsilon, gamma, tau, positions
        negative, self.kind, self.position = np.indices((2, len(KINDS), positions)).reshape(3, -1)
        self.y = 1.0 - 2 * negative
        self.mass = np.array([2 * tau, 2 * decoys / 3, decoys / 3, epsilon])[self.kind] / (2 * positions)
        self.reasonable = self.kind == REASONABLE
        self._cumulative = np.cumsum(self.mass)

        def signs(name: str, mean: float) -> np.ndarray:
            """One entry lies between the signs, so that the mean is exact."""
            ones = np.clip((1 + mean) / 2 * positions - np.arange(positions), 0, 1)
            return generator(seed, "planted", name).permutation(2 * ones - 1)

        self._table = np.zeros((len(KINDS), len(KINDS), positions))
        self._table[REASONABLE, :BLANK] = self._table[:BLANK, REASONABLE] = signs("s", gamma / 2)
        self._table[MAJORITY:BLANK, MAJORITY:BLANK] = AGREEMENT * signs("t", 1 / 2)
        self._spectrum = np.fft.rfft(self._table)
        # Tiled over both labels and two turns of the circle, so that a similarity is a single look-up.
        self._tiled = np.kron(AGREEMENT, np.tile(self._table, 2))

    def draw(self, rng: np.random.Generator, n: int) -> np.ndarray:
        return np.searchsorted(self._cumulative, rng.random(n) * self._cumulative[-1], side="right")

    def similarity(self, points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        """The matrix K[points, landmarks]."""
        table, rows, columns = self.look_up(points, landmarks)
        return table.take(rows[:, None] + columns)

    def look_up(self, points: np.ndarray, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """That matrix without building it: its entry (i, j) is table[rows[i] + columns[j]]."""
        _, blocks, length = self._tiled.shape
        rows = points // self.positions * blocks * length + self.position[points]
        columns = landmarks // self.positions * length + self.position[landmarks]
        return self._tiled.ravel(), rows, columns

    def promised_weights(self, landmarks: np.ndarray) -> np.ndarray:
        """The guarantee's separator: ±1/n± on the reasonable landmarks of each class."""
        return averaging_weights(self.y[landmarks], self.reasonable[landmarks])

    def gaps(self, landmarks: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """y Σ_j weights[j] K(x, landmarks[j]) for every point x, as a correlation around the circle."""
        positive, negative = np.bincount(landmarks, weights, len(self.y)).reshape(2, len(KINDS), -1)
        votes = positive - negative
        by_kind = np.fft.irfft((self._spectrum * np.fft.rfft(votes).conj()).sum(axis=1), self.positions)
        return np.tile(by_kind.ravel(), 2)

    def error(self, landmarks: np.ndarray, weights: np.ndarray, margin: float = 0.0) -> float:
        """The exact mass of points whose gap is at most margin·‖weights‖₁."""
        return float(self.mass @ (self.gaps(landmarks, weights) <= (margin + TIE) * np.abs(weights).sum()))

"""A certificate of DKM's cost at one dimension, rate of flips and patience, and what it promises."""

import math
from typing import NamedTuple

#: The ε and δ that the certificates of `stored.py` were found for.
STORED_AIM = 1e-6, 0.1


class Certificate(NamedTuple):
    """Each float stands for the decimal number that it prints as."""

    dim: int
    noise: float
    patience: int
    lam: float  # λ: the potential is about ρ^λ
    mu: float  # its mean falls by the factor exp(−μ) with each label
    kappa: float  # what each label adds to the chance of a stall
    limit: float  # X: a run with x > X counts as stalled
    f_start: float  # upper bounds on f and g at the first hypothesis
    g_start: float
    f: tuple[float, ...]  # coefficients, from the constant up
    g: tuple[float, ...]

    def excess(self, epsilon: float) -> float:
        """The logarithm of the bound's first term at L = 1."""
        chord = 2 * math.sin(math.pi * epsilon / 2)
        return math.log(self.f_start) - self.lam * math.log(chord)

    def labels(self, epsilon: float, delta: float) -> int | None:
        """The fewest labels that bring the bound on P[error > ε] down to δ, if any do."""
        return fewest_labels(self.excess(epsilon), self.mu, self.g_start, self.kappa, delta)

    def least_delta(self, epsilon: float) -> float:
        """The least value of that bound, which it takes where its first term is κ/μ."""
        term = self.kappa / self.mu
        return term + self.g_start + self.kappa + term * max(self.excess(epsilon) - math.log(term), 0)


def fewest_labels(excess: float, rate: float, constant: float, slope: float, delta: float) -> int | None:
    """The least L ≥ 1 with exp(excess − rate·(L − 1)) + constant + slope·L ≤ δ, if there is one.

    Each pass finds the L that would do if the last term stayed as it is, so L climbs to the answer.
    δ is shaved by far more than floating point can err.
    """
    labels = 1
    while (room := delta * (1 - 1e-9) - constant - slope * labels) > 0:
        needed = 1 + math.ceil((excess - math.log(room)) / rate)
        if needed <= labels:
            return labels
        labels = needed
    return None

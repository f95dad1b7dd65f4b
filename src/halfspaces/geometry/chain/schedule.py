"""The period and the labels that the claim `dkm-scheduled` proves enough under Massart noise."""

import math
from fractions import Fraction
from typing import NamedTuple

MARGIN = 1e-9  # far more than floating point can err in the logarithms


class Schedule(NamedTuple):
    K: Fraction  # exact, since in a high dimension it is 1 to a float's precision
    period: int
    halvings: int

    @property
    def labels(self) -> int:
        return 1 + self.halvings * self.period


def best(dim: int, noise: float, epsilon: float, delta: float) -> Schedule:
    """The schedule at nearly the least K whose bound is δ. Each pass finds the K that the last one needs."""
    zeta = 1 - 2 * Fraction(repr(noise))
    Lambda = math.log(16) - 2 * math.log(zeta) - 2 * math.log(math.sin(math.pi * epsilon / 2))
    K = Fraction(1)
    while True:
        halvings = math.ceil((Lambda + 2 * math.log(K)) / math.log(4) + MARGIN)
        exponent = math.log(1 + 7 * K**2 * dim * halvings) - math.log(delta) + MARGIN
        if 0.8 * (dim - 1) * (K - 1) >= exponent:
            return Schedule(K, math.ceil(96 * K**2 * dim / zeta**2), halvings)
        K = 1 + Fraction(1.0001 * exponent / 0.8) / (dim - 1)

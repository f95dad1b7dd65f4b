"""The sizes that the claim `dkm-any-noise` proves enough for the unchanged DKM under random flips."""

import math
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from flint import arb, fmpq

from halfspaces.errors import InputError


class Sizes(NamedTuple):
    """At this patience, DKM makes these halvings within these labels, and its error is then at most ε."""

    patience: int
    halvings: int
    labels: int


def _log2(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator)).log_base(2)


def best(dim: int, noise: float, epsilon: float, delta: float) -> Sizes:
    """The sizes at the least patience that the claim allows. A float counts as the decimal that it prints.

    >>> best(dim=10, noise=0.1, epsilon=1e-4, delta=0.1)[:2]
    (48, 38)
    """
    if not (dim >= 2 and 0 <= noise < 0.5 and 0 < epsilon < 0.5 and 0 < delta < 1):
        raise InputError("the bound needs dim ≥ 2, 0 ≤ noise < 1/2, 0 < epsilon < 1/2 and 0 < delta < 1")
    eta, error, chance = (Fraction(str(number)) for number in (noise, epsilon, delta))
    error_bits = (math.ceil(1 / error**2) - 1).bit_length()  # ⌈log₂(1/ε²)⌉
    for patience in count(1):
        halvings = (patience + error_bits + 1) // 2
        n = 40_000 * patience * halvings / chance
        if patience >= 16 + 3 * _log2(n).sqrt() + _log2(int(dim) * patience**2 / (1 - 2 * eta) ** 2):
            break
    return Sizes(patience, halvings, math.ceil(n * 2**patience))

"""Arrays of intervals, for work that is too large to do ball by ball.

IEEE 754 rounds +, −, ×, ÷ and √ correctly, so the neighbours of a computed result enclose the true one.
Every other function comes from Arb. A NaN spreads, and then fails each comparison that a proof needs.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import arb
from numpy.typing import NDArray

Array = NDArray[np.float64]

#: n roundings of non-negative numbers, in any order, change a sum of products by a factor within
#: 1 ± n·2⁻⁵²  (Higham, Accuracy and Stability of Numerical Algorithms, chapter 3). PAD allows n = 4,096.
PAD, MOST_TERMS = 2.0**-40, 2048
UNDERFLOW = 1e-290  # more than all the terms of a sum can lose by underflow


@dataclass(frozen=True)
class Interval:
    low: Any
    high: Any

    __array_ufunc__ = None  # an array times an interval is an interval

    @staticmethod
    def around(low: Any, high: Any) -> "Interval":
        """From ends that were rounded once."""
        return Interval(np.nextafter(low, -np.inf), np.nextafter(high, np.inf))

    @staticmethod
    def of(balls: arb | Iterable[arb]) -> "Interval":
        if isinstance(balls, arb):
            return Interval.around(float(balls.lower()), float(balls.upper()))
        return Interval.around(*np.array([(float(b.lower()), float(b.upper())) for b in balls]).T)

    def __getitem__(self, index: Any) -> "Interval":
        return Interval(self.low[index], self.high[index])

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __add__(self, other: Any) -> "Interval":
        other = exact(other)
        return Interval.around(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Any) -> "Interval":
        return self + -other

    def __rsub__(self, other: Any) -> "Interval":
        return -self + other

    def __mul__(self, other: Any) -> "Interval":
        other = exact(other)
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval.around(np.min(corners, axis=0), np.max(corners, axis=0))

    __radd__, __rmul__ = __add__, __mul__

    def inverse(self) -> "Interval":
        if not np.all(self.low > 0):
            raise ZeroDivisionError("an interval that is not positive has no inverse")
        return Interval.around(1 / self.high, 1 / self.low)

    def sqrt(self) -> "Interval":
        """Of a quantity that is known not to be negative."""
        return Interval.around(np.sqrt(np.maximum(self.low, 0)), np.sqrt(self.high))

    def powers(self, count: int) -> "Interval":
        """The powers 0, 1, …, count − 1, along a new first axis."""
        rows = [exact(np.ones_like(self.low))]
        for _ in range(1, count):
            rows.append(rows[-1] * self)
        return Interval(np.array([row.low for row in rows]), np.array([row.high for row in rows]))


def exact(value: Any) -> Interval:
    return value if isinstance(value, Interval) else Interval(value, value)


def upper_sum(values: Array, weights: Interval, product: Callable[..., Array] = np.matmul) -> Array:
    """An upper bound on the sum of values × weights along the last axis, where no weight is negative.

    With `np.correlate` as the product, there is a sum for each window of a row of values.
    """
    if len(weights.high) > MOST_TERMS:
        raise ValueError("PAD does not cover so long a sum")
    gains = product(np.maximum(values, 0), weights.high) * (1 + PAD) + UNDERFLOW
    losses = product(np.maximum(-values, 0), np.maximum(weights.low, 0)) * (1 - PAD)
    return np.nextafter(gains - losses, np.inf)

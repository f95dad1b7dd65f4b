"""Vector operations that read the same in plain and in compiled code.

Compiled, NumPy's own spend more on BLAS calls and temporaries than on a short vector's arithmetic.
"""

import math
from collections.abc import Callable
from typing import Any

from numba.extending import overload, register_jitable

from halfspaces.learner import Vector

NO_ALLOCATION: Any = {"_nrt": False}  # spares the counting of references to the arguments
ANY_ORDER = NO_ALLOCATION | {"fastmath": {"reassoc": True}}  # so that sums go several terms at a time


def dot(a: Vector, b: Vector) -> float:
    return float(a.dot(b))


def combine(p: float, a: Vector, q: float, b: Vector) -> None:
    """a ← p·a + q·b, in place."""
    a[:] = p * a + q * b


def distance(a: Vector, q: float, b: Vector) -> float:
    """‖a − q·b‖."""
    return norm(a - q * b)


@register_jitable
def norm(a: Vector) -> float:
    return math.sqrt(dot(a, a))


@overload(dot, strict=False, jit_options=ANY_ORDER)
def _compiled_dot(a: object, b: object) -> Callable[..., float]:
    def loop(a: Vector, b: Vector) -> float:
        total = 0.0
        for i in range(len(a)):
            total += a[i] * b[i]
        return total

    return loop


@overload(combine, strict=False, jit_options=NO_ALLOCATION)
def _compiled_combine(p: object, a: object, q: object, b: object) -> Callable[..., None]:
    def loop(p: float, a: Vector, q: float, b: Vector) -> None:
        for i in range(len(a)):
            a[i] = p * a[i] + q * b[i]

    return loop


@overload(distance, strict=False, jit_options=ANY_ORDER)
def _compiled_distance(a: object, q: object, b: object) -> Callable[..., float]:
    def loop(a: Vector, q: float, b: Vector) -> float:
        total = 0.0
        for i in range(len(a)):
            total += (a[i] - q * b[i]) ** 2
        return math.sqrt(total)

    return loop

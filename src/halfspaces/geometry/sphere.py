"""Exact quantities of the uniform distribution on the unit sphere in R^d."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from halfspaces.errors import InputError
from halfspaces.learner import Vector

#: The orders a at which the lower bound is tried. Without noise the largest is best.
ORDERS = 1 + np.geomspace(1e-10, 1e12, 441)
ROUNDING = 1e-9  # more than the relative error of `log_cap`


def unit(x: ArrayLike) -> Vector:
    """A vector, or each row of a matrix, scaled to length 1."""
    x = np.asarray(x, dtype=float)
    return x / np.linalg.norm(x, axis=-1, keepdims=True)


def angle(a: ArrayLike, b: ArrayLike) -> Vector:
    """The angle between vectors, or between rows. Unlike arccos, it stays accurate below 1e-8."""
    a, b = unit(a), unit(b)
    return 2 * np.arctan2(np.linalg.norm(a - b, axis=-1), np.linalg.norm(a + b, axis=-1))


def band_probability(dim: int, s: float) -> float:
    """P[|a·x| ≤ s] for a unit vector a."""
    return float(special.betainc(0.5, (dim - 1) / 2, min(s, 1.0) ** 2))


def log_cap(dim: int, epsilon: float) -> float:
    """The logarithm of the share of targets on which one hypothesis errs by at most ε < 1/2.

    That share is I(sin²πε; a, ½)/2. Where it underflows, the substitution t = sin²πε·exp(−y/a) turns the
    incomplete beta function into a power times a smooth integral against exp(−y).
    """
    a, sine, cosine = (dim - 1) / 2, math.sin(math.pi * epsilon), math.sin(math.pi * (0.5 - epsilon))
    is_narrow = sine < cosine  # the smaller of the two is known more accurately
    log_square = 2 * math.log(sine) if is_narrow else math.log1p(-(cosine**2))
    if a * log_square > -100:
        caps = special.betainc(a, 0.5, sine**2) if is_narrow else special.betaincc(0.5, a, cosine**2)
        return math.log(caps / 2)
    y, weights = special.roots_laguerre(12)
    integral = weights @ (-np.expm1(log_square - y / a)) ** -0.5
    return float(a * log_square + math.log(integral / (2 * a)) - special.betaln(a, 0.5))


def information_floor(dim: int, epsilon: float, delta: float = 0.5, noise: float = 0.0) -> float:
    """The labels that any learner needs before its error is first at most ε, with probability 1 − δ.

    This is the bound of the claim `label-lower-bound` at the best of its orders a. Rounding lowers it.
    """
    from flint import arb, ctx

    if not (dim >= 2 and 0 < epsilon < 0.5 and 0 < delta < 1 and 0 <= noise < 0.5):
        raise InputError("the information floor needs d ≥ 2, 0 < ε < 1/2, 0 < δ < 1 and 0 ≤ η < 1/2")
    with ctx.workprec(256):  # B − 1 can be as small as 1e-32
        cap, eta = arb(log_cap(dim, epsilon) * (1 - ROUNDING)).exp(), arb(str(noise))

        def bound(a: arb) -> arb:
            B = 2 * (eta**a + (1 - eta) ** a) ** (1 / (a - 1))
            return (1 + (B - 1) * (1 - arb(str(delta))) ** (a / (a - 1)) / cap).log() / B.log() - 1

        return max(0.0, *(float(bound(arb(a)).lower()) for a in ORDERS))

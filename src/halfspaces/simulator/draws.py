"""Exact draws from parts of the sphere, and of how many points pass between them.

u is the target, w the unit hypothesis, θ their angle and ξ the set where they disagree.
"""

import math

import numpy as np
from numba.extending import register_jitable
from numpy.random import Generator

from halfspaces.geometry.vectors import combine, dot, norm
from halfspaces.learner import Vector

NODES, WEIGHTS = np.polynomial.legendre.leggauss(96)


@register_jitable
def uniform_point(rng: Generator, dim: int) -> Vector:
    x = rng.standard_normal(dim)
    combine(1 / norm(x), x, 0.0, x)
    return x


@register_jitable
def point_at_margin(rng: Generator, w: Vector, t: float) -> Vector:
    """A uniform point among those with w·x = t."""
    x = rng.standard_normal(len(w))
    combine(1.0, x, -dot(w, x), w)
    scale = math.sqrt((1 - t * t) / dot(x, x))
    combine(scale, x, t - scale * dot(w, x), w)  # projecting twice keeps a tiny t accurate
    return x


@register_jitable
def radius_in_plane(rng: Generator, dim: int) -> float:
    """The length r of a uniform point's projection on a plane: P[r² ≥ t] = (1 − t)^((d−2)/2)."""
    return 1.0 if dim == 2 else math.sqrt(-math.expm1(-2 * rng.standard_exponential() / (dim - 2)))


@register_jitable
def mistaken_point(rng: Generator, u: Vector, w: Vector, theta: float) -> Vector:
    """A uniform point of ξ: one of the whole sphere, turned into the wedge within the plane of u and w."""
    towards_u = u.copy()
    combine(1.0, towards_u, math.copysign(1.0, theta - math.pi / 2), w)  # exact, however small sin θ is
    combine(1.0, towards_u, -dot(towards_u, w), w)
    combine(1 / norm(towards_u), towards_u, 0.0, w)
    x = uniform_point(rng, len(u))
    a, b = dot(x, w), dot(x, towards_u)
    r, phi = math.copysign(math.sqrt(a * a + b * b), a), theta * rng.random()
    combine(1.0, x, -r * math.cos(phi) - b, towards_u)
    combine(1.0, x, r * math.sin(phi) - dot(x, w), w)
    return x


@register_jitable
def failures_before_success(rng: Generator, p: float) -> float:
    """A geometric count, as a float because it can pass 2⁶³."""
    if p <= 0 or p >= 1:
        return math.inf if p <= 0 else 0.0
    return np.floor(rng.standard_exponential() / -math.log1p(-p))


def successes(rng: Generator, n: float, p: float) -> float:
    """A binomial count. Where NumPy's loses accuracy, a limit within 1e-3 of it in total variation."""
    if n * p > 1e7 and n > 1e13:
        return np.rint(rng.normal(n * p, math.sqrt(n * p * (1 - p))))
    return float(rng.poisson(n * p) if n > 1e13 or p < 1e-8 else rng.binomial(int(n), p))


def share_outside_band(dim: int, theta: float, s: float) -> float:
    """P[|w·x| > s, given x in ξ], for θ ≤ π/2: the mean of P[r sin φ > s], with φ = asin(s)·cosh z."""
    edge = max(math.asin(s), 1e-30)
    if theta <= edge:
        return 0.0
    half = math.acosh(theta / edge) / 2
    z = half * (NODES + 1)
    least_radius = np.minimum(s / np.sin(edge * np.cosh(z)), 1.0)
    return half * edge / theta * WEIGHTS.dot(np.sinh(z) * (1 - least_radius**2) ** (dim / 2 - 1))


@register_jitable
def mistakes_outside_band(rng: Generator, n: float, p: float, dim: int, theta: float, s: float) -> float:
    """Among n points, each drawn from ξ with probability p, the number of those that have |w·x| > s."""
    count, position = 0.0, failures_before_success(rng, p)
    while position < n:
        count += radius_in_plane(rng, dim) * math.sin(theta * rng.random()) > s
        position += 1 + failures_before_success(rng, p)
    return count

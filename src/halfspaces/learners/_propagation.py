"""Expectation propagation for a halfspace, in square-root form.

The weights are w = mean + rootᵀz, with z standard normal. A labelled point's margin f = y(w·x) is held
in the same whitened frame, as margins[i] + z·whitened[:, i]. No covariance is ever formed: at an error
of 1e-12 its condition number would be 1e24. The label's likelihood is

    P[y | w] = noise + (1 − 2·noise)·Φ(f / softness),

and its *site* exp(shift·f − precision·f²/2) stands for that in the Gaussian. The square root is updated
as in Potter's filter, after G. H. Born's course notes "Potter Square Root Filter" (2002).
"""

import math

import numpy as np
from numba.extending import register_jitable

from halfspaces.geometry.vectors import combine, distance, dot
from halfspaces.learner import Vector
from halfspaces.runtime.jit import jit

TOLERANCE = 1e-3  # a site is left alone if updating it would move the Gaussian by fewer nats than this
SWEEPS = 3


@register_jitable
def tilted_moments(mean: float, variance: float, noise: float, softness: float) -> tuple[float, float]:
    """The mean and variance of a normal margin, given its label."""
    spread = math.sqrt(variance + softness * softness)
    z = max(mean / spread, -30.0)  # Φ underflows soon after
    evidence = noise + (1 - 2 * noise) * math.erfc(-z / math.sqrt(2)) / 2
    slope = (1 - 2 * noise) * math.exp(-z * z / 2) / math.sqrt(2 * math.pi) / evidence
    gain = variance / spread
    return mean + gain * slope, variance - gain * gain * slope * (slope + z)


@register_jitable
def _move(root: Vector, mean: Vector, a: Vector, step: float, shrink: float) -> Vector:
    """Substitute step·a + (I − shrink·aaᵀ)z for z. Returns each column's earlier covariance with a·z."""
    covariance = np.dot(a, root)
    for k in range(len(root)):
        weight = shrink * a[k]
        for j in range(len(covariance)):
            root[k, j] -= weight * covariance[j]
    combine(1.0, mean, step, covariance)
    return covariance


@jit
def propagate(
    mean: Vector,
    root: Vector,
    margins: Vector,
    whitened: Vector,
    sites: Vector,
    newest: int,
    noise: float,
    softness: float,
) -> int:
    """Refit the sites in place, from the `newest` on. Returns the one whose margin is least in doubt."""
    rank, count = whitened.shape
    variances, a = np.zeros(count), np.zeros(rank)
    for k in range(rank):
        for j in range(count):
            variances[j] += whitened[k, j] * whitened[k, j]

    unchanged = 0
    for turn in range(SWEEPS * count):
        if unchanged == count:
            break
        unchanged += 1
        i = (newest + turn) % count
        margin, variance = margins[i], variances[i]
        # The cavity is the Gaussian without this site. Only rounding can leave it improper.
        precision, shift = 1 / variance - sites[0, i], margin / variance - sites[1, i]
        if not (variance > 0 and precision > 0):
            continue
        new_margin, new_variance = tilted_moments(shift / precision, 1 / precision, noise, softness)
        new_variance = min(new_variance, 1 / precision)  # a site of negative precision can diverge
        ratio = new_variance / variance
        nats = (new_margin - margin) ** 2 / (2 * variance) + (ratio - 1) ** 2 / 4
        if not (ratio > 0 and (nats > TOLERANCE or turn == 0)):
            continue
        sites[0, i], sites[1, i] = 1 / new_variance - precision, new_margin / new_variance - shift
        combine(0.0, a, 1.0, whitened[:, i])
        step, shrink = (new_margin - margin) / variance, (1 - math.sqrt(ratio)) / variance
        _move(root, mean, a, step, shrink)
        covariances = _move(whitened, margins, a, step, shrink)
        for j in range(count):
            variances[j] -= (1 - ratio) / variance * covariances[j] * covariances[j]
        unchanged = 1

    surest = 0
    for j in range(count):
        if margins[j] ** 2 / variances[j] > margins[surest] ** 2 / variances[surest]:
            surest = j
    return surest


@jit
def spread_on_boundary(mean: Vector, root: Vector, dim: int) -> float:
    """The root mean square of w·x, over the posterior and over unit vectors x with mean·x = 0."""
    total, squared_length = float(dim - len(mean)), dot(mean, mean)
    if dim == 1 or squared_length == 0:
        return 1.0
    for k in range(len(mean)):
        total += distance(root[k], dot(root[k], mean) / squared_length, mean) ** 2
    return math.sqrt(total / (dim - 1))

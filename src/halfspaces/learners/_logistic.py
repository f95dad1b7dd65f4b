"""L2-penalised logistic regression by Newton's method, for a learner that refits after every label."""

import math

import numpy as np
from numba.extending import register_jitable

from halfspaces.geometry.vectors import ANY_ORDER, combine, dot, norm
from halfspaces.learner import Vector
from halfspaces.runtime.jit import jit

TOLERANCE = 1e-3  # nats: a step that promises less than this is the last
SETTLED = 30.0  # a point with a larger margin weighs under 1e-13, and is left out


@register_jitable
def _loss(margins: Vector, length: float, changes: Vector) -> float:
    total = 0.0
    for i in range(len(margins)):
        margin = margins[i] + length * changes[i]
        if margin < SETTLED:
            total += math.log1p(math.exp(-abs(margin))) + max(-margin, 0.0)
    return total


@register_jitable(**ANY_ORDER)
def _weigh(points: Vector, margins: Vector, mirror: Vector, downhill: Vector, weighted: Vector) -> int:
    """Reflect the unsettled points, add up their pull, and fill rows whose Gram matrix is their Hessian."""
    used = 0
    for i in range(len(points)):
        if margins[i] < SETTLED:
            miss = 1 / (1 + math.exp(margins[i]))
            weight, offset = math.sqrt(miss * (1 - miss)), dot(points[i], mirror)
            for k in range(len(mirror)):
                reflected = points[i, k] - offset * mirror[k]
                downhill[k] += miss * reflected
                weighted[used, k] = weight * reflected
            used += 1
    return used


@register_jitable(**ANY_ORDER)
def _solve(matrix: Vector, b: Vector) -> None:
    """b ← matrix⁻¹b by Cholesky's method. Written out, since numba is slow to compile its own."""
    size = len(b)
    for i in range(size):
        for j in range(i + 1, size):
            factor = matrix[i, j] / matrix[i, i]
            combine(1.0, matrix[j, j:], -factor, matrix[i, j:])
            b[j] -= factor * b[i]
    for i in range(size - 1, -1, -1):
        b[i] = (b[i] - dot(matrix[i, i + 1 :], b[i + 1 :])) / matrix[i, i]


@jit
def refit(w: Vector, points: Vector, penalty: float) -> None:
    """Minimise Σ log(1 + exp(−w·point)) + penalty·‖w‖²/2 in place, starting from w."""
    count, rank = points.shape
    mirror, step, weighted = np.zeros(rank), np.zeros(rank), np.empty((count, rank))
    for _ in range(100):
        # Along w the curvature can be 1e-24 of that across it. Reflecting w onto the first axis makes
        # this a mere scaling of the Hessian, which Cholesky's method does not mind.
        for k in range(rank):
            mirror[k], step[k] = w[k], -penalty * w[k]
        mirror[0] += math.copysign(norm(w) or 1.0, w[0])
        combine(math.sqrt(2) / norm(mirror), mirror, 0.0, mirror)
        combine(1.0, step, -dot(mirror, step), mirror)

        margins = np.dot(points, w)
        used = _weigh(points, margins, mirror, step, weighted)
        hessian = np.dot(weighted[:used].T, weighted[:used])
        for k in range(rank):
            hessian[k, k] = hessian[k, k] * (1 + 1e-12) + penalty
        downhill = step.copy()
        _solve(hessian, step)
        promise = dot(downhill, step) / 2
        combine(1.0, step, -dot(mirror, step), mirror)

        length = 1.0
        if promise > 0.05:  # any nearer, the full step is safe
            changes, before = np.dot(points, step), _loss(margins, 0.0, margins)
            while length > 1e-30 and before < _loss(margins, length, changes) + penalty * length * (
                dot(w, step) + length * dot(step, step) / 2
            ):
                length /= 2
        combine(1.0, w, length, step)
        if promise * length < TOLERANCE:
            return

"""A version space as a polytope, and how far it reaches in a direction."""

import math

import numpy as np

from halfspaces.geometry.vectors import combine, dot
from halfspaces.learner import Vector
from halfspaces.learners._separator import Rows, tangent_basis
from halfspaces.runtime.jit import jit

FAR = 1e6  # stands for an unbounded side


class Polytope:
    """The separators w = v + z·basis of the rows, where v is one of them: they satisfy z·walls ≤ 1.

    `band` bounds the sine of their angle to v.
    """

    def __init__(self, rows: Rows, v: Vector, band: float) -> None:
        self.basis = tangent_basis(v)
        self.walls = self.basis.dot(rows.T) / -rows.dot(v)
        self.box = min(FAR, band / math.sqrt(1 - band * band)) if band < 1 else FAR

    def reach(self, direction: Vector, enough: float = -math.inf) -> float:
        """The largest direction·z or, as soon as it finds one, an upper bound that is at most `enough`."""
        return _dual_simplex(self.walls, self.box, direction, enough)

    def radius(self) -> float:
        """An upper bound on ‖z‖: the far corner of the bounding box."""
        return math.hypot(*(max(self.reach(axis), self.reach(-axis)) for axis in np.eye(len(self.basis))))


@jit
def _dual_simplex(walls: Rows, box: float, direction: Vector, enough: float) -> float:
    """The direction is a sum of chosen walls with `weights` ≥ 0, so their total bounds its reach.

    Each pivot lowers the total, by bringing in the wall that the chosen walls' corner violates most.
    inverse[k]·wall is the share of the k-th chosen wall in another. At first they are sides of the box.
    SciPy's solvers take ten times as long or more on programs this small, and CAL solves one per point.
    """
    dim = len(direction)
    inverse, weights, corner, shares = np.zeros((dim, dim)), np.zeros(dim), np.zeros(dim), np.zeros(dim)
    total = 0.0
    for k in range(dim):
        corner[k] = inverse[k, k] = math.copysign(box, direction[k])
        weights[k] = abs(direction[k]) * box
        total += weights[k]
    for _ in range(50 * dim):  # a limit against cycling: the total is an upper bound at every step
        if total <= enough:
            break
        loads, entering, worst = np.dot(corner, walls), -1, 1 + 1e-9
        for i in range(len(loads)):
            if loads[i] > worst:
                entering, worst = i, loads[i]
        if entering < 0:
            break
        leaving, step, wall = -1, math.inf, walls[:, entering]
        for k in range(dim):
            shares[k] = dot(inverse[k], wall)
            if shares[k] > 1e-12 * worst and weights[k] / shares[k] < step:
                leaving, step = k, weights[k] / shares[k]
        if leaving < 0:  # only by rounding, since z = 0 is feasible
            break
        pivot = inverse[leaving]
        combine(1 / shares[leaving], pivot, 0.0, pivot)
        combine(0.0, corner, 1.0, pivot)
        weights[leaving] = total = step
        for k in range(dim):
            if k != leaving:
                weights[k] -= step * shares[k]
                total += weights[k]
                for j in range(dim):
                    inverse[k, j] -= shares[k] * pivot[j]
                    corner[j] += inverse[k, j]
    return total

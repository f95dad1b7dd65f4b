"""Selective sampling after Cohn, Atlas and Ladner (1994), following a secondary source (docs/learners.md)."""

import math
from typing import ClassVar

import numpy as np

from halfspaces.geometry.vectors import norm
from halfspaces.learner import Learner, Vector
from halfspaces.learners._polytope import Polytope
from halfspaces.learners._separator import FINEST, widest_separator


class CAL(Learner):
    """Asks exactly when some separator of the labels so far disagrees with v about x: a linear program.

    Without noise it infers no label wrongly, so its samples are those of a consistent passive learner.
    """

    title = "CAL"
    source = "Cohn, Atlas and Ladner (1994), following a secondary source: Zhang's tutorial (2017)"
    bounds: ClassVar = {"labels": "Õ(d^1.5 log 1/ε)"}
    max_dim = 50  # beyond it, nearly every point is asked about, after a large program for each

    def __init__(self, dim: int, rng: np.random.Generator) -> None:
        super().__init__(dim, rng)
        self.rows = np.empty((0, dim))
        # The band costs 2d tests. It is renewed after 6d, or when v's margin shows that it is far too wide.
        self.tests, self.margin = 0, 1.0

    def start(self, x: Vector, y: float) -> None:
        self.v, self.rows = y * x, np.array([y * x])
        self.separators = Polytope(self.rows, self.v, self.band)

    def asks(self, x: Vector) -> bool:
        margin = float(self.v.dot(x))
        if abs(margin) > self.band or self.band == 0:
            return False
        self.tests += 1
        against = self.separators.basis.dot(x) * -math.copysign(1.0, margin)
        needed = abs(margin) * (1 + 1e-6) + FINEST / 10  # rounding must not make it ask about a point twice
        return self.separators.reach(against, enough=needed) > needed

    def learn(self, x: Vector, y: float) -> None:
        rows = np.concatenate([self.rows, y * x[None]])
        due = self.tests >= 6 * len(x)
        if due or y * self.v.dot(x) <= FINEST:
            if (v := widest_separator(rows, self.v)) is None:
                return  # only for a label that it did not ask for, or by rounding
            self.v, self.band = v, min(1.0, self.band + norm(v - self.v))
        if (margin := rows.dot(self.v).min()) < self.margin / 100 or due:
            radius = Polytope(rows, self.v, self.band).radius()
            self.band, self.tests, self.margin = min(self.band, radius), 0, margin
            rows = rows[rows @ self.v <= 1.01 * self.band]  # the others do not touch the version space
        self.rows, self.separators = rows, Polytope(rows, self.v, self.band)
        if self.band < 100 * FINEST:  # the version space is down to rounding error
            self.band = 0.0

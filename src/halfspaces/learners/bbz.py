"""Margin-based active learning (Balcan, Broder, Zhang 2007), as Balcan and Long (COLT 2013) state it."""

import math
from typing import ClassVar

import numpy as np
from pydantic import PositiveFloat

from halfspaces.geometry.vectors import norm
from halfspaces.learner import Learner, Vector
from halfspaces.learners._separator import Rows, separate_latest

COOLING = np.geomspace(1, 0.1, 40).tolist()  # at each step of the search


class BBZ(Learner):
    """Round k labels m_k points, refits v, and from then on asks only when |v·x| ≤ b_k.

    m_k = `labels_per_dim`·(d + ln k) and b_k = `width`·2^−k/√d. If `separable` (Algorithm 1), v is
    consistent with all labels so far. If not (Algorithm 2), it has few errors on this round's labels,
    within an angle π·2^(1−k) of the last v. Fewest errors is NP-hard, so that step is a local search.
    """

    title = "BBZ"
    source = "Balcan, Broder and Zhang (2007), following a secondary source: Balcan and Long (2013)"
    bounds: ClassVar = {"labels": "Õ(d log 1/ε)", "mistakes": "Õ(d log 1/ε)", "samples": "Õ((d/ε) log 1/ε)"}
    tuning: ClassVar = {"labels_per_dim": [1, 1.5, 2.5], "width": [1, 2]}
    noisy_tuning: ClassVar = {"separable": [False], "labels_per_dim": [4, 8, 16], "width": [1, 2]}

    def __init__(
        self,
        dim: int,
        rng: np.random.Generator,
        labels_per_dim: PositiveFloat = 2.5,
        width: PositiveFloat = 2.0,
        separable: bool = True,
    ) -> None:
        super().__init__(dim, rng)
        self.labels_per_dim, self.width, self.separable = labels_per_dim, width, separable
        self.round = 1
        self.fresh: list[Vector] = []
        self.earlier = np.empty((0, dim))

    def start(self, x: Vector, y: float) -> None:
        super().start(x, y)
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        return self.band == 1 or bool(abs(self.v.dot(x)) <= self.band)

    def learn(self, x: Vector, y: float) -> None:
        self.fresh.append(y * x)
        if len(self.fresh) < self.labels_per_dim * (len(x) + math.log(self.round)):
            return
        scale = 0.5**self.round
        if self.separable:
            self.v, self.earlier = separate_latest(np.concatenate([self.earlier, self.fresh]), self.v)
        else:
            self.v = few_errors_near(self.v, 2 * math.pi * scale, np.array(self.fresh))
        self.band = min(1.0, self.width * scale / math.sqrt(len(x)))
        self.round, self.fresh = self.round + 1, []


def few_errors_near(centre: Vector, radius: float, rows: Rows) -> Vector:
    """A unit vector within an angle `radius` of the centre that gets few rows wrong.

    It is the best iterate of projected descent on a sigmoid loss that sharpens towards the 0-1 loss.
    """
    w = best = centre
    margins = rows @ w
    fewest, spread = np.count_nonzero(margins <= 0), np.abs(margins).mean()
    if spread == 0:
        return centre
    for cooling in COOLING:
        slope = (1 - np.tanh(margins * (0.5 / (spread * cooling))) ** 2).dot(rows)
        slope -= slope.dot(w) * w
        if not (steepness := norm(slope)) > 0:
            break
        w = w + min(radius, 2.0) * cooling**2 / (4 * steepness) * slope
        along = w.dot(centre)
        across = w - along * centre
        if math.atan2(aside := norm(across), along) > radius and aside > 0:
            w = math.cos(radius) * centre + math.sin(radius) / aside * across
        w /= norm(w)
        margins = rows.dot(w)
        if (errors := np.count_nonzero(margins <= 0.0)) <= fewest:
            best, fewest = w, errors
    return best

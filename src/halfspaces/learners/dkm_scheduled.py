"""DKM with one change, which makes it provably robust to noise: its band halves on a fixed schedule."""

import math
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from halfspaces.geometry.vectors import combine, dot
from halfspaces.learner import Learner, Vector


class ScheduledDKM(Learner):
    """Asks when |v·x| ≤ s, reflects v on a mistake, and halves s after every N labels, right or wrong.

    The threshold s is `band`, and N is `period`, or else `labels_per_dim`·d. The first label only sets v.
    """

    title = "Scheduled DKM"
    source = "This project: DKM, with a fixed schedule as in Yan and Zhang (2017)"
    bounds: ClassVar = {"labels": "Õ(d log 1/ε)"}
    compiled = True
    tuning: ClassVar = {"labels_per_dim": [3, 4, 5, 6, 8, 12]}
    noisy_tuning: ClassVar = {"labels_per_dim": [4, 6, 8, 12, 16, 24, 32]}

    def __init__(
        self,
        dim: int,
        rng: np.random.Generator,
        period: Annotated[int, Field(ge=1, le=10**18)] | None = None,
        labels_per_dim: Annotated[float, Field(gt=0, le=1e9)] = 12.0,
    ) -> None:
        super().__init__(dim, rng)
        self.period = period or math.ceil(labels_per_dim * dim)
        self.band = float(dim**-0.5)
        self.count = 0

    def asks(self, x: Vector) -> bool:
        return abs(dot(self.v, x)) <= self.band

    def learn(self, x: Vector, y: float) -> None:
        margin = dot(self.v, x)
        if y * margin < 0:
            combine(1.0, self.v, -2 * margin, x)
        self.count += 1
        if self.count >= self.period:
            self.band /= 2
            self.count = 0

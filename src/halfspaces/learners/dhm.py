"""The agnostic active learner of Dasgupta, Hsu and Monteleoni (NIPS 2007). See docs/learners.md."""

import math
from typing import ClassVar

import numpy as np
from pydantic import PositiveFloat

from halfspaces.geometry.sphere import band_probability
from halfspaces.learner import Learner, Vector
from halfspaces.learners._cover import Cover, CoverSize, Mask, error_counts, most_central
from halfspaces.learners._separator import Rows


class DHM(Learner):
    """Has no rounds: it labels every point, by inference (the set S) or by asking (the set T).

    Among the hypotheses consistent with S, let e₊ and e₋ be the fewest errors on T of those that call x
    positive and negative. It infers the better label if |e₊ − e₋| > L + √L(√e₊ + √e₋), where
    L = `caution`·d·ln t after t points. Since a stream may skip, t is estimated from the points in the band.
    """

    title = "DHM"
    source = "Dasgupta, Hsu and Monteleoni (2007), following a secondary source: Wang (2011)"
    bounds: ClassVar = {
        "labels": "Õ(d^1.5 log 1/ε)",
        "mistakes": "Õ(d^1.5 log 1/ε)",
        "samples": "Õ((d^1.5/ε) log 1/ε)",
    }
    max_dim = 3
    # With little caution one error decides a label, so a coarse cover infers wrong ones and loses the target.
    tuning: ClassVar = {"caution": [0.01, 0.03, 0.1, 0.3], "cover": [5000]}
    noisy_tuning: ClassVar = {"caution": [0.06, 0.12, 0.25, 0.5]}

    def __init__(
        self, dim: int, rng: np.random.Generator, caution: PositiveFloat = 0.25, cover: CoverSize = 1000
    ) -> None:
        super().__init__(dim, rng)
        self.caution, self.cover = caution, Cover(dim, cover)
        self.inferred: list[Vector] = []
        self.asked: list[Vector] = []
        self.errors = np.zeros(cover, dtype=np.int64)  # on T, for each hypothesis consistent with S
        self.seen, self.band_mass = 1.0, 1.0

    def start(self, x: Vector, y: float) -> None:
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        if abs(self.v.dot(x)) > self.band or self.band == 0:
            return False  # S already implies its label
        self.seen += 1 / self.band_mass
        positive = self.cover.members.dot(x) >= 0.0
        for_plus, for_minus = self.errors[positive], self.errors[~positive]
        if not (len(for_plus) and len(for_minus)):
            return False  # here too
        plus, minus = for_plus.item(for_plus.argmin()), for_minus.item(for_minus.argmin())  # quicker than min
        level = self.caution * len(x) * math.log(self.seen)
        if abs(plus - minus) <= level + math.sqrt(level * plus) + math.sqrt(level * minus):
            return True
        # A cover resolves nothing below its spacing, so finer ones obey this label only that closely.
        self.inferred.append((x if plus < minus else -x) + self.cover.spacing * self.v)
        consistent, self.errors = (positive, for_plus) if plus < minus else (~positive, for_minus)
        self.cover.keep(consistent)
        if self.cover.sparse:
            self.cover.refine(self._consistent_with_inferred)
            self.errors = error_counts(self.cover.members, self.asked)
        return False

    def _consistent_with_inferred(self, members: Rows) -> Mask:
        """S includes the points outside the band, which rule out every hypothesis far from v."""
        near = self.band == 1 or np.linalg.norm(members - self.v, axis=1) <= self.band
        return near & (error_counts(members, self.inferred) == 0)

    def learn(self, x: Vector, y: float) -> None:
        self.asked.append(y * x)
        self.errors += self.cover.members.dot(self.asked[-1]) < 0.0
        self.v = most_central(self.cover.members.compress(self.errors == self.errors.min(), axis=0))
        self.band = self.cover.band(self.v)
        self.band_mass = band_probability(len(x), self.band)

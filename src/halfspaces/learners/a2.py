"""A², the agnostic active learner of Balcan, Beygelzimer and Langford (ICML 2006). See docs/learners.md."""

import math
from typing import Any, ClassVar

import numpy as np
from pydantic import PositiveFloat

from halfspaces.learner import Learner, Vector
from halfspaces.learners._cover import Cover, CoverSize, Mask, error_counts, most_central
from halfspaces.learners._separator import Rows, tangent_basis

MERIDIANS = np.array([(math.cos(k * math.pi / 16), math.sin(k * math.pi / 16)) for k in range(32)])


class A2(Learner):
    """Works in rounds. Each labels fresh points from the region where the round's hypotheses disagree.

    After each label, a hypothesis is rejected for good if the lower bound on its error exceeds the least
    upper bound. When the rest disagree on at most half the region, they begin the next round. v is the best
    fit at the moment when its bounds, as shares of the whole sphere, lay closest together.
    For e errors on the round's n labels, after k labels in all, the bounds on n times the error are
    e − √(Le) and e + √(Le) + L, where L = `caution`·(d ln(n + 1) + ln k).
    """

    title = "A²"
    source = "Balcan, Beygelzimer and Langford (2006), following a secondary source: Wang (2011)"
    bounds: ClassVar = {
        "labels": "Õ(d^1.5 log 1/ε)",
        "mistakes": "Õ(d^1.5 log 1/ε)",
        "samples": "Õ((d^1.5/ε) log 1/ε)",
    }
    max_dim = 3
    tuning: ClassVar = {"caution": [0.01, 0.03, 0.1, 0.3]}
    noisy_tuning: ClassVar = {"caution": [0.06, 0.12, 0.25, 0.5]}

    def __init__(
        self, dim: int, rng: np.random.Generator, caution: PositiveFloat = 0.25, cover: CoverSize = 1000
    ) -> None:
        super().__init__(dim, rng)
        self.caution, self.cover = caution, Cover(dim, cover)
        self.rounds: list[tuple[Rows, list[int]]] = []  # each one's sample and limits
        self.tests, self.closest = 0, math.inf
        self._begin_round()

    def _begin_round(self) -> None:
        self.sample: list[Vector] = []
        self.limits: list[int] = []  # the most errors allowed after each label
        self.region = disagreement_mass(self.cover.members)
        self.candidates = self.cover.members  # those not rejected so far
        self.errors = np.zeros(len(self.candidates), dtype=np.int64)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "limits" not in state:  # pickled by release 0.1, which tested a round only as a whole
            self.rounds = [(rows, [most] * len(rows)) for rows, most in state["rounds"]]
            self.limits, self.closest = [len(self.sample)] * len(self.sample), math.inf
            self.candidates, self.errors = self.cover.members, error_counts(self.cover.members, self.sample)

    def start(self, x: Vector, y: float) -> None:
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        return bool(self.band > 0 and abs(self.v.dot(x)) <= self.band and self.cover.disagrees(x))

    def learn(self, x: Vector, y: float) -> None:
        self.sample.append(y * x)
        self.errors += self.candidates.dot(self.sample[-1]) < 0.0
        self.tests += 1
        n, fewest = len(self.sample), int(self.errors.min())
        level = self.caution * (len(x) * math.log(n + 1) + math.log(self.tests))
        deviation = math.sqrt(level * fewest)
        upper = fewest + deviation + level
        # The largest e with e − √(Le) ≤ upper.
        self.limits.append(int((math.sqrt(level / 4 + upper) + math.sqrt(level / 4)) ** 2))
        changed = False
        if (gap := self.region * (2 * deviation + level) / n) < self.closest:
            best = self.candidates.compress(self.errors == fewest, axis=0)
            self.v, self.closest, changed = most_central(best), gap, True
        if not (kept := self.errors <= self.limits[-1]).all():
            self.candidates, self.errors = self.candidates.compress(kept, axis=0), self.errors[kept]
            if disagreement_mass(self.candidates) <= self.region / 2:
                self.rounds.append((np.array(self.sample), self.limits))
                self.cover.members, changed = self.candidates, True
                self.cover.refine(self._never_rejected)
                self._begin_round()
        if changed:
            self.band = self.cover.band(self.v) if self.cover.band(self.cover.members[0]) else 0.0

    def _never_rejected(self, members: Rows) -> Mask:
        """Which members of a finer cover would have passed every test so far."""
        passed, spread = np.ones(len(members), bool), np.linalg.norm(members - members[0], axis=1).max()
        for rows, limits in self.rounds:
            margins = rows @ members[0]
            disputed = np.abs(margins) <= spread
            # The errors that all members share are taken off the limits. Errors only grow, so a limit binds
            # at every earlier label too.
            spare = limits - np.cumsum((margins < 0) & ~disputed)
            spare = np.minimum.accumulate(spare[::-1])[::-1]
            passed &= spare[0] >= 0
            errors, rows, spare = np.zeros(len(members), np.int32), rows[disputed], spare[disputed]
            for most in sorted(set(spare.tolist())):
                errors += (rows[spare == most].dot(members.T) < 0).sum(axis=0, dtype=np.int32)
                passed &= errors <= most
        return passed


def disagreement_mass(members: Rows) -> float:
    """The share of the sphere where the members disagree; 1 unless they lie within 90° of their centre.

    On the meridian x = e cos ψ + centre·sin ψ, each member changes sign at one latitude ψ, and they disagree
    between the least and the greatest. In three dimensions that is averaged over the MERIDIANS.
    """
    centre = most_central(members)
    heights = members.dot(centre)
    if heights.min() <= 0:
        return 1.0
    offsets = tangent_basis(centre).dot(members.T) / heights
    if len(centre) == 2:
        return float(np.ptp(np.arctan(offsets)) / math.pi)
    slopes = MERIDIANS.dot(offsets).max(axis=1)  # the least on a meridian is the greatest on its opposite
    return float(np.sin(np.arctan(slopes)).sum()) / len(slopes)

"""Query by committee (Freund, Seung, Shamir, Tishby 1997), after Gonen et al. (JMLR 14)."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field, PositiveInt

from halfspaces.geometry.sphere import unit
from halfspaces.learner import Learner, Vector
from halfspaces.learners._separator import FINEST, Rows, widest_separator
from halfspaces.learners._walks import billiard, hit_and_run

ROWS_PER_DIM = 6  # labels kept: the version space has long since left the others
DECLINES_PER_DIM = 10  # points in the band that one committee may turn down
REACH = 1.5  # the band, which is also a walk's length, over the committee's radius


class QBC(Learner):
    """Asks when two random members of the version space disagree about x.

    The two come from a committee of `samples` members, whose mean is v. After each label, the members that it
    rules out restart from the others, and all take a billiard walk, or else `steps` steps of hit-and-run.
    They also walk after a long run of declined points, since a few members can miss a disagreement.
    """

    title = "QBC"
    source = "Freund, Seung, Shamir and Tishby (1997), following a secondary source: Gonen et al. (2013)"
    bounds: ClassVar = {"labels": "Õ(d log 1/ε)", "mistakes": "Õ(d log 1/ε)", "samples": "Õ((d/ε) log 1/ε)"}
    declined = 0  # points in the band, since the committee last walked

    def __init__(
        self,
        dim: int,
        rng: np.random.Generator,
        samples: Annotated[int, Field(ge=2)] = 24,
        steps: PositiveInt | None = None,
    ) -> None:
        super().__init__(dim, rng)
        self.steps = steps
        self.members = unit(rng.standard_normal((samples, dim)))
        self.rows = np.empty((0, dim))

    def start(self, x: Vector, y: float) -> None:
        self.members *= np.copysign(1.0, y * (self.members @ x))[:, None]
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        if abs(self.v.dot(x)) > self.band or self.band == 0:
            return False
        count = len(self.members)
        positive = int(np.count_nonzero(self.members.dot(x) >= 0.0))
        pairs = 2 * positive * (count - positive)  # that disagree, of the count·(count − 1) ordered ones
        if pairs and self.rng.random() * count * (count - 1) < pairs:
            return True
        self.declined += 1
        if self.declined >= DECLINES_PER_DIM * len(x):
            self._renew(self.members)
        return False

    def learn(self, x: Vector, y: float) -> None:
        rows = np.concatenate([self.rows, y * x[None]])
        survivors = self.members[self.members @ rows[-1] >= 0]
        if len(survivors) == 0:  # only for a label that it did not ask for
            if (inside := widest_separator(rows)) is None:
                return
            survivors = inside[None]
        if len(rows) > ROWS_PER_DIM * len(x):
            margins = self.members.dot(self.rows.T)
            rows = np.delete(rows, np.argmax(margins.min(axis=0) / margins.max(axis=0)), axis=0)  # the surest
        self.rows = rows
        self._renew(survivors[np.arange(len(self.members)) % len(survivors)])
        self.v = unit(self.members.sum(axis=0))
        radius = float(np.linalg.norm(self.members - self.v, axis=1).max())
        self.band = min(1.0, REACH * radius) if radius > FINEST else 0.0

    def _renew(self, starts: Rows) -> None:
        self.declined = 0
        if self.steps is None:
            self.members = billiard(self.rng, starts, self.rows, self.band)
        else:
            self.members = hit_and_run(self.rng, starts, self.rows, self.steps)

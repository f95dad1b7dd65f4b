"""Asks near the boundary of the version space's centre. See docs/learners.md for method and credit."""

import math
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from halfspaces.geometry.vectors import dot, norm
from halfspaces.learner import Learner, Vector
from halfspaces.learners._propagation import propagate, spread_on_boundary
from halfspaces.learners._span import Span, padded
from halfspaces.learners._widening import Widening

CAP = 1.5  # times the usual standard deviation: capping a point's own is what gives a band
DOUBT = 3.0  # standard deviations: a label any further from the boundary is all but known
NARROW = 0.1  # within such a band, a label says little about which of ±v is right
SHRUNK, REOPEN = 0.8, 100.0  # a mean that shrinks so far has lost the target, and the spread grows so much
ROUNDING = 1e-15  # of v·x, relative to ‖v‖: no label is sharper than this


class BayesPoint(Learner):
    """Keeps a Gaussian posterior over the target by expectation propagation, and predicts with its mean.

    It asks when |v·x| is within `width` standard deviations of zero. It assumes that labels are flipped
    at the rate `noise`, and blurred by `softness`. Only `memory`·d labels are kept and refitted.
    With `widen`, the width grows while only points outside it arrive whose labels are still in doubt.
    """

    title = "Bayes point"
    source = "This project's own combination of known parts; nothing is proved about it"
    # Sharp labels with much noise suit random flips; soft ones with little suit real data.
    noisy_tuning: ClassVar = {"noise": [0.01, 0.2, 0.35], "softness": [0.0, 0.3], "width": [0.25]}
    longest = 0.0  # the mean's greatest length while the band was narrow, since it was last reopened

    def __init__(
        self,
        dim: int,
        rng: np.random.Generator,
        width: PositiveFloat = 0.2,
        noise: Annotated[float, Field(ge=0, lt=0.5)] = 0.0,
        softness: NonNegativeFloat = 0.0,
        memory: PositiveInt = 4,
        widen: bool = True,
    ) -> None:
        super().__init__(dim, rng)
        self.width, self.noise, self.softness = width, float(noise), float(softness)
        self.capacity = memory * dim
        # The posterior, within the span of the labelled points. Outside it, the prior N(0, I) stands.
        self.span, self.mean, self.root = Span(dim), np.zeros(0), np.zeros((0, 0))
        # The working set, a column for each label, and the column that the next label may take over.
        self.margins, self.whitened, self.sites = np.zeros(0), np.zeros((0, 0)), np.zeros((2, 0))
        self.surest = 0
        self.threshold, self.widest, self.blur = math.inf, math.inf, self.softness
        self.widening = Widening(dim, DOUBT / width if widen else 1.0)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "widening" not in state:  # pickled by release 0.1, which never widened
            state |= {
                "widening": Widening(len(state["v"]), 1.0),
                "widest": state["threshold"] / state["width"],
            }
        vars(self).update(state)

    def start(self, x: Vector, y: float) -> None:
        self.learn(x, y)

    def asks(self, x: Vector) -> bool:
        margin = abs(dot(self.v, x))
        if margin > self.threshold:
            return False
        spread = math.hypot(norm(self.root.dot(self.span.basis.dot(x))), self.span.distance(x), self.blur)
        return self.widening.asks(margin / (self.width * min(spread, self.widest)))

    def learn(self, x: Vector, y: float) -> None:
        narrow = self.width * self.widest < NARROW * norm(self.v)
        if narrow and self.noise > 0 and self.softness == 0:
            self._reopen_if_lost()
        point = y * self.span.include(x)
        slot = self._make_room(len(point))
        self.margins[slot], self.whitened[:, slot] = dot(self.mean, point), self.root.dot(point)
        self.sites[:, slot] = 0
        self.blur = max(self.softness, ROUNDING * norm(self.mean))
        self.surest = propagate(
            self.mean, self.root, self.margins, self.whitened, self.sites, slot, self.noise, self.blur
        )
        v = self.mean.dot(self.span.basis)
        if narrow and dot(v, self.v) < 0:
            # Wrong labels can drive the mean through zero, and points near the boundary would never tell.
            v, self.mean, self.margins, self.sites[1] = -v, -self.mean, -self.margins, -self.sites[1]
        self.v = v
        self.widening.labelled(y)
        self.widest = math.hypot(CAP * spread_on_boundary(self.mean, self.root, len(x)), self.blur)
        self.threshold, length = self.widening.reach * self.width * self.widest, norm(self.v)
        self.band = self.threshold / length if self.threshold < length else 1.0

    def _reopen_if_lost(self) -> None:
        """Sharp labels say nothing of the target's length. The mean shrinks only to explain them away.

        The Gaussian only narrows, so a run of wrong labels can leave the target outside it. Reopening drops
        the stored labels and gives up two digits of accuracy, whether or not it was needed.
        """
        length = norm(self.mean)
        self.longest = max(self.longest, length)
        if length < SHRUNK * self.longest:
            factor = max(1.0, min(REOPEN, 0.3 * length / self.widest))  # to 0.3 radians at most
            self.root += (factor - 1) * (self.root - np.outer(self.root @ self.mean, self.mean) / length**2)
            self.margins, self.whitened, self.sites = np.zeros(0), self.whitened[:, :0], np.zeros((2, 0))
            self.longest = 0.0

    def _make_room(self, rank: int) -> int:
        """A column for a new label. The label that it displaces leaves its site in the posterior for good."""
        count = len(self.margins)
        if rank > len(self.mean):
            self.mean, self.root = padded(self.mean, rank), padded(self.root, rank, rank)
            self.root[-1, -1] = 1.0
            self.whitened = padded(self.whitened, rank, count)
        if count == self.capacity:
            return self.surest
        self.margins, self.sites = padded(self.margins, count + 1), padded(self.sites, 2, count + 1)
        self.whitened = padded(self.whitened, rank, count + 1)
        return count

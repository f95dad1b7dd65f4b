"""Tests the two promises that let a stream skip points. The tests sample: they find breaches, not proofs."""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from halfspaces.learner import Learner, Vector
from halfspaces.runtime.progress import beat
from halfspaces.simulator.draws import point_at_margin, uniform_point
from halfspaces.simulator.slab_noise import Noise, label
from halfspaces.simulator.stream import Budget
from halfspaces.stats.seeds import generator

WALK = Budget(labels=200, draws=600)
FINEST_BAND = 1e-9  # a walk ends here, where rounding starts to blur the band's edge
FLIPS = 0.2  # of the labels, in a noisy walk
SIGNIFICANCE = 1e-5  # of each statistical test of a contract
#: The test suite checks these. A learner that a user adds beside them is checked when it runs.
TESTED = {
    f"halfspaces.learners.{name}"
    for name in (
        *("a2", "bayes_point", "bbz", "cal", "cbgz", "dhm", "dkm", "dkm_scheduled", "modified_perceptron"),
        *("passive", "perceptron", "qbc", "splitting", "uncertainty", "yan_zhang"),
    )
}
_BREACHES: dict[tuple[type, str, int, bool], str] = {}


class Breach(Exception):
    """What a learner did against the contract, and what to change."""


class Finding(NamedTuple):
    check: str
    passed: bool
    explanation: str


class Step(NamedTuple):
    """The learner after a label."""

    point: int
    v: bytes
    band: float


def _nothing(*_: object) -> None:
    pass


@dataclass
class Subject:
    """A learner with its settings, in one dimension, against one target."""

    cls: type[Learner]
    settings: dict[str, Any]
    dim: int
    flips: float = 0.0  # the share of labels that are wrong

    def new(self, *names: object) -> Learner:
        return self.cls(self.dim, generator(0, "learner", *names), **self.settings)

    @cached_property
    def target(self) -> Vector:
        return uniform_point(generator(0, "target"), self.dim)

    @cached_property
    def history(self) -> list[Step]:
        return self.walk()

    def walk(
        self, between: Callable[[Learner], None] = _nothing, examine: Callable[..., None] = _nothing
    ) -> list[Step]:
        """Feed a new learner points in its band. Call `between` before each and `examine` after a label."""
        learner, rng, noise = self.new(), generator(0, "walk"), Noise(self.flips)
        x = uniform_point(rng, self.dim)
        offered = {x.tobytes()}
        learner.start(x.copy(), label(rng, self.target, x, noise))
        examine(learner, 1)
        history = [_state(learner, 0)]
        for point in range(1, int(WALK.draws)):
            if len(history) == WALK.labels or learner.band < FINEST_BAND:
                break
            beat()
            between(learner)
            x = uniform_point(rng, self.dim)
            if learner.v.any() and abs(x @ _direction(learner)) > learner.band:
                x = point_at_margin(rng, _direction(learner), learner.band * rng.uniform(-1, 1))
            offered.add(x.tobytes())
            asked, before = learner.asks(x), history[-1]
            x = learner.choose(x) if asked else x
            if asked is None or x is None:
                raise Breach(f"{'choose' if asked else 'asks'} returned None. Is a return statement missing?")
            if (learner.v.tobytes(), learner.band) != (before.v, before.band):
                raise Breach("v or the band changed in asks or choose. Change them only in start and learn.")
            if asked:
                if x.tobytes() not in offered:
                    raise Breach("it chose a point that was never offered, or altered one in asks or choose.")
                learner.learn(x, label(rng, self.target, x, noise))
                examine(learner, len(history) + 1)
                history.append(_state(learner, point))
        return history

    def first_difference(self, other: list[Step]) -> int | None:
        """The number of the first label at which another walk parts from the usual one."""
        pairs = zip([*self.history, None], [*other, None], strict=False)
        return next((count for count, (a, b) in enumerate(pairs, start=1) if a != b), None)


def _direction(learner: Learner) -> Vector:
    return learner.v / np.linalg.norm(learner.v)


def _state(learner: Learner, point: int) -> Step:
    return Step(point, learner.v.tobytes(), learner.band)


def _require_no_effect(subject: Subject, offer: Callable[[Learner], None], promise: str, repair: str) -> None:
    """A run with the extra points that `offer` shows must equal the run without them."""
    seeds = itertools.count()

    def between(learner: Learner) -> None:
        # Spending random numbers on a point changes no distribution, so the extra points get their own.
        bits, before = learner.rng.bit_generator, (learner.v.tobytes(), learner.band)
        state, bits.state = bits.state, type(bits)(next(seeds)).state
        offer(learner)
        bits.state = state
        if (learner.v.tobytes(), learner.band) != before:
            raise Breach(f"{promise} changed v or the band. {repair}")

    count = subject.first_difference(subject.walk(between))
    if count and not subject.first_difference(subject.walk()):  # runs that always differ show nothing
        raise Breach(f"{promise} changed what it did later, from label {count} on. {repair}")


def honest_band(subject: Subject) -> str:
    rng, probed = generator(0, "outside"), 0
    repair = "A stream may skip such points. Widen the band to cover the rule, or leave it at 1."

    def offer(learner: Learner) -> None:
        nonlocal probed
        edge = learner.band * (1 + 1e-5)
        if edge >= 1 or not learner.v.any():
            return
        for margin in edge ** np.array([1, 1, rng.random() ** 0.25, rng.random()]):  # most near the edge
            probed += 1
            if learner.asks(point_at_margin(rng, _direction(learner), rng.choice([-1, 1]) * margin)):
                raise Breach(
                    f"it asked about a point with |v·x|/‖v‖ = {margin:.6g}, outside its band of "
                    f"{learner.band:.6g}. {repair}"
                )

    _require_no_effect(subject, offer, "points outside the band", repair)
    return f"it ignored {probed} points outside its band" if probed else "it promises no band"


def mistake_driven(subject: Subject) -> str:
    if not subject.new().mistake_driven:
        return "it does not promise this"
    rng, repair = generator(0, "correct"), "A stream may skip such points. Set mistake_driven = False."

    def offer(learner: Learner) -> None:
        points = [uniform_point(rng, subject.dim)]
        if learner.v.any():  # a rule that learns from correct points most likely does so near the boundary
            points.append(point_at_margin(rng, _direction(learner), 10 ** rng.uniform(-6, -1)))
        for x in points:
            if learner.band < 1 or not learner.asks(x):
                raise Breach("it is mistake_driven, so it must ask for every label and leave its band at 1.")
            if (margin := x @ subject.target) * (x @ learner.v) > 0:
                learner.learn(x, math.copysign(1.0, margin))

    _require_no_effect(subject, offer, "correctly classified points", repair)
    return "it asked for every label, and only mistakes changed it"


def broken_promise(cls: type[Learner], settings: Mapping[str, Any], dim: int, noisy: bool) -> str:
    """Why no point may be skipped for this learner, or "" if its promises hold. Each is tested once."""
    if cls.__module__ in TESTED:
        return ""
    if (key := (cls, repr(settings), dim, noisy)) not in _BREACHES:
        subject = Subject(cls, dict(settings), dim, FLIPS if noisy else 0.0)
        try:
            honest_band(subject)
            mistake_driven(subject)
            _BREACHES[key] = ""
        except Breach as breach:
            _BREACHES[key] = str(breach)
    return _BREACHES[key]


class Unpromising(Learner):
    """Passes everything to a learner, but makes none of its promises."""

    def __init__(self, learner: Learner) -> None:
        super().__init__(len(learner.v), learner.rng)
        self.learner = learner

    def call(self, method: Callable[..., Any], *arguments: Any) -> Any:
        result = method(*arguments)
        self.v = self.learner.v
        return result

    def start(self, x: Vector, y: float) -> None:
        self.call(self.learner.start, x, y)

    def asks(self, x: Vector) -> bool:
        return self.call(self.learner.asks, x)

    def choose(self, x: Vector) -> Vector:
        return self.call(self.learner.choose, x)

    def learn(self, x: Vector, y: float) -> None:
        self.call(self.learner.learn, x, y)


def promise_note(name: str, breach: str) -> str:
    return f"{name} fails the check of its promises, so no point is skipped for it: {breach}"

"""Tests that a problem keeps the contract of `Problem`. The tests sample: they find breaches, not proofs."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from halfspaces.errors import ProblemError
from halfspaces.geometry.sphere import unit
from halfspaces.problem import Problem
from halfspaces.runtime.catalog import checked_settings
from halfspaces.runtime.progress import beat
from halfspaces.simulator.draws import point_at_margin
from halfspaces.simulator.promises import SIGNIFICANCE, Breach, Finding
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.world import ERROR, LABEL, TEST_POINTS, Bridge, new_problem, next_point
from halfspaces.stats.intervals import share
from halfspaces.stats.seeds import generator

POINTS, MOST_NUMBERS = 20_000, 10**7
ANGLES = (0.03, 0.1, 0.3, 1.0, 2.0)  # of the hypotheses on which the error is tested
TOLERANCE = 0.01  # of an error's formula, as a share of its value
CLEAR_LEAD = 0.15  # noise may favour another halfspace, but a lead this large means another target


class Sample:
    """Points and labels from the start of a trial, by the same calls that the simulator makes."""

    def __init__(self, cls: type[Problem], dim: int, settings: Mapping[str, Any], size: int = POINTS) -> None:
        rng = generator(0, "problem")
        self.recipe = cls, dim, settings
        self.bridge = Bridge(new_problem(cls, dim, rng, **settings), rng)
        if not self.bridge.traits.skippable:
            next_point(self.bridge.world(Noise()), self.bridge.u, 1.0, 1.0)  # which sets a moving target
        self.u = self.bridge.u.copy()
        self.x = self.bridge.draw(rng, min(size, MOST_NUMBERS // dim))
        self.y = np.array([self.ask(LABEL, x) for x in self.x])

    def ask(self, request: int, vector: np.ndarray) -> float:
        beat()
        self.bridge.vector[:] = vector
        self.bridge(request)
        return self.bridge.numbers.item(0)

    def wrong(self, v: np.ndarray) -> np.ndarray:
        return (self.x @ v >= 0) != (self.y > 0)


def sound_values(sample: Sample) -> str:
    sample.ask(ERROR, sample.u)
    sample.bridge.require_the_same_target()
    return f"{len(sample.y)} finite points, with labels of 1 or -1"


def repeatable(sample: Sample) -> str:
    first, second = (Sample(*sample.recipe, size=500) for _ in range(2))
    for part, name in (("u", "targets"), ("x", "points"), ("y", "labels")):
        if not np.array_equal(getattr(first, part), getattr(second, part)):
            raise Breach(f"the same seed gave different {name}. Draw all randomness from rng.")
    return "the same seed gave the same target, points and labels"


def labels_follow_the_target(sample: Sample) -> str:
    half = len(sample.y) // 2
    fitted = np.linalg.lstsq(sample.x[:half, :200], sample.y[:half])[0]
    rival = np.pad(fitted, (0, len(sample.u) - len(fitted)))
    own, other = (
        share(int(sample.wrong(v)[half:].sum()), len(sample.y) - half, SIGNIFICANCE)
        for v in (sample.u, rival)
    )
    if own.low > min(other.high + CLEAR_LEAD, 0.5):
        raise Breach(
            f"sign(u·x) gets {own.value:.0%} of the labels wrong, and a fitted halfspace {other.value:.0%}. "
            "The error is measured against self.u, so set that to the target."
        )
    return f"{own.value:.1%} of the labels differ from sign(u·x)"


def true_error(sample: Sample) -> str:
    if sample.bridge.traits.sampled_error:
        return f"it has no formula for its own points, so its error is estimated on {TEST_POINTS} of them"
    rng, n = generator(0, "hypotheses"), len(sample.y)
    for angle in (0.0, *ANGLES):
        v = unit(point_at_margin(rng, sample.u, np.cos(angle)))
        differ = (sample.x @ v >= 0) != (sample.x @ sample.u >= 0)
        if sample.bridge.problem.excess:  # where the two differ, v's losses less its gains
            lost, gained = (
                share(int(np.sum(differ & sample.wrong(w))), n, SIGNIFICANCE) for w in (v, sample.u)
            )
            value, low, high = lost.value - gained.value, lost.low - gained.high, lost.high - gained.low
        else:
            value, low, high = share(int(differ.sum()), n, SIGNIFICANCE)
        stated = sample.ask(ERROR, v)
        if not low - TOLERANCE * stated <= stated <= (high + TOLERANCE * stated if angle else 1e-12):
            raise Breach(
                f"at {angle:g} radians from the target, error gives {stated:.4g}, but counting on {n} points "
                f"gives {value:.4g}. If it is an excess error under noise, set excess = True."
            )
    return f"it is 0 at the target, and agrees with counting at {len(ANGLES)} other hypotheses"


CHECKS = {
    "sound values": sound_values,
    "repeatable": repeatable,
    "labels follow the target": labels_follow_the_target,
    "true error": true_error,
}


def check_problem(cls: type[Problem], dim: int, settings: Mapping[str, Any] = {}) -> Iterator[Finding]:
    """The CHECKS in order, up to the first breach: each relies on those before it."""
    name, settings = next(iter(CHECKS)), checked_settings(cls, settings, dim)
    try:
        sample = Sample(cls, dim, settings)
        for name, check in CHECKS.items():
            yield Finding(name, True, check(sample))
    except (Breach, ProblemError) as breach:
        yield Finding(name, False, str(breach))

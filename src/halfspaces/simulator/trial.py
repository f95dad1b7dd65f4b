"""One trial: a learner against one target, until it reaches each ε or spends its budget."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halfspaces.errors import InputError
from halfspaces.learner import Learner, Vector
from halfspaces.problem import Problem
from halfspaces.runtime import progress
from halfspaces.simulator.compiler import compiled_feed, is_compiled
from halfspaces.simulator.relay import Calls, Relay
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import COLUMNS, COUNTS, Budget, feed
from halfspaces.simulator.world import Bridge, slab_noise_of, unit_target

NO_NOISE, USUAL_BUDGET = Noise(), Budget()


class Outcome(NamedTuple):
    """The counts at the first time the error was ≤ ε or, if that was never `reached`, at the end."""

    epsilon: float
    reached: bool
    labels: int
    samples: int
    mistakes: int
    updates: int
    error: float


class Trial(NamedTuple):
    outcomes: list[Outcome]  # by descending ε
    trace: dict[str, NDArray[np.float64]]  # the stream's COLUMNS, at each change of v or of the band


def run_trial(
    learner: Learner,
    rng: np.random.Generator,
    epsilons: Sequence[float],
    *,
    budget: Budget = USUAL_BUDGET,
    noise: Noise = NO_NOISE,
    target: Vector | None = None,
    literal: bool = False,
    plain: bool = False,
    trace: int = 0,
    problem: Problem | None = None,
    checkpoints: Sequence[float] | Vector = (),
) -> Trial:
    """Run a fresh learner on the stream that `rng` gives, whose first draw is the target if none is given.

    A `problem` from `world.new_problem` stands in for the sphere and its `target`. `literal` offers every
    point, and `plain` never compiles. `trace` is how many changes to record, from the first. With ascending
    `checkpoints` instead, the trace spans the whole trial, and holds what `error_after` needs for them.
    Only after a `plain` run does a compiled learner hold its final state.
    """
    if problem is None:
        problem = Problem(len(learner.v), rng if target is None else np.random.default_rng(0))
        problem.u = problem.u if target is None else unit_target(target, len(learner.v))
    elif target is not None or (noise.rate and type(problem).label is not Problem.label):
        raise InputError("a problem brings its own target and labels, so it takes no `target` or `noise`")
    bridge = Bridge(problem, rng)
    rate, slab, one_sided = noise if noise.rate else slab_noise_of(problem)
    # Compiled code keeps the types of its first call.
    world = bridge.world(Noise(float(rate), float(slab), bool(one_sided)))
    budget = Budget(*map(float, budget))
    descending, marks = sorted(map(float, epsilons), reverse=True), np.array(checkpoints, dtype=float)
    trace = COUNTS * len(marks) + 2 if len(marks) else trace
    history = np.empty((trace, len(COLUMNS)))
    run = compiled_feed if is_compiled(Relay) and not plain else feed
    if run is compiled_feed and not is_compiled(type(learner)):
        learner = Relay(Calls(learner))
    rows, changes = run(
        learner, rng, world, np.array(descending), budget, literal, history, marks, progress.pulse
    )
    bridge.require_the_same_target()
    ends = rows.tolist()
    outcomes = [
        Outcome(epsilon, error <= epsilon, int(labels), int(samples), int(mistakes), int(updates), error)
        for epsilon, (labels, samples, mistakes, updates, error, *_) in zip(descending, ends, strict=True)
    ]
    return Trial(outcomes, dict(zip(COLUMNS, history[:changes].T, strict=True)) if trace else {})


def checkpoints(most: float, per_decade: int) -> Vector:
    """Whole numbers from 1 to `most`, evenly spaced on a logarithmic axis.

    >>> checkpoints(50, per_decade=2).tolist()
    [1.0, 3.0, 10.0, 32.0, 50.0]
    """
    steps = np.arange(math.ceil(per_decade * math.log10(most)))
    return np.unique(np.append(np.round(10 ** (steps / per_decade)), most))


def error_after(trace: dict[str, Vector], count: str, values: ArrayLike) -> Vector:
    """The error when `count`, such as "labels", was at each of the trace's checkpoints `values`.

    Past the trial's end it is the last error.
    """
    return np.asarray(trace["error"])[np.searchsorted(trace[count], values, side="right") - 1]

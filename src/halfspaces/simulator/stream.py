"""The loop that feeds a learner: literally, or skipping the points that it promises to ignore.

Skipping is exact, by thinning. Write w·x = sin ψ, so that ψ has density c·cos^(d−2) ψ ≤ c. Each point is
  - with probability 2c·asin(s), a draw of ψ uniform on the band, kept with probability cos^(d−2) ψ;
  - with probability θ/π, a draw from the error region, kept if it falls outside the band;
  - otherwise, and when not kept, a correctly classified point outside the band, which nobody needs.
Only kept points of the first kind are built. Those of the second kind are only counted. When θ > π/2, the
same is done for the target −u, whose mistakes are the correct points.

That needs uniform points and a fixed target, but holds for any labels. Elsewhere every point is drawn.
"""

import math
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.random import Generator
from numpy.typing import NDArray

from halfspaces.geometry.vectors import combine, distance, dot, norm
from halfspaces.learner import Learner, Vector
from halfspaces.runtime import progress
from halfspaces.runtime.callbacks import allow_ctrl_c
from halfspaces.simulator import draws
from halfspaces.simulator.slab_noise import label
from halfspaces.simulator.world import ERROR, LABEL, World, ask, count_mistakes, next_point

COLUMNS = ("labels", "samples", "mistakes", "updates", "error", "band", "length")
COUNTS = 4  # the first columns


class Budget(NamedTuple):
    """A trial that uses up any of these ends there, censored."""

    labels: float = 1e5
    updates: float = math.inf
    samples: float = 1e20
    draws: float = 1e8  # points really built: this ends a learner that has stopped asking


@register_jitable
def _record(table: NDArray[np.float64], row: int, values: tuple[float, ...]) -> None:
    for column in range(len(values)):  # assigning the whole row would take numba seconds to compile
        table[row, column] = values[column]


@register_jitable
def _passes(checkpoints: Vector, upcoming: Vector, state: tuple[float, ...]) -> bool:
    """Whether a count has gone past a checkpoint since the last call."""
    passed = False
    for count in range(COUNTS):
        while upcoming[count] < len(checkpoints) and checkpoints[int(upcoming[count])] < state[count]:
            upcoming[count] += 1
            passed = True
    return passed


def feed(
    learner: Learner,
    rng: Generator,
    world: World,
    epsilons: Vector,
    budget: Budget,
    literal: bool,
    trace: NDArray[np.float64],
    checkpoints: Vector,
    pulse: Vector,
) -> tuple[NDArray[np.float64], int]:
    """The COLUMNS when the error first reached each descending ε, or else at the end; and a count of
    the changes to v or the band, which also go into `trace` while it has room. Given `checkpoints`, only
    the first and last states count, and those in force when one of the counts is at a checkpoint."""
    u, noise, dim = world.u, world.noise, len(world.u)
    density = math.exp(math.lgamma(dim / 2) - math.lgamma((dim - 1) / 2)) / math.sqrt(math.pi)
    rows, reached, changes = np.empty((len(epsilons), len(COLUMNS))), 0, 0
    upcoming = np.zeros(COUNTS)  # each count's place among the checkpoints
    may_skip = not (literal or world.own_points)
    to_next_mistake = may_skip and learner.mistake_driven and noise.rate == 0 and not world.own_labels
    sample_limit = min(budget.samples, budget.labels) if learner.mistake_driven else budget.samples

    w = np.zeros(dim)
    if world.own_points:
        next_point(world, w, 1.0, 1.0)
        x = world.vector.copy()
    else:
        x = draws.uniform_point(rng, dim)
    learner.start(x, ask(world, LABEL, x) if world.own_labels else label(rng, u, x, noise))
    labels, samples, drawn, mistakes, updates = 1.0, 1.0, 1.0, 0.0, 0.0
    skipped, not_kept = 0.0, 0.0
    v, error = learner.v.copy(), 0.5
    theta, acute, length, band, edge, in_band, skipping = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, False
    changed = True

    while True:
        spent = labels >= budget.labels or updates >= budget.updates
        spent = spent or samples >= sample_limit or drawn >= budget.draws
        if changed or spent:
            if skipping:
                wrong = count_mistakes(world, rng, skipped, acute / math.pi / (1 - in_band), acute, band)
                mistakes += wrong if acute == theta else skipped + not_kept - wrong
            combine(0.0, v, 1.0, learner.v)
            band, length, skipped, not_kept, changed = learner.band, norm(v), 0.0, 0.0, False
            if not (length < math.inf and band >= 0):
                raise FloatingPointError("the hypothesis is not finite, or the band is not a number ≥ 0")
            combine(0.0, w, 1 / length if length else 0.0, v)
            theta = 2 * math.atan2(distance(u, 1.0, w), distance(u, -1.0, w))
            error, edge = theta / math.pi, math.asin(min(band, 1.0))
            in_band, acute = 2 * density * edge, min(theta, math.pi - theta)
            skipping = may_skip and length > 0 and in_band + acute / math.pi < 1
            if world.own_error and length > 0:
                error = ask(world, ERROR, w)

            state = (labels, samples, mistakes, updates, error, band, length)
            if len(checkpoints) and not _passes(checkpoints, upcoming, state) and changes > 1:
                changes -= 1  # no checkpoint needs the state before this one
            if changes < len(trace):
                _record(trace, changes, state)
            changes += 1
            while reached < len(epsilons) and (error <= epsilons[reached] or spent):
                _record(rows, reached, state)
                reached += 1
            if reached == len(epsilons):
                return rows, changes

        drawn += 1
        pulse[progress.BEATS] += 1
        if int(drawn) % 16 == 0:
            pulse[progress.LABELS], pulse[progress.ERROR] = labels, error
            allow_ctrl_c()
        if to_next_mistake and length > 0 and math.sin(theta) > 1e-15:
            wait = min(draws.failures_before_success(rng, theta / math.pi), sample_limit - samples)
            samples, labels = samples + wait, labels + wait
            if samples >= sample_limit:
                continue
            x = draws.mistaken_point(rng, u, w, theta)
        elif skipping:
            wait = min(draws.failures_before_success(rng, in_band), sample_limit - samples)
            samples, skipped = samples + wait, skipped + wait
            if samples >= sample_limit:
                continue
            t, level = math.sin(edge * (2 * rng.random() - 1)), rng.random()
            if level > 1 - dim * t * t and level > (1 - t * t) ** (dim / 2 - 1):  # the cheap bound first
                samples, not_kept = samples + 1, not_kept + 1
                continue
            x = draws.point_at_margin(rng, w, t)
        elif world.own_points:
            most = min(sample_limit - samples, budget.draws - drawn + 1)
            passed, wrong, found = next_point(world, w, 1.0 if literal else band, np.ceil(most))
            samples, mistakes, drawn = samples + passed, mistakes + wrong, drawn + passed
            if not found:
                drawn -= 1
                continue
            x = world.vector.copy()
        else:
            x = draws.uniform_point(rng, dim)

        samples += 1
        mistakes += (dot(w, x) >= 0) != (dot(u, x) >= 0)
        if learner.asks(x):
            x = learner.choose(x)
            learner.learn(x, ask(world, LABEL, x) if world.own_labels else label(rng, u, x, noise))
            labels += 1
            moved = distance(v, 1.0, learner.v) != 0
            updates += moved
            changed = moved or learner.band != band or world.drifts

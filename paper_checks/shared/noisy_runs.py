"""The shipped DKM under random flips: whole runs, and quadrature over one label."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import betaincinv

from halfspaces.geometry.points import Draw, updated
from halfspaces.geometry.sphere import band_probability
from halfspaces.learner import Vector
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from paper_checks.shared.our_runs import NEVER

MOST_LABELS = 2000  # a run that is cut off there has not arrived
MOST_RUNS = 200  # enough, since no bound here is nearly tight
HEIGHTS, SLICE_POINTS = 12, 200


def arrives(
    rng: Generator, runs: int, d: int, eta: float, R: int, L: float, epsilon: float
) -> Iterator[bool]:
    """Whether the error is at most ε at some moment within L labels."""
    budget = Budget(min(L, MOST_LABELS))
    for _ in range(min(runs, MOST_RUNS)):
        yield run_trial(DKM(d, rng, R), rng, [epsilon], budget=budget, noise=Noise(eta)).outcomes[0].reached


def wide_at_halving(
    rng: Generator, runs: int, d: int, eta: float, R: int, H: int, epsilon: float
) -> Iterator[bool]:
    """Whether the error is above ε between the H-th halving and the next, if that is within 100 labels."""
    budget = Budget(100)
    for _ in range(min(runs, MOST_RUNS)):
        trace = run_trial(DKM(d, rng, R), rng, [NEVER], budget=budget, noise=Noise(eta), trace=101).trace
        halvings = np.round(-np.log2(trace["band"] * math.sqrt(d)))
        yield bool(np.any(trace["error"][halvings == H] > epsilon))


class Label(NamedTuple):
    before: float  # 1 − u·v
    after: Vector  # the same after each outcome
    chances: Vector
    agrees: float  # the chance that the label leaves v alone


def _midpoints(count: int) -> Vector:
    return (np.arange(count) + 0.5) / count


@cache
def one_noisy_label(d: int, eta: float, theta: float, s: float) -> Label:
    """The outcomes on a grid of equally likely points of the band, each with both labels. It needs d ≥ 3."""
    heights = np.sqrt(betaincinv(1 / 2, (d - 1) / 2, _midpoints(HEIGHTS) * band_probability(d, s)))
    across = 2 * betaincinv(d / 2 - 1, d / 2 - 1, _midpoints(SLICE_POINTS)) - 1
    a, xi = (axis.ravel() for axis in np.meshgrid(heights, across))
    v, normal, rest = np.eye(d)[:3]
    in_slice = np.outer(xi, normal) + np.outer(np.sqrt(1 - xi**2), rest)
    x = np.outer(a, v) + np.sqrt(1 - a**2)[:, None] * in_slice
    u = math.cos(theta) * v + math.sin(theta) * normal
    learner = DKM(d, np.random.default_rng(0))
    after = np.concatenate([updated(learner, Draw(target, v, x)) for target in (u, -u)])
    chances = np.repeat([1 - eta, eta], len(x)) / len(x)
    return Label(float(1 - u @ v), 1 - after @ u, chances, float(chances @ np.all(after == v, axis=1)))

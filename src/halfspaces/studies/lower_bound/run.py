"""The perceptron's error against its updates under several query rules, with Lemma 5 checked on each."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.geometry.vectors import combine, distance, dot, norm
from halfspaces.learner import Learner, Vector
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.learners.perceptron import Perceptron
from halfspaces.runtime.progress import progress
from halfspaces.runtime.settings import MIN_EPSILON
from halfspaces.simulator.draws import radius_in_plane, uniform_point
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.seeds import generator

RULES = ("all", "band", "random", "oracle", "modified")
WINDOWS_PER_DECADE = 3


class OraclePerceptron(Perceptron):
    """Knows the target u, and updates on whichever of `choices` random mistakes leaves v nearest to it.

    It cheats, to show that Theorem 1 binds every rule. With all mistakes to choose from, it would usually
    land on u in its first update, and end there.
    """

    compiled = True

    def __init__(self, dim: int, rng: np.random.Generator, u: Vector, choices: int) -> None:
        super().__init__(dim, rng)
        self.u, self.choices = u, choices

    def choose(self, x: Vector) -> Vector:
        """Only a mistake's part in the plane of u and v decides. The part outside it is taken from x."""
        u, v = self.u, self.v
        along = dot(u, v)
        across = distance(v, along, u)
        theta = math.atan2(across, along)
        least, forward, back = math.inf, 0.0, 0.0
        for _ in range(self.choices):
            radius, angle = radius_in_plane(self.rng, len(u)), theta * self.rng.random()
            a = radius * math.sin(angle)  # along u
            b = radius * math.cos(angle)  # against v's part across u
            squared_tangent = ((across - b) ** 2 + 1 - radius**2) / (along + a) ** 2
            if squared_tangent < least:
                least, forward, back = squared_tangent, a, b
        point = x.copy()
        sideways = (dot(v, x) - along * dot(u, x)) / across**2
        combine(1.0, point, sideways * along - dot(u, x), u)
        combine(1.0, point, -sideways, v)
        combine(math.sqrt(max(1 - forward**2 - back**2, 0.0)) / norm(point), point, -back / across, v)
        combine(1.0, point, forward + back * along / across, u)
        return point


def measure(
    dim: int, updates: int, trials: int, oracle_choices: int, seed: int, plain: bool, windows: Path
) -> None:
    rows, budget = [], Budget(labels=math.inf, updates=updates, draws=math.inf)
    for rule, index in progress([*product(RULES, range(trials))], "trials"):
        stream = generator(seed, "lower bound", dim, index)
        u, rng = uniform_point(stream, dim), generator(seed, "lower bound", dim, index, rule)
        learner = new_learner(rule, rng, u, oracle_choices)
        _, trace = run_trial(
            learner, stream, [MIN_EPSILON], budget=budget, target=u, plain=plain, trace=updates + 1
        )
        trial = {"dim": dim, "rule": rule, "trial": index}
        rows += [trial | window for window in by_window(math.pi * trace["error"], trace["length"])]
    pd.DataFrame(rows).to_csv(windows, index=False)


def new_learner(rule: Any, rng: np.random.Generator, u: Vector, choices: int) -> Learner:
    if rule == "modified":
        return ModifiedPerceptron(len(u), rng)
    learner = OraclePerceptron(len(u), rng, u, choices) if rule == "oracle" else Perceptron(len(u), rng, rule)
    # A correct label changes nothing, and labels are not counted here. So only mistakes need be offered.
    learner.mistake_driven = True
    return learner


def by_window(theta: Vector, length: Vector) -> Iterator[dict[str, float]]:
    """Summarise θ and ‖v‖ after k = 0, 1, … updates, over windows of k of equal width on a log scale.

    A step is *kept* if its update does not worsen the angle. Only those are bound by Lemma 5 and Theorem 1.
    """
    ends = np.round(10 ** (np.arange(1, 10 * WINDOWS_PER_DECADE) / WINDOWS_PER_DECADE)).astype(int)
    for start, end in pairwise([0, *ends[ends < len(theta) - 1], len(theta) - 1]):
        angles, sine = theta[start:end], np.sin(theta[start:end])
        kept = np.flatnonzero(theta[start + 1 : end + 1] <= angles)
        lemma_5 = sine[kept] / np.minimum(1 / 3, 1 / (5 * length[start + kept]))
        theorem_1 = sine * 5 * np.sqrt(np.arange(start, end) + length[0] ** 2)
        yield {
            "start": start,
            "updates": end,
            "error": theta[end] / math.pi,
            "lowest": angles.min() / math.pi,
            "lowest_kept": angles[kept].min(initial=math.inf) / math.pi,
            "kept": len(kept),
            "below_envelope": np.sum(theorem_1 < 1),
            "violations": np.sum(np.minimum(lemma_5, theorem_1[kept]) < 1),
            "lemma_5": lemma_5.min(initial=math.inf),
            "theorem_1": theorem_1[kept].min(initial=math.inf),
        }

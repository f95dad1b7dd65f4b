"""A learner and a stream, ready for any number of seeded trials."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from halfspaces.learner import Learner, Vector
from halfspaces.problem import Problem
from halfspaces.simulator.compiler import is_compiled
from halfspaces.simulator.promises import broken_promise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import Trial, run_trial
from halfspaces.simulator.world import TEST_POINTS, new_problem, slab_noise_of, traits_of
from halfspaces.stats.seeds import generator


@dataclass(frozen=True)
class Setup:
    """Trials of one `purpose` and index share their target and first example, whatever the learner."""

    learner: type[Learner]
    settings: Mapping[str, Any]
    dim: int
    seed: int
    #: Labels; or updates, where a learner that pays for every point is skipped from mistake to mistake.
    max_steps: float
    #: Points really drawn. This ends a learner that has stopped asking.
    max_points: float
    max_labels: float = math.inf
    literal: bool = False
    plain: bool = False
    purpose: str = "trial"
    problem: type[Problem] = Problem
    problem_settings: Mapping[str, Any] = field(default_factory=dict)
    #: Points that pass by, drawn or skipped.
    max_samples: float = Budget().samples

    @cached_property
    def noisy(self) -> bool:
        """Whether it may be that no halfspace fits all the labels."""
        traits = traits_of(self.problem)
        if traits.own_labels or traits.drifts:
            return True
        return slab_noise_of(self.new_problem(self._stream(0))).rate > 0

    @cached_property
    def broken_promise(self) -> str:
        """If it is not "", the learner is offered every point."""
        return broken_promise(self.learner, self.settings, self.dim, self.noisy)

    @property
    def is_literal(self) -> bool:
        return self.literal or bool(self.broken_promise)

    def method(self) -> dict[str, str]:
        """How its trials are run and measured, in the words that outputs use."""
        traits = traits_of(self.problem)
        return {
            "stream": "skipping" if traits.skippable and not self.is_literal else "literal",
            "code": "compiled" if is_compiled(self.learner) and not self.plain else "plain",
            "error_from": f"{TEST_POINTS} test points" if traits.sampled_error else "formula",
        }

    def new_problem(self, rng: np.random.Generator) -> Problem:
        return new_problem(self.problem, self.dim, rng, **self.problem_settings)

    def new_learner(self, index: int) -> Learner:
        rng = generator(self.seed, self.purpose, self.dim, index, "learner")
        learner = self.learner(self.dim, rng, **self.settings)
        if self.broken_promise:
            learner.mistake_driven = False
        return learner

    def target(self, index: int) -> Vector:
        return self.new_problem(self._stream(index)).u

    def _stream(self, index: int) -> np.random.Generator:
        return generator(self.seed, self.purpose, self.dim, index)

    def run(
        self,
        index: int,
        epsilons: Sequence[float],
        trace: int = 0,
        learner: Learner | None = None,
        checkpoints: Sequence[float] | Vector = (),
    ) -> Trial:
        """Trial number `index`. `learner` stands in for `new_learner(index)`."""
        learner = self.new_learner(index) if learner is None else learner
        labels, updates = min(self.max_labels, self.max_steps), math.inf
        if learner.mistake_driven and not self.noisy and traits_of(self.problem).skippable:
            labels, updates = self.max_labels, self.max_steps
        rng = self._stream(index)
        return run_trial(
            learner,
            rng,
            epsilons,
            budget=Budget(labels, updates, self.max_samples, self.max_points),
            literal=self.is_literal,
            plain=self.plain,
            trace=trace,
            problem=self.new_problem(rng),
            checkpoints=checkpoints,
        )

"""What a learner costs in time and memory, apart from the simulator."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import cloudpickle

from halfspaces.geometry.sphere import angle
from halfspaces.learner import Learner, Vector
from halfspaces.simulator.promises import Unpromising
from halfspaces.simulator.setup import Setup

# A compiled learner is metered as plain Python, like the others, so only on the start of its trial.
# Its state is a fixed set of numbers and arrays.
COMPILED_STEPS, COMPILED_POINTS = 1_000, 20_000


class Meter(Unpromising):
    """Keeps a learner's promises, and reads its costs each time that it first reaches an ε."""

    def __init__(self, learner: Learner, target: Vector, epsilons: list[float]) -> None:
        super().__init__(learner)
        self.target, self.epsilons = target, epsilons
        self.mistake_driven, self.v, self.band = learner.mistake_driven, learner.v, learner.band
        self.seconds, self.labels = 0.0, 0
        self.readings: list[dict[str, float]] = []

    def call(self, method: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = method(*arguments)
        self.seconds += time.perf_counter() - start
        self.v, self.band = self.learner.v, self.learner.band
        return result

    def start(self, x: Vector, y: float) -> None:
        super().start(x, y)
        self.labels += 1

    def learn(self, x: Vector, y: float) -> None:
        super().learn(x, y)
        self.labels += 1
        if self.v.any():
            self.read(float(angle(self.target, self.v)) / math.pi)

    def read(self, error: float) -> None:
        for _ in range(len(self.readings), sum(error <= epsilon for epsilon in self.epsilons)):
            state = {name: part for name, part in vars(self.learner).items() if name != "rng"}
            microseconds = 1e6 * self.seconds / self.labels
            self.readings.append({"microseconds": microseconds, "memory": len(cloudpickle.dumps(state))})


def costs(setup: Setup, epsilons: list[float]) -> list[dict[str, float]]:
    """In the first trial, at each descending ε or else at its end: the time in the learner's methods
    per label handed to it, and the pickled size of its attributes in bytes."""
    if vars(setup.learner).get("compiled"):
        steps, points = min(setup.max_steps, COMPILED_STEPS), min(setup.max_points, COMPILED_POINTS)
        setup = replace(setup, max_steps=steps, max_points=points)
    meter = Meter(setup.new_learner(0), setup.target(0), epsilons)
    setup.run(0, epsilons, learner=meter)
    meter.read(error=0)
    return meter.readings

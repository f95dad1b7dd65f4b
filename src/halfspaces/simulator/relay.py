"""Lets the compiled stream feed a learner that is plain Python. One compilation serves all such learners."""

import numpy as np

from halfspaces.geometry.vectors import combine
from halfspaces.learner import Learner, Vector
from halfspaces.runtime.callbacks import Callback, call_back

START, ASKS, LEARN = range(3)


class Calls(Callback):
    """The Python side. Arguments and results pass through arrays that the relay shares."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self.number, self.band = learner, np.zeros(1), np.ones(1)
        self.x, self.v = np.zeros((2, len(learner.v)))

    def __call__(self, request: int) -> None:
        if request == ASKS:
            x = self.x.copy()
            self.number[0] = wanted = bool(self.learner.asks(x))
            if wanted:
                self.x[:] = self.chosen = self.learner.choose(x)
        elif request == START:
            self.learner.start(self.x.copy(), self.number.item())
        else:
            self.learner.learn(self.chosen, self.number.item())
        self.v[:], self.band[0] = self.learner.v, self.learner.band


class Relay(Learner):
    compiled = True

    def __init__(self, calls: Calls) -> None:
        self.calls, self.x, self.v, self.number = calls, calls.x, calls.v, calls.number
        self.band, self.new_band, self.mistake_driven = 1.0, calls.band, bool(calls.learner.mistake_driven)

    def start(self, x: Vector, y: float) -> None:
        combine(0.0, self.x, 1.0, x)
        self.number[0] = y
        call_back(self.calls, START)
        self.band = self.new_band[0]

    def asks(self, x: Vector) -> bool:
        combine(0.0, self.x, 1.0, x)
        call_back(self.calls, ASKS)
        combine(0.0, x, 1.0, self.x)  # the point that the learner chose
        return self.number[0] > 0

    def learn(self, x: Vector, y: float) -> None:
        self.number[0] = y
        call_back(self.calls, LEARN)
        self.band = self.new_band[0]

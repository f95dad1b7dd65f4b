"""Two ways to test the shipped Winnow: against an adversary, and on random examples."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import winnow_mistakes
from halfspaces.similarity.winnow import Winnow

Features = Callable[[np.ndarray], np.ndarray]  # a row for each point


def forced_mistakes(n_features: int, margin: float) -> int:
    """Feature 0 has the margin. The rest are ±1, chosen so that Winnow's score is only just wrong."""
    winnow = Winnow(n_features, margin)
    for _ in range(int(2 * winnow_mistakes(n_features, margin))):  # even a broken learner must stop
        sizes = np.abs(winnow.weights)
        score, unused = winnow.weights[0] * margin, sizes[1:].sum()
        if score > unused:
            break
        x = np.r_[margin, np.where(winnow.weights[1:] < 0, -1.0, 1.0)]
        order = 1 + np.argsort(-sizes[1:].round(12), kind="stable")
        for j, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
            unused -= size
            if score <= 1e-12 and score + size <= unused - 1e-12:
                score += size
            else:
                score, x[j] = score - size, -x[j]
        winnow.learn(x[None], np.ones(1))
    return winnow.mistakes


def errs_when_stopped(rng: Generator, problem: Planted, features: Features, m: int, margin: float) -> bool:
    """Whether Winnow errs on a new point, after a uniformly random number of labels below m."""
    points = problem.draw(rng, int(rng.integers(m)) + 1)
    x, y = features(points), problem.y[points]
    winnow = Winnow(x.shape[1], margin)
    winnow.learn(x[:-1], y[:-1])
    return y[-1] * (x[-1] @ winnow.weights) <= 0

"""Two ways to test the shipped Winnow: against an adversary, and on random examples."""

from collections.abc import Callable, Iterator
from math import ceil

import numpy as np
from numpy.random import Generator

from halfspaces.audit.notation import Names
from halfspaces.similarity.planted import BLANK, TIE, Planted
from halfspaces.similarity.sample_sizes import plan, winnow_mistakes
from halfspaces.similarity.winnow import Winnow

#: Plain averaging errs on 27% of this planted problem, which is more than ε + e.
HARD: Names = {"epsilon": 0.005, "gamma": 1.5, "tau": 0.1, "e": 0.2, "delta": 0.5}
#: A stricter request there, for the false variants, whose runs are short.
STRICT = [{"gamma": 1, "e": 0.1, "delta": 0.1}]
#: Where a run takes at most some seconds.
AFFORDABLE = ["e > 0", "delta > 0", "1 <= J == floor(J)"]
AFFORDABLE += ["1 <= n == floor(n)", "1 <= m == floor(m) <= 1e6", "n*m*J <= 1e9", "n*J <= 1e6"]
#: Where a planted problem exists too.
RUNNABLE = ["0 < gamma <= 2", "tau > 0", "0 <= epsilon <= 1 - 2*tau", *AFFORDABLE]
BLOCK = 20  # points whose features are held at once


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


def one_run(
    rng: Generator, epsilon: float, gamma: float, tau: float, J: int, n: int, m: int, r: float, t: float
) -> float:
    problem = Planted(epsilon, gamma, tau, positions=64)
    return _error(rng, problem, problem.draw(rng, n), J, m, r, t)


def one_sided_run(
    rng: Generator, epsilon: float, gamma: float, tau: float, J: int, n: int, m: int, r: float, t: float
) -> float:
    """Negative landmarks are blank. The reasonable positives have the mass τ, and the signed gap γ."""
    problem = Planted(epsilon, 2 * gamma, tau, positions=64)
    landmarks = problem.draw(rng, n)
    landmarks[problem.y[landmarks] < 0] = np.argmax(problem.kind == BLANK)
    return _error(rng, problem, landmarks, J, m, r, t)


def _error(
    rng: Generator, problem: Planted, landmarks: np.ndarray, J: int, m: int, r: float, t: float
) -> float:
    """The exact error of the averaged weights.

    The first similarity is the planted one. Each other is that times a random sign that depends on the point.
    """
    winnow = Winnow(J * len(landmarks), margin=t + r, threshold=t)
    signs = np.c_[np.ones(len(problem.y)), rng.choice([-1.0, 1.0], (len(problem.y), J - 1))]
    for points in np.array_split(problem.draw(rng, m), ceil(m / BLOCK)):
        features = signs[points, :, None] * problem.similarity(points, landmarks)[:, None]
        winnow.learn(features.reshape(len(points), -1), problem.y[points])
    gaps = np.array([problem.gaps(landmarks, weights) for weights in winnow.averaged.reshape(J, -1)])
    return problem.mass @ ((signs * gaps.T).sum(axis=1) <= TIE)


def failures(run: Callable[..., float]) -> Callable[..., Iterator[bool]]:
    def trial(
        rng: Generator,
        runs: int,
        epsilon: float,
        gamma: float,
        tau: float,
        e: float,
        J: int,
        n: int,
        m: int,
        r: float,
        t: float,
    ) -> Iterator[bool]:
        """A run is long, so it counts as twenty."""
        for _ in range(max(runs // 20, 25)):
            yield run(rng, epsilon, gamma, tau, J, n, m, r, t) > epsilon + e

    return trial


fails = failures(one_run)


def planned(field: str, form: str = "slides") -> Callable[..., float]:
    def value(epsilon: float, gamma: float, tau: float, e: float, delta: float, J: int) -> float:
        return getattr(plan(epsilon, gamma, tau, excess=e, delta=delta, similarities=J, form=form), field)

    return value


FIELDS = {
    "n": "landmarks",
    "m": "labels",
    "r": "rate",
    "t": "threshold",
    "s": "s",
    "kappa": "kappa",
    "beta": "beta",
}
#: The library's value for each variable of the theorem.
PLANNED: Names = {name: planned(field) for name, field in FIELDS.items()}

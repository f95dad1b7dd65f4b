"""The experiments on planted problems. A trial that never reaches its goal needs infinitely many."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from math import ceil, inf, log
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.runtime.progress import progress
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.goodness import hinge
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.perceptron import Perceptron
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import labels_needed, landmarks_needed, winnow_mistakes
from halfspaces.similarity.winnow import Winnow
from halfspaces.stats.seeds import generator
from halfspaces.studies.similarity.settings import GuaranteeSettings, ManySettings, ScalingSettings, Target

Row = dict[str, Any]
FEWEST = 16  # landmarks or labels, in the guarantee's sweeps
HIDDEN_GAMMA = 1.4  # of the planted similarity that hides among many, where it has half this gap
HIDDEN_MARGIN = HIDDEN_GAMMA / 2 / 4
TEST_POINTS = 500
BLOCK = 200  # points whose features are held at once


def growing(first: int, last: int, per_doubling: float) -> list[int]:
    """Geometric steps from `first`, ending at `last` itself."""
    steps = first * 2 ** np.arange(0, np.log2(last / first), 1 / per_doubling)
    return sorted({*map(round, steps), last})


def promised_error(problem: Planted, landmarks: np.ndarray) -> float:
    """Of the guarantee's separator, which knows the landmarks' labels, and which are reasonable."""
    return problem.error(landmarks, problem.promised_weights(landmarks), problem.gamma / 4)


def least_hinge(problem: Planted, landmarks: np.ndarray, points: np.ndarray) -> np.ndarray:
    return l1_hinge(problem.similarity(points, landmarks), problem.y[points], 4 / problem.gamma)


def guarantee(seed: int, target: Target, settings: GuaranteeSettings, data: Path) -> None:
    """The landmark guarantee. Every error is exact, over the whole distribution."""
    rows = []
    for pair in progress(settings.problems, "problems"):
        problem = Planted(target.epsilon, pair.gamma, pair.tau, seed=seed)
        asked = landmarks_needed(pair.gamma, pair.tau, target.delta)
        sizes = {"asked": asked, "landmarks": settings.landmarks, "labels": settings.labels}
        shared = pair.model_dump() | target.model_dump() | sizes
        for trial in range(settings.draws):
            landmarks = problem.draw(
                generator(seed, "guarantee", "_separator", pair.gamma, pair.tau, trial), asked
            )
            cell = shared | {"trial": trial, "learner": "promised", "sweep": "landmarks"}
            for n in growing(FEWEST, asked, 1):
                rows.append(cell | {"size": n, "error": promised_error(problem, landmarks[:n])})
        for trial in range(settings.trials):
            rng = generator(seed, "guarantee", "_learners", pair.gamma, pair.tau, trial)
            rows += [shared | {"trial": trial} | row for row in _learners(problem, asked, settings, rng)]
    pd.DataFrame(rows).to_csv(data, index=False)


def _learners(
    problem: Planted, asked: int, settings: GuaranteeSettings, rng: np.random.Generator
) -> Iterator[Row]:
    landmarks = problem.draw(rng, max(asked, settings.landmarks))
    points = problem.draw(rng, max(settings.most_labels, settings.labels))
    y, margin = problem.y[points], problem.gamma / 4

    @cache  # the two sweeps meet at one point
    def fitted(m: int, n: int) -> np.ndarray:
        return least_hinge(problem, landmarks[:n], points[:m])

    def row(learner: str, sweep: str, size: int, used: np.ndarray, weights: np.ndarray) -> Row:
        return {"learner": learner, "sweep": sweep, "size": size, "error": problem.error(used, weights)}

    for n in growing(FEWEST, asked, 1):
        used, winnow = landmarks[:n], Winnow(n, margin)
        for rows in np.array_split(np.arange(settings.labels), n // 1000 + 1):  # to stay in the cache
            winnow.learn(problem.similarity(points[rows], used), y[rows])
        yield row("winnow", "landmarks", n, used, winnow.weights)
        yield row("averaging", "landmarks", n, used, averaging_weights(problem.y[used]))
        if n <= settings.landmarks:
            yield row("l1-hinge", "landmarks", n, used, fitted(settings.labels, n))

    used, winnow = landmarks[: settings.landmarks], Winnow(settings.landmarks, margin)
    promised = problem.promised_weights(used) / 2
    loss = problem.mass @ hinge(problem.gaps(used, promised), margin)
    for start, m in pairwise([0, *growing(FEWEST, settings.most_labels, 1)]):
        winnow.learn(problem.similarity(points[start:m], used), y[start:m])
        bound = 2 * loss + winnow_mistakes(len(used), margin) / m
        yield row("winnow", "labels", m, used, winnow.weights) | {"rate": winnow.mistakes / m, "bound": bound}
        if m <= settings.labels:
            yield row("l1-hinge", "labels", m, used, fitted(m, len(used)))


def scaling(seed: int, target: Target, settings: ScalingSettings, data: Path) -> None:
    """How many landmarks, and how many labels, it takes to reach error ε + δ."""
    goal, rows = target.epsilon + target.delta, []
    for gamma, tau in progress(list(product(settings.gammas, settings.taus)), "landmarks"):
        problem = Planted(target.epsilon, gamma, tau, seed=seed)
        asked = landmarks_needed(gamma, tau, target.delta)
        cell = {"learner": "promised", "gamma": gamma, "tau": tau, "x": 1 / (gamma**2 * tau), "asked": asked}
        for trial in range(settings.trials):
            landmarks = problem.draw(generator(seed, "landmarks needed", gamma, tau, trial), asked)
            enough = (n for n in growing(4, asked, 4) if promised_error(problem, landmarks[:n]) <= goal)
            rows.append(cell | {"needed": next(enough, inf)})

    tau = settings.label_tau
    for gamma in progress(settings.gammas, "labels"):
        problem = Planted(target.epsilon, gamma, tau, seed=seed)
        n = ceil(settings.landmark_factor / (gamma**2 * tau))
        asked = labels_needed(gamma, n, target.delta)
        cell = {"gamma": gamma, "tau": tau, "x": log(n) / gamma**2, "asked": asked}
        for trial in range(settings.trials):
            rng = generator(seed, "labels needed", gamma, n, trial)
            sample = problem.draw(rng, n), problem.draw(rng, settings.most_labels)
            rows.append(cell | {"learner": "winnow", "needed": _winnow_labels(problem, *sample, goal)})
            if n <= settings.hinge_landmarks and trial < settings.hinge_trials:
                rows.append(cell | {"learner": "l1-hinge", "needed": _hinge_labels(problem, *sample, goal)})
    pd.DataFrame(rows).to_csv(data, index=False)


def _winnow_labels(problem: Planted, landmarks: np.ndarray, points: np.ndarray, goal: float) -> float:
    winnow = Winnow(len(landmarks), problem.gamma / 4)
    for start, m in pairwise([0, *growing(1, len(points), 4)]):
        winnow.learn(problem.similarity(points[start:m], landmarks), problem.y[points[start:m]])
        if problem.error(landmarks, winnow.weights) <= goal:
            return m
    return inf


def _hinge_labels(problem: Planted, landmarks: np.ndarray, points: np.ndarray, goal: float) -> float:
    for m in growing(4, len(points), 2):
        if problem.error(landmarks, least_hinge(problem, landmarks, points[:m])) <= goal:
            return m
    return inf


def hidden_features(
    problem: Planted, landmarks: np.ndarray, r: int, n_points: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Fresh points' similarities to the landmarks under all r similarities, and their labels.

    The first two are K ± N, where K is half a planted similarity and N(x, x′) = ξ(x) y′/2 for a random sign
    ξ(x). Their mean is good, but each alone misleads on half of the points. All the others are random signs.
    At r = 1 the only similarity is K.
    """
    points, n = problem.draw(rng, n_points), len(landmarks)
    K = problem.similarity(points, landmarks) / 2
    if r == 1:
        return K, problem.y[points]
    N = np.outer(rng.choice([-0.5, 0.5], n_points), problem.y[landmarks])
    bits = np.unpackbits(rng.integers(256, size=(n_points, r * n // 8 + 1), dtype=np.uint8), axis=1)
    features = (2 * bits[:, : r * n].view(np.int8) - 1).astype(float)
    features[:, : 2 * n] = np.hstack([K + N, K - N])
    return features, problem.y[points]


def many(seed: int, target: Target, settings: ManySettings, data: Path) -> None:
    """One good combination hidden among r similarities, for Winnow and for the perceptron."""
    problem, rows = Planted(0, HIDDEN_GAMMA, 0.5, seed=seed), []
    for r, trial in progress(list(product(settings.counts, range(settings.trials))), "many similarities"):
        cell = {"similarities": r, "bound": winnow_mistakes(r * settings.landmarks, HIDDEN_MARGIN)}
        costs = _costs(problem, r, target.delta, settings, generator(seed, "many similarities", r, trial))
        rows += [cell | {"learner": name, "labels": m, "mistakes": k} for name, m, k in costs]
    pd.DataFrame(rows).to_csv(data, index=False)


def _costs(
    problem: Planted, r: int, goal: float, settings: ManySettings, rng: np.random.Generator
) -> Iterator[tuple[str, float, float]]:
    """Each learner's labels and mistakes until its test error is at most `goal`, on one stream."""
    landmarks, width = problem.draw(rng, settings.landmarks), r * settings.landmarks
    test, test_y = hidden_features(problem, landmarks, r, TEST_POINTS, rng)
    learning: dict[str, Winnow | Perceptron] = {"winnow": Winnow(width, HIDDEN_MARGIN)}
    learning["perceptron"] = Perceptron(width)
    for start, m in pairwise([0, *growing(1, settings.most_labels, 4)]):
        for block in range(start, m, BLOCK):
            features, y = hidden_features(problem, landmarks, r, min(BLOCK, m - block), rng)
            for learner in learning.values():
                learner.learn(features, y)
        for name, learner in list(learning.items()):
            if np.mean(test_y * (test @ learner.weights) <= 0) <= goal:
                yield name, m, learning.pop(name).mistakes
        if not learning:
            return
    yield from ((name, inf, inf) for name in learning)

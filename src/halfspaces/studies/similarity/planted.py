"""The experiments on planted problems. A trial that never reaches its goal needs infinitely many."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, product
from math import ceil, inf, log
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.errors import InputError
from halfspaces.runtime.progress import progress
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.perceptron import Perceptron
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import Plan, landmarks_needed, plan, winnow_mistakes
from halfspaces.similarity.winnow import Winnow
from halfspaces.stats.seeds import generator
from halfspaces.studies.similarity.planted_winnow import averaged_weights
from halfspaces.studies.similarity.settings import GuaranteeSettings, ManySettings, ScalingSettings, Target

Row = dict[str, Any]
FEWEST = 16  # landmarks or labels, in the guarantee's sweeps
HIDDEN_GAMMA = 1.4  # of the planted similarity that hides among many, where it has half this gap
HIDDEN_MARGIN = HIDDEN_GAMMA / 2 / 4
TEST_POINTS = 500
BLOCK = 200  # points that are drawn at once
CACHED = 50_000  # similarities that fit in the processor's cache
SIGNS = 2.0 * np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) - 1  # the bits of each byte
MOST_SIMILARITIES = 1e10  # landmarks × labels, in one run of Winnow


def growing(first: int, last: int, per_doubling: float) -> list[int]:
    """Geometric steps from `first`, ending at `last` itself."""
    steps = first * 2 ** np.arange(0, np.log2(last / first), 1 / per_doubling)
    return sorted({*map(round, steps), last})


def promised_error(problem: Planted, landmarks: np.ndarray) -> float:
    """Of the guarantee's separator, which knows the landmarks' labels, and which are reasonable."""
    return problem.error(landmarks, problem.promised_weights(landmarks), problem.gamma / 4)


def least_hinge(problem: Planted, landmarks: np.ndarray, points: np.ndarray) -> np.ndarray:
    return l1_hinge(problem.similarity(points, landmarks), problem.y[points], 4 / problem.gamma)


def planned(problem: Planted, target: Target) -> Plan:
    return plan(problem.epsilon, problem.gamma, problem.tau, excess=target.delta, delta=target.delta)


def guarantee(seed: int, target: Target, settings: GuaranteeSettings, data: Path) -> None:
    """The guarantee's learner, and other separators beside it. Every error is exact."""
    problems = [Planted(target.epsilon, pair.gamma, pair.tau, seed=seed) for pair in settings.problems]
    plans = {problem: planned(problem, target) for problem in problems}
    for problem, asked in plans.items():
        _require_runnable(problem, asked)
    rows = []
    for problem in progress(problems, "problems"):
        gamma, tau, asked = problem.gamma, problem.tau, plans[problem]
        shared = {"gamma": gamma, "tau": tau} | target.model_dump()
        for trial in range(settings.draws):
            rng = generator(seed, "guarantee", "_separator", gamma, tau, trial)
            rows += [shared | {"trial": trial} | row for row in _promised(problem, target.delta, rng)]
        for trial in range(settings.trials):
            rng = generator(seed, "guarantee", "_learners", gamma, tau, trial)
            found = [*_hinge(problem, settings, rng), *_winnow(problem, asked, settings.most_labels, rng)]
            rows += [shared | {"trial": trial} | row for row in found]
    pd.DataFrame(rows).to_csv(data, index=False)


def _require_runnable(problem: Planted, asked: Plan) -> None:
    if asked.landmarks * asked.labels > MOST_SIMILARITIES:
        raise InputError(
            f"at γ = {problem.gamma:g} and τ = {problem.tau:g} the guarantee asks for {asked.landmarks:,} "
            f"landmarks and {asked.labels:,} labels, and their product may be at most "
            f"{MOST_SIMILARITIES:.0e}. Raise γ or τ in similarity.guarantee.problems"
        )


def _row(learner: str, sweep: str, size: int, other: int, error: float) -> Row:
    """The `sweep` says whether `size` counts landmarks or labels, and `other` is the other count."""
    return {"learner": learner, "sweep": sweep, "size": size, "other": other, "error": error}


def _promised(problem: Planted, delta: float, rng: np.random.Generator) -> Iterator[Row]:
    landmarks = problem.draw(rng, landmarks_needed(problem.gamma, problem.tau, delta))
    for n in growing(FEWEST, len(landmarks), 1):
        yield _row("promised", "landmarks", n, 0, promised_error(problem, landmarks[:n]))


def _hinge(problem: Planted, settings: GuaranteeSettings, rng: np.random.Generator) -> Iterator[Row]:
    landmarks, points = problem.draw(rng, settings.landmarks), problem.draw(rng, settings.labels)

    @cache  # the two sweeps meet at one point
    def error(n: int, m: int) -> float:
        return problem.error(landmarks[:n], least_hinge(problem, landmarks[:n], points[:m]))

    for n in growing(FEWEST, len(landmarks), 1):
        yield _row("l1-hinge", "landmarks", n, len(points), error(n, len(points)))
    for m in growing(FEWEST, len(points), 1):
        yield _row("l1-hinge", "labels", m, len(landmarks), error(len(landmarks), m))


def _winnow(problem: Planted, asked: Plan, most_labels: int, rng: np.random.Generator) -> Iterator[Row]:
    """Each sweep ends with the theorem's own run, on all the landmarks and labels that it asks for."""
    landmarks, points = problem.draw(rng, asked.landmarks), problem.draw(rng, asked.labels)
    for m, error in _winnow_errors(problem, asked, landmarks, points, growing(FEWEST, len(points), 4)):
        yield _row("winnow", "labels", m, len(landmarks), error)
    yield _row("winnow", "landmarks", len(landmarks), len(points), error)
    plain_average = problem.error(landmarks, averaging_weights(problem.y[landmarks]))
    yield _row("averaging", "landmarks", len(landmarks), len(landmarks), plain_average)

    fewer = min(len(points), most_labels)
    for n in growing(ceil(len(landmarks) / 128), ceil(len(landmarks) / 8), 2):
        [(_, error)] = _winnow_errors(problem, asked, landmarks[:n], points, [fewer])
        yield _row("winnow", "landmarks", n, fewer, error)


def _winnow_errors(
    problem: Planted, asked: Plan, landmarks: np.ndarray, points: np.ndarray, counts: list[int]
) -> Iterator[tuple[int, float]]:
    """The error of the theorem's learner after each of these counts of labels."""
    for m, separator in zip(counts, averaged_weights(problem, asked, landmarks, points, counts), strict=True):
        yield m, problem.error(*separator)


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
        sizes = planned(problem, target)
        cell = {"gamma": gamma, "tau": tau, "x": log(n) / gamma**2, "asked": sizes.labels}
        for trial in range(settings.trials):
            rng = generator(seed, "labels needed", gamma, n, trial)
            sample = problem.draw(rng, n), problem.draw(rng, settings.most_labels)
            rows.append(cell | {"learner": "winnow", "needed": _winnow_labels(problem, sizes, *sample, goal)})
            if n <= settings.hinge_landmarks and trial < settings.hinge_trials:
                rows.append(cell | {"learner": "l1-hinge", "needed": _hinge_labels(problem, *sample, goal)})
    pd.DataFrame(rows).to_csv(data, index=False)


def _winnow_labels(
    problem: Planted, asked: Plan, landmarks: np.ndarray, points: np.ndarray, goal: float
) -> float:
    errors = _winnow_errors(problem, asked, landmarks, points, growing(1, len(points), 4))
    return next((m for m, error in errors if error <= goal), inf)


def _hinge_labels(problem: Planted, landmarks: np.ndarray, points: np.ndarray, goal: float) -> float:
    for m in growing(4, len(points), 2):
        if problem.error(landmarks, least_hinge(problem, landmarks, points[:m])) <= goal:
            return m
    return inf


def hidden_features(
    problem: Planted, landmarks: np.ndarray, r: int, n_points: int, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Fresh points' similarities to the landmarks under all r similarities, and their labels, in batches.

    The first two are K ± N, where K is half a planted similarity and N(x, x′) = ξ(x) y′/2 for a random sign
    ξ(x). Their mean is good, but each alone misleads on half of the points. All the others are random signs.
    At r = 1 the only similarity is K.
    """
    points, n = problem.draw(rng, n_points), len(landmarks)
    K = problem.similarity(points, landmarks) / 2
    if r == 1:
        yield K, problem.y[points]
        return
    N = np.outer(rng.choice([-0.5, 0.5], n_points), problem.y[landmarks])
    useful = np.hstack([K + N, K - N])
    random_bytes = rng.integers(256, size=(n_points, r * n // 8 + 1), dtype=np.uint8)
    batch = ceil(CACHED / (r * n))
    for start in range(0, n_points, batch):
        rows = slice(start, start + batch)
        features = SIGNS.take(random_bytes[rows], axis=0).reshape(len(useful[rows]), -1)[:, : r * n]
        features[:, : 2 * n] = useful[rows]
        yield features, problem.y[points[rows]]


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
    test = list(hidden_features(problem, landmarks, r, TEST_POINTS, rng))
    learning: dict[str, Winnow | Perceptron] = {"winnow": Winnow(width, HIDDEN_MARGIN)}
    learning["perceptron"] = Perceptron(width)
    for start, m in pairwise([0, *growing(1, settings.most_labels, 4)]):
        for block in range(start, m, BLOCK):
            for features, y in hidden_features(problem, landmarks, r, min(BLOCK, m - block), rng):
                for learner in learning.values():
                    learner.learn(features, y)
        for name, learner in list(learning.items()):
            errors = accumulate(np.sum(y * (features @ learner.weights) <= 0) for features, y in test)
            if all(so_far / TEST_POINTS <= goal for so_far in errors):  # stops at the first too many
                yield name, m, learning.pop(name).mistakes
        if not learning:
            return
    yield from ((name, inf, inf) for name in learning)

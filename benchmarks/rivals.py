"""Our learners beside scikit-activeml and river, on one stream in memory.

    uv run --group rivals python benchmarks/rivals.py

Each contender is tuned on another stream and other targets, once for fewest labels to 1e-3 and once for
least time to 1e-4. It then makes whole passes over the stream, each ended early only by the time limit.
Times are CPU seconds on one thread, with compilation and imports left out.
"""

import itertools
import math
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from river import active, linear_model, optim
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import UncertaintySampling
from skactiveml.stream import FixedUncertainty
from skactiveml.stream.budgetmanager import FixedUncertaintyBudgetManager
from sklearn.linear_model import LogisticRegression
from tabulate import tabulate
from threadpoolctl import threadpool_limits

from halfspaces.estimators.scan import scan
from halfspaces.geometry.sphere import angle, unit
from halfspaces.learner import Vector
from halfspaces.runtime.catalog import learner_class
from halfspaces.stats.seeds import generator

DIM, POINTS, SECONDS = 10, 1_000_000, 1.5
TUNING_TRIALS, TRIALS = 3, 7
LARGEST_BLOCK = 2**15

Run = Iterator[tuple[int, Vector]]  # after each label: the points seen, and the hypothesis


def ours(name: str, points: Vector, labels: Vector, **settings: Any) -> Run:
    learner = learner_class(name)(DIM, generator(0), **settings)
    for row in scan(learner, points, labels.item):
        yield row + 1, learner.v


def logistic(points: Vector, labels: Vector, C: float) -> SklearnClassifier:
    model = LogisticRegression(C=C, fit_intercept=False, solver="liblinear", tol=1e-8)
    return SklearnClassifier(model, classes=[-1, 1], missing_label=0).fit(points, labels)


def until_both_classes(labels: Vector) -> list[int]:
    return list(range(1 + int(np.argmax(labels != labels[0]))))


def activeml_stream(points: Vector, labels: Vector, C: float, budget: float) -> Run:
    """Its stream strategy, scoring blocks that grow while it asks for nothing. The budget never binds."""
    manager = FixedUncertaintyBudgetManager([-1, 1], w=10**9, budget=budget)
    strategy, asked = FixedUncertainty([-1, 1], budget_manager=manager), until_both_classes(labels)
    yield from ((row + 1, points[0] * labels[0]) for row in asked)
    seen, size, model = len(asked), 64, logistic(points[asked], labels[asked], C)
    while seen < len(points):
        if len(wanted := strategy.query(points[seen : seen + size], model)):
            asked.append(seen + wanted[0])
            seen, size = asked[-1] + 1, max(size // 2, 64)
            model = logistic(points[asked], labels[asked], C)
            yield seen, model.estimator_.coef_[0]
        else:
            seen, size = seen + size, min(2 * size, LARGEST_BLOCK)


def activeml_pool(points: Vector, labels: Vector, C: float, first_block: int) -> Run:
    """Its pool strategy labels the least certain point of each block, which a stream learner may not do."""
    strategy, asked = UncertaintySampling(missing_label=0, random_state=0), until_both_classes(labels)
    yield from ((row + 1, points[0] * labels[0]) for row in asked)
    seen, model = len(asked), logistic(points[asked], labels[asked], C)
    while seen < len(points):
        block = points[seen : seen + int(first_block * 2 ** (len(asked) / DIM))]  # as the error falls
        [wanted] = strategy.query(points[asked], labels[asked], model, fit_clf=False, candidates=block)
        asked.append(seen + wanted)
        seen, model = seen + len(block), logistic(points[asked], labels[asked], C)
        yield seen, model.estimator_.coef_[0]


def river_entropy(points: Vector, labels: Vector, rate: float, discount: float) -> Run:
    """Its sampler has no interface for blocks, and takes one dictionary at a time."""
    steps = optim.schedulers.InverseScaling(rate, power=1)  # constant steps and AdaGrad stall above 1e-3
    model = linear_model.LogisticRegression(optim.SGD(steps), intercept_lr=0)
    sampler = active.EntropySampler(model, discount_factor=discount, seed=0)
    for start in range(0, len(points), LARGEST_BLOCK):
        for row, values in enumerate(points[start : start + LARGEST_BLOCK].tolist(), start):
            if sampler.predict_proba_one(x := dict(enumerate(values)))[1]:
                sampler.learn_one(x, bool(labels[row] > 0))
                yield row + 1, np.array(itemgetter(*x)(model.weights))


# No rival guards against a stream that avoids the boundary, so ours do not either.
OURS: dict[str, tuple[Callable[..., Run], dict[str, list]]] = {
    "dkm": (partial(ours, "dkm"), {"patience": [6, 8, 12, 16]}),
    "bayes-point": (partial(ours, "bayes-point", widen=False), {"width": [0.1, 0.2, 0.4, 0.8]}),
    "uncertainty": (partial(ours, "uncertainty", widen=False), {"width": [0.125, 0.25, 0.5, 1]}),
}
RIVALS: dict[str, tuple[Callable[..., Run], dict[str, list]]] = {
    "scikit-activeml stream": (activeml_stream, {"C": [1e8, 1e10], "budget": [0.3, 0.7, 0.95]}),
    "scikit-activeml pool": (activeml_pool, {"C": [1e8, 1e10], "first_block": [2, 6, 18]}),
    "river": (river_entropy, {"rate": [4, 8], "discount": [10_000, 100_000]}),
}


class Result(NamedTuple):
    """Infinite where the error was not reached."""

    labels: float  # to 1e-3
    seconds: float  # to 1e-4
    points_per_second: float


def measure(contender: Callable[..., Run], points: Vector, target: Vector, whole_pass: bool) -> Result:
    run = contender(points, np.where(points @ target >= 0, 1, -1))
    labels = seconds = math.inf
    spent, seen = 0.0, 0
    for count in itertools.count(1):
        started = time.process_time()
        seen, v = next(run, (len(points), None))
        spent += time.process_time() - started
        if v is None or spent > SECONDS:
            break
        error = angle(v, target) / math.pi
        labels = min(labels, count) if error <= 1e-3 else labels
        seconds = min(seconds, spent) if error <= 1e-4 else seconds
        if error <= 1e-4 and not whole_pass:
            break
    return Result(labels, seconds, seen / spent)


def medians(contender: Callable[..., Run], points: Vector, targets: Vector, whole_pass: bool) -> Result:
    return Result(*np.median([measure(contender, points, u, whole_pass) for u in targets], axis=0))


def main() -> None:
    tuning, final = (
        (
            unit(generator(0, name).standard_normal((POINTS, DIM))),
            unit(generator(1, name).normal(size=(n, DIM))),
        )
        for name, n in (("tuning", TUNING_TRIALS), ("final", TRIALS))
    )
    rows, best = [], {}
    for name, (contender, grid) in (OURS | RIVALS).items():
        print(f"running {name}", file=sys.stderr)
        options = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
        list(contender(tuning[0][:100], np.sign(tuning[0][:100, 0]).astype(int), **options[0]))  # warm up
        tried = [medians(partial(contender, **option), *tuning, False) for option in options]
        frugal = min(range(len(options)), key=lambda i: tried[i].labels)
        quick = min(range(len(options)), key=lambda i: (tried[i].seconds, tried[i].labels))
        results = {i: medians(partial(contender, **options[i]), *final, True) for i in {frugal, quick}}
        rows += [[name, str(options[i]), *result] for i, result in results.items()]
        labels, seconds, rates = zip(*results.values(), strict=True)
        best[name] = Result(min(labels), min(seconds), max(rates))

    headers = ["learner", "settings", "labels to 1e-3", "seconds to 1e-4", "points a second"]
    print(tabulate(rows, headers, "github", floatfmt=("", "", ".0f", ".4f", ",.0f")))
    print(f"\nMedians of {TRIALS} targets, d={DIM}. inf: not within {POINTS:,} points and {SECONDS} s.")
    scans = best["dkm"].points_per_second / max(best[name].points_per_second for name in RIVALS)
    sooner = min(SECONDS, *(best[name].seconds for name in RIVALS)) / best["bayes-point"].seconds
    print(f"dkm scans {scans:.1f} times as fast as the fastest rival.")
    print(f"bayes-point reaches 1e-4 {sooner:.1f} times sooner than the best rival.")


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the rivals' solvers warn about separable labels
    with threadpool_limits(1):
        main()

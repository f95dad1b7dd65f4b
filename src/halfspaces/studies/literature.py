"""Our learners, at their default settings, beside measurements that others have published.

Those are by Gonen, Sabato and Shalev-Shwartz, in section 6.2 of JMLR 14 (2013) 2583-2615. The octahedron's
counts are from their Table 1. The test errors are read by eye from their Figures 5 and 6.
"""

import itertools
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from halfspaces.estimators.scan import scan
from halfspaces.geometry.sphere import unit
from halfspaces.learner import Learner, Vector
from halfspaces.learners.bayes_point import BayesPoint
from halfspaces.learners.cal import CAL
from halfspaces.learners.passive import Passive
from halfspaces.learners.qbc import QBC
from halfspaces.learners.uncertainty import Uncertainty
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, Question, Results, require, span
from halfspaces.report.formats import interval, save_csv, save_table
from halfspaces.runtime.progress import progress
from halfspaces.simulator.setup import Setup
from halfspaces.stats.intervals import LEAST_TRIALS, Estimate, median
from halfspaces.stats.seeds import generator

MOST_PASSES = 500
MOST_POINTS = 1e6
FACTOR = 2  # the published curves seem to be single runs, and single runs scatter about this much
WITHIN, BEYOND_IT, UNDECIDED = f"within a factor of {FACTOR}", f"off by a factor over {FACTOR}", "undecided"
#: Our learner for each of their methods.
OURS: dict[str, tuple[str, type[Learner]]] = {
    "ERM": ("passive", Passive),
    "CAL": ("cal", CAL),
    "QBC": ("qbc", QBC),
    "TK": ("uncertainty", Uncertainty),
    "ALuMA": ("bayes-point", BayesPoint),
}
NOT_JUDGED = ("TK", "ALuMA")  # they pick from the whole pool, which ours cannot


class Measurement(NamedTuple):
    """The error after `labels` labels or, where that is None, the labels until no point is misclassified."""

    task: str
    dim: int
    labels: int | None
    method: str
    value: float


MEASUREMENTS = [
    Measurement("octahedron", 10, None, "ERM", 1008),
    Measurement("octahedron", 10, None, "CAL", 308),
    Measurement("octahedron", 10, None, "QBC", 50),
    Measurement("octahedron", 10, None, "TK", 156),
    Measurement("octahedron", 10, None, "ALuMA", 29),
    Measurement("sphere-10", 10, 100, "ERM", 0.033),
    Measurement("sphere-10", 10, 100, "CAL", 0.016),
    Measurement("sphere-10", 10, 60, "QBC", 0.013),
    Measurement("sphere-100", 100, 500, "ERM", 0.08),
    Measurement("sphere-100", 100, 500, "QBC", 0.028),
    Measurement("sphere-100", 100, 500, "TK", 0.02),
    Measurement("sphere-100", 100, 500, "ALuMA", 0.02),
]


def octahedron(dim: int, rng: np.random.Generator) -> tuple[np.ndarray, Vector]:
    """Their Example 21 in random order: the vertices ±eᵢ and face centres z/d, with a bias coordinate.

    The label is sign(w·x − 1 + 1/d) for a random w in {±1}^d, so one face and its d vertices are positive.
    """
    faces = np.array(list(itertools.product([-1, 1], repeat=dim))) / dim
    points = rng.permutation(np.vstack([np.eye(dim), -np.eye(dim), faces]))
    labels = np.sign(points @ rng.choice([-1, 1], dim) - 1 + 1 / dim)
    return unit(np.column_stack([points, np.ones(len(points))])), labels


def labels_until_no_error(learner: Learner, points: np.ndarray, labels: Vector) -> float:
    """Pass again and again over the points that have no label yet. Infinite if errors remain at the end."""
    labelled = np.zeros(len(points), bool)
    for _ in range(MOST_PASSES):
        rest = np.flatnonzero(~labelled)
        for row in scan(learner, points[rest], labels[rest].item, started=bool(labelled.any())):
            labelled[rest[row]] = True
            if (labels * (points @ learner.v) > 0).all():
                return float(labelled.sum())
    return math.inf


def repeat(published: Measurement, seed: int, trial: int, plain: bool) -> float:
    learner, dim = OURS[published.method][1], published.dim
    if published.labels is None:
        rng = generator(seed, "octahedron", trial)
        points, labels = octahedron(dim, rng)
        return labels_until_no_error(learner(dim + 1, rng), points, labels)
    setup = Setup(learner, {}, dim, seed, published.labels, MOST_POINTS, plain=plain, purpose="literature")
    return setup.run(trial, [0]).outcomes[0].error


def run(trials: dict[str, int], seed: int, plain: bool, data: Path, table: list[Path]) -> None:
    rows = [
        (published.task, published.method, trial, repeat(published, seed, trial, plain))
        for published in progress(MEASUREMENTS, "published measurements")
        for trial in range(trials.get(published.task, 0))
    ]
    values = pd.DataFrame(rows, columns=["task", "method", "trial", "value"])
    save_csv(values, data)
    write(values, table)


def verdict(published: Measurement, ours: Estimate, trials: int) -> str:
    """Whether our whole interval lies within a factor of the published value."""
    if trials == 0:
        return "not measured"
    if published.method in NOT_JUDGED:
        return "not judged"
    least, most = published.value / FACTOR, published.value * FACTOR
    if trials < LEAST_TRIALS:
        return UNDECIDED
    if least <= ours.low and ours.high <= most:
        return WITHIN
    return BEYOND_IT if ours.high < least or most < ours.low else UNDECIDED


def write(trials: pd.DataFrame, paths: list[Path]) -> None:
    rows, shown = [], []
    for published in MEASUREMENTS:
        values = trials.value[(trials.task == published.task) & (trials.method == published.method)]
        ours = median(values) if len(values) else Estimate(math.nan, math.nan, math.nan)
        learner, judged = OURS[published.method][0], verdict(published, ours, len(values))
        quantity = f"error after {published.labels} labels" if published.labels else "labels until no error"
        censored = int(np.isinf(values.astype(float)).sum())
        rows.append(
            {"task": published.task, "learner": learner, "method": published.method, "quantity": quantity}
            | {"published": published.value, **ours.columns("ours")}
            | {"trials": len(values), "censored": censored, "verdict": judged}
        )
        shown.append(
            {
                "learner (theirs)": f"{learner} ({published.method})",
                "points": f"{published.task.partition('-')[0]}, d = {published.dim}",
                "quantity": quantity,
                "published": float(published.value),
                "ours": [ours, f"{censored} of {len(values)} censored"] if censored else ours,
                "ours ÷ published": interval(Estimate(*(end / published.value for end in ours)), 2),
                "verdict": judged,
            }
        )
    save_table(pd.DataFrame(rows), paths, pd.DataFrame(shown))


def against_gonen(results: Results) -> Finding:
    rows = results.rows("literature", verdict=[WITHIN, BEYOND_IT, UNDECIDED])
    require((rows.verdict == WITHIN).all(), f"all our intervals lie {WITHIN} of the published values")
    return Finding(
        EMPIRICAL,
        "Gonen, Sabato and Shalev-Shwartz (2013) measured their own versions of passive learning, CAL and "
        f"QBC, and we repeated {len(rows)} of their measurements with ours. Our medians are "
        f"{span(rows.ours / rows.published)} times their values, and each 95% interval lies {WITHIN} of "
        "theirs. This is rough agreement, and not a reproduction of their numbers.",
    )


QUESTIONS = [
    Question(BEYOND, "Our learners roughly match published runs", "tables-literature", against_gonen)
]

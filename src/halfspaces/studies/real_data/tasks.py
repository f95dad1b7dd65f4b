"""Makes two-class tasks on the unit sphere from the public data sets and from users' files."""

import json
import warnings
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.utils.extmath import randomized_svd

from halfspaces.data.classes import check_sides, positive_classes
from halfspaces.data.datasets import load_dataset
from halfspaces.data.embedding import Embedding
from halfspaces.data.rows import Matrix, dense_rows
from halfspaces.data.user_csv import Options, read_labelled
from halfspaces.errors import InputError
from halfspaces.geometry.sphere import unit
from halfspaces.learner import Vector
from halfspaces.stats.seeds import generator
from halfspaces.studies.real_data.run import error_rates, split
from halfspaces.studies.real_data.settings import Preparation, Task, UserCsv

FEWEST_ROWS = 5  # of each class, so that both sides of a split have some
MAX_DENSE = 10**7  # numbers at once. The principal directions of a larger table come from a sample of rows
REFERENCE_SPLITS = 5
REFERENCE_PENALTIES = (3, 30, 300)  # C, the inverse of the L2 penalty


def prepare(public: list[Task], own: list[UserCsv], settings: Preparation, seed: int, tasks: Path) -> None:
    """Save each task's points, labels and target."""
    load = cache(load_dataset)
    tables = {task.name: public_task(task, *load(task.dataset)) for task in public}
    tables |= {file.name: own_task(file) for file in own}
    arrays: dict = {}
    records = []
    for n, (name, (features, labels)) in enumerate(tables.items()):
        points = on_sphere(features, settings.max_dim)
        target = target_error(points, labels, settings, generator(seed, name, "target"))
        arrays |= {f"points{n}": points, f"labels{n}": labels}
        records.append({"name": name, "target": target, "test_share": settings.test_share})
    np.savez(tasks, tasks=json.dumps(records), **arrays)


def public_task(task: Task, features: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, Vector]:
    kept = np.isin(classes, task.positive + task.negative) if task.negative else np.ones(len(classes), bool)
    return features[kept], _signs(np.isin(classes[kept], task.positive), f"task {task.name!r}")


def own_task(file: UserCsv) -> tuple[Matrix, Vector]:
    """A user's features, and +1 for the class `positive`, which a file of two classes need not name.

    Of copies one is kept, or a learner would be tested on rows that it was trained on.
    """
    options = Options(file.header, file.drop_missing, file.decimal, file.ignore, file.keep)
    features, labels, observations = read_labelled(file.path, file.label, options)
    where = f"{file.path}: column {file.label!r}"
    (positive,) = positive_classes(labels, file.positive, where)
    rows = np.arange(len(labels)) if file.independent else _one_of_each(observations)
    if copies := len(labels) - len(rows):
        remark = f"{copies:,} copies (set `independent: true` if equal rows are separate observations)"
        certain = (features.data % 1).any() and not (features[rows[observations]] != features).nnz
        if copies > len(rows) and not certain:  # whole numbers, or a part of a row, may well repeat
            raise InputError(f"{file.path}: most of its rows look like copies; remove the {remark}")
        warnings.warn(f"{file.path}: left out {remark}", stacklevel=2)
        where += f", without {remark},"
    return features[rows], _signs(labels[rows] == positive, where)


def _one_of_each(observations: np.ndarray) -> np.ndarray:
    """At random, since copies may differ in their labels and the file may be sorted by those."""
    order = generator(0, "copies").permutation(len(observations))
    return order[np.unique(observations[order], return_index=True)[1]]


def _signs(positive: np.ndarray, where: str) -> Vector:
    check_sides(positive, where, FEWEST_ROWS)
    return np.where(positive, 1.0, -1.0)


def on_sphere(features: Matrix, max_dim: int) -> np.ndarray:
    """Embedded as in `ActiveClassifier`, then cut to the leading principal directions, without labels."""
    n, step = features.shape[0], MAX_DENSE // features.shape[1]
    embedding = Embedding.of(features, np.arange(n))
    blocks = (embedding(dense_rows(features, slice(start, start + step))) for start in range(0, n, step))
    if embedding.dim <= max_dim:
        return np.vstack(list(blocks))
    sample = dense_rows(features, np.sort(generator(0, "directions").permutation(n)[:step]))
    directions = randomized_svd(embedding(sample), max_dim, n_iter=2, random_state=0)[2].T
    return np.vstack([unit(points @ directions) for points in blocks])


def target_error(
    points: np.ndarray, labels: Vector, settings: Preparation, rng: np.random.Generator
) -> float:
    """Most of the way from guessing the larger class to logistic regression on every training label."""
    errors = []
    for _ in range(REFERENCE_SPLITS):
        train, test = split(labels, settings.test_share, rng)
        # A weight of C on every row is the argument C, which scikit-learn 1.10 deprecates.
        model = LogisticRegression(fit_intercept=False, max_iter=1000)
        fits = [model.fit(points[train], labels[train], sample_weight=C).coef_ for C in REFERENCE_PENALTIES]
        errors.append(error_rates(np.vstack(fits), points[test], labels[test]))
    guessing = min(np.mean(labels > 0), np.mean(labels < 0))
    best = min(np.mean(errors, axis=0).min(), guessing)
    return round(float(guessing - settings.gap_closed * (guessing - best)), 4)

"""Error against labels on literal streams. Every learner meets the same streams, and is tuned alike."""

import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from halfspaces.errors import InputError
from halfspaces.estimators.scan import scan
from halfspaces.learner import Learner, Vector
from halfspaces.runtime import catalog
from halfspaces.runtime.progress import progress
from halfspaces.simulator.promises import Unpromising, broken_promise
from halfspaces.stats.seeds import generator
from halfspaces.stats.tuning import Candidate, as_text, tune
from halfspaces.studies.failures import Row, save_rows
from halfspaces.studies.real_data.settings import Entry, Variant

CHECKPOINTS = 24  # label counts at which the error is saved
#: The error after 1, 2, … labels, and how many were used. When the stream ends, the last error stands.
Curve = tuple[Vector, int]


class Case(NamedTuple):
    name: str
    dim: int
    target: float  # the error to reach
    noisy: bool  # whether no halfspace need fit the labels
    curve: Callable[[Learner, str, int], Curve]  # of a fresh learner, on the stream of a purpose and a trial


class EveryLabel(Unpromising):
    """Gives a learner the label of every point, whether or not it would ask."""

    asks, choose = Learner.asks, Learner.choose


def compare(entry: Entry, cases: Sequence[Case]) -> Iterator[Row]:
    """A row for each case and trial of one learner and of its variants."""
    cls = catalog.learner_class(entry.learner)
    fitting = [case for case in cases if case.dim <= (cls.max_dim or case.dim)]
    for case, variant in progress(
        [*itertools.product(fitting, entry.variants)], catalog.name_of(entry.learner)
    ):
        yield from _trials(cls, entry, case, variant)


def _trials(cls: type[Learner], entry: Entry, case: Case, variant: Variant) -> Iterator[Row]:
    def curve(purpose: str, trial: int, settings: Candidate) -> Curve:
        learner = cls(case.dim, generator(entry.seed, case.name, purpose, trial, variant.learner), **settings)
        if variant.sampling == "random":
            learner = EveryLabel(learner)
        elif broken_promise(cls, settings, case.dim, case.noisy):
            learner = Unpromising(learner)
        return case.curve(learner, purpose, trial)

    def area(**settings: Any) -> float:
        """Under log(error + target), on the tuning streams."""
        curves = (curve("tuning", trial, settings) for trial in range(entry.budget.tuning_trials))
        return sum(np.log(errors + case.target + 1e-12).sum() for errors, _ in curves)

    settings = tune(_candidates(cls, entry, variant, case.noisy), area).settings
    checkpoints = np.unique(np.geomspace(1, entry.budget.max_labels, CHECKPOINTS).round().astype(int))
    for trial in range(entry.budget.trials):
        errors, used = curve("reported", trial, settings)
        reached = errors <= case.target
        yield {
            "task": case.name,
            "target": case.target,
            "learner": variant.name,
            "settings": as_text(settings),
            "trial": trial,
            "labels": int(reached.argmax()) + 1 if reached.any() else np.inf,
            "labels_used": used,
            "checkpoints": checkpoints.tolist(),
            "errors": errors[checkpoints - 1].tolist(),
        }


def _candidates(cls: type[Learner], entry: Entry, variant: Variant, noisy: bool) -> list[Candidate]:
    """The learner's own grid, with the study's values and then the variant's in place of its own."""
    grid = catalog.candidates(cls, noisy)
    for key, values in entry.tuning.items():
        grid = [candidate | {key: value} for candidate in grid for value in values]
    grid = [candidate | variant.settings for candidate in grid]
    checked = [{key: catalog.checked_settings(cls, given)[key] for key in given} for given in grid]
    return [settings for n, settings in enumerate(checked) if settings not in checked[:n]]


def run(entry: Entry, tasks: Path, rows: Path) -> None:
    save_rows(partial(compare, entry, cases(entry, tasks)), entry.learner, rows)


def cases(entry: Entry, tasks: Path) -> list[Case]:
    """Random splits of the tasks that `tasks.prepare` saved."""
    found = []
    try:
        with np.load(tasks) as saved:
            for n, task in enumerate(json.loads(saved["tasks"].item())):
                points, labels = saved[f"points{n}"], saved[f"labels{n}"]
                curve = partial(_on_a_split, entry, task, points, labels)
                found.append(Case(task["name"], points.shape[1], task["target"], True, curve))
    except (BadZipFile, EOFError, KeyError, ValueError):
        raise InputError(f"{tasks} is damaged; delete it, and the next run makes it again") from None
    return found


def split(labels: Vector, test_share: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The rows to stream, in random order, and those held out: the same share of each class.

    The stream starts with one row of each class, as is usual: one class alone draws no boundary.
    """
    order, held_out = rng.permutation(len(labels)), np.zeros(len(labels), bool)
    for sign in (-1, 1):
        rows = order[labels[order] == sign]
        held_out[rows[: max(round(test_share * len(rows)), 1)]] = True
    train = rng.permutation((~held_out).nonzero()[0])
    other = int(np.argmax(labels[train] != labels[train[0]]))
    train[[1, other]] = train[[other, 1]]
    return train, held_out


def error_rates(hypotheses: np.ndarray, points: np.ndarray, labels: Vector) -> Vector:
    return np.count_nonzero((hypotheses @ points.T > 0) != (labels > 0), axis=1) / len(labels)


def _on_a_split(
    entry: Entry, task: Row, points: np.ndarray, labels: Vector, learner: Learner, purpose: str, trial: int
) -> Curve:
    train, test = split(labels, task["test_share"], generator(entry.seed, task["name"], purpose, trial))
    learner.start(points[train[0]].copy(), labels.item(train[0]))
    hypotheses = [learner.v.copy()]
    learner.learn(points[train[1]].copy(), labels.item(train[1]))
    hypotheses.append(learner.v.copy())
    asked = scan(learner, points[train[2:]], labels[train[2:]].item, started=True)
    hypotheses += [learner.v.copy() for _ in itertools.islice(asked, entry.budget.max_labels - 2)]
    if not np.isfinite(hypotheses).all():
        raise FloatingPointError("the hypothesis is not finite")
    errors = error_rates(np.array(hypotheses), points[test], labels[test])
    return np.pad(errors, (0, entry.budget.max_labels - len(errors)), "edge"), len(errors)

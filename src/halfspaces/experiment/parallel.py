"""Runs many cases on all cores, each trial far enough to show what the median needs."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.errors import InputError
from halfspaces.experiment.case import COUNTS, Case
from halfspaces.experiment.runner import Row, trial_rows, tuned
from halfspaces.experiment.summary import cells_of
from halfspaces.learner import Learner
from halfspaces.runtime.worker import Failure, pooled
from halfspaces.simulator.inputs import find
from halfspaces.simulator.trial import run_trial
from halfspaces.simulator.world import traits_of
from halfspaces.stats.tuning import Choice

#: Where a trial ends, as a share of the smallest ε. One that ends too soon runs again, to the next of these.
DEPTHS = (1 / 3, 1e-2, 1e-5, 0)
Trial = tuple[Case, int]
Work = Callable[[], Iterable[Any]]


@dataclass
class Pool:
    cases: list[Case]
    cores: int
    time_limit: float
    choices: dict[Case, Choice] = field(default_factory=dict)
    #: For each case, by trial and ε.
    rows: dict[Case, dict[tuple[int, float], Row]] = field(default_factory=dict)
    #: A sentence for each learner that raised, exited or hung.
    failures: dict[str, str] = field(default_factory=dict)

    def run(self) -> pd.DataFrame:
        """The trials of every learner that did not fail."""
        if any(case.compile for case in self.cases):
            _load_the_stream()
        self.rows = {case: {} for case in self.cases}
        self._do((case.name, partial(_tune, number, case)) for number, case in enumerate(self.cases))
        depths = {(case, index): 0 for case in self.cases for index in case.trials}  # places in DEPTHS
        due = [(case, index) for case in self._alive() for index in case.trials[1:]]
        while True:
            self._do(self._shares(due, depths))
            due = [(case, index) for case in self._alive() for index in self._stopped_early(case)]
            if not due:
                break
            for trial in due:
                depths[trial] += 1
        return pd.DataFrame([row for case in self._alive() for row in self._rows_of(case)])

    def _alive(self) -> list[Case]:
        return [case for case in self.cases if case.name not in self.failures]

    def _rows_of(self, case: Case) -> list[Row]:
        return [self.rows[case][index, epsilon] for index in case.trials for epsilon in case.epsilons]

    def _shares(self, due: list[Trial], depths: dict[Trial, int]) -> Iterator[tuple[str, Work]]:
        """Each learner's trials, dealt out among the cores."""
        numbers = {case: number for number, case in enumerate(self.cases)}
        for name, group in groupby(due, key=lambda trial: trial[0].name):
            orders = [(numbers[case], case, self.choices[case], k, depths[case, k]) for case, k in group]
            for start in range(min(self.cores, len(orders))):
                yield name, partial(_trials, orders[start :: self.cores])

    def _stopped_early(self, case: Case) -> list[int]:
        """The trials that were stopped before a count at which their error is needed."""
        early: set[int] = set()
        for cell in cells_of(pd.DataFrame(self._rows_of(case)), case.seed):
            for count in COUNTS:
                horizon = max(filter(math.isfinite, cell.interval(count)), default=0)
                early.update(cell.trials["trial"][cell.stopped_before(count, horizon)])
        return sorted(early)

    def _do(self, jobs: Iterable[tuple[str, Work]]) -> None:
        queue = deque(jobs)
        with closing(pooled(queue, self.cores, self.time_limit, self._status)) as results:
            for name, result in results:
                if isinstance(result, Failure):
                    self._fail(name, result)
                    for job in [job for job in queue if job[0] == name]:
                        queue.remove(job)
                    continue
                number, item = result
                if isinstance(item, Choice):
                    self.choices[self.cases[number]] = item
                else:
                    self.rows[self.cases[number]][item["trial"], item["epsilon"]] = item

    def _fail(self, name: str, failure: Failure) -> None:
        learner = next(case.learner for case in self.cases if case.name == name)
        self.failures.setdefault(name, failure.sentence("learner", name, find(learner, "learner").file))
        if failure.of_the_problem:
            raise InputError(self.failures[name])

    def _status(self) -> str:
        done = sum(len(self.rows[case]) // len(case.epsilons) for case in self._alive())
        line = f"{done} of {sum(len(case.trials) for case in self._alive())} trials done"
        untuned = dict.fromkeys(case.name for case in self._alive() if case not in self.choices)
        return f"{line}; still to compile or tune: {', '.join(untuned)}" if untuned else line


def _load_the_stream() -> None:
    """Compile it once here, and not in each forked worker."""
    rng = np.random.default_rng(0)
    run_trial(Learner(2, rng), rng, [1.0])


def _tune(number: int, case: Case) -> Iterator[tuple[int, Any]]:
    """The choice, then the first trial, which leaves any compiled code in the cache for the others."""
    yield number, (choice := tuned(case))
    yield from _trials([(number, case, choice, case.trials[0], 0)])


def _trials(orders: list[tuple[int, Case, Choice, int, int]]) -> Iterator[tuple[int, Row]]:
    for number, case, choice, index, depth in orders:
        # No error is safe from a target that moves, so those trials run to their budget.
        drifts = traits_of(find(case.problem, "problem").cls).drifts
        deeper = replace(case, last_error=0 if drifts else DEPTHS[depth] * case.epsilons[-1])
        yield from ((number, row) for row in trial_rows(deeper, choice, [index]))

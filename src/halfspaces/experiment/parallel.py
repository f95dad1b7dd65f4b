"""Runs many cases on all cores, each trial far enough to show what the median needs."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pandas as pd
from numba.core.registry import cpu_target

from halfspaces.errors import InputError
from halfspaces.experiment.case import COUNTS, Case
from halfspaces.experiment.runner import Row, trial_rows, tuned
from halfspaces.experiment.summary import cells_of
from halfspaces.runtime.worker import Failure, pooled
from halfspaces.simulator.inputs import find
from halfspaces.simulator.world import traits_of
from halfspaces.stats.tuning import Choice

#: Where a trial ends, as a share of the smallest ε. One that ends too soon runs again, to the next of these.
DEPTHS = (1 / 3, 1e-2, 1e-5, 0)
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
        cpu_target.target_context.refresh()  # once here, and not in each forked worker
        self.rows = {case: {} for case in self.cases}
        self._do((case, partial(_tune, case)) for case in self.cases)
        self._do(job for case in self._alive() for job in self._shares(case, case.trials[1:], DEPTHS[0]))
        # A trial can be early again once others have run on, so each keeps its own place in the depths.
        deeper = {(case, index): iter(DEPTHS[1:]) for case in self._alive() for index in case.trials}
        while jobs := list(self._run_on(deeper)):
            self._do(jobs)
        return pd.DataFrame([row for case in self._alive() for row in self._rows_of(case)])

    def _alive(self) -> list[Case]:
        return [case for case in self.cases if case.name not in self.failures]

    def _rows_of(self, case: Case) -> list[Row]:
        return [self.rows[case][index, epsilon] for index in case.trials for epsilon in case.epsilons]

    def _shares(self, case: Case, indices: list[int], depth: float) -> Iterator[tuple[Case, Work]]:
        for start in range(min(self.cores, len(indices))):
            yield case, partial(_trials, case, self.choices[case], indices[start :: self.cores], depth)

    def _run_on(self, deeper: dict[tuple[Case, int], Iterator[float]]) -> Iterator[tuple[Case, Work]]:
        for case in self._alive():
            depths = {index: next(deeper[case, index]) for index in self._stopped_early(case)}
            for depth in DEPTHS:
                yield from self._shares(case, [index for index in depths if depths[index] == depth], depth)

    def _stopped_early(self, case: Case) -> list[int]:
        """The trials that were stopped before a count at which their error is needed."""
        early: set[int] = set()
        for cell in cells_of(pd.DataFrame(self._rows_of(case)), case.seed):
            for count in COUNTS:
                horizon = max(filter(math.isfinite, cell.interval(count)), default=0)
                early.update(cell.trials["trial"][cell.stopped_before(count, horizon)])
        return sorted(early)

    def _do(self, jobs: Iterable[tuple[Case, Work]]) -> None:
        queue = deque(jobs)
        with closing(pooled(queue, self.cores, self.time_limit, self._status)) as results:
            for case, item in results:
                if isinstance(item, Choice):
                    self.choices[case] = item
                elif isinstance(item, Failure):
                    sentence = item.sentence("learner", case.name, find(case.learner, "learner").file)
                    if item.of_the_problem:
                        raise InputError(sentence)
                    self.failures.setdefault(case.name, sentence)
                    for job in [job for job in queue if job[0].name == case.name]:
                        queue.remove(job)
                else:
                    self.rows[case][item["trial"], item["epsilon"]] = item

    def _status(self) -> str:
        done = sum(len(self.rows[case]) // len(case.epsilons) for case in self._alive())
        line = f"{done} of {sum(len(case.trials) for case in self._alive())} trials done"
        untuned = dict.fromkeys(case.name for case in self._alive() if case not in self.choices)
        return f"{line}; still to compile or tune: {', '.join(untuned)}" if untuned else line


def _tune(case: Case) -> Iterator[Any]:
    """The choice, then the first trial, which leaves any compiled code in the cache for the others."""
    yield (choice := tuned(case))
    yield from _trials(case, choice, case.trials[:1], DEPTHS[0])


def _trials(case: Case, choice: Choice, indices: list[int], depth: float) -> Iterator[Row]:
    """No error is safe from a target that moves, so those trials run to their budget."""
    drifts = traits_of(find(case.problem, "problem").cls).drifts
    return trial_rows(replace(case, last_error=0 if drifts else depth * case.epsilons[-1]), choice, indices)

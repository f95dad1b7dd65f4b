"""The job behind Table 1 and the studies of noise and of problems: some cases of one learner."""

import logging
from collections.abc import Iterator
from pathlib import Path

from halfspaces.experiment.case import Case
from halfspaces.experiment.runner import Row, trial_rows, tuned
from halfspaces.runtime.progress import progress
from halfspaces.simulator.inputs import checked_problem, find
from halfspaces.simulator.promises import promise_note
from halfspaces.studies.failures import save_rows, time_limit


def measure(learner: str, cases: list[Case], trials: Path, resolution: float = 0.5) -> None:
    """`resolution` is an error that every problem must be able to measure."""
    for case in cases:
        problem = find(case.problem, "problem")
        checked_problem(problem, case.problem_settings, case.dim, resolution, time_limit())
    save_rows(lambda: _rows(cases), learner, trials)


def _rows(cases: list[Case]) -> Iterator[Row]:
    """Only a case that asks for the error at its marks keeps its traces."""
    warned = False
    for case in progress(cases, "cases"):
        for row in trial_rows(case, tuned(case), progress(case.trials, f"trials at d={case.dim}")):
            if row["broken_promise"] and not warned:
                logging.getLogger("halfspaces").warning(promise_note(case.name, row["broken_promise"]))
                warned = True
            yield row | {
                "trace": {name: row["trace"][name].tolist() for name in ("labels", "error") if case.marks}
            }

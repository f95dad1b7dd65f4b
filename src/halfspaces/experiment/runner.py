"""Tunes and runs a case. The result is one tidy table, with a row for each trial and ε."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from halfspaces.experiment.case import COUNTS, Case
from halfspaces.experiment.costs import costs
from halfspaces.experiment.needed import crossings
from halfspaces.experiment.tuning import THROUGHOUT, fewest_labels
from halfspaces.runtime import catalog
from halfspaces.simulator.inputs import find
from halfspaces.simulator.setup import Setup
from halfspaces.stats.tuning import Choice, as_text

Row = dict[str, Any]


def setup_of(case: Case) -> Setup:
    return Setup(
        find(case.learner, "learner").cls,
        settings={},
        dim=case.dim,
        seed=case.seed,
        max_steps=case.max_steps,
        max_points=case.max_points,
        max_labels=case.max_labels,
        plain=not case.compile,
        problem=find(case.problem, "problem").cls,
        problem_settings=case.problem_settings,
    )


def tuned(case: Case) -> Choice:
    if case.settings is not None:
        return Choice(case.settings, edges=[])
    return fewest_labels(setup_of(case), case.epsilons[-1], case.tuning_trials, case.grid)


def trial_rows(case: Case, choice: Choice, indices: Iterable[int]) -> Iterator[Row]:
    """A row has the counts at the first visit below its ε, and all later crossings of that ε."""
    setup = setup_of(case)
    setup = replace(setup, settings=catalog.checked_settings(setup.learner, choice.settings))
    about = _described(case, choice, setup)
    marks = case.marks or THROUGHOUT
    for index in indices:
        (*outcomes, end), trace = setup.run(index, [*case.epsilons, case.last_error], checkpoints=marks)
        is_metered = index == 0 and not case.marks
        readings = costs(setup, case.epsilons) if is_metered else [{}] * len(outcomes)
        for outcome, reading in zip(outcomes, readings, strict=True):
            row = about | {"trial": index} | outcome._asdict() | reading
            row |= {"stopped": end.reached and case.last_error > 0, "trace": trace}
            for count in COUNTS:
                row[f"{count}_crossings"] = crossings(trace[count], trace["error"], outcome.epsilon)
                row[f"{count}_at_end"] = trace[count][-1]
            yield row


def _described(case: Case, choice: Choice, setup: Setup) -> Row:
    problem = find(case.problem, "problem")
    return {
        "learner": case.name,
        "problem": problem.name,
        "problem_title": catalog.title_of(problem.cls, problem.name),
        **case.swept,
        "dim": case.dim,
        "problem_settings": as_text(case.problem_settings),
        "settings": as_text(choice.settings),
        "grid_edges": " ".join(choice.edges),
        **setup.method(),
        "broken_promise": setup.broken_promise,
        "max_steps": case.max_steps,
        "max_points": case.max_points,
    }

"""From the runner's table to what `compare` returns."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.comparison.result import Comparison
from halfspaces.comparison.sweep import Sweep, as_cell, growth_rows
from halfspaces.errors import InputError
from halfspaces.experiment.bounds import Bound, read_bounds
from halfspaces.experiment.growth import growths
from halfspaces.experiment.parallel import Pool
from halfspaces.experiment.summary import Cell, cells_of, ratio
from halfspaces.problem import Problem
from halfspaces.runtime.catalog import checked_settings, title_of
from halfspaces.simulator.inputs import Named
from halfspaces.simulator.promises import promise_note
from halfspaces.simulator.trial import Outcome
from halfspaces.simulator.world import traits_of
from halfspaces.stats.tuning import as_text

HOW = ["stream", "code", "error_from", "max_steps", "max_points"]
TRACED = ["labels", "samples", "mistakes", "updates", "error"]


def summarise(
    rows: pd.DataFrame, pool: Pool, learners: dict[str, Named], problem: Named, sweep: Sweep, notes: list[str]
) -> Comparison:
    bounds: dict[str, dict[str, Bound]] = {name: {} for name in learners}
    for name, learner in learners.items():
        try:
            bounds[name] = read_bounds(learner.cls.bounds)
        except InputError as error:
            notes = [*notes, f"{name} gets no verdicts: {error}"]
    cells, case = cells_of(rows, pool.cases[0].seed, [*sweep]), ["learner", *sweep, "dim"]
    traces = [
        pd.DataFrame(
            {name: row[name] for name in [*case, "trial"]} | {key: row["trace"][key] for key in TRACED}
        )
        for row in rows.drop_duplicates([*case, "trial"]).to_dict("records")
    ]
    return Comparison(
        summary=_summary(cells, learners, problem, bounds),
        growth=pd.DataFrame(_growth(cells, bounds, sweep, pool, learners)),
        trials=rows[[*case, "settings", "trial", *Outcome._fields]],
        traces=pd.concat(traces, ignore_index=True),
        problem_title=title_of(problem.cls, problem.name),
        problem_settings=pool.cases[0].problem_settings | sweep,
        swept=[*sweep],
        error_name="excess error" if problem.cls.excess else "error",
        failures=pool.failures,
        notes=[*notes, *dict.fromkeys(_notes(rows.drop_duplicates(case), sweep))],
    )


def _summary(
    cells: list[Cell], learners: dict[str, Named], problem: Named, bounds: dict[str, dict[str, Bound]]
) -> pd.DataFrame:
    """Columns that do not apply are left empty. Time is left out, since it differs from run to run."""

    def place(cell: Cell) -> tuple[Any, ...]:
        return *cell.swept.values(), cell.dim, cell.epsilon

    of_the_first = {place(cell): cell.needed("labels") for cell in cells if cell.learner == cells[0].learner}
    rows = []
    for cell in cells:
        row = cell.columns({count: bound.text for count, bound in bounds[cell.learner].items()})
        row |= ratio(cell.needed("labels"), of_the_first.get(place(cell), np.array(np.nan))).columns(
            "labels_ratio"
        )
        row |= {"title": title_of(learners[cell.learner].cls, cell.learner), "problem": problem.name}
        rows.append(row | cell.trials[HOW].iloc[0].to_dict())
    summary, traits = pd.DataFrame(rows).drop(columns="microseconds_per_label"), traits_of(problem.cls)
    if problem.cls.__init__ is not Problem.__init__ or any(traits):  # the floor is for the paper's problem
        summary["labels_floor"] = np.nan
    if traits.own_error or traits.drifts:  # memory is read when the angle to a fixed target is πε
        summary["memory_bytes"] = np.nan
    return summary


def _growth(
    cells: list[Cell],
    bounds: dict[str, dict[str, Bound]],
    sweep: Sweep,
    pool: Pool,
    learners: dict[str, Named],
) -> Iterator[dict[str, Any]]:
    """Growth in ε and in d is fitted at the first value of each sweep."""
    first = cells[0].swept
    for growth in growths([cell for cell in cells if cell.swept == first], bounds):
        in_epsilon, in_dim = growth.rows()
        settings = {name: _own_settings(pool, learners[growth.learner], name) for name in sweep}
        rows = [
            in_epsilon | {"at": first | {"dim": growth.at_dim}},
            in_dim | {"at": first | {"epsilon": growth.at_epsilon}},
            *growth_rows(growth, cells, sweep, settings),
        ]
        yield from (row | {"at": as_text(row["at"])} for row in rows)


def _own_settings(pool: Pool, learner: Named, swept: str) -> dict[str, bool]:
    """Whether each of the learner's settings had the swept value in every case."""
    cases = [case for case in pool.cases if case.name == learner.name]
    values = [case.swept[swept] for case in cases]
    return {
        name: [as_cell(pool.choices[case].settings.get(name)) for case in cases] == values
        for name in checked_settings(learner.cls, {})
    }


def _notes(cases: pd.DataFrame, sweep: Sweep) -> Iterator[str]:
    for row in cases.to_dict("records"):
        if row["broken_promise"]:
            yield promise_note(row["learner"], row["broken_promise"])
        where = ", ".join([*(f"{name}={row[name]}" for name in sweep), f"d={row['dim']}"])
        for setting in row["settings"].split():
            if setting.partition("=")[0] in row["grid_edges"].split():
                yield (
                    f"tuning chose {setting} for {row['learner']} at {where}, at the edge of the values "
                    "tried; a better value may lie beyond it"
                )

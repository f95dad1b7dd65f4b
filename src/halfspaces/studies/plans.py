"""The config sections of the studies that call the runner, and the cases that they ask for."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from halfspaces.errors import InputError, unknown
from halfspaces.experiment.case import Case
from halfspaces.runtime import catalog
from halfspaces.runtime.settings import (
    MAX_DIM,
    MIN_EPSILON,
    Count,
    Counts,
    Dimension,
    Dimensions,
    Epsilon,
    NoiseModel,
    NoiseRate,
    Settings,
)
from halfspaces.studies.roster import Roster

PROBLEMS_FLOOR = 1e-6  # a trial in the study of problems ends at this error
NOISE_MARKS, PROBLEM_MARKS_PER_DECADE = 9, 6


class Plan(Settings):
    """How far one learner is run for Table 1."""

    dims: Dimensions
    epsilon: Epsilon
    trials: Count
    max_steps: Count
    max_points: Count
    run_on: bool  # to the budget, and not only to the first visit below epsilon
    jobs: Count
    settings: dict[str, Any] | None  # None: tune them


class Row(Plan):
    learner: str
    name: Annotated[str, Field(pattern=r"^[^/\\{}]+$")] | None = None  # it becomes part of a file name


class Panel(Settings):
    dim: Dimension
    epsilon: Epsilon


class Table1Settings(Roster):
    epsilons: Annotated[list[Epsilon], Field(min_length=1)]
    tuning_trials: Count
    default: Plan
    rows: list[Row]
    common: Panel
    panels: Annotated[list[Panel], Field(min_length=1)]

    @model_validator(mode="before")
    @classmethod
    def _rows_inherit_the_default(cls, given: Any) -> Any:
        try:
            return given | {"rows": [given["default"] | row for row in given["rows"]]}
        except (KeyError, TypeError):  # the fields' own checks say what is missing or malformed
            return given

    @model_validator(mode="after")
    def _panels_are_measured(self) -> Self:
        for panel in self.panels:
            if panel.epsilon not in self.epsilons:
                raise ValueError(f"a panel's epsilon, {panel.epsilon:g}, is not among the epsilons")
        return self

    def _all_rows(self, learners: Mapping[str, str]) -> list[Row]:
        """The rows listed, then the default plan for every other learner, each with its name and source."""
        rows, chosen = [], self.chosen(learners)
        for row in self.rows:
            name = catalog.name_of(row.learner)
            if name not in learners:
                raise unknown("learner", row.learner, learners)
            if name in chosen:
                rows.append(row.model_copy(update={"learner": learners[name], "name": row.name or name}))
        listed = {row.learner for row in rows}
        for name, source in learners.items():
            if name in chosen and source not in listed:
                limit = _max_dim(source)
                dims = [dim for dim in self.default.dims if dim <= limit] or [limit]
                rows.append(Row.model_validate(dict(self.default, dims=dims, learner=source, name=name)))
        return rows

    def jobs(self, learners: Mapping[str, str], seed: int, compile: bool) -> dict[str, list[Case]]:
        """Each job under a name that does not depend on the other rows. A row's jobs share out its trials."""
        jobs, cells = {}, set()
        for row in self._all_rows(learners):
            for dim in row.dims:
                catalog.checked_settings(catalog.learner_class(row.learner), row.settings or {}, dim)
                if (row.name, dim) in cells:
                    raise InputError(f"config key 'table1.rows' runs {row.name!r} twice at dimension {dim}")
                cells.add((row.name, dim))
            epsilons = sorted({row.epsilon, *(e for e in self.epsilons if e > row.epsilon)}, reverse=True)
            for part in range(min(row.jobs, row.trials)):
                jobs[f"{row.name}.d{row.dims[0]}.{part}"] = [
                    Case(
                        str(row.name),
                        row.learner,
                        dim,
                        epsilons,
                        last_error=MIN_EPSILON if row.run_on else row.epsilon,
                        trials=list(range(part, row.trials, row.jobs)),
                        tuning_trials=self.tuning_trials,
                        seed=seed,
                        compile=compile,
                        max_steps=row.max_steps,
                        max_points=row.max_points,
                        settings=row.settings,
                    )
                    for dim in row.dims
                ]
        return jobs


class FixedLabels(Roster):
    """A study of the error as each learner spends the same number of labels."""

    labels: Count
    max_points: Count
    trials: Count
    tuning_trials: Count

    def case(self, learner: str, dim: int, floor: float, seed: int, compile: bool, **own: Any) -> Case:
        return Case(
            catalog.name_of(learner),
            learner,
            dim,
            epsilons=[floor],
            last_error=floor,
            trials=list(range(self.trials)),
            tuning_trials=self.tuning_trials,
            seed=seed,
            compile=compile,
            max_steps=self.labels,
            max_points=self.max_points,
            max_labels=self.labels,
            **own,
        )


class NoiseSettings(FixedLabels):
    dims: Dimensions
    rates: Annotated[dict[NoiseModel, NoiseRate], Field(min_length=1)]

    @property
    def marks(self) -> list[float]:
        return np.unique(np.geomspace(min(10, self.labels), self.labels, NOISE_MARKS).round()).tolist()

    def cases(self, learner: str, seed: int, compile: bool) -> list[Case]:
        cases = []
        for dim, (model, rate) in product(self.dims, self.rates.items()):
            noise = {"problem": model, "problem_settings": {"rate": rate}, "swept": {"rate": rate}}
            if dim <= _max_dim(learner):
                cases.append(self.case(learner, dim, MIN_EPSILON, seed, compile, marks=self.marks, **noise))
        return cases


class ProblemsSettings(FixedLabels):
    dim: Dimension
    problems: list[str]
    settings: dict[str, dict[str, Any]]
    survival_error: Annotated[Epsilon, Field(gt=PROBLEMS_FLOOR)]

    @property
    def marks(self) -> list[float]:
        count = math.ceil(PROBLEM_MARKS_PER_DECADE * math.log10(self.labels)) + 1
        return np.unique(np.geomspace(1, self.labels, count).round()).tolist()

    def chosen_problems(self, extra_files: list[str]) -> dict[str, dict[str, Any]]:
        """The problems listed, by name or by path, and then the user's files, each with its settings."""
        paths = [source for source in [*self.problems, *extra_files] if source.endswith(".py")]
        available = catalog.available(list(dict.fromkeys(paths)), "problem")
        names = list(dict.fromkeys(map(catalog.name_of, [*self.problems, *extra_files])))
        settings = {catalog.name_of(name): given for name, given in self.settings.items()}
        for name in [*names, *settings]:
            if name not in available:
                raise unknown("problem", name, available)
        if not names:
            raise InputError("config key 'problems.problems' names no problem")
        chosen = {}
        for name in names:
            cls = catalog.problem_class(available[name])
            chosen[available[name]] = catalog.checked_settings(cls, settings.get(name, {}), self.dim)
        return chosen

    def cases(
        self, learner: str, problems: dict[str, dict[str, Any]], seed: int, compile: bool
    ) -> list[Case]:
        cases = []
        for problem, settings in problems.items() if self.dim <= _max_dim(learner) else ():
            own = {"problem": problem, "problem_settings": settings, "marks": self.marks}
            cases.append(self.case(learner, self.dim, PROBLEMS_FLOOR, seed, compile, **own))
        return cases


class PhaseSettings(Settings):
    patiences: Counts
    trials: Count
    noise_rates: Annotated[list[NoiseRate], Field(min_length=1)]
    noise_dim: Dimension
    noise_labels: Count
    dims: Dimensions
    epsilon: Epsilon

    def cases(self, seed: int, compile: bool) -> list[Case]:
        cells = [("noise", self.noise_dim, eta, MIN_EPSILON, self.noise_labels) for eta in self.noise_rates]
        # Without noise a trial needs no label budget: it arrives, or else it runs out of samples.
        cells += [("dimension", dim, 0.0, self.epsilon, 10**7) for dim in self.dims]
        return [
            Case(
                "dkm",
                "dkm",
                dim,
                [epsilon],
                last_error=epsilon,
                trials=list(range(self.trials)),
                tuning_trials=0,
                seed=seed,
                compile=compile,
                max_steps=labels,
                max_points=math.inf,
                problem="flips",
                problem_settings={"rate": eta},
                swept={"axis": axis, "rate": eta, "patience": patience},
                settings={"patience": patience},
                marks=[labels],
            )
            for (axis, dim, eta, epsilon, labels), patience in product(cells, self.patiences)
        ]


def _max_dim(learner: str) -> int:
    return catalog.learner_class(learner).max_dim or MAX_DIM

"""From the arguments of `compare` to the runner's cases, all checked before any trial runs."""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, PositiveFloat

from halfspaces.comparison.sweep import Sweep, as_cell, followed, points
from halfspaces.errors import InputError, unknown
from halfspaces.experiment.case import Case
from halfspaces.runtime import catalog
from halfspaces.runtime.settings import Count, Dimensions, Epsilon, Settings
from halfspaces.simulator.inputs import Named, Source, checked_problem, find, wrong_labels
from halfspaces.simulator.world import traits_of

#: The usual budget for each dimension, counting at least 10. Off the sphere, skipped points are drawn too.
STEPS_PER_DIM, POINTS_PER_STEP, LITERAL_POINTS_PER_STEP = 500, 40, 200
MOST_NOISE = 0.45  # the budget grows with the noise up to this rate, where it is a hundredfold
#: The columns of the results, which a swept setting's own column must not hide.
COLUMNS = {
    *("learner", "problem", "title", "dim", "epsilon", "settings", "stream", "code", "trial", "trials"),
    *("reached", "stopped", "trace", "labels", "samples", "mistakes", "updates", "error", "memory"),
}


class Options(Settings):
    dims: Dimensions
    epsilons: Annotated[list[Epsilon], Field(min_length=1)]
    trials: Count
    tuning_trials: Count
    seed: NonNegativeInt
    max_labels: Count | None
    max_points: Count | None
    cores: Count | None
    time_limit: PositiveFloat
    compile: bool


def find_learners(sources: Iterable[Source] | Mapping[str, Source] | Source) -> dict[str, Named]:
    if isinstance(sources, Mapping):
        found = [find(source, "learner")._replace(name=str(name)) for name, source in sources.items()]
    else:
        found = [
            find(source, "learner") for source in ([sources] if isinstance(sources, Source) else sources)
        ]
    names = [learner.name for learner in found]
    if not names:
        raise InputError("there is no learner to compare")
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(
            f"two learners are named {twice!r}; rename one, or give a dict of names and learners"
        )
    return dict(zip(names, found, strict=True))


def by_learner(settings: Mapping[Any, Any], learners: dict[str, Named]) -> dict[str, dict[str, Any]]:
    given: dict[str, dict[str, Any]] = {name: {} for name in learners}
    for key, own in settings.items():
        name = find(key, "learner").name if isinstance(key, type) else str(key)
        if name not in learners and (name := catalog.name_of(name)) not in learners:
            raise unknown("learner in the settings", name, learners)
        if not isinstance(own, Mapping):
            raise InputError(f"the settings of {name!r} must be a dict, not {own!r}")
        given[name] |= own
    return given


def cases(
    learners: dict[str, Named],
    given: dict[str, dict[str, Any]],
    problem: Named,
    fixed: dict[str, Any],
    sweep: Sweep,
    options: Options,
) -> list[Case]:
    """A case for each learner, swept value and dimension that the learner can run in."""
    if clash := COLUMNS & sweep.keys():
        raise InputError(f"cannot sweep {min(clash)!r}, since the results have a column of that name")
    epsilons, planned = sorted(set(options.epsilons), reverse=True), []
    for point in points(sweep):
        for dim in dict.fromkeys(options.dims):
            settings = checked_problem(problem, fixed | point, dim, epsilons[-1], options.time_limit)
            max_steps, max_points = _budget(problem, settings, dim, options)
            planned += [
                Case(
                    name,
                    learner.cls,
                    dim,
                    epsilons,
                    last_error=epsilons[-1],
                    trials=list(range(options.trials)),
                    tuning_trials=options.tuning_trials,
                    seed=options.seed,
                    compile=options.compile,
                    max_steps=max_steps,
                    max_points=max_points,
                    max_labels=options.max_labels or math.inf,
                    problem=problem.cls,
                    problem_settings=settings,
                    swept={setting: as_cell(value) for setting, value in point.items()},
                    grid=_grid(learner.cls, given[name], settings, dim, sweep),
                )
                for name, learner in learners.items()
                if dim <= (learner.cls.max_dim or dim)
            ]
    return sorted(planned, key=lambda case: [*learners].index(case.name))


def _budget(problem: Named, settings: dict[str, Any], dim: int, options: Options) -> tuple[int, int]:
    """The same for every learner. At a noise rate η, any learner needs about 1/(1 − 2η)² times the labels."""
    eta = min(round(20 * wrong_labels(problem, settings, dim, options.time_limit)) / 20, MOST_NOISE)
    usual = STEPS_PER_DIM * max(dim, 10) * math.ceil(round((1 - 2 * eta) ** -2, 6))
    steps = options.max_labels or usual
    per_step = POINTS_PER_STEP if traits_of(problem.cls).skippable else LITERAL_POINTS_PER_STEP
    return steps, options.max_points or per_step * max(steps, usual)


def _grid(
    learner: type, given: dict[str, Any], problem_settings: dict[str, Any], dim: int, sweep: Sweep
) -> dict[str, list[Any]]:
    """Each given setting as a list of values of its declared type."""
    grid = {}
    for name, value in given.items():
        values = followed(value, problem_settings, dim, sweep)
        tried = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
        grid[name] = [catalog.checked_settings(learner, {name: one})[name] for one in tried]
    catalog.checked_settings(learner, {})  # refuses a setting with no default
    catalog.candidates(learner, given=grid)  # refuses an empty list
    return grid

"""Tunes and runs some learners on one problem, on all cores."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from joblib import cpu_count

from halfspaces.comparison.plan import Options, by_learner, cases, find_learners
from halfspaces.comparison.result import Comparison, ComparisonWarning
from halfspaces.comparison.summary import summarise
from halfspaces.comparison.sweep import split
from halfspaces.errors import InputError
from halfspaces.experiment.parallel import Pool
from halfspaces.runtime.progress import show_progress
from halfspaces.simulator.inputs import Source, find


def compare(
    learners: Iterable[Source] | Mapping[str, Source],
    dims: Sequence[int],
    epsilons: Sequence[float],
    *,
    problem: Source = "sphere",
    problem_settings: Mapping[str, Any] | None = None,
    settings: Mapping[Any, Mapping[str, Any]] | None = None,
    trials: int = 20,
    tuning_trials: int = 6,
    seed: int = 2009,
    max_labels: int | None = None,
    max_points: int | None = None,
    cores: int | None = None,
    time_limit: float = 60,
    compile: bool = True,
    progress: bool = True,
) -> Comparison:
    """Tune each learner on separate seeds, then count what it needs to reach each error ε in each dimension.

    Learners and the problem are names, files or classes. A dict of learners gives them your own names.
    `settings` fixes a learner's settings or, with lists, gives the values to tune among. A list in
    `problem_settings` is a sweep, which a learner's setting can follow as "problem.NAME" or as a function.
    docs/compare.md describes every argument and the result.

    >>> result = compare(["dkm"], dims=[10], epsilons=[1e-4], settings={"dkm": {"patience": 16}})
    >>> result.summary[["learner", "reached"]].to_numpy().tolist()
    [['dkm', 1.0]]
    """
    given = locals()
    options = Options.checked("option", {name: given[name] for name in Options.model_fields})
    named, task = find_learners(learners), find(problem, "problem")
    fixed, sweep = split(task.cls, problem_settings or {})
    left_out = [
        f"{name} runs only up to dimension {learner.cls.max_dim}, so not at d={dim}"
        for name, learner in named.items()
        for dim in dict.fromkeys(options.dims)
        if dim > (learner.cls.max_dim or dim)
    ]
    with show_progress(progress):
        planned = cases(named, by_learner(settings or {}, named), task, fixed, sweep, options)
        pool = Pool(planned, options.cores or cpu_count(), options.time_limit)
        rows = pool.run()
    if rows.empty:
        raise InputError("; ".join([*pool.failures.values(), *left_out]))
    result = summarise(rows, pool, named, task, sweep, left_out)
    for warning in result.warnings:
        warnings.warn(warning, ComparisonWarning, stacklevel=2)
    return result

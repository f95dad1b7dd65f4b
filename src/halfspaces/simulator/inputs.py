"""What a user may give as a learner or a problem, checked before any work starts."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from halfspaces.errors import InputError, ProblemError
from halfspaces.learner import Learner
from halfspaces.problem import Problem
from halfspaces.problem_conformance import Sample, check_problem
from halfspaces.runtime import catalog
from halfspaces.runtime.worker import Failure, watched
from halfspaces.simulator.world import LEAST_SAMPLED_ERROR, TEST_POINTS, new_problem, traits_of
from halfspaces.stats.seeds import generator

Source = str | Path | type


class Named(NamedTuple):
    name: str
    cls: Any
    file: str | None

    @property
    def shipped(self) -> bool:
        return self.cls.__module__.startswith("halfspaces.")


def find(source: Source, kind: catalog.Kind) -> Named:
    """A learner or a problem, given by its name, its file or its class."""
    base = Learner if kind == "learner" else Problem
    cls: Any = source
    if isinstance(source, str | Path):
        cls = (catalog.learner_class if kind == "learner" else catalog.problem_class)(str(source))
    elif not (isinstance(source, type) and issubclass(source, base)):
        raise InputError(f"a {kind} is a name, a file or a subclass of {base.__name__}, not {source!r}")
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    named_by_file = cls is not source or cls.__module__.startswith(f"halfspaces.{kind}s.")
    return Named(catalog.name_of(file) if file and named_by_file else cls.__name__, cls, file)


def checked_problem(
    problem: Named, settings: Mapping[str, Any], dim: int, epsilon: float, limit: float
) -> dict[str, Any]:
    """All of the problem's settings, once it is known that it can measure an error of ε in this dimension."""
    settings = catalog.checked_settings(problem.cls, settings, dim)
    if traits_of(problem.cls).sampled_error and epsilon < LEAST_SAMPLED_ERROR:
        raise InputError(
            f"problem {problem.name!r} has its own points but no `error` method, so its error is estimated "
            f"on {TEST_POINTS} points. That is too coarse for an epsilon below {LEAST_SAMPLED_ERROR:g}"
        )
    if problem.shipped:
        new_problem(problem.cls, dim, generator(0), **settings)
        return settings
    for check, passed, explanation in _watched(
        lambda: check_problem(problem.cls, dim, settings), problem, limit
    ):
        if not passed:
            raise ProblemError(
                f"problem {problem.name!r} fails the check '{check}' at d={dim}: {explanation}"
            )
    return settings


def wrong_labels(problem: Named, settings: Mapping[str, Any], dim: int, limit: float) -> float:
    """The share of a sample's labels that differ from the target's."""
    if problem.cls.label is Problem.label:
        return 0.0

    def measure() -> Iterator[float]:
        sample = Sample(problem.cls, dim, settings, size=5000)
        yield float(sample.wrong(sample.u).mean())

    return _watched(measure, problem, limit)[0]


def _watched(work: Callable[[], Iterable[Any]], problem: Named, limit: float) -> list[Any]:
    try:
        return list(watched(work, problem.name, limit))
    except Failure as failure:
        raise ProblemError(failure.sentence("problem", problem.name, problem.file)) from None

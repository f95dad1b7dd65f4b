"""Finds learners and problems by name or by path, and checks their settings. Nothing is registered."""

import inspect
import itertools
import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from pydantic import create_model

from halfspaces.errors import InputError, lines_of, place_in, unknown
from halfspaces.learner import Learner
from halfspaces.problem import Problem
from halfspaces.runtime import user_files
from halfspaces.runtime.settings import Settings

Kind = Literal["learner", "problem"]
PACKAGE = Path(__file__).parents[1]


def name_of(learner: str | Path) -> str:
    """A learner's or a problem's name in tables and figures, given its name or its path."""
    return Path(learner).name.removesuffix(".py").replace("_", "-")


def title_of(cls: type, name: str) -> str:
    """What a paper would call a learner or a problem."""
    return str(getattr(cls, "title", "") or name)


def shipped(kind: Kind = "learner") -> dict[str, Path]:
    """The package's learners or problems, and their files."""
    return {name_of(file): file for file in sorted((PACKAGE / f"{kind}s").glob("[!_.]*.py"))}


def available(extra: list[str], kind: Kind = "learner") -> dict[str, str]:
    """Each name, mapped to what `learner_class` or `problem_class` takes: shipped ones, then `extra`."""
    found = {name: name for name in shipped(kind)}
    for path in extra:
        if odd := re.search(r"[\\{}<>\x00-\x1f]", name_of(path)):  # the name goes into rules and pages
            raise InputError(f"the name of {kind} file {path!r} holds {odd[0]!r}; rename the file")
        _class_in(path, kind)
        if name_of(path) in found:
            raise InputError(f"{path!r} would be a second {kind} named {name_of(path)!r}; rename the file")
        found[name_of(path)] = path
    return found


def file_of(learner: str, kind: Kind = "learner") -> Path:
    if not learner.endswith(".py"):
        if name_of(learner).lower() not in shipped(kind):
            raise unknown(kind, learner, shipped(kind))
        return shipped(kind)[name_of(learner).lower()]
    if not Path(learner).is_file():
        raise InputError(f"{kind} file {learner!r} does not exist")
    return Path(learner).resolve()


def learner_class(learner: str) -> type[Learner]:
    """The one subclass of `Learner` that a shipped learner's file, or the file at a path, defines."""
    return _class_in(learner, "learner")


def problem_class(problem: str) -> type[Problem]:
    """The one subclass of `Problem` that a shipped problem's file, or the file at a path, defines."""
    return _class_in(problem, "problem")


def _class_in(source: str, kind: Kind) -> Any:
    file, base = file_of(source, kind), Learner if kind == "learner" else Problem
    try:
        if file.parent == PACKAGE / f"{kind}s":
            module = import_module(f"halfspaces.{kind}s.{file.stem}")
        else:
            module = user_files.load(file)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else repr(error)
        place = place_in(file, lines_of(error))
        raise InputError(f"{kind} {name_of(file)!r} ({place}) does not load: {cause}") from error
    classes = {cls for _, cls in inspect.getmembers(module, inspect.isclass) if issubclass(cls, base)}
    defined = [cls for cls in classes if cls.__module__ == module.__name__]
    if len(defined) != 1:
        raise InputError(
            f"{file} must define one subclass of halfspaces.{base.__name__}, but has {len(defined)}"
        )
    return defined[0]


@cache
def _settings_model(cls: type) -> type[Settings]:
    fields: dict[str, Any] = {}
    for name, given in list(inspect.signature(cls, eval_str=True).parameters.items())[2:]:
        if given.kind in (given.VAR_POSITIONAL, given.VAR_KEYWORD):
            continue
        if given.default is given.empty:
            raise InputError(f"{cls.__name__}.__init__(dim, rng, ...) needs a default for {name!r}")
        guess = {int: int | float, type(None): Any}.get(type(given.default), type(given.default))
        fields[name] = (guess if given.annotation is given.empty else given.annotation, given.default)
    return create_model(cls.__name__, __base__=Settings, **fields)


def checked_settings(
    cls: type[Learner | Problem], settings: Mapping[str, Any], dim: int = 2
) -> dict[str, Any]:
    """All of a class's settings: those given, converted to their declared types, and the defaults."""
    if cls.max_dim is not None and dim > cls.max_dim:
        raise InputError(f"{cls.__name__} runs only up to dimension {cls.max_dim}, not {dim}")
    model = _settings_model(cls)  # type: ignore[arg-type]  # mypy doubts that a class is hashable
    for name in settings:
        if name not in model.model_fields:
            raise unknown(f"{cls.__name__} setting", name, model.model_fields)
    return dict(model.checked(f"{cls.__name__} setting", settings))


def candidates(
    cls: type[Learner], noisy: bool = False, given: Mapping[str, list[Any]] = {}
) -> list[dict[str, Any]]:
    """Every combination of the settings that a learner offers for tuning.

    A `given` list of values stands in for the learner's own.
    """
    grid = dict((cls.noisy_tuning or cls.tuning) if noisy else cls.tuning) | dict(given)
    for name, values in given.items():
        if not values:
            raise InputError(f"{cls.__name__} setting {name!r} has no value to try")
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]

"""Sweeps: a list of values for a setting of the problem, the settings that follow it, and growth in it."""

import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import sympy

from halfspaces.errors import InputError, unknown
from halfspaces.experiment.bounds import Powers
from halfspaces.experiment.growth import LARGEST_EPSILON, Growth, best_measured_epsilon, series_of
from halfspaces.experiment.summary import Cell
from halfspaces.runtime import catalog

Sweep = dict[str, list[Any]]
FOLLOW = "problem."  # the value "problem.rate" stands for the problem's setting `rate`
NOISE_RATES = {"rate", "eta", "noise"}  # the names under which a setting is taken for a noise rate


def _depth(value: Any) -> int:
    """0 for a single value, 1 for a list of values, and so on."""
    if isinstance(value, str | Mapping) or not np.iterable(value):
        return 0
    return 1 + max(map(_depth, value), default=0)


def split(problem: type, given: Mapping[str, Any]) -> tuple[dict[str, Any], Sweep]:
    """The fixed settings, and the swept ones. A setting that is itself a list is swept by a list of lists."""
    usual, fixed, sweep = catalog.checked_settings(problem, {}), {}, {}
    for name, setting in given.items():
        value = list(setting) if isinstance(setting, Iterator) else setting
        if _depth(value) <= _depth(usual.get(name)):
            fixed[name] = value
            continue
        values = [catalog.checked_settings(problem, {name: one})[name] for one in value]
        if not values:
            raise InputError(f"the problem's setting {name!r} has no value to sweep")
        sweep[name] = [one for k, one in enumerate(values) if str(one) not in map(str, values[:k])]
    return fixed, sweep


def points(sweep: Sweep) -> list[dict[str, Any]]:
    """Every combination of the swept values. Without a sweep, there is one and it is empty."""
    return [dict(zip(sweep, values, strict=True)) for values in itertools.product(*sweep.values())]


def as_cell(value: Any) -> Any:
    """A swept value as a table holds it."""
    return value if isinstance(value, int | float | str) else str(value)


def followed(value: Any, problem_settings: dict[str, Any], dim: int, swept: Iterable[str]) -> Any:
    """What a learner's setting is in one case, if it is "problem.NAME" or a function of a swept setting."""
    if isinstance(value, str) and value.startswith(FOLLOW):
        name = value.removeprefix(FOLLOW).replace("-", "_")
        if name not in problem_settings:
            raise unknown("setting of the problem", name, problem_settings)
        return problem_settings[name]
    names = inspect.signature(value).parameters if inspect.isfunction(value) else {}
    if not set(names) & set(swept):
        return value
    known = problem_settings | {"dim": dim}
    arguments = {name: known[name] for name in names if name in known}
    try:
        return value(**arguments)
    except Exception as error:
        raise InputError(f"the function that gives a setting raised {error!r} at {arguments}") from error


def growth_rows(
    growth: Growth, cells: list[Cell], sweep: Sweep, settings: Mapping[str, dict[str, bool]]
) -> Iterator[dict[str, Any]]:
    """One count's growth in each swept number. `settings` says which of the learner's equal each."""
    first = {name: as_cell(values[0]) for name, values in sweep.items()}
    for name, values in sweep.items():
        if not all(type(value) in (int, float) for value in values):
            continue
        own = [
            cell
            for cell in cells
            if (cell.learner, cell.dim) == (growth.learner, growth.at_dim)
            and cell.swept | {name: first[name]} == first
            and cell.epsilon <= LARGEST_EPSILON
        ]
        epsilon = best_measured_epsilon(own, growth.count_name)
        own = [cell for cell in own if cell.epsilon == epsilon]
        variable, claim = _variable(name, values, settings[name], growth)
        xs = [_at(variable, name, cell.swept[name]) for cell in own]
        least = min((x for x in xs if x > 0), default=1)
        placed = [(x, math.log(1 + x / least), cell) for x, cell in zip(xs, own, strict=True) if x > 0]
        row = growth.row(name, str(variable), series_of(placed, growth.count_name), claim)
        held = {other: value for other, value in first.items() if other != name}
        yield row | {"at": held | {"dim": growth.at_dim, "epsilon": epsilon}}


def _variable(
    name: str, values: list[float], settings: dict[str, bool], growth: Growth
) -> tuple[sympy.Expr, Callable[[Powers], tuple[float, float] | None]]:
    """What the count is fitted to, and the power of it that a bound claims.

    That is the bound's own factor with the setting in it. If there is none, it is 1/(1 − 2η) for a noise
    rate η, and otherwise the setting itself.
    """
    symbol = sympy.Symbol(name, real=True)  # unlike any in a bound, which are positive
    is_noise = name in NOISE_RATES and all(0 <= value < 0.5 for value in values)
    is_it = {"eta": is_noise, name: True} | settings  # a learner's own setting of that name comes first
    spellings = {sympy.Symbol(other, positive=True): symbol for other in is_it if is_it[other]}

    def factors(powers: Powers) -> dict[sympy.Expr, float]:
        renamed = {base.subs(spellings): power for base, power in powers.others.items()}
        return {base: power for base, power in renamed.items() if symbol in base.free_symbols}

    def claim(base: sympy.Expr, sign: float, powers: Powers) -> tuple[float, float] | None:
        own = factors(powers)
        return (sign * own[base], 0) if own.keys() == {base} else None

    for base, power in factors(growth.bound.powers).items() if growth.bound else ():
        if base.free_symbols == {symbol}:
            sign = 1 if power > 0 else -1
            return base**sign, partial(claim, base, sign)
    return 1 / (1 - 2 * symbol) if is_noise else symbol, lambda powers: None


def _at(variable: sympy.Expr, name: str, value: float) -> float:
    """Its value, or 0 where it has no positive and finite one."""
    result = variable.subs(sympy.Symbol(name, real=True), value)
    return float(result) if result.is_positive else 0.0

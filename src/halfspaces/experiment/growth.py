"""How each count grows with 1/ε, with d and with a swept setting, and the verdicts on its claimed bound."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from halfspaces.experiment.bounds import Bound, Powers
from halfspaces.experiment.case import COUNTS
from halfspaces.experiment.summary import Cell
from halfspaces.experiment.verdict import Series, judge, power, power_of_log, worst
from halfspaces.stats.intervals import Estimate

LARGEST_EPSILON = 0.05  # at larger errors, the first few labels decide the counts
USUAL_DIM = 10  # growth in ε is fitted at the nearest d
#: A bound's powers of a variable and of that variable's logarithm, or None if it says nothing about it.
Claim = Callable[[Powers], tuple[float, float] | None]


class Growth(NamedTuple):
    """One count of one learner: over ε at one d, and over d at one ε."""

    learner: str
    count_name: str
    bound: Bound | None
    at_dim: int
    in_epsilon: Series
    at_epsilon: float
    in_dim: Series

    def powers(self) -> dict[str, Estimate]:
        return {
            "inverse_epsilon": power(self.in_epsilon.x, self.in_epsilon.counts),
            "log": power_of_log(self.in_epsilon.logs, self.in_epsilon.counts),
            "dim": power(self.in_dim.x + 1, self.in_dim.counts),
            "freedom": power(self.in_dim.x, self.in_dim.counts),
        }

    def rows(self) -> list[dict[str, Any]]:
        return [
            self.row("epsilon", "1/ε", self.in_epsilon, lambda bound: (bound.inverse_epsilon, bound.log)),
            self.row("dim", "d − 1", self.in_dim, lambda bound: (bound.dim, 0)),
        ]

    def row(self, variable: str, power_of: str, series: Series, claim: Claim) -> dict[str, Any]:
        """The fitted power in one variable and, if the bound speaks of it, the verdict on each side."""
        sides = {"upper": self.bound.upper, "lower": self.bound.lower} if self.bound else {}
        claims = {side: own for side, powers in sides.items() if powers and (own := claim(powers))}
        verdicts = {side: judge(series, *own, from_below=side == "lower") for side, own in claims.items()}
        claimed, claimed_logs = next(iter(claims.values()), (np.nan, 0))
        fitted, in_log = power(series.x, series.counts), power_of_log(series.logs, series.counts)
        if claimed == 0 and claimed_logs != 0 and not np.isnan(in_log.value):
            claimed, fitted, power_of = claimed_logs, in_log, f"log {power_of}"
        return {
            "learner": self.learner,
            "count": self.count_name,
            "variable": variable,
            "claimed": claimed,
            "measured": fitted.value,
            "low": fitted.low,
            "high": fitted.high,
            "verdict": worst(verdicts.values()) if verdicts else "",
            "power_of": power_of,
            "bound": self.bound.text if self.bound else "",
            "upper_verdict": verdicts.get("upper", ""),
            "lower_verdict": verdicts.get("lower", ""),
        }


def growths(cells: list[Cell], bounds: Mapping[str, Mapping[str, Bound]]) -> Iterator[Growth]:
    """`cells` are grouped by learner, and `bounds` are by learner and count."""
    for learner, group in groupby(cells, key=lambda cell: cell.learner):
        own = list(group)
        fitted = [cell for cell in own if cell.epsilon <= LARGEST_EPSILON and cell.dim > 2]
        at_dim = min((cell.dim for cell in fitted or own), key=lambda dim: abs(dim - USUAL_DIM))
        for count in COUNTS:
            at_epsilon = best_measured_epsilon(fitted, count)
            over_epsilon = [(1 / c.epsilon, -np.log(c.epsilon), c) for c in fitted if c.dim == at_dim]
            over_dim = [(c.dim - 1.0, np.log(c.dim), c) for c in fitted if c.epsilon == at_epsilon]
            in_epsilon, in_dim = series_of(over_epsilon, count), series_of(over_dim, count)
            yield Growth(learner, count, bounds[learner].get(count), at_dim, in_epsilon, at_epsilon, in_dim)


def best_measured_epsilon(cells: list[Cell], count: str) -> float:
    """The smallest ε among those that were measured in the most cells."""
    measured = [cell.epsilon for cell in cells if np.isfinite(cell.needed(count)[0])]
    return min(measured, key=lambda epsilon: (-measured.count(epsilon), epsilon), default=np.nan)


def series_of(points: list[tuple[float, float, Cell]], count: str) -> Series:
    """From each x, its logarithm and its cell."""
    kept = [(x, log, cell) for x, log, cell in points if np.isfinite(cell.needed(count)[0])]
    return Series(
        x=np.array([x for x, _, _ in kept]),
        logs=np.array([log for _, log, _ in kept]),
        counts=np.array([cell.needed(count) for _, _, cell in kept]).T,
        trials=min((len(cell.trials) for _, _, cell in kept), default=0),
        censored=any(np.isinf(cell.needed(count)[0]) for _, _, cell in points),
    )

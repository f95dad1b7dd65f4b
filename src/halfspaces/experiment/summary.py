"""What the runner's trials come to: the counts at each ε, and the error at each number of labels."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from halfspaces.experiment.case import COUNTS
from halfspaces.experiment.needed import Array, needed, resamples
from halfspaces.geometry.sphere import information_floor
from halfspaces.simulator.trial import error_after
from halfspaces.stats.intervals import ALPHA, Estimate, median, outside_median_interval, share
from halfspaces.stats.seeds import generator

#: A trial that was stopped below ε is taken to stay there. Past this share of the trials, that is a guess.
MOST_STOPPED = 0.2
NOT_MEASURED = Estimate(np.nan, np.nan, np.nan)


class Cell(NamedTuple):
    """The trials of one case at one ε."""

    learner: str
    swept: dict[str, Any]
    dim: int
    epsilon: float
    trials: pd.DataFrame
    #: By count: what is needed until the median error is ε, and then the same in each resample.
    estimates: dict[str, Array]

    def stopped_before(self, count: str, value: float) -> pd.Series:
        return self.trials["stopped"] & (self.trials[f"{count}_at_end"] < value)

    def needed(self, count: str) -> Array:
        """The estimates, or NaN (not measured) if the trials were stopped too soon to tell."""
        value = self.estimates[count][0]
        is_guess = np.isfinite(value) and self.stopped_before(count, value).mean() > MOST_STOPPED
        return np.full_like(self.estimates[count], np.nan) if is_guess else self.estimates[count]

    def interval(self, count: str) -> Estimate:
        """The needed count, between those at which the two ends of the median error's interval reach ε."""
        crossings, n = self.trials[f"{count}_crossings"].tolist(), len(self.trials)
        outside, once = outside_median_interval(n), np.ones((1, n), np.int64)
        low, high = (needed(crossings, once, quorum).item() for quorum in (outside + 1, n - outside))
        return Estimate(self.estimates[count][0], low, high)

    def columns(self, bounds: dict[str, str]) -> dict[str, Any]:
        """Its row of a summary. A censored trial counts as infinite."""
        first, reached = self.trials.iloc[0], self.trials["reached"]
        row = {"learner": self.learner, **self.swept, "dim": self.dim, "epsilon": self.epsilon}
        row |= {"trials": len(reached)} | share(int(reached.sum()), len(reached)).columns("reached")
        for count in reversed(COUNTS):
            is_measured = not np.isnan(self.needed(count)[0])
            row |= (self.interval(count) if is_measured else NOT_MEASURED).columns(f"{count}_needed")
        for count in (*reversed(COUNTS), "updates"):  # at the first visit below ε
            row |= median(self.trials[count].astype(float).where(reached, np.inf)).columns(count)
        row["labels_floor"] = information_floor(self.dim, self.epsilon)
        row |= {f"{count}_bound": bounds.get(count, "") for count in COUNTS}
        row |= {"microseconds_per_label": first["microseconds"], "memory_bytes": first["memory"]}
        return row | {"settings": first["settings"], "grid_edges": first["grid_edges"]}


def cells_of(trials: pd.DataFrame, seed: int, swept: Sequence[str] = ()) -> list[Cell]:
    """In the order in which they first appear."""
    cells = []
    for _, unsorted in trials.groupby(["learner", *swept, "dim", "epsilon"], sort=False, dropna=False):
        own = unsorted.sort_values("trial")
        first = own.iloc[0]
        learner, dim = first["learner"], int(first["dim"])
        # One trial serves every ε, so every ε gets the same resamples.
        weights = resamples(len(own), generator(seed, "resamples", learner, dim))
        estimates = {count: needed(own[f"{count}_crossings"].tolist(), weights) for count in COUNTS}
        values = {name: first[name] for name in swept}
        cells.append(Cell(learner, values, dim, float(first["epsilon"]), own, estimates))
    return cells


def ratio(counts: Array, others: Array) -> Estimate:
    """Of two needed counts, by the bootstrap. A resample in which both are censored could have any ratio."""
    with np.errstate(invalid="ignore"):
        ratios = counts / others
    if np.isnan(value := ratios[0]):
        return NOT_MEASURED
    if counts is others:
        return Estimate(1.0, 1.0, 1.0)
    low = np.quantile(np.where(np.isnan(ratios), 0, ratios)[1:], ALPHA / 2, method="inverted_cdf")
    high = np.quantile(np.where(np.isnan(ratios), np.inf, ratios)[1:], 1 - ALPHA / 2, method="inverted_cdf")
    return Estimate(value, min(low, value), max(high, value))


def median_curve(traces: Iterable[Any], marks: Sequence[float] | Array, floor: float = 0) -> pd.DataFrame:
    """One case's median error after each of `marks` labels. A trial that has ended keeps its last error."""
    errors = [error_after(trace, "labels", marks).clip(floor) for trace in traces]
    medians = [median(column).columns("error") for column in np.transpose(errors)]
    return pd.DataFrame({"labels": marks}).join(pd.DataFrame(medians))


def error_curves(trials: pd.DataFrame, keys: list[str], marks: Sequence[float], floor: float) -> pd.DataFrame:
    """The median curve of each case, which the `keys` tell apart."""
    rows = []
    for values, own in trials.groupby(keys, sort=False) if len(trials) else ():
        curve = median_curve(own["trace"], marks, floor).astype({"labels": int})
        about = (*values, len(own), own["labels"].median())
        rows += [(*about, *point) for point in curve.itertuples(index=False)]
    columns = [*keys, "trials", "labels_used", "labels", "error", "error_low", "error_high"]
    return pd.DataFrame(rows, columns=columns)

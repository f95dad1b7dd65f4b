"""DKM at Theorem 3's explicit L and R, and at the patience that serves it best, beside what is allowed."""

import math
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.learners.dkm import DKM
from halfspaces.report.formats import number, save_csv, save_table
from halfspaces.runtime.progress import progress
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.intervals import Estimate, median, quantile, share
from halfspaces.stats.seeds import generator
from halfspaces.stats.tuning import tune
from halfspaces.studies.guarantee.run import Row, constants

COUNTS = ("labels", "mistakes", "samples")


def allowance(d: int, epsilon: float, delta: float) -> dict[str, float]:
    """The theorem's patience and the counts that it allows."""
    scope = constants(d, epsilon, delta)
    names = {"patience": "R", "labels": "L", "mistakes": "mistakes", "samples": "samples_needed"}
    return {count: scope[name] for count, name in names.items()}


def run(
    seed: int,
    plain: bool,
    dims: list[int],
    epsilons: list[float],
    delta: float,
    trials: int,
    patiences: list[int],
    tuning_trials: int,
    max_labels: int,
    data: Path,
    table: list[Path],
) -> None:
    def outcomes(
        d: int, epsilon: float, budget: Budget, purpose: str, count: int, patience: int
    ) -> pd.DataFrame:
        rngs = (generator(seed, "theorem-3", purpose, d, epsilon, patience, trial) for trial in range(count))
        runs = (run_trial(DKM(d, rng, patience), rng, [epsilon], budget=budget, plain=plain) for rng in rngs)
        return pd.DataFrame(trial.outcomes[0] for trial in runs)

    def cost(d: int, epsilon: float, budget: Budget, patience: int) -> float:
        tried = outcomes(d, epsilon, budget, "tuning", tuning_trials, patience)
        return quantile(_used(tried, "labels"), 1 - delta).value

    safest_first = [{"patience": patience} for patience in sorted(patiences, reverse=True)]
    frames, rows = [], []
    for d, epsilon in progress(list(product(dims, epsilons)), "Theorem 3"):
        allowed = allowance(d, epsilon, delta)
        budget = Budget(labels=min(allowed["labels"], max_labels), samples=allowed["samples"])
        tuned = tune(safest_first, partial(cost, d, epsilon, budget)).settings["patience"]
        for setting, patience in (("theorem", int(allowed["patience"])), ("tuned", tuned)):
            cell = {"dim": d, "epsilon": epsilon, "delta": delta, "setting": setting, "patience": patience}
            frames.append(outcomes(d, epsilon, budget, "report", trials, patience).assign(**cell))
            rows.append(cell | _summary(frames[-1], allowed, delta))
    save_csv(pd.concat(frames), data)
    save_table(pd.DataFrame(rows), table, pd.DataFrame(map(_shown, rows)))


def _used(trials: pd.DataFrame, count: str) -> pd.Series:
    return trials[count].astype(float).where(trials["reached"], math.inf)


def _summary(trials: pd.DataFrame, allowed: dict[str, float], delta: float) -> Row:
    used = {count: _used(trials, count) for count in COUNTS}
    failed = np.any([used[count] > allowed[count] for count in COUNTS], axis=0)
    rate, low, high = share(int(failed.sum()), len(trials))
    row = {"trials": len(trials), "failure_rate": rate, "failure_low": low, "failure_high": high}
    for count in COUNTS:
        row |= median(used[count]).columns(count)
        row[f"{count}_needed"] = quantile(used[count], 1 - delta).value
        row[f"{count}_allowed"] = float(allowed[count])
    return row


def _shown(row: Row) -> dict[str, object]:
    shown = {"d": row["dim"], "ε": row["epsilon"], "R": f"{row['patience']} ({row['setting']})"}
    for count in COUNTS:
        shown[count] = [Estimate.of(row, count), f"{number(row[f'{count}_allowed'])} allowed"]
    shown["overestimate"] = row["labels_allowed"] / row["labels_needed"]
    return shown | {f"failure rate (δ = {row['delta']:g})": Estimate.of(row, "failure_rate")}

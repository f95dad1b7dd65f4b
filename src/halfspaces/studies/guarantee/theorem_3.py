"""DKM at Theorem 3's explicit L and R, and at the patience that serves it best."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from halfspaces.audit import claim_files
from halfspaces.audit.formula import Scope
from halfspaces.learners.dkm import DKM
from halfspaces.runtime.progress import progress
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import Outcome, run_trial
from halfspaces.stats.seeds import generator
from halfspaces.stats.tuning import tune
from halfspaces.studies.guarantee.settings import Theorem3Settings


def constants(d: int, epsilon: float, delta: float) -> Scope:
    """The theorem's explicit constants, from the claim's own formulas."""
    return Scope({**claim_files.load("theorem-3").derived, "d": d, "epsilon": epsilon, "delta": delta})


def allowance(d: int, epsilon: float, delta: float) -> dict[str, float]:
    """The theorem's patience and the counts that it allows."""
    scope = constants(d, epsilon, delta)
    names = {"patience": "R", "labels": "L", "mistakes": "mistakes", "samples": "samples_needed"}
    return {count: scope[name] for count, name in names.items()}


def _cell(
    seed: int, settings: Theorem3Settings, plain: bool, d: int, epsilon: float
) -> Iterator[dict[str, Any]]:
    allowed = allowance(d, epsilon, settings.delta)
    budget = Budget(labels=min(allowed["labels"], settings.max_labels), samples=allowed["samples"])

    def outcomes(purpose: str, patience: int, trials: int) -> Iterator[Outcome]:
        for trial in range(trials):
            rng = generator(seed, "theorem-3", purpose, d, epsilon, patience, trial)
            learner = DKM(d, rng, patience)
            yield from run_trial(learner, rng, [epsilon], budget=budget, plain=plain).outcomes

    def labels_needed(patience: int) -> float:
        tuning = outcomes("tuning", patience, settings.tuning_trials)
        labels = [outcome.labels if outcome.reached else np.inf for outcome in tuning]
        return np.quantile(labels, 1 - settings.delta, method="inverted_cdf")

    safest_first = [{"patience": patience} for patience in sorted(settings.patiences, reverse=True)]
    tuned = tune(safest_first, labels_needed).settings["patience"]
    for setting, patience in (("theorem", int(allowed["patience"])), ("tuned", tuned)):
        cell = {
            "dim": d,
            "epsilon": epsilon,
            "delta": settings.delta,
            "setting": setting,
            "patience": patience,
        }
        trials = [outcome._asdict() for outcome in outcomes("report", patience, settings.trials)]
        yield {"cell": cell, "allowed": allowed, "trials": trials}


def run(seed: int, settings: Theorem3Settings, plain: bool, runs: Path) -> None:
    cells = progress(list(product(settings.dims, settings.epsilons)), "Theorem 3")
    runs.write_text(
        json.dumps([row for cell in cells for row in _cell(seed, settings, plain, *cell)]), "utf-8"
    )

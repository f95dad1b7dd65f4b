"""Each proved bound beside the exact law and the simulator, and what the exact law says of the patience."""

import json
import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from halfspaces.audit import claim_files
from halfspaces.audit.points import AtPoint
from halfspaces.geometry import wedge
from halfspaces.geometry.chain import closed_form, law
from halfspaces.geometry.chain.guarantee import (
    CERTIFIED,
    CLOSED_FORM,
    MISTAKES,
    NOISY,
    certified,
    stored_patience,
)
from halfspaces.geometry.sphere import information_floor
from halfspaces.learners.dkm import DKM
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.runtime.progress import progress
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.intervals import quantile
from halfspaces.stats.seeds import generator

Row = dict[str, Any]
SAFE = 0.01  # a patience is safe if fewer runs than this stall in a decade of error


def constants(d: int, epsilon: float, delta: float) -> AtPoint:
    """Theorem 3's explicit constants, from the claim's own formulas."""
    return AtPoint({**claim_files.load("theorem-3").derived, "d": d, "epsilon": epsilon, "delta": delta})


def _promises(
    dims: list[int], noises: list[float], epsilon: float, delta: float
) -> Iterator[tuple[str, int, float, int | None, int]]:
    """Each claim with a dimension, a rate of flips, its patience, and the count that it proves enough."""
    for dim in dims:
        yield MISTAKES, dim, 0.0, None, closed_form.mistakes(dim, epsilon, delta)
    for dim in dims:
        yield CLOSED_FORM, dim, 0.0, *closed_form.best(dim, epsilon, delta)
    for noise, dim in product([0.0, *noises], dims):
        if best := certified(dim, epsilon, delta, noise):
            yield NOISY if noise else CERTIFIED, dim, noise, *best


def _bounds(
    dims: list[int], noises: list[float], epsilon: float, delta: float, trials: int, seed: int, plain: bool
) -> Iterator[Row]:
    promises = list(_promises(sorted(dims), sorted(noises), epsilon, delta))
    for claim, dim, noise, patience, proved in progress(promises, "guarantees"):
        if patience is None:
            count, [exact] = "updates", law.mistake_quantiles(dim, epsilon, 1 - delta)
        else:
            count = "labels"
            [exact] = [math.nan] if noise else law.label_quantiles(dim, patience, epsilon, 1 - delta)
        budget, used = Budget(**{"labels": math.inf, "samples": math.inf, count: 2 * proved}), []
        for trial in range(trials):
            rng = generator(seed, "guarantee", claim, dim, noise, trial)
            learner = DKM(dim, rng, patience) if patience else ModifiedPerceptron(dim, rng)
            [end], _ = run_trial(learner, rng, [epsilon], budget=budget, noise=Noise(noise), plain=plain)
            used.append(getattr(end, count) if end.reached else math.inf)
        cell = {"claim": claim, "dim": dim, "noise": noise, "epsilon": epsilon, "delta": delta}
        counts = {"patience": patience, "proved": proved, "exact": exact, "trials": trials}
        yield cell | counts | quantile(used, 1 - delta).columns("simulated")


def _steady(dim: int) -> Row:
    patience = 2
    while law.steady(dim, patience).stall >= SAFE:
        patience += 1
    least = patience
    while law.steady(dim, patience + 1).labels < law.steady(dim, patience).labels:
        patience += 1
    labels, floor = law.steady(dim, patience).labels, (dim - 1) * math.log2(10)
    row = {"dim": dim, "least_safe_patience": least, "best_patience": patience}
    return row | {"labels_per_decade": labels, "floor_per_decade": floor, "ratio": labels / floor}


def _curves(dim: int, epsilons: list[float], delta: float) -> Iterator[Row]:
    for epsilon in sorted(epsilons, reverse=True):
        patience = stored_patience(dim, epsilon, delta)
        _, labels = certified(dim, epsilon, delta) or (None, math.nan)
        yield {
            "dim": dim,
            "epsilon": epsilon,
            "delta": delta,
            "theorem_3": constants(dim, epsilon, delta)["L"],
            "closed_form": closed_form.best(dim, epsilon, delta)[1],
            "certificate": labels,
            "patience": patience,
            "exact": law.label_quantiles(dim, patience, epsilon, 1 - delta)[0],
            "floor": information_floor(dim, epsilon, delta),
        }


def losses(dim: int, epsilon: float, delta: float) -> Iterator[Row]:
    """Theorem 3's L = R(U + halvings), as each of its estimates in turn gives way to the true value."""
    theorem, patience = constants(dim, epsilon, delta), stored_patience(dim, epsilon, delta)
    updates, halvings = theorem["U"], theorem["N"] - theorem["U"]
    steady, theta = law.steady(dim, patience), math.pi * epsilon
    good = wedge.good_if_asked(dim, theta, math.sin(theta) / (4 * math.sqrt(dim)), theorem["c"])
    gain = 2 * math.log(10) / steady.updates / good
    epoch = steady.labels / (steady.updates + math.log2(10))
    needed = law.label_quantiles(dim, patience, epsilon, 1 - delta)[0]
    good_updates = updates / (2 * good)
    true_updates = good_updates * theorem["c"] / dim / gain
    epochs = true_updates + halvings
    steps = [
        ("Lemmas 8 and 9", "the patience R", theorem["R"], patience, patience * (updates + halvings)),
        ("Lemma 11", "the share of updates that are good", 0.5, good, patience * (good_updates + halvings)),
        ("Lemma 6b", "the gain of a good update", theorem["c"] / dim, gain, patience * epochs),
        ("Theorem 3", "labels for each update or halving", patience, epoch, epoch * epochs),
        ("Markov's inequality", "updates and halvings", epochs, needed / epoch, needed),
    ]
    before = theorem["L"]
    for step, quantity, assumed, true, after in steps:
        row = {"step": step, "quantity": quantity, "dim": dim, "epsilon": epsilon, "delta": delta}
        yield row | {"assumed": assumed, "true": true, "labels_before": before, "labels_after": after}
        before = after


def run(
    seed: int,
    plain: bool,
    dims: list[int],
    noises: list[float],
    epsilon: float,
    delta: float,
    trials: int,
    figure_epsilons: list[float],
    steady_dims: list[int],
    runs: Path,
) -> None:
    results = {
        "bounds": list(_bounds(dims, noises, epsilon, delta, trials, seed, plain)),
        "steady": [_steady(dim) for dim in steady_dims],
        "curves": list(_curves(dims[0], figure_epsilons, delta)),
        "losses": list(losses(dims[0], epsilon, delta)),
    }
    runs.write_text(json.dumps(results), "utf-8")

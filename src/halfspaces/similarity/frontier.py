"""Goodness over a grid of γ and τ, checked on held-out points, with what the guarantee then asks for."""

from collections.abc import Sequence
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from halfspaces.data import copies
from halfspaces.data.names import matched
from halfspaces.errors import InputError
from halfspaces.runtime.progress import progress
from halfspaces.similarity.goodness import (
    check_gamma_and_tau,
    checked_sample,
    goodness,
    hinge,
    largest_tau,
)
from halfspaces.similarity.sample_sizes import plan
from halfspaces.stats import intervals
from halfspaces.stats.seeds import generator

GAMMAS = (0.01, 0.03, 0.1, 0.3, 1.0)
TAUS = (0.01, 0.1)
DELTA = 0.05


class HeldOut(NamedTuple):
    """R is chosen on half of each class, and judged on the other half."""

    epsilon: intervals.Estimate  # the hinge loss there, with an approximate 95% interval
    error: float  # of the same score; a tie is an error


class Cell(NamedTuple):
    gamma: float
    tau: float
    epsilon: float  # exact for the sample, and so too low for new points
    held_out: float
    low: float
    high: float
    error: float
    good: bool  # the whole interval is below the error of always guessing the larger class
    # What the guarantee asks for, to err at most `high` + δ with probability 1 − δ. Both are infinite
    # if that error is 1 or more, since no count then promises anything.
    landmarks: float
    labels: float


def held_out(
    K: ArrayLike,
    y: ArrayLike,
    *,
    gamma: float = 0.2,
    tau: float = 0.1,
    form: str = "slides",
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> HeldOut:
    """The hinge loss on points that played no part in choosing R. Other arguments are as for `goodness`.

    Points with the same value in `groups` stay in one half, and count as one observation.
    By default the groups are the copies, which have equal rows of K.
    """
    K, y, mass, groups = _grouped_sample(K, y, sample_weight, groups)
    classes = [np.flatnonzero((y == sign) & (mass > 0)) for sign in (-1, 1)]
    piles = _shuffled(groups[classes[0]], groups[classes[1]], seed)

    def half(parity: int) -> tuple[np.ndarray, np.ndarray]:
        """Its rows, weighted so that each class keeps its mass, and with it every τ stays possible."""
        parts = [
            np.concatenate([rows[groups[rows] == group] for group in pile[parity::2]])
            for rows, pile in zip(classes, piles, strict=True)
        ]
        scaled = [
            mass[part] * mass[rows].sum() / mass[part].sum()
            for part, rows in zip(parts, classes, strict=True)
        ]
        return np.concatenate(parts), np.concatenate(scaled)

    (fit, fit_mass), (test, test_mass) = half(0), half(1)
    chosen = goodness(K[np.ix_(fit, fit)], y[fit], gamma=gamma, tau=tau, form=form, sample_weight=fit_mass)
    gaps = y[test] * (K[np.ix_(test, fit)] @ chosen.weights)
    return HeldOut(_mean_loss(gaps, gamma, test_mass, groups[test]), float(test_mass @ (gaps <= 0)))


def _grouped_sample(
    K: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None, groups: ArrayLike | None
) -> tuple[np.ndarray, ...]:
    """As `checked_sample`, and a number for each point's group."""
    groups = matched(K, y, groups=groups)[-1]
    K, y, mass = checked_sample(K, y, sample_weight)
    if groups is None:
        return K, y, mass, copies.in_matrix(K)
    if np.shape(groups) != y.shape:
        raise InputError(f"groups has shape {np.shape(groups)}, but there are {len(y)} points")
    if (missing := pd.isna(np.asarray(groups, object))).any():
        raise InputError(f"groups is missing for point {missing.argmax()}; give it a group of its own")
    return K, y, mass, pd.factorize(np.asarray(groups))[0]


def _shuffled(negative: np.ndarray, positive: np.ndarray, seed: int) -> list[np.ndarray]:
    """The groups of each class in random order. One with both labels has the same place in both piles."""
    if min(len(set(negative)), len(set(positive))) < 2:
        raise InputError(
            "a held-out estimate needs at least two points of each class, and copies count as one. "
            "If equal rows of K are separate observations, pass groups=range(len(y))"
        )
    rng = generator(seed, "held out")
    mixed = rng.permutation(np.intersect1d(negative, positive))
    return [np.r_[mixed, rng.permutation(np.setdiff1d(pile, mixed))] for pile in (negative, positive)]


def _mean_loss(gaps: np.ndarray, gamma: float, mass: np.ndarray, groups: np.ndarray) -> intervals.Estimate:
    """Student's interval, widened by one imagined extreme group at each end: few losses are not none.

    Its large loss is at least that of a typical point with the wrong label, which at a small γ is far over 1.
    """
    losses, group = hinge(gaps, gamma), pd.factorize(groups)[0]
    value, large = float(mass @ losses), max(losses.max(), 1 + mass @ np.abs(gaps) / gamma)
    deviations, masses = np.bincount(group, mass * (losses - value)), np.bincount(group, mass)
    extra_mass = max(mass.max(), masses @ masses)  # the heaviest point's, or that of a random point's group

    def with_extra(loss: float) -> intervals.Estimate:
        return intervals.mean(value + len(deviations) * np.r_[deviations, extra_mass * (loss - value)])

    return intervals.Estimate(value, max(with_extra(0).low, 0), with_extra(large).high)


def frontier(
    K: ArrayLike,
    y: ArrayLike,
    *,
    gammas: Sequence[float] = GAMMAS,
    taus: Sequence[float] | None = None,
    form: str = "slides",
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    delta: float = DELTA,
    seed: int = 0,
) -> list[Cell]:
    """A cell for each τ and γ. By default τ ends at its largest value, where the score is a plain average."""
    K, y, mass, groups = _grouped_sample(K, y, sample_weight, groups)
    limit = largest_tau(y, mass, form)
    if taus is None:
        taus = [*(tau for tau in TAUS if tau < 0.99 * limit), limit]
    grid = list(product(taus, gammas))
    for tau, gamma in grid:
        check_gamma_and_tau(gamma, tau, form, limit)
    if not 1e-9 <= delta < 1:
        raise InputError(f"delta is {delta}, but must be between 1e-9 and 1")
    guessing = largest_tau(y, mass, "slides")
    top = min(limit, 0.5) if form == "slides" else limit  # rounding can put τ, or its limit, just too high
    cells = []
    for tau, gamma in progress(grid, "goodness"):
        fresh = held_out(K, y, gamma=gamma, tau=tau, form=form, sample_weight=mass, groups=groups, seed=seed)
        epsilon = goodness(K, y, gamma=gamma, tau=tau, form=form, sample_weight=mass).epsilon
        sizes = inf, inf
        if fresh.epsilon.high + delta < 1:
            asked = plan(fresh.epsilon.high, gamma, min(tau, top), excess=delta, delta=delta, form=form)
            sizes = asked.landmarks, asked.labels
        good = bool(fresh.epsilon.high < guessing)
        cells.append(Cell(gamma, tau, epsilon, *fresh.epsilon, fresh.error, good, *sizes))
    return cells

"""The rule that sets a measured power against a claimed one. docs/table1.md explains it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from halfspaces.experiment.needed import Array
from halfspaces.stats.intervals import ALPHA, LEAST_TRIALS, Estimate

VERDICTS = EXCEEDS, UNDECIDED, NOT_MEASURED, AGREES = "exceeds", "undecided", "not measured", "agrees"
# Half the smallest gap between two powers in Table 1: d and d^1.5, and with ℓ = log 1/ε, ℓ and ℓ².
HALF_STEP, HALF_STEP_IN_LOG = 0.25, 0.5
LEAST_SPAN = 8  # over a shorter range of 1/ε or d − 1, lower-order terms decide the fit
LEAST_ERRORS = 4  # values of ε behind a power of ℓ, whose fit has three parameters
POWERS_OF_LOG = np.arange(1, 1001) / 100
HUGE, STEEP = 1e100, 5  # a censored count in a resample, and the least change of power put down to one


class Series(NamedTuple):
    """A count at several values of one variable."""

    x: Array  # 1/ε, d − 1, or what a swept setting comes to
    logs: Array  # log 1/ε, or log d
    counts: Array  # a column for each x; the first row is measured, and the others are resampled
    trials: int  # the fewest behind any column
    censored: bool = False  # some x is left out, since its count passed the budget

    @property
    def long_enough(self) -> bool:
        return len(self.x) > 1 and self.x.max() >= LEAST_SPAN * self.x.min()


def _slopes(x: ArrayLike, y: Array) -> Any:
    return np.polyfit(np.log(x), np.log(y).T, 1)[0].round(9) + 0.0


def power(x: Array, counts: Array) -> Estimate:
    """The least-squares p in count ∝ x^p, with a percentile bootstrap interval."""
    if len(x) < 2:
        return Estimate(np.nan, np.nan, np.nan)
    measured, *resampled = _slopes(x, counts.clip(1, HUGE))
    ends = np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2])
    is_open = np.isinf(counts).any() & (abs(ends - measured) > STEEP)
    return Estimate(measured, *np.where(is_open, np.copysign(np.inf, ends), ends))


def power_of_log(logs: Array, counts: Array) -> Estimate:
    """The least-squares k in count = a + b·ℓ^k. Without the a, a slow start would pass for a higher power."""
    if len(logs) < LEAST_ERRORS:
        return Estimate(np.nan, np.nan, np.nan)
    shapes = logs ** POWERS_OF_LOG[:, None]
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True)
    gains = counts.clip(max=HUGE) - counts[:, :1].clip(max=HUGE)
    measured, *resampled = POWERS_OF_LOG[(gains @ shapes.T).argmax(axis=1)]
    return Estimate(measured, *np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2]))


def judge(series: Series, claimed: float, claimed_logs: float = 0, from_below: bool = False) -> str:
    """The verdict on a bound x^claimed · log^claimed_logs, from above unless it is `from_below`."""
    if not series.long_enough:
        return NOT_MEASURED
    if claimed == 0 and claimed_logs != 0:  # the paper's Õ hides log log 1/ε, but not log 1/ε
        fitted, half_step = power_of_log(series.logs, series.counts), HALF_STEP_IN_LOG
        one_logarithm = _slopes(series.logs, np.log(series.logs))
        allowed = claimed_logs
    else:
        fitted, half_step = power(series.x, series.counts), HALF_STEP
        one_logarithm = _slopes(series.x, series.logs)  # the power that a logarithm passes for
        allowed = claimed + claimed_logs * one_logarithm
    if np.isnan(fitted.value):
        return NOT_MEASURED
    direction = -1 if from_below else 1
    excess = sorted(direction * (end - allowed) for end in (fitted.low, fitted.high))
    narrow, wide = sorted([half_step, one_logarithm])
    if series.trials < LEAST_TRIALS:
        return UNDECIDED
    verdict = AGREES if excess[1] <= narrow else EXCEEDS if excess[0] > wide else UNDECIDED
    # A censored count may be any larger, so it leaves open every verdict that rests on slow growth.
    if series.censored and verdict == (EXCEEDS if from_below else AGREES):
        return UNDECIDED
    return verdict


def worst(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=VERDICTS.index)

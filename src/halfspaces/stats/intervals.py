"""The intervals that every table and figure reports."""

from collections.abc import Container
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

ALPHA = 0.05
LEAST_TRIALS = 6  # fewer give no 95% interval for a median
# The interval of a column NAME is in NAME_low and NAME_high. Some published tables name it otherwise.
OTHER_PREFIXES = {"failure_rate": ["failure_", ""]} | {
    name: [""] for name in ("value", "measured", "accuracy", "correlation", "exponent")
}


def interval_names(columns: Container[str], name: str) -> tuple[str, str] | None:
    """The two columns that hold the interval of the column `name`, if it has one."""
    for prefix in [f"{name}_", *OTHER_PREFIXES.get(name, [])]:
        if f"{prefix}low" in columns and f"{prefix}high" in columns:
            return f"{prefix}low", f"{prefix}high"
    return None


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def columns(self, name: str) -> dict[str, float]:
        """As a table's CSV holds it."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    @classmethod
    def of(cls, row: Any, name: str) -> Self:
        """Read back from a table's row, which is a dict or a Series."""
        if (ends := interval_names(row, name)) is None:
            raise KeyError(f"the column {name} has no interval")
        return cls(row[name], row[ends[0]], row[ends[1]])


def share(successes: int, trials: int, alpha: float = ALPHA) -> Estimate:
    """A proportion with its exact (Clopper-Pearson) interval."""
    failures = trials - successes
    low = special.betaincinv(successes, failures + 1, alpha / 2) if successes else 0.0
    high = special.betainccinv(successes + 1, failures, alpha / 2) if failures else 1.0
    return Estimate(successes / trials, float(low), float(high))


def sign_test(won: int, lost: int) -> int:
    """1 if wins are clearly the likelier, −1 if losses are, and 0 if a two-sided test cannot tell."""
    if won + lost == 0:
        return 0
    wins = share(won, won + lost)
    return 1 if wins.low > 0.5 else -1 if wins.high < 0.5 else 0


def median(values: ArrayLike) -> Estimate:
    """A median with its distribution-free interval. Pass a censored trial as infinity.

    Under six values no order statistic reaches 95%, and the interval is their range.
    """
    ordered = np.sort(np.asarray(values, dtype=float))
    outside = outside_median_interval(len(ordered))
    return Estimate(float(np.median(ordered)), float(ordered[outside]), float(ordered[-1 - outside]))


def outside_median_interval(n: int) -> int:
    """How many of n values lie on each side of their median's interval."""
    return max(int(np.sum(special.bdtr(np.arange(n), n, 0.5) <= ALPHA / 2)) - 1, 0)


def quantile(values: list[float], level: float) -> Estimate:
    """A quantile with its distribution-free interval. A censored trial is infinite, as is an unknown end."""
    ordered = np.r_[0, np.sort(values), np.inf]
    below = special.bdtr(np.arange(len(values) + 1), len(values), level)
    low, high = np.sum(below <= ALPHA / 2), np.sum(below < 1 - ALPHA / 2) + 1
    return Estimate(*map(float, (np.quantile(values, level, method="inverted_cdf"), *ordered[[low, high]])))


def mean(values: ArrayLike) -> Estimate:
    """A mean with Student's interval."""
    sample = np.asarray(values, dtype=float)
    return _student(sample.mean(), sample.var() * len(sample), len(sample) - 1, len(sample))


def exponent(x: ArrayLike, y: ArrayLike) -> Estimate:
    """The least-squares p in y ∝ x^p, with Student's interval (undefined for two points)."""
    log_x, log_y = (logs - logs.mean() for logs in (np.log(np.asarray(z, dtype=float)) for z in (x, y)))
    slope = log_x @ log_y / (log_x @ log_x)
    return _student(slope, np.sum((log_y - slope * log_x) ** 2), len(log_x) - 2, log_x @ log_x)


def _student(value: float, squared_residuals: float, freedom: int, weight: float) -> Estimate:
    if freedom < 1:
        return Estimate(float(value), np.nan, np.nan)
    margin = special.stdtrit(freedom, 1 - ALPHA / 2) * np.sqrt(squared_residuals / freedom / weight)
    return Estimate(float(value), float(value - margin), float(value + margin))

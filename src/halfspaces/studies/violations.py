"""Where runs contradict a proved bound. A sampled quantity does so only if its whole interval does."""

import math
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from halfspaces.errors import InputError
from halfspaces.report.finding import Results, require
from halfspaces.report.formats import read_table
from halfspaces.stats.intervals import share


def _guarantee(row: pd.Series) -> bool:
    return row["simulated_low"] > row["proved"] or row["exact"] > row["proved"]


def _theorem_3(row: pd.Series) -> bool:
    return row["setting"] == "theorem" and row["failure_low"] > row["delta"]


def _noise_bounds(row: pd.Series) -> bool:
    """A tuned setting may stall where the proof's does not, so censored runs contradict nothing here.

    The certificates are tested at their own patience, in the table `guarantee`.
    """
    return row["closed_form"] < row["needed_low"] < math.inf or row["needed_high"] < row["floor"]


def _similarity(row: pd.Series) -> bool:
    """Winnow's rate of failure, or that of the separator which the claim `landmarks` promises."""
    return max(share(int(row["failed_runs"]), int(row["runs"])).low, row["low"]) > row["delta"]


#: For each table, whether a row violates its bound.
VIOLATES: dict[str, Callable[[pd.Series], bool]] = {
    "guarantee": _guarantee,
    "theorem_3": _theorem_3,
    "noise_bounds": _noise_bounds,
    "similarity_guarantee": _similarity,
}


def require_no_violation(tables: list[Path], passed: Path) -> None:
    for table in tables:
        for line, (_, row) in enumerate(read_table(table).iterrows(), start=2):
            if VIOLATES[table.stem](row):
                cutoff = " (a trial that audit.theorem_3.max_labels cuts off counts as a failure)"
                hint = cutoff if table.stem == "theorem_3" else ""
                raise InputError(f"runs contradict a proved bound{hint}; see line {line} of {table}")
    passed.write_text("No run contradicts a proved bound.\n", encoding="utf-8")


def require_held(results: Results, table: str, *claims: str) -> None:
    """For a finding that sets these claims, as proved, beside the runs in `table`."""
    require(not results.rows(table).apply(VIOLATES[table], axis=1).any(), "no run contradicts a proved bound")
    results.require_proved(*claims)

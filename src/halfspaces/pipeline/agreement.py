"""Whether two runs' versions of a table agree. docs/reproduce.md gives the reasons for the rule."""

import math
from collections.abc import Iterable
from io import StringIO

import numpy as np
import pandas as pd

from halfspaces.stats.intervals import interval_names

IDENTICAL, WITHIN, DIFFERENT = "identical", "within sampling error", "different"
ROUNDING = 1e-6
MISSES = 0.05
RULE = (
    f"A table is within sampling error if it has the same rows and columns, at most {MISSES:.0%} of its "
    "pairs of 95% intervals (rounded up) fail to overlap, and no two estimates differ by more than twice "
    "the wider interval's width. A cell with no interval may change only in a row whose estimates moved, "
    "or, with another seed, processor or library version, in a table whose estimates did."
)


def some(names: Iterable[object], most: int = 3) -> str:
    texts = list(map(str, names))
    return "; ".join(texts[:most]) + (f"; and {len(texts) - most} more" if len(texts) > most else "")


def _cells(csv: str) -> pd.DataFrame:
    return pd.read_csv(StringIO(csv), dtype=str, keep_default_na=False, index_col=False)


def _numbers(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.apply(pd.to_numeric, errors="coerce").astype(float)


def _name_rows(old: pd.DataFrame, new: pd.DataFrame) -> None:
    """Index both by the fewest leading columns that tell the rows of each apart."""
    width = 1
    while width < old.shape[1] and any(t.iloc[:, :width].duplicated().any() for t in (old, new)):
        width += 1
    for table in (old, new):
        table.index = pd.Index([", ".join(row) for row in table.to_numpy()[:, :width]])


def _estimates(columns: list[str]) -> list[tuple[str, str, str]]:
    """Each estimate's column, and the two that hold its interval."""
    return [(name, *ends) for name in columns if (ends := interval_names(columns, name))]


def agreement(published: str, current: str, same_draws: bool = True) -> tuple[str, str]:
    """The status of a CSV table, and the reason for it."""
    if published == current:
        return IDENTICAL, ""
    old, new = _cells(published), _cells(current)
    if list(old) != list(new):
        return DIFFERENT, f"the columns differ: {some(sorted(set(old) ^ set(new))) or 'their order'}"
    _name_rows(old, new)
    gone, added = old.index.difference(new.index), new.index.difference(old.index)
    if len(gone) or len(added) or old.index.has_duplicates or new.index.has_duplicates:
        rows = [
            f"{kind} rows: {some(names)}" for kind, names in (("missing", gone), ("new", added)) if len(names)
        ]
        return DIFFERENT, ". ".join(rows) or "a row is repeated"
    return _cell_by_cell(old, new.loc[old.index], same_draws)


def _cell_by_cell(old: pd.DataFrame, new: pd.DataFrame, same_draws: bool) -> tuple[str, str]:
    a, b = _numbers(old), _numbers(new)
    changed = (old != new) & ~np.isclose(a, b, rtol=ROUNDING, atol=0)
    if not changed.to_numpy().any():
        return WITHIN, "equal but for rounding or the order of rows"
    moved, pairs = pd.Series(False, old.index), 0
    apart: list[str] = []
    far: list[str] = []
    for value, low, high in _estimates(list(old)):
        judged = (a.notna() & b.notna())[[value, low, high]].all(axis=1)
        moved |= judged & changed[[value, low, high]].any(axis=1)
        changed.loc[judged, [value, low, high]] = False
        pairs += judged.sum()
        gap = np.maximum(a[low], b[low]) - np.minimum(a[high], b[high])
        width = np.fmax(*((t[high] - t[low]).fillna(0) for t in (a, b)))  # a censored one is [∞, ∞]
        for found, rows in ((apart, gap > 0), (far, abs(a[value] - b[value]) > 2 * width)):
            found += [_change(old, new, row, value) for row in old.index[judged & rows]]
    redrawn = moved | (moved.any() and not same_draws)  # new draws can leave a row's medians where they were
    unexplained = changed[~redrawn].stack()
    if unexplained.any():
        cells = (_change(old, new, *cell) for cell in unexplained.index[unexplained])
        return DIFFERENT, f"changed, with no interval to explain it: {some(cells)}"
    overlap = f"{pairs - len(apart)} of {pairs} pairs of intervals overlap"
    if far or len(apart) > math.ceil(MISSES * pairs):
        return DIFFERENT, f"{overlap}; too far apart: {some(far or apart)}"
    others = ", ".join(changed.columns[changed.any()])
    return WITHIN, overlap + (f"; also changed, and not judged: {others}" if others else "")


def _change(old: pd.DataFrame, new: pd.DataFrame, row: str, column: str) -> str:
    return f"{column} at ({row}) from {old.at[row, column] or 'blank'} to {new.at[row, column] or 'blank'}"

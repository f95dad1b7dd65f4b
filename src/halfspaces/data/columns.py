"""What each column of a user's table is. An id often gives a row's class away, but not a new row's."""

import re

import numpy as np
import pandas as pd

from halfspaces.data import copies
from halfspaces.data.cells import MISSING, NUMERAL, numbers
from halfspaces.data.names import name_key

MAX_CATEGORIES = 50
MAX_SLIPS = 10  # numbers beside more kinds of text than this are codes, as on a ticket
FEWEST_IDS = 10  # fewer rows show no pattern
ID_NAME = re.compile(r"(.*\W)?(id|uuid|timestamp)|id\W.*|patient|participant|unnamed: [\d.]+")
#: Names of ids, if they hold whole numbers. pandas and R give some of them to a saved index.
COUNTER_NAME = re.compile(r"index|level 0|\.\.\.\d+|subject|(row|record|serial|patient) ?(names|number|no)")
CODE = re.compile(r"0\d+|\d{16,}")  # padded with zeros, or too long for a float


def kind_of(column: pd.Series, keep: list[str]) -> str:
    """A column with a few slips is still one of numbers, so that the slips are refused."""
    name = name_key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", str(column.name)))  # as in PassengerId
    counter = COUNTER_NAME.fullmatch(name) and column.str.fullmatch(r"\d*(\.0+)?").all()
    counts = column[~column.isin(MISSING)].value_counts()
    coded = _hardly_repeat(len(counts), len(column)) and any(map(CODE.fullmatch, counts.index))
    if column.name not in keep and (ID_NAME.fullmatch(name) or counter or coded):
        return "id"
    words = counts[[not NUMERAL.fullmatch(cell) for cell in counts.index]]
    if len(counts) and words.sum() <= counts.sum() / 2 and len(words) <= MAX_SLIPS:
        return "number"
    most = min(MAX_CATEGORIES, len(column) / 2)  # unlike names, categories repeat
    return "category" if 2 <= len(set(map(name_key, counts.index))) <= most else "text"


def as_values(cells: pd.DataFrame, kinds: np.ndarray, sep: str, decimal: str | None) -> np.ndarray:
    """Numbers as they are, categories counted from 0, and 0 for the rest. A missing value is a category."""
    values = np.zeros(cells.shape, order="F")
    values[:, kinds == "number"] = numbers(cells.loc[:, kinds == "number"], sep, decimal)
    for k in np.flatnonzero(kinds == "category"):
        codes, spellings = pd.factorize(cells.iloc[:, k])
        keys = ["" if spelling in MISSING else name_key(spelling) for spelling in spellings]
        values[:, k] = np.unique(keys, return_inverse=True)[1][codes]
    return values


def observations(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Copies may differ in whole numbers and categories, such as the number of a replicate."""
    fractions = values[:, (values % 1 != 0).any(axis=0)]
    return copies.in_table(fractions if _hold_copies(fractions, labels) else values)


def id_columns(values: np.ndarray, labels: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """Which columns are ids by their values. Copies may share an id, so one row of each is looked at."""
    rows = np.unique(observations(values, labels), return_index=True)[1]
    ids = np.array([_is_id(column, labels[rows]) for column in values[rows].T], bool) & ~kept
    serials = np.array([_is_serial(column) for column in values.T], bool) & ~kept
    if serials.any() and _hold_copies(values[:, ~serials], labels):
        ids |= serials
    return ids & values[:, ~ids].any()  # some feature must remain


def _is_id(column: np.ndarray, labels: np.ndarray) -> bool:
    """Serial numbers that show a pattern, or any column that follows a file sorted by class."""
    steps, distinct = np.diff(column), np.unique(column)
    in_order = (steps >= 0).all() or (steps <= 0).all()
    if _is_serial(column):
        evenly_spaced = np.median(np.diff(distinct)) == np.diff(distinct).min()
        return bool(in_order or evenly_spaced or _in_blocks(labels[np.argsort(column)]))
    in_runs = np.count_nonzero(steps) < len(distinct) <= len(column) / 2
    return bool(in_order or in_runs) and _in_blocks(labels) and len(distinct) > len(set(labels))


def _is_serial(column: np.ndarray) -> bool:
    whole = (column % 1 == 0) | (column > 1e9)  # Unix times may have fractions
    return bool(whole.all()) and _hardly_repeat(len(np.unique(column)), len(column))


def _hardly_repeat(distinct: int, rows: int) -> bool:
    return distinct >= max(0.9 * rows, FEWEST_IDS)


def _in_blocks(labels: np.ndarray) -> bool:
    """Whether the classes come one after another, in up to two blocks each."""
    return len(labels) >= FEWEST_IDS and int(np.sum(labels[1:] != labels[:-1])) < 2 * len(set(labels))


def _hold_copies(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether a quarter of the rows repeat another in two or more columns, and nearly always in its label."""
    sets = pd.Series(labels).groupby(copies.in_table(values))
    repeats, other_labels = len(labels) - sets.ngroups, np.sum(sets.transform("first") != labels)
    by_chance = repeats * (1 - np.sum(pd.Series(labels).value_counts(normalize=True) ** 2))
    return bool(values.any(axis=0).sum() > 1 and repeats > len(labels) / 4 and other_labels < by_chance / 4)

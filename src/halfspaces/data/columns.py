"""What each column of a user's table is. An id often gives a row's class away, but not a new row's."""

import re

import numpy as np
import pandas as pd

from halfspaces.data.cells import MISSING, NUMERAL, numbers
from halfspaces.data.names import name_key

MAX_CATEGORIES = 50
MAX_SLIPS = 10  # numbers beside more kinds of text than this are codes, as on a ticket
FEWEST_IDS = 10  # fewer rows show no pattern
CROWDED = 16  # n measurements whose median gap is n/16 times their least would have about six repeats
THING = "row|record|serial|sample|subject|patient|participant|case|user|customer"
ID_NAME = re.compile(rf"(.*\W|{THING})?(id|uuid|timestamp)|id\W.*|patient|participant|unnamed: [\d.]+")
#: Names of ids, if they hold whole numbers. pandas and R give some of them to a saved index.
COUNTER_NAME = re.compile(rf"index|level 0|\.\.\.\d+|subject|({THING})\W?(names|number|num|no|nr|#)\.?")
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


def is_serial(column: np.ndarray) -> bool:
    """Whole numbers that are mostly evenly spaced, or so close that measurements would have repeated."""
    gaps = np.diff(np.unique(column))
    if (column % 1).any() or not _hardly_repeat(len(gaps) + 1, len(column)):
        return False
    spacing = np.median(gaps) / gaps.min()
    return bool(spacing == 1 or (len(gaps) + 1 == len(column) and spacing < len(column) / CROWDED))


def may_number_the_rows(column: np.ndarray) -> bool:
    """Whole numbers or Unix times that only rise, only fall, or hold each value in one run of rows."""
    steps, distinct = np.diff(column), len(np.unique(column))
    in_order = (steps >= 0).all() or (steps <= 0).all()
    in_runs = np.count_nonzero(steps) < distinct <= len(column) / 2
    whole = (column % 1 == 0) | (column > 1e9)
    return bool(whole.all() and distinct >= FEWEST_IDS and (in_order or in_runs))


def _hardly_repeat(distinct: int, rows: int) -> bool:
    return distinct >= max(0.9 * rows, FEWEST_IDS)

"""What each column of a user's table is: numbers, categories, ids or other text.

An id often gives a row's class away, and says nothing about a new row.
"""

import math
import re

import numpy as np
import pandas as pd
from scipy import sparse

from halfspaces.data import copies
from halfspaces.data.cells import MISSING, NUMERAL, numbers
from halfspaces.data.names import name_key
from halfspaces.errors import InputError

MAX_CATEGORIES = 50
MAX_SLIPS = 10  # numbers beside more kinds of text than this are codes, as on a ticket
MAX_DENSE, COMPARED_ROWS = 6 * 10**7, 2000  # a similarity holds that many rows with every feature written out
ID_NAME = re.compile(r"(.*\W)?(id|uuid|timestamp)|id\W.*|patient|participant|unnamed: [\d.]+")
#: Names of ids, if they hold whole numbers. pandas and R give some of them to a saved index.
COUNTER_NAME = re.compile(r"index|level 0|\.\.\.\d+|subject|(row|record|serial|patient) ?(names|number|no)")
CODE = re.compile(r"0\d+|\d{16,}")  # padded with zeros, or too long for a float
FEWEST_IDS = 10


def kind_of(column: pd.Series, keep: list[str]) -> str:
    """A column with a few slips is still one of numbers, so that the slips are refused."""
    name = name_key(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", str(column.name)))  # as in PassengerId
    counter = COUNTER_NAME.fullmatch(name) and column.str.fullmatch(r"\d*(\.0+)?").all()
    if column.name not in keep and (counter or ID_NAME.fullmatch(name)):
        return "id"
    counts = column[~column.isin(MISSING)].value_counts()
    words = counts[[not NUMERAL.fullmatch(cell) for cell in counts.index]]
    if len(counts) and words.sum() <= counts.sum() / 2 and len(words) <= MAX_SLIPS:
        return "number"
    most = min(MAX_CATEGORIES, len(column) / 2)  # unlike names, categories repeat
    return "category" if 2 <= len(set(map(name_key, counts.index))) <= most else "text"


def as_values(cells: pd.DataFrame, kinds: np.ndarray, sep: str, decimal: str | None) -> np.ndarray:
    """Numbers as they are, and categories counted from 0. A missing value is a category of its own."""
    values = np.zeros(cells.shape, order="F")
    values[:, kinds == "number"] = numbers(cells.loc[:, kinds == "number"], sep, decimal)
    for k in np.flatnonzero(kinds == "category"):
        codes, spellings = pd.factorize(cells.iloc[:, k])
        keys = ["" if spelling in MISSING else name_key(spelling) for spelling in spellings]
        values[:, k] = np.unique(keys, return_inverse=True)[1][codes]
    return values


def as_features(values: np.ndarray, kinds: np.ndarray) -> sparse.csr_array:
    parts = [sparse.csr_array(values[:, kinds == "number"])]
    for codes in values[:, kinds == "category"].T.astype(np.int32):
        indicators = sparse.eye_array(codes.max() + 1, format="csr")[codes]
        parts.append(indicators[:, 1:] if codes.max() == 1 else indicators)  # two need only one feature
    width = sum(part.shape[1] for part in parts)
    if width * min(len(values), COMPARED_ROWS) > MAX_DENSE:
        raise InputError(f"its columns and categories make {width:,} features, too many; ignore some columns")
    return sparse.hstack(parts, format="csr")


def id_columns(values: np.ndarray, cells: pd.DataFrame, labels: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Which of these columns hold whole numbers that hardly repeat, and behave as measurements do not."""
    whole = among & ((values % 1 == 0) | (values > 1e9)).all(axis=0)  # Unix times may have fractions
    distinct, ids = np.where(whole, cells.nunique(), 0), np.zeros_like(whole)
    while whole.any():  # once a row number is gone, an id that is repeated on copies stands out
        rows = np.unique(copies.equal_rows(values[:, ~ids], labels), return_index=True)[1]
        suspects = ~ids & (distinct >= max(0.9 * len(rows), FEWEST_IDS))
        masking = 0 < suspects.sum() <= 2 and copies.abound(values[rows][:, ~ids & ~suspects], labels[rows])
        for k in np.flatnonzero(suspects):
            coded = any(map(CODE.fullmatch, cells.iloc[:, k]))
            ids[k] = masking or coded or _given_out(values[rows, k], labels[rows])
        if not ids[suspects].any():
            break
    return ids & values[:, ~ids].any()  # a table's only feature is no id


def _given_out(column: np.ndarray, labels: np.ndarray) -> bool:
    """In the order of the rows, or class by class, or so close together that measurements would repeat."""
    steps, by_number = np.diff(column), labels[np.argsort(column)]
    in_order = (steps >= 0).all() or (steps <= 0).all()
    by_class = np.sum(by_number[1:] != by_number[:-1]) < 2 * len(set(labels))
    gaps = np.diff(np.unique(column)).clip(min=1)
    expected_repeats = math.gcd(*map(int, gaps)) / np.median(gaps) * len(column) / 2
    return bool(in_order or by_class or expected_repeats > 7 + 3 * (len(steps) - len(gaps)))

"""Reads a user's similarity matrix."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.data.cells import NUMERAL, SEPARATORS, naming, numbers, read_cells
from halfspaces.data.names import columns_in_order, id_keys, only_count, positions, same_names
from halfspaces.errors import InputError


def read_named_matrix(path: str | Path, decimal: str | None = None) -> pd.DataFrame:
    """A square matrix, with the columns in the order of the rows. Without names, it has a RangeIndex."""
    with naming(path):
        cells, sep = read_cells(Path(path), SEPARATORS + " ")
        filled = cells.ne("").sum(axis=1)
        cells = cells.loc[(filled >= filled.max() - 1).idxmax() :]  # a header may lack its corner cell
        cells = cells.loc[:, cells.ne("").any()]
        top, side = cells.iloc[0].tolist(), cells.iloc[:, 0].tolist()
        if not top[-1]:  # R leaves the corner out
            top = ["", *top[:-1]]
        # The shape says where the names are.
        above = beside = None
        if len(side) == len(top) + 1 and top[0] and _are_names(top):
            cells, above, beside = cells.iloc[1:], top, top
        elif len(top) == len(side) + 1 and top[0] and _are_names(side):
            cells, beside = cells.iloc[:, 1:], side
        elif not NUMERAL.fullmatch(top[0]) and _are_names(top[1:]) and _are_names(side[1:]):
            cells, above, beside = cells.iloc[1:, 1:], top[1:], side[1:]
        if len(cells) != cells.shape[1] or cells.empty:
            raise InputError(f"has {len(side)} rows of {len(top)} numbers or names, but must be square")
        matrix = pd.DataFrame(numbers(cells, sep, decimal), beside, above or beside)
        named = columns_in_order(matrix, beside)
        return named.set_axis(named.columns) if above and only_count(named.index) else named


def matrix_rows(names: pd.Index, table: pd.DataFrame, path: str | Path) -> np.ndarray:
    """For each row of the table, its row in the matrix: by name if some column holds the names."""
    if isinstance(names, pd.RangeIndex):
        return np.arange(len(names))
    keys, columns = id_keys(names), [column for _, column in table.items()]
    ids = max(columns, key=lambda one: (keys.isin(id_keys(one)).sum(), keys.equals(id_keys(one))))
    if only_count(names) and same_names(names, ids) and not keys.equals(id_keys(ids)):
        raise InputError(
            f"numbers its rows in order, but column {ids.name!r} of {path} has those numbers in another. "
            "Sort that file by the column or, to go by position, remove the matrix's names"
        )
    if not only_count(names):
        if keys.isin(id_keys(ids)).mean() >= 0.5:
            return positions(ids, names, f"its names, though it is in column {ids.name!r} of {path}")
        warnings.warn(f"no column of {path} holds the matrix's names, so rows go by position", stacklevel=3)
    return np.arange(len(names))


def _are_names(cells: list[str]) -> bool:
    """Names are text, or whole numbers that do not repeat."""
    numerals = list(filter(NUMERAL.fullmatch, cells))
    return all(map(str.isdigit, numerals)) and len(set(numerals)) == len(numerals)

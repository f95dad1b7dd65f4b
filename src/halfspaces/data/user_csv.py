"""Reads a user's table of features and labels. Whatever it leaves out or recodes, it says in a warning."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import OneHotEncoder

from halfspaces.data import columns, copies
from halfspaces.data.cells import HEAD_ROWS, MISSING, NUMERAL, first_cell, naming, read_cells
from halfspaces.data.classes import as_labels
from halfspaces.data.matrix_csv import matrix_rows, read_named_matrix
from halfspaces.data.names import name_key, only_count
from halfspaces.data.rows import Matrix
from halfspaces.errors import InputError, unknown

MAX_DENSE, COMPARED_ROWS = 6 * 10**7, 2000  # a similarity holds that many rows with every feature written out
KEEP = "--keep (in a config, `keep:`) makes one a feature"
NOTES = {
    "id": f"taken for ids, and not used; {KEEP}",
    "text": "not used, for lack of numbers or of repeated categories",
    "category": "used as categories",
}


@dataclass(frozen=True)
class Options:
    """What a user may say about a file."""

    header: bool = True  # without one, the columns are named 1, 2, …
    drop_missing: bool = False  # leave out the rows that lack a number or a label
    decimal: str | None = None  # "point" or "comma"
    ignore: Sequence[str] = ()  # columns that are not features
    keep: Sequence[str] = ()  # columns that are features, though they look like ids


def read_labelled(
    path: str | Path, label: str, options: Options, by_id: bool = False
) -> tuple[Matrix, np.ndarray, np.ndarray]:
    """Sparse features, the labels in the column `label`, and for each row a number that its copies share.

    With `by_id` it follows an id that repeats, such as a patient's, if that gives fewer observations.
    """
    with naming(path):
        table, label, sep = _table(Path(path), label, options.header)
        cells = table.drop(columns=[label, *(_column(name, table.columns) for name in options.ignore)])
        keep = [_column(name, cells.columns) for name in options.keep]
        kinds = np.array([columns.kind_of(column, keep) for _, column in cells.items()], dtype=object)
        rows = _complete(pd.concat([cells.loc[:, kinds == "number"], table[label]], axis=1), options, path)
        cells, labels = cells[rows], as_labels(table.loc[rows, label])
        values = columns.as_values(cells, kinds, sep, options.decimal)
        ids = cells.loc[:, (kinds == "id") & by_id]
        kinds[_serials(values, labels, cells.columns, (kinds == "number") & ~cells.columns.isin(keep))] = "id"
        if not np.isin(kinds, ["number", "category"]).any():
            raise InputError(f"has no column of numbers or categories beside {label!r} and any ids; {KEEP}")
        features = _features(values, kinds)
    for kind in sorted(NOTES.keys() & set(kinds)):
        names = ", ".join(map(repr, cells.columns[kinds == kind]))
        warnings.warn(f"{path}: {NOTES[kind]}: {names}", stacklevel=2)
    groupings = [copies.in_table(values[:, kinds != "id"], labels)]
    for _, column in ids.mask(ids.isin(MISSING)).items():
        if column.nunique() > copies.FEW:
            groupings.append(np.where(column.isna(), -column.index, column.factorize()[0]))
    return features, labels, min(groupings, key=lambda groups: len(set(groups)))


def read_labelled_matrix(
    path: str | Path, label: str, matrix: str | Path, options: Options
) -> tuple[np.ndarray, np.ndarray]:
    """The matrix in the order of the table's rows, and their labels."""
    with naming(path):
        table, label, _ = _table(Path(path), label, options.header)
        rows = _complete(table[[label]], options, path)
        labels = as_labels(table.loc[rows, label])
    K = read_named_matrix(matrix, options.decimal)
    if len(K) != len(table):
        raise InputError(f"{matrix} has {len(K)} rows, but {path} has {len(table)} labels")
    with naming(matrix):
        order = matrix_rows(K.index, table, path)[rows]
    return K.to_numpy()[np.ix_(order, order)], labels


def _serials(values: np.ndarray, labels: np.ndarray, names: pd.Index, suspects: np.ndarray) -> np.ndarray:
    """Which columns are serial numbers. Exact copies may share one, so one row of each is looked at too."""
    serials = suspects & np.array([columns.is_serial(column) for column in values.T], bool)
    if (suspects & ~serials).any():
        rest = values[:, ~serials]
        _, rows, sets = np.unique(copies.in_table(rest, labels), return_index=True, return_inverse=True)
        if len(rows) < len(rest) and (rest[rows[sets]] == rest).all():
            serials |= suspects & [columns.is_serial(column) for column in values[rows].T]
    sorted_by_class = np.sum(labels[1:] != labels[:-1]) < 2 * len(set(labels))
    for k in np.flatnonzero(suspects & ~serials):
        if sorted_by_class and columns.may_number_the_rows(values[:, k]):
            raise InputError(
                f"column {names[k]!r} follows the rows, which are sorted by class. Name it in --keep if it "
                "is a measurement, or in --ignore if it is an id (in a config, `keep:` or `ignore:`)"
            )
    return serials


def _features(values: np.ndarray, kinds: np.ndarray) -> sparse.csr_array:
    features = sparse.csr_array(values[:, kinds == "number"])
    if "category" in kinds:
        indicators = OneHotEncoder(drop="if_binary").fit_transform(values[:, kinds == "category"])
        features = sparse.hstack([features, indicators], format="csr")
    if (width := features.shape[1]) * min(len(values), COMPARED_ROWS) > MAX_DENSE:
        raise InputError(f"its columns and categories make {width:,} features, too many; ignore some columns")
    return features


def _table(path: Path, label: str, header: bool) -> tuple[pd.DataFrame, str, str]:
    """The rows of data under their columns' names, the label's name as the file has it, and the separator."""
    cells, sep = read_cells(path)
    if not header:
        return cells.rename(columns=str), _column(label, cells.columns.map(str)), sep
    start = _header_row(cells.head(HEAD_ROWS), label)
    names, body = cells.loc[start].copy(), cells.loc[start + 1 :]
    if body.empty:
        raise InputError(f"has no labels below the header in row {start}")
    used = body.ne("").any()
    if not names[first := used.idxmax()]:  # row names, as pandas and R write them
        names[first] = "Unnamed: 0"
    for column in names.index[used & (names == "")]:
        row = body[column].ne("").idxmax()
        raise InputError(f"row {row} has a value in column {column}, which has no name in the header")
    label = _column(label, names[names != ""])
    if (count := (names == label).sum()) > 1:
        raise InputError(f"row {start} has {count} columns named {label!r}")
    return body.set_axis(names.tolist(), axis=1).loc[:, (names != "").to_numpy()], label, sep


def _header_row(head: pd.DataFrame, label: str) -> int:
    """The widest row that names the label. Titles above it are skipped, but rows of data are not."""
    named = head.map(name_key) == name_key(label)
    widths = head.iloc[:, 1:].ne("").sum(axis=1)  # the first column may have no name
    start = (widths[named.any(axis=1)] if named.any(axis=None) else widths).idxmax()
    row = [cell for cell in head.loc[start] if cell]
    # Numbers such as years can be names, if they are in the first full row and the label does not recur.
    like_names = start == widths.idxmax() and named.loc[:, named.loc[start]].to_numpy().sum() == 1
    if any(map(NUMERAL.fullmatch, row)) and not like_names and not only_count(row):
        raise InputError(
            f"has no header that names {label!r}: row {start} looks like data. Add --no-header (in a config, "
            f"`header: false`), and give the label's column by number, from 1 to {head.columns[-1]}"
        )
    return start


def _column(name: str, names: Iterable[str]) -> str:
    names = list(names)
    if not (alike := [given for given in names if name_key(given) == name_key(name)]):
        raise unknown("column", name, names[:30])
    return name if name in alike else alike[0]


def _complete(needed: pd.DataFrame, options: Options, path: str | Path) -> np.ndarray:
    """Which rows have every cell. The label is the last column."""
    missing = needed.isin(MISSING).to_numpy()
    if not (lacking := missing.any(axis=1)).any():
        return ~lacking
    worst = missing.sum(axis=0).argmax()
    count = f"{lacking.sum():,} of {len(needed):,} rows with a gap (most often in {needed.columns[worst]!r})"
    if lacking.all() or not options.drop_missing:
        what = "value" if missing[lacking.argmax(), :-1].any() else "label"
        advice = "Fill them in" if lacking.all() else "Add --drop-missing (in a config, `drop_missing: true`)"
        raise InputError(f"{first_cell(needed, missing)[0]}: the {what} is missing; it has {count}. {advice}")
    warnings.warn(f"{path}: left out {count}", stacklevel=3)
    return ~lacking

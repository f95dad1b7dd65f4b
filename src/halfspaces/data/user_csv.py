"""Reads a user's table of features and labels. Whatever it leaves out or recodes, it says in a warning."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.data.cells import HEAD_ROWS, MISSING, NUMERAL, first_cell, naming, numbers, read_cells
from halfspaces.data.matrix_csv import read_named_matrix
from halfspaces.data.names import name_key, only_count, positions, same_names
from halfspaces.errors import InputError, unknown

MAX_CATEGORIES = 50
MAX_SLIPS = 10  # numbers beside more kinds of text than this are codes, as on a ticket
OLD_INDEX = re.compile(r"Unnamed: [\d.]+|index|level_0|\.\.\.\d+|rownames", re.IGNORECASE)  # pandas' and R's


@dataclass(frozen=True)
class Options:
    """What a user may say about a file."""

    header: bool = True  # without one, the columns are named 1, 2, …
    drop_missing: bool = False  # leave out the rows that lack a number or a label
    decimal: str | None = None  # "point" or "comma"


PLAIN = Options()


def read_labelled(
    path: str | Path, label: str, ignore: Iterable[str] = (), options: Options = PLAIN
) -> tuple[np.ndarray, np.ndarray]:
    """The features, and the labels in the column named `label`. Each category becomes a 0/1 feature."""
    with naming(path):
        table, label, sep = _table(Path(path), label, options.header)
        others = table.drop(columns=[label, *(_column(name, table.columns) for name in ignore)])
        kinds = np.array([_kind(str(name), column) for name, column in others.items()], dtype=object)
        kept = _complete(pd.concat([others.loc[:, kinds == "number"], table[label]], axis=1), options, path)
        numeric, categories = others.loc[kept, kinds == "number"], others.loc[kept, kinds == "category"]
        values = numbers(numeric, sep, options.decimal)
        features = np.column_stack([values, *(_indicators(column) for _, column in categories.items())])
        if not features.shape[1]:
            raise InputError(f"has no column of numbers or categories beside {label!r}")
        labels = _labels(table.loc[kept, label])
    counting = (np.diff(np.sort(values, axis=0), axis=0) == 1).all(axis=0) & (len(values) > 2)
    for names, remark in [
        (others.columns[kinds == "index"], "a column counts the rows as a saved index does, and is not used"),
        (numeric.columns[counting], "a column counts the rows, and is used; --ignore it if it is an id"),
        (others.columns[kinds == "text"], "not used, for lack of numbers or of repeated categories"),
        (categories.columns, "used as categories"),
    ]:
        if len(names):
            warnings.warn(f"{path}: {remark}: {', '.join(map(repr, names))}", stacklevel=2)
    return features, labels


def read_labelled_matrix(
    path: str | Path, label: str, matrix: str | Path, options: Options = PLAIN
) -> tuple[np.ndarray, np.ndarray]:
    """The matrix in the order of the table's rows, and their labels."""
    with naming(path):
        table, label, _ = _table(Path(path), label, options.header)
        kept = _complete(table[[label]], options, path)
        labels = _labels(table.loc[kept, label])
    K = read_named_matrix(matrix, options.decimal)
    if len(K) != len(table):
        raise InputError(f"{matrix} has {len(K)} rows, but {path} has {len(table)} labels")
    with naming(matrix):
        order = _matrix_rows(K.index, table, path)[kept]
    return K.to_numpy()[np.ix_(order, order)], labels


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


def _kind(name: str, column: pd.Series) -> str:
    """A column with a few slips is still one of numbers, so that the slips are refused."""
    if name == "Unnamed: 0" or (OLD_INDEX.fullmatch(name) and column.str.isdigit().all()):
        return "index"
    counts = column[~column.isin(MISSING)].value_counts()
    words = counts[[not NUMERAL.fullmatch(cell) for cell in counts.index]]
    if len(counts) and words.sum() <= counts.sum() / 2 and len(words) <= MAX_SLIPS:
        return "number"
    most = min(MAX_CATEGORIES, len(column) / 2)  # unlike names, categories repeat
    return "category" if 2 <= len(set(map(name_key, counts.index))) <= most else "text"


def _indicators(column: pd.Series) -> np.ndarray:
    """A missing value is a category of its own. Two categories need only one feature."""
    indicators = pd.get_dummies(column.mask(column.isin(MISSING), "").map(name_key)).to_numpy(float)
    return indicators[:, 1:] if indicators.shape[1] == 2 else indicators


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


def _labels(column: pd.Series) -> np.ndarray:
    text, where = column.str.normalize("NFC"), f"column {column.name!r}"
    if (garbled := text.str.contains(r"[\x00-\x08\x0e-\x1f]")).any():
        raise InputError(f"row {garbled.idxmax()}, {where}: the label holds a control character")
    values = pd.to_numeric(text.str.replace("−", "-"), errors="coerce").to_numpy(float)
    if (np.abs(values) < 2**53).all():
        return values.astype(int) if (values % 1 == 0).all() else values
    first_spelling: dict[str, str] = {}
    for row, name in text.drop_duplicates().items():
        if (other := first_spelling.setdefault(name_key(name).rstrip("."), name)) != name:
            raise InputError(f"row {row}, {where}: is {name!r} the class {other!r}? Spell it one way")
    return text.to_numpy(object)


def _matrix_rows(names: pd.Index, table: pd.DataFrame, path: str | Path) -> np.ndarray:
    """For each row of the table, its row in the matrix: by name if some column holds the names."""
    in_order = np.arange(len(names))
    if isinstance(names, pd.RangeIndex):
        return in_order
    keys = names.map(name_key)
    columns = [column for _, column in table.items()]
    ids = max(columns, key=lambda one: (keys.isin(one.map(name_key)).sum(), one.tolist() == names.tolist()))
    if only_count(names):
        if same_names(names, ids) and not only_count(ids):
            raise InputError(
                f"numbers its rows in order, but column {ids.name!r} of {path} has those numbers in another. "
                "Sort that file by the column or, to go by position, remove the matrix's names"
            )
        return in_order
    if keys.isin(ids.map(name_key)).mean() < 0.5:
        warnings.warn(f"no column of {path} holds the matrix's names, so rows go by position", stacklevel=3)
        return in_order
    return positions(ids, names, f"its names, though it is in column {ids.name!r} of {path}")

"""A CSV file as cells of text, and cells as numbers. Rows and columns count from 1, as in a spreadsheet."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.errors import InputError

MAX_MEGABYTES = 110  # np.savetxt writes up to 104 MB for the largest matrix that `goodness` takes
HEAD_ROWS = 50  # the header is among these
SEPARATORS = "\t;|,"  # the comma is last, since it may be a decimal comma
MARKS = {"point": ".", "comma": ","}
GIVE_THE_MARK = "give the decimal mark with --decimal point or --decimal comma (in a config, `decimal:`)"
STRAY_QUOTE = 'a quote (") must close at the very end of its cell, and a ditto mark must be written out'
MISSING = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?")
#: What is meant as a number, even if it cannot be read as one. A date such as 31.1.2024 is not.
NUMERAL = re.compile(
    r"(?i)(?!\d\d?\.\d\d?\.\d{2,4}$)[-+−(.,$€£ ]*\d[\d.,'’\s]*(e[-+−]?\d+)?[-−%$€£) ]*|true|false"
)
MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,]\d{3})+")


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Put the file's name on every complaint."""
    try:
        yield
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it as 'CSV UTF-8'") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_cells(path: Path, separators: str = SEPARATORS) -> tuple[pd.DataFrame, str]:
    """The rows and columns that are not empty, and the separator."""
    if (size := path.stat().st_size) > MAX_MEGABYTES * 1e6:
        raise InputError(f"is {size / 1e6:,.1f} MB, over the limit of {MAX_MEGABYTES} MB; use fewer rows")
    csv.field_size_limit(MAX_MEGABYTES * 10**6)
    rows: list[list[str]] = []
    width = 0
    with path.open(encoding="utf-8-sig") as file:
        sep = _separator([line for line in islice(file, HEAD_ROWS) if line.strip()], separators)
        file.seek(0)
        try:
            for row in csv.reader(file, delimiter=sep, skipinitialspace=True, strict=True):
                if any(_is_ditto(cell, sep, len(row) < width) for cell in row if sep in cell):
                    raise csv.Error
                if "\n" in (text := sep.join(row)) and _are_rows(text, sep, [row, *rows[-1:]]):
                    raise csv.Error
                width = max(width, len(row))
                rows.append([sys.intern(cell.strip()) for cell in row])  # equal cells share their memory
        except csv.Error:
            raise InputError(f"row {len(rows) + 1}: {STRAY_QUOTE}") from None
    filled = {number: row for number, row in enumerate(rows, start=1) if any(row)}
    if not filled:
        raise InputError("is empty")
    if len(filled) * len(widest := max(filled.values(), key=len)) > 4 * size + 10**6:  # all are padded to it
        raise InputError(f"row {rows.index(widest) + 1} has {len(widest):,} cells, far more than the others")
    columns = np.array(list(zip_longest(*filled.values(), fillvalue="")), dtype=object)
    cells = pd.DataFrame(columns.T, list(filled), range(1, len(columns) + 1), dtype=object)
    return cells.loc[:, cells.ne("").any()], sep


def numbers(cells: pd.DataFrame, sep: str, decimal: str | None) -> np.ndarray:
    """Finite floats. Thousands separators are accepted only if the `decimal` mark is given."""
    text: Iterable[str] = cells.to_numpy().ravel()
    mark = MARKS[decimal] if decimal else _decimal_mark(cells, sep)
    if decimal:
        thousands = re.compile(rf"(?<=[0-9])(?![{mark}])[.,'’\s](?=\d{{3}}(?!\d))")
        text = (thousands.sub("", cell) for cell in text)
    values = np.fromiter((_number(cell, mark) for cell in text), float).reshape(cells.shape)
    if not np.isfinite(values).all():
        where, cell = first_cell(cells, ~np.isfinite(values))
        cause = "the value is missing" if cell in MISSING else f"{cell[:40]!r} is not a finite number"
        hint = f"; for thousands separators, {GIVE_THE_MARK}" if re.search(r"\d['’\s]\d{3}", cell) else ""
        raise InputError(f"{where}: {cause}{hint}")
    return values


def first_cell(cells: pd.DataFrame, chosen: np.ndarray) -> tuple[str, str]:
    """Where the first chosen cell is, and its text."""
    row, column = np.argwhere(chosen)[0]
    return f"row {cells.index[row]}, column {cells.columns.tolist()[column]!r}", cells.iloc[row, column]


def _separator(lines: list[str], separators: str) -> str:
    """Of those in many lines, the first that splits the most lines into equally many cells."""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    splits = {sep: Counter(line.count(sep) for line in unquoted if sep in line) for sep in separators}
    common = [sep for sep in separators if splits[sep].total() > len(lines) / 3]
    return max(common, key=lambda sep: max(splits[sep].values()), default=",")


def _is_ditto(quoted: str, sep: str, in_short_row: bool) -> bool:
    """Whether its quotes are ditto marks, which stand beside a separator or a line break."""
    text = quoted.strip(" ")
    ends = {text[:1], text[-1:]} - {"\n"}
    return ends == {sep} if "\n" in text else sep in ends and in_short_row


def _are_rows(text: str, sep: str, models: list[list[str]]) -> bool:
    """Whether most of its lines have the cells of a model row, with numbers in the same places."""

    def alike(line: list[str], model: list[str]) -> bool:
        pairs = [(a.strip(), b.strip()) for a, b in zip(line, model, strict=False)]
        numeric = {
            tuple(bool(NUMERAL.fullmatch(c)) for c in pair) for pair in pairs if not {*pair} & {*MISSING}
        }
        telling = (True, True) in numeric or len(lines) > 3  # a short address can look like rows of text
        return len(line) == len(model) > 1 and telling and all(a == b for a, b in numeric)

    lines = [line.split(sep) for line in text.split("\n") if line.strip()]
    return sum(any(alike(line, model) for model in models) for line in lines) > max(len(lines) / 2, 1)


def _number(cell: str, mark: str) -> float:
    if "_" in cell or (mark == "," and "." in cell):  # Python would read 1_0 as 10
        return np.nan
    try:
        return float(cell.replace(mark, ".").replace("−", "-"))
    except ValueError:
        return {"true": 1.0, "false": 0.0}.get(cell.lower(), np.nan)


def _decimal_mark(cells: pd.DataFrame, sep: str) -> str:
    """The one mark that the file uses, unless it might separate thousands."""
    text = cells.to_numpy()
    points, commas = (np.frompyfunc(str.__contains__, 2, 1)(text, mark).astype(bool) for mark in ".,")
    # Where commas separate the cells a point is a decimal point. Elsewhere, 1.119 above 780 is in doubt.
    uneven = sep != "," and (points.any(axis=0) & ~points.all(axis=0)).any()
    marked = commas if commas.any() else points & uneven
    if marked.any() and (
        (points.any() and commas.any()) or all(map(MAYBE_THOUSANDS.fullmatch, text[marked]))
    ):
        where, cell = first_cell(cells, marked)
        raise InputError(f"{where}: {cell[:40]!r} is ambiguous; {GIVE_THE_MARK}")
    return "," if commas.any() else "."

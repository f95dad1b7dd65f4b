"""Compares users' names. Those on a similarity matrix are matched or refused, never just dropped."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.errors import InputError


def name_key(name: str) -> str:
    """A name without its letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def id_keys(names: Iterable[Any]) -> pd.Index:
    """The same, and without what a program adds to a whole number: 007 and 7.0 are 7."""
    return pd.Index([re.sub(r"^0*(\d+)(\.0+)?$", r"\1", name_key(str(name))) for name in names])


def only_count(names: Iterable[Any], starts: Iterable[int] = (0, 1)) -> bool:
    """Whether these are what pandas and R write when there are no names: 0, 1, …, or 1, 2, …, or V1, V2, …"""
    text = [str(name).lstrip("VX") for name in names]
    return any(text == [str(start + k) for k in range(len(text))] for start in starts)


def same_names(some: Iterable[Any], others: Iterable[Any]) -> bool:
    return set(id_keys(some)) == set(id_keys(others))


def positions(names: Iterable[Any], among: Iterable[Any], what: str) -> np.ndarray:
    """Where each name is `among` the others, which `what` describes. Names are compared as text."""
    written, given = pd.Index(map(str, names)), pd.Index(map(str, among))
    wanted, given = (written, given) if written.isin(given).all() else (id_keys(written), id_keys(given))
    if wanted.equals(given):
        return np.arange(len(given))
    advice = "correct the names, or remove them to go by position"
    if not (present := wanted.isin(given)).all():
        raise InputError(f"the name {written[~present][0]!r} is not among {what}; {advice}")
    if twice := [*wanted[wanted.duplicated()], *given[given.duplicated()]]:
        raise InputError(f"the name {twice[0]!r} is used twice; {advice}")
    return given.get_indexer(wanted)


def columns_in_order(K: Any, names: Iterable[Any] | None) -> Any:
    """A data frame with its columns in the order of `names`. Anything without names is left as it is."""
    if not isinstance(K, pd.DataFrame) or names is None:
        return K
    if (only_count(names) or only_count(K.columns)) and not same_names(names, K.columns):
        return K
    return K.iloc[:, positions(names, K.columns, "the matrix's columns")]


def matched(K: Any, y: Any, **per_row: Any) -> tuple[Any, ...]:
    """A square matrix, its labels and values such as weights, all in the order of the matrix's rows."""
    rows, owner = None, "K"
    if isinstance(K, pd.DataFrame) and K.shape[0] == K.shape[1]:
        K = columns_in_order(K, K.index)
        rows = K.columns if only_count(K.index) and not only_count(K.columns) else K.index
        K, y = K.set_axis(rows), _by_row(y, "y", rows, owner)
    if isinstance(y, pd.Series) and (rows is None or only_count(rows)):
        rows, owner = y.index, "y"
    return K, y, *(_by_row(values, name, rows, owner) for name, values in per_row.items())


def _by_row(values: Any, name: str, rows: pd.Index | None, owner: str) -> Any:
    if rows is None or not isinstance(values, pd.Series | pd.DataFrame) or len(values) != len(rows):
        return values
    index, values = values.index, values.squeeze(axis=1) if values.ndim == 2 else values
    unnamed_rows, unnamed_values = only_count(rows, [0]), only_count(index, [0])
    if unnamed_rows != unnamed_values and same_names(rows, index):  # 0, 1, … may count a shuffled table
        raise InputError(
            f"{name} and {owner} number their rows in different orders. To pair them by number, pass "
            f"{name}.loc[{owner}.index].to_numpy(); to pair them by position, pass {name}.to_numpy()"
        )
    unshuffled = index.dtype.kind in "iu" and index.is_monotonic_increasing  # as after filtering a table
    if unnamed_rows or unnamed_values or (unshuffled and not id_keys(rows).isin(id_keys(index)).any()):
        return values
    return values.iloc[positions(rows, index, f"the index of {name}")]

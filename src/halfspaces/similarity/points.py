"""The points that the landmark estimators take (rows of numbers, or any objects), and their similarities."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from itertools import product, starmap
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from halfspaces.data.rows import dense_rows
from halfspaces.errors import InputError

Points = Any  # a NumPy array or a CSR matrix, indexed by position
CHUNK = 2**20  # numbers held at once for each array of a chunk
SAMPLE = 500  # rows


def as_objects(X: Any, name: str) -> Points:
    """The items of a sequence, or the rows of an array or a data frame, unchanged."""
    if sparse.issparse(X):
        return sparse.csr_array(X)
    if isinstance(X, pd.DataFrame | pd.Series):
        dtypes = set(X.dtypes) if X.ndim == 2 else {X.dtype}
        plain = len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype)
        return X.to_numpy(None if plain else object)  # or whole numbers could become floats
    if hasattr(X, "__array__") and np.ndim(X) > 0:
        return X if np.ma.isMaskedArray(X) else np.asarray(X)
    if isinstance(X, str | bytes | dict | set) or not hasattr(X, "__len__"):
        raise InputError(f"{name} must be a sequence of points, not one {type(X).__name__}")
    return np.fromiter(X, dtype=object)


def as_floats(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows.tolist() if rows.dtype == object else rows, dtype=float)


def is_empty(X: Any) -> bool:
    return X.shape[:1] == (0,) if hasattr(X, "shape") else isinstance(X, Sized) and not len(X)


def chunks(points: Points, width: int = 1) -> Iterator[tuple[slice, np.ndarray]]:
    """Dense runs of rows, few enough to be compared with `width` landmarks in little memory."""
    step = max(CHUNK // max(width, int(np.prod(points.shape[1:]))), 1)
    for start in range(0, points.shape[0], step):
        rows = slice(start, start + step)
        yield rows, dense_rows(points, rows)


def sample(points: Points, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Evenly spaced places among `rows`, few enough to hold dense, and the numeric points there."""
    most = np.clip(4 * CHUNK // np.prod(points.shape[1:]), 20, SAMPLE)
    places = np.arange(0, len(rows), int(np.ceil(len(rows) / most)))
    return places, as_floats(dense_rows(points, rows[places]))


def lie_far_apart(A: np.ndarray, B: np.ndarray) -> bool:
    """Whether one sample has no row within ten radii of the other's centre. Few rows give no radius."""
    for inner, outer in ((A, B), (B, A)):
        centre = inner.mean(axis=0)
        radius, gap = np.linalg.norm(inner.std(axis=0)), np.linalg.norm(outer - centre, axis=1).min()
        if gap > 10 * radius and len({row.tobytes() for row in inner}) >= 10 <= len(outer):
            return True
    return False


def is_padded(points: Points) -> bool:
    """Whether these are series in one array: some steps are missing, and only at the ends of rows."""
    if sparse.issparse(points) or points.ndim < 2:
        return False
    missing = pd.isna(np.asarray(points)) | np.ma.getmaskarray(points)
    missing = missing.all(axis=tuple(range(2, points.ndim)))
    return bool(missing.any() and (missing[:, :-1] <= missing[:, 1:]).all())


def distinct(points: Points, labels: np.ndarray, mass: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One row for each distinct labelled point, in an order set by content, and the mass of its copies.

    So the order of the rows does not matter, and a weight of 2 is the same as a repeated row.
    """
    rows = (row for _, chunk in chunks(points) for row in chunk)
    keys = [hashlib.sha1(row.tobytes(), usedforsecurity=False).hexdigest() for row in rows]
    _, first, copy_of = np.unique(
        np.char.add(keys, labels.astype(str)), return_index=True, return_inverse=True
    )
    return first, np.bincount(copy_of, mass)


class Row(np.ndarray):
    """A data frame's row. It is an array, and `row["size"]` or `row.colour` is the frame's own cell."""

    _cells: np.ndarray
    _places: dict[Any, int]

    @classmethod
    def of(cls, cells: np.ndarray, places: dict[Any, int]) -> Self:
        row = _numeric_if_possible(cells).view(cls)
        row._cells, row._places = cells, places
        return row

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._cells[self._places[key]]
        if isinstance(key, list | pd.Index) and all(isinstance(name, str) for name in key):
            key = [self._places[name] for name in key]
        cells = self.__dict__.get("_cells", np.asarray(self))  # a copy or a view has none
        return cells[key] if isinstance(key, Integral) else _numeric_if_possible(cells[key])

    def __getattr__(self, name: str) -> Any:
        if name not in self.__dict__.get("_places", ()):
            raise AttributeError(f"the row has no column {name!r}")
        return self[name]

    def __array_wrap__(self, array: np.ndarray, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]  # arithmetic gives plain arrays


def _numeric_if_possible(cells: Any) -> Any:
    of_objects = isinstance(cells, np.ndarray) and cells.dtype == object
    return np.array(cells.tolist()) if of_objects and all(isinstance(cell, Real) for cell in cells) else cells


@dataclass(frozen=True)
class Pairwise:
    """A user's K(point, landmark), over all pairs. `columns` names a data frame's columns."""

    function: Callable[[Any, Any], float]
    columns: tuple = ()

    def __call__(self, points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        values = starmap(self.function, product(self._named(points), self._named(landmarks)))
        numbers = [np.nan if value is pd.NA or value is np.ma.masked else value for value in values]
        try:
            return np.array(numbers, dtype=float).reshape(len(points), len(landmarks))
        except (TypeError, ValueError):
            raise InputError("a callable similarity must return one number for a pair of points") from None

    def _named(self, rows: np.ndarray) -> Iterable[Any]:
        places = {name: place for place, name in enumerate(self.columns)}
        return [Row.of(row, places) for row in rows] if places and rows.ndim == 2 else rows


@dataclass(frozen=True)
class Precomputed:
    """One of the matrices stacked along the last axis of X. A landmark is a column number."""

    layer: int

    def __call__(self, points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return points[:, landmarks] if points.ndim == 2 else points[:, landmarks, self.layer]

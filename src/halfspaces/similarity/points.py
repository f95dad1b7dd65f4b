"""The points that the landmark estimators take (rows of numbers, or any objects), and their similarities."""

import hashlib
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from halfspaces.data.rows import dense_rows
from halfspaces.errors import InputError

Points = Any  # a NumPy array or a CSR matrix, indexed by position
CHUNK = 2**20  # numbers held at once for each array of a chunk


def as_objects(X: Any, name: str) -> Points:
    """The items of a sequence, or the rows of an array or a data frame, unchanged."""
    if sparse.issparse(X):
        return sparse.csr_array(X)
    if isinstance(X, pd.DataFrame) and X.dtypes.nunique() > 1:
        return X.to_numpy(object)  # or whole numbers would become floats
    if hasattr(X, "__array__") and np.ndim(X) > 0:
        return np.asarray(X)
    if isinstance(X, str | bytes | dict | set) or not hasattr(X, "__len__"):
        raise InputError(f"{name} must be a sequence of points, not one {type(X).__name__}")
    return np.fromiter(X, dtype=object)


def is_empty(X: Any) -> bool:
    return X.shape[:1] == (0,) if hasattr(X, "shape") else isinstance(X, Sized) and not len(X)


def chunks(points: Points, width: int = 1) -> Iterator[tuple[slice, np.ndarray]]:
    """Dense runs of rows, few enough to be compared with `width` landmarks in little memory."""
    step = max(CHUNK // max(width, int(np.prod(points.shape[1:]))), 1)
    for start in range(0, points.shape[0], step):
        rows = slice(start, start + step)
        yield rows, dense_rows(points, rows)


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


def look_unlike(points: Points, landmarks: np.ndarray) -> bool:
    """Whether two samples of numeric rows differ in centre or in spread by far more than chance."""
    if points.ndim != 2 or min(points.shape[0], len(landmarks)) < 10:
        return False
    try:
        a, b = (np.asarray(rows, float) for rows in (next(chunks(points))[1], landmarks))
    except (TypeError, ValueError):  # rows of other objects
        return False
    centres = [np.median(rows, axis=0) for rows in (a, b)]
    narrow, wide = sorted(np.linalg.norm(rows - rows.mean(axis=0), axis=1).mean() for rows in (a, b))
    return bool(wide > 3 * narrow or np.linalg.norm(centres[0] - centres[1]) > 2 * wide)


class Row(np.ndarray):
    """A data frame's row. It is an array, and `row["size"]` or `row.colour` is the frame's own cell."""

    _cells: dict[Any, Any]

    @classmethod
    def of(cls, cells: np.ndarray, names: tuple) -> Self:
        numeric = cells.dtype == object and all(isinstance(cell, Real) for cell in cells)
        row = (np.array(cells.tolist()) if numeric else cells).view(cls)
        row._cells = dict(zip(names, cells, strict=True))
        return row

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._cells[key]
        if isinstance(key, list | pd.Index) and all(isinstance(name, str) for name in key):
            return np.array([self._cells[name] for name in key])
        return np.asarray(self)[key]

    def __getattr__(self, name: str) -> Any:
        if name not in self.__dict__.get("_cells", ()):
            raise AttributeError(f"the row has no column {name!r}")
        return self._cells[name]

    def __array_wrap__(self, array: np.ndarray, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]  # arithmetic gives plain arrays


@dataclass(frozen=True)
class Pairwise:
    """A user's K(point, landmark), over all pairs. `columns` names a data frame's columns."""

    function: Callable[[Any, Any], float]
    columns: tuple = ()

    def __call__(self, points: Any, landmarks: Any) -> np.ndarray:
        if self.columns:
            points, landmarks = ([Row.of(row, self.columns) for row in rows] for rows in (points, landmarks))
        values = [[self.function(point, landmark) for landmark in landmarks] for point in points]
        try:
            return np.array(values, dtype=float).reshape(len(points), len(landmarks))
        except (TypeError, ValueError):
            raise InputError("a callable similarity must return one number for a pair of points") from None


@dataclass(frozen=True)
class Precomputed:
    """One of the matrices stacked along the last axis of X. A landmark is a column number."""

    layer: int

    def __call__(self, points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        return points[:, landmarks] if points.ndim == 2 else points[:, landmarks, self.layer]

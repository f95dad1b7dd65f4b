"""Where each column's values lie: of a table at once, or of a stream without keeping its rows."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from halfspaces.data.rows import Matrix, dense_rows, in_blocks, largest
from halfspaces.learner import Vector


class Moments(NamedTuple):
    """Each column's centre, and its standard and its largest deviation from that, in units of `size`."""

    size: Vector  # divided out, so that no square overflows
    centre: Vector
    deviation: Vector
    reach: Vector

    @classmethod
    def of(cls, features: Matrix, rows: np.ndarray, *, centred: bool) -> Self:
        """The centre is the mean of these rows, or else the origin."""
        size = _positive(largest(features[np.unique(rows)]))
        moments = _of_sparse if sparse.issparse(features) else _of_dense
        return cls(size, *moments(features, rows, size, centred))


class RunningMoments:
    """Welford's updates, with `hypot` in place of a sum of squares."""

    def __init__(self, width: int) -> None:
        self.n_rows = 0
        self.mean, self.scatter, self.low, self.high = np.zeros((4, width))

    def add(self, row: Matrix) -> None:
        x, self.n_rows = dense_rows(row)[0], self.n_rows + 1
        if self.n_rows == 1:
            self.mean, self.low, self.high = np.tile(x, (3, 1))
        moved = np.flatnonzero(x != self.mean)
        step = x[moved] - self.mean[moved]
        self.mean[moved] += step / self.n_rows
        self.scatter[moved] = np.hypot(self.scatter[moved], step * np.sqrt(1 - 1 / self.n_rows))
        self.low[moved] = np.minimum(self.low[moved], x[moved])
        self.high[moved] = np.maximum(self.high[moved], x[moved])

    @property
    def deviation(self) -> Vector:
        return self.scatter / np.sqrt(self.n_rows)

    def so_far(self, *, centred: bool) -> Moments:
        size, centre = _positive(np.maximum(self.high, -self.low)), centred * self.mean
        deviation = np.hypot(self.deviation, self.mean - centre)
        reach = np.maximum(self.high - centre, centre - self.low)
        return Moments(size, centre / size, deviation / size, reach / size)


def _positive(size: Vector) -> Vector:
    return np.where(size > 0, size, size.max() or 1.0)


def _of_dense(features: Matrix, rows: np.ndarray, size: Vector, centred: bool) -> tuple[Vector, ...]:
    blocks = in_blocks(rows, features.shape[1])
    centre = centred * sum((dense_rows(features, b) / size).sum(axis=0) for b in blocks) / len(rows)
    squares, reach = np.zeros_like(size), np.zeros_like(size)
    for block in blocks:
        offsets = dense_rows(features, block) / size - centre
        squares += (offsets**2).sum(axis=0)
        reach = np.maximum(reach, np.abs(offsets).max(axis=0))
    return np.asarray(centre), np.sqrt(squares / len(rows)), reach


def _of_sparse(features: Matrix, rows: np.ndarray, size: Vector, centred: bool) -> tuple[Vector, ...]:
    """From the stored entries alone: every other entry deviates by the centre."""
    part, width = features[rows], len(size)
    columns, values = part.indices, part.data / size[part.indices]
    zeros = len(rows) - np.bincount(columns, minlength=width)
    centre = centred * np.bincount(columns, values, width) / len(rows)
    offsets = np.abs(values - centre[columns])
    squares = np.bincount(columns, offsets**2, width) + zeros * centre**2
    reach = np.where(zeros > 0, np.abs(centre), 0.0)
    np.maximum.at(reach, columns, offsets)
    return centre, np.sqrt(squares / len(rows)), reach

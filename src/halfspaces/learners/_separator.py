"""Separators through the origin. A labelled point is kept as the row yx, so w is right when row·w > 0."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from halfspaces.geometry.vectors import norm
from halfspaces.learner import Vector

Rows = NDArray[np.float64]
BATCH_PER_DIM = 4
FINEST = 1e-14  # a set of hypotheses narrower than this is a point, to double precision


def widest_separator(rows: Rows, guess: Vector | None = None) -> Vector | None:
    """The unit vector of largest margin, or None if the rows cannot be separated.

    A `guess` only saves time. The rows nearest to it are fitted first, and others join as they are needed.
    """
    batch = BATCH_PER_DIM * rows.shape[1]
    if guess is None or len(rows) <= 4 * batch:
        return _widest(rows)
    used = np.zeros(len(rows), bool)
    margins = rows @ guess
    while True:
        used[np.argpartition(margins, batch)[:batch]] = True
        if (w := _widest(rows[used])) is None:
            return None
        margins = rows @ w
        if used[margins.argmin()]:
            return w


def _widest(rows: Rows) -> Vector | None:
    """It points at the nearest point of the rows' convex hull.

    That point is lost to cancellation at small margins, so only its support is used: w is the shortest vector
    with row·w = 1 there.
    """
    lifted = np.concatenate([rows.T, np.ones((1, len(rows)))])
    try:
        weights, _ = nnls(lifted, np.eye(1, len(lifted), len(lifted) - 1)[0], maxiter=10 * sum(rows.shape))
    except RuntimeError:  # it can cycle on rows that differ only by rounding
        return None
    support = rows[weights > 0]
    w = np.linalg.lstsq(support, np.ones(len(support)), rcond=1e-15)[0].astype(float)
    return w / norm(w) if (rows @ w).min() > 0 else None


def separate_latest(rows: Rows, guess: Vector | None = None) -> tuple[Vector, Rows]:
    """The widest separator and the rows that it separates. While there is none, the older half is dropped."""
    while (w := widest_separator(rows, guess)) is None and len(rows) > 1:
        rows = rows[len(rows) // 2 :]
    return rows[0].copy() if w is None else w, rows


def tangent_basis(v: Vector) -> Rows:
    """Orthonormal rows that span the directions normal to the unit vector v, by a Householder reflection."""
    mirror = v.copy()
    mirror[0] += np.copysign(1.0, v[0])
    return np.eye(len(v) - 1, len(v), 1) - mirror[1:, None] * (mirror / abs(mirror[0]))

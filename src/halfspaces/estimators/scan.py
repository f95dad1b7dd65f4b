"""Feeds the rows of an array to a learner, passing over those outside its band a block at a time."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from halfspaces.learner import Learner, Vector

SMALLEST_BLOCK = 32  # rows
LARGEST_BLOCK = 2**17  # numbers, so that a block stays in the processor's cache
ROUNDING = 1e-9  # a row this near the band's edge is offered too, and the learner decides


def scan(
    learner: Learner, points: np.ndarray, oracle: Callable[[int], float], *, started: bool = False
) -> Iterator[int]:
    """Offer unit rows in order. After each label, yield the number of its row.

    `oracle(row)` gives that row's label, ±1, and is called only when the learner pays for it. At each
    yield `learner.v` is the new hypothesis: record it, or stop. The first row goes to `start`, unless the
    learner has `started` on an earlier array. The result is that of offering every row, one by one.
    """
    position = 0
    if len(points) and not started:
        learner.start(points[0].copy(), oracle(0))
        position = 1
        yield 0
    for row, x in requests(learner, points, position):
        learner.learn(x, oracle(row))
        yield row


def requests(learner: Learner, points: np.ndarray, position: int = 0) -> Iterator[tuple[int, Vector]]:
    """Offer rows from `position` on, and yield the number and the point of each that is wanted."""
    while (row := next_asked(learner, points, position)) is not None:
        position, x = row + 1, points[row].copy()
        if (chosen := learner.choose(x)) is not x:
            row = row_of(chosen, points[:position])
        yield row, chosen


def next_asked(learner: Learner, points: np.ndarray, position: int) -> int | None:
    """Offer rows from `position` on, and return the first that the learner asks about."""
    length = math.sqrt(learner.v @ learner.v)
    if not (length < math.inf and learner.band >= 0):
        raise FloatingPointError("the hypothesis is not finite, or the band is not a number ≥ 0")
    if learner.band >= 1:
        return next((row for row in range(position, len(points)) if learner.asks(points[row].copy())), None)
    size = SMALLEST_BLOCK
    while position < len(points):
        margins = np.abs(points[position : position + size] @ learner.v)
        for offset in (margins <= (learner.band + ROUNDING) * length).nonzero()[0]:
            if learner.asks(points[position + offset].copy()):
                return position + int(offset)
        position += size
        # A label spoils the rest of its block, so blocks grow only while none is asked for.
        size = max(min(4 * size, LARGEST_BLOCK // points.shape[1]), SMALLEST_BLOCK)
    return None


def row_of(x: Vector, points: np.ndarray) -> int:
    """The last row that equals the point which a pool-based learner chose."""
    (rows,) = (points == x).all(axis=1).nonzero()
    if not len(rows):
        raise ValueError("the learner chose a point that is not among the rows offered to it")
    return int(rows[-1])

"""An explicit cover of the hypotheses, for the learners that enumerate them in two or three dimensions."""

import math
from collections.abc import Callable
from functools import cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.spatial.distance import cdist

from halfspaces.geometry.vectors import norm
from halfspaces.learner import Vector
from halfspaces.learners._separator import FINEST, Rows, tangent_basis

Mask = NDArray[np.bool_]
CoverSize = Annotated[int, Field(ge=100, le=5000)]


class Cover:
    """The surviving hypotheses among `size` that are spread evenly over a cap, at first the whole sphere.

    A learner that is not told ε cannot fix an ε-cover in advance. So `refine` lays a finer cover over the
    survivors and a rim around them, and the learner rules on its members from all that it has recorded.
    """

    def __init__(self, dim: int, size: int) -> None:
        self.size, self.radius = size, math.pi
        self.members = cap_cover(np.eye(dim)[0], self.radius, size)
        self.laid = size

    @property
    def spacing(self) -> float:
        """The angle between neighbours."""
        return self.radius * (2 / self.size if self.members.shape[1] == 2 else math.sqrt(math.pi / self.size))

    @property
    def sparse(self) -> bool:
        """Whether so few survive that it is time to refine."""
        return len(self.members) < max(self.laid / 2.5, self.size / 25)

    def keep(self, survivors: Mask) -> None:
        self.members = self.members.compress(survivors, axis=0)

    def disagrees(self, x: Vector) -> bool:
        return bool(0 < np.count_nonzero(self.members.dot(x) >= 0.0) < len(self.members))

    def band(self, v: Vector) -> float:
        """Outside this band around the unit vector v, all survivors agree. It is 0 once they coincide."""
        radius = _farthest(self.members, v)
        return min(1.0, radius) if radius > FINEST else 0.0

    def refine(self, allowed: Callable[[Rows], Mask]) -> None:
        centre = most_central(self.members)
        reach = 2 * math.asin(min(1.0, _farthest(self.members, centre) / 2))
        self.radius = min(math.pi, 1.25 * reach + 3 * self.spacing)
        self.members = cap_cover(centre, self.radius, self.size)
        survivors = allowed(self.members)
        survivors[0] = True  # the centre survived before, so only rounding could rule it out now
        self.keep(survivors)
        self.laid = len(self.members)
        if self.laid == 1 and self.radius > FINEST:  # a lone survivor disagrees with nobody: look closer
            self.refine(allowed)


def cap_cover(centre: Vector, radius: float, size: int) -> Rows:
    """The centre, then points within that angle of it: evenly spaced on an arc, or a Fibonacci spiral."""
    shares, directions = _pattern(len(centre), size)
    angles = radius * shares if len(centre) == 2 else 2 * np.arcsin(math.sin(radius / 2) * np.sqrt(shares))
    return np.outer(np.cos(angles), centre) + np.sin(angles)[:, None] * (directions @ tangent_basis(centre))


@cache
def _pattern(dim: int, size: int) -> tuple[Vector, Rows]:
    turns = np.arange(size) * (math.pi if dim == 2 else math.pi * (3 - math.sqrt(5)))
    return np.arange(size) / size, np.column_stack([np.cos(turns), np.sin(turns)])[:, : dim - 1]


def _farthest(members: Rows, v: Vector) -> float:
    return math.sqrt(cdist(v[None], members, "sqeuclidean").max())


def most_central(members: Rows) -> Vector:
    mean = np.full((1, len(members)), 1 / len(members)).dot(members)
    member = members[cdist(mean, members, "sqeuclidean").argmin()]
    return member / norm(member)


def error_counts(members: Rows, examples: list[Vector] | Rows) -> NDArray[np.int64]:
    """How many of the rows yx each member gets wrong."""
    rows = np.reshape(examples, (-1, members.shape[1]))
    margins = rows @ members[0]
    settled = np.abs(margins) > _farthest(members, members[0])  # all members agree on these
    counts, rows = np.full(len(members), np.count_nonzero(margins[settled] < 0)), rows[~settled]
    for first in range(0, len(rows), 64):  # in blocks, to bound the memory
        counts += (rows[first : first + 64] @ members.T < 0).sum(axis=0, dtype=np.uint8)
    return counts

"""Coordinates in the span of the labelled points, so that n labels in a dimension d ≫ n cost n, not d."""

import numpy as np

from halfspaces.geometry.vectors import norm
from halfspaces.learner import Vector


class Span:
    """An orthonormal basis, as rows, that grows by Gram-Schmidt."""

    def __init__(self, dim: int) -> None:
        self.basis = np.empty((0, dim))

    def distance(self, x: Vector) -> float:
        """How far x lies outside the span."""
        return 0.0 if len(self.basis) == len(x) else norm(x - (self.basis @ x) @ self.basis)

    def include(self, x: Vector) -> Vector:
        """The coordinates of a unit vector. There is one more than before if it lay outside the span."""
        if len(self.basis) < len(x):
            rest = x - (self.basis @ x) @ self.basis
            rest -= (self.basis @ rest) @ self.basis  # a second pass removes the first one's rounding error
            if (length := norm(rest)) > 1e-13:
                self.basis = np.vstack([self.basis, rest / length])
        return self.basis.dot(x)


def padded(array: Vector, *shape: int) -> Vector:
    """The array with zeros appended, up to `shape`. It is several times quicker than `np.pad`."""
    larger = np.zeros(shape)
    larger[tuple(map(slice, array.shape))] = array
    return larger

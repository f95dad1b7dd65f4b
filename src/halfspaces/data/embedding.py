"""Puts ordinary features on the unit sphere, so that a halfspace there is a linear classifier of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from halfspaces.data.moments import Moments
from halfspaces.data.rows import Matrix, dense_rows, in_blocks, largest, squared_lengths
from halfspaces.learner import Vector


@dataclass(frozen=True)
class Embedding:
    """x ↦ ((x − centre)/scale, constant), scaled to length 1. It is found without labels.

    A constant of 0 means no intercept: then nothing is appended, and the centre is the origin.
    """

    centre: Vector
    scale: Vector
    constant: float
    #: For a feature that did not vary at first, the farthest it has since been from the centre; else NaN.
    late_reach: Vector | None = None

    @classmethod
    def of(cls, features: Matrix, rows: np.ndarray, *, intercept: bool = True, rescale: bool = True) -> Self:
        """Fitted to these rows of a dense or sparse matrix."""
        return cls.shaped(Moments.of(features, rows, centred=intercept), intercept=intercept, rescale=rescale)

    @classmethod
    def shaped(cls, moments: Moments, *, intercept: bool, rescale: bool) -> Self:
        """Without `rescale`, the columns share a scale."""
        size, centre, deviation, reach = moments
        varies = reach > 1e-12
        # The deviation alone would blow up a feature that is rarely nonzero, such as a corner pixel.
        scale = size * np.sqrt(deviation * reach) if rescale else np.full_like(size, size.max())
        scale = np.where(varies, scale, size if rescale else scale)
        typical_length = np.linalg.norm(deviation * size / scale) if varies.any() else 1.0
        late_reach = np.where(varies, np.nan, 0.0) if rescale and not varies.all() else None
        return cls(centre * size, scale, intercept * float(typical_length) / 2, late_reach)

    def woken_by(self, features: Matrix) -> Self:
        """A feature that was idle takes its scale from later rows, so that its unit does not matter."""
        if self.late_reach is None:
            return self
        may_move = self.late_reach >= 0
        if sparse.issparse(features):  # a column that is zero here and at the centre has not moved
            may_move &= (np.bincount(features.indices, minlength=len(may_move)) > 0) | (self.centre != 0)
        late = np.flatnonzero(may_move)
        reach = np.zeros(len(late))
        for block in in_blocks(np.arange(features.shape[0]), len(late)):
            offsets = dense_rows(features[block][:, late]) - self.centre[late]
            reach = np.maximum(reach, largest(offsets))
        grown = reach > np.maximum(self.late_reach[late], 1e-12 * np.abs(self.centre[late]))
        if not grown.any():
            return self
        scale, late_reach = self.scale.copy(), self.late_reach.copy()
        scale[late[grown]] = late_reach[late[grown]] = reach[grown]
        return replace(self, scale=scale, late_reach=late_reach)

    @property
    def dim(self) -> int:
        """At least 2, as learners assume: a lone feature without an intercept is padded with a zero."""
        return len(self.scale) + (self.constant > 0 or len(self.scale) == 1)

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """Unit rows. Without an intercept a row of zeros has no direction, and stays zero."""
        points = np.full((len(features), self.dim), self.constant)
        with np.errstate(over="ignore"):  # a late row of a stream can be of any size
            points[:, : len(self.scale)] = np.nan_to_num(features / self.scale - self.centre / self.scale)
        for order in (np.inf, 2):  # in two steps, so that no square overflows
            lengths = np.linalg.norm(points, order, axis=1, keepdims=True)
            np.divide(points, lengths, out=points, where=lengths > 0)
        return points

    @cached_property
    def scaled_centre(self) -> Vector:
        return self.centre / self.scale

    def scaled(self, features: Matrix) -> tuple[Matrix, Vector]:
        """Rows u and offsets a such that u·u′ − a − a′ is the dot product after centring and scaling.

        Sparse rows are not centred, since that would make them dense.
        """
        centre = self.scaled_centre
        if not sparse.issparse(features):
            return features / self.scale - centre, np.zeros(len(features))
        rows = features.copy()
        rows.data /= self.scale[rows.indices]
        return rows, rows @ centre - centre @ centre / 2

    def lengths(self, features: Matrix) -> Vector:
        """What each row is divided by, to reach length 1."""
        rows, offsets = self.scaled(features)
        return np.sqrt(np.maximum(squared_lengths(rows) - 2 * offsets, 0) + self.constant**2)

    def linear(self, normals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and intercepts, on the features as given, of the halfspaces with these normals."""
        weights = normals[:, : len(self.scale)] / self.scale
        return weights, self.constant * normals[:, -1] - weights @ self.centre

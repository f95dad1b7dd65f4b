"""What the landmark estimators share: checking points, and comparing them with the landmarks."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import validate_data

from halfspaces.data import inputs
from halfspaces.data.names import columns_in_order
from halfspaces.data.rows import dense_rows
from halfspaces.errors import InputError, unknown
from halfspaces.similarity.named import NAMED, Named
from halfspaces.similarity.points import (
    Pairwise,
    Points,
    Precomputed,
    as_floats,
    as_objects,
    chunks,
    is_empty,
    is_padded,
)

MAX_FEATURES = 10**8  # points × similarities × landmarks; a fit holds about 12 bytes for each


class LandmarkEstimator(BaseEstimator):
    similarity: Any
    n_landmarks: int | None
    width: float
    random_state: Any
    _padded = False  # whether `fit` was given padded series
    _names: pd.Index | None = None  # of the columns in `fit`; for a precomputed matrix, of the points

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._precomputed  # so that cross-validation slices both axes
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = all(map(callable, self._listed))
        return tags

    @property
    def _listed(self) -> list[Any]:
        return list(self.similarity) if isinstance(self.similarity, list | tuple) else [self.similarity]

    @property
    def _precomputed(self) -> bool:
        return any(isinstance(one, str) and one == "precomputed" for one in self._listed)

    @contextmanager
    def _draft(self) -> Iterator[Self]:
        """A copy to fit, so that refused input changes nothing."""
        draft = copy(self)
        for stale in ("n_features_in_", "feature_names_in_"):
            draft.__dict__.pop(stale, None)
        draft._check_parameters()
        yield draft
        self.__dict__ = draft.__dict__

    def _check_parameters(self) -> None:
        if not self._listed or not all(isinstance(one, str) or callable(one) for one in self._listed):
            raise InputError(
                "similarity must be a name, a callable or a list of these; "
                "for a matrix, pass similarity='precomputed' and the matrix as X"
            )
        for name in self._listed:
            if isinstance(name, str) and name not in (known := [*NAMED, "precomputed"]):
                raise unknown("similarity", name, known)
        if self._precomputed and any(one != "precomputed" for one in self._listed):
            raise not_with_a_matrix("other similarity")
        count = self.n_landmarks
        if not (count is None or (isinstance(count, Integral) and count > 0)):
            raise InputError(f"n_landmarks is {count!r}, but must be a positive integer or None")
        check_factor("width", self.width)

    def _points(self, X: Any, name: str, reset: bool = False) -> Points:
        if is_empty(X):
            raise InputError(f"{name} has no points")
        if reset:
            self._names = X.axes[0 if self._precomputed else 1] if isinstance(X, pd.DataFrame) else None
        elif self._names is not None and isinstance(X, list | tuple):
            X = np.array(X, dtype=object)  # rows of the same table
        if self._precomputed or name == "unlabelled" or not (reset or hasattr(self, "feature_names_in_")):
            X = columns_in_order(X, self._names)  # scikit-learn compares only names that are text
        own = [callable(one) for one in self._listed]
        numbers: Points = None if all(own) else self._numbers(X, name)
        points = as_objects(X, name) if any(own) else numbers
        padded = all(own) and is_padded(points)
        if reset:
            self._padded = padded
        any_width = (padded or self._padded) and not reset and not hasattr(self, "feature_names_in_")
        if (points.ndim > 1 or not all(own)) and not any_width:
            if name == "unlabelled" and (width := np.shape(X)[1]) != getattr(self, "n_features_in_", width):
                raise InputError(f"unlabelled has {width} columns, but X has {self.n_features_in_}")
            validate_data(self, points if self._precomputed else X, reset=reset, skip_check_array=True)
        if self._precomputed:
            _check_matrix(points, len(self._listed), square=reset)
        return points

    def _numbers(self, X: Any, name: str) -> Points:
        for row, point in enumerate(X if isinstance(X, list | tuple) or np.ma.is_masked(X) else ()):
            if np.ma.is_masked(point):
                raise InputError(f"{name} has a masked value in row {row}")
        options = {"dtype": np.float64, "ensure_all_finite": False, "allow_nd": self._precomputed}
        numbers = check_array(X, accept_sparse="csr", estimator=self, **options)
        inputs.refuse_nan(numbers, name)
        return numbers

    def _generator(self) -> np.random.Generator:
        if isinstance(self.random_state, np.random.Generator):
            return self.random_state
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))

    def _draw_landmarks(self, pool: Points, rng: np.random.Generator) -> None:
        self._set_landmarks(pool, np.sort(rng.permutation(pool.shape[0])[: self.n_landmarks]))

    def _set_landmarks(self, pool: Points, rows: np.ndarray) -> None:
        self.landmark_indices_ = rows
        self.landmarks_ = rows if self._precomputed else _held(pool[rows])
        self.similarities_ = [self._resolve(layer, one) for layer, one in enumerate(self._listed)]

    def _resolve(self, layer: int, similarity: Any) -> Any:
        if callable(similarity):
            return Pairwise(similarity, () if self._names is None else tuple(self._names))
        if self._precomputed:
            return Precomputed(layer)
        return Named.scaled_to(similarity, as_floats(self.landmarks_), self.width)

    def _features(self, X: Points, rows: np.ndarray) -> np.ndarray:
        """Indexed by row, similarity and landmark."""
        shape = (len(rows), len(self.similarities_), len(self.landmarks_))
        if math.prod(shape) > MAX_FEATURES:
            raise InputError(
                f"points × similarities × landmarks is {shape}, over {MAX_FEATURES:,}: lower n_landmarks"
            )
        features = np.empty(shape)
        for part, points in chunks(X[rows], len(self.landmarks_)):
            for k in range(len(self.similarities_)):
                features[part, k] = self._compare(k, points, rows[part], slice(None))
        return features

    def _compare(self, k: int, points: np.ndarray, rows: Any, used: np.ndarray | slice) -> np.ndarray:
        """Similarity k of these points, whose numbers are `rows`, to the `used` landmarks."""
        similarity, landmarks = self.similarities_[k], self.landmarks_[used]
        if isinstance(similarity, Named):
            points, landmarks = as_floats(points), as_floats(landmarks)
        values = similarity(points, landmarks)
        if not np.isfinite(values).all():
            i, j = np.argwhere(~np.isfinite(values))[0]
            raise InputError(
                f"the similarity has NaN or infinity in row {rows[i]}, "
                f"for the landmark drawn from row {self.landmark_indices_[used][j]}"
            )
        return values


def check_factor(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 1e-6 <= float(value) <= 1e6):
        raise InputError(f"{name} is {value!r}, but must be a number from 1e-6 to 1e6")


def not_with_a_matrix(what: str) -> InputError:
    return InputError(
        f"'precomputed' goes with no {what}; "
        "instead pass row numbers as the points, and `lambda i, j: K[i, j]` as the similarity"
    )


def _check_matrix(K: Points, layers: int, square: bool) -> None:
    shape = (K.shape[0], K.shape[0] if square else K.shape[1])
    if K.shape != (*shape, layers) and not (layers == 1 and K.shape == shape):
        rule = "stack square matrices by np.stack(matrices, axis=-1)" if layers > 1 else "be square"
        raise InputError(f"precomputed X has shape {K.shape}, but must {rule}")


def _held(landmarks: Points) -> np.ndarray:
    if sparse.issparse(landmarks) and math.prod(landmarks.shape) > MAX_FEATURES:
        raise InputError(
            f"landmarks × columns is {landmarks.shape}, over {MAX_FEATURES:,} once dense: "
            "lower n_landmarks, or pass a precomputed similarity"
        )
    return dense_rows(landmarks)

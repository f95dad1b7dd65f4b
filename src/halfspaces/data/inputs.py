"""Checks on the arrays that users pass. Rows are taken by position, and counted from 0."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from halfspaces.errors import InputError

ROUNDING = 1e-6  # a cosine computed in float32 can pass 1 by this much
MISSING = ("None", "nan", "NaN", "<NA>", "NaT", "--")  # as they print; "--" is a masked value


def refuse_nan(values: Any, name: str, first_row: int = 0) -> None:
    """`values` is a CSR matrix or an array of floats. The message numbers its rows from `first_row`."""
    is_finite = np.isfinite(values.data if sparse.issparse(values) else np.atleast_1d(values))
    if not is_finite.all():
        row = values.tocoo().row[~is_finite][0] if sparse.issparse(values) else np.argwhere(~is_finite)[0, 0]
        raise InputError(f"{name} has NaN or infinity in row {first_row + row}")


def numbers(values: ArrayLike, name: str) -> np.ndarray:
    """`values` as finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a dense array of numbers: {error}") from None
    refuse_nan(array, name)
    return array


def similarities(values: ArrayLike) -> np.ndarray:
    """`values` as a matrix in [−1, 1]. Larger values are refused, never clipped."""
    matrix = numbers(values, "K")
    if matrix.ndim != 2:
        raise InputError(f"K must be a matrix, but has shape {matrix.shape}")
    if (largest := max(matrix.max(initial=0), -matrix.min(initial=0))) > 1 + ROUNDING:
        raise InputError(f"K reaches {largest:.7g} in size, outside [−1, 1]: divide it by that")
    return matrix


def is_missing(label: Any) -> bool:
    """None, NaN, their kin in pandas and NumPy, and blank text."""
    return not label.strip() if isinstance(label, str | bytes) else str(label) in MISSING


def labels_as_given(y: Any) -> np.ndarray:
    """Each label as it was given: NumPy would drop a mask, and turn 1 and NaN beside text into text."""
    return np.asarray(y.tolist() if np.ma.isMaskedArray(y) else y, dtype=object)


def labels(y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each point's index among them."""
    given = np.asarray(y)
    if given.ndim != 1:
        raise InputError(f"y must hold one label per point, but has shape {given.shape}")
    objects = labels_as_given(y)
    for row, label in enumerate(objects):
        if is_missing(label) or label in (np.inf, -np.inf):
            raise InputError(f"y has a missing label (None, NaN, infinity or blank text) in row {row}")
    if len({isinstance(label, str) for label in objects}) > 1:
        raise InputError("y mixes text with labels of another type")
    return np.unique(given, return_inverse=True)


def targets(y: Any, n: int) -> tuple[np.ndarray, np.ndarray]:
    """`labels` for a classifier's n points. As in scikit-learn, y may be a column, but not continuous."""
    from sklearn.utils import column_or_1d  # slow to import, and only the classifiers come here
    from sklearn.utils.multiclass import check_classification_targets

    if y is None:
        raise InputError("a classifier requires y to be passed, but the target y is None")
    classes, index = labels(y if np.asarray(y).ndim == 1 else column_or_1d(y, warn=True))
    if len(index) != n:
        raise InputError(f"X has {n} points, but y has {len(index)} labels")
    if classes.dtype.kind in "fc":
        check_classification_targets(classes)
    return classes, index


def signs(y: ArrayLike) -> np.ndarray:
    """Labels of two classes as −1 and +1, in sorted order."""
    classes, index = labels(y)
    if len(classes) != 2:
        raise InputError(f"y must have two classes, but has {len(classes)}")
    return 2.0 * index - 1


def masses(sample_weight: ArrayLike | None, n: int) -> np.ndarray:
    """The probability of each of n points."""
    weights = np.ones(n) if sample_weight is None else numbers(sample_weight, "sample_weight")
    if weights.shape != (n,):
        raise InputError(f"sample_weight has shape {weights.shape}, but there are {n} points")
    if (weights < 0).any():
        raise InputError(f"sample_weight is negative in row {np.argmax(weights < 0)}")
    if n and not weights.any():
        raise InputError("every sample_weight is zero")
    weights = weights / weights.max(initial=0)  # so that the sum cannot overflow
    return weights / weights.sum()

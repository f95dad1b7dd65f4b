"""Reads labels as people keep them. Every kind of missing value becomes None, which means "no label"."""

import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
from sklearn.utils import column_or_1d

from halfspaces.data.inputs import is_missing, labels_as_given
from halfspaces.errors import InputError


class Answers:
    """Checks each label against the `classes` so far. If those are `complete`, it allows no other."""

    def __init__(self, classes: Collection, complete: bool) -> None:
        self.classes, self.complete = set(classes), complete

    def one(self, y: Any) -> Any:
        """As a Python value."""
        if np.size(y) != 1:
            raise InputError(f"expected one label, not {np.size(y)}")
        if np.ma.is_masked(y) or is_missing(label := np.asarray(y).item()):
            return None
        if label in self.classes:
            return label
        if isinstance(label, float) and not label.is_integer():
            raise InputError(f"label {label} is continuous, not a class")
        if self.classes and isinstance(label, str) != isinstance(next(iter(self.classes)), str):
            raise InputError(f"label {label!r} mixes text with labels of another type")
        if self.complete:
            raise InputError(f"label {label!r} is not among classes={sorted(self.classes)}")
        self.classes.add(label)
        return label

    def column(self, y: Any, n_rows: int) -> list[Any]:
        if y is None:
            raise InputError("a classifier requires y to be passed, but the target y is None")
        given = labels_as_given(y)
        if given.shape[:1] != (n_rows,):
            raise InputError(f"X has {n_rows} points, but y has shape {given.shape}")
        labels = []
        for row, label in enumerate(given if given.ndim == 1 else column_or_1d(given, warn=True)):
            try:
                labels.append(self.one(label))
            except InputError as error:
                raise InputError(f"row {row} of y: {error}") from None
        return labels

    def warn_of_minus_one(self) -> None:
        """scikit-learn's semi-supervised estimators take −1 for "no label", and its others for a class."""
        if not self.complete and -1 in self.classes and min(self.classes) == -1 and self.classes - {-1, 1}:
            warnings.warn(
                "-1 is taken as a class. If it marks unlabelled rows, give None in its place; "
                "if it is a class, list it in classes=[...]",
                stacklevel=3,
            )

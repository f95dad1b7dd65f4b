"""The rival of label_budget.py: logistic regression, asking where its two likeliest classes are closest."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

from halfspaces.stats.seeds import generator

FIRST_RANDOM, C = 10, 10.0
RECENT, CHOOSY = 50, 0.05  # a stream's row is asked about if it is in this share of the recent ones


class Logistic:
    def __init__(self, X: Any, y: np.ndarray, rows: list[int], balanced: bool) -> None:
        # A column that is zero in every labelled row would get no weight.
        self.columns = np.unique(X[rows].indices) if sparse.issparse(X) else slice(None)
        self.has_boundary = len(set(y[rows])) > 1
        self.model = LogisticRegression(max_iter=1000) if self.has_boundary else DummyClassifier()
        weights = C * compute_sample_weight("balanced" if balanced else None, y[rows])
        self.model.fit(X[rows][:, self.columns], y[rows], sample_weight=weights)

    def predict(self, X: Any) -> np.ndarray:
        return self.model.predict(X[:, self.columns])

    def margins(self, X: Any) -> np.ndarray:
        second, best = np.sort(self.model.predict_proba(X[:, self.columns]), axis=1)[:, -2:].T
        return best - second


def from_pool(
    X: Any, y: np.ndarray, budgets: Sequence[int], batch: int, balanced: bool, seed: int
) -> Iterator[Logistic]:
    """Its model at each budget. It draws at random until it has ten labels and two classes."""
    order = generator(seed, "margin").permutation(len(y)).tolist()
    rows = order[:FIRST_RANDOM]
    while len(rows) <= max(budgets):
        model = Logistic(X, y, rows, balanced)
        if len(rows) in budgets:
            yield model
        if model.has_boundary:
            margins = model.margins(X)
            margins[rows] = np.inf
            rows += np.argsort(margins, kind="stable")[:batch].tolist()
        else:
            rows = order[: len(rows) + batch]


def from_stream(X: Any, y: np.ndarray, budget: int) -> Logistic:
    """It asks about every row until it has ten labels and two classes."""
    rows = list(range(FIRST_RANDOM))
    model = Logistic(X, y, rows, balanced=True)
    margins = model.margins(X) if model.has_boundary else None
    for row in range(FIRST_RANDOM, len(y)):
        if margins is None or margins[row] <= np.quantile(margins[max(row - RECENT, 0) : row], CHOOSY):
            rows.append(row)
            model = Logistic(X, y, rows, balanced=True)
            margins = model.margins(X) if model.has_boundary else None
        if len(rows) == budget:
            break
    return model

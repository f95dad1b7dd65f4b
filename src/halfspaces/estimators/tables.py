"""Checks the rows that `ActiveClassifier` is given."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from halfspaces.data.inputs import refuse_nan
from halfspaces.data.rows import Matrix


def finite_rows(X: Any, fewest: int = 0, first_row: int = 0) -> Matrix:
    """X as a dense array of floats, or a CSR array that stores each nonzero once."""
    matrix = check_array(X, "csr", dtype=float, ensure_all_finite=False, ensure_min_samples=fewest)
    if sparse.issparse(matrix):
        matrix = sparse.csr_array(matrix, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    refuse_nan(matrix, "X", first_row)
    return matrix


def as_table(x: Any) -> Any:
    """One row, as a table of the same kind."""
    if hasattr(x, "to_frame"):
        return x.to_frame().T
    if np.ndim(x) < 2:
        return x.reshape(1, -1) if sparse.issparse(x) else np.reshape(x, (1, -1))
    return x

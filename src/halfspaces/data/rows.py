"""Rows of a matrix of features, whether it is dense or sparse."""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

Matrix = Any  # a NumPy array or a CSR array
BLOCK = 2**18  # numbers: a sparse matrix is made dense this much at a time


def dense_rows(features: Matrix, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    return features[rows].toarray() if sparse.issparse(features) else features[rows]


def in_blocks(rows: np.ndarray, width: int) -> list[np.ndarray]:
    return np.array_split(rows, max(min(len(rows), 1 + len(rows) * width // BLOCK), 1))


def stacked(parts: Sequence[Matrix]) -> Matrix:
    if any(map(sparse.issparse, parts)):
        return sparse.vstack([sparse.csr_array(part) for part in parts], format="csr")
    return np.vstack(parts)


def nonzeros(features: Matrix) -> np.ndarray:
    """How many there are in each column."""
    return np.asarray((features != 0).sum(axis=0)).ravel()


def squared_lengths(features: Matrix) -> np.ndarray:
    with np.errstate(over="ignore"):
        return (features * features).sum(axis=1)


def largest(features: Matrix) -> np.ndarray:
    """The largest size in each column."""
    if sparse.issparse(features):
        return abs(features).max(axis=0).toarray().ravel()
    return np.maximum(features.max(axis=0), -features.min(axis=0))


def digests(features: Matrix, bits: int = 52) -> np.ndarray:
    """A 64-bit number for each row. Rows share it, dense or sparse, if they round alike to so many bits."""
    found, step = [], np.uint64(2 ** (52 - bits))
    n, width = features.shape
    for block in in_blocks(np.arange(n), 1 if sparse.issparse(features) else width):
        part = sparse.csr_array(features[block])
        rounded = (part.data.view(np.uint64) + step // 2) // step * step
        entries = np.column_stack([part.indices, rounded.view(float)])
        found += [blake2b(entries[a:b].tobytes(), digest_size=8).digest() for a, b in pairwise(part.indptr)]
    return np.frombuffer(b"".join(found), "<u8")

"""The similarities known by name. Each maps two arrays of rows to a matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import isqrt

import numpy as np

from halfspaces.errors import InputError, unknown

Comparison = Callable[[np.ndarray, np.ndarray], np.ndarray]
Move = Callable[[np.ndarray], np.ndarray]
REFERENCE_POINTS = 200  # enough to fix a scale


def dot(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return A @ B.T


def cosine(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    lengths = np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
    return np.divide(A @ B.T, lengths, out=np.zeros(lengths.shape), where=lengths > 0)


def squared_distance(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    A, B = A - B.mean(axis=0), B - B.mean(axis=0)  # a large common offset would cancel badly below
    return np.maximum(np.sum(A**2, axis=1)[:, None] - 2 * A @ B.T + np.sum(B**2, axis=1), 0)


def shift_distance(A: np.ndarray, B: np.ndarray, cuts: int = 1) -> np.ndarray:
    """The squared distance between square images, after moving each of cuts × cuts patches to match best.

    A patch moves by up to one step each way. A step is a fourteenth of the side, or at least a pixel.
    """
    side = isqrt(A.shape[1])
    if side**2 != A.shape[1] or side < 4:
        raise InputError(
            f"this similarity needs square images of 16 or more pixels, not {A.shape[1]} features"
        )
    step = max(side // 14, 1)
    images = A.reshape(-1, side, side)
    padded = np.pad(B.reshape(-1, side, side), [(0, 0), (step, step), (step, step)], mode="edge")
    spans = [slice(side * k // cuts, side * (k + 1) // cuts) for k in range(cuts)]
    total = np.zeros((len(A), len(B)))
    for rows, columns in product(spans, spans):
        patch = images[:, rows, columns].reshape(len(A), -1)
        best = np.full_like(total, np.inf)
        for down, right in product((0, step, 2 * step), repeat=2):
            moved = padded[:, down:, right:][:, rows, columns].reshape(len(B), -1)
            np.minimum(best, squared_distance(patch, moved), out=best)
        total += best
    return total


def _bell(z: np.ndarray) -> np.ndarray:
    return np.exp(-2 * z)


def _dome(z: np.ndarray) -> np.ndarray:
    return np.maximum(1 - z, 0)


# A comparison, and the curve that turns it into a similarity once it is divided by its typical size.
NAMED: dict[str, tuple[Comparison, Callable[[np.ndarray], np.ndarray] | None]] = {
    "gaussian": (squared_distance, _bell),
    "epanechnikov": (squared_distance, _dome),
    "sigmoid": (dot, np.tanh),
    "shift": (shift_distance, _bell),
    "patches": (partial(shift_distance, cuts=3), _bell),
    "linear": (dot, None),
    "cosine": (cosine, None),
}
FOR_IMAGES = ("shift", "patches")


def check_name(name: str) -> str:
    if name not in NAMED:
        raise unknown("similarity", name, NAMED)
    return name


def reference_rows(rows: np.ndarray) -> np.ndarray:
    return rows[:: -(-len(rows) // REFERENCE_POINTS)]


@dataclass(frozen=True)
class Named:
    name: str
    scale: float
    move: Move | None = None  # applied to rows before they are compared

    @classmethod
    def scaled_to(
        cls, name: str, reference: np.ndarray, width: float = 1.0, move: Move | None = None
    ) -> "Named":
        """The similarity whose scale is `width` times the mean size of its comparison on these rows."""
        compare, _ = NAMED[check_name(name)]
        rows = reference_rows(reference)
        rows = move(rows) if move else rows
        return cls(name, width * (float(np.abs(compare(rows, rows)).mean()) or 1.0), move)

    def __call__(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        if self.move:
            A, B = self.move(A), self.move(B)
        return self.of(NAMED[self.name][0](A, B))

    def of(self, comparisons: np.ndarray) -> np.ndarray:
        _, curve = NAMED[self.name]
        return comparisons if curve is None else curve(comparisons / self.scale)


def standardised(X: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    """Each column with mean 0 and variance 1 over these rows. One that is constant there becomes 0."""
    centred = X - X[rows][0]
    sizes = np.abs(centred[rows]).max(axis=0)
    centred = centred / np.where(sizes > 0, sizes, np.inf)  # or its squares could overflow
    return (centred - centred[rows].mean(axis=0)) / np.where(sizes > 0, centred[rows].std(axis=0), 1)


def similarity_matrix(name: str, X: np.ndarray, width: float = 1.0) -> np.ndarray:
    """A named similarity between all rows of X, divided by its largest size if that is over 1."""
    return rescaled(Named.scaled_to(name, X, width)(X, X))


def rescaled(K: np.ndarray) -> np.ndarray:
    return K / np.abs(K).max(initial=1)

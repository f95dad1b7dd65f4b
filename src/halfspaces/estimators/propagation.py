"""Expectation propagation for the linear scores of any number of classes, with all sites updated at once.

Each score has weights N(0, I). A label is the class whose score is highest after a normal blur of size
`softness`, or with probability `noise` another class. Two classes need only the second's score.
A label's *site*, exp(shift·f − precision·f²/2) for each score f, stands for its likelihood in the Gaussian.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from halfspaces.data.rows import in_blocks
from halfspaces.learner import Vector

STEP = 0.7  # of the way to the new sites: a whole step can oscillate
TOLERANCE = 0.01  # it stops once no score moves by more than this many of its standard deviations
NODES, NODE_WEIGHTS = special.roots_hermitenorm(12)


class Fit(NamedTuple):
    """A row for each label, and a column for each score."""

    precisions: np.ndarray
    shifts: np.ndarray
    duals: np.ndarray  # the posterior mean of the weights is pointsᵀ·duals
    left_out_means: np.ndarray  # of a row's score, given the other rows' labels
    left_out_variances: np.ndarray


def propagate(
    points: np.ndarray,
    labels: np.ndarray,
    powers: Vector,
    earlier: Fit | None,
    *,
    noise: float,
    softness: float,
    sweeps: int,
) -> Fit:
    """`labels` count from 0. Each site is raised to its power. `earlier` was fitted to the first rows."""
    n_scores = 1 if labels.max() == 1 else labels.max() + 1
    precisions, shifts = np.zeros((2, len(labels), n_scores))
    if earlier is not None and earlier.shifts.shape[1] == n_scores:
        known = len(earlier.shifts)
        precisions[:known], shifts[:known] = earlier.precisions, earlier.shifts
    else:
        sweeps = max(sweeps, 6)
    # A class's few labels are all that is known of it, so they must not be explained away as noise.
    counts = np.bincount(labels)
    noises = noise * np.minimum(counts / counts.mean(), 1)[labels, None] ** 2
    derivatives = _of_two_classes if n_scores == 1 else _of_many_classes
    before, blocks = np.full_like(shifts, np.inf), in_blocks(np.arange(len(labels)), n_scores * len(NODES))
    for sweep in range(sweeps + 1):
        means, variances = _marginals(points, precisions, shifts)
        kept = np.maximum(1 - precisions * variances, 1e-12)
        left_out_means, left_out_variances = (means - variances * shifts) / kept, variances / kept
        spreads = np.sqrt(left_out_variances + softness**2)
        if sweep == sweeps or (np.abs(means - before) < TOLERANCE * np.sqrt(variances)).all():
            break
        before = means
        for rows in blocks:
            slope, bend = derivatives(left_out_means[rows], spreads[rows], labels[rows], noises[rows])
            bend = np.clip(bend, 0, 0.999) / spreads[rows] ** 2  # a site of negative precision can diverge
            gain = powers[rows, None] / (1 - bend * left_out_variances[rows])
            precisions[rows] += STEP * (gain * bend - precisions[rows])
            shifts[rows] += STEP * (
                gain * (slope / spreads[rows] + bend * left_out_means[rows]) - shifts[rows]
            )
    return Fit(precisions, shifts, shifts - precisions * means, left_out_means, left_out_variances)


def inverse_root(matrix: np.ndarray) -> np.ndarray:
    """R such that RᵀR is the inverse of I + matrix."""
    lower = linalg.lapack.dpotrf(matrix + np.eye(len(matrix)), lower=True)[0]
    return linalg.lapack.dtrtri(lower, lower=True)[0]


def _marginals(points: np.ndarray, precisions: np.ndarray, shifts: np.ndarray) -> tuple[np.ndarray, ...]:
    means, variances = np.empty((2, *shifts.shape))
    for score in range(shifts.shape[1]):
        weighted = points * np.sqrt(precisions[:, score, None])
        whitened = points @ inverse_root(weighted.T @ weighted).T
        means[:, score] = whitened @ (shifts[:, score] @ whitened)
        variances[:, score] = np.einsum("ij,ij->i", whitened, whitened)
    return means, variances


def _density(z: np.ndarray, log_divisor: np.ndarray) -> np.ndarray:
    return np.exp(-z * z / 2 - log_divisor) / np.sqrt(2 * np.pi)


def _of_two_classes(
    means: np.ndarray, spreads: np.ndarray, labels: np.ndarray, noise: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first and minus the second derivative of log P[label], in each mean over its spread."""
    signs = 2.0 * labels[:, None] - 1
    z = np.maximum(signs * means / spreads, -30)  # Φ underflows soon after
    slope = (1 - 2 * noise) * _density(z, np.log(noise + (1 - 2 * noise) * special.ndtr(z)))
    return signs * slope, slope * (slope + z)


def _of_many_classes(
    means: np.ndarray, spreads: np.ndarray, labels: np.ndarray, noise: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The same. P[label] is the mean, over the label's own score, of the chance that the others are lower."""
    own = np.arange(len(labels)), labels
    own_scores = means[own][:, None] + spreads[own][:, None] * NODES
    z = (own_scores[:, None, :] - means[:, :, None]) / spreads[:, :, None]  # row, class, node
    log_lower = special.log_ndtr(z)
    hazards = _density(z, log_lower)
    log_lower[own] = 0
    log_chances = log_lower.sum(axis=1) + np.log((1 - noise) * NODE_WEIGHTS / NODE_WEIGHTS.sum())
    with np.errstate(divide="ignore"):
        log_noise = np.log(noise / (means.shape[1] - 1))
    shares = special.softmax(np.hstack([log_chances, log_noise]), axis=1)[:, :-1]
    first = -np.einsum("rn,rcn->rc", shares, hazards)
    second = -np.einsum("rn,rcn->rc", shares, hazards * z)
    first[own], second[own] = shares @ NODES, shares @ (NODES**2 - 1)
    return first, first**2 - second

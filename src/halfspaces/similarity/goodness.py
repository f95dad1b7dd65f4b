"""How good a similarity is for a labelled sample: the least ε for which it is (ε, γ, τ)-good."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from halfspaces.data import inputs
from halfspaces.data.names import matched
from halfspaces.errors import InputError, unknown
from halfspaces.similarity.hinge_program import HingeProgram
from halfspaces.similarity.hinge_solver import least_hinge
from halfspaces.similarity.sample_sizes import LARGEST_GAP, MAX_POINTS


@dataclass(frozen=True)
class Goodness:
    epsilon: float  # the least hinge loss E[max(0, 1 − y g(x)/γ)]
    reasonable: np.ndarray  # P[R | x] for each point: a reasonable set that attains it, of mass τ
    weights: np.ndarray  # the score is g = K @ weights, positive for the class that sorts last
    gaps: np.ndarray  # y g(x) for each point


def hinge(gaps: np.ndarray, gamma: float) -> np.ndarray:
    return np.maximum(0, 1 - gaps / gamma)


def checked_sample(
    K: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The square matrix, the labels as ±1, and each point's probability."""
    K, y, sample_weight = matched(K, y, sample_weight=sample_weight)
    y = inputs.signs(y)
    if len(y) > MAX_POINTS:
        raise InputError(
            f"goodness takes at most {MAX_POINTS:,} points, not {len(y):,}. Subsample: rows = "
            f"rng.choice(len(y), {MAX_POINTS}, replace=False), then pass K[rows][:, rows] and y[rows]"
        )
    K = np.ascontiguousarray(inputs.similarities(K))  # so that a data frame rounds as an array does
    if K.shape != (len(y), len(y)):
        raise InputError(f"K has shape {K.shape}, but {len(y)} labels need ({len(y)}, {len(y)})")
    mass = inputs.masses(sample_weight, len(y))
    if not (mass[y > 0].any() and mass[y < 0].any()):
        raise InputError("sample_weight is zero for a whole class")
    return K, y, mass


def largest_tau(y: np.ndarray, mass: np.ndarray, form: str) -> float:
    """The τ at which every point (of the smaller class, in the slides' form) is reasonable."""
    if form not in LARGEST_GAP:
        raise unknown("form", str(form), LARGEST_GAP)
    return float(min(mass[y > 0].sum(), mass[y < 0].sum())) if form == "slides" else 1.0


def check_gamma_and_tau(gamma: float, tau: float, form: str, limit: float) -> None:
    top = LARGEST_GAP[form]
    if not 1e-6 <= gamma <= top:
        raise InputError(f"gamma is {gamma}, but must be from 1e-6 to {top:g} in the {form} form")
    if not 1e-12 <= tau <= limit * (1 + 1e-9):
        reason = ", the share of the smaller class" if form == "slides" else ""
        raise InputError(f"tau is {tau}, but must be from 1e-12 to {limit:.10g}{reason}")


def goodness(
    K: ArrayLike,
    y: ArrayLike,
    *,
    gamma: float = 0.2,
    tau: float = 0.1,
    form: str = "slides",
    sample_weight: ArrayLike | None = None,
) -> Goodness:
    """The least hinge loss at gap γ over all reasonable sets R of mass τ, on at most 2,000 points.

    K[i, j] in [−1, 1] is the similarity of point i to landmark j; it may be asymmetric or indefinite.
    If K is a data frame, its columns and a Series y are matched to its rows by name.
    `slides`: g(x) = E[K(x, x′) | y′ = +1, R] − E[K(x, x′) | y′ = −1, R], with mass τ in each class.
    `signed`: g(x) = E[y′K(x, x′) | R], with mass τ in all.

    The result is exact for the sample. As an estimate for new points it flatters K: see `frontier`.

    >>> goodness([[1, 0.5], [0.5, 1]], ["cat", "dog"], gamma=1, tau=0.5).epsilon
    0.5
    """
    K, y, mass = checked_sample(K, y, sample_weight)
    limit = largest_tau(y, mass, form)
    check_gamma_and_tau(gamma, tau, form, limit)
    caps = mass / min(tau, limit)
    groups = np.array([y < 0, y > 0] if form == "slides" else [y != 0])
    shares = least_hinge(HingeProgram(K, y, mass, np.arange(len(y)), y / gamma, np.minimum(caps, 1), groups))
    gaps = y * (K @ (y * shares))
    reasonable = np.divide(shares, caps, out=np.zeros(len(y)), where=caps > 0)
    return Goodness(float(mass @ hinge(gaps, gamma)), reasonable, y * shares, gaps)

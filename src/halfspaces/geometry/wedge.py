"""The probabilities of Lemmas 4 to 11 as one-dimensional integrals, in floating point.

Given x in ξ, its projection on the plane of u and v has an angle φ uniform on (0, θ) and an independent
radius r with P[r² ≥ t] = (1 − t)^((d−2)/2). Then |v·x| = r sin φ and |u·x| = r sin(θ − φ).
No formula here subtracts nearly equal numbers, so each stays accurate for tiny θ and huge d.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from halfspaces.audit.numeric import grid

Array = NDArray[np.float64]
NODES, WEIGHTS = np.polynomial.legendre.leggauss(40)

#: Where these probabilities are defined, and where the paper means them.
DOMAIN = ["d >= 2", "d - floor(d) == 0", "0 < theta < pi"]
ACUTE = "0 < theta <= pi/2"
#: For exact formulas, with a tiny θ and a huge d in place of the limits; and for sampling.
DIMS, ANGLES = [2, 3, 4, 10, 100, 10**6], [1e-12, 0.1, "pi/8", "pi/4", "3*pi/8", "pi/2"]
GRID = grid(d=DIMS, theta=ANGLES)
CORNERS = grid(d=[2, 3, 10, 10**6], theta=[1e-12, "pi/2"])
SAMPLING_GRID = grid(d=[2, 3, 10, 100], theta=[0.2, "pi/4", "pi/2"])


def band(d: int, s: float) -> float:
    """P[|v·x| ≤ s]: the sphere is twice the wedge of a right angle."""
    return asked(d, math.pi / 2, s)


def _radius_below(d: int, square: Array) -> Array:
    inside = square < 1
    return np.where(inside, -np.expm1((d - 2) / 2 * np.log1p(-np.where(inside, square, 0))), 1)


def _mean(f: Callable[[Array, Array], Array], theta: float, kinks: list[float]) -> float:
    """The mean of f(sin φ, sin(θ − φ)), by Gauss's rule on panels.

    Each half is taken from its own end, where f changes fastest. Panels end at the `kinks`, which are angles
    from either end, and double in length from each. Nodes crowd both ends of a panel, for f's square roots.
    """
    starts = {min(phi / theta, 1 - phi / theta) for phi in kinks if 0 < phi < theta} - {0.0}
    doubled = [start * 2.0**k for start in starts for k in range(-int(math.log2(start)))]
    cuts = np.unique([0, 0.5, *(cut for cut in doubled if cut < 0.5)])
    widths, turn = np.diff(cuts)[:, None], (NODES + 1) * math.pi / 4
    t = cuts[:-1, None] + widths * np.sin(turn) ** 2
    weights = widths * WEIGHTS * np.sin(2 * turn) * math.pi / 4
    near, far = np.sin(theta * t), np.sin(theta * (1 - t))
    return float(np.sum(weights * (f(near, far) + f(far, near))))


def _band_kinks(s: float) -> list[float]:
    return [math.asin(min(s, 1)), math.pi - math.asin(min(s, 1))]


def _good_kinks(d: int, theta: float, c: float) -> list[float]:
    """Where sin φ sin(θ − φ) = (c/d) sin²(θ/2), so that only r = 1 is good."""
    sine, cosine, share = math.sin(theta / 2), math.cos(theta / 2), min(c / d, 1)
    across = cosine * math.sqrt(1 - share) + math.sqrt(cosine**2 + share * sine**2)
    return [math.asin(min(1, sine * share / across))]


def asked(d: int, theta: float, s: float) -> float:
    """P[|v·x| ≤ s, given x in ξ]."""
    return _mean(lambda to_v, _: _radius_below(d, np.minimum(s / to_v, 1) ** 2), theta, _band_kinks(s))


def wrong_in_band(d: int, theta: float, gamma: float) -> float:
    """P[x in ξ, given |v·x| < γ]."""
    return theta / math.pi * asked(d, theta, gamma) / band(d, gamma)


def good_if_asked(d: int, theta: float, s: float, c: float) -> float:
    """P[2|v·x||u·x| ≥ (c/d)(1 − cos θ), given x in ξ and |v·x| ≤ s]."""
    half = math.sin(theta / 2)

    def between(to_v: Array, to_u: Array) -> Array:
        least = c / d * (half / to_v) * (half / to_u)
        return np.maximum(_radius_below(d, np.minimum(s / to_v, 1) ** 2) - _radius_below(d, least), 0)

    ratio = d / c * (min(s, 1) / half) ** 2  # sin φ / sin(θ − φ) where the two limits on r cross
    crossing = math.atan2(ratio * math.sin(theta), 1 + ratio * math.cos(theta))
    return _mean(between, theta, [*_band_kinks(s), *_good_kinks(d, theta, c), crossing]) / asked(d, theta, s)


def good(d: int, theta: float, c: float) -> float:
    """P[1 − v′·u ≤ (1 − v·u)(1 − c/d), given x in ξ]."""
    return good_if_asked(d, theta, 1, c)


def largest_c(d: int, theta: float, p: float) -> float:
    """The largest c for which an update is good with probability p."""
    from scipy.optimize import brentq

    return brentq(lambda c: good(d, theta, c) - p, 1e-9, d, rtol=1e-10)


def mean_shrink(d: int, theta: float) -> float:
    """The mean share of 1 − v·u that a reflection removes, since E[r²] = 2/d."""
    half = math.sin(theta / 2)
    return 2 / d * _mean(lambda to_v, to_u: (to_v / half) * (to_u / half), theta, [])

"""Balls that contain the probabilities of `wedge` for every θ in a ball and every d in a range.

They are written in h = 1/d, in t = φ/θ and in sinc, so that they stay finite at θ = 0 and at d = ∞, and a
finite number of boxes covers both limits. Each integrand is monotone between neighbouring nodes for
0 ≤ θ ≤ π/2, so its values at the nodes bound its integral from both sides. The band is s = k sin θ/√d.
"""

import math
from functools import cache
from itertools import pairwise

from flint import arb

ZERO, HALF, ONE = arb(0), arb(0.5), arb(1)
Bounds = tuple[arb, arb]  # exact numbers, since balls grow too wide in long products
UNKNOWN = (ZERO, ONE)
RIGHT_ANGLE = arb(1.5707964)  # with room for the rounding of a ball that ends at π/2


@cache
def _nodes(resolution: int) -> list[arb]:
    """Points of [0, 1], with 1/2 among them, that crowd geometrically towards both ends."""
    n = min(16 * resolution, 512)
    reach = 4 + math.log(n)
    left = [ZERO, *(arb(1 / (1 + math.exp(reach * (1 - j / n)))) for j in range(n))]
    return [*left, HALF, *((1 - t).mid() for t in reversed(left))]


def _mean(cells: list[Bounds], resolution: int) -> arb:
    low = high = ZERO
    for (a, b), (least, most) in zip(pairwise(_nodes(resolution)), cells, strict=True):
        low, high = low + (b - a) * least, high + (b - a) * most
    return low.union(high)


def _log_ratio(x: arb) -> arb:
    """−log(1 − x)/x at a point x ≥ 0, which grows from 1 at x = 0. It is infinite or NaN from x = 1."""
    return ONE if x.is_zero() else -(-x).log1p() / x


def _tails(scales: list[arb], h: arb) -> list[Bounds]:
    """For each q, bounds on P[d r² ≥ 1/q] = (1 − h/q)^(1/(2h) − 1), which grows with q. Then, for each
    cell between two nodes, the bounds that span both."""
    h_low, h_high = h.lower().max(ZERO), h.upper().min(HALF)
    at_nodes = []
    for ball in scales:
        q, big_q = ball.lower(), ball.upper()
        if not ball.is_finite() or big_q < 0:
            at_nodes.append(UNKNOWN)
            continue
        low = ((h_low - HALF) / q * _log_ratio((h_high / q).upper())).exp() if q > h_high else ZERO
        high = (
            ((h_high - HALF) / big_q * _log_ratio((h_low / big_q).lower())).exp() if big_q > h_low else ZERO
        )
        at_nodes.append((low.lower() if low.is_finite() else ZERO, high.upper() if high.is_finite() else ONE))
    return [(a.min(b), big_a.max(big_b)) for (a, big_a), (b, big_b) in pairwise(at_nodes)]


def _outside_band(h: arb, theta: arb, inverse_k: arb, resolution: int) -> list[Bounds]:
    if not (theta.is_finite() and theta.abs_upper() <= RIGHT_ANGLE):  # sin φ would peak between two nodes
        return [UNKNOWN] * (len(_nodes(resolution)) - 1)
    factor = inverse_k / theta.sinc()
    roots = (factor * t * (theta * t).sinc() for t in _nodes(resolution))
    return _tails([root * root for root in roots], h)


def _good(h: arb, theta: arb, c: arb, resolution: int) -> list[Bounds]:
    half = (theta / 2).sinc()
    factor, nodes = 4 / (c * half * half), _nodes(resolution)
    return _tails([factor * t * (1 - t) * (theta * t).sinc() * (theta * (1 - t)).sinc() for t in nodes], h)


def band_per_gamma(inverse_d: arb, gamma: arb, resolution: int) -> arb:
    """P[|a·x| ≤ γ/√d]/γ = (C/√d) ∫ (1 − γ²t²/d)^((d−3)/2) dt over (0, 1), for γ in [0, 1]."""
    h = inverse_d
    if h.lower() > 0 and (d := (1 / h).unique_fmpz()) is not None:
        prefactor = 2 * ((arb(d) / 2).lgamma() - (arb(d - 1) / 2).lgamma()).exp() * (h / arb.pi()).sqrt()
    else:  # Wallis: C grows with d, and C(d) C(d + 1) = 2(d − 1)/π
        squares = ((1 - 2 * h.upper()).max(ZERO), 1 - h.lower())
        prefactor = arb.union(*((2 * square / arb.pi()).lower().max(ZERO).sqrt() for square in squares))
        prefactor += arb(0, 1e-12)  # covers the rounding down of the larger end
    n, total = min(8 * resolution, 256), ZERO
    for j in range(n):
        z = gamma * arb(j).union(arb(j + 1)) / n
        ratio = _log_ratio((h * z * z).lower().max(ZERO)).union(_log_ratio((h * z * z).upper()))
        total += ((3 * h - 1) / 2 * z * z * ratio).exp()
    return prefactor * total / n


def asked(inverse_d: arb, theta: arb, k: arb, resolution: int) -> arb:
    """P[|v·x| ≤ s, given x in ξ]."""
    return 1 - _mean(_outside_band(inverse_d, theta, 1 / k, resolution), resolution)


def wrong_in_band(inverse_d: arb, theta: arb, k: arb, resolution: int) -> arb:
    """P[x in ξ, given |v·x| < s], for k ≤ 1."""
    band_per_theta = k * theta.sinc() * band_per_gamma(inverse_d, k * theta.sin(), resolution)
    return asked(inverse_d, theta, k, resolution) / (arb.pi() * band_per_theta)


def good(inverse_d: arb, theta: arb, c: arb, resolution: int) -> arb:
    """P[the update is good, given x in ξ]."""
    return _mean(_good(inverse_d, theta, c, resolution), resolution)


def good_if_asked(inverse_d: arb, theta: arb, inverse_k: arb, c: arb, resolution: int) -> arb:
    """P[the update is good, given x in ξ and |v·x| ≤ s]. With 1/k down to 0, it covers every larger s."""
    outside = _outside_band(inverse_d, theta, inverse_k, resolution)
    pairs = zip(outside, _good(inverse_d, theta, c, resolution), strict=True)
    outside_or_good = [(a.max(b), big_a.max(big_b)) for (a, big_a), (b, big_b) in pairs]
    return 1 - (1 - _mean(outside_or_good, resolution)) / (1 - _mean(outside, resolution))

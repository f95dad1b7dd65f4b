"""Rigorous bounds on what one label does to DKM, in boxes that cover every state with x ≤ a limit.

The state is σ = s√d, which is 1, 1/2, 1/4, 1/8 or at most 1/16, and x = ρ/σ. The distance from v to u is
ρ = 2√T, where T = 2(1 − cos θ)/(3 + cos θ). So ρ ≈ θ for small θ, and T = 2/3 at π/2 and 2 at π.

An asked point has |v·point| = a = sw with w in [0, 1]. Its coordinate towards u is t√(1 − a²), where t is
a coordinate of a uniform point on the unit sphere of R^(d−1), independent of a. With α = a/ρ = w/(x√d),

    D = 4α(t √(1 − a²) √(1 − T/2) − α(1 − 3T/2))

is the share of 1 − cos θ that reflecting v in the point removes, and x′² = x²q with q = (1 − D)/(1 + TD/2).
The point is a mistake when D > 0. So v is reflected with chance 1 − η if q < 1, and η if q > 1.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from flint import arb, ctx

from halfspaces.geometry.chain.interval import PAD, Array, Interval, exact, upper_sum

POWERS = 7  # polynomials have the powers x⁰ to x⁶
OCTAVES = 5  # x ≤ 32
OCTAVE = 128  # cells of x, of w and so of α, on one geometric grid
X_CELLS_BELOW_1, W_CELLS, T_CELLS = 6 * OCTAVE, 7 * OCTAVE, 256
EXACT_BANDS, SMALL_BAND = (1, 1 / 2, 1 / 4, 1 / 8), 1 / 16


def _nodes(log_tangents: Array) -> Array:
    """T at these values of log₂ tan(θ/2)."""
    return 2 / (1 + 2 * 4.0**-log_tangents)


# Any increasing nodes are sound. These crowd where the conditions bind. With noise that is from 30° to 90°,
# where the rate of halvings is sensitive to the chance of an update, and so to the width of a box.
ACUTE_NODES = [0, *_nodes(np.r_[-6:-3:1.0, -3:0:0.25]), 0.66667]
ALL_NODES = [0, *_nodes(np.r_[-6:-3:1.0, -3:-2:0.25, -2:0:25j, 0.125:1:0.125, 1:3:0.5, 3:9:1.0]), 2]


class Boxes(NamedTuple):
    """Each box has a range of x, the chance of an update, and a row for each power i of upper bounds on
    E[x′ⁱ − xⁱ]. The chance and the mean are given that the point is asked."""

    x: Interval
    update: Interval
    change: Array


def _within(dim: int, bounds: list[arb]) -> list[arb]:
    """P[|coordinate| ≤ b] on the unit sphere of R^dim."""
    return [(b * b).beta_lower(0.5, (dim - 1) / 2, regularized=True) if b != 1 else arb(1) for b in bounds]


@cache
def _t_cells(dim: int, signed: bool) -> tuple[Array, Interval]:
    """Nodes from −1 to 1, and the chance that t lies between neighbours. Few are negative unless `signed`."""
    reach = min(0.9999, 4.5 / math.sqrt(dim - 1))
    nodes = np.r_[reach * np.sinh(np.linspace(0, 2, T_CELLS)) / math.sinh(2), 1]
    with ctx.workprec(200):
        mass = [(b - a) / 2 for a, b in pairwise(_within(dim - 1, list(map(arb, nodes))))]
    if signed:
        return np.r_[-nodes[:0:-1], nodes], Interval.of(mass[::-1] + mass)
    return np.r_[-1, -nodes[1], nodes], Interval.of([0.5 - mass[0], mass[0], *mass])


@cache
def _w_cells(dim: int) -> tuple[Interval, list[tuple[Interval, Interval]]]:
    """Nodes from 1 down to 0. Then each range of σ, with the chance that w lies between neighbours."""
    with ctx.workprec(200):
        nodes = [arb(2) ** (arb(-k) / OCTAVE) for k in range(W_CELLS + 1)] + [arb(0)]
        bands = []
        for sigma in EXACT_BANDS:
            below = _within(dim, [w * sigma / arb(dim).sqrt() for w in nodes])
            bands.append((exact(sigma), Interval.of((a - b) / below[0] for a, b in pairwise(below))))
        # In a small band, the density of w varies by no more than this factor.
        flat = (1 - arb(SMALL_BAND) ** 2 / dim) ** (arb(dim - 3) / 2)
        widths = ((a - b) * flat.union(1 / flat) for a, b in pairwise(nodes))
        return Interval.of(nodes), [*bands, (Interval(0, SMALL_BAND), Interval.of(widths))]


@cache
def grid(first: int, last: int) -> Interval:
    """The cells from 2^(k/OCTAVE) to the next node, for k from `first` to `last`."""
    nodes = Interval.of(arb(2) ** (arb(k) / OCTAVE) for k in range(first, last + 2))
    return Interval(nodes.low[:-1], nodes.high[1:])


def _over_t(dim: int, noisy: bool, T: Interval, alpha: Interval) -> Array:
    """For each cell of α, upper bounds on P[mistake], on −P[mistake], on E[min(x′/x, 1)ⁱ] for each i ≥ 1,
    and with noise on E[(x′/x)ⁱ] too. Here x′ is x after a reflection, whether or not one is due."""
    t, mass = _t_cells(dim, noisy)
    s, rho = exact(float(dim)).inverse().sqrt().high, (2 * T.sqrt()).high
    a = Interval(np.zeros_like(alpha.low), np.minimum((alpha * rho).high, s))
    slope, offset = ((1 - a * a) * (1 - T * 0.5)).sqrt()[:, None], (alpha * (1 - T * 1.5))[:, None]
    # From here on the arrays are plain floats. As |t × slope| ≤ 1, this widening outweighs the three
    # roundings in `most` and in D, so that both are true bounds.
    offset = offset + Interval(-PAD, PAD) * (2 + np.maximum(-offset.low, offset.high))
    least = np.where(t[:-1] < 0, slope.high, slope.low) * t[:-1] - offset.high
    most = np.where(t[1:] < 0, slope.low, slope.high) * t[1:] - offset.low
    D = least * np.where(least < 0, 4 * alpha.high[:, None], 4 * np.maximum(alpha.low[:, None], 0))
    # 1 + TD/2 ≥ 1 − a(min(ρ, √2) + a)/2 > 1/3. So nothing cancels, and each power of `ratio` is within
    # 100 roundings of an upper bound. PAD covers those, and the sums.
    floor = (1 - (exact(min(rho, 1.42)) + s) * (s / 2)).low
    ratio = np.sqrt((1 - D) / np.maximum(1 + D * np.where(D < 0, T.high / 2, T.low / 2), floor))

    bounds = [(most >= 0) @ mass.high * (1 + PAD), (least > 0) @ mass.low * (PAD - 1)]
    for base in [np.minimum(ratio, 1), ratio] if noisy else [np.minimum(ratio, 1)]:
        power = np.ones_like(base)
        for _ in range(1, POWERS):
            power *= base
            bounds.append(power @ mass.high * (1 + PAD) + PAD)
    return np.array(bounds)


@lru_cache(maxsize=128)  # about two dimensions, since a sweep over many would fill the memory
def _by_alpha(dim: int, noisy: bool, T: Interval, first: int) -> Array:
    """Those bounds for each cell of α, falling from 1/(x√d) at cell `first` of x down to 0."""
    alpha = (grid(-X_CELLS_BELOW_1, OCTAVES * OCTAVE + W_CELLS + 1) * exact(float(dim)).sqrt()).inverse()
    alpha.low[-1] = 0
    blocks = range(first, len(alpha.low), 64)  # small enough for the processor's cache
    return np.hstack([_over_t(dim, noisy, T, alpha[k : k + 64]) for k in blocks])


def _over_w(by_alpha: Array, count: int, mass: Interval) -> Array:
    """The means of those bounds, for `count` cells of x. α falls along `by_alpha`, whose first cell holds
    w = 1 at the least x. Cell m of x and cell k of w put α in cell m + k or the next; the last cell of w
    puts it in any later cell."""
    pairs = np.maximum(by_alpha[:, :-1], by_alpha[:, 1:])
    later = np.maximum.accumulate(by_alpha[:, ::-1], axis=1)[:, ::-1]
    inner = [upper_sum(row[: count + W_CELLS - 1], mass[:-1], np.correlate) for row in pairs]
    return (exact(np.array(inner)) + mass[-1] * later[:, W_CELLS : W_CELLS + count]).high


def _away_from_zero(dim: int, eta: Interval, noisy: bool) -> Iterator[tuple[Interval, Array]]:
    """Cells of x, with upper bounds on P[mistake], on −P[mistake] and on E[(x′/x)ⁱ − 1] for each i."""
    x = grid(-X_CELLS_BELOW_1, OCTAVES * OCTAVE)
    for low, high in pairwise(ALL_NODES if noisy else ACUTE_NODES):
        T = Interval(low, high)
        rho = 2 * T.sqrt()
        first = int(np.searchsorted(x.high, rho.low))  # x ≥ ρ
        chances, falls, moves = np.split(_by_alpha(dim, noisy, T, first), [2, POWERS + 1])
        change = (1 - 2 * eta) * (exact(falls) - 1)
        if noisy:
            change += eta * (exact(moves) - 1)
        by_alpha = np.vstack([chances, np.zeros_like(chances[0]), change.high])
        for sigma, mass in _w_cells(dim)[1]:
            reached = x * sigma
            if len(met := np.flatnonzero((reached.high >= rho.low) & (reached.low <= rho.high))):
                start, stop = max(met[0], first), met[-1] + 1
                yield x[start:stop], _over_w(by_alpha[:, start - first :], stop - start, mass)


def _near_zero(dim: int, eta: Interval, edge: float) -> Array:
    """E[x′ⁱ − xⁱ] for x ≤ `edge`. A mistake earns nothing, and a flip moves v by 2a. A chord c has
    c ≤ ρ = c/√(1 − c²/8)."""
    nodes, bands = _w_cells(dim)
    chord = edge + 2 * nodes[:-1] * exact(float(dim)).sqrt().inverse()
    after = (chord * (1 - chord * chord * 0.125).sqrt().inverse()).powers(POWERS).high
    means = np.max([upper_sum(after, mass) for _, mass in bands], axis=0)
    return np.r_[0, (eta * means[1:]).high]


@lru_cache(maxsize=32)
def boxes(dim: int, noise: float) -> Boxes:
    """Boxes for x ≤ 2^OCTAVES, in d ≥ 3 dimensions. They cover acute angles, and with noise all angles.

    The rate of flips is the decimal number that `noise` prints as.
    """
    eta = Interval.of(arb(repr(noise)))
    ranges, means = zip(*_away_from_zero(dim, eta, noise > 0), strict=True)
    x = Interval(np.concatenate([r.low for r in ranges]), np.concatenate([r.high for r in ranges]))
    most, minus_least, *relative = np.hstack(means)
    change = (x.powers(POWERS) * np.array(relative)).high
    # One more box reaches down to x = 0. At a fixed band, mistakes only grow rarer as the angle shrinks.
    edge = x.low.min()
    mistake = Interval(np.r_[0, -minus_least], np.r_[most[x.low == edge].max(), most])
    return Boxes(
        Interval(np.r_[0, x.low], np.r_[edge, x.high]),
        eta + (1 - 2 * eta) * mistake,
        np.c_[_near_zero(dim, eta, edge), change],
    )

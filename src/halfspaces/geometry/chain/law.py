"""The exact law of DKM's label count without noise, in floating point and with no sampling.

An *epoch* is a run of up to R labels that ends in an update or a halving. Between epochs the state is the
angle and the band. The angle lies on a grid in log tan(θ/2), and a step that ends between two nodes is shared
between them so as to keep its mean. This file shares no formula with the verifier, so each checks the other.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from halfspaces.geometry.chain.interval import Array
from halfspaces.geometry.sphere import band_probability

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(20)
NODES, WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2
COARSE = 16  # the law of one update is computed this many times an octave
FLAT = 7  # after so many halvings, the chain depends on the ratio of the angle to the band alone
STALLED = 7  # a run whose angle is this many octaves above its band is counted as never ending
DAMPING = 8  # counts beyond the transform's period wrap around with the weight e^−8
FREQUENCIES = 200


class Update(NamedTuple):
    """A quadrature of the mistakes among asked points: their chances, and what each does to the angle."""

    chance: Array
    share: Array  # of 1 − cos θ
    fall: Array  # in log₂ tan(θ/2)


def update(dim: int, theta: float, band: float) -> Update:
    """From the polar law in `wedge`: a mistake is at an angle φ < θ from v's boundary, and at a radius r."""
    edge = min(theta, math.asin(band))  # beyond it, the band limits the radius
    span = math.log(theta / edge)
    outer = edge * np.exp(span * NODES**2)
    phi = np.r_[edge * NODES, outer][:, None]
    width = np.r_[edge * WEIGHTS, outer * span * 2 * NODES * WEIGHTS][:, None]
    reach = np.minimum(band / np.sin(phi), 1) ** 2
    if dim == 2:
        asked, square = np.floor(reach), np.ones_like(NODES)
    else:
        asked = special.betainc(1, dim / 2 - 1, reach)
        square = -np.expm1(np.log1p(-asked * (1 - NODES**2)) / (dim / 2 - 1))
    chance = width / math.pi * asked * 2 * NODES * WEIGHTS / band_probability(dim, band)
    share = square * np.sin(phi) * np.sin(theta - phi) / math.sin(theta / 2) ** 2
    share = np.minimum(share, 1 - 1e-12)
    fall = np.log2((1 + math.tan(theta / 2) ** 2 * share) / (1 - share)) / 2
    return Update(chance.ravel(), share.ravel(), fall.ravel())


def _on_grid(step: Update, octave: int) -> Array:
    """The chance of a mistake that moves the angle down by 0, 1, 2, … nodes."""
    cells = np.minimum(step.fall, 8) * octave
    whole = cells.astype(int)
    part, size = cells - whole, whole.max() + 2
    law = np.bincount(whole, step.chance * (1 - part), size)
    law += np.bincount(whole + 1, step.chance * part, size)
    return np.trim_zeros(np.where(law > 1e-9 * law.sum(), law, 0), "b")


def _angle(depth: float | Array) -> Array:
    """θ, where tan(θ/2) = 2^−depth."""
    return 2 * np.arctan(2.0**-depth)


def _nodes_per_octave(dim: int) -> int:
    """An update moves log θ by about 0.7/d, which must span a few nodes."""
    return COARSE * math.ceil(max(2, dim / 8))


@cache
def _steps(dim: int, halvings: int, coarse_depth: int, octave: int) -> Array:
    step = update(dim, float(_angle(coarse_depth / COARSE)), 2.0**-halvings / math.sqrt(dim))
    return _on_grid(step, octave)


def _frequencies(period: int) -> Array:
    return np.exp(-(DAMPING + 2j * math.pi * np.arange(min(period // 2 + 1, FREQUENCIES))) / period)


def _add_outer(rows: Array, chances: Array, row: Array) -> None:
    """In place, on complex rows. NumPy's temporary array would take most of the time."""
    linalg.blas.dger(1.0, row.view(float), chances, a=rows.view(float).T, overwrite_a=True)


def _first_passage(
    dim: int, epsilon: float, period: int, epoch: Callable[[int, int], tuple[Array, Array, Array]]
) -> Array:
    """P[count ≤ n] for n < period/2, where the count ends when the error first is at most ε.

    `waiting[i]` is the generating function of the count on arriving at node i after k halvings. No step
    raises the angle, so one sweep down the nodes settles each k, and a Fourier transform inverts the total.
    `epoch(k, depth)` gives the law of a mistake's step, and the generating functions of the counts that
    lead up to a mistake and to a halving.
    """
    octave = _nodes_per_octave(dim)
    end = round(0.5 - math.log2(math.tan(math.pi * epsilon / 2)) * octave)
    edges = _angle(np.maximum(np.arange(end + 8 * octave + 2) - 0.5, 0) / octave)
    start = -np.diff(special.betainc((dim - 1) / 2, 0.5, np.sin(edges) ** 2), append=0)
    waiting, passed = np.outer(start, np.ones_like(_frequencies(period))), 0
    for k in range(end // octave + STALLED + 1):
        halved = np.zeros_like(waiting)
        for node in range(max(0, (k - STALLED) * octave), end):
            if abs(waiting[node, 0]) > 1e-13:
                steps, to_mistake, to_halving = epoch(k, round(node * COARSE / octave))
                visits = waiting[node] / (1 - steps[0] * to_mistake)
                _add_outer(waiting[node : node + len(steps)], steps, visits * to_mistake)
                halved[node] = visits * to_halving
        waiting, passed = halved, passed + waiting[end:].sum(axis=0)
    counts = np.arange(period // 2)
    return np.cumsum(np.fft.irfft(passed, period)[counts] * np.exp(DAMPING * counts / period))


def _quantiles(law: Array, levels: tuple[float, ...]) -> list[float]:
    return [float(np.argmax(law >= level)) if law.max() >= level else math.inf for level in levels]


@cache
def _label_law(dim: int, patience: int, epsilon: float) -> Array:
    period = 2 * math.ceil(1.5 * steady(dim, patience).labels * (1 - math.log10(epsilon)) + 10 * patience)
    z, octave = _frequencies(period), _nodes_per_octave(dim)

    @cache
    def settled(k: int, depth: int) -> tuple[Array, Array, Array]:
        steps = _steps(dim, k, depth, octave)
        correct = z * (1 - steps.sum())
        return steps, z * (1 - correct**patience) / (1 - correct), correct**patience

    def epoch(k: int, depth: int) -> tuple[Array, Array, Array]:
        shift = max(0, k - FLAT)
        return settled(k - shift, depth - shift * COARSE)

    return np.r_[0, _first_passage(dim, epsilon, period, epoch)]


def label_quantiles(dim: int, patience: int, epsilon: float, *levels: float) -> list[float]:
    """Quantiles of the labels, the first included, that DKM uses until its error is at most ε.

    A quantile is infinite if that share of runs takes over 1.5 times the usual count, as stalled runs do.

    >>> label_quantiles(3, 5, 1e-6, 0.1, 0.5, 0.9)
    [134.0, 157.0, 182.0]
    """
    return _quantiles(_label_law(dim, patience, epsilon), levels)


def mistake_quantiles(dim: int, epsilon: float, *levels: float) -> list[float]:
    """The same for the modified perceptron's mistakes after its first point."""
    period = 2 * math.ceil(3 * dim * (2 - math.log(epsilon)))
    z = _frequencies(period)

    @cache
    def epoch(_: int, depth: int) -> tuple[Array, Array, Array]:
        steps = _on_grid(update(dim, float(_angle(depth / COARSE)), 1), _nodes_per_octave(dim))
        return steps / steps.sum(), z, 0 * z

    return _quantiles(_first_passage(dim, epsilon, period, epoch), levels)


class Steady(NamedTuple):
    """What a tenfold fall of the error takes, once the start is forgotten."""

    labels: float
    updates: float
    stall: float  # the chance that the run stalls on the way


@cache
def _moves(dim: int, octave: int) -> Array:
    """The chance of a mistake that takes the ratio of the angle to the band from one node to another."""
    size, deep = (STALLED + 9) * octave, 3 * FLAT
    moves = np.zeros((size, size))
    for node in range(size):
        steps = _steps(dim, deep, (deep - STALLED) * COARSE + round(node * COARSE / octave), octave)
        np.add.at(moves[:, node], np.minimum(node + np.arange(len(steps)), size - 1), steps)
    return moves


@cache
def steady(dim: int, patience: int) -> Steady:
    """From the chain of the ratio of the angle to the band, seen at each halving, in runs that go on."""
    octave = 3 * COARSE
    moves = _moves(dim, octave)
    size = len(moves)
    mistake = moves.sum(axis=0)
    halving = (1 - mistake) ** patience
    labels = (1 - halving) / mistake  # in an epoch
    staying, arrivals = np.eye(size) - moves * labels, np.eye(size)[STALLED * octave]
    for _ in range(60):
        epochs = linalg.solve_triangular(staying, arrivals / arrivals.sum(), lower=True, check_finite=False)
        arrivals = np.r_[(epochs * halving)[octave:], np.zeros(octave)]
    halvings = math.log2(10)
    return Steady(
        float(halvings * epochs @ labels),
        float(halvings * epochs @ (1 - halving)),
        float(max(0, 1 - arrivals.sum() ** halvings)),
    )

"""The verifier of a certificate. It owes nothing to the search.

Let u be the chance that a label brings an update, and π_μ = e^−μ / Σ_{j=1..R} (e^μ(1 − u))^−j. The
conditions, at every state with x ≤ X, are

    E[f(x′) − f(x)] + (1 − e^−μ) f(x) + π_μ (2^−λ f(2x) − f(x)) ≤ 0,
    E[g(x′) − g(x)] + π_0 (g(2x) − g(x)) ≤ κ,

where, if 2x > X, the first bracket is read as 0 and g(2x) as 1. Also g(X) ≥ 1, and f(x) ≥ x^λ up to
2X, which one label cannot pass: a reflection gives x′ ≤ √2(x + 2/√d). `statements.Certified` restates
these conditions for a proof.
"""

import math
from functools import cache

import numpy as np
from flint import arb, arb_poly

from halfspaces.geometry.chain.boxes import OCTAVE, OCTAVES, POWERS, X_CELLS_BELOW_1, Boxes, boxes, grid
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.geometry.chain.interval import Array, Interval, exact, upper_sum

#: With less noise, a box near θ = π could not tell the chance of an update from 1.
LEAST_NOISE = 1e-9
MOST_PATIENCE = 1000  # the work grows with R


def _ball(number: float) -> arb:
    return arb(repr(number))


def _halving_rate(update: Interval, patience: int, mu: float) -> Interval:
    decay = Interval.of((-_ball(mu)).exp())
    step, total = decay * (1 - update).inverse(), exact(0.0)
    with np.errstate(over="ignore"):  # an upper end may be infinite
        for _ in range(patience):
            total = (total + 1) * step
    return decay * total.inverse()


def _cases(states: Boxes, limit: float) -> tuple[Array, Array]:
    """The boxes that may hold a state with 2x ≤ X, and those that may hold one with x ≤ X < 2x."""
    x, X = states.x, Interval.of(_ball(limit))
    return 2 * x.low <= X.high, (x.low <= X.high) & (2 * x.high >= X.low)


def f_rows(states: Boxes, patience: int, limit: float, lam: float, mu: float) -> Array:
    """The first condition holds if no row has a positive product with the coefficients of f."""
    power, rate = states.x.powers(POWERS), _halving_rate(states.update, patience, mu)
    decay = Interval.of(1 - (-_ball(mu)).exp())
    halved = Interval.of(2 ** (i - _ball(lam)) - 1 for i in range(POWERS))[:, None]
    inside, outside = _cases(states, limit)
    return np.r_[
        (states.change + power * (decay + rate * halved)).high.T[inside],
        (states.change + power * decay).high.T[outside],
    ]


def g_rows(states: Boxes, patience: int, limit: float) -> Array:
    """The second holds if no row's product with the coefficients of g, and then 1, is above κ."""
    power, rate = states.x.powers(POWERS), _halving_rate(states.update, patience, 0)
    doubled = np.array([[2.0**i - 1] for i in range(POWERS)])
    inside, outside = _cases(states, limit)
    return np.r_[
        np.c_[(states.change + power * rate * doubled).high.T, np.zeros_like(rate.high)][inside],
        np.c_[(states.change - power * rate).high.T, rate.high][outside],
    ]


@cache
def flaw(certificate: Certificate) -> str | None:
    """The first condition that cannot be confirmed. None means that the certificate is valid."""
    dim, noise, patience, lam, mu, kappa, limit, f_start, g_start, f, g = certificate
    in_range = dim >= 3 and 1 <= patience <= MOST_PATIENCE and 3 <= limit <= 2**OCTAVES
    in_range &= noise == 0 or LEAST_NOISE <= noise < 0.5
    finite = all(0 <= number < math.inf for number in (*certificate[:-2], *f, *g))
    if not (in_range and finite and len(f) == len(g) == POWERS):
        return "a number is out of range"
    f_at, g_at = arb_poly(list(map(_ball, f))), arb_poly(list(map(_ball, g)))
    start = (arb(8) if noise else arb(8) / 3).sqrt()  # ρ at θ = π, or at π/2
    if not (f_at(start) <= _ball(f_start) and g_at(start) <= _ball(g_start)):
        return "f or g is above its stated value at the start"
    if not g_at(_ball(limit)) >= 1:
        return "g(X) is below 1"
    cells = grid(-X_CELLS_BELOW_1, (OCTAVES + 1) * OCTAVE)
    for low, high in zip([0.0, *cells.low], [cells.low[0], *cells.high], strict=True):
        if low <= 2 * limit + 1 and not f_at(arb(low)) >= arb(high) ** _ball(lam):
            return f"f(x) is below x^λ near x = {high:.3g}"
    states = boxes(dim, noise)
    if not np.all(upper_sum(f_rows(states, patience, limit, lam, mu), Interval.of(map(_ball, f))) <= 0):
        return "f does not fall at the rate μ"
    growth = upper_sum(g_rows(states, patience, limit), Interval.of(map(_ball, (*g, 1))))
    if not np.all(growth <= Interval.of(_ball(kappa)).low):
        return "g grows by more than κ"
    return None


def suffices(c: Certificate, labels: int, epsilon: float, delta: float) -> bool:
    """Whether the certificate's bound on P[error > ε] is at most δ after that many labels."""
    chord = 2 * (_ball(epsilon) / 2).sin_pi()  # its square is 2 − 2 cos πε
    slow = _ball(c.f_start) * (_ball(c.mu) * (1 - labels)).exp() / chord ** _ball(c.lam)
    return labels >= 1 and slow + _ball(c.g_start) + _ball(c.kappa) * labels <= _ball(delta)

"""The search for a certificate that promises few labels. No proof trusts it.

Once R, X, λ and μ are chosen, linear programs give f and g. Those four are found by walking downhill.
`python -m halfspaces.geometry.chain.search` rewrites `stored.py` from `STORED_NOISES`.
"""

import logging
import math
from collections.abc import Callable
from decimal import ROUND_CEILING, Context
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from numpy.polynomial.polynomial import polyval

from halfspaces.geometry.chain.boxes import OCTAVES, POWERS, boxes
from halfspaces.geometry.chain.certificate import STORED_AIM, Certificate
from halfspaces.geometry.chain.interval import Array
from halfspaces.geometry.chain.programs import Conditions
from halfspaces.geometry.chain.verifier import LEAST_NOISE, flaw
from halfspaces.runtime.progress import progress

LOG = logging.getLogger("halfspaces")
#: The rates of flips that the report shows in each dimension.
STORED_NOISES = {3: [0.0, 0.1], 10: [0.0, 0.05, 0.1, 0.2, 0.3], 30: [0.0], 100: [0.0, 0.1]}
#: A larger d loses a label's gain in the verifier's rounding. A larger η needs an X beyond its range.
MOST_DIM, MOST_NOISE = 10**9, 0.45
#: The ranges of X, λ, μ and R.
LIMITS, EXPONENTS, RATES, PATIENCES = (3, 2**OCTAVES), (0.1, POWERS - 1), (1e-14, 1), range(2, 61)


class Attempt(NamedTuple):
    labels: float  # infinite if it does not serve the request
    distance: float  # among those that do not, this is less for the nearer
    certificate: Certificate

    def beats(self, other: "Attempt", by: float = 0) -> bool:
        if self.labels == other.labels == math.inf:
            return self.distance < (1 - by) * other.distance
        return self.labels < (1 - by) * other.labels


def _up(value: float, digits: int = 4) -> float:
    return float(Context(digits, ROUND_CEILING).create_decimal(repr(float(value)))) if value > 0 else 0.0


def _start(noise: float) -> float:
    """The most that x can be at the first hypothesis."""
    return math.sqrt(8 if noise else 8 / 3)


def _rounded(polynomial: Array, noise: float) -> tuple[tuple[float, ...], float]:
    """Its coefficients, and a bound on it at the first hypothesis."""
    coefficients = tuple(_up(c, digits=6) for c in polynomial)
    return coefficients, _up(polyval(_start(noise), coefficients) * (1 + 1e-9))


def _descend(
    attempt: Callable[[float], Attempt], start: float, ends: tuple[float, float], step: float, last: float
) -> Attempt:
    """The best attempt near `start`. A step, in the logarithm, grows until it fails and then shrinks."""
    attempt = cache(attempt)

    def at(log: float) -> Attempt:
        return attempt(min(_up(max(start * math.exp(log), ends[0])), ends[1]))

    here, growth = 0.0, 2.0
    while abs(step) >= last:
        if move := next((move for move in (step, -step) if at(here + move).beats(at(here))), None):
            here, step = here + move, move * growth
        else:
            step, growth = step / 2, 0.5
    return at(here)


class _Tuner(NamedTuple):
    """Each method improves on a certificate `c`, whose other numbers say where to begin."""

    conditions: Conditions
    epsilon: float
    delta: float
    step: float  # the first step in log X and log λ; the last steps are in proportion

    def with_f(self, c: Certificate) -> Attempt:
        """Its labels are those that would do if stalls took half of δ. A lower μ is nearer to having an f."""
        found = self.conditions.f(c.patience, c.limit, c.lam, c.mu)
        if found is None:
            return Attempt(math.inf, c.mu, c)
        f, f_start = _rounded(found, c.noise)
        c = c._replace(f=f, f_start=f_start)
        return Attempt(1 + max(c.excess(self.epsilon) - math.log(self.delta / 2), 0.1) / c.mu, 0, c)

    def best_rate(self, c: Certificate) -> Attempt:
        """With the best μ, f and g."""
        labels, _, fast = _descend(
            lambda mu: self.with_f(c._replace(mu=mu)), c.mu, RATES, self.step / 2, self.step / 20
        )
        if labels == math.inf:
            return Attempt(math.inf, math.inf, c)
        found, kappa = self.conditions.g(c.patience, c.limit, labels, self.delta)
        g, g_start = _rounded(found, c.noise)
        c = fast._replace(g=g, g_start=g_start, kappa=_up(kappa))
        return Attempt(c.labels(self.epsilon, self.delta) or math.inf, c.least_delta(self.epsilon), c)

    def best_shape(self, c: Certificate) -> Attempt:
        """With the best X and λ as well."""

        def at_limit(c: Certificate, limit: float) -> Attempt:
            return self.best_rate(c._replace(limit=limit))

        def at_exponent(c: Certificate, lam: float) -> Attempt:
            gain = (1 - 2**-lam) / (1 - 2**-c.lam)  # in the share of ρ^λ that a halving removes
            return self.best_rate(c._replace(lam=lam, mu=c.mu * gain))

        best = self.best_rate(c)
        while True:
            c = best.certificate
            c = _descend(partial(at_limit, c), c.limit, LIMITS, self.step, self.step / 4).certificate
            tried = _descend(partial(at_exponent, c), c.lam, EXPONENTS, self.step, self.step / 2)
            if not tried.beats(best, by=0.01):
                return tried if tried.beats(best) else best
            best = tried

    def best_patience(self, c: Certificate) -> Attempt:
        """With the best R as well. Each R begins afresh, since a large X with a small λ is often a trap."""
        best = self.best_shape(c)
        for direction in (1, -1):
            while (patience := best.certificate.patience + direction) in PATIENCES:
                tried = self.best_shape(c._replace(patience=patience, mu=best.certificate.mu))
                if not tried.beats(best, by=0.001):
                    break
                best = tried
            if best.certificate.patience != c.patience:
                break
        return best


def _first_guess(dim: int, noise: float, delta: float) -> Certificate:
    """Roughly fitted to where searches end. A poor guess costs time."""
    patience = round(2.5 + 1.6 * math.log2(dim) - 0.5 * math.log(delta) + 6 * noise)
    patience = min(patience, PATIENCES[-1])
    limit = min((10 if noise else 6) * (0.1 / delta) ** 0.1 / (1 - 2 * noise), LIMITS[1])
    mu = (1 - noise) ** patience / (5 * dim)
    return Certificate(dim, noise, patience, 1 if noise else 2, mu, 0, limit, 0, 0, (), ())


def obstacle(dim: int, noise: float, delta: float) -> str | None:
    """Why a search would be hopeless, if that is plain without one."""
    least_delta = (_start(noise) / LIMITS[1]) ** (POWERS - 1)  # B is at least this, since g(X) ≥ 1
    if not 3 <= dim <= MOST_DIM:
        return f"the search needs a dimension from 3 to {MOST_DIM:,}"
    if noise and not LEAST_NOISE <= noise <= MOST_NOISE:
        return f"the search needs a noise of 0, or from {LEAST_NOISE:g} to {MOST_NOISE:g}"
    if delta <= least_delta:
        return f"every certificate allows a chance of stalling above {least_delta:.1g}"
    return None


def search(dim: int, noise: float, epsilon: float, delta: float) -> Certificate | None:
    """A verified certificate that promises few labels at this ε and δ, if the search finds one."""
    if obstacle(dim, noise, delta):
        return None
    LOG.info("Bounding what one label does at d = %d and η = %g", dim, noise)
    states = boxes(dim, noise)
    LOG.info("Searching for the patience and a certificate")
    rough = _Tuner(Conditions(states, _start(noise), stride=16), epsilon, delta, step=0.2)
    best = rough.best_patience(_first_guess(dim, noise, delta))
    if best.distance > 2 * delta:
        return None
    LOG.info("Refining the certificate at patience %d", best.certificate.patience)
    fine = _Tuner(Conditions(states, _start(noise), stride=1), epsilon, delta, step=0.06)
    best = fine.best_shape(best.certificate)
    if best.labels == math.inf:  # the boxes that were left out can tip a near thing
        best = fine.best_shape(best.certificate._replace(patience=best.certificate.patience + 1))
    return best.certificate if best.labels < math.inf and not flaw(best.certificate) else None


def main() -> None:
    wanted = [(dim, noise) for dim, noises in STORED_NOISES.items() for noise in noises]
    found = [search(dim, noise, *STORED_AIM) for dim, noise in progress(wanted, "certificates")]
    lines = [
        '"""The report\'s certificates, as `search.py` wrote them. Every audit verifies them again."""\n',
        "from halfspaces.geometry.chain.certificate import Certificate\n",
        "# fmt: off\nCERTIFICATES = [",
        *(
            f"    Certificate({str(c[:-2])[1:-1]},\n                {c.f},\n                {c.g}),"
            for c in filter(None, found)
        ),
        "]\n",
    ]
    Path(__file__).with_name("stored.py").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()

"""What a guarantee is, and those that need no search. `halfspaces.guarantees` answers any request."""

from typing import NamedTuple

from halfspaces.geometry.chain import closed_form
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.geometry.chain.stored import CERTIFICATES

#: The ids of the claims.
MISTAKES, CLOSED_FORM = "modified-perceptron-rate", "dkm-closed-form"
CERTIFIED, NOISY = "dkm-certified", "dkm-noise"


class Guarantee(NamedTuple):
    """With this patience, DKM's error is at most ε after this many labels, with probability 1 − δ."""

    patience: int
    labels: int
    claim: str  # the id of the claim that proves it, for `halfspaces check`
    dim: int
    epsilon: float
    delta: float
    noise: float
    certificate: Certificate | None = None  # what the claim was applied to, unless it is a closed form


def covered_noise() -> dict[int, list[float]]:
    """For each dimension, the rates of flips that have a stored certificate."""
    noisy = [certificate for certificate in CERTIFICATES if certificate.noise]
    return {c.dim: sorted({other.noise for other in noisy if other.dim == c.dim}) for c in noisy}


def certified(dim: int, epsilon: float, delta: float, noise: float = 0.0) -> tuple[int, int] | None:
    """The patience and the labels of the best stored certificate for the request, if any serves it."""
    own = (c for c in CERTIFICATES if (c.dim, c.noise) == (dim, noise))
    offers = [(c.patience, labels) for c in own if (labels := c.labels(epsilon, delta))]
    return min(offers, key=lambda offer: offer[1], default=None)


def stored_patience(dim: int, epsilon: float, delta: float) -> int:
    """Without noise, the patience of the stored certificate or the closed form, whichever promises less."""
    offers = filter(None, [certified(dim, epsilon, delta), closed_form.best(dim, epsilon, delta)])
    return min(offers, key=lambda offer: offer[1])[0]

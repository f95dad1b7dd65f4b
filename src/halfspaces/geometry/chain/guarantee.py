"""The guarantees that need no search. `halfspaces.guarantees` answers any request."""

from halfspaces.geometry.chain import closed_form
from halfspaces.geometry.chain.stored import CERTIFICATES

#: The ids of the claims.
MISTAKES, CLOSED_FORM = "modified-perceptron-rate", "dkm-closed-form"
CERTIFIED, NOISY = "dkm-certified", "dkm-noise"
SCHEDULED, ANY_NOISE = "dkm-scheduled", "dkm-any-noise"


def certified(dim: int, epsilon: float, delta: float, noise: float = 0.0) -> tuple[int, int] | None:
    """The patience and the labels of the best stored certificate for the request, if any serves it."""
    own = (c for c in CERTIFICATES if (c.dim, c.noise) == (dim, noise))
    offers = [(c.patience, labels) for c in own if (labels := c.labels(epsilon, delta))]
    return min(offers, key=lambda offer: offer[1], default=None)


def stored_patience(dim: int, epsilon: float, delta: float) -> int:
    """Without noise, the patience of the stored certificate or the closed form, whichever promises less."""
    offers = filter(None, [certified(dim, epsilon, delta), closed_form.best(dim, epsilon, delta)])
    return min(offers, key=lambda offer: offer[1])[0]

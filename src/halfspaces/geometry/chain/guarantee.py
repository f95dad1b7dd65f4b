"""The patience to give DKM, and the labels that are then proved to suffice."""

from typing import Annotated, NamedTuple

from pydantic import Field

from halfspaces.errors import InputError
from halfspaces.geometry.chain import closed_form
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.runtime.settings import Count, NoiseRate, Settings

#: The ids of the claims.
MISTAKES, CLOSED_FORM = "modified-perceptron-rate", "dkm-closed-form"
CERTIFIED, NOISY = "dkm-certified", "dkm-noise"
SMALLEST = 1e-100  # floating point evaluates the bounds safely down to this ε and δ


class Guarantee(NamedTuple):
    """With this patience, DKM's error is at most ε after this many labels, with probability 1 − δ."""

    patience: int
    labels: int
    claim: str  # the id of the claim that proves it, for `halfspaces check`
    dim: int
    epsilon: float
    delta: float
    noise: float


class Request(Settings):
    dim: Annotated[Count, Field(ge=2, le=10**18)]
    epsilon: Annotated[float, Field(ge=SMALLEST, lt=0.5)]
    delta: Annotated[float, Field(ge=SMALLEST, lt=1)]
    noise: NoiseRate


def covered_noise() -> dict[int, list[float]]:
    """For each dimension, the rates of flips that have a certificate."""
    noisy = [certificate for certificate in CERTIFICATES if certificate.noise]
    return {c.dim: sorted({other.noise for other in noisy if other.dim == c.dim}) for c in noisy}


def certified(dim: int, epsilon: float, delta: float, noise: float = 0.0) -> tuple[int, int] | None:
    """The patience and the labels of the best certificate for the request, if any serves it."""
    own = (c for c in CERTIFICATES if (c.dim, c.noise) == (dim, noise))
    offers = [(c.patience, labels) for c in own if (labels := c.labels(epsilon, delta))]
    return min(offers, key=lambda offer: offer[1], default=None)


def guarantee(dim: int, epsilon: float, delta: float, noise: float = 0.0) -> Guarantee:
    """The fewest labels that any claim proves enough, for points that are uniform on the sphere.

    `noise` is the chance that each label is flipped. Without noise every request is covered. A noisy one
    that no claim covers raises a `ValueError`, which says what is covered.

    >>> answer = guarantee(dim=10, epsilon=1e-6, delta=0.1)
    >>> answer.patience, answer.claim
    (9, 'dkm-certified')
    """
    request = Request.checked("argument", {"dim": dim, "epsilon": epsilon, "delta": delta, "noise": noise})
    dim, epsilon, delta, noise = request.dim, request.epsilon, request.delta, request.noise
    offers = {NOISY if noise else CERTIFIED: certified(dim, epsilon, delta, noise)}
    if not noise:
        offers[CLOSED_FORM] = closed_form.best(dim, epsilon, delta)
    answers = [
        Guarantee(*offer, claim, dim, epsilon, delta, noise) for claim, offer in offers.items() if offer
    ]
    if answers:
        return min(answers, key=lambda answer: answer.labels)
    if noise in covered_noise().get(dim, []):
        raise InputError(
            f"no claim covers delta {delta} at epsilon {epsilon} with noise {noise} in dimension {dim}: "
            "each certificate allows a larger chance of stalling, so try a larger delta"
        )
    covered = (f"{', '.join(map(str, rates))} in dimension {d}" for d, rates in covered_noise().items())
    raise InputError(f"no claim covers noise {noise} in dimension {dim}; claims cover {'; '.join(covered)}")

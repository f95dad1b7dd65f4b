"""The patience to give DKM, and the labels that are then proved to suffice."""

import logging
from typing import Annotated

from pydantic import Field

from halfspaces.errors import InputError
from halfspaces.geometry.chain import closed_form
from halfspaces.geometry.chain.guarantee import CLOSED_FORM, Guarantee
from halfspaces.guarantees.certificates import NoCertificate, by_certificate
from halfspaces.runtime.progress import show_progress
from halfspaces.runtime.settings import Count, NoiseRate, Settings

LOG = logging.getLogger("halfspaces")
SMALLEST = 1e-100  # floating point evaluates the bounds safely down to this ε and δ


class Request(Settings):
    dim: Annotated[Count, Field(ge=2, le=10**18)]
    epsilon: Annotated[float, Field(ge=SMALLEST, lt=0.5)]
    delta: Annotated[float, Field(ge=SMALLEST, lt=1)]
    noise: NoiseRate


def by_closed_form(dim: int, epsilon: float, delta: float, noise: float) -> Guarantee | None:
    """None if no closed form covers the request."""
    if noise:
        return None
    return Guarantee(*closed_form.best(dim, epsilon, delta), CLOSED_FORM, dim, epsilon, delta, noise)


def guarantee(
    dim: int, epsilon: float, delta: float, noise: float = 0.0, *, progress: bool = True
) -> Guarantee:
    """The fewest labels that a claim is found to prove enough, for points that are uniform on the sphere.

    `noise` is the chance that each label is flipped. It searches for a certificate and has the kernel check
    the proof for it, which takes some seconds. Where there is none, it warns and answers by a closed form.
    A noisy request then raises a `ValueError`, which says why. `progress` shows the steps on stderr.

    >>> answer = guarantee(dim=10, epsilon=1e-6, delta=0.1, progress=False)
    >>> answer.patience, answer.claim
    (9, 'dkm-certified')
    """
    request = Request.checked("argument", {"dim": dim, "epsilon": epsilon, "delta": delta, "noise": noise})
    closed = by_closed_form(**dict(request))
    with show_progress(progress):
        try:
            certified = by_certificate(**dict(request))
        except NoCertificate as reason:
            if closed is None:
                raise InputError(
                    f"no claim covers noise {request.noise} in dimension {request.dim} at epsilon "
                    f"{request.epsilon} and delta {request.delta}: it needs a certificate, but {reason}"
                ) from None
            LOG.warning("There is no certificate, since %s. The answer is by %s.", reason, closed.claim)
            return closed
        if closed and closed.labels < certified.labels:
            LOG.info("The answer is by %s, which needs fewer labels than the certificate.", closed.claim)
            return closed
    return certified

"""How to set a learner, and the labels that are then proved to suffice."""

import logging
import math
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from halfspaces.geometry.chain import any_noise, closed_form, schedule
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.geometry.chain.guarantee import ANY_NOISE, CLOSED_FORM, SCHEDULED
from halfspaces.geometry.sphere import information_floor
from halfspaces.guarantees.certificates import NoCertificate, by_certificate
from halfspaces.runtime.progress import show_progress
from halfspaces.runtime.settings import Count, NoiseRate, Settings

LOG = logging.getLogger("halfspaces")
SMALLEST = 1e-100  # floating point evaluates the bounds safely down to this ε and δ


class Guarantee(NamedTuple):
    """With these settings, the error is at most ε after this many labels, with probability 1 − δ."""

    patience: int | None  # None for a learner that has none
    labels: int
    claim: str  # the id of the claim that proves it, for `halfspaces check`
    dim: int
    epsilon: float
    delta: float
    noise: float
    learner: str
    settings: dict[str, int]
    floor: int  # no learner does it with fewer labels, by the claim `label-lower-bound`
    #: If given, stop once the band has been halved so often. That takes at most `labels`.
    halvings: int | None = None
    certificate: Certificate | None = None  # what the claim was applied to, unless it is a closed form


class Request(Settings):
    dim: Annotated[Count, Field(ge=2, le=10**18)]
    epsilon: Annotated[float, Field(ge=SMALLEST, lt=0.5)]
    delta: Annotated[float, Field(ge=SMALLEST, lt=1)]
    noise: NoiseRate
    learner: Literal["dkm", "dkm-scheduled"]

    def answered(self, claim: str, labels: int, settings: dict[str, int], **more: Any) -> Guarantee:
        floor = math.ceil(information_floor(self.dim, self.epsilon, self.delta, self.noise))
        return Guarantee(
            settings.get("patience"), labels, claim, **dict(self), settings=settings, floor=floor, **more
        )


def _by_closed_form(request: Request) -> Guarantee:
    dim, noise, epsilon, delta = request.dim, request.noise, request.epsilon, request.delta
    if request.learner == "dkm-scheduled":
        found = schedule.best(dim, noise, epsilon, delta)
        return request.answered(SCHEDULED, found.labels, {"period": found.period})
    if noise:
        patience, halvings, labels = any_noise.best(dim, noise, epsilon, delta)
        return request.answered(ANY_NOISE, labels, {"patience": patience}, halvings=halvings)
    patience, labels = closed_form.best(dim, epsilon, delta)
    return request.answered(CLOSED_FORM, labels, {"patience": patience})


def _for_dkm(request: Request) -> Guarantee:
    closed = _by_closed_form(request)
    try:
        claim, labels, certificate = by_certificate(
            request.dim, request.epsilon, request.delta, request.noise
        )
    except NoCertificate as reason:
        LOG.warning("There is no certificate, since %s. The answer is by %s.", reason, closed.claim)
        if closed.halvings:
            LOG.warning(
                "It holds at halving number %d, and is far too large to use. Try the learner dkm-scheduled.",
                closed.halvings,
            )
        return closed
    if closed.labels < labels:
        LOG.info("The answer is by %s, which needs fewer labels than the certificate.", closed.claim)
        return closed
    return request.answered(claim, labels, {"patience": certificate.patience}, certificate=certificate)


def guarantee(
    dim: int, epsilon: float, delta: float, noise: float = 0.0, learner: str = "dkm", *, progress: bool = True
) -> Guarantee:
    """The fewest labels that a claim is found to prove enough, for points that are uniform on the sphere.

    `noise` is the chance that each label is flipped; for "dkm-scheduled", the most that it is at any point.
    For "dkm" it searches for a certificate and has the kernel check the proof for it, which takes some
    seconds. Where there is none, it warns and answers by a closed form. `progress` shows the steps on stderr.

    >>> answer = guarantee(dim=10, epsilon=1e-6, delta=0.1, noise=0.1, learner="dkm-scheduled")
    >>> answer.settings, answer.labels
    ({'period': 10236}, 235429)
    """
    given = {"dim": dim, "epsilon": epsilon, "delta": delta, "noise": noise, "learner": learner}
    request = Request.checked("argument", given)
    with show_progress(progress):
        return _for_dkm(request) if request.learner == "dkm" else _by_closed_form(request)

"""A guarantee by certificate: it is found, verified, and proved by the kernel for that very certificate."""

import logging

from halfspaces.geometry.chain import search
from halfspaces.geometry.chain.certificate import STORED_AIM, Certificate
from halfspaces.geometry.chain.guarantee import CERTIFIED, NOISY
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.geometry.chain.verifier import flaw, suffices
from halfspaces.guarantees import cache
from paper_checks.shared.certified import certified_claim

LOG = logging.getLogger("halfspaces")


class NoCertificate(Exception):
    """Its message says why."""


def _searched(dim: int, noise: float, epsilon: float, delta: float) -> Certificate | None:
    file = cache.file_for(dim, noise, epsilon, delta)
    cached = cache.load(file)
    if cached and (cached.dim, cached.noise) == (dim, noise):
        LOG.info("Verifying the certificate in %s", file)
        if not flaw(cached) and cached.labels(epsilon, delta):
            return cached
    if found := search.search(dim, noise, epsilon, delta):
        cache.save(file, found)
    return found


def by_certificate(dim: int, epsilon: float, delta: float, noise: float) -> tuple[str, int, Certificate]:
    """The id of the claim, the labels that it proves enough, and the certificate."""
    if obstacle := search.obstacle(dim, noise, delta):
        raise NoCertificate(obstacle)
    candidates = [c for c in CERTIFICATES if (c.dim, c.noise) == (dim, noise)]
    is_stored = candidates and (epsilon, delta) == STORED_AIM
    if not is_stored and (found := _searched(dim, noise, epsilon, delta)):
        candidates.append(found)
    offers = [(labels, c) for c in candidates if (labels := c.labels(epsilon, delta))]
    if not offers:
        raise NoCertificate("the search found none whose chance of stalling is below delta")
    labels, certificate = min(offers)
    claim = NOISY if noise else CERTIFIED
    LOG.info("Checking the proof of %s for this certificate", claim)
    checked = certified_claim(claim, [certificate], note="").verify()
    if checked.failure or checked.assumptions:
        raise NoCertificate(f"the kernel refused the proof ({checked.failure or checked.assumptions})")
    if not suffices(certificate, labels, epsilon, delta):
        raise NoCertificate(f"ball arithmetic did not confirm that {labels} labels suffice")
    return claim, labels, certificate

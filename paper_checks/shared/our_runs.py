"""The evidence on this project's own bounds: whole runs of the shipped DKM, and the exact law."""

from collections.abc import Iterator

from numpy.random import Generator

from halfspaces.audit import Source
from halfspaces.geometry.chain import law
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial

OURS = Source("this project")
NEVER = 1e-12  # an error so small that it ends hardly any run early
#: The chance of failure to aim at: as small as the number of runs can confirm.
TESTABLE = "max(1/10, 30/runs)"


def too_late(rng: Generator, runs: int, d: int, eta: float, R: int, L: int, epsilon: float) -> Iterator[bool]:
    """Whether the error is above ε after exactly L labels, even if it was below before."""
    for _ in range(runs):
        trial = run_trial(DKM(d, rng, R), rng, [NEVER], budget=Budget(L), noise=Noise(eta))
        yield trial.outcomes[0].error > epsilon


def needed(d: int, R: int, epsilon: float, chance: float) -> float:
    """By the exact law, the labels after which the error is above ε with at most this chance."""
    return law.label_quantiles(d, R, epsilon, 1 - chance)[0]

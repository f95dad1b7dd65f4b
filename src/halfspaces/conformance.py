"""Tests that a learner keeps the contract of `Learner`. The tests sample: they find breaches, not proofs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import cloudpickle
import numpy as np

from halfspaces.errors import InputError
from halfspaces.experiment.bounds import read_bounds
from halfspaces.learner import Learner
from halfspaces.runtime.catalog import candidates, checked_settings
from halfspaces.simulator.promises import (
    FLIPS,
    SIGNIFICANCE,
    Breach,
    Finding,
    Subject,
    honest_band,
    mistake_driven,
)
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.seeds import generator

TRIALS, TRIAL = 40, Budget(labels=40, samples=300)


def valid_tuning(subject: Subject) -> str:
    for name in ("tuning", "noisy_tuning"):
        if not all(np.ndim(values) and len(values) for values in getattr(subject.cls, name).values()):
            raise Breach(f"{name} must give each setting a list of one or more values.")
        try:
            for settings in candidates(subject.cls, noisy=name == "noisy_tuning"):
                checked_settings(subject.cls, settings)
        except InputError as error:
            raise Breach(f"in {name}, {error}") from None
    return "it accepts every setting that it offers for tuning"


def readable_bounds(subject: Subject) -> str:
    try:
        bounds = read_bounds(subject.cls.bounds)
    except InputError as error:
        raise Breach(f"in bounds, {error}") from None
    return f"it declares bounds on its {' and '.join(bounds)}" if bounds else "it declares none"


def _require_sound(subject: Subject, learner: Learner, labels: int) -> None:
    dim, when = subject.dim, f"after {labels} labels" if labels > 1 else "at the start"
    when += f", with {subject.flips:.0%} flipped" if subject.flips else ""
    v, band = getattr(learner, "v", None), getattr(learner, "band", None)
    if v is None or band is None:
        raise Breach("it has no v or no band. Call super().__init__(dim, rng) first in __init__.")
    if not (isinstance(v, np.ndarray) and v.shape == (dim,) and v.dtype == np.float64):
        raise Breach(f"{when}, v is not a NumPy array of shape ({dim},) and type float64.")
    if not math.isfinite(v @ v):
        raise Breach(f"{when}, v or its length is not finite. Look for a division by zero, or rescale v.")
    if not band >= 0:
        raise Breach(f"{when}, the band is {band}. It must be a number ≥ 0.")
    for name, value in vars(learner).items():  # infinity is allowed here, as "no limit"
        if isinstance(value, float | np.ndarray) and np.any(value != value):
            raise Breach(f"{when}, self.{name} holds NaN.")


def sound_state(subject: Subject) -> str:
    subject.history = subject.walk(examine=partial(_require_sound, subject))
    if len(subject.history) == 1:
        raise Breach(
            "it asked about no point after the first, so nothing can be checked. If its rule is that "
            "narrow, set the band to match."
        )
    learners: list[Learner] = []
    flipped = replace(subject, flips=FLIPS)
    noisy = flipped.walk(learners.append, partial(_require_sound, flipped))
    try:
        cloudpickle.dumps(learners[-1:])
    except Exception as error:
        raise Breach(f"it does not pickle ({error}), which is how Table 1 measures memory.") from None
    return f"finite over {len(subject.history)} clean and {len(noisy)} noisy labels"


def repeatable(subject: Subject) -> str:
    if count := subject.first_difference(subject.walk()):
        raise Breach(
            f"two runs with the same seed parted at label {count}. Draw all randomness from self.rng, "
            "and keep no state in the class or the module."
        )
    return "the same seed gave the same run"


def skipping_agrees(subject: Subject) -> str:
    """The simulator as experiments use it, compiled if it may be, against plain code on every point."""
    from scipy.stats import mannwhitneyu  # slow to import

    def outcomes(literal: bool) -> Iterator[Sequence[float]]:
        for index in range(TRIALS):
            learner, rng = subject.new(literal, index), generator(0, "trial", literal, index)
            [end] = run_trial(learner, rng, [0], budget=TRIAL, literal=literal, plain=literal).outcomes
            yield end.labels, end.samples, end.mistakes, end.updates, end.error

    skipping, literal = np.transpose(list(outcomes(False))), np.transpose(list(outcomes(True)))
    for name, a, b in zip(
        ("labels", "samples", "mistakes", "updates", "error"), skipping, literal, strict=True
    ):
        if (p := mannwhitneyu(a, b).pvalue) < SIGNIFICANCE:
            raise Breach(
                f"its mean {name} came to {a.mean():.3g} with skipping and {b.mean():.3g} on the literal "
                f"stream (p = {p:.1g}). It depends on points that it promises to ignore or, if it is "
                "compiled, on something that compiled code does differently."
            )
    return f"no difference in counts or error, over {TRIALS} trials of each stream"


CHECKS = {
    "valid tuning": valid_tuning,
    "readable bounds": readable_bounds,
    "sound state": sound_state,
    "repeatable": repeatable,
    "honest band": honest_band,
    "mistake-driven": mistake_driven,
    "skipping agrees": skipping_agrees,
}


def check_learner(cls: type[Learner], dim: int, settings: Mapping[str, Any] = {}) -> Iterator[Finding]:
    """The CHECKS in order, up to the first breach: each relies on those before it."""
    subject = Subject(cls, checked_settings(cls, settings, dim), dim)
    for name, check in CHECKS.items():
        try:
            yield Finding(name, True, check(subject))
        except Breach as breach:
            yield Finding(name, False, str(breach))
            return
        except SystemExit as stop:
            yield Finding(name, False, f"it called sys.exit({stop}), which would end the whole experiment.")
            return

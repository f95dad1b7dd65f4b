"""One learner on distributions that are not uniform on the sphere, the paper's open problem."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from halfspaces.learner import Learner
from halfspaces.problem import Problem
from halfspaces.problems.anisotropic import Anisotropic
from halfspaces.problems.similar import Similar
from halfspaces.problems.sphere import Sphere
from halfspaces.problems.two_gaussians import TwoGaussians
from halfspaces.runtime.catalog import learner_class
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.trial import error_after
from halfspaces.studies.failures import save_rows
from halfspaces.studies.real_data.run import Case, Curve, compare
from halfspaces.studies.real_data.settings import Distributions, Entry


def run(entry: Entry, settings: Distributions, plain: bool, rows: Path) -> None:
    save_rows(lambda: compare(entry, cases(entry, settings, plain)), entry.learner, rows)


def cases(entry: Entry, s: Distributions, plain: bool) -> list[Case]:
    labels = entry.budget.max_labels
    learner = learner_class(entry.learner)
    usual = Setup(learner, {}, s.dim, entry.seed, labels, np.inf, labels, plain=plain, max_samples=s.points)

    def case(name: str, target: float, problem: type[Problem], **settings: float) -> Case:
        setup = replace(usual, purpose=name, problem=problem, problem_settings=settings)
        return Case(name, s.dim, target, setup.noisy, partial(_curve, setup))

    return [
        case("uniform", s.epsilon, Sphere),
        case(f"λ-similar, λ = {s.similarity:g}", s.epsilon, Similar, similarity=s.similarity),
        case(f"anisotropic Gaussian, {s.anisotropy:g}:1", s.epsilon, Anisotropic, ratio=s.anisotropy),
        case("two Gaussian classes", s.excess_error, TwoGaussians, separation=s.separation),
    ]


def _curve(setup: Setup, learner: Learner, purpose: str, trial: int) -> Curve:
    if purpose == "tuning":
        setup = replace(setup, purpose=f"{setup.purpose} tuning")
    labels = np.arange(1.0, setup.max_labels + 1)
    [end], trace = setup.run(trial, [0], trace=len(labels) + 1, learner=learner)
    return error_after(trace, "labels", labels), end.labels

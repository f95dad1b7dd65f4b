"""What the runner is asked to do."""

import math
from dataclasses import dataclass, field
from typing import Any

COUNTS = ("samples", "mistakes", "labels")


@dataclass(frozen=True, eq=False)
class Case:
    """One learner on one problem in one dimension. Each is given by its name, its file or its class."""

    name: str
    learner: str | type
    dim: int
    #: The errors at which counts are taken, from the largest down. Tuning aims at the last.
    epsilons: list[float]
    #: A trial ends at this error, or at its budget.
    last_error: float
    #: The numbers of the trials to run. A trial's seed comes from its number.
    trials: list[int]
    tuning_trials: int
    seed: int
    compile: bool
    max_steps: float
    max_points: float
    max_labels: float = math.inf
    problem: str | type = "sphere"
    problem_settings: dict[str, Any] = field(default_factory=dict)
    #: The problem's settings that differ from case to case. Each becomes a column.
    swept: dict[str, Any] = field(default_factory=dict)
    #: The learner's settings, or None to tune them. Values in `grid` stand in for those that it offers.
    settings: dict[str, Any] | None = None
    grid: dict[str, list[Any]] = field(default_factory=dict)
    #: The numbers of labels at which a trial's error is wanted. Without them, it is followed throughout.
    marks: list[float] | None = None

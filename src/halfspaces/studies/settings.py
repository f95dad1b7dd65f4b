"""The sections of the configuration whose keys reach their jobs as plain arguments.

No study imports this file, so an edit here reruns no trial. config/config.yaml explains each key.
"""

from typing import Annotated, Literal

from pydantic import Field

from halfspaces.audit.settings import Effort, Probability
from halfspaces.runtime.settings import MIN_EPSILON, Count, Counts, Dimension, Dimensions, Epsilon, Settings


class LiteratureSettings(Settings):
    trials: dict[Literal["octahedron", "sphere-10", "sphere-100"], Annotated[int, Field(ge=0, le=10_000)]]


class LowerBoundSettings(Settings):
    # In the plane, every other update comes closer to u than float64 can tell; the next throws v back.
    dims: Annotated[list[Annotated[Dimension, Field(ge=3)]], Field(min_length=1)]
    updates: Annotated[Count, Field(ge=10, le=10**7)]  # every update is kept in memory
    trials: Count
    oracle_choices: Count


class GuaranteeSettings(Settings):
    """The limits are those within which the exact law is quick and accurate."""

    dims: Annotated[list[Annotated[int, Field(ge=2, le=300)]], Field(min_length=1)]
    noises: list[Annotated[float, Field(gt=0, lt=0.5)]]
    epsilon: Annotated[float, Field(ge=MIN_EPSILON, le=0.1)]
    delta: Annotated[float, Field(ge=0.01, le=0.5)]
    trials: Count
    figure_epsilons: Annotated[list[Annotated[float, Field(ge=MIN_EPSILON, le=0.1)]], Field(min_length=2)]
    steady_dims: Dimensions


class Theorem3Settings(Settings):
    dims: Dimensions
    epsilons: Annotated[list[Epsilon], Field(min_length=1)]
    delta: Probability
    trials: Count
    patiences: Counts
    tuning_trials: Count
    max_labels: Count


class AuditSettings(Settings):
    effort: Effort
    coq: bool
    break_proofs_of: list[str] | Literal["all"]
    theorem_3: Theorem3Settings

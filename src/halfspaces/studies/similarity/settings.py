"""The `similarity` section of the configuration. config/config.yaml explains each key."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from halfspaces.runtime.settings import Count, Settings
from halfspaces.similarity.named import check_name
from halfspaces.similarity.sample_sizes import MAX_POINTS

Gamma = Annotated[float, Field(ge=0.05, le=1.9)]
Tau = Annotated[float, Field(ge=0.005, le=0.4)]
Positive = Annotated[float, Field(ge=1e-6, le=1e6)]
Digits = Annotated[list[Annotated[int, Field(ge=0, le=9)]], Field(min_length=1)]
Repeats = Annotated[Count, Field(ge=2)]


class Target(Settings):
    """Planted problems have this ε, and success is an error of at most ε + δ."""

    epsilon: float = Field(ge=0, le=0.2)
    delta: float = Field(ge=0.001, le=0.25)


class Problem(Settings):
    gamma: Gamma
    tau: Tau


class GuaranteeSettings(Settings):
    problems: list[Problem] = Field(min_length=1, max_length=8)
    draws: Count
    trials: Count
    landmarks: Count
    labels: Count
    most_labels: Count


class ScalingSettings(Settings):
    gammas: list[Gamma] = Field(min_length=2)
    taus: list[Tau] = Field(min_length=2)
    label_tau: Tau
    landmark_factor: Positive
    hinge_landmarks: Count
    trials: Count
    hinge_trials: Count
    most_labels: Count


class ManySettings(Settings):
    counts: list[Count] = Field(min_length=2)
    landmarks: Count
    trials: Count
    most_labels: Count


class ContestSettings(Settings):
    points: Count = Field(ge=30, le=3000)
    landmarks: Count
    labels: list[Repeats] = Field(min_length=1)
    widths: list[Positive] = Field(min_length=1)
    svm_costs: list[Positive] = Field(min_length=1)
    tuning_trials: Count
    trials: Repeats


class ComparisonSettings(ContestSettings):
    similarities: list[Annotated[str, AfterValidator(check_name)]] = Field(min_length=1)
    l1_bounds: list[Positive] = Field(min_length=1)
    goodness_points: Count = Field(ge=10, le=MAX_POINTS)
    gammas: list[Annotated[Positive, Field(le=2)]] = Field(min_length=1)
    taus: list[Annotated[Positive, Field(le=0.5)]] = Field(min_length=1)

    @model_validator(mode="after")
    def _fair(self) -> Self:
        if len(self.l1_bounds) != len(self.svm_costs):
            raise ValueError("l1_bounds and svm_costs must be equally long, so that all are tuned alike")
        if "gaussian" not in self.similarities:
            raise ValueError("similarities must include gaussian, whose SVM is the baseline")
        return self


class OutlineTask(Settings):
    """Some of MNIST's digits against others."""

    name: str
    positive: Digits
    negative: Digits

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        if set(self.positive) & set(self.negative):
            raise ValueError("a digit is both positive and negative")
        return self


class ActiveSettings(ContestSettings):
    tasks: list[OutlineTask] = Field(min_length=1, max_length=4)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({task.name for task in self.tasks}) < len(self.tasks):
            raise ValueError("two tasks have the same name")
        return self


class SimilaritySettings(Settings):
    target: Target
    guarantee: GuaranteeSettings
    scaling: ScalingSettings
    many: ManySettings
    margin_problems: Count
    datasets: list[Literal["mnist", "digits", "breast_cancer"]] = Field(min_length=1)
    comparison: ComparisonSettings
    active: ActiveSettings

"""The `real_data` section of the configuration: the comparisons on real data and off the sphere."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PositiveFloat,
    StrictFloat,
    StrictInt,
    StringConstraints,
    model_validator,
)

from halfspaces.errors import InputError, unknown
from halfspaces.runtime.settings import Count, Dimension, Epsilon, Settings
from halfspaces.studies.roster import Roster

# YAML reads 7 as a number and true as a Boolean, but as a name or a class each is text.
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    BeforeValidator(lambda value: str(value) if isinstance(value, int | float) else value),
]
Grid = dict[str, Annotated[list[Any], Field(min_length=1)]]
Share = Annotated[float, Field(gt=0, lt=1)]


class Budget(Settings):
    trials: Count
    tuning_trials: Count
    max_labels: Annotated[Count, Field(ge=2)]


class Variant(Settings):
    """A learner again under another name, with some settings fixed or with every label given to it."""

    name: Name
    learner: str
    settings: dict[str, Any] = Field(default_factory=dict)
    sampling: Literal["own", "random"] = "own"


class Entry(Settings):
    """All that one learner's job depends on. The first variant is the learner itself."""

    learner: str
    variants: list[Variant]
    tuning: Grid
    budget: Budget
    seed: int


class Comparison(Roster):
    variants: list[Variant]
    tuning: dict[str, Grid]
    controls: list[str]
    budget: Budget

    def entries(self, learners: dict[str, str], seed: int) -> dict[str, Entry]:
        """The jobs of those among `catalog.available` that take part, after checking every name."""
        for name in [*self.tuning, *(variant.learner for variant in self.variants)]:
            if name not in learners:
                raise unknown("learner", name, learners)
        variants = [Variant(name=name, learner=name) for name in learners] + self.variants
        if twice := _repeated(names := [variant.name for variant in variants]):
            raise InputError(f"two learners or variants are named {twice!r}")
        for name in self.controls:
            if name not in names:
                raise unknown("control", name, names)
        if not (chosen := self.chosen(learners)):
            raise InputError("leave_out leaves no learner")
        return {
            name: Entry(
                learner=learners[name],
                variants=[variant for variant in variants if variant.learner == name],
                tuning=self.tuning.get(name, {}),
                budget=self.budget,
                seed=seed,
            )
            for name in chosen
        }


class Task(Settings):
    """Some classes of a public data set against others, by default against all the rest."""

    name: Name
    dataset: Literal["mnist", "digits", "breast_cancer"]
    positive: Annotated[list[int], Field(min_length=1)]
    negative: list[int] | None = None


class UserCsv(Settings):
    """A user's file. `name` is any text, shown in tables and figures: never put it in a path."""

    name: Name
    path: Path
    label: Name
    positive: StrictInt | StrictFloat | Name | None = None  # a number no longer shows how it was written
    ignore: list[Name] = Field(default_factory=list)
    keep: list[Name] = Field(default_factory=list)
    independent: bool = False
    header: bool = True
    drop_missing: bool = False
    decimal: Literal["point", "comma"] | None = None


class Preparation(Settings):
    max_dim: Dimension
    test_share: Annotated[float, Field(ge=0.1, le=0.8)]
    gap_closed: Share


class Distributions(Settings):
    dim: Annotated[Dimension, Field(le=1000)]
    points: Count
    epsilon: Epsilon
    similarity: Share
    anisotropy: Annotated[float, Field(ge=1)]
    separation: PositiveFloat
    excess_error: Epsilon


class OffSphereSettings(Comparison):
    distributions: Distributions


class RealDataSettings(Comparison):
    csv: list[UserCsv]
    tasks: list[Task]
    preparation: Preparation
    off_sphere: OffSphereSettings

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [task.name for task in self.tasks] + [file.name for file in self.csv]
        if not names:
            raise ValueError("needs at least one entry under tasks or csv")
        if twice := _repeated(names):
            raise ValueError(f"two tasks are named {twice!r}")
        return self


def _repeated(names: list[str]) -> str | None:
    return next((name for name in names if names.count(name) > 1), None)

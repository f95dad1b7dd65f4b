"""The base of every section of the configuration, and the ranges that they share."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, ValidationInfo, field_validator

from halfspaces.errors import InputError

MIN_EPSILON = 1e-12  # float64 resolves an angle of 1e-12 to about four digits
MAX_DIM = 100_000
MAX_TRIALS = 1_000_000  # each one's result is kept in memory


class Settings(BaseModel):
    """Refuses unknown keys, so that a typo is an error and not a silent default."""

    model_config = {"extra": "forbid", "frozen": True, "allow_inf_nan": False}

    @field_validator("*")
    @classmethod
    def _trials_fit_in_memory(cls, value: object, field: ValidationInfo) -> object:
        if str(field.field_name).endswith("trials") and isinstance(value, int) and value > MAX_TRIALS:
            raise ValueError(f"{value:,} trials are too many; the most is {MAX_TRIALS:,}")
        return value

    @classmethod
    def checked(cls, subject: str, values: Mapping[str, Any]) -> Self:
        """A mistake becomes one line, in which `subject` says what a key is."""
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            raise _one_line(error, subject) from None


def _whole(value: object) -> object:
    """YAML reads 1e6 as text."""
    return float(value) if isinstance(value, str) and "e" in value.lower() else value


Count = Annotated[int, BeforeValidator(_whole), Field(ge=1)]
Dimension = Annotated[int, Field(ge=2, le=MAX_DIM)]
Epsilon = Annotated[float, Field(ge=MIN_EPSILON, lt=0.5)]
NoiseRate = Annotated[float, Field(ge=0, lt=0.5)]
NoiseModel = Literal["flips", "boundary", "adversarial"]  # the problems that have only a rate
Dimensions = Annotated[list[Dimension], Field(min_length=1)]
Counts = Annotated[list[Count], Field(min_length=1)]


def _one_line(error: ValidationError, subject: str) -> InputError:
    """Pydantic's first complaint, unknown keys first, as `subject 'a.b' ...`."""
    problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    key = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        return InputError(f"unknown {subject} {key!r}")
    if problem["type"] == "missing":
        return InputError(f"{subject} {key!r} is missing")
    if problem["type"] == "value_error":
        return InputError(f"{subject} {key!r}: {message}" if key else message)
    if problem["type"] == "greater_than_equal":  # pydantic would spell 1e-12 out in decimals
        message = f"should be at least {problem['ctx']['ge']:g}"
    return InputError(f"{subject} {key!r} is {problem['input']!r}, but {message.removeprefix('Input ')}")

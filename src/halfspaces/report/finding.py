"""What a finding is, and the results that it is computed from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from halfspaces.audit.record import Record
from halfspaces.report.formats import Line, interval, number, read_table
from halfspaces.stats.intervals import Estimate

REPRODUCED, PARTLY, NOT_REPRODUCED, UNDECIDED = (
    "reproduced",
    "partly reproduced",
    "not reproduced",
    "undecided",
)
PROVED, EMPIRICAL, CITED = "proved", "empirical", "taken on trust"
NOT_MEASURED, NOT_CONFIRMED = "not measured", "not confirmed"
MEANINGS = {
    REPRODUCED: "The source's claim is proved, or the measurements agree with it as the finding says.",
    PARTLY: "Some parts are reproduced, and the rest are not or are undecided.",
    NOT_REPRODUCED: "The audit refutes the claim, or the whole interval lies on the wrong side of it.",
    UNDECIDED: "The interval straddles the claim, or only a part of the claim was measured.",
    PROVED: "A theorem of this project's own, which the measurements beside it respect.",
    EMPIRICAL: "A measurement on which the sources make no exact claim.",
    CITED: "It is cited and not checked.",
    NOT_MEASURED: "This run leaves it out.",
    NOT_CONFIRMED: "This run's numbers do not support the written finding, so it is withheld.",
}
HEADINGS = PAPER, SLIDES, GAPS, BEYOND = "The paper", "The slides", "Faults and gaps", "Beyond the sources"


class Finding(NamedTuple):
    verdict: str
    text: Line
    news: Line = ""  # one sentence for the report's opening, on what is new


class NotMeasured(Exception):
    """This run's configuration leaves out what a finding needs. The message says what."""


class NotConfirmed(Exception):
    """This run's numbers do not support a finding as it is written. The message says what it needs."""


def require(holds: object, what: str) -> None:
    """A finding calls this for all that its words assert. `what` is a clause, without "that"."""
    if not holds:
        raise NotConfirmed(f"This run does not show that {what}, so the written finding is withheld.")


@dataclass
class Results:
    tables: dict[str, Path]
    claims: list[Record]

    def require_proved(self, *ids: str) -> None:
        proved = {claim.id for claim in self.claims if claim.standing == PROVED and not claim.problems}
        for name in ids:
            require(name in proved, f"{name} is proved")

    def rows(self, table: str, **wanted: Any) -> pd.DataFrame:
        """The rows with the `wanted` value, or one of a list of them, in each column. Never empty.

        The numbers behind a figure are the table `figures-NAME`.
        """
        if table not in self.tables:
            raise NotMeasured(f"This run has no table {table}.")
        found = read_table(self.tables[table])
        choices = {column: value if isinstance(value, list) else [value] for column, value in wanted.items()}
        for column, values in choices.items():
            found = found[found[column].isin(values)] if len(found) else found
        if found.empty:
            needs = "".join(f", {key} {' or '.join(map(str, values))}" for key, values in choices.items())
            raise NotMeasured(f"This run has no row for it (table {table}{needs}).")
        return found


class Question(NamedTuple):
    """An entry of the list `QUESTIONS` in a module of a study."""

    heading: str
    text: str
    evidence: str  # a place in the report, such as figures-NAME or tables-NAME
    answer: Callable[[Results], Finding]
    claims: Sequence[str] = ()  # the ids of those that it tests; their cards show the finding


class Answer(NamedTuple):
    question: Question
    finding: Finding


def at_most(low: float, high: float, limit: float) -> str:
    """The verdict on `quantity ≤ limit`, from the quantity's interval."""
    return REPRODUCED if high <= limit else NOT_REPRODUCED if low > limit else UNDECIDED


def span(values: pd.Series) -> str:
    """`least to greatest`, or one number if they read the same."""
    return " to ".join(dict.fromkeys([number(values.min()), number(values.max())]))


def estimate(row: pd.Series, name: str, digits: int = 3) -> str:
    """The column `name` with its interval, for reading."""
    return interval(Estimate.of(row, name), digits)

"""The account of a model's labels. It knows a row only by its digest, so copies are one row."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from halfspaces.data.rows import Matrix, digests

MOST_RUNS = 100  # are enough to tell that a stream is not sorted by class


@dataclass
class Ledger:
    n_seen: int = 0
    n_labels: int = 0
    n_paid: int = 0  # the labels that did not come from an array given to `fit`
    #: Each row's labels: one as a rule, and none if it was skipped. The oldest row comes first.
    answers: OrderedDict[int, tuple] = field(default_factory=OrderedDict)
    offered: set[int] = field(default_factory=set)  # by `query`, and not yet answered
    awaited: dict[int, None] = field(
        default_factory=dict
    )  # by `ask`, in order; each holds a place in the budget
    #: Of the rows that `fit` asked about: their positions, their labels, and where in those lists each is.
    asked: list[int] = field(default_factory=list)
    labels: list[Any] = field(default_factory=list)
    places: dict[int, int] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)
    #: Of the labels that `fit` and `ask` requested: how many came, and the class of each run of equal ones.
    n_requested: int = 0
    runs: list[Any] = field(default_factory=list)
    bits: int = (
        36  # of a number, about 11 digits: a row stays the same row after a trip through a spreadsheet
    )

    def keys(self, features: Matrix) -> list[int]:
        return digests(features, self.bits).tolist()

    def remaining(self, budget: float | None) -> float:
        return math.inf if budget is None else max(budget - self.n_labels - len(self.awaited), 0)

    def is_open(self, key: int) -> bool:
        """Whether this row may be asked about."""
        return key not in self.answers and key not in self.awaited

    def news(self, keys: Sequence[int], labels: Sequence) -> dict[int, tuple]:
        """What a sheet says that is not known already.

        Of a row's copies the last counts. But if three or more disagree, then equal rows must be separate
        cases, as in a table of yes-or-no answers, and every label on the sheet counts.
        """
        given = defaultdict(list)
        for key, label in zip(keys, labels, strict=True):
            if label is not None:
                given[key].append(label)
        are_cases = any(len(some) > 2 and len(set(some)) > 1 for some in given.values())
        news = {}
        for key, some in given.items():
            answer, known = tuple(sorted(some) if are_cases else some[-1:]), self.answers.get(key, ())
            if answer != known and len(answer) >= len(known):  # a few cases cannot correct many
                news[key] = answer
        return news

    def growth(self, news: dict[int, tuple]) -> int:
        return sum(len(answer) - len(self.answers.get(key, ())) for key, answer in news.items())

    def note(self, key: int, answer: tuple, is_paid: bool = True) -> None:
        more = self.growth({key: answer})
        self.n_labels, self.n_paid = self.n_labels + more, self.n_paid + is_paid * more
        if answer and key in self.places:
            self.labels[self.places[key]] = answer[0]
        if answer and key in self.awaited:
            self._note_requested(answer[0])
        self.answers[key] = answer
        self.offered.discard(key)
        self.awaited.pop(key, None)

    def note_read(self, row: int, key: int, label: Any, is_paid: bool) -> None:
        """An answer that `fit` got."""
        if label is None:
            self.note(key, ())
            self.skipped.append(row)
            return
        self.note(key, (label,), is_paid)
        self._note_requested(label)
        self.places[key] = len(self.labels)
        self.asked.append(row)
        self.labels.append(label)

    def forget_oldest(self, keeping: int) -> None:
        while len(self.answers) > keeping:
            self.answers.popitem(last=False)

    def _note_requested(self, label: Any) -> None:
        self.n_requested += 1
        if label not in self.runs or (label != self.runs[-1] and len(self.runs) < MOST_RUNS):
            self.runs.append(label)

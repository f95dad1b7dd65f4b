"""The account of a model's labels. It knows a row only by its digest, so copies are one row."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mode
from typing import Any


@dataclass
class Ledger:
    n_seen: int = 0
    n_labels: int = 0
    n_paid: int = 0  # the labels that did not come from an array given to `fit`
    #: Each row's label, or None if it was skipped. The oldest comes first.
    answers: OrderedDict[int, Any] = field(default_factory=OrderedDict)
    offered: set[int] = field(default_factory=set)  # by `query`, and not yet answered
    awaited: set[int] = field(default_factory=set)  # by `ask`; each holds a place in the budget
    #: Of the rows that `fit` asked about: their positions, their labels, and where in those lists each is.
    asked: list[int] = field(default_factory=list)
    labels: list[Any] = field(default_factory=list)
    places: dict[int, int] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)

    def remaining(self, budget: float | None) -> float:
        return math.inf if budget is None else max(budget - self.n_labels - len(self.awaited), 0)

    def is_open(self, key: int) -> bool:
        """Whether this row may be asked about."""
        return key not in self.answers and key not in self.awaited

    def sort_out(self, keys: Sequence[int], labels: Sequence) -> tuple[dict[int, Any], dict[int, Any]]:
        """The new labels and the corrections on a sheet, by position. The rest is known already.

        Where copies of a row disagree the commonest label counts, and in a tie the last.
        """
        first_row: dict[int, int] = {}
        votes = defaultdict(list)
        for row, (key, label) in enumerate(zip(keys, labels, strict=True)):
            if label is not None:
                first_row.setdefault(key, row)
                votes[key].append(label)
        new, corrections = {}, {}
        for key, row in first_row.items():
            label, earlier = mode(reversed(votes[key])), self.answers.get(key)
            if earlier is None:
                new[row] = label
            elif earlier != label:
                corrections[row] = label
        return new, corrections

    def note_label(self, key: int, label: Any, is_paid: bool = True) -> None:
        if self.answers.get(key) is None:
            self.n_labels += 1
            self.n_paid += is_paid
        if key in self.places:
            self.labels[self.places[key]] = label
        self.answers[key] = label
        self.offered.discard(key)
        self.awaited.discard(key)

    def note_blank(self, key: int) -> None:
        """A row without a label is skipped only if it had been asked about."""
        if key in self.offered or key in self.awaited:
            self.answers[key] = None
            self.offered.discard(key)
            self.awaited.discard(key)

    def note_read(self, row: int, key: int, label: Any, is_paid: bool) -> None:
        """An answer that `fit` got."""
        if label is None:
            self.answers[key] = None
            self.skipped.append(row)
            return
        self.note_label(key, label, is_paid)
        self.places[key] = len(self.labels)
        self.asked.append(row)
        self.labels.append(label)

    def forget_oldest(self, keeping: float) -> None:
        while len(self.answers) > keeping:
            self.answers.popitem(last=False)

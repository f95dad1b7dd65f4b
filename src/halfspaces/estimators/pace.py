"""Spreads a budget of labels over a stream of unknown length. See docs/label-budget.md for the rules."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

RECENT = 50  # rows, among which a new one is ranked
CHOOSY = 0.4  # under a budget, it asks only about this share of the rows that interest it most
LONGEST_WAIT = 20  # rows between two labels, under a budget
HEAD_START = 0.5  # of a class's share of the budget: a rare class takes more than that to find
TRICKLE = 0.25  # of the labels held back for a class, the share spent each time the wait grows e-fold


class Wish(NamedTuple):
    """What a model makes of a row."""

    wanted: bool
    interest: float | None = None  # to rank rows by. Without it, `wanted` stands
    strangeness: float = 0.0  # how little the labelled rows say about it


@dataclass
class Pace:
    n_rows: int = 0
    n_asked: int = 0
    idle: int = 0  # rows since it last asked
    interests: deque[float] = field(default_factory=lambda: deque(maxlen=RECENT))
    met: list[Any] = field(default_factory=list)  # the classes among the answers, in order
    is_sorted: bool = True  # no class has come back after another
    wait: int = 0  # rows since a new class came
    strangest: float = -math.inf  # among those

    def asks(self, wish: Wish, budget: float, room: float, classes: list, complete: bool) -> bool:
        """`budget` is what is left of the user's, and `room` of the model's own limit.

        `classes` are those known so far, and `complete` says that no other can come.
        """
        if wish.interest is None and not wish.wanted:
            return False
        remaining = min(budget, room)
        self.n_rows, self.idle, self.wait = self.n_rows + 1, self.idle + 1, self.wait + 1
        missing = max(len(classes), 2) - len(self.met) or int(self.is_sorted and not complete)
        if self.met and missing and self.n_asked / (len(self.met) + HEAD_START) >= remaining / missing:
            answer = self._checks(wish.strangeness, held_back=remaining / missing)
        elif wish.interest is None:
            answer = True
        else:
            answer = self._picks(wish.wanted, wish.interest, has_budget=budget < math.inf)
        self.strangest = max(self.strangest, wish.strangeness)
        if answer:
            self.n_asked, self.idle = self.n_asked + 1, 0
        return answer

    def hear(self, label: Any) -> None:
        """The answer about a row that it asked for."""
        if label is None:
            self.n_asked -= 1
        elif label not in self.met:
            self.met.append(label)
            self.wait, self.strangest = 0, -math.inf
        elif label != self.met[-1]:
            self.is_sorted = False

    def _checks(self, strangeness: float, held_back: float) -> bool:
        """Whether to see if a new class has come. The checks grow rarer, to leave some labels for it."""
        is_due = self.idle >= max(LONGEST_WAIT, (self.wait - self.idle) / (TRICKLE * held_back))
        return is_due or (strangeness > self.strangest and self.wait > LONGEST_WAIT)

    def _picks(self, wanted: bool, interest: float, has_budget: bool) -> bool:
        rank = (1 + sum(other > interest for other in self.interests)) / (1 + len(self.interests))
        self.interests.append(interest)
        if wanted and (rank <= CHOOSY or not has_budget):
            return True
        # A model that is sure too soon must not stop. It takes the best row that the wait is likely to bring.
        longest_wait = LONGEST_WAIT if has_budget else max(LONGEST_WAIT, math.sqrt(self.n_rows))
        return rank * (longest_wait - self.idle) <= 1

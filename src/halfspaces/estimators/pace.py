"""Spreads a budget of labels over a stream of unknown length. See docs/active-classifier.md."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

RECENT = 50  # rows, among which a new one is ranked
CHOOSY = 0.4  # under a budget, it asks only about this share of the rows that interest it most
LONGEST_WAIT = 20  # rows between two labels, under a budget
HEAD_START = 0.5  # of a class's share of the budget: a rare class takes more than that to find
TRICKLE = 0.25  # of the labels held back for a class, the share spent each time the wait grows e-fold
UNANSWERED = 10  # it may ask for this many labels, whatever the budget, before the first comes


class Wish(NamedTuple):
    """What a model makes of a row."""

    wanted: bool
    interest: float | None = None  # to rank rows by. Without it, `wanted` stands
    strangeness: float = 0.0  # how little the labelled rows say about it


class Standing(NamedTuple):
    """How far a stream has got."""

    spent: int
    remaining: float
    has_budget: bool
    met: int  # classes that the stream has brought
    missing: int  # classes that it may yet bring

    @property
    def holds_back(self) -> bool:
        """Whether the classes so far have had their share of the budget."""
        if not (self.missing and (self.met or self.spent >= UNANSWERED)):
            return False
        return self.spent / (max(self.met, 1) + HEAD_START) >= self.remaining / self.missing


@dataclass
class Pace:
    n_rows: int = 0
    idle: int = 0  # rows since it last asked
    interests: deque[float] = field(default_factory=lambda: deque(maxlen=RECENT))
    met: int = 0
    wait: int = 0  # rows since a new class came
    strangest: float = -math.inf  # among those

    def asks(self, wish: Wish, standing: Standing) -> bool:
        if wish.interest is None and not wish.wanted:
            return False
        if standing.met > self.met:
            self.wait, self.strangest = 0, -math.inf
        self.n_rows, self.idle, self.wait = self.n_rows + 1, self.idle + 1, self.wait + 1
        if standing.holds_back:
            answer = self._checks(wish.strangeness, standing)
        else:
            answer = wish.interest is None or self._picks(wish.wanted, wish.interest, standing.has_budget)
        self.met, self.strangest = standing.met, max(self.strangest, wish.strangeness)
        self.idle = 0 if answer else self.idle
        return answer

    def _checks(self, strangeness: float, standing: Standing) -> bool:
        """Whether to see if a new class has come. The checks grow rarer, to leave some labels for it."""
        held_back, waited = standing.remaining / standing.missing, self.wait - self.idle
        gap = waited / (TRICKLE * held_back) if standing.met else 0
        is_record = strangeness > self.strangest and self.wait > LONGEST_WAIT
        return self.idle >= max(gap, LONGEST_WAIT) or is_record

    def _picks(self, wanted: bool, interest: float, has_budget: bool) -> bool:
        rank = (1 + sum(other > interest for other in self.interests)) / (1 + len(self.interests))
        self.interests.append(interest)
        if wanted and (rank <= CHOOSY or not has_budget):
            return True
        # A model that is sure too soon must not stop. It takes a row once no better one is likely to come.
        longest_wait = LONGEST_WAIT if has_budget else max(LONGEST_WAIT, math.sqrt(self.n_rows))
        better_to_come = rank * (longest_wait - self.idle)
        return better_to_come <= 1

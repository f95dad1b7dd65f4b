"""Labelling a live stream, one row at a time."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from halfspaces.data.rows import Matrix
from halfspaces.errors import InputError
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.online import Online
from halfspaces.estimators.pace import Pace, Standing, Wish
from halfspaces.estimators.recipe import Model
from halfspaces.estimators.sheets import room_left, take_in

REMEMBERED = 100_000  # an online model knows the copies of only this many of the latest answers


@dataclass
class Stream:
    model: Model
    ledger: Ledger
    pace: Pace = field(default_factory=Pace)
    latest: int | None = None  # the digest of the row that `ask` has just counted

    def ask(self, row: Matrix, budget: int | None) -> bool:
        model, ledger, (key,) = self.model, self.ledger, self.ledger.keys(row)
        if isinstance(model, Online) and model.learners.picks_from_pool:
            name = model.learners.cls.__name__
            raise InputError(f"{name} picks points from a pool, so use fit or query, not ask")
        self._see(row)
        may_ask = ledger.is_open(key) and ledger.remaining(budget) and room_left(model, ledger)
        wanted = bool(may_ask and self.grants(model.wishes(row)[0], budget))
        if wanted:
            ledger.awaited[key] = None
        self.latest = key
        return wanted

    def tell(self, row: Matrix, label: Any) -> None:
        ledger, (key,) = self.ledger, self.ledger.keys(row)
        if ledger.is_open(key) and key != self.latest and key not in ledger.offered:
            if ledger.awaited:  # it may be the oldest awaited row, in another precision
                ledger.note(next(iter(ledger.awaited)), ())
                ledger.awaited[key] = None
            else:
                self._see(row)
        take_in(self.model, ledger, row, [label])
        if isinstance(self.model, Online):
            ledger.forget_oldest(keeping=REMEMBERED)

    def grants(self, wish: Wish, budget: int | None) -> bool:
        model, ledger = self.model, self.ledger
        runs = [label for label, _ in groupby(one for one in ledger.runs if one in model.seen)]
        met = len(set(runs))
        may_have_more = len(runs) == met and not model.expected  # so far it is sorted by class
        missing = max(len(model.classes), 2) - max(met, 1) or int(may_have_more)
        remaining = min(ledger.remaining(budget), ledger.remaining(model.most_labels))
        spent = ledger.n_requested + len(ledger.awaited)
        return self.pace.asks(wish, Standing(spent, remaining, budget is not None, met, missing))

    def _see(self, row: Matrix) -> None:
        self.ledger.n_seen += 1
        self.model.see(row)

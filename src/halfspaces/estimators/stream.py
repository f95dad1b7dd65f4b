"""Labelling a live stream, one row at a time."""

from dataclasses import dataclass, field
from typing import Any

from halfspaces.data.rows import Matrix, digests
from halfspaces.errors import InputError
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.online import Online
from halfspaces.estimators.pace import Pace, Wish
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
        model, ledger, key = self.model, self.ledger, digests(row).item()
        if isinstance(model, Online) and model.learners.picks_from_pool:
            name = model.learners.cls.__name__
            raise InputError(f"{name} picks points from a pool, so use fit or query, not ask")
        self._see(row)
        may_ask = ledger.is_open(key) and ledger.remaining(budget) and room_left(model, ledger)
        wanted = bool(may_ask and self.grants(model.wishes(row)[0], budget))
        if wanted:
            ledger.awaited.add(key)
        self.latest = key
        return wanted

    def grants(self, wish: Wish, budget: int | None) -> bool:
        remaining, room = self.ledger.remaining(budget), self.ledger.remaining(self.model.most_labels)
        return self.pace.asks(wish, remaining, room, self.model.classes, complete=bool(self.model.expected))

    def tell(self, row: Matrix, label: Any) -> None:
        ledger, key = self.ledger, digests(row).item()
        if key in ledger.awaited:
            self.pace.hear(label)
        elif key != self.latest and ledger.is_open(key):
            self._claim_or_see(row, key)
        take_in(self.model, ledger, row, [label])
        if isinstance(self.model, Online):
            ledger.forget_oldest(keeping=REMEMBERED)

    def _claim_or_see(self, row: Matrix, key: int) -> None:
        """The first format of saved models counted the awaited rows. A negative key stands for each."""
        if (unnamed := min(self.ledger.awaited, default=0)) < 0:
            self.ledger.awaited ^= {unnamed, key}
        else:
            self._see(row)

    def _see(self, row: Matrix) -> None:
        self.ledger.n_seen += 1
        self.model.see(row)

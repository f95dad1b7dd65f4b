"""How `fit` reads labels: it picks rows from the whole table, or passes over them once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from halfspaces.data.inputs import masses
from halfspaces.data.rows import Matrix
from halfspaces.estimators.choice import choose
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.online import Online
from halfspaces.estimators.pace import Wish
from halfspaces.estimators.pool import Pool
from halfspaces.estimators.recipe import Model
from halfspaces.estimators.refitted import Refitted, batch_size
from halfspaces.estimators.row_order import stream_order
from halfspaces.estimators.sheets import pool_of, room_left, take_in
from halfspaces.estimators.stream import Stream
from halfspaces.stats.seeds import generator

AHEAD = 32  # rows that are judged at once. A label spoils the rest


@dataclass
class Reader:
    """Reads the labels that a model wants. If the oracle raises, the model has all the earlier ones."""

    model: Model
    ledger: Ledger
    oracle: Callable[[int], Any] | list  # of the row's position
    budget: int | None

    def read(self, features: Matrix, sample_weight: ArrayLike | None, shuffle: bool) -> None:
        model, mass = self.model, masses(sample_weight, features.shape[0])
        has_label = np.ones(len(mass), bool)
        if isinstance(self.oracle, list):
            has_label = np.array([label is not None for label in self.oracle])
            self._take_corrections(features, self.oracle)
        pool = pool_of(model, self.ledger, features, mass, has_label)
        if isinstance(model, Online):
            order = stream_order(features, sample_weight, shuffle, generator(model.seed, "order"))
            model.scale_by(features, order)
            self._online(model, features, order[has_label[order]], shuffle)
            return
        model.observe(pool)
        if shuffle:
            self._from_pool(model, pool)
        else:
            self._in_order(model, pool)

    def _take_corrections(self, features: Matrix, column: list) -> None:
        """On a warm start, an array may have a new label for a row that was asked about."""
        if not (answers := self.ledger.answers):
            return
        keys = self.ledger.keys(features)
        confirmed = {key for key, label in zip(keys, column, strict=True) if label in answers.get(key, ())}
        rows = [row for row, key in enumerate(keys) if key in answers and key not in confirmed]
        take_in(self.model, self.ledger, features[rows], [column[row] for row in rows])

    def _from_pool(self, model: Refitted, pool: Pool) -> None:
        lengths = model.prior.lengths(pool.features)
        while self._may_read and pool.free.any():
            turn = len(self.ledger.answers)
            size = batch_size(turn) + len(model.seen) // 20
            rng = generator(model.seed, "query", turn)
            options = {"lacks_a_class": model.lacks_a_class, "only_doubtful": self.budget is None}
            if not len(batch := choose(pool, model.posterior, lengths, size, rng, **options)):
                break
            self._read_batch(model, pool, batch)

    def _in_order(self, model: Refitted, pool: Pool) -> None:
        stream, waiting = Stream(model, self.ledger), np.flatnonzero(pool.free)
        waiting = waiting[np.argsort(pool.rows[waiting])]
        while len(waiting) and self._may_read:
            for wish in model.wishes(pool.features[waiting[:AHEAD]]):
                first, waiting = waiting[:1], waiting[1:]
                if stream.grants(wish, self.budget):
                    self._read_batch(model, pool, first)
                    break

    def _online(self, model: Online, features: Matrix, order: np.ndarray, is_shuffled: bool) -> None:
        stream = Stream(model, self.ledger)
        answers: dict[int, Any] = {}  # a heavy row or a copy comes up again, but its label is read once
        for row, point in model.requests(features, order):
            if self.ledger.is_open(key := self.ledger.keys(features[[row]])[0]):
                if not self._may_read:
                    break
                if is_shuffled or stream.grants(Wish(True), self.budget):
                    answers[key] = self._read(row, key)
            if answers.get(key) is not None:
                model.teach_point(features[[row]], point, answers[key])
        if model.learners.picks_from_pool and (kept := model.labelled()):
            model.relearn(range(len(kept[1])), kept[1])  # so that it keeps no unlabelled row

    def _read_batch(self, model: Refitted, pool: Pool, batch: np.ndarray) -> None:
        answers = {}
        try:
            for index in batch:
                if not self._may_read:
                    break
                pool.free[index] = False
                if (label := self._read(int(pool.rows[index]), int(pool.keys[index]))) is not None:
                    answers[index] = label
        finally:
            if rows := list(answers):
                model.teach(pool.features[rows], list(answers.values()), pool.powers[rows])

    def _read(self, row: int, key: int) -> Any:
        label = self.oracle[row] if isinstance(self.oracle, list) else self.oracle(row)
        self.ledger.note_read(row, key, label, is_paid=callable(self.oracle))
        return label

    @property
    def _may_read(self) -> bool:
        return bool(self.ledger.remaining(self.budget) and room_left(self.model, self.ledger))

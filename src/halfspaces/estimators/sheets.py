"""Labelling in batches: which rows to hand out, and what to make of the sheet that comes back."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from halfspaces.data.rows import Matrix
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.pool import Pool
from halfspaces.estimators.recipe import Model
from halfspaces.stats.seeds import generator


def room_left(model: Model, ledger: Ledger) -> float:
    """How many more labels the model can fit. It is called when the budget allows more."""
    if not (room := ledger.remaining(model.most_labels)):
        limit = f"{model.most_labels:,} labels, the most that it can refit to"
        warnings.warn(f"it stopped at {limit}; online=True has no such limit", stacklevel=2)
    return room


def pool_of(
    model: Model,
    ledger: Ledger,
    features: Matrix,
    masses: np.ndarray | None = None,
    has_label: np.ndarray | None = None,
) -> Pool:
    masses = np.ones(features.shape[0]) if masses is None else masses
    has_label = np.ones(features.shape[0], bool) if has_label is None else has_label
    keys, rng = np.array(ledger.keys(features), np.uint64), generator(model.seed, "pool")
    pool = Pool(features, keys, masses, has_label, model.scaling["intercept"], rng)
    pool.free &= np.fromiter(map(ledger.is_open, pool.keys.tolist()), bool)
    return pool


def hand_out(model: Model, ledger: Ledger, features: Matrix, n: int, budget: int | None) -> np.ndarray:
    count = int(min(n, ledger.remaining(budget)))
    if count:
        count = int(min(count, room_left(model, ledger)))
    if not count:
        return np.zeros(0, int)
    pool = pool_of(model, ledger, features)
    chosen = model.choose(pool, count, generator(model.seed, "query", len(ledger.answers)))
    ledger.offered.update(pool.keys[chosen].tolist())
    return pool.rows[chosen]


def take_in(model: Model, ledger: Ledger, features: Matrix, labels: Sequence) -> bool:
    """Teach what is new on the sheet, and say whether anything was."""
    keys = ledger.keys(features)
    news, row_of = ledger.news(keys, labels), {key: row for row, key in enumerate(keys)}
    corrections = {key: answer for key, answer in news.items() if ledger.answers.get(key)}
    if corrections and (kept := model.labelled()):
        model.relearn(*_corrected(ledger.keys(kept[0]), kept[1], corrections))
    else:  # a model that has not kept its labels can only learn the right ones on top
        corrections = {}
    if new := [(row_of[key], label) for key in news if key not in corrections for label in news[key]]:
        model.teach(features[[row for row, _ in new]], [label for _, label in new])
    asked = ledger.offered | ledger.awaited.keys()
    skips = {key: () for key in keys if key in asked and key not in news}
    for key, answer in (news | skips).items():
        ledger.note(key, answer)
    return bool(news or skips)


def _corrected(keys: list[int], labels: Sequence, corrections: dict[int, tuple]) -> tuple[list[int], list]:
    """Places among the labelled rows, and their labels. A corrected row keeps its first place."""
    places: list[int] = []
    right: list[Any] = []
    pending = dict(corrections)
    for place, (key, label) in enumerate(zip(keys, labels, strict=True)):
        answer = pending.pop(key, ()) if key in corrections else (label,)
        places += [place] * len(answer)
        right += answer
    return places, right

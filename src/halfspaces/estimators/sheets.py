"""Labelling in batches: which rows to hand out, and what to make of the sheet that comes back."""

import warnings
from collections.abc import Sequence

import numpy as np

from halfspaces.data.rows import Matrix, digests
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
    pool = Pool(features, masses, has_label, model.scaling["intercept"], generator(model.seed, "pool"))
    pool.free &= np.fromiter(map(ledger.is_open, pool.keys.tolist()), bool)
    return pool


def hand_out(model: Model, ledger: Ledger, features: Matrix, n: int, budget: int | None) -> np.ndarray:
    count = int(min(n, ledger.remaining(budget)))
    if not (count and (count := int(min(count, room_left(model, ledger))))):
        return np.zeros(0, int)
    pool = pool_of(model, ledger, features)
    chosen = model.choose(pool, count, generator(model.seed, "query", len(ledger.answers)))
    ledger.offered.update(pool.keys[chosen].tolist())
    return pool.rows[chosen]


def take_in(model: Model, ledger: Ledger, features: Matrix, labels: Sequence) -> bool:
    """Teach what is new on the sheet, and say whether anything was."""
    keys, n_answers = digests(features).tolist(), len(ledger.answers)
    new, corrections = ledger.sort_out(keys, labels)
    if corrections:
        model.correct(features[list(corrections)], list(corrections.values()))
    if new:
        model.teach(features[list(new)], list(new.values()))
    for row, label in (corrections | new).items():
        ledger.note_label(keys[row], label)
    for key in keys:
        ledger.note_blank(key)
    return bool(new or corrections or len(ledger.answers) > n_answers)

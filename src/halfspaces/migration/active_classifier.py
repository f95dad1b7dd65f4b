"""Brings an `ActiveClassifier` that release 0.1 pickled up to date. It goes on as the stream that it was."""

from typing import Any

import numpy as np

from halfspaces.data.rows import digests
from halfspaces.estimators.online import Online
from halfspaces.estimators.reading import Ledger


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    state: dict[str, Any] = old | {"class_weight": "auto", "warm_start": False}
    if "_learners" not in state:  # it was not fitted
        return state
    scaling = {"intercept": bool(old["fit_intercept"]), "rescale": bool(old["rescale"])}
    model = Online(state.pop("_learners"), state.pop("_embedding"), scaling)
    early_rows, early_labels, declined = old["_early_rows"], state.pop("_early_labels"), old["_declined"]
    model.kept = early_labels if early_rows else None
    model.n_rows = 2 ** len(early_rows).bit_length() // 2
    n_labels, asked = state.pop("n_labels_"), state.pop("asked_")
    known = {digests(row).item() for row, _ in early_labels}
    ledger = Ledger(
        state.pop("n_seen_"), n_labels, n_labels - len(asked), state.pop("_awaited"), known, asked
    )
    return state | {
        "_model": model,
        "_ledger": ledger,
        "_early_rows": early_rows or None,
        "_declined": declined and digests(np.frombuffer(declined)[None]).item(),
    }

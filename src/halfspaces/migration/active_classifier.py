"""Brings a pickled `ActiveClassifier` of the first or the second format up to date."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from halfspaces.data.rows import Matrix, digests
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.online import Online
from halfspaces.estimators.population import Population
from halfspaces.estimators.prior import LEADING_AXES, Prior
from halfspaces.estimators.recipe import Model, Recipe
from halfspaces.estimators.refitted import SWEEPS, Refitted
from halfspaces.estimators.scores import Scores
from halfspaces.estimators.stream import Stream

FORGOTTEN = ...  # the label of a row of which only the digest was saved


class SavedScores(Scores):
    """Until its next label, a model gives the probabilities that it gave, which left out `class_weight`."""

    unweighted: Scores

    def probabilities(self, features: Matrix) -> np.ndarray:
        return self.unweighted.probabilities(features)


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    state: dict[str, Any] = (old if "warm_start" in old else _from_first_format(old)) | {"online": False}
    if "_model" not in state:  # it was not fitted
        return state
    model = state["_model"]
    if isinstance(model, Online):
        state["online"] = Recipe.of(SimpleNamespace(**state)).has_posterior
        model.expected, model.moments = model.classes, None
    else:
        model = _refitted(model)
    for row in state.pop("_early_rows") or ():
        model.see(row)
    ledger = _ledger(state["_ledger"], model)
    stream = Stream(model, ledger, latest=state.pop("_declined"))
    recipe = Recipe.of(SimpleNamespace(**state))
    return state | {"_recipe": recipe, "_model": model, "_ledger": ledger, "_stream": stream}


def _from_first_format(old: dict[str, Any]) -> dict[str, Any]:
    state: dict[str, Any] = old | {"class_weight": "auto", "warm_start": False}
    if "_learners" not in state:
        return state
    scaling = {"intercept": bool(old["fit_intercept"]), "rescale": bool(old["rescale"])}
    model = Online(state.pop("_learners"), state.pop("_embedding"), scaling)
    early_rows, early_labels, declined = old["_early_rows"], state.pop("_early_labels"), old["_declined"]
    model.kept = early_labels if early_rows else None
    model.n_rows = 2 ** len(early_rows).bit_length() // 2
    n_labels, asked = state.pop("n_labels_"), state.pop("asked_")
    ledger = SimpleNamespace(
        n_seen=state.pop("n_seen_"),
        n_labels=n_labels,
        n_paid=n_labels - len(asked),
        n_awaited=state.pop("_awaited"),
        known={digests(row).item() for row, _ in early_labels},
        awaited=set(),
        asked=asked,
        labels=[],
        skipped=[],
    )
    declined = declined and digests(np.frombuffer(declined)[None]).item()
    return state | {"_model": model, "_ledger": ledger, "_declined": declined}


def _refitted(old: Any) -> Refitted:
    model = Refitted(len(old.prior.embedding.scale), old.settings, old.scaling, old.seed)
    model.expect(old.classes, old.class_weight)
    model.parts += [old.rows] if old.labels else []
    model.labels, model.powers, model.distances = old.labels, old.powers.tolist(), old.distances.tolist()
    model.prior = _prior(old.prior)
    model.refit(SWEEPS)
    model.next_prior = old.next_prior and _prior(old.next_prior)
    widening = old.seen, old.classes, len(old.labels)
    model._scores = saved = SavedScores(old.weights, old.intercepts + old.tilts).widened(*widening)
    saved.unweighted = Scores(old.weights, old.intercepts).widened(*widening)
    return model


def _prior(old: Any) -> Prior:
    """It held a sample of the unlabelled rows, which now gives way to their summary."""
    factors = old.points(old.sample).along[:, :LEADING_AXES]
    population = Population.of(old.sample, old.columns, factors)
    geometry = old.embedding, old.is_sparse, old.columns, old.axes, old.gains, old.constant
    return Prior(*geometry, old.n_rows, old.n_rows, population)


def _ledger(old: Any, model: Model) -> Ledger:
    """Its digests were of the exact rows. Of some awaited rows only the count was saved."""
    ledger = Ledger(old.n_seen, old.n_labels, old.n_paid, bits=52)
    ledger.asked, ledger.labels, ledger.skipped = old.asked, old.labels, old.skipped
    ledger.awaited = dict.fromkeys([*range(old.n_awaited - len(old.awaited)), *old.awaited])
    kept = model.labelled()
    has_forgotten = old.n_labels and not kept  # otherwise a row that is not among those kept was skipped
    ledger.answers.update(dict.fromkeys(old.known - old.awaited, (FORGOTTEN,) if has_forgotten else ()))
    for key, label in zip(ledger.keys(kept[0]), kept[1], strict=True) if kept else ():
        ledger.answers[key] = (label,)
    return ledger

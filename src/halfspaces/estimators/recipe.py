"""Which model the parameters of an `ActiveClassifier` ask for."""

from collections.abc import Collection
from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np

from halfspaces.data.embedding import Embedding
from halfspaces.errors import InputError
from halfspaces.estimators.online import Online
from halfspaces.estimators.pairwise import Pairwise, class_of
from halfspaces.estimators.posterior import most_labels
from halfspaces.estimators.refitted import DEFAULTS, Refitted
from halfspaces.learners.bayes_point import BayesPoint
from halfspaces.runtime.catalog import checked_settings

Model = Refitted | Online


class Recipe(NamedTuple):
    """The parameters that cannot change once the model has begun."""

    learner: Any
    settings: Any
    online: bool
    fit_intercept: bool
    rescale: bool

    @classmethod
    def of(cls, estimator: Any) -> Self:
        return cls(*(copy(getattr(estimator, name)) for name in cls._fields))

    @property
    def has_posterior(self) -> bool:
        return self.learner is BayesPoint or self.learner == "bayes-point"

    @property
    def refits(self) -> bool:
        return self.has_posterior and not self.online

    def new_model(self, width: int, seed: int) -> Model:
        scaling = {"intercept": bool(self.fit_intercept), "rescale": bool(self.rescale)}
        if not isinstance(settings := self.settings or {}, dict):
            raise InputError(f"settings must be a dict of the learner's keyword arguments, not {settings!r}")
        if not self.refits:
            embedding = Embedding.of(np.zeros((1, width)), np.arange(1), **scaling)
            return Online(Pairwise(self.learner, settings, embedding.dim, seed), embedding, scaling)
        checked = checked_settings(BayesPoint, settings)
        if others := settings.keys() - DEFAULTS:
            raise InputError(f"the setting {min(others)!r} has an effect only with online=True")
        return Refitted(width, {name: checked[name] for name in settings}, scaling, seed)

    def check_unchanged(self, begun_with: Self) -> None:
        for name, now, then in zip(self._fields, self, begun_with, strict=True):
            if now != then:
                raise InputError(
                    f"{name} has changed since the model began: fit afresh, or set it to {then!r}"
                )

    def check_weighs(self, class_weight: Any) -> None:
        if class_weight not in ("auto", None) and not self.refits:
            name = class_of(self.learner).__name__
            raise InputError(f"class_weight needs a refitted bayes-point, and {name} here learns online")

    def check_size(self, n_labels: int, width: int, classes: Collection) -> None:
        if self.refits and n_labels > (limit := most_labels(len(classes), width)):
            raise InputError(
                f"with {max(len(classes), 2):,} classes and {width:,} features it can refit to {limit:,} "
                f"labels, not {n_labels:,}: use fewer, or set online=True"
            )

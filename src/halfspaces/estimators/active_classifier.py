"""Any learner as a scikit-learn classifier, for a table or a live stream. See docs/active-classifier.md."""

import os
import warnings
from collections.abc import Callable, Collection
from copy import copy
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from halfspaces.data.inputs import labels, masses
from halfspaces.data.rows import Matrix
from halfspaces.errors import InputError
from halfspaces.estimators.answers import Answers
from halfspaces.estimators.calibration import check_class_weight
from halfspaces.estimators.ledger import Ledger
from halfspaces.estimators.online import Online
from halfspaces.estimators.reading import Reader
from halfspaces.estimators.recipe import Model, Recipe
from halfspaces.estimators.scores import Scores
from halfspaces.estimators.sheets import hand_out, pool_of, take_in
from halfspaces.estimators.stream import Stream
from halfspaces.estimators.tables import as_table, finite_rows
from halfspaces.learner import Learner
from halfspaces.migration.active_classifier import upgraded

FEWEST_PER_CLASS = 10  # without a budget, `fit` needs room for this many labels of each class


class ActiveClassifier(ClassifierMixin, BaseEstimator):
    """A linear classifier that chooses which labels to read.

    `fit`, `query` with `partial_fit`, and `ask` with `tell` all teach the same model. In each of them,
    None, NaN, `pd.NA` and blank text mean "no label".

    learner: a shipped learner's name, the path of a Python file or a subclass of `Learner`.
    settings: the learner's keyword arguments.
    online: True runs the learner `BayesPoint`, in bounded memory. By default its posterior is refitted to
        all the labels instead. Every other learner is always online.
    max_labels: the budget. It also counts the labels that `ask` has requested and `tell` has not yet given.
    rescale: False keeps the features' relative sizes.
    shuffle: False makes `fit` pass once over the rows, in the order given.
    classes: needed only to predict before any label, or to keep asking until each has been seen.
    class_weight: the cost of a mistake on each class: "auto" (more if rare), "balanced", None or a dict.
    warm_start: True makes `fit` go on from the labels that the model has.

    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> model = ActiveClassifier(max_labels=40, random_state=0).fit(X, y)
    >>> model.n_labels_, model.score(X, y) > 0.95
    (40, True)
    """

    _recipe: Recipe
    _model: Model
    _ledger: Ledger
    _stream: Stream

    def __init__(
        self,
        learner: str | os.PathLike | type[Learner] = "bayes-point",
        *,
        settings: dict[str, Any] | None = None,
        online: bool = False,
        max_labels: int | None = None,
        fit_intercept: bool = True,
        rescale: bool = True,
        shuffle: bool = True,
        classes: ArrayLike | None = None,
        class_weight: str | dict[Any, float] | None = "auto",
        warm_start: bool = False,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.learner, self.settings, self.online, self.max_labels = learner, settings, online, max_labels
        self.fit_intercept, self.rescale, self.shuffle = fit_intercept, rescale, shuffle
        self.classes, self.class_weight = classes, class_weight
        self.warm_start, self.random_state = warm_start, random_state

    def fit(
        self, X: Any, y: ArrayLike | Callable[[int], Any], sample_weight: ArrayLike | None = None
    ) -> Self:
        """Choose rows and read their labels. `y` holds them, or is a function of the row's position.

        Of an array, only the set of classes, which rows have a label, and the labels of the rows that it
        asks about affect the model.
        """
        features = finite_rows(X, fewest=1)
        mass = masses(sample_weight, features.shape[0])
        oracle: Callable[[int], Any] | list
        answers = self._answers(afresh=not self.warm_start)
        if callable(y):
            oracle, classes = lambda row: answers.one(y(row)), set()
        else:
            oracle = answers.column(y, features.shape[0])
            classes = {label for label, weight in zip(oracle, mass, strict=True) if weight} - {None}
            if not classes:
                raise InputError("y has no label: every one is missing")
            answers.warn_of_minus_one()
        budget, n_rows = self._budget(), int(np.count_nonzero(mass))
        wanted = FEWEST_PER_CLASS * len(classes) if budget is None else budget
        self._prepare(X, features, classes, n_labels=min(wanted, n_rows), afresh=not self.warm_start)
        self._ledger.n_seen += n_rows
        Reader(self._model, self._ledger, oracle, budget).read(features, sample_weight, self.shuffle)
        check_class_weight(self.class_weight, self._model.classes)
        if classes and self.classes is None:  # a class with a label rests on that, so a slip can be corrected
            self._model.expect(classes - set(self._model.seen), copy(self.class_weight))
        return self

    def partial_fit(self, X: Any, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Take a sheet of labels, which may have gaps. A row counts once, and a new label corrects the old.

        A row without a label is skipped if it had been asked about: `query` then leaves it out.

        >>> ActiveClassifier().partial_fit([[0], [1], [9]], ["low", None, "high"]).predict([[8]]).tolist()
        ['high']
        """
        features, answers = finite_rows(X), self._answers()
        expected = [] if classes is None else [answers.one(label) for label in labels(classes)[0]]
        answers.complete |= bool(expected)
        if not (column := answers.column(y, features.shape[0])):
            return self
        answers.warn_of_minus_one()
        self._prepare(
            X, features, expected, coming=answers.classes, n_labels=self._count_with(features, column)
        )
        self._model.observe(pool_of(self._model, self._ledger, features))
        if take_in(self._model, self._ledger, features, column) or not self._ledger.n_seen:
            self._ledger.n_seen += len(column)
        return self

    def query(self, X: Any, n: int = 10) -> np.ndarray:
        """The positions of the n rows of X to label next, best first. Pass their labels to `partial_fit`.

        It leaves out copies, and rows already labelled or skipped. It gives fewer when those or the budget
        run out.

        >>> X, model = np.arange(100.0)[:, None], ActiveClassifier(random_state=0)
        >>> for _ in range(5):
        ...     rows = model.query(X, n=4)
        ...     model = model.partial_fit(X[rows], X[rows, 0] > 70)
        >>> model.score(X, X[:, 0] > 70) > 0.95
        True
        """
        if not (isinstance(n, Integral) and n >= 0):
            raise InputError(f"n must be a whole number ≥ 0, not {n!r}")
        if not (features := finite_rows(X)).shape[0]:
            return np.zeros(0, int)
        self._prepare(X, features)
        return hand_out(self._model, self._ledger, features, n, self._budget())

    def ask(self, x: Any) -> bool:
        """Show it one row of a stream. If it wants the label, pass that to `tell`, now or later."""
        row = self._one_row(x := as_table(x))
        self._prepare(x, row)
        return self._stream.ask(row, self._budget())

    def tell(self, x: Any, y: Any) -> Self:
        """Give or correct one row's label, asked for or not. A missing label skips a row asked for."""
        label, row = self._answers().one(y), self._one_row(x := as_table(x))
        self._prepare(x, row, n_labels=self._count_with(row, [label]))
        self._stream.tell(row, label)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for the second of two classes, or else each class's worst margin against another."""
        features = self._to_predict(X)
        margins = self._scores().decisions(features)
        return margins[:, 1] if len(self.classes_) <= 2 else margins

    def predict(self, X: Any) -> np.ndarray:
        """Labels as they were given. Before any label it predicts the first of `classes`."""
        if not self.__sklearn_is_fitted__() and self.classes is not None:
            return np.repeat(self._declared()[:1], finite_rows(X).shape[0])
        scores = self.decision_function(X)
        return self._known_classes()[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy on the rows that have a label."""
        predicted = self.predict(X)
        column = Answers(predicted[:1].tolist(), complete=False).column(y, len(predicted))
        weights = masses(sample_weight, len(column)) * [label is not None for label in column]
        if not weights.any():
            raise InputError("y has no label: every one is missing")
        return float(np.average(predicted.astype(object) == np.array(column, object), weights=weights))

    @available_if(lambda self: Recipe.of(self).has_posterior)
    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each of `classes_`, weighted by `class_weight`. `predict` takes the largest."""
        if not self.__sklearn_is_fitted__() and self.classes is not None:
            count = len(self._declared())
            return np.full((finite_rows(X).shape[0], count), 1 / count)
        features = self._to_predict(X)
        if len(self._known_classes()) == 1:
            return np.ones((features.shape[0], 1))
        return self._scores().probabilities(features)

    @property
    def classes_(self) -> np.ndarray:
        return np.array(self._model.classes)

    @property
    def n_labels_(self) -> int:
        return self._ledger.n_labels

    @property
    def n_seen_(self) -> int:
        return self._ledger.n_seen

    @property
    def asked_(self) -> list[int]:
        return self._ledger.asked

    @property
    def labels_(self) -> list[Any]:
        return self._ledger.labels

    @property
    def skipped_(self) -> list[int]:
        return self._ledger.skipped

    @property
    def coef_(self) -> np.ndarray:
        return self._scores().linear()[0]

    @property
    def intercept_(self) -> np.ndarray:
        return self._scores().linear()[1]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state if "online" in state else upgraded(state))

    def _prepare(
        self,
        X: Any,
        features: Matrix,
        expected: Collection = (),
        *,
        coming: Collection = (),
        n_labels: int = 0,
        afresh: bool = False,
    ) -> None:
        """Begin, or go on with the labels so far. Everything is checked before anything changes.

        `expected` are all the classes, if this call knows them, and `coming` are those that it brings.
        """
        recipe, begins = Recipe.of(self), afresh or not self.__sklearn_is_fitted__()
        if begins:
            seed = int(check_random_state(self.random_state).randint(2**31))
            model = recipe.new_model(features.shape[1], seed)
        else:
            recipe.check_unchanged(self._recipe)
            validate_data(self, X, reset=False, skip_check_array=True)
            model = self._model
        expected = self._declared() or expected or model.expected
        classes = {*expected, *model.seen, *coming}
        check_class_weight(self.class_weight, classes if expected or coming else ())
        recipe.check_weighs(self.class_weight)
        recipe.check_size(n_labels, features.shape[1], classes)
        model.expect(expected, copy(self.class_weight))
        if begins:
            self._begin(X, recipe, model)

    def _begin(self, X: Any, recipe: Recipe, model: Model) -> None:
        if self.__sklearn_is_fitted__() and (paid := self._ledger.n_paid):
            message = f"fit forgets the {paid} label(s) given so far; warm_start=True would keep them"
            warnings.warn(message, stacklevel=4)
        validate_data(self, X, skip_check_array=True)
        self._recipe, self._model, self._ledger = recipe, model, Ledger()
        self._stream = Stream(model, self._ledger)

    def _budget(self) -> int | None:
        if not (self.max_labels is None or (isinstance(self.max_labels, Integral) and self.max_labels >= 0)):
            raise InputError(f"max_labels must be None or a whole number ≥ 0, not {self.max_labels!r}")
        return self.max_labels

    def _declared(self) -> list:
        return [] if self.classes is None else labels(self.classes)[0].tolist()

    def _answers(self, afresh: bool = False) -> Answers:
        known = self._model.classes if self.__sklearn_is_fitted__() and not afresh else []
        return Answers(self._declared() or known, complete=self.classes is not None)

    def _count_with(self, features: Matrix, column: list) -> int:
        """How many labels it would have with these."""
        ledger = self._ledger if self.__sklearn_is_fitted__() else Ledger()
        return ledger.n_labels + ledger.growth(ledger.news(ledger.keys(features), column))

    def _scores(self) -> Scores | Online:
        """Under the present `class_weight`, which needs no new labels to take effect."""
        check_class_weight(self.class_weight, self._model.classes)
        self._model.expect(self._model.expected, copy(self.class_weight))
        return self._model.scores

    def _known_classes(self) -> np.ndarray:
        if not self._model.classes:
            raise NotFittedError("no class is known yet: tell it a label, or pass classes=[...]")
        return self.classes_

    def _one_row(self, x: Any) -> Matrix:
        row = finite_rows(x, first_row=getattr(self, "n_seen_", 0))
        if row.shape[0] != 1:
            raise InputError(f"expected one row, not {row.shape[0]}")
        return row

    def _to_predict(self, X: Any) -> Matrix:
        check_is_fitted(self)
        features = finite_rows(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        return features

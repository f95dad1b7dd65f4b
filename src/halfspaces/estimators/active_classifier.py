"""Any learner as a scikit-learn classifier, for a table or a live stream. See docs/active-classifier.md."""

import os
import warnings
from collections.abc import Callable, Sequence
from copy import copy
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from halfspaces.data.embedding import Embedding
from halfspaces.data.inputs import is_missing, labels, masses, refuse_nan, targets
from halfspaces.data.rows import Matrix, digests, stacked
from halfspaces.errors import InputError
from halfspaces.estimators.calibration import check_class_weight
from halfspaces.estimators.online import CALIBRATION_ROWS, Online
from halfspaces.estimators.pairwise import Pairwise, class_of
from halfspaces.estimators.pool import Pool
from halfspaces.estimators.posterior import DEFAULTS, Posterior, most_labels
from halfspaces.estimators.reading import Ledger, Reader
from halfspaces.estimators.row_order import stream_order
from halfspaces.learner import Learner
from halfspaces.learners.bayes_point import BayesPoint
from halfspaces.migration.active_classifier import upgraded
from halfspaces.runtime.catalog import checked_settings
from halfspaces.stats.seeds import generator

FEWEST_PER_CLASS = 10  # without a budget, `fit` needs room for this many labels of each class


class ActiveClassifier(ClassifierMixin, BaseEstimator):
    """A linear classifier that chooses which labels to read.

    learner: a shipped learner's name, the path of a Python file or a subclass of `Learner`.
    settings: the learner's keyword arguments.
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

    _model: Posterior | Online
    _ledger: Ledger
    _early_rows: list[Matrix] | None  # of a stream, until its scales have settled
    _declined: int | None  # the digest of the row that `ask` has just declined

    def __init__(
        self,
        learner: str | os.PathLike | type[Learner] = "bayes-point",
        *,
        settings: dict[str, Any] | None = None,
        max_labels: int | None = None,
        fit_intercept: bool = True,
        rescale: bool = True,
        shuffle: bool = True,
        classes: ArrayLike | None = None,
        class_weight: str | dict[Any, float] | None = "auto",
        warm_start: bool = False,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.learner, self.settings, self.max_labels = learner, settings, max_labels
        self.fit_intercept, self.rescale, self.shuffle = fit_intercept, rescale, shuffle
        self.classes, self.class_weight = classes, class_weight
        self.warm_start, self.random_state = warm_start, random_state

    def fit(
        self, X: Any, y: ArrayLike | Callable[[int], Any], sample_weight: ArrayLike | None = None
    ) -> Self:
        """Choose rows and read their labels. `y` holds them, or is a function of the row's position.

        Of an array, only the set of classes and the labels of the rows in `asked_` affect the model.
        A function may answer None, to skip a row.
        """
        features = _finite(X)
        mass = masses(sample_weight, features.shape[0])
        if callable(y):
            oracle, classes = y, []
        else:
            names, index = targets(y, features.shape[0])
            oracle, classes = names[index].item, self._classes_among(names[np.unique(index[mass > 0])])
        self._check_parameters(classes)
        if self.shuffle:
            wanted = FEWEST_PER_CLASS * len(classes) if self.max_labels is None else self.max_labels
            self._check_size(min(wanted, int(np.count_nonzero(mass))), features.shape[1], classes)
        resumes = self.warm_start and self.__sklearn_is_fitted__()
        self._prepare(X, features, classes, refitting=self.shuffle or resumes, afresh=not resumes)
        model, ledger = self._model, self._ledger
        ledger.n_seen += int(np.count_nonzero(mass))
        self._early_rows = None

        def checked(row: int) -> Any:
            return self._label(oracle(row), [*model.classes, *ledger.labels[-1:]])

        reader = Reader(checked, callable(y), self.max_labels, ledger)
        if isinstance(model, Posterior) and self.shuffle:
            reader.from_pool(model, self._pool(features, mass))
        else:
            order = stream_order(features, sample_weight, self.shuffle, generator(model.seed, "order"))
            reader.in_order(model, features, order)
        return self

    def partial_fit(self, X: Any, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Add labels that you already have. A label of None skips its row, which `query` then leaves out.

        >>> ActiveClassifier().partial_fit([[0], [1], [9]], ["low", None, "high"]).predict([[8]]).tolist()
        ['high']
        """
        features = _finite(X, fewest_rows=0)
        if (given := np.asarray(y, dtype=object)).shape[:1] != features.shape[:1]:
            raise InputError(f"X has {features.shape[0]} points, but y has shape {given.shape}")
        known = self._model.classes if self.__sklearn_is_fitted__() else []
        known = [*known, *([] if classes is None else labels(classes)[0].tolist())]
        answers = []
        for row, one in enumerate(given):
            try:
                answers.append(label := self._label(one, known))
            except InputError as error:
                raise InputError(f"row {row} of y: {error}") from None
            if label is not None and label not in known:
                known.append(label)
        if not answers:
            return self
        known = self._classes_among(known, declared=classes is not None)
        count = getattr(self, "n_labels_", 0) + sum(label is not None for label in answers)
        self._check_size(count, features.shape[1], known)
        self._prepare(X, features, known, refitting=True)
        self._model.observe(features)
        self._ledger.n_seen += len(answers)
        self._teach(features, answers)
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
        if not (features := _finite(X, fewest_rows=0)).shape[0]:
            return np.zeros(0, int)
        self._prepare(X, features, [], refitting=True)
        pool = self._pool(features, np.ones(features.shape[0]))
        count = int(min(n, self._ledger.remaining(self.max_labels)))
        rng, model = generator(self._model.seed, "query", len(self._ledger.known)), self._model
        if isinstance(model, Posterior):
            view = model.facing(pool.features, pool.weights)
            return pool.rows[pool.choose(view, view.prior.lengths(pool.features), count, rng)]
        if not self.n_labels_:
            model.observe(pool.features)
        return pool.rows[model.choose(pool.features, rng.permutation(np.flatnonzero(pool.free)), count)]

    def ask(self, x: Any) -> bool:
        """Show it one row of a stream. If it wants the label, pass that to `tell`, now or later."""
        row = self._stream_row(x)
        if isinstance(self._model, Online) and self._model.learners.picks_from_pool:
            name = self._model.learners.cls.__name__
            raise InputError(f"{name} picks points from a pool, so use fit or query, not ask")
        self._see(row)
        key = digests(row).item()
        wanted = bool(
            self._ledger.remaining(self.max_labels)
            and key not in self._ledger.known
            and self._model.asks(row)
        )
        if wanted:
            self._ledger.n_awaited += 1
            self._ledger.awaited.add(key)
            self._ledger.known.add(key)
        self._declined = None if wanted else key
        return wanted

    def tell(self, x: Any, y: Any) -> Self:
        """Give it the label of one row, whether or not it asked. None skips the row, at no cost."""
        label = self._label(y, self._model.classes if self.__sklearn_is_fitted__() else [])
        row = self._stream_row(x)
        key, ledger = digests(row).item(), self._ledger
        if key == self._declined and key not in ledger.awaited:  # `ask` has just counted it
            self._declined = None
        elif ledger.n_awaited:
            ledger.n_awaited -= 1
            ledger.awaited.discard(key)
        else:
            self._see(row)
        self._teach(row, [label])
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for the second of two classes, or else each class's worst margin against another."""
        features = self._to_predict(X)
        margins = self._model.decisions(features)
        return margins[:, 1] if len(self.classes_) <= 2 else margins

    def predict(self, X: Any) -> np.ndarray:
        """Labels as they were given. Before any label it predicts the first of `classes`."""
        if not self.__sklearn_is_fitted__() and self.classes is not None:
            return np.repeat(self._declared()[:1], _finite(X, fewest_rows=0).shape[0])
        scores = self.decision_function(X)
        return self._known_classes()[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]

    def _has_posterior(self) -> bool:
        return self.learner is BayesPoint or self.learner == "bayes-point"

    @available_if(_has_posterior)
    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each of `classes_`. `class_weight` moves `predict`, and not these."""
        if not self.__sklearn_is_fitted__() and self.classes is not None:
            count = len(self._declared())
            return np.full((_finite(X, fewest_rows=0).shape[0], count), 1 / count)
        features = self._to_predict(X)
        if len(self._known_classes()) == 1:
            return np.ones((features.shape[0], 1))
        return self._model.probabilities(features)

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
        return self._model.linear()[0]

    @property
    def intercept_(self) -> np.ndarray:
        return self._model.linear()[1]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state if "warm_start" in state else upgraded(state))

    def _teach(self, features: Matrix, answers: Sequence) -> None:
        self._ledger.known.update(digests(features).tolist())
        if rows := [row for row, label in enumerate(answers) if label is not None]:
            self._model.teach(features[rows], [answers[row] for row in rows])
            self._ledger.n_labels += len(rows)
            self._ledger.n_paid += len(rows)

    def _pool(self, features: Matrix, mass: np.ndarray) -> Pool:
        pool = Pool(features, mass, self._model.scaling["intercept"], generator(self._model.seed, "pool"))
        pool.exclude(self._ledger.known)
        return pool

    def _see(self, row: Matrix) -> None:
        """Count a new row. Early in a stream, rescale and relearn each time that the count has doubled."""
        self._ledger.n_seen += 1
        if self._early_rows is None:
            return
        self._early_rows.append(row.copy())
        if len(self._early_rows).bit_count() == 1:
            self._model.observe(stacked(self._early_rows))
        if len(self._early_rows) == CALIBRATION_ROWS:
            self._early_rows = None

    def _prepare(
        self, X: Any, features: Matrix, classes: Sequence, *, refitting: bool, afresh: bool = False
    ) -> None:
        """Begin, or go on with the labels so far. Everything is checked before anything is forgotten."""
        if afresh or not self.__sklearn_is_fitted__():
            self._begin(X, features, classes, refitting)
            return
        validate_data(self, X, reset=False, skip_check_array=True)
        classes = labels(np.array([*self._model.classes, *classes], dtype=object))[0].tolist()
        self._check_parameters(classes)
        model = self._model
        if isinstance(model, Online) and model.kept is not None and self._refits(refitting):
            self._model = self._new_model(features, classes, model.seed, refitting)
            if model.kept:
                self._model.teach(*model.kept_labels())
        if isinstance(self._model, Posterior):
            self._model.class_weight = copy(self.class_weight)
        elif self._refits(False):
            raise InputError("this stream has not kept its labels, so class_weight cannot be set now")
        self._model.expect(classes)

    def _begin(self, X: Any, features: Matrix, classes: Sequence, refitting: bool) -> None:
        classes = self._declared() or classes
        self._check_parameters(classes)
        seed = int(check_random_state(self.random_state).randint(2**31))
        model = self._new_model(features, classes, seed, refitting)
        if self.__sklearn_is_fitted__() and (paid := self._ledger.n_paid):
            message = f"fit forgets the {paid} label(s) given so far; warm_start=True would keep them"
            warnings.warn(message, stacklevel=4)
        validate_data(self, X, skip_check_array=True)
        self._model = model
        self._ledger = Ledger()
        self._declined = None
        self._early_rows = []

    def _refits(self, wanted: bool) -> bool:
        """Whether to keep the labels and refit a posterior. Only that can weigh the classes."""
        return self._has_posterior() and (wanted or self.class_weight not in ("auto", None))

    def _new_model(
        self, features: Matrix, classes: Sequence, seed: int, refitting: bool
    ) -> Posterior | Online:
        scaling = {"intercept": bool(self.fit_intercept), "rescale": bool(self.rescale)}
        settings = self.settings or {}
        if self._refits(refitting):
            checked = checked_settings(BayesPoint, settings)
            given = {name: checked[name] for name in DEFAULTS if name in settings}
            return Posterior(features[:1], given, self.class_weight, scaling, seed, classes)
        embedding = Embedding.of(features, np.arange(1), **scaling)
        return Online(Pairwise(self.learner, settings, embedding.dim, seed, classes), embedding, scaling)

    def _check_parameters(self, classes: Sequence) -> None:
        learner = class_of(self.learner)
        if not (self.max_labels is None or (isinstance(self.max_labels, Integral) and self.max_labels >= 0)):
            raise InputError(f"max_labels must be None or a whole number ≥ 0, not {self.max_labels!r}")
        if not isinstance(self.settings or {}, dict):
            raise InputError(
                f"settings must be a dict of the learner's keyword arguments, not {self.settings!r}"
            )
        check_class_weight(self.class_weight, classes)
        if self.class_weight not in ("auto", None) and not self._has_posterior():
            raise InputError(
                f"class_weight needs probabilities, which {learner.__name__} lacks: use bayes-point"
            )

    def _check_size(self, n_labels: int, width: int, classes: Sequence) -> None:
        if self._has_posterior() and n_labels > (limit := most_labels(len(classes), width)):
            raise InputError(
                f"with {max(len(classes), 2):,} classes and {width:,} features it can refit to {limit:,} "
                f"labels, not {n_labels:,}: set a lower max_labels, or fit with shuffle=False"
            )

    def _declared(self) -> list:
        return [] if self.classes is None else labels(self.classes)[0].tolist()

    def _known_classes(self) -> np.ndarray:
        if not self._model.classes:
            raise NotFittedError("no class is known yet: tell it a label, or pass classes=[...]")
        return self.classes_

    def _classes_among(self, names: Any, declared: bool = False) -> list:
        classes = sorted({self._label(name) for name in names})
        is_suspect = classes[:1] == [-1] and classes not in ([-1], [-1, 1])
        if is_suspect and self.classes is None and not declared:
            warnings.warn(
                "-1 is taken as a class. If it marks unlabelled rows, give only the labelled ones to "
                "partial_fit; if it is a class, list it in classes=[...]",
                stacklevel=3,
            )
        return classes

    def _label(self, y: Any, others: Sequence = ()) -> Any:
        """One label as a Python value, if it can stand beside the `others`. None stays None."""
        if np.size(y) != 1:
            raise InputError(f"expected one label, not {np.size(y)}")
        if (label := np.asarray(y).item()) is None:
            return None
        if is_missing(label):
            raise InputError("the label is missing; to skip a row, give None")
        if label in others:
            return label
        labels(np.array([label, *others[:1]], dtype=object))
        if isinstance(label, float) and label % 1:
            raise InputError(f"label {label} is continuous, not a class")
        if self.classes is not None and label not in self._declared():
            raise InputError(f"label {label!r} is not among classes={self._declared()}")
        return label

    def _stream_row(self, x: Any) -> Matrix:
        """One checked row, as a matrix. The first row begins the stream."""
        if hasattr(x, "to_frame"):
            x = x.to_frame().T
        elif np.ndim(x) < 2:
            x = x.reshape(1, -1) if sparse.issparse(x) else np.reshape(x, (1, -1))
        row = _finite(x, first_row=getattr(self, "n_seen_", 0))
        if row.shape[0] != 1:
            raise InputError(f"expected one row, not {row.shape[0]}")
        if not self.__sklearn_is_fitted__():
            self._begin(x, row, [], refitting=False)
        validate_data(self, x, reset=False, skip_check_array=True)
        return row

    def _to_predict(self, X: Any) -> Matrix:
        check_is_fitted(self)
        features = _finite(X, fewest_rows=0)
        validate_data(self, X, reset=False, skip_check_array=True)
        return features


def _finite(X: Any, fewest_rows: int = 1, first_row: int = 0) -> Matrix:
    """X as a dense array of floats, or a CSR array that stores each nonzero once."""
    matrix = check_array(X, "csr", dtype=float, ensure_all_finite=False, ensure_min_samples=fewest_rows)
    if sparse.issparse(matrix):
        matrix = sparse.csr_array(matrix, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    refuse_nan(matrix, "X", range(first_row, first_row + matrix.shape[0]))
    return matrix

"""A scikit-learn classifier that learns from similarities to landmarks."""

import inspect
from traceback import walk_stack
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from halfspaces.data import inputs
from halfspaces.data.names import matched
from halfspaces.errors import InputError, unknown
from halfspaces.estimators.landmarks import LandmarkEstimator, check_factor, not_with_a_matrix
from halfspaces.similarity.landmark_learners import LEARNERS, NEED_LABELLED_LANDMARKS, Task
from halfspaces.similarity.named import Named
from halfspaces.similarity.points import Points, as_floats, chunks, distinct, is_empty, lie_far_apart, sample
from halfspaces.similarity.units import in_better_units


class LandmarkClassifier(ClassifierMixin, LandmarkEstimator):
    """Maps x to its similarities to some landmarks, and learns a separator there, one class against the rest.

    similarity: a name in `NAMED`; "precomputed"; a callable K(point, landmark); or a list of these.
    n_landmarks: how many to draw; None, or more than there are, takes every candidate.
    learner: "l1-hinge", "winnow", "averaging" or "kernel-perceptron".
    l1_bound: on the weights of the first two. A larger one fits more closely.
    width: multiplies the scale that a named similarity takes from the landmarks.

    Columns of very uneven scales are standardised only if the labels show that to be clearly better.

    After `fit`: `classes_`, `landmarks_`, their rows `landmark_indices_`, `n_labels_` (the labels used),
    `scales_` (each similarity's largest size, which divides it), `weights_[score, similarity, landmark]`.

    >>> words = ["cat", "cart", "dog", "dig"]
    >>> shared = lambda a, b: len(set(a) & set(b)) / len(set(a) | set(b))
    >>> LandmarkClassifier(shared).fit(words, [2, 2, 7, 7]).predict(["dug"])
    array([7])
    """

    def __init__(
        self,
        similarity: Any = "gaussian",
        n_landmarks: int | None = 200,
        *,
        learner: str = "l1-hinge",
        l1_bound: float = 100.0,
        width: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.similarity = similarity
        self.n_landmarks = n_landmarks
        self.learner = learner
        self.l1_bound = l1_bound
        self.width = width
        self.random_state = random_state

    def fit(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, unlabelled: Any = None
    ) -> Self:
        """Draw the landmarks from `unlabelled` if it is given, and then X may be empty; or else from X.

        A Pipeline with earlier steps must route `unlabelled` through them, by its `transform_input`.
        """
        with self._draft() as draft:
            draft._fit(X, y, sample_weight, unlabelled)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for each class, or for two classes the score of the second."""
        check_is_fitted(self)
        X = self._points(X, "X")
        scores = np.zeros((X.shape[0], len(self.weights_)))
        for k, scale in enumerate(self.scales_):
            used = np.flatnonzero(self.weights_[:, k].any(axis=0))
            weights = self.weights_[:, k, used].T / scale
            for rows, points in chunks(X, len(used)) if len(used) else ():
                scores[rows] += self._compare(k, points, range(len(scores))[rows], used) @ weights
        return scores[:, 0] if len(self.weights_) == 1 else scores

    def predict(self, X: Any) -> np.ndarray:
        """The class of each point, or None while no label has been seen."""
        scores = self.decision_function(X)
        if not len(self.classes_):
            return np.full(len(scores), None)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]

    def _fit(self, X: Any, y: Any, sample_weight: Any, unlabelled: Any) -> None:
        self._check_learner(unlabelled)
        if is_empty(X) and unlabelled is None:
            raise InputError("X has no points; for a cold start, pass `unlabelled` too")
        if self._precomputed:
            X, y, sample_weight = matched(X, y=y, sample_weight=sample_weight)
        X = np.zeros((0, 0)) if is_empty(X) else self._points(X, "X", reset=True)
        rows, labels, mass = self._labelled(X, y, sample_weight)
        rng = self._generator()
        pool = None if unlabelled is None else self._points(unlabelled, "unlabelled", reset=not X.shape[0])
        if pool is None:
            order = rng.permutation(len(rows))
            firsts = order[np.unique(labels[order], return_index=True)[1]]  # no class goes without
            drawn = np.sort(np.r_[firsts, order[~np.isin(order, firsts)]][: self.n_landmarks])
            self._set_landmarks(X, rows[drawn])
            if self.learner in NEED_LABELLED_LANDMARKS:
                rows, labels, mass = rows[drawn], labels[drawn], mass[drawn]
                self.n_labels_ = len(rows)
        else:
            self._draw_landmarks(pool, rng)
        if len(self.classes_) > 1 and any(isinstance(one, Named) for one in self.similarities_):
            places, points = sample(X, rows)
            if pool is not None and lie_far_apart(points, sample(pool, np.arange(pool.shape[0]))[1]):
                raise InputError(
                    "`unlabelled` lies far from all of X: scale or transform both in the same way"
                )
            self._choose_units(points, labels[places], mass[places])
        features = self._features(X, rows)
        largest = np.maximum(features.max(axis=(0, 2), initial=0), -features.min(axis=(0, 2), initial=0))
        self.scales_ = np.where(largest > 1e-100, largest, 1.0)
        features /= self.scales_[:, None]
        positives = range(len(self.classes_) == 2, len(self.classes_)) if len(self.classes_) > 1 else ()
        tasks = (
            Task(features, np.where(labels == c, 1.0, -1.0), mass, self.l1_bound, rng) for c in positives
        )
        weights = [LEARNERS[self.learner](task) for task in tasks] or [np.zeros(features.shape[1:])]
        self.weights_ = np.reshape(weights, (-1, *features.shape[1:]))

    def _choose_units(self, X: np.ndarray, labels: np.ndarray, mass: np.ndarray) -> None:
        landmarks = as_floats(self.landmarks_)
        for k, given in enumerate(self.similarities_):
            if isinstance(given, Named):
                self.similarities_[k] = in_better_units(given, self.width, landmarks, X, labels, mass)

    def _check_learner(self, unlabelled: Any) -> None:
        if str(self.learner) not in LEARNERS:
            raise unknown("learner", str(self.learner), LEARNERS)
        if unlabelled is not None and self._precomputed:
            raise not_with_a_matrix("unlabelled points")
        if unlabelled is not None and self.learner in NEED_LABELLED_LANDMARKS:
            raise InputError(f"the {self.learner} learner needs labelled landmarks, not `unlabelled`")
        if unlabelled is not None and _skipped_a_pipeline(unlabelled):
            raise InputError(
                "`unlabelled` skipped the Pipeline's earlier steps: enable metadata routing, and use "
                "set_fit_request(unlabelled=True) and Pipeline(..., transform_input=['unlabelled'])"
            )
        check_factor("l1_bound", self.l1_bound)

    def _labelled(self, X: Points, y: Any, weights: ArrayLike | None) -> tuple[np.ndarray, ...]:
        """The rows that carry weight, the index of each one's class, and their masses."""
        classes, labels = inputs.targets(y, X.shape[0])
        mass = inputs.masses(weights, len(labels))
        rows = np.flatnonzero(mass)
        present, labels = np.unique(labels[rows], return_inverse=True)
        self.classes_, self.n_labels_, mass = classes[present], len(rows), mass[rows]
        if len(rows) and not self._precomputed and all(isinstance(one, str) for one in self._listed):
            kept, mass = distinct(X[rows], labels, mass)
            rows, labels = rows[kept], labels[kept]
        return rows, labels, mass


def _skipped_a_pipeline(unlabelled: Any) -> bool:
    """Whether a Pipeline among the callers handed these points on without transforming them.

    The values cannot tell, since a rotation keeps their scale and honest points may be shifted.
    """
    for frame, _ in walk_stack(inspect.currentframe()):
        if not frame.f_code.co_name.startswith("fit"):
            continue
        call = inspect.getargvalues(frame)
        pipeline, given = call.locals.get("self"), call.locals.get(call.keywords or "", {})
        if not isinstance(pipeline, Pipeline) or "unlabelled" in (pipeline.transform_input or ()):
            continue
        transforms = any(step not in (None, "passthrough") for _, step in pipeline.steps[:-1])
        # Routing may rename the argument, and cross-validation may slice its value.
        if transforms and any(key.endswith("unlabelled") or given[key] is unlabelled for key in given):
            return True
    return False

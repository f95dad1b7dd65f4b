"""Learners of halfspaces that share one stream of labels, of any number of classes."""

import itertools
import os
from collections.abc import Collection
from typing import Any

import numpy as np

from halfspaces.data.embedding import Embedding
from halfspaces.errors import InputError
from halfspaces.estimators.scan import ROUNDING
from halfspaces.learner import Learner, Vector
from halfspaces.runtime.catalog import checked_settings, file_of, learner_class
from halfspaces.stats.seeds import generator

# With a narrower band, a few wrong early labels on clustered data can leave no point to ask about.
CAUTIOUS = {"halfspaces.learners.bayes_point": {"noise": 0.1, "softness": 0.3, "width": 1.0, "widen": False}}
MAX_WEIGHTS = 10**8  # classes² × features


def class_of(learner: Any) -> type[Learner]:
    if isinstance(learner, str | os.PathLike):
        return learner_class(str(os.fspath(learner)))
    if not (isinstance(learner, type) and issubclass(learner, Learner)):
        raise InputError(f"learner must be a name, a path or a subclass of Learner, not {learner!r}")
    return learner


class Pairwise(Learner):
    """A learner for each pair of classes. A point's class is the one whose worst margin is best.

    `learner` is a name, a path or a class. More `classes` may turn up in the labels.
    """

    band, v = 1.0, np.zeros(0)  # it has no one boundary, so every row is offered

    def __init__(self, learner: Any, settings: dict[str, Any], dim: int, seed: int) -> None:
        self.dim, self.seed, self.cls = dim, seed, class_of(learner)
        is_file = isinstance(learner, str | os.PathLike) and str(os.fspath(learner)).endswith(".py")
        self.file = str(file_of(str(os.fspath(learner)))) if is_file else None
        # Real labels are noisy: a setting that is not given takes the middle of the learner's grid for that.
        middle = {name: values[len(values) // 2] for name, values in self.cls.noisy_tuning.items()}
        self.settings = checked_settings(
            self.cls, middle | CAUTIOUS.get(self.cls.__module__, {}) | settings, dim
        )
        self.classes: list[Any] = []
        self.seen: list[Any] = []  # the classes that have turned up, in that order
        self.forget()

    def set_classes(self, classes: Collection) -> None:
        if len(classes) ** 2 * self.dim > MAX_WEIGHTS:
            raise InputError(
                f"{len(classes)} classes are too many: classes² × features may be {MAX_WEIGHTS:,}"
            )
        self.classes = sorted(classes)

    def forget(self) -> None:
        #: The learner (i, j), for i < j, takes the i-th class seen as +1 and the j-th as −1.
        self.learners: dict[tuple[int, int], Learner] = {}
        self.normals = np.zeros((0, 0, self.dim))  # [i, j] points towards i and away from j

    def __reduce__(self) -> tuple:
        return _blank, (self.file,), self.__dict__

    @property
    def picks_from_pool(self) -> bool:
        return self.cls.choose is not Learner.choose

    def asks(self, x: Vector) -> bool:
        self.asker: Learner | None = None
        # Until every class has shown itself, a boundary says nothing about where the missing ones lie.
        if len(self.seen) < max(len(self.classes), 2) or not x.any():
            return bool(x.any())
        leader = 0
        if len(self.seen) > 2:  # only the boundaries of the predicted class matter
            leader = int(self.worst_margins(x).argmax())
        for pair in self._pairs(leader):
            self.asker = self.learners.get(pair)
            if self.asker is None or self.asker.asks(x):
                return True
        return False

    def worst_margins(self, x: Vector) -> Vector:
        """Of each class against another, in the order of `seen`."""
        n = len(self.seen)
        return (self.normals[:n, :n] @ x + 2 * np.eye(n)).min(axis=1)

    def choose(self, x: Vector) -> Vector:
        return self.asker.choose(x) if self.asker else x

    def _pairs(self, i: int) -> list[tuple[int, int]]:
        return [(min(i, j), max(i, j)) for j in range(len(self.normals)) if j != i]

    def teach(self, x: Vector, label: Any) -> None:
        """The label goes to its class's learners, but not to one with x rightly placed outside its band."""
        self.set_classes({*self.classes, label})
        if not x.any():
            return
        if label not in self.seen:
            self.seen.append(label)
        if more := max(len(self.classes), 2) - len(self.normals):
            self.normals = np.pad(self.normals, [(0, more), (0, more), (0, 0)])
        for i, j in self._pairs(self.seen.index(label)):
            y = 1.0 if self.seen[i] == label else -1.0
            if (learner := self.learners.get((i, j))) is None:
                learner = self.learners[i, j] = self.cls(
                    self.dim, generator(self.seed, i, j), **self.settings
                )
                learner.start(x.copy(), y)
            elif y * (self.normals[i, j] @ x) <= learner.band + ROUNDING:
                learner.learn(x.copy(), y)
            if not np.isfinite(length := np.linalg.norm(learner.v)):
                raise FloatingPointError(f"the hypothesis of {self.cls.__name__} is no longer finite")
            self.normals[i, j] = learner.v / (length or 1.0)
            self.normals[j, i] = -self.normals[i, j]

    def linear(self, embedding: Embedding) -> tuple[np.ndarray, np.ndarray]:
        """Weights and intercepts on the features, for each pair of classes: positive for its second."""
        pairs = list(itertools.combinations(self.classes, 2)) or [(*self.classes, None, None)[:2]]
        normals, unopposed = np.zeros((len(pairs), self.dim)), np.zeros(len(pairs))
        for row, (first, second) in enumerate(pairs):
            if first in self.seen and second in self.seen:
                normals[row] = self.normals[self.seen.index(second), self.seen.index(first)]
            else:
                unopposed[row] = (second in self.seen) - (first in self.seen)
        weights, intercepts = embedding.linear(normals)
        return weights, intercepts + unopposed


def _blank(file: str | None) -> Pairwise:
    """Loads a user's learner file, so that a new process can unpickle the learners that follow."""
    if file:
        learner_class(file)
    return Pairwise.__new__(Pairwise)

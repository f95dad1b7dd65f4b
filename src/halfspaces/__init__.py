"""Perceptron-based active learning and learning with similarity functions, reproduced and audited."""

import sys
from importlib import import_module
from typing import Any

from halfspaces.migration.modules import OldPaths

sys.meta_path.append(OldPaths())

# Imported on first use, so that a job or a command pays only for the libraries it needs.
_HOME = {
    "ActiveClassifier": "halfspaces.estimators.active_classifier",
    "LandmarkClassifier": "halfspaces.estimators.landmark_classifier",
    "LandmarkFeatures": "halfspaces.estimators.landmark_features",
    "Learner": "halfspaces.learner",
    "Problem": "halfspaces.problem",
    "compare": "halfspaces.comparison.run",
    "goodness": "halfspaces.similarity.goodness",
    "guarantee": "halfspaces.guarantees.answer",
}
__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'halfspaces' has no attribute {name!r}")
    return getattr(import_module(_HOME[name]), name)

"""Finds the modules that saved models name, and that have moved since."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "halfspaces.active_classifier": "halfspaces.estimators.active_classifier",
    "halfspaces.embedding": "halfspaces.data.embedding",
    "halfspaces.pairwise": "halfspaces.estimators.pairwise",
    "halfspaces.similarity.classifier": "halfspaces.estimators.landmark_classifier",
}


class OldPaths:
    """An import hook under which an old name is the very same module as its new one."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])

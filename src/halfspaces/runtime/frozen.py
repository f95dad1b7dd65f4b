"""Finds what Numba would freeze into machine code: functions' code, and every value that they can read."""

import dis
import hashlib
import sys
import uuid
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.dispatcher import Dispatcher
from numba.core.typing.templates import builtin_registry

from halfspaces.runtime.fingerprint import fingerprint

LIBRARIES = {"builtins", "cmath", "math", "numba", "numpy", "operator", "_operator", "random", "scipy"}
_STRANGERS: dict[int, tuple[object, str]] = {}  # kept alive, so that no other object gets their ids


class Frozen:
    """The `key` is equal, in any process, only if these functions would compile to the same code."""

    def __init__(self, *functions: Any) -> None:
        self.names: set[str] = set()  # any of them may be an attribute of any module, which can be passed on
        while True:
            known = len(self.names)
            self.seen: list[Any] = []
            self.helpers: list[Any] = []  # each after those that it calls
            description = [self._describe(function) for function in functions]
            extensions = _extensions(len(builtin_registry.functions), len(builtin_registry.attributes))
            description += self._overloads([overload for name, overload in extensions if name in self.names])
            goes_by_names = extensions or any(isinstance(value, ModuleType) for value in self.seen)
            if len(self.names) == known or not goes_by_names:
                break
        self.key = hashlib.sha256(repr(description).encode()).hexdigest()

    def thaw(self) -> None:
        """Make Numba forget what it has compiled of the helpers, which may hold older values."""
        for helper in self.helpers:
            if isinstance(helper, Dispatcher):
                helper.recompile()
            else:
                helper._impl_cache.clear()

    def _describe(self, value: Any) -> object:
        if isinstance(value, (np.ndarray, np.generic)):
            return repr(value.dtype), value.shape, value.strides, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, Enum):
            return repr(value), self._describe(value.value)
        if value is None or isinstance(value, (int, float, complex, str, bytes)):
            return value
        if isinstance(value, (tuple, list)):
            return getattr(value, "_fields", None), [self._describe(item) for item in value]
        if isinstance(value, dict):
            return [(key, self._describe(item)) for key, item in value.items()]
        home = _home(value)
        if _is_library(value):
            self.names.add(name := getattr(value, "__name__", None) or repr(value))
            return home, name
        if home.startswith("halfspaces.") and not home.startswith("halfspaces.learners."):  # users add there
            return _source_of(home), getattr(value, "__qualname__", home)
        if isinstance(value, (FunctionType, ModuleType, Dispatcher)):
            return self.seen.index(value) if value in self.seen else self._contents(value)
        return _STRANGERS.setdefault(id(value), (value, uuid.uuid4().hex))[1]  # equal only to itself

    def _contents(self, value: Any) -> object:
        self.seen.append(value)
        if isinstance(value, ModuleType):
            return self._describe({n: getattr(value, n) for n in sorted(self.names) if hasattr(value, n)})
        if isinstance(value, Dispatcher):
            declared = None if value._can_compile else str(value.signatures)  # type: ignore[attr-defined]
            contents = self._describe((value.py_func, value.targetoptions, value.locals, declared))
            self.helpers.append(value)
            return contents
        code, names, global_names = _read(value.__code__)
        self.names |= names
        used = {name: value.__globals__[name] for name in sorted(global_names) if name in value.__globals__}
        enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
        parts = (used, enclosed, value.__defaults__, value.__kwdefaults__)
        contents = [self._describe(part) if part else None for part in parts]
        return code, contents, self._overloads(_overloads_of(value, len(builtin_registry.functions)))

    def _overloads(self, overloads: list[Any]) -> list[object]:
        """An overload is what Numba compiles in place of a function. `register_jitable` makes one too."""
        contents = [
            self._describe((one._overload_func, getattr(one, "_jit_options", {}))) for one in overloads
        ]
        self.helpers += overloads
        return contents


def _home(value: Any) -> str:
    return value.__name__ if isinstance(value, ModuleType) else str(getattr(value, "__module__", ""))


def _is_library(value: Any) -> bool:
    return isinstance(value, np.ufunc) or _home(value).partition(".")[0] in LIBRARIES


@cache
def _read(code: CodeType) -> tuple[str, set[str], set[str]]:
    """A hash of the code, wherever it stands in its file; the names in it; and the globals among them."""
    parts: list[object] = [code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames]
    names = {*code.co_names, *(text for text in code.co_consts if isinstance(text, str))}  # for getattr
    global_names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constant, inner_names, inner_globals = _read(constant)
            names |= inner_names
            global_names |= inner_globals
        parts.append(constant)
    return hashlib.sha256(repr(parts).encode()).hexdigest(), names, global_names


@cache
def _overloads_of(function: FunctionType, registered: int) -> list[Any]:
    """Among the first that Numba has `registered`."""
    overloads = [one for one in builtin_registry.functions[:registered] if hasattr(one, "_overload_func")]
    return [one for one in overloads if one.key is function]


@cache
def _extensions(functions: int, methods: int) -> list[tuple[str, Any]]:
    """Users' overloads of libraries' functions and methods, with their names."""
    found = []
    for one in builtin_registry.functions[:functions] + builtin_registry.attributes[:methods]:
        code = getattr(one, "_overload_func", None)  # those that Numba generates have no module
        if code and code.__module__ and _is_library(one.key) and not _is_library(code):
            found.append((getattr(one, "_attr", None) or one.key.__name__, one))
    return found


@cache
def _source_of(module: str) -> str:
    return fingerprint(Path(str(sys.modules[module].__file__)))

"""Numba compilation with a disk cache that cannot go stale."""

import gzip
import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import event
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from halfspaces.runtime.frozen import Frozen
from halfspaces.runtime.progress import preparing

Function = TypeVar("Function", bound=Callable[..., Any])
CONFIG: Any = numba.config


class Compiling(event.Listener):
    """Tells the watcher, so that a slow compilation is not taken for a hang."""

    def on_start(self, event: Any) -> None:
        preparing(1)

    def on_end(self, event: Any) -> None:
        preparing(-1)


event.register("numba:compiler_lock", Compiling())


class DiskCache(NullCache):
    """One file for each version of a function, named by a hash of all that went into it.

    Numba's own cache sees edits only to the function's file, and trusts what it reads. Here a file that
    cannot be read or written only costs a compilation, and gzip's checksum finds a damaged one.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def _file(self, signature: Any, codegen: Any) -> Path:
        tools = (numba.__version__, np.__version__, sys.version, CONFIG.BOUNDSCHECK, codegen.magic_tuple())
        code = Frozen(self.function, jit).key  # `jit` holds the compiler's options
        name = hashlib.sha256(repr((code, str(signature), tools)).encode()).hexdigest()
        return Path(CONFIG.CACHE_DIR or user_cache_path("halfspaces"), f"{name}.gz")

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            saved = pickle.loads(gzip.decompress(self._file(signature, context.codegen()).read_bytes()))
        except Exception:
            return None
        return CompileResult._rebuild(context, *saved)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which mean nothing to another process
            return
        file = self._file(signature, compiled.codegen)
        draft = file.with_name(uuid.uuid4().hex)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(gzip.compress(dumps(compiled._reduce()), compresslevel=1))
            draft.replace(file)


def jit(function: Function) -> Function:
    """Compile on first call."""
    compiled: Any = numba.njit(error_model="numpy")(function)
    if not CONFIG.DISABLE_JIT:
        compiled._cache = DiskCache(function)
    return compiled

"""Runs a user's Python file as it is now, with the modules beside it: a learner, a problem or a claim."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType

from halfspaces.errors import InputError
from halfspaces.runtime.fingerprint import PACKAGES, fingerprint

_RUNNING: set[Path] = set()
_LOADED: dict[Path, tuple[str, ModuleType]] = {}  # with the fingerprint that each had then
_NEIGHBOURS: set[str] = set()  # the modules that users' files imported from their own folders


def load(file: Path) -> ModuleType:
    """The file as a module that lasts. It is run again only if it or its imports changed."""
    version, folder = fingerprint(file), str(file.parent)
    loaded_version, module = _LOADED.pop(file, ("", None))
    if module is None or loaded_version != version:
        with running(file, first=[folder]) as module:
            if sys.path.count(folder) == 1:  # for imports inside functions; last, so that it hides no library
                sys.path.append(folder)
    _LOADED[file] = version, module
    sys.modules[module.__name__] = module  # a namesake from another folder may have taken its place
    return module


def loaded() -> list[Path]:
    """What another process must `load`, in this order, to have the same modules."""
    return [file for file in _LOADED if file.is_file()]


@contextmanager
def running(file: Path, first: Sequence[str] = (), last: Sequence[str] = ()) -> Iterator[ModuleType]:
    """The file, run afresh. Within the block, Python's path has the folders `first` and `last` too."""
    if file in _RUNNING:
        raise InputError('it runs itself as it loads; put that call under `if __name__ == "__main__":`')
    module = _empty_module(file)
    _forget_neighbours(file.parent)
    last = [folder for folder in last if folder not in sys.path]
    known, usual = set(sys.modules), sys.dont_write_bytecode
    sys.path[:] = [*first, *sys.path, *last]
    sys.dont_write_bytecode = True  # Python's bytecode cache misses an edit made within a second
    _RUNNING.add(file)
    try:
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
        yield module
    finally:
        _RUNNING.remove(file)
        sys.dont_write_bytecode = usual
        for folder in [*first, *last]:
            sys.path.remove(folder)
        _NEIGHBOURS.update(name for name in set(sys.modules) - known if _is_from(file.parent, name))


def _empty_module(file: Path) -> ModuleType:
    """Saved models hold its name. As a package of the file's folder, it may say `from . import helper`."""
    module = ModuleType(f"halfspaces_user_{file.stem.replace('.', '_')}")
    vars(module).update(__file__=str(file), __package__=module.__name__, __path__=[str(file.parent)])
    for name in [name for name in sys.modules if name.startswith(f"{module.__name__}.")]:
        del sys.modules[name]
    sys.modules[module.__name__] = module
    return module


def _forget_neighbours(folder: Path) -> None:
    """What is imported from here must be neither an older version nor a namesake from another folder."""
    for name in _NEIGHBOURS:
        top = name.partition(".")[0]
        if top == folder.name or (folder / top).is_dir() or (folder / f"{top}.py").is_file():
            sys.modules.pop(name, None)
    invalidate_caches()


def _is_from(folder: Path, name: str) -> bool:
    """Whether the module was found as `a` or `folder.a`. A library may be installed further inside."""
    spec, parts = getattr(sys.modules[name], "__spec__", None), name.split(".")
    if spec is None or parts[0] in PACKAGES:
        return False
    roots = [folder, folder.parent] if parts[0] == folder.name else [folder]
    places = spec.submodule_search_locations or [str(spec.origin).removesuffix(".py")]
    return any(Path(place) == root.joinpath(*parts) for place in places for root in roots)

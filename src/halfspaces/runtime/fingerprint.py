"""Hashes that change when code or data does, wherever it is installed."""

import ast
import hashlib
import sys
from collections.abc import Collection, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("halfspaces", "paper_checks")
INSTALLED = {"site-packages", "dist-packages"}


def fingerprint(*files: Path) -> str:
    """Changes with these Python files, and with the project's or the user's code that they import."""
    folders = {file.parent for file in files}
    imports: dict[Path, frozenset[Path]] = {}
    frontier = set(files)
    while frontier:
        file = frontier.pop()
        imports[file] = frozenset() if _is_library(file) else imports_of(file, folders)
        frontier |= imports[file] - imports.keys()
    states = {file: _state(file) for file in imports}
    # With the names, so that two modules which trade their contents are noticed.
    named = {f"{used.name} {states[used]}" for used in frozenset().union(*imports.values())}
    return checksum(repr(sorted({*states.values(), *named})).encode())


def digest(*paths: Path) -> str:
    """Changes with the content of these files, and with any file in these folders. They need not exist."""
    files = [(path, file) for path in paths for file in [path, *sorted(path.rglob("*"))] if file.is_file()]
    parts = [(file.relative_to(path).as_posix(), checksum(file.read_bytes())) for path, file in files]
    return checksum(repr(parts).encode())


@cache
def source_of(module: str) -> Path | None:
    """The file of one of the project's modules, found without running it."""
    package, *parts = module.split(".")
    spec = find_spec(package) if package in PACKAGES else None
    if spec is None or spec.origin is None:
        return None
    return _module_at(Path(spec.origin).parent.joinpath(*parts))


def imports_of(file: Path, folders: Collection[Path] = ()) -> frozenset[Path]:
    """The project's files that `file` imports and, if it is a user's file, the others too.

    A user's module is sought beside `file`, in `folders`, in the current folder and on Python's path.
    Every match counts, since one too many costs only a rerun.
    """
    found: set[Path | None] = set()
    for level, name in _imported_names(file.read_bytes()):
        top, *rest = parts = name.split(".")
        if level:
            found.update(_modules_along(file.resolve().parents[:level][-1], parts))
        elif top in PACKAGES:
            found.add(source_of(name))
        elif not _is_ours(file):
            for folder in (file.parent, *folders, Path.cwd()):
                found.update(_modules_along(folder / top, rest))
            for place in _places_of(top):
                found.update(_modules_along(place, rest) if place.is_dir() else [place])
    return frozenset(source for source in found if source)


@cache
def _imported_names(source: bytes) -> frozenset[tuple[int, str]]:
    """Each dotted name that may be a module, with the number of dots before it."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # whoever runs the file reports this
        return frozenset()
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {(0, alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            stem = [node.module] if node.module else []
            names |= {(node.level, name) for name in stem}
            names |= {(node.level, ".".join([*stem, alias.name])) for alias in node.names}
    return frozenset(names)


def _module_at(stem: Path) -> Path | None:
    files = (stem / "__init__.py", stem.parent / f"{stem.name}.py")
    return next((file for file in files if file.is_file()), None)


def _modules_along(stem: Path, parts: list[str]) -> Iterator[Path | None]:
    """Importing a.b.c runs a and a.b too."""
    for length in range(len(parts) + 1):
        if file := _module_at(stem.joinpath(*parts[:length])):
            yield file.resolve()


def _places_of(top: str) -> list[Path]:
    """Where Python finds a top-level name: a package's folders, or a module's file."""
    try:
        spec = None if top in sys.stdlib_module_names else find_spec(top)
    except ValueError:  # a module that was made in memory
        return []
    if spec is None:
        return []
    places = map(Path, spec.submodule_search_locations or [spec.origin or ""])
    return [place.resolve() for place in places if place.is_absolute() and place.exists()]


@cache
def _is_ours(file: Path) -> bool:
    return any(file.is_relative_to(source.parent) for name in PACKAGES if (source := source_of(name)))


def _is_library(file: Path) -> bool:
    return not INSTALLED.isdisjoint(file.parts) and not _is_ours(file)


def _state(file: Path) -> str:
    """A library is too large to read through, but installing it again renews its files."""
    content = checksum(file.read_bytes())
    return f"{content} {file.stat().st_mtime_ns}" if _is_library(file) else content


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]

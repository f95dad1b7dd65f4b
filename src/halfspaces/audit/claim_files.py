"""Finds the claims. Each Python file in a folder of claims is one, and its name is the id."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

from halfspaces.audit.claim import Claim
from halfspaces.audit.record import Erratum, Record
from halfspaces.errors import InputError, line_in, unknown
from halfspaces.runtime.fingerprint import source_of

PACKAGE = "paper_checks"  # the claims that are installed with the checker
Graph = Mapping[str, Sequence[str]]


def reading_order(name: str) -> list[str | int]:
    """Puts lemma-9 before lemma-10."""
    return [int(part) if k % 2 else part for k, part in enumerate(re.split(r"(\d+)", name))]


def with_errata(records: Iterable[Record]) -> list[tuple[Record, Erratum]]:
    """The readings that have an erratum, in the order of their labels."""
    found = [(record, record.erratum) for record in records if record.erratum]
    return sorted(found, key=lambda pair: reading_order(pair[1].label))


def plain_id(name: str) -> str:
    return name.lower().replace("_", "-")


def shipped_folder() -> Path:
    package = source_of(PACKAGE)
    assert package is not None, f"{PACKAGE} is installed with halfspaces"
    return package.parent.resolve()


def is_shipped(file: Path) -> bool:
    return file.parent == shipped_folder()


def files(folder: Path | None = None) -> dict[str, Path]:
    """Each claim's file. A name that starts with an underscore is shared code, not a claim."""
    found: dict[str, Path] = {}
    for file in sorted((folder or shipped_folder()).resolve().glob("[!_.]*.py")):
        if (other := found.setdefault(plain_id(file.stem), file)) != file:
            raise InputError(f"{other.name} and {file.name} in {file.parent} have the same id")
    return {name: found[name] for name in sorted(found, key=reading_order)}


class Library:
    """The claims that were asked for, by id, file or folder, and an id for each file that they lead to."""

    def __init__(self, *names: str) -> None:
        self.ids: dict[Path, str] = {}
        self.wanted = list(dict.fromkeys(file for name in names for file in self._find(name)))
        for file in sorted(self.wanted, key=is_shipped):  # the user's own ids come first
            self.id_of(file)

    def _find(self, name: str) -> list[Path]:
        path, shipped = Path(name), files()
        if plain_id(name) in shipped:
            return [shipped[plain_id(name)]]
        if path.is_dir():
            if not (found := list(files(path).values())):
                raise InputError(f"the folder {name!r} has no claim: no .py file that does not start with _")
            return found
        if name.endswith(".py") and path.is_file():
            file = path.parent.resolve() / path.name
            self.ids.setdefault(file, name)
            return [file]
        if name.endswith(".py") or path.name != name:
            raise InputError(f"the claim file or folder {name!r} does not exist")
        raise unknown("claim", name, shipped)

    def id_of(self, file: Path) -> str:
        """An id that is taken gets its folder's name in front, as in paper_checks/lemma-4."""
        if file not in self.ids:
            name = plain_id(file.stem)
            choices = (name, f"{file.parent.name}/{name}", f"{file.parent}/{name}")
            self.ids[file] = next(choice for choice in choices if choice not in self.ids.values())
        return self.ids[file]

    def file_of(self, name: str) -> Path:
        return next(file for file, known in self.ids.items() if known == name)

    def visible_from(self, file: Path) -> dict[str, Path]:
        """The ids that a claim may name. Those of its own folder hide the shipped ones."""
        shipped = files()
        beside = {name: other for name, other in files(file.parent).items() if other != file}
        itself = {plain_id(file.stem): file}
        return itself | shipped | {f"{PACKAGE}/{name}": other for name, other in shipped.items()} | beside


def shown_path(file: Path) -> str:
    if is_shipped(file):
        return f"{PACKAGE}/{file.name}"
    return (file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file).as_posix()


def _declared_uses(file: Path) -> list[str]:
    try:
        keywords = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.keyword))
        uses: object = next((ast.literal_eval(node.value) for node in keywords if node.arg == "uses"), [])
    except SyntaxError as error:
        raise InputError(f"{shown_path(file)}, line {error.lineno}: {error.msg}") from None
    except (ValueError, TypeError):
        uses = None
    if not isinstance(uses, list | tuple):
        raise InputError(f"{shown_path(file)}: `uses` must be a literal list of ids")
    return [*map(str, uses)]


def graph() -> dict[str, list[str]]:
    """What each shipped claim declares that it uses, read without running it. A theorem declares nothing."""
    uses = {name: _declared_uses(file) for name, file in files().items()}
    in_order(uses)
    return uses


def in_order(uses: Graph) -> list[str]:
    """The claims, each after what it uses."""
    for name, used in uses.items():
        for missing in (other for other in used if other not in uses):
            raise InputError(f"{name} uses an {unknown('claim', missing, uses)}")
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        raise InputError(f"claims use each other in a cycle: {' → '.join(error.args[1])}") from None


@contextmanager
def opened(file: Path) -> Iterator[Claim]:
    """The file's claim. Within the block, a fault that passes through the file becomes one line."""
    with _naming(file), _importable(file.parent) as package:
        if is_shipped(file):
            module = import_module(f"{package}.{file.stem}")
        else:
            spec = spec_from_file_location(f"{package}.{file.stem.replace('.', '_')}", file)
            assert spec and spec.loader
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
        if not isinstance(claim := getattr(module, "claim", None), Claim):
            raise InputError("it must define `claim`; the name of a file of shared code starts with _")
        yield claim


def load(name: str) -> Claim:
    with opened(Library(name).wanted[0]) as claim:
        return claim


def file_defining(claim: object) -> Path | None:
    """The open file whose `claim` this is. A helper has none."""
    for module in list(sys.modules.values()):
        names = getattr(module, "__dict__", {})
        if names.get("claim") is claim and not (file := Path(names.get("__file__", "_"))).name.startswith(
            "_"
        ):
            return file.parent.resolve() / file.name
    return None


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        line, cause = line_in(file, error), f"{type(error).__name__}: {error}"  # type: ignore[arg-type]
        if isinstance(error, SyntaxError) and error.filename == str(file):
            line, cause = error.lineno or 1, error.msg
        if not (line or isinstance(error, InputError)):
            raise
        where = shown_path(file) + (f", line {line}" if line else "")
        raise InputError(f"{where}: {error if isinstance(error, InputError) else cause}") from error


@contextmanager
def _importable(folder: Path) -> Iterator[str]:
    """A user's files import each other as `a`, `.a` or `folder.a`. Afterwards they are forgotten."""
    if folder == shipped_folder():
        yield PACKAGE
        return
    invalidate_caches()
    is_free = folder.name.isidentifier() and folder.name not in sys.modules and not _is_taken(folder)
    spec = ModuleSpec(folder.name if is_free else "_claims", None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(folder))  # last, so that a claim's name hides no library
    sys.dont_write_bytecode = True
    try:
        yield spec.name
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            if name == spec.name or Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


def _is_taken(folder: Path) -> bool:
    """Whether the folder's name is that of another module."""
    spec = find_spec(folder.name)
    places = spec and spec.submodule_search_locations
    return (folder / f"{folder.name}.py").exists() or bool(spec and folder not in map(Path, places or []))

"""Finds the claims. Each Python file in a folder of claims is one, and its name is the id."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from halfspaces.audit.claim import Claim
from halfspaces.audit.record import Erratum, Record
from halfspaces.audit.theorem import Theorem
from halfspaces.errors import InputError, lines_of, place_in, unknown
from halfspaces.runtime import user_files
from halfspaces.runtime.fingerprint import source_of
from halfspaces.runtime.interrupts import interruptible

PACKAGE = "paper_checks"  # the claims that are installed with the checker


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


def shown_path(file: Path) -> str:
    if is_shipped(file):
        return f"{PACKAGE}/{file.name}"
    return (file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file).as_posix()


@contextmanager
def opened(file: Path) -> Iterator[Claim]:
    """The file's claim. Whatever goes wrong in the block becomes one line that names the file."""
    try:
        with interruptible(), _module_of(file) as module:
            yield _claim_of(module, file)
    except (Exception, SystemExit) as error:
        place = place_in(file, lines_of(error), shown_path(file))
        raise InputError(f"{place}: {' '.join(_cause(error, file).split())}") from error


def _claim_of(module: ModuleType, file: Path) -> Claim:
    if not isinstance(claim := getattr(module, "claim", None), Claim):
        raise InputError("it must define `claim`; the name of a file of shared code starts with _")
    maker = Path(claim.made_in).resolve()
    if maker != file.resolve() and maker in (*files(file.parent).values(), *files().values()):
        raise InputError(f"it must define `claim`, but it only imports that of {maker.name}")
    for other in getattr(module, "__claims__", []):
        if other is not claim and not _is_helper(other, claim):
            raise InputError(f"{other.title!r} is neither `claim` nor proved; give it a file of its own")
    return claim


def _is_helper(other: Claim, claim: Claim) -> bool:
    """It is proved, on no assumption but those that the claim's own card lists."""
    if not isinstance(other, Theorem) or not other.verify().chained:
        return False
    return all(
        isinstance(claim, Theorem) and a in claim.verify().assumptions for a in other.verify().assumptions
    )


def _cause(error: BaseException, file: Path) -> str:
    if isinstance(error, SyntaxError) and error.filename == str(file):
        return error.msg
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"`{'.'.join(map(str, first['loc']))}` cannot be {first['input']!r}. {first['msg']}"
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"


def _module_of(file: Path) -> AbstractContextManager[ModuleType]:
    if is_shipped(file):
        return nullcontext(import_module(f"{PACKAGE}.{file.stem}"))
    # Claims import each other as `a` or `folder.a`. These come last, so that a claim's name hides no library.
    return user_files.running(file, last=[str(file.parent), str(file.parent.parent)])


def load(name: str) -> Claim:
    with opened(Library(name).wanted[0]) as claim:
        return claim


def file_defining(claim: object) -> Path | None:
    """The open file whose `claim` this is. A helper has none."""
    for module in list(sys.modules.values()):
        names = getattr(module, "__dict__", {})
        if names.get("claim") is claim:
            file = Path(names.get("__file__", "_"))
            if not file.name.startswith("_"):
                return file.parent.resolve() / file.name
    return None

"""Writes a command's files into a user's folder: all or none, and never over a file of the user's.

A hidden record in the folder has a line with the checksum and the name of each file written there. Lines are
only ever added, so commands can share a folder, and damage to the record can cause nothing but a refusal.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from halfspaces.errors import InputError

RECORD = ".halfspaces-written"


def require_writable(folder: Path, names: Iterable[str]) -> None:
    """Call this before the work, so that none is lost. It makes the folder."""
    with _in_one_line(folder):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        record = _record(folder)
        taken = [name for name in names if os.path.lexists(folder / name)]
        if foreign := [name for name in taken if not _is_ours(folder / name, record)]:
            raise InputError(
                f"will not replace {', '.join(map(repr, foreign))} in {str(folder)!r}: not on record as "
                "written by halfspaces, or edited since; move what is in the way, or write elsewhere"
            )


@contextmanager
def writing(folder: Path, outdated: Iterable[str] = ()) -> Iterator[Path]:
    """A scratch folder, whose files move into `folder` together if the block succeeds.

    Our own older files that match a glob pattern in `outdated` are then deleted.
    """
    require_writable(folder, [])
    with _in_one_line(folder), TemporaryDirectory(dir=folder, prefix=".halfspaces-draft-") as scratch:
        draft, aside = Path(scratch, "new"), Path(scratch, "old")
        draft.mkdir()
        aside.mkdir()
        yield draft
        new = sorted(draft.iterdir())
        require_writable(folder, [file.name for file in new])
        record = _record(folder)
        old = {folder / file.name for file in new}.union(*map(folder.glob, outdated))
        moves = [(file, aside / file.name) for file in sorted(old) if _is_ours(file, record)]
        moves += [(file, folder / file.name) for file in new]
        if lines := [line for line in map(_line, new) if line not in record]:
            with (folder / RECORD).open("ab") as stream:
                stream.write(b"\n".join([b"", *lines, b""]))  # the last write may have been cut short
        _move_all_or_none(moves)


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.rename(source)
        raise


def _record(folder: Path) -> set[bytes]:
    file = folder / RECORD
    if not os.path.lexists(file):
        return set()
    if file.is_symlink() or not file.is_file():
        raise InputError(f"{str(file)!r} should be a plain file; move it away, or write elsewhere")
    with file.open("r+b") as stream:  # fails now if it could not be added to later
        return set(stream.read().splitlines())


def _line(file: Path) -> bytes:
    with file.open("rb") as stream:
        return f"{hashlib.file_digest(stream, 'sha256').hexdigest()} {file.name!a}".encode()


def _is_ours(file: Path, record: set[bytes]) -> bool:
    """We write no links, so a link is the user's wherever it leads."""
    return file.is_file() and not file.is_symlink() and _line(file) in record


@contextmanager
def _in_one_line(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror or error}") from None

"""The only writer of results/published, the tracked copy that later runs compare themselves with."""

import logging
import shutil
from contextlib import ExitStack
from pathlib import Path

from halfspaces.errors import InputError
from halfspaces.pipeline.receipts import read_receipt
from halfspaces.runtime.outputs import RECORD, require_writable, writing

MAX_BYTES = 5_000_000


def _by_place(files: list[Path], folder: Path) -> dict[Path, list[Path]]:
    """The files whose copies go into `folder`, and into each folder within it."""
    places: dict[Path, list[Path]] = {folder: []}
    for file in files:
        places.setdefault(folder / file.parent.relative_to(folder.parent), []).append(file)
    return places


def _unrecorded(files: list[Path], folder: Path) -> list[Path]:
    """Release 0.1 kept no record of what it published, so there the names of results tell."""
    provenance = folder / "provenance.json"
    if not provenance.is_file() or b'"uncommitted_changes"' not in provenance.read_bytes():
        return []
    copies = {copy: folder.parent / copy.relative_to(folder) for copy in folder.glob("*/*")}
    tables = [result for result in copies.values() if result.parent.name == "tables" and read_receipt(result)]
    ours = [*(copy for copy, result in copies.items() if result in files + tables), provenance]
    return [copy for copy in ours if not copy.is_symlink() and not copy.with_name(RECORD).exists()]


def require_room(files: list[Path], folder: Path) -> None:
    """Refuse if a copy would replace a file of the user's."""
    unrecorded = _unrecorded(files, folder)
    for place, own in _by_place(files, folder).items():
        if place.exists():
            require_writable(place, [file.name for file in own if place / file.name not in unrecorded])


def publish(files: list[Path], folder: Path) -> None:
    """Replace what was published in `folder` by a copy of `files`, which lie under its parent."""
    sizes = {file: file.stat().st_size for file in files}
    if (total := sum(sizes.values())) >= MAX_BYTES:
        raise InputError(
            f"not published: {total:,} bytes, but {folder} must stay under {MAX_BYTES:,}; "
            f"the largest file is {max(sizes, key=sizes.__getitem__)}"
        )
    require_room(files, folder)
    with ExitStack() as drafts:  # nothing changes until every copy is written
        for place, own in _by_place(files, folder).items():
            draft = drafts.enter_context(writing(place, outdated=["*"] if place != folder else []))
            for file in own:
                shutil.copyfile(file, draft / file.name)
        for copy in _unrecorded(files, folder):
            copy.unlink()
    logging.getLogger("halfspaces").info(
        "published %d files, %.2f MB, in %s", len(files), total / 1e6, folder
    )

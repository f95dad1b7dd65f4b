"""The files of a Coq project: which ones a claim needs, their digest, and their export."""

import os
import re
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from halfspaces.runtime.fingerprint import checksum
from halfspaces.runtime.outputs import require_writable, writing

LIBRARY, HINTS = Path(__file__).with_name("library"), Path(__file__).with_name("hints")
#: Each folder of a project, and the name by which Coq knows it.
FOLDERS = {"Library": "Halfspaces", "Proofs": "Proofs", "Claims": "Claims"}
REQUIRE = re.compile(r"^From (\w+) Require (?:Import |Export )?([\w\s]+)\.", re.MULTILINE)
Files = dict[str, str]  # the text at each path, such as Proofs/A.v


def cache_folder() -> Path:
    """Holds compiled files, and the hints for the user's own proofs."""
    return Path(os.environ.get("HALFSPACES_COQ_BUILDS") or user_cache_path("halfspaces") / "coq").absolute()


def module_of(path: str) -> str:
    """Library/Laws.v is Halfspaces.Laws."""
    file = PurePosixPath(path)
    return f"{FOLDERS.get(file.parent.name, file.parent.name)}.{file.stem}"


def library() -> Files:
    return {f"Library/{file.name}": file.read_text("utf-8") for file in sorted(LIBRARY.glob("*.v"))}


def required_by(path: str, files: Files) -> list[str]:
    """Those of `files` that this one names. Coq's own libraries are not among them."""
    named = {f"{root}.{name}" for root, names in REQUIRE.findall(files[path]) for name in names.split()}
    return [other for other in files if module_of(other) in named]


def with_library(files: Files) -> Files:
    """These files, and as much of the library as they load."""
    available, needed = library() | files, list(files)
    for path in needed:
        needed += [other for other in required_by(path, available) if other not in needed]
    return {path: available[path] for path in sorted(needed)}


def digest_of(files: Files) -> str:
    return checksum(repr(with_library(files)).encode())


def export(files: Files, folder: Path, draft: Path) -> None:
    """Replaces the project in `folder`. The caller is `writing` there, and `draft` is its scratch folder."""
    files = with_library(files)
    bindings = [f"-Q {place} {name}" for place, name in FOLDERS.items()]
    (draft / "_CoqProject").write_text("\n".join([*bindings, *files, ""]), "utf-8")
    require_writable(folder, [file.name for file in draft.iterdir()])
    for place in FOLDERS:  # nothing changes unless everything can
        require_writable(folder / place, [Path(path).name for path in files if path.startswith(place)])
    with ExitStack() as stack:
        drafts = {place: stack.enter_context(writing(folder / place, outdated=["*.v"])) for place in FOLDERS}
        for path, text in files.items():
            place, name = path.split("/")
            (drafts[place] / name).write_text(text, "utf-8")

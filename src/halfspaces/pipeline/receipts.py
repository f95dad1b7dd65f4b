"""A receipt for each result: its checksum, its inputs, and the library versions that made it.

The workflow replaces or deletes a result only while it matches its receipt.
"""

import json
import os
import platform
import re
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from halfspaces.errors import InputError
from halfspaces.runtime.fingerprint import checksum

RESULTS = Path("results")
SNAKEMAKES_MARK = ".snakemake_timestamp"  # which it adds to a folder that a job has made


@cache
def versions() -> dict[str, str]:
    """Of Python, of this package and of the libraries that it requires."""
    required = [line for line in metadata.requires("halfspaces") or () if ";" not in line]
    names = sorted(re.split(r"[^\w.-]", line)[0] for line in required)
    installed = {name: metadata.version(name) for name in ["halfspaces", *names]}
    return {"python": platform.python_version()} | installed


def _contents(result: Path) -> dict[str, Any]:
    """The checksum of a file or a folder, and of each file in it."""
    found = [file for file in [result, *sorted(result.rglob("*"))] if file.name != SNAKEMAKES_MARK]
    files = {f.relative_to(result).as_posix(): checksum(f.read_bytes()) for f in found if f.is_file()}
    return {"digest": checksum(repr(list(files.items())).encode()), "files": files}


def _place(result: Path) -> Path:
    return RESULTS / "receipts" / f"{result.relative_to(RESULTS)}.json"


def write_receipt(result: Path, draft: Path, inputs: list[Path]) -> None:
    """For the `draft` that is about to become `result`."""
    receipt = _contents(draft) | {"versions": versions(), "inputs": [file.as_posix() for file in inputs]}
    _place(result).parent.mkdir(parents=True, exist_ok=True)
    unfinished = draft.with_name(".receipt")
    unfinished.write_text(json.dumps(receipt, indent=1) + "\n", "utf-8")
    unfinished.replace(_place(result))


def read_receipt(result: Path) -> dict[str, Any] | None:
    """None for a file that no job made."""
    if not result.is_relative_to(RESULTS) or not _place(result).exists():
        return None
    try:
        receipt = json.loads(_place(result).read_bytes())
        return {"files": {}} | receipt | {key: receipt[key] for key in ("digest", "versions", "inputs")}
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{_place(result)} is damaged; move it and {result} away, and run again") from None


def require_intact(results: Iterable[Path]) -> None:
    for result in results:
        receipt = read_receipt(result)
        if receipt and receipt["digest"] != _contents(result)["digest"]:
            raise InputError(f"{result} was damaged or edited after it was made; delete it and run again")


def foreign_files(result: Path) -> list[Path]:
    """What lies at a result's place, or inside it, and is not as a job left it."""
    receipt = read_receipt(result)
    if not receipt:
        return [result] if os.path.lexists(result) else []
    if links := [path for path in [result, *result.rglob("*")] if path.is_symlink()]:
        return links
    found = _contents(result)
    if found["digest"] == receipt["digest"]:
        return []
    changed = [result / name for name, _ in found["files"].items() - receipt["files"].items()]
    return [result] if changed and not receipt["files"] else sorted(changed)


def other_versions(results: Iterable[Path]) -> dict[str, dict[str, str]]:
    """Those of `results`, and of the files behind them, that other versions than today's made."""
    found, seen, frontier = {}, set(), set(results)
    while frontier:
        seen.add(result := frontier.pop())
        if receipt := read_receipt(result):
            frontier |= set(map(Path, receipt["inputs"])) - seen
            if differing := receipt["versions"].items() - versions().items():
                found[result.as_posix()] = dict(sorted(differing))
    return dict(sorted(found.items()))

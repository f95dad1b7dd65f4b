"""Sets this run's tables and verdicts against the published ones."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from halfspaces.pipeline.agreement import DIFFERENT, IDENTICAL, WITHIN, agreement, some
from halfspaces.pipeline.provenance import FORMAT, Format, Provenance

NOT_COMPARABLE = "not comparable"
HARMLESS = {"seed", "compile", "audit.coq"}  # none changes what is estimated
GROUNDS = ("chained", "axioms", "certificates", "assumptions")  # what a proof rests on


class Item(BaseModel):
    name: str
    status: str
    reason: str


class Verification(BaseModel):
    summary: str
    items: list[Item] = []
    published: Provenance | None = None
    other_settings: list[str] = []  # the config keys in which the two runs differ

    def text(self) -> str:
        width = max((len(item.name) for item in self.items), default=0)
        lines = [f"  {i.name:{width}}  {i.status}: {i.reason}".removesuffix(": ") for i in self.items]
        return "\n".join([self.summary, *lines]) + "\n"


def differing_keys(old: Any, new: Any, key: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from differing_keys(old.get(name), new.get(name), f"{key}.{name}".lstrip("."))
    elif old != new:
        yield key


def why_redrawn(published: Provenance, current: Provenance) -> list[str]:
    """What can send a trial down another path. One rounding in the last digit is enough."""
    old, new = ({"seed": run.seed, "platform": run.platform, **run.versions} for run in (published, current))
    names = [name for name in new if name in old and old[name] != new[name] and name != "halfspaces"]
    return [f"{name} {new[name]}, not {old[name]}" for name in names]


def _verdicts(claims: str) -> dict[str, dict[str, object]]:
    return {
        record["id"]: {
            "verdict": record["verdict"],
            "evidence": record["evidence"],
            "proof": {key: record["proof"].get(key) for key in GROUNDS},
            "steps": [(step["grade"], step["verdict"]) for step in record["steps"]],
            "false_variants": [variant["verdict"] for variant in record["false_variants"]],
        }
        for record in json.loads(claims)
    }


def same_verdicts(published: str, current: str) -> tuple[str, str]:
    """A verdict has no sampling error: it is the same or it is not."""
    if keys := list(differing_keys(_verdicts(published), _verdicts(current))):
        return DIFFERENT, some(keys)
    return (
        IDENTICAL,
        "" if published == current else "the verdicts are the same, though their details are not",
    )


def _judge(rule: Callable[[str, str], tuple[str, str]], old: Path, new: Path | None) -> tuple[str, str]:
    if new is None:
        return DIFFERENT, "this run does not make it"
    if not old.is_file():
        return NOT_COMPARABLE, "it is not published"
    try:
        return rule(old.read_text("utf-8"), new.read_text("utf-8"))
    except (ValueError, KeyError, TypeError):
        return NOT_COMPARABLE, "the published file is damaged"


def verify(folder: Path, current: Provenance, tables: list[Path], claims: Path) -> Verification:
    if not (file := folder / "provenance.json").is_file():
        return Verification(summary="Not comparable: nothing is published. The target `publish` does that.")
    try:
        if (version := Format.model_validate_json(file.read_bytes()).format) != FORMAT:
            advice = "Upgrade halfspaces." if version > FORMAT else "Publish again."
            formats = f"the published results have format {version}, and this code reads {FORMAT}"
            return Verification(summary=f"Not comparable: {formats}. {advice}")
        published = Provenance.model_validate_json(file.read_bytes())
    except ValueError:
        return Verification(summary="Not comparable: the published provenance.json is damaged.")

    ours = {table.stem: table for table in tables}
    names = dict.fromkeys([*ours, *sorted(table.stem for table in folder.glob("tables/*.csv"))])
    redrawn = why_redrawn(published, current)
    rule = partial(agreement, same_draws=not redrawn)
    found = {name: _judge(rule, folder / "tables" / f"{name}.csv", ours.get(name)) for name in names}
    found["verdicts"] = _judge(same_verdicts, folder / "audit" / claims.name, claims)
    keys = [key for key in differing_keys(published.config, current.config) if key not in HARMLESS]
    if keys:
        for name, (status, _) in found.items():
            if status in (WITHIN, DIFFERENT):
                found[name] = NOT_COMPARABLE, f"the config differs; as it stands, it is {status}"
    items = [Item(name=name, status=status, reason=reason) for name, (status, reason) in found.items()]

    statuses = [item.status for item in items]
    counts = ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))
    summary = f"Compared with this project's published run: {counts}."
    if keys:
        summary += f" The config differs ({some(keys)}), so what is not identical cannot be judged."
    elif redrawn:
        summary += f" This run has {some(redrawn)}."
    return Verification(summary=summary, items=items, published=published, other_settings=keys)


def write(folder: Path, provenance: Path, tables: list[Path], claims: Path, data: Path, text: Path) -> None:
    outcome = verify(folder, Provenance.model_validate_json(provenance.read_bytes()), tables, claims)
    data.write_text(outcome.model_dump_json(indent=1) + "\n", "utf-8")
    text.write_text(outcome.text(), "utf-8")

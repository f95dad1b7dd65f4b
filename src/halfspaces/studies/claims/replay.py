"""The job that takes one claim to Coq. It stands apart, so that no other reruns with the generator."""

from pathlib import Path

from halfspaces.audit import claim_files
from halfspaces.audit.record import read_record
from halfspaces.audit.replay import Replayer


def replay_claim(checked: Path, published: Path, record: Path) -> None:
    found = read_record(checked)
    replayed = Replayer(published).replayed(found, claim_files.files()[found.id])
    record.write_text(replayed.model_dump_json(indent=1), "utf-8")

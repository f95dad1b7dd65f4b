"""Keeps the certificate that the search found for a request, so as to spare the search and nothing else.

A file is named after the request and the search's code, and holds a checksum of that name and its numbers.
So it gives back what a new search would, or nothing. What it gives back is verified again.
"""

import json
import logging
import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from halfspaces.geometry.chain import search
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.runtime.fingerprint import checksum, fingerprint

LOG = logging.getLogger("halfspaces")
FOLDER_VARIABLE = "HALFSPACES_CERTIFICATES"
MOST_BYTES = 10_000  # ours have under 500


def file_for(dim: int, noise: float, epsilon: float, delta: float) -> Path:
    folder = os.environ.get(FOLDER_VARIABLE) or user_cache_path("halfspaces") / "certificates"
    code = fingerprint(Path(search.__file__)), *map(version, ["highspy", "numpy", "python-flint"])
    return Path(folder, f"{checksum(repr((dim, noise, epsilon, delta, code)).encode())}.json")


def _seal(file: Path, certificate: Certificate) -> str:
    return checksum(json.dumps([file.name, *map(float, certificate[:-2]), *certificate[-2:]]).encode())


def load(file: Path) -> Certificate | None:
    """None unless the file is just as `save` wrote it."""
    try:
        if not file.is_file() or file.stat().st_size > MOST_BYTES:
            return None
        seal, certificate = TypeAdapter(tuple[str, Certificate]).validate_json(file.read_bytes())
        return certificate if seal == _seal(file, certificate) else None
    except (OSError, ValueError, OverflowError):
        return None


def save(file: Path, certificate: Certificate) -> None:
    """The file appears whole or not at all."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.write_text(json.dumps([_seal(file, certificate), certificate]), "utf-8")
            draft.replace(file)
    except OSError as error:
        LOG.warning("The certificate is not cached, since %s cannot be written: %s", file, error.strerror)

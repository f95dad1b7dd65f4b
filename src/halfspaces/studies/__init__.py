"""The experiments. A small study is one module, and a larger one a folder."""

import re
from pathlib import Path


def findings_files() -> list[Path]:
    """The modules that declare `QUESTIONS`. They are only read, since importing them all is slow."""
    files = sorted(file for folder in __path__ for file in Path(folder).rglob("[!.]*.py"))
    return [
        file
        for file in files
        if file.name == "findings.py" or re.search(rb"^QUESTIONS\b", file.read_bytes(), re.MULTILINE)
    ]

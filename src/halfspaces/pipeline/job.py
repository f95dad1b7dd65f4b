"""Runs one job of the workflow.

Its order is a JSON file with a function's name, its settings, and its named inputs and outputs. All become
keyword arguments, converted to the types that the function declares. An input that the function does
not declare is only waited for.
"""

import gc
import inspect
import json
import logging
import os
import tempfile
import warnings
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from halfspaces.errors import InputError
from halfspaces.pipeline.receipts import require_intact, write_receipt

# One thread, so that the order of floating-point sums does not depend on the machine's core count.
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
Files = dict[str, str | list[str]]


def run(function: str, arguments: dict[str, Any], inputs: Files, outputs: Files) -> None:
    """Write under temporary names and rename at the end, so a killed job leaves no half-written output."""
    from pydantic import validate_call

    sources = [Path(file) for v in inputs.values() for file in ([v] if isinstance(v, str) else v)]
    require_intact(sources)
    work = resolve_name(function)
    declared = {name: files for name, files in inputs.items() if name in inspect.signature(work).parameters}

    partial = Path("results/.partial")
    partial.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=partial) as folder:
        finals: dict[Path, Path] = {}

        def draft(final: str) -> Path:
            path = Path(folder, str(len(finals)), Path(final).name)
            path.parent.mkdir()
            finals[path] = Path(final)
            return path

        drafts = {k: draft(v) if isinstance(v, str) else [*map(draft, v)] for k, v in outputs.items()}
        validate_call(work)(**arguments, **declared, **drafts)
        for path, final in finals.items():
            write_receipt(final, path, sources)
            path.replace(final)


def _prefix(log: Path) -> str:
    return f"[{log.stem}] "


def is_log(file: Path) -> bool:
    """Whether a job wrote it. A killed job leaves no receipt, so the first line tells."""
    if file.is_symlink() or not file.is_file():
        return False
    content = file.read_bytes()
    return not content or content.startswith(_prefix(file).encode())


def main(order: str, log: str, minutes: str) -> int:
    gc.set_threshold(100_000)  # collecting during imports, and again at exit, costs a fifth of a short job
    os.environ.update(ONE_THREAD, HALFSPACES_JOB_MINUTES=minutes)
    handlers: list[logging.Handler] = [logging.FileHandler(log, "w", "utf-8"), logging.StreamHandler()]
    logging.basicConfig(format=_prefix(Path(log)).replace("%", "%%") + "%(message)s", handlers=handlers)
    logger = logging.getLogger("halfspaces")
    logger.setLevel(logging.INFO)
    logging.captureWarnings(True)
    warnings.simplefilter("once", RuntimeWarning)
    try:
        run(**json.loads(Path(order).read_bytes()))
    except InputError as error:
        logger.error("error: %s", error)
        return 1
    except MemoryError:
        logger.error("error: this job ran out of memory; lower its sizes in the config")
        return 1
    except (Exception, SystemExit) as error:  # an exit with status 0 would pass for success
        logger.exception("error: %r", error)
        return 1
    gc.freeze()
    return 0

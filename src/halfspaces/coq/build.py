"""Compiles Coq files in the user's cache, each one once, whichever claims and processes ask for it.

A file's folder is named after its text, the files that it loads and the installed Coq, so nothing there
goes out of date. Whoever compiles a file locks its log, and renames the log once Coq has succeeded.
"""

import logging
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from halfspaces.coq.project import Files, cache_folder, module_of, required_by
from halfspaces.errors import InputError
from halfspaces.runtime.fingerprint import checksum, digest

LOG = logging.getLogger("halfspaces")
# The limit is on one command, in seconds, and only a last resort.
OPTIONS = ["-noglob", "-w", "-all", "-set", "Default Timeout=600"]


class Unavailable(Exception):
    """Coq cannot judge a proof here. The text completes "Coq has not checked it, since ..."."""


class Rejected(Exception):
    """Coq does not accept a proof, for the reason in the text."""


class Installation(NamedTuple):
    coqc: str
    version: str
    stamp: str  # changes with Coq and its libraries


def installed() -> Installation:
    if not (coqc := shutil.which("coqc")):
        raise Unavailable("Coq is not installed")
    if os.name != "posix":
        raise Unavailable("we cannot run Coq on this system")
    return _inspect(coqc)


@cache
def _inspect(coqc: str) -> Installation:
    def ask(*arguments: str) -> str:
        try:
            return subprocess.run([coqc, *arguments], capture_output=True, text=True).stdout
        except OSError:
            return ""

    if not (versions := ask("--print-version").split()):
        raise Unavailable(f"{coqc} does not run")
    with TemporaryDirectory() as scratch:
        probe = Path(scratch, "Probe.v")
        probe.write_text("Locate Library Coquelicot.Coquelicot.\n", "utf-8")
        located = re.search(r"Coquelicot\.Coquelicot\s+is bound to file\s+(.+)", ask(str(probe)))
    if not located:
        raise Unavailable("Coq is installed without its library Coquelicot")
    return Installation(coqc, versions[0], f"{versions} {digest(Path(located[1]))}")


class Unit:
    """One file, its place in the cache, and the units that it loads, directly or not."""

    def __init__(self, path: str, text: str, required: list["Unit"], coq: Installation) -> None:
        self.path, self.text, self.coq = path, text, coq
        self.loads: set[Unit] = set(required).union(*(unit.loads for unit in required))
        key = checksum(repr((coq.stamp, path, text, sorted(unit.folder.name for unit in required))).encode())
        self.folder: Path = cache_folder() / key
        self.source, self.log, self.output = (self.folder / n for n in (Path(path).name, "log", "output"))

    def is_built(self) -> bool:
        return self.output.exists() and self.source.with_suffix(".vo").exists()

    def start(self, stack: ExitStack) -> subprocess.Popen[bytes] | None:
        """None if another process has got there first. Closing the stack stops Coq and frees the lock."""
        import fcntl

        self.folder.mkdir(parents=True, exist_ok=True)
        log = stack.enter_context(self.log.open("ab"))
        try:
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Coq inherits it, in case we are killed
        except BlockingIOError:
            return None
        if self.is_built():
            return None
        self.output.unlink(missing_ok=True)
        log.truncate(0)
        self.source.write_text(self.text, "utf-8")
        command = [self.coq.coqc, *OPTIONS]
        for unit in [*self.loads, self]:
            command += ["-Q", f"../{unit.folder.name}", module_of(unit.path).partition(".")[0]]
        process = subprocess.Popen([*command, self.source.name], cwd=self.folder, stdout=log, stderr=log)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def finish(self, status: int) -> None:
        """A failure is not kept, since its cause may pass."""
        if status == 0:
            self.log.replace(self.output)
            return
        said = " ".join(self.log.read_text("utf-8", "replace").split())
        if status < 0 or re.search("Error: (User interrupt|Out of memory)", said):
            raise InputError(f"Coq was stopped, or ran out of memory, in {self.path}")
        if re.search(r"\.vo\b|inconsistent assumptions|Error: System error", said):
            raise InputError(f"Coq's builds in {self.folder.parent} are damaged; delete that folder")
        place = re.findall(r'File "[^"]*"(, line \d+)', said)
        reason = re.sub(r"^In environment .* (?=The term )", "", said.rpartition("Error: ")[2])
        error = f"{self.path}{''.join(place[-1:])}: {reason[:300]}"
        if self.path.startswith("Library/"):
            raise Unavailable(f"Coq {self.coq.version} cannot build our library ({error})")
        raise Rejected(error)


def build(files: Files, cores: int) -> dict[str, str]:
    """What Coq prints for each file. They must include all that they load of the library."""
    coq, units = installed(), dict[str, Unit]()
    required = {path: required_by(path, files) for path in files}
    for path in TopologicalSorter(required).static_order():
        units[path] = Unit(path, files[path], [units[other] for other in required[path]], coq)
    try:
        if (missing := sum(not unit.is_built() for unit in units.values())) > 5:
            LOG.info("Coq has %d files to compile, and will keep them for later runs.", missing)
        _compile(list(units.values()), cores)
        return {path: unit.output.read_text("utf-8", "replace") for path, unit in units.items()}
    except OSError as error:
        raise Unavailable(f"it cannot build in {error.filename or 'the cache'}: {error.strerror}") from None


def _compile(waiting: list[Unit], cores: int) -> None:
    """Passes over a file that another process is compiling, and comes back to see if it is done."""
    running: dict[Unit, tuple[subprocess.Popen[bytes], ExitStack]] = {}
    try:
        while waiting := [unit for unit in waiting if unit in running or not unit.is_built()]:
            for unit in waiting:
                if len(running) < cores and unit not in running and unit.loads.isdisjoint(waiting):
                    with ExitStack() as stack:
                        if process := unit.start(stack):
                            running[unit] = process, stack.pop_all()
            time.sleep(0.05)
            for unit, (process, stack) in list(running.items()):
                if (status := process.poll()) is not None:
                    with stack:
                        del running[unit]
                        unit.finish(status)
    finally:
        for _, stack in running.values():
            stack.close()

"""A process that loads the code once, and forks each local job from that same state. It needs Linux."""

import atexit
import fcntl
import gc
import multiprocessing
import os
import select
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from halfspaces.pipeline import job
from halfspaces.pipeline.launch import ADDRESS
from halfspaces.pipeline.receipts import versions
from halfspaces.proof import solver
from halfspaces.report.code import modules
from halfspaces.runtime.fingerprint import fingerprint

#: Otherwise glibc hands each large array back to the system, and pays for every page again.
KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}


def start() -> None:
    """Start it for the jobs of this process. It ends when this process does, even by kill -9."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind("")  # a free name that is no file, so that nothing is left behind
        listener.listen(socket.SOMAXCONN)
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | job.ONE_THREAD | KEEP_MEMORY,
        )
        os.environ[ADDRESS] = listener.getsockname()[1:].decode()
    atexit.register(process.communicate)


def _load(scratch: Path) -> None:
    """Do what many jobs would otherwise each do first."""
    gc.disable()
    for name in ["z3", "sklearn.datasets", *modules().values()]:
        with suppress(Exception, SystemExit):  # a job that needs the module will say what is wrong
            if not name.endswith("__main__"):
                import_module(name)
    import_module("numba.core.registry").cpu_target.target_context.refresh()
    fingerprint(*modules())
    versions()
    solver.ANSWERS = scratch
    gc.freeze()
    gc.enable()


def _run_job(listener: socket.socket, launcher: socket.socket) -> None:
    listener.close()
    launcher.send(b"ready")
    arguments = os.fsdecode(launcher.recv(2**16)).split("\0")
    # If the launcher is ended, its socket closes, and SIGIO ends the job too.
    fcntl.fcntl(launcher, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(launcher, fcntl.F_SETFL, os.O_ASYNC)
    with suppress(KeyboardInterrupt):
        status = job.main(*arguments)
        sys.stdout.flush()
        launcher.send(b"%d" % status)


def serve(listener: socket.socket, scratch: Path) -> None:
    """A job that is turned away, as all are once the code is edited, runs in its launcher."""
    loaded = {file: file.read_bytes() for file in modules()}
    _load(scratch)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as launcher:
            _, user, _ = struct.unpack("iII", launcher.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            is_current = all(file.is_file() and file.read_bytes() == code for file, code in loaded.items())
            if user == os.geteuid() and is_current:
                multiprocessing.get_context("fork").Process(None, _run_job, args=(listener, launcher)).start()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        serve(socket.socket(fileno=int(sys.argv[1])), Path(folder))

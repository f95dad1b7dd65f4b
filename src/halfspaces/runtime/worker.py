"""Runs users' code in a process of its own, so that it can be watched, and stopped whatever it does."""

import ctypes
import logging
import multiprocessing
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, TypeVar

import cloudpickle
import numpy as np
from threadpoolctl import threadpool_limits

from halfspaces.errors import ProblemError, lines_of, place_in
from halfspaces.runtime import progress, user_files

Item = TypeVar("Item")
Key = TypeVar("Key")
FORK = sys.platform == "linux"  # forking spares a second of imports, but is unsafe on other systems
PR_SET_PDEATHSIG = 1
PREPARING_SECONDS = 300  # beyond the time limit, for a worker to start or to compile
LOGGER = logging.getLogger("halfspaces")


class Failure(Exception):
    """What the work did in place of finishing, as the end of a sentence, and the calls that led there."""

    #: Whether the message is a whole sentence that blames the problem.
    of_the_problem = False

    def __init__(self, deed: str, lines: Iterable[tuple[str, int | None]] = (), details: str = "") -> None:
        super().__init__(deed)
        self.lines, self.details = list(lines), details

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        message = str(error).strip().partition("\n")[0]
        deed = f"raised {type(error).__name__}: {message}"
        if isinstance(error, SystemExit):
            deed = f"called sys.exit({message})"
        if isinstance(error, ProblemError):
            deed = message
        failure = cls(deed, lines_of(error), "".join(traceback.format_exception(error)))
        failure.of_the_problem = isinstance(error, ProblemError)
        return failure

    def sentence(self, kind: str, name: str, file: str | Path | None, shown: str | None = None) -> str:
        """One line that names the culprit, its file, and the line there if the failure passed through it."""
        if self.of_the_problem:
            return str(self)
        place = f" ({place_in(file, self.lines, shown)})" if file else ""
        return f"{kind} {name!r}{place} {self}"


def _serve(work: Any, pipe: Connection, pulse_file: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the watcher gets Ctrl-C too, and ends this process
    if sys.platform == "linux":  # end with the watcher, even if that is killed
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    progress.pulse = np.asarray(np.memmap(pulse_file, float))
    to_watcher: Any = SimpleNamespace(put_nowait=lambda record: pipe.send(("log", record)))
    LOGGER.handlers, LOGGER.propagate = [QueueHandler(to_watcher)], False
    LOGGER.setLevel(logging.INFO)
    try:
        if not callable(work):
            files, pickled = work
            for file in files:
                user_files.load(file)
            work = cloudpickle.loads(pickled)
        threadpool_limits(1)  # so that the order of floating-point sums does not depend on the machine
        progress.preparing(-1)
        for item in work():
            pipe.send(("item", item))
        ending = None
    except BaseException as error:
        ending = Failure.of(error)
    sys.stdout.flush()
    pipe.send(("end", ending))


def _start(process: Any) -> None:
    """A daemon, such as a worker of a `Pool`, is denied children lest they outlive it. We end ours."""
    this = multiprocessing.current_process()
    daemon, this.daemon = this.daemon, False
    try:
        process.start()
    finally:
        this.daemon = daemon


class Worker:
    """A process that goes through `work()`. It is stuck once it gives no sign of life for `limit` seconds."""

    def __init__(self, work: Callable[[], Iterable[Any]], limit: float) -> None:
        if FORK:
            context: Any = multiprocessing.get_context("fork")
        else:  # unlike "spawn", this does not run the user's script again
            from joblib.externals.loky.backend import get_context

            context = get_context("loky")
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        shared = Path(self.folder.name, "pulse")
        self.pulse = np.memmap(shared, float, "w+", shape=progress.pulse.shape)
        self.pulse[progress.PREPARING] = 1
        self.pipe, far_end = context.Pipe(duplex=False)
        task = work if FORK else (user_files.loaded(), cloudpickle.dumps(work))
        self.process = context.Process(target=_serve, args=(task, far_end, shared))
        _start(self.process)
        far_end.close()
        self.limit, self.done = limit, False
        self.beats, self.last_sign = 0.0, time.monotonic()

    def receive(self) -> Iterator[Any]:
        """The next item, if one is ready. Raises `Failure` if the work has failed."""
        if not self.pipe.poll():
            allowed = self.limit + (PREPARING_SECONDS if self.pulse[progress.PREPARING] else 0)
            if self.pulse[progress.BEATS] != self.beats:
                self.beats, self.last_sign = self.pulse[progress.BEATS], time.monotonic()
            elif time.monotonic() - self.last_sign > allowed:
                raise Failure(f"did not return within the time limit of {self.limit:g} seconds")
            return
        try:
            kind, content = self.pipe.recv()
        except EOFError:
            self.process.join()
            code = self.process.exitcode
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            raise Failure(f"ended its process ({cause})") from None
        self.last_sign, self.done = time.monotonic(), kind == "end"
        if kind == "item":
            yield content
        elif kind == "log" and LOGGER.isEnabledFor(content.levelno):
            LOGGER.handle(content)
        elif isinstance(content, Failure):
            raise content

    def status(self) -> str:
        if self.pulse[progress.PREPARING]:
            return "starting or compiling"
        if (silence := time.monotonic() - self.last_sign) > progress.SECONDS_BETWEEN_LINES:
            return f"one step has taken {silence:.0f} s so far, of the {self.limit:g} s allowed"
        labels, error = self.pulse[progress.LABELS], self.pulse[progress.ERROR]
        return f"this trial is at {labels:,.0f} labels and error {error:.3g}" if labels else "working"

    def close(self) -> None:
        if FORK:
            self.process.kill()
        else:  # loky's processes have no kill
            self.process.terminate()
        self.process.join()
        self.pipe.close()
        self.folder.cleanup()


def watched(work: Callable[[], Iterable[Item]], name: str, limit: float) -> Generator[Item, None, None]:
    """The items of `work()`, made by a `Worker`, with a line of progress whenever it has long been quiet."""
    with closing(Worker(work, limit)) as worker:
        last_line = time.monotonic()
        while not worker.done:
            if worker.pipe.poll(0.1):
                last_line = time.monotonic()
            yield from worker.receive()
            if time.monotonic() - last_line > progress.SECONDS_BETWEEN_LINES:
                LOGGER.info("%s: %s", name, worker.status())
                last_line = time.monotonic()


def pooled(
    queue: deque[tuple[Key, Any]], cores: int, limit: float, status: Callable[[], str]
) -> Generator[tuple[Key, Any], None, None]:
    """The items or the `Failure` of each work in the queue, with its key. The queue may grow meanwhile."""
    running: dict[Worker, Key] = {}
    last_line = time.monotonic()
    try:
        while queue or running:
            while queue and len(running) < cores:
                key, work = queue.popleft()
                running[Worker(work, limit)] = key
            wait([worker.pipe for worker in running], 0.1)
            for worker, key in list(running.items()):
                try:
                    items = list(worker.receive())
                except Failure as failure:
                    items, worker.done = [failure], True
                if worker.done:
                    del running[worker]
                    worker.close()
                yield from ((key, item) for item in items)
            if time.monotonic() - last_line > progress.SECONDS_BETWEEN_LINES:
                LOGGER.info("%s", status())
                last_line = time.monotonic()
    finally:
        for worker in running:
            worker.close()

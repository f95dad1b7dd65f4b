"""Progress lines for long work. Plain lines, since parallel jobs share one terminal."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
SECONDS_BETWEEN_LINES = 5

#: Signs of life, which compiled code can give too. In a worker, the process that watches it shares them.
pulse = np.zeros(4)
BEATS, LABELS, ERROR, PREPARING = range(4)  # its entries; the middle two describe the trial that is running


def beat() -> None:
    """Show that the work is not stuck."""
    pulse[BEATS] += 1


def preparing(change: int) -> None:
    """1 as a wait begins that is not the user's doing, such as a compilation, and −1 as it ends."""
    beat()
    pulse[PREPARING] += change


def progress(items: Collection[Item], what: str) -> Iterator[Item]:
    """Yield the items, and log how many are done every few seconds."""
    last_line = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        beat()
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            logging.getLogger("halfspaces").info("%s: %d of %d", what, done, len(items))
            last_line = time.monotonic()


@contextmanager
def show_progress(show: bool) -> Iterator[None]:
    """Progress lines on or off, for a program that has not set up logging."""
    logger, handler = logging.getLogger("halfspaces"), logging.StreamHandler()
    usual = logger.level
    logger.setLevel(logging.INFO if show else logging.WARNING)
    if not logger.hasHandlers():
        logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(usual)

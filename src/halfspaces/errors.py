"""The error for a user's mistake: the command line and the workflow print it as one line."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


class ProblemError(InputError):
    """A fault of a `Problem`, for which no learner is to blame."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one or else all of them."""
    known = sorted(known)
    nearest = get_close_matches(name.lower(), known, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from: {', '.join(known) or '(none)'}"
    return InputError(f"unknown {kind} {name!r}; {hint}")


def lines_of(error: BaseException) -> list[tuple[str, int | None]]:
    """The file and the line of each call that led to the error, and then of any slip in syntax."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    return [*lines, (str(error.filename), error.lineno)] if isinstance(error, SyntaxError) else lines


def place_in(file: str | Path, lines: Iterable[tuple[str, int | None]], shown: str | None = None) -> str:
    """Names a user's file, as `shown`, with the last of the `lines` that is in it: "mine.py, line 9"."""
    own = [line for path, line in lines if line and Path(path).resolve() == Path(file).resolve()]
    return f"{shown or file}, line {own[-1]}" if own else f"{shown or file}"

"""python-flint answers False when it cannot order two balls, so `max(a, b)` or an `if` would take a side."""

import ctypes
from collections.abc import Callable
from typing import Any

from flint import arb

from halfspaces.audit.notation import Undecided

OPPOSITES = {"lt": "ge", "ge": "lt", "le": "gt", "gt": "le", "eq": "ne", "ne": "eq"}
USUAL = {f"__{name}__": getattr(arb, f"__{name}__") for name in (*OPPOSITES, "float")}
IMMUTABLE, FLAGS_AT = 1 << 8, 21 * ctypes.sizeof(ctypes.c_void_p)  # in CPython's type objects
_doubts: list[str] = []


class TooWide(Undecided):
    """Narrower balls may decide it."""


def _strict(name: str) -> Callable[..., Any]:
    holds, fails = USUAL[f"__{name}__"], USUAL[f"__{OPPOSITES[name]}__"]
    return lambda a, b: holds(a, b) or (False if fails(a, b) else _doubt("compares balls that overlap"))


def _doubt(deed: str) -> Any:
    _doubts.append(deed)  # also for a function that catches the error
    raise TooWide(f"a Python function {deed}; use a ball's methods, such as a.max(b) and a.sin()")


STRICT = {f"__{name}__": _strict(name) for name in OPPOSITES} | {
    "__float__": lambda a: USUAL["__float__"](a) if a.is_exact() else _doubt("makes a float of a ball"),
    "__bool__": lambda a: a != 0,
}


def strictly(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """Calls it with `arb` itself changed, since a subclass would be lost in arb(x) or arb(0).max(x)."""
    if arb.__flags__ & IMMUTABLE:  # as it is in some builds
        if (flags := ctypes.c_ulong.from_address(id(arb) + FLAGS_AT)).value != arb.__flags__:
            raise Undecided("with this Python and python-flint, no Python function can be given balls safely")
        flags.value &= ~IMMUTABLE
    _doubts.clear()
    try:
        _change(STRICT)
        value = function(**arguments)
    finally:
        _change(USUAL | {"__bool__": lambda a: True})
    return _doubt(_doubts[0]) if _doubts else value


def _change(methods: dict[str, Any]) -> None:
    for name, method in methods.items():
        setattr(arb, name, method)

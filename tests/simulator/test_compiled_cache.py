"""Compiled code is used again whenever it can be, and never once something that it froze has changed."""

import json
import os
import subprocess
import sys
from types import ModuleType

import numpy as np
import pytest

from halfspaces.learner import Learner
from halfspaces.runtime import catalog
from halfspaces.runtime.frozen import Frozen
from halfspaces.simulator import compiler
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.stream import feed

HEADER = """import enum, typing, numba, numpy as np
from numba.extending import overload, overload_method, register_jitable
"""
#: Each defines a function `f` that depends on the value put in for `@`.
DEFINITIONS = {
    "code": "f = lambda: @",
    "NumPy scalar": "K = np.int64(@); f = lambda: K",
    "array": "K = np.full(2000, 1); K[999] = @; f = lambda: K[999]",
    "nested tuple": "K = (1, ('a', @)); f = lambda: K[1][1]",
    "named tuple": "K = typing.NamedTuple('K', [('a', int)])(@); f = lambda: K.a",
    "text": "K = '@'; f = lambda: K == '1'",
    "enum": "K = enum.Enum('K', {'A': @}).A; f = lambda: K.value",
    "default": "f = lambda k=@: k",
    "closure": "f = (lambda k: lambda: k)(@)",
    "inner function": "K = @; f = lambda: (lambda: K)()",
    "module": "knobs.K = @; f = lambda: knobs.K",
    "submodule": "knobs.more = type(knobs)('more'); knobs.more.K = @; f = lambda: knobs.more.K",
    "module passed on": "knobs.K = @; g = register_jitable(lambda m: m.K); f = lambda: (knobs, g(knobs))[1]",
    "jitable": "K = @; knobs.g = register_jitable(lambda: K); f = lambda: knobs.g()",
    "njit": "K = @; g = numba.njit(lambda: K); f = lambda: g()",
    "njit's options": "g = numba.njit(fastmath=@ == 1)(lambda: 0); f = lambda: g()",
    "overload": "K = @; g = lambda: 0; overload(g)(lambda: lambda: K); f = lambda: g()",
    "recursion": "K = @; f = lambda n: f(n - 1) if n else K",
    "library function": "K = [np.sin, np.cos][@ - 1]; f = lambda: K(0)",
}


def key_of(definition, value):
    scope = {"__name__": "mine", "knobs": ModuleType("knobs"), "unused": object()}
    exec(HEADER + definition.replace("@", str(value)), scope)
    return Frozen(scope["f"]).key


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_the_key_follows_each_kind_of_frozen_value_and_nothing_else(kind):
    assert key_of(DEFINITIONS[kind], 1) == key_of(DEFINITIONS[kind], 1) != key_of(DEFINITIONS[kind], 2)


@pytest.mark.parametrize(
    "definition",
    [
        "overload(np.i0)(lambda x: lambda x: K); f = lambda: np.i0(0)",
        "from scipy.special import erfcx as g; overload(g)(lambda x: lambda x: K); f = lambda: g(0)",
        "overload_method(numba.types.Array, 'own')(lambda a: lambda a: K); f = lambda a: a.own()",
    ],
)
def test_the_key_follows_a_users_overload_of_a_library(definition):
    scope = {"__name__": "mine", "K": 1}
    exec(HEADER + definition, scope)
    before = Frozen(scope["f"]).key
    assert Frozen(scope["f"]).key == before
    scope["K"] = 2
    assert Frozen(scope["f"]).key != before


def test_the_key_tells_types_apart():
    values = ["1", "1.0", "True", "np.int64(1)", "np.uint64(1)", "np.ones(1, int)", "(1,)", "'1'"]
    assert len({key_of("K = @; f = lambda: K", value) for value in values}) == len(values)


def test_a_value_that_cannot_be_looked_into_equals_no_other():
    definition = "g = numba.vectorize(lambda x: x + @); f = lambda: g(1)"
    assert key_of(definition, 1) != key_of(definition, 1)


def last_band(cls, **settings):
    return Setup(cls, settings, 3, 0, 5, 50).run(0, [1e-9], trace=9).trace["band"][-1]


LEARNER = """import knobs
from halfspaces import Learner
class Mine(Learner):
    compiled = True
    def learn(self, x, y):
        self.band = knobs.outer()
"""
KNOBS = f"""{HEADER}
BAND = np.loadtxt(__file__.replace("knobs.py", "band.txt"))[()]
inner = register_jitable(lambda: BAND)
outer = numba.njit(lambda: inner())
"""


def test_a_changed_value_is_seen_in_this_process_and_in_the_next(tmp_path, monkeypatch):
    for name, text in {"mine.py": LEARNER, "knobs.py": KNOBS, "band.txt": "0.5"}.items():
        (tmp_path / name).write_text(text)
    last_band(catalog.learner_class("dkm"))  # the loop comes from the usual cache
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    cls = catalog.learner_class(str(tmp_path / "mine.py"))
    assert last_band(cls) == 0.5
    sys.modules["knobs"].BAND = np.float64(0.7)
    assert last_band(cls) == 0.7

    saved = {file: file.stat().st_ino for file in (tmp_path / "cache").iterdir()}
    monkeypatch.setattr(compiler, "_COMPILED", {feed: compiler._COMPILED[feed]})  # as in a new process
    (tmp_path / "band.txt").write_text("0.7")
    (tmp_path / "knobs.py").write_text(f"{KNOBS}# so that it is run again")
    assert last_band(catalog.learner_class(str(tmp_path / "mine.py"))) == 0.7
    assert {file: file.stat().st_ino for file in (tmp_path / "cache").iterdir()} == saved


class Typed(Learner):
    compiled = True

    def __init__(self, dim, rng, width=1):
        super().__init__(dim, rng)
        self.widths = np.full(1, width)

    def learn(self, x, y):
        if self.widths[0] < 0:
            raise ArithmeticError("negative")
        self.band = self.widths[0] / 4


def test_an_array_may_have_another_type_in_another_trial():
    assert [last_band(Typed, width=width) for width in (1, 0.5)] == [0.25, 0.125]


def test_what_a_compiled_method_raises_comes_through():
    with pytest.raises(ArithmeticError, match="negative"):
        last_band(Typed, width=-1)


def test_the_cache_is_used_but_never_stale_and_never_fatal(tmp_path, monkeypatch):
    source = "from halfspaces.runtime.jit import jit\nK = {}\nf = jit(lambda: K)\n"
    source += "value_and_hits = [f(), len(f.stats.cache_hits)]\n"

    def run(value, cache=tmp_path):
        monkeypatch.setattr("numba.config.CACHE_DIR", str(cache))
        exec(source.format(value), scope := {"__name__": "__main__"})
        return scope["value_and_hits"]

    assert run(1) == [1, 0]
    command = [sys.executable, "-c", source.format(1) + "print(value_and_hits)"]
    printed = subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert json.loads(printed) == [1, 1]
    [saved] = tmp_path.iterdir()
    saved.write_bytes(saved.read_bytes()[:-20])
    assert run(1) == [1, 0]
    assert run(2) == run(2, saved / "cannot be made") == [2, 0]

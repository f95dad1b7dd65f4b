"""The interpreter is the judge of the kernel, so it is itself tested on values worked out by hand."""

import ast
from pathlib import Path
from random import Random

import pytest

from .judge import Lemma, Process, Setting, judge

PLAIN = Setting(let={"c": "5", "b": "2*c", "y": "x + 1", "g": "lambda x: 2*y"}, draw="x in range(4)")
UNKNOWN = Setting(functions="f", real_laws="D", vectors="u v", given=["all(f(t) >= 1 for t in integers)"])
# A gambler who wins with chance 2/3, starts with a, and stops at 0 or 3.
RUIN = Process(
    "ruin",
    Setting(draw="x in range(3)"),
    "a",
    {"s": ("a", "s if s <= 0 or s >= 3 else s + 1 if x > 0 else s - 1")},
).setting
GAMBLER = RUIN + Setting(let={"a": "1"})
COUNTER = Process("counter", Setting(draw="x in uniform(0, 1)"), "", {"s": ("0", "s + [x < 1/4]")}).setting
MARKS = Process(
    "marks",
    Setting(functions="w", draw="x in range(2)"),
    "",
    {"w": ("lambda k: 0", "lambda k: 1 if k == x else w(k)")},
).setting


def verdict(setting, formula):
    confirmed, fault = judge(Lemma("", setting, shows=formula), Random(0))
    return fault.split()[0] if fault else "true" if confirmed else "undecided"


@pytest.mark.parametrize(
    ("setting", "term", "value"),
    [
        (PLAIN, "0.1 + 2**-1 + floor(-1/2)", "-2/5"),
        (PLAIN, "E[y]", "5/2"),
        (PLAIN, "g(3)", "8"),
        (PLAIN, "E(b + c for c in range(2))", "21/2"),
        (PLAIN, "P[x > 2 | x > 0]", "1/3"),
        (PLAIN, "E[x | x > 1]", "5/2"),
        (PLAIN, "sum(j for k in range(1, 4) for j in range(k)) + sum(1 for k in range(3, 1))", "4"),
        (PLAIN, "E(abs(z) for z in uniform(-1, 3))", "5/4"),
        (PLAIN, "P(E(z for z in S) >= 1/2 for S in sample(range(2), 2))", "3/4"),
        (GAMBLER, "P[ever(s == 3)]", "4/7"),
        (GAMBLER, "E[first(E[next(s)])]", "4/3"),
        (GAMBLER, "sum([reachable] for s in range(-2, 6))", "4"),
        (GAMBLER, "E(P[ever(s == 3)] for a in range(2, 3))", "4/7"),
        (RUIN, "E(P[ever(s == 3)] for a in range(2, 3))", "6/7"),
        (COUNTER, "E[next(s)] - s", "1/4"),
        (MARKS, "P[ever(w(0) + w(1) == 2)] + P[ever(w(0) > w(1))]", "3/2"),
    ],
)
def test_a_term_has_its_value_and_no_other(setting, term, value):
    assert verdict(setting, f"{term} == {value}") == "true"
    assert verdict(setting, f"{term} != {value}") == "false"


@pytest.mark.parametrize(
    ("setting", "formula", "expected"),
    [
        (PLAIN, "all(k <= 7 or k >= 8 for k in integers)", "true"),
        (PLAIN, "all(k <= 7 or k >= 8 for k in reals)", "false"),
        (PLAIN, "any(3*k == 100 for k in reals) and not any(3*k == 100 for k in integers)", "true"),
        (PLAIN, "all(k*k != 49 for k in integers)", "undecided"),
        (PLAIN, "a == 0 or a/a == 1", "true"),
        (PLAIN, "a/a == 1 or a == 0", "undefined"),
        (PLAIN, "all(False for z in range(0))", "true"),
        (PLAIN, "E(0 for z in range(0)) == 0", "undefined"),
        (PLAIN, "all(True for z in uniform(1, 0))", "undefined"),
        (PLAIN, "1 in uniform(1, 1)", "false"),
        (PLAIN, "P[x > 2, x > 0] <= 1", "meaningless"),
        (UNKNOWN, "f(2) >= 1 and (u@v)**2 <= (u@u)*(v@v)", "true"),
        (UNKNOWN, "E(z*z for z in D) == E(z for z in D)**2", "false"),
        (PLAIN + Setting(given=["a < a"]), "False", "undecided"),
        (GAMBLER, "always(0 <= s <= 3)", "true"),
        (GAMBLER, "always(s <= 2)", "false"),
        (GAMBLER, "E[next(next(s))] >= 0 or True", "meaningless"),
        (GAMBLER, "P[ever(x > 0)] <= 1", "meaningless"),
        (RUIN + Setting(let={"a": "s"}), "always(s == s)", "meaningless"),
        (COUNTER, "always(s <= 5)", "false"),
        (COUNTER, "always(s >= 0)", "undecided"),
    ],
)
def test_verdicts(setting, formula, expected):
    assert verdict(setting, formula) == expected


def test_the_judge_imports_nothing_of_the_package():
    own = {"judge", "interpreter", "values"}
    for name in own:
        for node in ast.walk(ast.parse(Path(__file__).with_name(f"{name}.py").read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert "halfspaces" not in ast.unparse(node)
                assert not getattr(node, "level", 0) or node.module in own

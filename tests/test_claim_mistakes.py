"""The slips that one makes in a first claim each get a line that names the file, and never a verdict."""

import pytest

from halfspaces.cli import main

DRAFT = """\
from halfspaces.audit import *
claim = Claim("T", paper(1), "S", hypotheses=["x > 0"])
claim.conclusion("Direct.", computed("x < 3", at=grid(x=[1, 2])))
claim.false_variant("False.", computed("2 < 1"))
"""
CHECK = 'computed("x < 3", at=grid(x=[1, 2]))'


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def edited(old, new):
        assert old in DRAFT
        (tmp_path / "draft.py").write_text(DRAFT.replace(old, new))
        return main(["check", "draft.py"])

    return edited


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x < 3", "x - 3", ", line 3: the formula 'x - 3' states nothing"),
        ("x < 3", "x < 3 and x - 3", "states nothing"),
        ("x > 0", "x + 1", ", line 2: the formula 'x + 1' states nothing"),
        (CHECK, 'inequality("x*x")', "states nothing"),
        (CHECK, '"x < 3"', ", line 3: 'x < 3' is not a check"),
        ("x < 3", "x^2 < 5", "with **"),
        ("paper(1)", '"my notes"', "Source(name)"),
        ('["x > 0"]', '"x > 0"', "a list of formulas"),
        ("grid(x=[1, 2])", '{"x": [1, 2]}', "a list of points"),
        ("grid(", "gird(", ", line 3: NameError"),
        ("at=grid(x=[1, 2])", "x=lambda: [][0]", ", line 3: IndexError"),
    ],
)
def test_a_slip_gets_one_line(check, capsys, old, new, message):
    assert check(old, new) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("halfspaces: error: draft.py") and message in line


@pytest.mark.parametrize("formula", ["log(x - 1) < 3", "sqrt(-x) < 3", "1/(x - 1) < 3"])
def test_a_point_where_the_formula_is_undefined_is_inconclusive(check, capsys, formula):
    assert check("x < 3", formula) == 1
    assert "direct check 1: inconclusive (at {'x': 1}" in capsys.readouterr().out

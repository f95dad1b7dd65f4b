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
VARIANT = 'false_variant("False.", computed("2 < 1"))'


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
        (CHECK, '"x < 3"', ", line 3: `check` must be a check"),
        ("x < 3", "x^2 < 5", "with **"),
        ("paper(1)", '"my notes"', "Source(name)"),
        ('["x > 0"]', '"x > 0"', "a list of formulas"),
        ("grid(x=[1, 2])", '{"x": [1, 2]}', "a list of points"),
        ("paper(1)", "Source(7)", ", line 2: `name` must be text, not 7"),
        ("paper(1)", 'Source("notes", 1.5)', "`page` must be a whole number"),
        ("paper(1)", '("notes", 1)', "Source(name)"),
        ('"T"', "None", "`title` must be text"),
        ('"S"', '["S"]', "`statement` must be text"),
        ('["x > 0"]', "[True]", "`hypotheses` must be a list of formulas"),
        ("hypotheses=", "parameters=", "`parameters` must be a dict"),
        ('hypotheses=["x > 0"]', "constants={1: 2}", "`constants` must be a dict"),
        ("hypotheses=", "uses=", "unexpected keyword argument 'uses'"),
        ('"Direct."', "3", ", line 3: `statement` must be text"),
        (CHECK, f'{CHECK}, partial="no"', "`partial` must be True or False"),
        ('computed("2 < 1")', '"2 < 1"', ", line 4: `check` must be a check"),
        (VARIANT, 'quantity("Q.", 3, value=1)', "`formula` must be text"),
        (VARIANT, 'sharp("k", "K.", best=1, stronger="less")', "'larger' or 'smaller'"),
        (VARIANT, 'sharp("k", "K.", best=1, at={"x": 1})', "`at` must be a list of points"),
        (VARIANT, 'erratum(1, printed="", fails="", repair="", repaired="", effect="")', "`label` must be"),
        (VARIANT, 'erratum("F1")', "missing a required"),
        ('"T"', r'"\ud800"', "surrogates"),
        ("grid(", "gird(", ", line 3: NameError"),
        ("at=grid(x=[1, 2])", "x=lambda: [][0]", ", line 3: IndexError"),
    ],
)
def test_a_slip_gets_one_line(check, capsys, old, new, message):
    assert check(old, new) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("halfspaces: error: draft.py") and message in line


def test_pages_may_be_a_range(check, capsys):
    assert check("paper(1)", 'Source("notes", "12-13")') == 0
    assert "notes, page 12-13" in capsys.readouterr().out


@pytest.mark.parametrize("formula", ["log(x - 1) < 3", "sqrt(-x) < 3", "1/(x - 1) < 3"])
def test_a_point_where_the_formula_is_undefined_is_inconclusive(check, capsys, formula):
    assert check("x < 3", formula) == 1
    assert "direct check 1: inconclusive (at {'x': 1}" in capsys.readouterr().out

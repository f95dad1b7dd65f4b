"""A folder of claims outside the package: its ids, its links to other claims, its report and its goals."""

import gc
import json
import re
import signal
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from halfspaces.cli import main

HEAD = "from halfspaces.audit import *\n"
SQUARES = """\
claim = Theorem("Squares", Source("<my> notes", 3), hypotheses=["a >= 1"], shows="a**2 >= a")
claim.qed()
"""
CUBES = """\
claim = Theorem("Cubes", Source("<my> notes"), hypotheses=["b >= 2"], shows="b**3 >= 4")
step = claim.apply(squares, a="b")
claim.qed(by=[step])
"""
SINE = """\
from paper_checks import eq_2
claim = Theorem("Sine", Source("notes"), hypotheses=["0 < theta <= 1"], shows="sin(theta) <= 1*theta")
claim.qed(by=[claim.apply(eq_2)])
"""
TESTED = """\
claim = Claim("Tested", Source("notes"), "S")
claim.conclusion("Direct.", inequality("y*y >= 1", "y >= 1"))
claim.false_variant("Control.", inequality("z > z"))
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes the files into notes/, and checks the folder."""
    monkeypatch.chdir(tmp_path)

    def records(*options, status=0, target="notes", **files):
        Path("notes").mkdir(exist_ok=True)
        for name, text in files.items():
            Path("notes", f"{name}.py").write_text(HEAD + text)
        found = main(["check", target, "--json", *options])
        printed = capsys.readouterr()
        assert found == status, printed
        return printed.err if status == 2 else {record["id"]: record for record in json.loads(printed.out)}

    return records


@pytest.mark.parametrize("line", ["import squares", "from . import squares", "from notes import squares"])
def test_claims_use_each_other_by_importing(check, line):
    cubes = check(squares=SQUARES, cubes=f"{line}\n{CUBES}")["cubes"]
    assert (cubes["uses"], cubes["source"], cubes["file"]) == (["squares"], "<my> notes", "notes/cubes.py")
    assert (cubes["proof"]["chained"], cubes["proof"]["assumptions"]) == (True, [])
    assert cubes["summary"] == "Proved with no axioms. z3 checked the proof, and Coq was not asked."
    assert sorted(path.name for path in Path("notes").iterdir()) == ["cubes.py", "squares.py"]


def test_an_edited_lemma_is_read_again_and_its_failure_reaches_its_users(check):
    check(squares=SQUARES, cubes=f"import squares\n{CUBES}")
    records = check(squares=SQUARES.replace("a >= 1", "a >= 0"), status=1)
    failure = records["squares"]["proof"]["failure"]
    assert failure["facts"] == ["a >= 0"] and 0 < Fraction(failure["counterexample"]["a"]) < 1
    for record in records.values():
        assert (record["verdict"], record["proof"]["chained"]) == ("inconclusive", False)
        assert record["summary"] == "Not shown, since its proof fails at step 1."


@pytest.mark.parametrize("line", ["import squares", "from . import squares", "from notes import squares"])
def test_an_edit_is_seen_however_the_lemma_is_imported(check, line):
    check(squares=SQUARES, cubes=f"{line}\n{CUBES}")
    assert check(squares=SQUARES.replace("a >= 1", "a >= 0"), status=1)["cubes"]["verdict"] == "inconclusive"


def test_a_claim_s_name_hides_no_library(check, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    assert check(colorsys=f"from colorsys import rgb_to_hls\n{SQUARES}")["colorsys"]["verdict"] == "holds"


def test_a_lemma_that_the_proof_does_not_need_is_not_used(check):
    cubes = check(squares=SQUARES, cubes=f"import squares\n{CUBES.replace('by=[step]', '')}")["cubes"]
    assert cubes["uses"] == []


def test_an_assumption_is_never_called_a_proof(check):
    assumed = SQUARES.replace("claim.qed()", "claim.qed(by=[claim.assume('a**2 >= a')])")
    cubes = check(squares=assumed, cubes=f"import squares\n{CUBES}")["cubes"]
    assert (cubes["proof"]["assumptions"], cubes["proof"]["strength"]) == (["a**2 >= a"], "cited")
    assert cubes["summary"].startswith("Follows from 1 unproved assumption. ")


def test_a_counterexample_outweighs_a_proof_from_a_false_assumption(check):
    false = SQUARES.replace("a >= 1", "a >= 0").replace("qed()", "qed(by=[claim.assume('a >= 1')])")
    false += "claim.conclusion('Direct.', inequality('a**2 >= a'))"
    assert check(squares=false, status=1)["squares"]["summary"] == "Refuted by algebra."


def test_a_direct_check_sees_the_arithmetic_in_a_theorem_s_setting(check):
    whole = """setting = Setting(integers="n", vectors="u", given=["m >= 1", "u@u == 1"])
claim = Theorem("Whole", Source("notes"), setting, shows="n*n*m >= n*m")
claim.qed(by=[claim.have("n <= 0 or n >= 1")])
claim.conclusion("Direct.", inequality("n*n*m >= n*m"))
claim.false_variant("Strictly.", inequality("n*n > n"))
"""
    assert check(whole=whole)["whole"]["summary"].startswith(
        "Proved with no axioms; also checked by algebra."
    )


def test_a_theorem_is_not_proved_if_a_direct_check_would_find_it_empty(check):
    empty = 'claim = Theorem("T", Source("S"), hypotheses=["a > 0", "a**(b + 1) != a*a**b"], shows="a >= 0")'
    record = check(empty=f"{empty}; claim.qed()", status=1)["empty"]
    assert record["standing"] == "not shown" and "contradict" in record["proof"]["failure"]["message"]


def test_the_terminal_gives_each_counterexample_once(check, capsys):
    false = SQUARES.replace("a >= 1", "a >= 0") + "claim.conclusion('Direct.', inequality('a**2 >= a'))"
    record = check(squares=false, status=1)["squares"]
    main(["check", "notes/squares.py"])
    printed, value = capsys.readouterr().out, record["proof"]["failure"]["counterexample"]["a"]
    assert printed.count(record["witness"]["summary"]) == printed.count(f"a = {value}") == 1


def test_a_file_cannot_pass_on_an_imported_claim(check):
    assert "only imports that of squares.py" in check(
        squares=SQUARES, copy_="from squares import *", status=2
    )


def test_no_unproved_theorem_of_a_file_goes_unnoticed(check):
    first = 'claim = Theorem("First", Source("S"), shows="{}"); claim.qed()\n'
    assert "'First' is neither" in check(two=first.format("1 < 0") + SQUARES, status=2)
    assert check(two=first.format("0 < 1") + SQUARES)["two"]["standing"] == "proved"


def test_an_assumption_of_another_theorem_in_the_file_must_reach_the_card(check):
    first = 'first = Theorem("First", Source("S"), shows="c > 0"); first.qed(by=[first.assume("c > 0")])\n'
    assert "'First' is neither" in check(two=first + SQUARES, status=2)
    uses = 'claim = Theorem("T", Source("S"), shows="c > -1"); claim.qed(by=[claim.apply(first)])'
    assert check(two=first + uses)["two"]["proof"]["assumptions"] == ["c > 0"]


def test_a_theorem_refuses_a_rounded_constant(check):
    third = 'claim = Theorem("T", Source("S"), shows="3*p < 1", constants={"p": 1/3}); claim.qed()'
    assert "rounded float" in check(third=third, status=2)


def test_an_own_id_hides_a_shipped_one_and_both_can_be_used(check):
    records = check(eq_2=SINE)
    assert records["eq-2"]["uses"] == ["paper_checks/eq-2"]
    assert records["eq-2"]["proof"]["axioms"] == ["concave sine"]


def test_a_claim_that_is_only_tested_is_no_proof_and_shows_what_it_assumes(check):
    tested = check(tested=TESTED)["tested"]
    assert (tested["verdict"], tested["proof"]["chained"]) == ("holds", False)
    assert (tested["proof"]["assumptions"], tested["proof"]["strength"]) == (["y >= 1"], "cited")
    assert tested["summary"].startswith("Not a proof:") and "1 assumption" in tested["summary"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no claim"),
        ({"tools": "x = 1"}, "tools.py: it must define `claim`"),
        ({"a": "claim = ("}, "a.py, line 2: '(' was never closed"),
        ({"a": "import nowhere"}, "a.py, line 2: ModuleNotFoundError"),
        ({"a": "raise SystemExit(0)"}, "a.py, line 2: SystemExit"),
        ({"a": SQUARES + "claim.false_variant('No check.')"}, "needs a direct check"),
    ],
)
def test_a_bad_folder_gets_one_line(check, files, message):
    [line] = check(status=2, **files).splitlines()
    assert message in line


FAULTS = {
    "formula": TESTED.replace("y*y >= 1", "limit(y, y, 0) >= 0"),
    "at_import": "raise ValueError('two\\nlines')",
    "in_a_check": TESTED + "claim.conclusion('Fails.', computed('x < 1', x=lambda: [][0]))",
    "in_sympy": "from sympy import Poly\n"
    + TESTED.replace('inequality("z > z")', 'computed("z > 1", z=lambda: Poly(1))'),
    "in_the_checker": TESTED + "claim.conclusion('Fails.', certify('x < 1', {'x': 3}))",
    "in_the_record": TESTED + "claim.title = None",
}


def test_each_fault_is_one_line_and_the_other_claims_are_still_checked(check, capsys):
    errors = check("--report", "out", "--export", "goals", status=2, squares=SQUARES, **FAULTS).splitlines()
    assert [re.findall(r"^halfspaces: error: notes/(\w+)\.py", line) for line in errors] == [
        [name] for name in sorted(FAULTS)
    ]
    assert errors[-1].endswith("`title` cannot be None. Input should be a valid string")
    assert [record["id"] for record in json.loads(Path("out/claims.json").read_bytes())] == ["squares"]
    assert Path("out/index.html").read_text("utf-8").count(">not checked<") == len(FAULTS)
    assert list(Path("goals").glob("squares.*.smt2"))
    assert main(["check", "notes"]) == 2
    assert capsys.readouterr().out.split()[:3] == ["squares", "holds", "(proved)"]


def test_a_fault_at_a_point_is_one_line(check, capsys):
    body = "claim.parameters['n'] = 0\nclaim.quantity('Q.', 'value < 2', value=lambda n: [1][n])"
    check(tested=TESTED + body)
    assert main(["check", "notes/tested.py", "--at", "n=1"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "notes/tested.py, line 6: IndexError" in line


@pytest.mark.parametrize("handling", ["raise", "pass", "raise RuntimeError"])
def test_ctrl_c_stops_the_command_whatever_catches_it(check, capsys, handling):
    check(squares=SQUARES)
    pressing = f"import signal\ntry: signal.raise_signal(signal.SIGINT)\nexcept BaseException: {handling}\n"
    Path("notes/first.py").write_text(HEAD + pressing + SQUARES)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    try:
        assert main(["check", "notes"]) == 130
    finally:
        signal.signal(signal.SIGINT, usual)
        gc.unfreeze()
    assert capsys.readouterr() == ("", "halfspaces: interrupted\n")


STANDINGS = {
    "proved": SQUARES,
    "conditional": SQUARES.replace("claim.qed()", "claim.qed(by=[claim.assume('a**2 >= a')])"),
    "tested": TESTED,
    "not_shown": SQUARES.replace('"a >= 1"', '"a >= 0", "a <= 5"'),
    "refuted": TESTED.replace('"y >= 1"', '"y >= 0"'),
}


def test_each_standing_has_its_own_word_and_colour(check, capsys, monkeypatch):
    records = check("--report", "out", status=1, **STANDINGS)
    html, css = Path("out/index.html").read_text("utf-8"), {}
    for name, record in records.items():
        assert record["standing"] == name.replace("-", " ")
        assert re.search(rf'<code>{name}</code> <span class="badge {name}">{record["standing"]}<', html)
        css[name] = re.search(rf"\.{name}\b[^{{]*{{ --fill: (#\w+)", html)[1]
        assert re.search(rf'<a href="#claim-{name}">\s*<path[^>]*fill: {css[name]}', html)
    assert len(set(css.values())) == 5

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    main(["check", "notes"])
    colours = dict(re.findall(r"\033\[(\d+)m([a-z ()]+?) *\033", capsys.readouterr().out))
    holding = [f"holds ({standing})" for standing in ("proved", "conditional", "tested")]
    assert set(colours.values()) == {*holding, "inconclusive", "refuted"}


def test_a_failed_step_lists_its_facts(check, capsys):
    check("--report", "out", status=1, wrong=STANDINGS["not_shown"])
    assert "<li>Fact: <code>a &lt;= 5</code></li>" in Path("out/index.html").read_text("utf-8")
    for target in ("notes", "notes/wrong.py"):
        main(["check", target])
        assert re.search(r"UNEXPECTED: .*\n +fact: a >= 0\n +fact: a <= 5\n", capsys.readouterr().out)


def test_the_report_has_these_claims_alone_and_its_links_lead_somewhere(check):
    files = {"squares": SQUARES, "cubes": f"import squares\n{CUBES}", "tested": TESTED, "sine": SINE}
    records = check("--report", "out/new", **files)
    html = Path("out/new/index.html").read_text("utf-8")
    ids = set(re.findall(r' id="([^"]+)"', html))
    assert {name for name in ids if name.startswith("claim-")} == {f"claim-{name}" for name in records}
    for target in set(re.findall(r' href="([^"]+)"', html)) - {"data:,"}:
        assert target[1:] in ids or Path("out/new", target).is_file(), target
    assert "<my>" not in html and "&lt;my&gt; notes" in html
    assert json.loads(Path("out/new/claims.json").read_bytes()) == list(records.values())


def test_a_card_opens_from_the_graph(check, tab, faults_of):
    check("--report", "out", squares=SQUARES, cubes=f"import squares\n{CUBES}")
    page = Path("out/index.html").resolve()
    assert not faults_of(page)
    tab.reload()
    tab.click('svg a[href="#claim-squares"]')
    tab.wait_for_selector("#claim-squares[open]")


def test_a_folder_that_cannot_be_written_is_named_before_any_work(check):
    Path("taken").touch()
    assert "cannot write to the folder taken" in check("--report", "taken", status=2, squares=SQUARES)


def test_a_claim_in_prose_shows_its_hypotheses_beside_its_words(check):
    stated = TESTED.replace('"S")', '"S", hypotheses=["y >= 1"])')
    check("--report", "out", tested=f'{stated}claim.explain("A square is large.")\n')
    html = Path("out/index.html").read_text("utf-8")
    assert "A square is large." in html and "Hypotheses: <code>y &gt;= 1</code>" in html

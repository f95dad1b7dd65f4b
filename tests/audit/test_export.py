"""The exported goals stand on their own."""

import pytest
import z3

from halfspaces.cli import main


def answer_to(file):
    solver = z3.Solver()
    solver.from_file(str(file))
    return str(solver.check())


def test_the_goal_of_a_direct_check_has_the_theorem_s_setting(tmp_path):
    (tmp_path / "a.py").write_text(
        "from halfspaces.audit import *\n"
        'claim = Theorem("T", Source("S"), Setting(given=["a >= 1"]), shows="a**2 >= a"); claim.qed()\n'
        'claim.conclusion("", inequality("a**2 >= a"))'
    )
    main(["check", str(tmp_path), "--export", str(tmp_path / "goals")])
    assert answer_to(tmp_path / "goals" / "a.check1.1.smt2") == "unsat"


@pytest.mark.parametrize(
    "body",
    [
        'claim = Theorem("T", Source("S"), hypotheses=["{}"], shows="a**2 >= a"); claim.qed()',
        'claim = Claim("T", Source("S"), "S")\n'
        'claim.conclusion("", inequality("a**2 >= a + 0*floor(a)", "{}"))',
    ],
)
def test_a_goal_is_unsatisfiable_only_if_the_step_is_valid(tmp_path, body):
    for hypothesis, answer in [("a >= 1", "unsat"), ("a >= 0", "sat")]:
        (tmp_path / "a.py").write_text("from halfspaces.audit import *\n" + body.format(hypothesis))
        main(["check", str(tmp_path), "--export", str(tmp_path / "goals")])
        assert [answer_to(file) for file in (tmp_path / "goals").glob("*.smt2")] == [answer]

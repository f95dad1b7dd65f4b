"""cvc5 rechecks the exported goals. It may give up on one, but never disagree."""

import multiprocessing
from collections import Counter

import cvc5
import pytest

from halfspaces.audit import claim_files
from halfspaces.audit.examine import context_of
from halfspaces.audit.export import export
from halfspaces.cli import main
from halfspaces.cli.check import QUICK


def second_opinion(file):
    solver = cvc5.Solver(terms := cvc5.TermManager())
    solver.setOption("tlimit-per", "100")
    solver.setOption("nl-cov", "false")  # that method can run for hours without looking at the clock
    parser = cvc5.InputParser(solver, symbols := cvc5.SymbolManager(terms))
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(file))
    answers = ""
    while not (command := parser.nextCommand()).isNull():
        answers += command.invoke(solver, symbols)
    return answers.split()[0]


def second_opinions(files):
    """In other processes, so that a goal on which cvc5 overruns its limit counts as given up."""
    answers, waiting = {}, list(files)
    while waiting:
        with multiprocessing.get_context("fork").Pool(2) as pool:
            results = pool.imap(second_opinion, waiting.copy())
            try:
                while waiting:
                    name = waiting.pop(0).name
                    answers[name] = results.next(timeout=10)
            except multiprocessing.TimeoutError:
                answers[name] = "unknown"
    return answers


def test_cvc5_never_disagrees_with_a_shipped_proof(tmp_path):
    for name in claim_files.files():
        claim = claim_files.load(name)
        if not claim.fault:
            export(name, claim, context_of(name, claim, 0, QUICK), tmp_path)
    distinct = {file.read_text().partition("\n")[2]: file for file in sorted(tmp_path.iterdir())}
    answers = second_opinions(distinct.values())
    assert {name: answer for name, answer in answers.items() if answer not in ("unsat", "unknown")} == {}
    counts = Counter(answers.values())
    print(counts)
    assert counts["unsat"] > max(300, counts["unknown"])


def test_the_goal_of_a_direct_check_has_the_theorem_s_setting(tmp_path):
    (tmp_path / "a.py").write_text(
        "from halfspaces.audit import *\n"
        'claim = Theorem("T", Source("S"), Setting(given=["a >= 1"]), shows="a**2 >= a"); claim.qed()\n'
        'claim.conclusion("", inequality("a**2 >= a"))'
    )
    main(["check", str(tmp_path), "--export", str(tmp_path / "goals")])
    assert second_opinion(tmp_path / "goals" / "a.check1.1.smt2") == "unsat"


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
        assert [second_opinion(file) for file in (tmp_path / "goals").glob("*.smt2")] == [answer]

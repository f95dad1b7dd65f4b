"""The kernel as a whole: whatever it accepts of some random proofs must be true."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

from . import trial
from .__main__ import main
from .cases import Case
from .holes import HOLES

CASES = 150


def test_what_the_kernel_accepts_is_true():
    outcomes = trial.trials(seed=0, only=None, numbers=range(CASES))
    failures = [outcome.false or outcome.crash for outcome in outcomes if outcome.false or outcome.crash]
    assert not failures, failures[0]
    evaluated = Counter(label for outcome in outcomes if outcome.evaluated for label in outcome.labels)
    assert evaluated["all cases"] >= 0.4 * CASES
    assert evaluated["feature: clashing names"] >= 0.1 * CASES
    assert [rule for rule in trial.RULES if not evaluated[f"rule: {rule}"]] == []


def test_each_fault_that_is_put_into_the_kernel_is_found():
    command = [sys.executable, "-m", "tests.random_proofs.holes", "--cases", "500"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert [line.split(": found in")[0] for line in done.stdout.splitlines()] == list(HOLES), done.stderr
    assert not any(trial.trial(hole.seed, 0, hole.scheme).false for hole in HOLES.values())


def test_a_failure_is_a_claim_file(monkeypatch):
    text = 'claim = Theorem("Halves", Source("a test"), shows="a/2 <= a")\nclaim.qed()'
    monkeypatch.setattr(trial, "generate", lambda *_: Case(text, "", "", False, False))
    monkeypatch.setattr(trial, "proved", lambda _: ["claim"])
    names = {}
    exec(trial.trial(0, 0).false, names)
    assert "`claim` is proved, but is false at a = -" in names["__doc__"]
    assert not names["claim"].verify().chained


def test_the_command_prints_the_counts(capsys):
    assert main(["--cases", "3", "--seed", "1", "--scheme", "unfolding"]) == 0
    outcomes = trial.trials(seed=1, only="unfolding", numbers=range(3))
    counts = [3, sum(each.accepted for each in outcomes), sum(each.evaluated for each in outcomes), 0, 0]
    assert capsys.readouterr().out.splitlines()[1].split() == ["all", "cases", *map(str, counts)]

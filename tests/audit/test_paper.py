"""The paper's claims: the faults are found, and a broken learner turns the audit red."""

import json
import math
import shlex
from dataclasses import replace

import pytest

from halfspaces.audit import claim_files, examine
from halfspaces.cli import main
from halfspaces.cli.check import QUICK
from halfspaces.geometry.vectors import combine
from halfspaces.learners import dkm, modified_perceptron, perceptron
from halfspaces.studies.claims.run import errata_page
from halfspaces.studies.guarantee import theorem_3


def audit(name):
    return examine.audit(name, 1, QUICK)


@pytest.mark.parametrize(
    ("module", "claim"),
    [(dkm, "eq-5"), (modified_perceptron, "eq-5"), (modified_perceptron, "relaxation"), (perceptron, "eq-3")],
)
def test_a_step_one_percent_short_is_caught(monkeypatch, module, claim):
    assert audit(claim).verdict == "holds"
    monkeypatch.setattr(module, "combine", lambda p, v, q, x: combine(p, v, 0.99 * q, x))
    assert audit(claim).verdict == "refuted"


def test_a_count_that_never_restarts_is_caught_by_runs_and_by_scripts(monkeypatch):
    monkeypatch.setattr(dkm.DKM, "restart", property(lambda _: False, lambda *_: None), raising=False)
    monkeypatch.setattr(dkm.DKM, "compiled", False)  # numba cannot see a property
    claim = claim_files.load("lemma-8")
    context = examine.context_of("lemma-8", claim, 1, QUICK)
    record = examine.make_record(claim, replace(context, retries=0))  # its first try must catch it
    refuting = {check.grade for check in record.conclusion.checks if check.verdict == "refuted"}
    assert (record.verdict, refuting) == ("refuted", {"sampled", "computed"})


def test_a_wrong_query_rule_is_caught(monkeypatch):
    monkeypatch.setattr(dkm.DKM, "asks", lambda self, x: abs(self.v @ x) <= 1.5 * self.band)
    assert audit("lemma-10").verdict == "refuted"  # the lemma's bound still holds, but not the exact value


@pytest.mark.parametrize(
    "name",
    [
        *("theorem-7-as-printed", "theorem-1-as-printed", "lemma-4-as-printed", "theorem-3-as-printed"),
        *("lemma-10-obtuse", "lemma-11-obtuse", "relaxation-obtuse"),
    ],
)
def test_a_witness_replays(name, capsys):
    witness = (record := audit(name)).witness
    assert main(shlex.split(witness.replay)[1:]) == 0
    replayed = json.loads(capsys.readouterr().out)
    assert (replayed["holds"], replayed["in_hypothesis"]) == (False, True)
    assert replayed["value"] == pytest.approx(witness.value)
    assert witness.replay in errata_page([record])


def test_a_record_is_the_same_every_time():
    assert audit("lemma-9") == audit("lemma-9")


def test_theorem_3_s_explicit_constants():
    updates = math.ceil(2800 * math.log(1e9))
    blocks = updates + 15 + 1
    patience = math.ceil(10 * math.log(20 * blocks))
    assert theorem_3.allowance(10, 1e-4, 0.1) == pytest.approx(
        {
            "patience": patience,
            "labels": patience * blocks,
            "mistakes": 64 * updates,
            "samples": 64e4 * updates + 2,
        }
    )


def test_a_trial_that_is_cut_off_counts_as_a_failure(tmp_path):
    sizes = {"trials": 6, "patiences": [8], "tuning_trials": 1, "max_labels": 20}
    theorem_3.run(0, True, [10], [1e-6], 0.1, **sizes, data=tmp_path / "a", table=[tmp_path / "table.csv"])
    header, *rows = (line.split(",") for line in (tmp_path / "table.csv").read_text().splitlines())
    assert [(row[header.index("failure_rate")], row[header.index("labels")]) for row in rows] == [
        ("1", "inf")
    ] * 2


def test_runs_refute_each_false_count_of_theorem_3():
    variants = audit("theorem-3").false_variants
    assert all(len(variant.changes) == 1 and "sampled" in variant.refuted_by for variant in variants)

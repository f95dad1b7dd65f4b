"""The audit's tables and findings say what the records say."""

import json
import shlex

import pandas as pd
import pytest

from halfspaces.audit.examine import audit
from halfspaces.audit.terminal import without_tex
from halfspaces.cli import main
from halfspaces.cli.check import QUICK
from halfspaces.report import claim_pages
from halfspaces.report.finding import Results
from halfspaces.studies.claims import broken_proofs, findings


def test_the_score_counts_every_altered_proof(tmp_path):
    changes, table = tmp_path / "changes.csv", tmp_path / "table.csv"
    broken_proofs.run(["eq-2", "lemma-9-as-printed"], changes, [table])
    tried, counts = pd.read_csv(changes), pd.read_csv(table, index_col="change")
    total = counts.loc["all changes"]
    assert total.tried == len(tried) == counts.tried.iloc[:-1].sum() == total.rejected + total.accepted
    assert total.rejected == tried.reason.count() > 10
    text = findings.broken_proofs(Results({"broken_proofs": table}, [])).text
    assert f"made {total.tried} " in text and f"rejected {total.rejected} " in text


def test_a_card_joins_the_proof_the_checks_and_the_errata(tmp_path):
    records = [audit(name, 1, QUICK) for name in ("lemma-4", "lemma-4-as-printed")]
    lemma = records[0]
    assert lemma.summary.startswith(f"Proved from {len(lemma.proof.axioms)} axioms; also checked by ball")
    assert lemma.summary.endswith("by Monte-Carlo at 8 points. z3 checked the proof, and Coq was not asked.")
    lemma.conclusion.checks[0].partial = True
    page = claim_pages.write(records, [], tmp_path).read_text("utf-8")
    card = page.split('id="claim-lemma-4"')[1].split('id="claim-')[0]
    assert lemma.summary in card and 'href="#erratum-lemma-4-as-printed"' in card
    assert "16,000 trials in all" in card
    assert "ball arithmetic</span>" in card.split("Checks of only a part")[1]
    assert 'href="#axiom-law-of-a-coordinate"' in card
    assert 'id="axiom-law-of-a-coordinate"' in page


def test_a_sampled_witness_replays_in_a_folder_with_no_results(tmp_path, monkeypatch, capsys):
    witness = audit("lemma-8-as-printed", 7, QUICK.model_copy(update={"runs": 45, "error_rate": 0.2})).witness
    monkeypatch.chdir(tmp_path)
    assert main([*shlex.split(witness.replay)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["witness"] == witness.model_dump()


@pytest.mark.parametrize("options", ["--runs 0", "--seed -1", "--error-rate 1", "--seed 1 --at d=3"])
def test_a_bad_option_for_sampling_is_refused(options, capsys):
    assert main(["check", "lemma-9", *options.split()]) == 2
    assert options.split()[0][2:7] in capsys.readouterr().err


def test_a_terminal_shows_mathematics_without_tex():
    assert without_tex(r"So $\frac{1}{a + b} \le \sqrt{\pi}$, for 5$.") == "So 1/(a + b) ≤ √(π), for 5$."
    assert without_tex(r"$\frac{\frac{1}{4}}{2} \, x^{n + 1}$") == "((1/4)/2)·x^(n + 1)"

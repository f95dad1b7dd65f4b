"""The audit's tables and findings say what the records say."""

import pandas as pd

from halfspaces.audit.examine import audit
from halfspaces.audit.terminal import without_tex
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
    assert f"Of {total.tried} " in text and f"rejects {total.rejected}." in text


def test_a_card_joins_the_proof_the_checks_and_the_errata():
    records = [audit(name, 1, QUICK) for name in ("lemma-4", "lemma-4-as-printed")]
    lemma = records[0]
    assert lemma.summary.startswith(f"Proved from {len(lemma.proof.axioms)} axioms; also checked by ball")
    assert lemma.summary.endswith("by Monte-Carlo at 8 points. z3 checked the proof, and Coq was not asked.")
    lemma.conclusion.checks[0].partial = True
    card = claim_pages.claims_section(records).split('id="claim-lemma-4"')[1].split('id="claim-')[0]
    assert lemma.summary in card and 'href="#erratum-lemma-4-as-printed"' in card
    assert "16,000 trials in all" in card
    assert "ball arithmetic</span>" in card.split("Checks of only a part")[1]
    assert 'href="#axiom-law-of-a-coordinate"' in card
    assert 'id="axiom-law-of-a-coordinate"' in claim_pages.axioms_section(records)

    lemma.proof.assumptions = ["1 < 0"]
    assert "unproved assumption: lemma-4." in findings.on_trust(Results({}, records)).text
    assert "repairs, 1 is conditional." in findings.statements(Results({}, records), "paper").text


def test_a_terminal_shows_mathematics_without_tex():
    assert without_tex(r"So $\frac{1}{a + b} \le \sqrt{\pi}$, for 5$.") == "So 1/(a + b) ≤ √(π), for 5$."
    assert without_tex(r"$\frac{\frac{1}{4}}{2} \, x^{n + 1}$") == "((1/4)/2)·x^(n + 1)"

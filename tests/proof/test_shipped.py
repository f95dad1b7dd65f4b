"""The shipped proofs are whole."""

import pytest

from halfspaces.audit import Theorem, axioms, claim_files, mutants
from halfspaces.proof import typeset
from halfspaces.report.typeset import prose

PAPER = [
    *[
        "eq-1",
        "eq-2",
        "eq-3",
        "eq-4",
        "eq-5",
        "relaxation",
        "definition-7",
        "theorem-1",
        "theorem-3",
        "theorem-3-whole-run",
        "theorem-7",
    ],
    *["lemma-4", "lemma-5", "lemma-6a", "lemma-6b", "lemma-8", "lemma-9", "lemma-10", "lemma-11"],
]
SLIDES = ["landmarks", "averaging", "margin-bound", "three-clusters", "similarity-to-kernel"]
SLIDES += ["feature-map", "kernel-to-similarity"]
SLIDES += ["label-complexity", "many-similarities"]
OURS = ["similarity-guarantee", "similarity-guarantee-signed", "label-lower-bound", "dkm-scheduled"]


@pytest.mark.parametrize("name", [*PAPER, *SLIDES, *OURS])
def test_the_proof_is_chained_with_no_assumption(name):
    checked = claim_files.load(name).verify()
    assert checked.failure is None
    assert checked.assumptions == []


def test_the_paper_needs_at_most_fifteen_axioms():
    assert len({axiom for name in PAPER for axiom in claim_files.load(name).verify().axioms}) <= 15


def test_every_statement_and_step_can_be_typeset():
    proofs = mutants.with_helpers(claim_files.load(name) for name in [*PAPER, *SLIDES, *OURS])
    texts = [*map(typeset.statement, [*proofs, *axioms.ALL]), *(s for p in proofs for s in typeset.steps(p))]
    assert [text for text in texts if "<code>" in prose(text) or r"\text{?}" in text] == []


@pytest.mark.parametrize("name", ["lemma-10", "lemma-11"])
def test_no_step_can_be_deleted_or_weakened(name):
    claim = claim_files.load(name)
    assert isinstance(claim, Theorem)
    accepted = [m for m in mutants.score(claim) if m.outcome == "valid"]
    assert [m for m in accepted if m.kind != mutants.DROP] == []

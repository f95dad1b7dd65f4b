"""The unchanged DKM under any rate of random flips: its two claims, and the sizes that one of them gives."""

from fractions import Fraction
from itertools import product

import pytest

from halfspaces.audit import claim_files, examine, mutants
from halfspaces.audit.points import AtPoint
from halfspaces.cli.check import QUICK
from halfspaces.geometry.chain import any_noise
from halfspaces.proof import typeset
from halfspaces.report.typeset import prose
from paper_checks.dkm_any_noise import claim
from paper_checks.shared.noisy_runs import one_noisy_label

CLAIMS = ["dkm-any-noise", "dkm-noise-floor"]
EXTREMES = product([2, 10**18], ["0", "0.4999999999999999"], ["0.49", "1e-100"], ["0.999", "1e-100"])


@pytest.mark.parametrize("name", CLAIMS)
def test_each_claim_rests_on_the_axioms_alone(name):
    checked = claim_files.load(name).verify()
    assert (checked.failure, checked.assumptions, checked.certificates) == (None, [], [])
    proofs = mutants.with_helpers([claim_files.load(name)])
    texts = [text for proof in proofs for text in (typeset.statement(proof), *typeset.steps(proof))]
    assert [text for text in texts if "<code>" in prose(text) or r"\text{?}" in text] == []


@pytest.mark.parametrize("name", CLAIMS)
def test_the_direct_checks_hold_and_refute_each_false_variant(name):
    record = examine.audit(name, 1, QUICK)
    assert {check.verdict for check in record.conclusion.checks} == {"holds"}
    assert {variant.verdict for variant in record.false_variants} == {"refuted"}


@pytest.mark.parametrize("request_", [*EXTREMES, (10, "0.1", "1e-4", "0.1"), (3, "0.25", "0.25", "0.5")])
def test_the_sizes_are_those_of_the_claim_at_the_least_patience_that_it_allows(request_):
    dim, *decimals = request_
    patience, halvings, labels = any_noise.best(dim, *map(float, decimals))
    names = {"d": dim, **dict(zip(("eta", "epsilon", "delta"), decimals, strict=True)), **claim.derived}
    at, before = (AtPoint(names | {"R": R}) for R in (patience, patience - 1))
    assert [at.holds(hypothesis) for hypothesis in claim.hypotheses] == [True] * 5
    assert not all(map(before.holds, claim.hypotheses))
    assert at.holds(f"H == {halvings} and L == {labels}")


def test_a_thousandfold_dimension_costs_little_more_than_a_thousandfold_labels():
    few, many = (any_noise.best(dim, 0.3, 1e-4, 0.1).labels for dim in (10**3, 10**6))
    assert 1000 <= Fraction(many, few) <= 4000


@pytest.mark.parametrize(
    "request_",
    [
        (1, 0.1, 0.1, 0.1),
        (2, 0.5, 0.1, 0.1),
        (2, 0.7, 0.1, 0.1),
        (2, 0.1, 0, 0.1),
        (2, 0.1, 0.1, float("nan")),
    ],
)
def test_a_request_outside_the_claim_is_refused(request_):
    with pytest.raises(ValueError, match="the bound needs"):
        any_noise.best(*request_)


def test_the_quadrature_finds_the_agreement_of_a_hypothesis_on_target():
    assert one_noisy_label(10, 0.3, 0.0, 0.1).agrees == pytest.approx(0.7)

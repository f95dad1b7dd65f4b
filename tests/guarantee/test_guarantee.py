"""The guarantee that users get, the claims behind it, and the exact law that it is set against."""

import math

import numpy as np
import pandas as pd
import pytest

from halfspaces.audit import claim_files, mutants
from halfspaces.audit.points import AtPoint
from halfspaces.geometry.chain import closed_form, law
from halfspaces.geometry.chain.guarantee import (
    CERTIFIED,
    CLOSED_FORM,
    MISTAKES,
    NOISY,
    certified,
)
from halfspaces.geometry.chain.statements import variables
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.proof import typeset
from halfspaces.report.typeset import prose
from halfspaces.stats.intervals import quantile
from halfspaces.studies.guarantee import run, show
from paper_checks import dkm_closed_form
from paper_checks.shared import epochs


@pytest.mark.parametrize("name", [MISTAKES, CLOSED_FORM, CERTIFIED, NOISY])
def test_each_claim_is_chained_with_no_assumption(name):
    checked = claim_files.load(name).verify()
    assert (checked.failure, checked.assumptions) == (None, [])
    assert "Ville's inequality" in checked.axioms
    assert len(checked.certificates) == 1
    proofs = mutants.with_helpers([claim_files.load(name)])
    texts = [text for proof in proofs for text in (typeset.statement(proof), *typeset.steps(proof))]
    assert [text for text in texts if "<code>" in prose(text) or r"\text{?}" in text] == []


@pytest.mark.parametrize("certificate", CERTIFICATES)
def test_a_certificate_promises_the_fewest_labels_that_its_claim_allows(certificate):
    labels, names = certificate.labels(1e-3, 0.2), variables(certificate) | {"epsilon": 1e-3}
    before, at = (AtPoint(names | {"L": L}).value(epochs.CERTIFIED_BOUND) for L in (labels - 1, labels))
    assert at <= 0.2 < before


@pytest.mark.parametrize(("dim", "epsilon", "delta"), [(2, 0.4, 0.9), (7, 1e-3, 1e-9), (10**5, 1e-2, 0.1)])
def test_the_closed_form_promises_the_fewest_labels_that_its_claim_allows(dim, epsilon, delta):
    patience, labels = closed_form.best(dim, epsilon, delta)
    names = dkm_closed_form.claim.derived | {"d": dim, "R": patience, "epsilon": epsilon}
    before, at = (AtPoint(names | {"L": L}).value(dkm_closed_form.BOUND) for L in (labels - 1, labels))
    assert at <= delta < before
    assert labels == min(filter(None, (closed_form.labels(dim, R, epsilon, delta) for R in range(1, 200))))


@pytest.mark.parametrize(
    ("dim", "patience", "simulated"),
    [(3, 5, [134, 157, 183]), (10, 9, [670, 746, 828]), (100, 16, [8084, 8393, 8755])],
)
def test_the_exact_law_gives_the_quantiles_of_a_separate_simulation(dim, patience, simulated):
    assert law.label_quantiles(dim, patience, 1e-6, 0.1, 0.5, 0.9) == pytest.approx(
        simulated, rel=0.003, abs=1
    )


def test_runs_that_stall_make_a_quantile_infinite():
    assert law.steady(10, 4).stall > 0.5
    assert law.label_quantiles(10, 4, 1e-6, 0.9) == [math.inf]


@pytest.mark.parametrize("dim", [3, 10, 30, 100])
def test_each_bound_is_close_to_the_truth(dim):
    for (patience, labels), factor in [
        (certified(dim, 1e-6, 0.1), 1.5),
        (closed_form.best(dim, 1e-6, 0.1), 4),
    ]:
        assert 1 < labels / law.label_quantiles(dim, patience, 1e-6, 0.9)[0] <= factor


@pytest.mark.parametrize("dim", [2, 3, 10, 100])
def test_the_mistake_bound_is_close_to_the_truth(dim):
    assert 1 < closed_form.mistakes(dim, 1e-6, 0.1) / law.mistake_quantiles(dim, 1e-6, 0.9)[0] <= 1.6


def test_noisy_certificates_are_stored_where_the_docs_say():
    stored = [(c.dim, c.noise) for c in CERTIFICATES if c.noise]
    assert stored == [(3, 0.1), (10, 0.05), (10, 0.1), (10, 0.2), (10, 0.3), (100, 0.1)]


def test_a_quantile_s_interval_covers_it():
    rng = np.random.default_rng(0)
    intervals = [quantile(list(rng.random(100)), 0.9) for _ in range(1000)]
    assert 0.94 <= np.mean([low <= 0.9 <= high for _, low, high in intervals]) < 0.995
    assert quantile([1, 2, 3], 0.9).high == math.inf


def test_the_study_runs_where_no_certificate_exists(tmp_path):
    sizes = {"trials": 40, "figure_epsilons": [0.1, 0.01], "steady_dims": [2]}
    run.run(0, True, dims=[2], noises=[0.1], epsilon=0.01, delta=0.2, **sizes, runs=tmp_path / "runs.json")
    files = [[tmp_path / f"{name}.csv"] for name in ("figure", "bounds", "steady", "losses")]
    show.write(tmp_path / "runs.json", *files)
    figure, bounds, _, losses = (pd.read_csv(file) for [file] in files)
    assert list(bounds["claim"]) == [MISTAKES, CLOSED_FORM]
    assert bounds["exact"].between(bounds["simulated_low"], bounds["simulated_high"]).all()
    assert losses["factor"].prod() == pytest.approx(figure["theorem_3"][1] / figure["exact"][1])

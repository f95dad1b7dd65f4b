"""The findings on bounds, noise, similarity and other data, and the checks that fail the build."""

import math
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from halfspaces.errors import InputError
from halfspaces.report.finding import NotConfirmed, Results
from halfspaces.report.formats import read_table, save_csv
from halfspaces.studies import noise, problems
from halfspaces.studies.guarantee import findings as bounds
from halfspaces.studies.real_data import show as other
from halfspaces.studies.similarity import findings as similarity
from halfspaces.studies.violations import VIOLATES, require_no_violation

ROOT = Path(__file__).parents[2]
PUBLISHED = ROOT / "results" / "published" / "tables"
QUESTIONS = [
    question for study in (bounds, noise, problems, other, similarity) for question in study.QUESTIONS
]
CLAIMS = set(read_table(PUBLISHED / "claims.csv")["id"])
DKM, ALL = "learner == 'dkm'", "index >= 0"


@pytest.fixture
def results(tmp_path):
    """The published results, with new `values` in the rows of one table `where` a condition holds."""

    def make(table=None, where=ALL, values=(), unproved=None):
        tables = {file.stem: file for file in PUBLISHED.glob("*.csv")}
        if table:
            rows = read_table(tables[table])
            chosen = rows.eval(where)
            assert chosen.any()
            for column, value in dict(values).items():
                rows[column] = rows[column].astype(object).mask(chosen, value)
            tables[table] = tmp_path / f"{table}.csv"
            save_csv(rows, tables[table])
        claims = [SimpleNamespace(id=name, standing="proved", problems=[]) for name in CLAIMS - {unproved}]
        return Results(tables, claims)

    return make


VIOLATIONS = [
    (bounds.theorem_3, "theorem_3", "dim == 3", {"failure_low": 0.11}),
    (bounds.true_cost, "guarantee", "dim == 3", {"exact": 1e5}),
    (bounds.true_cost, "guarantee", "dim == 30", {"simulated_low": 1e5}),
    (bounds.noise_tolerance, "guarantee", "noise == 0.3", {"simulated_low": math.inf}),
    (bounds.any_noise, "noise_bounds", "noise == 0.1", {"needed_high": 200}),
    (bounds.any_noise, "noise_bounds", "learner != 'dkm'", {"closed_form": 800}),
    (bounds.floor_under_delta, "noise_bounds", "noise == 0", {"needed_high": 100}),
    (similarity.guarantee, "similarity_guarantee", "gamma == 1", {"failed_runs": 4}),
    (similarity.guarantee, "similarity_guarantee", "gamma == 1", {"low": 0.06}),
]
# Each makes a finding's words false, and contradicts no proof.
FALSIFIED = [
    (similarity.active_landmarks, "active_landmarks", "labels == 50", {"lead": 0.5}),
    (bounds.theorem_3, "theorem_3", "dim == 3", {"failure_low": 0.09, "failure_high": 0.2}),
    (bounds.theorem_3, "theorem_3", "dim == 3", {"labels_needed": 1e6}),
    (bounds.theorem_3, "theorem_3_losses", "step == 'Lemma 11'", {"factor": 1000}),
    (bounds.true_cost, "guarantee", "claim == 'dkm-closed-form'", {"overestimate": 30}),
    (bounds.patience, "dkm_patience", "dim == 3", {"ratio": 30}),
    (bounds.noise_tolerance, "guarantee", "noise == 0.1", {"overestimate": 30}),
    (bounds.floor_under_delta, "noise_bounds", ALL, {"log10_stuck": math.nan}),
    (bounds.any_noise, "noise_bounds", "learner != 'dkm'", {"needed": math.inf, "needed_low": math.inf}),
    (bounds.any_noise, "noise_bounds", DKM, {"closed_form": 1e6}),
    (bounds.floor_under_delta, "noise_bounds", DKM, {"log10_stuck": -2}),
    (bounds.floor_under_delta, "noise_bounds", ALL, {"log10_stuck": math.nan}),
    (noise.noise, "noise", DKM, {"error": 0.1}),
    (noise.noise, "noise", "learner == 'bayes-point'", {"error": 0.001}),
    (problems.hardest, "problems", "learner == 'bayes-point'", {"error_high": 0.3}),
    (other.real_data, "real_data", DKM, {"won_against_random": 15, "lost_against_random": 15}),
    (other.real_data, "real_data", "learner == 'bayes-point'", {"won_against_random": 0}),
    (other.real_data, "real_data", ALL, {"won_against_random": math.nan, "lost_against_random": math.nan}),
    (other.off_sphere, "off_sphere", DKM, {"won_against_random": 20, "lost_against_random": 0}),
    (other.off_sphere, "off_sphere", DKM, {"won_against_random": 0, "lost_against_random": 20}),
    (other.off_sphere, "off_sphere", DKM, {"labels": math.inf}),
    (similarity.guarantee, "similarity_guarantee", "gamma == 1", {"failed_runs": 1}),
    (similarity.growth, "similarity_growth", "count == 'landmarks'", {"exponent": 2}),
    (similarity.growth, "similarity_growth", "count == 'labels'", {"exponent": math.nan}),
    (similarity.many_similarities, "similarity_growth", "learner == 'Winnow'", {"exponent": 0.9}),
    (similarity.on_real_data, "similarity_accuracy", "similarity == 'sigmoid'", {"accuracy": 0.8}),
    (similarity.on_real_data, "similarity_accuracy", "similarity == 'gaussian'", {"accuracy": 0.99}),
    (similarity.on_real_data, "similarity_accuracy", ALL, {"negative_share": 0}),
    (similarity.active_landmarks, "active_landmarks", "labels == 100", {"lead": 0.2}),
]


@pytest.mark.parametrize(("answer", "table", "where", "values"), VIOLATIONS + FALSIFIED)
def test_a_finding_is_withheld_once_its_words_are_false(results, answer, table, where, values):
    assert answer(results()).text
    with pytest.raises(NotConfirmed):
        answer(results(table, where, values))


def test_every_finding_is_falsified_above():
    assert {case[0] for case in FALSIFIED} == {question.answer for question in QUESTIONS}


@pytest.mark.parametrize(
    ("answer", "claim"),
    [
        (bounds.theorem_3, "theorem-3"),
        *(
            (bounds.true_cost, name)
            for name in ("dkm-closed-form", "dkm-certified", "modified-perceptron-rate")
        ),
        (bounds.patience, "label-lower-bound"),
        *((bounds.noise_tolerance, name) for name in ("dkm-noise", "dkm-any-noise")),
        *((bounds.any_noise, name) for name in ("dkm-any-noise", "dkm-scheduled")),
        (bounds.floor_under_delta, "dkm-noise-floor"),
        (similarity.guarantee, "similarity-guarantee"),
        (similarity.many_similarities, "many-similarities"),
    ],
)
def test_nothing_is_called_proved_unless_the_audit_proved_it(results, answer, claim):
    with pytest.raises(NotConfirmed, match=claim):
        answer(results(unproved=claim))


@pytest.mark.parametrize(("table", "where", "values"), [case[1:] for case in VIOLATIONS])
def test_a_violated_bound_fails_the_build(results, tmp_path, table, where, values):
    with pytest.raises(InputError, match=rf"contradict a proved bound.*line \d+ of .*{table}.csv"):
        require_no_violation([results(table, where, values).tables[table]], tmp_path / "passed")
    assert not (tmp_path / "passed").exists()


@pytest.mark.parametrize(
    ("table", "where", "values"),
    [
        *(case[1:] for case in FALSIFIED if case[1] in VIOLATES),
        ("theorem_3", "setting == 'tuned'", {"failure_low": 0.5}),
    ],
)
def test_a_doubt_that_contradicts_no_proof_does_not_fail_the_build(results, tmp_path, table, where, values):
    require_no_violation([results(table, where, values).tables[table]], tmp_path / "passed")
    assert (tmp_path / "passed").exists()


@pytest.mark.parametrize(
    ("target", "checks"),
    [
        ("guarantee", {"guarantee", "noise_bounds"}),
        ("robustness", {"noise_bounds"}),
        ("similarity", {"similarity"}),
    ],
)
def test_a_studys_own_target_checks_its_bounds(tmp_path, target, checks):
    command = [sys.executable, "-m", "snakemake", target, "--dry-run", "--snakefile", ROOT / "Snakefile"]
    plan = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert set(re.findall(r"rule (\w+)_held:", plan.stdout + plan.stderr)) == checks


def test_a_users_task_on_which_dkm_wins_leaves_the_finding_on_real_data(results, tmp_path):
    found = results()
    own = {"task": "mine", "learner": "dkm", "trials": 30, "won_against_random": 30, "lost_against_random": 0}
    save_csv(pd.concat([found.rows("real_data"), pd.DataFrame([own])]), tmp_path / "more.csv")
    found.tables["real_data"] = tmp_path / "more.csv"
    assert "of the 210 splits" in other.real_data(found).text


def test_three_findings_are_news_in_under_35_words(results):
    news = {q.answer: text for q in QUESTIONS if (text := q.answer(results()).news)}
    assert set(news) == {bounds.true_cost, bounds.noise_tolerance, similarity.guarantee}
    assert all(len(text.split()) < 35 for text in news.values())


def test_the_noise_page_links_to_each_noise_theorem_and_gives_the_floors(results):
    linked = {claim for q in QUESTIONS if q.evidence.endswith("noise_bounds") for claim in q.claims}
    assert linked >= {"dkm-noise", "dkm-any-noise", "dkm-scheduled", "dkm-noise-floor"}
    values = {"log10_stuck": -77.2, "least_delta": 0.031}
    text = bounds.floor_under_delta(results("noise_bounds", DKM, values)).text
    assert "at least $10^{-78}$" in text and "below 0.031" in text


def test_findings_and_captions_name_only_claims_that_exist():
    captions = "".join(file.read_text("utf-8") for file in (ROOT / "workflow" / "report").glob("*.rst"))
    linked = set(re.findall(r"<#claim-([^>]+)>", captions))
    assert {"three-clusters", "landmarks", "label-complexity", "many-similarities"} <= linked <= CLAIMS
    assert {claim for question in QUESTIONS for claim in question.claims} <= CLAIMS


@pytest.mark.parametrize("answer", [problems.hardest, other.real_data, other.off_sphere])
def test_other_data_is_said_to_be_beyond_the_theorems(results, answer):
    assert "no theorem here covers" in answer(results()).text.lower()

import math
import sys
from types import SimpleNamespace

import pandas as pd
import pytest

from halfspaces import studies
from halfspaces.report.finding import Results
from halfspaces.studies.guarantee.findings import theorem_3
from halfspaces.studies.lower_bound.findings import lower_bound
from halfspaces.studies.questions import all_answers
from halfspaces.studies.real_data import show as learners
from halfspaces.studies.similarity import findings as similarity
from halfspaces.studies.table1 import findings as growth


@pytest.fixture
def results(tmp_path):
    def make(**tables):
        for name, rows in tables.items():
            pd.DataFrame(rows).to_csv(tmp_path / name, index=False)
        return Results({name: tmp_path / name for name in tables}, [])

    return make


def ends(name, value, margin):
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}


@pytest.mark.parametrize(("violations", "verdict"), [(0, "reproduced"), (1, "not reproduced")])
def test_one_violation_breaks_the_lower_bound(results, violations, verdict):
    row = {"query rule": "all", "updates checked": 1000, "lucky steps below the envelope": 5, "power": -0.5}
    rows = [row | {"violations": 0}, row | {"violations": violations}]
    assert lower_bound(results(perceptron_lower_bound=rows)).verdict == verdict


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0, 0.04, "reproduced"), (0, 0.17, "undecided"), (0.06, 0.2, "not reproduced")],
)
def test_theorem_3_needs_its_whole_interval_under_delta(results, low, high, verdict):
    row = {"setting": "theorem", "delta": 0.05, "failure_rate": low, "failure_low": low, "failure_high": high}
    row |= {"labels_allowed": 1000, "labels_needed": 10}
    assert theorem_3(results(theorem_3=[row])).verdict == verdict


@pytest.mark.parametrize("name", ["margins/findings", "widths", "gaps/answers"])
def test_a_new_study_brings_its_own_question(results, tmp_path, monkeypatch, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / f"{name}.py").write_text(
        "from halfspaces.report.finding import Finding, Question\n"
        "QUESTIONS = [Question('New', 'Margins?', 'tables-m', lambda _: Finding('empirical', 'Yes.'))]"
    )
    monkeypatch.setattr(studies, "__path__", [*studies.__path__, str(tmp_path)])
    question, finding = all_answers(results())[-1]
    assert (question.heading, question.text, finding.text) == ("New", "Margins?", "Yes.")
    module = sys.modules["halfspaces.studies." + name.replace("/", ".")]
    monkeypatch.setattr(
        module, "QUESTIONS", [question._replace(answer=lambda _: finding._replace(verdict="fine"))]
    )
    with pytest.raises(ValueError, match="'fine', not one of"):
        all_answers(results())


def cell(learner, labels, dim=10, epsilon=1e-4, reached=1.0):
    row = {"learner": learner, "dim": dim, "epsilon": epsilon, "trials": 100, "reached": reached}
    return row | ends("labels", labels, 2) | {"labels_floor": 100, "memory_bytes": 500}


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        ([(114, 1)], "target met"),
        ([(116, 1)], "target missed"),
        ([(110, 0.98)], "target missed"),
        ([], "undecided"),
    ],
)
def test_bayes_point_must_meet_its_target_in_every_cell(results, last, verdict):
    rows = [cell("bayes-point", 105, d, epsilon) for d in (10, 30) for epsilon in (1e-4, 1e-8, 1e-12)][:-1]
    rows += [cell("bayes-point", labels, 30, 1e-12, reached) for labels, reached in last]
    assert growth.bayes_point(results(table1=rows)).verdict == verdict


def test_dkm_is_given_its_better_setting(results):
    rows = [cell("dkm", 700), cell("dkm-tuned", 400), cell("qbc", 150), cell("bbz", 399), cell("cal", 500)]
    text = growth.where_dkm_loses(results(table1=rows)).text
    assert "1 of 3 other learners" in text and "dkm-tuned's 400" in text and "qbc, needs 150" in text


@pytest.mark.parametrize(
    ("won", "lost", "words"), [(2, 20, "loses to"), (20, 2, "beats"), (9, 8, "is not told")]
)
def test_real_data_is_a_sign_test(results, won, lost, words):
    row = {"task": "t", **cell("dkm", 50), "won_against_random": won, "lost_against_random": lost}
    assert f"DKM {words}" in learners.real_data(results(real_data=[row])).text


def test_off_the_sphere_each_distribution_is_judged_alone_and_a_shared_miss_by_its_error(results):
    ends = {"uniform": (50, 0.001), "mild": (60, 0.001), "stretched": (math.inf, 0.02)}
    trials = [
        {"task": task, "learner": learner, "trial": trial, "labels": labels, "errors": [error]}
        for task in ends
        for learner, (labels, error) in [("dkm", ends[task]), ("random", (math.inf, 0.005))]
        for trial in range(10)
    ]
    summary = learners.summarise(
        pd.DataFrame(trials).assign(target=0.002, labels_used=99, settings=""), ["random"]
    )
    text = learners.off_sphere(results(off_sphere=summary)).text
    assert (
        text == "DKM beats logistic regression on a random sample on “mild” and loses to it on “stretched”."
    )


@pytest.mark.parametrize(
    ("standing", "failed_runs", "runs", "verdict"),
    [
        ("proved", 0, 10, "reproduced"),
        ("proved", 5, 100, "reproduced"),
        ("proved", 6, 100, "undecided"),
        ("proved", 2, 10, "undecided"),
        ("proved", 4, 10, "not reproduced"),
        ("refuted", 0, 10, "not reproduced"),
        (None, 4, 10, "not reproduced"),
        *[(standing, 0, 1000, "undecided") for standing in (None, "tested", "conditional", "not shown")],
    ],
)
@pytest.mark.parametrize("separator", [0, 0.5])
def test_learning_rests_on_the_proof_and_on_winnows_own_runs(
    results, standing, failed_runs, runs, verdict, separator
):
    row = {"gamma": 1, "tau": 0.1, "delta": 0.05, "draws": 100, "averaging_error": 0.3}
    row |= {"failure_rate": separator, "low": separator, "high": separator + 0.04}
    row |= {"landmarks_asked": 900, "landmarks_enough": None, "labels_asked": 900, "labels_enough": 30}
    rows = [row | {"runs": 1000, "failed_runs": 0}, row | {"runs": runs, "failed_runs": failed_runs}]
    found = results(similarity_guarantee=rows)
    found.claims.append(SimpleNamespace(id="landmarks", standing="proved"))
    if standing:
        found.claims.append(SimpleNamespace(id="similarity-guarantee", standing=standing))
    assert similarity.guarantee(found).verdict == verdict


def test_what_a_run_left_out_is_not_measured(results):
    others = [cell("qbc", 150)]
    for run in (
        results(),
        results(table1=others, noise=others, real_data=others, table1_growth=[{"learner": "none"}]),
    ):
        verdicts = [finding.verdict for _, finding in all_answers(run)]
        assert set(verdicts) == {"not measured", "taken on trust"}

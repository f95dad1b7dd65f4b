"""The written sentences hold of the published run, and each is withheld once it stops being true."""

from pathlib import Path

import pytest

from halfspaces.audit.record import read_records
from halfspaces.report.finding import NOT_CONFIRMED, NOT_MEASURED, Answer, Finding, Question, Results
from halfspaces.studies.opening import opening
from halfspaces.studies.questions import all_answers

PUBLISHED = Path(__file__).parents[2] / "results" / "published"
WITHHELD = "This run does not show"


@pytest.fixture
def run():
    tables = {file.stem: file for file in PUBLISHED.glob("tables/*.csv")}
    return Results(tables, read_records(PUBLISHED / "audit" / "claims.json"))


def claim(run, name):
    return next(each for each in run.claims if each.id == name)


def words(run, part, answers=()):
    return " ".join(str(text) for text, _ in opening(run, answers)[part])


def test_the_published_run_confirms_every_finding(run):
    answers = all_answers(run)
    assert [answer for answer in answers if answer.finding.verdict in (NOT_CONFIRMED, NOT_MEASURED)] == []
    assert {name for question, _ in answers for name in question.claims} <= {each.id for each in run.claims}
    for part in opening(run, answers):
        assert words(run, part, answers) and "This run" not in words(run, part, answers)


@pytest.mark.parametrize(
    ("name", "change", "part"),
    [
        ("lemma-5", {"verdict": "refuted"}, "What was reproduced"),
        ("landmarks", {"problems": ["a step fails"]}, "What was reproduced"),
        ("lemma-9", {"verdict": "inconclusive"}, "What was repaired"),
        ("lemma-8-as-printed", {"verdict": "holds"}, "What was repaired"),
    ],
)
def test_only_what_passes_is_said_to_hold(run, name, change, part):
    vars(claim(run, name)).update(change)
    assert words(run, part).startswith(WITHHELD)


@pytest.mark.parametrize("change", [{"chained": False}, {"assumptions": ["x > 0"]}])
def test_only_a_chained_proof_without_assumptions_is_called_proved(run, change):
    vars(claim(run, "eq-3").proof).update(change)
    assert "does not show that eq-3 is proved" in words(run, "What was reproduced")


@pytest.mark.parametrize(
    ("learner", "verdict"), [("dhm", "undecided"), ("dkm", "exceeds"), ("dhm", "agrees")]
)
def test_table_1s_sentence_needs_dhm_to_be_the_one_exception(run, tmp_path, learner, verdict):
    cells = run.rows("table1_verdicts")
    cells.loc[cells["learner"] == learner, "verdict"] = verdict
    run.tables["table1_verdicts"] = tmp_path / "cells.csv"
    cells.to_csv(run.tables["table1_verdicts"], index=False)
    assert WITHHELD in words(run, "What was reproduced")


def test_a_study_brings_its_own_news(run):
    question = Question("New", "Margins?", "tables-m", print)
    answers = [Answer(question, Finding("empirical", "Yes.", news=news)) for news in ("", "Margins help.")]
    assert words(run, "What is new", answers) == "Margins help."


@pytest.mark.parametrize(("which", "where"), [("this", ""), ("published", " in the published run")])
def test_coq_is_credited_only_with_what_it_accepted(run, which, where):
    run.claims = [claim(run, "eq-3"), claim(run, "eq-4")]
    run.claims[0].proof.coq.run = which
    run.claims[1].proof.checked_by = ["z3"]
    assert f"accepted 1 of them{where}." in words(run, "Who checked the proofs")
    run.claims[0].proof.checked_by = ["z3"]
    assert "Coq has not checked them" in words(run, "Who checked the proofs")

import pandas as pd
import pytest

from halfspaces.audit.record import Replay
from halfspaces.report.finding import Answer, Finding, Question, Results
from halfspaces.studies.opening import opening


def words(part, tables=None, claims=(), answers=()):
    return " ".join(text for text, _ in opening(Results(tables or {}, list(claims)), answers)[part])


@pytest.mark.parametrize(
    ("change", "count"),
    [({}, "all 2"), ({"verdict": "refuted"}, "1 of the 2"), ({"problems": ["a step fails"]}, "1 of the 2")],
)
def test_only_what_passes_is_said_to_hold(records, change, count):
    claims = [records["eq-3"], records["eq-3"].model_copy(update=change), records["lemma-9-as-printed"]]
    assert f"{count} statements" in words("What holds", claims=claims)


@pytest.mark.parametrize(
    ("verdicts", "said"),
    [
        (["agrees", "agrees"], "all 2 growth rates that we measured agree with the claimed bound."),
        (
            ["agrees", "exceeds"],
            "1 of the 2 growth rates that we measured agree with the claimed bound and 1 breaks",
        ),
        (["undecided", "not measured"], "1 is undecided; we did not measure 1 more."),
        (["not measured"] * 2, "too small to judge"),
    ],
)
def test_table_1s_verdicts_are_counted(tmp_path, verdicts, said):
    rows = {"learner": ["dkm", "qbc", "mine"], "verdict": [*verdicts, "exceeds"]}
    pd.DataFrame(rows).to_csv(tmp_path / "t.csv", index=False)
    assert said in words("What holds", {"table1_verdicts": tmp_path / "t.csv"})


@pytest.mark.parametrize(("verdict", "said"), [("holds", "1 is proved"), ("refuted", "1 is refuted")])
def test_a_repair_counts_only_if_it_holds(records, verdict, said):
    repair = records["eq-3"].model_copy(update={"id": "lemma-9", "verdict": verdict})
    assert said in words("What had to be repaired", claims=[records["lemma-9-as-printed"], repair])


def test_a_study_brings_its_own_news():
    question = Question("New", "Margins?", "tables-m", print)
    answers = [Answer(question, Finding("empirical", "Yes.", news=news)) for news in ("", "Margins help.")]
    assert words("What is new", answers=answers) == "Margins help."


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, "all 2 statements of the paper and the slides are proved"),
        ({"chained": False}, "Of the rest, 1 is tested."),
        ({"assumptions": ["x > 0"]}, "Of the rest, 1 is conditional."),
    ],
)
def test_only_a_chained_proof_without_assumptions_is_counted(records, change, said):
    claim = records["eq-3"]
    other = claim.model_copy(update={"proof": claim.proof.model_copy(update=change)})
    assert said in words("What holds", claims=[claim, other])


@pytest.mark.parametrize(("run", "where"), [("this", ""), ("published", " in the published run")])
def test_coq_is_credited_only_with_what_it_accepted(records, run, where):
    claim, accepted = records["eq-3"], records["eq-3"].model_copy(deep=True)
    accepted.proof.checked_by, accepted.proof.coq = ["z3", "coq"], Replay(outcome="accepted", run=run)
    assert "Coq" not in words("What holds", claims=[claim])
    assert f"Coq accepted 1 of the 2 proofs{where}." in words("What holds", claims=[claim, accepted])

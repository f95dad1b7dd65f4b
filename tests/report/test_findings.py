import sys

import pandas as pd
import pytest

from halfspaces import studies
from halfspaces.report.finding import Results
from halfspaces.studies.questions import all_answers


@pytest.fixture
def results(tmp_path):
    def make(**tables):
        for name, rows in tables.items():
            pd.DataFrame(rows).to_csv(tmp_path / name, index=False)
        return Results({name: tmp_path / name for name in tables}, [])

    return make


def ends(name, value, margin):
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}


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


def test_what_a_run_left_out_is_not_measured(results):
    others = [cell("qbc", 150)]
    for run in (
        results(),
        results(table1=others, noise=others, real_data=others, table1_growth=[{"learner": "none"}]),
    ):
        verdicts = [finding.verdict for _, finding in all_answers(run)]
        assert set(verdicts) == {"not measured"}

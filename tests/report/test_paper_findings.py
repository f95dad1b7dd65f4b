"""A finding on Table 1, the lower bound or the audit is withheld once its words become false."""

from pathlib import Path

import pytest

from halfspaces.audit.record import read_records
from halfspaces.report.finding import NotConfirmed, Results
from halfspaces.report.formats import read_table, save_csv
from halfspaces.studies.claims import findings as audit
from halfspaces.studies.lower_bound.findings import lower_bound
from halfspaces.studies.table1 import findings as table1

PUBLISHED = Path(__file__).parents[2] / "results/published"
VERDICTS, BOUND = "table1_verdicts", "perceptron_lower_bound"


@pytest.fixture(scope="module")
def claims():
    return read_records(PUBLISHED / "audit/claims.json")


@pytest.fixture
def results(claims):
    return Results({path.stem: path for path in PUBLISHED.glob("tables/*.csv")}, claims)


@pytest.mark.parametrize(
    ("answer", "table", "rows", "column", "value"),
    [
        (table1.dkm_labels, VERDICTS, "learner == 'dkm' and variable == 'dim'", "verdict", "undecided"),
        (table1.dkm_labels, VERDICTS, "learner == 'dkm' and variable == 'epsilon'", "verdict", "exceeds"),
        (table1.dkm_labels, "table1", "learner == 'dkm'", "labels_needed_high", 1e9),
        (table1.table1_rows, VERDICTS, "learner == 'qbc' and count == 'labels'", "verdict", "exceeds"),
        (table1.table1_rows, VERDICTS, "learner == 'dhm'", "verdict", "agrees"),
        (table1.table1_rows, VERDICTS, "learner == 'dhm'", "count", "mistakes"),
        (table1.table1_rows, VERDICTS, "learner == 'a2'", "verdict", "not measured"),
        (table1.table1_rows, VERDICTS, "learner != 'dhm'", "verdict", "undecided"),
        (table1.modified_perceptron, VERDICTS, "learner == 'modified-perceptron'", "verdict", "exceeds"),
        (table1.where_dkm_loses, "table1", "learner == 'qbc'", "labels_high", 1000),
        (table1.where_dkm_loses, "table1", "learner == 'bayes-point'", "memory_bytes", 100),
        (table1.near_the_floor, "table1", "learner == 'bayes-point' and dim == 30", "labels", 2000),
        (table1.near_the_floor, "table1", "learner == 'uncertainty'", "labels", 10),
        (lower_bound, BOUND, "d == 3", "violations", 1),
        (lower_bound, BOUND, "d == 3", "power", -1),
        (lower_bound, BOUND, "d > 0", "query rule", "every point"),
        (table1.table1_rows, VERDICTS, "learner == 'dhm'", "low", 2.5),
        (audit.broken_proofs, "broken_proofs", "tried > 0", "rejected", 1),
    ],
)
def test_a_changed_table_withholds_the_finding(results, tmp_path, answer, table, rows, column, value):
    assert answer(results).text
    data = read_table(results.tables[table])
    data.loc[data.eval(rows), column] = value
    save_csv(data, tmp_path / table)
    results.tables[table] = tmp_path / table
    with pytest.raises(NotConfirmed):
        answer(results)


@pytest.mark.parametrize(
    ("answer", "name", "change"),
    [
        (audit.of_paper, "eq-3", {"verdict": "inconclusive"}),
        (audit.of_paper, "eq-3", {"problems": ["a false variant survives"]}),
        (audit.of_paper, "eq-3", {"proof": {"chained": False}}),
        (audit.of_slides, "landmarks", {"proof": {"assumptions": ["x > 0"]}}),
        (audit.faults, "lemma-8-as-printed", {"verdict": "inconclusive"}),
        (audit.faults, "lemma-8", {"verdict": "refuted"}),
        (audit.on_trust, "dkm-noise", {"proof": {"assumptions": ["x > 0"]}}),
        (table1.near_the_floor, "label-lower-bound", {"proof": {"chained": False}}),
    ],
)
def test_a_changed_claim_withholds_the_finding(results, answer, name, change):
    assert answer(results).text
    by_id = {claim.id: claim for claim in results.claims}
    proof = by_id[name].proof.model_copy(update=change.get("proof"))
    by_id[name] = by_id[name].model_copy(update=change | {"proof": proof})
    with pytest.raises(NotConfirmed):
        answer(Results(results.tables, list(by_id.values())))


def test_the_bound_that_is_exceeded_is_laid_to_our_version_of_dhm(results):
    assert "our version of DHM exceeds" in table1.table1_rows(results).text

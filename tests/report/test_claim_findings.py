import pytest

from halfspaces.report.finding import Results
from halfspaces.studies.claims.findings import faults, statements

VERDICTS = [("holds", "reproduced"), ("refuted", "not reproduced"), ("inconclusive", "undecided")]


@pytest.mark.parametrize(("verdict", "shown"), VERDICTS)
def test_the_statements_are_as_good_as_the_worst_of_them(records, verdict, shown):
    claims = [records["eq-3"], records["eq-3"].model_copy(update={"verdict": verdict})]
    finding = statements(Results({}, claims), "paper")
    assert finding.verdict == shown
    assert ("2 are proved" if verdict == "holds" else "1 is proved") in finding.text


@pytest.mark.parametrize(
    ("change", "standing"), [({"chained": False}, "tested"), ({"assumptions": ["x > 0"]}, "conditional")]
)
def test_only_a_proof_reproduces_a_statement_in_full(records, change, standing):
    claim = records["eq-3"]
    other = claim.model_copy(update={"proof": claim.proof.model_copy(update=change)})
    finding = statements(Results({}, [claim, other]), "paper")
    assert finding.verdict == "partly reproduced"
    assert f"1 is proved and 1 is {standing}." in finding.text


def test_an_unexpected_outcome_is_never_reproduced(records):
    claim = records["eq-3"].model_copy(update={"problems": ["a false variant survives"]})
    assert statements(Results({}, [claim]), "paper").verdict == "undecided"


@pytest.mark.parametrize(("verdict", "shown"), VERDICTS)
def test_the_printed_text_follows_its_verdict(records, verdict, shown):
    claim = records["lemma-9-as-printed"].model_copy(update={"verdict": verdict})
    assert faults(Results({}, [claim])).verdict == shown

import math
from types import SimpleNamespace

import pandas as pd
import pytest

from halfspaces.geometry.chain.guarantee import CERTIFIED, CLOSED_FORM, MISTAKES, NOISY
from halfspaces.report.finding import Results
from halfspaces.studies.guarantee import findings


@pytest.fixture
def results(tmp_path):
    def make(row=(), verdict="holds", chained=True, assumptions=()):
        usual = {"dim": 10, "noise": 0.1, "epsilon": 1e-6, "delta": 0.1, "proved": 120, "exact": 100}
        usual |= {"simulated": 100, "simulated_low": 95, "simulated_high": 105, "overestimate": 1.2}
        names = [MISTAKES, CLOSED_FORM, CERTIFIED, NOISY]
        pd.DataFrame([usual | {"claim": name} | dict(row) for name in names]).to_csv(tmp_path / "table")
        proof = SimpleNamespace(chained=chained, assumptions=assumptions)
        records = [SimpleNamespace(id=name, verdict=verdict, proof=proof) for name in names]
        return Results({"guarantee": tmp_path / "table"}, records)

    return make


@pytest.mark.parametrize("question", [findings.true_cost, findings.noise_tolerance])
@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, "target met"),
        ({"verdict": "refuted"}, "undecided"),
        ({"chained": False}, "undecided"),
        ({"assumptions": ["p >= 1"]}, "undecided"),
        ({"row": {"exact": 121}}, "target missed"),
        ({"row": {"exact": math.nan, "simulated_low": 121}}, "target missed"),
    ],
)
def test_a_bound_is_praised_only_if_it_is_proved_and_runs_keep_to_it(results, question, change, verdict):
    finding = question(results(**change))
    assert finding.verdict == verdict
    assert bool(finding.news) == (question is findings.noise_tolerance and verdict == "target met")


def test_a_loose_bound_misses_its_target(results):
    assert findings.true_cost(results({"overestimate": 1.55})).verdict == "target missed"
    loose = findings.noise_tolerance(results({"overestimate": 1.55}))
    assert (loose.verdict, bool(loose.news)) == ("target missed", True)


@pytest.mark.parametrize(
    ("change", "unproved", "verdict"),
    [
        ({}, "", "target met"),
        ({}, "dkm-any-noise", "undecided"),
        ({}, "dkm-scheduled", "undecided"),
        ({"needed_low": 1001}, "", "target missed"),
        ({"needed_high": 9}, "", "target missed"),
        ({"certificate": 89}, "", "target missed"),
        ({"needed": math.inf}, "", "undecided"),
    ],
)
def test_every_rate_of_noise_is_covered_only_if_both_claims_are_proved(tmp_path, change, unproved, verdict):
    usual = {"dim": 10, "floor": 10, "closed_form": 1000, "needed": 100, "needed_low": 90, "needed_high": 110}
    rows = [
        usual | {"certificate": math.nan} | change | {"learner": learner}
        for learner in ("dkm", "dkm-scheduled")
    ]
    pd.DataFrame(rows).to_csv(tmp_path / "table")
    records = [
        SimpleNamespace(
            id=name, verdict="holds", proof=SimpleNamespace(chained=name != unproved, assumptions=())
        )
        for name in ("dkm-any-noise", "dkm-scheduled", "label-lower-bound")
    ]
    assert (
        findings.any_noise(Results({"figures-noise_bounds": tmp_path / "table"}, records)).verdict == verdict
    )

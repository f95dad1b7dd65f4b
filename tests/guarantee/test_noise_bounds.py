"""The study behind the figure of what noise costs."""

import math

import pandas as pd
import pytest

from halfspaces.audit import claim_files
from halfspaces.audit.points import AtPoint
from halfspaces.geometry.chain.guarantee import certified
from halfspaces.studies.guarantee import noise


def test_what_is_needed_lies_between_the_floor_and_what_is_proved(tmp_path):
    noise.run(0, False, 3, [0.1, 0.15], 1e-6, 0.1, 100, tmp_path / "data.csv")
    rows = pd.read_csv(tmp_path / "data.csv")
    assert len(rows) == 6
    assert (rows["floor"] < rows["needed"]).all() and (rows["needed"] < rows["closed_form"]).all()
    covered = rows.dropna(subset="certificate")
    assert covered[["learner", "noise"]].to_numpy().tolist() == [["dkm", 0], ["dkm", 0.1]]
    assert (covered["needed"] < covered["certificate"]).all()

    noise.draw(tmp_path / "data.csv", [tmp_path / "figure.png"], [tmp_path / "table.csv"])
    [row] = pd.read_csv(tmp_path / "table.csv").dropna(subset="log10_stuck").itertuples()
    assert row.proof_patience == certified(3, 1e-6, 0.1, 0.1)[0]
    assert certified(3, 1e-6, 1.01 * row.least_delta, 0.1) and not certified(
        3, 1e-6, 0.99 * row.least_delta, 0.1
    )


@pytest.mark.parametrize(("eta", "R"), [(0.05, 9), (0.3, 11), (0.4, 1)])
def test_the_floor_under_delta_is_that_of_the_claim(eta, R):
    claim = AtPoint(claim_files.load("dkm-noise-floor").derived | {"eta": eta, "R": R})
    assert noise.log10_stuck(eta, R) == pytest.approx(claim.value("log(stuck)/log(10)"))


def test_a_trial_that_runs_out_is_counted_as_censored():
    row = noise.Trials("dkm-scheduled", 3, 0.1, 1e-6, count=10, seed=0, plain=True).needed(0.1, most=20)
    assert (row["censored"], row["trials"], row["needed"]) == (10, 10, math.inf)

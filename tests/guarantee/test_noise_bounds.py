"""The study behind the figure of what noise costs."""

import math

import pandas as pd

from halfspaces.studies.guarantee import noise


def test_what_is_needed_lies_between_the_floor_and_what_is_proved(tmp_path):
    noise.run(0, False, 3, [0.1, 0.15], 1e-6, 0.1, 100, tmp_path / "data.csv")
    rows = pd.read_csv(tmp_path / "data.csv")
    assert len(rows) == 6
    assert (rows["floor"] < rows["needed"]).all() and (rows["needed"] < rows["closed_form"]).all()
    certified = rows.dropna(subset="certificate")
    assert certified[["learner", "noise"]].to_numpy().tolist() == [["dkm", 0], ["dkm", 0.1]]
    assert (certified["needed"] < certified["certificate"]).all()


def test_a_trial_that_runs_out_is_counted_as_censored():
    row = noise.Trials("dkm-scheduled", 3, 0.1, 1e-6, count=10, seed=0, plain=True).needed(0.1, most=20)
    assert (row["censored"], row["trials"], row["needed"]) == (10, 10, math.inf)

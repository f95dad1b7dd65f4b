"""Sweeps, the settings that follow them, and growth, on a learner whose counts are known."""

import math
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

from halfspaces import Learner, Problem, compare
from halfspaces.cli import main
from halfspaces.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::halfspaces.comparison.result.ComparisonWarning")
SMALL = {"dims": [3], "epsilons": [0.05], "trials": 1, "tuning_trials": 1, "compile": False, "cores": 1}


class Known(Problem):
    def __init__(self, dim, rng, rate=0.0, size=1, weights=(1, 2), labels=0):
        super().__init__(dim, rng)
        self.u = np.eye(dim)[0]


class Clock(Learner):
    """Its error is ε after (d − 1)·k·ln(1/ε)/(1 − 2η)² labels."""

    bounds: ClassVar = {"labels": "O(k d log(1/eps)/(1-2 eta)^2)", "samples": "O(d log(1/eps)/(1-2 eta))"}

    def __init__(self, dim, rng, eta=0.0, k=1):
        super().__init__(dim, rng)
        self.pace, self.labels = (1 - 2 * eta) ** 2 / (dim - 1) / k, 0

    def start(self, x, y):
        self.learn(x, y)

    def learn(self, x, y):
        self.labels += 1
        angle = math.pi * math.exp(-self.pace * self.labels)
        self.v = np.array([math.cos(angle), math.sin(angle), *[0] * (self.dim - 2)])


@pytest.fixture(scope="module")
def swept():
    return compare(
        [Clock],
        dims=[3, 17],
        epsilons=[1e-2, 1e-4, 1e-7, 1e-10],
        problem=Known,
        problem_settings={"rate": np.array([0, 0.25, 0.4375])},
        settings={Clock: {"eta": "problem.rate"}},
        trials=6,
        max_labels=3000,
    )


def test_each_swept_value_has_its_rows_and_the_learner_follows_it(swept):
    cells = swept.summary.query("dim == 3")
    expected = 2 * np.log(1 / cells["epsilon"]) / (1 - 2 * cells["rate"]) ** 2
    assert cells["rate"].unique().tolist() == [0, 0.25, 0.4375]
    assert cells["labels_needed"].tolist() == pytest.approx(np.ceil(expected).tolist(), rel=0.04)
    assert all("rate" in frame for frame in (swept.trials, swept.traces, swept.curves))


def test_growth_recovers_each_power_and_judges_the_bound(swept):
    growth = swept.growth.set_index(["count", "variable"])
    assert growth.loc["labels", "measured"].tolist() == pytest.approx([1, 1, 2], abs=0.2)
    assert growth.loc["labels", "claimed"].tolist() == [1, 1, 2]
    assert growth.loc["labels", "verdict"].tolist() == ["agrees"] * 3
    assert growth.loc["labels", "power_of"].tolist() == ["log 1/ε", "d − 1", "1/(1 - 2*rate)"]
    assert growth.loc[("samples", "rate"), ["claimed", "verdict"]].tolist() == [1, "exceeds"]
    assert growth.loc["mistakes", "verdict"].tolist() == [""] * 3


@pytest.mark.parametrize(("k", "verdict"), [(lambda size: size, "agrees"), (lambda size, dim: size**2, "")])
def test_a_bound_speaks_of_a_swept_setting_only_through_one_that_equals_it(k, verdict):
    sweep = {"size": [2, 4, 16], "rate": [0, 0.1]}
    options = SMALL | {
        "trials": 6,
        "compile": True,
        "problem": Known,
        "problem_settings": sweep,
        "settings": {Clock: {"k": k}},
    }
    result = compare([Clock], **options)
    row = result.growth.query("count == 'labels' and variable == 'size'").iloc[0]
    assert len(result.summary) == 6 and row["at"] == "rate=0.0 dim=3 epsilon=0.05"
    assert (row["measured"], row["verdict"]) == (pytest.approx(1 if verdict else 2, abs=0.05), verdict)


def test_a_setting_that_is_a_list_is_swept_only_by_a_list_of_lists():
    def rows(weights):
        return compare([Clock], **SMALL, problem=Known, problem_settings={"weights": weights}).summary

    assert "weights" not in rows([3, 4])
    assert rows([[3, 4], [5, 6], [3, 4]])["weights"].tolist() == ["(3, 4)", "(5, 6)"]


@pytest.mark.parametrize(
    ("sweep", "k", "cause"),
    [
        ({"labels": [1, 2]}, 1, "cannot sweep 'labels'"),
        ({"rate": [0]}, lambda rate: 1 / rate, "ZeroDivision"),
    ],
)
def test_a_bad_sweep_is_named(sweep, k, cause):
    with pytest.raises(InputError, match=cause):
        compare([Clock], **SMALL, problem=Known, problem_settings=sweep, settings={Clock: {"k": k}})


def test_the_command_sweeps_and_the_budget_allows_for_the_noise(tmp_path):
    command = (
        "compare yan-zhang --dim 10 --epsilon 1e-3 --trials 6 --problem flips --problem-set rate=0,0.1,0.4"
    )
    assert main([*command.split(), "--out", str(tmp_path)]) == 0
    summary = pd.read_csv(tmp_path / "summary.csv")
    assert summary[["rate", "max_steps"]].to_numpy().tolist() == [[0, 5000], [0.1, 10_000], [0.4, 125_000]]
    assert summary["labels_needed"].is_monotonic_increasing and np.isfinite(summary["labels_needed"]).all()
    assert summary["grid_edges"].isna().all()


def test_a_learners_own_eta_is_not_taken_for_the_noise_rate():
    growth = compare([Clock], **SMALL, problem=Known, problem_settings={"rate": iter([0, 0.45])}).growth
    assert growth.query("variable == 'rate'")["verdict"].tolist() == [""] * 3


def test_a_sweep_of_mixed_values_is_drawn():
    class Capped(Known):
        def __init__(self, dim, rng, cap=None):
            super().__init__(dim, rng)

    figure = compare([Clock], **SMALL, problem=Capped, problem_settings={"cap": [None, 1.0]}).growth_figure
    assert list(figure.axes[0].lines[0].get_xdata()) == ["None", "1.0"]


def test_a_learner_that_loses_a_moving_target_has_not_arrived():
    options = {
        "problem": "drifting",
        "settings": {"dkm": {"patience": 12}},
        "max_points": 60_000,
        "trials": 3,
    }
    result = compare(["dkm"], [5], [0.05], **options, cores=1)
    assert result.summary[["reached", "labels_needed"]].to_numpy().tolist() == [[1, np.inf]]
    assert "does not stay" in result.warnings[-1]

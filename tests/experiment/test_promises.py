"""A user's learner that breaks a promise gets its own numbers, from every caller."""

import random
from typing import ClassVar

import pytest

from halfspaces import compare
from halfspaces.cli import main
from halfspaces.conformance import check_learner
from halfspaces.learners.dkm import DKM
from halfspaces.learners.perceptron import Perceptron
from halfspaces.simulator.promises import broken_promise
from halfspaces.studies.failures import read_rows
from halfspaces.studies.plans import NoiseSettings
from halfspaces.studies.trials import measure

pytestmark = pytest.mark.filterwarnings("ignore::halfspaces.comparison.result.ComparisonWarning")
SMALL = {"dims": [4], "epsilons": [0.05], "trials": 3, "tuning_trials": 1, "max_labels": 300, "cores": 1}
GREEDY = "from halfspaces.learners.dkm import DKM\nclass Greedy(DKM):\n    def asks(self, x): return True\n"


class Margin(Perceptron):
    def __init__(self, dim, rng, least=1.0, promise=True):
        super().__init__(dim, rng)
        self.least, self.mistake_driven = least, promise

    def learn(self, x, y):
        if y * (self.v @ x) <= self.least:
            self.v = self.v + y * x


@pytest.mark.parametrize("least", [1.0, 1e-3])
def test_a_learner_that_is_not_mistake_driven_gets_the_numbers_of_one_that_never_said_so(least):
    settings = {"false": {"least": least}, "honest": {"least": least, "promise": False}}
    result = compare({"false": Margin, "honest": Margin}, **SMALL, settings=settings)
    false, honest = (own.drop(columns=["learner", "settings"]) for _, own in result.trials.groupby("learner"))
    assert false.to_numpy().tolist() == honest.to_numpy().tolist()
    assert [note.split()[0] for note in result.notes] == ["false"]


class Wider(DKM):
    tuning: ClassVar = {}

    def __init__(self, dim, rng, reach=1.0):
        super().__init__(dim, rng)
        self.reach = reach

    def asks(self, x):
        return abs(self.v @ x) <= self.reach * self.band


def test_a_promise_is_checked_at_the_settings_that_run():
    result = compare({"kept": Wider, "broken": Wider}, **SMALL, settings={"broken": {"reach": 2}})
    assert result.summary["stream"].tolist() == ["skipping", "literal"]


def test_simulate_and_the_workflow_offer_every_point_too(tmp_path, capsys, caplog):
    (file := tmp_path / "greedy.py").write_text(GREEDY)
    assert main(["simulate", str(file), "--dim", "4", "--epsilon", "0.05", "--trials", "1"]) == 0
    _, _, labels, samples, *_ = capsys.readouterr().out.splitlines()[1].split(",")
    assert labels == samples and "greedy fails the check of its promises" in caplog.text

    study = NoiseSettings(
        dims=[4], rates={"flips": 0.1}, labels=50, max_points=1000, trials=1, tuning_trials=1
    )
    measure(str(file), study.cases(str(file), seed=0, compile=False), tmp_path / "rows.json")
    assert read_rows([tmp_path / "rows.json"])[0][["labels", "samples"]].to_numpy().tolist() == [[50, 50]]


@pytest.mark.parametrize(
    ("bound", "is_read"), [("O(d log(1/eps)/(1-2 eta)^2)", True), ("O(d + 1/eps)", False)]
)
def test_check_learner_and_compare_read_the_same_bounds(bound, is_read):
    class Claiming(Wider):
        bounds: ClassVar = {"labels": bound}

    finding = next(finding for finding in check_learner(Claiming, 3) if finding.check == "readable bounds")
    assert finding.passed == is_read
    assert any("no verdicts" in note for note in compare([Claiming], **SMALL).notes) != is_read


def test_a_fault_that_breaks_no_promise_does_not_stop_the_skipping():
    class Untidy(Wider):
        def learn(self, x, y):
            self.unused = float("nan")
            super().learn(x, y)
            self.band *= 1 - 1e-9 * random.random()

    assert compare([Untidy], **SMALL).summary["stream"].item() == "skipping"


def test_a_learner_saved_beside_the_shipped_ones_is_checked_too():
    class Added(Margin):
        __module__ = "halfspaces.learners.added"

    assert "mistake_driven" in broken_promise(Added, {}, 3, noisy=False)

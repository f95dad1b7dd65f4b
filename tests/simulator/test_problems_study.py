"""The study of which learners survive each problem, and how every study picks its learners."""

import pytest

from halfspaces.errors import InputError
from halfspaces.report.formats import read_table
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.plans import ProblemsSettings
from halfspaces.studies.problems import draw, verdict
from halfspaces.studies.roster import Roster
from halfspaces.studies.trials import measure

STUDY = {"dim": 3, "labels": 100, "max_points": 3000, "trials": 9, "tuning_trials": 3, "survival_error": 0.05}
COIN = """from halfspaces import Problem
class Coin(Problem):
    title = "almost a coin"
    def label(self, rng, x):
        return super().label(rng, x) * (1 if rng.random() > 0.49 else -1)
"""


@pytest.mark.parametrize(
    ("low", "high", "trials", "expected"),
    [
        (0.001, 0.02, 6, "survives"),
        (0.02, 0.1, 6, "undecided"),
        (0.021, 0.1, 6, "fails"),
        (0, 0, 5, "undecided"),
    ],
)
def test_a_verdict_needs_the_whole_interval(low, high, trials, expected):
    assert verdict(Estimate(low, low, high), trials, 0.02) == expected


def test_a_users_problem_reaches_the_table(tmp_path):
    (tmp_path / "coin.py").write_text(COIN)
    study = ProblemsSettings(**STUDY, problems=["sphere"], settings={})
    cases = study.cases("dkm", study.chosen_problems([str(tmp_path / "coin.py")]), seed=0, compile=False)
    measure("dkm", cases, tmp_path / "dkm.json", resolution=0.05)
    draw([tmp_path / "dkm.json"], study.marks, 0.05, [tmp_path / "figure.png"], [tmp_path / "table.csv"])
    verdicts = read_table(tmp_path / "table.csv").set_index("title")["verdict"]
    assert verdicts.to_dict() == {"uniform sphere": "survives", "almost a coin": "fails"}


@pytest.mark.parametrize(
    ("problems", "settings", "cause"),
    [
        (["cube"], {}, "unknown problem 'cube'"),
        (["flips"], {"flips": {"rate": 0.6}}, "rate"),
        ([], {}, "no problem"),
    ],
)
def test_bad_settings_are_refused_before_any_work(problems, settings, cause):
    with pytest.raises(InputError, match=cause):
        ProblemsSettings(**STUDY, problems=problems, settings=settings).chosen_problems([])


def test_a_list_of_learners_wins_over_leave_out():
    available = ["a2", "dkm", "my-learner"]
    assert Roster(leave_out=["a2"]).chosen(available) == ["dkm", "my-learner"]
    assert Roster(learners=["my_learner.py", "a2"], leave_out=["a2"]).chosen(available) == [
        "my-learner",
        "a2",
    ]
    with pytest.raises(InputError, match="unknown learner 'qbc'"):
        Roster(learners=["qbc"]).chosen(available)

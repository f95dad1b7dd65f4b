"""`compare` as a researcher calls it, and against the workflow's own numbers."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from halfspaces import Learner, Problem, compare
from halfspaces.cli import main
from halfspaces.comparison.result import FILES, ComparisonWarning
from halfspaces.errors import InputError
from halfspaces.experiment.summary import cells_of
from halfspaces.learners.dkm import DKM
from halfspaces.report.formats import number
from halfspaces.runtime import worker
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.failures import read_rows
from halfspaces.studies.plans import Table1Settings
from halfspaces.studies.trials import measure

pytestmark = pytest.mark.filterwarnings("ignore::halfspaces.comparison.result.ComparisonWarning")
SMALL = {"dims": [3], "epsilons": [0.05], "trials": 3, "tuning_trials": 1, "compile": False}
PUBLISHED = Path(__file__).parents[2] / "results" / "published" / "tables" / "table1.csv"


class Averaging(Learner):
    title = "Mean & 100% $y$"

    def learn(self, x, y):
        self.v = self.v + y * x


class Exits(Learner):
    def learn(self, x, y):
        raise SystemExit(0)


@pytest.fixture(scope="module")
def result():
    return compare(
        ["dkm", Averaging], [5], [0.1, 1e-3], trials=7, tuning_trials=2, max_labels=400, compile=False
    )


def test_it_gives_the_numbers_of_the_workflow(result, tmp_path):
    plan = {"dims": [5], "epsilon": 1e-3, "trials": 7, "jobs": 1}
    plan |= {"max_steps": 400, "max_points": 2e5, "settings": None, "run_on": True}
    at = {"dim": 5, "epsilon": 0.1}
    table = Table1Settings(epsilons=[0.1], tuning_trials=2, default=plan, rows=[], common=at, panels=[at])
    [cases] = table.jobs({"dkm": "dkm"}, 2009, compile=False).values()
    measure("dkm", cases, tmp_path / "dkm.json")
    theirs, ours = read_rows([tmp_path / "dkm.json"])[0], result.trials.query("learner == 'dkm'")
    pd.testing.assert_frame_equal(ours, theirs[ours.columns])
    needed = [cell.needed("labels")[0] for cell in cells_of(theirs, 2009)]
    assert result.summary["labels_needed"][:2].tolist() == needed


@pytest.mark.parametrize(("dim", "epsilon"), [(3, 0.01), (10, 0.03)])
def test_a_jumpy_learner_is_charged_until_its_median_arrives(dim, epsilon):
    """After k mistakes the perceptron's error is about 0.18·√(d/k)."""
    jumpy = compare(["perceptron"], [dim], [epsilon], trials=40, cores=1)
    row = jumpy.summary.iloc[0]
    assert row["mistakes_needed"] == pytest.approx(dim * (0.18 / epsilon) ** 2, rel=0.45)
    assert row["labels_needed"] > 2 * row["labels"]
    assert number(row["labels_needed"]) in repr(jumpy) and number(row["labels"]) not in repr(jumpy)


@pytest.mark.parametrize("epsilon", [0.01, 1e-12])
def test_the_count_is_filled_at_the_smallest_error(epsilon):
    summary = compare(["dkm", "bayes-point"], [2, 3], [epsilon], trials=8, tuning_trials=2, cores=1).summary
    assert np.isfinite(summary[["labels_needed", "mistakes_needed", "samples_needed"]]).all(axis=None)


def test_each_learner_has_its_ratio_to_the_first(result):
    first, _, second, censored = result.summary.to_dict("records")
    assert Estimate.of(first, "labels_ratio") == (1, 1, 1)
    value, low, high = Estimate.of(second, "labels_ratio")
    assert low < value == second["labels_needed"] / first["labels_needed"] < high
    assert censored["labels_ratio"] == np.inf


def test_the_summary_has_the_columns_of_table_1_and_only_these_learners(result):
    with PUBLISHED.open(encoding="utf-8") as file:
        assert set(next(csv.reader(file))) <= set(result.summary)
    assert result.summary["learner"].tolist() == ["dkm", "dkm", "Averaging", "Averaging"]


def test_censored_trials_are_kept_and_reported(result):
    assert result.summary.iloc[-1][["trials", "reached", "labels"]].tolist() == [7, 0, np.inf]
    assert any("7 of 7 trials of Averaging" in warning for warning in result.warnings)
    assert r"censored\,$^{\dagger7}$" in result.latex


def test_every_trace_runs_from_the_first_label_to_the_end(result):
    traces = result.traces.groupby(["learner", "trial"])
    visits = result.trials.groupby(["learner", "trial"]).last()
    assert set(traces["labels"].first()) == {1}
    for column in ("labels", "samples", "error"):
        assert traces[column].last()["Averaging"].tolist() == visits[column]["Averaging"].tolist()
    assert (traces["labels"].last()["dkm"] > visits["labels"]["dkm"]).any()
    assert (traces["error"].last()["dkm"] <= 1e-3).all()


def test_a_title_stays_text_in_the_table_and_the_figure(result, tmp_path):
    result.save(tmp_path)
    assert r"Mean \& 100\% \$y\$ \\" in (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert result.figure.legends[0].texts[1].get_text() == r"Mean & 100% \$y\$"
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")


def test_neither_the_cores_nor_the_way_to_start_a_worker_matter(monkeypatch, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("from halfspaces.learners.dkm import DKM\nclass Mine(DKM): pass")
    usual = compare([file], **SMALL, cores=3)
    monkeypatch.setattr(worker, "FORK", False)
    assert compare([file], **SMALL, cores=1).trials.equals(usual.trials)


def test_tuning_warns_at_the_edge_of_a_grid_but_not_for_a_fixed_setting():
    settings = {"tuned": {"patience": [16, 400]}, "fixed": {"patience": 400}}
    with pytest.warns(ComparisonWarning, match="patience=16 for tuned at d=3, at the edge"):
        twice = compare({"tuned": DKM, "fixed": "dkm"}, **SMALL, settings=settings)
    assert len(twice.notes) == 1 and len(set(twice.titles.values())) == 2


def test_a_learner_that_fails_is_named_and_the_others_are_kept():
    kept = compare([Exits, "dkm"], **SMALL)
    assert kept.summary["learner"].tolist() == ["dkm"]
    assert "test_compare.py, line" in kept.failures["Exits"] and "sys.exit(0)" in kept.failures["Exits"]


def test_a_variant_does_not_inherit_its_parents_description():
    class Variant(Averaging):
        pass

    assert (Variant.title, Variant.bounds, Variant(4, None).dim) == ("", {}, 4)


class Cube(Problem):
    def points(self, rng, n):
        return rng.uniform(-1, 1, (n, self.dim))


class OtherTarget(Problem):
    def label(self, rng, x):
        return 1 if self.u @ x < 0 else -1


def test_the_output_says_how_a_problem_was_run():
    on_cube = compare(["dkm"], **SMALL, problem=Cube)
    row = on_cube.summary.iloc[0]
    assert (row["stream"], row["error_from"]) == ("literal", "100000 test points") and np.isnan(
        row["labels_floor"]
    )
    assert "estimated on" in on_cube.latex


@pytest.mark.parametrize(
    ("learners", "options", "cause"),
    [
        ([], {}, "no learner"),
        (["dkm", DKM], {}, "two learners are named 'dkm'"),
        ([DKM(3, None)], {}, "a name, a file or a subclass"),
        (["a2"], {"dims": [9]}, "only up to dimension 3"),
        (["dkm"], {"epsilons": [0.7]}, "epsilons"),
        (["dkm"], {"settings": {"dmk": {}}}, "unknown learner in the settings"),
        (["dkm"], {"settings": {"dkm": {"patience": [8, 0]}}}, "patience"),
        (["dkm"], {"settings": {"dkm": {"patience": []}}}, "no value to try"),
        (["dkm"], {"problem": "masart"}, "did you mean 'massart'"),
        (["dkm"], {"problem": "sparse", "problem_settings": {"nonzeros": 4}}, "more than the dimension"),
        (["dkm"], {"problem": "flips", "problem_settings": {"rate": []}}, "no value to sweep"),
        (["dkm"], {"problem": "flips", "problem_settings": {"rate": [0.1, 0.6]}}, "'rate' is 0.6"),
        (["dkm"], {"problem": "flips", "problem_settings": {"rat": [0.1]}}, "did you mean 'rate'"),
        (["dkm"], {"problem": "flips", "settings": {"dkm": {"patience": "problem.eta"}}}, "'eta'"),
        (["dkm"], {"problem": Cube, "epsilons": [1e-5]}, "too coarse"),
        (["dkm"], {"problem": OtherTarget}, "set that to the target"),
        ([Exits], {}, "sys.exit"),
    ],
)
def test_bad_input_is_named(learners, options, cause):
    with pytest.raises(InputError, match=cause):
        compare(learners, **SMALL | options)


def test_the_command(tmp_path, capsys):
    usual = ["compare", "dkm", "--dim", "3", "4", "--epsilon", "0.05", "--trials", "2", "--no-compile"]
    chosen = ["--problem", "flips", "--problem-set", "rate=0.01", "--set", "dkm.patience=9"]
    assert main([*usual, *chosen, "--out", str(tmp_path / "out")]) == 0
    assert "random flips (rate=0.01)" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "out" / "summary.csv")["settings"].tolist() == ["patience=9"] * 2
    assert main([*usual, "--out", str(tmp_path / "out" / "table.tex")]) == 2
    assert main([*usual, "--set", "patience=9", "--out", str(tmp_path)]) == 2


def test_the_command_refuses_a_users_file_before_any_work(tmp_path, capsys, monkeypatch):
    (tmp_path / "table.tex").write_text("mine")
    monkeypatch.setattr("halfspaces.comparison.run.Pool", lambda *_: pytest.fail("it started work"))
    assert main(["compare", "dkm", "--dim", "3", "--epsilon", "0.1", "--out", str(tmp_path)]) == 2
    assert "'table.tex'" in capsys.readouterr().err and (tmp_path / "table.tex").read_text() == "mine"


def test_a_failed_save_leaves_the_last_run_whole(result, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    result.save(tmp_path)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert set(FILES) == {name for name in before if not name.startswith(".")}
    monkeypatch.setattr("halfspaces.report.style.save_figure", full_disk)
    with pytest.raises(InputError, match="No space left"):
        compare(["dkm"], **SMALL).save(tmp_path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before

"""The parts of the similarity experiments on which their conclusions rest."""

import json

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from scipy.stats import spearmanr
from sklearn.svm import SVC

from halfspaces.errors import InputError
from halfspaces.similarity.named import similarity_matrix
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import plan
from halfspaces.studies.real_data.settings import UserCsv
from halfspaces.studies.similarity import comparison, own_csv, planted, real_show
from halfspaces.studies.similarity.comparison import Draw, clipped_svm, landmark_hinge, neighbours
from halfspaces.studies.similarity.examples import kernel_margin, largest_gap
from halfspaces.studies.similarity.planted_show import failure_rates, growth, guarantee_table, medians
from halfspaces.studies.similarity.planted_winnow import averaged_weights
from halfspaces.studies.similarity.settings import (
    ComparisonSettings,
    GuaranteeSettings,
    ScalingSettings,
    Target,
)

SMALL = ComparisonSettings(
    similarities=["gaussian", "sigmoid", "shift"],
    points=90,
    landmarks=20,
    labels=[10, 1000],
    widths=[0.5, 2],
    l1_bounds=[10, 100],
    svm_costs=[1, 10],
    tuning_trials=1,
    trials=2,
    goodness_points=40,
    gammas=[0.1],
    taus=[0.5],
)


def test_only_the_combination_of_the_hidden_similarities_is_good():
    problem, rng = Planted(0, planted.HIDDEN_GAMMA, 0.5), np.random.default_rng(0)
    landmarks = problem.draw(rng, 300)
    batches = planted.hidden_features(problem, landmarks, 3, 400, rng)
    features, y = map(np.concatenate, zip(*batches, strict=True))
    gaps = y[:, None] * (features.reshape(400, 3, -1) @ problem.promised_weights(landmarks))
    assert np.abs(features).max() <= 1
    assert np.mean(gaps <= 0, axis=0) == pytest.approx(0.5, abs=0.1)
    assert gaps[:, :2].mean(axis=1) == pytest.approx(planted.HIDDEN_GAMMA / 2, abs=0.2)


def test_margins_of_the_f6_witness():
    a, b = np.sqrt(0.18), np.sqrt(0.9)
    X, y = (
        np.array([[0.1, 0.9, a], [0.1, 0.9, -a], [-0.1, 0.3, b], [-0.1, 0.3, -b]]),
        np.array([1, 1, -1, -1]),
    )
    assert largest_gap(X @ X.T, y, "slides") == pytest.approx(-0.16)
    assert kernel_margin(X, y) == pytest.approx(0.1)
    assert largest_gap(X @ X.T, y, "signed") == pytest.approx(0.01)


def test_a_trial_out_of_labels_is_censored_and_gets_no_exponent(tmp_path):
    counts = {"hinge_landmarks": 1, "trials": 3, "hinge_trials": 1, "most_labels": 4}
    settings = ScalingSettings(
        gammas=[0.5, 0.6], taus=[0.1, 0.2], label_tau=0.05, landmark_factor=20, **counts
    )
    planted.scaling(0, Target(epsilon=0.02, delta=0.05), settings, tmp_path / "data.csv")
    cells = medians(pd.read_csv(tmp_path / "data.csv").query("learner == 'winnow'"), ["x"], "needed")
    assert cells.censored.tolist() == [3, 3]
    assert np.isnan(growth(cells, cells.x).value)


def test_the_guarantees_own_run_ends_both_sweeps(tmp_path):
    counts = {"draws": 2, "trials": 2, "landmarks": 20, "labels": 20, "most_labels": 50}
    target, data, table = Target(epsilon=0.02, delta=0.2), tmp_path / "data.csv", tmp_path / "table.csv"
    planted.guarantee(0, target, GuaranteeSettings(problems=[{"gamma": 1.5, "tau": 0.1}], **counts), data)
    trials, asked = pd.read_csv(data), plan(0.02, 1.5, 0.1, excess=0.2, delta=0.2)
    ends = trials[trials.learner == "winnow"].sort_values("size").groupby("sweep").last()
    assert ends.loc["landmarks", ["size", "other"]].tolist() == [asked.landmarks, asked.labels]
    assert ends.loc["labels", ["other", "size"]].tolist() == [asked.landmarks, asked.labels]
    guarantee_table(trials, [table])
    [row] = pd.read_csv(table).itertuples()
    assert (row.landmarks_asked, row.labels_asked, row.failed_runs) == (asked.landmarks, asked.labels, 0)
    assert row.landmarks_enough < row.landmarks_asked and row.labels_enough < row.labels_asked

    with pytest.raises(InputError, match="Raise γ or τ"):
        planted.guarantee(
            0, target, GuaranteeSettings(problems=[{"gamma": 0.05, "tau": 0.1}], **counts), data
        )


@pytest.mark.parametrize("n", [1, 12, 900])
def test_the_compiled_run_has_the_scores_of_the_shipped_winnow(n):
    problem, rng = Planted(0.1, 0.9, 0.1, positions=64), np.random.default_rng(0)
    landmarks, points = problem.draw(rng, n), problem.draw(rng, 2000)
    asked, counts = plan(0.1, 0.9, 0.1, excess=0.1, delta=0.1), [1, 2, 50, 2000]
    separators = averaged_weights(problem, asked, landmarks, points, counts)
    for m, separator in zip(counts, separators, strict=True):
        winnow = asked.winnow(n)
        winnow.learn(problem.similarity(points[:m], landmarks), problem.y[points[:m]])
        scores = problem.similarity(np.arange(len(problem.y)), landmarks) @ winnow.averaged
        assert problem.y * problem.gaps(*separator) == pytest.approx(scores, abs=1e-12)
    assert scores.any()


def test_a_failure_is_an_error_above_epsilon_plus_delta():
    cell = {"learner": "promised", "gamma": 1, "tau": 0.1, "size": 9, "epsilon": 0.1, "delta": 0.05}
    assert failure_rates(pd.DataFrame(cell | {"error": [0.1, 0.12, 0.14, 0.16]})).value.tolist() == [0.25]


def test_clipping_leaves_the_rbf_svm_and_removes_a_negative_direction():
    X = np.random.default_rng(0).normal(size=(200, 4))
    y, train = np.sign(X[:, 0] * X[:, 1]), np.arange(60)
    draw, K = Draw(train, y[train], 60, train, np.arange(200)), similarity_matrix("gaussian", X)
    rbf = SVC(C=10, gamma=1 / X.var(axis=0).sum()).fit(X[train], y[train]).predict(X) > 0
    assert np.array_equal(clipped_svm(K, draw, [10])[0] > 0, rbf)
    X[train] = np.linalg.qr(X[train])[0]  # so that the two terms below share no direction
    positive = X[:, :3] @ X[:, :3].T
    indefinite = positive - np.outer(X[:, 3], X[:, 3])
    assert np.array_equal(*(clipped_svm(K, draw, [10])[0] > 0 for K in (indefinite, positive)))


def test_all_methods_are_tuned_alike():
    contest = comparison.Contest(np.resize([1.0, -1.0], 30), "toy", SMALL, 0)
    matrices = dict.fromkeys(SMALL.widths, np.eye(30))
    grids = [
        contest.errors(method, matrices, [1, 10], 10) for method in (landmark_hinge, clipped_svm, neighbours)
    ]
    assert list(map(len, grids)) == [4, 4, 4]
    with pytest.raises(ValidationError, match="tuned alike"):
        ComparisonSettings(**SMALL.model_dump() | {"svm_costs": [1]})


def test_test_labels_play_no_part_in_tuning_or_goodness():
    X = np.random.default_rng(0).normal(size=(90, 3))
    study = comparison.Comparison(X, np.sign(X[:, 0]), "toy", SMALL, 0)
    honest = study.results()
    study.y[study.test] *= -1
    flipped = study.results()
    assert flipped["frontier"] == honest["frontier"]
    for before, after in zip(honest["accuracy"], flipped["accuracy"], strict=True):
        assert (after["width"], after["strength"]) == (before["width"], before["strength"])
        assert after["accuracy"] == pytest.approx(1 - before["accuracy"])


def test_features_are_standardised_without_the_test_points():
    X = np.random.default_rng(0).normal(size=(90, 3))
    study = comparison.Comparison(X, np.sign(X[:, 0]), "toy", SMALL, 0)
    assert study.X[study.pool].mean(axis=0) == pytest.approx(0)
    assert study.X[study.pool].std(axis=0) == pytest.approx(1)


def test_a_users_file_joins_the_comparison_and_its_name_stays_text(tmp_path):
    name, x = "=$a_{&", np.r_[0:15, 100:109]
    pd.DataFrame({"x": x / 8, "kind": np.where(x > 50, "dog", "cat")}).to_csv(
        tmp_path / "own.csv", index=False
    )
    file = UserCsv(name=name, path=tmp_path / "own.csv", label="kind")
    own_csv.run(0, SMALL, file, tmp_path / "own.json")
    rows = json.loads((tmp_path / "own.json").read_text())["accuracy"]
    assert {(row["similarity"], row["accuracy"]) for row in rows} == {("gaussian", 1), ("sigmoid", 1)}
    files = [[tmp_path / file] for file in ("own.json", "a.pdf", "b.pdf", "a.tex", "b.csv")]
    real_show.draw_comparison(*files)
    assert r"=\$a\_\{\&" in (tmp_path / "a.tex").read_text()
    assert f"'{name}" in (tmp_path / "b.csv").read_text()


@pytest.mark.parametrize("rows", [10, 5000])
def test_a_class_of_five_rows_is_in_every_sample(rows):
    y = np.where(np.arange(rows) < 5, 1.0, -1.0)
    study = comparison.Comparison(y[:, None], y, "rare", SMALL, 0)
    assert all(set(study.y[part]) == {-1, 1} for part in (study.test, study.measured))
    assert max(row["accuracy"] for row in study.results()["accuracy"]) == 1


def test_rank_correlation_is_spearmans():
    x, y = pd.Series([1, 2, 2, 4, 9, 7]), pd.Series([3, 1, 4, 4, 8, 9])
    assert real_show.rank_correlation(x, y).value == pytest.approx(spearmanr(x, y).statistic)

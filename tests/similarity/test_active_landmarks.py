"""Time warping, and the experiment that learns actively from it."""

import json
from functools import cache

import numpy as np
import pandas as pd
import pytest

from halfspaces.data.outlines import outline
from halfspaces.errors import InputError
from halfspaces.similarity.warping import warping_distance, warping_matrix
from halfspaces.studies.similarity import active, real_show
from halfspaces.studies.similarity.comparison import Draw
from halfspaces.studies.similarity.settings import ActiveSettings

SMALL = ActiveSettings(
    tasks=[{"name": "4 v 9", "positive": [9], "negative": [4]}],
    points=90,
    landmarks=20,
    labels=[12],
    widths=[0.2, 1],
    svm_costs=[10],
    tuning_trials=1,
    trials=2,
)
Y = np.resize([1.0, -1.0], 90)
X = np.random.default_rng(0).normal(size=(90, 2)) + Y[:, None]
DISTANCES = ((X[:, None] - X) ** 2).sum(axis=2)


@pytest.mark.parametrize("shapes", [(1, 1), (1, 5), (7, 4), (6, 9)])
def test_warping_follows_its_recurrence(shapes):
    a, b = (np.random.default_rng(n).normal(size=(n, 2)) for n in shapes)

    @cache
    def least(i, j):
        if min(i, j) < 0:
            return 0 if i == j else np.inf
        return np.sum((a[i] - b[j]) ** 2) + min(least(i - 1, j), least(i, j - 1), least(i - 1, j - 1))

    assert warping_distance(a, b) == pytest.approx(least(len(a) - 1, len(b) - 1) / sum(shapes))
    assert warping_matrix([a, b, a])[1].tolist() == [warping_distance(a, b), 0, warping_distance(b, a)]


@pytest.mark.parametrize(("a", "message"), [([], "empty"), ([[1, 2]], "2 numbers in a step")])
def test_series_that_cannot_be_matched_are_refused(a, message):
    with pytest.raises(InputError, match=message):
        warping_distance(a, [1, 2])


def test_an_outline_turns_once_and_grows_with_the_shape():
    small, large = np.zeros((2, 28, 28))
    small[5:11, 5:11] = large[:18, :18] = 255
    for image, perimeter in ((small, 24), (large, 72)):
        steps = outline(image.ravel()) @ [1, 1j]
        assert len(steps) == pytest.approx(perimeter / 2, abs=1)
        assert abs(np.angle(np.roll(steps, 1) / steps).sum()) == pytest.approx(2 * np.pi)


@pytest.mark.parametrize("method", active.METHODS)
def test_no_method_reads_more_labels_than_its_budget(method):
    rows = np.arange(30)

    def predicted(y):
        return (
            active.METHODS[method](np.exp(-DISTANCES), Draw(rows, y, 8, rows[:10], np.arange(90)), [3])[0] > 0
        )

    honest = predicted(Y[rows])
    flips = Y[rows] * (1 - 2 * np.eye(30))
    assert np.mean(honest == (Y > 0)) > 0.7
    assert 0 < sum(not np.array_equal(predicted(y), honest) for y in flips[2:]) <= 8


def test_test_labels_play_no_part_in_tuning_or_learning():
    contest = active.ActiveContest(Y.copy(), "toy", SMALL, 0)
    honest = pd.DataFrame(contest.results(DISTANCES))
    contest.y[contest.test] *= -1
    flipped = pd.DataFrame(contest.results(DISTANCES))
    assert flipped[["width", "strength"]].equals(honest[["width", "strength"]])
    assert flipped.accuracy.tolist() == pytest.approx((1 - honest.accuracy).tolist())
    assert honest.lead.tolist() == pytest.approx((honest.accuracy[0] - honest.accuracy).tolist())


def test_the_similarity_is_indefinite_and_the_table_marks_clear_leads(tmp_path):
    data, table = tmp_path / "data.json", tmp_path / "table.csv"
    active.run(0, SMALL, data)
    results = json.loads(data.read_text())
    assert max(row["negative_share"] for row in results) > 1e-3
    for row, low in zip(results[1:], (0.01, -0.2, -0.05, 0.01), strict=True):
        row |= {"lead_low": low, "lead_high": low + 0.1}
    data.write_text(json.dumps(results))
    real_show.draw_warping(data, [tmp_path / "figure.csv"], [table])
    assert pd.read_csv(table).verdict.tolist() == ["baseline", "ahead", "behind", "undecided", "ahead"]

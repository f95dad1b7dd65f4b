"""Goodness against values known in closed form, and its held-out estimate against the truth."""

import numpy as np
import pandas as pd
import pytest

from halfspaces import goodness
from halfspaces.data import copies
from halfspaces.errors import InputError
from halfspaces.similarity.frontier import frontier, held_out
from halfspaces.similarity.named import similarity_matrix
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import plan
from halfspaces.similarity.three_clusters import three_clusters
from halfspaces.stats import intervals


def clusters_epsilon(gamma, tau):
    points, y, mass = three_clusters()
    return goodness(points @ points.T, y, gamma=gamma, tau=tau, sample_weight=mass).epsilon


@pytest.mark.parametrize("tau", [0.1, 0.25, 0.3, 0.35])
def test_the_largest_gap_on_three_clusters(tau):
    largest = min(1 / 2, 3 / (8 * tau) - 1)
    assert clusters_epsilon(largest, tau) == pytest.approx(0, abs=1e-8)
    assert clusters_epsilon(largest * 1.01, tau) > 1e-4


def test_averaging_over_three_clusters_has_a_known_loss():
    assert clusters_epsilon(0.5, 0.5) == pytest.approx(0.375)


def test_the_two_forms_differ():
    a, b = np.sqrt(0.18), np.sqrt(0.9)
    points, y = np.array([[0.1, 0.9, a], [0.1, 0.9, -a], [-0.1, 0.3, b], [-0.1, 0.3, -b]]), [1, 1, 0, 0]
    K = points @ points.T
    assert goodness(K, y, gamma=0.01, tau=0.01, form="signed").epsilon == pytest.approx(0, abs=1e-7)
    assert goodness(K, y, gamma=0.01, tau=0.01, form="slides").epsilon > 1


def test_rows_are_points_and_columns_are_landmarks():
    y = np.array([1, 1, -1, -1])
    K = np.outer(y, [1, 0, -1, 0])
    result = goodness(K, y, gamma=2, tau=0.25)
    assert result.epsilon == pytest.approx(0)
    assert result.reasonable == pytest.approx([1, 0, 1, 0])
    assert goodness(K.T, y, gamma=2, tau=0.25).epsilon == pytest.approx(0.5)


@pytest.mark.parametrize("form", ["slides", "signed"])
@pytest.mark.parametrize("share", [0.5, 0.15])
def test_a_random_similarity_is_not_called_good(form, share):
    rng = np.random.default_rng(0)
    y, K = rng.random(120) < share, rng.uniform(-1, 1, (120, 120))
    cells = frontier((K + K.T) / 2 * (1 - np.eye(120)) + np.eye(120), y, form=form)
    assert cells[0].epsilon < cells[0].low  # the sample that chose R flatters it
    assert not any(cell.good for cell in cells)


def test_a_planted_similarity_is_called_good_with_the_guarantees_counts():
    problem = Planted(0.05, 1.0, 0.2, positions=256)
    points = problem.draw(np.random.default_rng(0), 400)
    K, y = problem.similarity(points, points), problem.y[points]
    (slides,) = frontier(K, y, gammas=[0.5], taus=[0.1])
    (signed,) = frontier(K, y, gammas=[0.25], taus=[0.1], form="signed")
    assert slides.good and signed.good
    for cell, tau in ((slides, 0.1), (signed, 0.05)):
        asked = plan(cell.high, 0.5, tau, excess=0.05, delta=0.05)
        assert (cell.landmarks, cell.labels) == (asked.landmarks, asked.labels)


def test_the_held_out_interval_covers_a_known_loss():
    """One point in ten is blank and the others agree perfectly, so the true loss is 0.1."""
    covered, unseen = 0, (1 + 2 / 0.5) * intervals.share(0, 40).high  # wrong labels that 40 points can miss
    for seed in range(60):
        rng = np.random.default_rng(seed)
        y = rng.choice([-1, 1], 80)
        signal = y * (rng.random(80) > 0.1)
        estimate = held_out(np.outer(signal, signal), y, gamma=0.5, tau=0.1).epsilon
        covered += estimate.low <= 0.1 <= estimate.high
        assert estimate.high - estimate.value < unseen
    assert covered >= 55


def test_the_held_out_interval_allows_for_rare_large_losses():
    """One label in forty is wrong, and then costs 1 + 2/γ. A third of the held-out halves have none."""
    covered, truth = 0, (1 + 2 / 0.1) / 40
    for seed in range(60):
        rng = np.random.default_rng(seed)
        signal = rng.choice([-1, 1], 80)
        y = np.where(rng.random(80) < 1 / 40, -signal, signal)
        estimate = held_out(np.outer(signal, signal), y, gamma=0.1, tau=0.3).epsilon
        covered += estimate.high >= truth
    assert covered >= 57


X, Y = np.random.default_rng(0).normal(size=(40, 8)), np.arange(40) % 2
NOISE, ROWS = similarity_matrix("gaussian", X), np.r_[0:40, np.random.default_rng(1).integers(40, size=120)]
COPIED, AT = NOISE[np.ix_(ROWS, ROWS)], {"gamma": 0.02, "tau": 0.2}


@pytest.mark.parametrize(
    "K",
    [COPIED, COPIED - np.eye(160), COPIED * (1 - 1e-7 * np.random.default_rng(0).random((160, 160)))],
    ids=["equal", "zero diagonal", "rounded"],
)
def test_copies_are_held_out_together(K):
    found = held_out(K, Y[ROWS], **AT)
    assert found == held_out(K, Y[ROWS], groups=ROWS, **AT)
    assert found.error > 0.3 > held_out(K, Y[ROWS], groups=range(160), **AT).error


def test_copies_count_as_one_point_of_their_whole_weight():
    weights = np.random.default_rng(0).uniform(1, 2, 160)
    copied = held_out(COPIED, Y[ROWS], sample_weight=weights, gamma=0.5)
    merged = held_out(NOISE, Y, sample_weight=np.bincount(ROWS, weights), gamma=0.5)
    assert copied.epsilon.value == pytest.approx(merged.epsilon.value)
    rows = np.arange(160) % 40
    copied = held_out(NOISE[np.ix_(rows, rows)], Y[rows], gamma=0.5)
    assert list(copied.epsilon) == pytest.approx(list(held_out(NOISE, Y, gamma=0.5).epsilon))


def test_one_copy_hardly_widens_the_interval():
    y = np.arange(100) % 2
    K, pair = 1.0 * (y[:, None] == y), np.r_[0, 1, 0, 3:100]
    apart = held_out(K, y, groups=range(100)).epsilon.high
    assert max(held_out(K, y, groups=pair, seed=seed).epsilon.high for seed in range(4)) < 1.1 * apart


def test_copies_stay_together_even_if_their_labels_differ():
    y = np.where(np.arange(160) % 16 == 15, 1 - Y[ROWS], Y[ROWS])
    (cell,) = frontier(COPIED, y, gammas=[0.02], taus=[0.2])
    assert cell.held_out == pytest.approx(held_out(COPIED, y, groups=ROWS, **AT).epsilon.value)
    assert cell.error > 0.3 > held_out(COPIED, y, groups=range(160), **AT).error


def test_two_groups_of_each_class_suffice_and_one_does_not():
    y = [0, 1, 0, 1]
    for groups in ([*"aabc"], [*"aabb"], [*"abcd"]):
        assert held_out(np.eye(4), y, groups=groups, **AT).error == 1
    with pytest.raises(InputError, match="copies count as one"):
        held_out(np.eye(4), y, groups=[*"abac"])
    with pytest.raises(InputError, match="groups has shape"):
        held_out(np.eye(4), y, groups=[0, 1])
    for missing in (None, np.nan, pd.NA):
        with pytest.raises(InputError, match="groups is missing for point 2"):
            held_out(np.eye(4), y, groups=["a", "b", missing, missing])


@pytest.mark.parametrize("kinds", [2, 6])
def test_a_matrix_of_a_few_blocks_holds_no_copies(kinds):
    kind = np.arange(120) % kinds
    (cell,) = frontier(kind[:, None] == kind, kind % 2, gammas=[0.2], taus=[0.3])
    assert cell.good and cell.held_out == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("name", ["gaussian", "sigmoid"])
def test_on_a_line_only_the_very_nearest_neighbours_are_copies(name):
    x = np.random.default_rng(0).normal(size=300)
    K = similarity_matrix(name, x[:, None])
    assert len(set(copies.in_matrix(K))) > 250
    assert frontier(K, x > 0, gammas=[0.2], taus=[0.1])[0].good


@pytest.mark.parametrize("spread", [1e-2, 1e-3, 1e-4])
def test_tight_clusters_are_good(spread):
    points = X[np.arange(120) % 6] + spread * np.random.default_rng(0).normal(size=(120, 8))
    assert frontier(similarity_matrix("gaussian", points), np.arange(120) % 2, gammas=[0.1], taus=[0.3])[
        0
    ].good


@pytest.mark.parametrize(("sets", "spread", "found"), [(20, 0.1, 300), (20, 1e-4, 20), (40, 0.02, 40)])
def test_large_sets_must_be_tighter_than_small_ones_to_be_copies(sets, spread, found):
    points = X[np.arange(300) % sets] + spread * np.random.default_rng(0).normal(size=(300, 8))
    assert len(set(copies.in_matrix(similarity_matrix("gaussian", points)))) == found


def test_equal_rows_are_copies_however_many_they_are():
    rows = np.arange(120) % 6
    assert copies.in_matrix(NOISE[np.ix_(rows, rows)]).tolist() == rows.tolist()


def test_in_a_matrix_of_zeros_and_ones_only_small_blocks_are_copies():
    block = np.r_[[0] * 30, np.repeat(np.arange(1, 21), 4)]
    assert copies.in_matrix(1.0 * (block[:, None] == block)).tolist() == [*range(30), *(block[30:] + 29)]


NAMES, ORDER = [f"p{k}" for k in range(40)], np.random.default_rng(2).permutation(40)
WEIGHTS = np.arange(1.0, 41)


@pytest.mark.parametrize("names", [NAMES, range(1, 41), range(500, 100, -10)])
@pytest.mark.parametrize("column", [pd.Series, pd.DataFrame])
def test_labels_weights_and_columns_are_paired_by_name(names, column):
    K, y, weights = pd.DataFrame(NOISE, names, names), column(Y, names), column(WEIGHTS, names)
    expected = held_out(NOISE, Y, sample_weight=WEIGHTS, groups=ROWS[40:80])
    shuffled = {"sample_weight": weights[::-1], "groups": column(ROWS[40:80], names).iloc[ORDER]}
    assert held_out(K.iloc[:, ORDER], y.iloc[ORDER], **shuffled) == expected
    assert held_out(NOISE, pd.Series(Y, names), **shuffled) == expected


def test_a_matrix_may_name_only_its_columns_or_nothing():
    expected = goodness(NOISE, Y).epsilon
    assert goodness(pd.DataFrame(NOISE, columns=NAMES), pd.Series(Y, NAMES).iloc[ORDER]).epsilon == expected
    assert goodness(pd.DataFrame(NOISE).iloc[:, ORDER], pd.Series(Y, NAMES)).epsilon == expected
    assert goodness(pd.DataFrame(NOISE, NAMES, NAMES), pd.Series(Y, range(0, 80, 2))).epsilon == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": pd.Series(Y)[ORDER]}, "y and K number their rows in different orders"),
        ({"y": pd.DataFrame(Y).iloc[ORDER]}, "y and K number their rows"),
        ({"K": pd.DataFrame(NOISE).iloc[ORDER, ORDER]}, "y and K number their rows"),
        ({"sample_weight": pd.Series(WEIGHTS)[ORDER]}, "sample_weight and y number their rows"),
        ({"K": pd.DataFrame(NOISE, NAMES, NAMES), "y": pd.Series(Y)[ORDER]}, "'p0' is not among the index"),
    ],
)
def test_an_order_that_is_in_doubt_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        goodness(**{"K": pd.DataFrame(NOISE), "y": pd.Series(Y)} | change)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"K": 2 * np.eye(4)}, r"reaches 2 in size, outside \[−1, 1\]"),
        ({"K": np.diag([1, 1, np.nan, 1])}, "NaN or infinity in row 2"),
        ({"K": np.eye(3)}, "4 labels need"),
        ({"y": [1, 1, 1, 1]}, "two classes, but has 1"),
        ({"y": [0, 1] * 1001}, "at most 2,000 points.*Subsample"),
        ({"gamma": 0}, "gamma is 0"),
        ({"gamma": 1.5, "form": "signed"}, "to 1 in the signed form"),
        ({"tau": 0.6}, "0.5, the share of the smaller class"),
        ({"form": "slide"}, "did you mean 'slides'"),
        ({"sample_weight": [1, -1, 1, 1]}, "negative in row 1"),
        ({"sample_weight": [1, 1, 0, 0]}, "zero for a whole class"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        goodness(**{"K": np.eye(4), "y": [0, 0, 1, 1]} | change)

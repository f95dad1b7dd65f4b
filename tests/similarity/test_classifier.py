"""LandmarkClassifier on what scikit-learn users pass, and on what breaks other tools."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, make_blobs
from sklearn.model_selection import cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

from halfspaces import LandmarkClassifier, goodness
from halfspaces.errors import InputError
from halfspaces.similarity.landmark_learners import LEARNERS
from halfspaces.similarity.named import NAMED

X, Y = make_blobs(60, centers=[[3, 0], [-3, 2], [0, -4]], cluster_std=0.6, random_state=0)


def bell(a, b):
    return float(np.exp(-np.sum(np.subtract(a, b) ** 2) / 8))


K = np.array([[bell(a, b) for b in X] for a in X])


def model(similarity="gaussian", n_landmarks=15, **options):
    return LandmarkClassifier(similarity, n_landmarks, random_state=0, **options)


@parametrize_with_checks([LandmarkClassifier(), LandmarkClassifier("precomputed")])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_learner_separates_three_classes_with_two_similarities(learner):
    fitted = model(["gaussian", "cosine"], learner=learner).fit(X[:40], Y[:40])
    assert fitted.score(X[40:], Y[40:]) == 1
    assert fitted.weights_.shape == (3, 2, 15)


@pytest.mark.parametrize("name", NAMED)
def test_each_named_similarity_reads_digits(name):
    images, digits = load_digits(n_class=3, return_X_y=True)
    assert model(name, 60).fit(images[:400:2], digits[:400:2]).score(images[1::2], digits[1::2]) > 0.93


@pytest.mark.parametrize(
    "names",
    [["cat", "dog"], [0, 1], [7, 2], [-1, 1], [True, False], [2.0, 7.0], ["1", "01"], ["nan", "None"]],
)
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_labels_are_returned_as_given(names, container):
    y = [names[int(label == 0)] for label in Y]
    predicted = model().fit(X, container(y)).predict(X).tolist()
    assert predicted == y
    assert type(predicted[0]) is type(y[0])


@pytest.mark.parametrize("learner", LEARNERS)
def test_one_class_is_predicted_everywhere(learner):
    assert model(learner=learner).fit(X[:5], ["cat"] * 5).predict(X).tolist() == ["cat"] * 60


@pytest.mark.parametrize("similarity", ["gaussian", bell])
def test_no_labels_yet_is_a_cold_start(similarity):
    cold = model(similarity).fit([], [], unlabelled=X)
    assert (cold.n_labels_, len(cold.landmarks_)) == (0, 15)
    assert cold.predict(X[:2]).tolist() == [None, None]
    assert cold.fit(X[:20], Y[:20], unlabelled=X).score(X, Y) == 1


def test_landmarks_come_from_the_unlabelled_points():
    fitted = model().fit(X[:20], Y[:20], unlabelled=X[20:])
    assert np.array_equal(fitted.landmarks_, X[20:][fitted.landmark_indices_])
    assert fitted.n_labels_ == 20


@pytest.mark.parametrize("similarity", ["gaussian", bell])
@pytest.mark.parametrize("index", [np.arange(60)[::-1], [f"row {i}" for i in range(60)], [0] * 60])
def test_a_frame_is_read_by_position(similarity, index):
    frame, weights = pd.DataFrame(X, index=index, columns=["a", "b"]), np.arange(1.0, 61)
    fitted = model(similarity).fit(frame, pd.Series(Y), pd.Series(weights, index=index))
    expected = model(similarity).fit(X, Y, weights).decision_function(X)
    assert fitted.decision_function(frame) == pytest.approx(expected)
    with pytest.raises(ValueError, match="feature names"):
        fitted.predict(frame[["b", "a"]])


@pytest.mark.parametrize("container", [np.ndarray.tolist, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize("similarity", ["gaussian", bell])
def test_other_containers_give_the_same_scores(container, similarity):
    expected = model(similarity).fit(X, Y).decision_function(X)
    assert model(similarity).fit(container(X), Y).decision_function(container(X)) == pytest.approx(expected)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("container", [np.array, np.ndarray.tolist, pd.DataFrame, sparse.csr_array])
@pytest.mark.parametrize(
    ("similarity", "clean"), [("gaussian", X), ([bell, "linear"], X), ("precomputed", K)]
)
def test_nan_is_refused_by_row_and_changes_nothing(bad, container, similarity, clean):
    fitted = model(similarity, 3, learner="averaging").fit(clean, Y)
    before, spoilt = pickle.dumps(vars(fitted) | {"similarity": 0, "similarities_": 0}), clean.copy()
    spoilt[17, 1] = bad
    with pytest.raises(InputError, match="X has NaN or infinity in row 17"):
        fitted.fit(container(spoilt), Y == 0)
    with pytest.raises(InputError, match="row 17"):
        fitted.predict(container(spoilt))
    assert pickle.dumps(vars(fitted) | {"similarity": 0, "similarities_": 0}) == before


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({}, {"sample_weight": np.r_[1, 1, -1, np.ones(57)]}, "negative in row 2"),
        ({}, {"sample_weight": np.r_[1, np.nan, np.ones(58)]}, "NaN or infinity in row 1"),
        ({}, {"sample_weight": np.zeros(60)}, "zero"),
        ({}, {"y": ["a", "b", np.nan] * 20}, "missing label .* row 2"),
        ({}, {"y": pd.array([1, None, 2] * 20)}, "missing label .* row 1"),
        ({}, {"y": pd.Categorical(["a", "b", None] * 20)}, "missing label .* row 2"),
        ({}, {"y": ["a", pd.NA] * 30}, "missing label .* row 1"),
        ({}, {"y": ["a", " "] * 30}, "missing label .* row 1"),
        ({}, {"y": np.ma.masked_equal([0, 1, -9] * 20, -9)}, "missing label .* row 2"),
        ({}, {"y": ["a", 1] * 30}, "mixes text"),
        ({}, {"X": [], "y": []}, "for a cold start, pass `unlabelled`"),
        ({}, {"X": np.ma.masked_equal(X, X[4, 1])}, "masked value in row 4"),
        ({}, {"X": list(np.ma.masked_equal(X, X[4, 1]))}, "masked value in row 4"),
        ({}, {"X": pd.DataFrame({"a": pd.array([1, None] * 30), "b": 0})}, "in row 1"),
        ({}, {"unlabelled": X[:, :1].tolist()}, "unlabelled has 1 columns, but X has 2"),
        ({"similarity": bell}, {"unlabelled": X[:, :1]}, "unlabelled has 1 columns, but X has 2"),
        ({}, {"y": Y[:-1]}, "60 points, but y has 59"),
        ({}, {"unlabelled": [[0, 0], [0, np.nan]]}, "unlabelled has NaN or infinity in row 1"),
        ({"similarity": "gausian"}, {}, "did you mean 'gaussian'"),
        ({"similarity": K}, {}, "pass similarity='precomputed'"),
        ({"similarity": "precomputed"}, {}, "must be square"),
        ({"similarity": ["precomputed"] * 2}, {"X": [K, K]}, "np.stack"),
        ({"similarity": "shift"}, {}, "square images"),
        ({"similarity": lambda a, b: a - b}, {}, "one number"),
        ({"similarity": lambda a, b: None}, {}, "the similarity has NaN"),
        ({"learner": "averaging"}, {"unlabelled": X}, "needs labelled landmarks"),
        ({"n_landmarks": 60}, {"X": sparse.eye_array(60, 2**21)}, "once dense"),
        ({"n_landmarks": 0}, {}, "positive integer"),
        ({"l1_bound": np.nan}, {}, "l1_bound is nan"),
        ({"n_landmarks": None}, {"X": np.arange(10_002)[:, None], "y": [0, 1] * 5001}, "lower n_landmarks"),
    ],
)
def test_bad_input_names_its_cause(options, arguments, message):
    with pytest.raises(InputError, match=message):
        model(**options).fit(**{"X": X, "y": Y} | arguments)


@pytest.mark.parametrize("layers", [1, 2])
def test_cross_validation_slices_a_matrix_on_both_axes(layers):
    matrices = [K * np.linspace(0.5, 1, 60), np.random.default_rng(0).uniform(-1, 1, K.shape)][:layers]
    look_ups = [lambda i, j, matrix=matrix: matrix[i, j] for matrix in matrices]
    given = matrices[0] if layers == 1 else np.stack(matrices, axis=-1)
    scores = cross_val_predict(model(["precomputed"] * layers), given, Y, cv=3, method="decision_function")
    expected = cross_val_predict(model(look_ups), np.arange(60), Y, cv=3, method="decision_function")
    assert scores == pytest.approx(expected)


def test_a_stack_may_hold_one_matrix():
    stack = np.stack([K], axis=-1)
    expected = model("precomputed").fit(K, Y).decision_function(K)
    assert model(["precomputed"]).fit(stack, Y).decision_function(stack) == pytest.approx(expected)


@pytest.mark.parametrize("size", [50, 1e-4])
def test_a_similarity_is_rescaled_and_not_clipped(size):
    scaled, unit = model("precomputed").fit(size * K, Y), model("precomputed").fit(K, Y)
    assert scaled.scales_ == pytest.approx([size])
    assert scaled.decision_function(3 * size * K) == pytest.approx(3 * unit.decision_function(K))


def test_any_objects_are_points_and_only_weighted_landmarks_are_compared():
    sets = [{"a", "b"}, {"a"}, {"a", "c", "d"}, {"x"}, {"x", "y"}, {"z", "x"}] * 3
    compared = []

    def overlap(point, landmark):
        compared.append(landmark)
        return len(point & landmark) / len(point | landmark)

    fitted = model(overlap).fit(sets, ["a" in point for point in sets])
    assert fitted.landmarks_.tolist() == [sets[i] for i in fitted.landmark_indices_]
    compared.clear()
    assert fitted.predict([{"a", "q"}]).tolist() == [True]
    assert len(compared) == np.count_nonzero(fitted.weights_) < 15


def test_each_label_is_counted_once():
    assert model(["gaussian", "cosine"]).fit(X, Y).n_labels_ == 60
    assert model().fit(X, Y, sample_weight=[0, 5] * 30).n_labels_ == 30
    assert model(learner="averaging").fit(X, Y).n_labels_ == 15


def test_prediction_works_in_chunks():
    fitted, many = model(n_landmarks=60, learner="averaging").fit(X, Y), np.tile(X, (4000, 1))
    tracemalloc.start()
    predicted = fitted.predict(many)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(predicted, np.tile(Y, 4000))
    assert peak < len(many) * 60 * 8 / 2


def test_a_callable_reads_a_frames_own_cells_by_name_or_by_position():
    frame = pd.DataFrame({"id": 2**60 + np.arange(60), "x": X[:, 0], "y": X[:, 1]})

    def by_name(a, b):
        assert (a["x"], b.y) == (X[a["id"] - 2**60, 0], X[b.id - 2**60, 1])
        return bell(a[["x", "y"]], b[["x", "y"]])

    def by_position(a, b):
        return np.exp(-((a - b)[1:] ** 2) / 8).prod()

    expected = model(bell).fit(X, Y).decision_function(X)
    for similarity in (by_name, by_position):
        assert model(similarity).fit(frame, Y).decision_function(frame) == pytest.approx(expected)
    mixed = frame.assign(colour=np.array(["red", "green", "blue"])[Y])
    assert model(lambda a, b: a["colour"] == b["colour"]).fit(mixed, Y).score(mixed, Y) == 1


def test_a_matrix_with_names_is_matched_by_name():
    names = [f"f{row}" for row in range(60)]
    frame, y = pd.DataFrame(K, names, names), pd.Series(Y, names)
    weights = pd.Series(np.arange(1.0, 61), names)
    expected = model("precomputed").fit(K, Y, weights.to_numpy()).decision_function(K)
    fitted = model("precomputed").fit(frame.sort_index(axis=1), y.sort_index(), weights[::-1])
    assert fitted.decision_function(frame.iloc[:, ::-1]) == pytest.approx(expected)
    assert fitted.decision_function(K) == pytest.approx(expected)
    with pytest.raises(InputError, match="'f3' is not among the matrix's columns"):
        fitted.predict(frame.rename(columns={"f3": "other"}))
    with pytest.raises(InputError, match="'f3' is not among the index of y"):
        fitted.fit(frame, y.rename({"f3": "other"}))
    best = goodness(K, Y == 0, gamma=1).epsilon
    assert goodness(frame.sort_index(axis=1), y.sort_index() == 0, gamma=1).epsilon == best > 0


def test_a_matrix_that_only_counts_its_rows_refuses_labels_in_another_order():
    frame, y = pd.DataFrame(K), pd.Series(Y)[::-1]
    with pytest.raises(InputError, match="number their rows in different orders"):
        model("precomputed").fit(frame, y)
    assert model("precomputed").fit(frame, y.loc[frame.index].to_numpy()).score(K, Y) == 1

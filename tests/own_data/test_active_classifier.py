import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from halfspaces import ActiveClassifier
from halfspaces.errors import InputError
from halfspaces.estimators.online import CALIBRATION_ROWS
from halfspaces.learners.dkm import DKM
from halfspaces.runtime import catalog

RNG = np.random.default_rng(0)
Z = RNG.standard_normal((600, 4))
X = Z * [1e-3, 1, 50, 1e4] + [5, -3, 1000, 0]
Y = (Z[:, 0] + Z[:, 2] > 0.7).astype(int)

OWN_LEARNER = """
from halfspaces import Learner

class Coin(Learner):
    def asks(self, x):
        return self.rng.random() < 0.5

    def learn(self, x, y):
        self.v = self.v + y * x
"""


def model(*learner, **options):
    return ActiveClassifier(*learner, random_state=0, **options)


def stream(classifier, rows, labels):
    asked = []
    for row, label in zip(rows, labels, strict=True):
        asked.append(classifier.ask(row))
        if asked[-1]:
            classifier.tell(row, label)
    return asked


@pytest.fixture(scope="module")
def plain():
    """The default model of X and Y. No test may change it."""
    return model().fit(X, Y)


@parametrize_with_checks([ActiveClassifier()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_default_matches_logistic_regression_on_noisy_unscaled_data():
    rng = np.random.default_rng(1)
    z = rng.standard_normal((6000, 5))
    y = (2 * z[:, 0] + z[:, 1] + rng.logistic(size=6000) > 1) ^ (rng.random(6000) < 0.05)
    x = z * [1e-3, 1, 50, 1e4, 7] + 100
    fitted = model().fit(x[:2000], y[:2000])
    best = LogisticRegression().fit(z[:2000], y[:2000]).score(z[2000:], y[2000:])
    assert fitted.score(x[2000:], y[2000:]) > best - 0.02
    assert fitted.n_labels_ < 1000


@pytest.mark.parametrize("online", [False, True])
def test_two_wrong_first_labels_do_not_end_the_asking(online):
    y = np.arange(len(Z)) % 2
    x = Z + 20 * y[:, None]
    assert model(shuffle=False, online=online).fit(x, np.concatenate([1 - y[:2], y[2:]])).score(x, y) == 1


@pytest.mark.parametrize("load", [load_breast_cancer, load_iris])
def test_public_data_under_cross_validation(load):
    assert cross_val_score(model(), *load(return_X_y=True), cv=3).mean() > 0.94


@pytest.mark.parametrize("learner", catalog.shipped())
def test_wraps_every_learner(learner):
    fitted = model(learner, max_labels=150).fit(Z[:, [0, 2]], Y)
    assert fitted.score(Z[:, [0, 2]], Y) > 0.8
    assert fitted.n_labels_ == len(set(fitted.asked_)) == len(fitted.asked_) <= 150


def test_learner_as_class_with_settings_in_a_search():
    search = GridSearchCV(model(DKM), {"settings": [{"patience": 1}, {"patience": 16}]}, cv=2).fit(X, Y)
    assert search.best_params_ == {"settings": {"patience": 16}}


def test_fit_reads_only_the_labels_it_asks_for():
    read = []
    by_function = model().fit(X, lambda row: read.append(row) or Y[row])
    assert read == by_function.asked_ and len(read) < len(Y) / 3
    spoiled = 1 - Y
    spoiled[read] = Y[read]
    np.testing.assert_array_equal(model().fit(X, spoiled).coef_, by_function.coef_)


def test_an_interrupted_oracle_loses_no_label():
    def oracle(row):
        if classifier.n_labels_ == 30:
            raise KeyboardInterrupt
        return Y[row]

    classifier = model()
    with pytest.raises(KeyboardInterrupt):
        classifier.fit(X, oracle)
    np.testing.assert_array_equal(classifier.coef_, model(max_labels=30).fit(X, Y).coef_)


@pytest.mark.parametrize("pair", [("cat", "dog"), (2, 7), (-1.0, 1.0), (False, True), ("nan", "none")])
def test_labels_come_back_as_given(pair, plain):
    names, expected = np.array(pair), plain.predict(X)
    predicted = model().fit(X, names[Y].tolist()).predict(X)
    assert predicted.dtype == names.dtype and (predicted == names[expected]).all()


@pytest.mark.parametrize(("dtype", "kind"), [("Int64", "i"), ("boolean", "b")])
def test_nullable_labels_do_not_turn_into_floats(dtype, kind):
    assert model().fit(X, pd.Series(Y, dtype=dtype)).predict(X).dtype.kind == kind


@pytest.mark.parametrize(
    "form",
    [
        sparse.csr_array,
        sparse.coo_matrix,
        np.ndarray.tolist,
        lambda x: pd.DataFrame(x, index=[f"r{n}" for n in range(len(x))], columns=list("abcd")),
    ],
)
def test_containers_give_the_same_model(form, plain):
    labels = pd.Series(Y, index=RNG.permutation(len(Y)), dtype="category")
    fitted = model().fit(form(X), labels)
    assert fitted.asked_ == plain.asked_
    np.testing.assert_allclose(fitted.decision_function(form(X)), plain.decision_function(X), atol=1e-8)


@pytest.mark.parametrize("online", [False, True])
def test_units_do_not_matter(online):
    tiny, usual, huge = (
        model(shuffle=False, online=online).fit(X * f, Y).predict(X * f) for f in (1e-200, 1, 1e200)
    )
    assert tiny.tolist() == usual.tolist() == huge.tolist()


def test_without_intercept_rows_of_zeros_are_never_asked():
    x = Z * (np.arange(len(Z)) % 3 > 0)[:, None]
    fitted = model(fit_intercept=False).fit(x, x[:, 0] > 0)
    assert fitted.intercept_ == 0 and all(row % 3 for row in fitted.asked_)
    assert fitted.score(x, x[:, 0] > 0) > 0.95


def test_one_feature_without_intercept():
    assert model(fit_intercept=False).fit(Z[:, :1], Z[:, 0] > 0).score(Z[:, :1], Z[:, 0] > 0) == 1


def test_weights_decide_a_conflict_and_each_label_counts_once():
    x, y = np.vstack([X, X]), np.concatenate([Y, 1 - Y])
    for weights, truth in ([9, 0.1], Y), ([0, 1e300], 1 - Y):
        fitted = model().fit(x, y, sample_weight=np.repeat(weights, len(X)))
        assert fitted.score(X, truth) > 0.93
        assert len(set(fitted.asked_)) == fitted.n_labels_ <= fitted.n_seen_


@pytest.mark.parametrize(
    ("options", "change", "message"),
    [
        ({}, {"X": np.where(np.arange(600)[:, None] == 7, np.nan, X)}, "row 7"),
        ({}, {"X": sparse.csr_array(np.where(np.arange(600)[:, None] == 9, np.inf, X))}, "row 9"),
        ({}, {"y": ["a", "b", 1] * 200}, "row 2 of y: .* mixes"),
        ({}, {"y": [0, 1, np.inf] * 200}, "row 2 of y"),
        ({}, {"y": Z[:, 0]}, "continuous"),
        ({}, {"sample_weight": [1, -1] * 300}, "negative in row 1"),
        ({"classes": [1, 2]}, {}, "0 is not among"),
        ({"max_labels": -1}, {}, "max_labels"),
        ({"learner": "bayes-pont"}, {}, "did you mean 'bayes-point'"),
        ({"learner": LogisticRegression}, {}, "subclass of Learner"),
        ({"learner": "splitting"}, {}, "only up to dimension"),
        ({"settings": {"widht": 1}}, {}, "did you mean 'width'"),
    ],
)
def test_bad_input_is_refused_and_the_model_kept(options, change, message):
    fitted = model(max_labels=9).fit(X[:, :2], Y)
    before = fitted.decision_function(X[:, :2])
    with pytest.raises(ValueError, match=message):
        fitted.set_params(**options).fit(**{"X": X, "y": Y} | change)
    np.testing.assert_array_equal(fitted.decision_function(X[:, :2]), before)


def test_cold_start():
    assert model(classes=["dog", "cat"]).predict(X[:2]).tolist() == ["cat", "cat"]
    assert model(max_labels=0).fit(X, Y).predict(X[:2]).tolist() == [0, 0]
    classifier = model()
    assert classifier.ask(X[0])
    with pytest.raises(NotFittedError, match="no class is known"):
        classifier.predict(X)


@pytest.mark.parametrize("classes", [None, ["a", "b"], ["a", "b", "c"]])
def test_keeps_asking_and_predicting_while_it_has_seen_one_class(classes):
    classifier = model("dkm", classes=classes)
    assert all(stream(classifier, X[:40], ["b"] * 40))
    assert set(classifier.predict(X)) == {"b"}
    assert classifier.predict(X[:0]).shape == (0,)


@pytest.mark.parametrize("online", [False, True])
def test_a_stream_of_unscaled_rows_is_learned(online):
    classifier = model(online=online)
    asked = stream(classifier, X, Y)
    assert classifier.score(X, Y) > 0.95
    assert (classifier.n_seen_, classifier.n_labels_) == (len(X), sum(asked)) and sum(asked) < len(X) / 3
    assert len(pickle.dumps(classifier)) < X.nbytes


def test_a_class_that_turns_up_late():
    y = np.digitize(Z[:, 1], [-0.5, 0.5])
    classifier = model()
    stream(classifier, X[y > 0][:100], y[y > 0][:100])
    classifier.tell(X[y == 0][0], 0)
    stream(classifier, X, y)
    assert classifier.classes_.tolist() == [0, 1, 2] and classifier.score(X, y) > 0.9


def test_late_and_unasked_labels_count_once():
    frame, classifier = pd.DataFrame(X, columns=list("abcd")), model(max_labels=3)
    assert classifier.ask(frame.iloc[0]) and classifier.ask(frame.iloc[[1]])
    for row in (1, 0, 2):
        classifier.tell(frame.iloc[row], Y[row])
    assert (classifier.n_seen_, classifier.n_labels_) == (3, 3)
    assert not classifier.ask(frame.iloc[3])


def test_a_row_that_is_declined_and_then_told_counts_once():
    classifier = model()
    for row, label in zip(X[:100], Y[:100], strict=True):
        classifier.ask(row)
        classifier.tell(row, label)
    assert (classifier.n_seen_, classifier.n_labels_) == (100, 100)


def test_unanswered_requests_count_against_max_labels():
    classifier = model(max_labels=10)
    assert sum(classifier.ask(row) for row in X[:50]) == 10


@pytest.mark.parametrize(
    ("row", "label", "message"),
    [
        ([0, np.nan, 0, 0], 1, "row 20"),
        ([0, 0, 0], 1, "3 features"),
        (X[:2], 1, "one row"),
        (X[0], np.inf, "not a class"),
        (X[0], "cat", "mixes"),
        (X[0], 0.5, "continuous"),
        (X[0], [0, 1], "one label"),
    ],
)
def test_a_bad_row_changes_nothing(row, label, message):
    stream(classifier := model(), X[:20], Y[:20])
    before = pickle.dumps(classifier)
    with pytest.raises(ValueError, match=message):
        classifier.tell(row, label)
    assert pickle.dumps(classifier) == before


def test_a_pool_learner_refuses_a_stream():
    with pytest.raises(InputError, match="use fit"):
        model("splitting").ask([1, 2])


@pytest.mark.parametrize(
    ("options", "pause"), [({}, 11), ({"online": True}, 11), ({"learner": "cbgz"}, CALIBRATION_ROWS + 1)]
)
def test_a_pickle_resumes_identically(options, pause):
    stream(original := model(**options), X[:pause], Y[:pause])
    resumed = pickle.loads(pickle.dumps(original))
    assert stream(resumed, X[pause:300], Y[pause:300]) == stream(original, X[pause:300], Y[pause:300])
    np.testing.assert_array_equal(resumed.coef_, original.coef_)


def test_a_learner_from_a_file_resumes_in_a_new_process(tmp_path):
    (tmp_path / "coin.py").write_text(OWN_LEARNER)
    stream(classifier := model(tmp_path / "coin.py"), X[:20], Y[:20])
    code = "import pickle, sys; m, rows = pickle.load(sys.stdin.buffer); print([m.ask(row) for row in rows])"
    saved = pickle.dumps((classifier, X[20:50]))
    printed = subprocess.run(
        [sys.executable, "-c", code], input=saved, capture_output=True, check=True
    ).stdout
    assert printed.decode().strip() == str([classifier.ask(row) for row in X[20:50]])

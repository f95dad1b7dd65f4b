"""`ActiveClassifier` takes labels as people keep them: with gaps, twice over, and corrected."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from halfspaces import ActiveClassifier
from halfspaces.errors import InputError

X = np.random.default_rng(0).standard_normal((200, 4))
Y = np.where(X[:, 0] + X[:, 1] > 0, "keep", "drop")
BLANKS = [None, np.nan, np.float32("nan"), pd.NA, pd.NaT, "", " \t", np.ma.masked]
MODELS = [{}, {"online": True}, {"learner": "dkm"}]


def model(**options):
    return ActiveClassifier(random_state=0, **options)


def sheet(n_labelled, blank=None):
    return [*Y[:n_labelled].tolist(), *[blank] * (len(Y) - n_labelled)]


def assert_same(one, other):
    assert (one.n_labels_, one.classes_.tolist()) == (other.n_labels_, other.classes_.tolist())
    np.testing.assert_allclose(one.decision_function(X), other.decision_function(X), atol=1e-9)


@pytest.mark.parametrize("blank", BLANKS, ids=repr)
def test_every_blank_means_no_label_in_every_call(blank):
    assert_same(model().partial_fit(X, sheet(12, blank)), model().partial_fit(X, sheet(12)))
    assert_same(model().fit(X, sheet(12, blank)), model().fit(X, sheet(12)))
    by_function = model(max_labels=4).fit(X, lambda row: Y[row] if row % 2 else blank)
    assert by_function.classes_.tolist() == ["drop", "keep"] and by_function.skipped_
    classifier = model(max_labels=1)
    assert classifier.ask(X[0]) and not classifier.tell(X[0], blank).ask(X[0]) and classifier.ask(X[1])
    assert classifier.n_labels_ == 0


@pytest.mark.parametrize(
    "column",
    [
        pd.Series([0, 1, None], dtype="Int64"),
        pd.Series([0, 1, None], dtype="category"),
        np.array([0, 1, np.nan]),
        np.ma.masked_equal([0, 1, -9], -9),
    ],
)
def test_a_column_of_numbers_may_have_gaps(column):
    for classifier in model().fit(X[:3], column), model().partial_fit(X[:3], column):
        assert classifier.classes_.tolist() == [0, 1] and classifier.query(X[:3]).tolist() == [2]


def test_fit_refuses_a_column_without_any_label():
    with pytest.raises(InputError, match="no label"):
        model().fit(X, sheet(0, ""))


@pytest.mark.parametrize("options", MODELS)
@pytest.mark.parametrize("call", ["fit", "partial_fit"])
def test_a_row_that_was_never_asked_about_is_not_skipped(options, call):
    classifier = getattr(model(**options), call)(X, sheet(12))
    classifier.tell(X[12], None)
    assert set(classifier.query(X, n=999)) >= set(range(12, 200))


@pytest.mark.parametrize("options", MODELS)
def test_a_row_left_blank_after_a_query_is_skipped_until_it_gets_a_label(options):
    classifier = model(**options).partial_fit(X, sheet(12))
    offered = classifier.query(X, n=5)
    classifier = pickle.loads(pickle.dumps(classifier)).partial_fit(X, sheet(12))
    assert set(classifier.query(X, n=999)) == set(range(12, 200)) - set(offered)
    assert classifier.partial_fit(X[offered], Y[offered]).n_labels_ == 17


def test_fit_reads_the_copy_that_has_a_label():
    fitted = model().fit(np.vstack([X[:6], X[:6]]), [*[None] * 6, *Y[:6]])
    assert sorted(fitted.asked_) == list(range(6, 12))


@pytest.mark.parametrize("options", MODELS)
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_giving_a_sheet_again_changes_nothing(options, form):
    classifier = model(max_labels=30, **options).partial_fit(form(X), sheet(20))
    before = pickle.dumps(classifier)
    classifier.partial_fit(form(X), sheet(20)).partial_fit(form(X[:20][::-1]), Y[:20][::-1])
    classifier.tell(form(X[[3]]), Y[3]).partial_fit(form(X), sheet(0))
    assert pickle.dumps(classifier) == before
    assert classifier.partial_fit(form(X), sheet(25)).n_labels_ == 25


@pytest.mark.parametrize("options", MODELS)
@pytest.mark.parametrize("wrong", [np.where(Y == "keep", "drop", "keep"), np.full(len(Y), "kepp")])
def test_a_corrected_label_leaves_no_trace(options, wrong):
    right, slipped = model(**options).partial_fit(X[:30], Y[:30]), [*wrong[:4], *Y[4:30]]
    assert_same(model(**options).partial_fit(X[:30], slipped).partial_fit(X[:30], Y[:30]), right)
    by_tell = model(**options).partial_fit(X[:30], slipped)
    for row in range(4):
        by_tell.tell(X[row], Y[row])
    assert_same(by_tell, right)


def test_a_warm_fit_takes_corrections_and_reports_them():
    flipped = np.where(Y == "keep", "drop", "keep")
    fitted = model(max_labels=20, warm_start=True).fit(X, flipped).fit(X, Y)
    assert fitted.n_labels_ == 20 and fitted.labels_ == Y[fitted.asked_].tolist() and fitted.score(X, Y) > 0.9


@pytest.mark.parametrize(("labels", "winner"), [("ab", "b"), ("ba", "a"), ("aab", "a")])
def test_copies_on_one_sheet_vote_and_the_last_breaks_a_tie(labels, winner):
    classifier = model().partial_fit(X[[0] * len(labels)], list(labels))
    assert (classifier.n_labels_, classifier.classes_.tolist()) == (1, [winner])


def test_an_online_model_with_many_labels_still_counts_a_correction_once(monkeypatch):
    monkeypatch.setattr("halfspaces.estimators.online.MOST_KEPT", 5)
    classifier = model(learner="perceptron").partial_fit(X[:30], Y[:30])
    before = classifier.coef_
    assert classifier.tell(X[X[:30, :2].sum(axis=1).argmax()], "drop").n_labels_ == 30 and not np.allclose(
        classifier.coef_, before
    )


@pytest.mark.parametrize(
    "teach",
    [
        lambda classifier: classifier.fit(X, Y),
        lambda classifier: classifier.fit(X, Y.item),
        lambda classifier: classifier.partial_fit(X[:9], Y[:9]),
        lambda classifier: classifier.tell(X[0], "keep").tell(X[1], "drop").predict(X),
        lambda classifier: classifier.set_params(classes=["drop", "keep"]).ask(X[0]),
    ],
)
def test_a_mistyped_class_weight_is_named(teach):
    with pytest.raises(InputError, match="'kepp'"):
        teach(model(max_labels=9, class_weight={"keep": 1, "drop": 1, "kepp": 5}))


def test_a_class_weight_may_name_a_class_that_has_no_label_yet():
    classifier = model(class_weight={"drop": 5}).partial_fit(X[Y == "keep"][:3], ["keep"] * 3)
    assert classifier.predict(X[:1]).tolist() == ["keep"]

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


@pytest.mark.parametrize(("labels", "counted"), [("ab", "b"), ("ba", "a"), ("aaa", "a"), ("aba", "aab")])
def test_of_copies_on_a_sheet_the_last_counts_unless_they_are_separate_cases(labels, counted):
    classifier = model().partial_fit(X[[0] * len(labels)], list(labels))
    assert (classifier.n_labels_, classifier.classes_.tolist()) == (len(counted), sorted(set(counted)))


def test_a_table_of_flags_gives_the_true_chances_and_can_be_given_again():
    rng = np.random.default_rng(0)
    flags = rng.integers(0, 2, (1000, 3))
    chances = 0.25 + 0.5 * flags[:, 0]
    y = rng.random(1000) < chances
    classifier = model(class_weight=None, warm_start=True).partial_fit(flags[:500], y[:500])
    before = classifier.partial_fit(flags, y).predict_proba(flags)[:, 1]
    assert classifier.n_labels_ == 1000 and np.abs(before - chances).mean() < 0.05
    classifier.partial_fit(flags[:10], y[:10])
    after = classifier.partial_fit(flags[::-1], y[::-1]).fit(flags, y).predict_proba(flags)[:, 1]
    np.testing.assert_array_equal(after, before)


def test_a_sheet_that_was_saved_with_fewer_digits_has_the_same_rows():
    saved = np.char.mod("%.15g", X).astype(float)
    assert (saved != X).any() and model().partial_fit(X, sheet(40)).partial_fit(
        saved, sheet(40)
    ).n_labels_ == 40


def test_a_warm_fit_takes_the_late_label_of_a_skipped_row():
    classifier = model(max_labels=5, warm_start=True)
    classifier.query(X[:5])
    assert classifier.partial_fit(X, sheet(2)).fit(X, sheet(5)).n_labels_ == 5


def test_a_slip_that_fit_read_goes_when_it_is_corrected():
    fitted = model().fit(X[:6], ["kepp", *Y[1:6]])
    assert "kepp" in fitted.labels_ and fitted.tell(X[0], Y[0]).classes_.tolist() == ["drop", "keep"]


def test_the_score_leaves_out_the_rows_without_a_label():
    fitted = model(max_labels=4).fit(X, Y)
    assert fitted.score(X, sheet(150, "")) == pytest.approx(np.mean(fitted.predict(X[:150]) == Y[:150]))


def test_a_class_weight_never_makes_tell_refuse_a_label():
    classifier = model(class_weight={"keep": 5}).tell(X[0], "drop").tell(X[1], "kepp").tell(X[1], "keep")
    assert classifier.predict(X[1:2]).tolist() == ["keep"]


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

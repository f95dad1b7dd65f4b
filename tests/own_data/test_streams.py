"""A stream teaches the same model as a table does, spreads its budget, and leaves no row behind."""

import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, load_wine, make_blobs
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import balanced_accuracy_score

from halfspaces import ActiveClassifier
from halfspaces.data.moments import Moments, RunningMoments
from halfspaces.errors import InputError
from halfspaces.estimators.population import Population
from halfspaces.estimators.scores import Scores
from halfspaces.learners.bayes_point import BayesPoint

X = np.random.default_rng(0).standard_normal((600, 6))
Y = X[:, 0] + X[:, 1] > 1.5


def model(**options):
    return ActiveClassifier(random_state=0, **options)


def by_stream(classifier, x, y):
    for row, label in enumerate(y):
        if classifier.ask(x[[row]]):
            classifier.tell(x[[row]], label)
    return classifier


def by_batches(classifier, x, y):
    while len(rows := classifier.query(x)):
        classifier.partial_fit(x[rows], y[rows])
    return classifier


def in_order(classifier, x, y):
    return classifier.set_params(shuffle=False).fit(x, y.item)


DOORS = [ActiveClassifier.fit, by_batches, by_stream, in_order]


@pytest.fixture(scope="module")
def texts():
    rng = np.random.default_rng(0)
    y, common, topic = rng.random(1500) < 0.05, 1 / np.arange(10, 1010), np.arange(1000) // 20 == 15
    chances = common + 0.04 * np.outer(y, topic)
    return TfidfTransformer().fit_transform(rng.multinomial(60, chances / chances.sum(axis=1)[:, None])), y


@pytest.mark.parametrize(("door", "budget"), list(zip(DOORS, [50, 50, 100, 50], strict=True)))
def test_every_door_learns_a_rare_topic_at_the_defaults(door, budget, texts):
    x, y = texts
    classifier = door(model(max_labels=budget), x[:1000], y[:1000])
    assert classifier.n_labels_ == budget
    assert balanced_accuracy_score(y[1000:], classifier.predict(x[1000:])) > 0.9


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("online", [False, True])
def test_the_parameter_decides_which_model_runs_and_not_the_door(door, online, monkeypatch):
    calls, learn = [], BayesPoint.learn
    monkeypatch.setattr(BayesPoint, "learn", lambda *arguments: calls.append(1) or learn(*arguments))
    door(model(max_labels=12, online=online), X, Y)
    assert bool(calls) == online


def test_the_same_labels_give_the_same_model_by_any_door():
    told = model()
    for row in range(64):
        told.tell(X[row], Y[row])
    table = model(max_labels=64).fit(X[:64], Y[:64])
    for other in told, model().partial_fit(X[:64], Y[:64]):
        assert np.mean(other.predict(X) == table.predict(X)) > 0.98


@pytest.mark.parametrize("change", [{"online": True}, {"learner": "dkm"}, {"settings": {"width": 2}}])
def test_a_parameter_that_cannot_change_midway_is_named(change):
    with pytest.raises(InputError, match=f"{next(iter(change))} has changed"):
        model().tell(X[0], Y[0]).set_params(**change).ask(X[1])


def test_a_setting_that_would_be_ignored_is_named():
    with pytest.raises(InputError, match=r"'memory'.*online=True"):
        model(settings={"memory": 8}).fit(X, Y)


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize(
    "options", [{}, {"class_weight": "balanced"}, {"class_weight": {2: 9}}, {"online": True}]
)
def test_predict_takes_the_most_probable_class(door, options):
    y = np.digitize(X[:300, 0] + X[300:, 0], [0.5, 2])
    classifier = door(model(max_labels=25, classes=[0, 1, 2], **options), X[:300], y)
    np.testing.assert_array_equal(classifier.predict(X), classifier.predict_proba(X).argmax(axis=1))


@pytest.mark.parametrize("door", [by_stream, in_order])
@pytest.mark.parametrize(
    ("options", "least"),
    [({}, 0.9), ({"classes": [0, 1]}, 0.9), ({"online": True}, 0.75), ({"learner": "perceptron"}, 0.75)],
)
def test_a_sorted_stream_keeps_labels_for_the_second_class(door, options, least):
    x, y = make_blobs([700, 300], centers=[[0] * 5, [2] * 5], shuffle=False, random_state=0)
    classifier = door(model(max_labels=40, **options), x, y)
    assert classifier.n_labels_ <= 40 and balanced_accuracy_score(y, classifier.predict(x)) > least


@pytest.mark.parametrize(("load", "budget", "declared"), [(load_wine, 30, False), (load_digits, 150, True)])
def test_a_sorted_stream_reaches_its_last_class(load, budget, declared):
    x, y = load(return_X_y=True)
    order = np.argsort(y, kind="stable")
    classifier = by_stream(
        model(max_labels=budget, classes=np.unique(y) if declared else None), x[order], y[order]
    )
    assert set(classifier.predict(x)) == set(y) and classifier.score(x, y) > 0.75


def test_examples_given_first_do_not_release_the_budget_to_a_sorted_stream(texts):
    x, y = texts
    order = np.r_[np.flatnonzero(~y)[:500], np.flatnonzero(y)]
    classifier = model(max_labels=30).partial_fit(x[order[[0, -1]]], [False, True])
    assert by_stream(classifier, x[order[:500]], y[order[:500]]).n_labels_ < 28


@pytest.mark.parametrize(("budget", "fewest"), [(30, 30), (None, 25)])
def test_a_model_that_is_sure_goes_on_asking(budget, fewest):
    assert by_stream(model(max_labels=budget, settings={"width": 1e-6}), X, Y).n_labels_ >= fewest


def test_a_label_for_a_row_in_another_precision_frees_its_place():
    classifier = model(max_labels=20)
    for row, label in zip(X, Y, strict=True):
        if classifier.ask(row):
            classifier.tell(row.astype("float32"), label)
    assert (classifier.n_labels_, classifier.n_seen_) == (20, len(X))


@pytest.mark.parametrize(("delay", "call"), [(0, "partial_fit"), (50, "tell"), (50, "partial_fit")])
def test_a_sorted_stream_may_be_answered_late_or_by_sheets(delay, call):
    x, y = make_blobs([200, 200, 200], centers=5 * np.eye(3), shuffle=False, random_state=0)
    classifier, asked = model(max_labels=45, classes=[0, 1, 2]), set()
    for now in range(len(y) + delay):
        if now < len(y) and classifier.ask(x[now]):
            asked.add(now)
        if (row := now - delay) in asked:
            getattr(classifier, call)(x[[row]], y[[row]])
    assert classifier.score(x, y) > 0.9


def test_a_corrected_slip_does_not_pass_for_the_second_class():
    x, classifier = X[Y == 0][:300], model(max_labels=30)
    assert classifier.ask(x[0])
    classifier.tell(x[0], "slip").tell(x[0], "first")
    assert by_stream(classifier, x, np.full(300, "first")).n_labels_ < 26


def test_a_learner_that_picks_from_a_pool_does_not_keep_it():
    fitted = model(learner="splitting", max_labels=8).fit(X[:100, :2], Y[:100])
    saved, points = pickle.dumps(fitted), fitted._model.embedding(X[:100, :2])
    assert {row for row, point in enumerate(points) if point.tobytes() in saved} <= set(fitted.asked_)


def test_every_label_of_a_long_stream_counts_at_once_and_predicting_changes_nothing():
    watched, left_alone = (model().partial_fit(X[:300], Y[:300]) for _ in range(2))
    for row in range(300, 304):
        before = watched.coef_
        assert not np.array_equal(watched.tell(X[row], Y[row]).coef_, before)
        left_alone.tell(X[row], Y[row])
    np.testing.assert_array_equal(watched.coef_, left_alone.coef_)


def test_an_online_stream_stays_in_bounded_memory(monkeypatch):
    monkeypatch.setattr("halfspaces.estimators.online.MOST_KEPT", 20)
    monkeypatch.setattr("halfspaces.estimators.stream.REMEMBERED", 20)
    classifier, sizes = model(online=True), []
    for rows in np.split(np.arange(600), 2):
        for row in rows:
            classifier.tell(X[row], Y[row])
        sizes.append(len(pickle.dumps(classifier)))
    assert sizes[1] < 1.02 * sizes[0]


def test_a_stream_says_when_it_can_refit_to_no_more(monkeypatch):
    monkeypatch.setattr("halfspaces.estimators.posterior.MAX_WORK", 21 * 5036)
    with pytest.warns(UserWarning, match="stopped at 21 labels.*online=True"):
        classifier = by_stream(model(), X, Y)
    with pytest.raises(InputError, match="21 labels, not 22"):
        classifier.tell(X[-1], Y[-1])


@pytest.mark.parametrize("door", [*DOORS, lambda classifier, x, y: classifier.query(x) is None or classifier])
@pytest.mark.parametrize("options", [{}, {"online": True}, {"learner": "dkm"}])
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_no_unlabelled_row_leaves_in_a_pickle(door, options, form):
    x = X[:100, [0, 1, 2, 3, 4, 5] * 20] * (np.arange(120) < 6)
    classifier = door(model(max_labels=10, **options), form(x), Y[:100])
    saved = pickle.dumps(classifier)
    assert sum(row[:3].tobytes() in saved for row in x) <= classifier.n_labels_


@pytest.mark.parametrize("centred", [True, False])
@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_running_moments_are_those_of_the_table(centred, unit):
    x, running = (X[:50] * [1, 0, 0, 1, 1, 1] + [0, 0, 3, 1e6, 0, 0]) * unit, RunningMoments(6)
    for row in x:
        running.add(row[None])
    expected = Moments.of(x, np.arange(50), centred=centred)
    np.testing.assert_allclose(running.so_far(centred=centred), expected, rtol=1e-6, atol=1e-15)


def test_a_summary_gives_the_shares_of_correlated_rows():
    x = np.random.default_rng(1).standard_normal((4000, 6)) @ np.triu(np.ones((6, 6))) + 50
    weights, intercepts = np.array([[0] * 6, [1, 1, 1, 1, 1, 1.0]]), np.array([0, -315])
    shares = Population.of(x, np.arange(6), x).shares(Scores(weights, intercepts), x[:20])
    assert shares[1] == pytest.approx(np.mean(x.sum(axis=1) > 315), rel=0.2)

"""`ActiveClassifier` on a table: what it asks for, what it keeps, and what its probabilities mean."""

import pickle
import re
import tracemalloc
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import recall_score

from halfspaces import ActiveClassifier
from halfspaces.data.embedding import Embedding
from halfspaces.errors import InputError
from halfspaces.estimators.prior import Prior
from halfspaces.estimators.propagation import propagate

RNG = np.random.default_rng(0)
X = RNG.standard_normal((1000, 5))
Y = (X @ [1, 2, -1, 0, 0.5] > 0).astype(int)
WAYS = [{}, {"shuffle": False}, {"learner": "dkm"}, {"shuffle": False, "online": True}]


def model(**options):
    return ActiveClassifier(random_state=0, **options)


def stream(classifier, rows, labels):
    for row, label in zip(rows, labels, strict=True):
        if classifier.ask(row):
            classifier.tell(row, label)
    return classifier


def noisy(n, slope, offset=0.0):
    rng = np.random.default_rng(1)
    x = rng.standard_normal((n, 4))
    chance = special.expit(slope * x[:, 0] + offset)
    return x, rng.random(n) < chance, chance


@pytest.mark.parametrize("n_classes", [2, 3])
def test_propagation_agrees_with_rejection_sampling(n_classes):
    rng = np.random.default_rng(2)
    points, labels = rng.standard_normal((4, 2)), np.arange(4) % n_classes
    weights = rng.standard_normal((400_000, 2, 1 if n_classes == 2 else 3))
    scores = points @ weights + rng.standard_normal((len(weights), 4, weights.shape[2]))
    drawn = scores[:, :, 0] > 0 if n_classes == 2 else scores.argmax(axis=2)
    fit = propagate(points, labels, np.ones(4), None, noise=0, softness=1, sweeps=50)
    np.testing.assert_allclose(
        points.T @ fit.duals, weights[(drawn == labels).all(axis=1)].mean(axis=0), atol=0.06
    )


@pytest.mark.parametrize("density", [0.05, 1])
def test_the_prior_is_one_geometry_in_three_forms(density):
    x = sparse.random_array((80, 30), density=density, rng=np.random.default_rng(0), format="csr")
    prior = Prior.of(x, np.ones(80), np.random.default_rng(0), intercept=True, rescale=True)
    points, duals = prior.points(x), np.random.default_rng(1).standard_normal((80, 2))
    covariance, coordinates = prior.covariance(points, points), prior.coordinates(points)
    weights, intercepts = prior.linear(points, duals)
    assert prior.is_sparse == (density < 1)
    np.testing.assert_allclose(np.diag(covariance), 1)
    np.testing.assert_allclose(coordinates @ coordinates.T, covariance, atol=1e-9)
    np.testing.assert_allclose(
        x @ weights.T + intercepts, points.lengths[:, None] * covariance @ duals, atol=1e-7
    )


@pytest.mark.parametrize("intercept", [True, False])
def test_sparse_rows_are_scaled_as_dense_ones(intercept):
    x = X[:50] * (X[50:100] > 0) + [0, 0, 0, 0, 3]
    thin, full = (
        Embedding.of(form(x), np.arange(50), intercept=intercept) for form in (sparse.csr_array, np.array)
    )
    np.testing.assert_allclose(thin(x), full(x))
    np.testing.assert_allclose(thin.lengths(sparse.csr_array(x)), full.lengths(x))


def test_a_budget_is_spent_whole_and_on_any_rows():
    farthest_first = np.argsort(-np.abs(X @ [1, 2, -1, 0, 0.5]))
    fitted = model(max_labels=30).fit(X[farthest_first], Y[farthest_first])
    assert fitted.n_labels_ == 30 and np.median(fitted.asked_[15:]) > 800 and fitted.score(X, Y) > 0.96
    assert fitted.labels_ == Y[farthest_first][fitted.asked_].tolist()
    in_order = model(max_labels=30, shuffle=False).fit(X, Y).asked_
    assert in_order == sorted(in_order)


def test_neither_units_nor_the_order_of_rows_matter():
    order = np.random.default_rng(1).permutation(len(X))
    other = model(max_labels=30).fit(X[order] * [1e-200, 1, 7, 1e200, 1e4], Y[order])
    assert order[other.asked_].tolist() == model(max_labels=30).fit(X, Y).asked_


def test_ten_classes_are_learned_with_fitting_probabilities():
    x, y = load_digits(return_X_y=True)
    fitted = model(max_labels=80).fit(x, y)
    chances, accuracy = fitted.predict_proba(x), fitted.score(x, y)
    assert accuracy > 0.9 and chances.max(axis=1).mean() == pytest.approx(accuracy, abs=0.08)
    assert fitted.coef_.shape == (45, 64)


@pytest.mark.parametrize("slope", [1, 6])
@pytest.mark.parametrize(
    "options", [{"max_labels": 300}, {"shuffle": False}, {"shuffle": False, "online": True}]
)
def test_probabilities_are_near_the_true_ones(slope, options):
    x, y, chance = noisy(1000, slope)
    assert np.abs(model(**options).fit(x, y).predict_proba(x)[:, 1] - chance).mean() < 0.08


def test_only_a_posterior_gives_probabilities_and_class_weights():
    assert not hasattr(model(learner="dkm"), "predict_proba")
    with pytest.raises(InputError, match="class_weight needs a refitted"):
        model(learner="dkm", class_weight="balanced").fit(X, Y)
    assert model(classes=[3, 4]).predict_proba(X[:1]).tolist() == [[0.5, 0.5]]


def test_class_weights_multiply_the_odds():
    x, y, _ = noisy(3000, 2, offset=-4.5)
    fits = [model(max_labels=80, class_weight=one).fit(x, y) for one in (None, "auto", "balanced", {True: 9})]
    plain, auto, balanced, _ = (recall_score(y, fitted.predict(x)) for fitted in fits)
    assert plain + 0.2 < auto == balanced
    np.testing.assert_allclose(fits[3].decision_function(x), fits[0].decision_function(x) + np.log(9))
    np.testing.assert_allclose(fits[2].decision_function(x), x @ fits[2].coef_[0] + fits[2].intercept_)


def test_a_class_weight_takes_effect_without_new_labels():
    fitted = model(max_labels=20, class_weight=None).fit(X, Y)
    before = fitted.decision_function(X)
    np.testing.assert_allclose(
        fitted.set_params(class_weight={1: 9}).decision_function(X), before + np.log(9)
    )


def test_copies_count_towards_the_shares_of_the_classes():
    x, y, _ = noisy(300, 2)
    rows = np.r_[np.arange(300), np.repeat(np.flatnonzero(x[:, 0] < -1), 60)]
    plain, padded = (
        model(max_labels=40, class_weight="balanced").fit(x[r], y[r]) for r in (slice(None), rows)
    )
    assert padded.predict(x).mean() > plain.predict(x).mean() + 0.1


def test_auto_leaves_classes_of_a_like_size_alone():
    x, y, _ = noisy(1000, 2, offset=-0.2)
    auto, plain = (model(max_labels=80, class_weight=one).fit(x, y) for one in ("auto", None))
    np.testing.assert_array_equal(auto.predict_proba(x), plain.predict_proba(x))


def test_class_weights_in_a_stream():
    x, y, _ = noisy(500, 3, offset=-4)
    plain, balanced = (stream(model(class_weight=one), x, y) for one in (None, "balanced"))
    assert recall_score(y, balanced.predict(x)) > recall_score(y, plain.predict(x)) + 0.1


@pytest.mark.parametrize("class_weight", ["even", {0: -1}, {"0": 2}, [1, 2]])
def test_bad_class_weights_are_refused(class_weight):
    with pytest.raises(InputError, match="class_weight"):
        model(class_weight=class_weight).fit(X, Y)


@pytest.mark.parametrize("learner", ["bayes-point", "dkm", "perceptron"])
def test_labelling_in_batches(learner):
    frame, classifier, asked = (
        pd.DataFrame(X, columns=list("abcde")),
        model(learner=learner, max_labels=55),
        [],
    )
    while len(rows := classifier.query(frame, n=10)):
        assert classifier.query(frame, n=10).tolist() == rows.tolist()
        classifier = pickle.loads(pickle.dumps(classifier.partial_fit(frame.iloc[rows], Y[rows])))
        asked += rows.tolist()
    assert len(set(asked)) == len(asked) == classifier.n_labels_ == 55
    assert classifier.score(frame, Y) > (0.95 if learner == "bayes-point" else 0.75)


def test_a_first_batch_covers_the_clusters():
    x, cluster = make_blobs(600, 10, centers=6, random_state=0)
    assert len(set(cluster[model().query(x, n=6)])) == 6


def test_a_query_changes_no_prediction_and_ends_with_the_rows():
    classifier = model().partial_fit(X[:8], [*Y[:7], None])
    before = classifier.decision_function(X)
    assert sorted(classifier.query(np.vstack([X[:300], X[:300]]), n=999)) == list(range(7, 300))
    np.testing.assert_array_equal(classifier.decision_function(X), before)
    assert classifier.query(X[:7]).size == classifier.query(X[:0]).size == classifier.query(X, 0).size == 0


def test_a_bad_batch_changes_nothing():
    classifier = model().partial_fit(X[:9], Y[:9])
    before = pickle.dumps(classifier)
    for x, y in (X[:2], [1, np.inf]), (X[:2], [1, "b"]), (X[:2], [1]), (X[:2, :3], [0, 1]):
        with pytest.raises(ValueError, match=r"row 1 of y|2 points|3 features"):
            classifier.partial_fit(x, y)
    assert pickle.dumps(classifier) == before


@pytest.mark.parametrize("options", WAYS)
def test_none_skips_a_row_at_no_cost(options):
    fitted = model(max_labels=15, **options).fit(X, lambda row: Y[row] if row % 2 else None)
    assert fitted.n_labels_ == 15 and all(row % 2 for row in fitted.asked_)
    assert 0 < len(fitted.skipped_) == len(set(fitted.skipped_))
    assert model(**options).fit(X[:40], lambda row: None).n_labels_ == 0


def test_a_copy_of_an_awaited_row_takes_no_place_in_the_budget():
    classifier = model(max_labels=2)
    assert classifier.ask(X[0]) and not classifier.ask(X[0])
    assert classifier.tell(X[0], Y[0]).ask(X[1])


def test_a_class_weight_set_later_is_used_or_refused():
    fitted = model(max_labels=20, warm_start=True).fit(X, Y)
    before = fitted.intercept_
    assert fitted.set_params(class_weight={1: 9}).fit(X, Y).intercept_ - before == pytest.approx(
        np.log(9), abs=0.1
    )
    with pytest.raises(InputError, match="learns online"):
        model(online=True).fit(X[:50], Y[:50]).set_params(class_weight="balanced").partial_fit(X[:1], Y[:1])


def test_the_manuals_examples_run():
    page = (Path(__file__).parents[2] / "docs/active-classifier.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["model"].score(names["X_test"], names["y_test"]) > 0.9


def test_none_frees_a_streams_budget():
    assert stream(model(max_labels=20), X, np.where(np.arange(1000) % 2, Y, None)).n_labels_ == 20


@pytest.mark.parametrize("options", WAYS)
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_a_copy_is_not_paid_for_again(options, form):
    which = np.random.default_rng(0).integers(0, 30, 300)
    fitted = model(max_labels=60, **options).fit(form(X[which]), lambda row: Y[which[row]])
    assert np.bincount(which[fitted.asked_]).max() == 1
    assert not any(fitted.ask(X[row]) for row in which[fitted.asked_])


@pytest.mark.parametrize(
    "pay",
    [
        lambda classifier: classifier.tell(X[0], Y[0]),
        lambda classifier: classifier.partial_fit(X[:1], Y[:1]),
        lambda classifier: classifier.fit(X[:1], Y.item),
    ],
)
def test_fit_keeps_a_paid_label_or_says_that_it_does_not(pay):
    with pytest.warns(UserWarning, match="forgets the 1 label.*warm_start"):
        pay(model(max_labels=5)).fit(X, Y)
    resumed = pay(model(max_labels=5, warm_start=True)).fit(X[1:], Y[1:])
    assert resumed.n_labels_ == len(resumed._model.labels) == 5


@pytest.mark.parametrize("options", WAYS[:3])
def test_a_rare_example_given_first_is_used(options):
    y = X[:, 0] > 2.3
    classifier = model(max_labels=60, warm_start=True, **options).tell(X[y.argmax()], True).fit(X, y.item)
    assert y.argmax() not in classifier.asked_ and recall_score(y, classifier.predict(X)) > 0.5


def test_minus_one_is_not_silently_a_class():
    y = np.where(np.arange(len(Y)) < 20, Y, -1)
    with pytest.warns(UserWarning, match="give None"):
        model(max_labels=3).fit(X, y)
    with warnings.catch_warnings(action="error"):
        model(max_labels=3, classes=[-1, 0, 1]).fit(X, y)
        model(max_labels=3).fit(X, 2 * Y - 1).fit(X, Y)


@pytest.mark.parametrize("online", [False, True])
def test_the_unit_of_a_feature_that_wakes_late_does_not_matter(online):
    x, scores = X[:450] * np.where(np.arange(450)[:, None] < 300, [1, 1, 0, 1, 1], 1), []
    y = x @ [1, 2, -1, 0, 0.5] > 0
    for units in 1, [1, 1, 1e4, 1, 1]:
        scores.append(stream(model(online=online), x * units, y).decision_function(x * units))
    np.testing.assert_allclose(*scores, rtol=1e-4, atol=1e-6)
    assert np.mean((scores[0] > 0) == y) > 0.93


@pytest.mark.parametrize("options", [{}, {"shuffle": False, "online": True}])
@pytest.mark.parametrize("shape", [(20_000, 50_000), (400, 2**20)])
def test_sparse_rows_stay_sparse(shape, options):
    rng, n = np.random.default_rng(0), shape[0]
    x = sparse.csr_array(
        (np.ones(9 * n), (np.repeat(np.arange(n), 9), rng.integers(0, shape[1], 9 * n))), shape
    )
    tracemalloc.start()
    model(max_labels=6, **options).fit(x, np.arange(n) % 2).predict_proba(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6


def test_past_the_limit_it_refuses_before_reading_a_label():
    wide = sparse.eye_array(4000, format="csr")
    with pytest.raises(InputError, match="3,107 labels, not 3,500"):
        model(max_labels=3500).fit(wide, pytest.fail)
    with pytest.raises(InputError, match="4,000 classes"):
        model().fit(wide, np.arange(4000))


def test_without_a_budget_it_says_when_it_meets_the_limit(monkeypatch):
    monkeypatch.setattr("halfspaces.estimators.posterior.MAX_WORK", 21 * 5025)
    with pytest.warns(UserWarning, match="stopped at 21 labels"):
        assert model().fit(X, Y).n_labels_ == 21


@pytest.mark.parametrize("x", [np.zeros((9, 3)), np.ones((9, 1)), sparse.csr_array((9, 40)), np.eye(12)[:9]])
def test_degenerate_tables_give_finite_answers(x):
    for intercept in True, False:
        y = np.arange(9) % 3
        for fitted in (
            model(fit_intercept=intercept).fit(x, y),
            model(fit_intercept=intercept).partial_fit(x, y),
        ):
            np.testing.assert_allclose(fitted.predict_proba(x).sum(axis=1), 1)

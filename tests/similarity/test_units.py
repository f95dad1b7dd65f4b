"""LandmarkClassifier standardises columns where the labels call for it, and nowhere else."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_wine, make_circles
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from halfspaces import LandmarkClassifier

PLAIN = np.random.default_rng(0).normal(size=(300, 4))
Y = PLAIN[:, 0] > 0
UNEVEN = PLAIN * [1, 1e4, 1, 1]


def model(similarity="gaussian"):
    return LandmarkClassifier(similarity, 50, random_state=0)


def compares_as_given(fitted, X):
    landmarks = fitted.landmarks_
    if fitted.similarity == "linear":
        K = X @ landmarks.T
    else:
        among, to = (((rows[:, None] - landmarks) ** 2).sum(axis=-1) for rows in (landmarks, X))
        K = np.exp(-2 * to / among.mean())
    return np.allclose(fitted.decision_function(X), K @ fitted.weights_[0, 0] / fitted.scales_[0])


@pytest.mark.parametrize("similarity", ["gaussian", "epanechnikov", "linear", "sigmoid"])
@pytest.mark.parametrize(
    ("units", "origin"),
    [([1, 3e4, 1, 1], 0), ([1e-4, 1, 1, 1], 0), ([1, 1e2, 1e4, 1e6], 0), (1, 500), ([1, 1e3, 1, 1], 1e4)],
)
def test_neither_units_nor_origin_hide_the_column_that_matters(similarity, units, origin):
    X = PLAIN * units + origin
    assert model(similarity).fit(X[:100], Y[:100]).score(X[100:], Y[100:]) > 0.85


@pytest.mark.parametrize("similarity", ["gaussian", "linear"])
def test_wine_is_learned_in_its_own_units(similarity):
    wines, growers = load_wine(return_X_y=True)
    assert model(similarity).fit(wines[::2], growers[::2]).score(wines[1::2], growers[1::2]) > 0.9


@pytest.mark.parametrize("similarity", ["gaussian", "linear"])
def test_principal_components_are_compared_as_given(similarity):
    X, y = load_breast_cancer(return_X_y=True)
    X = PCA().fit_transform(scale(X))
    assert compares_as_given(model(similarity).fit(X[::5], y[::5]), X)


@pytest.mark.parametrize("sizes", [(50, 50), (190, 10)])
def test_quiet_columns_stay_quiet(sizes):
    X, y = make_circles(sizes, noise=0.05, factor=0.4, random_state=0)
    X = np.c_[X, np.random.default_rng(0).normal(0, 0.02, (len(X), 20))]
    assert compares_as_given(model().fit(X, y), X)


@pytest.mark.parametrize("similarity", ["gaussian", "linear"])
def test_even_columns_or_very_few_labels_change_nothing(similarity):
    even, few = PLAIN * [1, 2, 1, 1], [*np.flatnonzero(Y)[:2], np.argmin(Y)]
    assert compares_as_given(model(similarity).fit(even, Y), even)
    assert compares_as_given(model(similarity).fit(UNEVEN[few], Y[few], unlabelled=UNEVEN), UNEVEN)


@pytest.mark.parametrize("seen", [1e-16 * np.sin(np.arange(100)), np.full(100, 0.3)])
def test_a_column_that_did_not_vary_is_not_magnified(seen):
    fitted = model().fit(np.c_[UNEVEN[:100], seen], Y[:100])
    assert fitted.score(np.c_[UNEVEN, np.full(300, 0.1)], Y) > 0.85


def test_sparse_and_unlabelled_points_are_standardised_too():
    X = sparse.csr_array(UNEVEN)
    assert model().fit(X[:60], Y[:60], unlabelled=X[60:]).score(X, Y) > 0.85


def test_the_weights_decide_whose_labels_count():
    first = np.arange(300) < 100
    y = np.where(first, Y, PLAIN[:, 1] > 0)
    assert model().fit(UNEVEN, y, np.where(first, 1, 1e-3)).score(UNEVEN, Y) > 0.85
    assert compares_as_given(model().fit(UNEVEN, y, np.where(first, 1e-3, 1)), UNEVEN)

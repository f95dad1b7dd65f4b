"""LandmarkFeatures, alone and before an active learner."""

from difflib import SequenceMatcher

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from halfspaces import ActiveClassifier, LandmarkFeatures
from halfspaces.errors import InputError


@parametrize_with_checks([LandmarkFeatures(), LandmarkFeatures("precomputed")])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_features_are_the_similarities_to_the_landmarks():
    series = [np.arange(length) for length in range(1, 9)]
    similarities = [lambda a, b: len(a) - len(b), lambda a, b: a.sum() * b.sum()]
    features = LandmarkFeatures(similarities, 3, random_state=0).fit(series)
    landmarks = [series[row] for row in features.landmark_indices_]
    expected = [[K(a, b) for K in similarities for b in landmarks] for a in series[::-1]]
    assert features.transform(series[::-1]).tolist() == expected
    assert len(set(features.get_feature_names_out())) == 6


@pytest.mark.parametrize("units", [1, [1, 1e4, 1], [1e-4, 1, 1]])
def test_named_features_follow_their_definitions_in_any_units(units):
    X = np.random.default_rng(0).normal(5, size=(8, 3)) * units
    distances = ((X[:, None] - X) ** 2).sum(axis=-1)
    features = LandmarkFeatures(["gaussian", "linear"]).fit_transform(X)
    assert features == pytest.approx(np.c_[np.exp(-2 * distances / distances.mean()), X @ X.T])


def test_a_matrix_gives_the_columns_of_its_landmarks_by_name():
    K = pd.DataFrame(np.arange(16.0).reshape(4, 4), [*"abcd"], [*"abcd"])
    features = LandmarkFeatures("precomputed", 2, random_state=0).fit(K.iloc[:3, [2, 0, 1]])
    assert (
        features.transform(K.iloc[:, ::-1]).tolist() == K.to_numpy()[:, features.landmark_indices_].tolist()
    )


def test_refused_input_changes_nothing():
    features = LandmarkFeatures().fit(np.eye(3))
    with pytest.raises(InputError, match="row 1"):
        features.fit([[0, 0], [np.nan, 0]])
    assert features.transform(np.eye(3)).shape == (3, 3)


def test_a_pipeline_learns_from_strings_and_pays_only_for_its_budget():
    rng = np.random.default_rng(0)
    endings = rng.choice(["ing", "ed"], 160)
    words = ["".join(rng.choice([*"abcklmorstu"], rng.integers(2, 5))) + ending for ending in endings]
    asked = []

    def annotator(row):
        asked.append(row)
        return endings[row]

    pipeline = make_pipeline(
        LandmarkFeatures(lambda a, b: SequenceMatcher(None, a, b).ratio(), 20, random_state=0),
        ActiveClassifier(max_labels=12, random_state=0),
    )
    assert pipeline.fit(words[:100], annotator).score(words[100:], endings[100:]) > 0.95
    assert len(asked) <= 12

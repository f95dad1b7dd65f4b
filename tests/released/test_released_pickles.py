"""Estimators that older commits pickled load, predict and resume as they did there."""

import json
import pickle
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

FIXTURES = Path(__file__).parent / "fixtures"
SAVED = {
    file.parent.name: json.loads(file.read_bytes()) for file in sorted(FIXTURES.glob("*/estimators.json"))
}

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


def for_models(prefix=""):
    names = [
        (commit, name) for commit in SAVED for name in SAVED[commit]["models"] if name.startswith(prefix)
    ]
    return pytest.mark.parametrize(("commit", "name"), names)


@pytest.fixture
def model(commit, name, tmp_path):
    """A model's own learner is a file that this process has never seen."""
    sys.modules.pop("halfspaces_user_my_learner", None)
    with (FIXTURES / commit / "pickles" / f"{name}.pkl").open("rb") as file:
        unpickler = pickle.Unpickler(file)
        unpickler.persistent_load = lambda learner: str(shutil.copy(FIXTURES / learner, tmp_path))
        return unpickler.load()


def assert_answers(model, commit, expected):
    new = np.array(SAVED[commit]["new"])
    assert model.predict(new).tolist() == expected["predictions"]
    np.testing.assert_allclose(model.decision_function(new), expected["scores"], rtol=1e-6, atol=1e-8)
    assert getattr(model, "n_labels_", 0) == expected["n_labels"]


def test_both_commits_have_models():
    assert list(SAVED) == ["75bd53a", "9459174"]


@for_models()
def test_predicts_as_before(model, commit, name):
    assert_answers(model, commit, SAVED[commit]["models"][name])
    assert_answers(pickle.loads(pickle.dumps(model)), commit, SAVED[commit]["models"][name])


@for_models()
def test_prints_and_clones(model):
    assert repr(clone(model)) == repr(model)


@for_models("stream-")
def test_stream_resumes(model, commit, name):
    asked = []
    for row, label in zip(np.array(SAVED[commit]["X"]), SAVED[commit]["y"], strict=True):
        asked.append(model.ask(row))
        if asked[-1]:
            model.tell(row, label)
    assert any(asked)
    assert asked == SAVED[commit]["models"][name]["asked"]
    assert_answers(model, commit, SAVED[commit]["models"][name]["resumed"])


@for_models("active-")
def test_a_fitted_model_goes_on_learning(model, commit):
    """It is told the opposite of what it predicts, so that no learner can stay as it was."""
    new, n_labels = np.array(SAVED[commit]["new"]), model.n_labels_
    scores, classes = model.decision_function(new), model.classes_.tolist()
    model.partial_fit(new, [classes[classes.index(label) - 1] for label in model.predict(new)])
    assert model.n_labels_ == n_labels + len(new)
    assert not np.allclose(model.decision_function(new), scores)


@for_models("active-")
def test_a_fitted_model_streams_and_queries(model, commit):
    X, labels = np.array(SAVED[commit]["X"]), model.predict(SAVED[commit]["X"])
    n_labels = model.set_params(max_labels=model.n_labels_ + 6).n_labels_
    model.partial_fit(X[rows := model.query(X, n=5)], labels[rows])
    assert model.n_labels_ == n_labels + 5
    assert sum(model.ask(row) for row in X[:50]) <= 1


@for_models("active-rare")
def test_a_refitted_model_keeps_its_probabilities_and_sheds_its_unlabelled_rows(model, commit, name):
    saved, new = SAVED[commit]["models"][name], SAVED[commit]["new"]
    rows, again = np.array(saved["rows"]), pickle.dumps(model)
    np.testing.assert_allclose(pickle.loads(again).predict_proba(new), saved["probabilities"], atol=1e-9)
    assert [row for row in range(len(rows)) if rows[row].tobytes() in again] == sorted(saved["asked"])
    model.partial_fit(rows[saved["asked"]], np.logical_not(model.labels_))
    assert model.n_labels_ == 30 and model.score(rows, rows[:, 0] <= 1.1) > 0.8
    np.testing.assert_array_equal(model.predict(new), model.predict_proba(new)[:, 1] > 0.5)


@for_models("skipped-only")
def test_a_row_that_was_skipped_before_any_label_can_still_get_one(model):
    model.tell(-np.ones(4), 0).tell(np.ones(4), 1)
    assert model.n_labels_ == 2 and model.predict([np.ones(4)]).tolist() == [1]

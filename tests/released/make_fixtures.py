"""Records what an older commit stored. The fixtures mean nothing if a later commit makes them.

PYTHONPATH=OLD/src:OLD python tests/released/make_fixtures.py OLD COMMIT, where OLD is a checkout of COMMIT.
"""

import json
import pickle
import shutil
import sys
from pathlib import Path

import numpy as np

import halfspaces
from halfspaces import ActiveClassifier, LandmarkClassifier

FIXTURES = Path(__file__).resolve().parent / "fixtures"
LEARNER = str(FIXTURES / "my_learner.py")
PAUSE = 100  # before the stream's scales settle, so that resuming must relearn from the stored labels
TABLES = ["goodness_predicts.csv", "perceptron_lower_bound.csv", "similarity_growth.csv"]
CLAIMS = ["eq-2", "eq-3"]


class Pickler(pickle.Pickler):
    """A model holds the full path of its learner's file. The tests put in the path that it has for them."""

    def persistent_id(self, value):
        return "my_learner.py" if isinstance(value, str) and value == LEARNER else None


def stream(model, X, y):
    asked = []
    for row, label in zip(X, y, strict=True):
        asked.append(bool(model.ask(row)))
        if asked[-1]:
            model.tell(row, label)
    return asked


def fitted(X, y, three):
    models = {
        "active-default": ActiveClassifier(max_labels=30, random_state=0).fit(X, y),
        "active-dkm": ActiveClassifier("dkm", settings={"patience": 12}, random_state=0).fit(X, y),
        "active-multiclass": ActiveClassifier(max_labels=40, random_state=0).fit(X, three),
        "active-own-file": ActiveClassifier(LEARNER, max_labels=20, random_state=0).fit(X, y),
    }
    for learner in ("l1-hinge", "winnow", "averaging", "kernel-perceptron"):
        model = LandmarkClassifier(n_landmarks=20, learner=learner, random_state=0)
        models[f"landmark-{learner}"] = model.fit(X[:60], y[:60])
    model = LandmarkClassifier(["gaussian", "sigmoid"], n_landmarks=20, random_state=0)
    models["landmark-multiclass"] = model.fit(X[:60], three[:60])
    for name, learner in {"bayes-point": "bayes-point", "dkm": "dkm", "own-file": LEARNER}.items():
        models[f"stream-{name}"] = ActiveClassifier(learner, classes=[0, 1], random_state=0)
        stream(models[f"stream-{name}"], X[:PAUSE], y[:PAUSE])
    if hasattr(halfspaces, "LandmarkFeatures"):
        from sklearn.pipeline import make_pipeline

        features = halfspaces.LandmarkFeatures(n_landmarks=10, random_state=0)
        pipeline = make_pipeline(features, ActiveClassifier(max_labels=20, random_state=0))
        models["pipeline"] = pipeline.fit(X[:60], y[:60])
        models |= refitted(X[:PAUSE], y[:PAUSE])
    return models


def refitted(X, y):
    """States that only the second format has."""
    rare = ActiveClassifier(max_labels=30, random_state=0).fit(X, X[:, 0] > 1.1)
    balanced = ActiveClassifier(class_weight="balanced", random_state=0)
    stream(balanced, X, y)
    queried = ActiveClassifier(random_state=0).partial_fit(X[[0, *range(9)]], y[[0, *range(9)]])
    queried.query(X)
    skipped = ActiveClassifier("perceptron", classes=[0, 1], random_state=0)
    skipped.ask(np.ones(4))
    skipped.tell(np.ones(4), None)
    return {
        "skipped-only": skipped,
        "active-rare": rare,
        "active-balanced-stream": balanced,
        "active-queried": queried,
    }


def save_estimators(folder):
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(300, 4)).round(2), rng.normal(size=(20, 4)).round(2)
    y, three = (X @ [1, -2, 0.5, 0] > 0.3).astype(int), np.array(["a", "b", "c"])[X[:, :3].argmax(axis=1)]

    def answers(model):
        return {
            "predictions": model.predict(new).tolist(),
            "scores": model.decision_function(new).tolist(),
            "n_labels": int(getattr(model, "n_labels_", 0)),
        }

    expected = {}
    (folder / "pickles").mkdir(exist_ok=True)
    for name, model in fitted(X, y, three).items():
        with (folder / "pickles" / f"{name}.pkl").open("wb") as file:
            Pickler(file).dump(model)
        expected[name] = answers(model)
        if name == "active-rare":
            expected[name]["probabilities"] = model.predict_proba(new).tolist()
            expected[name]["rows"], expected[name]["asked"] = X[:PAUSE].tolist(), model.asked_
        if name.startswith("stream-"):
            expected[name]["asked"] = stream(model, X[PAUSE:], y[PAUSE:])
            expected[name]["resumed"] = answers(model)
    entries = {"new": new.tolist(), "X": X[PAUSE:].tolist(), "y": y[PAUSE:].tolist(), "models": expected}
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (folder / "estimators.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def save_published(source, folder):
    """A sample of the files that a run is compared with."""
    for part in ("tables", "audit"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name in ["provenance.json", *(f"tables/{table}" for table in TABLES)]:
        shutil.copyfile(source / name, folder / name)
    records = [one for one in json.loads((source / "audit/claims.json").read_bytes()) if one["id"] in CLAIMS]
    (folder / "audit/claims.json").write_text(json.dumps(records, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    checkout, target = Path(sys.argv[1]).resolve(), FIXTURES / sys.argv[2]
    if not Path(halfspaces.__file__).resolve().is_relative_to(checkout):
        sys.exit(f"halfspaces is not imported from {checkout}: set PYTHONPATH")
    shutil.copytree(checkout / "config", target / "config", dirs_exist_ok=True)
    save_estimators(target)
    save_published(checkout / "results/published", target / "published")

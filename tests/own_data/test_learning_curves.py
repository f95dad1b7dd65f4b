import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from halfspaces.data.datasets import load_dataset
from halfspaces.errors import InputError
from halfspaces.estimators.scan import scan
from halfspaces.geometry.sphere import unit
from halfspaces.runtime import catalog
from halfspaces.studies.real_data import off_sphere
from halfspaces.studies.real_data import run as real_data
from halfspaces.studies.real_data import tasks as real_data_tasks
from halfspaces.studies.real_data.settings import Comparison, Distributions, Preparation, Task, UserCsv
from halfspaces.studies.real_data.show import cell, draw, summarise

PREPARATION = Preparation(max_dim=20, test_share=0.3, gap_closed=0.9)
SHAPES = Distributions(
    dim=4, points=200_000, epsilon=0.01, similarity=0.2, anisotropy=10, separation=2, excess_error=0.01
)
RANDOM = {"name": "random", "learner": "uncertainty", "sampling": "random"}


def entries(extra=(), trials=6, **given):
    budget = {"trials": trials, "tuning_trials": 1, "max_labels": 60}
    comparison = Comparison(
        **{"leave_out": [], "variants": [], "tuning": {}, "controls": []} | given, budget=budget
    )
    return comparison.entries(catalog.available(list(extra)), seed=0)


@pytest.fixture
def csv(tmp_path):
    x = np.random.default_rng(0).standard_normal((90, 2))
    frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "kind": np.digitize(x[:, 0], [-0.5, 0.5])})
    frame.to_csv(tmp_path / "own.csv", index=False)
    return {"name": "mine", "path": tmp_path / "own.csv", "label": "kind"}


@pytest.mark.parametrize("name", ["dkm", "cbgz", "yan-zhang", "bayes-point", "splitting"])
def test_scanning_in_blocks_equals_offering_every_row(name):
    points = unit(np.random.default_rng(0).standard_normal((400, 3)))
    labels = np.sign(points[:, 0])
    fast, slow = (catalog.learner_class(name)(3, np.random.default_rng(1)) for _ in range(2))
    slow.start(points[0].copy(), labels[0])
    asked = [0]
    for x in points[1:]:
        if slow.asks(x.copy()):
            asked.append(int((points == slow.choose(x)).all(axis=1).argmax()))
            slow.learn(points[asked[-1]].copy(), labels[asked[-1]])
    assert list(scan(fast, points, labels.item)) == asked
    np.testing.assert_array_equal(fast.v, slow.v)


def test_off_the_sphere_a_random_sampler_gets_every_label_and_the_stream_ends():
    shapes = SHAPES.model_copy(update={"points": 50})
    entry = entries(variants=[RANDOM | {"learner": "dkm"}])["dkm"]
    rows = pd.DataFrame(real_data.compare(entry, off_sphere.cases(entry, shapes, plain=True)))
    used = rows.groupby("learner")["labels_used"]
    assert rows["task"].nunique() == 4 and used.min()["random"] == 50 > used.max()["dkm"]


def test_a_split_holds_rows_out_and_starts_with_both_classes():
    points, labels = np.eye(50), np.repeat([1.0, -1.0], [10, 40])
    train, test = real_data.split(labels, 0.3, np.random.default_rng(0))
    assert len(set(train)) == 35 and set(labels[train[:2]]) == {-1, 1}
    memorised = labels[train] @ points[train]  # says −1 on every row that it has not seen
    assert real_data.error_rates(memorised[None], points[test], labels[test]) == 3 / 15


def on_splits(folder, jobs, points, labels, target):
    task = json.dumps([{"name": "4 v 7", "target": target, "test_share": 0.3}])
    np.savez(folder / "tasks.npz", tasks=task, points0=points, labels0=labels)
    return pd.DataFrame(
        row for job in jobs for row in real_data.compare(job, real_data.cases(job, folder / "tasks.npz"))
    )


def test_tuning_uses_other_streams_and_picks_the_better_setting(tmp_path, monkeypatch):
    points, streams, split = unit(np.random.default_rng(0).standard_normal((700, 4))), [], real_data.split

    def recorded(*arguments):
        streams.append(split(*arguments))
        return streams[-1]

    monkeypatch.setattr(real_data, "split", recorded)
    entry = entries(tuning={"dkm": {"patience": [8], "first_band": [1e-9, 0.5]}})["dkm"]
    rows = on_splits(tmp_path, [entry], points, np.sign(points[:, 0]), 0.01)
    assert set(rows["settings"]) == {"patience=8 first_band=0.5"}
    assert len({train.tobytes() for train, _ in streams}) == 6 + 1


def test_a_learner_past_its_largest_dimension_is_skipped():
    entry = entries()["splitting"]
    assert list(real_data.compare(entry, off_sphere.cases(entry, SHAPES, plain=True))) == []


def test_on_mnist_bayes_point_beats_random_sampling_and_dkm_loses_to_it(tmp_path):
    task = Task(name="4 v 7", dataset="mnist", positive=[4], negative=[7])
    features, labels = real_data_tasks.public_task(task, *load_dataset("mnist"))
    assert features.shape == (1000, 784) and labels.sum() == 0
    points = real_data_tasks.on_sphere(features, 20)
    jobs = entries(trials=15, variants=[RANDOM])
    rows = on_splits(tmp_path, map(jobs.get, ("bayes-point", "uncertainty", "dkm")), points, labels, 0.06)
    medians = summarise(rows, []).set_index("learner")["labels"]
    assert medians["bayes-point"] < medians["random"] < medians["dkm"]


def test_missed_targets_are_censored_not_dropped():
    counts = {"a": [5] * 3 + [np.inf] * 4, "b": [4] * 6 + [np.inf]}
    common = {"task": "t", "target": 0.1, "errors": [0.2], "labels_used": 9, "settings": ""}
    rows = [common | {"learner": k, "trial": n, "labels": c} for k in counts for n, c in enumerate(counts[k])]
    summary = summarise(pd.DataFrame(rows), ["b"])
    cells = [cell(row, ["b"]) for row in summary.to_dict("records")]
    assert cells == [["not reached (3/7)", "loses to b"], ["4 [4, ∞] (6/7)"]]


@pytest.mark.parametrize(("error", "words"), [(0.001, ["beats b"]), (0.005, []), (0.02, ["loses to b"])])
def test_where_both_miss_the_target_the_lower_error_wins(error, words):
    common = {"task": "t", "target": 0.0001, "labels": np.inf, "labels_used": 9, "settings": ""}
    errors = {"a": error, "b": 0.005}
    rows = [common | {"learner": k, "trial": n, "errors": [errors[k]]} for k in errors for n in range(10)]
    assert cell(summarise(pd.DataFrame(rows), ["b"]).to_dict("records")[0], ["b"])[1:] == words


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"leave_out": ["dkn"]}, "did you mean 'dkm'"),
        ({"controls": ["random"]}, "unknown control"),
        ({"variants": [RANDOM | {"name": "dkm"}]}, "named 'dkm'"),
        ({"leave_out": list(catalog.shipped())}, "no learner"),
    ],
)
def test_names_in_the_config_are_checked(given, message):
    with pytest.raises(InputError, match=message):
        entries(**given)


@pytest.mark.parametrize(
    ("given", "message"), [({}, "has 3 classes"), ({"positive": 5}, "no class '5', only '0', '1', '2'")]
)
def test_a_file_of_many_classes_must_name_one(csv, given, message):
    with pytest.raises(InputError, match=message):
        real_data_tasks.own_task(UserCsv(**csv | given))


def test_copies_in_a_users_file_are_left_out_unless_they_are_independent(csv):
    table = pd.read_csv(csv["path"])
    pd.concat([table] * 3).assign(row_id=range(270)).to_csv(csv["path"], index=False)
    with pytest.warns(UserWarning, match="taken for ids|left out 180 copies"):
        features, signs = real_data_tasks.own_task(UserCsv(**csv, positive=2))
        assert len(real_data_tasks.own_task(UserCsv(**csv, positive=2, independent=True))[1]) == 270
    assert features.toarray() == pytest.approx(table[["a", "b"]].to_numpy())
    assert (signs > 0).tolist() == (table["kind"] == 2).tolist()


def test_a_large_table_takes_its_directions_from_a_sample(monkeypatch):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(600, 2)) @ rng.normal(size=(2, 30))
    whole = real_data_tasks.on_sphere(features, 3)
    monkeypatch.setattr(real_data_tasks, "MAX_DENSE", 50 * 30)
    sampled = real_data_tasks.on_sphere(sparse.csr_array(features), 3)
    np.testing.assert_allclose(sampled @ sampled.T, whole @ whole.T, atol=1e-9)


def test_a_users_file_and_failing_learner_from_end_to_end(csv, tmp_path):
    (broken := tmp_path / "broken.py").write_text("import halfspaces\nclass Broken(halfspaces.Learner): ...")
    own = UserCsv(**csv | {"name": r"=A1 $\bad_{ <b>&", "positive": 2})
    real_data_tasks.prepare([], [own], PREPARATION, 0, tmp_path / "tasks.npz")
    results = [tmp_path / "dkm.json", tmp_path / "broken.json"]
    for path in results:
        real_data.run(entries([str(broken)])[path.stem], tmp_path / "tasks.npz", path)
    assert "NotImplementedError" in json.loads(results[1].read_text())["failure"]
    table = [tmp_path / f"table.{kind}" for kind in ("csv", "md", "tex")]
    draw(results, ["random"], "test error", [tmp_path / "a.png"], table)
    numbers, markdown, tex = (path.read_text() for path in table)
    assert "'=A1" in numbers and r"\<b\>" in markdown and r"\$\textbackslash{}bad\_\{" in tex
    assert "broken (raised an error)" in markdown
    assert pd.read_csv(table[0]).loc[0, ["learner", "trials"]].tolist() == ["dkm", 6]


def test_a_learner_that_asks_outside_its_band_is_offered_every_point(tmp_path):
    greedy = (
        "from halfspaces.learners.dkm import DKM\nclass Greedy(DKM):\n    def asks(self, x): return True\n"
    )
    (tmp_path / "greedy.py").write_text(greedy)
    entry = entries([str(tmp_path / "greedy.py")], trials=2, tuning={"greedy": {"patience": [2]}})["greedy"]
    shapes = SHAPES.model_copy(update={"points": 50})
    assert {
        row["labels_used"] for row in real_data.compare(entry, off_sphere.cases(entry, shapes, True))
    } == {50}

"""From trials to Table 1 and its verdicts."""

import json
import math
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

from halfspaces.errors import InputError
from halfspaces.experiment.bounds import read_bound
from halfspaces.experiment.case import COUNTS
from halfspaces.geometry.chain import closed_form
from halfspaces.report.formats import read_table
from halfspaces.runtime import catalog
from halfspaces.studies.plans import Panel, Table1Settings
from halfspaces.studies.table1 import figure, findings
from halfspaces.studies.table1.paper import PAPER_ROWS, claimed_bounds
from halfspaces.studies.table1.table import summarise
from halfspaces.studies.trials import measure

ROOT = Path(__file__).parents[2]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())["table1"]


def invented(name="dkm", labels=lambda d, e: 5 * (d - 1) * -math.log(e), reached=lambda trial: True):
    """Trials whose error falls steadily, with samples (d − 1)/ε."""
    for d in (3, 10, 30):
        for e in (1e-2, 1e-3, 1e-4, 1e-6):
            for t in range(9):
                counts = {"labels": labels(d, e), "samples": (d - 1) / e, "mistakes": t + 1}
                row = {"learner": name, "dim": d, "epsilon": e, "trial": t, "reached": reached(t)}
                row |= counts | {"updates": 1, "settings": "patience=16", "microseconds": 1, "memory": 1}
                row |= {"grid_edges": "", "stopped": False}
                row |= {f"{count}_crossings": [counts[count]] * reached(t) for count in COUNTS}
                yield row | {f"{count}_at_end": 1e20 for count in COUNTS}


def tables(folder, rows, bounds=None):
    rows = list(rows)
    name = rows[0]["learner"]
    (folder / "trials.json").write_text(json.dumps({"learner": name, "rows": rows, "failure": None}))
    names = ("table", "learners", "timed", "growth", "verdicts")
    paths = {key: [folder / f"{key}.{kind}" for kind in ("csv", "md", "tex")] for key in names}
    bounds = {row["learner"]: bounds or claimed_bounds(row["learner"], "dkm") for row in rows}
    at = Panel(dim=3, epsilon=1e-2)
    summarise([folder / "trials.json"], bounds, at, [at], 0, **paths)
    return SimpleNamespace(
        **{key: read_table(paths[key][0]) for key in names},
        text={key: paths[key][1].read_text("utf-8") for key in names},
    )


def test_table_1_has_the_papers_eight_rows_and_says_what_is_missing(tmp_path):
    made = tables(tmp_path, invented())
    *others, dkm = made.text["table"].splitlines()[2:]
    assert len(others) == 7 and all("not measured" in row and "agrees" not in row for row in others)
    assert "Õ(dℓ/ε)<br>d<sup>1.00</sup>/ε<sup>1.00</sup><br>agrees" in dkm
    assert "Õ(dℓ)<br>d<sup>1.00</sup> ℓ<sup>1.00</sup><br>agrees" in dkm
    assert ",".join(made.verdicts).startswith("learner,count,variable,claimed,measured,low,high,verdict,")


@pytest.mark.parametrize(
    ("labels", "in_epsilon", "in_dim"),
    [
        (lambda d, e: d * -math.log(e), "agrees", "agrees"),
        (lambda d, e: d / math.sqrt(e), "exceeds", "agrees"),
        (lambda d, e: d * d * -math.log(e), "agrees", "exceeds"),
        (lambda d, e: d**1.5 * -math.log(e), "agrees", "undecided"),
    ],
)
def test_the_verdicts_follow_the_counts(tmp_path, labels, in_epsilon, in_dim):
    made = tables(tmp_path, invented(labels=labels))
    assert made.verdicts.query("count == 'labels'")["verdict"].tolist() == [in_epsilon, in_dim]


def test_a_cell_says_when_it_is_judged_in_one_variable_only(tmp_path):
    made = tables(tmp_path, [row for row in invented("dhm") if row["dim"] == 3])
    assert "<br>ℓ<sup>1.00</sup><br>agrees<br>in ε only" in made.text["table"]


def test_the_captions_are_true_of_dkms_patience():
    rows = [row for row in CONFIG["rows"] if row.get("name", row["learner"]) == "dkm"]
    low, high = (row["settings"]["patience"] for row in rows)
    caption = (ROOT / "workflow/report/table1.table.rst").read_text("utf-8")
    assert f"is {low}, and {high} from :math:`d = {min(rows[1]['dims'])}`" in caption
    assert closed_form.labels(10, low, epsilon=1e-6, delta=0.5) is None  # so figure table1 cannot draw it


@pytest.mark.parametrize(("under", "fails"), [(7, False), (8, True)])
def test_labels_under_the_floor_fail_the_build_once_the_whole_interval_is(tmp_path, under, fails):
    tables(tmp_path, [row | {"labels": 2} if row["trial"] < under else row for row in invented()])
    passed = tmp_path / "passed"
    with pytest.raises(InputError, match=r"'dkm'.*label-lower-bound") if fails else nullcontext():
        findings.pass_or_fail([tmp_path / "trials.json"], tmp_path / "table.csv", [], passed)
    assert passed.exists() != fails


def test_both_sides_of_a_bound_are_judged(tmp_path):
    made = tables(tmp_path, invented("mine"), {"samples": "O(d/eps^3), Omega(1/eps^2)"})
    columns = ["claimed", "upper_verdict", "lower_verdict", "verdict"]
    assert made.verdicts.loc[0, columns].tolist() == [3, "agrees", "exceeds", "exceeds"]


def test_censored_trials_count_as_infinite_and_are_never_dropped(tmp_path):
    cells = tables(tmp_path, invented(reached=lambda trial: trial >= 2)).table
    columns = ["trials", "reached", "mistakes", "mistakes_needed"]
    assert cells.loc[0, columns].tolist() == pytest.approx([9, 7 / 9, 7, 7])
    made = tables(tmp_path, invented(reached=lambda trial: trial >= 5))
    assert np.isinf(made.table[["labels", "labels_needed"]]).all(axis=None)
    assert "censored" in made.text["table"] and set(made.verdicts["verdict"]) == {"not measured"}


@pytest.mark.parametrize("name", ["=x", "@x", "'=x", "007", "NA"])
def test_a_learners_name_comes_back_as_given(tmp_path, name):
    made = tables(tmp_path, invented(name))
    assert f"| {name} " in made.text["learners"]
    assert made.table.loc[0, "learner"] == name


def test_the_headline_figure_takes_a_users_learner_and_leaves_the_rest_to_the_panels(tmp_path):
    names = ["dkm", "cal", "_$mine"]
    tables(tmp_path, [row for name in names for row in invented(name)])
    paths = [[tmp_path / f"{name}.csv"] for name in "abc"]
    figure.draw(tmp_path / "table.csv", {name: name for name in names}, ["_$mine"], *paths)
    drawn = [set(read_table(path)["learner"]) for [path] in paths]
    assert drawn == [{"dkm", "_$mine"}, set(names), set(names)]


def jobs_of(extra=(), **changes):
    return Table1Settings(**CONFIG | changes).jobs(catalog.available(list(extra)), seed=0, compile=False)


@pytest.mark.parametrize("name", catalog.shipped())
def test_what_a_shipped_learner_declares_is_what_the_paper_claims(name):
    declared = {count: read_bound(text)[1:] for count, text in catalog.learner_class(name).bounds.items()}
    printed = {count: read_bound(text)[1:] for count, text in claimed_bounds(name, name).items()}
    assert declared == printed or name not in PAPER_ROWS


def test_only_the_listed_learners_run():
    assert {cases[0].name for cases in jobs_of(learners=["dkm"]).values()} == {"dkm", "dkm-tuned"}


@pytest.mark.parametrize(
    ("bounds", "cause"), [({"label": "O(d)"}, "did you mean 'labels'"), ({"labels": "d"}, "cannot read")]
)
def test_a_mistake_in_a_learners_bounds_names_its_file(tmp_path, bounds, cause):
    file = tmp_path / "mine.py"
    file.write_text(f"from halfspaces import Learner\nclass Mine(Learner):\n    bounds = {bounds}\n")
    with pytest.raises(InputError, match=f"mine.py.*{cause}"):
        claimed_bounds("mine", str(file))


def test_the_perceptron_needs_far_more_mistakes_than_its_first_visit_suggests(tmp_path):
    """After k mistakes its error is about 0.18·√(d/k)."""
    row = {"learner": "perceptron", "dims": [10], "epsilon": 0.03, "trials": 40, "max_steps": 700}
    [cases] = jobs_of(learners=["perceptron"], rows=[row | {"run_on": True}]).values()
    measure("perceptron", cases, tmp_path / "run.json")
    cell = tables(tmp_path, json.loads((tmp_path / "run.json").read_bytes())["rows"]).table.iloc[-1]
    assert cell["mistakes_needed"] == pytest.approx(10 * (0.18 / 0.03) ** 2, rel=0.3)
    assert cell["mistakes"] < cell["mistakes_needed"] / 2

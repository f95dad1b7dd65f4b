import json

from halfspaces.report.formats import read_table
from halfspaces.report.learner_plots import featured
from halfspaces.studies.noise import draw


def drawn(folder, names):
    cell = {"dim": 3, "problem": "flips", "rate": 0.1, "settings": "", "grid_edges": "", "labels": 20}
    rows = [cell | {"learner": name, "trace": {"labels": [1, 15], "error": [0.5, 0.1]}} for name in names]
    (folder / "trials.json").write_text(json.dumps({"learner": "any", "rows": rows, "failure": None}))
    draw([folder / "trials.json"], [10, 20], [folder / "a.png"], [folder / "table.csv"])
    return read_table(folder / "table.csv")


def test_every_learner_has_a_row_under_the_name_it_was_given(tmp_path):
    names = ["dkm", "=x", "@x", r"_$\bad"]
    assert set(drawn(tmp_path, names)["learner"]) == set(names)


def test_the_figures_are_made_even_if_every_learner_failed(tmp_path):
    assert drawn(tmp_path, []).empty and (tmp_path / "a.png").exists()


def test_a_missing_favourite_is_replaced_and_a_users_learner_is_added():
    assert featured(["cal", "mine", "cbgz", "dkm"], ["dkm", "qbc"]) == ["dkm", "cal", "mine"]

import json
import shutil
from pathlib import Path

import pytest

from halfspaces.errors import InputError
from halfspaces.pipeline import job, orders, provenance, receipts


@pytest.fixture(autouse=True)
def two_steps(tmp_path, monkeypatch):
    (tmp_path / "steps.py").write_text(
        "from pathlib import Path\n"
        "def first(out: Path): out.write_text('1,2,3')\n"
        "def second(data: Path, out: Path): out.write_text(data.read_text())\n"
        "def folder(out: Path): out.mkdir(), (out / 'a').write_text('a'), (out / 'b').write_text('b')\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    job.run("steps:first", {}, {}, {"out": "results/data.csv"})


def second_step():
    inputs = {"data": "results/data.csv", "only_waited_for": ["steps.py"]}
    job.run("steps:second", {}, inputs, {"out": "results/table.csv"})


@pytest.mark.parametrize("damaged", ["results/data.csv", "results/receipts/data.csv.json"])
def test_a_truncated_file_is_named_even_if_it_still_parses(damaged):
    second_step()
    Path(damaged).write_text("1,2")
    with pytest.raises(InputError, match=f"{damaged} .*damaged"):
        second_step()


def test_an_upgrade_reruns_a_job_and_a_result_that_is_kept_keeps_its_versions(monkeypatch):
    old, key = receipts.versions()["numpy"], orders.rerun_key("f", {}, [], [], Path("/a"))
    monkeypatch.setitem(receipts.versions(), "numpy", "99")
    assert orders.rerun_key("f", {}, [], [], Path("/a")) != key
    second_step()
    provenance.record({"seed": 1}, Path(), [Path("results/table.csv")], Path("made.json"))
    made = json.loads(Path("made.json").read_bytes())
    assert made["made_with_other_versions"] == {"results/data.csv": {"numpy": old}}


def test_where_the_checkout_lies_reruns_nothing():
    folders = [Path("/a/one"), Path('/b/"été"')]
    keys = {orders.rerun_key("f", {"source": at, "caption": at / "a.rst"}, [], [], at) for at in folders}
    assert len(keys) == 1


@pytest.fixture
def code():
    job.run("steps:folder", {}, {}, {"out": "results/code"})
    Path("results/code/.snakemake_timestamp").touch()
    return Path("results/code")


def test_a_result_is_the_workflows_own_only_as_a_job_left_it():
    data, other = Path("results/data.csv"), Path("results/other.csv")
    assert receipts.foreign_files(data) == receipts.foreign_files(other) == []
    shutil.copy(data, other)
    assert receipts.foreign_files(other) == [other]
    data.write_text("edited")
    assert receipts.foreign_files(data) == [data]
    data.unlink()
    assert receipts.foreign_files(data) == []
    data.symlink_to("other.csv")
    assert receipts.foreign_files(data) == [data]
    data.unlink()
    data.mkdir()
    (data / "mine").touch()
    assert receipts.foreign_files(data) == [data / "mine"]


def test_a_users_file_in_a_folder_of_results_is_named(code):
    assert receipts.foreign_files(code) == []
    (code / "a").unlink()  # as when Snakemake is killed while it deletes the folder
    assert receipts.foreign_files(code) == []
    (code / "b").write_text("edited")
    (code / "mine").mkdir()
    (code / "mine/a").write_text("a")
    assert receipts.foreign_files(code) == [code / "b", code / "mine/a"]


def test_the_receipts_of_release_0_1_still_vouch_for_their_results(code):
    for result, digest in ((code, "651df24978740574"), (Path("results/data.csv"), "dd474c8d5d5ecafe")):
        receipt = {"digest": digest, "versions": {}, "inputs": []}
        Path(f"results/receipts/{result.name}.json").write_text(json.dumps(receipt))
        assert receipts.foreign_files(result) == []
    (code / "mine").touch()
    assert receipts.foreign_files(code) == [code]


@pytest.mark.parametrize("text", ["mine", "[]", '{"mine": 1}'])
def test_a_users_file_in_the_place_of_a_receipt_is_named(text):
    Path("results/receipts/table.csv.json").write_text(text)
    with pytest.raises(InputError, match=r"receipts/table\.csv\.json"):
        receipts.foreign_files(Path("results/table.csv"))


@pytest.mark.parametrize(("text", "ours"), [("", True), ("[dkm.d3] 1 of 9", True), ("[cal] notes", False)])
def test_a_log_is_told_from_a_users_file(text, ours):
    Path("dkm.d3.log").write_text(text)
    assert job.is_log(Path("dkm.d3.log")) == ours

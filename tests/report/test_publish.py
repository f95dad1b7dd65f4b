import json
import shutil
import subprocess
from pathlib import Path

import pytest

from halfspaces.errors import InputError
from halfspaces.pipeline import provenance
from halfspaces.pipeline.publish import MAX_BYTES, publish
from halfspaces.pipeline.receipts import write_receipt
from halfspaces.pipeline.verification import verify
from halfspaces.runtime.fingerprint import digest
from halfspaces.runtime.outputs import RECORD

CLAIM = {
    "id": "lemma-9",
    "verdict": "holds",
    "evidence": "proved",
    "proof": {},
    "steps": [],
    "false_variants": [],
}


class Run:
    def __init__(self, root):
        self.table, self.claims = root / "tables" / "t.csv", root / "audit" / "claims.json"
        self.provenance, self.published = root / "provenance.json", root / "published"
        for file, text in ((self.table, "id,x,x_low,x_high\na,2,1,3\n"), (self.claims, json.dumps([CLAIM]))):
            file.parent.mkdir(parents=True)
            file.write_text(text)
        self.configure()

    def configure(self, seed=1, trials=100):
        provenance.record({"seed": seed, "t": {"trials": trials}}, self.table.parent, [], self.provenance)

    def publish(self):
        publish([self.table, self.claims, self.provenance], self.published)

    def compare(self):
        made = provenance.Provenance.model_validate_json(self.provenance.read_bytes())
        return verify(self.published, made, [self.table], self.claims)

    def statuses(self):
        return {item.name: item.status for item in self.compare().items}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = Run(Path("results"))
    assert "nothing is published" in run.compare().summary
    run.publish()
    return run


def test_a_run_is_identical_to_its_own_copy(run):
    assert run.statuses() == {"t": "identical", "verdicts": "identical"}


def test_another_seed_is_judged_and_another_config_is_not(run):
    run.table.write_text("id,x,x_low,x_high\na,3,2,4\n")
    run.configure(seed=2)
    assert run.statuses()["t"] == "within sampling error"
    run.configure(trials=5)
    assert run.statuses() == {"t": "not comparable", "verdicts": "identical"}
    assert "t.trials" in run.compare().summary and "it is within" in run.compare().text()


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "different"),
        ({"versions": {"halfspaces": "0.0"}}, "different"),
        ({"versions": {"numpy": "0.0"}}, "within sampling error"),
        ({"platform": "Linux x86_64 other"}, "within sampling error"),
    ],
)
def test_another_processor_or_library_draws_anew_as_another_seed_does(run, change, status):
    run.table.write_text("id,x,x_low,x_high,labels\na,2,1,3,87\nb,2,1,3,50\n")
    run.provenance.write_text(json.dumps(json.loads(run.provenance.read_text()) | change))
    run.publish()
    run.configure()
    run.table.write_text("id,x,x_low,x_high,labels\na,2,1,3,88\nb,3,2,4,50\n")
    assert run.statuses()["t"] == status
    assert ("This run has" in run.compare().summary) == (status != "different")


def test_a_changed_verdict_is_named(run):
    run.claims.write_text(json.dumps([CLAIM | {"verdict": "refuted"}]))
    assert "verdicts  different: lemma-9.verdict" in run.compare().text()


def test_tables_on_one_side_only(run):
    (run.published / "tables" / "t.csv").rename(run.published / "tables" / "old.csv")
    assert run.statuses() == {"t": "not comparable", "old": "different", "verdicts": "identical"}


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("provenance.json", '{"format": 2}', "format 2, and this code reads 1. Upgrade"),
        ("provenance.json", '{"format": 1}', "damaged"),
        ("provenance.json", "<<<<<<< HEAD", "damaged"),
        ("tables/t.csv", "", "damaged"),
        ("audit/claims.json", "[{}]", "damaged"),
    ],
)
def test_an_unreadable_copy_is_explained(run, file, text, message):
    (run.published / file).write_text(text)
    assert message in run.compare().text()


def contents(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and file.name != RECORD]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def as_in_release_0_1(run):
    """It had receipts, but no record of what was published."""
    for record in list(run.published.rglob(RECORD)):
        record.unlink()
    write_receipt(run.table, run.table, [])


@pytest.mark.parametrize("history", [lambda run: None, as_in_release_0_1])
def test_publishing_drops_a_table_that_is_no_longer_made_and_keeps_the_users_files(run, history):
    history(run)
    mine = {"notes.txt": b"mine", "tables/mine.csv": b"mine", "slides/talk.tex": b"mine"}
    for name, text in mine.items():
        (run.published / name).parent.mkdir(exist_ok=True)
        (run.published / name).write_bytes(text)
    run.table = run.table.rename(run.table.with_name("new.csv"))
    run.configure(seed=2)
    for _ in range(2):
        run.publish()
        ours = ("tables/new.csv", "audit/claims.json", "provenance.json")
        assert contents(run.published) == mine | {name: Path("results", name).read_bytes() for name in ours}


def test_a_fresh_clone_has_no_receipts_and_publishes_again(run):
    run.table.write_text("id,x\na,5\n")
    assert not Path("results/receipts").exists()
    run.publish()
    assert (run.published / "tables/t.csv").read_text() == "id,x\na,5\n"


@pytest.mark.parametrize("published_before", [True, False])
@pytest.mark.parametrize("name", ["tables/t.csv", "provenance.json"])
def test_a_users_file_in_the_way_stops_publishing_and_nothing_changes(run, name, published_before):
    if not published_before:
        shutil.rmtree(run.published)
        (run.published / name).parent.mkdir(parents=True)
    (run.published / name).write_text("mine")
    before = contents(run.published)
    run.claims.write_text("[]")
    with pytest.raises(InputError, match=f"will not replace '{Path(name).name}'"):
        run.publish()
    assert contents(run.published) == before


def test_too_large_a_copy_is_refused_and_the_old_one_kept(run):
    before = digest(run.published)
    run.table.write_bytes(b"0" * MAX_BYTES)
    with pytest.raises(InputError, match=r"largest file is .*t\.csv"):
        run.publish()
    assert digest(run.published) == before


def test_the_commit_is_that_of_the_source_itself(tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "--no-gpg-sign", "-m", "Start"], check=True)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / "table.csv").touch()
    assert provenance.commit_of(tmp_path) == (head, False)
    (tmp_path / "learner.py").touch()
    assert provenance.commit_of(tmp_path) == (head, True)
    assert provenance.commit_of(tmp_path / "results")[0] != head

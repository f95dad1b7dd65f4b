"""The workflow as its users run it, after one whole run of the quick configuration."""

import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest

from halfspaces.audit.settings import Effort
from halfspaces.pipeline.receipts import write_receipt
from halfspaces.runtime import catalog
from halfspaces.runtime.fingerprint import digest
from halfspaces.studies.claims.run import check_claim

ROOT = Path(__file__).parents[2]
PER_LEARNER = ("table1/", "noise/", "problems/", "real_data/", "off_sphere/")


def test_a_fresh_clone_computes_everything_in_a_folder_with_spaces_and_accents(built):
    table = pd.read_csv(built.results / "tables/table1.csv")
    assert set(table["learner"]) == set(catalog.shipped())
    assert {"dim", "epsilon", "trials", "reached", "labels", "samples", "mistakes"} <= set(table)
    assert table["trials"].max() < 10  # the quick run's own, not the published table
    for name in ("table1", "perceptron_lower_bound", "similarity_guarantee"):
        assert all(
            (built.results / f"figures/{name}.{kind}").stat().st_size for kind in ("pdf", "png", "csv")
        )
    verdicts = {c["id"]: c["verdict"] for c in json.loads((built.results / "audit/claims.json").read_bytes())}
    assert (verdicts["lemma-9"], verdicts["lemma-8-as-printed"]) == ("holds", "refuted")
    assert "<math" in (built.results / "claims/lemma-8.html").read_text(encoding="utf-8")


def pages_of(built):
    return [*built.results.glob("*.html"), *built.results.glob("claims/*.html")]


def test_the_pages_fit_the_screen_and_load_offline(built, faults_of):
    pages = [*pages_of(built), built.results / "code/halfspaces.learners.dkm.html"]
    assert {page.name: faults for page in pages if (faults := faults_of(page))} == {}


def test_every_link_leads_somewhere_and_no_markup_is_left_raw(built):
    pages = {page.relative_to(built.results).as_posix(): page.read_text("utf-8") for page in pages_of(built)}
    for name, html in pages.items():
        for file, anchor in re.findall(r'<a href="([^"#:]*)(?:#([^"]*))?"', html):
            assert (built.results / unquote(file)).exists(), (name, file)
            assert not anchor or f' id="{anchor}"' in pages[file], (name, anchor)
        text = re.sub(r"<(script|style|code|pre|math|svg)\b.*?</\1>|<[^>]*>", "", html, flags=re.DOTALL)
        assert re.findall(r".{0,30}[`^].{0,30}", text) == [], name


def test_every_finding_finds_its_numbers(built):
    assert "This run has no table" not in (built.results / "index.html").read_text("utf-8")


def test_a_second_run_does_nothing(built):
    assert "Nothing to be done" in built.snakemake("--cores", "all")


def test_a_moved_checkout_and_another_spelling_of_python_rerun_nothing(moved):
    python = Path(sys.executable).with_name("python" if sys.executable.endswith("3") else "python3")
    assert "Nothing to be done" in moved.start("--dry-run", python=python).communicate()[0]


def test_job_commands_are_short(built):
    plan = built.snakemake("--dry-run", "--forceall", "--printshellcmds")
    assert 0 < max(map(len, re.findall(r"-m halfspaces.pipeline.launch .*", plan))) < 200


def test_simulate_repeats_the_trials_of_table_1(built, capsys):
    from halfspaces.cli import main

    main(["simulate", "dkm", "--dim", "10", "--epsilon", "1e-4", "--trials", "6"])
    labels = [int(line.split(",")[2]) for line in capsys.readouterr().out.splitlines()[1:]]
    table = pd.read_csv(built.results / "tables/table1.csv").set_index(["learner", "dim", "epsilon"])
    assert table.loc[("dkm", 10, 1e-4), "labels"] == pd.Series(labels).median()


def trials_of(jobs):
    return {job for job in jobs if "/" in job}


@pytest.mark.parametrize(
    ("file", "rerun"),
    [
        ("src/halfspaces/learners/qbc.py", {"table1/qbc.d3.0"}),
        ("src/halfspaces/learners/_walks.py", {"table1/qbc.d3.0"}),
        (
            "paper_checks/lemma_11.py",
            {
                "claims/lemma-11",
                "claims/theorem-3",
                "claims/theorem-3-figure-4",
                "claims/theorem-3-whole-run",
            },
        ),
    ],
)
def test_an_edit_reruns_only_what_depends_on_it(built, file, rerun):
    with built.edited(file):
        jobs = built.pending()
    assert trials_of(jobs) == rerun
    assert not [job for job in jobs if job.startswith(("lower_bound", "similarity", "dkm_phases"))]


def test_a_config_key_reruns_only_what_depends_on_it(built):
    jobs = built.pending(overlay="lower_bound: {trials: 1}")
    assert {"lower_bound_trials.d3", "lower_bound_figure"} <= jobs
    assert {job for job in jobs if not job.startswith("lower_bound")} <= {
        "provenance",
        "compare",
        "report_page",
    }


def test_one_core_other_splits_of_the_trials_and_kill_9_change_no_byte(built, fresh, monkeypatch):
    rows = re.search(r"^  rows:\n(    - .*\n)+", (ROOT / "config/quick.yaml").read_text("utf-8"), re.M)[0]
    overlay = "table1:\n" + rows.replace("jobs: 2", "jobs: 3")
    # The claims are checked here, all in one process, which later tests need anyway.
    monkeypatch.chdir(fresh.folder)
    (records := Path("results/audit/claims")).mkdir(parents=True)
    for claim in json.loads((built.results / "audit/claims.json").read_bytes()):
        record = records / f"{claim['id']}.json"
        check_claim(claim["id"], claim["seed"], Effort(**claim["effort"]), record)
        write_receipt(record, record, inputs=[])
    process = fresh.start("--cores", "1", overlay=overlay)
    for line in process.stdout:
        if re.match(r"(\d+) of \d+ steps", line) and int(line.split()[0]) >= 5:
            break
    while not list(fresh.results.glob(".partial/*")):  # until a job is at work
        assert process.poll() is None
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()

    fresh.snakemake("--unlock")
    theirs = built.outputs()
    fresh.snakemake(*(f"results/{name}" for name in theirs), "--cores", "1", overlay=overlay)
    assert (fresh.results / "data/table1/dkm.d3.2.json").exists()
    ours = fresh.outputs()
    assert len(ours) > 30
    assert [name for name in theirs if ours.get(name) != theirs[name]] == []


def test_the_wheel_reproduces_in_an_empty_folder(built, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "empty").mkdir()
    for folder in ("halfspaces/coq/library", "halfspaces/coq/hints"):
        assert digest(tmp_path / "site" / folder) == digest(ROOT / "src" / folder)
    run = subprocess.run(
        [sys.executable, "-m", "halfspaces", "reproduce", "lower_bound", "--configfile", "config/quick.yaml"],
        cwd=tmp_path / "empty",
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0 and "site/halfspaces/bundle" in run.stderr, run.stderr
    table = "tables/perceptron_lower_bound.csv"
    assert (tmp_path / "empty/results" / table).read_bytes() == built.outputs()[table]


def test_a_users_files_among_the_results_stop_a_forced_run(moved):
    moved.write("code/mine.py", "tables/table1.tex", "logs/compare.log")
    named = "'results/code/mine.py', 'results/logs/compare.log', 'results/tables/table1.tex':"
    assert named in moved.refusal("--forceall")


def test_a_partial_run_withdraws_the_report_and_the_next_remakes_and_publishes_it(moved):
    moved.write("run.html", "published/notes.txt")
    moved.snakemake("results/data/lower_bound_held.txt", "--force")
    assert [page.name for page in moved.results.glob("*.html")] == ["run.html"]
    assert not (moved.results / "provenance.json").exists()

    assert (moved.results / "run.html").read_text() == "mine"
    (moved.results / "run.html").unlink()
    moved.snakemake("all", "publish")
    assert (moved.results / "index.html").exists()
    assert (moved.results / "published/notes.txt").read_text() == "mine"
    table = "tables/table1.csv"
    assert (moved.results / "published" / table).read_bytes() == moved.outputs()[table]

    moved.write(f"published/{table}")
    assert "will not replace 'table1.csv'" in moved.refusal("publish", "--forceall")


def test_a_new_learner_joins_every_comparison_and_a_broken_one_costs_nothing(moved):
    tutorial = (ROOT / "docs/add-a-learner.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(# my_learner.py\n.*?)```", tutorial, re.S)[1]
    (moved.folder / "my_learner.py").write_text(example + "\nimport my_helper\n", encoding="utf-8")
    (moved.folder / "my_helper.py").write_text("")
    (moved.folder / "broken.py").write_text(
        "from halfspaces import Learner\nclass B(Learner):\n    def learn(self, x, y): 1 / 0\n"
    )
    overlay = "extra_learners: [my_learner.py]"
    assert trials_of(moved.pending(overlay=overlay)) == {
        f"{job}my-learner" + ".d3.0" * (job == "table1/") for job in PER_LEARNER
    }

    output = moved.snakemake(
        "table1", "robustness", overlay="extra_learners: [my_learner.py, broken.py]", status=1
    )
    assert "learner 'broken' (broken.py, line 3) raised ZeroDivisionError" in output
    for name in ("tables/table1", "figures/table1", "figures/noise"):
        assert {"my-learner", "dkm"} <= set(pd.read_csv(moved.results / f"{name}.csv")["learner"])
    assert "raised an error" in (moved.results / "tables/table1_learners.md").read_text(encoding="utf-8")

    before = moved.pending(overlay=overlay)
    with moved.edited("my_helper.py"):
        assert moved.pending(overlay=overlay) - before >= {"table1/my-learner.d3.0", "noise/my-learner"}

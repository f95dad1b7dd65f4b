"""What the workflow does in a clone that has no results yet."""

import json
import re
import sys
from pathlib import Path

import pytest


def test_the_workflow_passes_the_linter(fresh):
    assert "good condition" in fresh.snakemake("--lint", "text")


@pytest.mark.parametrize(
    ("overlay", "cause"),
    [
        ("tabel1: {}", "unknown config key 'tabel1'"),
        ("table1: {default: {dims: [1]}}", "'table1.default.dims.0' is 1"),
        ("table1: {default: {epsilon: 1e-13}}", "at least 1e-12"),
        ("table1: {rows: [{learner: dmk}]}", "unknown learner 'dmk'"),
        ("seed: 1\nseed: 2", "'seed' is given twice"),
        ("extra_learners: [absent.py]", "'absent.py' does not exist"),
    ],
)
def test_bad_config_gets_one_line_before_any_work(fresh, overlay, cause):
    assert cause in fresh.refusal(overlay=overlay)


def test_a_users_files_in_the_way_get_one_line_before_any_work(fresh):
    # A page, a log, a file where a folder is needed, and two that Snakemake would take for finished results.
    fresh.write("index.html", "logs/claims/eq-3.log", "figures", "code/mine.py", "audit/claims/eq-2.json")
    named = ["audit/claims/eq-2.json", "code", "figures", "index.html", "logs/claims/eq-3.log"]
    assert ", ".join(f"'results/{name}'" for name in named) + ":" in fresh.refusal()


@pytest.mark.parametrize("option", ["--delete-all-output", "--no-hooks"])
def test_no_option_of_snakemake_deletes_a_users_file(fresh, option):
    fresh.write("index.html")
    assert "will not replace 'results/index.html'" in fresh.refusal(option)


def test_a_users_files_that_are_not_in_the_way_stop_nothing(fresh):
    mine = ["index.html", "comparison.txt", "code/mine.py", "audit/claims/mine.json"]
    fresh.write(*mine)
    fresh.snakemake("results/audit/claims/eq-2.json")
    assert (fresh.results / "audit/claims/eq-2.json").exists()
    assert [(fresh.results / name).read_text() for name in mine] == ["mine"] * len(mine)


def test_installing_coq_or_editing_its_library_redoes_only_the_replay(coq, fresh):
    target, path = "results/audit/coq/eq-3.json", fresh.environment["PATH"]
    fresh.environment["PATH"] = str(Path(sys.executable).parent)
    fresh.snakemake(target)
    assert json.loads((fresh.folder / target).read_bytes())["proof"]["coq"].get("run") != "this"
    fresh.environment["PATH"] = path
    assert re.findall(r"log: results/logs/(\S+)\.log", fresh.snakemake(target)) == ["coq/eq-3"]
    assert "z3 and Coq checked" in (fresh.folder / target).read_text("utf-8")
    assert "Nothing to be done" in fresh.snakemake(target, "--dry-run")
    with fresh.edited("src/halfspaces/coq/library/Laws.v"):
        assert {"coq/eq-3", "claims/eq-3"} & fresh.pending(overlay="audit: {coq: true}") == {"coq/eq-3"}


def test_table_1_for_one_learner_plans_only_what_its_row_needs(fresh):
    plan = fresh.snakemake("table1", "--dry-run", overlay="table1: {learners: [qbc]}")
    jobs = set(re.findall(r"log: results/logs/(\S+)\.log", plan))
    assert jobs == {"table1/qbc.d3.0", "table1_tables", "table1_figure", "table1_learners_ran"}

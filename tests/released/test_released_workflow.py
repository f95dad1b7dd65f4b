"""The configs and the published results that older commits stored still open."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

from halfspaces.pipeline.config import load_config
from halfspaces.pipeline.overlays import check_overlay
from halfspaces.pipeline.provenance import Provenance
from halfspaces.pipeline.verification import verify

ROOT = Path(__file__).parents[2]
FIXTURES = Path(__file__).parent / "fixtures"
COMMITS = ["9459174", "75bd53a"]
TARGETS = ["all", "table1", "robustness", "lower_bound", "real_data", "similarity", "audit", "publish"]


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize(
    "names", [["config"], ["quick"], ["large"], ["config", "quick"], ["config", "large"]]
)
def test_a_config_is_accepted(commit, names):
    """Snakemake lays the files that it is given over today's config."""
    values = yaml.safe_load((ROOT / "config" / "config.yaml").read_bytes())
    for file in (FIXTURES / commit / "config" / f"{name}.yaml" for name in names):
        check_overlay(file)
        update_config(values, yaml.safe_load(file.read_bytes()))
    assert load_config(values).seed == values["seed"]


@pytest.mark.parametrize("commit", COMMITS)
def test_the_targets_are_planned_from_a_config_with_an_own_learner(commit, tmp_path):
    (tmp_path / "my_learner.py").write_bytes((FIXTURES / "my_learner.py").read_bytes())
    (tmp_path / "mine.yaml").write_text("extra_learners: [my_learner.py]\n")
    configs = [FIXTURES / commit / "config" / name for name in ("config.yaml", "quick.yaml")]
    options = ["--configfile", *configs, "mine.yaml", "--config", "seed=7", "--cores", "all", "--dry-run"]
    command = [sys.executable, "-m", "halfspaces", "reproduce", *TARGETS, *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)
    plan = done.stdout + done.stderr
    assert done.returncode == 0, plan[-3000:]
    for expected in ["my-learner", "results/index.html", "results/audit/claims.json", "audit/errata.md"]:
        assert expected in plan


def verified(published, run):
    current = Provenance.model_validate_json((run / "provenance.json").read_bytes())
    return verify(published, current, sorted(run.glob("tables/*.csv")), run / "audit" / "claims.json")


@pytest.mark.parametrize("commit", COMMITS)
def test_published_results_judge_a_run(commit, tmp_path):
    """The run is a copy of them, in which one number is then changed."""
    published = FIXTURES / commit / "published"
    run = shutil.copytree(published, tmp_path / "run")
    assert [item.status for item in verified(published, run).items] == ["identical"] * 4
    table = pd.read_csv(file := run / "tables" / "goodness_predicts.csv")
    table.assign(correlation=99.0, low=98.0, high=100.0).to_csv(file, index=False)
    assert [item.status for item in verified(published, run).items] == ["different", *["identical"] * 3]


@pytest.mark.parametrize("commit", COMMITS)
def test_published_results_are_set_beside_todays(commit):
    verification = verified(FIXTURES / commit / "published", ROOT / "results" / "published")
    reasons = {item.name: item.reason for item in verification.items}
    stored = [table.stem for table in (FIXTURES / commit).glob("published/tables/*.csv")]
    assert verification.published.seed == 2009
    assert not any(re.search("damaged|not published", reasons[name]) for name in [*stored, "verdicts"]), (
        reasons
    )


@pytest.mark.parametrize(
    "path", ["config/config.yaml", "config/quick.yaml", "config/large.yaml", "profiles/slurm"]
)
def test_paths_named_in_commands_exist(path):
    assert (ROOT / path).exists()

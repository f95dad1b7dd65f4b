"""The configs and the published results that older commits stored still open."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from halfspaces.pipeline.config import load_config
from halfspaces.pipeline.overlays import check_overlay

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


@pytest.mark.parametrize(
    "path", ["config/config.yaml", "config/quick.yaml", "config/large.yaml", "profiles/slurm"]
)
def test_paths_named_in_commands_exist(path):
    assert (ROOT / path).exists()

from pathlib import Path

import pytest
import yaml

from halfspaces.errors import InputError
from halfspaces.pipeline.config import load_config
from halfspaces.pipeline.overlays import check_overlay

CONFIGS = Path(__file__).parents[2] / "config"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("noise: {trials: 2}\nseed: 1\nnoise: {labels: 9}", "lines 1 and 3: 'noise' is given twice"),
        ("table1:\n  rows: [{trials: 1, trials: 2}]", "'trials' is given twice"),
        ("csv: [{positive: yes}]", 'reads yes as True; write positive: "yes"'),
        ("csv: [{ignore: [id, No]}]", "reads No as False"),
        ("csv: [{keep: [dose, on]}]", "reads on as True"),
        ("csv: [{label: 010}]", "reads 010 as 8"),
    ],
)
def test_what_yaml_would_misread_is_refused(tmp_path, text, cause):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        check_overlay(tmp_path / "mine.yaml")


def test_quoted_text_booleans_and_merged_rows_are_accepted(tmp_path):
    (tmp_path / "mine.yaml").write_text("compile: no\ncsv: [{positive: 'yes'}, {positive: true, label: 4}]")
    assert [check_overlay(file) for file in (tmp_path / "mine.yaml", CONFIGS / "config.yaml")] == [None] * 2


@pytest.mark.parametrize(
    ("section", "change", "cause"),
    [
        ("lower_bound", {"trials": "1e9"}, r"'lower_bound.trials': 1,000,000,000 trials are too many"),
        ("noise", {"tuning_trials": 10**9}, "too many"),
    ],
)
def test_a_value_that_cannot_work_is_named(section, change, cause):
    values = yaml.safe_load((CONFIGS / "config.yaml").read_bytes())
    values[section] |= change
    with pytest.raises(InputError, match=cause):
        load_config(values)

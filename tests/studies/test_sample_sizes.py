"""Every interval of the full run rests on at least ten trials."""

from pathlib import Path

import pytest
import yaml

CONFIG = yaml.safe_load((Path(__file__).parents[2] / "config" / "config.yaml").read_bytes())


def counts(value, path):
    """The numbers of reported trials. Those of tuning are behind no interval."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from counts(inner, (*path, key))
    elif {"trials", "hinge_trials", "draws", "runs"} & set(path):
        yield path, value


@pytest.mark.parametrize(
    "section", ["literature", "lower_bound", "real_data", "similarity", "guarantee", "audit"]
)
def test_each_study_has_ten_trials(section):
    found = dict(counts(CONFIG[section], ()))
    assert found and {path: count for path, count in found.items() if count < 10} == {}

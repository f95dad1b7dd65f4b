import math

import numpy as np
import pandas as pd
import pytest

from halfspaces.learners.uncertainty import Uncertainty
from halfspaces.report.finding import NotConfirmed, NotMeasured, Results
from halfspaces.report.formats import read_table
from halfspaces.stats.seeds import generator
from halfspaces.studies.literature import (
    MEASUREMENTS,
    against_gonen,
    labels_until_no_error,
    octahedron,
    repeat,
    run,
    write,
)


def test_the_octahedron_has_one_positive_face_and_its_vertices():
    points, labels = octahedron(10, generator(0))
    positive = points[labels > 0, :-1]
    assert points.shape == (1044, 11) and len(np.unique(points, axis=0)) == 1044
    assert sorted(np.count_nonzero(positive, axis=1)) == [1] * 10 + [10]


@pytest.mark.parametrize("published", MEASUREMENTS[:5], ids=lambda published: published.method)
def test_every_learner_fits_the_whole_octahedron(published):
    assert 11 <= repeat(published, 0, 0, plain=True) <= min(4 * published.value, 1044)


def test_a_learner_that_stops_asking_is_censored():
    points, labels = octahedron(10, generator(0))
    assert labels_until_no_error(Uncertainty(11, generator(0), widen=False), points, labels) == math.inf


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([40, 50, 60, 70, 80, 90], "within a factor of 2"),
        ([40, 50, 60, 70, 80, 110], "undecided"),
        ([50, 50, 50], "undecided"),
        ([101] * 6, "off by a factor over 2"),
        ([24] * 6, "off by a factor over 2"),
        ([math.inf] * 6, "off by a factor over 2"),
    ],
)
def test_the_verdict_follows_the_interval(values, verdict, tmp_path):
    """QBC's published value is 50. ALuMA's row is far off, but is not judged."""
    rows = [("octahedron", "QBC", value) for value in values] + [("octahedron", "ALuMA", 1000)] * 6
    write(pd.DataFrame(rows, columns=["task", "method", "value"]), [tmp_path / "t.csv", tmp_path / "t.md"])
    verdicts = read_table(tmp_path / "t.csv").query("trials > 0").set_index("method").verdict
    assert verdicts.to_dict() == {"QBC": verdict, "ALuMA": "not judged"}
    assert ("6 of 6 censored" in (tmp_path / "t.md").read_text("utf-8")) == (math.inf in values)


def test_a_near_miss_is_given_as_a_ratio_and_is_not_called_reproduced(tmp_path):
    trials = pd.DataFrame({"task": "octahedron", "method": "ERM", "value": [690, 700, 741, 741, 800, 849]})
    write(trials, [tmp_path / "t.csv", tmp_path / "t.md"])
    shown = (tmp_path / "t.md").read_text("utf-8")
    found = against_gonen(Results({"literature": tmp_path / "t.csv"}, []))
    assert "0.74 [0.68, 0.84]" in shown and "reproduced" not in shown
    assert found.verdict == "empirical" and "0.735 times" in found.text

    write(trials.assign(value=trials.value / 1.5), [tmp_path / "t.csv"])
    with pytest.raises(NotConfirmed):
        against_gonen(Results({"literature": tmp_path / "t.csv"}, []))


def test_no_trials_are_not_measured(tmp_path):
    run({"octahedron": 0}, 0, True, tmp_path / "trials.csv", [tmp_path / "t.csv"])
    assert set(read_table(tmp_path / "t.csv").verdict) == {"not measured"}
    with pytest.raises(NotMeasured):
        against_gonen(Results({"literature": tmp_path / "t.csv"}, []))

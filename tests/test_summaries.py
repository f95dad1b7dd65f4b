"""From trials to table cells: intervals, censoring, tuning and escaping."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from halfspaces.report.formats import markdown, number, save_csv, tex
from halfspaces.stats import intervals
from halfspaces.studies.lower_bound.run import by_window


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [(99.6, 2, "100"), (99.96, 3, "100"), (99.4, 2, "99"), (1234.4, 3, "1,234"), (99_999.7, 3, "1e5")],
)
def test_a_number_that_rounds_up_keeps_its_form(value, digits, text):
    assert number(value, digits) == text


def test_the_interval_of_a_share_is_exact():
    assert intervals.share(7, 20)[1:] == pytest.approx(stats.binomtest(7, 20).proportion_ci())


@pytest.mark.parametrize("n", [6, 20, 101])
def test_the_interval_of_a_median_covers(n):
    samples = np.random.default_rng(0).standard_cauchy((2000, n))
    assert 0.94 < np.mean([low < 0 < high for _, low, high in map(intervals.median, samples)]) < 0.98


@pytest.mark.parametrize(
    ("won", "lost", "outcome"), [(0, 0, 0), (5, 0, 0), (6, 0, 1), (2, 10, -1), (3, 10, 0)]
)
def test_the_sign_test_is_two_sided_and_exact(won, lost, outcome):
    assert intervals.sign_test(won, lost) == outcome


@pytest.mark.parametrize(("theta", "violations"), [([1, 0.01, 0.5], 0), ([1, 0.01, 0.009], 1)])
def test_a_lucky_hit_breaks_lemma_5_only_if_it_is_kept(theta, violations):
    [window] = by_window(np.array(theta), np.ones(3))
    assert (window["below_envelope"], window["violations"]) == (1, violations)


def test_text_stays_text(tmp_path):
    assert tex(r"\input{a}_1 & 5%") == r"\textbackslash{}input\{a\}\_1 \& 5\%"
    assert markdown("<b>|*") == r"\<b\>\|\*"
    save_csv(pd.DataFrame({"name": ["=1+1", "-2"]}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "name\n'=1+1\n-2\n"

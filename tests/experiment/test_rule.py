"""The verdict rule, on invented counts whose growth is known."""

import numpy as np
import pandas as pd
import pytest

from halfspaces.errors import InputError
from halfspaces.experiment.bounds import read_bound
from halfspaces.experiment.needed import crossings, needed, resamples
from halfspaces.experiment.summary import Cell, ratio
from halfspaces.experiment.verdict import Series, judge, power

SHORT, LONG = 1 / np.array([3e-2, 1e-2, 3e-3, 1e-3]), 10.0 ** np.arange(2, 11)
DIMS, MANY_DIMS = np.array([3.0, 10, 30]), np.array([3.0, 10, 30, 100, 300, 1000])


def series(x, grows, logs, spread=0.1, trials=100, seed=0):
    """Trials that scatter about x^grows · log^logs."""
    rng = np.random.default_rng(seed)
    x, log = (x - 1, np.log(x)) if x[0] == 3 else (x, np.log(x))
    typical = 7 * x**grows * log**logs
    scattered = [rng.lognormal(np.log(count), spread, (trials, 1)) for count in typical]
    counts = [needed(own, resamples(trials, rng)) for own in scattered]
    return Series(x, log, np.column_stack(counts), trials)


@pytest.mark.parametrize(
    ("x", "true", "claimed", "verdict"),
    [
        (SHORT, (2, 0), (2, 0), "agrees"),
        (SHORT, (1, 0), (2, 0), "agrees"),
        (SHORT, (3, 0), (2, 0), "exceeds"),
        (SHORT, (2.5, 0), (2, 0), "exceeds"),
        (SHORT, (1, 1), (1, 1), "agrees"),
        (SHORT, (1, 1), (0, 2), "exceeds"),
        (LONG, (0, 1), (0, 1), "agrees"),
        (LONG, (0, 2), (0, 2), "agrees"),
        (LONG, (0, 1), (0, 2), "agrees"),
        (LONG, (0, 2), (0, 1), "exceeds"),
        (LONG, (0, 1.45), (0, 1), "undecided"),
        (LONG, (1, 2), (1, 1), "undecided"),
        (LONG, (0.2, 1), (0, 1), "exceeds"),
        (LONG, (0.5, 0), (0, 1), "exceeds"),
        (DIMS, (1, 0), (1, 0), "agrees"),
        (DIMS, (1, 1), (1, 0), "undecided"),
        (DIMS, (1.5, 0), (1, 0), "exceeds"),
        (DIMS, (1.5, 0), (1.5, 0), "agrees"),
        (MANY_DIMS, (1, 0.5), (1, 0), "agrees"),
        (MANY_DIMS, (1.5, 0), (1, 0), "exceeds"),
        (DIMS[:2], (3, 0), (1, 0), "not measured"),
        (SHORT[:1], (1, 0), (1, 0), "not measured"),
    ],
)
def test_an_upper_bound(x, true, claimed, verdict):
    assert judge(series(x, *true), *claimed) == verdict


@pytest.mark.parametrize(("grows", "verdict"), [(3, "agrees"), (2, "agrees"), (1.59, "exceeds")])
def test_a_lower_bound_is_judged_from_below(grows, verdict):
    assert judge(series(SHORT, grows, 0), 2, from_below=True) == verdict


@pytest.mark.parametrize("x", [SHORT, LONG, DIMS, MANY_DIMS])
def test_a_hidden_logarithm_is_hardly_ever_called_a_breach(x):
    assert [judge(series(x, 1, 1, seed=seed), 1) for seed in range(40)].count("exceeds") <= 3


@pytest.mark.parametrize(("logs", "verdict"), [(1, "agrees"), (2, "exceeds")])
@pytest.mark.parametrize("start", [-0.95, 0, 20])
def test_a_start_up_cost_changes_no_verdict_on_a_logarithm(start, logs, verdict):
    plain = series(LONG, 0, logs, spread=0.01)
    assert judge(plain._replace(counts=plain.counts + start * plain.counts[0, 0]), 0, 1) == verdict


def test_a_median_that_wavers_is_not_taken_at_its_first_dip():
    assert needed([[10, 11, 50]], np.ones((1, 1), int)) == [49]


def test_scattered_few_or_censored_trials_decide_only_what_they_can():
    assert judge(series(SHORT, 2, 0, spread=3, trials=6), 2) == "undecided"
    assert judge(series(SHORT, 0, 0, trials=5), 2) == "undecided"
    censored = series(SHORT, 2, 0)._replace(censored=True)
    assert [judge(censored, claimed) for claimed in (2, 1)] == ["undecided", "exceeds"]
    assert [judge(censored, claimed, from_below=True) for claimed in (2, 3)] == ["agrees", "undecided"]


def test_the_interval_of_a_power_covers():
    fits = [power(own.x, own.counts) for own in (series(SHORT, 2, 0, 0.5, 20, seed) for seed in range(100))]
    assert sum(low <= 2 <= high for _, low, high in fits) >= 88


def test_a_lucky_visit_does_not_count():
    """The error is 1/√n, except that each trial has one lucky step."""
    steps, trials = np.arange(1.0, 201), []
    for lucky in range(9):
        errors = steps**-0.5
        errors[lucky] = 0
        trials.append(crossings(steps, errors, 0.1))
    assert trials[2] == [3, 4, 100]
    assert needed(trials, np.ones((1, 9), int)) == [100]


def test_the_error_after_a_count_is_the_last_one_at_that_count():
    assert crossings(np.array([1.0, 1, 2, 2]), np.array([0.0, 0.5, 0.5, 0]), 0.1) == [2]


def test_trials_that_miss_are_censored_and_trials_stopped_too_soon_are_not_measured():
    once = np.ones((1, 4), int)
    assert needed([[3], [4], [5], []], once) == [5]
    assert needed([[3], [4], [], []], once) == [np.inf]
    for stopped, expected in [(True, np.nan), (False, 5)]:
        trials = pd.DataFrame({"stopped": stopped, "labels_at_end": [3, 4, 5, 6]})
        cell = Cell("dkm", {}, 3, 0.1, trials, {"labels": needed([[3], [4], [5], [6]], once)})
        assert cell.needed("labels") == pytest.approx([expected], nan_ok=True)


@pytest.mark.parametrize("n", [6, 20])
def test_the_interval_of_a_needed_count_covers(n):
    covered = []
    for counts in np.random.default_rng(0).lognormal(size=(600, n)):
        trials = pd.DataFrame({"labels_crossings": counts[:, None].tolist()})
        _, low, high = Cell("dkm", {}, 3, 0.1, trials, {"labels": [1]}).interval("labels")
        covered.append(low < 1 < high)
    assert np.mean(covered) >= 0.94


def test_a_power_from_censored_resamples_has_an_open_interval():
    counts = np.array([[1, 10], *[[1, 10]] * 90, *[[1, np.inf]] * 10])
    assert power(np.array([1, 10]), counts) == (1, 1, np.inf)


def test_a_ratio_of_censored_counts_is_left_open():
    counts, others = np.array([6, *[6] * 90, *[np.inf] * 10]), np.array([3, *[3] * 90, *[np.inf] * 10])
    assert ratio(counts, others) == (2, 0, np.inf)


@pytest.mark.parametrize(
    ("text", "upper", "lower"),
    [
        ("Õ(dℓ²/ε)", (1, 1, 2), None),
        ("Õ(d^1.5 ℓ)", (1.5, 0, 1), None),
        ("Õ(d/ε³), Ω(1/ε²)", (1, 3, 0), (0, 2, 0)),
        ("O(d log(1/eps))", (1, 0, 1), None),
        ("O(d * log 1/epsilon / eps**2)", (1, 2, 1), None),
        ("O(s log(d) log^2(1/eps))", (0, 0, 2), None),
        ("O(log(d)^2 ln(1/delta))", (0, 0, 0), None),
        ("Theta(sqrt(d) eps^-1)", (0.5, 1, 0), (0.5, 1, 0)),
        ("Õ((d/ε) log 1/ε)", (1, 1, 1), None),
        ("Omega(1)", None, (0, 0, 0)),
        ("O(d log(1/ϵ) µ)", (1, 0, 1), None),
        ("O(d logd log²1/ε loglog(1/eps))", (1, 0, 2), None),
        ("O((d/eps)^2)", (2, 2, 0), None),
        ("O(d^(3/2)/(eps d))", (0.5, 1, 0), None),
        ("O(dlog(d/eps) log(log(1/eps)))", (1, 0, 1), None),
        ("O(√d · (log d + log 1/δ) ln^1.5(1/ε))", (0.5, 0, 1.5), None),
    ],
)
def test_a_bound_is_read_as_powers(text, upper, lower):
    assert [side and side[:3] for side in read_bound(text)[1:]] == [upper, lower]


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("O(d log(1/eps)/(1-2 eta)^2)", {"1 - 2*eta": -2}),
        ("Õ(dℓ/(1−2η)²)", {"1 - 2*eta": -2}),
        ("O(d (1 - 2*rate)**-2 log(1/eps))", {"1 - 2*rate": -2}),
        ("O(d log(1/eps) / (gamma^2 lambda))", {"gamma": -2, "λ": -1}),
        ("O(labels_per_dim d log(1/eps) log(1/(1-2eta)))", {"labels_per_dim": 1}),
    ],
)
def test_a_bound_may_hold_settings(text, others):
    powers = read_bound(text).upper
    assert powers[:3] == (1, 0, 1)
    assert {str(base): power for base, power in powers.others.items()} == others


@pytest.mark.parametrize(
    "text",
    [
        "d/eps",
        "O(d + 1/eps)",
        "O(d/esp)",
        "O(2^d)",
        "O(eps^alpha)",
        "O(exp(d))",
        "O(kd log(1/eps))",
        "O(1/deps)",
        "O(exit(1))",
        "O(d.name)",
        "O(d/)",
        "O(log)",
        "O((d)",
        "",
    ],
)
def test_a_bound_that_is_no_product_is_refused(text):
    with pytest.raises(InputError, match="cannot read the bound"):
        read_bound(text)

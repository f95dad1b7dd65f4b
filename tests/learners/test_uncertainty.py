import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from halfspaces.geometry.sphere import information_floor, unit
from halfspaces.learners.uncertainty import Uncertainty
from halfspaces.runtime.catalog import problem_class
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.seeds import generator


def ends(count, dim, *epsilons, labels=1000, noise=Noise(), **settings):  # noqa: B008
    for index in range(count):
        learner, rng = Uncertainty(dim, generator(0), **settings), generator(0, "test", dim, index)
        yield from run_trial(learner, rng, epsilons, budget=Budget(labels=labels), noise=noise).outcomes


@pytest.mark.parametrize(("count", "dim", "C"), [(200, 5, 100), (60, 785, 10), (40, 3, 1e4)])
def test_its_fit_is_scikit_learns(count, dim, C):
    rng = generator(0, "fit")
    points = unit(rng.standard_normal((count, dim)))
    labels = np.sign(points[:, 0] + 0.2 * rng.standard_normal(count))
    learner = Uncertainty(dim, rng, C=C, growth=0)
    for x, y in zip(points, labels, strict=True):
        learner.learn(x, y)
    [expected] = LogisticRegression(fit_intercept=False, tol=1e-10).fit(points, labels, sample_weight=C).coef_
    assert np.linalg.norm(learner.v - expected) < 1e-3 * np.linalg.norm(expected)


def test_it_is_a_strong_baseline():
    outcomes = list(ends(30, 10, 1e-4, 1e-12))
    assert all(end.reached for end in outcomes)
    for epsilon in (1e-4, 1e-12):
        labels = [end.labels for end in outcomes if end.epsilon == epsilon]
        assert np.median(labels) < 1.1 * information_floor(10, epsilon)


def test_a_fixed_penalty_stalls_it():
    assert not any(end.reached for end in ends(3, 10, 1e-8, growth=0))


@pytest.mark.parametrize("model", ["flips", "boundary", "adversarial"])
def test_it_learns_under_noise(model):
    outcomes = ends(
        5,
        10,
        0,
        labels=500,
        noise=problem_class(model)(10, np.random.default_rng(0), 0.05).noise,
        C=10,
        growth=1,
        width=1,
    )
    assert np.median([end.error for end in outcomes]) < 0.02


@pytest.mark.parametrize("dim", [2, 10])
@pytest.mark.parametrize("rate", [0, 0.1, 0.49])
def test_the_defaults_stay_finite_past_rounding_error_and_under_noise(dim, rate):
    assert all(0 <= end.error <= 1 for end in ends(2, dim, 0, labels=600, noise=Noise(rate)))


def test_contradictory_labels_leave_it_asking():
    learner, x = Uncertainty(3, generator(0)), np.eye(3)[0]
    for y in [1.0, -1.0] * 5:
        learner.learn(x, y)
    assert abs(learner.v @ x) < 0.01
    assert learner.asks(x)
    assert learner.band == 1

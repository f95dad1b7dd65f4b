import pickle

import numpy as np
import pytest
from scipy import integrate, stats

from halfspaces.errors import InputError
from halfspaces.estimators.scan import scan
from halfspaces.geometry.sphere import angle, information_floor, unit
from halfspaces.learners._propagation import tilted_moments
from halfspaces.learners.bayes_point import BayesPoint
from halfspaces.runtime.catalog import checked_settings, problem_class
from halfspaces.simulator.draws import point_at_margin
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.seeds import generator

TOLERANT = {"noise": 0.1, "softness": 0.3, "width": 0.5}


def trials(count, dim, epsilons, labels=2000, flips=Noise(), **settings):  # noqa: B008
    for index in range(count):
        learner, rng = BayesPoint(dim, generator(0), **settings), generator(0, "test", dim, index)
        budget = Budget(labels=labels, draws=20 * labels)
        yield run_trial(learner, rng, epsilons, budget=budget, noise=flips).outcomes


@pytest.mark.parametrize(("dim", "count"), [(2, 30), (10, 100), (30, 15)])
def test_labels_are_within_15_percent_of_the_information_floor(dim, count):
    for outcomes in zip(*trials(count, dim, [1e-4, 1e-8, 1e-12]), strict=True):
        assert all(outcome.reached for outcome in outcomes)
        ratio = np.median([outcome.labels for outcome in outcomes]) / information_floor(
            dim, outcomes[0].epsilon
        )
        assert 0.9 < ratio < 1.15  # far below the floor, it would be seeing something besides labels


@pytest.mark.parametrize(("mean", "noise", "softness"), [(0.3, 0, 1e-9), (-2, 0, 0.5), (-1, 0.2, 0.1)])
def test_tilted_moments_equal_the_integrals(mean, noise, softness):
    def moment(power):
        def integrand(f):
            return (
                f**power
                * stats.norm.pdf(f, mean, 1.5)
                * (noise + (1 - 2 * noise) * stats.norm.cdf(f / softness))
            )

        return integrate.quad(integrand, -20, 20, points=[0])[0]

    first, second = moment(1) / moment(0), moment(2) / moment(0)
    assert tilted_moments(mean, 1.5**2, noise, softness) == pytest.approx((first, second - first**2))


def test_it_finds_the_centre_of_mass_that_rejection_sampling_finds():
    rng = generator(0, "centre")
    points, candidates = unit(rng.standard_normal((8, 4))), rng.standard_normal((400_000, 4))
    labels, learner = np.sign(points[:, 0]), BayesPoint(4, rng)
    for x, y in zip(points, labels, strict=True):
        learner.learn(x, y)
    version_space = candidates[(candidates @ points.T * labels > 0).all(axis=1)]
    assert angle(learner.v, version_space.mean(axis=0)) < 0.03 < angle(labels @ points, learner.v)


def test_memory_does_not_grow_with_the_stream():
    def size_after(labels):
        learner = BayesPoint(5, generator(0), **TOLERANT)
        run_trial(learner, generator(1), [0], budget=Budget(labels=labels), noise=Noise(0.1))
        return len(pickle.dumps(learner))

    assert size_after(3000) == size_after(30)


@pytest.mark.parametrize(
    ("model", "settings", "error"),
    [("flips", {"noise": 0.2}, 1e-12), ("boundary", {"noise": 0.2}, 1e-12), ("adversarial", TOLERANT, 0.05)],
)
def test_it_tolerates_noise_when_told_to(model, settings, error):
    assert all(
        end.reached
        for [end] in trials(
            20, 10, [error], flips=problem_class(model)(10, np.random.default_rng(0), 0.1).noise, **settings
        )
    )


def test_a_posterior_that_has_lost_the_target_reopens():
    """After 150 labels the target moves by 30 times the posterior's spread."""
    learner, rng, target = BayesPoint(5, generator(0), noise=0.2), generator(1), np.eye(5)[0]
    run_trial(learner, rng, [0], budget=Budget(labels=150), target=target)
    target[1] = 30 * learner.widest / np.linalg.norm(learner.v)
    for _ in range(600):
        x = point_at_margin(rng, unit(learner.v), 0.0)
        learner.learn(x, np.sign(x @ target))
    assert angle(learner.v, target) < 1e-4 * target[1]


@pytest.mark.parametrize("dim", [2, 10])
@pytest.mark.parametrize("rate", [0, 0.1, 0.49])
def test_the_defaults_stay_finite_past_rounding_error_and_under_noise(dim, rate):
    assert all(0 <= end.error <= 1 for [end] in trials(3, dim, [0], labels=1500, flips=Noise(rate)))


def test_wrong_labels_do_not_turn_it_to_the_opposite_of_the_target():
    runs = trials(60, 3, [1e-12], labels=600, flips=Noise(0.1), noise=0.1, width=0.5)
    assert max(end.error for [end] in runs) < 1e-6


def test_contradictory_labels_leave_it_able_to_learn():
    learner, (x, other) = BayesPoint(3, generator(0), **TOLERANT), np.eye(3)[:2]
    for y in [1.0, -1.0] * 50:
        learner.learn(x, y)
    assert learner.asks(other)
    learner.learn(other, -1.0)
    assert angle(learner.v, -other) < 0.2


def test_a_pickled_copy_goes_on_identically():
    points = unit(generator(0).standard_normal((20_000, 6)))
    labels, learner = np.sign(points[:, 0]), BayesPoint(6, generator(0), memory=2)
    list(scan(learner, points[:2000], labels.item))
    copy = pickle.loads(pickle.dumps(learner))
    asked = [list(scan(each, points[2000:], labels[2000:].item, started=True)) for each in (learner, copy)]
    assert asked[0] == asked[1] != []
    assert np.array_equal(learner.v, copy.v)


def test_in_785_dimensions_it_stores_only_the_span_of_its_labels():
    rng = generator(0, "wide")
    labels = rng.choice([-1.0, 1.0], 1000)
    points = unit(rng.standard_normal((1000, 785)) + 0.25 * labels[:, None])
    learner = BayesPoint(785, rng, **TOLERANT)
    asked = list(scan(learner, points, labels.item))
    assert np.mean(np.sign(points @ learner.v) == labels) > 0.99
    assert len(pickle.dumps(learner)) < 2 * 8 * 785 * (len(asked) + 1) < 8 * 785**2


@pytest.mark.parametrize("setting", [{"noise": 0.5}, {"width": 0}, {"softness": -1}, {"memory": 0}])
def test_senseless_settings_are_refused(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        checked_settings(BayesPoint, setting)

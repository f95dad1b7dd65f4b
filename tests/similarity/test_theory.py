"""The planted problem is what it says, and the learners keep their bounds."""

import numpy as np
import pytest

from halfspaces import goodness
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.named import NAMED, Named, shift_distance, squared_distance
from halfspaces.similarity.perceptron import Perceptron, kernel_perceptron
from halfspaces.similarity.planted import BLANK, Planted
from halfspaces.similarity.sample_sizes import winnow_mistakes
from halfspaces.similarity.winnow import Winnow


@pytest.mark.parametrize(("epsilon", "gamma", "tau"), [(0.02, 0.5, 0.1), (0.1, 1.3, 0.03)])
def test_the_planted_problem_is_indefinite_exactly_good_and_defeats_averaging(epsilon, gamma, tau):
    problem = Planted(epsilon, gamma, tau, positions=16)
    points, y, mass = np.arange(128), problem.y, problem.mass
    K = problem.similarity(points, points)
    assert np.array_equal(K, K.T)
    assert np.linalg.eigvalsh(K)[0] < -1
    assert mass[problem.reasonable & (y > 0)].sum() == pytest.approx(tau)
    gaps = y * (K @ averaging_weights(y, mass * problem.reasonable))
    assert gaps == pytest.approx(gamma * (problem.kind != BLANK))
    assert goodness(K, y, gamma=gamma, tau=tau, sample_weight=mass).epsilon == pytest.approx(epsilon)
    averaging = problem.error(points, averaging_weights(y, mass))
    assert averaging == pytest.approx(epsilon + (1 - 2 * tau - epsilon) / 3)


@pytest.mark.parametrize(("epsilon", "tau"), [(0.2, 0.4), (0.1, 0.45)])
def test_a_planted_problem_may_have_no_decoys(epsilon, tau):
    mass = Planted(epsilon, 1, tau, positions=4).mass
    assert (mass.min(), mass.sum()) == (0, pytest.approx(1))


def test_planted_gaps_equal_the_matrix_product():
    problem, rng = Planted(0.1, 0.7, 0.2, positions=15), np.random.default_rng(0)
    landmarks, weights = problem.draw(rng, 200), rng.normal(size=200)
    expected = problem.y * (problem.similarity(np.arange(120), landmarks) @ weights)
    assert problem.gaps(landmarks, weights) == pytest.approx(expected)


def test_winnow_keeps_its_bound_where_the_perceptron_passes_it():
    features = np.random.default_rng(0).choice([-1.0, 1.0], (1500, 1000))
    y = np.sign(features[:, 0] - features[:, 1] + features[:, 2])
    winnow, perceptron = Winnow(1000, margin=1 / 3), Perceptron(1000)
    winnow.learn(features, y)
    perceptron.learn(features, y)
    assert 0 < winnow.mistakes <= winnow_mistakes(1000, 1 / 3) < perceptron.mistakes


def test_the_kernel_perceptron_is_the_perceptron():
    X = np.random.default_rng(0).normal(size=(100, 5))
    y, perceptron = np.sign(X[:, 0]), Perceptron(5)
    perceptron.learn(X, y)
    assert kernel_perceptron(X @ X.T, y) @ X == pytest.approx(perceptron.weights)


@pytest.mark.parametrize("distance", [shift_distance, NAMED["patches"][0]])
def test_a_shifted_image_matches_itself(distance):
    image = np.pad(np.random.default_rng(0).random((4, 4)), 2)
    A, B = image.reshape(1, -1), np.roll(image, (1, -1), (0, 1)).reshape(1, -1)
    assert distance(A, B) == pytest.approx(0, abs=1e-12)
    assert squared_distance(A, B) > 1


def test_distances_survive_a_large_offset():
    X = np.random.default_rng(0).normal(size=(20, 3))
    near, far = (Named.scaled_to("gaussian", points)(points, points) for points in (X, X + 1e9))
    assert far == pytest.approx(near, abs=1e-5)

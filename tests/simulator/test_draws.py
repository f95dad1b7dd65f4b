import math

import numpy as np
import pytest
from scipy import stats

from halfspaces.geometry.sphere import angle, band_probability, unit
from halfspaces.runtime.catalog import problem_class
from halfspaces.simulator import draws
from halfspaces.simulator.slab_noise import label
from halfspaces.stats.seeds import generator


def pair(dim, theta):
    u, w = np.zeros((2, dim))
    u[0], w[:2] = 1, (math.cos(theta), math.sin(theta))
    return u, w


def mistakes_by_rejection(dim, theta):
    u, w = pair(dim, theta)
    x = unit(generator(0).standard_normal((200_000, dim)))
    return x[(x @ u) * (x @ w) < 0]


@pytest.mark.parametrize(("dim", "theta"), [(2, 0.5), (3, 2.5), (10, 0.3)])
def test_mistaken_points_are_uniform_on_the_error_region(dim, theta):
    rng, expected = generator(1), mistakes_by_rejection(dim, theta)
    drawn = np.array([draws.mistaken_point(rng, *pair(dim, theta), theta) for _ in range(2000)])
    assert all(stats.ks_2samp(drawn[:, i], expected[:, i]).pvalue > 1e-3 for i in (0, 1, -1))


@pytest.mark.parametrize(("dim", "theta", "s"), [(2, 0.5, 0.2), (3, 1.5, 0.4), (10, 0.3, 0.02), (5, 1, 0)])
def test_the_share_of_mistakes_outside_the_band(dim, theta, s):
    outside = np.abs(mistakes_by_rejection(dim, theta) @ pair(dim, theta)[1]) > s
    assert draws.share_outside_band(dim, theta, s) == pytest.approx(outside.mean(), abs=0.01)


@pytest.mark.parametrize(("model", "wrong"), [("flips", 1), ("adversarial", 1), ("boundary", None)])
def test_each_noise_model_flips_its_stated_share(model, wrong):
    rng, u = generator(2), unit(np.arange(1.0, 6))
    noise, points = (
        problem_class(model)(5, np.random.default_rng(0), 0.2).noise,
        unit(rng.standard_normal((30_000, 5))),
    )
    flipped = np.mean([label(rng, u, x, noise) * (u @ x) < 0 for x in points])
    assert flipped == pytest.approx(0.2 * (wrong or band_probability(5, 0.5 / math.sqrt(5)) / 2), rel=0.08)


def test_the_angle_is_accurate_where_arccos_is_not():
    assert angle(*pair(3, 1e-13)) == pytest.approx(1e-13, rel=1e-9, abs=0)

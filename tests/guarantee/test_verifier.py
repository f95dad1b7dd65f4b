"""The trusted code: its arithmetic, its boxes against real vectors, and what it must reject."""

import math
import operator
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from halfspaces.geometry import wedge
from halfspaces.geometry.chain import integrals, law
from halfspaces.geometry.chain.boxes import ACUTE_NODES, ALL_NODES, POWERS, boxes
from halfspaces.geometry.chain.interval import Interval, exact, upper_sum
from halfspaces.geometry.chain.statements import BandIntegrals, Certified, MeanGain
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.geometry.chain.verifier import flaw, suffices
from paper_checks.shared.certified import overstated

NUMBERS = st.floats(-1e6, 1e6)
TEN = next(c for c in CERTIFICATES if (c.dim, c.noise) == (10, 0))


@settings(derandomize=True, deadline=None)
@given(NUMBERS, NUMBERS, st.sampled_from([operator.add, operator.sub, operator.mul]))
def test_an_interval_holds_the_exact_result(a, b, op):
    result = op(exact(a), b)
    assert Fraction(result.low) <= op(Fraction(a), Fraction(b)) <= Fraction(result.high)


@settings(derandomize=True, deadline=None)
@given(st.floats(1e-6, 1e6))
def test_roots_and_inverses_are_enclosed(a):
    root, inverse = exact(a).sqrt(), exact(a).inverse()
    assert Fraction(root.low) ** 2 <= Fraction(a) <= Fraction(root.high) ** 2
    assert Fraction(inverse.low) <= 1 / Fraction(a) <= Fraction(inverse.high)


def test_a_sum_that_cancels_is_still_bounded():
    values, weights = np.array([1e17, 1.0, -1e17]), Interval(np.ones(3), np.ones(3))
    assert values.sum() == 0
    assert upper_sum(values, weights) >= 1
    assert (upper_sum(np.r_[values, 1e17], weights, np.correlate) >= [1, 1]).all()


def distance(cosine):
    return np.sqrt(8 * (1 - cosine) / (3 + cosine))


@cache
def coordinates(dim):
    """Equally likely values of a coordinate on the sphere of one dimension less."""
    return 2 * special.betaincinv(dim / 2 - 1, dim / 2 - 1, (np.arange(2000) + 0.5) / 2000) - 1


def one_label(dim, noise, theta, sigma):
    """The chance of an update and E[x′ⁱ − xⁱ], by reflecting v in a fine grid of equally likely points."""
    band = special.betainc(0.5, (dim - 1) / 2, sigma**2 / dim)
    along = np.sqrt(special.betaincinv(0.5, (dim - 1) / 2, band * (np.arange(500) + 0.5) / 500))[:, None]
    across = coordinates(dim) * np.sqrt(1 - along**2)
    margin = along * math.cos(theta) + across * math.sin(theta)
    update = np.where(margin < 0, 1 - noise, noise)
    before, after = distance(math.cos(theta)) / sigma, distance(math.cos(theta) - 2 * along * margin) / sigma
    chance, means = update.mean(), []
    for _ in range(POWERS):
        means.append(update.mean())
        update *= after
    return before, chance, np.array(means) - chance * before ** np.arange(POWERS)


@pytest.mark.parametrize(("dim", "noise"), [(3, 0.0), (100, 0.0), (3, 0.1), (10, 0.3)])
def test_some_box_holds_each_state(dim, noise):
    states, rng, checked = boxes(dim, noise), np.random.default_rng(dim), 0
    widest = math.pi if noise else math.pi / 2
    angles = [widest, 0.999 * widest, *rng.uniform(0, widest, 5), *10 ** rng.uniform(-3, 0, 8)]
    for theta in angles:
        sigma = 2.0 ** -rng.integers(0, min(10, math.log2(30 / theta)) + 1)
        x, update, change = one_label(dim, noise, theta, sigma)
        if x <= 32:
            holds = (states.x.low <= x) & (x <= states.x.high)
            holds &= (states.update.low <= update + 1e-3) & (update - 1e-3 <= states.update.high)
            holds &= np.all((change - 1e-3 * abs(change))[:, None] <= states.change + 1e-12, axis=0)
            assert holds.any(), (theta, sigma)
            checked += 1
    assert checked >= 12


@pytest.mark.parametrize("certificate", CERTIFICATES, ids=lambda c: f"d={c.dim},eta={c.noise},R={c.patience}")
def test_a_stored_certificate_is_valid_and_cannot_be_stretched(certificate):
    assert flaw(certificate) is None
    faster, hastier, safer = map(flaw, overstated(certificate))
    assert faster == "f does not fall at the rate μ"
    assert hastier is not None
    assert safer == "g grows by more than κ"


@pytest.mark.parametrize(
    "change",
    [
        *({"dim": 100}, {"dim": 2}, {"noise": 0.05}, {"limit": 64}, {"limit": TEN.limit - 1}, {"lam": 3}),
        *({"f_start": 0.9 * TEN.f_start}, {"g_start": 0.9 * TEN.g_start}, {"patience": 40}),
        *({"patience": 10**12}, {"noise": 1e-20}),
        *({name: math.nan} for name in ("mu", "kappa", "lam", "limit", "f_start", "g_start", "noise")),
        *({"f": tuple(c / 2 for c in TEN.f)}, {"f": (*TEN.f[:-1], -1e-9)}, {"g": TEN.g[:-1]}),
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_damaged_certificate_is_rejected(change):
    assert flaw(TEN._replace(**change)) is not None


def test_a_statement_is_confirmed_only_for_its_own_kind_of_certificate():
    assert Certified([TEN], noisy=False).verify()
    assert not Certified([TEN], noisy=True).verify()
    assert not Certified([TEN, TEN._replace(kappa=0.0)], noisy=False).verify()


@pytest.mark.parametrize(("epsilon", "delta"), [(1e-6, 0.1), (1e-100, 0.9), (0.499, 0.02)])
def test_ball_arithmetic_confirms_the_fewest_labels_and_no_fewer(epsilon, delta):
    labels = TEN.labels(epsilon, delta)
    assert suffices(TEN, labels, epsilon, delta)
    assert not suffices(TEN, labels - 1, epsilon, delta)


def test_a_certificate_serves_every_delta_above_its_least():
    least = TEN.least_delta(1e-6)
    assert TEN.labels(1e-6, 1.001 * least)
    assert not TEN.labels(1e-6, 0.999 * least)


@pytest.mark.parametrize("nodes", [ACUTE_NODES, ALL_NODES])
def test_the_nodes_rise(nodes):
    assert np.all(np.diff(nodes) > 0)


TRUE = {"least": "0.65", "most": "0.8", "errs": "0.375", "wide": "1.24", "narrow": "0.1"}


@pytest.mark.parametrize(
    "false",
    [{"least": "0.69"}, {"most": "0.79"}, {"errs": "0.41"}, {"wide": "1.28"}, {"narrow": "0.17"}],
    ids=str,
)
def test_a_false_constant_in_the_integrals_is_rejected(false):
    assert BandIntegrals(**TRUE).verify()
    assert not BandIntegrals(**TRUE | false).verify()


def test_the_mean_gain_is_confirmed_up_to_four_over_pi():
    assert MeanGain("1.2732").verify()
    assert not MeanGain("1.2733").verify()


def test_the_ranges_of_dimension_leave_no_gap():
    for dim in [*range(2, 200), 10**9]:
        inverse = 1 / arb(dim)
        assert any(not (inverse < low or inverse > high) for low, high in integrals.INVERSE_DIMS)


@pytest.mark.parametrize("dim", [2, 3, 5, 13, 1000])
def test_the_integrals_hold_by_an_independent_quadrature(dim):
    for theta in (1e-3, 0.1, 1, math.pi / 2):
        for sigma in (s for s in theta * np.geomspace(0.01, 100, 17).round(9) if s <= 1):
            asked, step = (
                wedge.band(dim, sigma / math.sqrt(dim)),
                law.update(dim, theta, sigma / math.sqrt(dim)),
            )
            assert 0.65 * sigma * dim / (dim + 2) <= asked <= 0.8 * sigma
            assert sigma > theta / 2 or step.chance.sum() >= 0.375
            gain = dim * asked * step.chance @ step.share
            assert sigma < theta / 4 or gain >= min(1.24 * theta / math.pi, 0.1 * sigma)

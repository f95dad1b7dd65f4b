"""The information floor is the bound of `label-lower-bound`, and never more."""

import math
from itertools import product

import mpmath as mp
import pytest
import sympy

from halfspaces.audit import claim_files
from halfspaces.errors import InputError
from halfspaces.geometry.sphere import ORDERS, ROUNDING, information_floor, log_cap

SHAPES = [
    *product([2, 3, 10, 1000, 10**6, 10**18], [1e-100, 1e-4, 0.3, 0.499]),
    *[(10**18, 0.5 - gap) for gap in (1e-16, 1e-9, 4e-9, 5e-9)],  # the formula changes between the last two
]


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(70):
        yield


def exact_cap(d, epsilon):
    """The integral of the angle's density, on panels that widen away from the rim."""
    rim = mp.pi * epsilon
    scale = min(mp.tan(rim) / d, 1 / mp.sqrt(d))
    panels = sorted({max(0, rim - steps * scale) for steps in (0, 1, 2, 4, 8, 16, 32, 64)})
    height = mp.sin(rim)
    area = mp.quad(
        lambda t: (mp.sin(t * rim) / height) ** (d - 2),
        [t / rim for t in panels],
        method="gauss-legendre",
        maxdegree=3,
    )
    return rim * area * height ** (d - 2) / mp.beta(mp.mpf(d - 1) / 2, 0.5)


@pytest.mark.parametrize(("d", "epsilon"), SHAPES)
def test_the_cap_is_accurate_in_every_range(d, epsilon):
    assert log_cap(d, epsilon) == pytest.approx(float(mp.log(exact_cap(d, epsilon))), rel=ROUNDING / 2)


@pytest.mark.parametrize(("d", "epsilon"), [(2, 0.49), (10, 1e-4), (10**18, 1e-100)])
@pytest.mark.parametrize(("delta", "eta"), [(0.5, 0), (0.1, 0.3), (1e-100, 1e-30), (0.99, 0.5 - 1e-16)])
def test_the_floor_is_the_best_case_of_the_claim_s_formula(d, epsilon, delta, eta):
    claim = claim_files.load("label-lower-bound")
    formula = sympy.sympify(claim["least"].replace("B", f"({claim['B']})"))
    least = sympy.lambdify(sympy.symbols("a eta delta cap"), formula, "mpmath")
    cap = exact_cap(d, epsilon)
    proved = max(0, *(least(mp.mpf(a), mp.mpf(repr(eta)), mp.mpf(repr(delta)), cap) for a in ORDERS))
    assert proved * (1 - 1e-7) <= information_floor(d, epsilon, delta, eta) <= proved


def test_without_noise_the_floor_counts_the_nodes_of_a_binary_tree():
    assert information_floor(2, 1 / 2046) == pytest.approx(9)  # 1,023 hypotheses cover half of the circle
    assert information_floor(10, 1e-6) == pytest.approx(165.47, abs=0.01)


def test_with_noise_a_label_is_worth_the_capacity_in_the_limit():
    capacity = 1 + 0.2 * math.log2(0.2) + 0.8 * math.log2(0.8)
    assert information_floor(10**6, 1e-6, 0.1) / information_floor(10**6, 1e-6, 0.1, 0.2) == pytest.approx(
        capacity, rel=1e-3
    )


@pytest.mark.parametrize("outside", [(1, 0.1), (3, 0.5), (3, math.nan), (3, 0.1, 1), (3, 0.1, 0.1, 0.5)])
def test_a_request_outside_the_claim_is_refused(outside):
    with pytest.raises(InputError, match="information floor needs"):
        information_floor(*outside)

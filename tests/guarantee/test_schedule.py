"""The schedule that `guarantee` gives is one that the claim `dkm-scheduled` proves."""

from fractions import Fraction
from itertools import product

import pytest

from halfspaces.audit.points import AtPoint
from halfspaces.geometry.chain import schedule
from paper_checks.dkm_scheduled import BOUND, ENOUGH, claim

REQUESTS = [*product([2, 10, 10**18], [0.0, 0.3, 0.49999999999999994], [0.49, 1e-40], [0.99, 1e-100])]


@pytest.mark.parametrize(("dim", "noise", "epsilon", "delta"), REQUESTS)
def test_it_meets_the_claim_at_nearly_the_least_k(dim, noise, epsilon, delta):
    K, period, halvings = found = schedule.best(dim, noise, epsilon, delta)
    request = {"d": dim, "eta": noise, "epsilon": epsilon, "delta": delta}
    names = {**claim.derived, **{name: Fraction(repr(value)) for name, value in request.items()}}
    at = AtPoint(names | {"K": K})
    assert at.holds(f"N == {period} and H == {halvings} and 1 + H*N == {found.labels}")
    assert at.holds(f"{BOUND} <= delta and 1 <= K <= {ENOUGH}")
    assert AtPoint(names | {"K": 1 + (K - 1) * Fraction(9, 10)}).holds(f"{BOUND} > delta")

"""The library's sample sizes are those of the proved similarity guarantee."""

import math
from itertools import product

import numpy as np
import pytest

from halfspaces.audit.points import AtPoint
from halfspaces.errors import InputError
from halfspaces.similarity.frontier import frontier
from halfspaces.similarity.sample_sizes import plan
from paper_checks import (
    label_complexity,
    many_similarities,
    similarity_guarantee,
    similarity_guarantee_signed,
)
from paper_checks.shared.good_similarity import LABELS, LANDMARKS
from paper_checks.shared.winnow_runs import FIELDS

EXAMPLE = {"epsilon": 0.05, "gamma": 0.5, "tau": 0.1, "excess": 0.05, "delta": 0.1, "similarities": 1}
ENDS = [(0, 1), (1e-6, 2), (1e-13, 0.5), (1e-9, 1), (1e-100, 1), (1, 10**12)]


def variables(request, form="slides"):
    """The theorem's, by its own names."""
    found = plan(**request, form=form)
    names = request | {"e": request["excess"], "J": request["similarities"]}
    return names | {name: getattr(found, field) for name, field in FIELDS.items()}


@pytest.mark.parametrize("values", [EXAMPLE.values(), *product(*ENDS)])
def test_a_plan_meets_every_hypothesis_of_the_theorem(values):
    point = AtPoint(variables(dict(zip(EXAMPLE, values, strict=True))))
    assert {LANDMARKS, LABELS} <= set(similarity_guarantee.claim.hypotheses)
    assert [fact for fact in similarity_guarantee.claim.hypotheses if not point.holds(fact)] == []


@pytest.mark.parametrize("values", [EXAMPLE.values(), *product(ENDS[0], (1e-6, 1), (1e-13, 1), *ENDS[3:])])
def test_a_signed_plan_meets_every_hypothesis_of_the_signed_theorem(values):
    point = AtPoint(variables(dict(zip(EXAMPLE, values, strict=True)), "signed"))
    assert [fact for fact in similarity_guarantee_signed.claim.hypotheses if not point.holds(fact)] == []


@pytest.mark.parametrize(
    ("form", "module", "tau"),
    [("slides", similarity_guarantee, 0.5), ("signed", similarity_guarantee_signed, 1)],
)
def test_every_finite_count_of_the_frontier_is_proved(form, module, tau):
    y = np.resize([1.0, -1.0], 200)
    K, gammas = 0.9 * np.outer(y, y), [1e-6, 0.5, 1 / tau]
    cells = frontier(K, y, gammas=gammas, taus=[1e-12, tau * (1 + 1e-10)], form=form, groups=range(200))
    assert {cell.high + 0.05 < 1 for cell in cells} == {True, False}
    for cell in cells:
        if cell.high + 0.05 >= 1:
            assert cell.landmarks == cell.labels == math.inf
            continue
        request = {"epsilon": cell.high, "gamma": cell.gamma, "tau": min(cell.tau, tau)}
        names = variables(request | {"excess": 0.05, "delta": 0.05, "similarities": 1}, form)
        point = AtPoint(names | {"n": cell.landmarks, "m": cell.labels})
        assert all(map(point.holds, module.claim.hypotheses))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"gamma": 1.1}, "gamma is 1.1"), ({"tau": 1.1}, "tau is 1.1"), ({"form": "sined"}, "sined")],
)
def test_the_signed_form_has_ranges_of_its_own(change, message):
    with pytest.raises(InputError, match=message):
        plan(**EXAMPLE | {"form": "signed"} | change)


@pytest.mark.parametrize(("size", "hypothesis"), [("n", LANDMARKS), ("m", LABELS)])
def test_the_theorem_allows_no_fewer_at_those_parameters(size, hypothesis):
    names = variables(EXAMPLE)
    assert not AtPoint(names | {size: int(0.999 * names[size])}).holds(hypothesis)


@pytest.mark.parametrize(("module", "J"), [(label_complexity, 1), (many_similarities, 1000)])
def test_the_search_beats_the_closed_form(module, J):
    names = variables(EXAMPLE | {"similarities": J})
    request = {name: names[name] for name in ("epsilon", "gamma", "tau", "e", "delta", "J")}
    closed = AtPoint(module.claim.derived | module.claim.parameters | request)
    assert names["n"] < closed["n"] and names["m"] < closed["m"]


def test_the_planned_learner_has_the_planned_rate_and_threshold():
    found = plan(**EXAMPLE)
    winnow = found.winnow(3)
    assert (winnow.rate, winnow.threshold) == pytest.approx((found.rate, found.threshold))
    assert winnow.averaged.tolist() == [0, 0, 0]


@pytest.mark.parametrize("name", EXAMPLE)
@pytest.mark.parametrize("value", [-1, math.nan, math.inf])
def test_a_bad_request_is_refused_by_name(name, value):
    with pytest.raises(InputError, match=f"{name} is {value}, but must be"):
        plan(**EXAMPLE | {name: value})

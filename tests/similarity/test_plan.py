"""The library's sample sizes are those of the proved similarity guarantee."""

import math
from itertools import product

import pytest

from halfspaces.audit.points import AtPoint
from halfspaces.errors import InputError
from halfspaces.similarity.sample_sizes import plan
from paper_checks import label_complexity, many_similarities, similarity_guarantee
from paper_checks.shared.good_similarity import LABELS, LANDMARKS
from paper_checks.shared.winnow_runs import FIELDS

EXAMPLE = {"epsilon": 0.05, "gamma": 0.5, "tau": 0.1, "excess": 0.05, "delta": 0.1, "similarities": 1}
ENDS = [(0, 1), (1e-6, 2), (1e-13, 0.5), (1e-9, 1), (1e-100, 1), (1, 10**12)]


def variables(request):
    """The theorem's, by its own names."""
    found = plan(**request)
    names = request | {"e": request["excess"], "J": request["similarities"]}
    return names | {name: getattr(found, field) for name, field in FIELDS.items()}


@pytest.mark.parametrize("values", [EXAMPLE.values(), *product(*ENDS)])
def test_a_plan_meets_every_hypothesis_of_the_theorem(values):
    point = AtPoint(variables(dict(zip(EXAMPLE, values, strict=True))))
    assert {LANDMARKS, LABELS} <= set(similarity_guarantee.claim.hypotheses)
    assert [fact for fact in similarity_guarantee.claim.hypotheses if not point.holds(fact)] == []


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

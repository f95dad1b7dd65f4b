"""A claim whose hypotheses cannot hold says nothing, and is refused."""

import pytest

from halfspaces.audit import Lemma, Process, Setting, Source, Theorem, facts
from halfspaces.proof import smt

RANDOM = Setting(integers="n", laws="D", points="x", functions="f", draw="x in D")


def theorem(*hypotheses, shows="c > 100", setting=RANDOM):
    return Theorem("trial", Source("notes"), setting, hypotheses=hypotheses, shows=shows)


@pytest.mark.parametrize(
    "hypotheses",
    [
        ["a > 0", "b > 0", "(a + b)*(1/a + 1/b) < 4"],
        ["all(f(t) < f(t + 1) for t in integers)", "f(5) < f(4)"],
        ["all(f(t) > t for t in reals)", "any(f(s) == s for s in reals)"],
        ["P[f(x) > 0] > 1"],
        ["exp(a) <= a"],
        ["surely(abs(f(x)) <= 1)", "E[f(x)] == 3"],
        ["E(f(x, z)**2 for x in D for z in D) < 0"],
        ["3*n == 2"],
        ["surely(f(x) > 2)", "surely(f(x)**2 < 1)"],
        ["all(w@w < 1 for w in sphere(3))"],
        ["E[exp(f(x))] == 0"],
        ["sum(k for k in range(3)) == 4"],
        ["b > 27", "b**(1/3) < 3"],
        ["a > 0", "a**(b + 1) != a*a**b"],
        ["a < pi < a + 1e-9", "a < 3.1415926"],
        ["all(f(t) > t for t in reals)", "all(f(t) < b for t in reals)"],
        ["b > 0", "all(implies(t > 0, b <= t) for t in reals)"],
        ["all(P[f(x) > t] <= 2*exp(-t**2/2) for t in reals)"],
    ],
)
def test_contradictory_hypotheses_are_refused_whether_or_not_they_are_used(hypotheses):
    used, unused = theorem(*hypotheses), theorem(*hypotheses, shows="c == c")
    used.qed(), unused.qed()
    assert not used.verify().chained and "contradict each other" in str(unused.verify().failure)
    implied = theorem(shows=f"implies({' and '.join(hypotheses)}, c == c) and 1 < 2")
    implied.qed()
    assert "nothing meets" in str(implied.verify().failure)


@pytest.mark.parametrize(
    ("described", "is_unbounded"),
    [
        ("P[y - m <= t] == (1 + erf(t/sqrt(2)))/2", True),
        ("implies(t >= 0, P[y > t] == exp(-t))", True),
        ("implies(t >= 1, P[abs(y) >= t] == 1/t**2)", True),
        ("implies(t >= 0, P[abs(y) >= t] <= 2*exp(-t**2))", False),
        ("P[y <= t] == min(1, max(0, t - m))", False),
        ("implies(t >= 1, P[y != 0 and 1/y > t] == 1/t)", False),
    ],
)
def test_a_law_under_a_mean_cannot_be_described_as_unbounded(described, is_unbounded):
    setting = Setting(real_laws="D", draw="y in D")
    for shows, averages in [("E[y**2] >= 0", True), ("P[y > 1] <= P[y > 0]", False)]:
        claim = theorem(f"all({described} for t in reals)", shows=shows, setting=setting)
        claim.average(shows)
        assert claim.verify().chained == (not (is_unbounded and averages))


TAILS = Setting(
    real_laws="D G",
    functions="g",
    integers="n",
    draw="y in D",
    given=["all(implies(s >= 0, P[y > s] == exp(-s)) for s in reals)", "n >= 1"],
)


def marks(claim):
    """What it takes to be bounded. It must be refused, in a line that names D, just if D is among those."""
    checked = claim.verify()
    names = " ".join(sorted(name.label for name in checked.bounded))
    assert "its means take D" in str(checked.failure) if "D" in names else checked.chained
    return names


@pytest.mark.parametrize(
    ("mean", "bounded"),
    [
        ("P(a > b for a in D for b in D)", ""),
        ("E[min(1, max(0, g(y)))]", ""),
        ("E[cos(g(y))]", ""),
        ("E[sum(g(k)*[y > k] for k in range(n))]", ""),
        ("E[g(sin(y))]", "g"),
        ("E(x*[y > x] for y in D for x in G)", "G"),
        ("E(P(y > 1 for y in S) for S in sample(D, n))", ""),
        ("E(P(z < 1 for z in uniform(0, 1 + y**2)) for y in D)", ""),
        ("E[g(y)]", "D g"),
        ("E[min(y, max(0, 1))]", "D"),
        ("E[min(1, max(y, 0))] + E[2**y]", "D"),
        ("E[sum(1 + 0*k for k in range(ceil(y)))]", "D"),
        ("E(z for y in D for z in uniform(0, 1 + y**2))", "D"),
        ("E(E(y for y in S) for S in sample(D, n))", "D S"),
        ("P(E(x*y for y in D) > 1 for x in G)", "D"),
    ],
)
def test_only_what_the_bound_of_a_mean_depends_on_is_taken_to_be_bounded(mean, bounded):
    claim = theorem(shows=f"{mean} < {mean} + 1", setting=TAILS)
    claim.qed()
    assert marks(claim) == bounded


@pytest.mark.parametrize(
    ("kind", "body", "value", "bounded"),
    [
        ("laws", "f(z)", "lambda y: [y > 1] + cos(y)", ""),
        ("laws", "f(z)", "lambda y: y", "D"),
        ("laws", "f(z)", "g", "D g"),
        ("laws", "f(z) + h(z)", "lambda y: [y > 1]", "D"),
        ("real_laws", "z*f(z)", "lambda y: [y > 1]", "D"),
    ],
)
def test_a_lemma_passes_on_the_bounds_that_its_values_still_need(kind, body, value, bounded):
    setting = Setting(functions="f h", draw="z in A", **{kind: "A"})
    helper = Lemma("helper", setting, shows="P[f(z) > 0] >= 0")
    helper.qed(by=[helper.average(f"E[({body})**2] >= 0")])
    claim = theorem(shows="n > 0", setting=TAILS)
    claim.qed(by=[claim.apply(helper, A="D", f=value)])
    assert marks(claim) == bounded


@pytest.mark.parametrize("power", ["100", "-77", "(127/2)"])
def test_no_high_power_is_multiplied_out_in_the_search(power, monkeypatch):
    sizes, solve = [], smt.solve
    monkeypatch.setattr(smt, "solve", lambda text, tries: sizes.append(len(text)) or solve(text, tries))
    claim = theorem("a > 0", "b > 0", "a + b < 1", f"(1 - a - b)**{power} <= c", shows="c > 0")
    claim.qed()
    assert claim.verify().chained and max(sizes) < 3000


def test_a_step_that_holds_for_every_number_is_tried_at_a_huge_one():
    claim = theorem("E[f(x)**2] < E[f(x)] - 1", shows="b*b >= 0")
    claim.average("E[f(x)**2] >= 2*t*E[f(x)] - t*t")
    claim.qed()
    assert "as its own steps" in str(claim.verify().failure)


def test_the_steps_of_a_helper_bring_out_a_contradiction_too():
    helper = Lemma("helper", RANDOM, shows="implies(E[f(x)**2] < E[f(x)] - 1, c > 100)")
    helper.qed(by=[helper.average("E[f(x)**2] >= E[f(x)] - 1")])
    claim = theorem("E[g(x)**2] < E[g(x)] - 1", setting=RANDOM + Setting(functions="g"))
    claim.qed(by=[claim.apply(helper, f="g")])
    assert helper.verify().chained and "as its own steps" in str(claim.verify().failure)


@pytest.mark.parametrize("span", ["n + 1, 2", "n, 0", "n, n"])
def test_a_sum_may_be_shown_to_be_empty(span):
    claim = theorem("n > 0", shows=f"sum(f(k) for k in range({span})) == 0")
    claim.qed()
    assert claim.verify().chained


@pytest.mark.parametrize(
    "total",
    [
        "sum(f(k) for k in range(1, n)) + sum(f(k) for k in range(n, 1))",
        "E(sum(f(k) for k in range(1, n)) for n in range(9))",
    ],
)
def test_a_sum_may_be_empty_beside_another_or_at_another_value_of_its_end(total):
    claim = theorem("n < 0", shows=f"{total} < {total} + 1")
    claim.qed()
    assert claim.verify().chained


def test_a_contradiction_that_the_proof_brings_out_is_refused():
    claim = theorem("E[f(x)**2] < E[f(x)] - 1")
    claim.qed(by=[claim.have("c > 200", by=[claim.average("E[f(x)**2] >= E[f(x)] - 1 and spare <= spare")])])
    assert "as its own steps" in str(claim.verify().failure)


@pytest.mark.parametrize(("least", "valid"), [(0, True), (1, False)])
def test_a_hypothesis_on_every_state_must_fit_the_first(least, valid):
    counter = Process("a counter", Setting(draw="x in range(2)"), "", {"k": ("0", "k + x")})
    claim = theorem(f"always(k >= {least})", shows=f"always(k + 1 > {least})", setting=counter.setting)
    claim.qed()
    assert claim.verify().chained == valid


def test_a_hypothesis_on_every_state_must_fit_the_second():
    counter = Process("a counter", Setting(draw="x in range(2)"), "", {"k": ("0", "k + 1 + x")})
    claim = theorem("always(k < 1)", shows="always(k < 2)", setting=counter.setting)
    claim.qed()
    assert "contradict each other" in str(claim.verify().failure)


def test_a_helper_cannot_hide_the_contradiction():
    absurd = ["a > 0", "a < 3", "sin(a) > a"]
    helper = Lemma("helper", hypotheses=absurd, shows="c > 100")
    helper.qed(by=[helper.apply(facts.sine_ratio, b="a")])
    claim = theorem(*absurd)
    claim.qed(by=[claim.apply(helper)])
    assert "contradict each other" in str(claim.verify().failure)


def test_a_supposition_cannot_hide_the_contradiction():
    claim = theorem("0 < a < 3", "sin(a) > a")
    with claim.suppose("c <= 100"):
        absurd = claim.have("False", by=[claim.apply(facts.sine_ratio, b="a")])
    claim.qed(by=[absurd])
    assert "contradict each other" in str(claim.verify().failure)


@pytest.mark.parametrize(
    ("shows", "is_empty"),
    [
        ("implies(a < 0, c > 100)", True),
        ("all(f(j) > 100 for k in range(n) for j in range(k, 0))", True),
        ("implies(a < 0, c > 100) and implies(a < 1, a*a < a)", False),
        ("implies(a < 0, False)", False),
        ("implies(a < 0, c > 100) and a > 0 and c <= c", True),
        ("implies(a < 0, c > 100) and a + 1/a >= 2", False),
        ("implies(c > 1, implies(a < 0, c > 9) and implies(c < 0, a > 9))", True),
    ],
)
def test_a_conclusion_whose_conditions_nothing_meets_is_refused(shows, is_empty):
    claim = theorem("a > 0", shows=shows)
    claim.qed()
    assert ("nothing meets" in str(claim.verify().failure)) if is_empty else claim.verify().chained


def test_proof_by_contradiction_is_still_proof():
    claim = theorem("a > 0", shows="log(a) != a")
    with claim.suppose("log(a) == a"):
        absurd = claim.have("False", by=[claim.apply(facts.log_tangent)])
    claim.qed(by=[absurd])
    assert claim.verify().chained


@pytest.mark.parametrize(
    ("described", "has_pole"),
    [
        ("implies(z > 0, f(z) >= 1/z)", True),
        ("implies(3*z != 1, f(z)*(3*z - 1) == 1)", True),
        ("implies(z > 0, f(z) == log(z))", True),
        ("implies(z > 0, f(z) == z**(-1/3))", True),
        ("implies(z >= 1, f(z) == 1/z)", False),
        ("f(z) == log(1 + z**2)", False),
        ("implies(z > 0, f(z) == sin(z)/z)", False),
        ("implies(z > 0, f(z) == -z*log(z))", False),
        ("f(z + 1) == z*f(z) + 1", False),
        ("implies(z > 0, abs(f(z)) <= 1/z)", False),
    ],
)
def test_a_function_under_a_mean_cannot_be_described_as_unbounded(described, has_pole):
    setting, mean = Setting(functions="f"), "E(f(z) for z in uniform(0, 1))"
    for shows, averages in [(f"{mean} < {mean} + 1", True), ("f(1) < f(1) + 1", False)]:
        claim = theorem(f"all({described} for z in reals)", shows=shows, setting=setting)
        claim.qed()
        assert claim.verify().chained == (not (has_pole and averages))
        assert has_pole or ("$f$ is bounded on bounded sets" in claim.statement) == averages


def test_the_card_says_what_a_lemma_under_the_proof_takes_to_be_bounded():
    helper = Lemma("helper", Setting(functions="g"), shows="g(0) == g(0)")
    helper.qed(by=[helper.average("E(g(z) for z in uniform(0, 1)) <= E(abs(g(z)) for z in uniform(0, 1))")])
    claim = theorem(shows="f(0) == f(0)", setting=Setting(functions="f"))
    claim.qed(by=[claim.apply(helper, g="lambda z: 2*f(z)")])
    assert "$f$ is bounded on bounded sets" in claim.statement


@pytest.mark.parametrize(("quantity", "bounded"), [("x@x", True), ("[x@x > 1]", False)])
def test_the_card_says_when_a_law_of_vectors_is_taken_to_be_bounded(quantity, bounded):
    claim = theorem(shows=f"E[{quantity}] >= 0", setting=Setting(laws="D", vectors="x", draw="x in D"))
    claim.average(claim.shows)
    assert claim.verify().chained and ("$D$ is of bounded support" in claim.statement) == bounded


@pytest.mark.parametrize("function", ["lambda y: y", "(lambda y: y) if True else (lambda y: y)"])
def test_a_law_keeps_its_bound_through_a_lemma_about_an_unbounded_function(function):
    helper = Lemma("helper", Setting(laws="D", functions="f", draw="z in D"), shows="P[f(z) > 0] >= 0")
    helper.qed(by=[helper.average(helper.shows), helper.average("E[abs(f(z))] >= 0")])
    claim = theorem(shows="c*0 == 0", setting=Setting(real_laws="R", draw="y in R"))
    claim.qed(by=[claim.apply(helper, D="R", f=function)])
    assert "R" in {each.label for each in claim.verify().bounded}


def test_the_card_bounds_the_points_of_a_function_that_is_bounded_only_on_bounded_sets():
    claim = theorem(shows="E[abs(f(1, z))] >= 0", setting=Setting(laws="D", functions="f", draw="z in D"))
    claim.average(claim.shows)
    assert "$D$ is of bounded support" in claim.statement

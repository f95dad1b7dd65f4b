"""Quantifiers, sums, laws of vectors and functions in a process, and what a failed step says."""

import pytest

from halfspaces.audit import Lemma, Process, Setting, Source, Theorem, axioms

NAMES = Setting(
    integers="n i",
    vectors="w z",
    vector_laws="V",
    real_laws="Q",
    functions="f g",
    vector_functions="x",
    draw="p in uniform(0, 1) for q in uniform(0, 1)",
)


def attempt(shows, *hypotheses, rule="have"):
    lemma = Lemma("trial", NAMES, hypotheses=hypotheses, shows=shows)
    getattr(lemma, rule)(shows)
    return lemma.verify().failure


@pytest.mark.parametrize(
    ("hypothesis", "true", "false"),
    [
        ("all(f(t) > 0 for t in integers)", "f(n + 3) > 0", "f(1/2) > 0"),
        ("all(f(t) > 0 for t in uniform(0, 1))", "f(1/2) > 0", "f(2) > 0"),
        ("all(f(t) > 0 for t in range(n))", "implies(n > 2, f(2) > 0)", "f(2) > 0"),
        ("all(f(t) < f(t + 1) for t in reals)", "f(a - 1) < f(a + 1)", "f(a) < f(a + 1/2)"),
        ("all(f(s, t) > s for s in reals for t in reals)", "f(t, s) > t", "f(t, s) > s"),
        ("all(f(t) > 0 for t in reals)", "all(f(2*j) > 0 for j in integers)", "all(g(j) > 0 for j in reals)"),
        ("all(t*t >= c for t in reals)", "c <= 0", "c < 0"),
        ("f(3) > 0", "any(f(t) > 0 for t in integers)", "all(f(t) > 0 for t in integers)"),
        ("any(f(t) > 1 for t in reals)", "any(f(s) > 0 for s in reals)", "f(t) > 1"),
        (
            "any(all(f(s, t) > 0 for t in reals) for s in reals)",
            "all(any(f(s, t) > 0 for s in reals) for t in reals)",
            "all(any(f(s, t) > 0 for t in reals) for s in reals)",
        ),
        (
            "all(any(f(s, t) > 0 for s in reals) for t in reals)",
            "any(f(s, 0) > 0 for s in reals)",
            "any(all(f(s, t) > 0 for t in reals) for s in reals)",
        ),
        ("all(x(k)@x(k) <= 1 for k in integers)", "(e_1@x(n))**2 <= 1", "(w@x(n))**2 <= 1"),
        (
            "all(E((v@z)**2 for z in V) == v@v for v in vectors)",
            "E((e_1@y)**2 for y in V) == 1",
            "E((w@y)**2 for y in V) == 1",
        ),
        ("True", "sum(k**2 for k in range(1, 4)) == 14", "sum(k**2 for k in range(1, 4)) == 30"),
        (
            "n >= 0",
            "sum(f(k) for k in range(n + 1)) == sum(f(j) for j in range(n)) + f(n)",
            "sum(f(k) for k in range(n)) == sum(f(j) for j in range(n - 1)) + f(n - 1)",
        ),
        ("n <= 0", "sum(f(k) for k in range(n)) == 0", "sum(f(k) for k in range(-n)) == 0"),
        ("True", "E(k for k in range(1, 7)) == 7/2", "E(k for k in range(1, 7)) == 3"),
        ("True", "E[q] == E(t for t in uniform(0, 1))", "E[p*q] == E(t for t in uniform(0, 1))"),
        ("all(x(k + 1) == x(k) + z for k in integers)", "w@x(2) == w@x(0) + 2*(w@z)", "x(2) == x(0) + z"),
        ("True", "P[True] == 1 and 0 <= P[p < q] <= 1", "P[p < q] > 0"),
        ("True", "log(E[exp(p*a)]) < log(E[exp(p*a)]) + 1", "log(E[p*a]) < log(E[p*a]) + 1"),
    ],
)
def test_what_follows_by_arithmetic(hypothesis, true, false):
    assert attempt(true, hypothesis) is None
    assert attempt(false, hypothesis).step == 1


@pytest.mark.parametrize(
    ("hypothesis", "true", "false"),
    [
        (
            "n >= 0",
            "sum(f(k) + 1 for k in range(n)) == sum(f(k) for k in range(n)) + n",
            "sum(1 for k in range(n)) == 1",
        ),
        ("True", "sum(f(k)**2 for k in range(n)) >= 0", "sum(1 for k in range(n)) == n"),
        ("n >= 1", "sum(exp(k) for k in range(n)) > 0", "sum(k for k in range(n)) > 0"),
        ("n >= 1", "E(k for k in range(n)) < n", "E(k for k in range(n)) == sum(k for k in range(n))"),
        ("True", "E[p*q] <= E[p] < 2", "E[p*q] < E[p] - 1"),
        ("all(z@z <= 1 for z in V)", "E((w@z)**2 for z in V) <= w@w", "E(w@z for z in V) <= w@w"),
        ("True", "E(t for t in Q) <= E(abs(t) for t in Q)", "E(t for t in Q) >= 0"),
    ],
)
def test_what_follows_by_averaging(hypothesis, true, false):
    assert attempt(true, hypothesis, rule="average") is None
    assert attempt(false, hypothesis, rule="average").step == 1


@pytest.mark.parametrize(("closed", "valid"), [("{0}*({0} - 1)/2", True), ("{0}*({0} + 1)/2", False)])
def test_induction_in_a_variable_of_any_name(closed, valid):
    law = f"lambda m: sum(k for k in range(m)) == {closed.format('m')}"
    lemma = Lemma("Gauss", NAMES + Setting(let={"law": law}), hypotheses=["n >= 0"], shows="law(n)")
    with lemma.suppose("i >= 0", "law(i)"):
        step = lemma.have("law(i + 1)")
    lemma.qed(by=[lemma.apply(axioms.induction, A="law", m=0, by=[step, lemma.have("law(0)")])])
    assert lemma.verify().chained == valid


@pytest.mark.parametrize(("t", "valid"), [("1/3", True), ("2", False)])
def test_a_step_gives_the_instances_of_its_quantifiers(t, valid):
    known = "all(min(s, t) <= c for s in reals for t in uniform(0, 1))"
    lemma = Lemma("trial", hypotheses=[known], shows=f"min(7, {t}) <= c")
    lemma.apply(lemma.have(known), s=7, t=t)
    assert lemma.verify().chained == valid


def test_a_sum_over_a_sequence_of_vectors():
    given = ["n >= 0", "y(0) == 0*w", "all(y(k + 1) == y(k) + x(k) for k in integers)"]
    setting = NAMES + Setting(
        vector_functions="y", let={"adds": "lambda m: w@y(m) == sum(w@x(k) for k in range(m))"}
    )
    lemma = Lemma("partial sums", setting, hypotheses=given, shows="adds(n)")
    lemma.apply(axioms.induction, A="adds", m=0)
    assert lemma.verify().failure is None


def test_a_lemma_on_points_applies_to_numbers_and_vectors():
    setting = Setting(laws="D", points="x", functions="f", draw="x in D")
    general = Lemma("squares", setting, shows="E[f(x)] <= E[f(x)**2] + 1")
    general.average(general.shows)
    for law, function in [("Q", "z"), ("V", "w@z"), ("range(3)", "2*z"), ("sample(Q, 2)", "E(t for t in z)")]:
        lemma = Lemma(
            "", NAMES, shows=f"E({function} for z in {law}) <= E(({function})**2 for z in {law}) + 1"
        )
        lemma.apply(general, D=law, f=f"lambda z: {function}")
        assert lemma.verify().failure is None


def table(step):
    notation = Setting(laws="D", points="x z", functions="K theta", integers="t", draw="x in D")
    return Process("a table", notation, "D K", {"theta": ("lambda z: 0", step), "t": ("0", "t + 1")})


@pytest.mark.parametrize(("bound", "valid"), [("t", True), ("t/2", False)])
def test_a_function_may_be_a_parameter_and_a_state(bound, valid):
    process = table("(lambda z: theta(z) + K(x, z)) if theta(x) <= 0 else theta")
    small = f"all(abs(theta(z)) <= {bound} for z in D)"
    given = ["all(abs(K(x, z)) <= 1 for x in D for z in D)"]
    general = Lemma("growth", process.setting, hypotheses=given, shows=f"always({small})")
    general.apply(axioms.invariance, I=small)
    assert general.verify().chained == valid
    sines = process.setting + Setting(let={"K": "lambda a, b: sin(g(a, b))"}, functions="g")
    particular = Lemma("sines", sines, shows=f"always({small})")
    particular.apply(general)
    assert particular.verify().chained == valid


def test_a_function_in_the_state_is_bounded():
    for step, valid in [("lambda z: theta(z)*K(z, z)", True), ("lambda z: 1/K(z, z)", False)]:
        lemma = Lemma("", table(step).setting, shows="always(E[theta(x)] <= E[theta(x)])")
        lemma.qed()
        assert lemma.verify().chained == valid


def test_any_formula_may_be_a_theorems_hypothesis():
    setting = Setting(integers="d", vectors="z", draw="z in sphere(d)")
    hypotheses = ["surely(z@z <= c)", "d >= 1"]
    claim = Theorem("", Source("notes"), setting, hypotheses=hypotheses, shows="E[z@z] <= c")
    claim.average(claim.shows)
    assert claim.verify().chained and claim.hypotheses == ["d >= 1"]


@pytest.mark.parametrize(
    ("shows", "hypothesis", "is_false"),
    [
        ("n*(n - 3) >= 0", "n >= 0", True),
        ("f(a) <= f(b)", "a <= b", True),
        ("(w@z)**2 < (w@w)*(z@z)", "w@w == 1", True),
        ("sqrt(a) <= 2", "a >= 1", True),
        ("n**2 != 2*i**2", "i >= 1", False),
        ("log(a) <= a", "a > 0", False),
        ("E[p] <= 1", "a > 0", False),
    ],
)
def test_a_counterexample_is_shown_only_if_it_is_one(shows, hypothesis, is_false):
    failure = attempt(shows, hypothesis)
    assert bool(failure.counterexample) == is_false
    if is_false:
        pinned = [f"{name} == {value}" for name, value in failure.counterexample.items()]
        assert attempt(f"({hypothesis}) and not ({shows})", *pinned) is None


@pytest.mark.parametrize("true", ["E[p] <= 3/4", "E[max(0, min(1, 1/(p + 1)))] <= 1"])
def test_a_point_is_no_counterexample_to_a_mean(true):
    assert attempt(true, rule="average").counterexample == {}


def test_a_failure_shows_only_the_part_that_fails():
    long = " and ".join([*(f"a + {k} > a" for k in range(1, 30)), "0 <= a*a < 9"])
    message = str(attempt(long, *(f"b > {k}" for k in range(30))))
    assert message.startswith("step 1: `a*a < 9`, needed for") and len(message) < 200
    assert "`a - 1 != 0`" in str(attempt("1/(a - 1) < 5"))
    assert "must be bounded" in str(attempt("E[1/(1 + p)] <= 1", rule="average"))


@pytest.mark.parametrize("shows", ["(((9**64)**64)**64)**64 > 0", "((a + b + c)**64)**64 >= 0"])
def test_a_huge_formula_is_refused(shows):
    assert "more than" in str(attempt(shows))

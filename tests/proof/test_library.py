"""Each inequality of the library applies as a user would cite it, gives no more than it says, and is true."""

import pytest

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from halfspaces.errors import InputError

#: A law, what draws from it, and a function of the draw with values in [0, 1].
LAWS = {
    "points": ("Q", Setting(laws="Q", functions="g", given=["all(0 <= g(x) <= 1 for x in Q)"]), "g(x)"),
    "numbers": ("Q", Setting(real_laws="Q"), "min(1, x**2)"),
    "vectors": ("Q", Setting(vector_laws="Q", vectors="u"), "[u@x > 0]"),
    "uniform": ("uniform(0, 1)", Setting(), "x"),
    "sphere": ("sphere(d)", Setting(integers="d", given=["d >= 1"]), "(e_1@x)**2"),
    "sample": ("sample(Q, 5)", Setting(real_laws="Q"), "[E(y for y in x) > 0]"),
}


def chained(lemma):
    checked = lemma.verify()
    assert not checked.assumptions
    return checked.chained


def cite(source, law, shows, **values):
    D, setting, f = LAWS[law]
    lemma = Lemma(
        "a tail",
        setting + Setting(integers="n", draw=f"x in {D}"),
        hypotheses=["n >= 1", "s > 0"],
        shows=shows.format(f=f, D=D),
    )
    lemma.qed(by=[lemma.apply(source, D=D, f=f"lambda x: {f}", t="s", **values)])
    return lemma


GAP = "(E({f} for x in T) - E[{f}])"
TAILS = {
    "markov": (facts.markov, "P[{f} >= s] <= E[{f}]/s", {}),
    "chebyshev": (facts.chebyshev, "P[abs({f} - E[{f}]) >= s] <= E[({f} - E[{f}])**2]/s**2", {}),
    **{
        f"hoeffding, {side}": (
            facts.hoeffding,
            f"P({gap} >= s for T in sample({{D}}, n)) <= {factor}*exp(-2*n*s**2)",
            {"a": 0, "b": 1, "m": "n"},
        )
        for side, gap, factor in [("above", GAP, 1), ("below", f"-{GAP}", 1), ("both", f"abs{GAP}", 2)]
    },
}


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("name", TAILS)
def test_a_tail_bound_applies_to_each_kind_of_law(name, law):
    source, shows, values = TAILS[name]
    assert chained(cite(source, law, shows, **values))


@pytest.mark.parametrize("name", TAILS)
def test_half_of_a_tail_bound_is_refused(name):
    source, shows, values = TAILS[name]
    assert not chained(cite(source, "points", f"({shows})".replace(" <= ", " <= 1/2*"), **values))


def test_a_function_outside_the_interval_is_refused():
    source, shows, _ = TAILS["hoeffding, above"]
    failure = cite(source, "uniform", shows, a=0, b="1/2", m="n").verify().failure
    assert "a hypothesis of Hoeffding's inequality" in failure.goal


#: Where each statement is nearly tight, and the edit that makes it false there.
NUMERICAL = {
    "markov": ({"f": "lambda z: 2*[z < 0.3]", "t": 1.9}, ("mu/t", "mu/t**2")),
    "chebyshev": ({"f": "lambda z: 2*([z < 0.1] - [z > 0.9])", "t": 1.9}, ("/t**2", "/t**3")),
    "hoeffding": (
        {"f": lambda z: 1.0 * (z < 0.5), "a": 0, "b": 1, "m": 4, "t": 0.49},
        ("<= 2*tail", "<= 2*tail**2"),
    ),
}


@pytest.mark.parametrize("name", NUMERICAL)
def test_a_tail_bound_is_true_numerically(name, evaluate):
    lemma, (point, (old, new)) = getattr(facts, name), NUMERICAL[name]
    assert evaluate(lemma.shows, lemma.setting, D="uniform(0, 1)", **point)
    assert not evaluate(lemma.shows.replace(old, new), lemma.setting, D="uniform(0, 1)", **point)


@pytest.mark.parametrize(("share", "follows"), [("p", True), ("p/2", False)])
def test_the_union_bound(share, follows):
    lemma = Lemma(
        "some bad event",
        Setting(integers="n d", vector_functions="w", draw="x in sphere(d)"),
        hypotheses=["n >= 0", "d >= 1", "all(P[w(i)@x > 1/2] <= p for i in range(n))"],
        shows=f"P[any(w(i)@x > 1/2 for i in range(n))] <= n*{share}",
    )
    union = lemma.apply(facts.union_bound, D="sphere(d)", A="lambda i, x: w(i)@x > 1/2")
    lemma.qed(by=[union, lemma.average("sum(P[w(i)@x > 1/2] for i in range(n)) <= n*p")])
    assert chained(lemma) == follows


@pytest.mark.parametrize(("width", "disjoint"), [(0.1, True), (0.3, False)])
def test_the_union_bound_is_true_numerically(width, disjoint, evaluate):
    bound, point = (
        facts.union_bound,
        {"n": 4, "D": "uniform(0, 1)", "A": f"lambda k, z: 0 <= z - k/5 < {width}"},
    )
    assert evaluate(bound.shows, bound.setting, **point)
    assert evaluate(bound.shows.replace("<=", "=="), bound.setting, **point) == disjoint


@pytest.mark.parametrize(("size", "follows"), [("log(2*n/delta)", True), ("log(2/delta)", False)])
def test_occams_bound_for_a_finite_class(size, follows):
    lemma = Lemma(
        "Occam's bound",
        Setting(integers="m n k", laws="D S", predicates="wrong")
        + Setting(let={"off": "abs(P(wrong(k, z) for z in S) - P(wrong(k, z) for z in D)) >= epsilon"}),
        hypotheses=["m >= 1", "n >= 1", "epsilon > 0", "delta > 0", f"2*m*epsilon**2 >= {size}"],
        shows="P(any(off for k in range(n)) for S in sample(D, m)) <= delta",
    )
    each = lemma.apply(facts.hoeffding, f="lambda z: [wrong(k, z)]", a=0, b=1, t="epsilon")
    total = lemma.average(
        "sum(P(off for S in sample(D, m)) for k in range(n)) <= n*2*exp(-2*m*epsilon**2)", by=[each]
    )
    union = lemma.apply(facts.union_bound, D="sample(D, m)", A="lambda k, S: off")
    inverse = lemma.apply(axioms.exponential, a="-2*m*epsilon**2", b="2*m*epsilon**2")
    lemma.qed(by=[union, total, lemma.have("n*2*exp(-2*m*epsilon**2) <= delta", by=[inverse])])
    assert chained(lemma) == follows


def walk(step, notation, parameters="", value="s", clock="n"):
    state = {value: ("0", f"{value} + ({step})"), clock: ("0", f"{clock} + 1")}
    return Process("a walk", notation, parameters, state)


COIN = Setting(draw="z in uniform(0, 1)")
FAIR = walk("1 if z < 1/2 else -1", COIN)
MAXIMAL = "P[ever(n <= N and s >= t)] <= exp(-t**2/(2*N))"


def about(process, shows=MAXIMAL, given=()):
    return Lemma("a deviation", process.setting, hypotheses=["t >= 0", "N > 0", *given], shows=shows)


def fair_walk(shows=MAXIMAL, process=FAIR, c=1):
    lemma = about(process, shows)
    mean = lemma.average("E[next(s)] == s + 2*P[z < 1/2] - 1")
    half = lemma.apply(axioms.uniform_interval, a="1/2")
    lemma.qed(by=[lemma.apply(facts.azuma, X="s", time="n", c=c, by=[mean, half])])
    return lemma


def test_azuma_for_a_fair_walk(evaluate):
    assert chained(fair_walk())
    assert "Ville's inequality" in fair_walk().verify().axioms
    assert evaluate(MAXIMAL, FAIR.setting, t=10, N=50)


def test_azuma_gives_no_more_than_is_true(evaluate):
    stronger = MAXIMAL.replace("2*N", "N")
    assert not evaluate(stronger, FAIR.setting, t=10, N=50)
    assert not chained(fair_walk(stronger))


def test_azuma_names_the_hypothesis_that_fails():
    assert "abs(next(X) - X) <= c" in fair_walk(c="1/2").verify().failure.goal
    lemma = about(walk("1 if z < 2/3 else -1", COIN))
    lemma.qed(by=[lemma.apply(facts.azuma, X="s", time="n", c=1)])
    assert "E[next(X)] <= X" in lemma.verify().failure.goal


def test_azuma_for_an_unknown_centred_function():
    process = walk("f(s, z)", Setting(laws="D", functions="f", draw="z in D"), "D f")
    given = ["all(E[f(y, z)] == 0 and surely(abs(f(y, z)) <= 1) for y in reals)"]
    lemma = about(process, given=given)
    mean = lemma.average("E[next(s)] == s + E[f(s, z)]")
    lemma.qed(by=[lemma.apply(facts.azuma, X="s", time="n", c=1, by=[mean])])
    assert chained(lemma)


def test_azuma_for_two_draws_and_a_state_of_vectors():
    process = Process(
        "a walk in space",
        Setting(vector_laws="D", vectors="w u", draw="x in D for y in D"),
        "D",
        {"w": ("0*x", "w + (x - y)"), "n": ("0", "n + 1")},
    )
    shows = "P[ever(n <= N and u@w >= t)] <= exp(-t**2/(8*N))"
    lemma = about(process, shows, ["u@u == 1", "all(x@x <= 1 for x in D)", "E(u@x for x in D) == mu"])
    mean = lemma.average("E[next(u@w)] == u@w + E(u@x for x in D) - E[u@y]")
    lemma.qed(by=[lemma.apply(facts.azuma, X="u@w", time="n", c=2, by=[mean, lemma.average("E[u@y] == mu")])])
    assert chained(lemma)


def test_azuma_leaves_the_settings_names_alone():
    process = walk("c*Phi", Setting(real_laws="N", draw="Phi in N"), "N c", value="t", clock="X")
    given = ["c > 0", "I > 0", "c_1 >= 0", "E[Phi] <= 0", "surely(abs(Phi) <= 2)"]
    shows = "P[ever(X <= I and t >= c_1)] <= exp(-c_1**2/(8*I*c**2))"
    lemma = Lemma(
        "names", process.setting + Setting(let={"time": "t", "x": "2*c"}), hypotheses=given, shows=shows
    )
    mean = lemma.average("E[next(t)] == t + c*E[Phi]")
    lemma.qed(by=[lemma.apply(facts.azuma, X="time", time="X", c="x", t="c_1", N="I", by=[mean])])
    assert chained(lemma)


def test_azuma_with_an_invariant_and_a_clock_that_counts_only_moves():
    state = {"w": ("1", "w/2 if z < p else w"), "n": ("0", "n + [z < p]")}
    shows = MAXIMAL.replace("s >= t", "log(w) >= t")
    lemma = about(Process("halving", COIN, "p", state), shows, ["always(w > 0)"])
    with lemma.suppose("reachable"):
        halved = lemma.apply(facts.log_product, a="w/2", b=2)
        mean = lemma.average("E[next(log(w))] <= log(w)", by=[halved])
    lemma.qed(by=[lemma.apply(facts.azuma, X="log(w)", time="n", c=1, invariant="w > 0", by=[halved, mean])])
    assert chained(lemma)


def test_azuma_refuses_a_misspelt_variable_and_a_setting_without_a_process():
    with pytest.raises(InputError, match="did you mean 'time'"):
        about(FAIR).apply(facts.azuma, tim="n")
    lemma = Lemma("no process", shows="1 > 0")
    lemma.qed(by=[lemma.apply(facts.azuma)])
    assert "the setting has none" in str(lemma.verify().failure)

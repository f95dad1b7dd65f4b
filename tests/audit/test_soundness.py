"""No false statement holds, and no true one is refuted, however it is put."""

import math
from dataclasses import replace

import numpy as np
import pytest
from flint import arb

from halfspaces.audit import (
    Claim,
    Setting,
    Source,
    Theorem,
    all_of,
    certify,
    computed,
    grid,
    identity,
    inequality,
    sampled,
    solver,
)
from halfspaces.audit.examine import context_of, make_record
from halfspaces.cli.check import QUICK
from halfspaces.errors import InputError

UNIT, WHOLE = {"x": (0, 1)}, "n == floor(n)"

FALSE = [
    # undefined expressions, and premises that nothing meets
    identity("x/x == 1", "x == 0"),
    identity("x/x == 1"),
    identity("f == 1", f=lambda x: x / x),
    identity("sqrt(x)**2 == x"),
    identity("exp(log(x)) == x"),
    identity("0*log(x) == 0"),
    identity("min(1/0, x) == x"),
    identity("x**2 + 1 == 0", "x**2 == -1"),
    identity("u@v == 2", "u@u == 1", "v@v == 1", "u@v == 2", vectors="u v"),
    inequality("1/x == 1/x"),
    inequality("0*sqrt(x) >= 0"),
    inequality("log(x) <= log(x)"),
    inequality("not (1/x == 0)"),
    inequality("x != 0", "x == 0 or 1/x > 0"),
    inequality("x**(1/3) >= x**(1/3)"),
    certify("(1/x)**0 >= 1/2", {"x": (-1, 1)}),
    certify("atan(1/x) <= 2", {"x": (-1, 1)}),
    certify("sin(sqrt(x)) <= 2", {"x": (-1, 1)}),
    certify("x >= -5", {"x": (1, 0)}),
    certify("asin(sin(x)) >= x", {"x": (0, 3)}, tight_at_ends=True),
    computed("x/(0.1 + 0.2 - 0.3) > 0", x=1),
    # floats and tolerances
    inequality("3*p < 1", p=1 / 3),
    identity("p == 0.3333333333333333", p=1 / 3),
    certify("p < pi", p=math.pi),
    certify("sin(x) > 0", {"x": (1, math.pi)}),
    certify("2*f >= 1", {"x": (0, "2*pi")}, f=lambda x: math.cos(x) ** 2),
    certify("2*f >= 1", {"x": (0, "2*pi")}, f=lambda x: arb(math.cos(x) ** 2)),
    computed("value >= 1 - delta", value="1 - 1e-10", delta=1e-12),
    computed("value >= 1 - delta", value="1 - 1e-30", delta=1e-32),
    computed("value >= 1 - delta", value=lambda: 1 - 1e-10, delta=1e-12),
    computed("exp(x) <= 1 + x", at=grid(x=[1e-20])),
    computed("exp(-p*n) <= (1 - p)**n", at=grid(p=[1 / 7], n=[9000])),
    computed("floor(erf(40)) == 1"),
    identity("floor(n + erf(40)) == n + 1", "n in integers"),
    identity("abs(log(erf(40))) == log(erf(40))"),
    identity("abs(log(x)) == log(x)", "x == erf(40)"),
    computed("0 <= v", v=lambda: math.nan),
    computed("0 <= log(v)", v=lambda: -0.25),
    computed("v*(1 - erf(40)) <= 0", v=lambda: 0.7),
    computed("u <= v", u=lambda: math.inf, v=lambda: math.inf),
    sampled("frequency <= 1 - 2**-70", trial=lambda rng: [True] * 99),
    identity("floor(x) == 1", "x == erf(40)"),
    inequality("ceil(2 - erf(40)) <= 1"),
    computed("ceil(log2(2**700 + 1)) == 700"),
    computed("max(erf(40), 1) == erf(40)"),
    # one name with two meanings
    certify("p*(1 - p) <= 0.23", {"p": (0, 1)}, tight_at_ends=True, p="1/3"),
    certify("pi <= 1", {"pi": (0, 1)}),
]

TRUE = [
    identity("x/x == 1", "x != 0"),
    identity("f == x**2", f=lambda x: x * x),
    inequality("x >= 1", "sqrt(x) >= 1"),
    inequality("2**(-k - 1) <= 2**(-k)"),
    inequality("x - 1 < floor(x) <= x <= ceil(x)"),
    inequality("floor(x + 1) == floor(x) + 1"),
    inequality("(n - 2)*(n - 3) >= 0", WHOLE),
    inequality("(a@b)**2 <= (a@a)*(b@b)", vectors="a b"),
    inequality("log(x) < log(y)", "0 < x < y"),
    inequality("3*p < 1", p=0.333),
    certify("f >= 1/2", UNIT, f=lambda x: x.cos()),
    computed("0.1 + 0.2 == 0.3"),
    computed("(1 - p)**n < exp(-p*n)", at=grid(p=[1 / 7], n=[9000])),
    computed("value == 0", value=lambda: 0.0),
    computed("sqrt(v)**2 - v == 0", v=lambda: 0.7),
    computed("1 <= v", v=lambda: math.inf),
    computed("ceil(log2(2**700)) == 700 and floor(erf(3)) == 0"),
    computed("fine", fine=np.True_),
    computed("exp(x) > 1 + x", at=grid(x=[1e-20])),
    computed("sin(x)/x >= 2/pi", at=grid(x=["pi/2"])),
    computed("value <= 0.3", value=lambda: 0.1 + 0.2),
    computed("not v > 0", v=lambda: 0.0),
    sampled("frequency > 1 - 2**-70", trial=lambda rng: [True] * 999, within=0.1),
    sampled("frequency < 2**-2000", trial=lambda rng: [False] * 999, within=0.1),
    identity("exp(900)*(sin(x)**2 + cos(x)**2) == exp(900)"),
]


@pytest.mark.parametrize("check", FALSE, ids=lambda check: check.formula)
def test_a_false_statement_does_not_hold(run, check):
    assert run(check, boxes=300).verdict != "holds"


@pytest.mark.parametrize(
    ("check", "hypotheses"),
    [
        (computed("floor(10*v) == 7", v=lambda: 0.7), []),
        (sampled("frequency <= bound", trial=lambda rng: [True] * 99, bound=lambda: math.nan), []),
        (certify("x <= 1/2", UNIT), ["x <= y*exp(-y)", "y >= 0"]),
        (computed("x <= 1", at=grid(x=[3])), ["x <= y", "y <= 1"]),
        (inequality("d*y**2 >= 3*y**2", d=1), ["d >= 3"]),
        (inequality("(u@v)**2 <= v@v", vectors="u v"), ["u@u <= 1"]),
        (computed("v < 2", v=lambda: 2 - math.exp(-50)), []),
        (computed("v != 0", v=lambda: math.exp(-900)), []),
        (computed("v <= 0", v=lambda: 0.1 + 0.2 - 0.3), []),
        (computed("x <= 1", x=lambda: 2.5), ["x <= y", "y <= 1"]),
        (computed("x <= 1", at=grid(x=[4 / 3])), ["x <= y", "y <= 1"]),
    ],
)
def test_a_true_statement_is_not_refuted(check, hypotheses):
    claim = Theorem("T", Source("S"), Setting(vectors="u v"), hypotheses=hypotheses, shows="True")
    assert check.run(context_of("t", claim, 0, QUICK)).verdict == "inconclusive"


@pytest.mark.parametrize(
    "check",
    [
        computed("v < 1e-30", v=lambda: 1e-20),
        computed("v <= 0", v=lambda: 1e-6),
        computed("v < 1", v=lambda: 1),
        sampled("frequency > 1", trial=lambda rng: [True] * 99),
        identity("cos(x) == exp(-900*x)"),
    ],
)
def test_a_failure_beyond_rounding_refutes(run, check):
    assert run(check).verdict == "refuted"


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        (inequality("m <= 1"), "inconclusive"),
        (inequality("chance <= 1"), "inconclusive"),
        (inequality("z <= 1"), "inconclusive"),
        (inequality("twice >= 0"), "holds"),
        (certify("twice >= 0", {"twice": (-1, 1)}), "inconclusive"),
        (inequality("e_1@e_1 > 0", vectors="e_1"), "holds"),
        (inequality("twice >= 1"), "refuted"),
        (inequality("square >= 0", square="b"), "refuted"),
    ],
)
def test_a_counterexample_respects_the_names_that_a_theorem_defines(check, verdict):
    let = {"square": "a**2", "twice": "2*square", "chance": "P[z < h]", "known": "chance == m", "ok": "known"}
    setting = Setting(let=let, draw="z in uniform(0, 1)")
    claim = Theorem("T", Source("S"), setting, hypotheses=["ok"], shows="True")
    assert check.run(context_of("t", claim, 0, QUICK.model_copy(update={"boxes": 50}))).verdict == verdict


@pytest.mark.parametrize(("most", "verdict"), [("1/2", "refuted"), ("1", "holds")])
def test_a_false_variant_is_refuted_where_no_exact_point_meets_a_definition(most, verdict):
    claim = Theorem("T", Source("S"), Setting(let={"h": "exp(-a)"}), hypotheses=["a > 0"], shows="True")
    context = replace(context_of("t", claim, 0, QUICK.model_copy(update={"boxes": 50})), is_variant=True)
    assert certify(f"h*h <= {most}", {"h": (0, "9/10")}).run(context).verdict == verdict
    assert inequality("h <= 1").run(context).verdict == "holds"


@pytest.mark.parametrize(("formula", "verdict"), [("c > 0", "holds"), ("c > 1/2", "refuted")])
def test_a_high_power_in_a_hypothesis_is_multiplied_out_only_if_need_be(formula, verdict, monkeypatch):
    asked, solve = [], solver.solve_in_integers
    monkeypatch.setattr(solver, "solve_in_integers", lambda *args: asked.append(args[0]) or solve(*args))
    claim = Claim("T", Source("S"), "", hypotheses=["a > 0", "b > 0", "a + b < 1", "(1 - a - b)**100 <= c"])
    assert inequality(formula).run(context_of("t", claim, 0, QUICK)).verdict == verdict
    assert max(fact.size for facts in asked for fact in facts) < 200


@pytest.mark.parametrize(("most", "verdict"), [(3, "holds"), (2, "refuted")])
def test_a_hypothesis_on_the_inverse_of_a_whole_number_is_one_on_that_number(most, verdict):
    record = record_of(certify(f"k <= {most}", {"k": (1, None)}), hypotheses=["inverse_k > 0.3"])
    assert record.conclusion.checks[0].verdict == verdict


@pytest.mark.parametrize("check", TRUE, ids=lambda check: check.formula)
def test_its_true_neighbour_holds(run, check):
    outcome = run(check, boxes=300)
    assert outcome.verdict == "holds", outcome.scope


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        (lambda: identity("u + v == 2*u", vectors="u v"), "take dot products"),
        (lambda: inequality("u@v == 1", "u != v", vectors="u v"), "take dot products"),
        (lambda: inequality("u@u == 1", "u in sphere(2)", vectors="u"), "cannot use"),
        (lambda: sampled("frequency >= 0.9", trial=lambda rng: rng.choice([-1, 1], 99)), "truth values"),
        (lambda: computed("gap", gap="1 - 2"), "states nothing"),
        (lambda: computed("gap or 1 < 0", gap=lambda: -1.0), "cannot take a number"),
        (lambda: inequality("x"), "states nothing"),
        (lambda: inequality("a@b >= 0"), "vectors="),
        (lambda: inequality("x >= 0", x="x + 1"), "in terms of itself"),
        (lambda: inequality("sqrt(1, 2) > 0"), "'sqrt' cannot take"),
        (lambda: inequality("diff(x, x) > 0"), "'diff' is not a function"),
        (lambda: inequality("3*0.33333333333333333334 < 1"), "more digits"),
        (lambda: identity("diff(x**2, x) == 2*x"), "'diff' is not a function"),
        (lambda: identity("limit(sin(x)/x, x, 0) == 1"), "'limit' is not a function"),
        (lambda: identity("f == 1/2", "f == integral(x, x, 0, 1)"), "'integral' is not a function"),
        (lambda: identity("f == 6", f="sum(k, k, 1, 3)"), "'sum' is not a function"),
        (lambda: inequality("sum(k for k in range(3)) == 3"), "cannot use"),
        (lambda: certify("f <= 1", UNIT, f=lambda y: y), "'y' is not defined"),
        (lambda: sampled("frequency <= 2*frequency", trial=coin), "'frequency' is not defined"),
        (lambda: certify("inverse_d <= 0", {"d": (-3, None)}), "from 1"),
    ],
)
def test_a_formula_that_states_nothing_is_refused(run, check, cause):
    with pytest.raises(InputError, match=cause):
        run(check())


def test_no_point_is_suggested_that_satisfies_the_formula(run):
    outcome = run(inequality("sin(x) <= x", "x >= 0"))
    assert (outcome.verdict, outcome.witness) == ("inconclusive", None)
    assert math.sin(x := run(inequality("sin(x) <= x")).witness.at["x"]) > x


def record_of(check, *, partial=False, seed=0, **claimed):
    claim = Claim("T", Source("test"), "S", **claimed)
    claim.conclusion("Direct.", check, partial=partial)
    return make_record(claim, context_of("test", claim, seed, QUICK.model_copy(update={"boxes": 300})))


@pytest.mark.parametrize(
    ("check", "hypotheses", "verdict"),
    [
        (inequality("x**2 >= x"), ["x >= 1"], "holds"),
        (inequality("x**2 >= x"), ["x >= y", "y >= 1"], "holds"),
        (inequality("x**2 >= x"), ["x >= 1/2"], "refuted"),
        (inequality("x**2 < 0"), ["x > 1", "x < 0"], "inconclusive"),
        (inequality("(d - 2)*(d - 3) >= 0", "d >= 2"), ["d >= 2", "d - floor(d) == 0"], "holds"),
        (identity("sqrt(x**2) == x"), ["x >= 0"], "holds"),
        (identity("x/x == 1"), ["x > 0"], "holds"),
        (identity("f == 0"), ["f == x**2"], "refuted"),
        (certify("x**2 >= 2", {"x": (0, 3)}), ["2 <= x <= 3"], "holds"),
        (certify("x**2 >= 2", {"x": (0, 3)}), ["y <= x <= 3", "y >= 2"], "inconclusive"),
        (computed("x**2 >= x", at=grid(x=[0.5])), ["x >= 1"], "inconclusive"),
        # Each of these holds as far as it goes.
        (certify("cos(x) > 0", UNIT), ["0 < x < pi"], "inconclusive"),
        (certify("cos(x) > 0", UNIT), ["0 < x < 1"], "holds"),
        (certify("inverse_d < 0.6", {"d": (2, None)}), ["d >= 2"], "inconclusive"),
        (inequality("x**2 >= x", "x >= 1"), ["x > 0"], "inconclusive"),
        (inequality("x**2 >= x", x=2), ["x > 0"], "inconclusive"),
        (identity("sqrt(x**2) == x", positive="x"), ["x >= -1"], "inconclusive"),
        (all_of(inequality("x > 0"), inequality("x**2 >= x", "x >= 1")), ["x > 0"], "inconclusive"),
        (computed("x**2 >= x", at=grid(x=[2])), ["0 < x < 1"], "inconclusive"),
    ],
)
def test_a_check_sees_the_hypotheses_and_must_cover_them(check, hypotheses, verdict):
    assert record_of(check, hypotheses=hypotheses).verdict == verdict
    assert record_of(check, domain=hypotheses).verdict == verdict


def test_a_check_that_covers_less_says_so():
    [check] = record_of(certify("cos(x) > 0", UNIT), hypotheses=["0 < x < pi"]).conclusion.checks
    assert (check.verdict, check.partial, check.gaps) == ("holds", True, ["only where 0 <= x <= 1"])


def test_a_check_may_not_change_a_constant():
    assert record_of(inequality("p < 1", p="1/2"), constants={"p": "2"}).verdict == "inconclusive"


def test_a_part_alone_confirms_nothing():
    assert record_of(inequality("x**2 >= x", "x >= 1"), partial=True).verdict == "inconclusive"


def test_more_trials_settle_what_the_seed_would_decide():
    """At 60 runs, about half of the intervals around 0.4 reach below 0.12."""
    check = sampled("frequency <= 0.12", trial=lambda rng, runs: rng.random(runs) < 0.4)
    records = [record_of(check, seed=seed) for seed in range(100)]
    assert {record.verdict for record in records} == {"refuted"}
    assert {record.sampling.intervals for record in records} >= {1, 2}


def coin(rng, samples):
    return rng.random(samples) < 0.5


@pytest.mark.parametrize(
    "check",
    [
        inequality("x*x >= 0"),
        identity("x + x == 2*x"),
        certify("x < 2", UNIT),
        computed("1 < 2"),
        sampled("frequency > 0.1", trial=coin),
    ],
    ids=lambda check: check.tool,
)
@pytest.mark.parametrize(
    "claimed",
    [
        {"hypotheses": ["a > 1"], "domain": ["a < 0"]},
        {"hypotheses": ["a**2 + b**2 + c**2 < a*b + b*c + c*a"]},
        {"domain": ["n == floor(n)", "0 < 3*n < 2"]},
        {"hypotheses": ["k > 3"], "constants": {"k": "2"}},
        {"hypotheses": ["sqrt(-1 - a**2) >= 0"]},
    ],
)
def test_a_claim_that_nothing_meets_is_refused_as_empty(check, claimed):
    record = record_of(check, **claimed)
    assert record.verdict == "inconclusive" and "empty" in record.conclusion.checks[0].scope


@pytest.mark.parametrize(
    "check", [inequality("x < 2", "x < 1"), identity("x == x", "x < 1"), certify("x < 2", UNIT)]
)
def test_premises_that_the_hypotheses_rule_out_are_refused_as_empty(check):
    assert "empty" in record_of(check, hypotheses=["x > 3"]).conclusion.checks[0].scope


@pytest.mark.parametrize(
    ("setting", "hypotheses"),
    [
        (Setting(integers="n"), []),
        (Setting(given=["n >= k"]), []),
        (Setting(let={"room": "n - 1"}, given=["room >= 0"]), []),
        (Setting(let={"room": "n - 1"}), ["room >= 0"]),
    ],
)
def test_a_variant_is_refuted_only_inside_the_setting(setting, hypotheses):
    claim = Theorem("T", Source("test"), setting, hypotheses=hypotheses, shows="n*n >= 0", constants={"k": 1})
    claim.false_variant("True here.", inequality("n*n >= n"))
    claim.false_variant("True here.", computed("n*n >= n", at=grid(n=[0.5])))
    claim.false_variant("False here.", inequality("n*n >= 3*n"))
    record = make_record(claim, context_of("test", claim, 0, QUICK))
    assert [variant.verdict for variant in record.false_variants] == ["holds", "inconclusive", "refuted"]

"""Each kind of check accepts what is true, refutes what is false, and admits when it cannot tell."""

import math
import signal
from contextlib import suppress

import pytest
from flint import arb

from halfspaces.audit import all_of, certify, computed, grid, identity, inequality, numeric, sampled
from halfspaces.audit.evidence import Context
from halfspaces.cli import main
from halfspaces.cli.check import QUICK
from halfspaces.errors import InputError

UNIT = {"x": (0, 1)}


def coin(rng, samples, p):
    return rng.random(samples) < p


CASES = [
    (identity("sin(x)**2 + cos(x)**2 == 1"), "holds"),
    (identity("(x + 1)**2 == x**2 + 1"), "refuted"),
    (identity("sqrt(x**2) == x", positive="x"), "holds"),
    (identity("sqrt(x**2) == x"), "refuted"),
    (identity("(a + b)@(a - b) == 0", "a@a == 1", "b@b == 1", vectors="a b"), "holds"),
    (identity("(a + b)@(a + b) == 2", "a@a == 1", "b@b == 1", vectors="a b"), "refuted"),
    (identity("x == 1", "x == 1", "x == 2"), "inconclusive"),  # vacuous
    (inequality("x*x + 1 >= 2*x"), "holds"),
    (inequality("x*x + 1 > 2*x"), "refuted"),
    (inequality("x > 5", "x > 1", "x < 0"), "inconclusive"),  # vacuous
    (inequality("sqrt(x) >= 0"), "inconclusive"),  # a root does not assume x ≥ 0
    (inequality("x/x == 1"), "inconclusive"),  # nor a quotient x ≠ 0
    (inequality("exp(x) >= 2*x"), "inconclusive"),  # true, so z3's model is no counterexample
    (certify("exp(x) >= 1 + x", UNIT, tight_at_ends=True), "holds"),
    (certify("sin(x) >= x", UNIT, tight_at_ends=True), "refuted"),
    (certify("sin(x) >= x - x**3/6.001", UNIT, tight_at_ends=True), "inconclusive"),  # false by 1e-9
    (certify("atan(tan(x)) >= 0", {"x": (0, 4)}, tight_at_ends=True), "refuted"),  # slope 1, but it jumps
    (certify("(x - 0.3)**2 >= 1e-8", UNIT), "refuted"),  # a dip that a grid would miss
    (certify("(x - 1/3)**2 >= 0", UNIT), "inconclusive"),
    (certify("inverse_d <= 0.51", {"d": (2, None)}), "holds"),
    (certify("inverse_d >= 1e-9", {"d": (2, None)}), "refuted"),
    (certify("pi > 3.14"), "holds"),
    (certify("sin(pi) >= 0"), "inconclusive"),
    (computed("x < 3", at=grid(x=[1, 2])), "holds"),
    (computed("x < 3", at=grid(x=[1, 3])), "refuted"),
    (computed("x < 3", "x > 1", at=grid(x=[1])), "inconclusive"),  # outside the hypothesis
    (computed("x < 3", at=[]), "inconclusive"),
    (computed("x < 3", x=float("nan")), "inconclusive"),
    (sampled("frequency >= 0.4", trial=coin, p=0.5), "holds"),
    (sampled("frequency >= 0.6", trial=coin, p=0.5), "refuted"),
    (sampled("frequency >= 0.5", trial=coin, p=0.5), "inconclusive"),
    (sampled("frequency >= 0.5", trial=coin, p=0.5, within=0.15), "holds"),
    (sampled("frequency >= 0.6", trial=coin, p=0.5, within=0.3), "refuted"),
    (sampled("frequency >= 0.1", trial=coin, p=0.5, exact=0.6), "refuted"),
    (inequality("first + E + sample + e_1 > sin", "first + E + sample + e_1 > 0", "sin < 0"), "holds"),
    (inequality("1/x**2 > 0 or x == 0"), "holds"),
    (inequality("(x**(1/3))**3 == x", "x >= 0"), "holds"),
    (inequality("x**100 >= 0 and 2**(k + 1) == 2*2**k and log(2) < 0.6931472"), "holds"),
    (
        inequality("a@c >= 1/2", "a@a == b@b == c@c == 1", "a@b >= 0.9", "b@c >= 0.9", vectors="a b c"),
        "holds",
    ),
    (inequality("a@b + c@d >= 0", vectors="a b c d"), "refuted"),
    (inequality("f >= 0", f=lambda x: 1 if x == 0 else -1), "inconclusive"),
    (identity("factorial(100)*2**1000 == 200*factorial(99)*2**999"), "holds"),
    (computed("value <= 3", value="ceil(log2(8)) + sqrt(1 - sin(pi/2)**2)"), "holds"),
    (certify("x**(1/5) + x**0.01 + x**pi + x**100 + sqrt(sqrt(x)) <= 6", UNIT), "holds"),
    (certify("x**y <= 2", {"x": (0, 1), "y": ("1/3", 2)}), "holds"),
    (certify("acos(x) + asin(x) + (1 - x**2)**(1/4) <= 3", {"x": (-1, 1)}), "holds"),
    (certify("sqrt(x - 1/3) <= 1", {"x": ("1/3", 1)}), "holds"),
    (certify("inverse_d**(1/3) + sqrt(inverse_d) <= 2", {"d": (2, None)}), "holds"),
    (certify("f <= 2", UNIT, f=lambda x: x.sqrt()), "holds"),
    (certify("x**(1/5) <= 0.99", UNIT), "refuted"),
    (certify("sqrt(x) <= 2", {"x": ("-1e-30", 1)}), "inconclusive"),
    (certify("acos(x) <= 2", {"x": (0, "1 + 1e-30")}), "inconclusive"),
    (certify("x**(-1/3) >= 0", UNIT), "inconclusive"),
    (all_of(inequality("x*x >= 0"), inequality("x >= 0")), "refuted"),
]


@pytest.mark.parametrize(("check", "verdict"), CASES, ids=[check.formula for check, _ in CASES])
def test_verdict(run, check, verdict):
    outcome = run(check, boxes=500)
    assert outcome.verdict == verdict
    assert (outcome.witness is not None) == (verdict == "refuted")


@pytest.mark.parametrize("samples", [1000, 20000])
def test_one_failure_refutes_always(run, samples):
    always = sampled("frequency >= 1", trial=lambda rng, samples: map(bool, range(samples)), within=0.1)
    assert run(always, samples=samples).verdict == "refuted"


def test_a_witness_breaks_the_formula(run):
    point = run(inequality("x*y <= 3", "0 <= x <= 2", "0 <= y <= 2")).witness.at
    assert point["x"] * point["y"] > 3
    assert run(certify("(x - 0.3)**2 >= 1e-8", UNIT)).witness.at["x"] == pytest.approx(0.3, abs=1e-4)


@pytest.mark.parametrize(
    ("check", "too_little"),
    [
        (inequality("x*x*y*y + z*z >= 2*x*y*z"), {"solver_steps": 1}),
        (certify("x*(1 - x) <= 0.26", UNIT), {"boxes": 3}),
        (sampled("frequency >= 0.3", trial=coin, p=0.5), {"samples": 2}),
    ],
)
def test_too_little_effort_is_inconclusive(run, check, too_little):
    assert run(check).verdict == "holds"
    assert run(check, **too_little).verdict == "inconclusive"


@pytest.mark.parametrize("p", [0.25, 0.5, 63 / 64])
def test_false_alarms_on_a_tight_claim_stay_within_the_stated_rate(run, monkeypatch, p):
    monkeypatch.setattr(numeric, "MAX_INTERVALS", 1)  # one interval spends all, so that alarms can be counted
    tight = sampled("p <= frequency <= p", trial=coin, p=p)
    effort = QUICK.model_copy(update={"error_rate": 0.2, "samples": 1000})
    verdicts = [tight.run(Context("test", seed, effort, retries=0)).verdict for seed in range(1000)]
    assert 100 < verdicts.count("refuted") <= 200 + 38  # three standard deviations
    assert "holds" not in verdicts


def test_no_false_alarm_at_the_audit_s_own_rate(run):
    tight = sampled("frequency >= p", trial=coin, p=0.25)
    assert {run(tight, seed, samples=400).verdict for seed in range(300)} == {"inconclusive"}


@pytest.mark.parametrize(
    ("formula", "ratio"), [("x*x + 1 >= 2*x", 1), ("x*x + 1 >= x", 2), ("-3*x <= -x", 3), ("x > 0", None)]
)
def test_slack_is_the_factor_between_the_sides(run, formula, ratio):
    check = inequality(formula, "x > 0")
    slack = check.slack(Context("test", 0, QUICK), run(check))
    assert (slack and slack.ratio) == (ratio and pytest.approx(ratio, rel=0.011))


@pytest.mark.parametrize("formula", ["x <", "open(x) < 1", "x.real < 1", "y < 1"])
def test_a_formula_is_only_arithmetic(run, formula):
    with pytest.raises(InputError):
        run(computed(formula, x=1))


def peak(x):
    """Positive only between 0.6 and 0.62, where no corner or spot check falls."""
    return 1 - 10**4 * (x - 0.61) * (x - 0.61)


def swallowing(x):
    with suppress(Exception):
        return arb(peak(x) > 0)
    return arb(0)


@pytest.mark.parametrize(
    "f",
    [
        lambda x: max(arb(0), peak(x)),
        lambda x: -min(0, -peak(x)),
        lambda x: sorted([peak(x), arb(0)])[1],
        lambda x: arb(1) if 0.6 < x < 0.62 else arb(0),
        lambda x: arb(1) if arb(0) < peak(arb(x)) else arb(0),
        lambda x: arb(1) if arb(-9).max(peak(x)) >= 0 else arb(0),
        lambda x: arb(1) if arb.sinh(x - 0.61) == 0 else arb(0),
        lambda x: arb(1) if peak(x).max(0) != 0 else arb(0),
        lambda x: arb(0) if x - 0.61 else arb(1),
        lambda x: arb(float(peak(x))).max(0),
        lambda x: arb(math.exp(peak(x))),
        swallowing,
    ],
)
def test_python_cannot_take_a_side_between_balls_that_overlap(run, f):
    outcome = run(certify("f <= 1/2", UNIT, f=f), boxes=200)
    assert outcome.verdict == "refuted" or "a Python function" in outcome.scope
    assert (arb(0, 1) < 0, float(arb(0, 1))) == (False, 0)  # elsewhere, balls are as they were


def test_a_box_is_split_until_python_can_order_its_balls(run):
    assert run(certify("f <= 2", UNIT, f=lambda x: max(x * (1 - x), arb(-0.1)))).verdict == "holds"


@pytest.mark.parametrize(
    "check",
    [
        identity("3**10**12 == 3"),
        identity("9**9**9**9 == 1"),
        identity("2**(x + 10**10) == 2**x"),
        identity("2**n == 3", "n == m**9", "m == 99"),
        identity("exp(10**10*log(2)) == 1"),
        identity("10**10*log(2) == log(3)"),
        identity("floor(exp(exp(100))) == 1"),
        identity("factorial(factorial(100)) == 1"),
        identity("binomial(10**9, 10**8) == 1"),
        identity("gamma(x + 1999) == gamma(x)", "x > 0"),
        identity("(x + 1)**1999 == 1"),
        identity("(a + b + c + d + e)**64 == 1"),
        identity("sin(2**60*x) == cos(x)"),
        inequality("((x + 1)**64)**30 >= 0"),
        computed("value > 0", value="9**9**9**9"),
        computed("value > 0", value="factorial(10**9)"),
    ],
    ids=lambda check: check.formula,
)
def test_a_huge_number_is_refused(run, check):
    outcome = run(check)
    assert outcome.verdict == "inconclusive" and ("too large" in outcome.scope or "symbols" in outcome.scope)


@pytest.mark.parametrize(
    "value", ["9**9**9**9", "factorial(10**9)", "1e-999999999", "2**-10**10", "9" * 5000]
)
def test_a_huge_value_for_a_parameter_is_refused(capsys, value):
    assert main(["check", "lemma-9", "--at", f"theta={value}"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(
    ("check", "inside"),
    [
        ('inequality("x*x >= 0")', "halfspaces.proof.solver._interruptibly"),
        ('identity("x + x == 2*x")', "sympy.expand"),
        ('certify("sin(x) < 2", {"x": (0, 1)})', "halfspaces.proof.balls._compare"),
    ],
)
def test_ctrl_c_in_a_check_stops_the_command(tmp_path, monkeypatch, capsys, check, inside):
    (tmp_path / "a.py").write_text(
        "from halfspaces.audit import *\n"
        'claim = Claim("T", Source("S"), "S", hypotheses=["x != 0.4321"])\n'
        f'claim.conclusion("", {check})'
    )
    monkeypatch.setattr(inside, lambda *_, **__: signal.default_int_handler(signal.SIGINT, None))
    assert main(["check", str(tmp_path / "a.py")]) == 130
    assert capsys.readouterr().out == ""

"""Every axiom and every built-in fact is true numerically, and a false variant of it is not."""

import math

import numpy as np
import pytest

from halfspaces.audit import Lemma, Process, Setting, axioms
from halfspaces.proof.functions import FUNCTIONS

A, B = [0.6, 0.8], [1.0, 0.0]  # at the angle THETA
THETA, ACROSS = math.acos(0.6), [-0.8, 0.6]
PAIRS = [{"d": d, "a": A, "b": B, "theta": THETA} for d in (2, 3, 10)]
TURNED = "lambda p, q: [p > 0.2 and q < p]"
WALK = Process(
    "a fair game",
    Setting(integers="wealth", draw="z in uniform(0, 1)"),
    parameters="",
    state={"wealth": ("2", "wealth + (1 if z < 1/2 else -1) if 0 < wealth < 5 else wealth")},
)
GAME = {"process": WALK, "Phi": "max(wealth, 0)/5", "bad": "wealth >= 5", "safe": "False", "I": "True"}

#: For each axiom: where to try it, and the edit that makes it false.
CASES = {
    "exponential": ([{"a": a, "b": 0.7} for a in (-3, -0.1, 0, 0.1, 2)], ("1 + a", "1 + 1.1*a")),
    "concave sine": ([{"a": a, "b": b} for a in (0, 1, 3.1) for b in (0, 1.1, 3.1)], ("<=", ">=")),
    "angle sum": ([{"a": 0.3, "b": -2}, {"a": 5, "b": 1}], ("- sin", "+ sin")),
    "gamma function": ([{"a": a} for a in (0.5, 1, 7.3)], ("a*Gamma", "(a + 1)*Gamma")),
    "induction": (
        [{"m": 4, "n": n, "A": "lambda j: 2**j >= j**2"} for n in range(4, 9)],
        ("A(n)", "A(n - 1)"),
    ),
    "symmetry": ([{"d": d, "a": [1], "f": "lambda p: exp(p)"} for d in (1, 2, 9)], ("-(a@x)", "abs(a@x)")),
    "law of a coordinate": (
        [{"d": d, "a": [1], "r": r} for d in (1, 2, 3, 4, 11) for r in (0.2, 0.9)],
        ("(d - 3)/2", "(d - 2)/2"),
    ),
    "thin slices": ([{"d": d, "a": [1], "r": r} for d in (2, 5) for r in (0, 1)], ("==", ">=")),
    "slices": (
        [{"d": d, "a": A, "b": ACROSS, "f": "lambda p, q: [abs(q) > 0.4 and p > 0]"} for d in (2, 3, 6)],
        ("d - 1", "d"),
    ),
    "random hyperplane": (PAIRS, ("theta/pi", "sin(theta)/pi")),
    "projection on a plane": ([{**pair, "f": TURNED} for pair in PAIRS], ("radius(d)", "radius(d + 1)")),
    "length of a shadow": (
        [{"d": d, "t": t} for d in (2, 3, 10) for t in (0, 0.2, 0.7, 1)],
        ("(d - 2)/2", "(d - 1)/2"),
    ),
    "Ville's inequality": ([{**GAME, "escape": "False"}], ("E[first(Phi)]", "0.9*E[first(Phi)]")),
    "uniform interval": ([{"a": a} for a in (0, 0.3, 1)], ("== a", "== a**2")),
    "Fubini's theorem": (
        [{"A": "uniform(0, 1)", "B": "uniform(0, 2)", "f": "lambda a, b: a*b**2"}],
        ("for b in B for a in A", "for b in A for a in B"),
    ),
    "independence": ([{"m": 3, "D": "uniform(-1, 1)", "f": lambda z: z / 2}], ("**m", "**(m - 1)")),
    "Hoeffding's lemma": (
        [
            {
                "D": "uniform(0, 1)",
                "R": "lambda z: z < 0.8",
                "f": "lambda z: 1 if z < 0.4 else -1",
                "mu": 0,
                "t": t,
            }
            for t in (-1, 0.3, 1)
        ],
        ("t**2/2", "t**2/3"),
    ),
}


@pytest.mark.parametrize(
    "axiom", [a for a in axioms.ALL if a is not axioms.invariance], ids=lambda a: a.title
)
def test_an_axiom_is_true_and_its_variant_is_false(axiom, evaluate):
    points, (old, new) = CASES[axiom.title]
    tolerance = 0.012 if any(mean in axiom.shows for mean in ("P[", "E[", "P(", "E(")) else 1e-9
    checkable = [h for h in axiom.hypotheses if not any(word in h for word in ("all(", "surely(", "always("))]
    for point in points:
        for formula in (*checkable, axiom.shows):
            assert evaluate(formula, axiom.setting, tolerance, **point), (formula, point)
    false = axiom.shows.replace(old, new, 1)
    assert false != axiom.shows
    assert not all(evaluate(false, axiom.setting, tolerance, **point) for point in points)


@pytest.mark.parametrize(("top", "kept"), [(5, True), (4, False)])
def test_invariance_gives_what_runs_show(top, kept, evaluate):
    lemma = Lemma("bounds", WALK.setting, shows=f"always(0 <= wealth <= {top})")
    lemma.qed(by=[lemma.apply(axioms.invariance, I=f"0 <= wealth <= {top}")])
    assert lemma.verify().chained == kept
    assert evaluate(f"P[ever(not 0 <= wealth <= {top})] == 0", WALK.setting) == kept


#: The edit that makes each function's facts false.
FALSE_FACTS = {
    "inverse": ("== 1", "== -1"),
    "sqrt": ("**2 == a", "**2 == 2*a"),
    "ceil": ("a <= ceil", "a < ceil"),
    "exp": ("(a > 0)", "(a >= 0)"),
    "log": ("== a", "== a + 1"),
    "power": ("b*log(a)", "a*log(a)"),
    "sin": ("<= a <= pi,", "<= a <= 2*pi,"),
    "cos": ("(a < pi/2)", "(a < 1)"),
    "asin": ("<= pi/2", "<= 1"),
    "acos": ("<= pi)", "<= pi/2)"),
    "Gamma": ("> 0)", "> 1)"),
    "lgamma": ("== Gamma(a)", "== Gamma(a + 1)"),
    "atan": ("< pi/2", "< 1"),
    "erf": ("< 1", "< 0.9"),
    "sinc": ("== 1", "== 0"),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_facts_built_into_a_function(name, evaluate):
    function, (old, new) = FUNCTIONS[name], FALSE_FACTS[name]
    values = [-4.0, -1.0, -0.5, 0.0, 0.01, 0.5, 1.0, 1.5, 1.6, 3.1, 4.0]
    a, b = (grid.ravel() for grid in np.meshgrid(values, values))
    inside = evaluate(function.domain, a=a, b=b) & np.ones(len(a), bool)
    assert evaluate(f"({function.fact}) and ({function.pair})", a=a[inside], b=b[inside]).all()
    assert old in function.fact
    assert not evaluate(function.fact.replace(old, new, 1), a=a[inside], b=b[inside]).all()


def test_no_axiom_speaks_of_the_paper():
    text = " ".join(f"{axiom.title} {axiom.meaning} {axiom.shows}" for axiom in axioms.ALL).lower()
    assert not any(word in text for word in ("dkm", "perceptron", "patience", "label", "mistake"))

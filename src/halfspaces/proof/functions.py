"""The facts that are built into each function. tests/proof/test_axioms.py evaluates every one."""

from typing import NamedTuple


class Function(NamedTuple):
    """What the solver is told of a function at each argument a, and at each pair of arguments a and b."""

    domain: str
    fact: str
    pair: str = "True"


#: Outside its domain a function is 0. No statement can rely on that, since each must be shown to be defined.
FUNCTIONS = {
    "inverse": Function("a != 0", "a*inverse(a) == 1 if a != 0 else inverse(a) == 0"),
    "sqrt": Function("a >= 0", "sqrt(a) >= 0 and implies(a >= 0, sqrt(a)**2 == a)"),
    "ceil": Function("True", "a <= ceil(a) < a + 1"),
    "exp": Function(
        "True",
        "exp(a) > 0 and (exp(a) > 1) == (a > 0) and (exp(a) < 1) == (a < 0)",
        "implies(a < b, exp(a) < exp(b))",
    ),
    "log": Function("a > 0", "implies(a > 0, exp(log(a)) == a)"),
    "power": Function(
        "a > 0 or a == 0 < b or b in integers and (a != 0 or b == 0)",
        "power(a, b) == exp(b*log(a)) if a > 0 else implies(a == 0, power(a, b) == [b == 0])",
    ),
    "sin": Function(
        "True",
        "sin(a)**2 + cos(a)**2 == 1 and implies(0 <= a <= pi, sin(a) >= 0 and (sin(a) > 0) == (0 < a < pi))",
    ),
    "cos": Function(
        "True",
        "-1 <= cos(a) <= 1 and implies(0 <= a <= pi, (cos(a) > 0) == (a < pi/2)"
        " and (cos(a) < 0) == (a > pi/2) and (cos(a) == 1) == (a == 0))",
        "implies(0 <= a < b <= pi, cos(b) < cos(a))",
    ),
    "asin": Function(
        "-1 <= a <= 1",
        "implies(-1 <= a <= 1, sin(asin(a)) == a and abs(asin(a)) <= pi/2 and (asin(a) > 0) == (a > 0))",
    ),
    "acos": Function("-1 <= a <= 1", "implies(-1 <= a <= 1, cos(acos(a)) == a and 0 <= acos(a) <= pi)"),
    "Gamma": Function("a > 0", "implies(a > 0, Gamma(a) > 0)"),
    "lgamma": Function("a > 0", "implies(a > 0, exp(lgamma(a)) == Gamma(a))"),
    "atan": Function("True", "abs(atan(a)) < pi/2", "implies(a < b, atan(a) < atan(b))"),
    "erf": Function("True", "abs(erf(a)) < 1", "implies(a < b, erf(a) < erf(b))"),
    "sinc": Function("True", "a*sinc(a) == sin(a) and implies(a == 0, sinc(a) == 1)"),
}
#: Where each law exists. radius(d) is the law of r in [0, 1] with P[r² ≥ t] = (1 − t)^((d−2)/2).
LAWS = {"sphere": "a >= 1", "radius": "a >= 2", "uniform": "a < b", "range": "a < b", "sample": "b >= 1"}

"""Facts that a proof must cite, but that direct checks and the search for a contradiction are told."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from flint import arb

from halfspaces.proof.balls import Balls
from halfspaces.proof.defined import defined
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.reader import at
from halfspaces.proof.terms import Term, free, make, number, subterms

MAX_ROOT, MAX_POWER = 8, 128  # of q and p in a root a**(p/q)
LOW_POWER = 16  # of p in a search for a contradiction, since z3 can take minutes to meet a high one
#: At each use of a function; at each two uses, with a and b as arguments; and at each two powers of a base.
FACTS = {
    "exp": "exp(a) >= 1 + a",
    "log": "implies(a > 0, log(a) <= a - 1 <= a*log(a))",
    "cos": "implies(abs(a) < pi/2, cos(a) > 0)",
    "power": "implies(b == 0, power(a, b) == 1)",
}
INCREASING = "implies(-1 <= a < b <= 1, asin(a) < asin(b))"
NEXT_POWER = "implies(a > 0 and a == c and b == d + 1, power(a, b) == a*power(c, d))"


def about_functions(statements: Sequence[Term], max_power: int, balls: type[Balls] = Balls) -> Iterator[Term]:
    parts = [part for part in subterms(*statements) if part.op in (*FUNCTIONS, "pi")]
    for part in parts:
        if part.op in FACTS:
            yield at(FACTS[part.op], *part.args)
        if is_root(part, max_power):
            yield _about_a_root(part)
        if not free(part) and abs(ball := arb(balls({})(part))) < 1000 and ball.rad() < 1e-12:
            yield at("abs(a - b) <= 1e-9", part, number(Fraction(f"{float(ball):.9f}")))
    for a, b in permutations(parts, 2):
        if a.op == b.op and a.op in ("asin", "power"):
            yield at(INCREASING if a.op == "asin" else NEXT_POWER, *a.args, *b.args)


def is_root(term: Term, max_power: int = MAX_POWER) -> bool:
    exponent = term.args[1].label if term.op == "power" and term.args[1].op == "number" else None
    return bool(exponent and abs(exponent.numerator) <= max_power and exponent.denominator <= MAX_ROOT)


def _about_a_root(root: Term) -> Term:
    """That (a**(p/q))**q is a**p."""
    (base, exponent), half = root.args, number(root.args[1].label.numerator // 2)
    top, bottom = map(number, exponent.label.as_integer_ratio())
    product = make("*", make("**", base, half), make("**", base, make("-", top, half)))
    return make("implies", defined(root), make("==", make("**", root, bottom), product))

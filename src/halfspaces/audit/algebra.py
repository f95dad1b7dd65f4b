"""The way into sympy and back. It simplifies freely, so whoever calls it shows that the term is defined."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from flint import arb, ctx

from halfspaces.audit.notation import Undecided
from halfspaces.proof import terms
from halfspaces.proof.balls import Balls
from halfspaces.proof.plain import short
from halfspaces.proof.reader import at
from halfspaces.proof.smt import dot
from halfspaces.proof.sorts import UNARY
from halfspaces.proof.terms import Term, make

LARGEST = 2000  # of an exponent or a factorial, and of the number of terms in a power that is multiplied out
DEGREE = 128  # the same, where a variable is in it
FACTORED = 32  # the highest degree in a polynomial that is factored
BITS = 512


class Ceiling(sympy.ceiling):
    """sympy's own takes a number that is close to a whole one for that whole one."""

    @classmethod
    def eval(cls, argument: Any) -> Any:
        if not argument.is_number:
            return None
        if argument.is_Rational:
            return super().eval(argument)
        with ctx.workprec(BITS):
            ball = _ball(argument)
            whole, nearest = ball.ceil().unique_fmpz(), (ball + 0.5).floor().unique_fmpz()
        if whole is None and (nearest is None or not is_zero(argument - int(nearest))):
            raise Undecided("a number in it is too close to a whole one for its floor or ceiling to be known")
        return sympy.Integer(int(str(nearest if whole is None else whole)))


FUNCTIONS = {
    **{name: getattr(sympy, name) for name in UNARY if name not in ("inverse", "Gamma", "lgamma")},
    **{"inverse": lambda a: 1 / a, "Gamma": sympy.gamma, "lgamma": sympy.loggamma, "pi": lambda: sympy.pi},
    **{"+": sympy.Add, "*": sympy.Mul, "power": sympy.Pow},
    **{"abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max, "ceil": Ceiling},
}
OUR_NAMES = {function: name for name, function in FUNCTIONS.items()}
GROWING = (sympy.Pow, sympy.exp, sympy.gamma, sympy.loggamma)


def to_sympy(term: Term, values: Mapping[Term, Any], positive: Sequence[str] = ()) -> Any:
    """For a core. `values` may have a fraction for a variable or a dot product."""
    if term.op == "@" and dot(*term.args) is not term:
        return to_sympy(dot(*term.args), values, positive)
    if term.op in ("variable", "@") and term in values:
        return sympy.Rational(str(values[term]))
    if term.op in ("variable", "@"):
        name = term.label or "@".join(vector.label for vector in term.args)
        return sympy.Symbol(name, **{"positive" if name in positive else "real": True})
    if term.op == "number":
        return sympy.Rational(term.label)
    if term.op not in FUNCTIONS:
        raise Undecided(f"sympy cannot be given {short(term)}")
    args = [to_sympy(arg, values, positive) for arg in term.args]
    _require_small(FUNCTIONS[term.op], args)
    return _with_a_sure_sign(FUNCTIONS[term.op](*args))


def _ball(number: Any) -> Any:
    return arb(Balls({})(from_sympy(number)))


def _with_a_sure_sign(value: Any) -> Any:
    """sympy guesses the sign of a number that is very close to 0, and then simplifies by its guess."""
    if value.is_number and value.is_Function:
        with ctx.workprec(BITS):
            ball = _ball(value)
        if (value.is_nonnegative and not ball >= 0) or (value.is_nonpositive and not ball <= 0):
            raise Undecided("a number in it is too close to 0 for its sign to be known")
    return value


def from_sympy(expression: Any) -> Term:
    if expression.is_Rational:
        return terms.number(Fraction(expression.p, expression.q))
    if expression.is_Symbol:
        return terms.variable(expression.name, terms.REAL)
    if expression in (sympy.pi, sympy.E):
        return at("pi" if expression is sympy.pi else "exp(1)")
    args, op = [*map(from_sympy, expression.args)], OUR_NAMES.get(expression.func)
    if expression.func is sympy.sign:
        return at("a/abs(a)", *args)
    if op is None:
        raise Undecided(f"sympy's answer contains {expression}, which is not a real formula")
    if len(args) < 2:
        return make(op, *args)
    return reduce(lambda a, b: make("**" if op == "power" else op, a, b), args)


def _require_small(function: Any, args: Sequence[Any]) -> None:
    """sympy works out each power and factorial in full, and nothing stops it once it has begun."""
    if function not in GROWING:
        return
    parts = sympy.preorder_traversal(expanded(args[-1]))
    largest = max((abs(part).n() for part in parts if part.is_number and part.is_finite), default=0)
    size = math.ceil(min(largest, 10**9))
    bits = sum(abs(n.p * n.q).bit_length() for n in args[0].atoms(sympy.Rational))
    summands = len(sympy.Add.make_args(expanded(args[0]))) if function is sympy.Pow else 1
    limit = DEGREE if args[0].free_symbols and function is not sympy.exp else LARGEST
    is_huge = size > limit or size * bits > 10**5 or any(n.q > 10**6 for n in args[-1].atoms(sympy.Rational))
    if is_huge or math.comb(size + summands - 1, size) > LARGEST:
        raise Undecided("a power or a factorial in it is too large for sympy")


def expanded(expression: Any, rules: Iterable[tuple[Any, Any]] = ()) -> Any:
    """Multiplied out, and then with the right side of each rule in place of its left."""
    for rule in [None, *rules]:
        for part in sympy.postorder_traversal(expression):
            if part.func in GROWING:
                _require_small(part.func, [arg.subs(*rule) if rule else arg for arg in part.args])
            if rule and part.is_Function:
                _with_a_sure_sign(part.subs(*rule))
        expression = expression.subs(*rule) if rule else sympy.expand(expression)
    return expression


def is_zero(expression: Any) -> bool:
    """Compares structure with zero, and never asks for the truth value of a relation."""
    gap = sympy.expand(expanded(expression), func=True)
    if gap.is_Rational or (gap.free_symbols and gap.is_rational_function()):  # spares the start of `simplify`
        return sympy.cancel(gap) is sympy.S.Zero
    # `simplify` turns n log a into log(a**n), and sin nx into a polynomial of degree n.
    for part in gap.atoms(sympy.Mul, sympy.sin, sympy.cos):
        if part.has(sympy.log) or not part.is_Mul:
            _require_small(sympy.exp if part.is_Mul else sympy.gamma, [part if part.is_Mul else part.args[0]])
    if gap.has(sympy.sin, sympy.cos):  # then it also factors, and takes exp(-1000) for a power of degree 1000
        high = [part for part in gap.atoms(sympy.exp, sympy.Pow) if _is_high_power(part)]
        gap = gap.xreplace({part: sympy.Dummy(real=True) for part in sympy.ordered(high)})
    return sympy.simplify(gap) is sympy.S.Zero


def _is_high_power(power: Any) -> bool:
    degree, _ = power.exp.as_coeff_Mul()
    return abs(degree.p) > FACTORED and not power.base.has(sympy.sin, sympy.cos)

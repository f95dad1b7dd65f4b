"""Evaluates terms rigorously: in fractions where it can, and otherwise in balls that hold the true value."""

from collections.abc import Mapping
from fractions import Fraction
from operator import add, eq, ge, gt, le, lt, mul, ne
from typing import Any

from flint import arb, fmpq

from halfspaces.proof.sorts import TRUTH
from halfspaces.proof.terms import Term

Number = fmpq | arb
ON_BALLS: dict[str, Any] = {
    **{name: getattr(arb, name) for name in ("sqrt", "exp", "log", "erf", "lgamma", "ceil", "min", "max")},
    **{name: getattr(arb, name) for name in ("sin", "cos", "sinc", "asin", "acos", "atan")},
    **{"+": add, "*": mul, "abs": abs, "inverse": lambda a: 1 / a, "pi": arb.pi},
    "Gamma": lambda a: a.gamma() if a > 0 else arb.nan(),
    "power": pow,
}
ON_FRACTIONS: dict[str, Any] = {
    **{"+": add, "*": mul, "abs": abs, "min": min, "max": max},
    **{"ceil": lambda a: fmpq(a.ceil()), "inverse": lambda a: 1 / a if a else arb.nan()},
}
RELATIONS = {"<": lt, "<=": le, "==": eq, "!=": ne, ">=": ge, ">": gt}
#: What denies each relation of the core. Balls that overlap satisfy neither.
DENIALS = {"<": ge, "<=": gt, "==": ne}


class Balls:
    """Gives a core its value. Where there is none to be had, a number is NaN and a statement is None."""

    def __init__(self, values: Mapping[Term, Any]) -> None:
        exact = {term: fmpq(*v.as_integer_ratio()) for term, v in values.items() if isinstance(v, Fraction)}
        self.values: dict[Term, Any] = {**values, **exact}

    def __call__(self, term: Term) -> Any:
        if term not in self.values:
            self.values[term] = self.truth(term) if term.sort == TRUTH else self.number(term)
        return self.values[term]

    def number(self, term: Term) -> Number:
        if term.op == "number":
            return fmpq(term.label.numerator, term.label.denominator)
        if term.op == "if":
            condition, a, b = term.args
            return arb.nan() if self(condition) is None else self(a if self(condition) else b)
        if term.op not in ON_BALLS:
            return arb.nan()
        args = [*map(self, term.args)]
        if term.op in ON_FRACTIONS and all(isinstance(arg, fmpq) for arg in args):
            return ON_FRACTIONS[term.op](*args)
        balls = [*map(arb, args)]  # a bounded function must not hide a pole inside it
        return ON_BALLS[term.op](*balls) if all(map(arb.is_finite, balls)) else arb.nan()

    def truth(self, term: Term) -> bool | None:
        match term.op, term.args:
            case "True" | "False", _:
                return term.op == "True"
            case "not", (a,):
                return None if self(a) is None else not self(a)
            case "and" | "or", parts:
                deciding = term.op == "or"
                if any(self(part) is deciding for part in parts):
                    return deciding
                return None if None in map(self, parts) else not deciding
            case "if", (condition, a, b):
                return None if self(condition) is None else self(a if self(condition) else b)
            case "==", (a, b) if a.sort == TRUTH:
                return None if None in (self(a), self(b)) else self(a) == self(b)
            case relation, (a, b) if relation in DENIALS:
                return _compare(relation, self(a), self(b))
        return None


def _compare(relation: str, a: Number, b: Number) -> bool | None:
    if not (isinstance(a, fmpq) and isinstance(b, fmpq)):
        a, b = arb(a), arb(b)
        if not (a.is_finite() and b.is_finite()):
            return None
    return True if RELATIONS[relation](a, b) else False if DENIALS[relation](a, b) else None

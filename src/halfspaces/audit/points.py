"""Terms at one point: exactly where they can be, and in floats once Python has given one."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from halfspaces.audit.notation import Names, Notation, Undecided
from halfspaces.errors import InputError
from halfspaces.proof.balls import RELATIONS, Balls
from halfspaces.proof.plain import short
from halfspaces.proof.smt import dot
from halfspaces.proof.terms import TRUTH, ZERO, Term, core, free, make

BITS = 512
# Two floats this close count as equal. Up to UNSURE apart, rounding may have caused a failure.
ROUNDING, UNSURE = 1e-14, 1e-9


class Exactly(Balls):
    """No ball settles a tie, such as sin(pi) == 0 or ceil(log2(8)), so those go to sympy."""

    def __call__(self, term: Term) -> Any:
        with ctx.workprec(BITS):
            return super().__call__(term)

    def number(self, term: Term) -> Any:
        if term.op == "@" and dot(*term.args) is not term:
            return self(dot(*term.args))
        value: Any = super().number(term)
        at_an_edge = term.op in ("sqrt", "asin", "acos", "power") and not arb(value).is_finite()
        at_a_step = term.op == "ceil" and not arb(value).is_exact() and abs(value) < 2**53
        return self.simplified(term, *term.args) if at_an_edge or at_a_step else value

    def truth(self, term: Term) -> bool | None:
        truth = super().truth(term)
        if truth is None and term.op in RELATIONS and term.args[0].sort != TRUTH:
            gap = make("-", *term.args)
            return Balls({gap: self.simplified(gap, *term.args)})(make(term.op, gap, ZERO))
        return truth

    def simplified(self, term: Term, *parts: Term) -> Any:
        """Only if the parts are defined, since sympy would hide that they are not."""
        if not all(arb(self(part)).is_finite() for part in parts):
            return arb.nan()
        if parts[1:] and term is make("-", parts[0], parts[0]):
            return fmpq(0)
        from halfspaces.audit.algebra import from_sympy, is_zero, to_sympy

        with suppress(Undecided):
            expression = to_sympy(term, self.values)
            return fmpq(0) if is_zero(expression) else Balls({})(from_sympy(expression))
        return arb.nan()


class WithFloats(Exactly):
    """Its variables are values from Python. A comparison that has one allows for rounding."""

    def __init__(self, python: dict[Term, Any], refuting: bool = False) -> None:
        super().__init__({})
        self.python, self.refuting = python, refuting

    def number(self, term: Term) -> Any:
        if term.op == "variable" and math.isfinite(self.python[term]):
            return fmpq(*float(self.python[term]).as_integer_ratio())
        if term.op == "ceil" and free(term):  # rounding may have carried it across a whole number
            ball = arb(self(term.args[0]))
            if not ball.is_integer() and (ball * arb(1, ROUNDING)).contains_integer():
                return arb.nan()
        return super().number(term)

    def truth(self, term: Term) -> bool | None:
        if term.op not in RELATIONS or term.args[0].sort == TRUTH or not free(term):
            return super().truth(term)
        holds, floats = RELATIONS[term.op], [*map(self.in_python, term.args)]
        if sorted(map(math.isinf, floats)) == [False, True] and not any(map(math.isnan, floats)):
            return bool(holds(*floats))
        a, b = (arb(self(side)) for side in term.args)
        # A float may have been rounded onto its bound, and 0 gives no scale by which to judge noise.
        if self.refuting and abs(a - b) < UNSURE * (1 if (a * b).is_zero() else abs(a)):
            return None
        gap, truth = abs(a - b) / abs(a).max(abs(b)), super().truth(term)
        if gap > 0 and gap < ROUNDING:
            return True if holds(0, 0) else None
        return None if gap > 0 and gap < UNSURE and not truth else truth

    def in_python(self, term: Term) -> Any:
        """A float, or an int if it is exactly whole."""
        if term in self.python:
            return self.python[term]
        if not isinstance(value := self(term), fmpq | arb):
            return value
        with ctx.workprec(BITS):
            nearest = float(ball := arb(value))
        if not (math.isfinite(nearest) and ball.rad() < 2**-100 * max(abs(nearest), 2**-100)):
            return math.nan
        return int(nearest) if ball.is_integer() and abs(nearest) < 2**53 else nearest


class AtPoint(Notation):
    """Every name has a value here.

    >>> AtPoint({"d": 8, "half": lambda d: d / 2}).value("ceil(log2(d)) + half")
    7
    """

    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.evaluate = WithFloats({})

    def __getitem__(self, name: str) -> Any:
        meaning = self.names.get(name)
        return meaning if isinstance(meaning, int | float) else self.value(self.name(name))

    def value(self, formula: str | Term) -> Any:
        term = self(formula) if isinstance(formula, str) else formula
        value = self.evaluate.in_python(core(term))
        if core(term) not in self.evaluate.python and (value is None or value != value):
            raise Undecided(f"{short(term)} is undefined, too large or too close to decide")
        return value

    def holds(self, formula: str | Term) -> bool:
        term = self.statement(formula) if isinstance(formula, str) else self.fact(formula)
        if not (truth := self.value(term)) and WithFloats(self.evaluate.python, True)(core(term)) is None:
            raise Undecided(f"{short(term)} fails, but by no more than rounding could cause")
        return truth

    def exactly(self, name: str) -> Any:
        return Fraction(str(value)) if isinstance(value := self[name], float) else value

    def variable(self, name: str) -> Term:
        raise InputError(f"the name {name!r} is not defined")

    def from_python(self, name: str, meaning: Any) -> Term:
        if callable(meaning):
            meaning = meaning(**{each: self[each] for each in self.parameters(meaning)})
        meaning = meaning.item() if getattr(meaning, "shape", None) == () else meaning  # NumPy's scalars
        if isinstance(meaning, int | Fraction):
            return self.define(name, meaning)
        self.evaluate.python[unknown := super().variable(name)] = meaning
        return unknown

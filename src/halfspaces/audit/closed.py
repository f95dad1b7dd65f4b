"""Writes a formula out in full, so that only real variables are left in it.

Every exact checker starts from this text. Nothing is simplified, so x/x still shows its division.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations
from numbers import Rational
from typing import Any

from halfspaces.audit.formula import Names, Rounded, Scope, Undecided, parse
from halfspaces.errors import InputError

FUNCTIONS = (*Scope.functions, "gamma", "factorial", "binomial", "erf", "sinc")
DOT = "__"  # u@v becomes the variable u__v


def _operator(pattern: str) -> Callable[["Term", Any], Any]:
    def apply(term: "Term", other: Any) -> Any:
        if isinstance(other, float | Rational):
            other = Writer({}).define(other)
        return Term(pattern.format(f"({term})", f"({other})")) if isinstance(other, Term) else NotImplemented

    return apply


@dataclass(frozen=True)
class Term:
    """A real number as text. Arithmetic on it writes longer text."""

    text: str

    def __str__(self) -> str:
        return self.text

    __add__, __radd__ = _operator("{0} + {1}"), _operator("{1} + {0}")
    __sub__, __rsub__ = _operator("{0} - {1}"), _operator("{1} - {0}")
    __mul__, __rmul__ = _operator("{0} * {1}"), _operator("{1} * {0}")
    __truediv__, __rtruediv__ = _operator("{0} / {1}"), _operator("{1} / {0}")
    __pow__, __rpow__ = _operator("{0} ** {1}"), _operator("{1} ** {0}")

    def __neg__(self) -> "Term":
        return Term(f"-({self})")

    def __abs__(self) -> "Term":
        return Term(f"abs({self})")

    def __bool__(self) -> bool:
        raise TypeError("a function cannot branch on a variable")

    def __eq__(self, other: object) -> bool:
        return bool(self)


@dataclass
class Vector:
    """A linear combination of named vectors of any dimension. `a @ b` is the dot product."""

    terms: list[tuple[Term, str]]

    def __add__(self, other: Any) -> "Vector":
        return Vector(self.terms + other.terms) if isinstance(other, Vector) else NotImplemented

    def __mul__(self, factor: Any) -> "Vector":
        if isinstance(factor, Vector):
            return NotImplemented
        return Vector([(weight * factor, name) for weight, name in self.terms])

    __rmul__ = __mul__

    def __neg__(self) -> "Vector":
        return self * -1

    def __sub__(self, other: Any) -> "Vector":
        return self + -other

    def __truediv__(self, divisor: Any) -> "Vector":
        return self * (1 / divisor)

    def __matmul__(self, other: Any) -> Term:
        if not isinstance(other, Vector):
            return NotImplemented
        products = (
            "*".join([*(f"({weight})" for weight in (p, q) if weight.text != "1"), _dot(a, b)])
            for p, a in self.terms
            for q, b in other.terms
        )
        return Term(" + ".join(products))


def _dot(a: str, b: str) -> str:
    return DOT.join(sorted([a, b]))


class Writer(Scope):
    """Evaluates a formula to its own text, with every defined name put in. A statement is a plain string."""

    exact = True
    truths = (str,)

    def __init__(self, names: Names, vectors: str = "") -> None:
        super().__init__(names)
        self.vectors = vectors.split()
        self.functions = {name: partial(self.call, name) for name in FUNCTIONS}

    def closed(self, formula: str) -> str:
        return ast.unparse(parse(self.statement(formula)))

    def define(self, meaning: Any) -> Any:
        try:
            value = super().define(meaning)
        except TypeError:
            raise Undecided("a Python function here may use only + - * / **; write it as a formula") from None
        if isinstance(value, bool):
            return "0 == 0" if value else "0 == 1"
        if callable(meaning) and isinstance(value, float):
            raise Rounded("a function returns a float, which cannot decide an exact statement")
        if not isinstance(value, Term | Vector | str | Rational):
            raise Rounded(f"{value!r} is not an exact number")
        return Term(str(value)) if isinstance(value, Rational) else value

    def call(self, name: str, *arguments: Any) -> Term:
        return Term(f"{name}({', '.join(map(_real, arguments))})")

    def number(self, value: int | Fraction) -> Term:
        return Term(str(value))

    def free(self, name: str) -> Term | Vector:
        if DOT in name:
            raise InputError(f"the name {name!r} may not contain {DOT}")
        return Vector([(Term("1"), name)]) if name in self.vectors else Term(name)

    def power(self, base: Any, exponent: Any) -> Term:
        return base**exponent

    def compare(self, a: Any, relation: str, b: Any) -> str:
        return f"({_real(a)}) {relation} ({_real(b)})"

    def every(self, truths: list[Any]) -> str:
        return " and ".join(f"({truth})" for truth in truths)

    def negate(self, truth: Any) -> str:
        return f"not ({truth})"


def _real(value: Any) -> str:
    if not isinstance(value, Term):
        raise InputError("a vector or a statement stands where a number is needed")
    return value.text


def variables(*formulas: str) -> list[str]:
    """The names in the formulas, apart from functions and pi, in a fixed order."""
    nodes = [node for formula in formulas for node in ast.walk(parse(formula))]
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    return sorted(
        {node.id for node in nodes if isinstance(node, ast.Name) and id(node) not in called} - {"pi"}
    )


def readable(closed: str) -> str:
    return closed.replace(DOT, "@")


def _vectors_in(formulas: tuple[str, ...]) -> list[str]:
    return sorted({vector for name in variables(*formulas) if DOT in name for vector in name.rsplit(DOT, 1)})


def dot_product_facts(*formulas: str) -> Iterator[str]:
    """No Gram determinant is negative. For up to three vectors, nothing else constrains the products."""
    vectors = _vectors_in(formulas)
    for a in vectors:
        yield f"{_dot(a, a)} >= 0"
    for a, b in combinations(vectors, 2):
        yield f"{_dot(a, b)}**2 <= {_dot(a, a)}*{_dot(b, b)}"
    for a, b, c in combinations(vectors, 3):
        aa, bb, cc, ab, ac, bc = _dot(a, a), _dot(b, b), _dot(c, c), _dot(a, b), _dot(a, c), _dot(b, c)
        yield f"{aa}*{bb}*{cc} + 2*{ab}*{ac}*{bc} >= {aa}*{bc}**2 + {bb}*{ac}**2 + {cc}*{ab}**2"


def realisable(*formulas: str) -> Iterator[str]:
    """For more vectors, a dominant diagonal is enough for the products to be those of real vectors."""
    vectors = _vectors_in(formulas)
    if len(vectors) > 3:
        for a in vectors:
            yield f"{_dot(a, a)} >= " + " + ".join(f"abs({_dot(a, b)})" for b in vectors if b != a)

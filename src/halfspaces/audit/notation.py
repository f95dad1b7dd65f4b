"""Reads the formulas of a direct check as terms, with the names that the check and its claim define."""

import ast
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Any

from halfspaces.errors import InputError
from halfspaces.proof import terms
from halfspaces.proof.balls import RELATIONS
from halfspaces.proof.reader import Reader
from halfspaces.proof.setting import Setting
from halfspaces.proof.syntax import parse, shown
from halfspaces.proof.terms import Term, core, written

#: What names stand for: formulas, values, or functions whose parameters are other names.
Names = Mapping[str, Any]


class Undecided(Exception):
    """The check cannot be carried out soundly. Its verdict is inconclusive, and the message says why."""


def is_rounded(value: float) -> bool:
    """0.1 was typed and 2**-10 is exact, but 1/3 and math.pi have lost digits."""
    return not math.isfinite(value) or (float(f"{value:.12g}") != value and Fraction(str(value)) != value)


def require_statements(*formulas: str | ast.expr) -> None:
    """Refuses a bare number at the line that has it. What a name stands for is known only later."""
    for node in (each if isinstance(each, ast.expr) else parse(each) for each in formulas):
        if isinstance(node, ast.BoolOp):
            require_statements(*node.values)
        elif isinstance(node, ast.BinOp):
            raise InputError(f"the formula {shown(node)!r} states nothing; it needs a comparison such as >=")


def _operator(op: str, reflected: bool = False) -> Callable[..., "Operand"]:
    def apply(*values: Any) -> "Operand":
        operands = [Notation({}).define("an operand", value) for value in values]
        return Operand(written(op, *(reversed(operands) if reflected else operands)))

    return apply


@dataclass(eq=False)
class Operand:
    """A term in the hands of a Python function, which can do arithmetic on it but cannot branch."""

    term: Term
    __add__, __sub__, __mul__, __truediv__, __pow__, __matmul__ = map(_operator, "+ - * / ** @".split())  # noqa: SIM905
    __radd__, __rsub__, __rmul__, __rtruediv__, __rpow__ = (_operator(op, True) for op in (*"+-*/", "**"))
    __neg__, __abs__ = _operator("negative"), _operator("abs")
    __bool__ = __eq__ = None  # type: ignore[assignment]


class Notation(Reader):
    """Any other name is a variable, even a word that a proof reserves."""

    def __init__(self, names: Names, vectors: str = "") -> None:
        super().__init__(Setting())
        self.names, self.vectors = names, vectors.split()
        self.defined: dict[str, Term] = {}

    def fact(self, formula: str | Term) -> Term:
        """The core of a statement. One that a theorem's setting has read gets this check's names put in."""
        if isinstance(formula, str):
            return core(self.statement(formula))
        if formula.op == "variable":
            return core(self.name(formula.label))
        return terms.make(formula.op, *map(self.fact, formula.args)) if formula.args else formula

    def links(self, formula: str) -> list[Term]:
        """The single comparisons in a chain such as `a <= b < c`, as they were written."""
        whole = self.statement(formula)
        links = [*whole.args] if whole.op == "chain" else [whole]
        if any(link.op not in RELATIONS for link in links):
            raise InputError(f"the formula {formula!r} must be a comparison or a chain of them")
        return links

    def term(self, node: ast.expr) -> Term:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult) and not self.vectors:
            raise InputError(f'for {shown(node)!r}, name the vectors, as in vectors="a b"')
        term = super().term(node)
        if term.binds or term.op in ("sphere", "radius", "sample"):
            raise InputError(f"cannot use {shown(node)!r} in a direct check")
        if isinstance(node, ast.Compare) and any(part.binds for part in terms.subterms(core(term))):
            raise InputError(f"a direct check compares numbers, unlike {shown(node)!r}; take dot products")
        return term

    def name(self, name: str) -> Term:
        if name not in self.names:
            return terms.PI if name == "pi" else self.variable(name)
        if name not in self.defined:
            with self.opening(name):
                self.defined[name] = written("notation", self.define(name, self.names[name]), label=name)
        return self.defined[name]

    def variable(self, name: str) -> Term:
        return terms.variable(name, terms.VECTOR if name in self.vectors else terms.REAL)

    def define(self, name: str, meaning: Any) -> Term:
        match meaning:
            case Operand(term):
                return term
            case bool():
                return terms.TRUE if meaning else terms.FALSE
            case Rational():
                return terms.number(Fraction(int(meaning.numerator), int(meaning.denominator)))
            case str() | float() if isinstance(meaning, str) or not is_rounded(meaning):
                return self(str(meaning))
        return self.from_python(name, meaning)

    def from_python(self, name: str, meaning: Any) -> Term:
        """The term for a function, or for a value that is not exact."""
        if callable(meaning):
            try:
                meaning = meaning(**{each: Operand(self.name(each)) for each in self.parameters(meaning)})
            except (TypeError, AttributeError):
                raise Undecided("a Python function here may use only + - * / **; write a formula") from None
            if not isinstance(meaning, float):
                return self.define(name, meaning)
        raise Undecided(f"{name} is {meaning!r}, which may be rounded; write it as text, such as '1/3'")

    def parameters(self, function: Callable[..., Any]) -> list[str]:
        """One with a default need not be defined."""
        listed = inspect.signature(function).parameters
        return [name for name, each in listed.items() if name in self.names or each.default is each.empty]

"""Formulas with negation pushed inwards, exactly as `normal` and `assume` of Certificate.v make them."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from itertools import compress
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from halfspaces.coq.search.formulas import Expression, Formula, numbering

Polynomial: TypeAlias = fmpq_mpoly
#: Its variables in increasing order, each as often as its power.
Monomial: TypeAlias = tuple[int, ...]


class Sign(Enum):
    ZERO = "="
    POSITIVE = ">"
    NONNEGATIVE = ">="
    UNKNOWN = "?"


def terms(p: Polynomial) -> dict[Monomial, fmpq]:
    return {
        tuple(x for x in compress(range(len(powers)), powers) for _ in range(powers[x])): coefficient
        for powers, coefficient in p.terms()
    }


def content(p: Polynomial) -> fmpq:
    """The positive number that leaves coprime integer coefficients."""
    coefficients = p.coeffs()
    return fmpq(gcd(*(int(c.p) for c in coefficients)) or 1, lcm(*(int(c.q) for c in coefficients)))


class Literal:
    """That a polynomial has a sign."""

    def __init__(self, p: Polynomial, sign: Sign) -> None:
        self.p, self.sign, self.text = p, sign, f"{p} {sign.value} 0"

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Literal) and self.text == other.text

    @cached_property
    def terms(self) -> dict[Monomial, fmpq]:
        return terms(self.p)

    @cached_property
    def shape(self) -> str:
        """The same for all positive multiples of the polynomial."""
        return str(self.p / content(self.p))

    @cached_property
    def variables(self) -> frozenset[int]:
        return frozenset(x for monomial in self.terms for x in monomial)


class Decided(NamedTuple):
    atom: int
    value: bool


class Joined(NamedTuple):
    by: str  # "and" or "or"
    left: "Fact"
    right: "Fact"


Fact: TypeAlias = Literal | Decided | Joined


def conjuncts(fact: Fact) -> list[Fact]:
    if isinstance(fact, Joined) and fact.by == "and":
        return conjuncts(fact.left) + conjuncts(fact.right)
    return [fact]


def disjunctions(facts: Sequence[Fact]) -> list[Joined]:
    return [fact for fact in facts if isinstance(fact, Joined)]


def normalise(formulas: Sequence[Formula]) -> list[Fact]:
    """The variable that `numbering` calls k becomes the ring's generator k - 1."""
    numbers = numbering(formulas, "var")
    ring = fmpq_mpoly_ctx.get(("x", max(len(numbers), 1)), "deglex")
    expanded: dict[int, Polynomial] = {}

    def expand(e: Expression) -> Polynomial:
        if id(e) not in expanded:
            match e:
                case "var", i:
                    expanded[id(e)] = ring.gen(numbers[i] - 1)
                case "num", value:
                    expanded[id(e)] = ring.constant(fmpq(value.numerator, value.denominator))
                case op, a, b:
                    expanded[id(e)] = expand(a) + expand(b) if op == "+" else expand(a) * expand(b)
        return expanded[id(e)]

    def gap(a: Expression, b: Expression, sign: Sign) -> Literal:
        return Literal(expand(b) - expand(a), sign)

    def normal(yes: bool, formula: Formula) -> Fact:
        match formula:
            case "atom", i:
                return Decided(i, yes)
            case ("true" | "false" as op,):
                return Literal(ring.constant(0), Sign.ZERO if yes == (op == "true") else Sign.POSITIVE)
            case "=", a, b:
                if yes:
                    return gap(a, b, Sign.ZERO)
                return Joined("or", gap(a, b, Sign.POSITIVE), gap(b, a, Sign.POSITIVE))
            case "<", a, b:
                return gap(a, b, Sign.POSITIVE) if yes else gap(b, a, Sign.NONNEGATIVE)
            case "<=", a, b:
                return gap(a, b, Sign.NONNEGATIVE) if yes else gap(b, a, Sign.POSITIVE)
            case "not", f:
                return normal(not yes, f)
            case "and" | "or" | "implies" as op, f, g:
                by = "and" if yes == (op == "and") else "or"
                return Joined(by, normal(yes != (op == "implies"), f), normal(yes, g))
            case "iff", f, g:
                sides = (Joined("and", normal(first, f), normal(first == yes, g)) for first in (True, False))
                return Joined("or", *sides)
        raise ValueError(f"{formula!r} is not a formula")

    return [normal(True, formula) for formula in formulas]

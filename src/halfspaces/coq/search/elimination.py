"""Rewrites literals into simpler ones that contradict each other too: with fewer factors or variables."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import gcd, lcm
from operator import mul

from flint import fmpq

from halfspaces.coq.search.facts import Literal, Polynomial, Sign
from halfspaces.coq.search.steps import Reason, because, plain, square, squeeze


class Undecided(Exception):
    """The search must first split on whether this polynomial is positive."""

    def __init__(self, p: Polynomial) -> None:
        self.p = p


def content(p: Polynomial) -> fmpq:
    """The positive number that leaves coprime integer coefficients."""
    coefficients = p.coeffs()
    return fmpq(gcd(*(int(c.p) for c in coefficients)) or 1, lcm(*(int(c.q) for c in coefficients)))


def primitive(reason: Reason) -> Reason:
    return reason.times(1 / content(reason.p))


class Signs:
    """The signs that some literals state outright."""

    def __init__(self, literals: Iterable[Literal]) -> None:
        self.stated = {(str(f.p / content(f.p)), f.sign): f for f in literals}

    def find(self, p: Polynomial, sign: Sign) -> Reason | None:
        literal = self.stated.get((str(p / content(p)), sign))
        return because(literal).times(content(p) / content(literal.p)) if literal else None

    def of_factor(self, p: Polynomial) -> Reason:
        for q in (p, -p):
            if reason := self.find(q, Sign.POSITIVE) or self.find(q, Sign.ZERO):
                return reason
        above, below = self.find(p, Sign.NONNEGATIVE), self.find(-p, Sign.NONNEGATIVE)
        if above and below:
            return squeeze(above, below)
        raise Undecided(-p if below else p)

    def of(self, p: Polynomial) -> Reason:
        """Why p or -p is positive, or why p is zero."""
        reasons = [plain(p.context().constant(1))]
        for factor, power in p.factor()[1]:
            reasons += [reason := self.of_factor(factor)] * power
            if reason.sign == Sign.ZERO:
                return reason.times(p / reason.p)
        product = reduce(mul, reasons)
        return product.times(content(p) / content(product.p))


def degree(p: Polynomial, x: int) -> int:
    return int(p.degrees()[x])


def leading(p: Polynomial, x: int) -> Polynomial:
    return p // p.context().gen(x) ** degree(p, x)


def without_factor(literal: Literal, signs: Signs) -> Reason | None:
    factors = [factor for factor, power in literal.p.factor()[1] for _ in range(power)]
    if len(factors) < 2:
        return None
    factors.sort(key=lambda factor: (len(factor), factor.total_degree()))
    known = signs.of_factor(factors[0])
    if known.sign != Sign.ZERO:
        return because(literal).over(known)
    return because(literal) + known.times(-literal.p / known.p)


def remainder(reason: Reason, equation: Reason, x: int, signs: Signs) -> Reason:
    """Lowers the degree in x below that of the equation, whose leading coefficient is not zero."""
    lead, generator = leading(equation.p, x), reason.p.context().gen(x)
    while (excess := degree(reason.p, x) - degree(equation.p, x)) >= 0:
        own = leading(reason.p, x)
        scale = signs.of(lead / lead.gcd(own))
        reason = scale * reason + equation.times(-(scale.p * own / lead) * generator**excess)
    return reason


def eliminate(x: int, literals: Sequence[Literal], signs: Signs) -> list[Reason]:
    """What takes the place of the literals, all of which mention x. `difficulty` says when this works."""
    generator = literals[0].p.context().gen(x)
    pivot = _pivot(x, literals)
    leads = {}
    for literal in [pivot] if pivot else literals:
        leads[literal] = lead = signs.of(leading(literal.p, x))
        if lead.sign == Sign.ZERO:
            shorter = because(literal) + lead.times(-(generator ** degree(literal.p, x)))
            return [shorter, *(because(other) for other in literals if other != literal)]
    if pivot:
        reduced = [remainder(because(f), because(pivot), x, signs) for f in literals if f != pivot]
        return reduced + [because(pivot)] * (degree(pivot.p, x) > 1)
    if not _only_one_power(x, literals):  # then it is a single quadratic, at most its value at the vertex
        p, lead = literals[0].p, leads[literals[0]]
        return (
            []
            if lead.p == leading(p, x)
            else [lead.times(4) * because(literals[0]) + square(p.derivative(x))]
        )
    lower = [because(f) for f in literals if leads[f].p == leading(f.p, x)]
    upper = [because(f) for f in literals if leads[f].p != leading(f.p, x)]
    if (power := degree(literals[0].p, x)) % 2 == 0:
        lower.append(square(generator ** (power // 2)))
    return [_between(low, high, x, signs) for low in lower for high in upper]


def _between(low: Reason, high: Reason, x: int, signs: Signs) -> Reason:
    """A step of Fourier and Motzkin's method."""
    a, b = leading(low.p, x), leading(high.p, x)
    common = a.gcd(b)
    return signs.of(b / common) * low + signs.of(a / common) * high


def _pivot(x: int, literals: Sequence[Literal]) -> Literal | None:
    equations = [f for f in literals if f.sign == Sign.ZERO]
    return min(
        equations, key=lambda f: (degree(f.p, x), leading(f.p, x).total_degree(), len(f.p)), default=None
    )


def _only_one_power(x: int, literals: Sequence[Literal]) -> bool:
    return len({monomial.count(x) for f in literals for monomial in f.terms} - {0}) == 1


def difficulty(x: int, literals: Sequence[Literal], signs: Signs) -> tuple[int, int, int] | None:
    """How much work `eliminate` would make, or None if it can do nothing."""
    size = sum(len(f.p) for f in literals)
    if pivot := _pivot(x, literals):
        power = degree(pivot.p, x)
        if power > 1 and all(degree(f.p, x) < power for f in literals if f != pivot):
            return None
        kind = 0 if power == 1 and leading(pivot.p, x).is_constant() else 1 if power == 1 else 2
        return kind, _splits([pivot], x, signs), size
    if _only_one_power(x, literals) or (len(literals) == 1 and degree(literals[0].p, x) == 2):
        return 3, _splits(literals, x, signs) + len(literals) // 2, size
    return None


def _splits(literals: Sequence[Literal], x: int, signs: Signs) -> int:
    count = 0
    for literal in literals:
        for factor, _ in leading(literal.p, x).factor()[1]:
            try:
                signs.of_factor(factor)
            except Undecided:
                count += len(factor)
    return count

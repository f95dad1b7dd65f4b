"""Rewrites literals into simpler ones that contradict each other too: with fewer factors or variables."""

from collections.abc import Sequence
from enum import IntEnum
from functools import reduce
from operator import mul

from halfspaces.coq.search.facts import Literal, Polynomial, Sign
from halfspaces.coq.search.signs import Signs
from halfspaces.coq.search.steps import Reason, because, square


class Way(IntEnum):
    """How a variable can be got rid of, the most welcome first."""

    SUBSTITUTE = 0  # an equation is linear in it, with a constant coefficient
    SOLVE = 1  # the same with any coefficient
    REDUCE = 2  # an equation lowers its degree in the other literals
    COMBINE = 3  # only one power of it occurs
    SQUARE = 4  # it occurs in linear bounds, and in quadratics that share a vertex


def degree(p: Polynomial, x: int) -> int:
    return int(p.degrees()[x])


def leading(p: Polynomial, x: int) -> Polynomial:
    return p // p.context().gen(x) ** degree(p, x)


def without_factors(literal: Literal, signs: Signs, eager: bool) -> Reason | None:
    """Cancels the factors of known sign. If `eager`, it asks for the sign of another."""
    factors = [factor for factor, power in literal.p.factor()[1] for _ in range(power)]
    factors.sort(key=lambda f: (not signs.decide(f), len(f), f.total_degree()))
    chosen = [factor for factor in factors[:-1] if signs.decide(factor)] or factors[:-1][: int(eager)]
    if not chosen:
        return None
    known = signs.of(reduce(mul, chosen))
    if known.sign != Sign.ZERO:
        return because(literal).over(known)
    return because(literal) + known.times(-literal.p / known.p)


def difficulty(x: int, literals: Sequence[Literal], signs: Signs) -> tuple[Way, int, int] | None:
    """How `eliminate` would go about it and how much work that makes, or None if it can do nothing."""
    reasons = [*map(because, literals)]
    pivot, degrees = _pivot(x, reasons), [degree(f.p, x) for f in literals]
    if pivot and degree(pivot.p, x) == 1:
        way = Way.SUBSTITUTE if leading(pivot.p, x).is_constant() else Way.SOLVE
    elif len({monomial.count(x) for f in literals for monomial in f.terms} - {0}) == 1:
        way = Way.COMBINE
    elif max(degrees) == 2 and len({str(_axis(f.p, x)) for f in literals if degree(f.p, x) == 2}) == 1:
        way = Way.SQUARE
    elif pivot and sum(d >= degree(pivot.p, x) for d in degrees) > 1 and x == max(pivot.literal.variables):
        way = Way.REDUCE  # always by the equation's last variable, so that no reduction undoes another
    else:
        return None
    divisors = [pivot] if pivot and way <= Way.REDUCE else reasons
    factors = [factor for reason in divisors for factor, _ in leading(reason.p, x).factor()[1]]
    splits = sum(len(factor) for factor in factors if not signs.decide(factor))
    return way, splits + len(divisors) // 2, sum(len(f.p) for f in literals)


def eliminate(x: int, way: Way, literals: Sequence[Literal], signs: Signs) -> list[Reason]:
    """What takes the place of the literals, all of which mention x."""
    generator, reasons = literals[0].p.context().gen(x), [*map(because, literals)]
    pivot = _pivot(x, reasons)
    for reason in [pivot] if pivot and way <= Way.REDUCE else reasons:
        if (lead := signs.of(leading(reason.p, x))).sign == Sign.ZERO:
            shorter = reason + lead.times(-(generator ** degree(reason.p, x)))
            return [shorter, *(other for other in reasons if other is not reason)]
    if way == Way.SQUARE:
        return _by_squaring(x, reasons, signs)
    if way == Way.COMBINE and (power := degree(literals[0].p, x)) % 2 == 0:
        reasons.append(square(generator ** (power // 2)))
    return _combine(x, reasons, signs) + ([pivot] if pivot and way == Way.REDUCE else [])


def _pivot(x: int, reasons: Sequence[Reason]) -> Reason | None:
    equations = [reason for reason in reasons if reason.sign == Sign.ZERO]
    return min(
        equations, key=lambda e: (degree(e.p, x), leading(e.p, x).total_degree(), len(e.p)), default=None
    )


def _rises(reason: Reason, x: int, signs: Signs) -> bool:
    return bool(signs.of(leading(reason.p, x)).p == leading(reason.p, x))


def _combine(x: int, reasons: Sequence[Reason], signs: Signs) -> list[Reason]:
    """Cancels the leading terms: by an equation, or else in pairs, as Fourier and Motzkin do."""
    if pivot := _pivot(x, reasons):
        return [_remainder(reason, pivot, x, signs) for reason in reasons if reason is not pivot]
    lower = [reason for reason in reasons if _rises(reason, x, signs)]
    upper = [reason for reason in reasons if not _rises(reason, x, signs)]
    return [first + second for a in lower for b in upper for first, second in [_matched(a, b, x, signs)]]


def _matched(first: Reason, second: Reason, x: int, signs: Signs) -> tuple[Reason, Reason]:
    """Positive multiples whose leading coefficients are equal or opposite."""
    a, b = leading(first.p, x), leading(second.p, x)
    common = a.gcd(b)
    return signs.of(b / common) * first, signs.of(a / common) * second


def _remainder(reason: Reason, equation: Reason, x: int, signs: Signs) -> Reason:
    lead, generator = leading(equation.p, x), reason.p.context().gen(x)
    while (excess := degree(reason.p, x) - degree(equation.p, x)) >= 0:
        own = leading(reason.p, x)
        scale = signs.of(lead / lead.gcd(own))
        reason = scale * reason + equation.times(-(scale.p * own / lead) * generator**excess)
    return reason


def _axis(quadratic: Polynomial, x: int) -> Polynomial:
    """The simplest polynomial that is linear in x and zero at the vertex."""
    slope = quadratic.derivative(x)
    axis = slope / slope.gcd(leading(slope, x))
    return axis / axis.leading_coefficient()


def _by_squaring(x: int, reasons: Sequence[Reason], signs: Signs) -> list[Reason]:
    """A quadratic bounds the square of the distance from its vertex. So does a linear bound, once squared."""
    quadratics = [reason for reason in reasons if degree(reason.p, x) == 2]
    bounds = [reason for reason in reasons if degree(reason.p, x) == 1]
    if not bounds:
        return _combine(x, [*quadratics, square(_axis(quadratics[0].p, x))], signs)
    distance = signs.weakly(_axis(quadratics[0].p, x))
    squares = [distance * distance]
    for bound in bounds:
        bound, multiple = _matched(bound, distance, x, signs)
        if _rises(bound, x, signs) != _rises(distance, x, signs):
            squares.append(bound * (bound + multiple.times(2)))
        elif not (offset := bound.p - multiple.p):
            squares.append(bound * bound)
        elif any(q.sign == Sign.ZERO or not _rises(q, x, signs) for q in quadratics):
            known = signs.of(offset)
            if known.sign == Sign.ZERO:
                squares.append(bound * bound + known.times(-bound.p - multiple.p))
            elif known.p != offset:  # otherwise the bound says nothing on this side of the vertex
                squares.append(bound * (bound + known.times(2)))
    return _combine(x, [*bounds, distance], signs) + _combine(x, quadratics + squares, signs)

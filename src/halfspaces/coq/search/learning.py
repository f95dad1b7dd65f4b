"""Teaches z3's linear solver which literals conflict, until it sees that the facts do.

z3's nonlinear methods lose their way among many disjunctions, above all where equations must be substituted
into products. Here they only ever meet the literals of one case, with the equations solved.
"""

from collections.abc import Callable, Sequence
from functools import cache

from flint import fmpq

from halfspaces.coq.search.elimination import degree, leading
from halfspaces.coq.search.facts import Decided, Fact, Literal, Polynomial, Sign
from halfspaces.coq.search.oracle import GLANCE, LINEAR, PLAIN, THOROUGH, Oracle

MOST_CASES = 300


def learn_core(facts: Sequence[Fact], oracle: Oracle) -> list[Fact] | None:
    """As `Oracle.core`."""
    for _ in range(MOST_CASES):
        if core := oracle.core(facts, LINEAR):
            return core
        if (value := oracle.model()) is None or not (conflicts := _conflicts(_case(facts, value), oracle)):
            return None
        for conflict in conflicts:
            oracle.learn(conflict)
    return None


def _holds(sign: Sign, value: fmpq) -> bool:
    return bool(value == 0 if sign == Sign.ZERO else value > 0 if sign == Sign.POSITIVE else value >= 0)


def _case(facts: Sequence[Fact], value: Callable[[Literal | Decided], fmpq]) -> list[Literal]:
    """Literals that are true in a linear model, and enough to make the facts true."""

    @cache
    def true(literal: Literal) -> bool:
        return _holds(literal.sign, value(literal))

    def support(fact: Fact) -> list[Literal] | None:
        if isinstance(fact, Literal):
            return [fact] if true(fact) else None
        if isinstance(fact, Decided):
            return [] if value(fact) else None
        left = support(fact.left)
        if fact.by == "or":
            return support(fact.right) if left is None else left
        return None if left is None or (right := support(fact.right)) is None else left + right

    return list(dict.fromkeys(literal for fact in facts for literal in support(fact) or ()))


def _conflicts(literals: list[Literal], oracle: Oracle) -> list[list[Literal]]:
    solved: list[tuple[int, Polynomial, list[Literal]]] = []
    origins: dict[Literal, list[Literal]] = {}
    absurd = []
    for literal in sorted(literals, key=lambda f: (f.sign != Sign.ZERO, f.p.total_degree(), len(f.p))):
        p, origin, degrees = literal.p, [literal], literal.p.degrees()
        for x, equation, used in solved:
            if degrees[x] > 0:
                while (power := degree(p, x)) > 0:
                    p -= leading(p, x) * p.context().gen(x) ** (power - 1) * equation
                origin, degrees = list(dict.fromkeys(origin + used)), p.degrees()
        reduced = Literal(p, literal.sign) if len(origin) > 1 else literal
        unknowns = sorted(reduced.variables) if literal.sign == Sign.ZERO else []
        if unknowns := [x for x in unknowns if degrees[x] == 1 and leading(p, x).is_constant()]:
            solved.append((unknowns[-1], p / leading(p, unknowns[-1]), origin))
        elif reduced.variables:
            origins.setdefault(reduced, origin)
        elif not _holds(reduced.sign, reduced.terms.get((), 0)):
            absurd.append(origin)
    if absurd:
        return absurd
    core = oracle.core([*origins], PLAIN)
    if core is None and (core := oracle.core([*origins], THOROUGH)):
        core = oracle.shrink(core, core, GLANCE)
    return (
        [[literal for reduced in origins if reduced in core for literal in origins[reduced]]] if core else []
    )

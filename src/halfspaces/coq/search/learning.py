"""Teaches z3's linear solver which literals conflict, until it sees that the facts do.

z3's nonlinear methods lose their way among many disjunctions, above all where equations must be substituted
into products. Here they only ever meet the literals of one case, with the equations solved.
"""

from collections.abc import Callable, Sequence
from functools import cache

from flint import fmpq

from halfspaces.coq.search.elimination import degree, leading
from halfspaces.coq.search.facts import Decided, Fact, Literal, Sign
from halfspaces.coq.search.oracle import FIRST, GLANCE, LINEAR, PLAIN, Oracle


def learn_core(facts: Sequence[Fact], oracle: Oracle, most_cases: int = 300) -> list[Fact] | None:
    """As `Oracle.core`."""
    for _ in range(most_cases):
        if core := oracle.core(facts, LINEAR):
            return core
        if (value := oracle.model()) is None or not (conflicts := _conflicts(_case(facts, value), oracle)):
            return None
        for conflict in conflicts:
            # With fewer equations, it rules out more cases.
            equations = [literal for literal in conflict if literal.sign == Sign.ZERO]
            oracle.learn(oracle.shrink(conflict, equations if len(equations) > 3 else [], GLANCE))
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


def _substituted(literals: Sequence[Literal]) -> list[tuple[Literal, list[Literal]]]:
    """What is left of the literals once their equations are solved, each with those that it comes from."""
    left = [
        (literal, [literal]) for literal in sorted(literals, key=lambda f: (f.p.total_degree(), len(f.p)))
    ]
    while pivot := next(((f, used, x) for f, used in left for x in _solvable(f)), None):
        equation, used, x = pivot
        monic, generator = equation.p / leading(equation.p, x), equation.p.context().gen(x)
        for i, (literal, origin) in enumerate(left):
            if x in literal.variables:
                p = literal.p
                while (power := degree(p, x)) > 0:
                    p = p - leading(p, x) * generator ** (power - 1) * monic
                left[i] = Literal(p, literal.sign), list(dict.fromkeys(origin + used))
    return left


def _solvable(literal: Literal) -> list[int]:
    """The variables for which it is an equation that needs no division, the last first."""
    if literal.sign != Sign.ZERO:
        return []
    alone = [monomial[0] for monomial in literal.terms if len(monomial) == 1]
    return sorted((x for x in alone if sum(x in monomial for monomial in literal.terms) == 1), reverse=True)


def _conflicts(literals: list[Literal], oracle: Oracle) -> list[list[Literal]]:
    left = _substituted(literals)
    constants = [(f, origin) for f, origin in left if not f.variables]
    if absurd := [origin for f, origin in constants if not _holds(f.sign, f.terms.get((), fmpq(0)))]:
        return absurd
    origins = {f: origin for f, origin in reversed(left) if f.variables}
    goal = {x for f, origin in left if origin[0] == literals[-1] for x in f.variables}
    core = oracle.core([*origins], PLAIN) or _nonlinear_core([*origins], goal, oracle)
    return [list({literal: None for f in origins if f in core for literal in origins[f]})] if core else []


def _nonlinear_core(literals: list[Literal], goal: set[int], oracle: Oracle) -> list[Fact] | None:
    """Looks first near the variables of the goal, since conflicts elsewhere seldom matter."""
    for strangers in (0, 1):
        near = [literal for literal in literals if len(literal.variables - goal) <= strangers]
        if near != literals and (core := oracle.suspects(near, GLANCE)):
            break
    else:
        core = oracle.core(literals, GLANCE + FIRST)
    return core and oracle.shrink(core, core, GLANCE)

"""Shows a goal from some facts, with z3."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import NamedTuple

from halfspaces.proof import terms
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.instances import more_facts
from halfspaces.proof.reader import at
from halfspaces.proof.smt import Found, put_to_z3
from halfspaces.proof.solver import BRIEF, QUICK, THOROUGH, WHOLESALE, Attempts
from halfspaces.proof.sorts import INTEGER
from halfspaces.proof.terms import Term, canonical, conjunction, conjuncts, core, free, implies, make

MAX_SPLITS = 40  # of an integer's range
ROOM = 8000  # symbols for the instances that one goal may be given


class Gap(NamedTuple):
    """A part of a goal that was not shown."""

    part: Term
    found: Found


@dataclass
class Facts:
    #: The hypotheses and suppositions.
    standing: list[Term]
    #: Each of these is true for every value of a variable that is not `fixed`.
    cited: list[Term]
    fixed: frozenset[Term]
    #: The questions that z3 has found unsatisfiable.
    solved: list[str] = field(default_factory=list)

    def gap_in(self, goal: Term, using: Sequence[Term] = ()) -> Gap | None:
        """A conjunction that is hard as a whole is shown part by part, each from the parts before it."""
        known = conjuncts(conjunction([*self.cited, *using]))
        fixed = self.fixed.union(*map(free, [*self.standing, *using, goal]))
        given = {canonical(fact) for fact in (*self.standing, *known)}
        parts = [
            part for c in conjuncts(core(goal)) if canonical(c) not in given for part in opened(c, fixed)
        ]
        if len(parts) > 1 and not self.ask(known, conjunction(parts), WHOLESALE):
            return None
        for part in parts:
            gap = self.ask(known, part, THOROUGH)
            if gap and not self.follows_with_instances(known, part, fixed):
                return gap
            known.append(part)
        return None

    def ask(self, known: list[Term], goal: Term, attempts: Attempts) -> Gap | None:
        found = _ask((*self.standing,), (*known,), goal, attempts)
        if found.status != "unsat":
            return Gap(goal, found)
        self.solved.append(found.smt2)
        return None

    def follows_with_instances(self, known: list[Term], goal: Term, fixed: frozenset[Term]) -> bool:
        """A cited fact about a variable is tried at each point that the goal has opened."""
        points = terms.in_order(free(goal) - fixed)
        more = [
            core(terms.substitute(fact, {general: point}))
            for fact in self.cited
            for general in terms.in_order(free(fact) - fixed - set(points))
            for point in points
            if general.sort.admits(point.sort) and not general.sort.of
        ]
        more += more_facts([*known, *more, *self.standing], goal, points, ROOM)
        return bool(more) and not self.ask([*known, *more], goal, BRIEF)


def opened(goal: Term, fixed: frozenset[Term]) -> Iterator[Term]:
    """To show a statement for all x, show it for an x of which nothing is known."""
    match goal.op, goal.args:
        case "all", (domain, _):
            points: list[Term] = []
            for name in goal.binds:
                points.append(terms.unused(name, [*fixed, *points]))
            parts = opened(terms.body_at(goal, *points), fixed | set(points))
            yield from (implies(terms.within(points, domain), part) for part in parts)
        case "and", _:
            yield from (part for each in conjuncts(goal) for part in opened(each, fixed))
        case "or", (a, b):
            yield make("or", a, conjunction(opened(b, fixed)))
        case _:
            yield goal


def solve_in_integers(facts: Sequence[Term], goal: Term, attempts: Attempts) -> Found:
    """While z3's model gives an integer a value between two, rule that out and ask again."""
    for _ in range(MAX_SPLITS):
        found = put_to_z3(facts, goal, attempts)
        wholes = {term: value for term, value in found.model.items() if term.sort == INTEGER}
        gaps = {make("-", a, b): wholes[a] - wholes[b] for a, b in combinations(wholes, 2) if a.op == "ceil"}
        if not (between := [(term, v) for term, v in (gaps | wholes).items() if v.denominator != 1]):
            break
        facts = [*facts, at("a <= b or a >= b + 1", between[0][0], terms.number(math.floor(between[0][1])))]
    return found


@cache
def _ask(standing: tuple[Term, ...], cited: tuple[Term, ...], goal: Term, attempts: Attempts) -> Found:
    """First leave out the standing facts that bring in functions of their own, which only distract z3."""
    in_play = frozenset().union(*map(_functions_in, [*cited, goal]))
    relevant = [fact for fact in standing if _functions_in(fact) <= in_play]
    if len(relevant) < len(standing):
        found = put_to_z3([*relevant, *cited], goal, QUICK)
        if found.status == "unsat":
            return found
    return put_to_z3([*standing, *cited], goal, attempts)


@cache
def _functions_in(term: Term) -> frozenset[Term]:
    if term.op == "draw":
        return frozenset()
    own = [term] if term.op in (*FUNCTIONS, "mean") and term.op != "inverse" else []
    return frozenset(own).union(*map(_functions_in, term.args))

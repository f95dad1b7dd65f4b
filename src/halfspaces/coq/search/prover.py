"""The search: splits disjunctions, then simplifies the literals until a linear program refutes them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from halfspaces.coq.search import combination, steps
from halfspaces.coq.search.bisection import bisect
from halfspaces.coq.search.branching import best_split
from halfspaces.coq.search.elimination import Way, difficulty, eliminate, without_factors
from halfspaces.coq.search.facts import (
    Decided,
    Fact,
    Joined,
    Literal,
    Polynomial,
    Sign,
    conjuncts,
    content,
    disjunctions,
    normalise,
)
from halfspaces.coq.search.formulas import Formula, Refutation, numbering
from halfspaces.coq.search.learning import learn_core
from halfspaces.coq.search.oracle import (
    BRIEF,
    FIRST,
    GLANCE,
    LINEAR,
    THOROUGH,
    Attempts,
    Oracle,
    OutOfEffort,
    Satisfiable,
)
from halfspaces.coq.search.signs import Signs, Undecided
from halfspaces.coq.search.steps import Reason, Step

MOST_NODES = 3000
#: For some disjunctions, a side that is impossible, and the facts that show it.
Closed = dict[Joined, tuple[Fact, list[Fact]]]


class Stuck(Exception):
    """No way is left to simplify some literals."""


def refute(formulas: Sequence[Formula]) -> Refutation | None:
    """None if the formulas are satisfiable, or if the search gives up."""
    facts = normalise(formulas)
    source = {part: i for i, fact in enumerate(facts) for part in conjuncts(fact)}
    try:
        step = Prover().start(list(source))
    except (Satisfiable, Stuck, OutOfEffort, RecursionError):
        return None
    used = sorted({source[part] for part in step.needs})
    before, after = numbering(formulas, "var"), numbering([formulas[i] for i in used], "var")
    numbers = {before[x] - 1: number for x, number in after.items()}
    return Refutation(tuple(used), steps.write(step, [facts[i] for i in used], numbers))


def weight(fact: Fact) -> int:
    """Roughly, how much a fact adds to the search."""
    if isinstance(fact, Joined):
        return 5 + weight(fact.left) + weight(fact.right)
    return sum(len(monomial) ** 2 for monomial in fact.terms) if isinstance(fact, Literal) else 0


def literals_of(facts: Sequence[Fact]) -> list[Literal]:
    return [fact for fact in facts if isinstance(fact, Literal)]


def bounds(facts: Sequence[Fact]) -> list[Literal]:
    """The literals that compare one variable with a number."""
    return [f for f in literals_of(facts) if len(f.variables) == 1 == weight(f)]


def at_once(facts: Sequence[Fact]) -> Step | None:
    """By an atom and its negation, or by a sum of literals."""
    for fact in facts:
        if isinstance(fact, Decided) and Decided(fact.atom, not fact.value) in facts:
            return steps.clash(fact.atom)
    return combination.linear(literals_of(facts))


class Prover:
    """Each method refutes `facts`. It may also use what is `known`: all that is assumed on its branch."""

    def __init__(self) -> None:
        self.oracle = Oracle()
        self.found: list[Step] = []
        self.nodes = 0

    def start(self, facts: list[Fact]) -> Step:
        core = self.oracle.core(facts, LINEAR) or self.oracle.core(facts, FIRST)
        core = core or learn_core(facts, self.oracle, most_cases=10) or self.oracle.core(facts, THOROUGH)
        core = core or learn_core(facts, self.oracle) or facts
        self.oracle.solvers.clear()  # which the facts that do not matter would slow down
        return self.refute(core, facts)

    def refute(self, facts: Sequence[Fact], known: Sequence[Fact], shrunk: bool = False) -> Step:
        """If `shrunk`, it is not worth asking z3 again which of the facts matter."""
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise OutOfEffort
        facts, known = list(dict.fromkeys(facts)), list(dict.fromkeys([*known, *facts]))
        available = set(known)
        if step := next((step for step in self.found if step.needs <= available), None):
            return step
        if not (step := at_once([*dict.fromkeys([*facts, *bounds(known)])])):
            if disjunctions(facts):
                step = self.propagate(facts, known)
            else:
                step = self.nonlinear(literals_of(facts), known, shrunk)
        self.found.append(step)
        return step

    def propagate(self, facts: list[Fact], known: list[Fact]) -> Step:
        """Takes the one side of each disjunction whose other side is impossible, before any real split."""
        linear = learn_core(facts, self.oracle)
        facts = linear or self.oracle.core(facts, BRIEF) or facts
        simple = [fact for fact in facts if not isinstance(fact, Joined)]
        if not disjunctions(facts):
            return self.refute(facts, known)
        if closed := self.closed_sides(facts, [f for f in known if not isinstance(f, Joined)], LINEAR):
            return self.take_open_sides(closed, facts, known)
        # Where learning has failed, z3's nonlinear methods must guide the search.
        if not linear and (core := self.oracle.suspects(simple, GLANCE)):
            return self.refute(core, known)
        if not linear and (closed := self.closed_sides(facts, simple, GLANCE)):
            return self.take_open_sides(closed, facts, known)
        heaviest = sorted(disjunctions(facts), key=weight, reverse=True)
        facts = self.oracle.shrink(facts, heaviest, LINEAR if linear else BRIEF[:1])
        if not disjunctions(facts):
            return self.refute(facts, known)
        choice = best_split(facts, known, self.oracle) if linear else disjunctions(facts)[-1]
        if isinstance(choice, Literal):
            return self.cases(choice.p, facts, known)
        return self.split(choice, [fact for fact in facts if fact != choice], known)

    def closed_sides(self, facts: list[Fact], simple: Sequence[Fact], attempts: Attempts) -> Closed:
        closed = {}
        for either in disjunctions(facts):
            for side in (either.left, either.right):
                if core := self.oracle.suspects([*dict.fromkeys([*simple, *conjuncts(side)])], attempts):
                    closed[either] = side, core
                    break
        return closed

    def take_open_sides(self, closed: Closed, facts: list[Fact], known: list[Fact]) -> Step:
        rest = [fact for fact in facts if fact not in closed]
        opened = {f: f.right if side is f.left else f.left for f, (side, _) in closed.items()}
        step = self.refute(rest + [part for side in opened.values() for part in conjuncts(side)], known)
        for either, (side, core) in closed.items():
            if step.needs.intersection(conjuncts(opened[either])).difference(known):
                other = self.refute(core, known)
                step = steps.split(either, *((other, step) if side is either.left else (step, other)))
        return step

    def split(self, fact: Fact, rest: list[Fact], known: list[Fact]) -> Step:
        if not isinstance(fact, Joined) or fact.by == "and":
            return self.refute(rest + conjuncts(fact), known)
        left = self.split(fact.left, rest, known)
        if left.needs.issubset(known):
            return left
        return steps.split(fact, left, self.split(fact.right, rest, known))

    def cases(self, p: Polynomial, facts: Sequence[Fact], known: list[Fact]) -> Step:
        positive, otherwise = steps.sides(p)
        # If one side is absurd at once, the other tells nothing new, so the same facts still matter.
        foregone = any(at_once([*facts, *bounds(known), side]) for side in (positive, otherwise))
        first = self.refute([*facts, positive], known, shrunk=foregone)
        if positive not in first.needs:
            return first
        return steps.cases(p, first, self.refute([*facts, otherwise], known, shrunk=foregone))

    def nonlinear(self, literals: list[Literal], known: list[Fact], shrunk: bool) -> Step:
        if not shrunk:
            core = sorted(self.oracle.core(literals, BRIEF) or literals, key=weight, reverse=True)
            if len(core) <= 12 and (step := combination.products(literals_of(core), 2)):
                return step
            literals = literals_of(self.oracle.shrink(core, core, GLANCE))
        try:
            return self.simplify(literals, known)
        except Undecided as undecided:
            return self.cases(undecided.p, literals, known)

    def simplify(self, literals: list[Literal], known: list[Fact]) -> Step:
        """Makes the cheapest move that there is. A move that needs a sign raises Undecided."""
        signs, here = Signs(literals_of(known)), Signs(literals)
        for f in literals:
            if f.sign == Sign.NONNEGATIVE and (below := here.find(-f.p, Sign.NONNEGATIVE)):
                equation = steps.squeeze(steps.because(f), below)
                return self.derive([equation], [g for g in literals if g not in equation.needs], known, True)
        mentions = {x: [f for f in literals if x in f.variables] for g in literals for x in g.variables}
        options = sorted((*cost, x) for x in mentions if (cost := difficulty(x, mentions[x], signs)))
        best = options[0][0] if options else None
        if best != Way.SUBSTITUTE:
            if step := combination.products(literals, 2):
                return step
            easy = best is not None and best <= Way.COMBINE  # then no factor is worth a split
            for eager, f in product([False] if easy else [False, True], literals):
                if reason := without_factors(f, signs, eager):
                    kept = [g for g in [*literals, *reason.words] if isinstance(g, Literal) and g != f]
                    return self.derive([reason], kept, known, True)
        if best in (None, Way.SQUARE) and (step := combination.products(literals, 4)):
            return step
        for way, _, _, x in options[: 1 if best == Way.SUBSTITUTE else 2]:
            signs.consulted.clear()
            new = eliminate(x, way, mentions[x], signs)
            kept = [f for f in literals + signs.consulted if x not in f.variables]
            with suppress(Stuck):
                return self.derive(new, kept, known, way == Way.SUBSTITUTE)
        if best != Way.SUBSTITUTE and (step := bisect(literals)):
            return step
        raise Stuck

    def derive(self, new: list[Reason], kept: list[Literal], known: list[Fact], shrunk: bool) -> Step:
        new = [reason.times(1 / content(reason.p)) for reason in new]
        step = self.refute([*kept, *(reason.literal for reason in new)], known, shrunk)
        for reason in new:
            if reason.literal not in known:
                step = steps.derive(reason, step)
        return step

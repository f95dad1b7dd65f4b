"""The search: splits disjunctions, then simplifies the literals until a linear program refutes them."""

from collections.abc import Sequence

from halfspaces.coq.search import combination, steps
from halfspaces.coq.search.elimination import (
    Signs,
    Undecided,
    difficulty,
    eliminate,
    primitive,
    without_factor,
)
from halfspaces.coq.search.facts import Decided, Fact, Joined, Literal, conjuncts, normalise
from halfspaces.coq.search.formulas import Formula, Refutation, numbering
from halfspaces.coq.search.oracle import BRIEF, LINEAR, THOROUGH, Oracle, OutOfEffort, Satisfiable
from halfspaces.coq.search.steps import Reason, Step

MOST_NODES = 3000


class Stuck(Exception):
    pass


def search(formulas: Sequence[Formula]) -> Refutation | None:
    facts = normalise(formulas)
    source = {part: i for i, fact in enumerate(facts) for part in conjuncts(fact)}
    try:
        step = Prover().start(list(source))
    except (Satisfiable, Stuck, OutOfEffort):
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


def at_once(facts: Sequence[Fact]) -> Step | None:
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
        core = self.oracle.core(facts, LINEAR) or self.oracle.core(facts, THOROUGH)
        if core is None:
            raise Stuck
        simple = [fact for fact in literals_of(facts) if len(fact.variables) == 1 == weight(fact)]
        return self.refute(core, simple)

    def refute(self, facts: Sequence[Fact], known: Sequence[Fact]) -> Step:
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise OutOfEffort
        facts, known = list(dict.fromkeys(facts)), list(dict.fromkeys([*known, *facts]))
        available = set(known)
        for step in self.found:
            if step.needs <= available:
                return step
        bounds = [fact for fact in literals_of(known) if weight(fact) == 1]
        step = at_once([*dict.fromkeys([*facts, *bounds])]) or self.work(facts, known)
        self.found.append(step)
        return step

    def work(self, facts: list[Fact], known: list[Fact]) -> Step:
        if any(isinstance(fact, Joined) for fact in facts) and (core := self.oracle.core(facts, LINEAR)):
            return self.split(core, known)
        if 0 < len(literals_of(facts)) <= 12 and (step := combination.products(literals_of(facts), 2)):
            return step
        facts = sorted(facts, key=weight, reverse=True)
        facts = self.oracle.shrink(self.oracle.core(facts, BRIEF) or facts, BRIEF)
        if any(isinstance(fact, Joined) for fact in facts):
            return self.split(facts, known)
        try:
            return self.simplify(literals_of(facts), known)
        except Undecided as undecided:
            return self.cases(undecided.p, facts, known)

    def split(self, facts: list[Fact], known: list[Fact]) -> Step:
        simple = [fact for fact in facts if not isinstance(fact, Joined)]

        def open_sides(either: Joined) -> int:
            return sum(at_once(simple + conjuncts(side)) is None for side in (either.left, either.right))

        disjunctions = [fact for fact in reversed(facts) if isinstance(fact, Joined)]
        either = next((fact for fact in disjunctions if open_sides(fact) < 2), disjunctions[0])
        rest = [fact for fact in facts if fact != either]
        left = self.refute(rest + conjuncts(either.left), known)
        return steps.split(either, left, self.refute(rest + conjuncts(either.right), known))

    def cases(self, p: steps.Polynomial, facts: list[Fact], known: list[Fact]) -> Step:
        return steps.cases(p, *(self.refute([*facts, side], known) for side in steps.sides(p)))

    def simplify(self, literals: list[Literal], known: list[Fact]) -> Step:
        signs = Signs(literals_of(known))
        mentions = {x: [f for f in literals if x in f.variables] for g in literals for x in g.variables}
        options = sorted((cost, x) for x in mentions if (cost := difficulty(x, mentions[x], signs)))
        if not options or options[0][0][0] > 0:
            for literal in literals:
                if reason := without_factor(literal, signs):
                    return self.replace([literal], [reason], literals, known)
        if options:
            x = options[0][1]
            return self.replace(mentions[x], eliminate(x, mentions[x], signs), literals, known, x)
        for degree in (3, 4, 6):
            if step := combination.products(literals, degree):
                return step
        raise Stuck(literals)

    def replace(
        self, old: list[Literal], new: list[Reason], literals: list[Literal], known: list[Fact], x: int = -1
    ) -> Step:
        new = [primitive(reason) for reason in new]
        signs = {f: None for reason in new for f in sorted(reason.needs, key=str) if f not in old}
        rest = [literal for literal in literals if literal not in old]
        step = self.refute([*rest, *signs, *(reason.literal for reason in new)], known)
        for reason in new:
            if reason.literal not in known:
                step = steps.derive(reason, step)
        return step

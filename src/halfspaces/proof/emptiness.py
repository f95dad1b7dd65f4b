"""Looks for what would make a claim empty: true, but only because nothing meets its conditions."""

from collections.abc import Iterator, Sequence

from flint import arb

from halfspaces.proof import extremes, terms
from halfspaces.proof.arithmetic import opened, solve_in_integers
from halfspaces.proof.balls import RELATIONS, Balls
from halfspaces.proof.defined import defined
from halfspaces.proof.hints import LOW_POWER, about_functions
from halfspaces.proof.instances import more_facts, outside_binders
from halfspaces.proof.reader import at
from halfspaces.proof.smt import NATIVE, put_to_z3
from halfspaces.proof.solver import SEARCH, THOROUGH, Attempts
from halfspaces.proof.sorts import INTEGER, REAL, VECTOR
from halfspaces.proof.terms import FALSE, Term, conjuncts, core, free, implies, subterms, within

NEAR, LARGE = "1e-100", 200  # so that even a logarithm is large that near to 0
ROOM = 1000  # symbols for instances; small, since every lemma pays for them
SHORT = 200  # symbols, for a step that is tried at other values than its own
KNOWN_IN_FULL = (*NATIVE, "variable", "number", "abs", "min", "max", "inverse", "sqrt")
NUMBERS = terms.SETS["reals"], terms.SETS["integers"]


def status_of(hypotheses: Sequence[Term], attempts: Attempts = THOROUGH) -> str:
    """The answer "sat" means that arithmetic alone finds no contradiction."""
    return solve_in_integers(hypotheses, FALSE, attempts).status


def are_plainly_met(hypotheses: Sequence[Term]) -> bool:
    """Whether z3 has values for them that mean what they say, so that no search is needed."""
    if any(part.op not in KNOWN_IN_FULL for part in subterms(*hypotheses)):
        return False
    found = solve_in_integers(hypotheses, FALSE, SEARCH)
    wholes = [value for term, value in found.model.items() if term.sort == INTEGER]
    return found.status == "sat" and all(value.denominator == 1 for value in wholes)


def contradict(hypotheses: Sequence[Term], shown: Sequence[Term]) -> bool:
    """Whether they do once they are put beside what follows from them, and tried at a value of each law."""
    facts, points = list(hypotheses), list[Term]()
    for domain in dict.fromkeys(part.args[0] for part in subterms(*hypotheses) if part.op == "all"):
        if domain.sort.name != "set":
            facts.append(implies(defined(domain), _has_a_value(domain, domain, points)))
    for mean in (part for part in outside_binders(hypotheses) if part.op == "mean"):
        facts += [implies(defined(mean), _some_value(mean, side, mean, points)) for side in ("<=", ">=")]
    facts += [*about_functions(hypotheses, LOW_POWER), *shown]
    return put_to_z3([*facts, *more_facts(facts, FALSE, points, ROOM)], FALSE, SEARCH).status == "unsat"


def contradict_at_extremes(hypotheses: Sequence[Term], general: Sequence[Term], bounded: set[Term]) -> bool:
    """Whether they do once all that is said of every number is tried at huge ones and at a tiny one."""
    fixed = frozenset(terms.free_in(hypotheses))
    tries = [(hypotheses, [point]) for point in extremes.POINTS]  # z3 does best with small questions
    tries.append(([*hypotheses, *(fact for fact in general if fact.size <= SHORT)], extremes.POINTS))
    return any(_clash_at(facts, points, fixed, bounded) for facts, points in tries)


def _clash_at(facts: Sequence[Term], points: list[Term], fixed: frozenset[Term], bounded: set[Term]) -> bool:
    if not any(part.op == "all" and part.args[0] in NUMBERS for part in outside_binders(facts)):
        return False
    cases = [*more_facts(facts, FALSE, points, ROOM)]
    cases += [*extremes.tails(cases, fixed, bounded), *extremes.within_the_bound(facts, fixed)]
    cases += [at("exp(a)*(1 - a) <= 1", *part.args) for part in outside_binders(cases) if part.op == "exp"]
    return put_to_z3([*facts, *cases], FALSE, SEARCH).status == "unsat"


def _has_a_value(domain: Term, rest: Term, points: list[Term]) -> Term:
    """A law draws something, and a process reaches its first two states. Each new name joins the `points`."""
    if rest.op == "moves":
        first = dict(zip(rest.binds, rest.args[:-1], strict=True))
        second = [core(terms.substitute(value, first)) for value in rest.args[-1].args]
        return terms.conjunction([within(first.values(), domain), within(second, domain)])
    law = rest.args[0] if rest.op == "draw" else rest
    points.append(point := terms.element(f"#drawn{len(points)}", law))
    later = _has_a_value(domain, terms.body_at(rest, point), points) if rest.op == "draw" else terms.TRUE
    return terms.conjunction([within([point], law), later])


def _some_value(term: Term, side: str, mean: Term, points: list[Term]) -> Term:
    """What is averaged takes a value on each side of its mean."""
    if term.op != "mean":
        return terms.make(side, term, mean)
    drawn = _has_a_value(term.args[0], term.args[0], points)
    return terms.conjunction([drawn, _some_value(terms.body_at(term, points[-1]), side, mean, points)])


def conditions_of(conclusion: Term, hypotheses: Sequence[Term]) -> Iterator[list[Term]]:
    """Those of each part of it, but for parts such as 0 <= 1, which say nothing in any case."""
    parts = opened(conclusion, free(terms.conjunction([conclusion, *hypotheses])))
    pending = [(list[Term](), part) for part in parts]
    while pending:
        conditions, part = pending.pop()
        if part.op == "or" and part.args[0].op == "not":
            pending += [([*conditions, part.args[0].args[0]], each) for each in conjuncts(part.args[1])]
        elif part is FALSE:  # to deny a condition is to say something
            yield []
        elif conditions or not (part in hypotheses or _is_trivial(part)):
            yield conditions


def _is_trivial(part: Term) -> bool:
    return part.op in RELATIONS and (len({*part.args}) == 1 or all(a.op == "number" for a in part.args))


def empty_domain(statement: Sequence[Term], hypotheses: Sequence[Term]) -> Term | None:
    """A law after `in` or a range under `all` that never has a value."""
    parts = subterms(*statement)
    rebound = {name for part in parts for name in part.binds} & terms.free_in(hypotheses)

    def is_empty(domain: Term) -> bool:
        exists = terms.make("<", *domain.args) if domain.op == "span" else defined(domain)
        known = [] if free(domain) & rebound else hypotheses
        return not set(conjuncts(exists)) <= set(known) and status_of([*known, exists], SEARCH) == "unsat"

    domains = [part.args[1] for part in parts if part.op == "in"]
    domains += [part.args[0] for part in parts if part.op == "all" and part.args[0].op == "span"]
    return next(filter(is_empty, map(core, domains)), None)


def pole_in(conditions: Term, bounded: set[Term]) -> Term | None:
    """A divisor, near to whose zeros a condition on all numbers makes one of these functions large.

    The same goes for any function that such a condition ties to one of them.
    """
    fixed, facts = free(conditions), list(opened(conditions, free(conditions)))
    plain = [fact for fact in conjuncts(conditions) if not any(part.binds for part in subterms(fact))]
    functions = bounded.union(*(free(fact) for fact in facts if free(fact) & bounded))
    for fact in facts:
        points = {name for name in free(fact) - fixed if name.sort in (REAL, VECTOR)}
        calls = [part for part in subterms(fact) if part.op == "call" and part.sort == REAL]
        values = [call for call in calls if call.args[0] in functions and free(call) & points]
        for divisor in (each for each in _divisors(fact, values) if values and free(each) & points):
            parameters = [name for name in terms.in_order(free(divisor) & fixed) if name.sort == REAL]
            near = [at(f"abs(a) < {NEAR}", divisor), *(at("a == 0 or abs(a) > 1e-6", p) for p in parameters)]
            found = put_to_z3([*plain, *near, *(at("a == 0", value) for value in values)], fact, SEARCH)
            point = {term: value for term, value in found.model.items() if term.op in ("variable", "@")}
            value = Balls(point | dict.fromkeys(values, arb(0, LARGE)))
            if value(fact) is False and all(value(each) is not False for each in (*plain, *near)):
                return divisor
    return None


def _divisors(fact: Term, values: list[Term]) -> Iterator[Term]:
    """What stands under a division or a logarithm, and what one of the values is multiplied by."""
    for part in subterms(fact):
        if part.op in ("inverse", "log", "Gamma", "lgamma", "power"):
            yield part.args[0]
        if part.op == "*" and not set(subterms(part)).isdisjoint(values):
            yield from (f for f in part.args if f.sort == REAL and set(subterms(f)).isdisjoint(values))

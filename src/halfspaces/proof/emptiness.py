"""Looks for what would make a claim empty: true, but only because nothing meets its conditions."""

from collections.abc import Iterator, Sequence

from flint import arb

from halfspaces.proof import terms
from halfspaces.proof.arithmetic import opened, solve_in_integers
from halfspaces.proof.balls import Balls
from halfspaces.proof.defined import defined
from halfspaces.proof.functions import TANGENTS
from halfspaces.proof.instances import more_facts, outside_binders
from halfspaces.proof.reader import at
from halfspaces.proof.smt import put_to_z3
from halfspaces.proof.solver import BRIEF, THOROUGH
from halfspaces.proof.sorts import REAL, VECTOR
from halfspaces.proof.terms import FALSE, Term, conjuncts, core, free, implies, subterms, within

NEAR, LARGE = "1e-100", 200  # so that even a logarithm is large that near to 0
ROOM = 1000  # symbols for instances; small, since every lemma pays for them


def status_of(hypotheses: Sequence[Term]) -> str:
    """The answer "sat" means that arithmetic alone finds no contradiction."""
    return solve_in_integers(hypotheses, FALSE, THOROUGH).status


def contradict(hypotheses: Sequence[Term], shown: Sequence[Term]) -> bool:
    """Whether they do once they are put beside what follows from them, and tried at a value of each law."""
    parts, points = subterms(*hypotheses), list[Term]()
    facts = [*hypotheses, *(at(TANGENTS[part.op], *part.args) for part in parts if part.op in TANGENTS)]
    for domain in dict.fromkeys(part.args[0] for part in parts if part.op == "all"):
        if domain.sort.name != "set":
            facts.append(implies(defined(domain), _has_a_value(domain, domain, points)))
    for mean in (part for part in outside_binders(hypotheses) if part.op == "mean"):
        facts += [implies(defined(mean), _some_value(mean, side, mean, points)) for side in ("<=", ">=")]
    facts += [*shown, *more_facts([*facts, *shown], FALSE, points, ROOM)]
    return put_to_z3(facts, FALSE, BRIEF).status == "unsat"


def _has_a_value(domain: Term, rest: Term, points: list[Term]) -> Term:
    """A law draws something, and a process reaches its first state. Each new name joins the `points`."""
    if rest.op == "moves":
        return within(rest.args[:-1], domain)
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


def is_vacuous(conclusion: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether each part of it has a condition that the hypotheses rule out."""
    for part in opened(conclusion, free(terms.conjunction([conclusion, *hypotheses]))):
        conditions: list[Term] = []
        while part.op == "or" and part.args[0].op == "not":
            conditions, part = [*conditions, part.args[0].args[0]], part.args[1]
        if not conditions or part is FALSE:  # to deny a condition is to say something
            return False
        if put_to_z3([*hypotheses, *conditions], FALSE, BRIEF).status != "unsat":
            return False
    return True


def empty_domain(statement: Sequence[Term], hypotheses: Sequence[Term]) -> Term | None:
    """A law that stands after `in`, or a range under `all`, which the hypotheses never let have a value."""
    for part in subterms(*statement):
        if part.op == "in" or (part.op == "all" and part.args[0].op == "span"):
            domain = core(part.args[1] if part.op == "in" else part.args[0])
            exists = terms.make("<", *domain.args) if domain.op == "span" else defined(domain)
            if not set(conjuncts(exists)) <= set(hypotheses) and status_of([*hypotheses, exists]) == "unsat":
                return domain
    return None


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
            found = put_to_z3([*plain, *near, *(at("a == 0", value) for value in values)], fact, BRIEF)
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

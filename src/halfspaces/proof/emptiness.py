"""Looks for a contradiction among a claim's hypotheses. Such a claim is true, but says nothing."""

from collections.abc import Collection, Iterator, Sequence

from halfspaces.proof import terms
from halfspaces.proof.arithmetic import opened
from halfspaces.proof.instances import more_facts
from halfspaces.proof.reader import at
from halfspaces.proof.smt import Question
from halfspaces.proof.solver import BRIEF, THOROUGH, solve
from halfspaces.proof.sorts import REAL, VECTOR
from halfspaces.proof.terms import FALSE, Term, conjuncts, free, subterms


def status_of(hypotheses: Sequence[Term]) -> str:
    """The answer "sat" means that arithmetic alone finds no contradiction."""
    return solve(Question(hypotheses, FALSE).smt2, THOROUGH).status


def contradict(facts: Sequence[Term]) -> bool:
    return (
        solve(Question([*facts, *more_facts(facts, FALSE, [], room=1000)], FALSE).smt2, BRIEF).status
        == "unsat"
    )


def pole_in(hypotheses: Term, functions: Collection[Term]) -> Term | None:
    """A divisor, close to whose zeros a hypothesis about all numbers forbids one of the functions to be 0."""
    fixed = free(hypotheses)
    plain = [fact for fact in conjuncts(hypotheses) if not any(part.binds for part in subterms(fact))]
    for fact in opened(hypotheses, fixed):
        points = {name for name in free(fact) - fixed if name.sort in (REAL, VECTOR)}
        values = [p for p in subterms(fact) if p.op == "call" and p.args[0] in functions and free(p) & points]
        vanishing = [at("a@a == 0" if value.sort == VECTOR else "a == 0", value) for value in values]
        for divisor in _divisors(fact, values) if values else ():
            parameters = [name for name in terms.in_order(free(divisor) & fixed) if name.sort == REAL]
            near = [at("abs(a) < 1e-30", divisor), *(at("a == 0 or abs(a) > 1e-6", p) for p in parameters)]
            is_explicit = free(divisor) & points and set(subterms(divisor)).isdisjoint(values)
            if is_explicit and solve(Question([*plain, *vanishing, *near], fact).smt2, BRIEF).status == "sat":
                return divisor
    return None


def _divisors(fact: Term, values: list[Term]) -> Iterator[Term]:
    """What stands under a division or a logarithm, and what one of the values is multiplied by."""
    for part in subterms(fact):
        if part.op in ("inverse", "log", "Gamma", "lgamma", "power") and part.args[0].op != "exp":
            is_root = part.op == "power" and part.args[1].op == "number" and part.args[1].label > 0
            yield from [] if is_root else [part.args[0]]
        if part.op == "*" and not set(subterms(part)).isdisjoint(values):
            yield from (factor for factor in part.args if factor.sort == REAL)

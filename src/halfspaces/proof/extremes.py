"""Facts about a number beyond all others in play. Much that is said of every number fails out there.

They are true once `BOUND` is large enough, so they serve only to find a contradiction, and never in a proof.
"""

from collections.abc import Iterator, Sequence

from halfspaces.proof import terms
from halfspaces.proof.defined import bounded, defined, taken_as_bounded
from halfspaces.proof.instances import outside_binders
from halfspaces.proof.reader import at
from halfspaces.proof.smt import NATIVE
from halfspaces.proof.sorts import INTEGER, REAL
from halfspaces.proof.terms import ONE, TRUE, ZERO, Term, conjunction, free, implies, make, subterms

BOUND = terms.variable("#bound", INTEGER)
POINTS = [at(formula, BOUND) for formula in ("100*a", "-100*a", "1/(100*a)")]


def within_the_bound(facts: Sequence[Term], fixed: frozenset[Term]) -> Iterator[Term]:
    """It exceeds each number that the `fixed` variables decide, and the inverse of each variable."""
    yield at("a >= 1", BOUND)
    for part in subterms(*facts):
        if REAL.admits(part.sort) and part.op not in NATIVE and free(part) <= fixed:
            yield at("-b <= a <= b", part, BOUND)
            yield at("a == 0 or abs(a)*b >= 1", part, BOUND) if part.op == "variable" else TRUE


def tails(facts: Sequence[Term], fixed: frozenset[Term], are_bounded: set[Term]) -> Iterator[Term]:
    """A random number is seldom beyond the bound, and never if it is bounded. So an event that is more likely
    than that happens at some draw whose numbers are within the bound, and so does its opposite."""
    means = [part for part in outside_binders(facts) if part.op == "mean" and BOUND in free(part)]
    for k, chance in enumerate(means):
        (law, body), [drawn] = chance.args, chance.binds
        if body.op != "if" or body.args[1:] != (ONE, ZERO) or not free(law) <= fixed:
            continue
        numbers = [part for part in outside_binders([body]) if REAL.admits(part.sort) and drawn in free(part)]
        numbers = [part for part in numbers if free(part) <= fixed | {drawn}]
        sure = [part for part in numbers if bounded(part, frozenset([drawn])) is TRUE]
        sure = [x for x in sure if taken_as_bounded(make("mean", law, x, binds=(drawn,))) <= are_bounded]
        cases = [("a > 0", "b == 1", sure), ("a < 1", "b == 0", sure)]
        cases += [("a > 1/100", "b == 1", numbers), ("a < 99/100", "b == 0", numbers)]
        for j, (likely, outcome, small) in enumerate(cases):
            there = [at(outcome, chance, body), *(at("-b <= a <= b", each, BOUND) for each in small)]
            point = terms.element(f"#tail{k}.{j}", law)
            happens = terms.substitute(conjunction([*there, terms.within([drawn], law)]), {drawn: point})
            yield implies(conjunction([defined(law), at(likely, chance)]), terms.core(happens))

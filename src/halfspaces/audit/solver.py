"""Asks z3 about the terms of direct checks, with facts that a proof would have to cite."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from halfspaces.audit.notation import Undecided
from halfspaces.audit.points import Exactly
from halfspaces.proof.arithmetic import solve_in_integers
from halfspaces.proof.defined import defined
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.hints import LOW_POWER, MAX_POWER, about_functions, is_root
from halfspaces.proof.reader import at
from halfspaces.proof.smt import Found
from halfspaces.proof.solver import BRIEF
from halfspaces.proof.terms import FALSE, ONE, VECTOR, Term, conjunction, make, subterms

UNDER_HYPOTHESES = " under the claim's hypotheses"
MAX_SIZE = 5000  # z3 counts no steps while it multiplies a power out
#: For up to three vectors, this and Cauchy–Schwarz are all that constrain their dot products.
GRAM = "(a@a)*(b@b)*(c@c) + 2*(a@b)*(a@c)*(b@c) >= (a@a)*(b@c)**2 + (b@b)*(a@c)**2 + (c@c)*(a@b)**2"


def where(statement: Term, truth: bool = True, ratio: Term = ONE) -> Term:
    """That it is defined and has this truth value. A `ratio` must also part the sides of its inequalities."""
    match statement.op, statement.args:
        case "not", (a,):
            return where(a, not truth)
        case "and" | "or", parts:
            op = "and" if (statement.op == "and") == truth else "or"
            return make(op, *(where(part, truth, ratio) for part in parts))
        case "<" | "<=", (a, b) if ratio is not ONE:  # the second is for negative sides
            statement = make("and", make("<=", make("*", a, ratio), b), make("<=", a, make("*", b, ratio)))
    return conjunction([defined(statement), statement if truth else make("not", statement)])


def ask(facts: Sequence[Term], goal: Term = FALSE, *, steps: int, max_power: int = MAX_POWER) -> Found:
    """Whether the goal follows wherever the facts are defined and true. Without one, whether they clash."""
    if max(term.size for term in (*facts, goal)) > MAX_SIZE:
        raise Undecided(f"with its powers written out, it has more than {MAX_SIZE:,} symbols")
    known = [*map(where, facts), *(at(GRAM, *three) for three in combinations(_vectors(*facts, goal), 3))]
    low, full = ([*about_functions([*facts, goal], power, Exactly)] for power in (LOW_POWER, max_power))
    attempts = (*(each for each in reversed(BRIEF) if each[1] < steps), ("qfnra-nlsat", steps or 1))
    found = solve_in_integers([*known, *low], goal, attempts)
    if low == full or found.status == "unsat":
        return found
    value = Exactly({term: number for term, number in found.model.items() if term.op in ("variable", "@")})
    is_real = found.status == "sat" and all(map(value, [*known, make("not", goal)]))
    return found if is_real else solve_in_integers([*known, *full], goal, attempts)


class Premises(NamedTuple):
    given: list[Term]
    #: Those of the claim that shared variables link to the check.
    hypotheses: list[Term]
    #: One that only Python can evaluate. A counterexample might break it.
    unread: str | Term | None
    steps: int

    @property
    def all(self) -> list[Term]:
        return [*self.given, *self.hypotheses]

    def show(self, goal: Term, share: int = 1) -> tuple[Found, str]:
        """z3's answer within a share of the steps, and the words for the hypotheses if it was given them."""
        found = ask(self.given, goal, steps=self.steps // share)
        if found.status == "unsat" or not self.hypotheses:
            return found, ""
        return ask(self.all, goal, steps=self.steps // share), UNDER_HYPOTHESES

    def give(self, fact: Term) -> bool:
        return fact in self.all or self.show(where(fact), share=100)[0].status == "unsat"


def require_possible(facts: list[Term], what: str, steps: int) -> None:
    if (status := ask(facts, steps=steps, max_power=LOW_POWER).status if facts else "sat") == "unsat":
        raise Undecided(f"it is empty, since {what} contradict each other or are nowhere defined")
    if status == "unknown":
        raise Undecided(f"it may be empty: z3 found no point that meets {what} within {steps:,} steps")


def _vectors(*statements: Term) -> list[Term]:
    return [part for part in subterms(*statements) if part.op == "variable" and part.sort == VECTOR]


def counterexample(facts: Sequence[Term], statement: Term, steps: int) -> dict[Term, Fraction] | None:
    """Values of the variables and dot products at which each fact is true and the statement is false."""
    facts, vectors = [*facts, make("not", statement)], _vectors(*facts, statement)
    facts += [at(GRAM, *three) for three in combinations(vectors, 3)]
    facts += [at("a@a >= 0 and (a@b)**2 <= (a@a)*(b@b)", a, b) for a in vectors for b in vectors]
    if len(vectors) > 3:  # then a dominant diagonal ensures that some vectors have these products
        facts += [at(f"a@a >= {len(vectors) - 1}*abs(a@b)", *pair) for pair in permutations(vectors, 2)]
    found = ask(facts, steps=steps)
    model = {term: value for term, value in found.model.items() if term.op in ("variable", "@")}
    opaque = {part.op for part in subterms(*facts) if not is_root(part)} & {*FUNCTIONS, "pi"}
    if found.status == "unsat" or (found.status == "sat" and opaque <= {"inverse", "sqrt"}):
        return model if found.status == "sat" else None
    # z3 found its point for other functions than ours, so a few with no special values are tried too.
    usual = [{t: f * Fraction(k + 2, k + 5) for k, t in enumerate(model)} for f in (1, -1, 7, -7)]
    for point in [model, *usual, *(model | {term: each[term]} for each in usual for term in model)]:
        if all(map(Exactly(point), facts)):
            return point
    return None

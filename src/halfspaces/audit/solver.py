"""Asks z3 about the terms of direct checks, with facts that a proof would have to cite."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from flint import arb

from halfspaces.audit.notation import Undecided
from halfspaces.audit.points import Exactly
from halfspaces.proof.arithmetic import solve_in_integers
from halfspaces.proof.defined import defined
from halfspaces.proof.functions import FUNCTIONS, TANGENTS
from halfspaces.proof.instances import about_a_root, is_root
from halfspaces.proof.reader import at
from halfspaces.proof.smt import Found
from halfspaces.proof.solver import BRIEF
from halfspaces.proof.terms import FALSE, ONE, VECTOR, Term, conjunction, free, make, number, subterms

UNDER_HYPOTHESES = " under the claim's hypotheses"
MAX_SIZE = 5000  # z3 counts no steps while it multiplies a power out
#: At each use of a function; at each two uses, with a and b as arguments; and at each two powers of a base.
FACTS = TANGENTS | {"cos": "implies(abs(a) < pi/2, cos(a) > 0)", "power": "implies(b == 0, power(a, b) == 1)"}
INCREASING = "implies(-1 <= a < b <= 1, asin(a) < asin(b))"
NEXT_POWER = "implies(a > 0 and a == c and b == d + 1, power(a, b) == a*power(c, d))"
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


def ask(facts: Sequence[Term], goal: Term = FALSE, *, steps: int) -> Found:
    """Whether the goal follows wherever the facts are defined and true. Without one, whether they clash."""
    if max(term.size for term in (*facts, goal)) > MAX_SIZE:
        raise Undecided(f"with its powers written out, it has more than {MAX_SIZE:,} symbols")
    known = [*map(where, facts), *_facts_about(*facts, goal)]
    attempts = (*(each for each in reversed(BRIEF) if each[1] < steps), ("qfnra-nlsat", steps or 1))
    return solve_in_integers(known, goal, attempts)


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
    if (status := ask(facts, steps=steps).status if facts else "sat") == "unsat":
        raise Undecided(f"it is empty, since {what} contradict each other or are nowhere defined")
    if status == "unknown":
        raise Undecided(f"it may be empty: z3 found no point that meets {what} within {steps:,} steps")


def _facts_about(*statements: Term) -> Iterator[Term]:
    parts = [part for part in subterms(*statements) if part.op in (*FUNCTIONS, "pi")]
    for part in parts:
        if part.op in FACTS:
            yield at(FACTS[part.op], *part.args)
        if is_root(part):
            yield about_a_root(part)
        if not free(part) and abs(ball := arb(Exactly({})(part))) < 1000 and ball.rad() < 1e-12:
            yield at("abs(a - b) <= 1e-9", part, number(Fraction(f"{float(ball):.9f}")))
    for a, b in permutations(parts, 2):
        if a.op == b.op and a.op in ("asin", "power"):
            yield at(INCREASING if a.op == "asin" else NEXT_POWER, *a.args, *b.args)
    yield from (at(GRAM, *three) for three in combinations(_vectors(*statements), 3))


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

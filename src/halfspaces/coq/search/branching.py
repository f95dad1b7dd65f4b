"""Chooses where to split, by looking one split ahead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod, sqrt

from halfspaces.coq.search.facts import Decided, Fact, Joined, Literal, Sign, conjuncts, disjunctions
from halfspaces.coq.search.oracle import LINEAR, Oracle
from halfspaces.coq.search.steps import sides

MOST_CONDITIONS = 3


def alternatives(fact: Fact) -> list[Fact]:
    if isinstance(fact, Joined) and fact.by == "or":
        return alternatives(fact.left) + alternatives(fact.right)
    return [fact]


def best_split(facts: Sequence[Fact], known: Sequence[Fact], oracle: Oracle) -> Joined | Literal:
    """A disjunction, or a strict inequality that several of them turn on."""
    simple = [fact for fact in known if not isinstance(fact, Joined)]
    stated, denied = set(simple), {denial for fact in simple for denial in _denials(fact)}

    def size(rest: list[Fact], side: Fact) -> float:
        branch = list(dict.fromkeys(rest + conjuncts(side)))
        true, false = stated.union(conjuncts(side)), denied.union(*map(_denials, conjuncts(side)))
        core = oracle.core(branch, LINEAR) or branch
        return prod(sqrt(max(1, _cases(fact, true, false))) for fact in core)  # most cases close early

    options: dict[Joined | Literal, list[Fact]] = {f: alternatives(f) for f in reversed(disjunctions(facts))}
    conditions = Counter(c for f in disjunctions(facts) for c in dict.fromkeys(_conditions(f)))
    repeated = [c for c, n in conditions.most_common() if n > 1 and c not in stated and c not in denied]
    options |= {condition: [*sides(condition.p)] for condition in repeated[:MOST_CONDITIONS]}
    best, least = next(iter(options)), float("inf")
    for option, branches in options.items() if len(options) > 1 else ():
        total = 0.0
        for side in branches:
            if (total := total + size([fact for fact in facts if fact != option], side)) >= least:
                break
        else:
            best, least = option, total
    return best


def _denials(fact: Fact) -> list[Fact]:
    if isinstance(fact, Decided):
        return [Decided(fact.atom, not fact.value)]
    if isinstance(fact, Joined):
        return []
    p, zero, positive = fact.p, Sign.ZERO, Sign.POSITIVE
    others = {zero: [(p, positive)], positive: [(p, zero), (-p, zero), (-p, Sign.NONNEGATIVE)]}
    return [Literal(-p, positive), *(Literal(*other) for other in others.get(fact.sign, ()))]


def _conditions(fact: Fact) -> Iterator[Literal]:
    """The strict inequalities whose negations occur."""
    if isinstance(fact, Joined):
        yield from _conditions(fact.left)
        yield from _conditions(fact.right)
    elif isinstance(fact, Literal) and fact.sign == Sign.NONNEGATIVE and fact.variables:
        yield Literal(-fact.p, Sign.POSITIVE)


def _cases(fact: Fact, true: set[Fact], false: set[Fact]) -> int:
    """How many open branches it would make to split the fact all the way."""
    if not isinstance(fact, Joined):
        return int(fact not in false)
    if fact.by == "or" and (fact.left in true or fact.right in true):
        return 1
    left, right = _cases(fact.left, true, false), _cases(fact.right, true, false)
    return left + right if fact.by == "or" else left * right

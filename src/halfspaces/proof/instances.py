"""More facts for a goal that plain arithmetic does not reach: about quantifiers, sums and means.

Each fact is true whatever was guessed, so a bad guess costs only time.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from halfspaces.proof import terms
from halfspaces.proof.defined import defined
from halfspaces.proof.reader import at, loops_of
from halfspaces.proof.smt import NATIVE
from halfspaces.proof.sorts import REAL, TRUTH, VECTOR
from halfspaces.proof.terms import ONE, ZERO, Term, body_at, free, implies, make, subterms, within

ROUNDS = 4  # each may open one more of several nested quantifiers
MAX_GUESSES = 12  # for one quantifier
MAX_TERMS = 32  # a sum of at most so many is written out


class Reason(NamedTuple):
    """Why a fact is true, from which Coq's proof of it is made."""

    kind: Literal["instance", "exception", "constant", "chance", "positive", "range", "last term"]
    about: Term
    values: Sequence[Term] = ()


def instance(quantifier: Term, values: Sequence[Term]) -> Term:
    """What a statement about all values says of these."""
    return implies(within(values, quantifier.args[0]), body_at(quantifier, *values))


def more_facts(facts: Sequence[Term], goal: Term, points: Sequence[Term], room: int) -> dict[Term, Reason]:
    """As many as fit in `room` symbols. The `points` are variables at which every quantifier is tried."""
    in_play, points = outside_binders([make("not", goal), *facts]), list(points)
    quantifiers = dict.fromkeys(q for fact in [make("not", goal), *facts] for q in _quantifiers(fact, True))
    found: dict[Term, Reason] = {}
    exceptions: dict[Term, list[Term]] = {}

    def add(fact: Term, reason: Reason, new: Term, asserted: bool) -> None:
        nonlocal room
        if fact not in found and fact.size <= room:
            found[fact], room = reason, room - fact.size
            quantifiers.update(dict.fromkeys(_quantifiers(new, asserted)))

    for fact, reason in [each for term in in_play for each in _about(term)]:
        add(fact, reason, fact, True)
    for _ in range(ROUNDS):
        for denied in [each for each, asserted in quantifiers if not asserted and each not in exceptions]:
            # If it is false, then it fails somewhere. No formula can have a name with a # in it.
            exceptions[denied] = [
                terms.variable(f"{v.label}#{len(exceptions)}", v.sort) for v in denied.binds
            ]
            failing = instance(denied, exceptions[denied])
            add(implies(failing, denied), Reason("exception", denied, exceptions[denied]), failing, False)
            points, in_play = [*points, *exceptions[denied]], outside_binders([*in_play, failing])
        for stated in [each for each, asserted in quantifiers if asserted and 2 * each.size <= room]:
            guesses = [*_guesses(stated, in_play, points)]
            if not guesses:  # then look under the other quantifiers too
                hidden = subterms(*(each for each, _ in quantifiers if each is not stated))
                guesses = [*_guesses(stated, hidden, [])]
            for values in list(dict.fromkeys(guesses))[:MAX_GUESSES]:
                case = instance(stated, values)
                add(implies(stated, case), Reason("instance", stated, values), case, True)
    return found


def _about(term: Term) -> Iterator[tuple[Term, Reason]]:
    if term.op == "sum":
        yield from _last_terms(term)
    if term.op != "mean":
        return
    (law, body), innermost = term.args, loops_of(term)[1]
    if term.binds[0] not in free(body):
        yield implies(defined(term), make("==", term, body)), Reason("constant", term)
        yield from _about(body)
    if innermost.op == "if" and innermost.args[1:] == (ONE, ZERO):
        yield implies(defined(term), at("0 <= a <= 1", term)), Reason("chance", term)
    if innermost.op == "exp":
        yield implies(defined(term), at("a > 0", term)), Reason("positive", term)
    if law.op == "range":
        total = make("sum", make("span", *law.args), body, binds=term.binds)
        count = make("-", *reversed(law.args))
        yield implies(defined(law), make("==", make("*", count, term), total)), Reason("range", term)
        yield from _last_terms(total)


def _last_terms(total: Term) -> Iterator[tuple[Term, Reason]]:
    """The definition of a sum: it is 0 if it has no terms, and otherwise a shorter sum plus its last term."""
    (span, body), (low, high) = total.args, total.args[0].args
    last = make("-", high, ONE)
    shorter = make("sum", make(span.op, low, last), body, binds=total.binds)
    value = make("if", make("<", low, high), make("+", shorter, body_at(total, last)), ZERO)
    yield make("==", total, value), Reason("last term", total)
    if low.op == high.op == "number" and 0 < high.label - low.label <= MAX_TERMS:
        yield from _last_terms(shorter)


def outside_binders(facts: Sequence[Term]) -> list[Term]:
    return subterms(*facts, inside=lambda term: () if term.binds else term.args)


def _quantifiers(fact: Term, asserted: bool) -> Iterator[tuple[Term, bool]]:
    """Those that the fact asserts or denies."""
    if fact.op == "all":
        yield fact, asserted
    elif fact.op in ("and", "or", "not"):
        for part in fact.args:
            yield from _quantifiers(part, asserted != (fact.op == "not"))
    else:
        for inner in outside_binders([fact]):
            yield from [(inner, True), (inner, False)] if inner.op == "all" else []


def _guesses(quantifier: Term, in_play: list[Term], points: list[Term]) -> Iterator[tuple[Term, ...]]:
    """Values that make a part of the body look like a term in play. Failing such parts, plain names."""
    names, (domain, body) = quantifier.binds, quantifier.args
    parts = [within(names, domain)] if len(names) > 1 else subterms(within(names, domain), body)
    patterns = [p for p in parts if p.args and p.op not in (*NATIVE, "all", "@") and free(p) >= set(names)]
    for term, pattern in product(in_play, patterns):
        alike = pattern.op == term.op and (pattern.op != "call" or pattern.args[0] is term.args[0])
        if alike and len(values := dict(_matches(pattern, term, names))) == len(names):
            yield tuple(values[name] for name in names)
    if names[0].sort == VECTOR or not any(pattern.op in ("call", "mean", "sum") for pattern in patterns):
        points = [*points, *(term for term in (*in_play, ZERO, ONE) if not term.args and term.sort != TRUTH)]
    if len(names) == 1:
        yield from ((point,) for point in points if names[0].sort.admits(point.sort))


def _matches(pattern: Term, term: Term, names: tuple[Term, ...]) -> Iterator[tuple[Term, Term]]:
    if pattern in names:
        yield from [(pattern, term)] if pattern.sort.admits(term.sort) else []
    elif pattern.op == "+" and pattern.args[1].op == "number" and pattern.args[1] not in term.args[1:]:
        if REAL.admits(term.sort):
            yield from _matches(pattern.args[0], make("-", term, pattern.args[1]), names)
    elif pattern.op == term.op and not free(pattern).isdisjoint(names):
        for side in zip(pattern.args, term.args, strict=False):
            yield from _matches(*side, names)

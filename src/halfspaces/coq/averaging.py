"""The rule `average` in Coq: means are linear and monotone, and a sum is a multiple of a mean."""

from functools import partial
from typing import NamedTuple

from halfspaces.coq.binders import for_every
from halfspaces.coq.guards import has_mean, show
from halfspaces.coq.guesses import count_of
from halfspaces.coq.names import type_of
from halfspaces.coq.printing import applied, as_unknown
from halfspaces.coq.scope import Scope, given, with_names
from halfspaces.proof import terms
from halfspaces.proof.rules import linear_in
from halfspaces.proof.terms import Term, canonical, conjuncts, core, free, make, written

RULES = {"<=": "average_le", "==": "average_eq", "<": "average_lt"}


class Mean(NamedTuple):
    """What a side of a comparison is the mean of, and the proof of that."""

    value: Term
    proof: str


def average(scope: Scope, formula: Term, depth: int) -> str:
    """Compares what is under the outermost means, to that depth."""
    means = [mean for c in conjuncts(formula) for side in c.args for mean in linear_in(side)]
    if not depth or not means:
        return scope.prove(formula)
    domain, point = means[0].args[0], terms.unused(means[0].binds[0], scope.taken | free(formula))
    compare = partial(_compare, formula, domain, point, depth)
    if domain.op != "span":
        return compare(scope)
    has_terms = make("<", *domain.args)
    without = scope.supposing(make("not", has_terms), lambda inner: inner.prove(formula))
    return f"(by_cases {scope.supposing(has_terms, compare)} {without})"


def _compare(formula: Term, domain: Term, point: Term, depth: int, scope: Scope) -> str:
    law = make("range", *domain.args) if domain.op == "span" else domain
    sides = {c: [_mean_of(scope, side, domain, law, point) for side in c.args] for c in conjuncts(formula)}
    under = {c: written(c.op, left.value, right.value) for c, (left, right) in sides.items()}
    everything, name = terms.conjunction(map(core, under.values())), scope.fresh("pointwise")

    def shown(inner: Scope, _: str) -> str:
        return f"({average(inner, everything, depth - 1)} : {inner.text(everything)})"

    def at_point(comparison: Term, inner: Scope, member: str) -> str:
        here = given(everything, f"({name} {inner.text(point)} {member})")
        return inner.knowing(here).prove_written(comparison)

    facts = []
    for c, (left, right) in sides.items():
        functions = [written("lambda", side.value, binds=(point,)) for side in (left, right)]
        measurable = [show(scope, "measurable", each) for each in (law, *functions)] if c.op == "<" else []
        each_point = for_every(scope, [point], as_unknown(law), partial(at_point, under[c]))
        rule = f"{RULES[c.op]} (T := {type_of(point.sort)})"
        proof = applied(rule, *measurable, left.proof, right.proof, each_point)
        facts.append(given(c, f"({proof} : {scope.text(c).text})"))
    pointwise = for_every(scope, [point], as_unknown(law), shown)
    return with_names({name: pointwise}, scope.knowing(*facts).prove(formula))


def _mean_of(scope: Scope, term: Term, domain: Term, law: Term, point: Term) -> Mean:
    text, inner = scope.text, partial(_mean_of, scope, domain=domain, law=law, point=point)
    match term.op, term.args:
        case "+", (a, b) if linear_in(term):
            left, right = inner(a), inner(b)
            return Mean(written("+", left.value, right.value), f"(mean_plus {left.proof} {right.proof})")
        case "*", (a, b) if linear_in(b):
            right = inner(b)
            return Mean(written("*", a, right.value), f"(mean_left {text(a)} {right.proof})")
        case "*", (a, b) if linear_in(a):
            left = inner(a)
            return Mean(written("*", left.value, b), f"(mean_right {text(b)} {left.proof})")
        case "mean" | "sum", (over, body) if canonical(over) is canonical(domain):
            value = terms.substitute(body, {term.binds[0]: point})
            if term.op == "mean":
                return Mean(value, f"(mean_E {has_mean(scope, [(term.binds[0], over)], body)})")
            low, high = over.args
            ends = scope.whole(low), scope.whole(high), scope.prove(make("<", low, high))
            proof = applied("mean_sum", text.function(term.binds, text(body)), *ends)
            return Mean(written("*", count_of(over), value), str(proof))
    return Mean(term, f"(mean_const {text(law)} {text(term)})")

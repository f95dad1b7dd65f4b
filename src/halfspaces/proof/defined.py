"""The side conditions of a term: that its numbers are real, its laws have values and its means exist."""

from collections.abc import Mapping
from functools import cache

from halfspaces.proof import terms
from halfspaces.proof.functions import FUNCTIONS, LAWS
from halfspaces.proof.reader import at
from halfspaces.proof.sorts import LAW, PROCESS, TRUTH
from halfspaces.proof.terms import FALSE, TRUE, ZERO, Term, conjunction, core, for_all, free, implies, make

DOMAINS = {name: function.domain for name, function in FUNCTIONS.items()} | LAWS
#: These are bounded whatever their arguments are.
BOUNDED = ("sin", "cos", "sinc", "atan", "erf", "ever")
#: These are bounded while their arguments are. A law is bounded if the set of its values is.
TAME = ("variable", "call", "+", "*", "@", "if", "min", "max", "abs", "ceil", "sqrt", "exp", "asin", "acos")


@cache
def defined(term: Term) -> Term:
    """As in Python, `and`, `or` and `if` look at an operand only when the ones before it leave the need."""
    if term.op == "moves":
        return _moves_are_defined(term)
    if term.op == "lambda":  # it need be so only where it is called
        return TRUE
    inner = [*map(defined, term.args)]
    match term.op, term.args:
        case "and", (a, _):
            inner[1] = implies(a, inner[1])
        case "or", (a, _):
            inner[1] = implies(make("not", a), inner[1])
        case "if", (condition, _, _):
            inner[1:] = implies(condition, inner[1]), implies(make("not", condition), inner[2])
        case "mean", (law, body) if law.op != "range":
            inner[1] = for_all(term.binds, law, conjunction([inner[1], bounded(body, frozenset(term.binds))]))
        case "mean" | "sum" | "all" | "ever" | "draw", (domain, _):
            inner[1] = for_all(term.binds, domain, inner[1])
        case op, args if op in DOMAINS:
            inner.append(at(DOMAINS[op], *args))
    return conjunction(inner)


def _moves_are_defined(moves: Term) -> Term:
    """What depends on the state is needed only as far as a proof speaks of it."""
    values = terms.first_and_next(moves)
    if any(fit_for_unknown(value) is not TRUE for value in values):
        return FALSE
    needs = terms.conjuncts(conjunction(map(defined, values)))
    return conjunction(need for need in needs if free(need).isdisjoint(moves.binds))


def fit_for_unknown(value: Term) -> Term:
    """An unknown law has values, and an unknown function is bounded. So must be whatever stands for one."""
    match value.sort.name, value.op:
        case "law", _:
            return defined(value)
        case "function", "lambda":
            return bounded(value.args[0], frozenset(value.binds))
        case "function", "if":
            return conjunction(map(fit_for_unknown, value.args[1:]))
    return TRUE


@cache
def varies(term: Term, variables: frozenset[Term]) -> bool:
    """False if the term takes finitely many values, because the variables decide only its conditions."""
    if term.sort == TRUTH or not free(term) & variables:
        return False
    return term.op == "variable" or bool(term.binds) or any(varies(arg, variables) for arg in term.args)


@cache
def bounded(term: Term, variables: frozenset[Term]) -> Term:
    """A condition, free of the variables, under which the term is bounded while they are."""

    def both(a: Term, b: Term) -> Term:
        return conjunction([bounded(a, variables), bounded(b, variables)])

    if not varies(term, variables) or term.op in BOUNDED:
        return TRUE
    match term.op, term.args:
        case "power", (base, exponent) if not varies(base, variables):
            return bounded(exponent, variables)
        case "power", (base, exponent) if not free(exponent) & variables:
            return conjunction([make("<=", ZERO, exponent), bounded(base, variables)])
        case "min", (high, Term("max", args=(low, _))):  # a clamp, whatever is inside it
            return both(high, low)
        case "sum", (span, body) if not free(span) & variables:
            return for_all(term.binds, span, bounded(body, variables - set(term.binds)))
        case "mean" | "sum", (domain, body):
            return conjunction([bounded(body, variables | set(term.binds)), bounded(domain, variables)])
        case op, args if op in (*TAME, *LAWS, "span"):
            return conjunction(bounded(arg, variables) for arg in args)
    return FALSE


def taken_as_bounded(term: Term) -> set[Term]:
    """The unknown functions and laws that must be bounded for the term's means to exist."""
    names = set[Term]()
    for part in terms.subterms(term):
        if part.op == "mean":
            names |= reached_under(part, frozenset())
        elif part.sort == PROCESS and any(name.sort.of for name in part.binds):
            names |= free(part)
    return {name for name in names if name.sort.of and name.sort.of != TRUTH}


def passed_on(marked: set[Term], values: Mapping[Term, Term]) -> set[Term]:
    """What must be bounded for these values to stand for the names that a lemma takes to be bounded.

    Only functions can look at a point. So if each marked one is given a value that is bounded outright, as an
    indicator is, then all that a law of points draws can count as a bounded set, whichever law stands for it.
    """
    given = {name: core(values[name]) for name in marked & values.keys()}
    needs = {f: reached_in_function(given.get(f, f)) for f in marked if f.sort.name == "function"}
    names = set[Term]()
    for name, value in given.items():
        if name in needs:
            names |= needs[name]
        elif name.sort != LAW or any(needs.values()):
            names |= reached_in_law(value)
    return {name for name in names if name.sort.of}


@cache
def _reached(term: Term, variables: frozenset[Term]) -> frozenset[Term]:
    """The variables, functions and laws on whose bounds `bounded` relies. It stops only where that does."""
    if not varies(term, variables) or term.op in BOUNDED:
        return frozenset()
    match term.op, term.args:
        case "variable", _:
            return frozenset([term])
        case "call", (function, *args):
            return free(function).union(*(_reached(arg, variables) for arg in args))
        case "min", (high, Term("max", args=(low, _))):
            return _reached(high, variables) | _reached(low, variables)
        case "sum", (span, body) if not free(span) & variables:
            return _reached(body, variables - set(term.binds))
        case "mean" | "sum", _:
            return reached_under(term, variables)
    return frozenset[Term]().union(*(_reached(arg, variables) for arg in term.args))


def reached_under(binder: Term, variables: frozenset[Term]) -> frozenset[Term]:
    """A mean keeps within a bound on its body, so its law matters only if that bound depends on the draw."""
    (domain, body), [drawn] = binder.args, binder.binds
    inner = _reached(body, variables | {drawn})
    if binder.op == "mean" and drawn not in inner:
        return inner
    return (inner - {drawn}) | _reached(domain, variables) | reached_in_law(domain)


def reached_in_law(law: Term) -> frozenset[Term]:
    """The named laws, such as `uniform`, are bounded in any case."""
    if law.op == "sample":
        return reached_in_law(law.args[0])
    return frozenset() if law.op in (*LAWS, "span") else free(law)


def reached_in_function(value: Term) -> frozenset[Term]:
    if value.op == "if":
        return frozenset[Term]().union(*map(reached_in_function, value.args[1:]))
    return _reached(value.args[0], frozenset(value.binds)) if value.op == "lambda" else free(value)

"""The facts that the kernel guesses when arithmetic alone fails, each with its proof in Coq."""

from collections.abc import Sequence
from functools import partial

from halfspaces.coq.binders import for_every
from halfspaces.coq.citing import facts_of
from halfspaces.coq.guards import has_mean
from halfspaces.coq.printing import applied
from halfspaces.coq.question import between
from halfspaces.coq.scope import Fact, Scope, case_of, with_names
from halfspaces.proof import instances, terms
from halfspaces.proof.arithmetic import ROOM
from halfspaces.proof.instances import Reason
from halfspaces.proof.reader import loops_of
from halfspaces.proof.sorts import POINT
from halfspaces.proof.terms import ZERO, Term, core, free, make, number, substitute, written


def more_facts(scope: Scope, goal: Term, facts: Sequence[Fact]) -> tuple[list[Fact], dict[str, Reason]]:
    """Also gives the places at which a quantifier may fail, by the names that their facts' proofs have."""
    points = terms.in_order(free(goal) & scope.opened)
    more = [
        fact
        for citation in scope.cited
        for name in citation.general
        for point in points
        if name not in scope.taken and not name.sort.of and _fit([name], [point])
        for fact in facts_of(scope, citation, {name: point})
    ]
    in_play = [core(fact.term) for fact in (*reversed(facts), *more)]
    exceptions = {}
    for reason in instances.more_facts(in_play, goal, points, ROOM).values():
        if reason.kind == "exception":
            exceptions[name := scope.fresh("exception")] = reason
            more.append(scope.normal(_is_exception(reason), name))
        elif reason.kind == "instance":
            if _fit(reason.about.binds, reason.values):
                more.append(scope.instance(reason.about, reason.values))
        else:
            more += _about_mean(scope, reason.kind, reason.about)
    return more, exceptions


def _fit(variables: Sequence[Term], values: Sequence[Term]) -> bool:
    """To the kernel anything can be a point, but to Coq points are a type of their own."""
    pairs = zip(variables, values, strict=True)
    return all(
        name.sort.admits(value.sort) and (name.sort == POINT) == (value.sort == POINT)
        for name, value in pairs
    )


def _is_exception(reason: Reason) -> Term:
    return written("implies", case_of(reason.about, reason.values), reason.about)


def without_exception(scope: Scope, name: str, reason: Reason, refutation: str) -> str:
    """If a quantifier fails, it fails somewhere. So a contradiction from such a place shows that it holds."""
    quantifier, points, refuted = reason.about, reason.values, scope.fresh("refuted")
    guards = scope.guards_in(refutation, points)
    binders = f"{scope.declared(points, guards)} ({name} : {scope.text(_is_exception(reason)).text})"
    here = applied(refuted, *map(scope.text, points), *map(scope.name_of, guards)).text

    def case(_: Scope, member: str) -> str:
        return f"(NNPP _ (fun fails => {here} (fun holds => False_ind _ (fails (holds {member})))))"

    holds = f"({for_every(scope, points, quantifier.args[0], case)} : {scope.text(quantifier).text})"
    names = {refuted: f"(fun {binders} => {refutation})", "holds_everywhere": holds}
    return with_names(names, scope.at_any_value(points, f"({here} (fun _ => holds_everywhere))"))


def _about_mean(scope: Scope, kind: str, term: Term) -> list[Fact]:
    text, (domain, body), [point] = scope.text, term.args, term.binds

    def over_range(lemma: str) -> str:
        return str(applied(lemma, text.function([point], text(body)), *map(scope.whole, domain.args)))

    match kind, domain.args:
        case "constant", _:
            return [Fact(make("==", term, body), lambda: f"(E_const _ {text(domain)} {text(body)})")]
        case "chance", _:
            return [Fact(between(term), lambda: scope.by_tactic("show_chance", text(between(term)).text))]
        case "positive", _:
            loops, exponential = loops_of(term)
            is_bounded = partial(has_mean, scope, loops, *exponential.args)
            return [Fact(make("<", ZERO, term), lambda: f"(mean_exp {is_bounded()} : 0 < {text(term)})")]
        case "range", (low, high):
            total = make("sum", make("span", low, high), body, binds=term.binds)
            scaled = written("==", written("*", count_of(domain), term), total)
            return [
                scope.normal(
                    written("implies", make("<", low, high), scaled), lambda: over_range("range_mean")
                )
            ]
        case "last term", (low, high):
            last = written("+", high, number(-1))
            shorter = written("sum", written("span", low, last), body, binds=term.binds)
            value = written(
                "if", make("<", low, high), written("+", shorter, substitute(body, {point: last})), ZERO
            )
            return [scope.normal(written("==", term, value), lambda: over_range("sum_last"))]
    return []


def count_of(span: Term) -> Term:
    """Just as the library writes it."""
    low, high = span.args
    return written("+", high, written("*", number(-1), low))

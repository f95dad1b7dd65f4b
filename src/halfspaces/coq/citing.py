"""Uses an earlier result at some values of its variables."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from halfspaces.coq.guards import show
from halfspaces.coq.printing import applied, as_unknown, unabbreviated
from halfspaces.coq.scope import Citation, Fact, Result, Scope, given, with_names
from halfspaces.proof.rules import needs_others
from halfspaces.proof.terms import (
    TRUE,
    Term,
    canonical,
    conjunction,
    conjuncts,
    core,
    free,
    substitute,
    written,
)


def use(scope: Scope, result: Result, values: Mapping[Term, Term]) -> Fact:
    """Its conclusion, with its guards and hypotheses proved here."""
    values = {
        name: as_unknown(value) if value.sort.name == "law" else value for name, value in values.items()
    }
    arguments = [scope.text(unabbreviated(values.get(name, name))) for name in result.variables]
    guards = [show(scope, kind, values.get(name, name)) for kind, name in result.guards]
    hypotheses = [substitute(unabbreviated(each), values) for each in result.hypotheses]
    names, proofs, inner = {each: scope.fresh("shown") for each in hypotheses}, {}, scope
    for each in sorted(names, key=needs_others):
        proofs[names[each]] = f"({inner.prove(core(each))} : {scope.text(core(each)).text})"
        inner = inner.knowing(given(core(each), names[each]))
    proof = applied(result.name, *arguments, *guards, *(inner.as_written(h, names[h]) for h in hypotheses))
    conclusion = inner.normal(substitute(unabbreviated(result.conclusion), values), str(proof))
    return given(conclusion.term, with_names(proofs, conclusion.proof()))


def facts_of(scope: Scope, citation: Citation, values: Mapping[Term, Term]) -> list[Fact]:
    """Each part of a cited step, under those of its conditions that are not known already."""

    def at_values(term: Term) -> list[Term]:
        return conjuncts(core(substitute(term, values)))

    conditions = [part for each in citation.conditions for part in at_values(each)]
    condition = conjunction(each for each in conditions if canonical(each) not in scope.known)

    def from_result(part: Term, inner: Scope) -> str:
        return inner.knowing(use(inner, citation.result(), values)).prove(part)

    def proof(part: Term) -> str:
        plain = replace(scope, cited=(), variables=scope.variables | free(part) | free(condition))
        unused = (set(citation.result().variables) - values.keys()) - plain.variables
        inner = replace(plain, variables=plain.variables | unused)
        if condition is TRUE:
            return plain.at_any_value(unused, from_result(part, inner))
        return plain.at_any_value(unused, inner.supposing(condition, partial(from_result, part)))

    def stated(part: Term) -> Term:
        return part if condition is TRUE else written("implies", condition, part)

    return [Fact(stated(part), partial(proof, part)) for part in at_values(citation.formula)]

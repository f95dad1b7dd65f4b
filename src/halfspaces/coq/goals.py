"""Proves a goal in Coq: takes it apart as the kernel does, and closes each part with a certificate."""

import re
from collections.abc import Mapping, Sequence

from halfspaces.coq import hints
from halfspaces.coq.binders import for_every
from halfspaces.coq.citing import facts_of
from halfspaces.coq.guesses import more_facts, without_exception
from halfspaces.coq.printing import applied
from halfspaces.coq.question import Question
from halfspaces.coq.scope import Fact, Scope, given, with_names
from halfspaces.coq.search import printing as certificates
from halfspaces.proof import terms
from halfspaces.proof.instances import Reason
from halfspaces.proof.terms import TRUE, Term, canonical, free, make, substitute, written


class NoCertificate(Exception):
    """A goal has none stored, and none was found if a search was allowed."""


def prove(scope: Scope, goal: Term) -> str:
    if goal is TRUE:
        return "I"
    if fact := scope.known.get(canonical(goal)):
        return fact.proof()
    cited = [fact for each in scope.cited for fact in facts_of(scope, each, {})]
    if fact := next(
        (each for each in cited if each.term.op == goal.op and canonical(each.term) is canonical(goal)), None
    ):
        return fact.proof()
    match goal.op, goal.args:
        case "and", (a, b):
            name, first = scope.fresh("part"), f"({prove(scope, a)} : {scope.text(a).text})"
            return with_names({name: first}, f"(conj {name} {prove(scope.knowing(given(a, name)), b)})")
        case "all", (domain, body):
            points = scope.new_points(goal.binds, goal)
            case = substitute(body, dict(zip(goal.binds, points, strict=True)))
            return for_every(scope, points, domain, lambda inner, _: inner.prove_written(case))
        case "or", (Term("not", args=(a,)), b) if _has_parts(b):
            return f"(imply_to_or _ _ {scope.supposing(a, lambda inner: prove(inner, b))})"
        case "or", (a, b) if _has_parts(b):
            return f"(or_else {scope.supposing(make('not', a), lambda inner: prove(inner, b))})"
    return _by_arithmetic(scope, goal, [*scope.facts, *cited])


def _has_parts(goal: Term) -> bool:
    return goal.op in ("and", "all") or (goal.op == "or" and _has_parts(goal.args[1]))


def _by_arithmetic(scope: Scope, goal: Term, facts: Sequence[Fact]) -> str:
    denial = given(written("not", goal), "denial")
    plain = Question(scope, [*facts, denial])
    if hint := hints.stored(goal, plain.facts):
        return _by_contradiction(goal, plain, hint, {})
    more, exceptions = more_facts(scope, goal, facts)
    questions = [plain, Question(scope, [*facts, *more, denial])] if more else [plain]
    if hint := hints.stored(goal, questions[-1].facts):
        return _by_contradiction(goal, questions[-1], hint, exceptions)
    for question in questions if scope.may_search else ():
        if hint := hints.searched(goal, {term: formula for term, (_, formula) in question.facts.items()}):
            return _by_contradiction(goal, question, hint, exceptions)
    raise NoCertificate


def _by_contradiction(
    goal: Term, question: Question, hint: hints.Found, exceptions: Mapping[str, Reason]
) -> str:
    scope, mentioned = question.scope, terms.free_in(hint.facts)

    def unknown(index: int) -> str:
        return str(scope.text(question.unknowns[index]))

    facts, formulas = zip(*(question.facts[term] for term in hint.facts), strict=True)
    refutation = certificates.proof(formulas, hint.certificate, unknown)
    proof = str(applied(refutation, *(fact.proof() for fact in facts)))
    for name, reason in reversed([*exceptions.items()]):
        if re.search(rf"\b{name}\b", proof):
            proof = without_exception(scope, name, reason, proof)
            mentioned = (mentioned - set(reason.values)) | free(reason.about)
    return f"(NNPP {scope.text(goal)} (fun denial => {scope.at_any_value(mentioned, proof)}))"

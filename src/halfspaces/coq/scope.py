"""What is known at one place in a Coq proof. Proofs are Coq terms, as text, and Coq trusts none of them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from halfspaces.coq.normal import Equation, Normaliser, Sharing
from halfspaces.coq.printing import EVERYTHING, applied, unabbreviated, variables_in
from halfspaces.proof import terms
from halfspaces.proof.sorts import INTEGER, PROCESS
from halfspaces.proof.terms import TRUE, Term, canonical, core, free, substitute, written

#: What a proof may need of a variable, in the order in which a statement lists them.
GUARDS = ("whole", "tame", "measurable")
WHOLE = {"+": "whole_plus", "*": "whole_mult", "min": "whole_min", "max": "whole_max", "abs": "whole_abs"}


class Fact(NamedTuple):
    term: Term
    #: Only the few facts that a certificate uses are ever proved.
    proof: Callable[[], str]


class Guard(NamedTuple):
    kind: str
    variable: Term


class Result(NamedTuple):
    """What Coq has as `forall variables, guards -> hypotheses -> conclusion`."""

    name: str
    variables: Sequence[Term]
    guards: Sequence[Guard]
    hypotheses: Sequence[Term]
    conclusion: Term


class Citation(NamedTuple):
    """An earlier step. It holds for all values of its general variables that meet its conditions."""

    general: Sequence[Term]
    conditions: Sequence[Term]
    formula: Term
    result: Callable[[], Result]


@dataclass(frozen=True)
class Scope:
    equation: Normaliser
    prover: Callable[["Scope", Term], str]
    variables: frozenset[Term]
    #: The variables of which something is known. Any other name may be bound again.
    taken: frozenset[Term]
    #: The variables that stand for any member of a quantifier's domain.
    opened: frozenset[Term] = frozenset()
    facts: tuple[Fact, ...] = ()
    known: Mapping[Term, Fact] = field(default_factory=dict)
    cited: tuple[Citation, ...] = ()
    may_search: bool = False

    @property
    def text(self) -> Sharing:
        return self.equation.text

    def prove(self, goal: Term) -> str:
        return self.prover(self, goal)

    def fresh(self, kind: str) -> str:
        return f"{kind}_{next(self.text.numbers)}"

    def knowing(self, *facts: Fact) -> "Scope":
        parts = [Fact(part.term, cache(part.proof)) for fact in facts for part in split(fact)]
        known = {**{canonical(part.term): part for part in parts}, **self.known}
        taken = self.taken | terms.free_in(part.term for part in parts)
        return replace(self, facts=(*self.facts, *parts), known=known, taken=taken)

    def with_points(self, points: Iterable[Term]) -> "Scope":
        new = frozenset(points)
        return replace(self, variables=self.variables | new, taken=self.taken | new, opened=self.opened | new)

    def new_points(self, wanted: Sequence[Term], beside: Term) -> list[Term]:
        points: list[Term] = []
        for each in wanted:
            points.append(terms.unused(each, [*self.taken, *free(beside), *points]))
        return points

    def supposing(self, condition: Term, proof: Callable[["Scope"], str]) -> str:
        name = self.fresh("supposed")
        inner = self.knowing(self.normal(condition, name))
        return f"(fun ({name} : {self.text(condition).text}) => {proof(inner)})"

    # Written terms and their cores

    def normal(self, term: Term, proof: str | Callable[[], str]) -> Fact:
        """The core of a term, from a proof of the term as it is written."""

        def of_core() -> str:
            text, equation = proof if isinstance(proof, str) else proof(), self.equation(unabbreviated(term))
            text = f"(forth {self.granted(equation)} {text})" if equation else text
            return self.at_any_value(set(variables_in(term)) - free(core(term)), text)

        return Fact(core(term), of_core)

    def as_written(self, term: Term, proof: str) -> str:
        """The reverse of `normal`."""
        equation = self.equation(unabbreviated(term))
        return f"(back {self.granted(equation)} {proof})" if equation else proof

    def prove_written(self, term: Term) -> str:
        return self.as_written(term, self.prove(core(term)))

    def granted(self, equation: Equation) -> str:
        proofs = {
            self.equation.name_of(each): self.whole(each.args[0]) if each.op == "in" else self.prove(each)
            for each in equation.given
        }
        return with_names(proofs, equation.proof)

    def instance(self, quantifier: Term, values: Sequence[Term]) -> Fact:
        fact = written("implies", quantifier, case_of(quantifier, values))

        def proof() -> str:
            case = applied("every", *map(self.text, values))
            unmentioned = terms.free_in(values) - free(fact)
            return self.at_any_value(
                unmentioned, f"(fun (every : {self.text(quantifier).text}) => {case.text})"
            )

        return self.normal(fact, proof)

    # A proof just names the guards that it needs. Whoever binds the variable then supplies them.

    def name_of(self, guard: Guard) -> str:
        return f"{guard.kind}'{self.text.names(guard.variable)}"

    def guards_in(self, proof: str, variables: Iterable[Term]) -> list[Guard]:
        named = set(re.findall(r"\b[a-z]+'_\w+", proof))
        guards = [Guard(kind, name) for name in variables for kind in GUARDS]
        return [guard for guard in guards if self.name_of(guard) in named]

    def declared(self, variables: Iterable[Term], guards: Iterable[Guard]) -> str:
        binders = [f"({self.name_of(guard)} : {guard.kind} {self.text(guard.variable)})" for guard in guards]
        return " ".join([self.text.names.declared(variables), *binders]).strip()

    def whole(self, term: Term) -> str:
        """A proof that a term of integer sort is whole."""
        assert term.sort == INTEGER
        match term.op, term.args:
            case "variable", _:
                return self.name_of(Guard("whole", term))
            case "number", _:
                return f"(whole_IZR ({term.label}))"
            case "ceil" | "dimension", (a,):
                return f"(whole_{term.op} {self.text(a)})"
            case "if", (condition, a, b):
                return str(applied("whole_If", self.text(condition), self.whole(a), self.whole(b)))
            case "sum", (span, body):
                each = (
                    f"(fun {self.declared(term.binds, [Guard('whole', *term.binds)])} => {self.whole(body)})"
                )
                return str(applied("whole_sum", *map(self.text, span.args), each))
        return str(applied(WHOLE[term.op], *map(self.whole, term.args)))

    def at_any_value(self, variables: Iterable[Term], proof: str) -> str:
        """What holds for all values is used at some value of each variable that is not in self."""
        for name in terms.in_order(set(variables) - self.variables):
            guards = self.guards_in(proof, [name])
            shown = ["(whole_IZR 0)" if kind == "whole" else f"ltac:(some_{kind})" for kind, _ in guards]
            proof = str(applied(f"(fun {self.declared([name], guards)} => {proof})", "some", *shown))
        return proof

    def by_tactic(self, tactic: str, statement: str, using: Iterable[str] = ()) -> str:
        return with_names({self.fresh("used"): each for each in using}, f"(ltac:({tactic}) : {statement})")


def with_names(proofs: Mapping[str, str], body: str) -> str:
    lets = "".join(f"let {name} := {proof} in\n  " for name, proof in proofs.items())
    return f"({lets}{body})" if proofs else body


def given(term: Term, proof: str) -> Fact:
    return Fact(term, lambda: proof)


def split(fact: Fact) -> Iterator[Fact]:
    if fact.term.op == "and":
        for side, part in enumerate(fact.term.args, start=1):
            yield from split(Fact(part, partial(_side, side, fact)))
    elif fact.term is not TRUE:
        yield fact


def _side(side: int, conjunction: Fact) -> str:
    return f"(proj{side} {conjunction.proof()})"


def membership(points: Sequence[Term], domain: Term) -> Term | None:
    """What a quantifier over the domain supposes, as Coq has it."""
    if domain.sort == PROCESS:
        return written("reachable", domain, *points)
    return None if domain.op in EVERYTHING else written("in", *points, domain)


def case_of(quantifier: Term, values: Sequence[Term]) -> Term:
    body = substitute(quantifier.args[1], dict(zip(quantifier.binds, values, strict=True)))
    condition = membership(values, quantifier.args[0])
    return written("implies", condition, body) if condition else body

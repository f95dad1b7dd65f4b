"""Writes the steps of one proof as Coq lemmas. That a step is defined is proved only where it is used."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from halfspaces.coq.averaging import average
from halfspaces.coq.citing import use
from halfspaces.coq.goals import NoCertificate, prove
from halfspaces.coq.names import Names, Untranslatable
from halfspaces.coq.normal import Normaliser, Sharing
from halfspaces.coq.printing import applied, unabbreviated, variables_in
from halfspaces.coq.scope import Citation, Fact, Result, Scope, case_of, given, membership
from halfspaces.coq.statement import needs_of
from halfspaces.proof.rules import Line, Proof
from halfspaces.proof.statements import Argument, Step
from halfspaces.proof.terms import Term, core

Attempt = Callable[[Scope], str]


class Steps:
    def __init__(
        self, argument: Argument, source_of: Callable[[Scope, Step, Line], Result], *, search: bool
    ) -> None:
        """`source_of` gives the lemma, axiom or computation that a step applies."""
        self.title, self.source_of, self.search = argument.title, source_of, search
        self.proof = Proof(argument)
        self.numbers = {step: number for number, step in enumerate(argument.proof, start=1)}
        said = self.proof.statement.parts
        for line in map(self.proof.add, argument.proof):
            said += [line.formula, *line.supposed, *_other_terms(line)]
        self.text = Sharing(Names(said))
        self.lemmas: list[str] = []
        self.result_of, self.citations_of = cache(self._result_of), cache(self._citations_of)

        self.hypotheses = [*map(unabbreviated, self.proof.statement.hypotheses.values())]
        scope = Scope(Normaliser(self.text), prove, self.proof.fixed, self.proof.fixed)
        stated = replace(scope, variables=scope.variables | set(variables_in(*self.hypotheses)))
        for k, hypothesis in enumerate(self.hypotheses, start=1):
            scope = scope.knowing(stated.normal(hypothesis, f"hypothesis_{k}"))
        for k, need in enumerate(needs_of(self.proof.hypotheses), start=1):
            shown = cache(partial(self.lemma, f"hypotheses_defined_{k}", scope, [], need))
            scope = scope.knowing(Fact(need, partial(_use_of, scope, shown)))
        self.scope = scope

    def write_up_to(self, last: Step) -> None:
        """Every step that the last one rests on."""
        needed = {last}
        for step in reversed(self.numbers):
            if step in needed:
                needed |= {*step.by, *([step.source] if isinstance(step.source, Step) else [])}
        for step in sorted(needed & self.numbers.keys(), key=self.numbers.__getitem__):
            self.result_of(step)

    def citing(self, steps: Iterable[Step]) -> Scope:
        return replace(self.scope, cited=tuple(each for step in steps for each in self.citations_of(step)))

    def lemma(
        self,
        name: str,
        outer: Scope,
        supposed: Sequence[Term],
        formula: Term,
        attempts: Sequence[Attempt] = (),
        mentions: Iterable[Term] = (),
    ) -> Result:
        """That the formula holds where the suppositions do, by the first of the attempts that works."""
        general = [each for each in variables_in(*supposed, formula) if each not in self.proof.fixed]
        scope = replace(outer, variables=outer.variables | set(general), taken=outer.taken | set(general))
        inner = replace(scope, variables=scope.variables | set(variables_in(*mentions)))
        conditions = {f"condition_{k}": each for k, each in enumerate(supposed, start=1)}
        inner = inner.knowing(*(inner.normal(each, label) for label, each in conditions.items()))
        proof = self.first_of(name, inner, attempts or [lambda scope: scope.prove(core(formula))])
        proof = scope.at_any_value(
            inner.variables, replace(inner, may_search=self.search).as_written(formula, proof)
        )

        guards, stated = scope.guards_in(proof, general), self.text(formula).text
        binders = scope.declared(general, guards)
        binders += "".join(f" ({label} : {self.text(each).text})" for label, each in conditions.items())
        if binders:
            stated, proof = f"forall {binders},\n  {stated}", f"(fun {binders} =>\n  {proof})"
        self.lemmas.append(f"Lemma {name} : {stated}.\nProof. exact {proof}. Qed.")
        return Result(name, general, guards, supposed, formula)

    def first_of(self, name: str, scope: Scope, attempts: Sequence[Attempt]) -> str:
        """Stored hints come first, so that an attempt that must fail costs no search."""
        for may_search in (False, True) if self.search else (False,):
            for attempt in attempts:
                with suppress(NoCertificate):
                    return attempt(replace(scope, may_search=may_search))
        missing = "no certificate was found" if self.search else "no certificate is stored"
        raise Untranslatable(f"{missing} for {name.replace('_', ' ')} of {self.title}")

    def _citations_of(self, step: Step) -> list[Citation]:
        """What a step states, and that its parts are defined."""
        line = self.proof.earlier(step)
        formula, supposed = core(line.formula), [*map(core, line.supposed)]
        general = [each for each in variables_in(formula, *supposed) if each not in self.proof.fixed]
        found = [Citation(general, supposed, formula, partial(self.result_of, step))]
        for k, need in enumerate(needs_of(formula), start=1):
            name, scope = f"step_{self.numbers[step]}_defined_{k}", self.citing(step.by)
            scope = replace(scope, cited=(*scope.cited, *found))
            shown = cache(partial(self.lemma, name, scope, supposed, need, mentions=[formula]))
            found.append(Citation(general, supposed, need, shown))
        return found

    def _result_of(self, step: Step) -> Result:
        line, attempts = self.proof.earlier(step), list[Attempt]()
        if step.rule == "assume":
            raise Untranslatable("it rests on an assumption")
        if step.rule == "average":
            depths = range(1, len(line.goals[-1].forms) + 1)
            attempts = [partial(average, formula=core(line.formula), depth=depth) for depth in depths]
        if step.rule == "apply":
            attempts = [partial(self.apply, step, line)]
        # A step that is applied keeps its written form, in which x**n can still become x*x.
        form = unabbreviated if any(later.source is step for later in self.numbers) else core
        name, supposed = f"step_{self.numbers[step]}", [*map(form, line.supposed)]
        return self.lemma(
            name, self.citing(step.by), supposed, form(line.formula), attempts, _other_terms(line)
        )

    def apply(self, step: Step, line: Line, scope: Scope) -> str:
        source, name = step.source, scope.fresh("applied")
        result = self.result_of(source) if isinstance(source, Step) else self.source_of(scope, step, line)
        inner = replace(scope, variables=scope.variables | (set(result.variables) - line.values.keys()))
        fact = use(inner, result, line.values)
        for value in line.cases:
            fact = _at_case(inner, fact, core(value))
        shown = inner.knowing(given(fact.term, name)).prove(core(line.formula))
        proof = f"(let {name} : {self.text(fact.term).text} := {fact.proof()} in {shown})"
        return scope.at_any_value(inner.variables, proof)


def _other_terms(line: Line) -> list[Term]:
    return [*line.values.values(), *line.cases, *(goal.forms[0] for goal in line.goals)]


def _use_of(scope: Scope, result: Callable[[], Result]) -> str:
    return use(scope, result(), {}).proof()


def _at_case(scope: Scope, quantifier: Fact, value: Term) -> Fact:
    if quantifier.term.op != "all":
        raise Untranslatable("it applies a quantifier that says nothing")
    every = f"({quantifier.proof()} : {scope.text(quantifier.term).text})"
    case, proof = case_of(quantifier.term, [value]), applied(every, scope.text(value))
    if condition := membership([value], quantifier.term.args[0]):
        case, proof = case.args[1], applied(proof, scope.prove_written(condition))
    return scope.normal(case, str(proof))

"""Makes a Coq file of each lemma and computation. A file is named after its content, so claims share it."""

from collections.abc import Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import NamedTuple

from halfspaces.coq import axioms
from halfspaces.coq.guards import OUTRIGHT
from halfspaces.coq.names import Untranslatable, identifier, mentions_points, type_of
from halfspaces.coq.printing import applied, unabbreviated, variables_in
from halfspaces.coq.scope import Guard, Result, Scope
from halfspaces.coq.statement import POINTS, definedness, premise_of
from halfspaces.coq.steps import Steps
from halfspaces.proof import axioms as trusted
from halfspaces.proof.defined import reached_in_function
from halfspaces.proof.rules import Line
from halfspaces.proof.sorts import INTEGER, LAW, POINT
from halfspaces.proof.statements import Argument, Axiom, Computation, Step
from halfspaces.proof.terms import Term, core
from halfspaces.runtime.fingerprint import checksum

#: The parts of the library that are slow to load.
OPTIONAL = ("Enclose", "GoodUpdates")


class File(NamedTuple):
    title: str
    text: str
    result: Result
    imports: Sequence["File"] = ()
    has_points: bool = False
    #: The axioms that it declares, which state a computation.
    premises: Sequence[str] = ()

    @property
    def module(self) -> str:
        return f"Proof_{identifier(self.title)[:60]}_{checksum(self.text.encode())[:8]}"


FILES: dict[object, File | None] = {}


def replay(argument: Argument, *, is_claim: bool, search: bool) -> File:
    key = (argument, is_claim, repr(argument.setting), argument.shows, *argument.proof)
    if key not in FILES:
        FILES[key] = None  # under way
        try:
            FILES[key] = _Writer(argument, search).file(is_claim)
        except BaseException:
            del FILES[key]
            raise
    if not (file := FILES[key]):
        raise Untranslatable(f"{argument.title} is used in its own proof")
    return file


class _Writer:
    def __init__(self, argument: Argument, search: bool) -> None:
        self.argument, self.search = argument, search
        self.steps = Steps(argument, self.source_of, search=search)
        self.text, self.proof, self.scope = self.steps.text, self.steps.proof, self.steps.scope
        self.variables = variables_in(*self.proof.statement.parts)
        self.imports: dict[object, File] = {}

    def source_of(self, scope: Scope, step: Step, line: Line) -> Result:
        source = step.source
        if isinstance(source, Axiom) and source in trusted.ALL:
            if source.templates:
                return axioms.about_process(scope, source, self.proof.read, step.values)
            return axioms.from_library(source)
        if isinstance(source, Computation) and type(source) in map(resolve_name, trusted.COMPUTATIONS):
            if repr(source) in axioms.PROVED:
                return axioms.from_library(source)
            if not source.verify():
                raise Untranslatable(f"{source.title} was not confirmed by its computation")
            text, result, premises = premise_of(source)
            file = File(source.title, text, result, premises=premises)
        elif isinstance(source, Argument):
            file = replay(source, is_claim=source.is_claim, search=self.search)
        else:
            raise Untranslatable("it rests on an assumption")
        self.imports[source] = file
        result = file.result._replace(name=f"{file.module}.{file.result.name}")
        return _at_points(result, line) if file.has_points else result

    def file(self, is_claim: bool) -> File:
        conclusion, last = unabbreviated(self.proof.statement.conclusion), self.argument.proof[-1:]
        for step in last:
            self.steps.write_up_to(step)
        stated = {"theorem": conclusion}
        if is_claim:
            stated["all_defined"] = definedness(self.proof.statement)
        at_the_end = self.steps.citing(last)
        shown = {name: self.steps.lemma(f"the_{name}", at_the_end, [], stated[name]) for name in stated}
        body, guards = self.body(shown)

        has_points, imports = mentions_points(body), [*self.imports.values()]
        header = [f"From Halfspaces Require {name}." for name in OPTIONAL if f"{name}." in body]
        header += ["From Halfspaces Require Import Replay."]
        header += [f"From Proofs Require {module}." for module in sorted({each.module for each in imports})]
        header += ['Set Default Proof Using "All".', "", "Section Points."]
        text = "\n".join([*header, f"Context {POINTS}." if has_points else "", body, "End Points.", ""])
        result = Result("theorem", self.variables, guards, self.steps.hypotheses, conclusion)
        return File(self.argument.title, text, result, imports, has_points)

    def body(self, shown: Mapping[str, Result]) -> tuple[str, list[Guard]]:
        """The steps and then the theorems, and the guards that those have.

        The steps share the hypotheses and their variables. Each step binds any other variable for itself.
        """
        scope, shared = self.scope, variables_in(*self.steps.hypotheses)
        shared_guards = scope.guards_in(" ".join(self.steps.lemmas), shared)
        needed = [*shared_guards, *(guard for result in shown.values() for guard in result.guards)]
        needed += [Guard("whole", each) for each in self.variables if each.sort == INTEGER]
        guards = scope.guards_in(" ".join(map(scope.name_of, needed)), self.variables)

        hypotheses = {f"hypothesis_{k}": each for k, each in enumerate(self.steps.hypotheses, start=1)}
        assumed = " ".join(f"({name} : {self.text(each).text})" for name, each in hypotheses.items())
        context = f"{scope.declared(shared, shared_guards)} {assumed}".strip()
        parts = ["Section Steps.", *self.witnesses(), f"Context {context}." if context else ""]
        parts += [*self.steps.lemmas, "End Steps."]

        binders = f"{scope.declared(self.variables, guards)} {assumed}"
        for name, result in shown.items():
            own = self.named(result.variables, result.guards)
            proof = applied(result.name, *self.named(shared, shared_guards), *hypotheses, *own)
            conclusion = self.text(result.conclusion).text
            parts.append(f"Theorem {name} {binders} : {conclusion}.\nProof. exact {proof}. Qed.")
        return "\n\n".join(["\n".join(self.text.definitions), *parts]), guards

    def named(self, variables: Sequence[Term], guards: Sequence[Guard]) -> list[str]:
        return [*map(self.text.names, variables), *map(self.scope.name_of, guards)]

    def witnesses(self) -> Iterator[str]:
        """The functions that a computation has shown to exist."""
        for witness, source in self.proof.witnesses.items():
            if file := self.imports.get(source):
                ours, theirs = self.text.names(witness), f"_{identifier(witness.label)}"
                yield f"Let {ours} := {file.module}.{theirs}."
                yield f"Let tame'{ours} : tame {ours} := {file.module}.tame{theirs}."


def _at_points(result: Result, line: Line) -> Result:
    """A lemma about points, at the type of what stands for them.

    If each function that it bounds is bounded outright, every set of points may count as bounded.
    """
    values = {name: core(value) for name, value in line.values.items()}
    sorts = [
        v.sort if name.sort == POINT else v.sort.of for name, v in values.items() if name.sort in (POINT, LAW)
    ]
    types = {type_of(sort) for sort in sorts if sort} or {"R"}
    bounded = [name for kind, name in result.guards if kind == "tame"]
    is_outright = not any(reached_in_function(values.get(f, f)) for f in bounded if f.sort.name == "function")
    has_events = any(kind == "measurable" for kind, _ in result.guards)
    if len(types) > 1:
        raise Untranslatable("it applies a lemma to points of two kinds")
    if "Law" in (points := types.pop()) and (has_events or not is_outright):
        raise Untranslatable("it applies a lemma about bounded or measurable functions to samples")
    if points == "Point" or not is_outright:
        return result._replace(name=f"{result.name} {points} _ _ _")
    guards = [
        Guard(OUTRIGHT, name)
        if kind == "tame" and (name.sort == LAW or name.sort.name == "function")
        else Guard(kind, name)
        for kind, name in result.guards
    ]
    events = "_" if has_events else "(generated_by (fun _ => True))"
    return result._replace(name=f"{result.name} {points} _ (all_small _) {events}", guards=guards)

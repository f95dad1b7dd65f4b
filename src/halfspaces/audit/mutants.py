"""Breaks a proof in every small way, to show that the kernel notices."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from halfspaces.audit.points import AtPoint
from halfspaces.audit.theorem import Theorem
from halfspaces.proof.kernel import verify
from halfspaces.proof.setting import Setting
from halfspaces.proof.sorts import REAL, VECTOR
from halfspaces.proof.statements import Argument, Step, hypotheses_of
from halfspaces.proof.syntax import parse

KINDS = DELETE, WEAKEN, DROP, MISAPPLY, STRENGTHEN = (
    "delete a step",
    "weaken a step to a tautology",
    "drop a hypothesis",
    "apply a lemma outside its hypotheses",
    "strengthen a constant",
)


class Mutant(NamedTuple):
    kind: str
    description: str
    #: "valid" if the kernel accepts it, as it should when the changed part was not needed.
    outcome: Literal["rejected", "valid"]
    reason: str = ""


@dataclass(eq=False)
class Draft:
    title: str
    setting: Setting
    shows: str
    proof: list[Step]
    is_claim = False


def with_helpers(arguments: Iterable[Argument]) -> list[Argument]:
    """The proofs and the lemmas under them, each once, without the theorems that they only use."""
    found = list(arguments)
    for argument in found:
        lemmas = verify(argument).lemmas
        found += [lemma for lemma in lemmas if lemma not in found and not isinstance(lemma, Theorem)]
    return found


def score(argument: Argument) -> list[Mutant]:
    mutants = []
    for kind, description, draft in drafts(argument):
        if failure := verify(draft).failure:
            mutants.append(Mutant(kind, description, "rejected", f"step {failure.step} {failure.reason}"))
        else:
            mutants.append(Mutant(kind, description, "valid"))
    return mutants


def drafts(argument: Argument) -> Iterator[tuple[str, str, Draft]]:
    whole = Draft(argument.title, argument.setting, argument.shows, argument.proof)
    for number, step in enumerate(whole.proof, start=1):
        yield DELETE, f"step {number}", _edited(whole, step, None)
        yield WEAKEN, f"step {number}", _edited(whole, step, Step("have", "True", by=step.by))
        if changes := _outside(step):
            [(name, value)] = changes.items()
            misapplied = replace(step, values={**step.values, **changes})
            yield MISAPPLY, f"step {number}, at {name} = {value}", _edited(whole, step, misapplied)
    for dropped in whole.setting.given:
        given = [hypothesis for hypothesis in whole.setting.given if hypothesis != dropped]
        yield DROP, dropped, replace(whole, setting=replace(whole.setting, given=given))
    for name, value in _stronger_constants(argument):
        let = {**whole.setting.let, name: value}
        yield STRENGTHEN, f"{name} = {value}", replace(whole, setting=replace(whole.setting, let=let))


def _edited(draft: Draft, target: Step, replacement: Step | None) -> Draft:
    """The proof with one step replaced or gone. The later steps cite whatever now stands in its place."""
    now: dict[Step, Step] = {}
    for old in draft.proof:
        if step := replacement if old is target else old:
            source = now.get(step.source, step.source) if isinstance(step.source, Step) else step.source
            now[old] = replace(step, by=tuple(now[fact] for fact in step.by if fact in now), source=source)
    return replace(draft, proof=list(now.values()))


def _outside(step: Step) -> Mapping[str, str]:
    """A value that breaks a hypothesis of what the step applies: a longer vector, or a negative number."""
    if step.source is None or isinstance(step.source, Step):
        return {}
    setting = step.source.setting
    for hypothesis in reversed(hypotheses_of(step.source)):
        match parse(hypothesis):
            case ast.Compare(ast.Name(name), [ast.Gt() | ast.GtE()]) | ast.Compare(
                ast.Constant(0), [ast.Lt() | ast.LtE(), *_], [ast.Name(name), *_]
            ) if REAL.admits(setting.sorts.get(name, REAL)) and name not in setting.let:
                return {name: "-1"}
            case ast.Compare(ast.Name(name), [ast.In()]) | ast.Compare(
                ast.BinOp(ast.Name(name), ast.MatMult()), [ast.Eq()], [ast.Constant(1)]
            ) if setting.sorts.get(name, REAL) == VECTOR:
                return {name: f"2*({step.values.get(name, name)})"}
    return {}


def _stronger_constants(argument: Argument) -> Iterator[tuple[str, str]]:
    """Values halfway to the best possible: the statement is still true, but its proof may not give it."""
    if not isinstance(argument, Theorem):
        return
    names = {**argument.parameters, **argument.constants, **argument.derived}
    for sharp in argument.sharps:
        (best, _), stated = sharp.tightest(names), AtPoint(names)[sharp.constant]
        if abs(best / stated - 1) > 0.01:
            yield sharp.constant, f"{(best + stated) / 2:.4g}"

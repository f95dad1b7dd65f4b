"""What the kernel found, as the fields of a record."""

from collections.abc import Iterator
from pathlib import Path

from halfspaces.audit.claim_files import file_defining
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, Entry, Failure, Grade, Helper, Proof, Verdict
from halfspaces.proof import typeset
from halfspaces.proof.kernel import verify
from halfspaces.proof.statements import Argument


def parts_of(theorem: Argument) -> tuple[list[Argument], list[Path]]:
    """The helpers under a proof, and the files of the claims that it or they apply."""
    arguments, used = [theorem], []
    for argument in arguments:
        for lemma in _applied(argument):
            if file := file_defining(lemma):
                used.append(file)
            elif lemma not in arguments:
                arguments.append(lemma)
    return arguments[1:], list(dict.fromkeys(used))


def _applied(argument: Argument) -> list[Argument]:
    """What the last step rests on. A proof that fails has no such list, so all that it names counts."""
    checked = verify(argument)
    named = [step.source for step in argument.proof if isinstance(step.source, Argument)]
    return checked.lemmas if checked.chained else named


def proof_of(theorem: Argument) -> Proof:
    checked = verify(theorem)
    checked_grade: Grade = "certified" if checked.certificates else "proved"
    return Proof(
        verdict=HOLDS if checked.chained else INCONCLUSIVE,
        strength=checked_grade if checked.chained and not checked.assumptions else "cited",
        chained=checked.chained,
        checked_by=["z3"] if checked.chained else [],
        axioms=checked.axioms,
        certificates=checked.certificates,
        assumptions=checked.assumptions,
        failure=Failure(**vars(failure), message=str(failure)) if (failure := checked.failure) else None,
    )


def steps_of(theorem: Argument) -> Iterator[Entry]:
    failure = verify(theorem).failure
    for number, (step, text) in enumerate(zip(theorem.proof, typeset.steps(theorem), strict=True), start=1):
        verdict: Verdict = HOLDS
        scope = "assumed" if step.rule == "assume" else "follows from what it cites"
        if failure and number >= failure.step:
            verdict, scope = INCONCLUSIVE, str(failure) if number == failure.step else "not reached"
        yield Entry(
            grade="cited" if step.rule == "assume" else "proved",
            tool="kernel",
            formula=step.formula,
            given=list(step.supposing),
            where=dict(step.values),
            statement=text,
            verdict=verdict,
            scope=scope,
            witness=None,
            points=[],
            slack=None,
        )


def helper(lemma: Argument) -> Helper:
    return Helper(title=lemma.title, statement=typeset.statement(lemma), steps=typeset.steps(lemma))

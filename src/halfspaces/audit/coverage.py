"""How much of a claim a check covers."""

from collections.abc import Iterator

from halfspaces.audit.evidence import Check, Context
from halfspaces.audit.numeric import AtPoints
from halfspaces.proof.reader import FUNCTIONS
from halfspaces.proof.syntax import names_in
from halfspaces.proof.terms import Term, free


def unearned(part: Check, context: Context) -> dict[str, Term]:
    """Its premises that the claim's hypotheses do not give."""
    bare = Check("", let=part.let, vectors=part.vectors)
    premises = part.premises(context).items()
    return {words: fact for words, fact in premises if not bare.grounds(context, fact).give(fact)}


def gaps(part: Check, assumed: dict[str, Term], context: Context) -> Iterator[str]:
    """Ways in which the check speaks of less than the claim does, given its `unearned` premises."""
    declared = {*context.parameters, *(name for text in context.hypotheses for name in names_in(text))}
    declared |= {name.label for fact in context.setting for name in free(fact)}
    declared -= set(context.constants)
    for words, fact in assumed.items():
        if declared and {name.label for name in free(fact)} <= declared:
            yield f"only where {words}"
    for name, meaning in part.let.items():
        if name in context.constants and str(meaning) != str(context.constants[name]):
            yield f"with another value for {name}"
        elif name in declared and not isinstance(part, AtPoints):
            # A hypothesis may use a name that the check defines. A parameter or a number is no such name.
            is_number = not callable(meaning) and {*names_in(str(meaning))} <= {"pi", *FUNCTIONS}
            yield from [f"only for {name} = {meaning}"] if is_number or name in context.parameters else []
    if isinstance(part, AtPoints):
        varied = {name for point in part.at for name in point} & set(context.constants)
        yield from (f"with other values for {name}" for name in sorted(varied))
        if not any(part.admits(context, point) for point in part.at):
            yield "only outside the claim's hypotheses"

"""What a check may take for granted, and whether that leaves out any of the claim."""

from collections.abc import Iterator

from halfspaces.audit.evidence import Check, Context
from halfspaces.audit.notation import Undecided
from halfspaces.audit.numeric import AtPoints
from halfspaces.audit.solver import Found, ask, where
from halfspaces.proof.reader import FUNCTIONS
from halfspaces.proof.syntax import names_in
from halfspaces.proof.terms import Term, free

UNDER_HYPOTHESES = " under the claim's hypotheses"


class Premises:
    """A check's own, and those hypotheses of the claim that shared variables link to them or to the goal."""

    def __init__(self, check: Check, context: Context, goal: Term) -> None:
        self.given, self.steps = [*check.premises(context).values()], context.effort.solver_steps
        #: A hypothesis that only Python can evaluate. A counterexample might break it.
        self.unread: str | Term | None = None
        hypotheses, read = [], check.notation(context)
        for hypothesis in context.facts:
            try:
                hypotheses.append(read.fact(hypothesis))
            except Undecided:
                self.unread = hypothesis
        self.all, linked = list(self.given), free(goal).union(*map(free, self.given))
        while more := [
            each for each in dict.fromkeys(hypotheses) if each not in self.all and free(each) & linked
        ]:
            self.all, linked = [*self.all, *more], linked.union(*map(free, more))

    def show(self, goal: Term, share: int = 1) -> tuple[Found, str]:
        """z3's answer with a share of the steps, and the words for the hypotheses if it was given them."""
        found = ask(self.given, goal, steps=self.steps // share)
        if found.status == "unsat" or self.all == self.given:
            return found, ""
        return ask(self.all, goal, steps=self.steps // share), UNDER_HYPOTHESES


def unearned(part: Check, context: Context) -> Iterator[tuple[str, Term]]:
    for words, fact in part.premises(context).items():
        known = Premises(Check("", let=part.let, vectors=part.vectors), context, fact).all
        if (
            fact not in known
            and ask(known, where(fact), steps=context.effort.solver_steps // 100).status != "unsat"
        ):
            yield words, fact


def gaps(part: Check, context: Context) -> Iterator[str]:
    """Ways in which the check speaks of less than the claim does."""
    declared = {*context.parameters, *(name for text in context.hypotheses for name in names_in(text))}
    declared = declared.union(name.label for fact in context.setting for name in free(fact)) - {
        *context.constants
    }
    for words, fact in unearned(part, context):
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

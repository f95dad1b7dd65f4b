"""How much of a claim a check covers: which of its premises the claim's hypotheses do not give."""

from typing import NamedTuple

from halfspaces.audit.closed import Writer, variables
from halfspaces.audit.evidence import Check, Context
from halfspaces.audit.formula import Undecided
from halfspaces.audit.numeric import AtPoints
from halfspaces.audit.solver import exception_to, hypotheses_on


class Coverage(NamedTuple):
    #: Ways in which the check speaks of less than the claim does.
    gaps: list[str]
    #: Premises that nothing establishes, the gaps' among them.
    assumptions: list[str]


def coverage(check: Check, context: Context) -> Coverage:
    declared = {*context.parameters, *variables(*context.hypotheses)} - set(context.constants)
    gaps, assumptions = [], []
    for part in check.parts():
        for shown, closed in _unearned(part, context):
            assumptions.append(shown)
            if declared and set(variables(closed)) <= declared:
                gaps.append(f"only where {shown}")
        for name, meaning in part.let.items():
            if name in context.constants and str(meaning) != str(context.constants[name]):
                gaps.append(f"with another value for {name}")
            elif name in declared and not isinstance(part, AtPoints) and _fixes(name, meaning, context):
                gaps.append(f"only for {name} = {meaning}")
        if isinstance(part, AtPoints):
            varied = {name for point in part.at for name in point} & set(context.constants)
            gaps += [f"with other values for {name}" for name in sorted(varied)]
            if not any(part.admits(context, point) for point in part.at):
                gaps.append("only outside the claim's hypotheses")
    return Coverage(list(dict.fromkeys(gaps)), list(dict.fromkeys(assumptions)))


def _fixes(name: str, meaning: object, context: Context) -> bool:
    """A hypothesis may use a name that the check defines. A parameter, or a number, is no such name."""
    return name in context.parameters or not (callable(meaning) or variables(str(meaning)))


def _unearned(check: Check, context: Context) -> list[tuple[str, str]]:
    try:
        premises = check.premises(context)
    except Undecided:  # then the check itself is inconclusive
        return []
    writer = Writer({**context.constants, **check.let}, getattr(check, "vectors", ""))

    def earned(closed: str) -> bool:
        facts, _ = hypotheses_on([closed], writer, context)
        if closed in facts:
            return True
        return exception_to(closed, facts, context.effort.solver_steps // 100).status == "unsat"

    return [(shown, closed) for shown, closed in premises if not earned(closed)]

"""A claim as a reader meets it: its author's words beside the formula that is checked."""

from contextlib import suppress

from halfspaces.audit.claim import Claim
from halfspaces.audit.record import Explanation, Formula, Symbol
from halfspaces.audit.theorem import Theorem
from halfspaces.errors import InputError
from halfspaces.proof.outline import outline
from halfspaces.proof.symbols import symbol


def explanation_of(claim: Claim) -> Explanation:
    says, idea, meanings = claim.words
    names: dict[str, str | None] = dict.fromkeys(meanings)
    formula = None
    if isinstance(claim, Theorem):
        with suppress(InputError, RecursionError):  # the kernel refuses it, and says why
            hypotheses, cases, conclusion, names = outline(claim)
            formula = Formula(hypotheses=hypotheses, cases=cases, conclusion=conclusion, note=claim.note)
    symbols = [
        Symbol(tex=symbol(name), meaning=meanings.get(name, ""), definition=definition)
        for name, definition in names.items()
    ]
    return Explanation(gist=claim.gist, says=says, idea=idea, formula=formula, symbols=symbols)

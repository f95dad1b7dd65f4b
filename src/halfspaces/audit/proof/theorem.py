"""A claim whose proof is checked as a whole, and which also has evidence that owes nothing to the proof."""

from collections.abc import Sequence
from typing import Any

from halfspaces.audit.claim import Claim, Source
from halfspaces.audit.proof import typeset
from halfspaces.audit.proof.lemma import NO_DECLARATIONS, Lemma
from halfspaces.audit.proof.setting import Setting
from halfspaces.errors import InputError


class Theorem(Lemma, Claim):
    """Takes the arguments of `Claim`, except that the statement is typeset from `shows`.

    The checks of the evidence see `hypotheses`, so these must be plain arithmetic. Hypotheses on vectors,
    functions or processes go in the setting's `given`. The `note` is prose that follows the statement.
    `for_quantity` lists what the evidence needs of parameters that the statement does not have.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(
        self,
        title: str,
        source: Source,
        setting: Setting = NO_DECLARATIONS,
        *,
        hypotheses: Sequence[str] = (),
        shows: str,
        note: str = "",
        for_quantity: Sequence[str] = (),
        **evidence: Any,
    ) -> None:
        if "uses" in evidence or "statement" in evidence:
            raise InputError("a theorem's statement comes from `shows`, and what it uses from its proof")
        Claim.__init__(self, title, source, "", hypotheses=[*hypotheses, *for_quantity], **evidence)
        Lemma.__init__(self, title, setting, hypotheses=hypotheses, shows=shows)
        self.setting += Setting(let={k: str(v) for k, v in {**self.constants, **self.derived}.items()})
        self.statement = typeset.statement(self, note)

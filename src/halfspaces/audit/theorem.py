"""A claim whose proof is checked as a whole, and which also has evidence that owes nothing to the proof."""

from collections.abc import Sequence
from typing import Any

from halfspaces.audit.claim import Claim, Source
from halfspaces.errors import InputError
from halfspaces.proof import typeset
from halfspaces.proof.lemma import Lemma
from halfspaces.proof.reader import NO_DECLARATIONS
from halfspaces.proof.setting import OF_CHANCE, Setting
from halfspaces.proof.sorts import INTEGER
from halfspaces.proof.syntax import names_in


class Theorem(Lemma, Claim):
    """Takes the arguments of `Claim`, except that the statement is typeset from `shows`.

    The direct checks see those `hypotheses` that are plain arithmetic. The `note` is prose that follows the
    statement. `for_quantity` lists what the checks need of parameters that the statement does not have.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__
    is_claim = True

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
        if "statement" in evidence:
            raise InputError("a theorem's statement comes from `shows`")
        Lemma.__init__(self, title, setting, hypotheses=hypotheses, shows=shows)
        seen = [hypothesis for hypothesis in hypotheses if is_arithmetic(hypothesis, setting)]
        Claim.__init__(self, title, source, note, hypotheses=[*seen, *for_quantity], **evidence)
        self.setting += Setting(let={k: str(v) for k, v in {**self.constants, **self.derived}.items()})

    @property
    def statement(self) -> str:
        return typeset.statement(self, self.note)

    @statement.setter
    def statement(self, note: str) -> None:
        self.note = note


def is_arithmetic(formula: str, setting: Setting) -> bool:
    """Whether it speaks of numbers alone, also in the abbreviations that it uses."""
    names = list(names_in(formula))
    for name in names:
        names += [new for new in names_in(setting.let.get(name, "0")) if new not in names]
    beyond = {*OF_CHANCE, "any", "sum", "e_1", "sphere", "uniform", "range", "sample", "radius"}
    return all(name not in beyond and setting.sorts.get(name, INTEGER) == INTEGER for name in names)

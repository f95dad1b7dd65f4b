"""A claim whose proof is checked as a whole, and which also has evidence that owes nothing to the proof."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from halfspaces.audit.claim import Claim, Source
from halfspaces.errors import InputError
from halfspaces.proof import typeset
from halfspaces.proof.lemma import Lemma
from halfspaces.proof.reader import NO_DECLARATIONS, at, reader
from halfspaces.proof.setting import Setting
from halfspaces.proof.sorts import INTEGER, REAL, TRUTH
from halfspaces.proof.syntax import draws, names_in, shown
from halfspaces.proof.terms import Term, core, subterms, variable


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
        facts = arithmetic_in(self.setting)  # before it has the constants, which a variant may change
        seen = [hypothesis for hypothesis in hypotheses if hypothesis in facts]
        #: What the direct checks must respect besides those, in which an abbreviation is only a name.
        self.arithmetic = [
            fact for text, fact in facts.items() if text not in seen or setting.let.keys() & names_in(text)
        ]
        self.unseen = {text: _names_under(text, setting) for text in self.setting.given if text not in facts}
        self.unseen |= {f"{name} in {shown(law)}": {name} for name, law in draws(setting.draw)}
        self.unseen |= {"reachable": {*setting.process.state}} if setting.process else {}
        self.definitions = {name: f"{name} == ({text})" for name, text in setting.let.items()}
        self.definitions["e_1"] = "e_1@e_1 == 1"
        Claim.__init__(self, title, source, note, hypotheses=[*seen, *for_quantity], **evidence)
        self.setting += Setting(let={k: str(v) for k, v in {**self.constants, **self.derived}.items()})

    @property
    def statement(self) -> str:
        return typeset.statement(self, self.note)

    @statement.setter
    def statement(self, note: str) -> None:
        self.note = note


def _names_under(formula: str, setting: Setting) -> set[str]:
    """Those in the formula, and in the abbreviations that it uses."""
    names = {*names_in(formula)}
    for _ in setting.let:
        names = names.union(*(names_in(text) for name, text in setting.let.items() if name in names))
    return names


def arithmetic_in(setting: Setting) -> dict[str, Term]:
    """What the setting says of plain numbers, by the formula or the name of the integer that says it."""
    facts = {name: at("a in integers", variable(name, REAL)) for name in setting.integers.split()}
    for formula in setting.given:
        with suppress(InputError):  # the kernel reports it
            fact = core(reader(setting).statement(formula))
            if all(part.sort in (INTEGER, REAL, TRUTH) for part in subterms(fact)):
                facts[formula] = fact
    return facts

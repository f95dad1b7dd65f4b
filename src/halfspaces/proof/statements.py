"""What a proof is made of: its steps, and the statements that they may apply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from halfspaces.errors import InputError
from halfspaces.proof.reader import Reader, at
from halfspaces.proof.setting import Setting
from halfspaces.proof.sorts import PROCESS
from halfspaces.proof.terms import Term, is_move, subterms


@dataclass(frozen=True, eq=False)
class Axiom:
    title: str
    meaning: str
    setting: Setting
    hypotheses: Sequence[str]
    shows: str
    #: Names for formulas in the state. An axiom that has them speaks of the process of whoever applies it.
    templates: str = ""


class Computation:
    """A statement that a program establishes in rigorous arithmetic.

    A subclass is frozen, and writes the statement from the same exact numbers that `verify` checks.
    """

    #: Functions of the setting that the statement says exist, for a proof to use. Each must be bounded on
    #: bounded sets, and must be one and the same function for all values of the statement's variables.
    witnesses: str = ""

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def setting(self) -> Setting:
        raise NotImplementedError

    @property
    def shows(self) -> str:
        raise NotImplementedError

    def verify(self) -> bool:
        raise NotImplementedError


def exact(text: str) -> Fraction:
    """The number that a statement takes the text for."""
    if (term := at(str(text))).op != "number":
        raise InputError(f"a computation takes plain numbers, such as '0.65' or '1/140', and not {text!r}")
    return Fraction(term.label)


@dataclass(frozen=True, eq=False)
class Step:
    rule: Literal["have", "average", "apply", "assume"]
    formula: str = ""
    #: For `apply`: what is applied, and the values of its variables. The others keep their names.
    source: "Source | Step | None" = None
    values: Mapping[str, str] = field(default_factory=dict)
    by: Sequence["Step"] = ()
    #: The step is claimed only where these formulas are true.
    supposing: Sequence[str] = ()
    why: str = ""


@runtime_checkable
class Argument(Protocol):
    """A statement with its proof. Its hypotheses are the setting's."""

    title: str
    setting: Setting
    shows: str
    proof: list[Step]
    #: Whether a reader is given a verdict on it. Otherwise it is a helper.
    is_claim: bool


Source = Argument | Axiom | Computation


class Statement(NamedTuple):
    """As it was written, with each hypothesis under its text."""

    hypotheses: dict[str, Term]
    conclusion: Term

    @property
    def parts(self) -> list[Term]:
        return [*self.hypotheses.values(), self.conclusion]

    @property
    def has_process(self) -> bool:
        return any(part.sort == PROCESS or is_move(part) for part in subterms(*self.parts))


def hypotheses_of(source: Source) -> list[str]:
    return [*source.setting.given, *(source.hypotheses if isinstance(source, Axiom) else ())]


def statement_of(source: Source, read: Reader) -> Statement:
    hypotheses = {text: read.statement(text) for text in hypotheses_of(source)}
    return Statement(hypotheses, read.statement(source.shows))

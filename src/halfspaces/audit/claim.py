"""A claim, as its file states it. Nothing is checked until its record is made."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from traceback import walk_stack
from typing import Any, Literal, NamedTuple, ParamSpec

from pydantic import TypeAdapter, ValidationError

from halfspaces.audit.evidence import Check
from halfspaces.audit.notation import Names, require_statements
from halfspaces.audit.numeric import Computation, rounded
from halfspaces.audit.points import AtPoint
from halfspaces.audit.record import HOLDS, REFUTED, Erratum, Verdict
from halfspaces.errors import InputError, unknown

Direction = Literal["larger", "smaller"]
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Source:
    name: str
    page: int | str | None = None

    def __post_init__(self) -> None:
        _require_types(Source, vars(self))


#: What an argument with each annotation must be.
TYPES: dict[Any, str] = {
    str: "text",
    bool: "True or False",
    int | str | None: "a whole number, or text such as '12-13'",
    Sequence[str]: "a list of formulas",
    Names: "a dict from names to values",
    dict[str, str] | None: "a dict from names to text",
    Sequence[Names]: "a list of points, such as grid(d=[2, 3])",
    Direction: "'larger' or 'smaller'",
    Source: "Source(name) or Source(name, page)",
    Check: "a check, made by inequality(), identity() or the like",
    Check | None: "a check, made by inequality(), identity() or the like",
}


def _require_types(annotated: Any, arguments: Names) -> None:
    for name, kind in annotated.__annotations__.items():
        if name in arguments and kind in TYPES:
            try:
                TypeAdapter(kind).validate_python(arguments[name], strict=True)
            except ValidationError:
                raise InputError(f"`{name}` must be {TYPES[kind]}, not {arguments[name]!r}") from None


def _typed(method: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(method)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        _require_types(method, inspect.signature(method).bind(*args, **kwargs).arguments)
        method(*args, **kwargs)

    return checked


class DirectCheck(NamedTuple):
    statement: str
    check: Check
    partial: bool


class Words(NamedTuple):
    says: str
    idea: str
    symbols: dict[str, str]


class Variant(NamedTuple):
    statement: str
    changes: Names
    checks: list[Check]  # if empty, the claim's direct checks
    near_sharp: bool = False


class Sharp(NamedTuple):
    constant: str
    meaning: str
    best: Any
    at: Sequence[Names]
    stronger: Direction

    def tightest(self, names: Names) -> tuple[float, Names]:
        """The best value at the worst point, and that point."""
        found = [(AtPoint({**names, **point, "": self.best})[""], point) for point in self.at]
        return (min if self.stronger == "larger" else max)(found, key=lambda pair: rounded(pair[0]))


@dataclass
class Claim:
    title: str
    source: Source
    #: Text with $TeX$ mathematics, as are the statements of checks and variants.
    statement: str
    _: KW_ONLY
    #: Formulas in the parameters. `halfspaces check --at` says when a point breaks one.
    hypotheses: Sequence[str] = ()
    #: What `--at` may set, each with its value at the edge of the hypotheses.
    parameters: Names = field(default_factory=dict)
    #: Formulas outside which the quantity has no meaning, so that `--at` refuses the point.
    domain: Sequence[str] = ()
    #: The source's constants and ours. Every formula sees them, and false variants change them.
    constants: Names = field(default_factory=dict)
    derived: Names = field(default_factory=dict)

    conclusions: list[DirectCheck] = field(default_factory=list, init=False)
    variants: list[Variant] = field(default_factory=list, init=False)
    sharps: list[Sharp] = field(default_factory=list, init=False)
    measure: Computation | None = field(default=None, init=False)
    quantity_statement: str | None = field(default=None, init=False)
    fault: Erratum | None = field(default=None, init=False)
    words: Words = field(default_factory=lambda: Words("", "", {}), init=False)

    def __post_init__(self) -> None:
        _require_types(Claim, vars(self))
        require_statements(*self.hypotheses, *self.domain)
        # The file that is being loaded keeps a list, so that none of its claims can go unchecked.
        loading = (frame.f_globals for frame, _ in walk_stack(None) if frame.f_code.co_name == "<module>")
        module = next(loading, {})
        module.setdefault("__claims__", []).append(self)
        self.made_in = module.get("__file__", "")
        self.gist = inspect.cleandoc(module.get("__doc__") or "").partition("\n\n")[0]

    @property
    def expected(self) -> Verdict:
        return REFUTED if self.fault else HOLDS

    def __getitem__(self, constant: str) -> Any:
        """A constant, so that a proof which uses this claim takes its value from here."""
        self._require_constant(constant)
        return {**self.constants, **self.derived}[constant]

    @_typed
    def explain(self, says: str, *, idea: str = "", symbols: dict[str, str] | None = None) -> None:
        """The statement in words, the idea of its proof, and what each name means. A card opens with them."""
        self.words = Words(says, idea, symbols or {})

    @_typed
    def conclusion(self, statement: str, check: Check, *, partial: bool = False) -> None:
        """A direct check of the statement itself, which owes nothing to the proof.

        One that covers only a part of the statement must pass too, but does not set the claim's evidence.
        """
        self.conclusions.append(DirectCheck(statement, check, partial))

    @_typed
    def quantity(
        self, statement: str, formula: str, *, at: Sequence[Names] = ({},), partial: bool = False, **let: Any
    ) -> None:
        """The `value` that the claim bounds. `--at` evaluates it, and at `at` it is a direct check."""
        self.measure = Computation(formula, tuple(self.hypotheses), let, at)
        self.quantity_statement = statement
        self.conclusion(statement, self.measure, partial=partial)

    @_typed
    def false_variant(self, statement: str, check: Check | None = None, /, **changes: Any) -> None:
        """Other constants, which the direct checks must refute. Or a false `check` of its own."""
        for name in changes:
            self._require_constant(name)
        self.variants.append(Variant(statement, changes, [check] if check else []))

    @_typed
    def sharp(
        self,
        constant: str,
        meaning: str,
        *,
        best: Any,
        at: Sequence[Names] = ({},),
        stronger: Direction = "larger",
    ) -> None:
        """`best` is the strongest value that the constant can take at a point; the worst point sets it.

        The direct checks must then refute a value just beyond it, and confirm one just short of it.
        """
        self._require_constant(constant)
        self.sharps.append(Sharp(constant, meaning, best, at, stronger))

    @_typed
    def erratum(
        self, label: str, *, printed: str, fails: str, repair: str, repaired: str, effect: str
    ) -> None:
        """Marks a false reading, which every direct check must refute. `repaired` is the claim that holds."""
        self.fault = Erratum(
            label=label, printed=printed, fails=fails, repair=repair, repaired=repaired, effect=effect
        )

    def origin(self, constant: str) -> str:
        return "derived" if constant in self.derived else self.source.name

    def _require_constant(self, name: str) -> None:
        if name not in (known := [*self.constants, *self.derived]):
            raise unknown("constant", name, known)

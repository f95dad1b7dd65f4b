"""What the names in a proof stand for, and the processes that it may speak of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from halfspaces.errors import InputError
from halfspaces.proof import syntax
from halfspaces.proof.sorts import (
    FUNCTION,
    INTEGER,
    LAW,
    POINT,
    REAL,
    TRUTH,
    VECTOR,
    Sort,
    function_to,
    law_of,
)
from halfspaces.proof.syntax import name_of

SORTS = {
    **{"integers": INTEGER, "vectors": VECTOR, "points": POINT},
    **{"laws": LAW, "real_laws": law_of(REAL), "vector_laws": law_of(VECTOR)},
    **{"functions": FUNCTION, "predicates": function_to(TRUTH), "vector_functions": function_to(VECTOR)},
}
#: The words of chance and of processes.
OF_CHANCE = ("P", "E", "all", "surely", "always", "ever", "first", "next", "reachable")
#: A setting cannot give these another meaning. Any other built-in name gives way to the setting's own.
RESERVED = (
    *OF_CHANCE,
    *("pi", "e_1", "implies", "iff", "abs", "min", "max", "ceil", "floor", "norm", "sphere", "uniform"),
    *("sample", "inverse", "sqrt", "exp", "log", "log2", "sin", "cos", "tan", "asin", "acos", "Gamma"),
)


@dataclass(frozen=True)
class Setting:
    """Declarations and standing hypotheses. A name that is not declared is a real variable.

    Each kind of declaration lists names between spaces. Settings can be added together.
    """

    integers: str = ""
    vectors: str = ""
    #: Unknown laws. They draw points, unless the `draw` takes one of the `vectors` from them.
    laws: str = ""
    points: str = ""
    #: Unknown functions, whose values are numbers or truths.
    functions: str = ""
    predicates: str = ""
    #: Abbreviations. A binder around the use of one binds its variables, and never its other names.
    let: Mapping[str, str] = field(default_factory=dict)
    given: Sequence[str] = ()
    #: What P[...] and E[...] range over, such as "x in sphere(d)".
    draw: str = ""
    process: "Process | None" = None
    real_laws: str = ""
    vector_laws: str = ""
    vector_functions: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.given, str):
            raise InputError("hypotheses must be a list of formulas")
        _require_distinct(map(name_of, self.let))
        object.__setattr__(self, "let", {name_of(name): str(text) for name, text in self.let.items()})
        declared = [name for kind in SORTS for name in _names(self, kind)]
        drawn, abbreviations = [name for name, _ in syntax.draws(self.draw)], set(self.let)
        if process := self.process:
            own = process.notation
            if not own.let.items() <= self.let.items() or own.draw != self.draw:
                raise InputError(f"to speak of {process.name}, add to its `setting`")
            for name in process.state:
                if name in self.let or self.sorts.get(name) != own.sorts.get(name):
                    raise InputError(f"the name {name!r} has two meanings")
            abbreviations -= set(process.parameters.split())  # an abbreviation may set a parameter
        _require_distinct([*RESERVED, *declared, *abbreviations])
        _require_distinct([*RESERVED, *drawn, *self.let])

    @cached_property
    def sorts(self) -> dict[str, Sort]:
        """Those of the declared names."""
        sorts = {name: sort for kind, sort in SORTS.items() for name in _names(self, kind)}
        for name, law in syntax.draws(self.draw):
            if sorts.get(name) == VECTOR and sorts.get(syntax.shown(law)) == LAW:
                sorts[syntax.shown(law)] = law_of(VECTOR)
        return sorts

    @cached_property
    def notation(self) -> str:
        """All that the meaning of a formula depends on."""
        return repr(replace(self, given=()))

    def __add__(self, other: "Setting") -> "Setting":
        mine = {**self.let, "the draw": self.draw, "the process": self.process}
        theirs = {**other.let, "the draw": other.draw, "the process": other.process}
        for name, meaning in theirs.items():
            if meaning and mine.get(name) and mine[name] != meaning:
                raise InputError(f"{name} is defined twice, in different ways")
        declared = {kind: dict.fromkeys([*_names(self, kind), *_names(other, kind)]) for kind in SORTS}
        return Setting(
            **{kind: " ".join(names) for kind, names in declared.items()},
            let={**self.let, **other.let},
            given=list(dict.fromkeys([*self.given, *other.given])),
            draw=self.draw or other.draw,
            process=self.process or other.process,
        )


@dataclass(frozen=True, eq=False)
class Process:
    """A state that moves once for each independent draw.

    `state` gives each variable its first value and its value after one step. Both may mention the draw and
    the `parameters`, and the second may mention the present state.
    """

    name: str
    notation: Setting
    parameters: str
    state: Mapping[str, tuple[str, str]]

    def __post_init__(self) -> None:
        if not (isinstance(self.notation, Setting) and self.notation.draw and self.state):
            raise InputError(f"{self.name} needs a Setting with a `draw`, and a state")
        if not all(isinstance(moves, tuple | list) and len(moves) == 2 for moves in self.state.values()):
            raise InputError(f"each variable of {self.name} needs a pair: its first value and its next")
        parameters, state = _names(self, "parameters"), [*map(name_of, self.state)]
        drawn = [name for name, _ in syntax.draws(self.notation.draw)]
        _require_distinct([*RESERVED, *parameters, *state, *drawn])
        _require_distinct([*state, *self.notation.let])
        moves = [(str(start), str(after)) for start, after in self.state.values()]
        object.__setattr__(self, "parameters", " ".join(parameters))
        object.__setattr__(self, "state", dict(zip(state, moves, strict=True)))

    @property
    def setting(self) -> Setting:
        """The setting of a claim about this process."""
        return replace(self.notation, process=self)


def _names(owner: object, kind: str) -> list[str]:
    if not isinstance(names := getattr(owner, kind), str):
        raise InputError(f"`{kind}` must be names between spaces, such as 'a b'")
    return [*map(name_of, names.split())]


def _require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"the name {name!r} has two meanings")
        seen.add(name)

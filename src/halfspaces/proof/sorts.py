"""Sorts, which say what kind of thing a term is."""

from typing import NamedTuple

from halfspaces.proof.functions import FUNCTIONS


class Sort(NamedTuple):
    name: str
    #: What a law draws, a set holds or a function gives.
    of: "Sort | None" = None

    def admits(self, other: "Sort") -> bool:
        """Whether a term of the other sort may stand where this one is needed."""
        if self == POINT:
            return other.name not in ("function", "set", "process")
        if self.of and other.of:
            return self.name == other.name and self.of.admits(other.of)
        return self == other or (self, other) == (REAL, INTEGER)

    def __str__(self) -> str:
        return "an integer" if self == INTEGER else f"a {self.name}"


INTEGER, REAL, TRUTH, VECTOR = Sort("integer"), Sort("number"), Sort("statement"), Sort("vector")
POINT = Sort("point")  # what an unknown law draws; only functions can look at it
PROCESS = Sort("process")


def law_of(drawn: Sort) -> Sort:
    return Sort("law", drawn)


def set_of(member: Sort) -> Sort:
    return Sort("set", member)


def function_to(value: Sort) -> Sort:
    return Sort("function", value)


LAW, FUNCTION = law_of(POINT), function_to(REAL)


def wider(a: Sort, b: Sort) -> Sort:
    """The narrowest sort that admits both."""
    return a if a.admits(b) else b if b.admits(a) else POINT


UNARY = [name for name in FUNCTIONS if name not in ("ceil", "power")]  # from a number to a number
#: For each operation, the sorts that it may take and the sort that it then gives.
SIGNATURES: dict[str, list[tuple[Sort, ...]]] = {
    "+": [(INTEGER, INTEGER, INTEGER), (REAL, REAL, REAL), (VECTOR, VECTOR, VECTOR)],
    "*": [(INTEGER, INTEGER, INTEGER), (REAL, REAL, REAL), (REAL, VECTOR, VECTOR)],
    "@": [(VECTOR, VECTOR, REAL)],
    "if": [
        (TRUTH, sort, sort, sort)
        for sort in (INTEGER, REAL, VECTOR, TRUTH, *map(function_to, (REAL, VECTOR, TRUTH)))
    ],
    "==": [(REAL, REAL, TRUTH), (TRUTH, TRUTH, TRUTH)],
    **{op: [(REAL, REAL, TRUTH)] for op in ("<", "<=")},
    "not": [(TRUTH, TRUTH)],
    "or": [(TRUTH, TRUTH, TRUTH)],
    **{op: [(INTEGER, INTEGER, INTEGER), (REAL, REAL, REAL)] for op in ("min", "max")},
    **{op: [(REAL, REAL)] for op in UNARY},
    "abs": [(INTEGER, INTEGER), (REAL, REAL)],
    "ceil": [(REAL, INTEGER)],
    "power": [(REAL, REAL, REAL)],
    "dimension": [(VECTOR, INTEGER)],  # the place of the last coordinate that is not 0
    "sphere": [(INTEGER, law_of(VECTOR))],
    "radius": [(INTEGER, law_of(REAL))],
    "uniform": [(REAL, REAL, law_of(REAL))],
    "range": [(INTEGER, INTEGER, law_of(INTEGER))],
    "span": [(INTEGER, INTEGER, set_of(INTEGER))],  # a range that may be empty
    "drawn": [(POINT, LAW, TRUTH)],
    # A binder takes what its variables range over, and then its body.
    "mean": [(LAW, REAL, REAL)],
    "sum": [(set_of(INTEGER), INTEGER, INTEGER), (set_of(INTEGER), REAL, REAL)],
    "all": [(domain, TRUTH, TRUTH) for domain in (LAW, set_of(POINT), PROCESS)],
    "ever": [(PROCESS, TRUTH, REAL)],
    "draw": [(LAW, PROCESS, PROCESS)],
}

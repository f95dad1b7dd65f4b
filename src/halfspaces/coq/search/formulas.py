"""The formulas that the search is given, and what it returns."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

#: ("var", i), ("num", Fraction), ("+", a, b) or ("*", a, b).
Expression: TypeAlias = tuple[Any, ...]
#: ("atom", i), ("true",), ("false",); "<", "<=" or "=" of expressions; "not", "and", "or", "implies", "iff".
Formula: TypeAlias = tuple[Any, ...]


class Refutation(NamedTuple):
    #: The indices of the facts that it needs, in increasing order.
    used: tuple[int, ...]
    #: A `certificate` of Certificate.v in prefix notation, with the words of `printing.WORDS`.
    certificate: str


def numbering(facts: Iterable[Formula], kind: str) -> dict[int, int]:
    """A number from 1 up for each "var" or each "atom", in order of first appearance."""
    numbers: dict[int, int] = {}
    seen: set[int] = set()

    def visit(part: Formula) -> None:
        if part[0] == kind:
            numbers.setdefault(part[1], len(numbers) + 1)
        elif part[0] not in ("var", "atom", "num") and id(part) not in seen:
            seen.add(id(part))
            for child in part[1:]:
                visit(child)

    for fact in facts:
        visit(fact)
    return numbers

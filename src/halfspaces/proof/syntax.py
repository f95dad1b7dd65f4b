"""From text to Python's syntax trees. Nothing else looks at the characters of a formula."""

import ast
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from halfspaces.errors import InputError

#: Python binds | too tightly for P[a < b | c], so the bar is parsed as this, which nobody may type.
BAR = ", ..., "


@cache
def parse(formula: str) -> ast.expr:
    if not isinstance(formula, str):
        raise InputError(f"a formula must be text, such as 'a >= 0', and not {formula!r}")
    text = formula.strip().replace("|", BAR)
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise InputError(f"cannot read the formula {formula!r}: {getattr(error, 'msg', error)}") from None
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    if sum(node.value is ... for node in nodes) != formula.count("|"):
        raise InputError(f"cannot read the formula {formula!r}: it leaves something out")
    for node in nodes:
        if isinstance(node.value, float):
            typed = str(ast.get_source_segment(text, node))
            if len(typed.lower().partition("e")[2]) > 6 or Decimal(typed) != Decimal(repr(node.value)):
                raise InputError(f"{typed} has more digits than a float holds; write it as a fraction")
    return tree


def shown(node: ast.AST) -> str:
    return ast.unparse(node).replace(BAR, " | ")


def name_of(text: str) -> str:
    """A name as formulas spell it. Python takes some letters for others, such as the micro sign for mu."""
    if not isinstance(node := parse(text), ast.Name):
        raise InputError(f"{text!r} is not a name")
    return node.id


def names_in(formula: str) -> Iterator[str]:
    return (node.id for node in ast.walk(parse(formula)) if isinstance(node, ast.Name))


def loops(clauses: list[ast.comprehension]) -> list[tuple[str, ast.expr]]:
    """The name and the domain of each `for`."""
    for clause in clauses:
        if clause.ifs or clause.is_async or not isinstance(clause.target, ast.Name):
            raise InputError(f"write {shown(clause).strip()!r} with one name and without `if`")
    return [(shown(clause.target), clause.iter) for clause in clauses]


def draws(text: str) -> list[tuple[str, ast.expr]]:
    """The loops of a setting's draw, such as "x in sphere(d) for y in uniform(0, 1)"."""
    if not text:
        return []
    try:
        generator: Any = parse(f"(0 for {text})")
        return loops(generator.generators)
    except (InputError, AttributeError):
        raise InputError(f"cannot read the draw {text!r}; write it as 'x in uniform(0, 1)'") from None

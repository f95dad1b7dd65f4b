"""The Coq names and types of a proof's variables. A user's text reaches Coq only through `identifier`."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count, groupby

from halfspaces.proof.sorts import INTEGER, POINT, REAL, TRUTH, VECTOR, Sort
from halfspaces.proof.terms import Term, first_and_next, subterms, unfolded

TYPES = {INTEGER: "R", REAL: "R", TRUTH: "Prop", VECTOR: "vector", POINT: "Point"}


class Untranslatable(Exception):
    """Its text completes "Coq has not checked it, since ..."."""


def identifier(text: str) -> str:
    """Only ASCII letters, digits and underscores.

    >>> identifier("θ_0′. Qed")
    'theta_0_prime_Qed'
    """
    spelled = (c if c.isascii() else f" {unicodedata.name(c, 'x').split()[-1].lower()} " for c in text)
    return "_".join(re.findall(r"[A-Za-z0-9]+", "".join(spelled))) or "x"


def type_of(sort: Sort) -> str:
    return f"(Law {type_of(sort.of)})" if sort.of else TYPES[sort]


def mentions_points(text: str) -> bool:
    return bool(re.search(r"\bPoint\b", text))


class Names:
    """Each begins with an underscore, as no name of Coq's or of the library's does."""

    def __init__(self, formulas: Iterable[Term]) -> None:
        self.names: dict[object, str] = {}
        #: The types of each function's arguments, which its sort leaves open.
        self.arguments: dict[str, list[str]] = {}
        for part in subterms(*formulas):
            if part.op == "call" and part.args[0].op == "variable":
                self._note(part.args[0], part.args[1:])
            if part.op == "moves":
                for name, value in zip(part.binds, map(unfolded, first_and_next(part)), strict=False):
                    if value.op == "lambda":
                        self._note(name, value.binds)

    def _note(self, function: Term, arguments: Iterable[Term]) -> None:
        types = [type_of(argument.sort) for argument in arguments]
        if self.arguments.setdefault(_stem(function), types) != types:
            raise Untranslatable(f"the function {function.label} takes arguments of more than one kind")

    def fresh(self, owner: object, text: str) -> str:
        if owner not in self.names:
            wanted, taken = f"_{identifier(text)}", set(self.names.values())
            numbered = (f"{wanted}_{k}" if k > 1 else wanted for k in count(1))
            self.names[owner] = next(name for name in numbered if name not in taken)
        return self.names[owner]

    def __call__(self, variable: Term) -> str:
        return self.fresh(variable, variable.label)

    def type(self, variable: Term) -> str:
        if variable.sort.name == "function" and variable.sort.of:
            return " -> ".join([*self.arguments.get(_stem(variable), ["R"]), type_of(variable.sort.of)])
        return type_of(variable.sort).removeprefix("(").removesuffix(")")

    def declared(self, variables: Iterable[Term]) -> str:
        alike = groupby(variables, key=self.type)
        return " ".join(f"({' '.join(map(self, names))} : {kind})" for kind, names in alike)


def _stem(variable: Term) -> str:
    """A renamed variable has the type of its original."""
    return re.split("[′#]", variable.label)[0]

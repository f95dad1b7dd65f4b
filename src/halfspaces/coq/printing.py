"""Prints a term in Coq's syntax. What a Coq statement means depends on this file.

Each node is printed by its own operation alone, so that printing commutes with substitution.
"""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

from halfspaces.coq.names import Names
from halfspaces.proof import terms
from halfspaces.proof.reader import loops_of
from halfspaces.proof.sorts import PROCESS, TRUTH, VECTOR
from halfspaces.proof.terms import Term, written

#: Coq's levels. A text needs brackets where a lower level than its own is expected.
ATOM, CALL, SIGN, COMPARISON, NOT, BINDER = 0, 10, 35, 70, 75, 200
LEFT_INFIX = {"+": ("+", 50), "-": ("-", 50), "*": ("*", 40), "/": ("/", 40), "given": ("/", 40)}
RIGHT_INFIX = {"**": ("**", 30), "and": ("/\\", 80), "chain": ("/\\", 80), "or": ("\\/", 85)}
RIGHT_INFIX |= {"implies": ("->", 99)}
RELATIONS = {"==": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
#: Every other function has the same name in Coq.
RENAMED = {"pi": "PI", "abs": "Rabs", "min": "Rmin", "max": "Rmax", "if": "If", "@": "dot", "log": "ln"}
#: What it is to be in each named law or set.
MEMBERSHIP = {"sphere": "on_sphere", "uniform": "in_interval", "radius": "in_radius"}
MEMBERSHIP |= {"range": "in_range", "span": "in_range", "integers": "whole"}
EVERYTHING = ("reals", "vectors")
#: The label of a law that stands for an unknown one, and so is spoken of by `draws` whatever it is.
UNKNOWN = "an unknown law"


class Text(NamedTuple):
    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        return self.text if self.level <= level else f"({self.text})"

    def __str__(self) -> str:
        return self.at(ATOM)


class Part(NamedTuple):
    """A term directly under another, with the variables that are bound on the way."""

    binds: tuple[Term, ...]
    term: Term


def applied(function: Text | str, *arguments: object) -> Text:
    head = function if isinstance(function, Text) else Text(function)
    return Text(" ".join([head.at(CALL), *map(str, arguments)]), CALL) if arguments else head


def as_unknown(law: Term) -> Term:
    return law if law.op == "variable" else written("notation", law, label=UNKNOWN)


@cache
def unabbreviated(term: Term) -> Term:
    if term.op == "notation" and term.label != UNKNOWN:
        return unabbreviated(term.args[0])
    if not term.args:
        return term
    return written(term.op, *map(unabbreviated, term.args), label=term.label, binds=term.binds)


def variables_in(*parts: Term) -> list[Term]:
    """Those of one sort together, so that they can be declared together."""
    found = terms.in_order(terms.free_in(map(unabbreviated, parts)))
    return sorted(found, key=lambda each: each.sort.name.replace("integer", "number"))


def _domain(term: Term) -> Term:
    """What a binder ranges over, or what a point is said to be in."""
    domain = term.args[-1 if term.op in ("in", "drawn") else 0]
    return unabbreviated(domain) if unabbreviated(domain).op in MEMBERSHIP and term.op != "drawn" else domain


def parts_of(term: Term) -> list[Part]:
    match term.op:
        case "draw":
            loops, moves = loops_of(term)
            drawn = tuple(name for name, _ in loops)
            laws = [Part(drawn[:k], law) for k, (_, law) in enumerate(loops)]
            first = [Part(drawn, value) for value in moves.args[:-1]]
            return [*laws, *first, *(Part((*moves.binds, *drawn), value) for value in moves.args[-1].args)]
        case "all" | "sum" | "in":
            domain = _domain(term)
            outside = domain.args if domain.op in (*MEMBERSHIP, *EVERYTHING) else [domain]
            return [*(Part((), each) for each in outside), Part(term.binds, term.args[term.op != "in"])]
    return [Part(term.binds if k == len(term.args) else (), arg) for k, arg in enumerate(term.args, start=1)]


class Printer:
    def __init__(self, names: Names) -> None:
        self.names = names

    def __call__(self, term: Term) -> Text:
        if term.op == "notation":
            return self(term.args[0])
        return self.node(term, [self(part.term) for part in parts_of(term)])

    def node(self, term: Term, parts: Sequence[Text]) -> Text:
        """The term, with these texts for its parts."""
        if term.sort == VECTOR and term.op in ("+", "-", "*", "/", "negative"):
            return _vector(term, parts)
        match term.op, parts:
            case "variable", _:
                return Text(self.names(term))
            case "number", _:
                top, bottom = term.label.as_integer_ratio()
                return Text(f"{top} / {bottom}", 40) if bottom > 1 else Text(str(top), SIGN if top < 0 else 0)
            case "negative", [a]:
                return Text(f"- {'(0)' if a.text == '0' else a}", SIGN)
            case "inverse", [a]:
                return Text(f"/ {a}", SIGN)
            case "not", [a]:
                return Text(f"~ {a.at(CALL)}", NOT)
            case "==" | "!=" | "iff", [a, b] if term.args[0].sort in (TRUTH, VECTOR):
                both = Text(f"{a.at(94)} <-> {b.at(94)}", 95)
                same = applied("same_vector", a, b) if term.args[0].sort == VECTOR else both
                return Text(f"~ {same}", NOT) if term.op == "!=" else same
            case op, [a, b] if op in RELATIONS:
                return Text(f"{a.at(COMPARISON - 1)} {RELATIONS[op]} {b.at(COMPARISON - 1)}", COMPARISON)
            case op, [a, b] if op in LEFT_INFIX:
                symbol, level = LEFT_INFIX[op]
                return Text(f"{a.at(level)} {symbol} {b.at(level - 1)}", level)
            case op, [*others, last] if op in RIGHT_INFIX:
                symbol, level = RIGHT_INFIX[op]
                return Text(f" {symbol} ".join([*(a.at(level - 1) for a in others), last.at(level)]), level)
            case "min" | "max", _:
                return reduce(lambda a, b: applied(RENAMED[term.op], a, b), parts)
            case "log", [a, base]:
                return applied("log", a, base)
            case "call", _:
                return applied(*parts)
            case "drawn", [point, law]:
                return applied("draws", law, point)
            case "in", [*domain, point]:
                return _membership(_domain(term), domain, point) or Text("True")
            case "reachable", [process, *state]:
                return applied("reachable", process, together(state))
            case "draw", _:
                return self.process(term, parts)
            case _ if term.binds:
                return self.binder(term, parts[:-1], parts[-1])
        return applied(RENAMED.get(term.op, term.op), *parts)

    def binder(self, term: Term, outside: Sequence[Text], body: Text) -> Text:
        match term.op:
            case "lambda":
                return self.function(term.binds, body)
            case "mean" | "sum":
                return applied("E" if term.op == "mean" else "sum", *outside, self.function(term.binds, body))
            case "ever":
                return applied("ever", *outside, self.of_state(term.binds, body))
        if not terms.free(unabbreviated(term.args[0])).isdisjoint(term.binds):
            # In `for n in range(n)` the second n is another variable, which Coq's forall would capture.
            points = [Text(f"point_{k}") for k, _ in enumerate(term.binds, start=1)]
            condition = _membership(_domain(term), outside, together(points))
            case = applied(self.function(term.binds, body), *points)
            return Text(f"forall {' '.join(map(str, points))}, {condition} -> {case.text}", BINDER)
        point = together([Text(self.names(name)) for name in term.binds])
        if condition := _membership(_domain(term), outside, point):
            body = Text(f"{condition.text} -> {body.text}", BINDER)
        return Text(f"forall {self.names.declared(term.binds)}, {body.text}", BINDER)

    def function(self, variables: Sequence[Term], body: Text | str) -> Text:
        body = Text(body) if isinstance(body, str) else body
        return Text(f"fun {self.names.declared(variables)} => {body.text}", BINDER) if variables else body

    def of_state(self, state: Sequence[Term], body: Text) -> Text:
        if len(state) == 1:
            return self.function(state, body)
        return Text(f"fun '({', '.join(map(self.names, state))}) => {body.text}", BINDER)

    def of_draw(self, drawn: Sequence[Term], body: Text) -> Text:
        """Several draws come as one, in nested pairs."""
        if len(drawn) == 1:
            return self.function(drawn, body)
        return Text(
            f"fun draw => {applied(self.function(drawn, body), *projections(len(drawn))).text}", BINDER
        )

    def joint(self, drawn: Sequence[Term], laws: Sequence[Text]) -> Text:
        if len(laws) == 1:
            return laws[0]
        return applied("joint", laws[0], self.function(drawn[:1], self.joint(drawn[1:], laws[1:])))

    def process(self, term: Term, parts: Sequence[Text]) -> Text:
        drawn, state = terms.drawn_by(term), terms.moves_of(term).binds
        laws, values = parts[: len(drawn)], parts[len(drawn) :]
        first, after = (
            self.of_draw(drawn, together(v)) for v in (values[: len(state)], values[len(state) :])
        )
        types = " * ".join(
            f"({self.names.type(name)})" if name.sort.of else self.names.type(name) for name in state
        )
        return applied(f"process (S := {types})", self.joint(drawn, laws), first, self.of_state(state, after))


def together(values: Sequence[Text]) -> Text:
    return values[0] if len(values) == 1 else Text(f"({', '.join(value.at(99) for value in values)})")


def projections(count: int) -> list[Text]:
    """The parts of `draw`."""
    rest, parts = Text("draw"), []
    for _ in range(count - 1):
        parts.append(applied("fst", rest))
        rest = applied("snd", rest)
    return [*parts, rest]


def _membership(domain: Term, outside: Sequence[Text], point: Text) -> Text | None:
    if domain.op in EVERYTHING:
        return None
    return applied(
        "reachable" if domain.sort == PROCESS else MEMBERSHIP.get(domain.op, "draws"), *outside, point
    )


def _vector(term: Term, parts: Sequence[Text]) -> Text:
    match term.op, parts:
        case "+", [u, v]:
            return applied("add", u, v)
        case "-", [u, v]:
            return applied("add", u, applied("scale", "(-1)", v))
        case "/", [u, divisor]:
            return applied("scale", f"(/ {divisor})", u)
        case "*", _:
            return applied("scale", *(reversed(parts) if term.args[0].sort == VECTOR else parts))
    return applied("scale", "(-1)", *parts)

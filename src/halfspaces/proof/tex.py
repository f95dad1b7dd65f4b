"""A term in TeX."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from halfspaces.errors import InputError
from halfspaces.proof import terms
from halfspaces.proof.reader import Loop, Reader, loops_of
from halfspaces.proof.sorts import PROCESS
from halfspaces.proof.symbols import symbol
from halfspaces.proof.terms import ONE, Term, canonical, written

# How tightly each form binds.
LOGIC, EITHER, BOTH, NOT, RELATION, SUM, DOT, PRODUCT, POWER, ATOM = range(10)
SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne", "in": r"\in"}
CONSTANTS = {
    **{"True": r"\text{true}", "False": r"\text{false}", "pi": r"\pi", "e_1": "e_{1}"},
    **{"reals": r"\mathbb{R}", "integers": r"\mathbb{Z}", "vectors": r"\text{vectors}"},
}
BRACKETS = {
    **{"sqrt": r"\sqrt{%s}", "abs": "|%s|", "norm": r"\|%s\|"},
    **{"ceil": r"\lceil %s \rceil", "floor": r"\lfloor %s \rfloor", "indicator": r"\mathbf{1}[%s]"},
}
OPERATORS = {name: "\\" + name for name in ("sin", "cos", "tan", "exp", "min", "max")} | {
    **{"log": r"\ln", "log2": r"\log_2", "asin": r"\arcsin", "acos": r"\arccos", "atan": r"\arctan"},
    "span": r"\text{range}",
}
ARROWS = {"implies": r"\Rightarrow", "iff": r"\Leftrightarrow"}
NUMERIC = ("number", "pi", "+", "-", "*", "/", "**", "negative")  # what a constant is made of
AS_APPLIED = ", as applied"  # follows the name of a process that has other parameters than the setting's
Printed = tuple[str, int]


@dataclass(frozen=True)
class Printer:
    """Uses a short form only where the reader would read that as the very same term."""

    read: Reader
    #: The abbreviations that it has printed, each with the way to print its definition.
    used: dict[str, tuple["Printer", Term]] = field(default_factory=dict)

    def __call__(self, term: Term, at_least: int = LOGIC) -> str:
        text, binding = self.printed(term)
        return text if binding >= at_least else f"({text})"

    def listed(self, parts: Sequence[Term]) -> str:
        return ", ".join(map(self, parts))

    def under(self, *variables: Term) -> "Printer":
        return replace(self, read=self.read.under(*variables))

    def printed(self, term: Term) -> Printed:
        term = self.unfolded(term)
        match term.op, term.args:
            case "number", _:
                return _number(term)
            case "variable", _:
                return symbol(term.label), ATOM
            case "notation", (_, *operands):
                return self.notation(term.label, operands), ATOM
            case "not", (Term("all") as quantifier,) if loops_of(quantifier)[1].op == "not":
                loops, body = loops_of(quantifier)
                return self.quantified("for some", loops, body.args[0])
            case "not", (a,):
                return rf"\text{{not }} {self(a, ATOM)}", NOT
            case "negative", (a,):
                return f"-{self(a, PRODUCT)}", SUM
            case "+" | "-" | "*" | "/" | "**" | "@", (a, b):
                return self.arithmetic(a, term.op, b)
            case "and" | "or", parts:
                joined = rf" \text{{ {term.op} }} ".join(self(part, NOT) for part in parts)
                return joined, BOTH if term.op == "and" else EITHER
            case "chain", (first, *others):
                rest = (f"{SIGNS[link.op]} {self(link.args[1], SUM)}" for link in others)
                return " ".join([self(first), *rest]), RELATION
            case op, (a, b) if op in SIGNS:
                return f"{self(a, SUM)} {SIGNS[op]} {self(b, SUM)}", RELATION
            case op, (a, b) if op in ARROWS:
                return f"{self(a, EITHER)} {ARROWS[op]} {self(b, EITHER)}", LOGIC
            case "if", (condition, a, b):
                chosen = rf"{self(a, SUM)} \text{{ if }} {self(condition, BOTH)}"
                return rf"{chosen} \text{{, else }} {self(b)}", LOGIC
            case "lambda", (body,):
                return rf"({self.listed(term.binds)}) \mapsto {self.under(*term.binds)(body)}", LOGIC
            case "call", (function, *args):
                return f"{self(function, ATOM)}({self.listed(args)})", ATOM
            case _, (Term(sort=sort), *_) if sort == PROCESS:
                return self.of_process(term), ATOM
            case "all" | "mean" | "sum" | "given", _:
                return self.binder(term)
            case "log", (a, base):
                return rf"\log_{{{self(base)}}}({self(a)})", ATOM
            case "inverse", (a,):
                return self.arithmetic(ONE, "/", a)
            case op, (a,) if op in BRACKETS:
                is_nested = op in ("abs", "norm") and "|" in self(a)  # |a|b|c| has two readings
                return BRACKETS[op] % (f"({self(a)})" if is_nested else self(a)), ATOM
        if term.op in CONSTANTS:
            return CONSTANTS[term.op], ATOM
        return f"{OPERATORS.get(term.op) or symbol(term.op)}({self.listed(term.args)})", ATOM

    def unfolded(self, term: Term) -> Term:
        """A constant is shown by its value, and so is an abbreviation that would mean something else here."""
        if term.op != "notation":
            return term
        name, (meaning, *operands) = term.label, term.args
        if name in ("first", "next"):
            stands = _reads_as(lambda: self.read.moved(name, *operands), term)
        elif name not in self.read.setting.let or name in self.read.bound:
            stands = False
        elif operands:
            stands = _reads_as(lambda: self.read.call(name, *operands), term)
        else:
            is_number = all(part.op in NUMERIC for part in terms.subterms(meaning))
            stands = not is_number and _reads_as(lambda: self.read.name(name), term)
        return term if stands else self.unfolded(meaning)

    def notation(self, name: str, operands: Sequence[Term]) -> str:
        if name in self.read.setting.let:
            definition = self.read.definition(name, [each.sort for each in operands] or None)
            self.used.setdefault(name, (replace(self, read=self.read.in_setting), definition))
        return f"{symbol(name)}({self.listed(operands)})" if operands else symbol(name)

    def arithmetic(self, a: Term, op: str, b: Term) -> Printed:
        a, b = self.unfolded(a), self.unfolded(b)
        match a, op, b:  # what a constant's value leaves behind: a factor of 1, or a fraction in a fraction
            case (one, "*", other) if one is ONE:
                return self.printed(other)
            case (other, "*" | "/", one) if one is ONE:
                return self.printed(other)
            case Term("/", args=(Term("number") as top, bottom)), "*", _ if (
                self.printed(b)[1] == ATOM and b.op != "number"
            ):
                return self.arithmetic(written("*", top, b), "/", bottom)
            case Term("*", args=(factor, rest)), "/", _ if _is_fraction(factor := self.unfolded(factor)):
                return self.arithmetic(
                    written("*", factor.args[0], rest), "/", written("*", factor.args[1], b)
                )
            case Term("/", args=(top, bottom)), "/", _:
                return self.arithmetic(top, "/", written("*", bottom, b))
            case _, "/", _ if _is_fraction(b):
                return self.arithmetic(written("*", b.args[1], a), "/", b.args[0])
        match op:
            case "+" | "-":
                return f"{self(a, SUM)} {op} {self(b, DOT)}", SUM
            case "/":
                return rf"\frac{{{self(a)}}}{{{self(b)}}}", PRODUCT
            case "**":
                return f"{self(a, ATOM)}^{{{self(b)}}}", POWER
            case "@":
                return rf"{self(a, PRODUCT)} \cdot {self(b, PRODUCT)}", DOT
        left, right = self(a, SUM if a.op == "negative" else PRODUCT), self(b, PRODUCT)
        ambiguous = bool(re.match(r"\d|\\text", right) or re.search(r"\\text\{[^{}]*\}$", left))
        ambiguous = ambiguous or (left[-1].isdigit() and right.startswith(r"\frac"))
        return left + (r" \times " if ambiguous else r" \, ") + right, PRODUCT if left[0] != "-" else SUM

    def binder(self, term: Term) -> Printed:
        loops, body = loops_of(term.args[0] if term.op == "given" else term)
        draws = self.draws_among(loops)
        if draws and len(draws) < len(loops):  # the setting's draw is shown apart from any inner one
            loops, body = draws, _inside(term, len(draws))
        if term.op == "all" and not draws:
            return self.quantified("for all", loops, body)
        inner = self.under(*dict(loops))
        if term.op == "all":
            return rf"\text{{surely}}({inner(body)})", ATOM
        if term.op == "sum":
            over = self.loops(loops, r"\in")
            return rf"\sum_{{{over}}} {inner(body, PRODUCT)}", SUM
        letter, body = ("P", body.args[0]) if body.op == "indicator" else ("E", body)
        over = "" if draws else "_{" + self.loops(loops, r"\sim") + "}"
        if term.op == "given":
            quantity, condition = body.args if letter == "P" else (body.args[1], body.args[0].args[0])
            return rf"{letter}{over}[{inner(quantity)} \mid {inner(condition)}]", ATOM
        return f"{letter}{over}[{inner(body)}]", ATOM

    def draws_among(self, loops: list[Loop]) -> list[Loop]:
        """The first loops, if they are the setting's draw and no binder has changed its law."""
        with suppress(InputError):
            first = loops[: len(draws := self.read.draws)]
            bound = set(self.read.bound.values()) - set(dict(draws))
            if any(terms.free(law) & bound for _, law in draws):
                return []
            if [(v, canonical(law)) for v, law in draws] == [(v, canonical(law)) for v, law in first]:
                return first
        return []

    def quantified(self, words: str, loops: list[Loop], body: Term) -> Printed:
        over = self.loops(loops, r"\in")
        return rf"\text{{{words} }} {over}: {self.under(*dict(loops))(body)}", LOGIC

    def loops(self, loops: list[Loop], sign: str) -> str:
        parts = [
            f"{self(v)} {sign} {self.under(*dict(loops[:k]))(domain)}" for k, (v, domain) in enumerate(loops)
        ]
        return ", ".join(parts)

    def of_process(self, term: Term) -> str:
        """Another process than the setting's is named, and so is another state than the present one."""
        process, *others = term.args
        name = terms.moves_of(process).label
        is_ours = _reads_as(lambda: self.read.process, process)
        which = "" if is_ours else r"_{\text{" + re.sub(r"[^\w ]|_", " ", name) + AS_APPLIED + "}}"
        if term.op == "reachable":
            is_present = _reads_as(lambda: self.read.name("reachable"), term)
            return rf"\text{{reachable}}{which}" + ("" if is_present else f"({self.listed(others)})")
        body = self.under(*term.binds)(others[0])
        if term.op == "ever":
            return rf"P[\text{{ever}}{which}({body})]"
        return rf"\text{{always}}{which}({body})"


def _reads_as(reading: Callable[[], Term], term: Term) -> bool:
    try:
        return canonical(reading()) is canonical(term)
    except InputError:
        return False


def _number(term: Term) -> Printed:
    """A number that is not whole was typed as a decimal."""
    value = term.label
    mantissa, _, exponent = (str(value) if value.denominator == 1 else repr(float(value))).partition("e")
    return (rf"{mantissa} \times 10^{{{int(exponent)}}}", PRODUCT) if exponent else (mantissa, ATOM)


def _is_fraction(term: Term) -> bool:
    return term.op == "/" and term.args[0].op == "number"


def _inside(binder: Term, depth: int) -> Term:
    return _inside(binder.args[1], depth - 1) if depth else binder

"""Puts whether a goal follows from some facts as a question of real arithmetic, in SMT-LIB.

Whatever is not a polynomial becomes an unknown, tied down only by true facts. So "unsat" is a proof, but a
model may give such an unknown a value that the real function never takes.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from flint import arb

from halfspaces.proof.balls import Balls
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.reader import at
from halfspaces.proof.solver import Attempts, solve
from halfspaces.proof.sorts import INTEGER, REAL, TRUTH, VECTOR
from halfspaces.proof.terms import E_1, FALSE, Term, free, implies, make, number, within

NATIVE = {op: op for op in ("+", "*", "<", "<=", "and", "or", "not")} | {"==": "=", "if": "ite"}
LINEAR = ("+", "*", "if")  # the ways to make a vector of others
DIGITS = 10**6  # to which a constant such as π or log 2 is enclosed


class Found(NamedTuple):
    status: str  # "unsat" if the goal follows
    #: The numbers in z3's model. They are all 0 if there is none.
    model: dict[Term, Fraction]
    smt2: str


def put_to_z3(facts: Iterable[Term], goal: Term, attempts: Attempts) -> Found:
    question = Question(facts, goal)
    status, values = solve(smt2 := question.smt2, attempts)
    numbers = {name: term for name, term in question.unknowns.items() if term.sort != TRUTH}
    return Found(status, {term: values.get(name, Fraction(0)) for name, term in numbers.items()}, smt2)


class Question:
    def __init__(self, facts: Iterable[Term], goal: Term) -> None:
        self.texts: dict[Term, str] = {}
        self.unknowns: dict[str, Term] = {}
        self.similar: dict[object, list[tuple[Term, list[Term]]]] = defaultdict(list)
        self.assertions: dict[str, None] = {}
        for fact in (*facts, make("not", goal)):
            self.state(fact)

    @property
    def smt2(self) -> str:
        sorts = {name: "Bool" if term.sort == TRUTH else "Real" for name, term in self.unknowns.items()}
        lines = [f"(declare-const {name} {sort})" for name, sort in sorts.items()]
        lines += [f"(assert {assertion})" for assertion in self.assertions]
        return "\n".join(["(set-logic QF_NRA)", *lines, "(check-sat)", ""])

    def state(self, fact: Term | str) -> None:
        self.assertions[fact if isinstance(fact, str) else self.text(fact)] = None

    def text(self, term: Term) -> str:
        if term not in self.texts:
            self.texts[term] = self.translate(term)
        return self.texts[term]

    def translate(self, term: Term) -> str:
        match term.op, term.args:
            case "True" | "False", _:
                return term.op.lower()
            case "number", _:
                size = f"(/ {abs(term.label.numerator)}.0 {term.label.denominator}.0)"
                return size if term.label >= 0 else f"(- {size})"
            case "abs", (a,):
                return self.text(make("max", a, make("negative", a)))
            case "min" | "max", (a, b):
                return self.text(make("if", make("<=", a, b), *((a, b) if term.op == "min" else (b, a))))
            case "@", (a, b) if dot(a, b) is not term:
                self.texts[term] = self.text(dot(a, b))
                self.state(*facts_about(term))
                return self.texts[term]
            case "<" | "<=" | "==", (a, b) if a.sort == b.sort == INTEGER:
                x, y = self.text(a), self.text(b)
                self.state(f"(or (<= (+ {x} 1.0) {y}) (= {x} {y}) (<= (+ {y} 1.0) {x}))")
        if term.op in NATIVE:
            return f"({NATIVE[term.op]} {' '.join(map(self.text, term.args))})"
        name = self.texts[term] = f"t{len(self.unknowns)}"
        self.unknowns[name] = term
        self.relate(term)
        for fact in facts_about(term):
            self.state(fact)
        return name

    def relate(self, term: Term) -> None:
        """Terms of one shape are equal when the numbers in them are."""
        shape, numbers = shape_and_numbers(term)
        earlier = list(self.similar[shape])
        self.similar[shape].append((term, numbers))
        for other, others in earlier:
            pairs = [(a, b) for a, b in zip(numbers, others, strict=True) if a is not b]
            if not any(a.op == b.op == "number" for a, b in pairs):
                equal = " ".join(f"(= {self.text(a)} {self.text(b)})" for a, b in pairs)
                self.state(f"(=> (and true true {equal}) (= {self.text(term)} {self.text(other)}))")
            if term.op in FUNCTIONS:
                self.state(at(FUNCTIONS[term.op].pair, term.args[0], other.args[0]))
                self.state(at(FUNCTIONS[term.op].pair, other.args[0], term.args[0]))


@cache
def dot(a: Term, b: Term) -> Term:
    """A dot product, multiplied out to those of single vectors, which stand in a fixed order."""
    match a.op, a.args:
        case "+", (p, q):
            return make("+", dot(p, b), dot(q, b))
        case "*", (factor, p):
            return make("*", factor, dot(p, b))
        case "if", (condition, p, q):
            return make("if", condition, dot(p, b), dot(q, b))
    return dot(b, a) if b.op in LINEAR or _spelling(a) > _spelling(b) else make("@", a, b)


def _spelling(term: Term) -> str:
    return str(term.label or "") + " ".join(map(_spelling, term.args))


@cache
def facts_about(term: Term) -> list[Term]:
    facts = [at(FUNCTIONS[term.op].fact, *term.args)] if term.op in FUNCTIONS else []
    match term.op, term.args:
        case "@", (a, b) if a is b:
            facts.append(at("a == 1" if a is E_1 else "a >= 0", term))
        case "@", args:
            facts.append(at("(a@b)**2 <= (a@a)*(b@b)", *args))  # Cauchy–Schwarz
        case "dimension", (w,) if w is E_1:
            facts.append(at("a == 1", term))
        case "dimension", (w,) if w.op in LINEAR:
            parts = [make("dimension", part) for part in w.args if part.sort == VECTOR]
            facts.append(make("<=", term, make("max", parts[0], parts[-1])))
        case "all", (domain, body):  # it holds of the free variables that have the names of its own
            facts.append(implies(term, implies(within(term.binds, domain), body)))
        case "ever", (_, event):
            facts.append(at("a == 0" if event is FALSE else "0 <= a <= 1", term))
    return [*facts, *enclosure(term)]


def enclosure(term: Term) -> list[Term]:
    if free(term) or term.op not in (*FUNCTIONS, "pi") or not abs(ball := arb(Balls({})(term))) < 10**9:
        return []
    ends = (ball.lower() * DIGITS).lower().floor(), (ball.upper() * DIGITS).upper().ceil()
    low, high = (number(Fraction(int(float(end)), DIGITS)) for end in ends)
    return [make("<=", low, term), make("<=", term, high)]


@cache
def shape_and_numbers(term: Term) -> tuple[str, list[Term]]:
    """The term with its bound variables numbered, and with holes for the numbers that mention none."""
    numbers: list[Term] = []

    def shape(part: Term, bound: dict[Term, int]) -> object:
        if part is not term and REAL.admits(part.sort) and bound.keys().isdisjoint(free(part)):
            numbers.append(part)
            return None
        if not part.args:
            return bound.get(part, (part.op, part.label, part.sort))
        depth = max(bound.values(), default=0)
        inside = bound | {variable: depth + k for k, variable in enumerate(part.binds, start=1)}
        *outside, body = part.args
        parts = [*(shape(arg, bound) for arg in outside), shape(body, inside)]
        return (part.op, part.label, [variable.sort for variable in part.binds], *parts)

    return repr(shape(term, {})), numbers

"""Asks z3 whether a goal follows from some facts, as a question of real arithmetic in SMT-LIB.

Whatever is not a polynomial becomes an unknown, tied down only by true facts. So a proof is sound, but a
counterexample may give such an unknown a value that the real function never takes.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from flint import arb, fmpq

from halfspaces.audit.proof.axioms import FUNCTIONS
from halfspaces.audit.proof.defined import at
from halfspaces.audit.proof.terms import E_1, FALSE, INTEGER, REAL, TRUTH, VECTOR, Term, free, make, number

#: Two methods that are good at different goals. Their limits count steps, so speed does not matter.
ATTEMPTS = (("smt", 30_000), ("qfnra-nlsat", 100_000), ("smt", 400_000), ("qfnra-nlsat", 1_000_000))
LAST_RESORT_MS = 120_000  # z3 does not count all of its arithmetic as steps
NATIVE = {op: op for op in ("+", "*", "=", "<", "<=", "and", "or", "not")} | {"if": "ite"}
DIGITS = 10**6  # to which a constant such as π or log 2 is enclosed
#: A temporary folder in which the jobs of one run share z3's answers, since many rest on the same lemmas.
ANSWERS: Path | None = None


class Answer(NamedTuple):
    status: str  # "unsat" means that the goal follows
    model: dict[str, str]


class Question:
    def __init__(self, facts: Iterable[Term], goal: Term) -> None:
        self.texts: dict[Term, str] = {}
        self.unknowns: dict[str, Term] = {}
        self.similar: dict[object, list[tuple[Term, list[Term]]]] = defaultdict(list)
        self.assertions: dict[str, None] = {}
        for fact in (*facts, make("not", goal)):
            self.state(fact)
        sorts = {name: "Bool" if term.sort == TRUTH else "Real" for name, term in self.unknowns.items()}
        lines = [f"(declare-const {name} {sort})" for name, sort in sorts.items()]
        lines += [f"(assert {assertion})" for assertion in self.assertions]
        self.smt2 = "\n".join(["(set-logic QF_NRA)", *lines, "(check-sat)", ""])

    def state(self, fact: Term | str) -> None:
        self.assertions[fact if isinstance(fact, str) else self.text(fact)] = None

    def text(self, term: Term) -> str:
        if term not in self.texts:
            self.texts[term] = self.translate(term)
        return self.texts[term]

    def translate(self, term: Term) -> str:
        match term.op, term.args:
            case "true" | "false", _:
                return term.op
            case "number", _:
                size = f"(/ {abs(term.label.numerator)}.0 {term.label.denominator}.0)"
                return size if term.label >= 0 else f"(- {size})"
            case "abs", (a,):
                return self.text(make("max", a, make("*", number(-1), a)))
            case "min" | "max", (a, b):
                return self.text(make("if", make("<=", a, b), *((a, b) if term.op == "min" else (b, a))))
            case "@", (a, b) if a.args or b.args or (a.label or "") > (b.label or ""):
                self.texts[term] = self.text(dot(a, b))
                self.state(*facts_about(term))
                return self.texts[term]
            case "<" | "<=" | "=", (a, b) if a.sort == b.sort == INTEGER:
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
        numbers: list[Term] = []
        shape = _shape(term, {}, numbers, whole=True)
        earlier = list(self.similar[shape])
        self.similar[shape].append((term, numbers))
        for other, others in earlier:
            pairs = [(a, b) for a, b in zip(numbers, others, strict=True) if a is not b]
            if not any(a.op == b.op == "number" for a, b in pairs):
                equal = " ".join(f"(= {self.text(a)} {self.text(b)})" for a, b in pairs)
                self.state(f"(=> (and true true {equal}) (= {self.text(term)} {self.text(other)}))")
            if term.op in FUNCTIONS:
                self.state(at(FUNCTIONS[term.op].pair, (term.args[0], other.args[0])))
                self.state(at(FUNCTIONS[term.op].pair, (other.args[0], term.args[0])))


@cache
def dot(a: Term, b: Term) -> Term:
    """A dot product, multiplied out to those of named vectors."""
    match a.op, a.args:
        case "+", (p, q):
            return make("+", dot(p, b), dot(q, b))
        case "*", (factor, p):
            return make("*", factor, dot(p, b))
        case "if", (condition, p, q):
            return make("if", condition, dot(p, b), dot(q, b))
    return dot(b, a) if b.args or (a.label or "") > (b.label or "") else make("@", a, b)


@cache
def facts_about(term: Term) -> list[Term]:
    facts = [at(FUNCTIONS[term.op].fact, term.args)] if term.op in FUNCTIONS else []
    match term.op, term.args:
        case "@", (a, b) if a is b:
            facts.append(at("a == 1" if a is E_1 else "a >= 0", (term,)))
        case "@", args:
            facts.append(at("(a@b)**2 <= (a@a)*(b@b)", args))  # Cauchy–Schwarz
        case "dimension", (w,) if w is E_1:
            facts.append(at("a == 1", (term,)))
        case "dimension", (w,) if w.args:
            parts = [make("dimension", part) for part in w.args if part.sort == VECTOR]
            facts.append(make("<=", term, make("max", parts[0], parts[-1])))
        case "all", (body,):
            facts.append(at("implies(a, b)", (term, body)))
        case "ever", (*_, event):
            facts.append(at("a == 0" if event is FALSE else "0 <= a <= 1", (term,)))
    if (ball := _enclosure(term)).is_finite() and term.sort == REAL:
        low, high = (ball.lower() * DIGITS).lower().floor(), (ball.upper() * DIGITS).upper().ceil()
        ends = [number(Fraction(int(end.unique_fmpz()), DIGITS)) for end in (low, high) if abs(end) < 2**50]
        facts += [make("<=", ends[0], term), make("<=", term, ends[1])] if len(ends) == 2 else []
    return facts


@cache
def _enclosure(term: Term) -> Any:
    """A ball around a constant, and NaN for anything else."""
    match term.op, term.args:
        case "number", _:
            return arb(fmpq(term.label.numerator, term.label.denominator))
        case "pi", _:
            return arb.pi()
        case "+", (a, b):
            return _enclosure(a) + _enclosure(b)
        case "*", (a, b):
            return _enclosure(a) * _enclosure(b)
        case "inverse", (a,):
            return 1 / _enclosure(a)
        case "sqrt" | "exp" | "log" | "sin" | "cos", (a,) if not free(a):
            return getattr(_enclosure(a), term.op)()
    return arb.nan()


def _shape(term: Term, bound: dict[Term, int], numbers: list[Term], whole: bool = False) -> object:
    """The term with its bound variables numbered, and with holes for the `numbers` that mention none."""
    if not whole and REAL.admits(term.sort) and bound.keys().isdisjoint(free(term)):
        numbers.append(term)
        return None
    if not term.args:
        return bound.get(term, term)
    depth = max(bound.values(), default=0)
    inside = bound | {variable: depth + k for k, variable in enumerate(term.binds, start=1)}
    *outside, body = term.args
    parts = [*(_shape(arg, bound, numbers) for arg in outside), _shape(body, inside, numbers)]
    return (term.op, term.sort, term.label, tuple(variable.sort for variable in term.binds), *parts)


@cache
def ask(
    standing: tuple[Term, ...], cited: tuple[Term, ...], goal: Term, quick: bool = False
) -> tuple[Question, Answer]:
    """First leave out the standing facts that bring in functions of their own, which only distract z3."""
    in_play = frozenset().union(*map(_functions_in, [*cited, goal]))
    relevant = [fact for fact in standing if _functions_in(fact) <= in_play]
    if len(relevant) < len(standing):
        question = Question([*relevant, *cited], goal)
        if (answer := solve(question.smt2, quick=True)).status == "unsat":
            return question, answer
    question = Question([*standing, *cited], goal)
    return question, solve(question.smt2, quick)


@cache
def _functions_in(term: Term) -> frozenset[Term]:
    own = [term] if term.op in (*FUNCTIONS, "mean") and term.op != "inverse" else []
    return frozenset(own).union(*map(_functions_in, term.args))


@cache
def solve(smt2: str, quick: bool = False) -> Answer:
    if ANSWERS is None:
        return _ask_z3(smt2, quick)
    name = hashlib.sha256(f"{quick} {smt2}".encode()).hexdigest()
    for status in ("unsat", "unknown"):  # these have no model, so a file's name says it all
        if (ANSWERS / f"{name}.{status}").exists():
            return Answer(status, {})
    answer = _ask_z3(smt2, quick)
    (ANSWERS / f"{name}.{answer.status}").touch()
    return answer


def _ask_z3(smt2: str, quick: bool) -> Answer:
    import z3

    for method, steps in ATTEMPTS[:1] if quick else ATTEMPTS:
        solver = z3.Tactic(method, z3.Context()).solver()  # a fresh context, so that no earlier goal sways it
        solver.set(rlimit=steps, timeout=LAST_RESORT_MS)
        solver.from_string(smt2)
        if (status := str(solver.check())) == "unsat":
            return Answer(status, {})
        if status == "sat":
            model = solver.model()
            values = {name.name(): model[name] for name in model.decls() if name.arity() == 0}
            return Answer(
                status, {k: v.as_decimal(6).rstrip("?") for k, v in values.items() if z3.is_real(v)}
            )
    return Answer("unknown", {})

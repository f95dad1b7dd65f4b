"""Puts a goal as a question of real arithmetic, as `proof.smt` does, but with a Coq proof of every fact."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from halfspaces.coq.printing import applied
from halfspaces.coq.scope import Fact, Scope, split
from halfspaces.coq.search.formulas import Formula
from halfspaces.proof import smt, terms
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.reader import written_at
from halfspaces.proof.sorts import INTEGER, REAL, TRUTH
from halfspaces.proof.terms import E_1, FALSE, ONE, ZERO, Term, canonical, free, make, variable, written

CONNECTIVES = ("and", "or", "not", "implies", "iff")
#: The operations whose values the tactic in Enclose.v can bound.
ENCLOSED = ("number", "pi", "+", "*", "inverse", "abs", "sqrt", "exp", "log", "power", "sin", "cos", "atan")
CHOICES = ("if", "min", "max", "abs")


class Question:
    def __init__(self, scope: Scope, facts: Iterable[Fact]) -> None:
        self.scope, self.text = scope, scope.text
        self.facts: dict[Term, tuple[Fact, Formula]] = {}
        self.unknowns: list[Term] = []
        self.formulas: dict[Term, Any] = {}
        self.similar: dict[str, list[tuple[Term, list[Term]]]] = defaultdict(list)
        for fact in facts:
            self.state(fact)

    def state(self, fact: Fact) -> None:
        for part in split(fact):
            if part.term not in self.facts:
                self.facts.setdefault(part.term, (part, self.formula(part.term)))

    def by(self, term: Term, lemma: str, *arguments: Term) -> None:
        self.state(Fact(term, lambda: str(applied(lemma, *map(self.text, arguments)))))

    def by_written(self, term: Term, lemma: str, *arguments: Term) -> None:
        self.state(self.scope.normal(term, lambda: str(applied(lemma, *map(self.text, arguments)))))

    def by_tactic(self, term: Term, tactic: str) -> None:
        self.state(Fact(term, lambda: self.scope.by_tactic(tactic, self.text(term).text)))

    def formula(self, term: Term) -> Any:
        if term not in self.formulas:
            self.formulas[term] = self.translate(term)
        return self.formulas[term]

    def translate(self, term: Term) -> Any:
        match term.op, term.args:
            case "True" | "False", _:
                return (term.op.lower(),)
            case "number", _:
                return ("num", term.label)
            case "==", (a, b) if a.sort == TRUTH:
                return ("iff", self.formula(a), self.formula(b))
            case "<" | "<=" | "==" as op, (a, b):
                comparison = self.formulas[term] = (op.replace("==", "="), self.formula(a), self.formula(b))
                if a.sort == b.sort == INTEGER and not a.op == b.op == "number":
                    self.no_integer_between(a, b)
                return comparison
            case op, args if op in ("+", "*", *CONNECTIVES):
                return (op, *map(self.formula, args))
        if (same := canonical(term)) not in self.formulas:
            kind = "atom" if term.sort == TRUTH else "var"
            self.formulas[same] = self.formulas[term] = kind, len(self.unknowns)
            self.unknowns.append(term)
            self.describe(term)
        return self.formulas[same]

    def no_integer_between(self, a: Term, b: Term) -> None:
        below, above = (written("<=", written("+", x, ONE), y) for x, y in [(a, b), (b, a)])
        gap = written("or", written("or", below, written("==", a, b)), above)
        for step, (x, y) in {below: (a, b), above: (b, a)}.items():  # these need no such fact in turn
            self.formulas.setdefault(step, ("<=", ("+", self.formula(x), self.formula(ONE)), self.formula(y)))
        self.formulas.setdefault(written("==", a, b), ("=", self.formula(a), self.formula(b)))
        self.state(Fact(gap, lambda: str(applied("whole_gap", self.scope.whole(a), self.scope.whole(b)))))

    def describe(self, term: Term) -> None:
        """States what is known of a term that is no polynomial."""
        match term.op, term.args:
            case "if", (c, a, b) if term.sort == TRUTH:
                cases = written("or", written("and", c, a), written("and", written("not", c), b))
                return self.by(written("iff", term, cases), "if_truth_fact", c, a, b)
            case op, args if op in CHOICES:
                return self.by(_choice(term), f"{op}_fact", *args)
            case "inverse", (a,):
                proper = written("and", make("!=", a, ZERO), make("==", make("*", a, term), ONE))
                junk = written("and", make("==", a, ZERO), make("==", term, ZERO))
                self.by(written("or", proper, junk), "inverse_cases", a)
            case op, args if op in FUNCTIONS:
                self.by_written(written_at(FUNCTIONS[op].fact, *args), f"{op}_fact", *args)
            case "@", (a, b):
                self.describe_dot(term, a, b)
                if smt.dot(a, b) is not term:
                    return None
            case "dimension", (w,) if w is E_1:
                self.by(make("==", term, ONE), "dimension_e_1")
            case "dimension", (w,) if w.op in smt.LINEAR:
                lemma = {"+": "add", "*": "scale", "if": "If"}[w.op]
                self.by(smt.facts_about(term)[0], f"dimension_{lemma}", *w.args)
            case "all", _:
                self.state(self.scope.instance(term, term.binds))
            case "ever", (_, event) if event is FALSE:
                self.by_tactic(make("==", term, ZERO), "show_never")
            case "ever", _:
                self.by_tactic(between(term), "apply ever_between")
        self.relate(term)
        if not free(term) and all(part.op in ENCLOSED for part in terms.subterms(term)):
            for bound in smt.enclosure(term):
                self.by_tactic(bound, "enclose_pi" if term is terms.PI else "Enclose.enclose")
        return None

    def describe_dot(self, term: Term, a: Term, b: Term) -> None:
        if smt.dot(a, b) is not term:
            self.state(Fact(make("==", term, smt.dot(a, b)), partial(self.multiplied_out, a, b)))
        if a is b is E_1:
            self.by(make("==", term, ONE), "dot_e_1")
        elif a is b:
            self.by(make("<=", ZERO, term), "dot_square", a)
        else:
            self.by(smt.facts_about(term)[0], "cauchy_schwarz", a, b)

    def multiplied_out(self, a: Term, b: Term) -> str:
        """A proof that a·b is `smt.dot(a, b)`."""
        vectors = [arg for arg in a.args if arg.sort == a.sort]
        if a.op in smt.LINEAR:
            lemma = {"+": "dot_add_is", "*": "dot_scale_is", "if": "dot_If_is"}[a.op]
            others = [self.text(arg) for arg in a.args if arg.sort != a.sort]
            return str(applied(lemma, *others, *(self.multiplied_out(each, b) for each in vectors)))
        if smt.dot(a, b) is make("@", a, b):
            return f"(eq_refl {self.text(make('@', a, b))})"
        return f"(dot_swapped {self.multiplied_out(b, a)})"

    def relate(self, term: Term) -> None:
        """Terms of one shape are equal when the numbers in them are."""
        shape, numbers = smt.shape_and_numbers(term)
        earlier = list(self.similar[shape])
        self.similar[shape].append((term, numbers))
        for other, others in earlier:
            pairs = [(a, b) for a, b in zip(numbers, others, strict=True) if a is not b]
            if not any(a.op == b.op == "number" for a, b in pairs):
                equal = written("==", term, other)
                for a, b in reversed(pairs):
                    equal = written("implies", written("==", a, b), equal)
                self.state(Fact(equal, partial(self.congruence, term, other)))
            if term.op in FUNCTIONS and FUNCTIONS[term.op].pair != "True":
                for a, b in [(term.args[0], other.args[0]), (other.args[0], term.args[0])]:
                    self.by_written(written_at(FUNCTIONS[term.op].pair, a, b), f"{term.op}_pair", a, b)

    def congruence(self, term: Term, other: Term) -> str:
        pairs = [*zip(smt.shape_and_numbers(term)[1], smt.shape_and_numbers(other)[1], strict=True)]
        holes = [None if a is b else variable(f"#hole{k}", a.sort) for k, (a, b) in enumerate(pairs)]
        around = self.text.function([*filter(None, holes)], self.text(_with_holes(term, tuple(holes))))
        proof, equations = f"(eq_refl {around})", []
        for k, (a, b) in enumerate(pairs):
            if a is not b:
                equations.append(f"(same_{k} : {self.text(written('==', a, b))})")
                proof = f"(at_equal {proof} same_{k})"
        proof = f"(equivalent {proof})" if term.sort == TRUTH else proof
        return f"(fun {' '.join(equations)} => {proof})" if equations else proof


def between(term: Term) -> Term:
    return written("and", make("<=", ZERO, term), make("<=", term, ONE))


@cache
def _choice(term: Term) -> Term:
    """When it has each of its two values, just as the library says it."""
    match term.op, term.args:
        case "if", (condition, a, b):
            cases = [(condition, a), (written("not", condition), b)]
        case "abs", (a,):
            cases = [(written("<=", ZERO, a), a), (written("<", a, ZERO), written("*", terms.number(-1), a))]
        case op, (a, b):
            low, high = (a, b) if op == "min" else (b, a)
            cases = [(written("<=", a, b), low), (written("<", b, a), high)]
    return written("or", *(written("and", when, written("==", term, value)) for when, value in cases))


@cache
def _with_holes(term: Term, holes: tuple[Term | None, ...]) -> Term:
    """The term with these variables in place of its numbers, in the order of `smt.shape_and_numbers`."""
    remaining = iter(holes)

    def filled(part: Term, bound: frozenset[Term]) -> Term:
        if part is not term and REAL.admits(part.sort) and bound.isdisjoint(free(part)):
            return next(remaining) or part
        if not part.args:
            return part
        outside = [filled(arg, bound) for arg in part.args[:-1]]
        body = filled(part.args[-1], bound | set(part.binds))
        return written(part.op, *outside, body, label=part.label, binds=part.binds)

    return filled(term, frozenset())

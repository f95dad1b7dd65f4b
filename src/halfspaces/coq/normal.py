"""Proves in Coq that a term as written equals its core, which is what the kernel reasons about."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from halfspaces.coq.names import Names, Untranslatable
from halfspaces.coq.printing import (
    MEMBERSHIP,
    UNKNOWN,
    Printer,
    Text,
    applied,
    as_unknown,
    parts_of,
    unabbreviated,
    variables_in,
)
from halfspaces.proof import terms
from halfspaces.proof.sorts import INTEGER, LAW, PROCESS, VECTOR
from halfspaces.proof.terms import Term, conjuncts, core, free, make, number, substitute, variable, written

LONG = 150  # characters, beyond which a term or an equation's proof gets a name
#: Coq defines these just as the kernel does.
SAME_BY_DEFINITION = ("/", "given", ">", "indicator", "iff", "norm", "min", "max", "*", "==")


class Sharing(Printer):
    """Names each long term. Written out, some have a million symbols."""

    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.definitions: list[str] = []
        self.numbers = count(1)
        self.texts: dict[Term, Text] = {}

    def __call__(self, term: Term) -> Text:
        if term not in self.texts:
            text = super().__call__(term)
            if len(text.text) > LONG and not term.sort.of and term.op != "notation":
                text = self.define("term", variables_in(term), f":= {text.text}.")
            self.texts[term] = text
        return self.texts[term]

    def define(self, kind: str, variables: Sequence[Term], rest: str) -> Text:
        name = f"{kind}_{next(self.numbers)}"
        self.definitions.append(f"Definition {name} {self.names.declared(variables)} {rest}")
        return applied(name, *map(self.names, variables))


class Equation(NamedTuple):
    proof: str
    #: What it takes for granted: that a number is whole, or that a law exists. See `Normaliser.name_of`.
    given: tuple[Term, ...] = ()


def is_whole(term: Term) -> Term:
    return written("in", term, terms.SETS["integers"])


class Normaliser:
    def __init__(self, printer: Sharing) -> None:
        self.text = printer
        self.equations: dict[Term, Equation | None] = {}
        self.rules: dict[Term, str] = {}
        self.givens: dict[Term, str] = {}

    def name_of(self, given: Term) -> str:
        return self.givens.setdefault(given, f"given_{len(self.givens) + 1}")

    def __call__(self, term: Term) -> Equation | None:
        """None if the two are the same to Coq already."""
        if core(term) is term:
            return None
        if term.op == "notation":
            return self(term.args[0])
        if term not in self.equations:
            self.equations[term] = self.named(term, _in_turn([*self.of_parts(term), *self.of_node(term)]))
        return self.equations[term]

    def named(self, term: Term, equation: Equation | None) -> Equation | None:
        if not equation:
            return None
        stated = f"{self.text(term)} = {self.text(core(term))}"
        if len(equation.proof) < LONG:
            return equation._replace(proof=f"({equation.proof} : {stated})")
        givens = " ".join(f"({self.name_of(each)} : {self.text(each)})" for each in equation.given)
        name = self.text.define("equal", variables_in(term), f"{givens} : {stated} :=\n  {equation.proof}.")
        return equation._replace(proof=str(applied(name, *map(self.name_of, equation.given))))

    def of_parts(self, term: Term) -> list[Equation]:
        parts = parts_of(term)
        texts, steps = [self.text(part.term) for part in parts], []
        for k, (binds, part) in enumerate(parts):
            if equation := self(part):
                if not terms.free_in(equation.given).isdisjoint(binds):
                    raise Untranslatable("a law or an integer in it depends on a bound variable")
                proof = equation.proof
                for name in reversed(binds):
                    proof = f"(everywhere {self.text.function([name], proof)})"
                texts[k] = applied("hole", *map(self.text.names, binds))
                around = self.text.node(term, texts).text
                steps.append(equation._replace(proof=f"(under {proof} (fun hole => {around}))"))
            texts[k] = self.text(core(part))
        return steps

    def of_node(self, term: Term) -> list[Equation | None]:
        """The steps that are left once its parts are cores."""
        args = [core(arg) for arg in term.args]
        is_unknown = any(unabbreviated(arg).label == UNKNOWN for arg in term.args)
        match term.op, args:
            case "all", [law, body] if is_unknown and law.op in MEMBERSHIP:
                drawn, point = self.drawn_by(law), self.text.names(term.binds[0])
                around = f"forall {point}, hole {point} -> {self.text(body)}"
                return [drawn._replace(proof=f"(under (everywhere {drawn.proof}) (fun hole => {around}))")]
            case "in", [point, law] if is_unknown and law.op in MEMBERSHIP:
                drawn = self.drawn_by(law)
                return [drawn._replace(proof=f"({drawn.proof} {self.text(point)})"), *self.member(point, law)]
            case "in", [point, domain]:
                return self.member(point, domain)
            case "and" | "chain", _:
                return self.flattened(args)
            case "+" | "*" | "inverse", _ if core(term).op == "number":
                return [self.rule(written(term.op, *args))]
            case "call", [Term("if", args=(condition, f, g)), *values]:
                call = applied("hole", *map(self.text, values)).text
                proof = applied("If_under", *map(self.text, args[0].args), f"(fun hole => {call})")
                calls = terms.call(f, *values), terms.call(g, *values)
                return [Equation(str(proof)), self(written("if", condition, *calls))]
            case "**", [base, exponent] if exponent.op == "number":
                return self.by_shape(written("**", _blank(0, base), exponent), [base])
        if term.sort == PROCESS or term.binds or make(term.op, *args) is written(term.op, *args):
            return []
        return self.by_shape(written(term.op, *(_blank(k, arg) for k, arg in enumerate(args))), args)

    def by_shape(self, shape: Term, args: Sequence[Term]) -> list[Equation | None]:
        """One operation on unknowns is its definition, by a small lemma. That is then normalised in turn."""
        values = {_blank(k, arg): arg for k, arg in enumerate(args)}
        rest = self(substitute(core(shape), values))
        if shape.op in SAME_BY_DEFINITION or (shape.sort == VECTOR and shape.op != "if"):
            return [rest]
        return [self.rule(shape, values), rest]

    def rule(self, shape: Term, values: dict[Term, Term] | None = None) -> Equation:
        blanks = variables_in(shape)
        if shape not in self.rules:
            stated = f": {self.text(shape)} = {self.text(core(shape))}.\nProof. by_definition. Qed."
            self.rules[shape] = self.text.define("rule", blanks, stated).text.split()[0]
        return Equation(str(applied(self.rules[shape], *(self.text((values or {})[b]) for b in blanks))))

    def flattened(self, args: Sequence[Term]) -> list[Equation | None]:
        leaves = conjuncts(make("and", *args))
        if len(args) == 2 and make("and", *args).args == tuple(args):
            return []
        blanks = {leaf: _blank(k, leaf) for k, leaf in enumerate(leaves)}
        shape = written("and", *(make("and", *(blanks[leaf] for leaf in conjuncts(arg))) for arg in args))
        return [self.rule(shape, {blank: leaf for leaf, blank in blanks.items()})]

    def member(self, point: Term, domain: Term) -> list[Equation | None]:
        match domain.op, domain.args:
            case "range" | "span", (low, high):
                return [self(written("and", is_whole(point), make("<=", low, point), make("<", point, high)))]
            case "integers", _ if point.sort == INTEGER:
                proof = f"(both_true {self.name_of(is_whole(point))} {self.trivial(point)})"
                return [Equation(proof, (is_whole(point),))]
            case "integers", _:
                return [Equation(f"(whole_is {self.text(point)})")]
            case "reals" | "vectors", _:
                return [Equation(f"(both_true I {self.trivial(point)})")]
            case "sample", (parent, size) if LAW.admits(point.sort):
                z = terms.unused(terms.element("z", point), free(point) | free(domain))
                members = written("all", point, written("in", z, as_unknown(parent)), binds=(z,))
                drawn = applied("draws_sample_is", *map(self.text, (parent, size, point)))
                return [Equation(str(drawn)), self(written("and", make("drawn", point, domain), members))]
            case op, args if op in MEMBERSHIP:
                ends = [arg if arg.op == "number" else _blank(k, arg) for k, arg in enumerate(args, start=1)]
                return self.by_shape(written("in", _blank(0, point), make(op, *ends)), [point, *args])
        return []

    def trivial(self, point: Term) -> str:
        """The core of "it is a number" is True, or that it equals itself."""
        return (
            "ltac:(easy)" if point.sort == VECTOR else f"(eq_refl {self.text(point)})" if point.args else "I"
        )

    def drawn_by(self, law: Term) -> Equation:
        """That a named law draws just what the kernel takes it to, if it exists."""
        least = {"sphere": 1, "radius": 2}.get(law.op)
        exists = make("<=", number(least), *law.args) if least else make("<", *law.args)
        given = (*(is_whole(end) for end in law.args if law.op != "uniform"), exists)
        return Equation(str(applied(f"draws_{law.op}", *map(self.name_of, given))), given)


def _blank(place: int, like: Term) -> Term:
    return variable(f"#{place}", like.sort)


def _in_turn(steps: Sequence[Equation | None]) -> Equation | None:
    if not (equations := [step for step in steps if step]):
        return None
    proof = equations[-1].proof
    for earlier in reversed(equations[:-1]):
        proof = f"(eq_trans {earlier.proof} {proof})"
    return Equation(proof, tuple(dict.fromkeys(each for step in equations for each in step.given)))

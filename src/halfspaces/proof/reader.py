"""Reads a formula as a term. Every name is resolved here, once.

A binder hides a name in the text that it encloses. Inside an abbreviation it binds the variable of that name,
as if that were a parameter of the abbreviation, and it has no effect on what the setting defines.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import pairwise

from halfspaces.errors import InputError
from halfspaces.proof import syntax, terms
from halfspaces.proof.setting import Process, Setting
from halfspaces.proof.sorts import LAW, PROCESS, REAL, UNARY, Sort, wider
from halfspaces.proof.syntax import parse, shown
from halfspaces.proof.terms import Term, core, fitted, free, substitute, variable, written

OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"},
    **{ast.USub: "negative", ast.Not: "not", ast.And: "and", ast.Or: "or", ast.In: "in"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
FUNCTIONS = (
    *UNARY,
    *("abs", "min", "max", "ceil", "floor", "power", "log2", "log1p", "tan", "factorial", "binomial", "norm"),
    *("iff", "implies", "sphere", "radius", "uniform", "range", "sample"),
)
CONSTANTS = {"pi": terms.PI, "e_1": terms.E_1}
#: A variable, and the law or set that it ranges over.
Loop = tuple[Term, Term]


class Reader:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        #: The variables that binders have put in scope.
        self.bound: dict[str, Term] = {}
        self._scopes: dict[frozenset[Term], Reader] = {frozenset(): self}
        self._opened: list[str] = []
        self._known: dict[object, Term] = {}

    def __call__(self, text: str) -> Term:
        if text not in self._known:
            self._known[text] = self.term(parse(text))
        return self._known[text]

    def statement(self, text: str) -> Term:
        if self(text).sort != terms.TRUE.sort:
            raise InputError(f"{text!r} states nothing; it needs a comparison such as >=")
        return self(text)

    # Scope

    def scope(self, variables: Iterable[Term]) -> "Reader":
        """The reader for which exactly these variables are bound. Of two with one name, the later counts."""
        bound = {each.label: each for each in variables}
        if (key := frozenset(bound.values())) not in self._scopes:
            inner = self._scopes[key] = copy(self)
            inner.bound, inner._known = bound, {}
        return self._scopes[key]

    def under(self, *variables: Term) -> "Reader":
        return self.scope([*self.bound.values(), *variables])

    @property
    def in_setting(self) -> "Reader":
        """The reader for a part of the setting, in which no binder hides a definition or a constant."""
        fixed = {*self.setting.let, *CONSTANTS, *terms.SETS, "reachable"}
        return self.scope(each for name, each in self.bound.items() if name not in fixed)

    def variable(self, name: str) -> Term:
        if name in self.bound:
            return self.bound[name]
        if name not in self.setting.sorts and name in dict(syntax.draws(self.setting.draw)):
            return next(drawn for drawn, _ in self.draws if drawn.label == name)
        return variable(name, self.setting.sorts.get(name, REAL))

    def is_own(self, name: str) -> bool:
        return name in self.bound or name in self.setting.let or name in self.setting.sorts

    def name(self, name: str) -> Term:
        if name in self.bound:
            return self.bound[name]
        if name in self.setting.let:
            return written("notation", self.definition(name), label=name)
        if name == "reachable":
            state = terms.moves_of(self.process).binds
            return written("reachable", self.process, *(self.variable(each.label) for each in state))
        return CONSTANTS.get(name) or self.variable(name)

    def definition(self, name: str, sorts: Sequence[Sort] | None = None) -> Term:
        """What an abbreviation stands for. A function is read for arguments of these sorts."""
        key = (name, None if sorts is None else tuple(sorts))
        if key not in self._known:
            with self.opening(name):
                self._known[key] = self.in_setting.function(parse(self.setting.let[name]), sorts)
        return self._known[key]

    @contextmanager
    def opening(self, name: str) -> Iterator[None]:
        if name in self._opened:
            raise InputError(f"the name {name!r} is defined in terms of itself")
        self._opened.append(name)
        try:
            yield
        finally:
            self._opened.pop()

    # Formulas

    def term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(bool(truth)):
                return terms.TRUE if truth else terms.FALSE
            case ast.Constant(int(value) | float(value)):
                return terms.number(Fraction(repr(value)) if isinstance(value, float) else value)
            case ast.Name(name):
                return self.name(name)
            case ast.UnaryOp(op, a) if type(op) in OPERATORS:
                return written(OPERATORS[type(op)], self.term(a))
            case ast.BinOp(_, ast.BitXor()):
                raise InputError("write a power with **, not ^")
            case ast.BinOp(a, op, b) if type(op) in OPERATORS:
                return written(OPERATORS[type(op)], self.term(a), self.term(b))
            case ast.BoolOp(op, parts):
                return written(OPERATORS[type(op)], *map(self.term, parts))
            case ast.Compare(first, ops, others) if all(type(op) in OPERATORS for op in ops):
                sides = [self.term(first), *map(self.side, ops, others)]
                links = [
                    written(OPERATORS[type(op)], *ab) for op, ab in zip(ops, pairwise(sides), strict=True)
                ]
                return written("chain", *links) if len(links) > 1 else links[0]
            case ast.IfExp(condition, a, b):
                return written("if", self.term(condition), self.term(a), self.term(b))
            case ast.List([event]):
                return written("indicator", self.term(event))
            case ast.Lambda():
                return self.function(node)
            case ast.Subscript(ast.Name("P" | "E" as kind), inside):
                return self.over_the_draw(kind, inside)
            case ast.Call(
                ast.Name("P" | "E" | "all" | "any" | "sum" as kind), [ast.GeneratorExp(body, fors)], []
            ):
                return self.ranging(kind, body, self.loops(syntax.loops(fors), kind))
            case ast.Call(ast.Name("surely"), [body], []):
                return self.ranging("all", body, self.draws)
            case ast.Call(ast.Name("always"), [body], []):
                return self.over_states("all", body)
            case ast.Call(ast.Name("first" | "next" as when), [body], []):
                return self.moved(when, self.under(*terms.moves_of(self.process).binds).term(body))
            case ast.Call(ast.Name(name), args, []):
                return self.call(name, *map(self.term, args))
            case ast.Call(function, args, []):
                values = [*map(self.term, args)]
                return terms.call(self.function(function, [value.sort for value in values]), *values)
        raise InputError(f"cannot use {shown(node)!r} in a formula")

    def side(self, op: ast.cmpop, node: ast.expr) -> Term:
        return self.domain(node) if isinstance(op, ast.In) else self.term(node)

    def function(self, node: ast.expr, sorts: Sequence[Sort] | None = None) -> Term:
        """A term that may be a function. Without `sorts`, its parameters have those of their names."""
        match node:
            case ast.Name(name) if name in self.setting.let and name not in self.bound and sorts is not None:
                return self.definition(name, sorts)
            case ast.Lambda(ast.arguments([], args, None, [], _, None, []), body):
                names = [argument.arg for argument in args]
                sorts = [self.scope([]).variable(name).sort for name in names] if sorts is None else sorts
                if not len(set(names)) == len(names) == len(sorts):
                    raise InputError(f"{shown(node)!r} must take {len(sorts)} different arguments")
                binds = tuple(map(variable, names, sorts))
                return written("lambda", self.under(*binds).term(body), binds=binds)
            case ast.Lambda():
                raise InputError(f"the parameters of {shown(node)!r} must be plain names")
        return self.term(node)

    def call(self, name: str, *args: Term) -> Term:
        if self.is_own(name):
            function = self.function(ast.Name(name), [arg.sort for arg in args])
            if function.sort.name == "function":
                value = terms.call(function, *args)
                return value if function.op == "variable" else written("notation", value, *args, label=name)
            if name not in self.bound:
                raise InputError(f"{name!r} is {function.sort} here, and not a function")
        if name == "range" and len(args) == 1:
            return written("range", terms.ZERO, *args)
        if name not in (*FUNCTIONS, "gamma"):
            raise InputError(f"{name!r} is not a function; those built in are {', '.join(FUNCTIONS)}")
        return written("Gamma" if name == "gamma" else name, *args)

    def values(self, texts: Mapping[Term, str], places: Sequence[Term]) -> dict[Term, Term]:
        """Terms for the variables of some places. A function is read for the arguments that it gets."""
        values = {
            v: fitted(v.label, self(text), v.sort) for v, text in texts.items() if v.sort.name != "function"
        }
        resorted = {old: variable(old.label, new.sort) for old, new in values.items()}
        parts = terms.subterms(*(substitute(place, resorted) for place in places))
        sorts: dict[Term, list[Sort]] = {}
        for function, *args in (part.args for part in parts if part.op == "call"):
            given = [arg.sort for arg in args]
            sorts[function] = [*map(wider, sorts.get(function, given), given)]
        for v in [v for v in texts if v not in values]:
            values[v] = fitted(v.label, self.function(parse(texts[v]), sorts.get(v)), v.sort)
        return {v: values[v] for v in texts}

    # Binders

    def domain(self, node: ast.expr) -> Term:
        name = shown(node)
        return terms.SETS[name] if name in terms.SETS and not self.is_own(name) else self.term(node)

    def loops(self, clauses: Sequence[tuple[str, ast.expr]], kind: str) -> list[Loop]:
        found: list[Loop] = []
        for name, node in clauses:
            domain = self.under(*dict(found)).domain(node)
            if domain.op == "range" and kind not in ("P", "E"):
                domain = written("span", *domain.args)
            found.append((terms.element(name, domain), domain))
        return found

    def ranging(self, kind: str, body: ast.expr, loops: Sequence[Loop]) -> Term:
        return ranging(kind, self.under(*(name for name, _ in loops)).term(body), loops)

    @property
    def draws(self) -> list[Loop]:
        if not (clauses := syntax.draws(self.setting.draw)):
            raise InputError("P[...] and E[...] need a setting with a `draw`, such as 'x in uniform(0, 1)'")
        not_yet = [variable(name, REAL) for name, _ in clauses]
        loops = self.in_setting.under(*not_yet).loops(clauses, "E")
        for k, (drawn, law) in enumerate(loops):
            if early := {each.label for each in free(law)} & {each.label for each in not_yet[k:]}:
                raise InputError(f"the law of {drawn.label} mentions {min(early)}, which is not yet drawn")
            fitted(f"the law of {drawn.label}", law, LAW)
        return loops

    def over_the_draw(self, kind: str, inside: ast.expr) -> Term:
        match kind, inside:
            case "P", ast.Call(ast.Name("ever"), [event], []):
                return self.over_states("ever", event)
            case _, ast.Tuple([body, ast.Constant(bar), condition]) if bar is ...:
                weighted = ast.BinOp(ast.List([condition]), ast.Mult(), body)
                joint = ast.BoolOp(ast.And(), [body, condition]) if kind == "P" else weighted
                return written("given", self.over_the_draw(kind, joint), self.over_the_draw("P", condition))
            case _, ast.Tuple():
                raise InputError(
                    f"a comma means nothing in {kind}[...]; write `and` for both, or | for given"
                )
        return self.ranging(kind, inside, self.draws)

    # Processes

    @property
    def process(self) -> Term:
        """The setting's process, at the values that its parameters have here."""
        if not (process := self.setting.process):
            raise InputError("this formula speaks of a process, but the setting has none")
        if process not in self._known:
            closed = _closed(process)
            for unused in sorted({*process.parameters.split()} - {each.label for each in free(closed)}):
                self.in_setting(unused)  # it must mean something all the same
            self._known[process] = self.at_parameters(closed)
        return self._known[process]

    def at_parameters(self, closed: Term) -> Term:
        values = self.in_setting.values({v: v.label for v in terms.in_order(free(closed))}, [closed])
        changing = {each.label for each in (*terms.drawn_by(closed), *terms.moves_of(closed).binds)}
        for parameter, value in values.items():
            if moving := changing & {each.label for each in free(value)}:
                raise InputError(
                    f"the parameter {parameter.label} is fixed, so it cannot mention {min(moving)}"
                )
        process = substitute(closed, values)
        laws = [[terms.canonical(law) for _, law in loops] for loops in (loops_of(process)[0], self.draws)]
        if laws[0] != laws[1]:
            raise InputError("the setting gives the process's draw another meaning")
        return process

    def over_states(self, op: str, body: ast.expr) -> Term:
        state = terms.moves_of(self.process).binds
        return written(op, self.process, self.under(*state).term(body), binds=state)

    def moved(self, when: str, term: Term) -> Term:
        """The term in the first state or the next one, for the draw and the state as they stand here."""
        moves = terms.moves_of(self.process)
        here = {each: self.variable(each.label) for each in (*terms.drawn_by(self.process), *moves.binds)}
        values = moves.args[:-1] if when == "first" else moves.args[-1].args
        state = {name: substitute(value, here) for name, value in zip(moves.binds, values, strict=True)}
        return written("notation", substitute(term, state), term, label=when)


def ranging(kind: str, body: Term, loops: Sequence[Loop]) -> Term:
    """A probability, a mean, a sum or a quantifier, with one binder for each loop."""
    if kind == "any":
        return written("not", ranging("all", written("not", body), loops))
    body = written("indicator", body) if kind == "P" else body
    for name, domain in reversed(loops):
        body = written("mean" if kind in ("P", "E") else kind, domain, body, binds=(name,))
    return body


def loops_of(binder: Term) -> tuple[list[Loop], Term]:
    """The loops of directly nested binders of one kind, and what is under them all."""
    loops, body = list[Loop](), binder
    while body.op == binder.op and body.args[0].sort != PROCESS:
        loops, body = [*loops, (body.binds[0], body.args[0])], body.args[1]
    return loops, body


def _closed(process: Process) -> Term:
    """A process as one term, whose only variables are its parameters. Only its own notation has a say."""
    own = reader(process.notation)
    state = tuple(map(own.variable, process.state))
    if law := next((name for name in state if LAW.admits(name.sort)), None):
        raise InputError(f"the state {law.label} of {process.name} cannot be a law")
    inside = own.under(*dict(own.draws))
    first, after = ([*map(inside, texts)] for texts in zip(*process.state.values(), strict=True))
    moves = written("moves", *first, written("state", *after), label=process.name, binds=state)
    closed = ranging("draw", moves, own.draws)
    if stray := {each.label for each in free(closed)} - set(process.parameters.split()):
        raise InputError(f"{process.name} uses {min(stray)!r}, which is not one of its parameters")
    return closed


_READERS: dict[str, Reader] = {}


def reader(setting: Setting) -> Reader:
    """One for all settings with the same notation, so that nothing is read twice."""
    if setting.notation not in _READERS:
        _READERS[setting.notation] = Reader(setting)
    return _READERS[setting.notation]


@cache
def written_at(formula: str, *args: Term) -> Term:
    """A formula in a, b, c and d, at these arguments."""
    names = [variable(name, arg.sort) for name, arg in zip("abcd", args, strict=False)]
    term = reader(NO_DECLARATIONS).under(*names)(formula)
    return substitute(term, dict(zip(names, args, strict=False)))


def at(formula: str, *args: Term) -> Term:
    return core(written_at(formula, *args))


NO_DECLARATIONS = Setting()

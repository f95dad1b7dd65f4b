"""What a formula means, worked out from its text in exact arithmetic. It shares no code with the kernel."""

import ast
import math
import unicodedata
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from .values import (
    Finite,
    Line,
    Meaningless,
    NoValues,
    Undecided,
    Undefined,
    Uniform,
    Vector,
    compare,
    equal,
    every_number,
    pieces,
    plain,
    sign,
)

MOST_STATES = 24
WINDOWS = {"integers": [0, 1, -1, 3], "reals": [0, Fraction(1, 2), -1, 3]}
E_1 = Vector((1,))


@lru_cache(maxsize=1000)
def parse(text):
    """P[A | B] is read as P[A, ..., B], so that it differs from P[A, B]."""
    return ast.parse(text.strip().replace("|", ", ...,"), mode="eval").body


def loops_of(draw):
    if not draw:
        raise Meaningless("the setting has no draw")
    return parse(f"(0 for {draw})").generators


def spelt(name):
    """As Python reads it in a formula."""
    return unicodedata.normalize("NFKC", name)


def divide(a, b):
    if sign(b) == 0:
        raise Undefined("a division by zero")
    return a * Fraction(1, plain(b))


def power(base, exponent):
    if plain(exponent).denominator != 1:
        raise Undefined("a root of a negative number") if sign(base) < 0 else Undecided
    if abs(exponent) > 64:
        raise Undecided
    result = math.prod([base] * abs(int(exponent)))
    return result if exponent >= 0 else divide(1, result)


def sqrt(a):
    if sign(a) < 0:
        raise Undefined("a root of a negative number")
    root = Fraction(math.isqrt(plain(a).numerator), math.isqrt(a.denominator))
    if root**2 != a:
        raise Undecided
    return root


def whole(number):
    if plain(number).denominator != 1:
        raise Meaningless(f"{number} is not an integer")
    return int(number)


def uniform(low, high):
    if compare(low, high) >= 0:
        raise NoValues("a law has no values")
    return Uniform(plain(low), plain(high))


def sample(law, size):
    if whole(size) < 1 or law == Finite(()):
        raise NoValues("a law has no values")
    if isinstance(law, Uniform) or len(law.members) ** size > 64:
        raise Undecided
    return Finite(tuple(map(Finite, product(law.members, repeat=int(size)))))


def sphere(dimension):
    if whole(dimension) != 1:
        raise NoValues("a law has no values") if dimension < 1 else Undecided
    return Finite((E_1, -1 * E_1))


BUILT_IN = {
    "abs": lambda a: sign(a) * a,
    "min": lambda a, b: a if compare(a, b) <= 0 else b,
    "max": lambda a, b: a if compare(a, b) >= 0 else b,
    "floor": lambda a: math.floor(plain(a)),
    "ceil": lambda a: math.ceil(plain(a)),
    "sqrt": sqrt,
    "norm": lambda v: sqrt(v @ v),
    "iff": lambda a, b: a == b,
    "range": lambda *ends: Finite(tuple(range(*map(whole, ends)))),
    "uniform": uniform,
    "sample": sample,
    "sphere": sphere,
}
OPERATORS = {
    ast.Add: lambda a, b: a + b,
    ast.Sub: lambda a, b: a + -1 * b,
    ast.Mult: lambda a, b: a * b,
    ast.Div: divide,
    ast.Pow: power,
    ast.MatMult: lambda a, b: a @ b,
    ast.Lt: lambda a, b: compare(a, b) < 0,
    ast.LtE: lambda a, b: compare(a, b) <= 0,
    ast.Gt: lambda a, b: compare(a, b) > 0,
    ast.GtE: lambda a, b: compare(a, b) >= 0,
    ast.Eq: equal,
    ast.NotEq: lambda a, b: not equal(a, b),
    ast.In: lambda a, law: a in law,
}


def lazily(function, *args):
    """The value, or the reason why there is none. That is raised only if the value is used."""
    try:
        return function(*args)
    except (Undefined, Undecided) as reason:
        return reason


def used(value):
    if isinstance(value, Exception):
        raise value
    return value


@dataclass(frozen=True)
class Function:
    names: list
    body: ast.expr
    scope: "Scope"

    def __call__(self, *args):
        if len(args) != len(self.names):
            raise Meaningless("a function has the wrong number of arguments")
        return self.scope.bind(dict(zip(self.names, args, strict=True))).value(self.body)


@dataclass(frozen=True)
class Scope:
    setting: object
    #: Gives the value of a variable that no binder binds.
    free: object
    #: What the binders around this place bind, also those around the use of an abbreviation.
    bound: dict = field(default_factory=dict)
    #: The names that are bound in this very text. Only they hide an abbreviation.
    near: frozenset = frozenset()
    #: The variables of the draw that a `first` or `next` around this place has used up.
    spent: frozenset = frozenset()

    def bind(self, values):
        names = frozenset(values)
        return Scope(self.setting, self.free, self.bound | values, self.near | names, self.spent - names)

    def elsewhere(self):
        """The scope of a text that stands in the setting."""
        return Scope(self.setting, self.free, self.bound, frozenset(), self.spent)

    def __getitem__(self, name):
        if name in self.setting.let and name not in self.near:
            return self.elsewhere().read(self.setting.let[name])
        if name in self.bound:
            return used(self.bound[name])
        if name == "reachable":
            return Run(self).reaches([self[name] for name in self.setting.process.state])
        return E_1 if name == "e_1" else self.free(name)

    def read(self, text):
        return self.value(parse(text))

    def truth(self, node):
        if not isinstance(value := self.value(node), bool):
            raise Meaningless(f"{ast.unparse(node)} is neither true nor false")
        return value

    def value(self, node):
        match node:
            case ast.Name(name):
                return self[name]
            case ast.Constant(value):
                return Fraction(repr(value)) if isinstance(value, float) else value
            case ast.BinOp(a, op, b):
                return OPERATORS[type(op)](self.value(a), self.value(b))
            case ast.Compare(point, [ast.In()], [law]):
                value = self.value(point)
                try:
                    return value in self.value(law)
                except NoValues:
                    return False
            case ast.Compare(first, ops, others):
                left = self.value(first)
                for op, right in zip(ops, map(self.value, others), strict=True):
                    if not OPERATORS[type(op)](left, right):
                        return False
                    left = right
                return True
            case ast.Call(ast.Name(name), args):
                return self.call(name, args)
            case ast.UnaryOp(ast.USub(), a):
                return -1 * self.value(a)
            case ast.UnaryOp(ast.Not(), a):
                return not self.truth(a)
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(map(self.truth, parts))
            case ast.IfExp(condition, a, b):
                return self.value(a if self.truth(condition) else b)
            case ast.List([event]):
                return int(self.truth(event))
            case ast.Lambda(arguments, body):
                return Function([argument.arg for argument in arguments.args], body, self)
            case ast.Subscript(ast.Name("P"), ast.Call(ast.Name("ever"), [event])):
                return self.ever(event)
            case ast.Subscript(ast.Name("P" | "E"), ast.Tuple([body, ast.Constant(), condition])):
                joint = ast.IfExp(condition, body, ast.Constant(0))
                return divide(self.over_draw("E", joint), self.over_draw("P", condition))
            case ast.Subscript(ast.Name("P" | "E" as kind), body):
                return self.over_draw(kind, body)
        raise Meaningless(f"{ast.unparse(node)} is not in the language")

    def call(self, name, args):
        match name, args:
            case "P" | "E" | "sum" | "all" | "any", [ast.GeneratorExp(body, loops)]:
                return self.ranging(name, loops, lambda inner: inner.value(body))
            case "surely", [body]:
                return self.over_draw("all", body)
            case "implies", [a, b]:
                return not self.truth(a) or self.truth(b)
            case "always", [body]:
                return Run(self).always(lambda state: self.bind(state).truth(body))
            case "first" | "next", [body]:
                return self.moved(name).value(body)
        is_own = name in self.bound or name in self.setting.let or name in self.setting.kinds
        if not (is_own and callable(function := self[name])) and not (function := BUILT_IN.get(name)):
            raise Meaningless(f"{name} is not a function")
        if isinstance(function, Function):
            return function(*(lazily(self.value, arg) for arg in args))
        return function(*map(self.value, args))

    def ranging(self, kind, loops, body):
        if not loops:
            return body(self)
        loop, *others = loops

        def at(value):
            return self.bind({loop.target.id: value}).ranging(kind, others, body)

        if kind in ("P", "E"):
            return self.value(loop.iter).mean(at)
        name = getattr(loop.iter, "id", None)
        if name in WINDOWS and name not in self.setting.let and name not in self.bound:
            values = every_number(at, -math.inf, math.inf, WINDOWS[name], whole=name == "integers")
        else:
            values = self.value(loop.iter).values(at)
        return {"all": all, "any": any, "sum": sum}[kind](values)

    def over_draw(self, kind, body):
        loops = loops_of(self.setting.draw)

        def at(inner):
            return self.bind({loop.target.id: inner.bound[loop.target.id] for loop in loops}).value(body)

        return self.elsewhere().ranging(kind, loops, at)

    def moved(self, when):
        run = Run(self)
        draw = {name: lazily(self.__getitem__, name) for name in run.drawn}
        if when == "first":
            state = run.move(None, draw)
        else:
            if self.spent:
                draw = dict.fromkeys(draw, Meaningless("two moves share one draw"))
            state = run.move({name: lazily(self.__getitem__, name) for name in run.process.state}, draw)
        return replace(self.bind(state), spent=frozenset(draw))

    def ever(self, event):
        run = Run(self)
        loose = {name: Meaningless("`ever` speaks of one draw") for name in run.drawn}
        scope = replace(self, bound=loose | self.bound)
        return run.chance_ever(lambda state: scope.bind(state).truth(event))


def not_a_parameter(name):
    raise Meaningless(f"the process uses {name}, which is not a parameter")


class Run:
    """The setting's process, at the values that its parameters have in a scope."""

    def __init__(self, scope):
        self.process = process = scope.setting.process
        if process is None:
            raise Meaningless("the setting has no process")
        self.loops = loops_of(process.notation.draw)
        self.drawn = [loop.target.id for loop in self.loops]
        moving = dict.fromkeys([*self.drawn, *process.state], Meaningless("a parameter moves with the run"))
        still = scope.bind(moving).elsewhere()
        self.parameters = {}
        for name in process.parameters:
            try:
                self.parameters[name] = still[name]
            except (Undefined, Undecided, Meaningless) as reason:  # it matters only if a move uses it
                self.parameters[name] = reason
        self.own = Scope(process.notation, not_a_parameter).bind(self.parameters)

    def move(self, state, draw):
        """The state after this one, or the first if this is None."""
        scope = self.own.bind(draw | (state or {}))
        return {
            name: lazily(scope.read, after if state else start)
            for name, (start, after) in self.process.state.items()
        }

    def successors(self, state, loops, draw):
        """The chance and the key of each state that can come next. A point of an interval has chance 0."""
        if not loops:
            after = self.move(state, draw)
            return [(1, (tuple(map(key_of, after.values())), after))]
        loop, *others = loops
        law = self.own.bind(draw).value(loop.iter)
        outcomes = law.outcomes(lambda value: self.successors(state, others, draw | {loop.target.id: value}))
        return [(p * q, after) for p, rest in outcomes for q, after in rest]

    def chain(self):
        """The states found, and the moves out of those explored. The key None stands before the start."""
        parameters = tuple(map(id_of, self.parameters.values()))
        if parameters not in self.process.chains:
            states, moves, waiting = {}, {}, [None]
            while waiting and len(states) < MOST_STATES:
                here = waiting.pop(0)
                moves[here] = []
                for chance, (there, state) in self.successors(states.get(here), self.loops, {}):
                    moves[here].append((chance, there))
                    if there not in states:
                        states[there] = state
                        waiting.append(there)
            self.process.chains[parameters] = states, None if waiting else moves
        return self.process.chains[parameters]

    def always(self, holds):
        states, moves = self.chain()
        if not all(map(holds, states.values())):
            return False
        if moves is None:
            raise Undecided
        return True

    def reaches(self, values):
        return not self.always(lambda state: not all(map(equal, values, state.values())))

    def chance_ever(self, happens):
        """Take the states out one by one, and send what flowed into each to where it would go from there."""
        states, moves = self.chain()
        if moves is None:
            raise Undecided
        flows = {here: {} for here in moves}
        for here, flow in flows.items():
            for chance, there in [(1, "hit")] if here and happens(states[here]) else moves[here]:
                flow[there] = flow.get(there, 0) + chance
        for gone in states:
            onward = flows.pop(gone)
            leaves = 1 - onward.pop(gone, 0)
            for flow in flows.values():
                if (inflow := flow.pop(gone, 0)) and leaves:
                    for there, chance in onward.items():
                        flow[there] = flow.get(there, 0) + Fraction(inflow * chance, leaves)
        return flows[None].get("hit", 0)


def id_of(value):
    """A lambda is made anew at each use, so a run that has one as a parameter is never looked up again."""
    return object() if isinstance(value, Function) else value


def key_of(value):
    """Equal only for equal values of a state. A function is told by its pieces."""
    if isinstance(value, Exception):
        raise Undecided  # a move need be defined only as far as a proof speaks of it
    if not callable(value):
        return plain(value)
    try:
        graph = list(pieces(value, -math.inf, math.inf))
    except Undefined:
        raise Undecided from None
    return tuple(
        (cell.low, cell.high, (y.slope, y.offset) if isinstance(y, Line) and y.cell is cell else plain(y))
        for cell, y in graph
    )

"""Closed text as real arithmetic for z3."""

import ast
import math
import time
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations
from typing import Any, NamedTuple

from halfspaces.audit.balls import Balls
from halfspaces.audit.closed import FUNCTIONS, variables
from halfspaces.audit.defined import MAX_POWER, conditions
from halfspaces.audit.formula import RELATIONS, Scope, links, parse
from halfspaces.errors import InputError

GIVE_UP_SECONDS = 120  # z3 does not count all of its arithmetic as steps. Past this there is no verdict.
MAX_SPLITS = 40  # of a whole number's range
MAX_ROOT = 8
INCREASING = ("exp", "log", "asin", "atan", "erf")


class Truth(NamedTuple):
    """Where a statement is true, and where it is false. Where it is undefined, it is neither."""

    true: Any
    false: Any


class Answer(NamedTuple):
    status: str  # sat, unsat or unknown
    point: dict[str, Fraction]


class Reals(Scope):
    """Evaluates closed text to z3 terms.

    π, sin, exp and the like become unknowns, bound only by a few true facts. A proof then covers the real
    functions too, but a counterexample may not be one.
    """

    truths = (Truth,)

    def __init__(self) -> None:
        import z3

        super().__init__({})
        self.z3, self.context = z3, z3.main_ctx()
        self.facts: list[Any] = []
        self.variables: dict[str, Any] = {}
        #: For each function, the arguments and the unknown of each of its uses.
        self.uses: dict[str, dict[str, tuple[Any, ...]]] = {}
        self.unknowns: dict[str, int] = {}
        self.abstracted = False
        self.functions = {name: partial(self.opaque, name) for name in FUNCTIONS} | {
            "sin": lambda x: self.circle(x)[0],
            "cos": lambda x: self.circle(x)[1],
            "tan": lambda x: self.circle(x)[0] / self.circle(x)[1],
            "exp": self.exp,
            "log": self.log,
            "log2": lambda x: self.log(x) / self("log(2)"),
            "log1p": lambda x: self.log(1 + x),
            "gamma": self.gamma,
            "factorial": lambda n: self.gamma(n + 1),
            "floor": self.floor,
            "ceil": lambda x: -self.floor(-x),
            "sqrt": lambda x: self.root(x, 2),
            "abs": lambda x: z3.If(x >= 0, x, -x),
            "min": lambda *xs: reduce(lambda a, b: z3.If(a <= b, a, b), xs),
            "max": lambda *xs: reduce(lambda a, b: z3.If(a >= b, a, b), xs),
        }

    def visit(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Compare):
            return self.every([self.link(str(link)) for link in links(ast.unparse(node))])
        value = super().visit(node)
        if isinstance(node, ast.Call) and ast.unparse(node.func) not in ("sqrt", "abs", "min", "max"):
            self.enclose(ast.unparse(node), value)
        return value

    def link(self, text: str) -> Truth:
        [link] = links(text)
        holds = self.compare(self(link.left), link.relation, self(link.right))
        defined = [self.defined(condition) for condition in conditions(parse(text))]
        return Truth(self.both([*defined, holds]), self.both([*defined, self.z3.Not(holds)]))

    def defined(self, condition: str) -> Any:
        return self(condition).true

    def enclose(self, text: str, value: Any) -> None:
        """A constant such as log(2) is known to nine places."""
        if not variables(text) and (ball := Balls({})(text)).is_finite() and abs(ball) + ball.rad() < 1e3:
            middle, radius = round(float(ball) * 10**9), math.ceil(float(ball.rad()) * 10**9) + 1
            low, high = (self.number(Fraction(middle + side, 10**9)) for side in (-radius, radius))
            self.facts += [low <= value, value <= high]

    def unknown(self, name: str, *arguments: Any) -> Any:
        key = " ".join([name, *(self.z3.simplify(argument).sexpr() for argument in arguments)])
        return self.z3.Real(f"{name}.{self.unknowns.setdefault(key, len(self.unknowns))}", self.context)

    def opaque(self, name: str, *arguments: Any) -> Any:
        self.abstracted = True
        value, earlier = self.unknown(name, *arguments), self.uses.setdefault(name, {})
        if str(value) not in earlier:
            self.facts += [self.related(name, (*arguments, value), use) for use in earlier.values()]
            earlier[str(value)] = (*arguments, value)
        return value

    def related(self, name: str, one: tuple[Any, ...], other: tuple[Any, ...]) -> Any:
        """What two uses of one function have to do with each other."""
        z3, (*first, x, fx), (*second, y, fy) = self.z3, one, other
        same_family = [a == b for a, b in zip(first, second, strict=True)]
        equal, below, above = z3.Implies(x == y, fx == fy), x < y, x > y
        if name in INCREASING:
            return z3.And(equal, z3.Implies(below, fx < fy), z3.Implies(above, fx > fy))
        if name == "power":
            [base] = first
            growing = z3.And(z3.Implies(below, fx < fy), z3.Implies(above, fx > fy))
            shrinking = z3.And(z3.Implies(below, fx > fy), z3.Implies(above, fx < fy))
            next_power = z3.And(
                z3.Implies(x == y + 1, fx == base * fy), z3.Implies(y == x + 1, fy == base * fx)
            )
            by_base = [(base > 1, growing), (z3.And(base > 0, base < 1), shrinking), (base > 0, next_power)]
            equal = z3.And(equal, *(z3.Implies(*case) for case in by_base))
        return z3.Implies(self.both(same_family), equal) if same_family else equal

    def circle(self, angle: Any) -> tuple[Any, Any]:
        z3, pi = self.z3, self["pi"]
        sine, cosine = self.opaque("sin", angle), self.opaque("cos", angle)
        self.facts += [
            sine * sine + cosine * cosine == 1,
            z3.Implies(z3.And(angle > 0, angle < pi), sine > 0),
            z3.Implies(z3.And(-pi < 2 * angle, 2 * angle < pi), cosine > 0),
        ]
        return sine, cosine

    def exp(self, x: Any) -> Any:
        value = self.opaque("exp", x)
        self.facts += [value > 0, value >= 1 + x, (value > 1) == (x > 0), (value < 1) == (x < 0)]
        return value

    def log(self, x: Any, base: Any = None) -> Any:
        if base is not None:
            return self.log(x) / self.log(base)
        value = self.opaque("log", x)
        self.facts.append(self.z3.Implies(x > 0, self.z3.And(value <= x - 1, x * value >= x - 1)))
        return value

    def gamma(self, x: Any) -> Any:
        value = self.opaque("gamma", x)
        self.facts += [value != 0, self.z3.Implies(x > 0, value > 0)]
        return value

    def floor(self, x: Any) -> Any:
        """`solve` adds that it is whole."""
        if self.z3.is_rational_value(number := self.z3.simplify(x)):
            return self.number(math.floor(number.as_fraction()))
        value = self.opaque("floor", x)
        self.facts += [value <= x, x < value + 1]
        return value

    def root(self, x: Any, degree: int) -> Any:
        root = self.unknown(f"root{degree}", x)
        self.facts.append(self.z3.Implies(x >= 0, self.z3.And(root >= 0, self.product(root, degree) == x)))
        return root

    def product(self, factor: Any, count: int) -> Any:
        return reduce(lambda a, b: a * b, [factor] * count, self.number(1))

    def power(self, base: Any, exponent: Any) -> Any:
        n = self.z3.simplify(exponent)
        if self.z3.is_rational_value(n):
            top, bottom = n.numerator_as_long(), n.denominator_as_long()
            if abs(top) <= MAX_POWER and bottom <= MAX_ROOT:
                value = self.product(base if bottom == 1 else self.root(base, bottom), abs(top))
                return value if top >= 0 else 1 / value
        value = self.opaque("power", base, exponent)
        above_one = (value > 1) == ((base - 1) * exponent > 0)
        below_one = (value < 1) == ((base - 1) * exponent < 0)
        self.facts.append(self.z3.Implies(base > 0, self.z3.And(value > 0, above_one, below_one)))
        return value

    def number(self, value: int | Fraction) -> Any:
        return self.z3.RealVal(str(value), self.context)

    def free(self, name: str) -> Any:
        if name != "pi":
            return self.variables.setdefault(name, self.z3.Real(f"var.{name}", self.context))
        pi = self.opaque("pi")
        self.facts += [pi > self("3.14159"), pi < self("3.1416")]
        return pi

    def compare(self, a: Any, relation: str, b: Any) -> Any:
        return RELATIONS[relation](a, b)

    def every(self, truths: list[Any]) -> Truth:
        return Truth(self.both([t.true for t in truths]), reduce(self.z3.Or, [t.false for t in truths]))

    def both(self, parts: list[Any]) -> Any:
        """SMT-LIB has no conjunction of fewer than two."""
        return self.z3.And(parts) if len(parts) > 1 else parts[0]

    def negate(self, truth: Truth) -> Truth:
        return Truth(truth.false, truth.true)

    def solve(self, constraints: list[Any], steps: int) -> Answer:
        """The limit counts steps, so no machine's speed matters."""
        floors = [use[-1] for use in self.uses.get("floor", {}).values()]
        wholes = [*(a - b for a, b in combinations(floors, 2)), *floors]
        for _ in range(MAX_SPLITS):
            status, values = self._solve_in_reals(constraints, steps, [*self.variables.values(), *wholes])
            point = dict(zip(self.variables, values, strict=False))
            found = zip(wholes, values[len(point) :], strict=False)
            split = next(((term, value) for term, value in found if value.denominator != 1), None)
            if split is None:
                return Answer(status, point)
            term, value = split
            self.facts.append(self.z3.Or(term <= math.floor(value), term >= math.ceil(value)))
        return Answer("unknown", {})

    def smt2(self, constraints: list[Any]) -> str:
        solver = self.z3.SolverFor("QF_NRA", self.context)
        solver.add(*self.facts, *constraints)
        return f"(set-logic QF_NRA)\n{solver.sexpr()}(check-sat)\n"

    def _solve_in_reals(
        self, constraints: list[Any], steps: int, shown: list[Any]
    ) -> tuple[str, list[Fraction]]:
        # z3's search follows the order in which terms were made and freed. A copy in a fresh context has
        # only the formula's own order, so neither earlier checks nor Python's garbage collector can sway it.
        fresh, start = self.z3.Context(), time.monotonic()
        solver = self.z3.SolverFor("QF_NRA", fresh)
        solver.set(rlimit=max(steps, 1), timeout=GIVE_UP_SECONDS * 1000)
        solver.add(*(constraint.translate(fresh) for constraint in (*self.facts, *constraints)))
        status = str(solver.check())
        if status == "unknown" and time.monotonic() - start >= GIVE_UP_SECONDS:
            raise InputError(f"z3 ran for {GIVE_UP_SECONDS} s without a verdict; split the check into steps")
        if status != "sat":
            return status, []
        values = [solver.model().eval(term.translate(fresh), True) for term in shown]
        return status, [(v if self.z3.is_rational_value(v) else v.approx(30)).as_fraction() for v in values]

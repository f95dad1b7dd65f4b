"""Inequalities over a whole box, by ball arithmetic and bisection."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from flint import arb, fmpq

from halfspaces.audit.evidence import Check, Context, Outcome
from halfspaces.audit.notation import Names, Notation, Undecided
from halfspaces.audit.premises import UNDER_HYPOTHESES, Premises
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED, Point
from halfspaces.audit.solver import ask, require_possible
from halfspaces.audit.strict_balls import TooWide, strictly
from halfspaces.errors import InputError
from halfspaces.proof.balls import ON_BALLS, Balls
from halfspaces.proof.defined import defined
from halfspaces.proof.plain import plain
from halfspaces.proof.reader import at
from halfspaces.proof.terms import REAL, TRUE, Term, conjunction, core, free, make, number, subterms, variable

LARGE, NEAR_EDGE = 10**6, 2**-30  # where witnesses are sought, in place of a limit
FINEST = 256  # the `resolution` at a single point
MAX_WITNESSES = 12  # failing points that z3 is asked about
MAX_ORDER = 4  # of a zero at an end of the range
#: Monotone functions whose domain has its ends. A ball that reaches an end spills over it.
CLOSED = {"sqrt": (0, None), "power": (0, None), "asin": (-1, 1), "acos": (-1, 1)}
#: Where a function has derivatives of every order, for those that do not wherever they are defined.
SMOOTH = {"sqrt": "a > 0", "power": "a > 0", "abs": "a != 0", "ceil": "a != ceil(a)", "if": "False"}
SMOOTH |= {"asin": "abs(a) < 1", "acos": "abs(a) < 1", "min": "a != b", "max": "a != b"}


class Side(NamedTuple):
    """The reals between two balls; or the whole numbers between two ints, or without end."""

    name: str
    low: Any
    high: Any

    def balls(self) -> dict[str, arb]:
        low, high = arb(self.low), arb.pos_inf() if self.high is None else arb(self.high)
        if not isinstance(self.low, int):
            return {self.name: low.union(high).nonnegative_part() if low >= 0 else low.union(high)}
        return {
            self.name: low.union(high),
            f"inverse_{self.name}": (1 / low).union(1 / high).nonnegative_part(),
        }

    def halves(self) -> list["Side"]:
        if not isinstance(self.low, int):
            middle = (self.low + self.high) / 2
            return [self._replace(high=middle), self._replace(low=middle)]
        middle = 2 * self.low - 1 if self.high is None else (self.low + self.high) // 2
        return (
            [self] if self.low == self.high else [self._replace(high=middle), self._replace(low=middle + 1)]
        )

    def ends(self, inset: float = NEAR_EDGE) -> list["Side"]:
        is_whole = isinstance(self.low, int)
        far = (self.high or max(LARGE, self.low)) if is_whole else self.low + (self.high - self.low) * inset
        return [Side(self.name, end, end) for end in (self.low if is_whole else self.high, far)]


Box = tuple[Side, ...]


class WithFunctions(Notation):
    """A Python function, or a ball, is a variable until there is a box."""

    def from_python(self, name: str, meaning: Any) -> Term:
        is_ball = callable(meaning) or isinstance(meaning, arb | fmpq)
        return self.variable(name) if is_ball else super().from_python(name, meaning)


class OnBox(Balls):
    def __init__(self, box: Box, read: Notation, resolution: int, is_defined: Callable[[Term], bool]) -> None:
        super().__init__({variable(name, REAL): ball for side in box for name, ball in side.balls().items()})
        self.read, self.resolution, self.is_defined, self.doubt = read, resolution, is_defined, ""

    def number(self, term: Term) -> Any:
        if term.op == "variable" and term.label in self.read.names:
            return self.from_python(term.label, self.read.names[term.label])
        value: Any = super().number(term)
        if term.op in CLOSED and not value.is_finite():
            (low, high), (ball, *others) = CLOSED[term.op], map(arb, map(self, term.args))
            if ball.is_finite() and all(exponent > 0 for exponent in others) and self.is_defined(term):
                ends = ball.lower().max(low), ball.upper().min(high) if high else ball.upper()
                return arb.union(*(ON_BALLS[term.op](end.mid(), *others) for end in ends))
        return value

    def from_python(self, name: str, value: Any) -> Any:
        if callable(value):
            try:
                value = strictly(value, {each: self.argument(each) for each in self.read.parameters(value)})
            except TooWide as doubt:
                value, self.doubt = arb.nan(), f": {doubt}"
        if not isinstance(value, arb | fmpq | int | Fraction):
            raise Undecided(f"{name} is a {type(value).__name__}; a function here must return a ball")
        return value if isinstance(value, arb) else fmpq(value.numerator, value.denominator)

    def argument(self, name: str) -> Any:
        value = self.resolution if name == "resolution" else self(core(self.read.name(name)))
        return arb(value) if isinstance(value, fmpq) else value


@dataclass(eq=False)
class Certificate(Check):
    over: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    tight_at_ends: bool = False
    grade, tool = "certified", "python-flint"

    def premises(self, context: Context) -> dict[str, Term]:
        read, ranges = self.notation(context), {}
        for name, (low, high) in self.over.items():
            x, start = read.variable(name), core(read.define(name, low))
            if high is None:
                ranges[f"{name} >= {low} and {name} == floor({name})"] = at(
                    "a >= b and a in integers", x, start
                )
            else:
                ranges[f"{low} <= {name} <= {high}"] = make(
                    "and", at("a <= b", start, x), at("a <= b", x, core(read.define(name, high)))
                )
        return ranges

    def decide(self, context: Context) -> Outcome:
        return _Search(self, context).run()


class _Search:
    def __init__(self, check: Certificate, context: Context) -> None:
        self.check, self.context, self.asked = check, context, 0
        self.read = WithFunctions({**context.constants, **check.let})
        self.links = self.read.links(check.formula)
        self.premises = premises = Premises(check, context, TRUE)
        self.hypotheses = conjunction(premises.all[len(premises.given) :])
        self.is_defined = cache(
            lambda term: (
                ask(
                    premises.given,
                    at("a >= 0", term.args[0]) if term.op == "power" else defined(term),
                    steps=premises.steps // 100,
                ).status
                == "unsat"
            )
        )
        self.whole = tuple(self.side(name, *ends) for name, ends in check.over.items())
        own = [*(name for side in self.whole for name in side.balls()), "pi", "resolution"]
        if clash := next((n for k, n in enumerate(own) if n in self.read.names or n in own[:k]), None):
            raise Undecided(f"{clash} has two meanings: the certificate's own, and a defined one")
        needed = [*(name for link in self.links for name in free(core(link)))]
        if unknown := {name.label for name in needed} - {*own, *self.read.names}:
            raise InputError(f"the name {min(unknown)!r} is not defined")
        require_possible(premises.all, "the box and the hypotheses", premises.steps)

    def side(self, name: str, low: Any, high: Any) -> Side:
        if high is None and (not isinstance(low, int) or low < 1):
            raise InputError(f"a range without end must start at a whole number from 1, not {low!r}")
        if high is None:
            return Side(name, low, None)
        return Side(name, *(arb(self.on(())(core(self.read.define(name, end)))) for end in (low, high)))

    def on(self, box: Box, resolution: int = FINEST) -> OnBox:
        return OnBox(box, self.read, resolution, self.is_defined)

    def run(self) -> Outcome:
        ranges = [
            f"every whole {x} ≥ {a}" if b is None else f"all {x} in [{a}, {b}]"
            for x, (a, b) in self.check.over.items()
        ]
        covered, under, tried, shown = " and ".join(ranges) or "one rigorous evaluation", "", 0, 0
        if witness := self.failing_corner(self.whole):
            return Outcome(REFUTED, "fails at a corner of " + covered, witness)
        for link in map(core, self.links):
            at_ends, queue, doubt = self.tests_at_ends(link), deque([(self.whole, 0)]), ""
            while queue:
                box, depth = queue.popleft()
                if (tried := tried + 1) > self.context.effort.boxes:
                    return Outcome(INCONCLUSIVE, f"undecided after {tried - 1:,} boxes{doubt}")
                value = self.on(box, resolution=min(2 ** (depth // max(len(box), 1)), FINEST))
                if value(link) or any(value(test) for end, test in at_ends if any(end is e for e in box[0])):
                    shown = shown or self.require_enclosures(box, value)
                elif value(self.hypotheses) is False:
                    under = UNDER_HYPOTHESES
                elif value(link) is False and (witness := self.failing_corner(box)):
                    return Outcome(REFUTED, "fails inside " + covered, witness)
                elif not box:
                    return Outcome(INCONCLUSIVE, f"the balls overlap, or a value is undefined{value.doubt}")
                else:
                    k, doubt = depth % len(box), value.doubt
                    queue += [((*box[:k], half, *box[k + 1 :]), depth + 1) for half in box[k].halves()]
        if not shown:
            raise Undecided("the whole box is outside the claim's hypotheses")
        return Outcome(HOLDS, f"{covered}{under}, in {tried:,} boxes" if tried > 1 else covered + under)

    def failing_corner(self, box: Box) -> Point | None:
        for corner in product(*(side.ends() for side in box)):
            value, point = (
                self.on(corner),
                {s.name: s.low if isinstance(s.low, int) else float(s.low) for s in corner},
            )
            for link in self.links:
                if value(core(link)) is False and self.allows(point, value(self.hypotheses)):
                    left, right = (arb(value(core(side))).str(6) for side in link.args)
                    return Point(at=point, fails=plain(link), left=left, right=right)
        return None

    def allows(self, point: Names, by_balls: bool | None) -> bool:
        """Whether the claim's hypotheses can be met there."""
        self.asked += by_balls is None
        if by_balls is not False and (self.premises.unread or self.asked > MAX_WITNESSES):
            raise Undecided("it fails in a part of the box that may be outside the claim's hypotheses")
        if by_balls is not None:
            return by_balls
        fixed = [make("==", variable(name, REAL), number(Fraction(x))) for name, x in point.items()]
        return ask([self.hypotheses, *fixed], steps=self.premises.steps).status == "sat"

    def require_enclosures(self, box: Box, value: OnBox) -> bool:
        """A function is trusted to enclose its values. This catches one that looks only at the middle."""
        used = [name for name in value.values if name.op == "variable" and name.label in self.read.names]
        for point in zip(*([*side.ends(0), side.ends(3 / 11)[1]] for side in box), strict=True):
            for name in used:
                if not arb(value(name)).overlaps(arb(self.on(point, 1)(name))):
                    raise Undecided(
                        f"the ball that {name.label} returns for a box misses its value at a point"
                    )
        return True

    def tests_at_ends(self, link: Term) -> list[tuple[arb, Term]]:
        """No ball decides a comparison where it is tight. But if the gap and its first k − 1 derivatives
        vanish at an end, then by Taylor's theorem the sign of the k-th decides it on a box at that end."""
        if not self.check.tight_at_ends:
            return []
        from halfspaces.audit.algebra import expanded, from_sympy, is_zero, to_sympy

        if len(self.whole) != 1 or self.whole[0].high is None or link.op != "<=":
            raise InputError("tight_at_ends needs <= or >=, and one variable whose range has two ends")
        [(name, *balls)], read, tests = self.whole, self.check.notation(self.context), []
        small, large = core(read.links(self.check.formula)[[*map(core, self.links)].index(link)]).args
        gap, x = make("-", large, small), variable(name, REAL)
        kinks = [at(SMOOTH[p.op], *p.args) for p in subterms(gap) if p.op in SMOOTH and x in free(p)]
        for end, ball, inwards in zip(self.check.over[name], balls, (1, -1), strict=True):
            with suppress(Undecided, ValueError):  # then there is no test at this end
                derivative, symbol, place = (to_sympy(t, {}) for t in (gap, x, core(read.define(name, end))))
                for _ in range(MAX_ORDER):
                    if is_zero(expanded(derivative, [(symbol, place)])):
                        derivative = inwards * derivative.diff(symbol)
                tests.append((ball, conjunction([at("a > 0", from_sympy(derivative)), defined(gap), *kinks])))
        return tests


def certify(
    formula: str, over: dict[str, tuple[Any, Any]] | None = None, *, tight_at_ends: bool = False, **let: Any
) -> Check:
    """The comparison holds on the whole closed box `over`, which maps each variable to its two ends.

    A function in `let` takes and returns balls. Its parameter `resolution` doubles as the boxes halve.
    """
    return Certificate(formula, (), let, over or {}, tight_at_ends)

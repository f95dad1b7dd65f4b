"""Terms on a box, in ball arithmetic."""

from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, fmpq

from halfspaces.audit.notation import Names, Notation, Undecided
from halfspaces.audit.solver import Premises
from halfspaces.audit.strict_balls import TooWide, strictly
from halfspaces.errors import InputError
from halfspaces.proof.balls import ON_BALLS, Balls
from halfspaces.proof.reader import at
from halfspaces.proof.terms import REAL, Term, core, make, variable

LARGE, NEAR_EDGE = 10**6, 2**-30  # where witnesses are sought, in place of a limit
FINEST = 256  # the `resolution` at a single point
#: Monotone functions whose domain has its ends. A ball that reaches an end spills over it.
CLOSED = dict.fromkeys(("sqrt", "power"), ("a >= 0", 0, arb.pos_inf()))
CLOSED |= dict.fromkeys(("asin", "acos"), ("abs(a) <= 1", -1, arb(1)))


class Side(NamedTuple):
    """The reals between two balls; or the whole numbers between two ints, or without end."""

    name: str
    low: Any
    high: Any

    @property
    def is_whole(self) -> bool:
        return isinstance(self.low, int)

    def balls(self) -> dict[str, arb]:
        low, high = arb(self.low), arb.pos_inf() if self.high is None else arb(self.high)
        if self.is_whole:
            inverse = (1 / low).union(1 / high).nonnegative_part()
            return {self.name: low.union(high), f"inverse_{self.name}": inverse}
        return {self.name: low.union(high).nonnegative_part() if low >= 0 else low.union(high)}

    def halves(self) -> list["Side"]:
        if not self.is_whole:
            return [self._replace(high=(middle := (self.low + self.high) / 2)), self._replace(low=middle)]
        middle = 2 * self.low - 1 if self.high is None else (self.low + self.high) // 2
        upper = [] if self.low == self.high else [self._replace(low=middle + 1)]
        return [self._replace(high=middle), *upper]

    def ends(self, inset: float = NEAR_EDGE) -> list["Side"]:
        if self.is_whole:
            return [Side(self.name, n, n) for n in (self.low, self.high or max(LARGE, self.low))]
        return [Side(self.name, x, x) for x in (self.high, self.low + (self.high - self.low) * inset)]


Box = tuple[Side, ...]


class UpToEdges(Balls):
    """A ball may be cut back to a function's domain, if z3 shows that the box keeps the argument in it."""

    def __init__(self, premises: Premises) -> None:
        super().__init__({})
        self.premises = premises._replace(hypotheses=[])

    def number(self, term: Term) -> Any:
        value: Any = super().number(term)
        if term.op in CLOSED and not value.is_finite():
            domain, low, high = CLOSED[term.op]
            ball, *exponent = (arb(self(arg)) for arg in term.args)
            may_be_cut = ball.is_finite() and all(b > 0 for b in exponent)
            if may_be_cut and self.premises.give(at(domain, term.args[0])):
                ends = ball.lower().max(low), min(ball.upper(), high)
                return arb.union(*(ON_BALLS[term.op](end.mid(), *exponent) for end in ends))
        return value


class OnBox(Notation):
    """A ball, be it the box's own or one from Python, is a variable with that value."""

    def __init__(self, own: Names, box: Box, premises: Premises, resolution: int = FINEST) -> None:
        balls = [pair for side in box for pair in side.balls().items()]
        taken = [*own, *(name for name, _ in balls), "pi", "resolution"]
        if len(set(taken)) < len(taken):
            raise Undecided(
                f"{max(taken, key=taken.count)} has two meanings, and one is the certificate's own"
            )
        super().__init__({**own, **dict(balls), "resolution": resolution})
        self.own, self.box, self.premises, self.doubt = own, box, premises, ""
        self.evaluate = UpToEdges(premises)
        self.evaluate.values |= {variable(name, REAL): ball for name, ball in balls}
        for x in (side.name for side in box if side.high is None):  # a hypothesis has 1/x for inverse_x
            self.evaluate.values[make("inverse", variable(x, REAL))] = dict(balls)[f"inverse_{x}"]

    def value(self, term: Term) -> Any:
        return arb(value) if isinstance(value := self.evaluate(core(term)), fmpq) else value

    def variable(self, name: str) -> Term:
        raise InputError(f"the name {name!r} is not defined")

    def from_python(self, name: str, meaning: Any) -> Term:
        if callable(meaning):
            needed = self.parameters(meaning)
            values = {n: self.names[n] if n == "resolution" else self.value(self.name(n)) for n in needed}
            try:
                meaning = strictly(meaning, values)
            except TooWide as doubt:
                meaning, self.doubt = arb.nan(), f": {doubt}"
        if isinstance(meaning, int | Fraction):
            return self.define(name, meaning)
        if not isinstance(meaning, arb | fmpq):
            raise Undecided(f"{name} is a {type(meaning).__name__}; it must be a ball, or text such as '1/3'")
        self.evaluate.values[variable(name, REAL)] = meaning
        return variable(name, REAL)

    def between(self, name: str, low: Any, high: Any) -> Side:
        if high is not None:
            return Side(name, *(self.value(self.define(name, end)) for end in (low, high)))
        if not isinstance(low, int) or low < 1:
            raise InputError(f"a range without end must start at a whole number from 1, not {low!r}")
        return Side(name, low, None)

    def passes_spot_check(self) -> bool:
        """A function is trusted to enclose its values. This catches one that looks only at the middle."""
        for point in zip(*([*side.ends(0), side.ends(3 / 11)[1]] for side in self.box), strict=True):
            inside = OnBox(self.own, point, self.premises, resolution=1)
            for name in (name for name in self.defined if callable(self.names[name])):
                if not self.value(self.name(name)).overlaps(inside.value(inside.name(name))):
                    raise Undecided(
                        f"the ball that {name} returns for a box misses its value at a point there"
                    )
        return True

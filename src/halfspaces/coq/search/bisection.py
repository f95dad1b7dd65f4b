"""The last resort for literals: halves the ranges of their variables until products refute each box."""

from collections.abc import Sequence
from itertools import count
from math import gcd, prod
from typing import NamedTuple

from flint import fmpq

from halfspaces.coq.search import combination, steps
from halfspaces.coq.search.facts import Literal, Polynomial

MOST_BOXES = 120


class Range(NamedTuple):
    """low < p <= high, where None is no bound."""

    p: Polynomial
    low: fmpq | None = None
    high: fmpq | None = None

    @property
    def literals(self) -> list[Literal]:
        ends = enumerate((self.low, self.high))
        return [steps.sides(self.p - end)[side] for side, end in ends if end is not None]

    @property
    def middle(self) -> fmpq:
        if self.low is None:
            return fmpq(0) if self.high is None else 2 * self.high - 1
        return 2 * self.low + 1 if self.high is None else (self.low + self.high) / 2


def bisect(literals: Sequence[Literal]) -> steps.Step | None:
    degree, boxes = max(int(literal.p.total_degree()) for literal in literals), count()

    def refute(box: list[Range]) -> steps.Step | None:
        if next(boxes) > MOST_BOXES:
            return None
        walls = [literal for side in box for literal in side.literals]
        if step := combination.products([*literals, *walls], degree, degree):
            return step
        first, *others = box
        if above := refute([*others, first._replace(low=first.middle)]):
            below = refute([*others, first._replace(high=first.middle)])
            return below and steps.cases(first.p - first.middle, above, below)
        return None

    return refute([Range(p) for p in _directions(literals)])


def _directions(literals: Sequence[Literal]) -> list[Polynomial]:
    """The variables of the nonlinear literals, or the one monomial in which these are all polynomials."""
    ring = literals[0].p.context()
    monomials = {m for f in literals if f.p.total_degree() > 1 for m in f.terms if m}
    roots = {m[:: gcd(*map(m.count, m))] for m in monomials}
    if len(roots) == 1:
        return [prod(map(ring.gen, roots.pop()), start=ring.constant(1))]
    return [ring.gen(x) for x in sorted({x for monomial in monomials for x in monomial})]

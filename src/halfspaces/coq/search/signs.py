"""The signs of polynomials, as far as the literals on a branch state those of their factors."""

from collections.abc import Iterable
from functools import reduce
from operator import mul

from halfspaces.coq.search.facts import Literal, Polynomial, Sign, content
from halfspaces.coq.search.steps import Reason, because, plain, squeeze


class Undecided(Exception):
    """The search must first split on whether this polynomial is positive."""

    def __init__(self, p: Polynomial) -> None:
        self.p = p


class Signs:
    """The signs that some literals state outright."""

    def __init__(self, literals: Iterable[Literal]) -> None:
        self.stated = {(f.shape, f.sign): f for f in literals}
        #: The literals that have been looked up.
        self.consulted: list[Literal] = []

    def find(self, p: Polynomial, sign: Sign) -> Reason | None:
        if not (literal := self.stated.get((str(p / content(p)), sign))):
            return None
        self.consulted.append(literal)
        return because(literal).times(content(p) / content(literal.p))

    def of_factor(self, p: Polynomial) -> Reason:
        for q in (p, -p):
            if reason := self.find(q, Sign.POSITIVE) or self.find(q, Sign.ZERO):
                return reason
        above, below = self.find(p, Sign.NONNEGATIVE), self.find(-p, Sign.NONNEGATIVE)
        if above and below:
            return squeeze(above, below)
        raise Undecided(-p if below else p)

    def decide(self, p: Polynomial) -> bool:
        try:
            return bool(self.of_factor(p))
        except Undecided:
            return False

    def weakly(self, p: Polynomial) -> Reason:
        """Why p or -p is not negative."""
        for sign in (Sign.POSITIVE, Sign.NONNEGATIVE):
            if reason := self.find(p, sign) or self.find(-p, sign):
                return reason
        raise Undecided(p)

    def of(self, p: Polynomial) -> Reason:
        """Why p or -p is positive, or why p is zero."""
        reasons = [plain(p.context().constant(1))]
        for factor, power in p.factor()[1]:
            reasons += [reason := self.of_factor(factor)] * power
            if reason.sign == Sign.ZERO:
                return reason.times(p / reason.p)
        product = reduce(mul, reasons)
        return product.times(content(p) / content(product.p))

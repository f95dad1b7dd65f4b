"""The steps of a refutation, which name facts by value, and how they are written as a certificate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from halfspaces.coq.search.facts import Decided, Fact, Joined, Literal, Polynomial, Sign, conjuncts, terms


@dataclass(frozen=True)
class Reason:
    """Why a polynomial has a sign. Reasons add and multiply as in `conclude` of Certificate.v."""

    p: Polynomial
    sign: Sign
    words: tuple[str | Literal | Polynomial, ...]

    def __add__(self, other: "Reason") -> "Reason":
        order = (Sign.UNKNOWN, Sign.POSITIVE, Sign.NONNEGATIVE, Sign.ZERO)
        sign = min(self.sign, other.sign, key=order.index)
        return Reason(self.p + other.p, sign, ("S", *self.words, *other.words))

    def __mul__(self, other: "Reason") -> "Reason":
        if self.p == 1 and self.sign == Sign.POSITIVE:
            return other
        order = (Sign.ZERO, Sign.UNKNOWN, Sign.NONNEGATIVE, Sign.POSITIVE)
        sign = min(self.sign, other.sign, key=order.index)
        return Reason(self.p * other.p, sign, ("P", *self.words, *other.words))

    def times(self, factor: Polynomial | fmpq | int) -> "Reason":
        return plain(self.p.context().constant(1) * factor) * self

    def over(self, positive: "Reason") -> "Reason":
        quotient = self.p / positive.p
        return Reason(quotient, self.sign, ("div", quotient, *self.words, *positive.words))

    @property
    def literal(self) -> Literal:
        return Literal(self.p, self.sign)

    @property
    def needs(self) -> frozenset[Fact]:
        return frozenset(word for word in self.words if isinstance(word, Literal))


def because(literal: Literal) -> Reason:
    return Reason(literal.p, literal.sign, (literal,))


def plain(p: Polynomial) -> Reason:
    return Reason(p, Sign.POSITIVE if p.is_constant() and p.leading_coefficient() > 0 else Sign.UNKNOWN, (p,))


def square(p: Polynomial) -> Reason:
    return Reason(p * p, Sign.NONNEGATIVE, ("sq", p))


def squeeze(above: Reason, below: Reason) -> Reason:
    return Reason(above.p, Sign.ZERO, ("eq", *above.words, *below.words))


class Step(NamedTuple):
    words: tuple[str | Fact | Polynomial, ...]
    #: The refutations that follow, each with the fact that it may assume.
    branches: tuple[tuple[Fact, "Step"], ...]
    needs: frozenset[Fact]


def absurd(reason: Reason) -> Step:
    return Step(("!", *reason.words), (), reason.needs)


def clash(atom: int) -> Step:
    both = Decided(atom, True), Decided(atom, False)
    return Step(("clash", *both), (), frozenset(both))


def derive(reason: Reason, rest: Step) -> Step:
    return _branching(("let", *reason.words), reason.needs, [(reason.literal, rest)])


def split(either: Joined, left: Step, right: Step) -> Step:
    return _branching(("or", either), {either}, [(either.left, left), (either.right, right)])


def sides(p: Polynomial) -> tuple[Literal, Literal]:
    return Literal(p, Sign.POSITIVE), Literal(-p, Sign.NONNEGATIVE)


def cases(p: Polynomial, positive: Step, otherwise: Step) -> Step:
    return _branching(("if", p), (), [*zip(sides(p), (positive, otherwise), strict=True)])


def _branching(
    words: tuple[str | Fact | Polynomial, ...], own: Iterable[Fact], branches: list[tuple[Fact, Step]]
) -> Step:
    needs = frozenset(own)
    for fact, step in branches:
        if step.needs.isdisjoint(conjuncts(fact)):
            return step
        needs |= step.needs.difference(conjuncts(fact))
    return Step(words, tuple(branches), needs)


def write(step: Step, given: Sequence[Fact], numbers: dict[int, int]) -> str:
    """`numbers` says what Coq calls each generator. One that no fact mentions is added to it."""

    def expression(p: Polynomial) -> Iterator[str]:
        for k, (monomial, coefficient) in enumerate(terms(p).items() or [((), 0)], start=1):
            factors = [str(coefficient)] * (coefficient != 1 or not monomial)
            factors += [f"x{numbers.setdefault(x, len(numbers) + 1)}" for x in monomial]
            yield from ["+"] * (k < len(p)) + ["*"] * (len(factors) - 1) + factors

    def words(step: Step, known: list[Fact]) -> Iterator[str]:
        for word in step.words:
            if isinstance(word, str):
                yield word
            elif isinstance(word, Polynomial):
                yield from expression(word)
            else:
                yield "h" * isinstance(word, Literal) + str(known.index(word))
        for fact, branch in step.branches:
            yield from words(branch, conjuncts(fact)[::-1] + known)

    return " ".join(words(step, [part for fact in given for part in conjuncts(fact)][::-1]))

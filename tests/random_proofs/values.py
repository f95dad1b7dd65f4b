"""The exact values of formulas: fractions, vectors, laws, and lines that stand for a whole interval."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest


class Undefined(Exception):
    """A division by zero, or a law without values."""


class NoValues(Undefined):
    """Nothing is `in` such a law, and any other use of it is undefined."""


class Meaningless(Exception):
    """The language gives the formula no meaning."""


class Undecided(Exception):
    """It has a value, but not one that can be found exactly here."""


class Split(Exception):
    """A comparison changes its answer inside a cell."""

    def __init__(self, cell, at):
        self.cell, self.at = cell, at


@dataclass(eq=False)
class Cell:
    """An open interval, whose ends may be infinite."""

    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class Line:
    """slope*t + offset for all the t of a cell at once. The slope is not 0."""

    cell: Cell
    slope: Fraction
    offset: Fraction

    def __add__(self, other):
        if not isinstance(other, Line):
            return Line(self.cell, self.slope, self.offset + other)
        if other.cell is not self.cell:
            raise Undecided
        slope, offset = self.slope + other.slope, self.offset + other.offset
        return Line(self.cell, slope, offset) if slope else offset

    def __mul__(self, other):
        if isinstance(other, Line | Vector):
            raise Undecided
        return Line(self.cell, self.slope * other, self.offset * other) if other else 0

    __radd__, __rmul__ = __add__, __mul__


def sign(number):
    if not isinstance(number, Line):
        return (number > 0) - (number < 0)
    root = Fraction(-number.offset, number.slope)
    if number.cell.low < root < number.cell.high:
        raise Split(number.cell, root)
    return sign(number.slope) if root <= number.cell.low else -sign(number.slope)


def compare(a, b):
    return sign(a + -1 * b) if isinstance(a, Line) or isinstance(b, Line) else (a > b) - (a < b)


def plain(number):
    if isinstance(number, Line):
        raise Undecided
    return number


def pieces(function, low, high, whole=False):
    """Cut an open interval into cells and points, and give the function's value on each.

    With `whole`, only the pieces that hold an integer count.
    """
    if whole and -math.inf < low and high <= math.floor(low) + 1:
        return
    cell = Cell(low, high)
    try:
        value = function(Line(cell, 1, 0))
    except Split as split:
        if split.cell is not cell:
            raise
        yield from pieces(function, low, split.at, whole)
        if not whole or split.at.denominator == 1:
            yield Cell(split.at, split.at), function(split.at)
        yield from pieces(function, split.at, high, whole)
    else:
        yield cell, value


@dataclass(frozen=True)
class Vector:
    """Its further coordinates are 0."""

    coordinates: tuple

    def __add__(self, other):
        return Vector(tuple(a + b for a, b in zip_longest(self.coordinates, other.coordinates, fillvalue=0)))

    def __mul__(self, factor):
        return Vector(tuple(plain(factor) * a for a in self.coordinates))

    __rmul__ = __mul__

    def __matmul__(self, other):
        return sum(a * b for a, b in zip(self.coordinates, other.coordinates, strict=False))


def equal(a, b):
    if isinstance(a, Vector):
        difference = a + -1 * b
        return difference @ difference == 0
    if isinstance(a, Finite | Uniform) or callable(a):
        raise Undecided
    return compare(a, b) == 0


@dataclass(frozen=True)
class Finite:
    """The uniform law on a list, in which a value may come more than once."""

    members: tuple

    def outcomes(self, function):
        if not self.members:
            raise NoValues("a law has no values")
        return [(Fraction(1, len(self.members)), function(member)) for member in self.members]

    def mean(self, function):
        return sum(chance * value for chance, value in self.outcomes(function))

    def values(self, function):
        return map(function, self.members)

    def __contains__(self, value):
        return any(equal(value, member) for member in self.members)


@dataclass(frozen=True)
class Uniform:
    """The uniform law on a closed interval. It is exact for functions that are linear in pieces."""

    low: Fraction
    high: Fraction

    def cells(self, function):
        ends = [(Cell(end, end), function(end)) for end in (self.low, self.high)]
        return [*ends, *pieces(function, self.low, self.high)]

    def chance(self, cell):
        return Fraction(cell.high - cell.low, self.high - self.low)

    def outcomes(self, function):
        return [(self.chance(cell), value) for cell, value in self.cells(function)]

    def mean(self, function):
        total = 0
        for cell, value in self.cells(function):
            if isinstance(value, Line) and value.cell is cell:
                value = value.slope * Fraction(cell.low + cell.high, 2) + value.offset
            total += self.chance(cell) * value
        return total

    def values(self, function):
        return every_number(function, self.low, self.high, [self.low, self.high])

    def __contains__(self, value):
        return compare(self.low, value) <= 0 <= compare(self.high, value)


def every_number(function, low, high, window, whole=False):
    """The function's values in the window, and then, if it is simple enough, all over the interval."""
    yield from map(function, window)
    yield from (value for _, value in pieces(function, low, high, whole))

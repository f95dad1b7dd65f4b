"""Why a proof was not accepted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from halfspaces.proof.arithmetic import Gap
from halfspaces.proof.balls import Balls
from halfspaces.proof.plain import plain, short
from halfspaces.proof.smt import facts_about
from halfspaces.proof.sorts import INTEGER, REAL
from halfspaces.proof.terms import FALSE, Term, conjuncts, core, subterms


@dataclass
class Failure(Exception):
    step: int  # from 1; 0 is the statement
    goal: str
    reason: str
    facts: Sequence[str] = ()
    counterexample: Mapping[str, str] = field(default_factory=dict)
    smt2: str = ""

    def __str__(self) -> str:
        text = f"{f'step {self.step}' if self.step else 'the statement'}: {self.goal} {self.reason}."
        values = ", ".join(f"{name} = {value}" for name, value in self.counterexample.items())
        return f"{text} It is false at {values}." if values else text


def part_of(goal: Term, words: str, gap: Gap) -> str:
    """The goal's words, led by the part of it that was not shown, as its author wrote that if possible."""
    pieces = [link for piece in conjuncts(goal) for link in (piece.args if piece.op == "chain" else [piece])]
    part = next((piece for piece in pieces if gap.part is core(piece)), gap.part)
    while part.op == "or" and part.args[0].op == "not":  # its conditions would hide it
        part = part.args[1]
    if part is FALSE and words.startswith("that"):
        return f"{words.rstrip(',')}, for which a function must be bounded,"
    is_whole = len(pieces) == 1 and not words.startswith("that")
    return words if is_whole else f"{short(part)}, needed for {words.rstrip(',')},"


def counterexample(gap: Gap, facts: Sequence[Term]) -> dict[str, str]:
    """Values at which the facts are true and the goal is false, as rigorous arithmetic confirms.

    The solver's model is only a guess, since it knows so little of functions, means and integers.
    """
    model = gap.found.model
    free_to_choose = {term: value for term, value in model.items() if _is_free(term, model)}
    for point in _near(free_to_choose) if FALSE not in subterms(gap.part) else ():
        value = Balls(point)
        if value(gap.part) is False and all(map(value, facts)) and _is_possible(point, value):
            return {plain(term): str(v) for term, v in point.items()}
    return {}


def _is_free(term: Term, model: Mapping[Term, object]) -> bool:
    """A number, a value of an unknown function at numbers, or a dot product among at most two vectors."""
    if term.op == "@":
        vectors = {vector for other in model if other.op == "@" for vector in other.args}
        return len(vectors) <= 2 and all(vector.op == "variable" for vector in vectors)
    if term.op == "call":
        return term.sort == REAL and all(REAL.admits(arg.sort) for arg in term.args[1:])
    return term.op == "variable" and REAL.admits(term.sort)


def _near(model: Mapping[Term, Fraction]) -> Iterator[dict[Term, Fraction]]:
    for denominator in (1, 10, 1000, 10**12):
        yield {t: v.limit_denominator(1 if t.sort == INTEGER else denominator) for t, v in model.items()}


def _is_possible(point: Mapping[Term, Fraction], value: Balls) -> bool:
    """That vectors have these dot products, and functions these values."""
    tables: dict[object, Fraction] = {}
    for term in point:
        if term.op == "@" and not all(map(value, facts_about(term))):
            return False
        if term.op == "call":
            args = [*map(value, term.args[1:])]
            exact = all(isinstance(arg, fmpq) for arg in args)
            if not exact or tables.setdefault((term.args[0], *args), point[term]) != point[term]:
                return False
    return True

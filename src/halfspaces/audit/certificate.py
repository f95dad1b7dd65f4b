"""Inequalities over a whole box, by ball arithmetic and bisection."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, product
from typing import Any

from halfspaces.audit.boxes import FINEST, Box, OnBox
from halfspaces.audit.evidence import Check, Context, Outcome
from halfspaces.audit.notation import Notation, Undecided
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED, Point
from halfspaces.audit.solver import UNDER_HYPOTHESES, counterexample, require_possible
from halfspaces.errors import InputError
from halfspaces.proof.defined import defined
from halfspaces.proof.plain import plain
from halfspaces.proof.reader import at
from halfspaces.proof.terms import FALSE, TRUE, Term, conjunction, core, free, number, substitute, subterms

MAX_WITNESSES = 12  # failing points that z3 is asked about
MAX_ORDER = 4  # of a zero at an end of the range
#: Where a function has derivatives of every order, for those that do not wherever they are defined.
SMOOTH = {"sqrt": "a > 0", "power": "a > 0", "abs": "a != 0", "ceil": "a != ceil(a)", "if": "False"}
SMOOTH |= {"asin": "abs(a) < 1", "acos": "abs(a) < 1", "min": "a != b", "max": "a != b"}


@dataclass(eq=False)
class Certificate(Check):
    over: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    tight_at_ends: bool = False
    grade, tool = "certified", "python-flint"

    def notation(self, context: Context) -> Notation:
        inverses = {f"inverse_{x}": f"1/{x}" for x, (_, high) in self.over.items() if high is None}
        return Notation({**inverses, **context.constants, **self.let})

    def premises(self, context: Context) -> dict[str, Term]:
        read, ranges = self.notation(context), {}
        for x, (low, high) in self.over.items():
            words = f"{x} >= {low} and {x} == floor({x})" if high is None else f"{low} <= {x} <= {high}"
            ends = [core(read.define(x, end)) for end in (low, high) if end is not None]
            ranges[words] = at("a in integers and a >= b" if high is None else "b <= a <= c", read(x), *ends)
        return ranges

    def decide(self, context: Context) -> Outcome:
        names, premises, asked = {**context.constants, **self.let}, self.grounds(context, TRUE), count()
        whole = tuple(OnBox(names, (), premises).between(x, *ends) for x, ends in self.over.items())
        scope, tests = OnBox(names, whole, premises), []
        require_possible(premises.all, "the box and the hypotheses", premises.steps)
        covered = " and ".join(_in_words(x, *ends) for x, ends in self.over.items())
        if witness := self.failing_corner(scope, asked):
            return Outcome(REFUTED, f"fails at a corner of {covered or 'the box'}", witness)
        if self.tight_at_ends:
            tests = [*self.tests_at_ends(self.notation(context), whole)]
        queue, is_shown = deque([(whole, 0, set[int]())]), False
        for tried in range(1, context.effort.boxes + 1):
            box, depth, settled = queue.popleft()
            scope = OnBox(names, box, premises, resolution=min(2 ** (depth // max(len(box), 1)), FINEST))
            truths = [scope.value(link) for link in scope.links(self.formula)]
            settled = settled | {k for k, truth in enumerate(truths) if truth}
            settled |= {
                k for k, end, test in tests if any(end is own for own in box[0]) and scope.value(test)
            }
            if len(settled) == len(truths):
                is_shown = is_shown or scope.passes_spot_check()
            elif scope.value(conjunction(premises.hypotheses)) is False:
                covered = covered.removesuffix(UNDER_HYPOTHESES) + UNDER_HYPOTHESES
            elif False in truths and (witness := self.failing_corner(scope, asked)):
                return Outcome(REFUTED, f"fails inside {covered}", witness)
            elif not box:
                return Outcome(INCONCLUSIVE, f"the balls overlap, or a value is undefined{scope.doubt}")
            else:
                k = depth % len(box)
                queue += [((*box[:k], half, *box[k + 1 :]), depth + 1, settled) for half in box[k].halves()]
            if not queue and not is_shown:
                raise Undecided("the whole box is outside the claim's hypotheses")
            if not queue:
                covered = covered or "one rigorous evaluation"
                return Outcome(HOLDS, f"{covered}, in {tried:,} boxes" if tried > 1 else covered)
        return Outcome(INCONCLUSIVE, f"undecided after {context.effort.boxes:,} boxes{scope.doubt}")

    def failing_corner(self, inside: OnBox, asked: Iterator[int]) -> Point | None:
        for corner in product(*(side.ends() for side in inside.box)):
            scope = OnBox(inside.own, corner, inside.premises)
            point = {side.name: side.low if side.is_whole else float(side.low) for side in corner}
            link = next((link for link in scope.links(self.formula) if scope.value(link) is False), None)
            if link and _is_allowed(scope, point, asked):
                left, right = (scope.value(side).str(6) for side in link.args)
                return Point(at=point, fails=plain(link), left=left, right=right)
        return None

    def tests_at_ends(self, read: Notation, whole: Box) -> Iterator[tuple[int, Any, Term]]:
        """No ball decides a comparison where it is tight. But if the gap and its first k − 1 derivatives
        vanish at an end, then by Taylor's theorem the sign of the k-th decides it on a box at that end."""
        from halfspaces.audit.algebra import expanded, from_sympy, is_zero, to_sympy

        links = [*map(core, read.links(self.formula))]
        if len(whole) != 1 or whole[0].is_whole or any(link.op != "<=" for link in links):
            raise InputError("tight_at_ends needs <= or >=, and one variable whose range has two ends")
        [(name, *balls)] = whole
        for (k, link), side in product(enumerate(links), (0, 1)):
            gap, x, end = at("b - a", *link.args), read(name), core(read.define(name, self.over[name][side]))
            smooth = [at(SMOOTH[p.op], *p.args) for p in subterms(gap) if p.op in SMOOTH and x in free(p)]
            with suppress(Undecided, ValueError):  # then there is no test at this end
                derivative, symbol, place = (to_sympy(term, {}) for term in (gap, x, end))
                for _ in range(MAX_ORDER):
                    if is_zero(expanded(derivative, [(symbol, place)])):
                        derivative = (-1) ** side * derivative.diff(symbol)
                test = conjunction([at("a > 0", from_sympy(derivative)), defined(gap), *smooth])
                yield k, balls[side], test


def _in_words(x: str, low: Any, high: Any) -> str:
    return f"every whole {x} ≥ {low}" if high is None else f"all {x} in [{low}, {high}]"


def _is_allowed(scope: OnBox, point: dict[str, Any], asked: Iterator[int]) -> bool:
    """Whether the claim's hypotheses can be met at a corner."""
    premises = scope.premises
    is_met = scope.value(conjunction(premises.hypotheses))
    if is_met is not False and (premises.unread or (is_met is None and next(asked) >= MAX_WITNESSES)):
        raise Undecided("it fails in a part of the box that may be outside the claim's hypotheses")
    if is_met is not None:
        return is_met
    fixed = {core(scope(name)): number(Fraction(value)) for name, value in point.items()}
    there = [core(substitute(hypothesis, fixed)) for hypothesis in premises.hypotheses]
    return counterexample(there, FALSE, premises.steps) is not None


def certify(
    formula: str, over: dict[str, tuple[Any, Any]] | None = None, *, tight_at_ends: bool = False, **let: Any
) -> Check:
    """The comparison holds on the whole closed box `over`, which maps each variable to its two ends.

    A function in `let` takes and returns balls. Its parameter `resolution` doubles as the boxes halve.
    """
    return Certificate(formula, (), let, over or {}, tight_at_ends)

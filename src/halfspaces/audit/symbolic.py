"""Identities, proved by sympy once z3 has shown that they are defined."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from halfspaces.audit.closed import readable
from halfspaces.audit.defined import conditions
from halfspaces.audit.evidence import Check, Context, Outcome, Premise
from halfspaces.audit.formula import Link, Undecided, links, parse
from halfspaces.audit.record import HOLDS, Point
from halfspaces.audit.solver import Goal, Inequality, exception_to
from halfspaces.errors import InputError


@dataclass(eq=False)
class Identity(Inequality):
    positive: str = ""
    grade, tool = "proved", "sympy"

    def premises(self, context: Context) -> list[Premise]:
        writer, signs = self.writer(context), [f"{name} > 0" for name in self.positive.split()]
        return [*super().premises(context), *(Premise(sign, writer.closed(sign)) for sign in signs)]

    def decide(self, context: Context) -> Outcome:
        from halfspaces.audit.algebra import Symbolic, is_zero, sympy

        if other := next((link for link in links(self.formula) if link.relation != "=="), None):
            raise InputError(f"an identity takes only equations, not '{other}'; use inequality()")
        goal = self.goal(context)
        goal.require_consistent(with_hypotheses=False)
        with_hypotheses = goal.require_defined(conditions(parse(goal.statement)))

        scope = Symbolic(self.positive)
        rules = [(scope(link.left), scope(link.right)) for link in _equations(*goal.given)]
        rules = [(left, right) for left, right in rules if left.free_symbols]
        residues = [sympy.expand(left - right).subs(rules) for left, right in rules]
        if any(residue.is_number and not is_zero(residue) for residue in residues):
            raise Undecided("the premises contradict each other")
        for link in _equations(goal.statement):
            gap = sympy.expand(scope(link.left) - scope(link.right)).subs(rules)
            if not is_zero(gap):
                return _by_solver(goal, f"sympy could not reduce {readable(str(gap))} to zero")
        goal.require_consistent(with_hypotheses)
        return Outcome(HOLDS, goal.covered(with_hypotheses))

    def slack(self, context: Context, outcome: Outcome) -> Point | None:
        return Point(ratio=1)


def _by_solver(goal: Goal, otherwise: str) -> Outcome:
    """z3 can use premises that are no rewriting rules, and find counterexamples."""
    goal.require_consistent(with_hypotheses=True)
    if exception_to(goal.statement, goal.premises(True), goal.steps // 10).status == "unsat":
        return Outcome(HOLDS, goal.covered(bool(goal.hypotheses)) + ", by z3")
    return goal.refute(otherwise)


def _equations(*statements: str) -> Iterator[Link]:
    """Those that the closed statements assert outright."""
    for node in map(parse, statements):
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            yield from _equations(*map(ast.unparse, node.values))
        elif isinstance(node, ast.Compare):
            yield from (link for link in links(ast.unparse(node)) if link.relation == "==")


def identity(formula: str, *given: str, positive: str = "", vectors: str = "", **let: Any) -> Check:
    """`a == b` is defined and true for all values that satisfy `given`.

    The right side of a given equation replaces its left. `positive` and `vectors` list names.
    """
    return Identity(formula, given, let, vectors, positive)

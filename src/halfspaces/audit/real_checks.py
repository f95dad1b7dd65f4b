"""Checks for all real values: an inequality by z3, and an identity by sympy where it is defined."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from halfspaces.audit.evidence import Check, Context, Outcome
from halfspaces.audit.notation import Undecided
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED, Point, assignments
from halfspaces.audit.solver import UNDER_HYPOTHESES, Premises, ask, counterexample, require_possible, where
from halfspaces.errors import InputError
from halfspaces.proof.defined import defined
from halfspaces.proof.plain import plain, short
from halfspaces.proof.reader import at
from halfspaces.proof.terms import VECTOR, Term, conjunction, conjuncts, core, free, number


@dataclass(eq=False)
class Inequality(Check):
    grade, tool = "proved", "z3"

    def premises(self, context: Context) -> dict[str, Term]:
        return {fact: self.notation(context).fact(fact) for fact in self.given}

    def goal(self, context: Context) -> tuple[Term, Premises]:
        statement = self.notation(context).fact(self.formula)
        premises = self.grounds(context, statement)
        require_possible(premises.all, "the premises", premises.steps)
        return statement, premises

    def question(self, context: Context) -> str:
        """The one that decides it, in SMT-LIB."""
        statement, premises = self.goal(context)
        return premises.show(where(statement))[0].smt2

    def decide(self, context: Context) -> Outcome:
        statement, premises = self.goal(context)
        found, under = premises.show(where(statement))
        if found.status == "unsat":
            return Outcome(HOLDS, self.covered(statement, premises) + under)
        if found.status == "unknown":
            return Outcome(INCONCLUSIVE, f"z3 gave up within {premises.steps:,} steps")
        otherwise = "z3 cannot derive it: it knows only a few facts about exp, log, sin and the like"
        return self.refute(statement, premises, otherwise)

    def covered(self, statement: Term, premises: Premises) -> str:
        has_vectors = any(name.sort == VECTOR for name in free(statement))
        everything = "all vectors in any dimension" if has_vectors else "all real values"
        return everything + (" that meet the premises" if premises.given else "")

    def refute(self, statement: Term, premises: Premises, otherwise: str) -> Outcome:
        if (point := counterexample(premises.all, statement, premises.steps)) is None:
            _require_defined(statement, premises)
            return Outcome(INCONCLUSIVE, otherwise)
        own = free(conjunction([statement, *premises.given]))
        shown = dict(
            sorted((plain(term), float(value)) for term, value in point.items() if free(term) <= own)
        )
        if premises.unread:
            return Outcome(
                INCONCLUSIVE, f"it fails at {assignments(shown)}, where {short(premises.unread)} is unknown"
            )
        return Outcome(REFUTED, "it has a counterexample", Point(at=shown, formula=self.formula))

    def slack(self, context: Context, outcome: Outcome) -> Point | None:
        """The largest factor, found by bisection, by which z3 can still part the sides."""
        statement, premises = self.goal(context)
        facts = premises.all if UNDER_HYPOTHESES in outcome.scope else premises.given

        def answer(ratio: float) -> str:
            stretched = where(statement, ratio=number(Fraction(str(ratio))))
            return ask(facts, stretched, steps=context.effort.solver_steps // 100).status

        low, high = 1.001, 1000.0
        if (first := answer(low)) != "unsat":
            return Point(ratio=1) if first == "sat" else None
        if answer(high) == "unsat":  # such as a comparison with zero
            return None
        while high > 1.01 * low:
            middle = float(f"{(low * high) ** 0.5:.4g}")
            low, high = (middle, high) if answer(middle) == "unsat" else (low, middle)
        return Point(ratio=low)


def _require_defined(statement: Term, premises: Premises) -> str:
    """Returns the words for the claim's hypotheses, if it took them."""
    answers = {need: premises.show(need) for need in conjuncts(defined(statement))}
    if need := next((need for need, (found, _) in answers.items() if found.status != "unsat"), None):
        raise Undecided(f"it is defined only where {short(need)}, which the premises do not show")
    return max((under for _, under in answers.values()), default="")


@dataclass(eq=False)
class Identity(Inequality):
    positive: str = ""
    grade, tool = "proved", "sympy"

    def premises(self, context: Context) -> dict[str, Term]:
        read = self.notation(context)
        signs = {f"{name} > 0": at("a > 0", core(read.name(name))) for name in self.positive.split()}
        return super().premises(context) | signs

    def decide(self, context: Context) -> Outcome:
        from halfspaces.audit.algebra import expanded, is_zero, to_sympy

        if any(link.op != "==" for link in self.notation(context).links(self.formula)):
            raise InputError(f"an identity takes only equations, unlike {self.formula!r}; use inequality()")
        statement, premises = self.goal(context)
        under = _require_defined(statement, premises)

        def sides(facts: Term) -> list[list[Any]]:
            equations = (fact.args for fact in conjuncts(facts) if fact.op == "==")
            return [[to_sympy(side, {}, self.positive.split()) for side in both] for both in equations]

        rules = [(left, right) for left, right in sides(conjunction(premises.given)) if left.free_symbols]
        gaps = [expanded(left - right, rules) for left, right in sides(statement)]
        if (gap := next((gap for gap in gaps if not is_zero(gap)), None)) is None:
            return Outcome(HOLDS, self.covered(statement, premises) + under)
        found, under = premises.show(where(statement), share=10)  # z3 can use premises that are no rules
        if found.status == "unsat":
            return Outcome(HOLDS, f"{self.covered(statement, premises)}{under}, by z3")
        return self.refute(statement, premises, f"sympy could not reduce {short(str(gap))} to zero")

    def slack(self, context: Context, outcome: Outcome) -> Point | None:
        return Point(ratio=1)


def inequality(formula: str, *given: str, vectors: str = "", **let: object) -> Check:
    """The formula is defined and true for all real values that satisfy `given`, and some values may."""
    return Inequality(formula, given, let, vectors=vectors)


def identity(formula: str, *given: str, positive: str = "", vectors: str = "", **let: object) -> Check:
    """`a == b` is defined and true for all values that satisfy `given`.

    The right side of a given equation replaces its left. `positive` and `vectors` list names.
    """
    return Identity(formula, given, let, positive, vectors=vectors)

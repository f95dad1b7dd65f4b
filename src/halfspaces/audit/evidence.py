"""What a check is, and what it reports."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from halfspaces.audit.notation import Names, Notation, Undecided, require_statements
from halfspaces.audit.record import (
    INCONCLUSIVE,
    REFUTED,
    Description,
    Grade,
    Point,
    Verdict,
    together,
    weakest,
)
from halfspaces.audit.settings import Effort
from halfspaces.audit.solver import Premises, require_possible
from halfspaces.errors import InputError
from halfspaces.proof.terms import Term, conjunction, free

#: Every binomial interval spends this fixed part of the audit's error rate, so a new claim changes no other.
MAX_INTERVALS = 10_000


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    #: Exactly what was covered, or why nothing was decided.
    scope: str
    witness: Point | None = None
    #: One row for each point at which a value was set against a bound.
    points: list[Point] = field(default_factory=list)


@dataclass(frozen=True)
class Context:
    """What a check may draw on. A false variant is the same context with other constants."""

    claim: str
    seed: int
    effort: Effort
    constants: Names = field(default_factory=dict)
    parameters: Names = field(default_factory=dict)
    #: The claim's hypotheses and its domain.
    hypotheses: tuple[str, ...] = ()
    #: What a theorem's setting says of plain numbers.
    setting: Sequence[Term] = ()
    #: Whatever else it says, as of means, with the names in each formula. A counterexample might break one.
    unseen: Mapping[str, set[str]] = field(default_factory=dict)
    #: The formula that gives each of its abbreviations a meaning.
    definitions: Mapping[str, str] = field(default_factory=dict)
    #: A false variant may alter the hypotheses, so its points need not meet them.
    is_variant: bool = False
    #: How often sampling may start again with more trials, if its interval straddles the bound.
    retries: int = 2
    #: Counts of successes, by experiment. Variants reuse them, and each is one interval spent.
    counts: dict[Any, tuple[int, int]] = field(default_factory=dict)

    @property
    def facts(self) -> list[str | Term]:
        return [*self.setting, *self.hypotheses]

    def require_a_case(self, vectors: str) -> None:
        """A claim whose hypotheses nothing meets is true, but says nothing."""
        facts, read = [], Notation(self.constants, vectors)
        for hypothesis in self.facts:
            with suppress(Undecided, InputError):  # it needs a name that only a check defines
                facts.append(read.fact(hypothesis))
        require_possible(facts, "the claim's hypotheses", self.effort.solver_steps)

    def varied(self, changes: Names) -> "Context":
        return replace(self, constants={**self.constants, **changes})


@dataclass(eq=False)
class Check:
    """A formula, the hypotheses under which it is claimed, and what its names stand for."""

    formula: str
    given: tuple[str, ...] = ()
    let: Names = field(default_factory=dict)
    vectors: str = field(default="", kw_only=True)

    grade: ClassVar[Grade]
    tool: ClassVar[str]

    def __post_init__(self) -> None:
        require_statements(*filter(None, [self.formula]), *self.given)

    def run(self, context: Context) -> Outcome:
        try:
            if not context.is_variant:
                context.require_a_case(self.vectors)
            outcome = self.decide(context)
        except Undecided as reason:
            outcome = Outcome(INCONCLUSIVE, str(reason))
        if outcome.verdict == INCONCLUSIVE and context.is_variant and context.definitions:
            # No exact point may meet a definition such as h == exp(-a), and a variant's points need not.
            freely = self.run(replace(context, definitions={}))
            return freely if freely.verdict == REFUTED else outcome
        return outcome

    def decide(self, context: Context) -> Outcome:
        raise NotImplementedError

    def notation(self, context: Context) -> Notation:
        return Notation({**context.constants, **self.let}, self.vectors)

    def premises(self, context: Context) -> dict[str, Term]:
        """What the check takes for granted, in words and as terms."""
        return {}

    def grounds(self, context: Context, goal: Term) -> Premises:
        given, read, facts, unread = [*self.premises(context).values()], self.notation(context), [], None
        for hypothesis in context.facts:
            try:
                facts.append(read.fact(hypothesis))
            except Undecided:
                unread = hypothesis
        linked, unseen = free(conjunction([goal, *given])), dict(context.unseen)
        names = sorted(each.label for each in linked)
        for name in (name for name in names if name in context.definitions):
            try:
                facts.append(read.fact(context.definitions[name]))
                names += sorted({each.label for each in free(facts[-1])} - {*names})
            except (InputError, Undecided):
                unseen[context.definitions[name]] = {name}
        for _ in facts:
            linked = linked.union(*(free(fact) for fact in facts if free(fact) & linked))
        hypotheses = [fact for fact in facts if free(fact) & linked]
        if not context.is_variant:
            hypotheses += [fact for fact in facts if not free(fact)]
            unread = next((text for text in unseen if unseen[text] & {x.label for x in linked}), unread)
        return Premises(given, hypotheses, unread, context.effort.solver_steps)

    def parts(self) -> list["Check"]:
        return [self]

    def slack(self, context: Context, outcome: Outcome) -> Point | None:
        """How much room a check that holds has: the `ratio` of its two sides where they come nearest."""
        rooms = [
            point.model_copy(update={"ratio": float(f"{max(sides) / min(sides):.6g}"), "verdict": None})
            for point in outcome.points
            if min(sides := (point.value or 0, point.bound or 0)) > 0
        ]
        return _tightest(rooms)

    def describe(self) -> Description:
        where = {name: _shown(meaning) for name, meaning in self.let.items()}
        return Description(
            grade=self.grade, tool=self.tool, formula=self.formula, given=list(self.given), where=where
        )


def _tightest(rooms: list[Point]) -> Point | None:
    return min(rooms, key=lambda room: room.ratio or 0, default=None)


def _shown(meaning: Any) -> str:
    function = getattr(meaning, "func", meaning)  # looks through functools.partial
    return f"{function.__module__}.{function.__name__}" if callable(meaning) else str(meaning)


@dataclass(eq=False)
class Conjunction(Check):
    checks: tuple[Check, ...] = ()

    def parts(self) -> list[Check]:
        return [part for check in self.checks for part in check.parts()]

    def run(self, context: Context) -> Outcome:
        outcomes = [part.run(context) for part in self.checks]
        verdict = together(outcome.verdict for outcome in outcomes)
        deciding = [outcome for outcome in outcomes if outcome.verdict == verdict]
        scope = "; ".join(dict.fromkeys(outcome.scope for outcome in deciding))
        return Outcome(verdict, scope, deciding[0].witness, [p for o in outcomes for p in o.points])

    def slack(self, context: Context, outcome: Outcome) -> Point | None:
        return _tightest([slack for part in self.checks if (slack := part.slack(context, outcome))])

    def describe(self) -> Description:
        parts = [part.describe() for part in self.checks]
        return Description(
            grade=weakest(part.grade for part in parts),
            tool=", ".join(dict.fromkeys(part.tool for part in parts)),
            formula="; ".join(part.formula for part in parts if part.formula),
            given=list(dict.fromkeys(fact for part in parts for fact in part.given)),
            where={name: meaning for part in parts for name, meaning in part.where.items()},
        )


def all_of(first: Check, *others: Check) -> Check:
    """Several checks as one. It is as strong as the weakest."""
    return Conjunction("", checks=(first, *others))

"""Checks at stated points: by an exact formula, or by Monte-Carlo with an exact binomial interval."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

from halfspaces.audit.evidence import MAX_INTERVALS, Check, Context, Outcome
from halfspaces.audit.notation import Names, Notation, Undecided
from halfspaces.audit.points import ROUNDING, UNSURE, AtPoint
from halfspaces.audit.record import HOLDS, INCONCLUSIVE, REFUTED, Point, Verdict, together
from halfspaces.audit.solver import ask
from halfspaces.errors import InputError
from halfspaces.proof.balls import RELATIONS
from halfspaces.proof.terms import core

MORE_TRIALS = 4  # the factor by which sampling grows when it starts again


def grid(**axes: Iterable[Any]) -> list[Names]:
    """Every combination of the values. A value is a number or a formula, which may use the others."""
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def rounded(value: Any) -> Any:
    """A value for a record: plain Python, and without the digits that differ between machines."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [*map(rounded, value)]
    return value if isinstance(value, int | str) else float(f"{float(value):.12g}")


def bounds_on(name: str, formula: str, scope: AtPoint) -> list[tuple[str, Any]]:
    """The relation and the bound of each comparison in the formula, as if `name` stood on the left."""
    bounds, read = [], Notation({})
    for link in read.links(formula):
        if read(name) not in link.args:
            raise InputError(f"each comparison in {formula!r} must have {name!r} alone on one side")
        (left, right), flipped = link.args, link.op.translate(str.maketrans("<>", "><"))
        relation, bound = (link.op, right) if left is read(name) else (flipped, left)
        if math.isnan(value := scope.value(scope.fact(core(bound)))):
            raise Undecided(f"the bound on {name} is not a number")
        bounds.append((relation, value))
    return bounds


def against(value: float, bounds: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two bounds, a broken one or else the nearer."""
    ranked = [(RELATIONS[each](value, bound), abs(value - bound), each, bound) for each, bound in bounds]
    *_, relation, bound = min(ranked)
    return {"value": rounded(value), "relation": relation, "bound": rounded(bound)}


@dataclass(eq=False)
class AtPoints(Check):
    at: Sequence[Names] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(isinstance(point, Mapping) for point in self.at):
            raise InputError("`at` must be a list of points, such as grid(d=[2, 3]) or [{'d': 2}]")

    def scope(self, context: Context, point: Names) -> AtPoint:
        def rng() -> Any:
            from halfspaces.stats.seeds import generator

            return generator(context.seed, context.claim, *sorted(point.items()))

        effort = {"samples": context.effort.samples, "runs": context.effort.runs, "rng": rng}
        return AtPoint({**effort, **context.parameters, **context.constants, **self.let, **point})

    def row(self, context: Context, point: Names) -> dict[str, Any]:
        """The verdict at one point, and the numbers behind it."""
        raise NotImplementedError

    def admits(self, context: Context, point: Names) -> bool:
        """Whether the point meets the hypotheses. Those with a name that it lacks need only be possible."""
        scope, open_facts = self.scope(context, point), []
        inexact = [name for name, each in scope.names.items() if callable(each) or isinstance(each, float)]
        read = Notation({**scope.names, **{name: partial(scope.exactly, name) for name in inexact}})
        try:
            for fact in context.setting if context.is_variant else context.facts:
                try:
                    if not scope.holds(fact):
                        return False
                except InputError:
                    with suppress(InputError, Undecided):
                        open_facts.append(read.fact(fact))
            return not open_facts or ask(open_facts, steps=context.effort.solver_steps).status != "unsat"
        except (ArithmeticError, ValueError, Undecided):
            return False

    def covered(self) -> str:
        axes = {name: dict.fromkeys(str(p[name]) for p in self.at if name in p) for name in self.at[0]}
        listed = "; ".join(f"{name} = {', '.join(values)}" for name, values in axes.items())
        return f"{len(self.at)} points: {listed}" if len(self.at) > 1 else listed or "one case"

    def decide(self, context: Context) -> Outcome:
        if not self.at:
            raise Undecided("no points")
        rows = []
        for point in self.at:
            scope = self.scope(context, point)
            try:
                if broken := next((fact for fact in self.given if not scope.holds(fact)), None):
                    return Outcome(INCONCLUSIVE, f"the point {point} is outside the hypothesis {broken}")
                row = self.row(context, point)
            except InputError:
                raise
            except (ArithmeticError, ValueError, Undecided) as error:  # such as 1/0 or log(0)
                return Outcome(INCONCLUSIVE, f"at {point}: {error}")
            if row["verdict"] == REFUTED and not self.admits(context, point):
                return Outcome(INCONCLUSIVE, f"it fails at {point}, which is outside the claim's hypotheses")
            if row["verdict"] == REFUTED:
                context = replace(context, retries=0)  # one witness is enough
            rows.append(Point(at={name: rounded(scope[name]) for name in point}, **row))
        verdict = together(row.verdict or INCONCLUSIVE for row in rows)
        failed = (row.model_copy(update={"verdict": None}) for row in rows if row.verdict == REFUTED)
        covered = self.covered()
        if verdict == INCONCLUSIVE:
            covered = f"too few samples at {covered}"
        return Outcome(verdict, covered, next(failed, None), [row for row in rows if row.bound is not None])


@dataclass(eq=False)
class Computation(AtPoints):
    grade, tool = "computed", "floating point"

    def row(self, context: Context, point: Names) -> dict[str, Any]:
        scope = self.scope(context, point)
        verdict = HOLDS if scope.holds(self.formula) else REFUTED
        if "value" in self.let:
            return {"verdict": verdict, **against(scope["value"], bounds_on("value", self.formula, scope))}
        found = {name: rounded(scope[name]) for name in self.let if name in scope.defined}
        return {"verdict": verdict, "values": found}


def computed(formula: str, *given: str, at: Sequence[Names] = ({},), **let: Any) -> Check:
    """The formula holds at each point, which must satisfy `given`."""
    return Computation(formula, given, let, at)


@dataclass(eq=False)
class Sampling(AtPoints):
    within: float = 0
    grade, tool = "sampled", "Monte-Carlo"

    def count(self, context: Context, point: Names) -> tuple[int, int]:
        scope, trial = self.scope(context, point), self.let["trial"]
        arguments = {name: scope[name] for name in scope.parameters(trial) if name != "rng"}
        key = (trial, repr(point), repr(arguments))
        if key not in context.counts:
            counts = Counter(trial(rng=scope["rng"], **arguments))
            if others := counts.keys() - {True, False}:
                raise InputError(f"a trial must give truth values, and not {others.pop()}")
            context.counts[key] = counts[True], counts.total()
        return context.counts[key]

    def row(self, context: Context, point: Names) -> dict[str, Any]:
        """More trials settle a near miss, so that the seed does not. Each try spends an interval."""
        row = self.one_try(context, point)
        if row["verdict"] != INCONCLUSIVE or not context.retries:
            return row
        more = {name: MORE_TRIALS * getattr(context.effort, name) for name in ("samples", "runs")}
        effort = context.effort.model_copy(update=more)
        return self.row(replace(context, effort=effort, retries=context.retries - 1), point)

    def one_try(self, context: Context, point: Names) -> dict[str, Any]:
        from halfspaces.stats.intervals import share

        successes, trials = self.count(context, point)
        if not trials:
            return {"verdict": INCONCLUSIVE}
        value, low, high = share(successes, trials, context.effort.error_rate / MAX_INTERVALS)
        scope = self.scope(context, point)
        bounds, verdicts = bounds_on("frequency", self.formula, scope), list[Verdict]()
        for relation, bound in bounds:
            # Plain floats: after one failure, the interval ends within rounding of 1.
            holds, allowance = RELATIONS[relation], self.within if "<" in relation else -self.within
            is_shown = holds(low - allowance, bound) and holds(high - allowance, bound)
            is_rounded_to_an_end = isinstance(bound, float) and bound in (low, high)
            if not (holds(low, bound) or holds(high, bound) or is_rounded_to_an_end):
                verdicts.append(REFUTED)
            elif (is_rounded_to_an_end and not allowance) or not is_shown:
                verdicts.append(INCONCLUSIVE)
        row = against(value, bounds)
        row |= {"low": rounded(low), "high": rounded(high), "successes": successes, "trials": trials}
        if "exact" in self.let:
            row["exact"] = rounded(scope["exact"])
            if not low * (1 - UNSURE) - ROUNDING <= scope["exact"] <= high * (1 + UNSURE):
                verdicts.append(REFUTED)
        return {"verdict": together(verdicts), **row, "seed": context.seed}

    def covered(self) -> str:
        covered = super().covered()
        if self.within:
            covered += f"; shown to within {self.within:g}"
        if "exact" in self.let:
            covered += "; set against the exact value"
        return covered


def sampled(
    formula: str,
    *given: str,
    trial: Callable[..., Iterable[Any]],
    at: Sequence[Names] = ({},),
    within: float = 0,
    **let: Any,
) -> Check:
    """The chance of success, called `frequency`, obeys the formula at each point.

    `trial(rng, ...)` returns independent truth values, such as `samples` or `runs` of them. The interval
    must also contain `exact`, if that is defined. Sampling can never confirm a bound that is tight: for
    those, `within` is the shortfall that the interval must rule out. It has no effect on refuting.
    """
    if any(link.op in ("==", "!=") for link in Notation({}).links(formula)):
        raise InputError(f"sampling cannot show {formula!r}; write p <= frequency <= p, with `within`")
    return Sampling(formula, given, {"trial": trial, **let}, at, within)

"""Checks a whole proof: its statement, each step's goals, and what it rests on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import NamedTuple

from halfspaces.errors import InputError
from halfspaces.proof import axioms, emptiness, failure, terms
from halfspaces.proof.arithmetic import Facts
from halfspaces.proof.defined import defined, passed_on, taken_as_bounded
from halfspaces.proof.failure import Failure
from halfspaces.proof.plain import short
from halfspaces.proof.rules import Goal, Line, Proof, is_defined, needs_others
from halfspaces.proof.slips import refuse_slips
from halfspaces.proof.sorts import REAL
from halfspaces.proof.statements import Argument, Axiom, Computation, Source, Step, hypotheses_of
from halfspaces.proof.terms import TRUE, Term, canonical, conjunction, conjuncts, core, implies


class Solved(NamedTuple):
    step: int
    formula: str
    smt2: str  # unsatisfiable, since the goal followed


@dataclass
class Checked:
    """What a proof came to. Axioms, certificates and assumptions include those under its lemmas."""

    axioms: list[str] = field(default_factory=list)
    certificates: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    lemmas: list[Argument] = field(default_factory=list)
    #: The unknown functions and laws that it takes to be bounded. That is a hypothesis, which its card shows.
    bounded: set[Term] = field(default_factory=set)
    #: What its steps and its lemmas' steps state. It is used only in the search for a contradiction.
    shown: list[Term] = field(default_factory=list)
    goals: list[Solved] = field(default_factory=list)
    failure: Failure | None = None

    @property
    def chained(self) -> bool:
        return self.failure is None

    def rest_on(self, other: "Checked") -> None:
        self.axioms = sorted({*self.axioms, *other.axioms})
        self.certificates = sorted({*self.certificates, *other.certificates})
        self.assumptions = list(dict.fromkeys([*self.assumptions, *other.assumptions]))
        self.lemmas = list(dict.fromkeys([*self.lemmas, *other.lemmas]))


_RESULTS: dict[object, Checked | None] = {}


def verify(argument: Argument) -> Checked:
    """Check a proof, and those of the lemmas under it. An unchanged one is checked only once."""
    key = (argument, argument.setting.notation, *hypotheses_of(argument), argument.shows, *argument.proof)
    if key not in _RESULTS:
        _RESULTS[key] = None  # under way
        try:
            _RESULTS[key] = _Kernel(argument).run()
        except BaseException:
            del _RESULTS[key]
            raise
    return _RESULTS[key] or Checked(failure=Failure(0, argument.title, "is used in its own proof"))


class _Kernel:
    def __init__(self, argument: Argument) -> None:
        self.argument, self.result = argument, Checked()
        self.number = 0  # of the present step
        self.rests_on: dict[Step, Checked] = {}

    def run(self) -> Checked:
        try:
            self.proof = Proof(self.argument)
            self.check_statement()
            for step in self.argument.proof:
                self.number += 1
                self.check_step(step)
            self.check_end()
            self.number = 0
            self.check_that_it_says_something()
        except Failure as found:
            self.result.failure = found
        except InputError as error:
            self.result.failure = Failure(self.number, "it", f"is refused, since {str(error).rstrip('.')}")
        except RecursionError:
            self.result.failure = Failure(self.number, "it", "is refused, since it is nested too deeply")
        return self.result

    def check_statement(self) -> None:
        statement, known, words = self.proof.statement, list[Term](), list[str]()
        refuse_slips(statement, self.proof.read, self.argument.is_claim)
        for text, hypothesis in sorted(statement.hypotheses.items(), key=lambda item: needs_others(item[1])):
            facts = Facts(_with_definedness(*known), [], frozenset())
            self.show(is_defined(hypothesis, short(text)), facts, words)
            known, words = [*known, core(hypothesis)], [*words, text]
        self.result.bounded = taken_as_bounded(conjunction(map(core, statement.parts)))
        status = emptiness.status_of(_with_definedness(self.proof.hypotheses))
        if status != "sat":
            reason = "contradict each other" if status == "unsat" else "may contradict each other: z3 gave up"
            raise Failure(0, "its hypotheses", reason, words)

    def check_step(self, step: Step) -> None:
        cited = [*map(self.proof.earlier, step.by)]
        line = self.proof.add(step)
        self.rests_on[step] = self.grounds(step, line)
        standing = [*_with_definedness(self.proof.hypotheses), *conjuncts(line.condition)]
        facts = Facts(standing, [*map(_fact, cited)], self.proof.fixed)
        numbers = [self.argument.proof.index(each) + 1 for each in step.by]
        words = [*hypotheses_of(self.argument), *step.supposing]
        words += [f"({number}) {each.words}" for number, each in zip(numbers, cited, strict=True)]
        for goal in line.goals:
            # A point refutes no comparison of means, and it may break an assumption.
            self.show(goal, facts, words, step.rule != "average" and not self.rests_on[step].assumptions)
            self.result.bounded |= taken_as_bounded(core(goal.forms[0]))
        self.result.bounded |= taken_as_bounded(core(line.formula))

    def check_end(self) -> None:
        last = self.proof.lines[self.argument.proof[-1]] if self.argument.proof else None
        stated = canonical(self.proof.statement.conclusion)
        if last is None or canonical(last.formula) is not stated or last.condition is not TRUE:
            raise Failure(self.number, short(self.argument.shows), "is not the last step of the proof")
        self.result.rest_on(self.rests_on[self.argument.proof[-1]])

    def check_that_it_says_something(self) -> None:
        """What the proof has shown may bring out a contradiction that the hypotheses alone did not."""
        hypotheses, statement = _with_definedness(self.proof.hypotheses), self.proof.statement
        self.result.shown = [*self.shown()]
        reason = "contradict each other, as its own steps or the axioms show"
        if hypotheses:
            self.refuse_if_ruled_out([hypotheses], "its hypotheses", reason)
        if not self.argument.is_claim:
            return
        if domain := emptiness.empty_domain(statement.parts, hypotheses):
            raise Failure(0, short(domain), "has no values")
        cases = [*emptiness.conditions_of(core(statement.conclusion), hypotheses)]
        if cases and all(cases):
            cases = [_with_definedness(*hypotheses, *case) for case in cases]
            self.refuse_if_ruled_out(cases, "its conclusion", "has conditions that nothing meets")
        premises = [part.args[0] for part in conjuncts(statement.conclusion) if part.op == "implies"]
        conditions = conjunction([self.proof.hypotheses, *map(core, premises)])
        if pole := emptiness.pole_in(conditions, self.result.bounded):
            reason = f"make a function unbounded where {short(pole)} nears 0, but its means need a bound"
            raise Failure(0, "its hypotheses", reason)

    def refuse_if_ruled_out(self, cases: list[list[Term]], part: str, reason: str) -> None:
        if all(self.rules_out(case, self.result.bounded) for case in cases):
            names = terms.in_order(self.result.bounded & terms.free_in(self.proof.statement.parts))
            if not all(self.rules_out(case, set()) for case in cases):
                reason += f", since its means take {' and '.join(name.label for name in names)} to be bounded"
            raise Failure(0, part, reason)

    def rules_out(self, conditions: list[Term], bounded: set[Term]) -> bool:
        if emptiness.are_plainly_met(conditions):
            return False
        if emptiness.contradict(conditions, self.result.shown):
            return True
        if not self.argument.is_claim:
            return False
        general = [_for_all_numbers(fact, self.proof.fixed) for fact in self.result.shown]
        return emptiness.contradict_at_extremes(conditions, general, bounded)

    def shown(self) -> Iterator[Term]:
        """What the steps state, but for the many that hold only of a reachable state."""
        for step, line in self.proof.lines.items():
            if not self.rests_on[step].assumptions and all(each.op != "reachable" for each in line.supposed):
                yield implies(line.condition, core(line.formula))
                if line.supposed and step.rule != "have":  # its rule needs the goals, and no supposition
                    yield implies(conjunction(core(goal.forms[0]) for goal in line.goals), core(line.formula))
                if isinstance(step.source, Argument):
                    yield from (implies(line.condition, fact) for fact in _shown_in(step.source, line))

    def show(self, goal: Goal, facts: Facts, words: list[str], can_refute: bool = False) -> None:
        gaps = []
        for form in goal.forms:
            facts.solved = []
            if not (gap := facts.gap_in(form, goal.using)):
                self.result.goals += [Solved(self.number, goal.words, smt2) for smt2 in facts.solved]
                return
            gaps.append(gap)
        reason = "does not follow" if gaps[0].found.status == "sat" else "was not shown, since z3 gave up"
        example = failure.counterexample(gaps[0], facts.standing) if can_refute else {}
        part = failure.part_of(goal.forms[0], goal.words, gaps[0])
        raise Failure(self.number, part, reason, words, example, gaps[0].found.smt2)

    def grounds(self, step: Step, line: Line) -> Checked:
        """What a step rests on."""
        grounds, source = Checked(), step.source
        if step.rule == "assume":
            grounds.assumptions = [" ⟹ ".join([*step.supposing, step.formula])]
        elif source:
            theirs = self.result if isinstance(source, Step) else self.trust_in(source)
            self.result.bounded |= passed_on(theirs.bounded, line.values)
            grounds.rest_on(self.rests_on[source] if isinstance(source, Step) else theirs)
        for earlier in step.by:
            grounds.rest_on(self.rests_on[earlier])
        return grounds

    def trust_in(self, source: Source) -> Checked:
        """Only the listed axioms and computations are trusted. Any other is an assumption."""
        if not isinstance(source, Axiom | Computation):
            if failed := verify(source).failure:
                raise Failure(self.number, source.title, f"is not proved ({failed})")
            return replace(verify(source), lemmas=[source])
        if isinstance(source, Computation) and not source.verify():
            raise Failure(self.number, source.title, "was not confirmed by its computation")
        if any(source is axiom for axiom in axioms.ALL):
            return Checked(axioms=[source.title])
        if isinstance(source, Computation) and type(source) in map(resolve_name, axioms.COMPUTATIONS):
            return Checked(certificates=[source.title])
        return Checked(assumptions=[f"{source.title}: " + " ⟹ ".join([*hypotheses_of(source), source.shows])])


def _with_definedness(*facts: Term) -> list[Term]:
    whole = conjunction(facts)
    return conjuncts(conjunction([whole, defined(whole)]))


def _shown_in(lemma: Argument, line: Line) -> Iterator[Term]:
    """The short steps of a lemma, at the values that it is applied to. Its other functions are not ours."""
    room = emptiness.SHORT
    for fact in verify(lemma).shown:
        if fact.size <= room and not any(name.sort.of for name in terms.free(fact) - line.values.keys()):
            room -= fact.size
            with suppress(InputError):  # a function there may not take the arguments that the step gave it
                yield core(terms.substitute(fact, line.values))


def _for_all_numbers(fact: Term, fixed: frozenset[Term]) -> Term:
    for name in terms.in_order(terms.free(fact) - fixed):
        if REAL.admits(name.sort):
            fact = terms.for_all((name,), terms.SETS["reals" if name.sort == REAL else "integers"], fact)
    return fact


def _fact(line: Line) -> Term:
    return implies(line.condition, conjunction(_with_definedness(core(line.formula))))

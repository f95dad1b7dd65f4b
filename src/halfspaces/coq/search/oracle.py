"""Asks z3 which facts contradict each other. Its answers only steer the search."""

import time
from collections.abc import Callable, Sequence

import z3
from flint import fmpq

from halfspaces.coq.search.facts import Decided, Fact, Joined, Literal, Monomial

#: A method of z3, and how many steps it may take. "linear" takes each monomial for an unknown of its own,
#: and "learned" also knows the conflicts that it has been taught.
Attempts = Sequence[tuple[str, int]]
LINEAR = (("learned", 20_000_000),)
PLAIN = (("linear", 2_000_000),)
#: From the briefest nonlinear attempts to the longest. The two methods are good at different questions.
GLANCE = (("qfnra-nlsat", 20_000),)
BRIEF = (("smt", 20_000), ("qfnra-nlsat", 50_000))
FIRST = (("smt", 30_000), ("qfnra-nlsat", 300_000), ("smt", 150_000))
THOROUGH = (("qfnra-nlsat", 3_000_000), ("smt", 3_000_000))
LAST_RESORT_SECONDS = 60
STEPS_PER_MS = 50  # z3 does not count all of its arithmetic, so it is stopped if it is slower than this


class Satisfiable(Exception):
    """There is nothing to refute."""


class OutOfEffort(Exception):
    """The search has used up its steps or its time."""


class Oracle:
    def __init__(self) -> None:
        self.context = z3.Context()  # a fresh one, so that no earlier search sways it
        self.parsed: dict[tuple[Fact, bool], z3.BoolRef] = {}
        self.solvers: dict[tuple[str, int], z3.Solver] = {}
        self.lemmas: list[z3.BoolRef] = []
        self.satisfiable: list[frozenset[Fact]] = []
        self.deadline = time.monotonic() + LAST_RESORT_SECONDS

    def core(self, facts: Sequence[Fact], attempts: Attempts) -> list[Fact] | None:
        """Some of the facts that contradict each other, or None if z3 cannot tell. May raise Satisfiable."""
        if any(map(frozenset(facts).issubset, self.satisfiable)):
            raise Satisfiable
        for method, steps in attempts:
            if time.monotonic() > self.deadline:
                raise OutOfEffort
            linear, solver = method in ("linear", "learned"), self.solver(method, steps)
            assumptions = self.parse(facts, linear)
            array = (z3.Ast * len(facts))(*(assumption.ast for assumption in assumptions))
            # `solver.check` would spend longer on converting its arguments than z3 on most questions.
            status = z3.Z3_solver_check_assumptions(self.context.ref(), solver.solver, len(facts), array)
            if status == z3.Z3_L_FALSE:
                needed = {assumption.ast.value for assumption in solver.unsat_core()}
                return [f for f, a in zip(facts, assumptions, strict=True) if a.ast.value in needed]
            if status == z3.Z3_L_TRUE and not linear:
                self.satisfiable.append(frozenset(facts))
                raise Satisfiable
        return None

    def suspects(self, facts: Sequence[Fact], attempts: Attempts) -> list[Fact] | None:
        """As `core`, for facts that may well be satisfiable."""
        try:
            return self.core(facts, attempts)
        except Satisfiable:
            return None

    def shrink(self, facts: Sequence[Fact], doubtful: Sequence[Fact], attempts: Attempts) -> list[Fact]:
        """Leaves out each doubtful fact in turn, if the others still contradict each other."""
        for fact in doubtful:
            if fact in facts:
                facts = self.suspects([other for other in facts if other != fact], attempts) or facts
        return list(facts)

    def learn(self, conflict: Sequence[Fact]) -> None:
        self.lemmas.append(z3.Not(z3.And(self.parse(conflict, linear=True))))
        self.solver(*LINEAR[0]).add(self.lemmas[-1])

    def model(self) -> Callable[[Literal | Decided], fmpq] | None:
        """The value of a polynomial or of an atom in the model of the last LINEAR question."""
        try:
            model = self.solver(*LINEAR[0]).model()
        except z3.Z3Exception:
            return None
        values = {"": fmpq(1)}
        for unknown in model.decls():
            entry = model.get_interp(unknown)
            values[unknown.name()] = fmpq(entry.as_string() if z3.is_real(entry) else int(z3.is_true(entry)))

        def value(fact: Literal | Decided) -> fmpq:
            if isinstance(fact, Decided):
                return fmpq(int(values.get(f"atom{fact.atom}", 0) == int(fact.value)))
            return sum((c * values.get("".join(_names(m)), 0) for m, c in fact.terms.items()), fmpq(0))

        return value

    def solver(self, method: str, steps: int) -> z3.Solver:
        """Each is used again and again, since facts are only ever passed as assumptions."""
        if (method, steps) not in self.solvers:
            if method == "learned":
                solver = z3.SimpleSolver(self.context)
                solver.add(self.lemmas)
            else:
                solver = z3.Tactic("smt" if method == "linear" else method, self.context).solver()
            solver.set(rlimit=steps, timeout=min(steps // STEPS_PER_MS, 8000), unsat_core=True, ctrl_c=False)
            self.solvers[method, steps] = solver
        return self.solvers[method, steps]

    def parse(self, facts: Sequence[Fact], linear: bool) -> list[z3.BoolRef]:
        if new := [fact for fact in facts if (fact, linear) not in self.parsed]:
            sorts: dict[str, str] = {}
            assertions = [f"(assert {_smt2(fact, linear, sorts)})" for fact in new]
            text = "".join([*(f"(declare-const {name} {sort})" for name, sort in sorts.items()), *assertions])
            for fact, parsed in zip(new, z3.parse_smt2_string(text, ctx=self.context), strict=True):
                self.parsed[fact, linear] = parsed
        return [self.parsed[fact, linear] for fact in facts]


def _names(monomial: Monomial) -> list[str]:
    return [f"x{x}" for x in monomial]


def _smt2(fact: Fact, linear: bool, sorts: dict[str, str]) -> str:
    match fact:
        case Joined(by, left, right):
            return f"({by} {_smt2(left, linear, sorts)} {_smt2(right, linear, sorts)})"
        case Decided(atom, value):
            sorts[name := f"atom{atom}"] = "Bool"
            return name if value else f"(not {name})"
    assert isinstance(fact, Literal)
    summands = []
    for monomial, c in fact.terms.items():
        names = _names(monomial)
        names = ["".join(names)] if linear and names else names
        sorts.update(dict.fromkeys(names, "Real"))
        size = f"(/ {abs(c.p)}.0 {c.q}.0)" if c.q != 1 else f"{abs(c.p)}.0"
        number = size if c > 0 else f"(- {size})"
        summands.append(f"(* {number} {' '.join(names)})" if names else number)
    return f"({fact.sign.value} (+ 0.0 {' '.join(summands)}) 0.0)"

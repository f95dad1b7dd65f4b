"""Runs z3 on a question in SMT-LIB."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

#: A method of z3, and how many steps it may take. Steps are counted, so a machine's speed does not matter.
Attempts = Sequence[tuple[str, int] | tuple[str, int, int]]
#: The two methods are good at different goals.
THOROUGH = (("smt", 30_000), ("qfnra-nlsat", 100_000), ("smt", 400_000), ("qfnra-nlsat", 1_000_000))
QUICK, BRIEF = THOROUGH[:1], THOROUGH[:2]
WHOLESALE = (("smt", 100_000),)  # for many goals at once
LAST_RESORT_MS = 120_000  # z3 does not count all of its arithmetic as steps
#: For a contradiction that may well not be there, so the last resort comes after these few milliseconds.
SEARCH = tuple((method, steps, 3000) for method, steps in BRIEF)
#: A temporary folder in which the jobs of one run share z3's answers, since many rest on the same lemmas.
ANSWERS: Path | None = None


class Answer(NamedTuple):
    status: str  # "sat", "unsat" or "unknown"
    #: With "sat", the value of each unknown number. An irrational one is rounded.
    model: dict[str, Fraction]


@cache
def solve(smt2: str, attempts: Attempts = THOROUGH) -> Answer:
    if ANSWERS is None:
        return _interruptibly(smt2, attempts)
    name = hashlib.sha256(f"{attempts} {smt2}".encode()).hexdigest()
    for status in ("unsat", "unknown"):  # these have no model, so a file's name says it all
        if (ANSWERS / f"{name}.{status}").exists():
            return Answer(status, {})
    answer = _interruptibly(smt2, attempts)
    (ANSWERS / f"{name}.{answer.status}").touch()
    return answer


def _interruptibly(smt2: str, attempts: Attempts) -> Answer:
    """In the main thread, z3 would take Ctrl-C for a reason to give up, or lose it in a destructor."""
    contexts: list[Any] = []
    remaining = list(attempts)
    with ThreadPoolExecutor(1) as thread:
        work = thread.submit(_ask_z3, smt2, remaining, contexts)
        try:
            return work.result()
        finally:
            while not work.done():
                remaining.clear()
                for context in contexts[:]:
                    context.interrupt()
                wait([work], timeout=0.01)


def _ask_z3(smt2: str, attempts: Attempts, contexts: list[Any]) -> Answer:
    import z3

    try:
        for method, steps, *ms in attempts:
            contexts[:] = [z3.Context()]  # a fresh one, so that no earlier goal sways it
            solver = z3.Tactic(method, contexts[0]).solver()
            solver.set(rlimit=steps, timeout=min([*ms, LAST_RESORT_MS]), ctrl_c=False)
            solver.from_string(smt2)
            if (status := str(solver.check())) == "unsat":
                return Answer(status, {})
            if status == "sat":
                model = solver.model()
                values = {name.name(): model[name] for name in model.decls() if name.arity() == 0}
                values |= {name: v.approx(30) for name, v in values.items() if z3.is_algebraic_value(v)}
                return Answer(status, {name: v.as_fraction() for name, v in values.items() if z3.is_real(v)})
        return Answer("unknown", {})
    finally:
        contexts.clear()

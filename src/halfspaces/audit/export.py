"""Writes the solver's goals as SMT-LIB, for another solver to check. A goal that follows is `unsat`."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from halfspaces.audit.chain import parts_of
from halfspaces.audit.claim import Claim
from halfspaces.audit.evidence import Context
from halfspaces.audit.notation import Undecided
from halfspaces.audit.real_checks import Inequality
from halfspaces.audit.theorem import Theorem
from halfspaces.proof.kernel import verify


def goals(claim: Claim, context: Context) -> Iterator[tuple[str, str, str]]:
    """Each goal's place, its words and its SMT-LIB. Other claims that a proof applies have their own."""
    if isinstance(claim, Theorem):
        for number, argument in enumerate([claim, *parts_of(claim)[0]]):
            place, checked = f"helper{number}." if number else "", verify(argument)
            for goal in checked.goals:
                yield f"{place}step{goal.step}", f"{argument.title}: {goal.formula}", goal.smt2
            if (failure := checked.failure) and failure.smt2:
                yield f"{place}step{failure.step}", f"{argument.title}: {failure}", failure.smt2
    for number, direct in enumerate(claim.conclusions, start=1):
        for check in direct.check.parts():
            if type(check) is Inequality:
                with suppress(Undecided):  # it cannot be put
                    yield f"check{number}", check.formula, check.question(context)


def file_pattern(name: str) -> str:
    """The names of a claim's files, with * for a goal's place."""
    return re.sub(r"[^\w-]+", "-", name.removesuffix(".py")).strip("-") + ".*.smt2"


def export(name: str, claim: Claim, context: Context, folder: Path) -> int:
    """Writes a file for each goal, and returns their number."""
    counts = Counter[str]()
    for place, words, smt2 in goals(claim, context):
        counts[place] += 1
        comment = " ".join(words.encode("ascii", "backslashreplace").decode().split())
        file = folder / file_pattern(name).replace("*", f"{place}.{counts[place]}")
        file.write_text(f"; {comment}\n{smt2}", "utf-8")
    return counts.total()

"""Gives a case to the kernel, and what the kernel accepts to the interpreter."""

import re
import traceback
from contextlib import suppress
from random import Random
from typing import NamedTuple

from halfspaces.audit import Lemma, Process, Setting, Source, Theorem, axioms
from halfspaces.errors import InputError

from .cases import generate
from .judge import judge, statements

PUBLIC = {kind.__name__: kind for kind in (Lemma, Process, Setting, Source, Theorem)} | {"axioms": axioms}
RULES = {
    "have": r"\.have\(",
    "average": r"\.average\(",
    "apply a lemma": r"\.apply\(helper\b",
    "apply a step": r"\.apply\(\w+_\d",
    **{name: rf"axioms\.{name}" for name in ("induction", "invariance", "ville", "fubini")},
    "suppose": r"\.suppose\(",
    "let": r"\.let\(",
}
FEATURES = {
    **{name: rf"\b{name}\(" for name in ("range", "uniform", "sample", "sum", "all", "any", "surely")},
    **{name: rf"\b{name}\(" for name in ("always", "ever", "first", "next")},
    **{name: rf"\b{name}\b" for name in ("reachable", "lambda", "constants", "functions", "predicates")},
    **{name: rf"\b{name}=" for name in ("laws", "real_laws", "vector_laws", "vector_functions")},
    "all integers or reals": r"in\s+(integers|reals)",
    "conditioning": r"\|",
    "odd spacing or letters": r"\S  |\\t|[^\x00-\x7f]",
}


class Outcome(NamedTuple):
    labels: list[str]
    accepted: bool
    evaluated: bool  # at some values that meet the hypotheses
    false: str  # a claim file that shows the kernel to be wrong
    crash: str  # one on which the kernel or the interpreter raises an unexpected error


def proved(text):
    """The names of the statements that the kernel accepts."""
    names = dict(PUBLIC)
    with suppress(InputError):
        exec(text, names)
    return [name for name, value in names.items() if isinstance(value, Lemma) and value.verify().chained]


def claim_file(text, remark):
    return f'"""{remark}"""\n\nfrom halfspaces.audit import {", ".join(PUBLIC)}\n\n{text}\n'


def trial(seed, number, only=None):
    case = generate(seed, number, only)
    labels = ["all cases", f"scheme: {case.scheme}", f"use: {case.use}"]
    labels += [f"rule: {name}" for name, pattern in RULES.items() if re.search(pattern, case.text)]
    labels += [f"feature: {name}" for name, pattern in FEATURES.items() if re.search(pattern, case.text)]
    labels += ["feature: clashing names"] * case.clashes + ["feature: slip or change"] * case.disturbed
    title = f"Case {number} of seed {seed}"
    try:
        accepted = proved(case.text)
        found = {name: judge(statements(case.text)[name], Random(number)) for name in accepted}
    except Exception:
        crash = claim_file(case.text, f"{title}:\n{traceback.format_exc(limit=-3)}")
        return Outcome(labels, False, False, "", crash)
    faults = [f"`{name}` is proved, but is {each.fault}" for name, each in found.items() if each.fault]
    false = claim_file(case.text, f"{title}: {faults[0]}.") if faults else ""
    evaluated = "claim" in found and bool(found["claim"].confirmed or found["claim"].fault)
    return Outcome(labels, "claim" in found, evaluated, false, "")


def trials(seed, only, numbers):
    return [trial(seed, number, only) for number in numbers]

"""A record as lines of text."""

import os
import re
import sys
from collections.abc import Iterator

from docutils.utils.math import tex2unichar

from halfspaces.audit.record import HOLDS, Record, assignments

SYMBOLS = tex2unichar.mathalpha | tex2unichar.mathbin | tex2unichar.mathrel | tex2unichar.mathord
SYMBOLS |= tex2unichar.mathopen | tex2unichar.mathclose | {"int": "∫", "sum": "Σ", "mid": "|"}
GROUP = r"\{([^{}]*)\}"
COLOURS = {"proved": 32, "conditional": 34, "tested": 33, "not shown": 35, "refuted": 31}  # ANSI's numbers


def without_tex(text: str) -> str:
    r"""Mathematics as a terminal can show it.

    >>> without_tex(r"So $\frac{1}{a + b} \le \sqrt{\pi}$.")
    'So 1/(a + b) ≤ √(π).'
    """
    return re.sub(r"\$([^$]+)\$", lambda found: _plain(found[1]), text)


def _plain(tex: str) -> str:
    def grouped(part: str) -> str:
        return part if re.fullmatch(r"[\w.']+|√?\([^()]*\)", part) else f"({part})"

    def fraction(found: re.Match[str]) -> str:
        quotient = f"{grouped(found[1])}/{grouped(found[2])}"
        is_a_factor = found.string.startswith(("·", " ×"), found.end())
        return f"({quotient})" if is_a_factor else quotient

    tex = re.sub(r"\\sqrt (\w)", r"\\sqrt{\1}", tex)
    tex = re.sub(r"\\hat (\w)", "\\1\N{COMBINING CIRCUMFLEX ACCENT}", tex)
    tex = re.sub(r"\\([a-zA-Z]+)", lambda name: SYMBOLS.get(name[1], name[0]), tex)
    tex = re.sub(r" *\\, *", "·", tex.replace(r"\|", "‖").replace(r"\{", "❴").replace(r"\}", "❵"))
    rules = {
        r"\\frac" + GROUP + GROUP: fraction,
        r"\\sqrt" + GROUP: lambda found: f"√({found[1]})",
        r"\\(?:text|math[a-z]+)" + GROUP: lambda found: found[1],
        r"([_^])" + GROUP: lambda found: found[1] + grouped(found[2]),
    }
    before = None
    while tex != before:
        before = tex
        for pattern, replacement in rules.items():
            tex = re.sub(pattern, replacement, tex)
    tex = re.sub(r"\\(sin|cos|tan|exp|ln|log|min|max|arc[a-z]+)", r"\1", tex)
    return " ".join(tex.translate(str.maketrans("❴❵", "{}")).split()).replace(" ,", ",")


def _verdict(record: Record, width: int = 0) -> str:
    """`holds` never stands alone."""
    text = (f"holds ({record.standing})" if record.verdict == HOLDS else record.verdict).ljust(width)
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\033[{COLOURS[record.standing]}m{text}\033[0m" if in_colour else text


def in_brief(record: Record, width: int) -> Iterator[str]:
    yield f"{record.id:{width}}  {_verdict(record, len('holds (conditional)'))}  {record.summary}"
    yield from (f"    {line}" for line in _problems(record))


def in_full(record: Record) -> Iterator[str]:
    yield f"{record.id}: {_verdict(record)}. {record.summary}"
    yield f"{record.title} ({record.citation}; {record.file})"
    words = record.explanation
    meanings = "; ".join(f"${each.tex}$ is {each.meaning}" for each in words.symbols if each.meaning)
    for text in (words.says, record.statement, meanings and f"In words, {meanings}.", words.idea):
        if text:
            yield f"\n{without_tex(text)}"
    yield from _argument(record)
    if record.conclusion.checks:
        yield "\nDirect checks"
        yield from _checks(record)
    if slack := record.slack:
        yield f"\nSlack: a factor of {slack.ratio:.5g}. {slack.in_words()}"
    for sharp in record.sharp_constants:
        where = f" at {assignments(sharp.tightest_at)}" if sharp.tightest_at else ""
        yield f"Sharp constant: {sharp.constant} = {sharp.stated_as} could be {sharp.best:.4g}{where}"
    for variant in record.false_variants:
        yield f"False variant, {variant.verdict}: {without_tex(variant.statement)}"
    if witness := record.witness:
        yield f"\nWitness: {witness.summary}\nReplay: {witness.replay}"
    if erratum := record.erratum:
        yield f"Repair ({erratum.repaired}): {without_tex(erratum.repair)}"
    yield from _problems(record)


def _problems(record: Record) -> Iterator[str]:
    for problem in record.problems:
        yield f"UNEXPECTED: {problem}"
        if (failure := record.proof.failure) and problem == failure.message:
            yield from (f"  fact: {fact}" for fact in failure.facts)


def _argument(record: Record) -> Iterator[str]:
    proof = record.proof
    if record.shows:
        yield "\nProof"
        for number, step in enumerate(record.steps, start=1):
            mark = "FAILS. " if proof.failure and proof.failure.step == number else ""
            yield f"{number:3}. {mark}{without_tex(step.statement)}"
    grounds = {
        "Uses": record.uses,
        "Helpers": [helper.title for helper in record.helpers],
        "Axioms": proof.axioms,
        "Certified computations": proof.certificates,
    }
    if replay := proof.coq:
        grounds["In Coq it rests on"] = [*replay.premises, *replay.computations, *replay.axioms]
    yield from (f"{label}: {'; '.join(names)}" for label, names in grounds.items() if names)
    if proof.assumptions:
        yield "\nAssumptions, which nothing establishes"
        yield from (f"  - {assumption}" for assumption in proof.assumptions)


def _checks(record: Record) -> Iterator[str]:
    below = record.witness and record.witness.summary
    for number, entry in enumerate(record.conclusion.checks, start=1):
        extent = ", a part of the claim" if entry.partial else ""
        yield f"{number:3}. [{entry.verdict}, {entry.tool}{extent}] {without_tex(entry.statement)}"
        if entry.formula:
            given = f"   given {', '.join(entry.given)}" if entry.given else ""
            yield f"       {entry.formula}{given}"
        notes = [entry.scope, *entry.gaps]
        if entry.slack and entry.slack.ratio:
            notes.append(f"slack {entry.slack.ratio:.4g}")
        if entry.verdict != HOLDS and entry.witness and entry.witness.in_words() != below:
            notes.append(entry.witness.in_words())
        yield f"       {'; '.join(notes)}"

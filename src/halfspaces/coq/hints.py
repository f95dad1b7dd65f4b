"""Keeps the certificates that took a search, so that a replay needs none. Coq trusts none of them.

Those for the shipped claims are in hints/, one to a line. Any other is kept in the user's cache.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from halfspaces.coq.project import HINTS, cache_folder
from halfspaces.coq.search.formulas import Formula
from halfspaces.proof.terms import Term
from halfspaces.runtime.fingerprint import checksum

LOG = logging.getLogger("halfspaces")
SHIPPED = HINTS / "shipped.jsonl"


class Hint(NamedTuple):
    #: Digests of a goal, and of the facts that it follows from.
    goal: str
    facts: list[str]
    certificate: str

    @property
    def line(self) -> str:
        return json.dumps(self, separators=(",", ":")) + "\n"


class Found(NamedTuple):
    facts: list[Term]
    certificate: str


#: The lines of the hints that have been used.
USED: set[str] = set()


@cache
def digest(term: Term) -> str:
    spelling = (term.op, str(term.label), term.sort, [*map(digest, (*term.binds, *term.args))])
    return checksum(repr(spelling).encode())[:10]


def _own_file() -> Path:
    return cache_folder() / "hints.jsonl"


def _read(file: Path) -> Iterator[Hint]:
    for line in file.read_bytes().splitlines() if file.is_file() else []:
        try:
            yield Hint(*json.loads(line))
        except (ValueError, TypeError):  # an interrupted run left half a line
            continue


@cache
def store() -> dict[str, list[Hint]]:
    store = defaultdict(list)
    for hint in (*_read(SHIPPED), *_read(_own_file())):
        store[hint.goal].append(hint)
    return store


def stored(goal: Term, facts: Mapping[Term, object]) -> Found | None:
    at_hand = {digest(fact): fact for fact in facts}
    for hint in store()[digest(goal)]:
        if all(each in at_hand for each in hint.facts):
            USED.add(hint.line)
            return Found([at_hand[each] for each in hint.facts], hint.certificate)
    return None


def searched(goal: Term, facts: Mapping[Term, Formula]) -> Found | None:
    from halfspaces.coq.search.prover import refute  # a replay needs neither z3 nor HiGHS

    if not (found := refute([*facts.values()])):
        return None
    digests = [*map(digest, facts)]
    hint = Hint(digest(goal), [digests[k] for k in found.used], found.certificate)
    store()[hint.goal].append(hint)
    try:
        _own_file().parent.mkdir(parents=True, exist_ok=True)
        with _own_file().open("a", encoding="ascii") as file:
            file.write(hint.line)
    except OSError as error:
        LOG.warning("A hint for Coq is not kept, since %s cannot be written: %s", _own_file(), error.strerror)
    return stored(goal, facts)

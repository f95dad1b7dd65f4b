"""Puts a fault into the kernel, one at a time, and counts the random cases that it takes to find it."""

import argparse
import sys
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple
from unittest.mock import patch

import z3  # noqa: F401 (once, and not in each process)

from halfspaces.audit import Setting
from halfspaces.proof import rules, terms
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.statements import statement_of

from .trial import trial


class Hole(NamedTuple):
    target: str  # in halfspaces.proof
    faulty: object
    #: A scheme and a seed with which it shows soon.
    scheme: str
    seed: int


def at_any_parameters(read, closed):
    names = {name: name.label for name in terms.in_order(terms.free(closed))}
    return terms.substitute(closed, read.in_setting.values(names, [closed]))


def at_any_templates(proof, axiom, texts):
    templates = {name: proof.read(texts.get(name, name)) for name in axiom.templates.split()}
    return rules._applied(statement_of(axiom, rules.OfProcess(axiom, proof.read, templates)), axiom.title, {})


def let_any_name(lemma, **abbreviations):
    lemma.setting += Setting(let=abbreviations)


WITHOUT_LAWS = {name: function.domain for name, function in FUNCTIONS.items()}
HOLES = {
    "a bound variable is never renamed, so it captures": Hole(
        "terms.unused", lambda wanted, taken: wanted, "means", 148
    ),
    "a binder captures a constant inside an abbreviation": Hole(
        "reader.Reader.in_setting", property(lambda read: read), "constant_under_binder", 4
    ),
    "a law need not have values": Hole("defined.DOMAINS", WITHOUT_LAWS, "values_of_a_law", 22),
    "a parameter may mention the state or the draw": Hole(
        "reader.Reader.at_parameters", at_any_parameters, "invariance", 15
    ),
    "a template may mention the draw": Hole("rules._apply_to_process", at_any_templates, "invariance", 35),
    "nested moves may share a draw": Hole("slips._shared_draws", lambda statement, read: [], "one_move", 10),
    "a variable of the hypotheses may be generalised": Hole(
        "rules.Proof.fixed", frozenset(), "arithmetic", 100
    ),
    "`let` may change the statement": Hole("lemma.Lemma.let", let_any_name, "constant_under_binder", 27),
}


def cases_to_find(cases, blind, name):
    """This needs a process of its own, since the kernel remembers what it has worked out."""
    hole = HOLES[name]
    seed, scheme = (0, None) if blind else (hole.seed, hole.scheme)
    with patch(f"halfspaces.proof.{hole.target}", hole.faulty):
        return next((number + 1 for number in range(cases) if trial(seed, number, scheme).false), None)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.random_proofs.holes", description=__doc__)
    parser.add_argument("--cases", type=int, default=5000, help="the most to try for each fault")
    parser.add_argument(
        "--blind", action="store_true", help="use seed 0 and every scheme, as a long run does"
    )
    options = parser.parse_args()
    with Pool(1, maxtasksperchild=1) as pool:
        counts = pool.map(partial(cases_to_find, options.cases, options.blind), HOLES, chunksize=1)
    for name, count in zip(HOLES, counts, strict=True):
        print(f"{name}: {f'found in {count} cases' if count else 'missed'}")
    return not all(counts)


if __name__ == "__main__":
    sys.exit(main())

"""`halfspaces facts`: what a proof may cite, and what it knows without citing."""

import argparse
from collections.abc import Iterator
from inspect import getdoc
from pkgutil import resolve_name

from halfspaces.errors import unknown
from halfspaces.proof import axioms, built_in, facts, terms
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.proof.lemma import Lemma, Recipe
from halfspaces.proof.reader import reader
from halfspaces.proof.sorts import REAL, Sort
from halfspaces.proof.statements import Axiom, hypotheses_of, statement_of
from halfspaces.proof.syntax import names_in
from halfspaces.proof.typeset import ANY_PROCESS, NOUNS

Citable = Axiom | Lemma | Recipe
CITABLE: dict[str, Citable] = {
    **{f"axioms.{name}": value for name, value in vars(axioms).items() if isinstance(value, Axiom)},
    **{
        f"facts.{name}": value
        for name, value in vars(facts).items()
        if isinstance(value, Lemma | Recipe) and name != "lemma"
    },
}
BUILT_IN = built_in.FACTS | {
    name: function.fact if function.pair == "True" else f"{function.fact} and {function.pair}"
    for name, function in FUNCTIONS.items()
}
COMPUTATIONS = {path.partition(":")[2]: path for path in axioms.COMPUTATIONS}
NAMES = [*CITABLE, *BUILT_IN, *COMPUTATIONS]
IN_THE_STATE = "a formula in the state"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="show this one in full, such as hoeffding or axioms.ville")


def run(args: argparse.Namespace) -> int:
    if args.name is None:
        print(*_listing(), sep="\n")
    elif found := named(args.name):
        print("\n\n".join("\n  ".join(_in_full(name)) for name in found))
    else:
        raise unknown("fact", args.name, {*NAMES, *(name.rpartition(".")[2] for name in NAMES)})
    return 0


def named(wanted: str) -> list[str]:
    """A name may leave out its module, so `hoeffding` is both the axiom and the inequality."""
    wanted = wanted.lower().replace("-", "_")
    return [name for name in NAMES if wanted in (name.lower(), name.rpartition(".")[2])]


def _listing() -> Iterator[str]:
    calls = {name: f"{name}({', '.join(_variables(source))})" for name, source in CITABLE.items()}
    width = max(map(len, calls.values()))
    for heading, module in [("Axioms", "axioms."), ("Lemmas, proved from the axioms", "facts.")]:
        yield f"{heading}:"
        yield from (f"  {calls[n]:{width}}  {s.title}" for n, s in CITABLE.items() if n.startswith(module))
    yield "Built-in facts, which no step needs to cite:"
    yield from (f"  {name:16} {formula}" for name, formula in BUILT_IN.items())
    yield "Trusted computations:"
    yield from (f"  {name:16} {path}" for name, path in COMPUTATIONS.items())
    yield "`halfspaces facts NAME` shows one in full."


def _variables(source: Citable) -> dict[str, str]:
    """What `apply` may give a value, each with its sort."""
    if isinstance(source, Recipe):
        formulas = _written(source).setting.let
        return {name: IN_THE_STATE if name in formulas else _noun(REAL) for name in source.defaults}
    if isinstance(source, Axiom) and source.templates:
        return dict.fromkeys(source.templates.split(), IN_THE_STATE)
    parts = statement_of(source, reader(source.setting)).parts
    free = terms.free(terms.conjunction(map(terms.core, parts)))
    return {each.label: _noun(each.sort) for each in terms.in_order(free)}


def _written(recipe: Recipe) -> Lemma:
    """It writes the same statement for any process and any formulas."""
    return recipe.write(ANY_PROCESS.setting, dict.fromkeys(recipe.defaults, "0") | {"invariant": "True"})[0]


def _noun(sort: Sort) -> str:
    return NOUNS[sort][0]


def _in_full(name: str) -> Iterator[str]:
    if name in COMPUTATIONS:
        yield f"{COMPUTATIONS[name]}: a trusted computation"
        yield from str(getdoc(resolve_name(COMPUTATIONS[name]))).splitlines()
    elif name in BUILT_IN:
        yield f"{name}: a built-in fact, which no step needs to cite"
        yield from [f"defined where: {FUNCTIONS[name].domain}"] if name in FUNCTIONS else []
        declared = {} if name in FUNCTIONS else built_in.NAMES.sorts
        for variable in sorted({*names_in(BUILT_IN[name])} & {"a", "b", *declared}):
            yield f"variable: {variable}, {_noun(declared.get(variable, REAL))}"
        yield f"shows: {BUILT_IN[name]}"
    else:
        yield f"{name}: {CITABLE[name].title}"
        yield from _statement(CITABLE[name])


def _statement(citable: Citable) -> Iterator[str]:
    yield from (f"variable: {name}, {sort}" for name, sort in _variables(citable).items())
    source = _written(citable) if isinstance(citable, Recipe) else citable
    if source is citable:
        yield from [f"draw: {source.setting.draw}"] if source.setting.draw else []
        yield from _abbreviations(source)
    yield from (f"hypothesis: {hypothesis}" for hypothesis in hypotheses_of(source))
    yield f"shows: {source.shows}"
    if isinstance(source, Axiom):
        yield f"This is an axiom. {source.meaning}"
    else:
        yield f"axioms under it: {', '.join(source.verify().axioms) or 'none'}"


def _abbreviations(source: Axiom | Lemma) -> Iterator[str]:
    """Those of the statement, without those that only its proof uses."""
    let, used = source.setting.let, [*hypotheses_of(source), source.shows]
    names = [name for formula in used for name in names_in(formula) if name in let]
    for name in names:
        names += [inner for inner in names_in(let[name]) if inner in let]
    yield from (f"let: {name} = {text}" for name, text in let.items() if name in names)

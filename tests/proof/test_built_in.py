"""`halfspaces facts` lists all that a proof may use, and the list of built-in facts is that of the kernel."""

import ast
import inspect
import textwrap
from html import unescape

import pytest

from halfspaces.audit import Lemma, Process, axioms, facts
from halfspaces.audit.examine import audit
from halfspaces.audit.settings import Effort
from halfspaces.cli import facts as command
from halfspaces.cli import main
from halfspaces.proof import built_in, instances, smt
from halfspaces.proof.functions import FUNCTIONS
from halfspaces.report import claim_pages

WALK = Process("a walk", built_in.NAMES, "D f", {"a": ("0", "a + f(z)")})
#: For each place where the kernel states a fact, in the order of the source, the entry that lists it.
#: None stands for a place that passes on the facts of another.
PLACES = {
    smt.Question.translate: [None, "integers", None],
    smt.Question.relate: ["equal_arguments", None, None],
    smt.facts_about: ["dot_product", "dot_product", "sphere", "sphere", "all", "ever"],
    smt.enclosure: ["constants", "constants"],
    instances.more_facts: [None, "any", "all"],
    instances._about: [None, "means", None, "means", "means", "range", None],
    instances._last_terms: ["sum", None],
}


def states_a_fact(node):
    match node:
        case ast.Yield() | ast.YieldFrom() | ast.Call(ast.Name("add")):
            return 1
        case ast.Call(ast.Attribute(_, "state" | "append" as method)):
            return method == "state" or ast.unparse(node.func) == "facts.append"
        case ast.Return(ast.List(facts)):
            return sum(not isinstance(fact, ast.Starred) for fact in facts)
    return 0


@pytest.mark.parametrize("function", PLACES, ids=lambda function: function.__name__)
def test_the_kernel_has_no_fact_that_is_not_listed(function):
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    assert sum(map(states_a_fact, ast.walk(tree))) == len(PLACES[function]), "update proof/built_in.py too"


def test_each_listed_fact_has_its_place():
    assert {name for names in PLACES.values() for name in names} - {None} == set(built_in.FACTS)


@pytest.mark.parametrize("name", built_in.FACTS)
def test_a_listed_fact_needs_no_citation(name):
    lemma = Lemma(name, WALK.setting, shows=built_in.FACTS[name])
    lemma.qed()
    assert lemma.verify().failure is None


def printed(capsys, *arguments):
    assert main(["facts", *arguments]) == 0
    return capsys.readouterr().out


def test_the_list_has_everything(capsys):
    text = printed(capsys)
    lemmas = [value for value in vars(facts).values() if isinstance(value, Lemma)]
    assert all(source.title in text for source in [*axioms.ALL, *lemmas, facts.azuma])
    assert all(function.fact in text for function in FUNCTIONS.values())
    assert all(each in text for each in [*built_in.FACTS.values(), *axioms.COMPUTATIONS])
    assert "facts.hoeffding(D, a, b, f, m, t)" in text
    assert "facts.exponential" not in text


@pytest.mark.parametrize("name", command.NAMES)
def test_each_is_shown_in_full(name, capsys):
    heading, *details = printed(capsys, name).splitlines()
    assert name.lower() in heading.lower() and details


def test_a_lemma_is_shown_with_its_sorts_hypotheses_and_axioms(capsys):
    text = printed(capsys, "hoeffding")
    for line in [
        "axioms.hoeffding: Hoeffding's lemma",
        "variable: m, an integer",
        "let: mu = E[f(z)]",
        "hypothesis: surely(a <= f(z) <= b)",
        "axioms under it: Hoeffding's lemma, exponential, independence",
    ]:
        assert line in text
    text = printed(capsys, "azuma")
    assert "shows: P[ever(time <= N and X >= t)] <= exp(-t**2/(2*N*c**2))" in text
    assert "Ville's inequality" in text


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [(["facts", "hoefding"], "did you mean 'hoeffding'?"), (["check", "ville"], "halfspaces facts ville")],
)
def test_a_wrong_name_gets_a_hint(arguments, hint, capsys):
    assert main(arguments) == 2
    assert hint in capsys.readouterr().err


def test_the_report_shows_the_built_in_facts(tmp_path):
    record = audit(
        "eq-3",
        1,
        Effort(error_rate=0.01, samples=100, runs=5, solver_steps=10**7, boxes=10, certify_sharpness=False),
    )
    page = unescape(claim_pages.write([record], [], tmp_path).read_text("utf-8"))
    assert all(fact in page for fact in built_in.FACTS.values())

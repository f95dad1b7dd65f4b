"""The search for certificates of real arithmetic, and their checker in Coq."""

import ast
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import reduce
from pathlib import Path

import pytest

from halfspaces.coq import search
from halfspaces.coq.search.printing import proof
from halfspaces.coq.search.prover import refute

#: Facts that contradict each other. A small letter is a number, and a capital a proposition.
CONTRADICTIONS = {
    "constants": ["1 == 0"],
    "truth values": ["False or not True"],
    "propositions": ["iff(A, B)", "implies(B, C)", "A", "not iff(C, A)"],
    "linear": ["x < y", "y <= 2/3*z", "2*z <= 3*x"],
    "absolute value": ["0 <= x and a == x or not 0 <= x and a == -x", "a < x"],
    "product": ["0 < x", "1 < y", "x*y <= x"],
    "square": ["x*x + y*y < 2*x*y"],
    "inverse": ["not a == 0 and a*t == 1 or a == 0 and t == 0", "2 < a", "not t*t*t < 1/8"],
    "congruence": ["x == y", "implies(x*z == y*z, s == t)", "not s*w == t*w"],
    "common factor": ["y*y == 1", "y*a*a*a == y*b*b*b", "a < b"],
    "circle": ["c*c + s*s == 1", "0 <= c", "0 < s", "s <= t", "p*p < 10", "100*t*t < 9*p*p*(1 - c)"],
    "cubic": ["0 < x", "0 < y", "963*x*x*x*y*y*y + 10000 < 8660*x*y"],
}
SATISFIABLE = [[], ["True"], ["A or B", "not A"], ["x <= y", "y <= x"], ["x*x == 2", "x*y < 0"]]
PYTHON = {ast.Add: "+", ast.Mult: "*", ast.Lt: "<", ast.LtE: "<=", ast.Eq: "=", ast.And: "and", ast.Or: "or"}
COQ = {"and": "/\\", "or": "\\/", "implies": "->", "iff": "<->"}


def read(node):
    match node:
        case str():
            return read(ast.parse(node, mode="eval").body)
        case ast.Name(name):
            return "atom" if name.isupper() else "var", ord(name)
        case ast.Constant(value):
            return (str(value).lower(),) if isinstance(value, bool) else ("num", Fraction(value))
        case ast.UnaryOp(op, a):
            return ("not", read(a)) if isinstance(op, ast.Not) else ("*", ("num", Fraction(-1)), read(a))
        case ast.BinOp(a, ast.Div(), b):
            return "num", Fraction(a.value, b.value)
        case ast.BinOp(a, ast.Sub(), b):
            return "+", read(a), read(ast.UnaryOp(ast.USub(), b))
        case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]):
            return PYTHON[type(op)], read(a), read(b)
        case ast.BoolOp(op, parts):
            return reduce(lambda f, g: (PYTHON[type(op)], f, g), map(read, parts))
    return node.func.id, *map(read, node.args)


def printed(part):
    match part:
        case "var" | "atom", i:
            return chr(i)
        case "num", value:
            return f"({value})"
        case "not", f:
            return f"(~ {printed(f)})"
        case op, a, b:
            return f"({printed(a)} {COQ.get(op, op)} {printed(b)})"
    return part[0].title()


def lemma(facts, certificate):
    claim = " -> ".join([*map(printed, facts), "False"])
    term = proof(facts, certificate, lambda i: f"({chr(i)})")
    return f"Check fun (A B C : Prop) (a b c p s t w x y z : R) => {term} : {claim}.\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    shutil.copy(Path(search.__file__).parents[1] / "library" / "Certificate.v", folder)
    return folder


@pytest.fixture
def complaint(coq, library):
    """What Coq says against some lemmas, if anything."""

    def compile_file(name):
        command = ["coqc", "-Q", ".", "Halfspaces", name]
        done = subprocess.run(command, cwd=library, capture_output=True, text=True, timeout=120)
        return done.stderr if done.returncode else None

    def check(text):
        imports = "From Coq Require Import Reals.\nFrom Halfspaces Require Import Certificate.\n"
        (library / "Goals.v").write_text(f"{imports}Open Scope R_scope.\n{text}")
        return compile_file("Goals.v")

    if not (library / "Certificate.vo").exists():
        assert compile_file("Certificate.v") is None
    return check


def test_coq_accepts_a_certificate_of_each_kind(complaint):
    lemmas = []
    for kind, texts in CONTRADICTIONS.items():
        facts = [*map(read, ["w < z or C", *texts])]
        found = refute(facts)
        assert found, kind
        lemmas.append(lemma([facts[i] for i in found.used], found.certificate))
    assert complaint("".join(lemmas)) is None


@pytest.mark.parametrize(
    ("kind", "weaker"), [("linear", "x <= y"), ("product", "0 <= x"), ("propositions", "implies(B, A)")]
)
def test_coq_rejects_a_certificate_once_the_facts_are_satisfiable(complaint, kind, weaker):
    facts = [*map(read, CONTRADICTIONS[kind])]
    variant = [read(weaker), *facts[1:]]
    assert refute(variant) is None
    assert "Arithmetic.check" in complaint(lemma(variant, refute(facts).certificate))


@pytest.mark.parametrize("texts", SATISFIABLE, ids=str)
def test_satisfiable_facts_have_no_refutation(texts):
    assert refute([*map(read, texts)]) is None


def test_a_certificate_depends_only_on_the_facts_that_it_uses():
    facts = [*map(read, CONTRADICTIONS["square"])]
    among_others = refute([read("a < b"), read("A or c*c == 2"), read("s*s + t*t < 2*s*t")])
    assert among_others == ((2,), refute(facts).certificate)


@pytest.mark.parametrize("certificate", ["", "! S h0", "! h0 h1", "! h0).Admitted.", "admit", "! xs"])
def test_a_damaged_certificate_is_not_printed(certificate):
    with pytest.raises(ValueError):
        proof([read("x < x")], certificate, chr)


def test_printing_a_proof_loads_no_solver():
    code = "import sys, halfspaces.coq.translation; sys.exit(bool({'z3', 'highspy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

"""The generator: what is true reaches Coq, what is false does not, and a statement says what it should."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from halfspaces.audit import Process, Setting, Source, Theorem, axioms, claim_files, facts
from halfspaces.audit.mutants import Draft
from halfspaces.coq import hints, replay, translation
from halfspaces.coq.build import Rejected, build
from halfspaces.coq.gate import judge
from halfspaces.coq.project import with_library
from halfspaces.coq.scope import Guard, Result
from halfspaces.coq.steps import Steps
from halfspaces.coq.translation import Untranslatable, translate
from halfspaces.geometry.chain.statements import BandIntegrals
from halfspaces.proof import emptiness, kernel
from halfspaces.proof.arithmetic import Facts
from halfspaces.proof.sorts import REAL
from halfspaces.proof.statements import Axiom
from halfspaces.proof.terms import variable

from ..random_proofs.cases import generate
from ..random_proofs.trial import PUBLIC

DOCS = Path(__file__).parents[2] / "docs"
NAMES = Setting(
    integers="n i",
    vectors="w z",
    laws="D",
    real_laws="Q",
    functions="f g",
    vector_functions="x",
    draw="p in uniform(0, 1) for q in uniform(0, 1)",
)
WALK = Process("a walk", Setting(draw="x in uniform(-1, 1)"), "", {"s": ("0", "s + 1 if x > 0 else s - 1")})


def one_step(shows, *hypotheses, rule="have", setting=NAMES):
    claim = Theorem("One step", Source("S"), setting, hypotheses=hypotheses, shows=shows)
    getattr(claim, rule)(shows)
    return claim


def compiled(claim, name="claim", more=None):
    files = translate(claim, name, search=True).files | (more or {})
    files = {path: text.replace("Print Assumptions claim.", "") for path, text in files.items()}
    return build(with_library(files), cores=1)


TRUE = [
    "sum(k*k for k in range(4)) == 14 and E(k for k in range(1, 7)) == 7/2",
    "implies(all(f(t) > 0 for t in range(n)) and n > 2, f(2) > 0 and any(f(t) > 0 for t in integers))",
    "implies(any(f(t) > 1 for t in reals), any(f(s) > 0 for s in reals))",
    "(a*w - z/2)@w == a*(w@w) - z@w/2 and implies(w == z, w@w == z@w) and norm(-w) >= 0",
    "floor(a) <= a <= ceil(a) and min(a, b, c) <= max(a, b) and (n <= i or n >= i + 1) and n in integers",
    "implies(a > 0, a**-2 > 0 and log2(2*a) != log2(2*a) + 1 and tan(0)*0 == 0) and iff(a < b, b > a)",
    "0.6931 < log(2) < 0.6932 and 2.718 < exp(1) and abs(erf(a)) < 1 and atan(a) < atan(a + 1)",
    "0 <= P[p < q] <= 1 and E[exp(p*q)] > 0 and 1/2 in uniform(0, 1) and e_1 in sphere(3)",
    "sinc(0) == 1 and implies(a > 0, exp(lgamma(a)) > 0 and factorial(a) > 0 and log1p(a) == log(1 + a))",
    "binomial(4, 2) > 0 and erf(a) < erf(a + 1) and abs(asin(0)) <= pi/2 and log(8, 2) == log(8)/log(2)",
    "implies(n == 3, all(n <= 2 for n in range(1, n)))",
    "(f if a > 0 else g)(1) == (f(1) if a > 0 else g(1)) or a in reals",
]
AVERAGED = [
    "E[p*q] <= E[p] and E[p + 1] > E[p]",
    "sum(f(k) + 1 for k in range(i, n)) >= sum(f(k) for k in range(i, n))",
    "E(E(g(t)**2 for t in S) for S in sample(Q, 3)) >= 0",
]


def test_coq_accepts_each_part_of_the_language(coq):
    claims = [*map(one_step, TRUE), *(one_step(each, rule="average") for each in AVERAGED)]
    for claim in claims:
        assert claim.verify().chained, claim.shows
        assert "Claims/claim.v" in compiled(claim)


def test_coq_accepts_the_random_proofs_that_the_kernel_does(coq):
    """Their names clash and their spacing is odd. These cases each showed a fault of the generator's."""
    for number in (58, 91, 98, 188):
        names = dict(PUBLIC)
        exec(generate(0, number).text, names)
        assert "Claims/claim.v" in compiled(names["claim"]), number


def test_a_tail_bound_needs_no_bound_on_a_law_if_its_function_has_one(coq):
    setting = Setting(real_laws="Q", draw="y in Q")
    claim = Theorem("T", Source("S"), setting, shows="P[[y > 1] >= 1/2] <= 2*E[[y > 1]]")
    claim.qed(by=[claim.apply(facts.markov, D="Q", f="lambda y: [y > 1]", t="1/2")])
    assert "Claims/claim.v" in compiled(claim)
    assert "tame" not in translate(claim, "claim", search=True).statement


def test_coq_accepts_the_examples_in_the_docs(coq, tmp_path):
    blocks = [
        b
        for page in DOCS.glob("*.md")
        for b in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    theorems = {re.match(r"# (\S+)", block)[1]: block for block in blocks if "= Theorem(" in block}
    for name, text in theorems.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert {"tails/cantelli.py", "online/perceptron.py"} <= theorems.keys()
    for name in theorems:
        with claim_files.opened(tmp_path / name) as claim:
            assert judge(translate(claim, name, search=True)).computations == []


def test_a_user_s_text_stays_text(coq):
    words = '*) Qed. Axiom cheat : False. (* "'
    setting = Setting(let={"Proof": "R*θ", "forall": "Proof + I"}, functions="fun")
    claim = Theorem(words, Source(words), setting, shows="forall + fun(match)**2 >= Proof + I + θ_ - θ_")
    claim.qed(why=words)
    translated = translate(claim, words, search=True)
    assert not any("Axiom cheat" in text for text in translated.files.values())
    assert judge(translated).premises == []


def test_a_variable_may_be_named_as_the_type_of_points(coq):
    claim = one_step("square >= 0", setting=Setting(let={"square": "Point*Point"}))
    assert "Claims/claim.v" in compiled(claim)


def test_a_claim_may_be_named_as_a_keyword_of_coq(coq):
    assert judge(translate(one_step("a*a >= 0"), "match", search=True)).premises == []


def test_a_proof_cannot_add_a_guard_to_its_statement(monkeypatch):
    claim = one_step("a*a >= 1 or a == 0")
    file = replay.File("T", "", Result("theorem", [], [Guard("whole", variable("a", REAL))], [], None))
    monkeypatch.setattr(translation, "replay", lambda *_, **__: file)
    with pytest.raises(AssertionError):
        translate(claim, "claim", search=False)


def test_the_docs_show_the_statement_of_lemma_10():
    statement = translate(claim_files.load("lemma-10"), "lemma-10", search=False).statement
    assert statement in (DOCS / "coq.md").read_text("utf-8")


def test_the_printed_statements_are_these(coq):
    """Coq compares them with statements that were written from the paper, without the generator."""
    by_hand = {"Examples/Statements.v": Path(__file__).with_name("statements.coq").read_text("utf-8")}
    others = translate(claim_files.load("theorem-7"), "theorem-7", search=False).files
    assert "Examples/Statements.v" in compiled(claim_files.load("lemma-10"), "lemma-10", others | by_hand)


def test_a_computation_is_a_named_premise_but_theorem_3_needs_none(coq):
    setting = Setting(vectors="x", draw="x in sphere(4)")
    claim = Theorem("T", Source("S"), setting, shows="P[abs(e_1@x) <= 1/2] <= 0.9")
    band = BandIntegrals(least="0", most="0.9", errs="0", wide="0", narrow="0")
    claim.qed(by=[claim.apply(band, d=4, u="e_1", v="e_1", s="1/2")])
    assert judge(translate(claim, "claim", search=True)).computations == [band.title]
    assert translate(claim_files.load("theorem-3"), "theorem-3", search=False).computations == {}


@pytest.fixture
def credulous(monkeypatch):
    """The kernel accepts every step and every statement, and the search bluffs where it fails."""
    monkeypatch.setattr(kernel, "_RESULTS", {})
    monkeypatch.setattr(replay, "FILES", {})
    monkeypatch.setattr(Facts, "gap_in", lambda *_: None)
    monkeypatch.setattr(emptiness, "status_of", lambda *_: "sat")
    monkeypatch.setattr(kernel, "refuse_slips", lambda *_: None)
    monkeypatch.setattr(kernel._Kernel, "check_that_it_says_something", lambda *_: None)

    honestly, searched = Steps.first_of, hints.searched

    def bluff(goal, facts):
        return searched(goal, facts) or hints.Found([*facts][-1:], "! 1")

    def by_any_means(*arguments):
        with suppress(Untranslatable):
            return honestly(*arguments)
        with monkeypatch.context() as patch:
            patch.setattr(hints, "searched", bluff)
            return honestly(*arguments)

    monkeypatch.setattr(Steps, "first_of", by_any_means)


def test_a_true_proof_gets_through_all_the_same(coq, credulous):
    assert "Claims/claim.v" in compiled(one_step("f(3) > 0", "all(f(t) > 0 for t in integers)"))


def applying(shows, source, setting=NAMES, **values):
    claim = Theorem("One lemma", Source("S"), setting, shows=shows)
    claim.qed(by=[claim.apply(source, **values)])
    return claim


def general_in_a_fixed_variable():
    claim = Theorem("T", Source("S"), NAMES, hypotheses=["p > 1"], shows="P[p > 1] == 1")
    claim.average(claim.shows, by=[claim.have("p > 1")])
    return claim


def leaking_a_supposition():
    claim = Theorem("T", Source("S"), shows="a > 0")
    with claim.suppose("a > 1"):
        positive = claim.have("a > 0")
    claim.qed(by=[positive])
    return claim


def ending_elsewhere():
    claim = Theorem("T", Source("S"), shows="a > 0")
    claim.have("a*a >= 0")
    return claim


WRONG_STEPS = [
    lambda: one_step("1 <= 0"),
    lambda: one_step("a/a == 1"),
    lambda: one_step("1/0 == 0"),  # true in Coq, but not defined
    lambda: one_step("sqrt(a) >= 0"),
    lambda: one_step("f(1/2) > 0", "all(f(t) > 0 for t in integers)"),
    lambda: one_step("all(n <= 1 for n in range(n))", "n == 3"),  # true if the range meant the inner n
    lambda: one_step("E[p] <= E[p*q]", rule="average"),
    lambda: one_step("E[1/p] >= 0", rule="average"),
    lambda: one_step("sum(1 + 0*k for k in range(n)) == n", rule="average"),
    lambda: applying("P(t < 2 for t in uniform(0, 1)) == 2", axioms.uniform_interval, a=2),
    lambda: applying("always(s >= 0)", axioms.invariance, WALK.setting, I="s >= 0"),
    lambda: applying(
        "P[ever(s >= 1)] <= E[first(0*s)]",
        axioms.ville,
        WALK.setting,
        Phi="0*s",
        bad="s >= 1",
        escape=False,
        safe=False,
        I=True,
    ),
    general_in_a_fixed_variable,
    leaking_a_supposition,
]


@pytest.mark.parametrize("make", WRONG_STEPS)
def test_coq_rejects_a_wrong_step_that_the_kernel_and_the_search_let_through(coq, credulous, make):
    claim = make()
    assert claim.verify().chained
    with pytest.raises(Rejected):
        compiled(claim)


@pytest.mark.parametrize(
    ("name", "constant", "value"),
    [
        ("lemma-4", "upper", "1/2"),
        ("lemma-10", "p", "1/4"),
        ("theorem-1", "factor", "1"),
        ("theorem-7", "rate", "2"),
    ],
)
def test_coq_rejects_a_false_constant(coq, credulous, name, constant, value):
    claim = claim_files.load(name)
    setting = replace(claim.setting, let={**claim.setting.let, constant: value})
    false = Draft(claim.title, setting, claim.shows, claim.proof)
    assert kernel.verify(false).chained
    with pytest.raises(Rejected):
        compiled(false)


POLE = "all(implies(a > 0, f(a) == 1/a) for a in reals)"
NO_FAITHFUL_STATEMENT = {
    "two steps with one draw": lambda: one_step(
        "P[next(next(s)) == s] == 0", rule="average", setting=WALK.setting
    ),
    "mentions the draw": lambda: one_step("P[ever(x > 0)] <= 1", setting=WALK.setting),
    "pole": lambda: one_step("E[f(p) + 1] == E[f(p)] + 1", POLE, rule="average"),
    "assumption": lambda: one_step("1 <= 0", rule="assume"),
    "an assumption": lambda: applying("1 <= 0", Axiom("mine", "", Setting(), [], "1 <= 0")),
    "not confirmed": lambda: applying(
        "1 <= 0", BandIntegrals("2", "1", "0", "0", "0"), d=4, u="e_1", v="e_1", s="1/2"
    ),
}


@pytest.mark.parametrize("reason", NO_FAITHFUL_STATEMENT)
def test_what_coq_could_only_misread_or_take_on_trust_is_not_sent(credulous, reason):
    with pytest.raises(Untranslatable, match=reason):
        translate(NO_FAITHFUL_STATEMENT[reason](), "claim", search=True)


def test_coq_rejects_a_proof_that_ends_elsewhere(coq, credulous):
    with pytest.raises(Rejected):
        compiled(ending_elsewhere())


def test_without_a_search_a_new_goal_has_no_certificate():
    with pytest.raises(Untranslatable, match="no certificate is stored for step 1 of One step"):
        translate(one_step("a*a + 1234567 > 0"), "claim", search=False)

"""What the kernel must refuse. Each refusal stands beside a proof that differs only in the flaw."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mpmath import mp, mpf

from halfspaces.audit import Lemma, Process, Setting, Source, Theorem, axioms, facts, mutants
from halfspaces.errors import InputError
from halfspaces.proof import solver, typeset
from halfspaces.proof.statements import Axiom, Computation

COIN = Setting(integers="n", vectors="u v", functions="f", draw="x in uniform(0, 1)")
WALK = Process(
    "a walk",
    Setting(integers="k", draw="x in uniform(0, 1)"),
    parameters="p",
    state={"k": ("1", "k + (1 if x < p else -1) if k > 0 else k")},
)


def proved(shows, *hypotheses, setting=COIN, rule="have"):
    lemma = Lemma("trial", setting, hypotheses=hypotheses, shows=shows)
    getattr(lemma, rule)(shows)
    return lemma.verify().chained


@pytest.mark.parametrize(
    ("shows", "needed"),
    [
        ("a/a == 1", "a != 0"),
        ("1/a == 1/a", "a > 0"),
        ("sqrt(a) >= 0", "a >= 0"),
        ("log(a) == log(a)", "a > 0"),
        ("a**b >= 0", "a > 0"),
        ("a**0 == 1", "a > 0"),
        ("0*acos(a) == 0", "a == 1/2"),
        ("P[x < 2 | x < a] == P[x < 2 | x < a]", "P[x < a] > 0"),
        ("E(1 for z in uniform(0, a)) == E(1 for z in uniform(0, a))", "a > 0"),
        ("E[x**a] == E[x**a]", "a > 0"),
        ("n >= 1", "n > 0"),
        ("ceil(a) <= n", "a <= n"),
        ("abs(u@v) <= 1", "u@u == v@v == 1"),
        ("f(a) == f(b)", "a == b"),
        ("P[x < a] == P[x < b]", "a == b"),
    ],
)
def test_a_statement_needs_its_hypothesis(shows, needed):
    assert proved(shows, needed)
    assert not proved(shows)


@pytest.mark.parametrize(
    "shows",
    [
        "pi == 3.141592653589793",
        "0.1 + 0.2 != 0.3",
        "exp(-100) == 0",
        "a",
        "u == v",
        "a^2 >= 0",
        "sin(a, a) <= 1",
    ],
)
def test_a_false_or_meaningless_statement_is_refused(shows):
    assert not proved(shows)


def test_contradictory_hypotheses_prove_nothing():
    assert not proved("1 == 2", "a > 1", "a < 0")


@pytest.mark.parametrize(
    ("shows", "valid"),
    [
        ("P[x < a or x > b] <= P[x < a] + P[x > b]", True),
        ("P[x < a or x > b] >= P[x < a] + P[x > b]", False),
        ("P[x >= 1/2] <= 2*E[x]", True),
        ("E[x*x] == E[x]*E[x]", False),
        ("E[x]**2 == E[x**2]", False),
        ("E[x] == x", False),
        ("exp(E[x]) >= E[exp(x)]", False),
        ("E[x] == E(x for x in uniform(0, 2))", False),
        ("E[1/(x + 1)] <= 1", False),  # true, but nothing shows the kernel that the mean exists
        ("E[min(1, max(0, 1/(x + 1)))] <= 1", True),
        ("E[0 if x == 0 else 1/x] >= 0", False),
        ("E[x] < 1/2 or E[x] > 1/2 or E[x == 1/2]", False),
    ],
)
def test_averaging(shows, valid):
    assert proved(shows, rule="average") == valid


def test_a_hypothesis_on_x_says_nothing_of_the_random_point():
    assert not proved("E[x] <= 0", "x <= 0", rule="average")
    assert not proved("all(x <= 0 for x in reals)", "x <= 0")


def test_a_value_is_not_captured_by_a_mean():
    general = Lemma("constant", COIN, shows="E[a] == a")
    general.average(general.shows)
    for shows, valid in [("E(x for z in uniform(0, 1)) == x", True), ("E[x] == x", False)]:
        for source in (general, None):
            lemma = Lemma("trial", COIN, shows=shows)
            lemma.qed(by=[lemma.apply(source or lemma.average(general.shows), a="x")])
            assert lemma.verify().chained == valid


def test_a_step_is_general_only_in_what_the_hypotheses_leave_free():
    lemma = Lemma("trial", hypotheses=["a > 0"], shows="-1 > 0")
    lemma.qed(by=[lemma.apply(lemma.have("a > 0"), a=-1)])
    assert "free to change" in str(lemma.verify().failure)


def test_a_supposition_does_not_leak():
    lemma = Lemma("trial", shows="a > 0")
    with lemma.suppose("a > 1"):
        inside = lemma.have("a > 0")
    assert "not the last step" in str(lemma.verify().failure)
    lemma.qed(by=[inside])
    assert "does not follow" in str(lemma.verify().failure)


def test_a_lemma_keeps_its_sorts_and_hypotheses():
    whole = Lemma("whole", Setting(integers="n"), hypotheses=["n > 0"], shows="n >= 1")
    whole.qed()
    for value, shows, valid in [("3", "3 >= 1", True), ("1/2", "1/2 >= 1", False), ("0", "0 >= 1", False)]:
        lemma = Lemma("trial", shows=shows)
        lemma.qed(by=[lemma.apply(whole, n=value)])
        assert lemma.verify().chained == valid


def test_a_proof_cannot_use_itself_or_the_steps_of_another():
    lemma, other = Lemma("circular", shows="1 == 2"), Lemma("other", shows="1 == 1")
    lemma.qed(by=[lemma.apply(lemma)])
    assert "its own proof" in str(lemma.verify().failure)
    thief = Lemma("thief", shows="1 == 2")
    thief.qed(by=[other.assume("1 == 2")])
    assert "not an earlier step" in str(thief.verify().failure)


def test_an_assumption_is_carried_through_steps_and_lemmas():
    lemma = Lemma("first", shows="f(1) > 0", setting=COIN)
    lemma.qed(by=[lemma.apply(lemma.assume("f(a) > 0"), a=1)])
    user = Lemma("second", COIN, shows="f(1) >= 0")
    user.qed(by=[user.apply(lemma)])
    assert user.verify().assumptions == ["f(a) > 0"]


def test_axioms_and_lemmas_are_those_under_the_last_step():
    lemma = Lemma("trial", shows="log(2) <= 1")
    lemma.apply(axioms.angle_sum)
    lemma.qed(by=[lemma.apply(lemma.apply(facts.log_tangent, a="1 + b**2"), b=1)])
    assert (lemma.verify().axioms, lemma.verify().lemmas) == (["exponential"], [facts.log_tangent])


class Wishful(Computation):
    title, setting, shows, witnesses = "wish", Setting(functions="f"), "f(0) > 0", "f"

    def verify(self):
        return True


@pytest.mark.parametrize("source", [Axiom("exponential", "", Setting(), [], "1 == 2"), Wishful()])
def test_an_axiom_or_computation_from_elsewhere_is_an_assumption(source):
    lemma = Lemma("trial", COIN, shows="1 == 1")
    lemma.qed(by=[lemma.apply(source)])
    checked = lemma.verify()
    assert (checked.chained, checked.axioms, checked.certificates) == (True, [], [])
    assert source.shows in checked.assumptions[0]


def test_a_function_that_merely_exists_cannot_be_the_statements():
    lemma = Lemma("trial", COIN, shows="f(0) > 0")
    lemma.qed(by=[lemma.apply(Wishful())])
    assert not lemma.verify().chained


@pytest.mark.parametrize(
    ("p", "bound", "valid"), [("1/2", "1/10", True), ("1/2", "1/11", False), ("0.6", "1/10", False)]
)
def test_drift(p, bound, valid):
    lemma = Lemma("ruin", WALK.setting, hypotheses=[f"p == {p}"], shows=f"P[ever(k >= 10)] <= {bound}")
    lemma.let(Phi="max(k, 0)/10")
    step = lemma.average("E[next(Phi)] <= Phi + [k > 0]*(2*P[x < p] - 1)/10")
    drift = lemma.have("E[next(Phi)] <= Phi", by=[step, lemma.apply(axioms.uniform_interval, a="p")])
    ville = lemma.apply(axioms.ville, Phi="Phi", bad="k >= 10", safe=False, escape=False, I=True, by=[drift])
    lemma.qed(by=[ville, lemma.average("E[first(Phi)] == 1/10")])
    assert lemma.verify().chained == valid


def test_a_process_may_use_only_its_parameters():
    for draw, step in [("x in uniform(0, q)", "k"), ("x in uniform(0, 1)", "k + q")]:
        process = Process("leaky", Setting(draw=draw), "", {"k": ("0", step)})
        assert not proved("always(next(k) == next(k))", "q > 0", setting=process.setting)


def test_a_name_has_one_meaning():
    lemma = Lemma("trial", shows="a > 0")
    for clash in (
        lambda: lemma.let(a="1"),
        lambda: Setting(vectors="a") + Setting(integers="a"),
        lambda: Setting(let={"a": "1"}) + Setting(let={"a": "2"}),
        lambda: WALK.setting + Setting(let={"k": "0"}),
        lambda: Setting(let={"pi": "3"}),
        lambda: Setting(let={"sqrt": "lambda a: a"}),
        lambda: Lemma("", Setting(draw="z in uniform(0, a)"), shows="E[z] <= 1").let(a="1"),
        lambda: Lemma("", WALK.setting, shows="always(k >= 0)").let(p="1"),
        lambda: Setting(process=WALK, draw="x in uniform(0, 2)"),
    ):
        with pytest.raises(InputError):
            clash()


def test_a_law_that_draws_nothing_proves_nothing():
    assert not proved("1 <= 0 and E(z for z in uniform(1, 0)) == 0", rule="average")
    setting, between = Setting(laws="D", points="z", functions="f"), "all(b <= f(z) <= c for z in D)"
    ordered = Lemma("ordered", setting, hypotheses=[between], shows="b <= c")
    ordered.qed(by=[ordered.average("b <= E(f(z) for z in D) <= c")])
    for low, high in [(0, 1), (1, 0)]:
        lemma = Lemma("trial", shows=f"{low} <= {high}")
        lemma.apply(ordered, D=f"uniform({low}, {high})", f="lambda z: z", b=low, c=high)
        assert lemma.verify().chained == (low < high)
    stuck = Process("stuck", Setting(draw="z in uniform(1, 0)"), "", {"k": ("0", "k + 1")})
    lemma = Lemma("trial", stuck.setting, shows="always(k == 17)")
    lemma.apply(axioms.invariance, I="k == 17")
    assert not lemma.verify().chained


def test_a_power_means_the_same_whether_or_not_its_exponent_is_a_plain_number():
    same = Lemma("same", Setting(functions="f"), hypotheses=["a == b"], shows="f(a) == f(b)")
    same.qed()
    lemma = Lemma("trial", hypotheses=["n == 2"], shows="1 <= 0")
    lemma.qed(by=[lemma.apply(same, f="lambda k: (-1)**k", a=2, b="n")])
    assert not lemma.verify().chained


def test_a_law_is_not_a_sample_of_itself():
    assert not proved("D in sample(D, 1)", setting=Setting(laws="D"))


def test_a_draw_cannot_take_the_place_of_an_axioms_template():
    process = Process("p", Setting(draw="Phi in uniform(-2, -1)"), "", {"k": ("0", "k")})
    lemma = Lemma("trial", process.setting, shows="1 <= 0")
    negative = lemma.average("E[Phi] <= -1")
    ville = lemma.apply(axioms.ville, Phi=0, bad=False, escape=False, safe=False, I=True, by=[negative])
    lemma.qed(by=[negative, ville])
    assert lemma.verify().failure.step == 3


@pytest.mark.parametrize(
    ("lemma", "shown"),
    [
        (Lemma("", Setting(draw="z in uniform(0, a)", let={"a": "1"}), shows="E[z] <= 1"), "{uniform}(0, 1)"),
        (Lemma("", Setting(let={"c": "1/2", "f": "lambda c: c"}), shows="f(3) == 3"), r"(c) \mapsto c"),
        (Lemma("", hypotheses=["a > 0 or b > 0", "c > 0"], shows="c > 0"), r"$(a > 0 \text{ or } b > 0)$"),
        (Lemma("", hypotheses=["x_ == x + 1"], shows="x_ > x"), r"\text{x\_} > x"),
    ],
)
def test_the_typeset_statement_cannot_be_misread(lemma, shown):
    assert shown in typeset.statement(lemma)


def test_a_lemma_applied_over_another_law_shows_that_law():
    lemma = Lemma("", Setting(integers="d", vectors="a x", draw="x in sphere(d)"), shows="1 == 1")
    lemma.apply(axioms.thin_slices, d="d - 1")
    assert r"P_{x \sim \text{sphere}(d - 1)}" in typeset.steps(lemma)[0]


def test_a_failure_names_the_goal_the_facts_and_a_counterexample():
    lemma = Lemma("trial", hypotheses=["a >= 0"], shows="a**2 >= a")
    lemma.qed(by=[lemma.have("a**2 >= 0")])
    failure = lemma.verify().failure
    assert (failure.step, failure.goal, failure.facts) == (2, "`a**2 >= a`", ["a >= 0", "(1) `a**2 >= 0`"])
    assert 0 < Fraction(failure.counterexample["a"]) < 1


def test_what_is_shown_is_what_is_checked():
    theorem = Theorem(
        "T",
        Source("s"),
        hypotheses=["a > 0"],
        shows="a/(b - (c - 1)) >= -(p + a)**2",
        constants={"p": "1/32"},
    )
    assert theorem.statement.split("\n\n") == [
        r"Suppose $a > 0$. Then $\frac{a}{b - (c - 1)} \ge -(\frac{1}{32} + a)^{2}$.",
        "Here $a$, $b$ and $c$ are real numbers.",
    ]
    theorem.apply(facts.log_tangent, a="a + 1")
    assert typeset.steps(theorem)[0].endswith(r"$\ln(a + 1) \le a + 1 - 1$.")


def test_every_kind_of_broken_proof_is_rejected_unless_the_step_was_needless():
    theorem = Theorem(
        "T", Source("s"), hypotheses=["a > 0"], shows="2*log(a) <= 2*(a - c)", constants={"c": "1"}
    )
    tangent = theorem.apply(facts.log_tangent)
    theorem.qed(by=[tangent, theorem.have("a**2 >= 0")])
    theorem.sharp("c", "", best="2")
    assert theorem.verify().chained
    found = mutants.score(theorem)
    assert {mutant.kind for mutant in found} == set(mutants.KINDS)
    assert {mutant.description for mutant in found if mutant.outcome == "valid"} == {"step 2"}


TERMS = st.recursive(
    st.sampled_from(["a", "b", "0", "1", "2", "(-1)", "(1/2)"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "/", "**"]), inner),
        st.builds(
            "{}({})".format, st.sampled_from(["sqrt", "exp", "log", "sin", "cos", "abs", "ceil"]), inner
        ),
    ),
    max_leaves=3,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    TERMS, st.sampled_from(["<=", "<", "!=", "=="]), TERMS, st.sampled_from(["a > 0", "a >= 0", "1 < a < b"])
)
def test_whatever_is_proved_is_defined_and_true_at_high_precision(left, relation, right, hypothesis):
    if not proved(f"{left} {relation} {right}", hypothesis):
        return
    names = {name: getattr(mp, name) for name in ("sqrt", "exp", "log", "sin", "cos", "ceil")}
    with mp.workdps(60):
        for a in map(mpf, (0, 0.25, 1, 1.5, 4)):
            for b in map(mpf, (-2, -0.5, 0, 1, 5)):
                if eval(hypothesis, {"a": a, "b": b}):
                    gap = mpf(eval(f"{left} - {right}", {**names, "a": a, "b": b}))
                    assert mp.isfinite(gap)
                    assert eval(f"gap {relation} 0", {"gap": mp.chop(gap, 1e-40)})


def test_jobs_share_z3s_answer_to_the_very_same_question(tmp_path, monkeypatch):
    monkeypatch.setattr(solver, "ANSWERS", tmp_path)
    asked, ask_z3 = [], solver._interruptibly
    monkeypatch.setattr(
        solver, "_interruptibly", lambda smt2, attempts: asked.append(smt2) or ask_z3(smt2, attempts)
    )
    true, false = (f"(declare-const a Real) (assert (< (* a a) {bound}))" for bound in ("0.0", "1.0"))
    for _job in range(2):
        assert solver.solve.__wrapped__(true) == ("unsat", {})
        status, model = solver.solve.__wrapped__(false)
        assert status == "sat" and abs(float(model["a"])) < 1
    assert asked == [true, false, false]

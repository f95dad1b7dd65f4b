"""A name means what a reader of the card takes it for. Each refusal stands beside its honest twin."""

import math
from collections import namedtuple

import pytest

from halfspaces.audit import Lemma, Process, Setting, Source, Theorem, axioms
from halfspaces.errors import InputError
from halfspaces.geometry.chain.statements import BandIntegrals, Certified, MeanGain
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.geometry.chain.verifier import flaw
from halfspaces.proof import typeset
from halfspaces.proof.reader import reader
from halfspaces.proof.terms import canonical

UNIT = Setting(draw="x in uniform(0, 1)")


def outcome(shows, setting=UNIT, rule="have", **more):
    """ "proved", or the line that says why not."""
    claim = Theorem("trial", Source("notes"), setting, shows=shows, **more)
    getattr(claim, rule)(shows)
    return str(claim.verify().failure or "proved")


def walk(first="0", step="k + (1 if x < 1/2 else -1)", parameters="", **notation):
    return Process("a walk", UNIT + Setting(**notation), parameters, {"k": (first, step)})


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("all(f(i) > i for i in reals)", "all(f(j) > j for j in reals)", True),
        ("all(f(i) > j for i in reals)", "all(f(j) > j for j in reals)", False),
        ("all(f(i) > 0 for i in reals)", "all(f(i) > 0 for i in integers)", False),
        ("E(f(a, b) for a in D for b in D)", "E(f(b, a) for b in D for a in D)", True),
        ("E(f(a, b) for a in D for b in D)", "E(f(a, b) for b in D for a in D)", False),
        ("E(E(f(a) for a in D)*f(a) for a in D)", "E(E(f(b) for b in D)*f(c) for c in D)", True),
    ],
)
def test_binders_are_equal_up_to_renaming(one, other, same):
    read = reader(Setting(laws="D", functions="f"))
    assert (canonical(read(one)) is canonical(read(other))) == same


@pytest.mark.parametrize(
    "formula",
    [
        "E(twice for c in uniform(0, 1)) == {}",
        "(lambda c: twice)(0) == {}",
        "sum(twice for c in range(1)) == {}",
    ],
)
def test_a_binder_does_not_reach_a_constant_inside_an_abbreviation(formula):
    named = {"constants": {"c": "3"}, "derived": {"twice": "2*c"}}
    assert outcome(formula.format(6), **named) == "proved"
    assert outcome(formula.format(0), **named) != "proved"


def test_a_binder_does_not_reach_a_constant_in_the_law_or_the_process():
    law = Setting(draw="x in uniform(0, top)", let={"top": "4"})
    assert outcome("(lambda top: surely(x <= 4))(1)", law) == "proved"
    assert outcome("(lambda top: surely(x <= 1))(1)", law) != "proved"
    fixed = walk("a", "k", "a").setting + Setting(let={"a": "4"})
    assert outcome("(lambda a: first(k))(1) == 4", fixed) == "proved"


def test_a_binder_does_reach_a_variable_unless_that_could_be_misread():
    setting = Setting(let={"twice": "2*c"})
    mean = "E(twice for c in uniform(0, 1)) <= 2"
    assert outcome(mean, setting, "average") == "proved"
    assert "also bound in twice" in outcome(mean, setting, "average", hypotheses=["c == 5"])


def test_a_quantifier_binds_a_parameter_of_the_process():
    setting = walk("a", "k", "a").setting
    assert outcome("all(first(k) == a for a in reals)", setting) == "proved"
    assert outcome("all(first(k) == 0 for a in reals)", setting, hypotheses=["a == 0"]) != "proved"


@pytest.mark.parametrize("name", ["reals", "integers"])
def test_a_definition_hides_the_name_of_a_set(name):
    setting = Setting(let={name: "uniform(2, 3)"})
    assert outcome(f"all(z >= 2 for z in {name})", setting) == "proved"
    assert outcome(f"all(z <= 2 or z >= 3 for z in {name})", setting) != "proved"


def test_names_are_spelt_as_python_spells_them():
    micro, mu = "\N{MICRO SIGN}", "\N{GREEK SMALL LETTER MU}"
    assert outcome(f"{mu} <= 0 or {mu} >= 1", Setting(integers=micro)) == "proved"
    assert "printed alike" in outcome(f"mu < {mu}", hypotheses=["mu < 0", f"0 < {mu}"])
    for clash in (
        lambda: Lemma("", shows=f"{mu} == 1").let(**{micro: "1"}),
        lambda: Setting(let={micro: "1", mu: "2"}),
        lambda: Setting(draw="\tb   in uniform(0, 1)", let={"b": "1"}),
        lambda: Setting(draw="x in uniform(0, 1) for x in uniform(0, 2)"),
        lambda: walk(parameters="p q p"),
        lambda: walk(parameters="x"),
        lambda: walk().setting + Setting(integers="k"),
    ):
        with pytest.raises(InputError):
            clash()


@pytest.mark.parametrize("name", ["Phi", "I", "bad", "running"])
@pytest.mark.parametrize("role", ["draw", "state", "abbreviation"])
def test_an_axioms_own_names_are_free_for_a_process(name, role):
    x, k, y = (name if role == part else part for part in ("draw", "state", "abbreviation"))
    notation = Setting(draw=f"{x} in uniform(0, 1)", let={y: f"{x}*{k}"})
    setting = Process("a decay", notation, "", {k: ("1/4", y)}).setting
    for bound, valid in [("1/4", True), ("1/5", False)]:
        lemma = Lemma("", setting, shows=f"P[ever({k} >= 1)] <= {bound}")
        lemma.keep(lemma.apply(axioms.invariance, I=f"{k} >= 0"))
        with lemma.suppose("reachable"):
            falls = lemma.average(f"E[next({k})] <= {k}")
        ville = lemma.apply(
            axioms.ville, Phi=k, bad=f"{k} >= 1", escape=False, safe=False, I=True, by=[falls]
        )
        lemma.qed(by=[ville])
        assert lemma.verify().chained == valid


@pytest.mark.parametrize("meaning", ["k", "x", "2*twice"])
def test_a_parameter_cannot_follow_the_state_or_the_draw(meaning):
    setting = walk("0", "a", "a").setting + Setting(let={"a": meaning, "twice": "2*k"})
    assert "parameter a is fixed" in outcome("always(k == k)", setting)


def test_a_definition_cannot_change_the_law_of_a_process():
    process = Process("p", Setting(draw="x in range(2)"), "", {"k": ("0", "k + x")})
    still = process.setting + Setting(let={"range": "lambda n: uniform(-n, 0)"})
    assert "another meaning" in outcome("always(E[next(k)] <= k)", still)


def test_only_a_number_that_is_defined_is_among_the_reals():
    assert outcome("sqrt(2) in reals and ceil(1/2) in integers") == "proved"
    assert "is defined" in outcome("sqrt(-2) in reals") and "is defined" in outcome("ceil(1/0) in integers")


def test_a_parameter_that_a_lemma_is_given_must_be_defined():
    setting = walk("a*a", "k", "a").setting
    general = Lemma("", setting, shows="always(k >= 0)")
    general.apply(axioms.invariance, I="k >= 0")
    for value, valid in [("log(2)", True), ("log(0)", False)]:
        particular = Lemma("", setting + Setting(let={"a": value}), shows="always(k >= 0)")
        particular.apply(general)
        assert particular.verify().chained == valid


def test_a_function_of_the_setting_cannot_pass_for_a_built_in_one():
    setting = walk("atan(1)", "k").setting + Setting(let={"atan": "lambda z: 2"})
    assert "printed alike" in outcome("first(k) < atan(1)", setting)


def test_a_name_that_a_hypothesis_mentions_is_no_misspelling():
    setting = Process("p", UNIT, "", {"t": ("0", "t + 1"), "s": ("0", "s")}).setting
    assert outcome("always(s < s + T)", setting, hypotheses=["T > 0"]) == "proved"
    assert "mentions T but not t" in outcome("always(s < s + T*T + 1)", setting)


def test_a_function_cannot_be_named_as_a_built_in_one_is_printed():
    assert "printed alike" in outcome("ln(2) < log(2)", Setting(functions="ln"), hypotheses=["ln(2) == 0"])


def test_a_card_spells_out_a_draw_whose_law_is_bound():
    lemma = Lemma("", Setting(draw="x in uniform(0, b)"), shows="all(E[x] <= 1 for b in uniform(1/2, 1))")
    assert r"E_{x \sim \text{uniform}(0, b)}" in typeset.statement(lemma)


@pytest.mark.parametrize(("step", "warns"), [("1/k", True), ("1/(1 + k*k)", False)])
def test_a_card_says_when_a_move_may_be_undefined(step, warns):
    assert (
        "counts as $0$" in typeset.statement(Lemma("", walk(step=step).setting, shows="always(k == k)"))
    ) == warns


@pytest.mark.parametrize(("first", "step"), [("1/a", "k"), ("0", "k + x/a")])
def test_the_parameters_must_leave_the_moves_defined(first, step):
    setting = walk(first, step, "a").setting
    assert outcome("always(k == k)", setting, hypotheses=["a > 0"]) == "proved"
    assert "is defined" in outcome("always(k == k)", setting)


def test_the_names_in_definitions_and_in_the_process_are_checked_too():
    assert "printed alike" in outcome("g(1) == 1", Setting(let={"g": "lambda pi: pi"}))
    assert "printed alike" in outcome("first(k) == eta", walk("eta", "k + η", "eta η").setting)
    nested = Setting(let={"h": "y", "g": "lambda y: h"})
    assert "also bound in h" in outcome("g(1) < y", nested, hypotheses=["y == 5"])


def test_a_hypothesis_on_one_state_does_not_make_every_move_defined():
    lemma = Lemma("", walk(step="1/k").setting, hypotheses=["k > 0"], shows="always(k == k)")
    assert "counts as $0$" in typeset.statement(lemma)


def test_a_law_with_no_values_has_no_members():
    assert outcome("0 in uniform(0, b)", hypotheses=["b > 0"]) == "proved"
    assert outcome("0 in uniform(0, b)", hypotheses=["b >= 0"]) != "proved"


def test_every_name_of_a_setting_must_make_sense():
    circular = walk(parameters="a").setting + Setting(let={"a": "a"})
    assert "in terms of itself" in outcome("always(k == k)", circular)
    assert "not a function" in outcome("sum(k for k in range(range)) == 0", Setting(integers="range"))


def test_a_template_cannot_mention_the_draw():
    lemma = Lemma("", walk().setting, shows="True")
    lemma.apply(axioms.invariance, I="0 <= x <= 1")
    assert "mentions the draw x" in str(lemma.verify().failure)


@pytest.mark.parametrize(
    ("shows", "cause"),
    [
        ("surely(next(next(k)) != k)", "two steps with one draw"),
        ("surely(first(after) != 0)", "two steps with one draw"),
        ("surely(next(k) - k == first(k))", "two steps with one draw"),
        ("P[ever(x > k)] >= 0", "mentions the draw x"),
        ("P[ever(after > 0)] >= 0", "mentions the draw x"),
        ("always(x > k - k) or always(x <= k - k)", "mentions the draw x"),
        ("always(k - k + first(k) != 0)", "mentions the draw x"),
        ("surely(next(surely(next(k) <= k + 1)))", "proved"),
        ("always(after <= k + 1)", "proved"),
        ("implies(k == first(k), after != 2*k)", "two steps with one draw"),
        ("surely(first(k) <= 1 and after <= k + 1)", "proved"),
    ],
)
def test_each_step_of_a_run_has_its_own_draw(shows, cause):
    setting = walk(first="1 if x < 1/2 else -1").setting + Setting(let={"after": "next(k)"})
    assert cause in outcome(shows, setting)


@pytest.mark.parametrize(
    ("shows", "cause"),
    [
        ("E[y] == y", "mentions y but not x"),
        ("P[X > 0 | x > 0] >= 0", "mentions X but not x"),
        ("P[x > 0 | X > 0] >= 0", "mentions X but not x"),
        ("implies(surely(X > 0), X > 0)", "mentions X but not x"),
        ("next(K) == K", "mentions K but not k"),
        ("first(K) == K", "mentions K but not k"),
        ("P[ever(K > 0)] <= 1", "mentions K but not k"),
        ("P[x > 0, x > 1] >= 0", "a comma means nothing"),
        ("min(x | k) <= k", "cannot use"),
        ("sum(J for j in range(3)) == 3*J", "mentions J but not j"),
        ("P(A < b for a in range(2) for b in range(2)) <= 1", "mentions A but not a"),
        ("P(c < b for a in range(2) for b in range(2)) <= 1", "proved"),
        ("all(j > 9 for j in range(3, 1))", "has no values"),
        ("implies(c in uniform(1, 0), c > 9)", "has no values"),
        ("all(pi < 3 or pi >= 3 for pi in reals)", "printed alike"),
        ("E[2] == 2", "proved"),
    ],
)
def test_a_slip_is_refused_by_name(shows, cause):
    assert cause in outcome(shows, walk().setting)


@pytest.mark.parametrize(
    "shows",
    [
        "all(z > 9 for z in uniform(2, 2))",
        "all(v@v > 9 for v in sphere(0))",
        "not any(z > 0 for z in uniform(1, 0))",
        "all(P(z > 9 for z in S) == 2 for S in sample(uniform(0, 1), 0))",
        "E(z for z in range(0)) == E(z for z in range(0))",
    ],
)
def test_a_law_must_have_values(shows):
    assert "is defined" in outcome(shows)


def test_a_law_cannot_depend_on_its_own_draw_or_be_a_state():
    assert "not yet drawn" in outcome("E[x] == E[x]", Setting(draw="x in uniform(x, x + 1)"))
    process = Process("p", UNIT + Setting(laws="D"), "", {"D": ("uniform(0, 1)", "uniform(1, 0)")})
    assert "cannot be a law" in outcome("always(all(True for z in D))", process.setting)


@pytest.mark.parametrize("text", ["inf", "nan", "s", "pi", "1 +/- 1", "1e999"])
def test_a_computation_takes_only_plain_numbers(text):
    lemma = Lemma("", Setting(vectors="x"), shows="True")
    band = BandIntegrals(least="0", most=text, errs="0", wide="0", narrow="0")
    lemma.qed(by=[lemma.apply(band, d=4, u="e_1", v="e_1", s="1/2")])
    assert lemma.verify().failure.step == 1


@pytest.mark.parametrize("field", ["kappa", "f_start", "g_start", "lam", "mu", "limit"])
@pytest.mark.parametrize("value", [math.inf, math.nan])
def test_a_certificates_numbers_are_finite(field, value):
    assert flaw(CERTIFICATES[0]._replace(**{field: value})) == "a number is out of range"


def test_a_certificate_is_copied_once_and_by_name():
    first = CERTIFICATES[0]
    backwards = namedtuple("Backwards", first._fields[::-1])(**first._asdict())
    assert Certified(iter([backwards]), noisy=False).certificates == (first,)


def test_a_statement_runs_its_process_at_the_settings_parameters():
    assert "other parameters" in outcome("(lambda a: always(k <= k + a))(5)", walk("a", "k", "a").setting)


def test_only_the_listed_computations_are_trusted():
    class Lenient(MeanGain):
        __module__ = MeanGain.__module__

        def verify(self):
            return True

    for computation, trusted in [(MeanGain("1"), True), (Lenient("1"), False)]:
        lemma = Lemma("", shows="True")
        lemma.qed(by=[lemma.apply(computation, d=2, u="e_1", v="e_1")])
        assert (bool(lemma.verify().certificates), bool(lemma.verify().assumptions)) == (trusted, not trusted)
    with pytest.raises(AttributeError):
        Certified([], noisy=False).shows = "False"


def test_a_card_shows_an_abbreviation_only_where_it_means_the_same():
    general = Lemma("", Setting(let={"gap": "a - 1"}), shows="gap < a")
    user = Lemma("", Setting(let={"gap": "a - 1"}), shows="True")
    user.apply(general), user.apply(general, a="2*b")
    assert [step.partition(": ")[2] for step in typeset.steps(user)] == [
        r"$\text{gap} < a$.",
        r"$2 \, b - 1 < 2 \, b$.",
    ]


def test_a_card_renames_a_binder_that_a_value_would_fall_under():
    general = Lemma("", shows="E(a*z for z in uniform(0, 1)) <= abs(a)")
    user = Lemma("", shows="True")
    user.apply(general, a="z")
    assert r"E_{z' \sim \text{uniform}(0, 1)}[z \, z'] \le |z|" in typeset.steps(user)[0]


@pytest.mark.parametrize(
    ("shows", "printed"),
    [
        ("abs(a*abs(b)) >= 0", r"|(a \, |b|)|"),
        ("_new < 1", "new"),
        ("\N{CYRILLIC SMALL LETTER A} < a", r"\text{"),
        ("inverse(2)**2 < 1", r"(\frac{1}{2})^{2}"),
        ("a in reals", "is a real number"),
    ],
)
def test_a_card_prints_awkward_formulas(shows, printed):
    assert printed in typeset.statement(Lemma("", shows=shows))


def test_a_card_shows_the_statement_as_it_was_checked():
    claim = Theorem("", Source("notes"), shows="a <= 0")
    claim.setting += Setting(let={"a": "0"})
    assert claim.statement == r"$0 \le 0$."

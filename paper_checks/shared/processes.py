"""The learners as processes, and what is true of every state that they reach.

One step is one point of the stream. tests/proof/test_statements.py runs each beside the shipped learner.
"""

from halfspaces.audit import Lemma, Process, Setting, axioms
from paper_checks import eq_5
from paper_checks.shared.notation import NOTATION, UNIT

RUN = NOTATION + Setting(let={"theta": "acos(u@v)", "error": "theta/pi"}, given=["d >= 2", "u in sphere(d)"])

PERCEPTRON = Process(
    "the perceptron",
    Setting(
        integers="d k",
        vectors="u v v_0 x",
        draw="x in sphere(d)",
        let={"y": NOTATION.let["y"], "update": "y*(v@x) <= 0", "v_new": "v + y*x"},
    ),
    parameters="u d v_0",
    state={"v": ("v_0", "v_new if update else v"), "k": ("0", "k + [update]")},
)
MODIFIED_PERCEPTRON = Process(
    "the modified perceptron",
    RUN + Setting(integers="mistakes"),
    parameters="u d",
    state={"v": ("y*x", "v_new if wrong else v"), "mistakes": ("0", "mistakes + [wrong]")},
)
DKM = Process(
    "DKM",
    RUN
    + Setting(
        integers="R streak halvings updates labels n_mistakes samples",
        let={"update": "asked and wrong", "halve": "asked and not wrong and streak + 1 >= R"},
    ),
    parameters="u d R",
    state={
        "v": ("y*x", "v_new if update else v"),
        "s": ("1/sqrt(d)", "s/2 if halve else s"),
        "streak": ("0", "0 if update or halve else streak + [asked]"),  # Figure 4 omits `or halve`
        "halvings": ("0", "halvings + [halve]"),
        "updates": ("0", "updates + [update]"),
        "labels": ("1", "labels + [asked]"),
        "n_mistakes": ("0", "n_mistakes + [wrong]"),
        "samples": ("1", "samples + 1"),
    },
)

#: A learner that reflects v on the mistakes that it notices, and otherwise keeps it.
REFLECTING = UNIT + Setting(predicates="noticed", let={"w": "v_new if noticed(x) else v"})

lemma = smaller_angle = Lemma(
    "the order of acute angles",
    hypotheses=["0 <= a <= b <= 1"],
    shows="acos(b) <= acos(a) and sin(acos(b)) <= sin(acos(a))",
)
lemma.qed()

lemma = never_worse = Lemma(
    "the lemma that no step raises the error",
    REFLECTING,
    hypotheses=["u@v >= 0", "x in sphere(d)", "implies(noticed(x), wrong)"],
    shows="w in sphere(d) and u@w >= u@v and acos(u@w) <= acos(u@v) and sin(acos(u@w)) <= sin(acos(u@v))",
)
with lemma.suppose("noticed(x)"):
    reflection = lemma.apply(eq_5)
closer = lemma.have("w in sphere(d) and u@v <= u@w <= 1", by=[reflection])
lemma.qed(by=[closer, lemma.apply(smaller_angle, a="u@v", b="u@w", by=[closer])])


def invariant(setting: Setting, title: str, noticed: str, more: str = "") -> Lemma:
    """v stays a unit vector at an acute angle from u, and the angle never grows."""
    acute = f"v in sphere(d) and u@v >= 0{more}"
    monotone = "surely(next(theta) <= theta and sin(next(theta)) <= sin(theta))"
    lemma = Lemma(f"the invariant of {title}", setting, shows=f"always({acute} and {monotone})")
    with lemma.suppose(acute, "x in sphere(d)"):
        step = lemma.apply(never_worse, noticed=f"lambda x: {noticed}")
    lemma.qed(by=[step, lemma.apply(axioms.invariance, I=acute, by=[step])])
    return lemma


modified_perceptron_invariant = invariant(MODIFIED_PERCEPTRON.setting, "the modified perceptron", "wrong")
PATIENT = DKM.setting + Setting(given=["R >= 1"])
dkm_invariant = invariant(PATIENT, "DKM", "update", " and s > 0 and 0 <= streak < R")

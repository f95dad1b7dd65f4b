"""The ratio of two spheres' areas in the proof of Lemma 4 (page 298), which grows like √d."""

from halfspaces.audit import Lemma, Setting, axioms

PREFACTOR = Setting(integers="d", let={"C": "lambda d: 2*Gamma(d/2)/(sqrt(pi)*Gamma((d - 1)/2))"})

lemma = growth = Lemma(
    "the growth of the prefactor",
    PREFACTOR + Setting(integers="j"),
    hypotheses=["d >= 3"],
    shows="d/3 <= C(d)**2 <= d - 2",  # the printed upper bound, d, is too weak to carry the induction
)
lemma.let(bounded="lambda j: j/3 <= C(j)**2 <= j - 2")
values = [lemma.apply(axioms.gamma_function, a=a) for a in ("1/2", 1)]
start = lemma.have("C(3) == 1 and C(4) == 4/pi and bounded(3) and bounded(4)", by=values)
with lemma.suppose("j >= 3"):
    values = [lemma.apply(axioms.gamma_function, a=a) for a in ("j/2", "(j - 1)/2")]
    recurrence = lemma.have("C(j + 2) == C(j)*j/(j - 1)", by=values)
    with lemma.suppose("j/3 <= c**2 <= j - 2", "c_2 == c*j/(j - 1)"):
        carried = lemma.have("(j + 2)/3 <= c_2**2 <= j")
    with lemma.suppose("bounded(j)"):
        step = lemma.apply(carried, c="C(j)", c_2="C(j + 2)", by=[recurrence])
both = lemma.apply(
    axioms.induction, A="lambda j: bounded(j) and bounded(j + 1)", m=3, n="d", by=[start, step]
)
lemma.qed(by=[both])

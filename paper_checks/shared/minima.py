"""A minimum need not be attained, but a point that nearly attains it serves as well."""

from halfspaces.audit import Lemma, Setting, axioms

POINTS = "for w in vectors for theta in reals"
lemma = near_minimum = Lemma(
    "the existence of a near-minimum",
    Setting(
        integers="j",
        vectors="w d",
        functions="F",
        predicates="A",
        let={"nearly_least": "all(F(w, theta) <= F(d, t) + delta for d in vectors for t in reals)"},
    ),
    hypotheses=[
        "delta > 0",
        f"all(F(w, theta) >= bound {POINTS})",
        f"all(implies(nearly_least, A(w, theta)) {POINTS})",
    ],
    shows=f"any(A(w, theta) {POINTS})",
)
# If A is never true, then every point can be bettered by δ, and F falls through its lower bound.
lemma.let(
    level="lambda j: F(e_1, 0) - j*delta",
    above=f"lambda j: all(F(w, theta) > level(j) {POINTS})",
    steps="ceil(abs(F(e_1, 0) - bound)/delta) + 1",
)
with lemma.suppose(f"all(not A(w, theta) {POINTS})"):
    with lemma.suppose("above(j + 1)"):
        other = lemma.have("F(d, t) > level(j + 1)")
        with lemma.suppose("F(w, theta) <= level(j)"):
            least = lemma.have("nearly_least", by=[other])
        higher = lemma.have("above(j)", by=[least])
    fallen = lemma.apply(axioms.induction, A="lambda j: not above(j)", m=0, n="steps", by=[higher])
lemma.qed(by=[fallen, lemma.have("above(steps)")])

"""The argument of Lemma 6: on most mistakes, neither margin is small."""

from halfspaces.audit import Lemma, axioms
from paper_checks import eq_5, lemma_4
from paper_checks.shared.notation import AT_ANGLE

lemma = large_margins = Lemma(
    "the lemma on large margins",
    AT_ANGLE,
    hypotheses=["0 < theta <= pi", "0 < eta <= 1", "c*(1 - v@u) <= 2*(eta*theta/pi)**2"],
    shows="P[good | wrong] >= 1 - 2*eta",
)
lemma.let(small="eta*theta/pi/sqrt(d)")
error = lemma.apply(axioms.random_hyperplane, a="v", b="u")
near_v = lemma.apply(lemma_4, a="v", gamma="eta*theta/pi")
near_u = lemma.apply(lemma_4, a="u", gamma="eta*theta/pi")
with lemma.suppose("x in sphere(d)", "wrong", "abs(v@x) > small", "abs(u@x) > small"):
    product = lemma.have("2*abs(v@x)*abs(u@x) >= 2*small**2 >= c/d*(1 - v@u)")
    gain = lemma.have("good", by=[product, lemma.apply(eq_5)])
union = lemma.average(
    "P[good and wrong] >= P[wrong] - P[abs(v@x) <= small] - P[abs(u@x) <= small]", by=[gain]
)
lemma.qed(by=[union, error, near_v, near_u])

"""The arithmetic that chooses the constants of Theorem 3, so that each failure has a chance of δ/4."""

from halfspaces.audit import Lemma, axioms, facts

lemma = enough_updates = Lemma(
    "the choice of U",
    hypotheses=[
        "0 < epsilon < 1/2",
        "0 < delta < 1",
        "0 < rate <= 1/500",
        "n*rate >= log(1/(delta*epsilon**2))",
    ],
    shows="n >= 500 and (1 - rate)**n/(4*epsilon**2) <= delta/4 and exp(-n/4) <= delta/4",
)
lemma.let(l="log(1/(delta*epsilon**2))")
large = lemma.have("1/(delta*epsilon**2) > 4 > exp(1) and l >= 1 and n >= 500")
inverse = lemma.have(
    "exp(-l) == delta*epsilon**2 <= delta/4", by=[lemma.apply(axioms.exponential, a="l", b="-l")]
)
decay = lemma.apply(facts.decay, a="rate", by=[large])
lemma.qed(
    by=[large, inverse, lemma.have("(1 - rate)**n <= exp(-l) and exp(-n/4) <= exp(-l)", by=[large, decay])]
)

lemma = enough_patience = Lemma(
    "the choice of R",
    hypotheses=["0 < delta < 1", "N >= 500", "R >= 10*log(2*N/delta)"],
    shows="R >= 1 and R*N*(3/4)**R <= delta/4",
)
large = lemma.have("2*N/delta >= 1000 > exp(6) and R >= 60 and exp(R/10) >= 2*N/delta")
tangent = lemma.have("exp(3*R/20) >= 2*R", by=[large, lemma.apply(axioms.exponential, a="3*R/20 - 9", b=9)])
product = lemma.have(
    "exp(R/4) >= 4*R*N/delta", by=[large, tangent, lemma.apply(axioms.exponential, a="R/10", b="3*R/20")]
)
inverse = lemma.have(
    "R*N*exp(-R/4) <= delta/4", by=[product, lemma.apply(axioms.exponential, a="R/4", b="-R/4")]
)
lemma.qed(by=[large, inverse, lemma.apply(facts.decay, a="1/4", n="R", by=[large])])

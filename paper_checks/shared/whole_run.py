"""Two bounds on DKM's mistakes that go on after its error has reached ε."""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks import lemma_8, lemma_10
from paper_checks.shared.potentials import chernoff
from paper_checks.shared.processes import PATIENT, dkm_invariant

# Lemmas 8 and 10 do not mention ε: one mistake in 32 costs a label for as long as the band is wide enough.
lemma = per_label = Lemma(
    "the lemma on the mistakes for each label",
    PATIENT + Setting(integers="L"),
    hypotheses=["L >= 1", "chance > 0"],
    shows="P[ever(labels <= L and n_mistakes >= 64*(L*log(2) - log(chance)))] <= chance + L*(3/4)**R",
)
lemma.let(z="n_mistakes/64 - log(2)*labels + log(chance)", narrow="s < 1/4*sin(theta)/sqrt(d)")
invariant = lemma.apply(dkm_invariant)
with lemma.suppose("v in sphere(d)", "u@v >= 0", "not narrow"):
    with lemma.suppose("theta > 0"):
        caught = lemma.apply(lemma_10)
    error = lemma.apply(axioms.random_hyperplane, a="v", b="u")
    step = lemma.apply(chernoff, a="1/64", A="lambda x: wrong", B="lambda x: update", by=[caught, error])
    paid = lemma.average("E[next(exp(z))] <= E[exp(z + 1/64*[wrong] - log(2)*[update])]")
ville = lemma.apply(
    axioms.ville,
    Phi="exp(z)",
    bad="labels <= L and n_mistakes >= 64*(L*log(2) - log(chance))",
    safe="labels > L",
    escape="labels <= L and narrow",
    I=True,
    by=[invariant, step, paid],
)
lemma.qed(by=[ville, lemma.apply(lemma_8, by=[invariant])])

# Past M mistakes the error is at most ε, unless the run is late. Then each point is a mistake with chance ε.
LATE = "error > epsilon and (labels >= L or n_mistakes >= M or samples >= T)"
TOO_MANY = "samples <= n and n_mistakes >= M + (epsilon*n - log(chance))/log(2)"
lemma = per_sample = Lemma(
    "the lemma on the mistakes for each point",
    PATIENT + Setting(integers="M"),
    hypotheses=["epsilon > 0", "M >= 0", "chance > 0"],
    shows=f"P[ever({TOO_MANY})] <= chance + P[ever({LATE})]",
)
lemma.let(z="log(2)*max(0, n_mistakes - M) - epsilon*samples + log(chance)", lower="exp(z - epsilon)")
invariant = lemma.apply(dkm_invariant)
with lemma.suppose("n_mistakes < M"):
    early = lemma.average("E[next(exp(z))] <= exp(z)")
with lemma.suppose("v in sphere(d)", "n_mistakes >= M", "error <= epsilon"):
    doubled = lemma.apply(axioms.exponential, a="log(2)", b="z - epsilon")
    mean = lemma.average("E[next(exp(z))] == lower + lower*P[wrong]", by=[doubled])
    error = lemma.apply(axioms.random_hyperplane, a="v", b="u")
    tangent = lemma.apply(axioms.exponential, a="epsilon", b="z - epsilon")
    later = lemma.have("E[next(exp(z))] <= exp(z)", by=[mean, error, tangent])
ville = lemma.apply(
    axioms.ville, Phi="exp(z)", bad=TOO_MANY, safe=False, escape=LATE, I=True, by=[invariant, early, later]
)
lemma.qed(by=[ville])

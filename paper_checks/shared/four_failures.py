"""The argument of Theorem 3, before its constants are chosen: DKM can fail in four ways.

The threshold can fall too low. U updates can leave the error above ε. And either the mistakes or the samples
can run out before there are U updates. Lemma 8 bounds the first chance, and one potential each of the others.
"""

from halfspaces.audit import Lemma, Setting, axioms, facts
from paper_checks import eq_1, eq_2, lemma_8, lemma_10, lemma_11
from paper_checks.shared.potentials import chernoff, contraction
from paper_checks.shared.processes import PATIENT, dkm_invariant

COUNTS = "s*2**halvings == 1/sqrt(d) and labels <= 1 + R*(updates + halvings) + streak and 0 <= streak < R"
lemma = counting = Lemma("the count of DKM's labels", PATIENT, shows=f"always({COUNTS})")
doubled = lemma.apply(facts.next_power, a=2, n="halvings")
lemma.qed(by=[lemma.apply(axioms.invariance, I=COUNTS, by=[doubled])])

SPENT = "labels >= L or n_mistakes >= 64*U or samples >= 64*U/epsilon + 1"
lemma = four_failures = Lemma(
    "the lemma on the four ways to fail",
    PATIENT + Setting(integers="U H L", let={"c": lemma_11.claim["c"], "rho": "1 - c/(2*d)"}),
    hypotheses=["epsilon > 0", "U >= 1", "H >= 0", "2**H >= 2/epsilon", "L >= R*(U + H)"],
    shows=f"P[ever(error > epsilon and ({SPENT}))] <= L*(3/4)**R + rho**U/(4*epsilon**2) + 2*exp(-U/4)",
)
lemma.let(least="sin(theta)/4/sqrt(d)", Phi_1="(1 - u@v)*rho**(U - updates)/(4*epsilon**2)")
lemma.let(
    z_2="n_mistakes/64 - U + log(2)*(U - updates)", z_3="epsilon*(samples - 1)/64 - U + log(2)*(U - updates)"
)
lemma.let(Phi="Phi_1 + exp(z_2) + exp(z_3)")
invariant = lemma.apply(dkm_invariant)
with lemma.suppose("reachable", "error > epsilon", "s >= least"):  # this is (9)
    lemma.keep(lemma.have("v in sphere(d) and u@v >= 0 and 0 < theta <= pi/2", by=[invariant]))

    good = lemma.have(
        "P[good and update] >= P[update]/2", by=[lemma.apply(lemma_11), lemma.average("P[update] >= 0")]
    )
    progress = lemma.apply(contraction, noticed="lambda x: update", p="1/2", n="U - updates", by=[good])
    error = lemma.apply(axioms.random_hyperplane, a="v", b="u")
    caught = lemma.have("P[update] >= P[wrong]/32 >= epsilon/32", by=[lemma.apply(lemma_10), error])
    UPDATE = "lambda x: update"
    mistakes = lemma.apply(chernoff, z="z_2", a="1/64", A="lambda x: wrong", B=UPDATE, by=[caught])
    certain = lemma.average("P[True] == 1")
    samples = lemma.apply(
        chernoff, z="z_3", a="epsilon/64", A="lambda x: True", B=UPDATE, by=[caught, certain]
    )
    parts = lemma.average(
        "E[next(Phi)] == E[(1 - u@next(v))*rho**(U - updates - [update])]/(4*epsilon**2)"
        " + E[exp(z_2 + 1/64*[wrong] - log(2)*[update])] + E[exp(z_3 + epsilon/64*[True] - log(2)*[update])]"
    )
    drift = lemma.have("E[next(Phi)] <= Phi", by=[parts, progress, mistakes, samples])

    with lemma.suppose("updates >= U"):
        far = lemma.have("1 - u@v >= 4*error**2 >= 4*epsilon**2", by=[lemma.apply(eq_1)])
        many = lemma.have("rho**(U - updates) >= 1 and Phi_1 >= 1", by=[far])
    with lemma.suppose("updates < U"):
        counts = lemma.apply(counting)
        wide = lemma.have("s*sqrt(d) >= sin(theta)/4 > epsilon/2", by=[lemma.apply(eq_2)])
        halvings = lemma.have("2**halvings < 2/epsilon and halvings < H", by=[counts, wide])
        few = lemma.have("labels <= R*(updates + halvings + 1) < L", by=[counts, halvings])
        with lemma.suppose(SPENT):
            late = lemma.have("z_2 >= 0 or z_3 >= 0", by=[few])
    with lemma.suppose(SPENT):
        large = lemma.have("Phi_1 >= 0 and Phi >= 1", by=[many, late])
ville = lemma.apply(
    axioms.ville,
    Phi="Phi",
    bad=f"error > epsilon and ({SPENT})",
    safe="error <= epsilon",
    escape="labels <= L and s < 1/4*sin(theta)/sqrt(d)",
    I="labels <= L",
    by=[invariant, drift, large],
)
start = lemma.average("E[first(Phi)] <= rho**U/(4*epsilon**2) + 2*exp(-U/4)")
lemma.qed(by=[ville, start, lemma.apply(lemma_8, by=[invariant])])

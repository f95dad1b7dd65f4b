"""The similarity guarantee for any weighting of the landmarks. Each form of goodness gives one.

The weight v(z) is in [0, 1] and has the mean 2τ. Its score g is twice the weighted mean of y(z) K(x, z).
"""

from halfspaces.audit import Lemma, Setting
from paper_checks.shared.good_similarity import LEARNS, MIXTURE, SIZES
from paper_checks.shared.shortfall import SAMPLES, small_shortfall
from paper_checks.shared.winnow import EACH, WINNOW, winnow_learns

WEIGHTED = Setting(
    integers="n m",
    functions="K v g",
    given=[
        "surely(y(x)**2 == 1 and 0 <= v(x) <= 1)",
        "tau > 0 and E(v(z) for z in D) == 2*tau",
        "surely(E(v(z)*y(z)*K(x, z) for z in D) == tau*g(x))",
        "gamma > 0 and E[max(0, 1 - y(x)*g(x)/gamma)] <= epsilon",
    ],
)
lemma = weighted_guarantee = Lemma(
    "the similarity guarantee for weighted landmarks",
    WINNOW.setting + MIXTURE + WEIGHTED,
    hypotheses=SIZES,
    shows=LEARNS,
)

# The landmarks' weighted and signed average estimates g/2, and rarely falls far short of it.
lemma.let(Q="E(v(z) for z in S)", G="y(x)*y(z)*K(x, z)", mu="y(x)*g(x)/2")
lemma.let(short="max(0, E(v(z)*(mu - s - G) for z in S))")
lemma.let(
    unlucky="Q < 2*tau/(1 + s)**2 or E[short] > kappa*Q", blend="E(alpha(k)*F(k, x, z) for k in range(J))"
)
lemma.keep(lemma.have("J*E(alpha(k) for k in range(J)) == 1"))
with lemma.suppose("z in D"):
    point = lemma.have("y(z)**2 == 1 and 0 <= v(z) <= 1")
    weight = lemma.have("0 <= v(z) <= 1 and (y(z) == 1 or y(z) == -1)", by=[point])
    with lemma.suppose("x in D"):
        mixed = lemma.have("K(x, z) == J*blend")
        with lemma.suppose("0 <= k < J"):
            term = lemma.have("alpha(k) >= 0 and abs(F(k, x, z)) <= 1")
        size = lemma.average(
            "-E(alpha(k) for k in range(J)) <= blend <= E(alpha(k) for k in range(J))", by=[term]
        )
        size = lemma.have("y(x)**2 == 1 and abs(G) <= 1", by=[size, mixed, weight])
signed = lemma.average("E(v(z)*G for z in D) == y(x)*E(v(z)*y(z)*K(x, z) for z in D)")
with lemma.suppose("x in D"):
    unbiased = lemma.have("E(v(z)*G for z in D) == mu*(2*tau)", by=[signed])
rare = lemma.apply(
    small_shortfall, G="lambda x, z: G", mu="lambda x: mu", p="2*tau", by=[weight, size, unbiased]
)

# On landmarks that are not unlucky, those weights are a comparator u whose hinge loss is small.
lemma.let(u="J*alpha(k)*(v(z)*y(z)/Q)", q="tau/(J*(1 + s)**2)", f=f"E(u*F(k, x, z) {EACH})")
with lemma.suppose("S in sample(D, n)", "not unlucky"):
    lemma.keep(lemma.have("Q > 0 and q > 0 and 2*q*J <= Q"))
    with lemma.suppose("z in S"):
        drawn = lemma.have("z in D")
        with lemma.suppose("0 <= k < J"):
            share = lemma.have("0 <= alpha(k) <= 1")
            absolute = lemma.have("abs(u) == J*v(z)/Q*alpha(k)", by=[drawn, weight, share])
            spread = lemma.have("2*q*abs(u) <= 1", by=[drawn, weight, share, absolute])
        row = lemma.average(
            "E(abs(u) for k in range(J)) == J*v(z)/Q*E(alpha(k) for k in range(J))", by=[absolute]
        )
        with lemma.suppose("x in D"):
            vote = lemma.average("E(u*F(k, x, z) for k in range(J)) == J*v(z)*y(z)/Q*blend")
    norm = lemma.average(f"E(abs(u) {EACH}) == 1/Q*Q", by=[row])
    with lemma.suppose("x in D"):
        score = lemma.average(
            "y(x)*f == (mu - s)/Q*Q - 1/Q*E(v(z)*(mu - s - G) for z in S)",
            by=[vote, mixed, drawn],
        )
        loss = lemma.have(
            "max(0, t + r/2 - y(x)*f) <= gamma/2*max(0, 1 - y(x)*g(x)/gamma) + 1/Q*short",
            by=[score],
        )
    best = lemma.average(
        "E[max(0, t + r/2 - y(x)*f)] <= gamma/2*E[max(0, 1 - y(x)*g(x)/gamma)] + 1/Q*E[short]",
        by=[loss],
    )
    best = lemma.have("E[max(0, t + r/2 - y(x)*f)] <= gamma*epsilon/2 + kappa", by=[best])
    logs = lemma.have("log(1/q) == log(J*(1 + s)**2/tau) and log(1/(delta/2)) == log(2/delta)")
    learns = lemma.apply(
        winnow_learns,
        u="lambda k, z: u",
        L="gamma*epsilon/2 + kappa",
        level="epsilon + e",
        delta="delta/2",
        by=[norm, spread, best, logs, drawn, term],
    )
either = lemma.average(
    f"E(P[ever(T == m and error > epsilon + e)] {SAMPLES}) <= P(unlucky {SAMPLES}) + delta/2", by=[learns]
)
lemma.qed(by=[either, rare])

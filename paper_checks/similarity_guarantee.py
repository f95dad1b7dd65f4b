"""From a good similarity, enough landmarks and enough labels, averaged Winnow learns to error ε + e."""

from halfspaces.audit import Theorem, computed, grid, sampled
from paper_checks.shared import coins
from paper_checks.shared.good_similarity import GOOD, LABELS, LANDMARKS, LEARNS, MIXTURE, UNLUCKY
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.shortfall import SAMPLES, small_shortfall
from paper_checks.shared.winnow import EACH, WINNOW, winnow_learns
from paper_checks.shared.winnow_runs import HARD, PLANNED, RUNNABLE, STRICT, fails, one_run

claim = Theorem(
    "The similarity guarantee",
    OURS,
    WINNOW.setting + MIXTURE + GOOD,
    hypotheses=[
        "r > 0 and t > 0 and s > 0 and kappa > 0 and beta > 0",
        "t + r/2 + s == gamma/2",
        "n >= 1 and m >= 1 and delta > 0",
        LANDMARKS,
        LABELS,
    ],
    shows=LEARNS,
    note=r"The similarity $K$ is $(\epsilon, \gamma, \tau)$-good for the law $D$, and $R(z)$ is the chance "
    r"that $z$ is reasonable. It mixes $J$ known similarities $F$ with unknown weights $\alpha$; for a "
    r"single one, $J = 1$. Winnow has the rate $r$ and the threshold $t$, and sees only the values of $F$ on "
    r"$n$ unlabelled landmarks $S$. After $T$ labels it predicts with $H$, the sum of its scores so far. The "
    r"mean over $S$ makes the bound a chance over landmarks and labels together. The library searches for "
    r"good values of $r$, $t$, $s$, $\kappa$ and $\beta$, and the claim “Labels needed” has a closed form.",
    parameters={**HARD, "J": 1, **PLANNED},
    domain=RUNNABLE,
)

# Weigh the reasonable landmarks so that each class has the mass τ. Their signed average estimates g/2.
claim.let(plus="tau/mass(1)", minus="tau/mass(-1)", v="R(z)*(plus if y(z) == 1 else minus)")
claim.let(Q="E(v for z in S)", G="y(x)*y(z)*K(x, z)", mu="y(x)*g/2")
claim.let(short="max(0, E(v*(mu - s - G) for z in S))")
claim.let(
    unlucky="Q < 2*tau/(1 + s)**2 or E[short] > kappa*Q", blend="E(alpha(k)*F(k, x, z) for k in range(J))"
)
claim.keep(claim.have("J*E(alpha(k) for k in range(J)) == 1"))
shares = claim.have("0 < plus <= 1 and 0 < minus <= 1 and plus*mass(1) == tau and minus*mass(-1) == tau")
with claim.suppose("z in D"):
    point = claim.have("y(z)**2 == 1 and 0 <= R(z) <= 1")
    weight = claim.have("0 <= v <= 1 and (y(z) == 1 or y(z) == -1)", by=[point, shares])
    with claim.suppose("x in D"):
        mixed = claim.have("K(x, z) == J*blend")
        with claim.suppose("0 <= k < J"):
            term = claim.have("alpha(k) >= 0 and abs(F(k, x, z)) <= 1")
        size = claim.average(
            "-E(alpha(k) for k in range(J)) <= blend <= E(alpha(k) for k in range(J))", by=[term]
        )
        size = claim.have("y(x)**2 == 1 and abs(G) <= 1", by=[size, mixed, weight])
total = claim.average("E(v for z in D) == plus*mass(1) + minus*mass(-1)", by=[weight])
signed = claim.average(
    "E(v*G for z in D) == y(x)*plus*E(R(z)*[y(z) == 1]*K(x, z) for z in D)"
    " - y(x)*minus*E(R(z)*[y(z) == -1]*K(x, z) for z in D)",
    by=[weight],
)
unbiased = claim.have("E(v*G for z in D) == mu*(2*tau)", by=[signed])
rare = claim.apply(
    small_shortfall,
    v="lambda z: v",
    G="lambda x, z: G",
    mu="lambda x: mu",
    p="2*tau",
    by=[weight, size, total, shares, unbiased],
)

# On landmarks that are not unlucky, those weights are a comparator u whose hinge loss is small.
claim.let(u="J*alpha(k)*(v*y(z)/Q)", q="tau/(J*(1 + s)**2)", f=f"E(u*F(k, x, z) {EACH})")
with claim.suppose("S in sample(D, n)", "not unlucky"):
    claim.keep(claim.have("Q > 0 and q > 0 and 2*q*J <= Q"))
    with claim.suppose("z in S"):
        drawn = claim.have("z in D")
        with claim.suppose("0 <= k < J"):
            share = claim.have("0 <= alpha(k) <= 1")
            absolute = claim.have("abs(u) == J*v/Q*alpha(k)", by=[drawn, weight, share])
            spread = claim.have("2*q*abs(u) <= 1", by=[drawn, weight, share, absolute])
        row = claim.average(
            "E(abs(u) for k in range(J)) == J*v/Q*E(alpha(k) for k in range(J))", by=[absolute]
        )
        with claim.suppose("x in D"):
            vote = claim.average("E(u*F(k, x, z) for k in range(J)) == J*v*y(z)/Q*blend")
    norm = claim.average(f"E(abs(u) {EACH}) == 1/Q*Q", by=[row])
    with claim.suppose("x in D"):
        score = claim.average(
            "y(x)*f == (mu - s)/Q*Q - 1/Q*E(v*(mu - s - G) for z in S)",
            by=[vote, mixed, drawn],
        )
        loss = claim.have(
            "max(0, t + r/2 - y(x)*f) <= gamma/2*max(0, 1 - y(x)*g/gamma) + 1/Q*short",
            by=[score],
        )
    best = claim.average(
        "E[max(0, t + r/2 - y(x)*f)] <= gamma/2*E[max(0, 1 - y(x)*g/gamma)] + 1/Q*E[short]",
        by=[loss],
    )
    best = claim.have("E[max(0, t + r/2 - y(x)*f)] <= gamma*epsilon/2 + kappa", by=[best])
    logs = claim.have("log(1/q) == log(J*(1 + s)**2/tau) and log(1/(delta/2)) == log(2/delta)")
    learns = claim.apply(
        winnow_learns,
        u="lambda k, z: u",
        L="gamma*epsilon/2 + kappa",
        level="epsilon + e",
        delta="delta/2",
        by=[norm, spread, best, logs, drawn, term],
    )
either = claim.average(
    f"E(P[ever(T == m and error > epsilon + e)] {SAMPLES}) <= P(unlucky {SAMPLES}) + delta/2", by=[learns]
)
claim.qed(by=[either, rare])


def one_coin_falls_short(n: int, s: float, kappa: float) -> float:
    """Every landmark is reasonable and tosses one fair coin, which all points share."""
    return float(coins.average_at_most(-s - kappa, n, 0))


whole_runs = sampled("frequency <= delta", trial=fails, at=grid(J=[1, 3]))
claim.conclusion(
    "The shipped Winnow at the library's sizes, on an indefinite similarity that defeats plain averaging, "
    "alone and hidden among three.",
    whole_runs,
)
claim.quantity("The exact error of one such run.", "value <= epsilon + e", partial=True, value=one_run)
REQUESTS = grid(epsilon=[0, 0.2], gamma=[0.05, 2], tau=[0.5], e=[0.01], delta=[1e-9, 0.1])
claim.conclusion(
    "The library's sizes and parameters meet the hypotheses.",
    computed(" and ".join(claim.hypotheses), at=REQUESTS),
    partial=True,
)
claim.conclusion(
    "The exact chance that the landmarks fall short, when their similarities are coins, obeys its bound.",
    computed(f"value <= {UNLUCKY}", at=REQUESTS, value=one_coin_falls_short),
    partial=True,
)
claim.false_variant(
    "Each landmark counts twice in that bound.",
    computed(f"value <= {UNLUCKY.replace('2*n', '4*n')}", at=REQUESTS, value=one_coin_falls_short),
)
too_few = {
    "landmarks": PLANNED["n"],
    "labels": PLANNED["m"],
    "n": "ceil(landmarks/100)",
    "m": "ceil(labels/100)",
}
claim.false_variant(
    "With a hundredth of the landmarks and of the labels.",
    sampled("frequency <= delta", trial=fails, at=STRICT, **too_few),
)

"""Scheduled DKM as a process, and the proof that it stays under the falling ceiling.

Beyond the distance r, a label pulls the distance down faster than the ceiling falls. Nearer than that, the
risk is below β, and a label adds at most κ to it.
"""

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from paper_checks.shared.ceiling import (
    CEILING,
    RISK,
    ROUNDED,
    concave_root,
    net_drift,
    one_risk,
    scales,
    slow_ceiling,
    small_rate,
)
from paper_checks.shared.epochs import TOO_LATE, average
from paper_checks.shared.one_label import GROWTH, MASSART, one_label

SCHEDULED = Process(
    "scheduled DKM",
    MASSART
    + Setting(
        integers="N count halvings labels",
        let={"error": "acos(u@v)/pi", "halve": "asked and count + 1 >= N"},
    ),
    parameters="u d N flips",
    state={
        "v": ("label*x", "v_new if update else v"),
        "s": ("1/sqrt(d)", "s/2 if halve else s"),
        "count": ("0", "0 if halve else count + [asked]"),
        "halvings": ("0", "halvings + [halve]"),
        "labels": ("1", "labels + [asked]"),
    },
)
NOISY = Setting(
    given=[
        *["0 < zeta <= 1", "all(0 <= flips(x) <= (1 - zeta)/2 for x in sphere(d))"],
        *["K >= 1", "N >= 96*K**2*d/zeta**2"],
    ]
)

STATE = (
    "v in sphere(d) and 0 <= count < N and labels == 1 + halvings*N + count and s*sqrt(d)*2**halvings == 1"
    " and (s*sqrt(d) == 1 or s*sqrt(d) == 1/2 or 0 < s*sqrt(d) <= 1/4)"
)
lemma = states = Lemma(
    "the states of scheduled DKM", SCHEDULED.setting, hypotheses=["N >= 1"], shows=f"always({STATE})"
)
with lemma.suppose("v in sphere(d)", "x in sphere(d)"):
    unit = lemma.have("v_new in sphere(d)")
doubled = lemma.apply(facts.next_power, a=2, n="halvings")
lemma.qed(by=[lemma.apply(axioms.invariance, I=STATE, by=[unit, doubled])])

lemma = risk_drift = Lemma(
    "the lemma on the drift of the risk",
    SCHEDULED.setting + ROUNDED + CEILING + RISK + NOISY,
    hypotheses=[STATE],
    shows="E[next(risk)] <= risk + kappa*P[asked]",
)
lemma.let(Delta="2*(v@x)*(u@x)/s**2", M="max(root(w), r)", lam="m/M", Psi="exp(m*(root(w) - ceiling(count)))")
lemma.let(S="sqrt(1 - (u@v)**2)/s", w_new="2*(1 - u@next(v))/s**2")
with lemma.suppose(
    "k == 0 or k == 1",
    "a == 1 and after <= before*e*exp(l*(k*D)) or a == 0 and k == 0 and after == before",
):
    either = lemma.have("after <= before + before*(e*(a + k*(exp(l*D) - 1)) - a)")
sizes = lemma.apply(scales)
band = lemma.have("s > 0 and 0 < s*sqrt(d) <= 1 and -1 <= u@v <= 1 and w >= 0 and 0 <= count <= N - 1")
root = lemma.apply(concave_root, w_new="w", by=[sizes, band])
ceiling = lemma.apply(slow_ceiling, j="count", by=[sizes, band])
mass = average(lemma, "P[asked] >= 0")
lemma.keep(lemma.have("s > 0 and N > 0 and r > 0"))
with lemma.suppose("Psi >= 1"):
    capped = average(lemma, "E[next(risk)] <= risk + kappa*P[asked]")
with lemma.suppose("Psi < 1"):
    below = lemma.have("root(w) <= ceiling(count)", by=[sizes])
    with lemma.suppose("x in sphere(d)"):
        moved = lemma.have(
            "next(v)@next(v) == 1 and u@next(v) <= 1 and w_new >= 0 and w_new - w == 2*([update]*Delta)",
            by=[band],
        )
        with lemma.suppose("halve"):
            last = lemma.have("count + 1 == N and next(w) == 4*w_new and next(count) == 0")
        with lemma.suppose("asked", "not halve"):
            other = lemma.have("next(w) == w_new and next(count) == count + 1")
        with lemma.suppose("asked"):
            after = lemma.apply(
                one_risk,
                j="count",
                Delta="[update]*Delta",
                w_2="next(w)",
                j_2="next(count)",
                by=[sizes, band, below, moved, last, other],
            )
        with lemma.suppose("not asked"):
            same = lemma.have("next(w) == w and next(count) == count and next(risk) == risk == Psi")
        point = lemma.apply(
            either,
            a="[asked]",
            k="[update]",
            after="next(risk)",
            before="Psi",
            e="exp(0.252*lam)",
            l="lam",
            D="Delta",
            by=[after, same],
        )
    mean = average(
        lemma, f"E[next(risk)] <= Psi + Psi*(exp(0.252*lam)*(P[asked] + {GROWTH}) - P[asked])", by=[point]
    )
    spread = lemma.have("S >= 0 and S**2 <= w", by=[band])
    rate = lemma.apply(small_rate, R="root(w)", most="zeta*sqrt(d - 1)", by=[sizes, root, spread])
    label = lemma.apply(one_label, by=[band, rate])
    with lemma.suppose("root(w) > r"):
        far = lemma.have("(1 - u@v)/s**2 > 8*d/zeta**2 >= 8*d", by=[root, sizes])
        narrow = lemma.have("d*s**2 < 1/4 and s*sqrt(d) <= 1/4", by=[far, band])
        far = lemma.have(f"{GROWTH} <= -0.28*lam*P[asked]", by=[label, far, narrow])
    net = lemma.apply(
        net_drift,
        R="root(w)",
        c="ceiling(count)",
        A="P[asked]",
        G=GROWTH,
        after="E[next(risk)]",
        by=[sizes, mass, label, far, ceiling, mean],
    )
lemma.qed(by=[capped, net])

lemma = under_the_ceiling = Lemma(
    "the lemma that the distance stays under the ceiling",
    SCHEDULED.setting + ROUNDED + CEILING + RISK + NOISY + Setting(integers="H", let={"L": "1 + H*N"}),
    hypotheses=["0 < epsilon < 1", "H >= 0", "4**H*(1 - cos(pi*epsilon)) >= 32*K**2/zeta**2"],
    shows=f"{TOO_LATE} <= beta + kappa*H*N",
)
lemma.let(Phi="risk + kappa*(L - labels) if labels <= L else 0")
sizes = lemma.apply(scales)
known = lemma.apply(states, by=[sizes])
ends = lemma.apply(slow_ceiling, j=0, by=[sizes])
ends = lemma.have("ceiling(0) == 2*K*r", by=[ends])
with lemma.suppose("reachable"):
    state = lemma.have(STATE, by=[known])
    signs = lemma.have("s > 0 and N > 0 and r > 0 and kappa > 0", by=[state])
    lemma.keep(signs)
    positive = lemma.have("risk > 0 and implies(labels <= L, kappa*(L - labels) >= 0) and Phi >= 0")
    with lemma.suppose("labels < L"):
        counted = average(lemma, "E[next(Phi)] == E[next(risk)] + kappa*(L - labels) - kappa*P[asked]")
        falls = lemma.have("E[next(Phi)] <= Phi", by=[counted, lemma.apply(risk_drift, by=[state])])
    with lemma.suppose("labels == L"):
        with lemma.suppose("asked"):
            over = lemma.have("next(labels) > L and next(Phi) == 0")
        with lemma.suppose("not asked"):
            same = lemma.have("next(w) == w and next(count) == count and next(Phi) == Phi")
        ended = average(lemma, "E[next(Phi)] <= Phi", by=[over, same, positive])
        with lemma.suppose("error > epsilon"):
            whole = lemma.have("halvings <= H and halvings >= H and count == 0", by=[state])
            square = lemma.apply(axioms.exponential, a="H*log(2)", b="H*log(2)")
            four = lemma.have(
                "H*log(4) == H*log(2) + H*log(2)", by=[lemma.apply(facts.log_product, a=2, b=2)]
            )
            band = lemma.have("s*sqrt(d)*2**H == 1 and s > 0", by=[state, whole])
            band = lemma.have("4**H == (2**H)**2 and 1/s**2 == d*4**H", by=[band, square, four])
            angle = lemma.have("0 < pi*epsilon < acos(u@v) and u@v < cos(pi*epsilon)", by=[state])
            far = lemma.have("w == 2*d*(4**H*(1 - u@v)) >= 64*K**2*d/zeta**2", by=[band, angle])
            far = lemma.have("w >= (2*K*r)**2 and 2*K*r > 0", by=[far, sizes])
            root = lemma.apply(concave_root, w_new="w", by=[sizes, far])
            late = lemma.have("root(w) >= 2*K*r", by=[far, root])
            late = lemma.have("risk == 1 and Phi == 1", by=[late, whole, ends, sizes])
ville = lemma.apply(
    axioms.ville,
    Phi="Phi",
    bad="labels == L and error > epsilon",
    escape=False,
    safe="labels > L",
    I=True,
    by=[state, signs, positive, falls, ended, late],
)
with lemma.suppose("x in sphere(d)"):
    close = lemma.have("-1 <= u@first(v) <= 1 and 0 <= first(w) <= 4*d <= r**2", by=[sizes])
    root = lemma.apply(concave_root, w="first(w)", w_new=0, by=[sizes, close])
    close = lemma.have("root(first(w)) <= r", by=[close, root])
    close = lemma.have(
        "m*(root(first(w)) - ceiling(0)) <= m*(r - K*r) and first(risk) <= beta", by=[close, ends, sizes]
    )
lemma.qed(by=[ville, average(lemma, "E[first(Phi)] <= beta + kappa*H*N", by=[close, sizes])])

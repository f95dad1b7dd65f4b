"""Scheduled DKM keeps its distance from the target, in units of the band, under a falling ceiling.

The ceiling falls from 2Kr to Kr in each period, and a halving doubles both it and the distance. Beyond the
distance r, a label pulls the distance down faster than the ceiling falls.
"""

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from paper_checks.shared.epochs import TOO_LATE, average
from paper_checks.shared.exponentials import below_pole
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
#: The distance √w, but rounded off below r, so that it has no infinite slope at w = 0.
ROUNDED = Setting(let={"root": "lambda w: sqrt(abs(w)) if w > r**2 else (w + r**2)/(2*r)"})
CEILING = Setting(let={"ceiling": "lambda j: K*r*sqrt(abs(4 - 3*j/N))"})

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

lemma = concave_root = Lemma(
    "the lemma on the rounded distance",
    ROUNDED,
    hypotheses=["r > 0", "w >= 0", "w_new >= 0"],
    shows="root(w_new) <= root(w) + (w_new - w)/(2*max(root(w), r))"
    " and root(4*w) <= 2*root(w) and w <= root(w)**2 and root(w) > 0 and (root(w) > r) == (w > r**2)",
)
lemma.qed()

lemma = slow_ceiling = Lemma(
    "the lemma on the fall of the ceiling",
    CEILING,
    hypotheses=["K >= 1", "r >= 4", "N >= 6*(K*r)**2", "0 <= j <= N - 1"],
    shows="ceiling(0) == 2*ceiling(N) == 2*K*r and K*r <= ceiling(j + 1) <= ceiling(j)"
    " and ceiling(j) - ceiling(j + 1) <= 0.252/ceiling(j)",
)
with lemma.suppose("c >= 4", "n >= 6*c**2", "p >= 1", "q >= 1", "p**2 - q**2 == 3/n"):
    squares = lemma.have("0 <= (c*p)**2 - (c*q)**2 <= 1/2 and c <= c*q <= c*p")
with lemma.suppose("4 <= b <= a", "a**2 - b**2 <= 1/2"):
    gap = lemma.have("a - b <= 0.252/a")
roots = lemma.have("K*r >= 4 and N > 0 and 4 - 3*j/N >= 4 - 3*(j + 1)/N >= 1 and 4 - 3*N/N == 1")
squares = lemma.apply(
    squares, c="K*r", n="N", p="sqrt(abs(4 - 3*j/N))", q="sqrt(abs(4 - 3*(j + 1)/N))", by=[roots]
)
lemma.qed(by=[roots, squares, lemma.apply(gap, a="ceiling(j)", b="ceiling(j + 1)", by=[roots, squares])])

#: The rate of the exponential potential at the rounded distance R, for each unit of w/2.
RATE = Setting(let={"lam": "m/max(R, r)"}, given=["r > 0", "0 < m/r <= 1/20"])

lemma = small_rate = Lemma(
    "the lemma on the rate of the potential",
    RATE,
    hypotheses=["R > 0", "S >= 0", "S**2 <= R**2", "5*m <= most"],
    shows="0 < lam <= 1/20 and 5*lam*S <= most",
)
lemma.qed()

lemma = net_drift = Lemma(
    "the lemma on the drift against the ceiling",
    RATE + Setting(let={"Psi": "exp(m*(R - c))", "beta": "exp(m*(r - K*r))"}),
    hypotheses=[
        *["A >= 0", "G <= 10/9*lam*A", "implies(R > r, G <= -0.28*lam*A)", "c >= K*r"],
        *["after <= Psi + Psi*(exp(0.252*lam)*(A + G) - A)", "kappa >= 1.4*(m/r)*beta"],
    ],
    shows="after <= Psi + kappa*A",
)
lemma.let(rise="exp(0.252*lam)*(A + G) - A")
rate = lemma.have("m > 0 and 0 < lam <= m/r and kappa*A >= 0")
with lemma.suppose("0 < l <= 1/20", "0 < e <= 1/(1 - 0.252*l)"):
    growth = lemma.have(
        "implies(G <= 10/9*l*A, e*(A + G) - A <= 1.4*l*A) and implies(G <= -0.28*l*A, e*(A + G) - A <= 0)"
    )
factor = lemma.apply(below_pole, a="0.252*lam", by=[rate])
growth = lemma.apply(growth, l="lam", e="exp(0.252*lam)", by=[rate, factor])
with lemma.suppose("R > r"):
    far = lemma.have("rise <= 0 and Psi*rise <= 0", by=[growth])
with lemma.suppose("R <= r"):
    near = lemma.have("Psi <= beta and rise <= 1.4*(m/r)*A", by=[rate, growth])
    near = lemma.have("Psi*rise <= beta*(1.4*(m/r)*A) <= kappa*A", by=[near])
lemma.qed(by=[rate, far, near])

GAP = Setting(
    let={
        "r": "4*sqrt(d)/zeta",
        "m": "zeta*(d - 1)/(5*sqrt(d))",
        "w": "2*(1 - u@v)/s**2",
        "beta": "exp(-0.8*(d - 1)*(K - 1))",
        "kappa": "0.07*zeta**2*beta",
        "risk": "min(1, exp(m*(root(w) - ceiling(count))))",
    }
)
NOISY = Setting(
    given=[
        *["0 < zeta <= 1", "all(0 <= flips(x) <= (1 - zeta)/2 for x in sphere(d))"],
        *["K >= 1", "N >= 96*K**2*d/zeta**2"],
    ]
)

lemma = scales = Lemma(
    "the lemma on the scales of the potential",
    Setting(let={name: GAP.let[name] for name in ("r", "m", "beta", "kappa")}),
    hypotheses=["d >= 2", "0 < zeta <= 1", "K >= 1", "N >= 96*K**2*d/zeta**2"],
    shows="r >= 4*sqrt(d) >= 4 and r**2 == 16*d/zeta**2 and N >= 6*(K*r)**2 >= 1"
    " and 0 < m/r <= 1/20 and 0 < 5*m <= zeta*sqrt(d - 1) and m*(r - K*r) == -0.8*(d - 1)*(K - 1)"
    " and kappa >= 1.4*(m/r)*exp(m*(r - K*r))",
)
lemma.qed(by=[lemma.have("0 < m/r <= zeta**2/20 and m*(r - K*r) == -0.8*(d - 1)*(K - 1)")])

lemma = one_risk = Lemma(
    "the lemma on the risk after a label",
    ROUNDED + CEILING,
    hypotheses=[
        *["K >= 1", "r >= 4", "N >= 6*(K*r)**2", "0 <= j <= N - 1", "m > 0", "w >= 0", "w_new >= 0"],
        *["root(w) <= ceiling(j)", "lam == m/max(root(w), r)", "w_new - w == 2*Delta"],
        "w_2 == 4*w_new and j_2 == 0 and j + 1 == N or w_2 == w_new and j_2 == j + 1",
    ],
    shows="min(1, exp(m*(root(w_2) - ceiling(j_2))))"
    " <= exp(m*(root(w) - ceiling(j)))*exp(0.252*lam)*exp(lam*Delta)",
)
lemma.let(y="m*(root(w) - ceiling(j))")
root, ceiling = lemma.apply(concave_root), lemma.apply(slow_ceiling)
with lemma.suppose("a_2 <= 2*a", "c_2 == 2*c"):
    halving = lemma.have("min(1, exp(m*(a_2 - c_2))) <= exp(m*(a - c))")
halving = lemma.apply(
    halving,
    **{"a_2": "root(4*w_new)", "a": "root(w_new)", "c_2": "ceiling(0)", "c": "ceiling(N)"},
    by=[lemma.apply(concave_root, w="w_new"), ceiling],
)
with lemma.suppose("0 < M <= c", "lam == m/M", "b <= a + 2*Delta/(2*M)", "c - c_2 <= 0.252/c"):
    rise = lemma.have("m*(b - c_2) <= m*(a - c) + 0.252*lam + lam*Delta")
rise = lemma.apply(
    rise,
    **{
        "M": "max(root(w), r)",
        "a": "root(w)",
        "b": "root(w_new)",
        "c": "ceiling(j)",
        "c_2": "ceiling(j + 1)",
    },
    by=[root, ceiling],
)
sums = [
    lemma.apply(axioms.exponential, a=a, b=b) for a, b in (("y", "0.252*lam"), ("y + 0.252*lam", "lam*Delta"))
]
lemma.let(before="exp(m*(root(w_new) - ceiling(j + 1)))", after="min(1, exp(m*(root(w_2) - ceiling(j_2))))")
label = lemma.have("before <= exp(y)*exp(0.252*lam)*exp(lam*Delta)", by=[rise, *sums])
with lemma.suppose("w_2 == 4*w_new", "j_2 == 0", "j + 1 == N"):
    last = lemma.have(
        "root(w_2) == root(4*w_new) and ceiling(j_2) == ceiling(0) and ceiling(j + 1) == ceiling(N)"
    )
    last = lemma.have("after <= before", by=[last, halving])
with lemma.suppose("w_2 == w_new", "j_2 == j + 1"):
    other = lemma.have("root(w_2) == root(w_new) and ceiling(j_2) == ceiling(j + 1) and after <= before")
lemma.qed(by=[label, last, other])

lemma = risk_drift = Lemma(
    "the lemma on the drift of the risk",
    SCHEDULED.setting + ROUNDED + CEILING + GAP + NOISY,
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
                **{"j": "count", "Delta": "[update]*Delta", "w_2": "next(w)", "j_2": "next(count)"},
                by=[sizes, band, below, moved, last, other],
            )
        with lemma.suppose("not asked"):
            same = lemma.have("next(w) == w and next(count) == count and next(risk) == risk == Psi")
        point = lemma.apply(
            either,
            **{
                "a": "[asked]",
                "k": "[update]",
                "after": "next(risk)",
                "before": "Psi",
                "e": "exp(0.252*lam)",
            },
            by=[after, same],
            l="lam",
            D="Delta",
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
        **{"R": "root(w)", "c": "ceiling(count)", "A": "P[asked]", "G": GROWTH, "after": "E[next(risk)]"},
        by=[sizes, mass, label, far, ceiling, mean],
    )
lemma.qed(by=[capped, net])

lemma = under_the_ceiling = Lemma(
    "the lemma that the distance stays under the ceiling",
    SCHEDULED.setting + ROUNDED + CEILING + GAP + NOISY + Setting(integers="H", let={"L": "1 + H*N"}),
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

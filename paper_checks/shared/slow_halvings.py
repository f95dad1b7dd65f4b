"""A potential for DKM under random flips, whose patience makes halvings rare while the band is too narrow."""

from halfspaces.audit import Lemma, Setting, axioms, facts
from paper_checks.shared.epochs import (
    NOISY_DKM,
    SIGMA,
    WEIGHTS,
    average,
    drift,
    even_weights,
    one_step,
    potential,
    proper,
    states,
    weight_ends,
)
from paper_checks.shared.exponentials import below_pole
from paper_checks.shared.random_flips import NOISY_STATE, nearly_fair

HALVINGS = Setting(let={"halvings": "-log2(s*sqrt(d))"})
FAILS = "(halvings < H and labels >= L) or (halvings == H and error > epsilon)"
#: Bounds on the chance that a label agrees with v, and on the halvings for each label that follow.
PACE = Setting(
    integers="R",
    let={
        "most": "(1 + 1/(2*R))/2",
        "least": "(1 - 1/(2*R))/2",
        "obtuse": "lambda c: c < -1/(4*R)",
        "pace": "lambda J, c: (2 if J > 0 else 0 if obtuse(c) else 1/5)/2**R",
    },
)

lemma = fair_rates = Lemma(
    "the lemma on streaks of nearly fair coins",
    WEIGHTS + PACE,
    hypotheses=["R >= 4"],
    shows="rate(most) <= 2/2**R and rate(least) >= 1/5/2**R",
)
with lemma.suppose("0 < q < 1"):
    logarithm = lemma.apply(facts.log_product, a=2, b="q")
    doubled = lemma.apply(axioms.exponential, a="R*log(2)", b="R*log(q)")
    scaled = lemma.have("2**R*q**R == exp(R*log(2*q))", by=[logarithm, doubled])
    between = lemma.have("log(q) < 0 and 0 < q**R <= q and q**R*(1 - q) <= rate(q) <= q**R")
    streak = lemma.have("(1 - q)*exp(R*log(2*q)) <= 2**R*rate(q) <= exp(R*log(2*q))", by=[scaled, between])
upper = lemma.have("R*log(2*most) <= 1/2", by=[lemma.apply(facts.log_tangent, a="2*most")])
upper = lemma.have("exp(R*log(2*most)) <= 2", by=[upper, lemma.apply(below_pole, a="1/2")])
tangent = lemma.apply(facts.log_tangent, a="1/(2*least)")
inverse = lemma.apply(facts.log_product, a="2*least", b="1/(2*least)")
lower = lemma.have("log(2*least) >= -1/(2*R - 1) and R*log(2*least) >= -3/5", by=[tangent, inverse])
lower = lemma.have("exp(R*log(2*least)) >= 2/5", by=[lower, lemma.apply(axioms.exponential, a="-3/5", b=0)])
upper = lemma.have("rate(most) <= 2/2**R", by=[upper, lemma.apply(streak, q="most")])
lower = lemma.have("rate(least) >= 1/5/2**R", by=[lower, lemma.apply(streak, q="least")])
lemma.qed(by=[upper, lower])

#: A potential takes a halving's jump J in instalments, as if labels agreed at the worst rate for it.
INSTALMENTS = Setting(
    let={
        "paid": "lambda J, c, j: weight(most, j) if J > 0 else [j >= R] if obtuse(c) else weight(least, j)",
    }
)
ENDS = "paid(J, c, 0) == 0 and paid(J, c, R) == 1 and 0 <= paid(J, c, j) <= 1"
CHANCES = "0 <= Q <= A and (J <= 0 or Q <= most*A) and (obtuse(c) or Q >= least*A)"
lemma = instalments = Lemma(
    "the lemma on a halving's instalments",
    WEIGHTS + PACE + INSTALMENTS + Setting(integers="j"),
    hypotheses=["R >= 4", "0 <= j < R"],
    shows=f"{ENDS} and implies({CHANCES}, J*(paid(J, c, j + 1)*Q - paid(J, c, j)*A) <= pace(J, c)*J*A)",
)
with lemma.suppose("w_1 >= 0", "A >= 0", "q*w_1 - w_0 == nu", "J*(Q - q*A) <= 0", "J*(nu - bound) <= 0"):
    plain = lemma.have(
        "w_1*(J*(Q - q*A)) <= 0 and A*(J*(nu - bound)) <= 0 and J*(w_1*Q - w_0*A) <= bound*J*A"
    )
rates = lemma.apply(fair_rates)
cases = []
for q, case in (("most", "J > 0"), ("least", "J <= 0 and not obtuse(c)")):
    ends = [lemma.apply(weight_ends, z=q, j=j) for j in ("j", "j + 1")]
    even = lemma.apply(even_weights, z=q)
    weights = {"w_0": "paid(J, c, j)", "w_1": "paid(J, c, j + 1)", "nu": f"rate({q})", "bound": "pace(J, c)"}
    with lemma.suppose(case):
        cases.append(lemma.have(ENDS, by=[ends[0]]))
        with lemma.suppose(CHANCES):
            cases.append(lemma.apply(plain, q=q, **weights, by=[ends[1], even, rates]))
with lemma.suppose("J <= 0 and obtuse(c)"):
    cases.append(lemma.have(lemma.shows))
lemma.qed(by=cases)

#: What a halving adds to a function f of cos θ and s, and how much each label must then take from f.
JUMP = Setting(let={"J": "f(u@v, s/2) - f(u@v, s)", "floor_f": "min(f(u@v, s), f(u@v, s/2))"})
FALLS = (
    "(J <= 0 or P[asked] - P[update] <= most*P[asked])"
    " and E[[update]*(f(u@v_new, s) - f(u@v, s))] + pace(J, u@v)*J*P[asked] <= -tau*P[asked]"
)

lemma = not_obtuse = Lemma(
    "the lemma that labels agree often unless the angle is obtuse",
    NOISY_STATE + PACE,
    hypotheses=["R >= 4"],
    shows="obtuse(u@v) or P[asked] - P[update] >= least*P[asked]",
)
with lemma.suppose("-1/(4*R) <= u@v < 0"):
    small = lemma.have("d*s**2 <= 1 and 4*(u@v)**2 <= (1/(2*R))**2 and (u@v)**2 <= 1/2")
    narrow = lemma.have("d*s**2*(u@v)**2 <= (u@v)**2 <= (1/(2*R))**2*(1 - (u@v)**2)", by=[small])
lemma.qed(by=[narrow, lemma.apply(nearly_fair, gamma="1/(2*R)")])

RUN = NOISY_DKM.setting + SIGMA + HALVINGS + JUMP + Setting(integers="H")
#: f starts low, and is at the top wherever the last band is too narrow to vouch for the error.
LEVELS = [
    *["R >= 4", "0 < epsilon < 1/2", "L >= 1", "tau > 0", "top > 0", "always(floor_f >= 0)"],
    "surely(first(f(u@v, s)) + tau <= start)",
    "always(implies(s > 0 and halvings == H and u@v < cos(pi*epsilon), floor_f >= top))",
]
RUNNING = "s > 0 and halvings <= H and floor_f < top"
RARELY_FAILS = f"P[ever({FAILS})] <= start/(tau*L) + start/top"

lemma = paid_labels = Lemma(
    "the lemma on a potential that pays for each label",
    RUN + Setting(functions="f a"),
    hypotheses=[
        *LEVELS,
        f"always({proper('a')})",
        f"always(implies({RUNNING}, {drift('f', 'a', '1')} <= -tau*P[asked]))",
    ],
    shows=RARELY_FAILS,
)
lemma.let(F=potential("f", "a"), Phi="F + tau*labels", stalled="halvings <= H and floor_f >= top")
known = lemma.apply(states(NOISY_DKM))
counted = lemma.apply(axioms.invariance, I="labels >= 1")
with lemma.suppose("reachable"):
    state = lemma.have("v in sphere(d) and 0 <= streak < R and s > 0", by=[known])
    lemma.keep(state)
    between = lemma.have("F >= floor_f >= 0 and Phi >= floor_f and Phi >= tau*labels >= 0", by=[counted])
    with lemma.suppose("halvings == H", "error > epsilon"):
        wide = lemma.have("0 < pi*epsilon < theta and u@v < cos(pi*epsilon) and floor_f >= top")
    with lemma.suppose(RUNNING):
        step = lemma.apply(one_step(NOISY_DKM), r=1)
        falls = lemma.have("E[(1 if asked else 1)*next(F)] + tau*P[asked] <= F", by=[step])
        with lemma.suppose("b > 0"):
            scaled = average(
                lemma, "b*E[next(Phi/b)] == E[(1 if asked else 1)*next(F)] + tau*labels + tau*P[asked]"
            )
            never_rises = lemma.have("E[next(Phi/b)] <= Phi/b", by=[scaled, falls])
        for_labels, for_stall = (lemma.apply(never_rises, b=b) for b in ("tau*L", "top"))
late = lemma.apply(
    axioms.ville,
    Phi="Phi/(tau*L)",
    bad=FAILS,
    escape="stalled",
    safe="halvings > H",
    I=True,
    by=[state, between, wide, for_labels],
)
stall = lemma.apply(
    axioms.ville,
    Phi="Phi/top",
    bad="stalled",
    escape=False,
    safe="halvings > H",
    I=True,
    by=[state, between, for_stall],
)
first = average(lemma, "E[first(Phi/(tau*L))] <= start/(tau*L) and E[first(Phi/top)] <= start/top")
lemma.qed(by=[known, late, stall, first])

lemma = whole_run = Lemma(
    "the lemma on a potential that pays for each halving",
    RUN + WEIGHTS + PACE + INSTALMENTS + Setting(functions="f"),
    hypotheses=[*LEVELS, "0 <= eta < 1/2", f"always(implies({RUNNING}, {FALLS}))"],
    shows=RARELY_FAILS,
)
lemma.let(a="lambda c, t, j: paid(f(c, t/2) - f(c, t), c, j)")
known = lemma.apply(states(NOISY_DKM))
with lemma.suppose("reachable"):
    state = lemma.have("v in sphere(d) and 0 <= streak < R and 0 < sigma <= 1", by=[known])
    paid = lemma.apply(instalments, c="u@v", j="streak", Q="P[asked] - P[update]", A="P[asked]", by=[state])
    within = lemma.have(proper("a"), by=[paid])
    with lemma.suppose(RUNNING):
        counts = average(lemma, "0 <= P[update] <= P[asked]")
        often = lemma.apply(not_obtuse, by=[state])
        falls = lemma.have(f"{drift('f', 'a', '1')} <= -tau*P[asked]", by=[paid, counts, often])
lemma.qed(by=[lemma.apply(paid_labels, by=[state, within, falls]), known])

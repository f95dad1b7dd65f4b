"""What one label does to DKM's error under Massart noise, where each point has its own chance of a flip.

The error is measured in units of the band, as (1 − u·v)/s². An update adds Δ to it.
"""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks.shared.exponentials import below_pole, sinh_bound
from paper_checks.shared.moments import COORDINATE, light_tails, mean_length
from paper_checks.shared.narrow_band import mean_height
from paper_checks.shared.notation import NOTATION
from paper_checks.shared.slices import SLICE, oblique_slices

MASSART = Setting(
    integers="d",
    vectors="u v x",
    functions="flips",
    let={name: NOTATION.let[name] for name in ("y", "asked", "v_new")}
    | {"label": "-y if coin < flips(x) else y", "update": "asked and label*(v@x) < 0"},
    draw="x in sphere(d) for coin in uniform(0, 1)",
    given=["d >= 2", "u in sphere(d)"],
)
#: The mean of exp(Y) − 1 at the worst: updates that harm have the chance η, and the others 1 − η.
WORST = Setting(let={"worst": "lambda Y: (exp(Y) - 1 - zeta*abs(exp(Y) - 1))/2"})

lemma = one_slice = Lemma(
    "the lemma on the labels in one slice",
    COORDINATE + WORST,
    hypotheses=["d >= 1", "0 < zeta <= 1", "p*sqrt(d) == abs(beta)", "p <= 2/5", "Y_0 < 1"],
    shows="E[worst(Y_0 + beta*xi)] <= (Y_0 - p*(0.577*zeta - 0.544*p))/(2*(1 - Y_0))",
)
lemma.let(k="p*(0.577*zeta - 0.544*p)")
# Of the two points ±ξ, one gains what the other loses, and the noise cannot undo the difference.
sums = [lemma.apply(axioms.exponential, a="Y_0", b=side) for side in ("w", "-w")]
odd = lemma.have("abs(exp(w) - exp(-w)) >= 2*abs(w)", by=[lemma.apply(sinh_bound, a="abs(w)")])
apart = lemma.have("abs(exp(Y_0 + w) - exp(Y_0 + -w)) >= 2*exp(Y_0)*abs(w)", by=[*sums, odd])
apart = lemma.have("abs(exp(Y_0 + w) - 1) + abs(exp(Y_0 + -w) - 1) >= 2*exp(Y_0)*abs(w)", by=[apart])
pair = lemma.have(
    "worst(Y_0 + w) + worst(Y_0 + -w) <= exp(Y_0)*(exp(w)/2 + exp(-w)/2 - zeta*abs(w)) - 1", by=[*sums, apart]
)
mean = lemma.average(
    "E[worst(Y_0 + beta*xi)] + E[worst(Y_0 + beta*-xi)]"
    " <= exp(Y_0)*(E[exp(beta*xi)]/2 + E[exp(-beta*xi)]/2 - zeta*abs(beta)*E[abs(xi)]) - 1",
    by=[lemma.apply(pair, w="beta*xi")],
)
mirror = lemma.apply(axioms.symmetry, a="e_1", f="lambda w: worst(Y_0 + beta*w)")
small = lemma.have("0 <= p and beta**2/(2*d) == p**2/2 and p**2/2 < 1 and k <= 1")
spread = lemma.have(
    "exp(p**2/2) <= 1 + 0.544*p**2", by=[small, lemma.apply(below_pole, a="p**2/2", by=[small])]
)
tails = [lemma.apply(light_tails, beta=beta) for beta in ("beta", "-beta")]
size = lemma.have("zeta*abs(beta)*E[abs(xi)] >= 0.577*zeta*p", by=[small, lemma.apply(mean_length)])
factor = lemma.have(
    "E[exp(beta*xi)]/2 + E[exp(-beta*xi)]/2 - zeta*abs(beta)*E[abs(xi)] <= 1 - k",
    by=[small, spread, size, *tails],
)
product = lemma.have("2*E[worst(Y_0 + beta*xi)] <= exp(Y_0)*(1 - k) - 1", by=[mean, mirror, factor])
lemma.qed(by=[product, small, lemma.apply(below_pole, a="Y_0")])

lemma = slice_drift = Lemma(
    "the lemma on the drift in one slice",
    COORDINATE
    + WORST
    + Setting(
        let={
            "Y_0": "2*lam*t**2*c",
            "mean": "E[worst(Y_0 + beta*xi)]",
            "gain": "t**2 + (1 + c)*(1.15*t - 1.44*t**2)",
        }
    ),
    hypotheses=[
        *["d >= 1", "0 < lam <= 1/20", "0 <= t <= 1", "-1 <= c <= 1", "0 < zeta <= 1"],
        *["0 <= p <= 2/5*zeta*t", "p*sqrt(d) == abs(beta)"],
    ],
    shows="mean <= 10/9*lam and implies(zeta*p >= 4*lam*t*(1 + c), mean <= -lam*gain/1.1)",
)
lemma.let(k="p*(0.577*zeta - 0.544*p)")
small = lemma.have("-1 <= t**2*c <= 1 and -2*lam <= Y_0 <= 2*lam and k >= zeta*p*(0.575 - 0.22*t) >= 0")
with lemma.suppose("-2*lam <= e <= 2*lam", "b >= 0", "m <= (e - b)/(2*(1 - e))"):
    quotient = lemma.have("m <= 10/9*lam and implies(g >= 0 and e - b <= -2*lam*g, m <= -lam*g/1.1)")
with lemma.suppose("zeta*p >= 4*lam*t*(1 + c)"):
    enough = lemma.have("k >= 4*lam*t*(1 + c)*(0.575 - 0.22*t) and Y_0 - k <= -2*lam*gain", by=[small])
positive = lemma.have("gain >= 0")
bound = lemma.apply(one_slice, by=[small])
lemma.qed(by=[enough, positive, lemma.apply(quotient, e="Y_0", b="k", g="gain", m="mean", by=[small, bound])])

lemma = slice_spread = Lemma(
    "the lemma on the spread in one slice",
    Setting(let={"p": "2*lam*t*S*r/m"}),
    hypotheses=[
        *["lam > 0", "t >= 0", "S >= 0", "zeta > 0", "d >= 2", "m > 0", "m**2 == d - 1", "5*lam*S <= zeta*m"],
        *["0 <= r <= 1", "d*r**2 >= d - 1"],
    ],
    shows="0 <= p <= 2/5*zeta*t and implies(0 <= b <= 2 and (zeta*S)**2 >= 8*d*b, zeta*p >= 4*lam*t*b)",
)
upper = lemma.have(
    "0 <= lam*S/m <= zeta/5 and 0 <= lam*S/m*r <= zeta/5 and 0 <= p <= 2/5*zeta*t",
)
with lemma.suppose("0 <= b <= 2", "(zeta*S)**2 >= 8*d*b"):
    squared = lemma.have("d*(r/m)**2 >= 1 and (zeta*S)**2*(r/m)**2 >= 8*b >= 4*b**2 and zeta*S*(r/m) >= 0")
    lower = lemma.have("zeta*S*(r/m) >= 2*b", by=[squared])
    lower = lemma.have("zeta*p == 2*lam*t*(zeta*S*(r/m)) >= 4*lam*t*b", by=[lower])
lemma.qed(by=[upper, lower])

GROWTH = "E[[update]*(exp(lam*Delta) - 1)]"
lemma = one_label = Lemma(
    "the lemma on one noisy label",
    MASSART
    + SLICE
    + WORST
    + Setting(vectors="z", let={"Delta": "2*(v@x)*(u@x)/s**2", "S": "sqrt(1 - (u@v)**2)/s"}),
    hypotheses=[
        *["v in sphere(d)", "0 < s*sqrt(d) <= 1", "0 < zeta <= 1"],
        *["all(0 <= flips(x) <= (1 - zeta)/2 for x in sphere(d))", "0 < lam <= 1/20"],
        "5*lam*S <= zeta*sqrt(d - 1)",
    ],
    shows=f"{GROWTH} <= 10/9*lam*P[asked] and implies(s*sqrt(d) <= 1/4 and (1 - u@v)/s**2 >= 8*d/zeta**2,"
    f" {GROWTH} <= -0.28*lam*P[asked])",
)
lemma.let(far="(1 - u@v)/s**2 >= 8*d/zeta**2")
lemma.let(f="lambda a, b: [abs(a) <= s]*worst(lam*(2*a*b/s**2))", t="abs(a)/s")
lemma.let(sliced="lambda a: E(f(a, seen(u@v, a)) for z in sphere(d - 1))")
lemma.let(beta="2*lam*(a/s)*S*sqrt(1 - a**2)", p="2*lam*t*S*sqrt(1 - a**2)/sqrt(d - 1)")
band = lemma.have("s > 0 and d*s**2 <= 1 and S >= 0 and -1 <= u@v <= 1")
lemma.keep(band)
POINT, COIN = "for x in sphere(d)", "for coin in uniform(0, 1)"
with lemma.suppose("x in sphere(d)"):
    rate = lemma.have("0 <= flips(x) <= (1 - zeta)/2")
    flipped = lemma.apply(axioms.uniform_interval, a="flips(x)", by=[rate])
    chance = lemma.average(
        f"P(update {COIN}) == [asked and y*(v@x) < 0] + ([asked and y*(v@x) > 0] - [asked and y*(v@x) < 0])"
        f"*P(coin < flips(x) {COIN})"
        f" and E([update]*(exp(lam*Delta) - 1) {COIN}) == (exp(lam*Delta) - 1)*P(update {COIN})"
    )
    signs = lemma.have("implies(y*(v@x) >= 0, lam*Delta >= 0) and implies(y*(v@x) <= 0, lam*Delta <= 0)")
    tossed = lemma.have(
        f"E([update]*(exp(lam*Delta) - 1) {COIN}) <= f(v@x, u@x)", by=[rate, flipped, chance, signs]
    )
noise = lemma.average(f"{GROWTH} <= E(f(v@x, u@x) {POINT})", by=[tossed])
slices = lemma.apply(oblique_slices)
with lemma.suppose("abs(a) <= s"):
    height = lemma.have("0 <= t <= 1 and a**2 <= s**2 and d*a**2 <= 1 and a**2 < 1")
    lemma.keep(height)
    spread = lemma.apply(slice_spread, r="sqrt(1 - a**2)", m="sqrt(d - 1)", b="1 + u@v")
    linear = lemma.have("lam*(2*a*seen(u@v, a)/s**2) == 2*lam*t**2*(u@v) + beta*(e_1@z)")
    same = lemma.average(
        "sliced(a) == E(worst(2*lam*t**2*(u@v) + beta*(e_1@z)) for z in sphere(d - 1))", by=[linear]
    )
    size = lemma.have("p*sqrt(d - 1) == abs(beta)")
    drift = lemma.apply(slice_drift, d="d - 1", c="u@v", by=[size, spread])
    always = lemma.have("sliced(a) <= 10/9*lam", by=[same, drift])
    with lemma.suppose("far"):
        wide = lemma.have("S**2 == (1 - u@v)/s**2*(1 + u@v) and (zeta*S)**2 >= 8*d*(1 + u@v)")
        falls = lemma.have(
            "sliced(a) <= -lam*(t**2 + (1 + u@v)*(1.15*t - 1.44*t**2))/1.1", by=[same, drift, spread, wide]
        )
with lemma.suppose("s < abs(a) <= 1"):
    outside = lemma.average("sliced(a) == 0")
lemma.let(T_1=f"E([asked]*(abs(v@x)/s) {POINT})", T_2=f"E([asked]*(abs(v@x)/s)**2 {POINT})")
with lemma.suppose("x in sphere(d)"):
    with lemma.suppose("not asked"):
        skipped = lemma.apply(outside, a="v@x")
    with lemma.suppose("asked"):
        always = lemma.apply(always, a="v@x")
        with lemma.suppose("far"):
            falls = lemma.apply(falls, a="v@x")
asked = lemma.average(f"P[asked] == P(asked {POINT}) >= 0")
anywhere = lemma.average(f"E(sliced(v@x) {POINT}) <= 10/9*lam*P(asked {POINT})", by=[skipped, always])
with lemma.suppose("far", "s*sqrt(d) <= 1/4"):
    total = lemma.average(
        f"E(sliced(v@x) {POINT}) <= -lam/1.1*(T_2 + (1 + u@v)*(1.15*T_1 - 1.44*T_2))", by=[skipped, falls]
    )
    heights = lemma.apply(mean_height)
    gain = lemma.have("T_2 + (1 + u@v)*(1.15*T_1 - 1.44*T_2) >= 0.308*P[asked]", by=[heights, asked])
    distant = lemma.have(f"{GROWTH} <= -0.28*lam*P[asked]", by=[noise, slices, total, gain])
lemma.qed(by=[noise, slices, asked, anywhere, distant])

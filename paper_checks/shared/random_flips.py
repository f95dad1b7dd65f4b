"""Under random flips, how often a label agrees with v, and how far it moves v in the mean.

Both follow from pairing each point with its mirror image in its slice.
"""

from halfspaces.audit import Lemma, Setting, axioms
from halfspaces.geometry.chain.statements import FLIPPED, STATE
from paper_checks import lemma_4
from paper_checks.shared.moments import COORDINATE
from paper_checks.shared.slices import SLICE, oblique_slices

SIGN = Setting(let={"sign": "lambda b: [b > 0] - [b < 0]"})
#: A state of DKM. An update adds Δ to (1 − u·v)/s².
NOISY_STATE = (
    STATE + FLIPPED + Setting(let={"Delta": "2*(v@x)*(u@x)/s**2"}, given=["0 < sigma <= 1", "0 <= eta < 1/2"])
)
POINT, COIN, LOWER = "for x in sphere(d)", "for coin in uniform(0, 1)", "for z in sphere(d - 1)"
UPDATE_CHANCE = (
    f"P(update {COIN}) == [asked and y*(v@x) < 0]"
    f" + ([asked and y*(v@x) > 0] - [asked and y*(v@x) < 0])*P(coin < eta {COIN})"
)

lemma = mean_sign = Lemma(
    "the lemma on the mean sign in one slice",
    COORDINATE + SIGN + Setting(let={"level": "d*m**2 <= gamma**2*beta**2"}),
    hypotheses=["d >= 1", "0 < gamma < 1"],
    shows="implies(m >= 0 or level, E[sign(m + beta*xi)] >= -gamma)"
    " and implies(m <= 0 or level, E[sign(m + beta*xi)] <= gamma)",
)
lemma.let(central="abs(xi) <= gamma/sqrt(d)", pairs="E[sign(m + beta*xi)] + E[sign(m + beta*-xi)]")
with lemma.suppose("d >= 2"):
    band = lemma.apply(lemma_4, a="e_1")
with lemma.suppose("d == 1"):
    line = lemma.apply(axioms.coordinate, a="e_1", r="gamma/sqrt(d)")
with lemma.suppose("level", "abs(t) > gamma/sqrt(d)"):
    outweighs = lemma.have("d*t**2 > gamma**2 and (m**2 < (beta*t)**2 or m == 0)")
    cancel = lemma.have("sign(m + beta*t) + sign(m + beta*-t) == 0", by=[outweighs])
with lemma.suppose("level", "not central"):
    cancel = lemma.apply(cancel, t="xi")
with lemma.suppose("m >= 0 or level"):
    below = lemma.average("pairs >= -2*P[central]", by=[cancel])
with lemma.suppose("m <= 0 or level"):
    above = lemma.average("pairs <= 2*P[central]", by=[cancel])
mirror = lemma.apply(axioms.symmetry, a="e_1", f="lambda t: sign(m + beta*t)")
lemma.qed(by=[band, line, below, above, mirror])

lemma = tossed = Lemma(
    "the lemma on the chance of an update at one point",
    NOISY_STATE + SIGN,
    hypotheses=["x in sphere(d)"],
    shows=f"implies((v@x)*(u@x) != 0, 2*P(update {COIN}) == [asked]*(1 - (1 - 2*eta)*sign((v@x)*(u@x))))",
)
chance = lemma.average(UPDATE_CHANCE)
lemma.qed(by=[chance, lemma.apply(axioms.uniform_interval, a="eta")])

lemma = nearly_fair = Lemma(
    "the lemma that a narrow band's labels are nearly fair coins",
    NOISY_STATE
    + SIGN
    + SLICE
    + Setting(
        vectors="z",
        let={"narrow": "d*s**2*(u@v)**2 <= gamma**2*(1 - (u@v)**2)", "lead": "P[asked] - 2*P[update]"},
    ),
    hypotheses=["0 < gamma < 1"],
    shows="implies(u@v >= 0 or narrow, lead >= -gamma*P[asked])"
    " and implies(u@v <= 0 or narrow, lead <= gamma*P[asked])",
)
lemma.let(f="lambda a, b: [abs(a) <= s]*sign(a*b)", sliced=f"lambda a: E(f(a, seen(u@v, a)) {LOWER})")
lemma.let(m="(u@v)*a**2", beta="a*sqrt(1 - (u@v)**2)*sqrt(1 - a**2)", bias=f"E(f(v@x, u@x) {POINT})")
lemma.let(ties=f"P(v@x == 0 {POINT}) + P(u@x == 0 {POINT})")
band = lemma.have("s > 0 and d*s**2 <= 1 and -1 <= u@v <= 1")
lemma.keep(band)
with lemma.suppose("x in sphere(d)"):
    chance = lemma.apply(tossed)
    coins = lemma.average(f"P(asked {COIN}) == [asked] and 0 <= P(update {COIN}) <= [asked]")
flipped = lemma.average("-2*ties <= lead - (1 - 2*eta)*bias <= 2*ties", by=[chance, coins])
ties = [lemma.apply(axioms.thin_slices, a=a, r=0) for a in "uv"]
with lemma.suppose("abs(a) <= s"):
    height = lemma.have("a**2 <= s**2 and d*a**2 <= 1 and a**2 < 1")
    lemma.keep(height)
    linear = lemma.have("a*seen(u@v, a) == m + beta*(e_1@z)")
    same = lemma.average(f"sliced(a) == E(sign(m + beta*(e_1@z)) {LOWER})", by=[linear])
    with lemma.suppose("narrow"):
        level = lemma.have(
            "d*a**2*(u@v)**2 <= gamma**2*(1 - (u@v)**2)"
            " and (d - 1)*a**2*(u@v)**2 <= d*a**2*(u@v)**2*(1 - a**2) <= gamma**2*(1 - (u@v)**2)*(1 - a**2)"
        )
        squared = lemma.have("beta**2 == a**2*(1 - (u@v)**2)*(1 - a**2)")
        level = lemma.have("(d - 1)*m**2 <= gamma**2*beta**2", by=[level, squared])
    inside = lemma.have(
        "implies(u@v >= 0 or narrow, sliced(a) >= -gamma)"
        " and implies(u@v <= 0 or narrow, sliced(a) <= gamma)",
        by=[same, level, lemma.apply(mean_sign, d="d - 1")],
    )
with lemma.suppose("s < abs(a) <= 1"):
    outside = lemma.average("sliced(a) == 0")
with lemma.suppose("x in sphere(d)", "asked"):
    inside = lemma.apply(inside, a="v@x")
with lemma.suppose("x in sphere(d)", "not asked"):
    outside = lemma.apply(outside, a="v@x")
with lemma.suppose("u@v >= 0 or narrow"):
    below = lemma.average(f"E(sliced(v@x) {POINT}) >= -gamma*P(asked {POINT})", by=[inside, outside])
with lemma.suppose("u@v <= 0 or narrow"):
    above = lemma.average(f"E(sliced(v@x) {POINT}) <= gamma*P(asked {POINT})", by=[inside, outside])
asked = lemma.average(f"P[asked] == P(asked {POINT}) >= 0")
lemma.qed(by=[flipped, *ties, lemma.apply(oblique_slices), below, above, asked])

lemma = mean_move = Lemma(
    "the lemma on the mean of one noisy update",
    NOISY_STATE + SIGN + SLICE + Setting(vectors="z"),
    shows="E[[update]*Delta] <= (1 if u@v > 0 else (u@v)/128)*P[asked]",
)
lemma.let(f="lambda a, b: [abs(a) <= s]*a*b/s**2", squares=f"E([asked]*(v@x)**2/s**2 {POINT})")
band = lemma.have("s > 0 and -1 <= u@v <= 1")
lemma.keep(band)
# Updates that harm have a chance below 1/2, and the others a chance above it.
with lemma.suppose("x in sphere(d)"):
    scaled = lemma.average(f"E([update]*Delta {COIN}) == Delta*P(update {COIN})")
    halved = lemma.have(f"E([update]*Delta {COIN}) <= f(v@x, u@x)", by=[scaled, lemma.apply(tossed)])
noise = lemma.average(f"E[[update]*Delta] <= E(f(v@x, u@x) {POINT})", by=[halved])
mirror = lemma.apply(axioms.symmetry, d="d - 1", a="e_1", f="lambda t: t")
centred = lemma.average(f"E(e_1@z {LOWER}) + E(-(e_1@z) {LOWER}) == 0")
with lemma.suppose("x in sphere(d)"):
    linear = lemma.average(
        f"E(f(v@x, seen(u@v, v@x)) {LOWER}) == (u@v)*[asked]*(v@x)**2/s**2"
        f" + [asked]*(v@x)*sqrt(1 - (u@v)**2)*sqrt(1 - (v@x)**2)/s**2*E(e_1@z {LOWER})"
    )
    along = lemma.have(
        f"E(f(v@x, seen(u@v, v@x)) {LOWER}) == (u@v)*[asked]*(v@x)**2/s**2", by=[linear, mirror, centred]
    )
mean = lemma.average(f"E(E(f(v@x, seen(u@v, v@x)) {LOWER}) {POINT}) == (u@v)*squares", by=[along])
# At most half of the band lies in its middle eighth.
masses = [lemma.apply(lemma_4, a="v", gamma=gamma) for gamma in ("sigma", "sigma/8")]
widths = lemma.average(
    f"P(abs(v@x) <= sigma/sqrt(d) {POINT}) == P(asked {POINT})"
    f" and P(asked {POINT}) - P(abs(v@x) <= sigma/8/sqrt(d) {POINT}) <= 64*squares <= 64*P(asked {POINT})"
)
asked = lemma.average(f"P[asked] == P(asked {POINT}) >= 0")
heights = lemma.have("0 <= P[asked]/128 <= squares <= P[asked]", by=[*masses, widths, asked])
lemma.qed(by=[noise, lemma.apply(oblique_slices), mean, heights])

"""Under random flips, no fixed patience serves every δ: unlucky labels can shrink DKM's band for good."""

from typing import Any

from halfspaces.audit import Lemma, Setting, Theorem, axioms, facts, grid, sampled
from paper_checks.shared.epochs import NOISY_DKM, average, states
from paper_checks.shared.noisy_runs import arrives
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.our_words import DKM_RULE, NOISE_CLAIMS, OUR_RUN
from paper_checks.shared.random_flips import COIN, UPDATE_CHANCE

HYPOTHESES = ["0 < eta < 1/2", "R >= 1"]
#: The potential g. Once the band is narrow, u·v can still rise by at most `reach` in the mean. Before that,
#: every label agrees with v until the band is narrow, with a chance of at least `luck`.
LUCK = Setting(
    integers="R j",
    let={
        "narrow": "lambda s: 16*s <= eta**R",
        "reach": "lambda s, j: s*(4 - 2*eta**(R - j))/eta**R",
        "luck": "lambda s, j: eta**(R*(1 + log2(16*s/eta**R)) - j)",
        "g": "lambda c, s, j: (1 + c + reach(s, j))/1.7 if narrow(s) else 1 - [c <= 0]*luck(s, j)/4",
    },
)

lemma = powers = Lemma(
    "the lemma on powers of the rate of flips",
    hypotheses=["0 < eta < 1", "0 <= a <= b"],
    shows="0 < eta**b <= eta**a <= 1",
)
lemma.qed(by=[lemma.have("log(eta) < 0 and b*log(eta) <= a*log(eta) <= 0")])

lemma = levels = Lemma(
    "the lemma on the levels of the potential",
    LUCK,
    hypotheses=[*HYPOTHESES, "s > 0", "0 <= j <= R", "c >= -1"],
    shows="g(c, s, j) >= 0 and implies(c >= 0.7, g(c, s, j) >= 1)"
    " and implies(narrow(s) and c <= 0, g(c, s, j) <= 3/4)",
)
streak = lemma.apply(powers, a="R - j", b="R")
near = lemma.have("0 <= reach(s, j) <= 4*s/eta**R and implies(narrow(s), reach(s, j) <= 1/4)", by=[streak])
with lemma.suppose("not narrow(s)"):
    left = lemma.have("16*s/eta**R > 1 and log2(16*s/eta**R) > 0 and R*(1 + log2(16*s/eta**R)) >= j")
    far = lemma.apply(powers, a=0, b="R*(1 + log2(16*s/eta**R)) - j", by=[left])
lemma.qed(by=[near, far])

lemma = halved = Lemma(
    "the lemma that a halving does not raise the potential",
    LUCK,
    hypotheses=[*HYPOTHESES, "s > 0", "c >= -1"],
    shows="min(1, g(c, s/2, 0)) <= g(c, s, R)",
)
with lemma.suppose("narrow(s)"):
    near = lemma.have("eta**(R - R) == 1 and eta**(R - 0) > 0 and reach(s/2, 0) <= reach(s, R)")
doubled = lemma.apply(facts.log_product, a=2, b="16*(s/2)/eta**R")
same = lemma.have(
    "log2(16*s/eta**R) == 1 + log2(16*(s/2)/eta**R) and luck(s/2, 0) == luck(s, R)", by=[doubled]
)
lemma.qed(by=[near, same, lemma.apply(levels, s="s/2", j=0), lemma.apply(levels, j="R")])

#: The most that the potential can be after an update.
WORST = Setting(let={"worst": "(1 + c + 4*s/eta**R)/1.7 if narrow(s) else 1"})
lemma = one_label = Lemma(
    "the lemma that no label raises the potential in the mean",
    LUCK + WORST,
    hypotheses=[*HYPOTHESES, "s > 0", "0 <= j < R", "c >= -1"],
    shows="g(c, s, j + 1) <= worst and eta*g(c, s, j + 1) + (1 - eta)*worst <= g(c, s, j)"
    " and implies(b <= c + 2*s, g(b, s, 0) <= worst)",
)
lemma.let(left="R*(1 + log2(16*s/eta**R))")
with lemma.suppose("narrow(s)"):
    longer = lemma.apply(facts.next_power, a="eta", n="R - (j + 1)")
    streak = lemma.apply(powers, a="R - (j + 1)", b="R")
    near = lemma.have(
        "eta**(R - 0) == eta**R > 0 and eta**(R - j) == eta*eta**(R - (j + 1))"
        " and reach(s, j + 1) <= reach(s, 0) == 4*s/eta**R - 2*s"
        " and eta*reach(s, j + 1) + (1 - eta)*(4*s/eta**R) == reach(s, j)",
        by=[longer, streak],
    )
longer = lemma.apply(facts.next_power, a="eta", n="left - (j + 1)")
far = lemma.have("luck(s, j) == eta*luck(s, j + 1) > 0 and luck(s, 0) > 0", by=[longer])
lemma.qed(by=[near, far])

EXPONENT = "R*(5 + R*log2(1/eta))"
lemma = first_luck = Lemma(
    "the lemma on the luck that the start needs",
    LUCK,
    hypotheses=[*HYPOTHESES, "0 < s <= 1", "-1 <= c <= 1"],
    shows=f"implies(c <= 0, g(c, s, 0) <= 1 - eta**({EXPONENT})/4)",
)
logs = [
    lemma.apply(facts.log_product, a=a, b=b)
    for a, b in ((2, 2), (4, 4), (16, "s"), ("16*s/eta**R", "eta**R"), ("eta", "1/eta"))
]
left = lemma.have(
    "log(eta**R) == R*log(eta) and log(s) <= 0 and log(16*s/eta**R) <= 4*log(2) + R*log(1/eta)"
    " and log2(16*s/eta**R) <= 4 + R*log2(1/eta) and log2(1/eta) > 0",
    by=logs,
)
order = lemma.have(f"R*(1 + log2(16*s/eta**R)) <= {EXPONENT} and {EXPONENT} >= 0", by=[left])
small = lemma.have(f"log(eta) < 0 and eta**({EXPONENT}) <= luck(s, 0) and eta**({EXPONENT}) <= 1", by=[order])
lemma.qed(by=[small, lemma.apply(levels, j=0)])

lemma = flipped = Lemma(
    "the lemma that any label may agree with v",
    NOISY_DKM.setting,
    hypotheses=["0 <= eta <= 1/2"],
    shows="0 <= P[update] <= (1 - eta)*P[asked]",
)
with lemma.suppose("x in sphere(d)"):
    chance = lemma.average(f"{UPDATE_CHANCE} and P(asked {COIN}) == [asked]")
lemma.average(lemma.shows, by=[chance, lemma.apply(axioms.uniform_interval, a="eta")])

lemma = quarter = Lemma(
    "the lemma on the cosine of π/4", hypotheses=["0 <= a <= pi/4"], shows="cos(a) >= 0.7"
)
double = lemma.apply(axioms.angle_sum, a="pi/4", b="pi/4")
lemma.qed(by=[lemma.have("cos(pi/4 + pi/4) == 0 and cos(pi/4) > 0 and cos(pi/4) >= 0.7", by=[double])])

claim = Theorem(
    "A floor under DKM's chance of failure with random flips",
    OURS,
    NOISY_DKM.setting,
    hypotheses=HYPOTHESES,
    shows="P[ever(error <= 1/4)] <= 1 - stuck",
    note=r"Solving the formula for $R$ shows that, at a fixed $\eta$, the patience must grow at least like "
    "the square root of the logarithm of one over the chance of failure; that consequence is not checked. "
    + NOISE_CLAIMS,
    derived={"stuck": f"eta*eta**({EXPONENT})/4"},
)
claim.explain(
    DKM_RULE
    + "Let the points be uniform on the sphere in any dimension, and let each label, the first included, "
    r"be flipped independently with a chance $\eta$ strictly between 0 and 1/2. Then the error stays above "
    r"1/4 for ever with a chance of at least $\eta^{1 + 5R + R^2 \log_2(1/\eta)}/4$. That chance is tiny, "
    "but no number of labels lowers it, so no fixed patience $R$ meets every demand on the chance of "
    "failure.",
    idea=r"The proof describes one way to be unlucky. With the chance $\eta$ the first label is flipped, "
    "and $v$ starts at least a right angle from $u$. Each later label agrees with $v$ with a chance of at "
    r"least $\eta$, so an unbroken run of agreements can halve the band's half-width $s$ down to "
    r"$\eta^R/16$ before any update. An update raises $u \cdot v$ by at most $2s$, and further halvings "
    "keep coming, so all later updates together raise it by at most 1/4 in the mean. An error of 1/4 needs "
    r"$u \cdot v \ge 0.7$, and Ville's inequality, which is Markov's inequality for a whole run, leaves a "
    "chance of at least 1/4 that this is never reached."
    "\n\n"
    "The proof trusts no computation. It counts only this one way to fail, and gives each agreement its "
    "least chance, so the true chance of failure can be far larger.",
    symbols=OUR_RUN | {"stuck": "a lower bound on the chance that the error never falls to 1/4"},
)
claim.let(**LUCK.let, now="g(u@v, s, streak)", Phi="min(1, now)", later="g(u@v, s, streak + 1)")
claim.let(ceiling="(1 + u@v + 4*s/eta**R)/1.7 if narrow(s) else 1")
known = claim.apply(states(NOISY_DKM))
with claim.suppose("0 <= q <= (1 - eta)*p", "a <= b", "eta*a + (1 - eta)*b <= m"):
    mixture = claim.have("p >= 0 and (a - m)*p + (b - a)*q <= 0")
with claim.suppose("reachable"):
    state = claim.have("v in sphere(d) and 0 <= streak < R and s > 0 and -1 <= u@v <= 1", by=[known])
    claim.keep(state)
    level = claim.apply(levels, c="u@v", j="streak")
    with claim.suppose("error <= 1/4"):
        close = claim.apply(quarter, a="theta")
    fair = claim.apply(one_label, c="u@v", j="streak", b="u@v_new")
    with claim.suppose("x in sphere(d)"):
        with claim.suppose("update"):
            moved = claim.have("u@v_new <= u@v + 2*s")
            moved = claim.have("next(now) == g(u@v_new, s, 0) <= ceiling", by=[moved, fair])
        with claim.suppose("halve"):
            last = claim.have("streak + 1 == R and later == g(u@v, s, R) and next(now) == g(u@v, s/2, 0)")
            last = claim.have("next(Phi) <= later", by=[last, claim.apply(halved, c="u@v")])
        with claim.suppose("asked and not update and not halve"):
            agreed = claim.have("next(now) == later")
        with claim.suppose("not asked"):
            skipped = claim.have("next(now) == now")
    mean = average(
        claim,
        "E[next(Phi)] <= now + (later - now)*P[asked] + (ceiling - later)*P[update] and E[next(Phi)] <= 1",
        by=[moved, last, agreed, skipped],
    )
    values = {"p": "P[asked]", "q": "P[update]", "a": "later", "b": "ceiling", "m": "now"}
    mixed = claim.apply(mixture, **values, by=[fair, claim.apply(flipped)])
    falls = claim.have("E[next(Phi)] <= Phi", by=[mean, mixed])
bound = claim.apply(
    axioms.ville,
    Phi="Phi",
    bad="error <= 1/4",
    escape=False,
    safe=False,
    I=True,
    by=[state, level, close, falls],
)
with claim.suppose("x in sphere(d)"):
    start = claim.apply(first_luck, c="first(u@v)", s="first(s)")
    flip = claim.average(f"E(first(Phi) {COIN}) <= 1 - eta**({EXPONENT})/4*P(coin < eta {COIN})", by=[start])
start = claim.average("E[first(Phi)] <= 1 - stuck", by=[flip, claim.apply(axioms.uniform_interval, a="eta")])
claim.qed(by=[known, bound, start])

#: After 200 labels, an impatient run has halved its band so often that v no longer moves.
RUNS: dict[str, Any] = {"trial": arrives, "d": 3, "eta": 0.4, "epsilon": 1 / 4, "L": 200}
claim.conclusion(
    "Runs of the shipped DKM with little patience, each followed for 200 labels.",
    sampled("frequency <= 1 - stuck", at=grid(R=[1, 2]), **RUNS),
    partial=True,
)
claim.false_variant("If nine runs in ten were stuck.", stuck="9/10")
claim.false_variant(
    r"With $\eta$ as the chance, whatever the patience.",
    sampled("frequency <= 1 - eta", at=grid(R=[10]), **RUNS),
)

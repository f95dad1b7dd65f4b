"""The potential behind `dkm-any-noise`, and what one label does to it.

V is the error in units of the band, shifted by 1 and capped at B. The potential has three terms. The power Vᵏ
falls whenever V > 2, and so keeps V below B. The term in V falls while the angle is obtuse. The last term
counts the halvings that are left, and falls whenever the angle is not obtuse.
"""

from halfspaces.audit import Lemma, Setting, axioms, facts
from halfspaces.geometry.chain.statements import BANDS
from paper_checks.shared.epochs import NOISY_DKM, average, states
from paper_checks.shared.one_label import one_label
from paper_checks.shared.random_flips import NOISY_STATE, mean_move, nearly_fair
from paper_checks.shared.slow_halvings import FAILS, FALLS, HALVINGS, PACE, RUN, whole_run

SCALED = Setting(let={"V": "lambda c, t: min(B, max(1, 1 + (1 - c)/(A*t**2)))"})
WIDE_ENOUGH = ["4 <= k <= R", "A >= 8*d*R**2/(1 - 2*eta)**2"]
SIZES = Setting(let={"M": "1200*R*B**2", "N": "20000*R*B**5", "tau": "B**2/A"})
POTENTIAL = (
    SCALED
    + SIZES
    + Setting(
        let={
            "left": "lambda t: min(H + 1, max(0, H + 1 + log2(t*sqrt(d))))",
            "f": "lambda c, t: V(c, t)**k + M*V(c, t) + N*left(t)",
        }
    )
)

lemma = power_tangent = Lemma(
    "the lemma on the ratio of two powers",
    hypotheses=["a > 0", "b > 0", "k >= 0"],
    shows="b**k <= a**k*exp(k*(b - a)/a)",
)
logs = [lemma.apply(facts.log_product, b="b/a"), lemma.apply(facts.log_tangent, a="b/a")]
tangent = lemma.have("log(b) <= log(a) + (b - a)/a and k*log(b) <= k*log(a) + k*(b - a)/a", by=logs)
lemma.qed(by=[tangent, lemma.apply(axioms.exponential, a="k*log(a)", b="k*(b - a)/a")])

lemma = gentle = Lemma(
    "the lemma that the power is gentle enough",
    hypotheses=[
        *["d >= 2", "0 < zeta <= 1", "4 <= k <= R", "A >= 8*d*R**2/zeta**2"],
        *["z >= 0", "S >= 0", "S**2 <= 2*z", "lam*(A + z) == k"],
    ],
    shows="0 < lam <= 1/20 and 5*lam*S <= zeta*sqrt(d - 1)",
)
large = lemma.have("A > 0 and zeta**2*A >= 16*R**2 >= 16*k**2 and A >= 16*k**2 >= 64*k and 0 < lam <= 1/20")
mean = lemma.have("2*A*S**2 <= 4*A*z <= (A + z)**2 and 2*A*(lam*S)**2 <= k**2", by=[large])
small = lemma.have("32*(lam*S)**2 <= zeta**2 and 5*lam*S <= zeta and sqrt(d - 1) >= 1", by=[large, mean])
lemma.qed(by=[large, small])

#: The mean changes of the potential's first two terms.
MOVES = {"D_1": "E[[update]*(V(u@v_new, s)**k - W**k)]", "D_2": "E[[update]*(V(u@v_new, s) - W)]"}
POWER_FALLS = f"{MOVES['D_1']} <= (-0.28 if W > 2 else 10/9)*(k*W**k/(A*W)*P[asked])"
LINEAR_FALLS = f"A*{MOVES['D_2']} <= (1 if u@v > 0 else (u@v)/128)*P[asked]"
lemma = updates = Lemma(
    "the lemma on what updates do to the error",
    NOISY_STATE + SCALED + PACE + Setting(let={"W": "V(u@v, s)"}),
    hypotheses=[*WIDE_ENOUGH, BANDS, "B >= 1", "W < B"],
    shows=f"{POWER_FALLS} and {LINEAR_FALLS} and implies(W > 2, P[asked] - P[update] <= most*P[asked])",
)
lemma.let(z="(1 - u@v)/s**2", zeta="1 - 2*eta", lam="k/(A*W)", W_new="V(u@v_new, s)")
state = lemma.have("s > 0 and -1 <= u@v <= 1 and z >= 0 and A >= 8*d*R**2 > 0 and W >= 1 and A*W == A + z")
lemma.keep(state)
with lemma.suppose("x in sphere(d)"):
    moved = lemma.have("v_new@v_new == 1 and u@v_new <= 1 and (1 - u@v_new)/s**2 == z + Delta >= 0")
    moved = lemma.have("W_new >= 1 and A*(W_new - W) <= Delta", by=[moved])
    with lemma.suppose("w >= 1", "A*rise <= Delta"):
        share = lemma.have("k*rise/w <= k/(A*w)*Delta")
    moved = lemma.have(
        "W_new >= 1 and A*(W_new - W) <= Delta and k*(W_new - W)/W <= lam*Delta",
        by=[moved, lemma.apply(share, w="W", rise="W_new - W", by=[moved])],
    )
    tangent = lemma.apply(power_tangent, a="W", b="W_new", by=[moved])
    power = lemma.have("W_new**k <= W**k*exp(lam*Delta)", by=[moved, tangent])
linear = average(lemma, "A*E[[update]*(W_new - W)] <= E[[update]*Delta]", by=[moved])
linear = lemma.have(LINEAR_FALLS, by=[linear, lemma.apply(mean_move)])
power = average(lemma, "E[[update]*(W_new**k - W**k)] <= W**k*E[[update]*(exp(lam*Delta) - 1)]", by=[power])
small = lemma.apply(gentle, S="sqrt(1 - (u@v)**2)/s")
growth = lemma.apply(one_label, flips="lambda x: eta", by=[small])
with lemma.suppose("W > 2"):
    far = lemma.have("z > A >= 8*d/zeta**2 and z > 8*d and d*s**2 < 1/4 and sigma < 1/2 and sigma <= 1/4")
    with lemma.suppose("u@v > 0"):
        narrow = lemma.have(
            "4*R**2*d*s**2 <= 1 - u@v <= 1 - (u@v)**2"
            " and d*s**2*(u@v)**2 <= d*s**2 <= (1/(2*R))**2*(1 - (u@v)**2)",
            by=[far],
        )
    fair = lemma.have(
        "P[asked] - P[update] <= most*P[asked]", by=[narrow, lemma.apply(nearly_fair, gamma="1/(2*R)")]
    )
share = lemma.have(
    "E[[update]*(exp(lam*Delta) - 1)] <= (-0.28 if W > 2 else 10/9)*lam*P[asked]", by=[growth, far]
)
power = lemma.have(POWER_FALLS, by=[share, power])
lemma.qed(by=[power, linear, fair])

lemma = balance = Lemma(
    "the lemma that the three terms pay for each other",
    PACE + SIZES,
    hypotheses=[
        *["4 <= k <= R", "B >= k", "A > 0", "2**R == 2*A*B**3"],
        *["1 <= W <= B", "psi >= 0", "W > 2 or psi <= B"],
        *["J <= B**2*psi + 3*M*B - N", "p >= 0", "D_1 <= (-0.28 if W > 2 else 10/9)*(k*psi/(A*W)*p)"],
        "A*D_2 <= (1 if c > 0 else c/128)*p",
    ],
    shows="(W > 2 or J <= 0) and D_1 + M*D_2 + pace(J, c)*J*p <= -tau*p",
)
lemma.let(power="(-0.28 if W > 2 else 10/9)*k*psi/W", linear="M*(1 if c > 0 else c/128)")
lemma.let(halving="(2 if J > 0 else 0 if obtuse(c) else 1/5)*J/(2*B**3)", rise="psi/B if W > 2 else 0")
sizes = lemma.have("B**2 >= 16 and R*B**3 >= B**3 > 0 and N >= 320000*R*B**3 and 3*M*B + B**3 <= N/50")
jump = lemma.have("rise >= 0 and J <= B**3*rise - 0.98*N and (W > 2 or J <= 0)", by=[sizes])
with lemma.suppose("W > 2"):
    high = lemma.have("psi/W >= psi/B >= 0 and power <= -rise")
with lemma.suppose("W <= 2"):
    low = lemma.have("0 <= psi/W <= B and k*(psi/W) <= B**2 and power <= 10/9*B**2")
halving = lemma.have(
    "J/(2*B**3) <= rise/2 - 9800*R*B**2 and halving <= rise - (0 if obtuse(c) else 1960*R*B**2)", by=[jump]
)
linear = lemma.have("R*B**2 >= B**2 > 0 and linear <= (-2.3*B**2 if obtuse(c) else 1200*R*B**2)")
total = lemma.have("power + linear + halving <= -B**2", by=[high, low, halving, linear])
each = lemma.have("A*D_1 <= power*p and A*M*D_2 <= linear*p and A*pace(J, c)*J == halving")
with lemma.suppose("a + b + h <= -B**2", "A*D_1 <= a*p", "A*M*D_2 <= b*p", "A*g*J == h"):
    plain = lemma.have("A*(D_1 + M*D_2 + g*J*p) <= -B**2*p and D_1 + M*D_2 + g*J*p <= -tau*p")
added = lemma.apply(plain, a="power", b="linear", h="halving", g="pace(J, c)", by=[total, each])
lemma.qed(by=[jump, added])

lemma = power_of_two = Lemma("the lemma that 2ᵏ is at least k", hypotheses=["k >= 1"], shows="2**k >= k")
lemma.qed(by=[lemma.apply(axioms.exponential, a="(k - 1)*log(2)", b="log(2)")])

lemma = fourfold = Lemma(
    "the lemma on the power of a fourfold error",
    Setting(let={"B": "2**k"}),
    hypotheses=["k >= 0", "0 < a <= b <= 4*a"],
    shows="0 < a**k <= b**k <= B**2*a**k and implies(a <= 2, a**k <= B)",
)
logs = [lemma.apply(facts.log_product, a=2, b=b) for b in ("a", "2*a")]
ordered = lemma.have(
    "log(a) <= log(b) <= 2*log(2) + log(a) and k*log(a) <= k*log(b) <= k*log(2) + (k*log(2) + k*log(a))",
    by=logs,
)
sums = [lemma.apply(axioms.exponential, a="k*log(2)", b=b) for b in ("k*log(a)", "k*log(2) + k*log(a)")]
lemma.qed(by=[ordered, *sums])

lemma = one_halving = Lemma(
    "the lemma on what a halving does to the potential",
    HALVINGS + POTENTIAL + Setting(let={"W": "V(c, s)", "lower": "min(f(c, s), f(c, s/2))"}),
    hypotheses=[
        *["d > 0", "0 < s*sqrt(d) <= 1", "c <= 1"],
        *["B == 2**k", "B >= k >= 1", "A > 0", "R >= 0", "H >= 0"],
    ],
    shows="1 <= W <= B and lower >= W**k > 0 and (W > 2 or W**k <= B)"
    " and implies(1 - c >= A*B*s**2, W == B) and implies(W == B, lower >= B**k)"
    " and implies(halvings <= H, f(c, s/2) - f(c, s) <= B**2*W**k + 3*M*B - N)",
)
lemma.let(z="(1 - c)/(A*s**2)", W_half="V(c, s/2)")
scaled = lemma.have("s > 0 and (1 - c)/(A*(s/2)**2) == 4*z >= 0 and implies(1 - c >= A*B*s**2, z >= B)")
halved = lemma.have("1 <= W <= W_half <= 4*W and W_half <= B and implies(z >= B, W == B)", by=[scaled])
power = lemma.apply(fourfold, a="W", b="W_half", by=[halved])
doubled = lemma.apply(facts.log_product, a=2, b="s/2*sqrt(d)")
fewer = lemma.have("log(s*sqrt(d)) <= 0 and implies(halvings <= H, left(s/2) == left(s) - 1)", by=[doubled])
with lemma.suppose("0 <= a <= b <= 4*a", "a <= B", "l >= 0", "m >= 0"):
    plain = lemma.have(
        "M >= 0 and N >= 0 and M*a + N*l >= 0 and M*b + N*m >= 0"
        " and implies(m == l - 1, M*b + N*m - (M*a + N*l) <= 3*M*B - N)"
    )
rest = lemma.apply(plain, a="W", b="W_half", l="left(s)", m="left(s/2)", by=[halved, scaled])
lemma.qed(by=[scaled, halved, power, fewer, rest])

lemma = first_value = Lemma(
    "the lemma on the potential's first value",
    POTENTIAL,
    hypotheses=[
        *["d >= 1", "s*sqrt(d) == 1", "-1 <= c <= 1"],
        *["B == 2**k", "B >= 4", "k >= 0", "A >= 2*d", "R >= 1", "H >= 2"],
    ],
    shows="f(c, s) + tau <= 2*N*H",
)
low = lemma.have("d*s**2 == 1 and A*s**2 >= 2 and (1 - c)/(A*s**2) <= 1 and 1 <= V(c, s) <= 2")
power = lemma.apply(fourfold, a="V(c, s)", b="V(c, s)", by=[low])
rest = lemma.have("M*V(c, s) <= 2*M and N*left(s) <= N*(H + 1) and N*(H + 2) <= 2*N*H", by=[low])
small = lemma.have("tau <= B**2 and B <= B**2 <= R*B**2 and 64*R*B**2 <= R*B**5 and B + 2*M + tau <= N")
lemma.qed(by=[low, power, rest, small])

lemma = last_band = Lemma(
    "the lemma that the last band vouches for the error",
    HALVINGS,
    hypotheses=["d >= 1", "s > 0", "0 < epsilon < 1/2", "halvings >= R/2 + log2(1/epsilon)"],
    shows="2**R*s**2 <= 1 - cos(pi*epsilon)",
)
lemma.let(half="R/2*log(2)")
inverse = lemma.apply(facts.log_product, a="epsilon", b="1/epsilon")
sums = [lemma.apply(axioms.exponential, a="half", b=b) for b in ("half", "log(s*sqrt(d))")]
narrow = lemma.have(
    "half + log(s*sqrt(d)) <= log(epsilon) and exp(half)*(s*sqrt(d)) <= epsilon", by=[inverse, sums[1]]
)
narrow = lemma.have("0 < exp(half)*s <= epsilon and 2**R*s**2 <= epsilon**2", by=[narrow, sums[0]])
ratio = lemma.apply(facts.sine_ratio, a="pi*epsilon/2", b="pi/2")
chord = lemma.have("cos(pi/2) == 0 and sin(pi/2) == 1 and sin(pi*epsilon/2) >= epsilon", by=[ratio])
lemma.qed(by=[narrow, chord, lemma.apply(facts.half_angle, a="pi*epsilon")])

lemma = three_terms = Lemma(
    "the lemma that updates change two of the three terms",
    NOISY_STATE + POTENTIAL + Setting(let={"W": "V(u@v, s)"}),
    hypotheses=["A > 0", "B >= 1", "k >= 0"],
    shows=f"E[[update]*(f(u@v_new, s) - f(u@v, s))] == {MOVES['D_1']} + M*{MOVES['D_2']} and P[asked] >= 0",
)
average(lemma, lemma.shows)

lemma = any_scale = Lemma(
    "the bound for any power and scale",
    RUN + PACE + POTENTIAL,
    hypotheses=[
        *["0 <= eta < 1/2", "0 < epsilon < 1/2", *WIDE_ENOUGH, "B == 2**k", "2**R == 2*A*B**3"],
        *["H >= R/2 + log2(1/epsilon)", "L >= 1"],
    ],
    shows=f"P[ever({FAILS})] <= 2*N*H/(tau*L) + 2*N*H/B**k",
)
lemma.let(W="V(u@v, s)")
signs = lemma.have(
    "log(1/epsilon) > 0 and H >= 2 and B >= k and A >= 2*d and tau > 0", by=[lemma.apply(power_of_two)]
)
lemma.keep(signs)
known = lemma.apply(states(NOISY_DKM))
with lemma.suppose("reachable"):
    state = lemma.have(f"v in sphere(d) and s > 0 and ({BANDS})", by=[known])
    lemma.keep(state)
    jump = lemma.apply(one_halving, c="u@v")
    moved = lemma.apply(lemma.have("V(c, s) > 0"), c="u@v_new")
    with lemma.suppose("halvings == H", "u@v < cos(pi*epsilon)"):
        last = lemma.have("A*B <= 2**R and 1 - u@v >= A*B*s**2", by=[lemma.apply(last_band)])
    levels = lemma.have(
        "floor_f >= 0 and implies(halvings == H and u@v < cos(pi*epsilon), floor_f >= B**k)", by=[jump, last]
    )
    with lemma.suppose("halvings <= H", "floor_f < B**k"):
        below = lemma.have("1 <= W < B and A*W > 0 and V(u@v_new, s) > 0", by=[jump, moved])
        moves = lemma.apply(updates, by=[below])
        parts = lemma.apply(three_terms, by=[below])
        paid = lemma.apply(balance, psi="W**k", c="u@v", p="P[asked]", **MOVES, by=[jump, moves, parts])
        falls = lemma.have(FALLS, by=[paid, moves, parts])
with lemma.suppose("x in sphere(d)"):
    start = lemma.apply(first_value, c="first(u@v)", s="first(s)")
lemma.qed(by=[lemma.apply(whole_run, start="2*N*H", top="B**k", by=[state, levels, falls, start])])

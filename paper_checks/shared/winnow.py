"""Winnow as a process, and the error of its averaged weights against any comparator.

There is a feature F(k, x, z) for each of J similarities k and each landmark z of the sample S. A mean over
them stands for a sum over coordinates. tests/proof/test_winnow_process.py runs it beside the shipped learner.
"""

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from paper_checks.shared.chords import CHORD, chord, convexity

EACH = "for z in S for k in range(J)"
FEATURES = Setting(
    integers="J T k",
    laws="D S",
    points="x z w",
    functions="F y theta H",
    draw="x in D",
    let={
        "cosh": "lambda a: (exp(a) + exp(-a))/2",
        "sinh": "lambda a: (exp(a) - exp(-a))/2",
        "Z": f"E(cosh(theta(k, z)) {EACH})",
        "h": f"lambda x: E(sinh(theta(k, z))*F(k, x, z) {EACH})/Z",
        "step": "r*y(x)*[y(x)*h(x) <= t]",
        "error": "P[y(x)*H(x) <= 0]",
    },
)
WINNOW = Process(
    "Winnow",
    FEATURES,
    parameters="D S J F y r t",
    state={
        "theta": ("lambda k, z: 0", "lambda k, z: theta(k, z) + step*F(k, x, z)"),
        "H": ("lambda w: 0", "lambda w: H(w) + h(w)"),
        "T": ("0", "T + 1"),
    },
)
#: A comparator u has L1 norm 1, and is spread over at least a share 2q of the features.
COMPARATOR = Setting(
    functions="u",
    let={"M": f"E(u(k, z)*theta(k, z) {EACH})", "f": f"lambda x: E(u(k, z)*F(k, x, z) {EACH})"},
    given=["J >= 1", "q > 0", f"E(abs(u(k, z)) {EACH}) == 1", f"all(2*q*abs(u(k, z)) <= 1 {EACH})"],
)

lemma = one_update = Lemma(
    "the lemma on one update of Winnow",
    FEATURES + Setting(let={"after": f"E(cosh(theta(k, z) + b*F(k, x, z)) {EACH})"}),
    hypotheses=["J >= 1", f"all(abs(F(k, x, z)) <= 1 {EACH})"],
    shows="Z > 0 and after > 0 and abs(h(x)) <= 1 and log(after) <= log(Z) + b*h(x) + b**2/2",
)
lemma.let(chord=CHORD, vote=f"E(sinh(theta(k, z))*F(k, x, z) {EACH})")
with lemma.suppose("-1 <= c <= 1"):
    products = [lemma.apply(axioms.exponential, a=f"{sign}a", b=f"{sign}b*c") for sign in ("", "-")]
    up = lemma.have("exp(b*c) <= chord(b, c)", by=[lemma.apply(chord, r="b")])
    down = lemma.have("exp(-b*c) <= chord(b, -c)", by=[lemma.apply(chord, r="b", c="-c")])
    linear = lemma.have("cosh(a + b*c) <= cosh(b)*cosh(a) + sinh(b)*(sinh(a)*c)", by=[*products, up, down])
with lemma.suppose("0 <= k < J", "z in S"):
    size = lemma.have("abs(F(k, x, z)) <= 1")
    linear = lemma.apply(linear, a="theta(k, z)", c="F(k, x, z)", by=[size])
mean = lemma.average("after <= cosh(b)*Z + sinh(b)*vote", by=[linear])
lemma.keep(lemma.average("Z > 0 and -Z <= vote <= Z", by=[size]), lemma.average("after > 0"))
score = lemma.have("abs(h(x)) <= 1 and vote == h(x)*Z")
growth = lemma.have(
    "after <= Z*exp(b*h(x) + b**2/2)", by=[mean, score, lemma.apply(chord, r="b", c="h(x)", by=[score])]
)
lemma.qed(by=[score, growth, lemma.apply(axioms.exponential, a="log(Z)", b="b*h(x) + b**2/2")])

lemma = floor = Lemma("the floor under Winnow's total weight", FEATURES + COMPARATOR, shows="Z >= q*exp(M)")
with lemma.suppose("2*q*abs(c) <= 1"):
    tangents = [lemma.apply(axioms.exponential, a=f"{sign}a - b", b="b") for sign in ("", "-")]
    above = lemma.have("exp(a) >= exp(b)*(1 + a - b) and exp(-a) >= exp(b)*(1 - a - b)", by=tangents)
    weighted = lemma.have("cosh(a) >= q*abs(c)*exp(a if c > 0 else -a)")
    tangent = lemma.have("cosh(a) >= q*exp(b)*((1 - b)*abs(c) + c*a)", by=[above, weighted])
with lemma.suppose("0 <= k < J", "z in S"):
    tangent = lemma.apply(tangent, a="theta(k, z)", c="u(k, z)")
mean = lemma.average(f"Z >= q*exp(b)*(1 - b)*E(abs(u(k, z)) {EACH}) + q*exp(b)*M", by=[tangent])
lemma.qed(by=[lemma.apply(mean, b="M")])

RATES = Setting(
    let={"eta": "log(1 + beta)/B", "A": "beta/B", "C": "beta/(1 + beta)/B"}, given=["B > 0", "beta > 0"]
)
lemma = two_losses = Lemma(
    "the chords for two bounded losses",
    RATES,
    hypotheses=["0 <= a <= B", "0 <= b <= B"],
    shows="exp(eta*(a - b)) <= 1 + A*a - C*b",
)
inverse = lemma.apply(axioms.exponential, a="log(1 + beta)", b="-log(1 + beta)")
up = lemma.have("exp(eta*a) <= 1 + A*a", by=[lemma.apply(convexity, v="a/B", a="log(1 + beta)")])
down = lemma.have("exp(-eta*b) <= 1 - C*b", by=[inverse, lemma.apply(convexity, v="b/B", a="-log(1 + beta)")])
signs = lemma.have("A*a >= 0 and C*b >= 0")
with lemma.suppose("0 < X <= 1 + p", "0 < Y <= 1 - q", "p >= 0", "q >= 0"):
    product = lemma.have("X*Y <= 1 + p - q")
product = lemma.apply(product, X="exp(eta*a)", Y="exp(-eta*b)", p="A*a", q="C*b", by=[up, down, signs])
lemma.qed(by=[product, lemma.apply(axioms.exponential, a="eta*a", b="-eta*b")])

lemma = no_drift = Lemma(
    "the lemma that two losses stay near their means",
    RATES + Setting(laws="D", points="x", functions="Y a b", draw="x in D"),
    hypotheses=[
        "surely(0 <= a(x) <= B and 0 <= b(x) <= B)",
        "surely(Y(x) <= X + eta*(a(x) - b(x)) + C*mu - A*L)",
        "E[a(x)] <= L",
        "E[b(x)] == mu",
    ],
    shows="E[exp(Y(x))] <= exp(X)",
)
lemma.let(shift="C*mu - A*L")
with lemma.suppose("x in D"):
    chords = lemma.apply(two_losses, a="a(x)", b="b(x)")
    split = lemma.apply(axioms.exponential, a="X + shift", b="eta*(a(x) - b(x))")
    rise = lemma.have("exp(Y(x)) <= exp(X + shift + eta*(a(x) - b(x)))")
    rise = lemma.have("exp(Y(x)) <= exp(X + shift)*(1 + A*a(x) - C*b(x))", by=[rise, chords, split])
mean = lemma.average("E[exp(Y(x))] <= exp(X + shift)*(1 + A*E[a(x)] - C*E[b(x)])", by=[rise])
back = lemma.apply(axioms.exponential, a="-shift", b="X + shift")
lemma.qed(by=[mean, back, lemma.have("1 + A*E[a(x)] - C*E[b(x)] <= 1 - shift")])

lemma = regret = Lemma(
    "the regret of one step",
    hypotheses=["r > 0", "y**2 == 1", "b == r*y*[y*h <= t]", "rise <= b*h + b**2/2 - b*f"],
    shows="rise/r <= max(0, t + r/2 - y*f) - max(0, t - y*h)",
)
lemma.qed()

ENOUGH = "m*(t*level/(1 + beta) - L) >= (log(1 + beta)*log(1/q)/r + B*log(1/delta))/beta"
lemma = too_many_errors = Lemma(
    "the potential of a poor classifier",
    RATES,
    hypotheses=["r > 0", "q > 0", "delta > 0", "Z >= q*exp(M)", "W >= m*t*level", ENOUGH],
    shows="eta*((log(Z) - M)/r) + C*W - A*m*L >= log(1/delta)",
)
logs = [lemma.apply(facts.log_product, a="Z", b="1/q"), lemma.have("Z*(1/q) >= exp(M)")]
low = lemma.have("log(Z) - M >= -log(1/q) and eta >= 0", by=logs)
online = lemma.have("eta*((log(Z) - M)/r) >= -eta*log(1/q)/r", by=[low])
batch = lemma.have("W/(1 + beta) - m*L >= (log(1 + beta)*log(1/q)/r + B*log(1/delta))/beta")
lemma.qed(by=[online, lemma.have("C*W - A*m*L >= eta*log(1/q)/r + log(1/delta)", by=[batch])])

# The potential joins two arguments. ln Z − M rises by at most r times the comparator's loss less Winnow's,
# and has a floor. W, the hinge loss of the summed scores, rises by at most the mean of Winnow's loss.
lemma = winnow_learns = Lemma(
    "the bound on the error of averaged Winnow",
    WINNOW.setting + COMPARATOR + Setting(integers="m", let={"B": "1 + t + r/2"}),
    hypotheses=[
        *("r > 0", "t > 0", "beta > 0", "delta > 0", "m >= 0"),
        "surely(y(x)**2 == 1)",
        f"surely(all(abs(F(k, x, z)) <= 1 {EACH}))",
        "E[max(0, t + r/2 - y(x)*f(x))] <= L",
        ENOUGH,
    ],
    shows="P[ever(T == m and error > level)] <= delta",
)
lemma.let(eta="log(1 + beta)/B", A="beta/B", C="beta/(1 + beta)/B")
lemma.let(loss="max(0, t - y(x)*h(x))", best="max(0, t + r/2 - y(x)*f(x))", W="E[max(0, T*t - y(x)*H(x))]")
lemma.let(log_Z="min(Z, max(0, log(Z)))")  # the clamp changes nothing, and shows that the mean exists
lemma.let(X="eta*((log_Z - M)/r) + C*W - A*T*L - log(1/delta)")
with lemma.suppose("a >= 1"):
    clamp = lemma.have("min(a, max(0, log(a))) == log(a)", by=[lemma.apply(facts.log_tangent)])
tangents = [lemma.apply(axioms.exponential, a=f"{sign}a", b=0) for sign in ("", "-")]
cosh = lemma.have("cosh(a) >= 1", by=tangents)
positive = lemma.average("Z >= 1", by=[lemma.apply(cosh, a="theta(k, z)")])
lemma.keep(positive)
plain = lemma.apply(clamp, a="Z")
with lemma.suppose("reachable"):
    with lemma.suppose("x in D"):
        sign = lemma.have("y(x)**2 == 1")
        still = lemma.average("next(Z) >= 1", by=[lemma.apply(cosh, a="next(theta(k, z))")])
        lemma.keep(still)
        features = lemma.have(f"all(abs(F(k, x, z)) <= 1 {EACH})")
        update = lemma.apply(one_update, b="step", by=[features])
        gain = lemma.average(f"E(u(k, z)*(theta(k, z) + b*F(k, x, z)) {EACH}) == M + b*f(x)")
        norm = lemma.average(f"-E(abs(u(k, z)) {EACH}) <= f(x) <= E(abs(u(k, z)) {EACH})")
        sizes = lemma.have("0 <= best <= B and 0 <= loss <= B", by=[update, norm, sign])
        rise = lemma.have(
            "next(log_Z - M) - (log_Z - M) <= step*h(x) + step**2/2 - step*f(x)",
            by=[update, plain, lemma.apply(clamp, a="next(Z)"), lemma.apply(gain, b="step")],
        )
        online = lemma.apply(
            regret,
            y="y(x)",
            h="h(x)",
            f="f(x)",
            b="step",
            rise="next(log_Z - M) - (log_Z - M)",
            by=[rise, sign],
        )
    batch = lemma.average("next(W) <= W + E[loss]")
    rates = lemma.have("eta >= 0 and C >= 0")
    with lemma.suppose("a >= 0", "c >= 0", "(g_1 - g_0)/r <= d", "W_1 <= W_0 + mu"):
        scaled = lemma.have("a*(g_1/r) + c*W_1 <= a*(g_0/r) + c*W_0 + a*d + c*mu")
    with lemma.suppose("x in D"):
        scaled = lemma.apply(
            scaled,
            **{"a": "eta", "c": "C", "g_0": "log_Z - M", "g_1": "next(log_Z - M)", "d": "best - loss"},
            **{"W_0": "W", "W_1": "next(W)", "mu": "E[loss]"},
            by=[still, online, batch, rates],
        )
        moves = lemma.have("next(X) <= X + eta*(best - loss) + C*E[loss] - A*L", by=[still, scaled])
    falls = lemma.apply(
        no_drift,
        Y="lambda x: next(X)",
        a="lambda x: best",
        b="lambda x: loss",
        mu="E[loss]",
        by=[still, sizes, moves],
    )
    with lemma.suppose("T == m", "error > level"):
        hinge = lemma.average("W >= T*t*error")
        hinge = lemma.have("W >= m*t*level", by=[hinge])
        large = lemma.apply(too_many_errors, by=[hinge, lemma.apply(floor)])
        large = lemma.have("X >= 0", by=[large, plain])
bad = "T == m and error > level"
ville = lemma.apply(
    axioms.ville, Phi="exp(X)", bad=bad, escape=False, safe=False, I=True, by=[falls, large, still]
)
empty = lemma.average("first(Z) == 1 and first(M) == 0")
no_loss = lemma.average("first(W) == 0")
inverse = lemma.apply(axioms.exponential, a="log(1/delta)", b="-log(1/delta)")
start = lemma.have("first(exp(X)) == delta", by=[empty, no_loss, inverse])
start = lemma.average("E[first(exp(X))] == delta", by=[empty, start])
lemma.qed(by=[ville, start])

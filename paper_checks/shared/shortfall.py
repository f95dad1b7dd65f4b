"""A weighted average over a sample of landmarks rarely falls far short of its mean, for most points at once.

Landmark z has the weight v(z) in [0, 1], which acts like the chance that it is kept.
"""

from halfspaces.audit import Lemma, Setting, axioms, facts
from paper_checks.shared.chords import CHORD, chord, convexity

WEIGHTED = Setting(
    integers="n",
    laws="D S",
    points="x z",
    functions="v",
    let={"Q": "E(v(z) for z in S)"},
    given=["n >= 1", "all(0 <= v(z) <= 1 for z in D)", "E(v(z) for z in D) == p", "p > 0"],
)
SAMPLES = "for S in sample(D, n)"

lemma = thinning = Lemma(
    "the moment of a weighted sum",
    WEIGHTED + Setting(functions="a"),
    hypotheses=["b >= 0", "E(v(z)*exp(a(z)) for z in D) <= p*exp(-b)"],
    shows=f"E(exp(n*E(v(z)*a(z) for z in S)) {SAMPLES}) <= exp(-n*p*b/(1 + b))",
)
lemma.let(one="E(exp(v(z)*a(z)) for z in D)")
with lemma.suppose("z in D"):
    below = lemma.apply(convexity, v="v(z)", a="a(z)")
mean = lemma.average("one <= 1 + E(v(z)*exp(a(z)) for z in D) - E(v(z) for z in D)", by=[below])
lemma.keep(lemma.average("one > 0"))
small = lemma.have("exp(-b) <= 1/(1 + b)", by=[lemma.apply(axioms.exponential, a="b", b="-b")])
single = lemma.have("log(one) <= -p*b/(1 + b)", by=[mean, small, lemma.apply(facts.log_tangent, a="one")])
power = lemma.have("n*log(one) <= -n*p*b/(1 + b)", by=[single])
lemma.qed(by=[power, lemma.apply(axioms.independence, m="n", f="lambda z: v(z)*a(z)")])

lemma = enough_weight = Lemma(
    "the lemma that a sample has its share of the weight",
    WEIGHTED,
    hypotheses=["s > 0"],
    shows=f"P(Q < p/(1 + s)**2 {SAMPLES}) <= exp(-n*p*s**2/(1 + s)**2)",
)
lemma.let(shift="n*s*(p/(1 + s)**2)", exponent="n*E(v(z)*-s for z in S)")
single = lemma.average("E(v(z)*exp(-s) for z in D) == exp(-s)*E(v(z) for z in D)")
moment = lemma.apply(thinning, a="lambda z: -s", b="s", by=[single])
linear = lemma.average("E(v(z)*-s for z in S) == -s*Q")
with lemma.suppose("Q < p/(1 + s)**2"):
    large = lemma.have("shift + exponent >= 0", by=[linear])
    large = lemma.have(
        "exp(shift)*exp(exponent) >= 1", by=[large, lemma.apply(axioms.exponential, a="shift", b="exponent")]
    )
markov = lemma.average(f"P(Q < p/(1 + s)**2 {SAMPLES}) <= exp(shift)*E(exp(exponent) {SAMPLES})", by=[large])
total = lemma.have("shift + -n*p*s/(1 + s) == -n*p*s**2/(1 + s)**2")
lemma.qed(by=[markov, moment, total, lemma.apply(axioms.exponential, a="shift", b="-n*p*s/(1 + s)")])

TAIL = "exp(-n*p*s**2/(2 + s**2) - 1)/(n*s)"
lemma = one_point = Lemma(
    "the mean shortfall of one point",
    WEIGHTED + Setting(functions="f", let={"short": "E(v(z)*(mu - s - f(z)) for z in S)"}),
    hypotheses=["s > 0", "all(abs(f(z)) <= 1 for z in D)", "E(v(z)*f(z) for z in D) == mu*p"],
    shows=f"E(max(0, short) {SAMPLES}) <= {TAIL}",
)
lemma.let(chord=CHORD, a="s*(mu - s - f(z))", scale="exp(s*(mu - s))", exponent="n*E(v(z)*a for z in S)")
lemma.let(level="(exp(s) + exp(-s))/2", slope="(exp(-s) - exp(s))/2")
size = lemma.average("-E(v(z) for z in D) <= E(v(z)*f(z) for z in D) <= E(v(z) for z in D)")
with lemma.suppose("z in D"):
    facts_at_z = [
        lemma.apply(chord, r="-s", c="f(z)"),
        lemma.apply(axioms.exponential, a="s*(mu - s)", b="-s*f(z)"),
    ]
    below = lemma.have("exp(a) <= scale*(level + slope*f(z))", by=facts_at_z)
    below = lemma.have("v(z) >= 0 and v(z)*exp(a) <= v(z)*(scale*(level + slope*f(z)))", by=[below])
mean = lemma.average(
    "E(v(z)*exp(a) for z in D) <= scale*level*E(v(z) for z in D) + scale*slope*E(v(z)*f(z) for z in D)",
    by=[below],
)
gaussian = [
    lemma.apply(chord, r="-s", c="mu", by=[size]),
    lemma.apply(axioms.exponential, a="s*(mu - s)", b="-s*mu + (-s)**2/2"),
]
coin = lemma.have("scale*(level + slope*mu) <= exp(-(s**2/2))", by=gaussian)
single = lemma.have("E(v(z)*exp(a) for z in D) <= p*exp(-(s**2/2))", by=[mean, coin])
moment = lemma.apply(thinning, a="lambda z: a", b="s**2/2", by=[single])
linear = lemma.average("E(v(z)*a for z in S) == s*short")
tangent = lemma.apply(axioms.exponential, a="exponent - 1", b=1)
hinge = lemma.have("n*s*exp(1)*max(0, short) <= exp(exponent)", by=[linear, tangent])
mean = lemma.average(f"n*s*exp(1)*E(max(0, short) {SAMPLES}) <= E(exp(exponent) {SAMPLES})", by=[hinge])
total = lemma.have("-n*p*(s**2/2)/(1 + s**2/2) == -n*p*s**2/(2 + s**2)")
split = lemma.apply(axioms.exponential, a="-n*p*s**2/(2 + s**2) - 1", b=1)
bound = lemma.have(
    f"n*s*exp(1)*E(max(0, short) {SAMPLES}) <= exp(-n*p*s**2/(2 + s**2) - 1)*exp(1)",
    by=[mean, moment, total, split],
)
lemma.qed(by=[bound])

UNLUCKY = "exp(-n*p*s**2/(1 + s)**2) + (1 + s)**2*exp(-n*p*s**2/(2 + s**2) - 1)/(n*p*s*kappa)"
lemma = small_shortfall = Lemma(
    "the lemma that the landmarks' shortfall is small",
    WEIGHTED + Setting(functions="G mu", let={"short": "max(0, E(v(z)*(mu(x) - s - G(x, z)) for z in S))"}),
    hypotheses=[
        *("s > 0", "kappa > 0", "all(abs(G(x, z)) <= 1 for x in D for z in D)"),
        "all(E(v(z)*G(x, z) for z in D) == mu(x)*p for x in D)",
    ],
    shows=f"P(Q < p/(1 + s)**2 or E(short for x in D) > kappa*Q {SAMPLES}) <= {UNLUCKY}",
)
lemma.let(least="kappa*(p/(1 + s)**2)", large=f"P(E(short for x in D) > least {SAMPLES})")
with lemma.suppose("x in D"):
    sizes = lemma.have("all(abs(G(x, z)) <= 1 for z in D) and E(v(z)*G(x, z) for z in D) == mu(x)*p")
    each = lemma.apply(one_point, f="lambda z: G(x, z)", mu="mu(x)", by=[sizes])
mean = lemma.average(f"E(short for x in D {SAMPLES}) <= {TAIL}", by=[each])
swapped = lemma.apply(axioms.fubini, A="D", B="sample(D, n)", f="lambda x, S: short")
sign = lemma.average("E(short for x in D) >= 0")
markov = lemma.average(f"least*large <= E(short {SAMPLES} for x in D)", by=[sign])
rare = lemma.have(
    "large <= (1 + s)**2*exp(-n*p*s**2/(2 + s**2) - 1)/(n*p*s*kappa)", by=[mean, swapped, markov]
)
union = lemma.average(
    f"P(Q < p/(1 + s)**2 or E(short for x in D) > kappa*Q {SAMPLES}) <= P(Q < p/(1 + s)**2 {SAMPLES}) + large"
)
lemma.qed(by=[union, rare, lemma.apply(enough_weight)])

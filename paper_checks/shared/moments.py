"""The moments of a coordinate ξ of the sphere, each by induction on the dimension."""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks.shared.exponentials import cosh_bound
from paper_checks.shared.slices import SLICE, split

COORDINATE = Setting(integers="d j", vectors="x z", let={"xi": "e_1@x"}, draw="x in sphere(d)")
LOWER = "for z in sphere(d - 1)"
MOMENTS = Setting(
    let={
        "second": "lambda d: E((e_1@z)**2 for z in sphere(d))",
        "fourth": "lambda d: E((e_1@z)**4 for z in sphere(d))",
        "known": "lambda d: second(d) == 1/d and fourth(d) <= 3/(d*(d + 2))",
    }
)

lemma = next_moments = Lemma(
    "the recurrence of a coordinate's moments",
    COORDINATE + MOMENTS + SLICE,
    hypotheses=["d >= 2", "known(d - 1)"],
    shows="known(d)",
)
lemma.let(plus="seen(sqrt(1/2), xi)", minus="seen(-sqrt(1/2), xi)")
with lemma.suppose("c**2 == 1/2", "b**2 == 1/2", "r**2 == 1 - a**2"):
    expanded = lemma.have(
        "(c*a + b*(r*t))**2 + (-c*a + b*(r*t))**2 == a**2 + (1 - a**2)*t**2"
        " and 2*(c*a + b*(r*t))**4 + 2*(-c*a + b*(r*t))**4"
        " == a**4 + 6*a**2*(1 - a**2)*t**2 + (1 - a**2)**2*t**4"
    )
with lemma.suppose("x in sphere(d)"):
    point = lemma.apply(
        expanded, a="xi", t="e_1@z", r="sqrt(1 - xi**2)", c="sqrt(1/2)", b="sqrt(1 - sqrt(1/2)**2)"
    )
squares = lemma.average(
    f"E[E(plus**2 {LOWER})] + E[E(minus**2 {LOWER})] == E[xi**2] + second(d - 1)*(1 - E[xi**2])", by=[point]
)
fourths = lemma.average(
    f"2*E[E(plus**4 {LOWER})] + 2*E[E(minus**4 {LOWER})] == E[xi**4]"
    " + second(d - 1)*(6*E[xi**2] - 6*E[xi**4]) + fourth(d - 1)*(1 - 2*E[xi**2] + E[xi**4])",
    by=[point],
)
halves = {
    k: [lemma.apply(split, c=c, f=f"lambda t: t**{k}") for c in ("sqrt(1/2)", "-sqrt(1/2)")] for k in (2, 4)
}
variance = lemma.have("second(d) == 1/d", by=[squares, *halves[2]])
positive = lemma.average("1 - 2*E[xi**2] + E[xi**4] >= 0")
recurrence = lemma.have(
    "3*fourth(d) == second(d - 1)*(6/d - 6*fourth(d)) + fourth(d - 1)*(1 - 2/d + fourth(d))",
    by=[variance, fourths, *halves[4]],
)
lemma.qed(by=[variance, positive, recurrence])

lemma = mean_length = Lemma(
    "the lemma on a coordinate's mean size",
    COORDINATE + MOMENTS,
    hypotheses=["d >= 1"],
    shows="sqrt(d)*E[abs(xi)] >= 0.577",
)
with lemma.suppose("0 < r < 1"):
    middle = lemma.apply(axioms.coordinate, d=1, a="e_1")
    ends = lemma.average("second(1) >= 2*r - 1 - P(abs(e_1@z) <= r for z in sphere(1))")
    nearly = lemma.have("second(1) >= 2*r - 1", by=[middle, ends])
within = lemma.average("0 <= second(1) <= 1 and fourth(1) <= 1")
with lemma.suppose("second(1) < 1"):
    absurd = lemma.apply(nearly, r="(3 + second(1))/4", by=[within])
line = lemma.have("known(1)", by=[within, absurd])
with lemma.suppose("j >= 1", "known(j)"):
    step = lemma.apply(next_moments, d="j + 1")
moments = lemma.apply(axioms.induction, A="known", m=1, n="d", by=[line, step])
quartic = lemma.have("abs(t) >= 0.866*t**2 - 0.0963*t**4")
scaled = lemma.apply(quartic, t="sqrt(d)*xi")
mean = lemma.average("sqrt(d)*E[abs(xi)] >= 0.866*d*E[xi**2] - 0.0963*d**2*E[xi**4]", by=[scaled])
lemma.qed(by=[mean, lemma.have("d*E[xi**2] == 1 and d**2*E[xi**4] <= 3", by=[moments])])

GAUSSIAN = Setting(
    let={"light": "lambda d: all(E(exp(b*(e_1@z)) for z in sphere(d)) <= exp(b**2/(2*d)) for b in reals)"}
)

lemma = smaller_product = Lemma(
    "the order of products", hypotheses=["0 <= a <= A", "b <= B", "B >= 0"], shows="a*b <= A*B"
)
lemma.qed()

lemma = next_exponential = Lemma(
    "the recurrence of a coordinate's exponential moments",
    COORDINATE + GAUSSIAN + SLICE,
    hypotheses=["d >= 2", "light(d - 1)"],
    shows="E[exp(beta*xi)] <= exp(beta**2/(2*d))",
)
# At the cosine ±1/√d, the height and the slice share the variance 1/d between them, whatever the height is.
lemma.let(k="1/sqrt(d)", up="beta*k*a", across="beta*sqrt(1 - k**2)*sqrt(1 - a**2)")
lemma.let(inner=f"E(exp(across*(e_1@z)) {LOWER})", side=f"lambda c, a: E(exp(beta*seen(c, a)) {LOWER})")
cosine = lemma.have("0 < k <= 1 and k**2 == 1/d")
lemma.keep(cosine)
with lemma.suppose("a**2 <= 1"):
    parts = [lemma.apply(axioms.exponential, a=a, b="across*(e_1@z)") for a in ("up", "-up")]
    both = lemma.average("side(k, a) + side(-k, a) == (exp(up) + exp(-up))*inner", by=parts)
    lower = lemma.apply(lemma.have("light(d - 1)"), b="across")
    shares = lemma.have("across**2 == beta**2*(1 - 1/d)*(1 - a**2) and up**2 == beta**2*a**2/d")
    shares = lemma.have("up**2/2 + across**2/(2*(d - 1)) == beta**2/(2*d)", by=[shares])
    joined = lemma.apply(axioms.exponential, a="up**2/2", b="across**2/(2*(d - 1))")
    product = lemma.apply(
        smaller_product,
        a="exp(up) + exp(-up)",
        A="2*exp(up**2/2)",
        b="inner",
        B="exp(across**2/(2*(d - 1)))",
        by=[lower, lemma.apply(cosh_bound, a="up")],
    )
    bounded = lemma.have(
        "side(k, a) + side(-k, a) <= 2*exp(beta**2/(2*d))", by=[both, product, joined, shares]
    )
with lemma.suppose("x in sphere(d)"):
    each = lemma.apply(bounded, a="xi")
mean = lemma.average("E[side(k, xi)] + E[side(-k, xi)] <= 2*exp(beta**2/(2*d))", by=[each])
lemma.qed(by=[mean, *(lemma.apply(split, c=c, f="lambda t: exp(beta*t)") for c in ("k", "-k"))])

lemma = light_tails = Lemma(
    "the lemma that a coordinate is sub-Gaussian",
    COORDINATE + GAUSSIAN,
    hypotheses=["d >= 1"],
    shows="E[exp(beta*xi)] <= exp(beta**2/(2*d))",
)
mirror = lemma.apply(axioms.symmetry, d=1, a="e_1", f="lambda t: exp(b*t)")
with lemma.suppose("z in sphere(1)"):
    point = lemma.have("(b*(e_1@z))**2 <= b**2")
    point = lemma.have(
        "exp(b*(e_1@z)) + exp(b*-(e_1@z)) <= 2*exp(b**2/2)",
        by=[point, lemma.apply(cosh_bound, a="b*(e_1@z)")],
    )
pair = lemma.average(
    "E(exp(b*(e_1@z)) for z in sphere(1)) + E(exp(b*-(e_1@z)) for z in sphere(1)) <= 2*exp(b**2/2)",
    by=[point],
)
line = lemma.have("E(exp(b*(e_1@z)) for z in sphere(1)) <= exp(b**2/2)", by=[mirror, pair])
with lemma.suppose("j >= 1", "light(j)"):
    step = lemma.apply(next_exponential, d="j + 1", beta="b")
every = lemma.apply(axioms.induction, A="light", m=1, n="d", by=[line, step])
lemma.qed(by=[lemma.apply(every, b="beta")])

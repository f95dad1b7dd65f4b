"""Hölder's inequality for a biased coin, with the conjugate exponents a and 1/α."""

from halfspaces.audit import Lemma, Setting, axioms, facts

CONJUGATE = Setting(given=["a > 1", "a*alpha == a - 1"])

lemma = mean_of_exponentials = Lemma(
    "the convexity of the exponential",
    hypotheses=["0 <= alpha <= 1", "m == alpha*b + (1 - alpha)*c"],
    shows="exp(m) <= alpha*exp(b) + (1 - alpha)*exp(c)",
)
tangents = [
    lemma.have(
        f"exp({end}) >= exp(m)*(1 + {end} - m)", by=[lemma.apply(axioms.exponential, a=f"{end} - m", b="m")]
    )
    for end in "bc"
]
lemma.qed(by=tangents)

lemma = young = Lemma(
    "Young's inequality",
    CONJUGATE,
    hypotheses=["p >= 0", "x >= 0", "K > 0", "S > 0", "K*x <= s*S", "p**a == w*K**(a - 1)"],
    shows="p*x**alpha <= S**alpha*(alpha*s + (1 - alpha)*w)",
)
lemma.let(b="log(K*x) - log(S)", c="a*log(p) - (a - 1)*log(K)", m="log(p) + alpha*log(x) - alpha*log(S)")
lemma.keep(lemma.have("0 < alpha < 1 and s >= 0 and w >= 0"))
with lemma.suppose("p > 0", "x > 0"):
    convex = lemma.apply(mean_of_exponentials, by=[lemma.apply(facts.log_product, a="K", b="x")])
    first = lemma.have("exp(b) <= s", by=[lemma.apply(axioms.exponential, a="b", b="log(S)")])
    second = lemma.have("exp(c) == w", by=[lemma.apply(axioms.exponential, a="c", b="(a - 1)*log(K)")])
    left = lemma.apply(axioms.exponential, a="log(p)", b="alpha*log(x)")
    mean = lemma.have(
        "p*x**alpha == S**alpha*exp(m)", by=[left, lemma.apply(axioms.exponential, a="m", b="alpha*log(S)")]
    )
    positive = lemma.have(lemma.shows, by=[convex, first, second, mean])
with lemma.suppose("p == 0 or x == 0"):
    zero = lemma.have("p*x**alpha == 0 <= S**alpha*(alpha*s + (1 - alpha)*w)")
lemma.qed(by=[positive, zero])

lemma = holder = Lemma(
    "Hölder's inequality for two terms",
    CONJUGATE,
    hypotheses=["min(p, q) >= 0", "min(x, y) >= 0", "K > 0", "K**(a - 1) == p**a + q**a", "S >= K*(x + y)"],
    shows="p*x**alpha + q*y**alpha <= S**alpha",
)
lemma.keep(lemma.have("0 < alpha < 1 and S >= 0"))
with lemma.suppose("S > 0", "K*x == s*S", "p**a == w*K**(a - 1)"):
    one = lemma.apply(young)
    other = lemma.apply(young, p="q", x="y", s="1 - s", w="1 - w")
    both = lemma.have(lemma.shows, by=[one, other])
with lemma.suppose("S > 0"):
    positive = lemma.apply(both, s="K*x/S", w="p**a/K**(a - 1)")
with lemma.suppose("S == 0"):
    zero = lemma.have(f"x == 0 == y and {lemma.shows}")
lemma.qed(by=[positive, zero])

lemma = bernoulli = Lemma(
    "Bernoulli's inequality",
    hypotheses=["a > 1", "y >= 0"],
    shows="y**a >= 1 + a*(y - 1) and implies(y > 1, y**a > 1 + a*(y - 1))",
)
lemma.let(t="(a - 1)*log(y)")
with lemma.suppose("y > 0"):
    logarithm = lemma.have("y*log(y) >= y - 1", by=[lemma.apply(axioms.exponential, a="-log(y)", b="log(y)")])
    split = lemma.apply(axioms.exponential, a="t", b="log(y)")
    strict = lemma.have(
        "implies(t > 0, exp(t) > 1 + t)", by=[lemma.apply(axioms.exponential, a="t/2", b="t/2")]
    )
    positive = lemma.have(lemma.shows, by=[logarithm, split, strict])
lemma.qed(by=[positive])

lemma = power_product = Lemma(
    "the power of a product", hypotheses=["a > 0", "x > 0", "y >= 0"], shows="(x*y)**a == x**a * y**a"
)
with lemma.suppose("y > 0"):
    logs = lemma.apply(facts.log_product, a="x", b="y")
    positive = lemma.have(lemma.shows, by=[logs, lemma.apply(axioms.exponential, a="a*log(x)", b="a*log(y)")])
lemma.qed(by=[positive])

lemma = biased = Lemma(
    "the lemma that a biased coin has less than a bit of entropy",
    hypotheses=["a > 1", "0 <= eta < 1/2", "K > 0", "K**(a - 1) == eta**a + (1 - eta)**a"],
    shows="2*K > 1",
)
sides = [lemma.apply(bernoulli, y=f"2*{chance}") for chance in ("eta", "(1 - eta)")]
powers = [lemma.apply(power_product, x=2, y=chance) for chance in ("eta", "1 - eta")]
convex = lemma.have("(2*eta)**a + (2*(1 - eta))**a > 2", by=sides)
large = lemma.have("2**a * K**(a - 1) > 2", by=[convex, *powers])
halved = [lemma.apply(facts.next_power, a=2, n="a - 1"), lemma.apply(power_product, a="a - 1", x=2, y="K")]
lemma.qed(by=[lemma.have("(2*K)**(a - 1) > 1", by=[large, *halved])])

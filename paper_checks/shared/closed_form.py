"""The algebra behind DKM's closed form."""

from halfspaces.audit import Lemma, Setting, axioms, facts

#: The share of a halving's worth that j correct labels have earned, if each errs with a chance of at most z.
#: Where mistakes are common, only the halving itself counts.
CREDIT = Setting(
    let={
        "share": "lambda z, j: j/R*(1 - z*(R - j)/2)",
        "credit": "lambda z, j: min(1, max(0, share(z, j) if z*(R + 1) <= 2 else [j >= R]))",
    }
)

lemma = even_credit = Lemma(
    "the lemma on the credit for a streak",
    CREDIT,
    hypotheses=["0 <= j", "j + 1 <= R", "p >= 0", "0 <= U <= A", "U <= p*A"],
    shows="credit(p, 0) == 0 and credit(p, R) == 1"
    " and min(p/2, 1/(R + 1))*A + (credit(p, j + 1)*(A - U) - credit(p, j)*A) >= A/(R + 1)",
)
with lemma.suppose("p*(R + 1) <= 2"):
    within = lemma.have("0 <= share(p, j) <= 1 and 0 <= share(p, j + 1) <= 1")
    drift = lemma.have(
        "p/2 + (1 - p)*share(p, j + 1) - share(p, j) == (1 - p/2 + p**2*(j + 1)*(R - j - 1)/2)/R"
        " >= (1 - p/2)/R >= 1/(R + 1)"
    )
    same = lemma.have("credit(p, j) == share(p, j) and credit(p, j + 1) == share(p, j + 1)", by=[within])
    lemma.let(now="credit(p, j)", later="credit(p, j + 1)")
    drift = lemma.have(
        "p/2 + (1 - p)*later - now >= 1/(R + 1) and min(p/2, 1/(R + 1)) == p/2", by=[drift, same]
    )
    parts = lemma.have("(p/2 + (1 - p)*later - now - 1/(R + 1))*A >= 0 and later*(p*A - U) >= 0", by=[drift])
    rare = lemma.have(lemma.shows, by=[parts, drift])
with lemma.suppose("p*(R + 1) > 2"):
    common = lemma.have(f"min(p/2, 1/(R + 1)) == 1/(R + 1) and now == 0 and {lemma.shows}")
lemma.qed(by=[rare, common])

lemma = enough_gain = Lemma(
    "the lemma on the gain of a label",
    Setting(let={"p": "theta*(d + 2)/(0.65*pi*d*sigma)"}),
    hypotheses=[
        *["d >= 2", "R >= 15", "sigma > 0", "theta >= 0", "f >= 0", "U <= theta/pi"],
        "0.65*sigma*d/(d + 2) <= A <= 0.8*sigma",
    ],
    shows="p >= 0 and U <= p*A and f*min(1.24*theta/pi, 0.1*sigma)/d >= 2/(d + 2)*f*min(p/2, 1/(R + 1))*A",
)
rare = lemma.have("p >= 0 and p*(0.65*sigma*d/(d + 2)) == theta/pi and p*A/(d + 2) <= p*0.8*sigma/(d + 2)")
rare = lemma.have("p >= 0 and U <= p*A and p*A/(d + 2) <= 1.24*theta/pi/d", by=[rare])
common = lemma.have("A >= 0 and 2/(R + 1)*A <= 0.1*sigma and 2/(d + 2)/(R + 1)*A <= 0.1*sigma/d")
either = lemma.have("min(1.24*theta/pi, 0.1*sigma)/d >= 2/(d + 2)*min(p/2, 1/(R + 1))*A", by=[rare, common])
lemma.qed(by=[rare, either])

lemma = halved_power = Lemma(
    "the effect of a halving",
    Setting(let={"beta": "log2(1 + 2/d)"}),
    hypotheses=["d > 0", "z > 0"],
    shows="(z/2)**beta == z**beta*d/(d + 2)",
)
halved = lemma.apply(facts.log_product, a="z/2", b=2)
split = lemma.have("beta*log(z) == beta*log(z/2) + log(1 + 2/d)", by=[halved])
product = lemma.apply(axioms.exponential, a="beta*log(z/2)", b="log(1 + 2/d)")
lemma.qed(by=[lemma.have("z**beta == (z/2)**beta*(1 + 2/d)", by=[split, product])])

lemma = enough_progress = Lemma(
    "the lemma on a label's progress",
    Setting(let={"b": "2/(d + 2)", "m": "2/((R + 1)*(d + 2))", "earned": "a_new*(A - U) - a*A"}),
    hypotheses=[
        *["d >= 2", "R >= 1", "A >= 0", "f >= 0", "0 <= a <= 1"],
        *["gain >= b*f*k*A", "k*A + earned >= A/(R + 1)"],
    ],
    shows="-exp(m)*gain + (exp(m) - 1)*f*A - b*f*(exp(m)*a_new*(A - U) - a*A) <= 0",
)
rate = lemma.have("m == b/(R + 1) > 0 and 0 <= b*a <= 1 and b*f*(k*A + earned - A/(R + 1)) >= 0")
total = lemma.have("gain + b*f*earned - m*f*A >= 0", by=[rate])
inverse = lemma.apply(axioms.exponential, a="-m", b="m")
small = lemma.have(
    "exp(m)*(1 - m) <= 1 <= exp(m) and exp(m) - 1 + b*a <= exp(m)*(m + b*a)", by=[inverse, rate]
)
scaled = lemma.have("(exp(m) - 1 + b*a)*f*A <= exp(m)*(m + b*a)*f*A", by=[small])
lemma.qed(by=[scaled, lemma.have("exp(m)*(gain + b*f*earned - m*f*A) >= 0", by=[total])])

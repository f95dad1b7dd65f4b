"""The argument that the averaging rule and the landmarks share: few points get a poor estimate.

A sample S is itself a law, the uniform one on its members. So a mean over S is a sample average.
"""

from halfspaces.audit import Lemma, Setting, axioms

SAMPLING = Setting(
    integers="m",
    laws="Q S",
    points="z",
    predicates="R",
    let={"p": "P(R(z) for z in Q)", "chance": "(1 - p + p*exp(-s**2/2))**m"},
    given=["m >= 1", "0 < p <= 1", "s > 0"],
)
BOUNDED = ["all(sign(x)**2 == 1 for x in D)", "all(abs(K(x, z)) <= 1 for x in D for z in Q)"]
FEW = "P(P(short for x in D) > delta/2 for S in sample(Q, m)) <= delta/2"

lemma = hoeffding = Lemma(
    "Hoeffding's inequality for the reasonable points of a sample",
    SAMPLING + Setting(functions="f"),
    hypotheses=["all(abs(f(z)) <= 1 for z in Q)", "E([R(z)]*f(z) for z in Q) == mu*p"],
    shows="P(E([R(z)]*(f(z) - mu + s) for z in S) <= 0 for S in sample(Q, m)) <= chance",
)
lemma.let(term="[R(z)]*(f(z) - mu + s)", one="E(exp(-s*term) for z in Q)")
moment = lemma.apply(axioms.hoeffding, D="Q", t="-s")
shifted = lemma.apply(axioms.exponential, a="-s*f(z)", b="s*mu - s**2")
joined = lemma.apply(axioms.exponential, a="-s*mu + (-s)**2/2", b="s*mu - s**2")
split = lemma.average(
    "one == 1 - p + exp(s*mu - s**2)*E([R(z)]*exp(-s*f(z)) for z in Q) and one >= 0", by=[shifted]
)
single = lemma.have("one <= 1 - p + p*exp(-s**2/2)", by=[moment, joined, split])
product = lemma.apply(axioms.independence, D="Q", f="lambda z: -s*term", by=[split])
linear = lemma.average("E(-s*term for z in S) == -s*E(term for z in S)")
markov = lemma.average(
    "P(E(term for z in S) <= 0 for S in sample(Q, m))"
    " <= E(exp(m*E(-s*term for z in S)) for S in sample(Q, m))",
    by=[linear],
)
lemma.qed(by=[markov, product, single, split])

lemma = few_short = Lemma(
    "the lemma that few points fall short",
    SAMPLING
    + Setting(
        laws="D",
        points="x",
        functions="K sign",
        let={
            "share": "P(R(z) for z in S)",
            "excess": "E([R(z)]*K(x, z) for z in S) - share*E([R(z)]*K(x, z) for z in Q)/p",
            "short": "sign(x)*excess <= -s*share",
        },
    ),
    hypotheses=[*BOUNDED, "delta > 0", "chance <= delta**2/4"],
    shows=FEW,
)
lemma.let(
    mu="sign(x)*E([R(z)]*K(x, z) for z in Q)/p", total="E([R(z)]*(sign(x)*K(x, z) - mu + s) for z in S)"
)
with lemma.suppose("x in D"):
    signed = lemma.average("E([R(z)]*(sign(x)*K(x, z)) for z in Q) == sign(x)*E([R(z)]*K(x, z) for z in Q)")
    bound = lemma.apply(hoeffding, f="lambda z: sign(x)*K(x, z)", by=[signed])
    linear = lemma.average("total == sign(x)*E([R(z)]*K(x, z) for z in S) + (s - mu)*share")
    same = lemma.average("P(short for S in sample(Q, m)) <= P(total <= 0 for S in sample(Q, m))", by=[linear])
rare = lemma.average("P(short for x in D for S in sample(Q, m)) <= delta**2/4", by=[bound, same])
swapped = lemma.apply(axioms.fubini, A="D", B="sample(Q, m)", f="lambda x, S: [short]")
mass = lemma.average("P(short for x in D) >= 0")
markov = lemma.average(
    "delta/2*P(P(short for x in D) > delta/2 for S in sample(Q, m))"
    " <= P(short for S in sample(Q, m) for x in D)",
    by=[mass],
)
lemma.qed(by=[markov, swapped, rare])

lemma = few_short_averages = Lemma(
    "the lemma that few averages fall short",
    Setting(integers="m", laws="D Q S", points="x z", functions="K sign")
    + Setting(let={"short": "sign(x)*(E(K(x, z) for z in S) - E(K(x, z) for z in Q)) <= -s"}),
    hypotheses=[*BOUNDED, "m >= 1", "s > 0", "delta > 0", "exp(-(m*s**2/2)) <= delta**2/4"],
    shows=FEW,
)
lemma.let(share="P(True for z in S)", weighted="lambda Q: E([True]*K(x, z) for z in Q)")
lemma.let(weighted_short="sign(x)*(weighted(S) - share*weighted(Q)/P(True for z in Q)) <= -s*share")
plain = [
    lemma.average(f"P(True for z in {Q}) == 1 and weighted({Q}) == E(K(x, z) for z in {Q})") for Q in "QS"
]
same = lemma.average("P(short for x in D) == P(weighted_short for x in D)", by=plain)
rare = lemma.average(
    "P(P(short for x in D) > delta/2 for S in sample(Q, m))"
    " == P(P(weighted_short for x in D) > delta/2 for S in sample(Q, m))",
    by=[same, *plain],
)
lemma.qed(by=[rare, lemma.apply(few_short, R="lambda z: True", by=plain)])

lemma = twice_the_log = Lemma(
    "the choice of the sample's size",
    hypotheses=["delta > 0", "a >= 2*log(2/delta)"],
    shows="exp(-a) <= delta**2/4",
)
square = lemma.apply(axioms.exponential, a="log(2/delta)", b="log(2/delta)")
lemma.qed(by=[lemma.have("exp(a) >= 4/delta**2", by=[square]), lemma.apply(axioms.exponential, b="-a")])

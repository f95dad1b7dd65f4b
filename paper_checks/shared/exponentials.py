"""Three bounds on the exponential, from its tangent at 0 alone."""

from halfspaces.audit import Lemma, Setting, axioms
from halfspaces.proof.inequalities import moment

lemma = below_pole = Lemma(
    "the upper bound on the exponential", hypotheses=["a < 1"], shows="exp(a) <= 1/(1 - a)"
)
lemma.qed(by=[lemma.apply(axioms.exponential, a="-a", b="a")])

lemma = cosh_bound = Lemma(
    "the bound on the hyperbolic cosine",
    Setting(draw="z in uniform(0, 1)"),
    shows="exp(a) + exp(-a) <= 2*exp(a**2/2)",
)
lemma.let(coin="2*[z < 1/2] - 1")
half = lemma.apply(axioms.uniform_interval, a="1/2")
fair = lemma.have("E[coin] == 0", by=[half, lemma.average("E[coin] == 2*P[z < 1/2] - 1")])
ends = lemma.average("E[exp(a*(coin - E[coin]))] == exp(-a) + (exp(a) - exp(-a))*P[z < 1/2]", by=[fair])
lemma.qed(by=[half, ends, lemma.apply(moment, D="uniform(0, 1)", f="lambda z: coin", c=0, r=1, s="a")])

lemma = sinh_bound = Lemma(
    "the bound on the hyperbolic sine",
    Setting(integers="j n"),
    hypotheses=["a >= 0"],
    shows="exp(a) - exp(-a) >= 2*a",
)
# The shortfall at t is at most t², and at most twice that at t/2. So it is at most t²/j for every j.
lemma.let(short="lambda t: 2*t - (exp(t) - exp(-t))")
lemma.let(small="lambda j: all(implies(t >= 0, j*short(t) <= t**2) for t in reals)")
with lemma.suppose("t >= 0"):
    inverse = lemma.apply(axioms.exponential, a="t", b="-t")
    start = lemma.have("exp(-t)*(1 + t) <= 1 and exp(-t) <= 1 - t + t**2 and short(t) <= t**2", by=[inverse])
    squares = [lemma.apply(axioms.exponential, a=half, b=half) for half in ("t/2", "-(t/2)")]
    doubled = lemma.have("short(t) <= 2*short(t/2)", by=squares)
    with lemma.suppose("j >= 1", "small(j)"):
        halved = lemma.apply(lemma.have("small(j)"), t="t/2")
with lemma.suppose("t >= 0", "j >= 1", "small(j)"):
    step = lemma.have("(j + 1)*short(t) <= t**2", by=[doubled, halved])
with lemma.suppose("n >= 1"):
    every = lemma.apply(axioms.induction, A="small", m=1, by=[start, step])
with lemma.suppose("short(a) > 0"):
    absurd = lemma.apply(every, n="ceil(a**2/short(a)) + 1", t="a")
lemma.qed(by=[absurd])

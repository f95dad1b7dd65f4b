"""Two quantities whose means do not rise in one step. They carry Theorems 7 and 3."""

from halfspaces.audit import Lemma, Setting, axioms, facts
from paper_checks.shared.processes import REFLECTING, never_worse

lemma = contraction = Lemma(
    "the lemma on the mean progress of a step",
    REFLECTING + Setting(let={"rho": "1 - p*c/d"}),
    hypotheses=[
        *["u@v >= 0", "surely(implies(noticed(x), wrong))", "0 < p <= 1", "0 < c <= 1"],
        "P[good and noticed(x)] >= p*P[noticed(x)]",
    ],
    shows="E[(1 - u@w)*rho**(n - [noticed(x)])] <= (1 - u@v)*rho**n",
)
lemma.let(gap="1 - u@v", scale="rho**(n - 1)")
rate = lemma.have("0 < rho < 1 and gap >= 0")
power = lemma.have(
    "rho**n == rho*scale > 0", by=[rate, lemma.apply(facts.next_power, a="rho", n="n - 1", by=[rate])]
)
lemma.keep(rate)
with lemma.suppose("x in sphere(d)"):
    progress = lemma.have("1 - u@w <= gap - c/d*gap*[good and noticed(x)]", by=[lemma.apply(never_worse)])
    with lemma.suppose("noticed(x)"):
        moved = lemma.have("(1 - u@w)*scale <= scale*gap*(1 - c/d*[good])", by=[progress])
mean = lemma.average(
    "E[(1 - u@w)*rho**(n - [noticed(x)])]"
    " <= gap*rho**n*(1 - P[noticed(x)]) + scale*gap*(P[noticed(x)] - c/d*P[good and noticed(x)])",
    by=[moved],
)
enough = lemma.have(
    "scale*gap*(P[noticed(x)] - c/d*P[good and noticed(x)]) <= gap*rho**n*P[noticed(x)]", by=[power]
)
lemma.qed(by=[mean, enough])

lemma = chernoff = Lemma(
    "the step of a Chernoff bound",
    Setting(integers="d", vectors="x", predicates="A B", draw="x in sphere(d)"),
    hypotheses=["d >= 1", "surely(implies(B(x), A(x)))", "a >= 0", "P[B(x)] >= 2*a*P[A(x)]"],
    shows="E[exp(z + a*[A(x)] - log(2)*[B(x)])] <= exp(z)",
)
halved = lemma.apply(axioms.exponential, a="z + a - log(2)", b="log(2)")
undone = lemma.apply(axioms.exponential, a="-a", b="z + a")
mean = lemma.average(
    "E[exp(z + a*[A(x)] - log(2)*[B(x)])] == exp(z)*(1 - P[A(x)]) + exp(z + a)*(P[A(x)] - P[B(x)]/2)"
    " and P[A(x)] >= 0",
    by=[halved],
)
lemma.qed(by=[mean, lemma.have("exp(z + a)*(1 - a) <= exp(z)", by=[undone])])

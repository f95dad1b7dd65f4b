"""The textbook inequalities of probability, proved from the axioms. Proofs cite them through `facts`."""

import re
from collections.abc import Mapping
from itertools import count

from halfspaces.proof import axioms, syntax
from halfspaces.proof.axioms import exponential
from halfspaces.proof.lemma import Lemma, Recipe
from halfspaces.proof.setting import Setting

VARIABLE = Setting(laws="D", functions="f", draw="z in D", let={"mu": "E[f(z)]"})
SAMPLE = VARIABLE + Setting(
    integers="m",
    let={"error": "E(f(z) for z in S) - mu", "tail": "exp(-2*m*t**2/(b - a)**2)"},
    laws="S",
    given=["m >= 1", "t >= 0", "a < b", "surely(a <= f(z) <= b)"],
)

lemma = markov = Lemma(
    "Markov's inequality", VARIABLE, hypotheses=["t > 0", "surely(f(z) >= 0)"], shows="P[f(z) >= t] <= mu/t"
)
lemma.qed(by=[lemma.average("t*P[f(z) >= t] <= mu")])

lemma = chebyshev = Lemma(
    "Chebyshev's inequality",
    VARIABLE,
    hypotheses=["t > 0"],
    shows="P[abs(f(z) - mu) >= t] <= E[(f(z) - mu)**2]/t**2",
)
lemma.qed(by=[lemma.average("t**2*P[abs(f(z) - mu) >= t] <= E[(f(z) - mu)**2]")])

UNION = "P[any(A(k, z) for k in range({0}))] <= sum(P[A(k, z)] for k in range({0}))"
lemma = union_bound = Lemma(
    "the union bound",
    Setting(integers="n j", laws="D", predicates="A", draw="z in D"),
    hypotheses=["n >= 0"],
    shows=UNION.format("n"),
)
lemma.let(some="lambda n: P[any(A(k, z) for k in range(n))]")
none, more = lemma.average("some(0) == 0"), lemma.average("some(j + 1) <= some(j) + P[A(j, z)]")
lemma.qed(by=[lemma.apply(axioms.induction, m=0, A=f"lambda n: {UNION.format('n')}", by=[none, more])])

lemma = moment = Lemma(
    "Hoeffding's lemma for an interval",
    VARIABLE,
    hypotheses=["r > 0", "surely(abs(f(z) - c) <= r)"],
    shows="E[exp(s*(f(z) - mu))] <= exp((s*r)**2/2)",
)
lemma.let(g="(f(z) - c)/r", nu="(mu - c)/r")
mean = lemma.average("E[[True]*g] == (1/r)*mu - c/r")
scaled = lemma.apply(axioms.hoeffding, R="lambda z: True", f="lambda z: g", mu="nu", t="s*r", by=[mean])
shifted = lemma.apply(exponential, a="s*r*g", b="-s*r*nu")
split = lemma.average("E[exp(s*(f(z) - mu))] == exp(-s*r*nu)*E[[True]*exp(s*r*g)]", by=[shifted])
lemma.qed(by=[scaled, split, lemma.apply(exponential, a="s*r*nu + (s*r)**2/2", b="-s*r*nu")])

lemma = upper_tail = Lemma(
    "Hoeffding's bound on the upper tail", SAMPLE, shows="P(error >= t for S in sample(D, m)) <= tail"
)
lemma.let(s="4*t/(b - a)**2", term="s*(f(z) - mu)", r="(b - a)/2", one="E[exp(term)]")
single = lemma.have("log(one) <= s*t/2", by=[lemma.apply(moment, c="(a + b)/2")])
product = lemma.apply(axioms.independence, f="lambda z: term")
linear = lemma.average("E(term for z in S) == s*E(f(z) for z in S) - s*mu")
chernoff = lemma.average(
    "exp(m*s*t)*P(error >= t for S in sample(D, m)) <= E(exp(m*E(term for z in S)) for S in sample(D, m))",
    by=[linear],
)
power = lemma.have("one**m <= exp(m*s*t + -2*m*t**2/(b - a)**2)", by=[single])
lemma.qed(by=[chernoff, product, power, lemma.apply(exponential, a="m*s*t", b="-2*m*t**2/(b - a)**2")])

ABOVE, BELOW, EITHER = (f"P({e} >= t for S in sample(D, m))" for e in ("error", "-error", "abs(error)"))
lemma = hoeffding = Lemma(
    "Hoeffding's inequality", SAMPLE, shows=f"{ABOVE} <= tail and {BELOW} <= tail and {EITHER} <= 2*tail"
)
negated = [lemma.average(f"E(-f(z) for z in {law}) == -E(f(z) for z in {law})") for law in "DS"]
mirrored = "P(E(-f(z) for z in S) - E[-f(z)] >= t for S in sample(D, m))"
both = lemma.average(f"{BELOW} == {mirrored} and {EITHER} <= {ABOVE} + {BELOW}", by=negated)
lemma.qed(by=[both, lemma.apply(upper_tail), lemma.apply(upper_tail, f="lambda z: -f(z)", a="-b", b="-a")])

SLOPE = "(exp({0}) - exp(-{0}))/(2*exp({0}**2/2))"
lemma = chord = Lemma(
    "the chord of the exponential",
    Setting(draw="z in uniform(0, 1)", let={"slope": SLOPE.format("u")}),
    hypotheses=["-1 <= d <= 1", "b <= a + u*d - u**2/2*[d != 0]"],
    shows="exp(b) <= exp(a) + exp(a)*slope*d",
)
tangents = [lemma.apply(exponential, a=f"{end} - u*d", b="u*d") for end in ("u", "-u")]
convex = lemma.have("2*exp(u*d) <= (1 + d)*exp(u) + (1 - d)*exp(-u)", by=tangents)
lemma.let(coin="2*[z < 1/2] - 1", cosh="E[exp(u*(coin - E[coin]))]", gain="u*d - u**2/2")
half = lemma.apply(axioms.uniform_interval, a="1/2")
fair = lemma.have("E[coin] == 0", by=[half, lemma.average("E[coin] == 2*P[z < 1/2] - 1")])
ends = lemma.average("cosh == exp(-u) + (exp(u) - exp(-u))*P[z < 1/2]", by=[fair])
gaussian = lemma.apply(moment, D="uniform(0, 1)", f="lambda z: coin", c=0, r=1, s="u")
shifted = lemma.apply(exponential, a="gain", b="u**2/2")
line = lemma.have("exp(gain) <= 1 + slope*d", by=[convex, half, ends, gaussian, shifted])
lemma.qed(by=[line, lemma.apply(exponential, b="gain")])

lemma = drift = Lemma(
    "the sign of the drift",
    hypotheses=["u >= 0", "c > 0", "y <= x"],
    shows=f"exp(a)*{SLOPE.format('u')}/c*(y - x) <= 0",
)
lemma.qed()


def _write_azuma(setting: Setting, values: Mapping[str, str]) -> tuple[Lemma, Mapping[str, str]]:
    """Ville's inequality for an exponential potential, under names of which the setting makes no use."""
    formulas = [values[name] for name in ("X", "time", "invariant")]
    taken = set(re.findall(r"\w+", f"{setting} {formulas}"))
    X, time, invariant, c, t, N, u, L = (
        next(new for k in count() if (new := f"{name}_{k}" if k else name) not in taken)
        for name in ("X", "time", "invariant", "c", "t", "N", "u", "L")
    )
    bad, tail = f"{time} <= {N} and {X} >= {t}", f"exp(-{t}**2/(2*{N}*{c}**2))"
    lemma = Lemma(
        azuma.title,
        setting + Setting(let=dict(zip((X, time, invariant), formulas, strict=True))),
        hypotheses=[
            *(f"{c} > 0", f"{t} >= 0", f"{N} > 0", f"always({invariant})"),
            f"surely(first({X}) <= 0 and first({time}) >= 0)",
            f"always(surely(abs(next({X}) - {X}) <= {c}))",
            f"always(surely(next({time}) >= {time} + [next({X}) != {X}]))",
            f"always(E[next({X})] <= {X})",
        ],
        shows=f"P[ever({bad})] <= {tail}",
    )
    lemma.let(**{u: f"{t}/({N}*{c})", L: f"{u}*({X} - {t})/{c} + {u}**2/2*({N} - {time})"})
    Phi, slope = f"exp({L})", SLOPE.format(u)
    start = lemma.average(f"E[first({Phi})] <= {tail}")
    with lemma.suppose("reachable"):
        with lemma.suppose(*(f"{name} in {syntax.shown(law)}" for name, law in syntax.draws(setting.draw))):
            step = lemma.apply(chord, a=L, b=f"next({L})", d=f"(next({X}) - {X})/{c}", u=u)
        now, after = f"max({X}, {X})", f"E[next({X})]"  # the max keeps `average` from opening a mean in X
        mean = lemma.average(f"E[next({Phi})] <= {Phi} + {Phi}*{slope}/{c}*({after} - {now})", by=[step])
        sign = lemma.apply(drift, a=L, x=now, y=after, u=u, c=c)
        falls = lemma.have(f"E[next({Phi})] <= {Phi}", by=[mean, sign])
    ville = lemma.apply(axioms.ville, Phi=Phi, bad=bad, escape=False, safe=False, I=True, by=[falls])
    lemma.qed(by=[ville, start])
    return lemma, {c: values["c"], t: values["t"], N: values["N"]}


azuma = Recipe(
    "Azuma's inequality",
    {"X": "X", "time": "time", "c": "c", "t": "t", "N": "N", "invariant": "True"},
    _write_azuma,
)

"""The drift argument that all our bounds on DKM's labels share, with or without noise.

Two functions f and g of cos θ and s are given. f measures the error, and g ≥ 1 marks a run that has stalled.
During a streak each potential moves, by a weight, from its present value towards its value after a halving.
"""

import ast
from collections.abc import Sequence
from functools import cache

from halfspaces.audit import Lemma, Process, Setting, axioms, facts
from halfspaces.geometry.chain.statements import BANDS, CONDITIONS, FLIPPED, HALVING_RATE
from halfspaces.proof.statements import Step
from paper_checks.shared.processes import DKM

NOISY_DKM = Process(
    "DKM with flipped labels",
    Setting(
        integers="d R streak labels",
        vectors="u v x",
        let={name: DKM.notation.let[name] for name in ("asked", "v_new", "theta", "error")},
        given=DKM.notation.given,
    )
    + FLIPPED
    + Setting(let={"halve": "asked and not update and streak + 1 >= R"}),
    parameters="u d R eta",
    state={"v": ("label*x", DKM.state["v"][1])}
    | {name: DKM.state[name] for name in ("s", "streak", "labels")},
)
SIGMA = Setting(let={"sigma": "s*sqrt(d)"})
TOO_LATE = "P[ever(labels == L and error > epsilon)]"
START = "surely(first(f(u@v, s)) <= A and first(g(u@v, s)) <= B)"

#: The weight that makes the expected gain from halvings the same at each place j of a streak.
WEIGHTS = Setting(
    integers="R",
    let={
        "weight": "lambda z, j:"
        " min(1, max(0, (z**(R - j) - z**R)/(1 - z**R) if z > 0 and z**R != 1 else j/R))",
        "rate": HALVING_RATE,
    },
)
lemma = weight_ends = Lemma(
    "the lemma on the ends of a streak",
    WEIGHTS,
    hypotheses=["R >= 1"],
    shows="weight(z, 0) == 0 and weight(z, R) == 1 and 0 <= weight(z, j) <= 1",
)
lemma.qed(by=[lemma.have("implies(z > 0, z**(R - 0) == z**R and z**(R - R) == 1)")])

lemma = even_weights = Lemma(
    "the lemma on the weights of a streak",
    WEIGHTS + Setting(integers="j"),
    hypotheses=["z > 0", "0 <= j < R"],
    shows="z*weight(z, j + 1) - weight(z, j) == rate(z)",
)
lemma.let(now="z**(R - j)", later="z**(R - (j + 1))", whole="z**R")
longer = lemma.have("now == z*later", by=[lemma.apply(facts.next_power, a="z", n="R - (j + 1)")])
with lemma.suppose("z < 1"):
    below = lemma.have("log(z) < 0 and whole <= now < later <= 1")
with lemma.suppose("z > 1"):
    above = lemma.have("log(z) > 0 and whole >= now > later >= 1")
with lemma.suppose("z != 1"):
    geometric = lemma.have(
        "whole != 1 and weight(z, j) == (now - whole)/(1 - whole)"
        " and weight(z, j + 1) == (later - whole)/(1 - whole)",
        by=[below, above],
    )
    uneven = lemma.have(lemma.shows, by=[geometric, longer])
with lemma.suppose("z == 1"):
    linear = lemma.have(f"log(z) == 0 and whole == 1 and {lemma.shows}")
lemma.qed(by=[uneven, linear])


class _OverTheCoin(ast.NodeTransformer):
    def visit_Subscript(self, mean: ast.Subscript) -> ast.expr:
        inner = f"{ast.unparse(mean.value)}(({ast.unparse(mean.slice)}) for coin in uniform(0, 1))"
        return ast.parse(inner, mode="eval").body


def average(lemma: Lemma, formula: str, by: Sequence[Step] = ()) -> Step:
    """As `lemma.average`. With noise, it averages over the coin first and then over the point."""
    if lemma.setting.draw == FLIPPED.draw:
        with lemma.suppose("x in sphere(d)"):
            by = [lemma.average(ast.unparse(_OverTheCoin().visit(ast.parse(formula))), by=by)]
    return lemma.average(formula, by=by)


def potential(f: str, a: str) -> str:
    return f"{f}(u@v, s) + (0 if streak == 0 else {a}(u@v, s, streak)*({f}(u@v, s/2) - {f}(u@v, s)))"


def drift(f: str, a: str, r: str) -> str:
    """The mean change of that potential in one step, if each label multiplies it by r."""
    return (
        f"{r}*E[[update]*({f}(u@v_new, s) - {f}(u@v, s))] + ({r} - 1)*{f}(u@v, s)*P[asked]"
        f" + ({f}(u@v, s/2) - {f}(u@v, s))*({r}*{a}(u@v, s, streak + 1)*(P[asked] - P[update])"
        f" - {a}(u@v, s, streak)*P[asked])"
    )


def proper(a: str) -> str:
    return f"{a}(u@v, s, 0) == 0 and {a}(u@v, s, R) == 1 and 0 <= {a}(u@v, s, streak) <= 1"


@cache
def states(process: Process) -> Lemma:
    state = f"v in sphere(d) and 0 <= streak < R and s > 0 and ({BANDS})"
    lemma = Lemma(
        f"the states of {process.name}",
        process.setting + SIGMA,
        hypotheses=["R >= 1"],
        shows=f"always({state})",
    )
    with lemma.suppose("v in sphere(d)", "x in sphere(d)"):
        unit = lemma.have("v_new in sphere(d)")
    lemma.qed(by=[lemma.apply(axioms.invariance, I=state, by=[unit])])
    return lemma


def one_step(process: Process) -> Lemma:
    lemma = Lemma(
        f"the mean of one step of {process.name}",
        process.setting + Setting(functions="f a", let={"V": potential("f", "a")}),
        hypotheses=["0 <= streak < R", "a(u@v, s, 0) == 0", "a(u@v, s, R) == 1"],
        shows=f"E[(r if asked else 1)*next(V)] == V + {drift('f', 'a', 'r')}",
    )
    values = {
        "update": "f(u@v_new, s)",
        "halve": "f(u@v, s/2)",
        "asked and not update and not halve": "f(u@v, s) + a(u@v, s, streak + 1)*(f(u@v, s/2) - f(u@v, s))",
        "not asked": "V",
    }
    cases = [lemma.have(f"implies({case}, next(V) == {value})") for case, value in values.items()]
    average(lemma, lemma.shows, by=cases)
    return lemma


@cache
def race(process: Process) -> Lemma:
    """Either the run stalls, or f falls at the rate μ."""
    lemma = Lemma(
        f"the two potentials of {process.name}",
        process.setting + Setting(integers="L", functions="f g a b"),
        hypotheses=[
            *[
                "R >= 1",
                "L >= 1",
                "kappa >= 0",
                "low > 0",
                "0 < epsilon < 1/2",
                START,
                f"always({proper('a')} and {proper('b')})",
            ],
            "always(f(u@v, s) >= 0 and f(u@v, s/2) >= 0 and 0 <= g(u@v, s) <= g(u@v, s/2))",
            "always(implies(g(u@v, s) < 1 and u@v < cos(pi*epsilon), min(f(u@v, s), f(u@v, s/2)) >= low))",
            f"always(implies(g(u@v, s) < 1, {drift('f', 'a', 'exp(mu)')} <= 0))",
            f"always(implies(g(u@v, s) < 1, {drift('g', 'b', '1')} <= kappa*P[asked]))",
        ],
        shows=f"{TOO_LATE} <= A*exp(mu*(1 - L))/low + B + kappa*L",
    )
    lemma.let(F=potential("f", "a"), G=potential("g", "b"), stalled="labels <= L and g(u@v, s) >= 1")
    lemma.let(scale="exp(mu*(labels - L))/low", Phi="scale*F", Psi="G + kappa*max(L + 1 - labels, 0)")
    known, step = lemma.apply(states(process)), one_step(process)
    with lemma.suppose("reachable"):
        between = lemma.have("F >= min(f(u@v, s), f(u@v, s/2)) >= 0 and G >= g(u@v, s) >= 0 and Phi >= 0")
        with lemma.suppose("labels == L", "g(u@v, s) < 1", "error > epsilon"):
            late = lemma.have("pi*epsilon < theta and u@v < cos(pi*epsilon)", by=[known])
            late = lemma.have("F >= low and scale == 1/low and Phi >= 1", by=[between, late])
        with lemma.suppose("labels <= L", "g(u@v, s) < 1"):
            f_step = lemma.apply(step, r="exp(mu)", by=[known])
            grows = lemma.apply(axioms.exponential, a="mu*(labels - L)", b="mu")
            scaled = average(lemma, "E[next(Phi)] == scale*E[(exp(mu) if asked else 1)*next(F)]", by=[grows])
            f_falls = lemma.have(
                "E[(exp(mu) if asked else 1)*next(F)] <= F and E[next(Phi)] <= Phi", by=[f_step, scaled]
            )
            g_step = lemma.apply(step, f="g", a="b", r=1, by=[known])
            counted = average(
                lemma,
                "E[next(Psi)] == E[(1 if asked else 1)*next(G)] + kappa*(L + 1 - labels) - kappa*P[asked]",
            )
            g_falls = lemma.have("E[next(Psi)] <= Psi", by=[g_step, counted])
    slow = lemma.apply(
        axioms.ville,
        Phi="Phi",
        bad="labels == L and error > epsilon",
        escape="stalled",
        safe="labels > L",
        I=True,
        by=[known, between, late, f_falls],
    )
    stall = lemma.apply(
        axioms.ville, Phi="Psi", bad="stalled", escape=False, safe="labels > L", I=True, by=[between, g_falls]
    )
    start = average(lemma, "E[first(Phi)] <= A*exp(mu*(1 - L))/low and E[first(Psi)] <= B + kappa*L")
    lemma.qed(by=[known, slow, stall, start])
    return lemma


CERTIFIED_BOUND = "A*exp(mu*(1 - L))/(2 - 2*cos(pi*epsilon))**(lam/2) + B + kappa*L"


def from_certificate(process: Process) -> Lemma:
    """The verifier's conditions speak of whole epochs. With even weights, they hold for each single step."""
    lemma = Lemma(
        f"the bound from a certificate for {process.name}",
        process.setting + WEIGHTS + Setting(integers="L", functions="f g p"),
        hypotheses=[
            *["R >= 1", "L >= 1", "kappa >= 0", "lam > 0", "0 < epsilon < 1/2", START],
            *(f"always({condition})" for condition in CONDITIONS),
        ],
        shows=f"{TOO_LATE} <= {CERTIFIED_BOUND}",
    )
    lemma.let(low="(2 - 2*cos(pi*epsilon))**(lam/2)", z_f="exp(mu)*(1 - p(u@v, s))", z_g="1 - p(u@v, s)")
    lemma.let(
        a="lambda c, t, j: weight(exp(mu)*(1 - p(c, t)), j)", b="lambda c, t, j: weight(1 - p(c, t), j)"
    )
    positive = lemma.have("0 < pi*epsilon < pi and cos(pi*epsilon) < 1 and low > 0")
    known = lemma.apply(states(process))
    with lemma.suppose("reachable"):
        state = lemma.have("0 <= streak < R and f(u@v, s) >= 0 and f(u@v, s/2) >= 0", by=[known])
        with lemma.suppose("u@v < cos(pi*epsilon)"):
            logs = lemma.have("log(abs(2 - 2*(u@v))) > log(2 - 2*cos(pi*epsilon))", by=[positive])
            floor = lemma.have("abs(2 - 2*(u@v))**(lam/2) >= low", by=[positive, logs])
        ends = [lemma.apply(weight_ends, z=z, j="streak", by=[state]) for z in ("z_f", "z_g")]
        with lemma.suppose("g(u@v, s) < 1"):
            even = [lemma.apply(even_weights, z=z, j="streak", by=[state]) for z in ("z_f", "z_g")]
            f_falls = lemma.have(f"{drift('f', 'a', 'exp(mu)')} <= 0", by=[even[0]])
            g_falls = lemma.have(f"{drift('g', 'b', '1')} <= kappa*P[asked]", by=[even[1]])
    bound = lemma.apply(race(process), by=[known, positive, state, floor, *ends, f_falls, g_falls])
    lemma.qed(by=[bound])
    return lemma

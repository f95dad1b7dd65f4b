"""A bound on DKM's labels in every dimension, for a patience of at least 15."""

from typing import Any

from halfspaces.audit import Setting, Theorem, axioms, grid, sampled
from halfspaces.geometry.chain import closed_form
from halfspaces.geometry.chain.statements import BandIntegrals
from paper_checks.shared.closed_form import CREDIT, enough_gain, enough_progress, even_credit, halved_power
from paper_checks.shared.epochs import (
    SIGMA,
    TOO_LATE,
    WEIGHTS,
    drift,
    even_weights,
    race,
    states,
    weight_ends,
)
from paper_checks.shared.our_runs import OURS, TESTABLE, needed, too_late
from paper_checks.shared.our_words import DKM_RULE, OUR_RUN
from paper_checks.shared.processes import DKM, dkm_invariant

LOW = "(1 - cos(pi*epsilon))*(pi*epsilon/8)**beta"
SLOW = f"exp(m*(1 - L))/({LOW})"
BOUND = f"{SLOW} + (1 + (1 - q)*L)*q**R"
#: The labels that bring the first term down to δ.
ENOUGH = "1 + ceil(-log(delta*2*sin(pi*epsilon/2)**2*(pi*epsilon/8)**beta)/m)"
claim = Theorem(
    "DKM's closed form",
    OURS,
    DKM.setting + Setting(integers="L"),
    hypotheses=[f"R >= {closed_form.LEAST_PATIENCE}", "L >= 1", "0 < epsilon < 1/2"],
    shows=f"{TOO_LATE} <= {BOUND}",
    note="By the paper's equation (5), the error never rises afterwards.",
    derived={"q": repr(closed_form.CORRECT), "m": "2/((R + 1)*(d + 2))", "beta": "log2(1 + 2/d)"},
    parameters={"d": 10, "R": 21, "epsilon": 1e-6, "delta": 0.05, "L": ENOUGH},
    domain=[  # where the exact law is quick and accurate
        *["2 <= d <= 300", "d - floor(d) == 0", "1 <= R <= 300", "R - floor(R) == 0"],
        *["1e-7 <= epsilon <= 1/10", "0 < delta < 1", f"1/100 <= {BOUND} < 1"],
    ],
)
claim.explain(
    DKM_RULE
    + r"Let the points be uniform on the sphere in any dimension $d \ge 2$, let every label be true, and "
    r"let $R \ge 15$. Then the chance that the error exceeds $\varepsilon$ after $L$ labels is at most the "
    r"sum of two terms. The first becomes small once $L$ is of the order $Rd \ln(1/\varepsilon)$. The "
    "second, $(1 + 3L/8)(5/8)^R$, bounds the chance of a stall, in which the band has become so narrow "
    "that the hypothesis hardly moves.",
    idea=r"Write $\sigma = s\sqrt{d}$, where $s$ is the half-width of the band, and call the run stalled "
    r"once $\sigma < \theta/4$. The proof follows $(1 - \cos\theta)\sigma^\beta$, which falls both at an "
    "update and at a halving. If mistakes are common then updates lower it, and if they are rare then "
    "halvings are frequent, so until a stall each label removes the share $m$ of it in the mean. Only a "
    r"halving from $\sigma < \theta/2$ can stall the run, and there each of the $R$ labels that it needs "
    "agrees with a chance of at most 5/8. Ville's inequality, which is Markov's inequality for a whole "
    "run, turns these two facts into the two terms."
    "\n\n"
    "The proof trusts a program, which uses interval arithmetic, for three bounds that hold in every "
    "dimension: on the chance that a point lies in the band, on the mean gain from an update, and that 5/8. "
    "It also trusts the argument, made on paper, that reduces them to the integrals which the program "
    "bounds. It takes the worst case of each, and so asks for more patience than DKM needs.",
    symbols=OUR_RUN
    | {
        "m": "the rate at which the first term falls with each label",
        "beta": "the power of the band in the proof, chosen so that a halving removes the share $2/(d + 2)$",
    },
)

claim.let(**SIGMA.let, **WEIGHTS.let, **CREDIT.let)
claim.let(
    f="lambda c, t: (1 - c)*(t*sqrt(d))**beta",
    g="lambda c, t: 1 if 4*t*sqrt(d) < pi and c < cos(4*t*sqrt(d)) else q**R",  # 1 if σ < θ/4
    errs="lambda c, t: acos(c)*(d + 2)/(0.65*pi*d*(t*sqrt(d)))",  # at least P[wrong | asked]
    a="lambda c, t, j: credit(errs(c, t), j)",
    b="lambda c, t, j: weight(q, j)",
    low=LOW,
)
claim.let(p="errs(u@v, s)", gain="E[[update]*(u@v_new - u@v)]")
CHANCES = {"A": "P[asked]", "U": "P[update]"}
signs = claim.have("beta > 0 and log(q) < 0 and 0 < q**R < 1 and 0 < pi*epsilon < pi and cos(pi*epsilon) < 1")
known = [claim.apply(states(DKM)), claim.apply(dkm_invariant)]
with claim.suppose("reachable"):
    state = claim.have(
        "v in sphere(d) and 0 <= u@v <= 1 and 0 <= streak < R and s > 0 and 0 < sigma <= 1", by=known
    )
    claim.keep(state)
    integrals = claim.apply(BandIntegrals(least="0.65", most="0.8", errs="0.375", wide="1.24", narrow="0.1"))
    stalled = claim.have(
        "(g(u@v, s) == 1) == (sigma < theta/4) and (g(u@v, s/2) == 1) == (sigma < theta/2)"
        " and q**R <= g(u@v, s) <= g(u@v, s/2)",
        by=[signs],
    )
    halved = claim.apply(halved_power, z="sigma")
    worth = claim.have("f(u@v, s) >= 0 and f(u@v, s/2) == f(u@v, s)*d/(d + 2) >= 0", by=[halved])
    counts = claim.average("0 <= P[update] <= P[asked] and P[update] <= P[wrong]")
    error = claim.apply(axioms.random_hyperplane, a="v", b="u")
    gains = claim.apply(enough_gain, **CHANCES, f="1 - u@v", by=[integrals, counts, error])
    credit = claim.apply(even_credit, **CHANCES, j="streak", by=[gains, counts])
    with claim.suppose("sigma >= theta/4"):
        with claim.suppose("u@v < cos(pi*epsilon)"):
            far = claim.have("pi*epsilon < theta and pi*epsilon/8 < sigma/2", by=[signs])
            far = claim.have("(pi*epsilon/8)**beta <= (sigma/2)**beta", by=[far, signs])
            floor = claim.have("f(u@v, s) >= f(u@v, s/2) >= low", by=[far, worth, signs])

        # A label either removes enough of 1 − cos θ, or rarely errs and so brings a halving nearer.
        progress = claim.apply(
            enough_progress,
            **CHANCES | {"f": "1 - u@v", "k": "min(p/2, 1/(R + 1))"},
            **{"a": "a(u@v, s, streak)", "a_new": "a(u@v, s, streak + 1)"},
            by=[integrals, gains, credit, counts],
        )
        change = claim.average("E[[update]*(f(u@v_new, s) - f(u@v, s))] == -sigma**beta*gain")
        f_falls = claim.have(f"{drift('f', 'a', 'exp(m)')} <= 0", by=[progress, change, worth])

        # Only a halving can stall the run, and while one would, each label errs with a chance of 1 − q.
        never = claim.average("E[[update]*(g(u@v_new, s) - g(u@v, s))] <= 0", by=[signs])
        even = claim.apply(even_weights, z="q", j="streak")
        with claim.suppose("sigma < theta/2"):
            risk = claim.have(
                "b(u@v, s, streak + 1)*(P[asked] - P[update]) - b(u@v, s, streak)*P[asked]"
                " <= rate(q)*P[asked]",
                by=[even, integrals],
            )
        g_falls = claim.have(
            f"{drift('g', 'b', '1')} <= (1 - q)*q**R*P[asked]", by=[never, risk, stalled, signs, counts]
        )
    ends = claim.apply(weight_ends, z="q", j="streak")
with claim.suppose("x in sphere(d)"):
    start = claim.have("first(sigma) == 1 and first(f(u@v, s)) <= 1 and first(g(u@v, s)) <= q**R")
bound = claim.apply(
    race(DKM),
    **{"mu": "m", "kappa": "(1 - q)*q**R", "A": "1", "B": "q**R"},
    by=[signs, state, start, credit, ends, worth, stalled, floor, f_falls, g_falls],
)
claim.qed(by=[bound, state, signs])

RUNS: dict[str, Any] = {"trial": too_late, "eta": 0, "epsilon": 0.1, "delta": TESTABLE, "L": ENOUGH}
claim.conclusion(
    "Whole runs of the shipped DKM.", sampled(f"frequency <= {BOUND}", at=grid(d=[2], R=[20]), **RUNS)
)
claim.quantity(
    "The number of labels that DKM needs to fail as seldom as the bound says, computed numerically.",
    "value <= L",
    at=grid(d=[10], R=[21]),
    value=needed,
    chance=BOUND,
)
claim.false_variant("With a rate six times as high.", m="12/((R + 1)*(d + 2))")
claim.false_variant(
    "For every patience, with no term for a stall.",
    sampled(f"frequency <= {SLOW}", at=grid(d=[10], R=[2]), **RUNS),
)

"""Similarities to enough random landmarks are features with a good L1 margin."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    axioms,
    computed,
    facts,
    grid,
    sampled,
    slides,
)
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import landmarks_needed
from paper_checks.shared import coins
from paper_checks.shared.sampling import few_short, twice_the_log
from paper_checks.shared.slides_symbols import SIMILAR

LOW, HINGE = "P(y(x)*g(D) < gamma for x in D)", "E(max(0, 1 - y(x)*g(D)/gamma) for x in D)"
FAILS = "P(error(share*gamma) > epsilon + delta for S in sample(D, n))"
LOSES = "mass(S, 1)*mass(S, -1) == 0 or loss > gamma*epsilon/2 + 2*delta"
FAILS_UNDER_HINGE = f"P({LOSES} for S in sample(D, n))"
claim = Theorem(
    "Landmarks",
    slides(4),
    Setting(
        integers="n",
        laws="D S",
        points="x z",
        functions="K y",
        predicates="R",
        let={
            "mass": "lambda Q, b: P(R(z) and y(z) == b for z in Q)",
            "total": "lambda Q, b: E([R(z) and y(z) == b]*K(x, z) for z in Q)",
            "g": "lambda Q: total(Q, 1)/mass(Q, 1) - total(Q, -1)/mass(Q, -1)",
            "error": "lambda t: P(mass(S, 1)*mass(S, -1) == 0 or y(x)*g(S)/2 <= t for x in D)",
            "rho": "gamma/2 - a*gamma/4",
            "loss": "E(max(0, rho - y(x)*g(S)/2) for x in D)",
        },
        given=[
            "all(y(x)**2 == 1 for x in D)",
            "all(abs(K(x, z)) <= 1 for x in D for z in D)",
            "min(mass(D, 1), mass(D, -1)) >= tau > 0",
        ],
    ),
    hypotheses=[
        "0 < gamma <= 2",
        "0 < delta < 1",
        "0 < a <= 1",
        "n >= 1",
        "n >= c/(a**2*gamma**2*tau) * log(2/delta)",
    ],
    shows=f"implies({LOW} <= epsilon, {FAILS} <= delta)"
    f" and implies({HINGE} <= epsilon, {FAILS_UNDER_HINGE} <= delta)",
    note=r"The weights and the order $1/(\gamma^2\tau)$ are the slides'. The constant 128, the margin "
    r"$\gamma/4$ and the bound of the second part are ours.",
    derived={"c": "128", "share": "1/4"},
    parameters={
        "gamma": 0.2,
        "tau": 0.1,
        "delta": 0.05,
        "a": 1,
        "n": "ceil(c/(a**2*gamma**2*tau) * log(2/delta))",
    },
    domain=[
        *coins.DOMAIN,
        "gamma <= 1",
        "0 <= share < 1",
        "1e-6 <= tau <= 1/2",
        "2 <= n == floor(n) <= 1e9/tau",
    ],
)
claim.explain(
    r"Suppose that the reasonable points have a mass of at least $\tau$ in each class, and draw "
    r"$n \ge (128/(a^2\gamma^2\tau))\ln(2/\delta)$ points, the landmarks. Score a point by half the "
    "difference between its average similarities to the reasonable landmarks of the two classes; these "
    "weights on the landmarks have the $L_1$ norm 1."
    "\n\n"
    r"The first part says that if all but the share $\varepsilon$ of the points have a gap of $\gamma$ "
    r"then, with a chance of at least $1 - \delta$, all but the share $\varepsilon + \delta$ have a margin "
    r"above $\gamma/4$ under these weights. The second part starts instead from a hinge loss of at most "
    r"$\varepsilon$: with the same chance, both classes have reasonable landmarks, and the mean shortfall "
    r"below the margin $\rho$ is at most $\gamma\varepsilon/2 + 2\delta$. The weights depend on the "
    "landmarks' labels and on which are reasonable, so the claim shows that a good separator exists, and "
    "not how to find it.",
    idea=r"Each landmark is a reasonable point of a given class with a chance of at least $\tau$, so about "
    r"$n\tau$ of them or more enter that class's average. By Hoeffding's argument, the chance that for a "
    r"fixed point this average is empty, or is off by $a\gamma/4$ in the harmful direction, is at most "
    r"$\delta^2/4$. By Markov's inequality, the points that either class misleads then have a mass of at "
    r"most $\delta$, except with the chance $\delta$. Every other point keeps a margin above half its gap "
    r"less $a\gamma/4$, and a misled point falls short by at most 2, which gives both parts. The proof "
    "gives away most by treating the two classes apart, and by a generous bound on an exponential.",
    symbols=SIMILAR
    | {
        "R": "whether a point is reasonable, that is, one of those with which other points are compared",
        "n": "the number of landmarks, the points of the sample $S$",
        "a": r"a free number: a smaller one takes more landmarks, and brings $\rho$ nearer to $\gamma/2$",
        "gamma": "the gap that is asked for: a point's own gap is its label times its score $g(D)$",
        "epsilon": r"a bound on the share of the points whose gap is less than $\gamma$ in the first part, "
        "and on the hinge loss in the second",
        "delta": "the allowed chance of failure, and also the share of the points that the landmarks may "
        "mislead",
        "mass": "the share of $Q$ that is reasonable and has the label $b$, where $Q$ is the law $D$ or "
        "the sample $S$",
        "total": "the mean similarity of $x$ to those points, times their share",
        "g": "the score of $x$: its mean similarity to the reasonable positives of $Q$, less that to the "
        "reasonable negatives",
        "error": "the share of the points whose margin is at most $t$, or 1 if a class has no reasonable "
        "landmark",
        "rho": r"the margin of the second part, which is at least $\gamma/4$",
        "loss": r"the mean amount by which a point's margin falls short of $\rho$",
    },
)

claim.let(s="a*gamma/4", gain="1 - exp(-s**2/2)")
claim.let(short="lambda b: b*y(x)*(total(S, b) - mass(S, b)*total(D, b)/mass(D, b)) <= -s*mass(S, b)")
claim.let(lost="lambda b: P(short(b) for x in D)")
tangent = claim.apply(axioms.exponential, a="s**2/2", b="-s**2/2")
gain = claim.have("0 < s <= 1/2 and gain >= s**2/4", by=[tangent])
with claim.suppose("tau <= p <= 1"):
    exponent = claim.have("16*n*p*s**2 >= c*log(2/delta) and p*gain*n >= 2*log(2/delta)", by=[gain])
    small = [
        claim.apply(facts.decay, a="p*gain", by=[gain]),
        claim.apply(twice_the_log, a="p*gain*n", by=[exponent]),
    ]
    chance = claim.have("(1 - p + p*exp(-s**2/2))**n <= delta**2/4", by=small)
with claim.suppose("b == 1 or b == -1", "mass(D, b) >= tau"):
    proper = claim.average("mass(D, b) <= 1")
    chance = claim.apply(chance, p="mass(D, b)", by=[proper])
    few = claim.apply(
        few_short,
        Q="D",
        m="n",
        R="lambda z: R(z) and y(z) == b",
        sign="lambda x: b*y(x)",
        by=[proper, chance],
    )
classes = [claim.apply(few, b=b) for b in (1, -1)]
with claim.suppose("seen > gap - 2*s"):
    kept = claim.have(
        "implies(seen/2 <= share*gamma, gap < gamma)"
        " and max(0, rho - seen/2) <= gamma/2*max(0, 1 - gap/gamma)"
    )
with claim.suppose("S in sample(D, n)"):
    with claim.suppose("x in D"):
        counted = claim.average("-mass(S, b) <= total(S, b) <= mass(S, b)")
        with claim.suppose("not short(b)", "mass(D, b) > 0", "b**2 == 1"):
            near = claim.have(
                "mass(S, b) > 0 and b*y(x)*(total(S, b)/mass(S, b) - total(D, b)/mass(D, b)) > -s",
                by=[counted],
            )
        with claim.suppose("not short(1)", "not short(-1)"):
            both = [claim.apply(near, b=b) for b in (1, -1)]
            close = claim.have("mass(S, 1)*mass(S, -1) > 0 and y(x)*g(S) > y(x)*g(D) - 2*s", by=both)
            nonempty = claim.have("mass(S, 1)*mass(S, -1) != 0", by=[close])
            kept = claim.apply(kept, seen="y(x)*g(S)", gap="y(x)*g(D)", by=[close])
    blame = claim.average(f"error(share*gamma) <= {LOW} + lost(1) + lost(-1)", by=[nonempty, kept])
    with claim.suppose("mass(S, 1)*mass(S, -1) == 0"):
        missing = claim.average("lost(1) + lost(-1) >= 1", by=[nonempty])
    with claim.suppose("mass(S, 1)*mass(S, -1) != 0"):
        with claim.suppose("x in D"):
            with claim.suppose("mass(S, b) != 0"):
                average = claim.have("abs(total(S, b)/mass(S, b)) <= 1", by=[counted])
            both = [claim.apply(average, b=b) for b in (1, -1)]
            largest = claim.have("y(x)**2 == 1 and max(0, rho - y(x)*g(S)/2) <= 2", by=both)
        excess = claim.average(f"loss <= gamma/2*{HINGE} + 2*lost(1) + 2*lost(-1)", by=[kept, largest])
EITHER = "P(lost(1) > delta/2 for S in sample(D, n)) + P(lost(-1) > delta/2 for S in sample(D, n))"
with claim.suppose(f"{LOW} <= epsilon"):
    margin = claim.average(f"{FAILS} <= {EITHER}", by=[blame])
with claim.suppose(f"{HINGE} <= epsilon"):
    hinge = claim.average(f"{FAILS_UNDER_HINGE} <= {EITHER}", by=[missing, excess])
claim.qed(by=[margin, hinge, *classes])


def failure(gamma: float, tau: float, delta: float, n: int, share: float) -> float:
    """Positives have mass τ and toss fair coins; negatives add exactly γ. A missing class is a failure."""
    plus, chances = coins.positives(n, tau)
    short = coins.average_at_most(2 * share * gamma - gamma, plus, 0)
    return chances @ coins.any_group(short, delta) + (1 - tau) ** n + tau**n


def both_classes_short(gamma: float, delta: float, n: int) -> float:
    """With τ = 1/2 and coins of mean γ/2 in both classes: the chance that both average at most γ/4."""
    plus, chances = coins.positives(n, 1 / 2)
    first, second = (coins.average_at_most(gamma / 4, count, gamma / 2) for count in (plus, n - plus))
    return chances @ coins.any_group(first * second, delta)


def fails_on_coins(rng: Generator, samples: int, gamma: float, tau: float, n: int) -> Iterator[bool]:
    """One group is all there is when δ ≥ 1/2."""
    labels = coins.toss(rng, 2 * tau - 1, samples, n)
    for y, tosses in zip(labels, coins.toss(rng, 0, samples, n), strict=True):
        gap = np.where(y > 0, tosses, -gamma) @ averaging_weights(y)
        yield gap <= gamma / 2 + 1e-12 or abs(y.sum()) == n


def fails(
    rng: Generator, runs: int, epsilon: float, gamma: float, tau: float, delta: float, n: int, share: float
) -> Iterator[bool]:
    problem = Planted(epsilon, gamma, tau, positions=64)
    for _ in range(runs):
        drawn = problem.draw(rng, n)
        weights = averaging_weights(problem.y[drawn], problem.reasonable[drawn])
        yield problem.error(drawn, weights, margin=share * gamma) > epsilon + delta


def hinge_loss(rng: Generator, epsilon: float, gamma: float, tau: float, a: float, n: int) -> float:
    problem = Planted(epsilon, gamma, tau, positions=64)
    drawn = problem.draw(rng, n)
    scores = problem.gaps(drawn, problem.promised_weights(drawn)) / 2
    return problem.mass @ np.maximum(0, gamma / 2 - a * gamma / 4 - scores)


POINTS = grid(gamma=[0.2, 1], tau=[0.01, 0.5], delta=[1e-6, 0.5])
claim.quantity(
    r"The exact chance of failure when one class's similarities are $\pm 1$ coins, in groups of mass just "
    r"over $\delta$.",
    "value <= delta",
    at=POINTS,
    value=failure,
)
claim.conclusion(
    "The shipped weights on such coins, with few landmarks, fail as often as the exact formula says.",
    sampled(
        "frequency <= 2*exp(-7*n*tau*gamma**2/128)",
        trial=fails_on_coins,
        at=grid(gamma=[1], tau=[0.25], delta=[0.5], n=[60]),
        exact=failure,
    ),
    partial=True,
)
whole_runs = sampled(
    "frequency <= delta", trial=fails, at=grid(epsilon=[0.1], gamma=[0.8], tau=[0.1], delta=[0.25])
)
claim.conclusion("The shipped weights on an indefinite similarity that defeats plain averaging.", whole_runs)
HINGED = grid(epsilon=[0.1], gamma=[1], tau=[0.25], delta=[0.001], a=[0.2, 1])
claim.conclusion(
    "Their hinge loss on such a similarity, for one draw of the landmarks.",
    computed("value <= gamma*epsilon/2 + 2*delta", at=HINGED, value=hinge_loss),
    partial=True,
)
claim.conclusion(
    "A nearly tight necessary condition: with coins in both classes, both rarely fall short at once.",
    computed("value <= delta", at=grid(gamma=[0.15], tau=[0.5], delta=[1e-100]), value=both_classes_short),
    partial=True,
)
claim.conclusion(
    "The library asks for this many landmarks.",
    computed("shipped >= n", at=POINTS, shipped=landmarks_needed),
    partial=True,
)
claim.sharp(
    "c",
    "n = (c/(γ²τ)) ln(2/δ) landmarks suffice, as γ, δ → 0; 256/7 serves every γ",
    best="32",
    stronger="smaller",
)
claim.false_variant(r"At $L_1$ margin $\gamma/2$.", whole_runs, share="1/2")
claim.false_variant(
    r"A hinge loss of at most $\gamma\varepsilon/4 + 2\delta$.",
    computed("value <= gamma*epsilon/4 + 2*delta", at=HINGED, value=hinge_loss),
)
claim.false_variant(
    r"Without $\tau$ in $n$.",
    computed("value <= delta", at=POINTS, value=failure, n="ceil(c/gamma**2 * log(2/delta))"),
)

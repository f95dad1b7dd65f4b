"""If most points are closer on average to their own class, then averaging over a sample learns."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    computed,
    grid,
    sampled,
    slides,
)
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import averaging_examples
from paper_checks.shared import coins
from paper_checks.shared.sampling import few_short_averages, twice_the_log
from paper_checks.shared.slides_symbols import SIMILAR

FAILS = "P(error > epsilon + delta for S_plus in sample(D_plus, m) for S_minus in sample(D_minus, m))"
claim = Theorem(
    "The averaging rule",
    slides(3),
    Setting(
        integers="m",
        laws="D D_plus D_minus S_plus S_minus",
        points="x z",
        functions="K y",
        let={
            "g": "E(K(x, z) for z in D_plus) - E(K(x, z) for z in D_minus)",
            "estimate": "E(K(x, z) for z in S_plus) - E(K(x, z) for z in S_minus)",
            "error": "P(y(x)*estimate <= 0 for x in D)",
        },
        given=[
            "all(y(x)**2 == 1 for x in D)",
            "all(abs(K(x, z)) <= 1 for x in D for z in D_plus)",
            "all(abs(K(x, z)) <= 1 for x in D for z in D_minus)",
            "P(y(x)*g < gamma for x in D) <= epsilon",
        ],
    ),
    hypotheses=["gamma > 0", "0 < delta < 1", "m >= 1", "m >= c/gamma**2 * log(2/delta)"],
    shows=f"{FAILS} <= delta",
    note=r"The argument and the error $\varepsilon + \delta$ are the slides'. The value of $m$ is ours.",
    derived={"c": "16"},
    parameters={"gamma": 0.2, "delta": 0.05, "m": "ceil(c/gamma**2 * log(2/delta))"},
    domain=[*coins.DOMAIN, "gamma <= 2", "1 <= m == floor(m) <= 1e12"],
)
claim.explain(
    r"Suppose that all but the share $\varepsilon$ of the points are more similar on average to their own "
    r"class than to the other, by at least $\gamma$. Draw $m$ examples of each class, and give each point "
    r"the label of the sample to which it is more similar on average. If $m \ge (16/\gamma^2)\ln(2/\delta)$ "
    r"then, with a chance of at least $1 - \delta$, this rule mislabels at most the share "
    r"$\varepsilon + \delta$ of the points.",
    idea=r"A point with the gap $\gamma$ is mislabelled only if its average similarity to one of the two "
    r"samples is off by $\gamma/2$, in the harmful direction. By Hoeffding's inequality, each sample does "
    r"that to a fixed point with a chance of at most $\delta^2/4$. So the share of the points that a sample "
    r"misleads has a mean of at most $\delta^2/4$, and by Markov's inequality it exceeds $\delta/2$ with a "
    r"chance of at most $\delta/2$. Adding the two samples gives the claim. Treating them apart is where "
    "the proof gives away a factor of 2 in $m$.",
    symbols=SIMILAR
    | {
        "D_plus": "the law of the positive points",
        "D_minus": "the law of the negative points",
        "m": "the number of examples in each of the samples $S_+$ and $S_-$",
        "epsilon": r"a bound on the share of the points whose gap is less than $\gamma$",
        "delta": r"the allowed chance of failure, and also the error that is allowed beyond $\varepsilon$",
        "g": "the score of $x$: its mean similarity to the positives, less that to the negatives",
        "estimate": "the same difference, with averages over the two samples in place of the means",
        "error": "the share of the points that the sign of the estimate mislabels, where a tie is an error",
    },
)

claim.let(s="gamma/2", excess="lambda S, Q: E(K(x, z) for z in S) - E(K(x, z) for z in Q)")
claim.let(plus="P(y(x)*excess(S_plus, D_plus) <= -s for x in D)")
claim.let(minus="P(-y(x)*excess(S_minus, D_minus) <= -s for x in D)")
enough = claim.apply(twice_the_log, a="m*s**2/2")
few_plus = claim.apply(few_short_averages, Q="D_plus", sign="y", by=[enough])
few_minus = claim.apply(few_short_averages, Q="D_minus", sign="lambda x: -y(x)", by=[enough])
blame = claim.average("error <= P(y(x)*g < gamma for x in D) + plus + minus")
inner = claim.average(
    "P(error > epsilon + delta for S_minus in sample(D_minus, m))"
    " <= [plus > delta/2] + P(minus > delta/2 for S_minus in sample(D_minus, m))",
    by=[blame],
)
outer = claim.average(
    f"{FAILS} <= P(plus > delta/2 for S_plus in sample(D_plus, m)) + delta/2",
    by=[inner, few_minus],
)
claim.qed(by=[outer, few_plus])


def point_errs(gamma: float, m: int) -> float:
    return float(coins.average_at_most(0, 2 * m, gamma / 2))


def failure(gamma: float, delta: float, m: int) -> float:
    return float(coins.any_group(coins.average_at_most(0, 2 * m, gamma / 2), delta))


def errs(rng: Generator, samples: int, gamma: float, m: int) -> np.ndarray:
    y = np.repeat([1.0, -1.0], m)
    return (y * coins.toss(rng, gamma / 2, samples, 2 * m)) @ averaging_weights(y) <= 1e-12


def fails(rng: Generator, runs: int, epsilon: float, gamma: float, delta: float, m: int) -> Iterator[bool]:
    problem = Planted(
        epsilon, gamma / (1 - epsilon), (1 - epsilon) / 2, positions=64
    )  # blanks dilute the gap
    classes = [2 * problem.mass * (problem.y == label) for label in (1, -1)]
    for _ in range(runs):
        examples = np.concatenate([rng.choice(len(mass), m, p=mass) for mass in classes])
        yield problem.error(examples, averaging_weights(problem.y[examples])) > epsilon + delta


POINTS = grid(gamma=[0.1, 0.5, 1.5], delta=[1e-100, 1e-6, 0.05, 0.5])
claim.quantity(
    r"The exact chance of failure when similarities are $\pm 1$ coins, in groups of mass just over $\delta$.",
    "value <= delta",
    at=POINTS,
    value=failure,
)
claim.conclusion(
    "The shipped rule on such coins, with few examples, errs as often as the exact formula says.",
    sampled("frequency <= exp(-m*gamma**2/4)", trial=errs, at=grid(gamma=[0.5], m=[4, 16]), exact=point_errs),
    partial=True,
)
whole_runs = sampled("frequency <= delta", trial=fails, at=grid(epsilon=[0.125], gamma=[0.5], delta=[0.25]))
claim.conclusion("The shipped rule on an indefinite similarity with exactly this gap.", whole_runs)
claim.conclusion(
    "The library asks for this many examples.",
    computed("shipped >= m", at=POINTS, shipped=averaging_examples),
    partial=True,
)
claim.sharp(
    "c", "m = (c/γ²) ln(2/δ) examples suffice; 8 is approached as γ, δ → 0", best="8", stronger="smaller"
)
claim.false_variant("With 1/16 in place of 16, for the shipped rule.", whole_runs, c="1/16")
claim.false_variant(
    r"With $1/\gamma$ in place of $1/\gamma^2$.",
    computed("value <= delta", at=POINTS, value=failure, m="ceil(c/gamma * log(2/delta))"),
)

"""The modified perceptron reaches error ε after O(d log 1/(εδ)) mistakes. This is also Theorem 2."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    axioms,
    facts,
    grid,
    paper,
    sampled,
)
from halfspaces.geometry import wedge
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.simulator.runs import Budget, repeat
from paper_checks import eq_1, lemma_6a
from paper_checks.shared.potentials import contraction
from paper_checks.shared.processes import MODIFIED_PERCEPTRON, modified_perceptron_invariant
from paper_checks.shared.symbols import SPHERE

MISTAKES = "d/rate * log(1/(4*epsilon**2*delta))"
claim = Theorem(
    "Theorem 7 (Theorem 2)",
    paper(290),
    MODIFIED_PERCEPTRON.setting + Setting(let={"M": MISTAKES}),
    hypotheses=["0 < epsilon < 1/2", "0 < delta < 1"],
    shows="P[ever(mistakes >= M and error > epsilon)] <= delta",
    constants={"rate": "1/150"},
    parameters={"d": 2, "theta": "pi/2", "epsilon": 0.01, "delta": 0.25},
    domain=wedge.DOMAIN,
    for_quantity=[wedge.ACUTE],
)
claim.explain(
    "The modified perceptron sees a stream of uniform points $x$ of the unit sphere, each with its true "
    "label. It starts with $v$ equal to the first point times its label, and at each mistake it replaces "
    r"$v$ by its reflection $v - 2(v \cdot x)x$. With probability at least $1 - \delta$, its error is at "
    r"most $\varepsilon$ at every moment at which it has made $M$ mistakes or more. The number $M$ is of "
    r"order $d \log(1/(\varepsilon\delta))$.",
    idea=r"The proof follows the gap $1 - v \cdot u$, which starts at 1 or less and never grows. By the "
    "first part of Lemma 6, a third of the mistakes remove a share $1/(50d)$ of it, so each mistake "
    "multiplies its mean by at most $1 - 1/(150d)$. After $M$ mistakes that leaves a mean of at most "
    r"$4\varepsilon^2\delta$. An error above $\varepsilon$ needs a gap of at least $4\varepsilon^2$, by the "
    r"paper's equation (1), so its chance is at most $\delta$. The paper takes this last step by Markov's "
    "inequality, with too small an $M$ (erratum F2); we use Ville's inequality, which covers all moments "
    "at once. The proof gives away most in the rate $1/(150d)$, as the true mean gain is far larger.",
    symbols=SPHERE
    | {
        "mistakes": "the number of mistakes so far, each of which caused an update",
        "M": "the number of mistakes that suffice",
    },
)

claim.let(rho="1 - rate/d", Phi="(1 - u@v)*rho**(M - mistakes)/(4*epsilon**2)")
invariant = claim.apply(modified_perceptron_invariant)
with claim.suppose("reachable", "error > epsilon"):
    claim.keep(claim.have("v in sphere(d) and u@v >= 0 and 0 < theta <= pi/2", by=[invariant]))
    third = claim.have(
        "P[1 - v_new@u <= (1 - v@u)*(1 - 1/50/d) and wrong] >= P[wrong]/3",
        by=[claim.apply(lemma_6a), claim.average("P[wrong] >= 0")],
    )
    step = claim.apply(
        contraction, noticed="lambda x: wrong", p="1/3", c="1/50", n="M - mistakes", by=[third]
    )
    same = claim.average("E[next(Phi)] == E[(1 - u@next(v))*rho**(M - mistakes - [wrong])]/(4*epsilon**2)")
    drift = claim.have("E[next(Phi)] <= Phi", by=[step, same])
    far = claim.have("1 - u@v >= 4*error**2 >= 4*epsilon**2", by=[claim.apply(eq_1)])
    with claim.suppose("mistakes >= M"):
        large = claim.have("rho**(M - mistakes) >= 1 and Phi >= 1", by=[far])
ville = claim.apply(
    axioms.ville,
    Phi="Phi",
    bad="mistakes >= M and error > epsilon",
    safe="error <= epsilon",
    escape=False,
    I=True,
    by=[invariant, drift, large],
)
positive = claim.have("log(1/(4*epsilon**2*delta)) >= 0 and M >= 0")
decay = claim.apply(facts.decay, a="rate/d", n="M", by=[positive])
undone = claim.apply(axioms.exponential, a="-rate/d*M", b="log(1/(4*epsilon**2*delta))")
small = claim.have(
    "exp(-rate/d*M + log(1/(4*epsilon**2*delta))) == 1 and rho**M <= 4*epsilon**2*delta", by=[decay, undone]
)
claim.qed(by=[ville, claim.average("E[first(Phi)] <= delta", by=[small])])


def reached(rng: Generator, runs: int, d: int, epsilon: float, M: float) -> Iterator[bool]:
    for [outcome], _ in repeat(ModifiedPerceptron, rng, runs, d, Budget(1e18, M), epsilon=epsilon):
        yield outcome.reached


def below_shrink(rng: Generator, samples: int, d: int, theta: float) -> np.ndarray:
    """A uniform number falls below a share with a chance that equals the share's mean."""
    return rng.random(samples) < shrink(ModifiedPerceptron(d, rng), draw(rng, samples, d, theta, wrong=True))


def best_rate(d: int, theta: float) -> float:
    return d * wedge.mean_shrink(d, theta)


claim.conclusion(
    "Whole runs of the shipped modified perceptron.",
    sampled(
        "frequency >= 1 - delta", trial=reached, at=grid(d=[2, 10], epsilon=[0.01], delta=[0.25]), M=MISTAKES
    ),
)
claim.quantity(
    r"The mean share of $1 - v \cdot u$ that one update removes.",
    "value >= rate/d",
    at=wedge.GRID,
    partial=True,
    value=wedge.mean_shrink,
)
claim.conclusion(
    "The same mean, for the shipped modified perceptron on uniform mistakes.",
    sampled(
        "frequency >= rate/d",
        trial=below_shrink,
        at=grid(d=[2, 10, 100], theta=[0.2, "pi/2"]),
        exact=wedge.mean_shrink,
    ),
    partial=True,
)
claim.sharp("rate", "the mean of 1 − v·u shrinks by 1 − rate/d", best=best_rate, at=wedge.GRID)
claim.false_variant("With $1/5$ in place of 150.", rate="5")

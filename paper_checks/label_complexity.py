"""On the landmark features, an L1 learner needs a number of labels that is only logarithmic in n."""

from collections.abc import Iterator
from functools import partial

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
from halfspaces.audit.notation import Names
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import labels_needed, landmarks_needed
from halfspaces.similarity.winnow import Winnow
from paper_checks.shared.winnow import errs_when_stopped, forced_mistakes

claim = Theorem(
    "Labels needed",
    slides(4),
    Setting(
        functions="loss mistakes winnow_error hinge_error",
        let={"rho": "gamma/4", "bound": "4*epsilon + e + delta**7/(5*gamma)"},
        given=[
            "0 < gamma <= 2",
            "n >= 1",
            "0 < delta < 1",
            "tau > 0",
            "n >= 128/(gamma**2*tau) * log(2/delta)",
            "epsilon >= 0",
            "e > 0",
            "m >= c*log(2*n)/(e*gamma**2)",
        ],
    ),
    shows="winnow_error(m) <= bound and hinge_error(4*m/e) <= bound",
    note=r"The similarity is $(\epsilon, \gamma, \tau)$-good and there are $n$ landmarks. The two functions "
    r"are the expected errors, after so many labels, of Winnow stopped at a random time and of least hinge "
    r"loss under $\|w\|_1 \le 4/\gamma$. Only the arithmetic is chained: the learning theory is in the "
    r"assumptions. The slides give the order $\log n/(e\gamma^2)$; the constants are derived here.",
    derived={"c": "32"},
    parameters={"n": 128, "gamma": 1},
    domain=["0.05 <= gamma <= 2", "1 <= n == floor(n) <= 2e4*gamma**2"],
)

claim.keep(claim.have("log(2*n) > 0 and m > 0"))
landmarks = claim.assume(
    "0 <= loss(rho) <= 2*epsilon + (1 + 4/gamma)*2*(delta/2)**7",
    why=r"This is the mean hinge loss of the landmark weights at margin $\rho$. Unless its sampled gap falls "
    r"short by $\gamma/2$, a point loses at most twice what it does under $g$.",
)
winnow = claim.assume(
    "rho**2*(mistakes(m) - m*loss(rho)) <= log(2*n) + mistakes(m)*rho**2/2",
    why=r"This is Winnow's potential $\ln \sum_j (e^{\theta_j} + e^{-\theta_j})$, bounded from below by "
    "Hölder's inequality and from above by Hoeffding's lemma, in the mean.",
)
batch = claim.assume(
    "winnow_error(m) == mistakes(m)/m", why="Each example is independent of those before it."
)
rademacher = claim.assume(
    "hinge_error(4*m/e) <= loss(rho) + 2/rho*sqrt(2*log(2*n)/(4*m/e))",
    why="This is symmetrisation, Talagrand's contraction lemma and Massart's bound on Rademacher averages.",
)
small = claim.have("2*loss(rho) + e <= bound", by=[landmarks])
online = claim.have("mistakes(m) <= m*(2*loss(rho) + e)", by=[winnow])
root = claim.have("2*log(2*n)/(4*m/e) <= (e*rho/2)**2 and 2/rho*sqrt(2*log(2*n)/(4*m/e)) <= e")
claim.qed(by=[landmarks, small, online, batch, rademacher, root])


def mistakes(n: int, gamma: float) -> int:
    return forced_mistakes(n, gamma / 4)


def winnow_errs(
    rng: Generator, runs: int, epsilon: float, gamma: float, tau: float, n: int, m: int
) -> Iterator[bool]:
    problem = Planted(epsilon, gamma, tau, positions=64)
    for _ in range(runs):
        features = partial(problem.similarity, landmarks=problem.draw(rng, n))
        yield errs_when_stopped(rng, problem, features, m, gamma / 4)


def mistake_rate(rng: Generator, epsilon: float, gamma: float, tau: float, n: int, m: int) -> float:
    problem, winnow = Planted(epsilon, gamma, tau, positions=64), Winnow(n, gamma / 4)
    points = problem.draw(rng, m)
    winnow.learn(problem.similarity(points, problem.draw(rng, n)), problem.y[points])
    return winnow.mistakes / m


def hinge_error(rng: Generator, epsilon: float, gamma: float, tau: float, n: int, m: int) -> float:
    problem = Planted(epsilon, gamma, tau, positions=64)
    landmarks = np.unique(problem.draw(rng, n))  # a repeated feature adds nothing
    points = problem.draw(rng, m)
    return problem.error(
        landmarks, l1_hinge(problem.similarity(points, landmarks), problem.y[points], 4 / gamma)
    )


SIZES: Names = {"n": landmarks_needed, "m": "ceil(c*log(2*n)/(e*gamma**2))"}
ERROR = "4*epsilon + e + delta**7/(5*gamma)"
HARD = {"epsilon": [0.005], "gamma": [1.5], "tau": [0.15], "delta": [0.5]}  # averaging errs on 23%
winnow_runs = sampled(f"frequency <= {ERROR}", trial=winnow_errs, at=grid(**HARD, e=[0.35]), **SIZES)
claim.conclusion("The shipped Winnow on an indefinite similarity that defeats plain averaging.", winnow_runs)
claim.conclusion(
    "Its share of mistakes over one longer run, against a bound below the error of averaging.",
    computed(f"value <= {ERROR}", at=grid(**HARD, e=[0.1]), value=mistake_rate, **SIZES),
    partial=True,
)
claim.conclusion(
    r"One run of the shipped least hinge loss there, with only $m$ labels, and its exact error.",
    computed(f"value <= {ERROR}", at=grid(**HARD, e=[0.1]), value=hinge_error, **SIZES),
    partial=True,
)
claim.quantity(
    r"The mistakes that an adversary forces on the shipped Winnow at $L_1$ margin $\gamma/4$.",
    "value <= c*log(2*n)/gamma**2",
    at=grid(n=[16, 512], gamma=[1]),
    partial=True,
    value=mistakes,
)
claim.conclusion(
    "The library asks for this many labels.",
    computed(
        "shipped >= m", at=grid(**HARD, e=[0.35]), shipped=labels_needed, n_features="n", excess="e", **SIZES
    ),
    partial=True,
)
claim.false_variant("With 27 in place of 32 in the mistake bound.", claim.measure, c="27")
claim.false_variant(r"Without the factor $\ln 2n$ in the mistake bound.", claim.measure, c="32/log(2*n)")
claim.false_variant("With a thousandth of the labels.", winnow_runs, c="32/1000")

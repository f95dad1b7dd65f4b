"""A good combination hidden among r similarities costs only log r."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    axioms,
    computed,
    grid,
    inequality,
    sampled,
    slides,
)
from halfspaces.audit.notation import Names
from halfspaces.similarity.planted import Planted
from halfspaces.similarity.sample_sizes import landmarks_needed
from paper_checks import label_complexity
from paper_checks.shared.winnow import errs_when_stopped, forced_mistakes

claim = Theorem(
    "Many similarities",
    slides(4),
    Setting(
        laws="alpha S",
        points="x z k",
        functions="K w winnow_error hinge_error",
        let={"mixture": "E(K(k, x, z) for k in alpha)"},
        given=[
            "0 < gamma <= 2",
            "n >= 1",
            "r >= 1",
            "0 < delta < 1",
            "tau > 0",
            "n >= 128/(gamma**2*tau) * log(2/delta)",
            "epsilon >= 0",
            "e > 0",
            "m >= c*log(2*(n*r))/(e*gamma**2)",
        ],
    ),
    shows="E(w(z)*K(k, x, z) for k in alpha for z in S) == E(w(z)*mixture for z in S)"
    " and E(abs(w(z)) for k in alpha for z in S) == E(abs(w(z)) for z in S)"
    " and winnow_error(m) <= 4*epsilon + e + delta**7/(5*gamma)",
    note=r"The law $\alpha$ mixes $r$ similarities into a good one, and $w$ weighs its $n$ landmarks $S$. "
    r"Spread over the $nr$ concatenated features, those weights give the same scores and have the same "
    r"$L_1$ norm. So Winnow's bound holds with $nr$ for $n$. The slides give the order $\log(nr)$; the "
    r"constants are derived here.",
    derived={"c": "32"},
    parameters={"n": 2, "r": 64, "gamma": 1},
    domain=["1 <= n == floor(n)", "1 <= r == floor(r)", "0.05 <= gamma <= 2", "n*r <= 2e4*gamma**2"],
)

swapped = claim.apply(axioms.fubini, A="alpha", B="S", f="lambda k, z: w(z)*K(k, x, z)")
linear = claim.average("E(w(z)*K(k, x, z) for k in alpha) == w(z)*mixture")
scores = claim.average(
    "E(w(z)*K(k, x, z) for z in S for k in alpha) == E(w(z)*mixture for z in S)", by=[linear]
)
norms = claim.average("E(abs(w(z)) for k in alpha for z in S) == E(abs(w(z)) for z in S)")
labels = claim.apply(label_complexity, n="n*r")
claim.qed(by=[swapped, scores, norms, labels])


def mistakes(n: int, r: int, gamma: float) -> int:
    return forced_mistakes(n * r, gamma / 4)


def errs(rng: Generator, runs: int, gamma: float, tau: float, n: int, r: int, m: int) -> Iterator[bool]:
    """Similarity k is the planted one times a sign that depends on x. The first two are instead 0 on
    opposite halves of the points, so only their mean is good, with half the planted gap."""
    problem = Planted(0, 2 * gamma, tau, positions=64)
    factors = rng.choice([-1.0, 1.0], (len(problem.y), r))
    factors[:, :2] = np.eye(2)[problem.position % 2, :r]

    def concatenated(points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
        features = factors[points, :, None] * problem.similarity(points, landmarks)[:, None]
        return features.reshape(len(points), -1)

    for _ in range(runs):
        yield errs_when_stopped(
            rng, problem, partial(concatenated, landmarks=problem.draw(rng, n)), m, gamma / 4
        )


SIZES: Names = {"n": landmarks_needed, "m": "ceil(c*log(2*n*r)/(e*gamma**2))"}
claim.conclusion(
    "The shipped Winnow on four similarities, none of which is good alone.",
    sampled(
        "frequency <= e + delta**7/(5*gamma)",
        trial=errs,
        at=grid(r=[4], gamma=[0.9], tau=[0.5], delta=[0.5], e=[0.35]),
        **SIZES,
    ),
)
claim.quantity(
    r"The mistakes that an adversary forces on the shipped Winnow, if one feature of $nr$ has the margin.",
    "value <= c*log(2*n*r)/gamma**2",
    at=grid(n=[2], r=[8, 256], gamma=[1]),
    partial=True,
    value=mistakes,
)
claim.false_variant("With 27 in place of 32 in the mistake bound.", claim.measure, c="27")
claim.false_variant(
    r"The mistake bound does not depend on $r$.",
    computed("value <= c*log(2*n)/gamma**2", at=grid(n=[2], r=[8], gamma=[1]), value=mistakes),
)
claim.false_variant(
    r"Weights that sum to 1 keep the $L_1$ norm even if some are negative.",
    inequality("abs(a*w) + abs((1 - a)*w) == abs(w)"),
)

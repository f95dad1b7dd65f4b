"""From a good similarity, enough landmarks and enough labels, averaged Winnow learns to error ε + e."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Theorem, computed, grid, sampled
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.planted import Planted
from paper_checks.shared import coins
from paper_checks.shared.good_similarity import GOOD, LEARNS, MIXTURE, SIZES, UNLUCKY
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.weighted_guarantee import weighted_guarantee
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, PLANNED, RUNNABLE, STRICT, fails, one_run

claim = Theorem(
    "The similarity guarantee",
    OURS,
    WINNOW.setting + MIXTURE + GOOD,
    hypotheses=SIZES,
    shows=LEARNS,
    note=r"The similarity $K$ is $(\epsilon, \gamma, \tau)$-good for the law $D$, and $R(z)$ is the chance "
    r"that $z$ is reasonable. It mixes $J$ known similarities $F$ with unknown weights $\alpha$; for a "
    r"single one, $J = 1$. Winnow has the rate $r$ and the threshold $t$, and sees only the values of $F$ on "
    r"$n$ unlabelled landmarks $S$. After $T$ labels it predicts with $H$, the sum of its scores so far. The "
    r"mean over $S$ makes the bound a chance over landmarks and labels together. The library searches for "
    r"good values of $r$, $t$, $s$, $\kappa$ and $\beta$, and the claim “Labels needed” has a closed form.",
    parameters={**HARD, "J": 1, **PLANNED},
    domain=RUNNABLE,
)

# Weigh the reasonable landmarks so that each class has the mass τ.
claim.let(plus="tau/mass(1)", minus="tau/mass(-1)", v="R(z)*(plus if y(z) == 1 else minus)")
shares = claim.have("0 < plus <= 1 and 0 < minus <= 1 and plus*mass(1) == tau and minus*mass(-1) == tau")
with claim.suppose("z in D"):
    point = claim.have("y(z)**2 == 1 and 0 <= R(z) <= 1")
    weight = claim.have("0 <= v <= 1 and (y(z) == 1 or y(z) == -1)", by=[point, shares])
total = claim.average("E(v for z in D) == plus*mass(1) + minus*mass(-1)", by=[weight])
signed = claim.average(
    "E(v*y(z)*K(x, z) for z in D) == plus*E(R(z)*[y(z) == 1]*K(x, z) for z in D)"
    " - minus*E(R(z)*[y(z) == -1]*K(x, z) for z in D)",
    by=[weight],
)
score = claim.have("E(v*y(z)*K(x, z) for z in D) == tau*g", by=[signed])
learns = claim.apply(weighted_guarantee, v="lambda z: v", g="lambda x: g", by=[weight, total, shares, score])
claim.qed(by=[learns])


def one_coin_falls_short(n: int, s: float, kappa: float) -> float:
    """Every landmark is reasonable and tosses one fair coin, which all points share."""
    return float(coins.average_at_most(-s - kappa, n, 0))


def least_loss(rng: Generator, epsilon: float, gamma: float, tau: float, n: int, s: float) -> float:
    """Over all weights of L1 norm at most 1, the least hinge loss at the comparator's margin."""
    problem, margin = Planted(epsilon, gamma, tau, positions=16), gamma / 2 - s
    landmarks = np.unique(problem.draw(rng, n))  # a repeated feature adds nothing
    features = problem.similarity(np.arange(len(problem.y)), landmarks)
    weights = margin * l1_hinge(features, problem.y, 1 / margin, problem.mass)
    return problem.mass @ np.maximum(0, margin - problem.gaps(landmarks, weights))


whole_runs = sampled("frequency <= delta", trial=fails, at=grid(J=[1, 3]))
claim.conclusion(
    "The shipped Winnow at the library's sizes, on an indefinite similarity that defeats plain averaging, "
    "alone and hidden among three.",
    whole_runs,
)
claim.quantity("The exact error of one such run.", "value <= epsilon + e", partial=True, value=one_run)
claim.conclusion(
    "On one draw of the landmarks, the shipped least hinge loss finds weights as good as those that the "
    "proof compares Winnow with.",
    computed("value <= gamma*epsilon/2 + kappa", value=least_loss),
    partial=True,
)
REQUESTS = grid(epsilon=[0, 0.2], gamma=[0.05, 2], tau=[0.5], e=[0.01], delta=[1e-9, 0.1])
claim.conclusion(
    "The library's sizes and parameters meet the hypotheses.",
    computed(" and ".join(claim.hypotheses), at=REQUESTS),
    partial=True,
)
claim.conclusion(
    "The exact chance that the landmarks fall short, when their similarities are coins, obeys its bound.",
    computed(f"value <= {UNLUCKY}", at=REQUESTS, value=one_coin_falls_short),
    partial=True,
)
claim.false_variant(
    "Each landmark counts twice in that bound.",
    computed(f"value <= {UNLUCKY.replace('2*n', '4*n')}", at=REQUESTS, value=one_coin_falls_short),
)
too_few = {
    "landmarks": PLANNED["n"],
    "labels": PLANNED["m"],
    "n": "ceil(landmarks/100)",
    "m": "ceil(labels/100)",
}
claim.false_variant(
    "With a hundredth of the landmarks and of the labels.",
    sampled("frequency <= delta", trial=fails, at=STRICT, **too_few),
)

"""From a good similarity, enough landmarks and enough labels, averaged Winnow learns to error ε + e."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Theorem, computed, grid, sampled
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.planted import Planted
from paper_checks.shared import coins
from paper_checks.shared.good_similarity import GOOD, LEARNS, MIXTURE, SIZES, UNLUCKY
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.slides_symbols import IS_GOOD, WINNOW_RUN
from paper_checks.shared.weighted_guarantee import weighted_guarantee
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, PLANNED, RUNNABLE, STRICT, fails, one_run

claim = Theorem(
    "The similarity guarantee",
    OURS,
    WINNOW.setting + MIXTURE + GOOD,
    hypotheses=SIZES,
    shows=LEARNS,
    note="The slides give only orders of growth. The constants are ours, and the proof trusts no "
    "computation. It covers one pass of Winnow with averaged weights, and no other learner. Our experiments "
    "search for good values of the five free numbers, which does better than the closed form.",
    parameters={**HARD, "J": 1, **PLANNED},
    domain=RUNNABLE,
)
claim.explain(
    IS_GOOD + "The first hypotheses say that $K$ is good, and is an unknown weighted average of $J$ known "
    "similarities; for a single one, $J = 1$."
    "\n\n"
    "Draw $n$ unlabelled points, the landmarks, describe every point by its $nJ$ similarities to them, and "
    "run Winnow, a linear learner with multiplicative updates, once over $m$ new labelled points. Then, "
    r"with a chance of at least $1 - \delta$ over both samples, the average of Winnow's weights mislabels "
    r"at most the share $\varepsilon + e$ of all points. The remaining hypotheses say how large $n$ and $m$ "
    r"must be, in terms of five numbers $r$, $t$, $s$, $\kappa$ and $\beta$ that we may choose. One choice "
    r"gives the closed form in `label-complexity`: for $e \ge \varepsilon$, it needs about "
    r"$1/(\gamma^2\tau)$ landmarks and $1/(e\gamma^2)$ labels, up to constants and logarithms.",
    idea="First, good weights on the landmarks exist, although the learner does not know them: the signed "
    "average over the reasonable landmarks, weighted so that the classes count equally, estimates $g/2$. "
    r"The hypothesis on $n$ ensures, except with the chance $\delta/2$, that this comparator falls short of "
    r"the margin $\gamma/2 - s$ by at most $\gamma\varepsilon/2 + \kappa$ in the mean."
    "\n\n"
    "Second, on any sequence of points, Winnow's total shortfall below $t$ exceeds the comparator's total "
    r"by at most about $\ln(J/\tau)/r$. The logarithm is of $1/\tau$, where the slides have $n$, because "
    "the comparator spreads its weight over many landmarks."
    "\n\n"
    "Third, the shortfall is convex in the weights, so the averaged weights do no worse on new points than "
    "Winnow's own did on average. Ville's inequality, which is Markov's inequality for a whole run, ties "
    r"both totals to their means within a factor $1 + \beta$, except with the chance $\delta/2$. A "
    "mislabelled point falls short by at least $t$, so the error is at most the mean shortfall divided by "
    r"$t$, which the hypothesis on $m$ brings down to $\varepsilon + e$.",
    symbols=WINNOW_RUN,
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
claim.quantity(
    "The error of one run of Winnow at the proved sizes, on a test problem.",
    "value <= epsilon + e",
    partial=True,
    value=one_run,
)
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

"""No learner reaches error ε with fewer labels than the information floor, with or without noise."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Setting, Theorem, grid, sampled
from halfspaces.geometry.sphere import log_cap
from halfspaces.learners.bayes_point import BayesPoint
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from paper_checks.shared.any_learner import SEARCH, UNIT, solved, uniform_target
from paper_checks.shared.caps import small_cap
from paper_checks.shared.holder import biased
from paper_checks.shared.our_runs import OURS

claim = Theorem(
    "A lower bound on the labels of every learner of halfspaces",
    OURS,
    SEARCH
    + Setting(
        laws="Omega",
        let={"success": "E(arrives for omega in Omega for u in sphere(d))"},
        given=["d >= 2", "L >= 0", f"all({UNIT} for omega in Omega)", "success >= 1 - delta"],
    ),
    hypotheses=["0 < epsilon < 1/2", "0 < delta < 1", "0 <= eta < 1/2", "a > 1"],
    shows="L >= least and 0 < cap <= largest",
    note=r"The point $\omega$ is the whole unlabelled stream together with the learner's coins, and the "
    r"binary digits of $h$ are the answers so far. From those two the learner chooses a halfspace $v$ and "
    r"its next yes-or-no question about the target $u$, such as a label. Each answer is flipped with chance "
    r"$\eta$. The learner succeeds if any hypothesis on the way has error at most $\epsilon$. A label is "
    r"worth $\log_2 B$ bits, which tends to the channel's capacity as $a$ nears 1, and is 1 without noise. "
    r"The information floor is this bound at the best $a$. The paper mentions its order on page 282.",
    derived={
        "B": "2*(eta**a + (1 - eta)**a)**(1/(a - 1))",
        "least": "log(1 + (B - 1)*(1 - delta)**(a/(a - 1))/cap)/log(B) - 1",
        "largest": "epsilon*sin(pi*epsilon)**(d - 2)",
    },
    parameters={"d": 10, "epsilon": 1e-4, "delta": 0.5, "eta": 0, "a": 1000},
    domain=["2 <= d == floor(d)", "0 < epsilon < 1/2"],
)

claim.let(alpha="(a - 1)/a", K="(eta**a + (1 - eta)**a)**(1/(a - 1))", S="(1 - delta)**(a/(a - 1))")
claim.let(total="cap*((2*K)**(L + 1) - 1)/(2*K - 1)")
root = claim.have("eta**a + (1 - eta)**a > 0 and K > 0 and K**(a - 1) == eta**a + (1 - eta)**a")
growth = claim.apply(biased, by=[root])
tangent = claim.have("S > 0 and S**alpha == 1 - delta")
with claim.suppose("omega in Omega"):
    each = claim.apply(uniform_target, by=[root, growth, tangent])
mean = claim.average("success <= S**alpha*(1 - alpha + alpha*total/S)", by=[each, growth, tangent])
enough = claim.apply(solved, B="2*K", m="S**alpha", p="success", q="cap", by=[mean, growth, tangent])
claim.qed(by=[enough, growth, claim.apply(small_cap)])

MOST_RUNS = 100  # of the Bayes-point learner, which is not compiled


def cap(d: int, epsilon: float) -> float:
    return math.exp(log_cap(d, epsilon))


def arrives(rng: Generator, runs: int, d: int, epsilon: float, eta: float, fewer: int) -> Iterator[bool]:
    for _ in range(min(runs, MOST_RUNS)):
        learner = BayesPoint(d, rng, noise=eta)
        yield run_trial(learner, rng, [epsilon], budget=Budget(fewer), noise=Noise(eta)).outcomes[0].reached


def halves(rng: Generator, runs: int, epsilon: float, eta: float, fewer: int) -> np.ndarray:
    """Cut the circle into 1/ε arcs. Ask if the target's is among every second one, by posterior rank."""
    arcs = round(1 / epsilon)
    target, score = rng.integers(arcs, size=runs), np.zeros((runs, arcs), np.int16)
    found = target == 0
    for _ in range(fewer):
        asked = np.zeros(score.shape, bool)
        np.put_along_axis(asked, np.argsort(-score, kind="stable")[:, ::2], True, axis=1)
        answer = asked[np.arange(runs), target] ^ (rng.random(runs) < eta)
        score += asked == answer[:, None]
        found |= score.argmax(axis=1) == target
    return found


TOO_FEW: dict[str, Any] = {"fewer": "ceil(least) - 1", "cap": cap}
ON_A_CIRCLE = grid(d=[2], epsilon=[1 / 200], delta=[0.5], eta=[0], a=[1000])
ON_A_CIRCLE += grid(d=[2], epsilon=[1 / 200], delta=[0.5], eta=[0.2], a=[2])
claim.conclusion(
    "A learner that halves its posterior with each question, and has fewer labels than the bound.",
    sampled("frequency <= 1 - delta", trial=halves, at=ON_A_CIRCLE, **TOO_FEW),
)
claim.conclusion(
    "The shipped Bayes-point learner, with fewer labels than the bound.",
    sampled(
        "frequency <= 1 - delta",
        trial=arrives,
        at=grid(d=[3], epsilon=[0.01], delta=[0.25], eta=[0, 0.1], a=[2]),
        **TOO_FEW,
    ),
)
claim.quantity(
    "The exact mass of the cap.",
    "value <= largest",
    at=grid(d=[3, 10, 30], epsilon=[1e-6, 0.1, 0.49]),
    partial=True,
    value=cap,
)
claim.false_variant("With two more labels than the bound.", least=f"{claim['least']} + 2")
claim.false_variant(
    "If flipped answers were as bad as at twice the rate.", B=claim["B"].replace("eta", "(2*eta)")
)
claim.false_variant("With one more power of the sine.", largest="epsilon*sin(pi*epsilon)**(d - 1)")

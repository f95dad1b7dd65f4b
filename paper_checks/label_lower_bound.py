"""For a uniform target, no learner is likely to reach error ε on fewer labels than the information floor."""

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
from paper_checks.shared.symbols import SPHERE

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
    note=r"As $a$ nears 1, $\log_2 B$ falls to the capacity of the noisy channel, but the factor in "
    r"$\delta$ costs more. The information floor is this bound at the best $a$. The paper mentions its "
    "order on page 282.",
    derived={
        "B": "2*(eta**a + (1 - eta)**a)**(1/(a - 1))",
        "least": "log(1 + (B - 1)*(1 - delta)**(a/(a - 1))/cap)/log(B) - 1",
        "largest": "epsilon*sin(pi*epsilon)**(d - 2)",
    },
    parameters={"d": 10, "epsilon": 1e-4, "delta": 0.5, "eta": 0, "a": 1000},
    domain=["2 <= d == floor(d)", "0 < epsilon < 1/2"],
)
claim.explain(
    "Let the target be uniform on the sphere, and let a learner ask any yes-or-no questions about it, such "
    "as labels, each chosen in the light of the earlier answers. Each answer is flipped independently with "
    r"the chance $\eta < 1/2$, which may be 0. Suppose that, with a chance of at least $1 - \delta$, one of "
    "the halfspaces through the origin that the learner holds up to its $L$-th answer has an error of at "
    r"most $\varepsilon$. Then, for a fixed $\delta$ and $a$, $L$ is at least about "
    r"$\log_2(1/\text{cap})/\log_2 B$: the bits that are needed to locate the target, divided by the bits "
    "that one answer is worth. The second part bounds the cap, and shows that about "
    r"$(d - 1)\log_2(1/\varepsilon)$ bits are needed when $\varepsilon$ is small.",
    idea="Fix the unlabelled points and the learner's coins, so that the possible answers form a binary "
    r"tree with one hypothesis at each node. A hypothesis is within $\varepsilon$ of only a small share of "
    "the targets, the cap. Without noise, $L$ answers reach fewer than $2^{L + 1}$ nodes, so the learner "
    r"succeeds only if that many caps cover the share $1 - \delta$ of the sphere."
    "\n\n"
    "With noise, count the nodes whose hypothesis is near the target, each discounted by the factor $B/2$ "
    "for every answer that leads to it. By Hölder's inequality with the exponent $a$, a power of the count "
    "that lies ahead never rises in the mean, and so it bounds the chance of success. Over a uniform "
    r"target, the whole count has the mean $\text{cap} \cdot (1 + B + \cdots + B^L)$, and solving for $L$ "
    "gives the bound. A target in the cap must have a projection on a fixed plane that is long and points "
    "the right way, which gives the second part.",
    symbols=SPHERE
    | {
        "L": "the number of answers that the learner is allowed",
        "Omega": r"the law of $\omega$, which is the whole unlabelled stream together with the learner's "
        "coins, and is independent of the target $u$",
        "a": "a free exponent above 1; the bound holds for each",
        "eta": "the chance that an answer is flipped",
        "v": r"the learner's hypothesis, a unit vector that depends on $\omega$ and on the answers so far",
        "yes": r"the true answer to the learner's next question, which depends on $\omega$, on the answers "
        "so far and on the target $u$",
        "h": "the answers so far, written as the binary digits of one number after a leading 1",
        "labels": "the number of answers so far",
        "near": r"whether the hypothesis that follows the answers $k$ has an error of at most $\varepsilon$",
        "arrives": "the chance, over the flips, that some hypothesis up to the $L$-th answer is near the "
        "target",
        "cap": "the share of the targets for which one fixed hypothesis, here the first axis $e_1$, has an "
        r"error of at most $\varepsilon$",
        "success": "the chance of arriving, over the target, the stream, the learner's coins and the flips",
        "B": r"the worth of one answer, which is $\log_2 B$ bits; without noise $B = 2$",
        "least": "the lower bound on the number of answers",
        "largest": "an upper bound on the cap",
    },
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

"""Erratum F13: without the restart that Figure 4 omits, Theorem 3 fails when δ is very small."""

import math
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Claim, grid, paper
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.runs import after_answers
from paper_checks import theorem_3
from paper_checks.shared.symbols import only

claim = Claim(
    "Theorem 3 for Figure 4 as printed",
    paper(292),
    r"If $s$ halves whenever the last $R$ labels were correct, then with the $L$ and $R$ of Theorem 3, the "
    r"error is at most $\varepsilon$ after $L$ labels, except with probability $\delta$.",
    parameters={"d": 2, "epsilon": 1e-6, "delta": 1e-15},
    domain=["d == 2", "1e-9 <= epsilon < 1/2", "1e-100 <= delta < 1"],
    derived={name: theorem_3.claim[name] for name in ("c", "U", "N", "R", "L")},
)
claim.explain(
    "DKM, the paper's active learner, asks for a label only within a threshold $s$ of the boundary of its "
    "hypothesis $v$, and halves $s$ after $R$ correct labels in a row. The paper's Figure 4, which lists "
    "the algorithm, never starts that count again after a halving. Theorem 3 says that $L$ labels bring "
    r"the error down to $\varepsilon$, except with probability $\delta$. For Figure 4 read literally, as "
    r"below, that is false when $\delta$ is very small. The witness checks one case, with our constants; "
    "the argument that no other constants would help is not checked by machine.",
    symbols=only("v s R L epsilon delta"),
)


def stranded(rng: Generator, epsilon: float, L: int, R: int) -> float:
    """A lower bound on the chance that the first labels are all correct, and put ε out of reach.

    On the circle the first angle θ is uniform on (0, π/2). Where the band has half-angle α = arcsin s, a
    label is a mistake with chance min(θ, α)/(2α), and an update turns v by at most 2α. As s never grows, the
    run is lost once θ − 2Lα > πε. Each range of θ is charged at its worse end.
    """
    scripts = ((False,) * (R - 1 + extra) for extra in range(80))
    bands = [math.asin(after_answers(DKM(2, rng, R, restart=False), script).band) for script in scripts]
    total = 0.0
    for low, high in pairwise(np.geomspace(2 * math.pi * epsilon, math.pi / 2, 400)):
        chance = (high - low) / (math.pi / 2) * (1 - min(high, bands[0]) / (2 * bands[0])) ** (R - 1)
        for alpha in bands:
            if low - 2 * L * alpha > math.pi * epsilon:
                total += chance
                break
            chance *= 1 - min(high, alpha) / (2 * alpha)
    return total


claim.quantity(
    "The chance of one way to fail, with the thresholds of the shipped DKM when it does not restart.",
    "value <= delta",
    at=grid(d=[2], epsilon=[1e-6], delta=[1e-15]),
    value=stranded,
)
claim.erratum(
    "F13",
    printed="Theorem 3 is stated for the algorithm of Figure 4, with a number $L$ of labels that grows "
    r"like $\log(1/\delta)$, up to a further logarithm.",
    fails="Read literally, the paper's Figure 4 halves $s$ at every correct label after the first $R$ in a "
    "row (erratum F1). In two dimensions each such label has a chance of at least 1/2, and a few dozen of "
    "them leave $s$ so small that $L$ updates cannot turn $v$ far enough. The chance of this falls only "
    r"like $1/L$, so no $L$ of the theorem's order suffices once $\delta$ is small enough.",
    repair="Restart the count of correct labels after each halving, as the proof assumes.",
    repaired="theorem-3",
    effect=r"It concerns only the literal reading, and the witness needs a tiny $\delta$. The algorithm that "
    "the paper analyses meets the theorem.",
)

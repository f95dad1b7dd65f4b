"""Erratum F3: Theorem 1's statement leaves out four conditions that its proof uses."""

import math
from typing import Any

from halfspaces.audit import Claim, computed, paper
from paper_checks.shared.symbols import only

claim = Claim(
    "Theorem 1 as printed",
    paper(282),
    r"For any points in $\mathbb{R}^d$, any $v_0$ and any $t$: if $\theta_{t+1} \le \theta_t$, then "
    r"$\sin\theta_t \ge 1/(5\sqrt{k_t + \|v_0\|^2})$.",
    hypotheses=["abs(new_theta) <= theta"],
    parameters={"theta": 1, "length": 0.1, "x_1": 0.6, "x_2": -0.8},
    domain=["0 < theta < pi", "length > 0", "x_1 > 0"],
)
claim.explain(
    "The perceptron adds each point that it mislabels, times its label, to its hypothesis. Theorem 1 says "
    "that a step can avoid increasing the angle to the target only if that angle is still large, or many "
    "updates have been made. As printed, and as stated below, it leaves out four conditions, and it is "
    "false without any one of them."
    "\n\n"
    r"The counterexamples are first steps in the plane, with $u = (1, 0)$. In them `length` is $\|v_0\|$, "
    "the point is (`x_1`, `x_2`), and `theta` and `new_theta` are the angles before and after.",
    symbols=only("d u")
    | {
        "v_0": "the first hypothesis",
        "t": "the number of points seen so far",
        "k_t": "the number of updates up to time $t$",
        "theta_t": "the angle between $u$ and the hypothesis at time $t$",
    },
)


def new_theta(theta: float, length: float, x_1: float, x_2: float) -> float:
    """In the plane, with u = (1, 0) and a positive point x: the angle after the perceptron has seen x."""
    v_1, v_2 = length * math.cos(theta), length * math.sin(theta)
    return math.atan2(v_2 + x_2, v_1 + x_1) if v_1 * x_1 + v_2 * x_2 <= 0 else theta


BOUND = "value >= 1/(5*length)"
PLANE: dict[str, Any] = {"value": "sin(theta)", "new_theta": new_theta}
claim.quantity(r"A short $v_0$, for which the bound exceeds 1.", BOUND, at=[claim.parameters], **PLANE)
for case, point in {
    "A point that is not a unit vector.": {"theta": 0.1, "length": 1, "x_1": 0.001, "x_2": -0.1},
    r"A start with $v_0 \cdot u < 0$.": {"theta": 3.1, "length": 1, "x_1": 0.6, "x_2": -0.8},
    "A point that causes no update.": {"theta": 0.1, "length": 1, "x_1": 1, "x_2": 0},
}.items():
    claim.conclusion(case, computed(BOUND, *claim.hypotheses, at=[point], **PLANE))

claim.erratum(
    "F3",
    printed=r"If $\theta_{t+1} \le \theta_t$ then $\sin\theta_t \ge 1/(5\sqrt{k_t + \|v_0\|^2})$, for any "
    r"sequence of points and any $t$.",
    fails="The printed theorem drops Lemma 5's cap of $1/3$, so before the first update, with "
    r"$\|v_0\| < 1/5$, its bound on the sine exceeds 1. It also fails for points shorter than 1, for "
    r"$v_0 \cdot u < 0$, and at steps without an update.",
    repair=r"Take the smaller of the bound and $1/3$, require unit points and $v_0 \cdot u \ge 0$, and "
    "speak only of steps with an update. The paper's Sections 3 and 4 do all of this.",
    repaired="theorem-1",
    effect="None. The paper's lower bound on the perceptron's updates, of the order of the inverse square "
    "of the error, stands.",
)

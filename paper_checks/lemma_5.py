"""A perceptron update overshoots unless the angle is large or v is long."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Setting, Theorem, facts, grid, inequality, paper, sampled
from halfspaces.geometry.points import draw, updated
from halfspaces.geometry.sphere import angle
from halfspaces.learners.perceptron import Perceptron
from paper_checks import eq_3, eq_4
from paper_checks.shared.symbols import PERCEPTRON_UPDATE

ANGLES = Setting(
    vectors="u v x",
    let={"v_new": "v + y*x", "theta": "acos((u@v)/norm(v))", "theta_new": "acos((u@v_new)/norm(v_new))"},
)
claim = Theorem(
    "Lemma 5",
    paper(287),
    ANGLES
    + Setting(vectors="w", given=["u@u == 1", "x@x == 1", "y**2 == 1", "y*(u@x) >= 0", "y*(v@x) <= 0"])
    + Setting(given=["u@v >= 0", "v@v > 0", "v_new@v_new > 0", "theta_new <= theta"]),
    shows="sin(theta) >= min(cap, 1/(k*norm(v)))",
    constants={"cap": "1/3", "k": "5"},
)
claim.explain(
    "Let the perceptron update $v$ to $v + yx$, on a unit vector $x$ whose true label $y$ it gets wrong or "
    r"leaves tied. Suppose that the angle $\theta$ between $v$ and the target $u$ is at most a right angle, "
    "and that $v$ is nonzero before and after. If the update does not increase the angle, then "
    r"$\sin\theta$ is at least the smaller of $1/3$ and $1/(5\|v\|)$. In other words, at a small angle "
    "every update overshoots, unless $v$ is long.",
    idea="A mislabelled point lies in the wedge between the boundaries of $u$ and $v$, so it is within "
    r"$\sin\theta$ of both. The update therefore adds at most $\sin\theta$ to $v \cdot u$, but at least "
    r"$1 - 2\|v\|\sin\theta$ to $\|v\|^2$, by the paper's equations (3) and (4). If "
    r"$\|v\|\sin\theta \le 1/5$, the second gain is at least $3/5$. The cosine of the angle is "
    r"$v \cdot u/\|v\|$, and it can keep up with that growth in its denominator only if "
    r"$\frac{3}{5}\cos^2\theta \le \sin^2\theta + \frac{2}{5}$. This forces $\sin\theta \ge 1/3$.",
    symbols=PERCEPTRON_UPDATE,
)

with claim.suppose("S >= 0", "C >= 0", "S**2 + C**2 == 1"):  # the sine and cosine of θ
    with claim.suppose("w@w == 1", "u@w == C", "y*(w@x) <= 0"):  # the direction of v
        i = claim.apply(facts.cauchy_schwarz, a="y*x", b="u - C*w")
        ii = claim.apply(facts.cauchy_schwarz, a="y*x", b="w - C*u")
        figure_1 = claim.have("y*(u@x - C*(w@x)) <= S and y*(C*(u@x) - w@x) <= S", by=[i, ii])
        near = claim.have("y*(u@x) <= S and y*(w@x) >= -S", by=[figure_1])
    with claim.suppose("n > 0", "m**2 >= n**2 + 1 - 2*n*S", "0 <= m*C <= n*C + S", "n*S <= 1/k"):
        rearranged = claim.have("(1 - 2*n*S)*C**2 <= S**2 + 2*n*S*C")
        algebra = claim.have("3/5*(1 - S**2) <= S**2 + 2/5 and S >= cap", by=[rearranged])
cosines = claim.have("0 <= u@v == norm(v)*cos(theta) and 0 <= norm(v_new)*cos(theta) <= u@v_new")
near = claim.apply(near, S="sin(theta)", C="cos(theta)", w="v/norm(v)", by=[cosines])
near = claim.have("y*(u@x) <= sin(theta) and y*(v@x) >= -norm(v)*sin(theta)", by=[near])
bounds = claim.have(
    "u@v_new <= u@v + sin(theta) and v_new@v_new >= v@v + 1 - 2*norm(v)*sin(theta)",
    by=[near, claim.apply(eq_3), claim.apply(eq_4)],
)
with claim.suppose("norm(v)*sin(theta) <= 1/k"):
    short = claim.apply(
        algebra, S="sin(theta)", C="cos(theta)", n="norm(v)", m="norm(v_new)", by=[cosines, bounds]
    )
claim.qed(by=[short])

# In the plane of Figure 1: u = (1, 0), v = n(cos, sin), and the unit vector yx projects to (a, b).
ACUTE = ("n > 0", "sin >= 0", "cos >= 0", "sin**2 + cos**2 == 1")
MISTAKE = (*ACUTE, "a**2 + b**2 <= 1", "a >= 0", "a*cos + b*sin <= 0")
UPDATE = {"new_dot": "n*cos + a", "new_square": "n**2 + 1 + 2*n*(a*cos + b*sin)"}
NO_WORSE = "new_dot**2 >= cos**2 * new_square"
NEAR = "a <= sin and a*cos + b*sin >= -sin"


def worsens(rng: Generator, samples: int, d: int, length: float, cap: float, k: float) -> np.ndarray:
    theta = np.arcsin(0.999 * min(cap, 1 / (k * length)))
    points = draw(rng, samples, d, theta, wrong=True)
    return angle(updated(Perceptron(d, rng), points, length), points.u) > theta


# Step 1 proves that NEAR excludes no mistake. Told so, z3 needs milliseconds in place of minutes.
claim.conclusion(
    "The lemma itself, for every dimension and every misclassified point, given only step 1.",
    inequality("sin >= cap or k*n*sin >= 1", *MISTAKE, "sin > 0", NEAR, NO_WORSE, **UPDATE),
)
claim.conclusion(
    "Just below the bound, the shipped perceptron always makes the angle worse.",
    sampled("frequency >= 1", trial=worsens, at=grid(d=[2, 10], length=[0.5, 3]), within=0.01),
)
# The best point is normal to v in the plane. It turns v by atan(1/‖v‖), which must not pass 2θ.
# Both sharp constants solve tan 2θ = k sin θ.
SHARP_K, BELOW_CAP = "tan(2*theta) / sin(theta)", grid(theta=[1e-12, 0.1, "asin(cap)"])
claim.sharp("k", "sin θ ≥ min{1/3, 1/(k‖v‖)}", best=SHARP_K, at=BELOW_CAP, stronger="smaller")
claim.sharp("cap", "sin θ ≥ min{cap, 1/(5‖v‖)}", best="sin(acos((1/k + sqrt(1/k**2 + 2))/2))")
claim.false_variant(r"With $1/\|v\|$ in place of $1/(5\|v\|)$.", k="1")
claim.false_variant("With 2/3 in place of 1/3.", cap="2/3")

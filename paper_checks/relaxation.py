"""Up to a right angle, any step size α in [0, 2] keeps the error from rising."""

import math

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Setting,
    Theorem,
    all_of,
    facts,
    grid,
    identity,
    inequality,
    paper,
    sampled,
)
from halfspaces.geometry import wedge
from halfspaces.geometry.points import draw, updated
from halfspaces.geometry.sphere import unit
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Relaxation",
    paper(289),
    Setting(
        vectors="u v x",
        let={"w": "v - alpha*(v@x)*x"},
        given=["v@v == 1", "x@x == 1", "u@v == cos(theta)", "(v@x)*(u@x) < 0"],
    ),
    hypotheses=[wedge.ACUTE, "0 <= alpha <= top"],
    shows="(w@u)/norm(w) == (v@u + alpha*abs(v@x)*abs(u@x))/sqrt(1 - alpha*(2 - alpha)*(v@x)**2) >= v@u",
    constants={"top": "2"},
    parameters={"theta": "pi/2", "phi": "0.99*theta", "alpha": "top"},
    domain=["0 < theta < pi", "0 <= phi <= theta"],
)
claim.explain(
    "When the unit vector $v$ mislabels a unit vector $x$, a relaxation moves it to "
    r"$w = v - \alpha(v \cdot x)x$. The step size $\alpha = 2$ gives the paper's reflection, and "
    r"$\alpha = 1$ puts $x$ on the new boundary. Suppose that $\alpha$ is between 0 and 2, and that $v$ is "
    "at a positive angle from the target $u$, no more than a right angle. Then the cosine of the angle "
    r"between $w$ and $u$ is given by the formula below, and is at least the old cosine $v \cdot u$. So the "
    "error does not rise.",
    idea=r"On a mistake, $v \cdot x$ and $u \cdot x$ have opposite signs, so the step adds "
    r"$\alpha|v \cdot x||u \cdot x|$ to $v \cdot u$. The squared length becomes "
    r"$1 - \alpha(2 - \alpha)(v \cdot x)^2$, which is at most 1 for these $\alpha$. It is not 0, because at "
    "such an angle no mistake is parallel to $v$. Dividing by a length of at most 1 cannot lower a number "
    "that is not negative; this is where an obtuse angle would fail (erratum F12).",
    symbols=ONE_UPDATE
    | {
        "x": "a point of the unit sphere that $v$ mislabels",
        "alpha": "the step size",
        "w": "the hypothesis after the update, before it is scaled to length 1",
    },
)

across = claim.apply(facts.cauchy_schwarz, a="u", b="v - (v@x)*x")
oblique = claim.have("(v@x)**2 < 1", by=[across], why="At an acute angle, a mistake is not parallel to $v$.")
length = claim.have("0 < w@w == 1 - alpha*(2 - alpha)*(v@x)**2 <= 1", by=[oblique])
gain = claim.have("w@u == v@u + alpha*abs(v@x)*abs(u@x) >= v@u >= 0")
claim.qed(by=[length, gain])

RELAXED = {"w": "v - alpha*(v@x)*x", "vectors": "u v x"}
MISTAKE = ("0 <= alpha <= top", "0 <= vu <= 1", "vx*xu <= 0", "vx**2 < 1")
formula = all_of(
    identity("w@w == 1 - alpha*(2 - alpha)*(v@x)**2", "v@v == 1", "x@x == 1", **RELAXED),
    identity("w@u == v@u - alpha*(v@x)*(x@u)", **RELAXED),
)


def angle_after(theta: float, phi: float, alpha: float) -> float:
    """θ′, for the mistake x in the plane of u and v that lies at the angle φ from v's boundary."""
    turn = math.atan2(alpha * math.sin(phi) * math.cos(phi), 1 - alpha * math.sin(phi) ** 2)
    return abs(math.remainder(theta - turn, math.tau))


def obeyed(rng: Generator, samples: int, d: int, theta: float, alpha: float) -> np.ndarray:
    u, v, x = points = draw(rng, samples, d, theta, wrong=True)
    after = unit(updated(ModifiedPerceptron(d, rng, alpha), points)) @ u
    stated = (v @ u + alpha * abs(x @ v) * abs(x @ u)) / np.sqrt(1 - alpha * (2 - alpha) * (x @ v) ** 2)
    return np.isclose(after, stated) & (after >= v @ u)


never_rises = inequality("(vu - alpha*vx*xu) / sqrt(1 - alpha*(2 - alpha)*vx**2) >= vu", *MISTAKE)
claim.conclusion("For all vectors.", all_of(formula, never_rises))
claim.quantity(
    r"The angle $\theta'$ after a mistake in the plane of $u$ and $v$.",
    "value <= theta",
    at=grid(theta=[1e-12, 0.1, "pi/2"], phi=["theta/2", "0.99*theta"], alpha=[1, "top"]),
    value=angle_after,
)
claim.conclusion(
    "The shipped learner obeys the formula, and its error does not rise.",
    sampled("frequency >= 1", trial=obeyed, at=grid(d=[3], theta=[1.5], alpha=[0.5, 1]), within=0.01),
)
# At a small angle the update turns v by αφ, which must not pass 2θ.
claim.sharp(
    "top", "the error never rises for α ≤ top", best="2*theta/phi", at=grid(theta=[1e-12], phi=["theta"])
)

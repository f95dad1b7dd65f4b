"""Up to a right angle, at least 63 reflections in 64 remove a c/d share of 1 − v·u, for a c of ours."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Setting,
    Theorem,
    axioms,
    certify,
    computed,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.good_updates import GoodUpdates
from halfspaces.geometry.points import draw, shrink
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from paper_checks import eq_5, lemma_6b_elementary
from paper_checks.shared.notation import AT_ANGLE
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Lemma 6, second part",
    paper(289),
    AT_ANGLE + Setting(let={"gains": "1 - v_new@u <= (1 - v@u)*(1 - c_0/d)"}),
    hypotheses=["0 < theta <= pi"],
    shows="P[gains | wrong] >= p and implies(theta <= pi/2, P[good | wrong] >= p)",
    note="The paper gives neither a value for its constant nor a proof. Both values are ours. Theorem 3 "
    "meets no obtuse angle, so it can use $c$.",
    constants={"p": "63/64"},
    derived={"c": "1/140", "c_0": lemma_6b_elementary.claim["c"]},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
    for_quantity=[wedge.ACUTE],
)
claim.explain(
    "Let the hypothesis $v$ be a unit vector at any positive angle from the target $u$. Draw $x$ uniformly "
    r"from the points of the unit sphere that $v$ mislabels, and reflect $v$ to $v' = v - 2(v \cdot x)x$. "
    "With probability at least $63/64$, this update removes at least a share $c_0/d$ of the gap "
    r"$1 - v \cdot u$, where $c_0 = 1/(64\pi)^2$. If the angle is at most a right angle, the same holds "
    "with the much larger constant $c = 1/140$.",
    idea="The bound with $c_0$ is the claim “Lemma 6, second part, by the paper's argument”. For the bound "
    r"with $c$, the paper's equation (5) says that the gap falls by $2|v \cdot x||u \cdot x|$, which "
    "depends only on the projection of $x$ on the plane of $u$ and $v$. That projection has a uniform "
    "direction and an independent length with a known law, so the chance of a good update is an explicit "
    r"integral that depends only on $\theta$ and $d$. A computation with rigorous error bounds shows that "
    r"the integral is at least $63/64$ for every angle up to a right angle and every $d \ge 2$. Our checker "
    "takes that bound from the computation, and Coq proves it.",
    symbols=ONE_UPDATE
    | {
        "good": "whether the update removes a share $c/d$ of the gap",
        "gains": "whether the update removes a share $c_0/d$ of the gap",
    },
)

claim.let(f="lambda a, b: [2*abs(a)*abs(b) >= c/d*(1 - cos(theta)) and a*b < 0]")
with claim.suppose("x in sphere(d)", "wrong"):
    gain = claim.apply(eq_5)
margins = claim.average("P[good and wrong] == E[f(v@x, u@x)]", by=[gain])
plane = claim.apply(axioms.projection, a="v", b="u")
with claim.suppose("theta <= pi/2"):
    integral = claim.apply(GoodUpdates(claim["c"], claim["p"]))
error = claim.apply(axioms.random_hyperplane, a="v", b="u")
claim.qed(by=[claim.apply(lemma_6b_elementary), margins, plane, integral, error])


def is_good(rng: Generator, samples: int, d: int, theta: float, c: float) -> np.ndarray:
    return shrink(ModifiedPerceptron(d, rng), draw(rng, samples, d, theta, wrong=True)) >= c / d


def gains(d: int, theta: float, c_0: float) -> float:
    return wedge.good(d, theta, c_0)


claim.conclusion(
    "The integral at acute angles, in ball arithmetic. The proof rests on the same computation.",
    certify("value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.good),
    partial=True,
)
claim.quantity("The stated chance, as an integral.", "value >= p", at=wedge.GRID, value=wedge.good)
claim.conclusion(
    "The shipped modified perceptron, on uniform mistakes.",
    sampled("frequency >= p", trial=is_good, at=wedge.SAMPLING_GRID, within=0.03, exact=wedge.good),
)
claim.conclusion(
    "The exact integral at obtuse angles, with $c_0$.",
    computed("value >= p", at=lemma_6b_elementary.OBTUSE, value=gains),
    partial=True,
)
claim.sharp(
    "c", "factor 1 − c/d, with probability 63/64, for acute θ", best=wedge.largest_c, at=wedge.CORNERS
)
claim.false_variant("With the first part's $c = 1/50$.", c="1/50")
claim.false_variant("With probability 0.9995.", p="0.9995")
claim.false_variant("With $c_0 = 1/140$ at every angle.", c_0="1/140")

"""Inside a narrow enough band, at least a quarter of the points are mistakes."""

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    EVERY_DIMENSION,
    Setting,
    Theorem,
    all_of,
    axioms,
    certify,
    grid,
    inequality,
    paper,
    sampled,
)
from halfspaces.geometry import enclosures, wedge
from halfspaces.geometry.points import draw
from paper_checks import lemma_4
from paper_checks.shared.notation import AT_ANGLE
from paper_checks.shared.symbols import ONE_UPDATE
from paper_checks.shared.tail import tails

claim = Theorem(
    "Lemma 9",
    paper(292),
    AT_ANGLE + Setting(vectors="z"),
    hypotheses=["0 < theta < pi", "0 < gamma <= k*sin(theta)/sqrt(d)"],
    shows="P[wrong | abs(v@x) < gamma] >= p",
    note="The paper's proof takes the angle to be acute, but its argument serves for every angle.",
    constants={"p": "1/4", "k": "1/2"},
    parameters={"d": 2, "theta": "pi/2", "gamma": "k*sin(theta)/sqrt(d)"},
    domain=[*wedge.DOMAIN, "gamma > 0"],
)
claim.explain(
    r"Let the hypothesis $v$ be a unit vector at an angle $\theta$ from the target $u$, with "
    r"$0 < \theta < \pi$. Take the band of the points of the unit sphere that are within $\gamma$ of the "
    r"boundary of $v$. If $\gamma$ is positive and at most $\sin\theta/(2\sqrt d)$, then $v$ mislabels at "
    "least a quarter of that band. So a learner that asks for labels in a narrow enough band finds "
    "mistakes often, however small its error is.",
    idea=r"Write $a = v \cdot x$, and let $b$ be the coordinate of $x$ along the part of $u$ that is "
    r"perpendicular to $v$. Then $u \cdot x = b\sin\theta + a\cos\theta$. In the band "
    r"$|a| < \sin\theta/(2\sqrt d)$, so $x$ is a mistake whenever $b$ has the opposite sign to $a$ and a "
    r"size of at least $1/(2\sqrt d)$. Given $a$, the rest of $x$ is uniform on a sphere of one dimension "
    "less, and Lemma 4 shows that $b$ is that large at least half of the time. By symmetry, half of those "
    "points have the required sign, which makes a quarter.",
    symbols=ONE_UPDATE | {"gamma": "the half-width of the band"},
)

# With a = v·x and b = w·x, where w is the unit vector along u − (u·v)v, u·x = b sin θ + a cos θ.
claim.let(w="(u - cos(theta)*v)/sin(theta)", t="1/(2*sqrt(d - 1))", rest="sqrt(1 - a**2)")
claim.let(f="lambda a, b: [a*(b*sin(theta) + a*cos(theta)) < 0 and abs(a) < gamma]")
claim.let(errs="lambda a: E(f(a, rest*(e_1@z)) for z in sphere(d - 1))")
split = claim.average("P[wrong and abs(v@x) < gamma] == E[f(v@x, w@x)]")
sliced = claim.apply(axioms.slices, a="v", b="w")
tail = claim.apply(tails, d="d - 1")
with claim.suppose("0 < abs(a) < gamma"):
    narrow = claim.have("abs(a) < sin(theta)/(2*sqrt(d)) and a**2 < 1/(4*d)")
    far = claim.have(
        "rest*t >= 1/(2*sqrt(d)) and rest*t*sin(theta) > abs(a)",
        by=[narrow],
        why="This gives the paper's equation (7).",
    )
    with claim.suppose("a > 0"):
        left = claim.average("errs(a) >= P(e_1@z < -t for z in sphere(d - 1))", by=[far])
    with claim.suppose("a < 0"):
        right = claim.average("errs(a) >= P(e_1@z > t for z in sphere(d - 1))", by=[far])
with claim.suppose("a**2 <= 1"):
    chance = claim.average("errs(a) >= 0")
    quarter = claim.have("errs(a) >= [0 < abs(a) < gamma]/4", by=[left, right, tail, chance])
with claim.suppose("x in sphere(d)"):
    each = claim.apply(quarter, a="v@x")
total = claim.average("E[errs(v@x)] >= (P[abs(v@x) < gamma] - P[v@x == 0])/4", by=[each])
boundary = claim.apply(axioms.thin_slices, a="v", r=0)
inner = claim.apply(lemma_4, a="v", gamma="gamma*sqrt(d)/2")
band = claim.average("P[abs(v@x) < gamma] >= P[abs(v@x) <= gamma*sqrt(d)/2/sqrt(d)]")
claim.qed(by=[split, sliced, total, boundary, claim.have("P[abs(v@x) < gamma] > 0", by=[inner, band])])


def errs(rng: Generator, samples: int, d: int, theta: float, gamma: float) -> np.ndarray:
    return draw(rng, samples, d, theta, band=gamma).wrong


OBTUSE = grid(d=[10, 2, 10**6], theta=["3*pi/4", 3.14], gamma=["k*sin(theta)/sqrt(d)"])
claim.conclusion(
    r"For acute angles, at the largest $\gamma$. A smaller one is no worse: a mistake stays one as "
    r"$x \cdot v$ shrinks.",
    all_of(
        certify("value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.wrong_in_band),
        inequality(
            "w*sin*sqrt(1 - smaller**2) + cos*smaller < 0",
            *("w*sin*sqrt(1 - z**2) + cos*z < 0", "0 <= smaller <= z < 1", "cos >= 0"),
        ),
    ),
)
claim.quantity(
    "The stated chance, as an integral.",
    "value >= p",
    at=wedge.GRID + grid(d=[10], theta=[0.1, "pi/4"], gamma=[1e-3]) + OBTUSE,
    value=wedge.wrong_in_band,
)
claim.conclusion(
    "Uniform points in the band.",
    sampled("frequency >= p", trial=errs, at=wedge.SAMPLING_GRID + OBTUSE[:1], exact=wedge.wrong_in_band),
)
claim.sharp("p", "P[mistake, given |v·x| < γ] ≥ p", best=wedge.wrong_in_band, at=wedge.GRID)
claim.false_variant("With probability 3/5.", p="3/5")

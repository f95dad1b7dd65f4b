"""The second part of Lemma 6 by the argument of the first, for every angle but with a small c."""

from halfspaces.audit import Theorem, facts, grid, paper
from halfspaces.geometry import wedge
from paper_checks.shared.margins import large_margins
from paper_checks.shared.notation import AT_ANGLE
from paper_checks.shared.symbols import ONE_UPDATE

claim = Theorem(
    "Lemma 6, second part, by the paper's argument",
    paper(289),
    AT_ANGLE,
    hypotheses=["0 < theta <= pi"],
    shows="P[good | wrong] >= p",
    note="The paper omits this proof as similar to the first part's, and gives no value for $c$.",
    constants={"p": "63/64"},
    derived={"c": "1/(64*pi)**2"},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
)
claim.explain(
    "Let the hypothesis $v$ be a unit vector at any positive angle from the target $u$. Draw $x$ uniformly "
    r"from the points of the unit sphere that $v$ mislabels, and reflect $v$ to $v' = v - 2(v \cdot x)x$. "
    "With probability at least $63/64$, this update removes at least a share $c/d$ of the gap "
    r"$1 - v \cdot u$, where $c = 1/(64\pi)^2$. This constant is tiny, but it serves every angle and needs "
    "no computation.",
    idea=r"By the paper's equation (5), the gap falls by $2|v \cdot x||u \cdot x|$, so it is enough that "
    r"neither factor is small. By Lemma 4, each is below $\theta/(128\pi\sqrt d)$ on at most a share "
    r"$\theta/(128\pi)$ of the sphere. The mistakes make up a share $\theta/\pi$, so at most one in 64 of "
    r"them lies in either of those two bands. On the others the gap falls by at least $c\theta^2/(2d)$, and "
    r"$\theta^2/2$ is at least the gap. The constant is so small because the proof supposes that every "
    "point of the two bands is a mistake, and takes both factors at their smallest together.",
    symbols=ONE_UPDATE,
)

chord = claim.apply(facts.sine_ratio, a="theta/2", b="theta/2")
enough = claim.have("1 - v@u <= theta**2/2", by=[chord, claim.apply(facts.half_angle, a="theta")])
claim.qed(by=[claim.apply(large_margins, eta="1/128", by=[enough])])

OBTUSE = grid(d=wedge.DIMS, theta=["3*pi/4", 3.14])
claim.quantity("The stated chance, as an integral.", "value >= p", at=wedge.GRID + OBTUSE, value=wedge.good)
claim.false_variant("With the first part's $c = 1/50$.", c="1/50")
claim.false_variant("With the acute angles' $c = 1/140$.", c="1/140")

"""Erratum F8: Lemma 11 needs an acute angle too, whatever c is."""

from halfspaces.audit import Claim, computed, grid, paper
from halfspaces.geometry import wedge
from paper_checks.shared.symbols import only

claim = Claim(
    "Lemma 11 at an obtuse angle",
    paper(294),
    r"For some $c > 0$, any $\theta$ and $s \ge \sin\theta/(4\sqrt d)$: "
    r"$P[\text{the update is good} \mid |v \cdot x| \le s \wedge x \in \xi] \ge 1/2$.",
    hypotheses=["s >= sin(theta)/(4*sqrt(d))"],
    parameters={"d": 10, "theta": 3.1, "s": "sin(theta)/(4*sqrt(d))", "c": "1/140"},
    domain=[*wedge.DOMAIN, "s > 0", "c > 0"],
)
claim.explain(
    "DKM, the paper's active learner, updates $v$ on the mistakes that lie in the band "
    r"$|v \cdot x| \le s$. An update is good if it removes at least a share $c/d$ of the gap "
    r"$1 - v \cdot u$, and Lemma 11 says that at least half are good if the band is not too narrow. The "
    "paper does not say there that the angle between $v$ and the target must be at most a right angle. "
    "Read for every angle, as below, the lemma is false, however small $c$ is.",
    symbols=only("d u v x theta s")
    | {
        "xi": "the set of the points that $v$ mislabels",
        "c": "the constant in the definition of a good update",
    },
)

claim.quantity(
    "The stated chance, as an integral.",
    "value >= 1/2",
    at=grid(d=[10], theta=[3.1]),
    value=wedge.good_if_asked,
)
for c in (1e-5, 1e-10):
    claim.conclusion(
        f"With c = {c}, nearer to π.",
        computed("value >= 1/2", at=grid(theta=["pi - sqrt(c)"], c=[c]), value=wedge.good_if_asked),
    )
claim.erratum(
    "F8",
    printed=r"Like Lemma 10 (erratum F5), Lemma 11 assumes $s \ge \sqrt{(1 - (u \cdot v)^2)/(16d)}$, which "
    r"is $\sin\theta/(4\sqrt d)$, and leaves it implicit that $u \cdot v \ge 0$.",
    fails=r"The lemma fails if it is read for every angle. As $\theta$ nears $\pi$, the narrowest band that "
    r"it allows closes, so an update gains almost nothing while the gap $1 - v \cdot u$ nears 2.",
    repair=r"State the hypothesis $\theta \le \pi/2$.",
    repaired="lemma-11",
    effect="None. The lemma is true of every $v$ that the algorithm reaches: without noise the first is at "
    "an acute angle, as the paper's page 290 notes, and every later one stays so.",
)

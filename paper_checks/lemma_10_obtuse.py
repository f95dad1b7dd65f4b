"""Erratum F5: Lemma 10 needs an acute angle."""

from halfspaces.audit import Claim, grid, paper, sampled
from halfspaces.geometry import wedge
from paper_checks import lemma_10
from paper_checks.shared.symbols import only

claim = Claim(
    "Lemma 10 at an obtuse angle",
    paper(293),
    r"For any $\theta$ and $s \ge \sin\theta/(4\sqrt d)$: $P[|v \cdot x| \le s \mid x \in \xi] \ge 1/32$.",
    hypotheses=["s >= k*sin(theta)/sqrt(d)"],
    parameters={**lemma_10.claim.parameters, "d": 10, "theta": 3.1},
    domain=lemma_10.claim.domain,
    constants=lemma_10.claim.constants,
)
claim.explain(
    r"DKM, the paper's active learner, asks for a label only in the band $|v \cdot x| \le s$. Lemma 10 says "
    "that a band that is not too narrow holds at least $1/32$ of the points that $v$ mislabels. The paper "
    "does not say there that the angle between $v$ and the target must be at most a right angle. Read for "
    "every angle, as below, the lemma is false.",
    symbols=only("d u v x theta s")
    | {"xi": "the set of the points that $v$ mislabels", "k": "the constant $1/4$ in the bound on $s$"},
)

POINT = grid(d=[10], theta=[3.1])
claim.quantity("The stated chance, as an integral.", "value >= p", at=POINT, value=wedge.asked)
claim.conclusion(
    "The shipped DKM, on uniform mistakes.", sampled("frequency >= p", trial=lemma_10.is_asked, at=POINT)
)
claim.erratum(
    "F5",
    printed=r"Lemma 10 assumes $s \ge \sqrt{(1 - (u \cdot v)^2)/(16d)}$, which is $\sin\theta/(4\sqrt d)$, "
    r"and leaves it implicit that $u \cdot v \ge 0$.",
    fails=r"The lemma fails if it is read for every angle. As $\theta$ nears $\pi$, the narrowest band that "
    "it allows closes, while nearly every point is a mistake. The proof uses the paper's equation (2), "
    "which needs an acute angle.",
    repair=r"State the hypothesis $\theta \le \pi/2$.",
    repaired="lemma-10",
    effect="None. The lemma is true of every $v$ that the algorithm reaches: without noise the first is at "
    "an acute angle, as the paper's page 290 notes, and every later one stays so.",
)

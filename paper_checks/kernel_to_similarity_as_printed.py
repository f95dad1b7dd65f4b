"""F6: with the slides' own definition of the gap, a kernel with a margin need not be a good similarity."""

from halfspaces.audit import Claim, slides
from halfspaces.similarity.goodness import goodness
from paper_checks.shared.kernels import off_centre

claim = Claim(
    "A good kernel is a good similarity, as printed",
    slides(4),
    r"A kernel with margin $\gamma$ is an $(\epsilon, \gamma^2, \tau)$-good similarity for some $\tau$, "
    r"where the gap is the difference of the mean similarities to the reasonable points of each class.",
    hypotheses=["tau <= 1/4"],  # each point has mass 1/4, so such a τ allows every R
    parameters={"gamma": 0.1, "tau": 0.25, "epsilon": 0.5},
    domain=["0.001 <= gamma <= 0.4", "0 < tau <= 1/2"],
)


def least_loss(gamma: float, tau: float) -> float:
    x, y = off_centre(gamma)
    return round(goodness(x @ x.T, y, gamma=gamma**2, tau=tau, form="slides").epsilon, 7)


claim.quantity(
    r"The least hinge loss over every $R$, on four unit vectors with margin $\gamma$.",
    "value <= epsilon",
    at=[claim.parameters],
    value=least_loss,
)
claim.erratum(
    "F6",
    printed=r"“If $\gamma$-good kernel then $(\epsilon, \gamma^2, \tau)$-good here”, where the gap compares "
    r"the mean similarities to the reasonable points of each class.",
    fails=r"That gap gives both classes the same total weight, which a separator through the origin may not "
    r"allow. With $K = x \cdot x'$, positives $(0.1, 0.9, \pm\sqrt{0.18})$ and negatives "
    r"$(-0.1, 0.3, \pm\sqrt{0.9})$ have margin 0.1, yet for every $R$ the negatives have mean gap $-0.16$.",
    repair=r"Use the signed form $g(x) = E[y' K(x, x') \mid R]$, in which $R$ may favour one class. The same "
    r"points then have gap $0.01 = \gamma^2$.",
    repaired="kernel-to-similarity",
    effect="None on learning: the landmark guarantee holds in both forms.",
)

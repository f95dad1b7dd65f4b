"""Erratum F6: with the slides' own form of the gap, a kernel with a margin need not be a good similarity."""

from halfspaces.audit import Claim, slides
from halfspaces.similarity.goodness import goodness
from paper_checks.shared.kernels import off_centre

claim = Claim(
    "A good kernel is a good similarity, as printed",
    slides(4),
    r"A kernel with margin $\gamma$ is an $(\varepsilon, \gamma^2, \tau)$-good similarity for some $\tau$, "
    r"where the gap is the difference of the mean similarities to the reasonable points of each class.",
    hypotheses=["tau <= 1/4"],  # each point has mass 1/4, so such a τ allows every R
    parameters={"gamma": 0.1, "tau": 0.25, "epsilon": 0.5},
    domain=["0.001 <= gamma <= 0.4", "0 < tau <= 1/2"],
)
claim.explain(
    r"The slides say that a kernel which separates the classes with the margin $\gamma$ is a good "
    r"similarity with the gap $\gamma^2$. Their gap is a point's mean similarity to the reasonable points "
    "of its own class, less that to the reasonable points of the other class. With that definition the "
    "statement is false: four points in three dimensions have a margin, and yet every choice of reasonable "
    "points leaves some point with a negative gap.",
    symbols={
        "gamma": "the margin with which a unit vector separates the classes in the kernel's space of "
        "features",
        "epsilon": r"the hinge loss: the mean amount by which a point's gap falls short of $\gamma^2$, as a "
        r"share of $\gamma^2$",
        "tau": "a lower bound on the mass of the reasonable points of each class",
        "K": "the kernel, used as a similarity",
        "R": "the set of reasonable points, with which other points are compared",
        "x": "a point",
        "x_new": "another point, with which $x$ is compared",
        "y_new": "the label of $x'$, which is 1 or −1",
        "g": "the score of a point in the signed form, where its gap is its label times its score",
    },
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
    printed=r"“If $\gamma$-good kernel then $(\varepsilon, \gamma^2, \tau)$-good here”, where the gap "
    r"compares the mean similarities to the reasonable points of each class.",
    fails=r"That gap gives both classes the same total weight, which a separator through the origin may not "
    r"allow. With $K = x \cdot x'$, positives $(0.1, 0.9, \pm\sqrt{0.18})$ and negatives "
    r"$(-0.1, 0.3, \pm\sqrt{0.9})$ have margin 0.1, yet for every $R$ the negatives have mean gap $-0.16$.",
    repair=r"Use the signed form $g(x) = E[y' K(x, x') \mid R]$, in which $R$ may favour one class. The same "
    r"points then have gap $0.01 = \gamma^2$.",
    repaired="kernel-to-similarity",
    effect="None on learning: the landmark guarantee holds in both forms.",
)

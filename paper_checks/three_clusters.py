"""A wide margin does not make averaging work, but leaving one cluster out of R does."""

import numpy as np

from halfspaces.audit import (
    Setting,
    Theorem,
    computed,
    grid,
    slides,
)
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.goodness import goodness
from halfspaces.similarity.three_clusters import three_clusters

# The positives are A = (h, 1/2) and B = (−h, 1/2), and the negative is N = (h, −1/2).
CLUSTERS = Setting(
    let={
        "h": "sqrt(3)/2",
        "K_AB": "-h*h + 1/4",
        "K_AN": "h*h - 1/4",
        "K_BN": "-h*h - 1/4",
        "reach": "lambda p, q: min(min(h*p + q/2, -h*p + q/2), -(h*p - q/2))",
        "allowed": "lambda a: 0 <= a <= 1 and max(a, 1 - a)*tau <= 1/4",
        "gap_positive": "lambda a: min(a + (1 - a)*K_AB - K_AN, a*K_AB + 1 - a - K_BN)",
        "gap": "lambda a: min(gap_positive(a), 1 - a*K_AN - (1 - a)*K_BN)",
        "best": "min(1, 1/(4*tau))",
    }
)
LARGEST = "min(cap, slope/tau - 1)"
claim = Theorem(
    "Three clusters",
    slides(3),
    CLUSTERS,
    hypotheses=["0 < tau <= 1/2"],
    shows="reach(0, 1) == margin and implies(p**2 + q**2 == 1, reach(p, q) <= margin)"
    " and (1 + K_AB)/2 == own < other == K_AN"
    f" and allowed(best) and gap(best) == {LARGEST} and implies(allowed(a), gap(a) <= gap(best))",
    note="The similarities 1/4 and 1/2 are the slides'. We chose the angles and masses that give them, and "
    "the largest gap is ours.",
    constants={"own": "1/4", "other": "1/2"},
    derived={"margin": "1/2", "cap": "1/2", "slope": "3/8"},
    parameters={"tau": 0.25, "gamma": "max(min(cap, slope/tau - 1), 0.001)"},
    domain=["0 < tau <= 1/2", "0 < gamma <= 2"],
    for_quantity=[f"gamma <= {LARGEST}"],
)
claim.explain(
    "Put positive points $A$ and $B$ on the unit circle at 30° and 150°, with the mass 1/4 each, and a "
    "negative point $N$ at −30°, and let the similarity be the dot product. The vertical direction "
    "separates them with the margin 1/2, and no direction does better. Yet the mean similarity of $A$ is "
    "1/4 to its own class and 1/2 to the other, so comparing mean similarities mislabels it."
    "\n\n"
    "The last three parts compare points only with a set of reasonable points, which has a mass of at "
    r"least $\tau$ in each class. The largest gap that all three points can then have is "
    r"$\min(1/2, 3/(8\tau) - 1)$, which is positive only for $\tau < 3/8$.",
    idea="Everything follows by arithmetic from the three dot products. The midpoint of $A$ and $B$ has "
    "the length 1/2, so no direction gives both a larger margin. The point $B$ is so unlike $A$ that it "
    "drags down the mean similarity of $A$ to the positives. If $A$ makes up the share $a$ of the "
    "reasonable positives, then its gap is $3a/2 - 1$, and the other two gaps are never smaller. So it is "
    "best to leave out as much of $B$ as possible, and since $A$ has only the mass 1/4, the share $a$ is "
    r"at most $1/(4\tau)$.",
    symbols={
        "a": "the share of $A$ among the reasonable positives, of which the rest is $B$",
        "p": "the first coordinate of a direction",
        "q": "the second coordinate of that direction",
        "tau": "a lower bound on the mass of the reasonable points of each class",
        "h": "the cosine of 30°, so that $A = (h, 1/2)$, $B = (-h, 1/2)$ and $N = (h, -1/2)$",
        "K_AB": "the similarity of $A$ and $B$",
        "K_AN": "the similarity of $A$ and $N$",
        "K_BN": "the similarity of $B$ and $N$",
        "reach": "the margin with which the direction $(p, q)$ separates the three points",
        "allowed": r"whether the reasonable positives can have the share $a$ and the mass $\tau$",
        "gap_positive": "the smaller of the gaps of $A$ and $B$; a point's gap is its mean similarity to "
        "the reasonable points of its own class, less that to the others",
        "gap": "the smallest gap of the three points",
        "best": "the largest share $a$ that is allowed",
    },
)
claim.qed()

X, Y, MASS = three_clusters()


def least_loss(gamma: float, tau: float) -> float:
    return round(goodness(X @ X.T, Y, gamma=gamma, tau=tau, sample_weight=MASS).epsilon, 9)


def averaging_gaps() -> np.ndarray:
    return Y * (X @ X.T @ averaging_weights(Y, MASS))


claim.conclusion(
    "The shipped points have this margin, and the shipped averaging rule errs on half the positives.",
    computed(
        "upwards == margin and worst_gap == own - other and error == 1/4",
        upwards=float(min(Y * X[:, 1])),
        worst_gap=lambda: min(averaging_gaps()),
        error=lambda: MASS @ (averaging_gaps() <= 0),
    ),
)
claim.quantity(
    r"At the largest $\gamma$, the shipped linear program finds $\varepsilon = 0$, to nine places.",
    "value <= 0",
    at=grid(tau=[0.01, 0.25, 0.3, 0.37]),
    value=least_loss,
)
claim.conclusion(
    r"Beyond it, the loss is that of the point at 30° alone: 3/8 at $\gamma = \tau = 1/2$.",
    computed(
        f"value == (1 - {LARGEST}/gamma)/4", at=grid(gamma=[0.5], tau=[0.3, 0.4, 0.5]), value=least_loss
    ),
    partial=True,
)
claim.false_variant("With margin 0.515.", margin="0.515")
claim.false_variant("With mean similarity 0.26 to its own class.", own="0.26")
claim.false_variant(r"With $\varepsilon = 0$ up to $\gamma = 0.515$.", claim.measure, cap="0.515")
claim.false_variant(r"With $\varepsilon = 0$ up to $\gamma = 0.386/\tau - 1$.", claim.measure, slope="0.386")

"""What the slides' symbols mean, for the cards of the claims. A claim adds or replaces what is its own."""

SIMILAR = {
    "D": "the law from which the points are drawn",
    "x": "a point, drawn from $D$",
    "z": "a point, drawn from $D$",
    "y": "the true label of a point, which is 1 or −1",
    "K": "the similarity of two points, from −1 to 1, which need not be symmetric or a kernel",
    "R": "the chance that a given point is reasonable, that is, one of those with which other points are "
    "compared",
    "g": "the score of $x$: its mean similarity to the reasonable positives, less that to the reasonable "
    "negatives",
    "gamma": "the gap that is asked for: a point's own gap is its label times its score $g$",
    "tau": "a lower bound on the share of all points that are reasonable and positive, and likewise negative",
    "epsilon": r"a bound on the hinge loss: the mean amount by which a point's gap falls short of $\gamma$, "
    r"as a share of $\gamma$",
    "delta": "the allowed chance of failure",
}
WINNOW_RUN = SIMILAR | {
    "J": "the number of known similarities",
    "F": "the known similarities: $F(k, x, z)$ is the value of the $k$-th on the points $x$ and $z$",
    "alpha": "the weights with which $K$ mixes the known similarities, which the learner does not know",
    "mass": "the share of all points that are reasonable and have the label $b$",
    "mean": "the mean similarity of $x$ to the reasonable points with the label $b$",
    "n": "the number of landmarks, the unlabelled points of the sample $S$",
    "m": "the number of labelled points, which are drawn from $D$ after the landmarks",
    "T": "the number of labelled points that Winnow has seen so far",
    "H": "the sum of the scores that Winnow's weights so far give to a point; its sign is the prediction "
    "of the averaged weights",
    "error": "the share of all points that the averaged weights mislabel, where a tie is an error",
    "e": r"the excess error that is allowed beyond $\varepsilon$, which is not Euler's number",
    "a": "the share of the excess in the whole error that is allowed",
    "r": "Winnow's rate: an update multiplies a feature's weight by "
    r"$\exp(r \cdot \text{label} \cdot \text{feature})$, and the weight of its negation by the inverse; the "
    "weights are then scaled to add up to 1",
    "t": "Winnow's threshold: it updates whenever the label times its score is at most $t$",
    "s": "the part of the margin that is given up because the landmarks are only a sample",
    "kappa": "the further loss that is allowed for points on which the landmarks are off by more than $s$",
    "beta": "the relative slack between a loss on the labelled points and its mean under $D$",
}
IS_GOOD = (
    r"A similarity is $(\varepsilon, \gamma, \tau)$-good if some set of reasonable points, with a mass of "
    r"at least $\tau$ in each class, has this property: a point's mean similarity to those of its own class "
    r"exceeds that to those of the other class by $\gamma$, but for a mean shortfall of at most "
    r"$\varepsilon\gamma$. "
)

"""What the paper's symbols mean, for the cards of the claims. A claim adds or replaces what is its own."""

SPHERE = {
    "d": "the dimension",
    "u": "the hidden target, a unit vector; a point's true label is the sign of its dot product with $u$",
    "v": "the learner's hypothesis, a vector; it predicts the sign of a point's dot product with $v$",
    "x": "a point, drawn uniformly from the unit sphere",
    "y": "the true label of $x$, which is $+1$ or $-1$",
    "theta": "the angle between $u$ and $v$",
    "error": "the share of the points that $v$ mislabels",
    "wrong": "whether $v$ mislabels $x$",
    "v_new": "the hypothesis after an update, which reflects $v$ in the hyperplane normal to $x$",
    "epsilon": "the error to be reached",
    "delta": "the allowed chance of failure",
}
DKM_RUN = SPHERE | {
    "s": "the threshold: DKM asks for labels only in the band, the points within $s$ of the boundary of $v$",
    "asked": "whether $x$ lies in the band, so that DKM asks for its label",
    "update": "whether DKM updates $v$, having been given a label that $v$ gets wrong",
    "R": "DKM's patience: the number of correct labels in a row after which it halves $s$",
    "streak": "the number of correct labels since the last update or halving",
    "halve": "whether this label completes a streak of $R$",
    "halvings": "the number of halvings so far",
    "updates": "the number of updates so far",
    "labels": "the number of labels asked for so far",
    "n_mistakes": "the number of points mislabelled so far, whether or not their labels were asked for",
    "samples": "the number of points seen so far",
    "L": "the number of labels that are allowed",
    "eta": "the rate of noise: the chance that a label is flipped",
}
ONE_UPDATE = DKM_RUN | {
    "v": "the learner's hypothesis, a unit vector; it predicts the sign of a point's dot product with $v$",
    "good": r"whether the update removes the stated share of the gap $1 - v \cdot u$",
}
PERCEPTRON_UPDATE = SPHERE | {
    "x": "the point on which the perceptron updates, a unit vector",
    "v_new": "the hypothesis after the perceptron's update",
    "theta_new": "the angle between $u$ and $v'$",
}

HOW_DKM_RUNS = (
    "DKM, the active learner of Dasgupta, Kalai and Monteleoni, sees a stream of uniform points $x$ of the "
    r"unit sphere, whose labels are the signs of $u \cdot x$. It starts with $v$ equal to the first point "
    r"times its label, and with the threshold $s = 1/\sqrt d$. It asks for a label only in the band "
    r"$|v \cdot x| \le s$. If $v$ gets that label wrong, DKM updates $v$ to its reflection "
    r"$v - 2(v \cdot x)x$. After $R$ correct labels in a row, it halves $s$ and starts that count again."
)


def only(names: str) -> dict[str, str]:
    """For a claim in prose, whose card shows every symbol that it is given."""
    return {name: ONE_UPDATE[name] for name in names.split()}

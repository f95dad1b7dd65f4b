"""What the paper's symbols mean, for the cards of the claims. A claim adds or replaces what is its own."""

SPHERE = {
    "d": "the dimension",
    "u": r"the hidden target, a unit vector",
    "v": "the learner's hypothesis, a vector",
    "x": "a point, drawn uniformly from the unit sphere",
    "y": "the true label of $x$",
    "theta": "the angle between $u$ and $v$",
    "error": "the share of the points that $v$ mislabels",
    "wrong": "whether $v$ mislabels $x$",
    "v_new": "the hypothesis after an update, which reflects $v$ in the plane normal to $x$",
    "epsilon": "the error to be reached",
    "delta": "the allowed chance of failure",
}
DKM_RUN = SPHERE | {
    "s": "the threshold: DKM asks for the labels of the points within $s$ of its boundary, the band",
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

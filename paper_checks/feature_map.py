"""The polynomial kernel is a dot product, and the kernel perceptron is the perceptron in that space."""

from itertools import product

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Lemma, Process, Setting, Theorem, axioms, grid, identity, slides
from halfspaces.similarity.perceptron import Perceptron, kernel_perceptron
from paper_checks.shared.slides_symbols import SIMILAR
from paper_checks.shared.sums import power_of_sum

ENTRIES = Setting(
    points="x z",
    integers="i d",
    functions="X",
    let={
        "entry": "lambda x, i: X(x, i) if i < d else 1",
        "inner": "lambda x, z: sum(X(x, i)*X(z, i) for i in range(d))",
    },
)
PRODUCTS = "sum(entry(x, i)*entry(z, i) for i in range({}))"
appended = Lemma(
    "the dot product of (x, 1) and (z, 1)",
    ENTRIES,
    hypotheses=["d >= 1"],
    shows=f"{PRODUCTS.format('d + 1')} == 1 + inner(x, z)",
)
appended.qed(by=[appended.average(f"{PRODUCTS.format('d')} == inner(x, z)")])

PERCEPTRONS = Process(
    "the two perceptrons",
    Setting(
        laws="D",
        points="x z",
        integers="i j k m d N",
        functions="K phi y w score",
        draw="z in D",
        let={"explicit": "lambda x: sum(w(m)*phi(k, x, m) for m in range(N))"},
    ),
    parameters="D K phi y k N",
    state={
        "w": ("lambda m: 0", "lambda m: w(m) + [y(z)*explicit(z) <= 0]*y(z)*phi(k, z, m)"),
        "score": ("lambda x: 0", "lambda x: score(x) + [y(z)*score(z) <= 0]*y(z)*K(k, x, z)"),
    },
)
FEATURE = "phi(j + 1, x, (d + 1)*m + i) == phi(j, x, m)*entry(x, i)"
DOT = "sum(phi(k, x, m)*phi(k, z, m) for m in range(N))"
AGREE = "all(score(x) == explicit(x) for x in D)"
claim = Theorem(
    "The polynomial kernel",
    slides(2),
    PERCEPTRONS.setting
    + ENTRIES
    + Setting(
        given=[
            "N == (d + 1)**k",
            "all(K(0, x, z) == 1 for x in D for z in D)",
            "all(K(j + 1, x, z) == K(j, x, z)*(offset + inner(x, z))"
            " for j in range(k) for x in D for z in D)",
            "all(phi(0, x, 0) == 1 for x in D)",
            f"all({FEATURE} for j in range(k) for x in D for m in integers for i in range(d + 1))",
        ],
    ),
    hypotheses=["d >= 1", "k >= 0"],
    shows=f"all(K(k, x, z) == {DOT} for x in D for z in D) and always({AGREE})",
    note="The slides state the fact and draw an example in two dimensions. The list of features is ours, "
    "and it does not merge equal products.",
    constants={"offset": "1"},
    derived={"cross": "sqrt(2)"},
    parameters={"d": 2, "k": 2},
    domain=["1 <= d == floor(d) <= 10", "1 <= k == floor(k) <= 4"],
)
claim.explain(
    r"The polynomial kernel $(1 + x \cdot z)^k$ is the dot product of two lists of $(d + 1)^k$ features, "
    "which are the products of $k$ entries of $(x, 1)$ and of $(z, 1)$. The hypotheses only define the "
    "kernel and the features, by recursion on the degree. The second part compares the perceptron on those "
    "features with the kernel perceptron, which never forms them and uses only the kernel. On any sequence "
    "of examples, the two give every point the same score at all times.",
    idea=r"The number $1 + x \cdot z$ is the dot product of $(x, 1)$ and $(z, 1)$, a sum of $d + 1$ terms. "
    "Multiplying out its $k$-th power gives one term for each choice of $k$ entries, and that term is a "
    "feature of $x$ times the same feature of $z$. Both perceptrons start with the score 0. While their "
    "scores agree, they err on the same examples. On such an example $z$, one adds $y(z)$ times the "
    "features of $z$ to its weights, and the other adds $y(z)$ times the kernel to each score, which by "
    "the first part is the same change.",
    symbols=SIMILAR
    | {
        "D": "the law of the points; the claim covers every sequence of points that it can draw",
        "d": "the number of coordinates of a point",
        "k": "the degree of the kernel",
        "N": "the number of features",
        "X": "the coordinates: $X(x, i)$ is the $i$-th of the point $x$, counted from 0",
        "K": r"the kernel: $K(j, x, z)$ is $(1 + x \cdot z)^j$",
        "phi": r"the features: $\phi(j, x, m)$ is the $m$-th product of $j$ entries of $(x, 1)$",
        "w": "the perceptron's weight on each feature",
        "score": "the score that the kernel perceptron gives to a point",
        "explicit": "the score that the perceptron on the features gives to a point",
        "entry": "the $i$-th entry of $(x, 1)$",
        "inner": "the dot product of two points",
    },
)

base = claim.apply(appended)
with claim.suppose("x in D", "z in D"):
    with claim.suppose("0 <= j < k", "0 <= i < d + 1"):
        other = claim.apply(claim.have(FEATURE), x="z")
    start = claim.apply(claim.have("phi(0, x, 0) == 1"), x="z")
    expanded = claim.apply(
        power_of_sum,
        G="lambda j: K(j, x, z)",
        T="lambda j, m: phi(j, x, m)*phi(j, z, m)",
        g="lambda i: entry(x, i)*entry(z, i)",
        b="d + 1",
        n="N",
        by=[base, start, other],
    )
zero = claim.average("first(explicit(x)) == 0")
linear = claim.average(f"next(explicit(x)) == explicit(x) + [y(z)*explicit(z) <= 0]*y(z)*{DOT}")
with claim.suppose(AGREE, "x in D", "z in D"):
    kept = claim.have("next(score(x) == explicit(x))", by=[linear, expanded])
claim.qed(by=[expanded, claim.apply(axioms.invariance, I=AGREE, by=[zero, kept])])


def difference(rng: Generator, d: int, k: int, offset: float) -> float:
    """Between the two perceptrons' weights, relatively, after three passes over 40 random labels."""
    x, y = rng.standard_normal((40, d)), rng.choice([-1.0, 1.0], 40)
    entries = np.c_[x, np.ones(len(x))]
    phi = np.column_stack([entries[:, digits].prod(axis=1) for digits in product(range(d + 1), repeat=k)])
    explicit = Perceptron(phi.shape[1])
    for _ in range(3):
        explicit.learn(phi, y)
    implicit = kernel_perceptron((offset + x @ x.T) ** k, y, passes=3) @ phi
    return round(np.abs(implicit - explicit.weights).max() / np.abs(phi).max(), 9)


example = identity(
    "(offset + x1*z1 + x2*z2)**2 == "
    "1 + cross**2 * (x1*z1 + x2*z2 + (x1*x2)*(z1*z2)) + x1**2 * z1**2 + x2**2 * z2**2"
)
claim.conclusion(
    r"The slides' example, with equal products merged: "
    r"$\phi = (1, \sqrt2 x_1, \sqrt2 x_2, \sqrt2 x_1 x_2, x_1^2, x_2^2)$.",
    example,
    partial=True,
)
claim.quantity(
    "The two shipped perceptrons end with the same weights, to nine places.",
    "value <= 0",
    at=grid(d=[1, 2, 5], k=[1, 2, 3]),
    value=difference,
)
claim.false_variant(r"With $1.03 \sqrt2$ in place of $\sqrt2$.", example, cross="1.03*sqrt(2)")
claim.false_variant(r"The same $\phi$ gives $(1.03 + x \cdot x')^k$.", offset="1.03")
claim.false_variant(
    r"The kernel perceptron on $(x \cdot x')^k$ is the perceptron on the same $\phi$.",
    claim.measure,
    offset="0",
)

"""At margin γ in the unit ball, the perceptron makes at most 1/γ² mistakes."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import (
    Process,
    Setting,
    Theorem,
    axioms,
    computed,
    grid,
    sampled,
    slides,
)
from halfspaces.similarity.perceptron import Perceptron, kernel_perceptron
from paper_checks.shared.kernels import separable

PERCEPTRON = Process(
    "the perceptron",
    Setting(
        integers="d M",
        vectors="u w x",
        draw="r in uniform(0, 1) for x in sphere(d)",
        let={"z": "r*x", "mistake": "u@z >= gamma and w@z <= 0"},
    ),
    parameters="u d gamma",
    state={"w": ("0*u", "w + z if mistake else w"), "M": ("0", "M + [mistake]")},
)
claim = Theorem(
    "The margin bound",
    slides(2),
    PERCEPTRON.setting + Setting(given=["d >= 1", "u@u == 1"]),
    hypotheses=["gamma > 0"],
    shows="always(M <= c/gamma**2)",
    note=r"The slides say that about $1/\gamma^2$ examples suffice to generalise, and that this follows "
    "from the mistake bound. Only the mistake bound is proved here. For a kernel, read the points as their "
    "features.",
    derived={"c": "1"},
    parameters={"gamma": 0.1},
    domain=["0.03 <= gamma <= 1"],
)
claim.explain(
    "The perceptron starts with zero weights, and at each mistake it adds the point times its label to "
    "them. Suppose that the points lie in the unit ball, in any dimension, and that a unit vector $u$ "
    r"separates them with the margin $\gamma$. Then on every sequence of such points the perceptron makes "
    r"at most $1/\gamma^2$ mistakes.",
    idea="This is the classical argument, which follows the weights $w$ in two ways. Each mistake raises "
    r"$w \cdot u$ by at least $\gamma$, because the point has that margin. It raises $w \cdot w$ by at most "
    "1, because the point is short and $w$ was wrong on it. After $M$ mistakes we therefore have "
    r"$M\gamma \le w \cdot u \le \sqrt{M}$, which gives the bound. Orthonormal points attain it whenever "
    r"$1/\gamma^2$ is a whole number.",
    symbols={
        "d": "the dimension",
        "u": "a unit vector that separates the two classes",
        "gamma": r"the margin: each point times its label has a dot product of at least $\gamma$ with $u$",
        "M": "the number of mistakes so far, where a score of 0 is a mistake",
    },
)

invariant = claim.apply(axioms.invariance, I="w@u >= M*gamma >= 0 and w@w <= M")
with claim.suppose("reachable"):
    squared = claim.have("(M*gamma)**2 <= (w@u)**2 <= w@w <= M", by=[invariant])
claim.qed(by=[squared])


def mistakes(x: np.ndarray, y: np.ndarray, passes: int) -> int:
    """Of the worse of the two shipped perceptrons."""
    explicit = Perceptron(x.shape[1])
    for _ in range(passes):
        explicit.learn(x, y)
    return max(explicit.mistakes, int(np.abs(kernel_perceptron(x @ x.T, y, passes)).sum()))


def on_orthonormal_points(gamma: float) -> int:
    """n orthonormal points have margin 1/√n, whatever their labels."""
    n = math.floor(1 / gamma**2 + 1e-9)
    return mistakes(np.eye(n), (-1.0) ** np.arange(n), passes=2)


def least_c(gamma: float) -> float:
    return on_orthonormal_points(gamma) * gamma**2


def within_bound(rng: Generator, runs: int, d: int, gamma: float, c: float) -> Iterator[bool]:
    for _ in range(runs):
        yield mistakes(*separable(rng, 30, d, gamma), passes=3) <= c / gamma**2


GAMMAS = grid(gamma=[0.1, 0.3, 0.5, 1])
claim.quantity(
    "The number of mistakes on orthonormal points.",
    "value <= c/gamma**2",
    at=GAMMAS,
    value=on_orthonormal_points,
)
claim.conclusion(
    r"Random unit vectors, all at margin exactly $\gamma$.",
    sampled("frequency >= 1", trial=within_bound, at=grid(d=[10], gamma=[0.25]), within=0.25),
)
claim.sharp("c", "at most c/γ² mistakes", best=least_c, at=GAMMAS, stronger="smaller")
claim.false_variant(
    r"At most $1/\gamma$ mistakes.", computed("value <= 1/gamma", at=GAMMAS, value=on_orthonormal_points)
)

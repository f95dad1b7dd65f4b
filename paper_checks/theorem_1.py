"""Until the perceptron has made about 1/ε² updates, each update at a small error ε makes it worse."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Lemma, Setting, Theorem, axioms, grid, inequality, paper, sampled
from halfspaces.learners.perceptron import Perceptron
from halfspaces.simulator.runs import Budget, repeat
from paper_checks import eq_3, eq_4, lemma_5
from paper_checks.lemma_5 import MISTAKE, NO_WORSE, UPDATE
from paper_checks.shared.processes import PERCEPTRON
from paper_checks.shared.symbols import PERCEPTRON_UPDATE

RUN = PERCEPTRON.setting + Setting(given=["d >= 1", "u@u == 1", "u@v_0 >= 0"])
growth = Lemma("the growth of the perceptron", RUN, shows="always(u@v >= 0 and v@v <= k + v_0@v_0)")
with growth.suppose("x in sphere(d)"):
    update = [growth.apply(eq_3), growth.apply(eq_4)]
growth.qed(by=[growth.apply(axioms.invariance, I="u@v >= 0 and v@v <= k + v_0@v_0", by=update)])

claim = Theorem(
    "Theorem 1",
    paper(282),
    RUN
    + lemma_5.ANGLES
    + Setting(given=["reachable", "x in sphere(d)", "update", "v@v > 0", "v_new@v_new > 0"])
    + Setting(given=["theta_new <= theta"]),
    shows="sin(theta) >= min(cap, 1/(factor*sqrt(k + v_0@v_0)))",
    note="A state is reachable if some sequence of points leads to it, so this covers every rule for "
    "choosing which labels to ask for. The hypothesis must be nonzero before and after the update, so that "
    "both angles exist.",
    constants={"cap": "1/3", "factor": "5"},
)
claim.explain(
    "The perceptron starts from a vector $v_0$ at no more than a right angle from the target $u$, and adds "
    "$yx$ to $v$ when it errs on a unit vector $x$ with the label $y$. Suppose that it has made $k$ "
    r"updates, on any unit vectors whatever, and that its next update does not increase the angle $\theta$ "
    r"between $v$ and $u$. Then $\sin\theta$ is at least the smaller of $1/3$ and "
    r"$1/(5\sqrt{k + \|v_0\|^2})$."
    "\n\n"
    r"So when $k$ is large and the angle is below about $1/(5\sqrt k)$, every update makes it worse. The "
    "theorem does not forbid a lucky visit to a smaller angle.",
    idea=r"An update is made only when $y(v \cdot x) \le 0$, so by the paper's equation (4) it adds at most "
    r"1 to $\|v\|^2$. After $k$ updates, then, $\|v\|^2 \le k + \|v_0\|^2$. By the paper's equation (3), "
    r"$v \cdot u$ never falls, so the angle never becomes obtuse. Lemma 5 says that an update overshoots "
    r"when $\sin\theta$ is below both $1/3$ and $1/(5\|v\|)$, and the bound on $\|v\|$ turns that into the "
    "theorem.",
    symbols=PERCEPTRON_UPDATE
    | {
        "k": "the number of updates so far",
        "v_0": "the first hypothesis",
        "update": "whether the perceptron updates on $x$, which it does on a mistake or a tie",
    },
)

length = claim.have("u@v >= 0 and 0 < norm(v) <= sqrt(k + v_0@v_0)", by=[claim.apply(growth)])
claim.qed(by=[length, claim.apply(lemma_5, by=[length])])


def obeyed(rng: Generator, runs: int, d: int, cap: float, factor: float) -> Iterator[np.bool]:
    for _, trace in repeat(Perceptron, rng, runs, d, Budget(labels=1e18, updates=60)):
        theta, k = np.pi * trace["error"], trace["updates"]
        above = np.sin(theta) >= np.minimum(cap, 1 / (factor * np.sqrt(k + 1)))
        yield above[:-1][(np.diff(k) > 0) & (np.diff(theta) <= 0)].all()


claim.conclusion(
    r"One update, from any $v$ with $\|v\| \le \sqrt{k + \|v_0\|^2}$.",
    inequality("sin >= cap or factor*root*sin >= 1", *MISTAKE, "sin > 0", "n <= root", NO_WORSE, **UPDATE),
    partial=True,
)
claim.conclusion(
    "Every update in whole runs of the shipped perceptron.",
    sampled("frequency >= 1", trial=obeyed, at=grid(d=[2]), within=0.25),
)
claim.sharp(
    "factor",
    "sin θ ≥ min{1/3, 1/(factor·√(k + ‖v₀‖²))}",
    best=lemma_5.SHARP_K,
    at=lemma_5.BELOW_CAP,
    stronger="smaller",
)
claim.false_variant("With 1 in place of 5.", factor="1")

"""The perceptron needs about 1/ε² updates to keep an error of ε, whatever it asks about."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Lemma, Setting, Theorem, axioms, grid, inequality, paper, sampled
from halfspaces.learners.perceptron import Perceptron
from halfspaces.simulator.runs import Budget, repeat
from paper_checks import eq_3, eq_4, lemma_5
from paper_checks.lemma_5 import MISTAKE, NO_WORSE, UPDATE
from paper_checks.shared.processes import PERCEPTRON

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
    note="A state is reachable if some sequence of points leads to it, so this covers every query rule.",
    constants={"cap": "1/3", "factor": "5"},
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

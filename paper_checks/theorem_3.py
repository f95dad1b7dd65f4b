"""DKM reaches error ε with Õ(d log 1/ε) labels and mistakes. The explicit constants are ours."""

from collections.abc import Iterator

from numpy.random import Generator

from halfspaces.audit import (
    Theorem,
    grid,
    paper,
    sampled,
)
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.runs import Budget, repeat
from paper_checks import lemma_8, lemma_11
from paper_checks.shared.constants import enough_patience, enough_updates
from paper_checks.shared.four_failures import four_failures
from paper_checks.shared.processes import DKM as PROCESS
from paper_checks.shared.processes import dkm_invariant

SPENT = "labels >= L or n_mistakes >= mistakes or samples >= samples_needed - 1"
claim = Theorem(
    "Theorem 3",
    paper(294),
    PROCESS.setting,
    hypotheses=["0 < epsilon < 1/2", "0 < delta < 1"],
    shows=f"P[ever(error > epsilon and ({SPENT}))] <= delta",
    note="So DKM reaches the error within those numbers of labels, mistakes and samples. The claim "
    "theorem-3-whole-run also counts the mistakes that come later.",
    derived={
        "c": lemma_11.claim["c"],
        "U": "ceil(2*d/c * log(1/(delta*epsilon**2)))",
        "N": "U + ceil(log2(2/epsilon)) + 1",
        "R": "ceil(10 * log(2*N/delta))",
        "L": "R*N",
        "mistakes": "64*U",
        "samples_needed": "64*U/epsilon + 2",
    },
    for_quantity=[  # the chances of failure, which --at adds up, show only whether U and R are large enough
        f"c <= {lemma_11.claim['c']}",
        "L >= R*(U + ceil(log2(2/epsilon)) + 1)",
        "mistakes >= 64*U",
        "samples_needed >= 64*U/epsilon + 2",
    ],
    parameters={"d": 10, "epsilon": 1e-4, "delta": 0.1},
    domain=[
        "d >= 2",
        "d - floor(d) == 0",
        "0 < epsilon < 1",
        "0 < delta < 1",
        "c > 0",
        "min(U, R) >= 1",
        "L >= 1",
    ],
)

claim.let(H="ceil(log2(2/epsilon))")
updates = claim.apply(enough_updates, n="U", rate="c/(2*d)")
halvings = claim.have("H*log(2) >= log(2/epsilon) > 0 and 2**H >= 2/epsilon")
patience = claim.apply(enough_patience, by=[updates, halvings])
invariant = claim.apply(dkm_invariant, by=[patience])
failures = claim.apply(four_failures, by=[updates, halvings, patience, invariant])
claim.qed(by=[failures, updates, patience])

PATIENT_ENOUGH = 20_000  # labels; a run that is cut off there counts as a failure


def succeeded(
    rng: Generator, runs: int, d: int, epsilon: float, R: int, L: int, mistakes: int, samples_needed: float
) -> Iterator[bool]:
    budget = Budget(labels=min(L, PATIENT_ENOUGH), samples=samples_needed)
    for [outcome], _ in repeat(DKM, rng, runs, d, budget, epsilon=epsilon, patience=R):
        yield outcome.reached and outcome.mistakes <= mistakes


claim.conclusion(
    "Whole runs of the shipped DKM, each held to all three counts.",
    sampled("frequency >= 1 - delta", trial=succeeded, at=grid(d=[3], epsilon=[0.1], delta=[0.25])),
)
claim.quantity(
    "The proof's four chances of failure, added up.",
    "value <= delta",
    at=grid(d=[2, 10, 10**6], epsilon=[0.4, 1e-12], delta=[0.9, 1e-6]),
    partial=True,
    value="L*q**R + exp(U*log1p(-c/(2*d)))/(4*epsilon**2) + 2*exp(-U/4)",
    q=lemma_8.claim["q"],
)
claim.false_variant("With no patience: $R = 1$.", R="1")
claim.false_variant("With $L = d$ labels.", L="d")
claim.false_variant("With one mistake.", mistakes="1")
claim.false_variant(r"With $1/\epsilon$ samples.", samples_needed="1/epsilon")

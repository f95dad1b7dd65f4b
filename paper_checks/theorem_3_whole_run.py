"""Theorem 3's mistakes, counted to the end of the run and not only until the error is ε."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from halfspaces.audit import Theorem, grid, paper, sampled
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.runs import Budget, repeat
from paper_checks import theorem_3
from paper_checks.shared.constants import enough_patience, enough_updates
from paper_checks.shared.processes import DKM as PROCESS
from paper_checks.shared.processes import dkm_invariant
from paper_checks.shared.symbols import DKM_RUN, HOW_DKM_RUNS
from paper_checks.shared.whole_run import per_label, per_sample

claim = Theorem(
    "Theorem 3, over the whole run",
    paper(294),
    PROCESS.setting,
    hypotheses=["0 < epsilon < 1/2", "0 < delta < 1"],
    shows="P[ever(labels <= L and n_mistakes >= by_label)] <= delta/2"
    " and P[ever(samples <= samples_needed and n_mistakes >= by_sample)] <= 2*delta",
    note="The first count is the one on the paper's page 294, and the second is the one on its page 283.",
    derived={
        **{name: theorem_3.claim[name] for name in ("c", "U", "N", "R", "L", "samples_needed")},
        "by_label": "64*(L*log(2) - log(delta/4))",
        "by_sample": "64*U + (epsilon*samples_needed - log(delta))/log(2)",
    },
)
claim.explain(
    HOW_DKM_RUNS + "\n\n"
    "Theorem 3 counts the mistakes, the points that $v$ mislabels, only until the error has fallen to "
    r"$\varepsilon$. This claim has the same constants and goes on counting. With probability at least "
    r"$1 - \delta/2$, DKM makes fewer than about $44L$ mistakes in the course of its $L$ labels. With "
    r"probability at least $1 - 2\delta$, it makes fewer than about $156U$ mistakes on the first "
    r"$64U/\varepsilon + 2$ points, which is a share of about $2.4\varepsilon$ of them. Both counts grow "
    r"like $d \log(1/\varepsilon)$, up to smaller logarithmic factors.",
    idea="Unless the threshold falls too low, which Lemma 8 makes unlikely, each mistake costs a label "
    "with chance at least $1/32$ (Lemma 10). So a quantity that is multiplied by $e^{1/64}$ at each "
    "mistake, and halved at each label, has a mean that never rises. By Ville's inequality it is unlikely "
    "ever to be large, which gives the first bound."
    "\n\n"
    r"For the second, Theorem 3 says that the error is at most $\varepsilon$ after $64U$ mistakes, except "
    r"with chance $\delta$. From then on each point is a mistake with chance at most $\varepsilon$. So the "
    "same argument applies to a quantity that doubles at each further mistake and is multiplied by "
    r"$e^{-\varepsilon}$ at each point, at the cost of another $\delta$.",
    symbols=DKM_RUN
    | {
        "U": "the number of updates that the proof of Theorem 3 needs",
        "N": "a bound on the updates and halvings together",
        "samples_needed": "the length of the stream that Theorem 3 allows",
        "by_label": "the bound on the mistakes in the course of $L$ labels",
        "by_sample": "the bound on the mistakes over that stream",
    },
)

updates = claim.apply(enough_updates, n="U", rate="c/(2*d)")
patience = claim.apply(enough_patience, by=[updates])
labelled = claim.apply(per_label, chance="delta/4", by=[updates, patience])
invariant = claim.apply(dkm_invariant, by=[patience])
streamed = claim.apply(
    per_sample,
    M="64*U",
    n="samples_needed",
    T="samples_needed - 1",
    chance="delta",
    by=[updates, patience, invariant],
)
claim.qed(by=[labelled, patience, streamed, claim.apply(theorem_3, by=[invariant])])

MOST_RUNS = 200  # each has thousands of labels


def mistakes_in(rng: Generator, runs: int, d: int, R: int, budget: Budget) -> Iterator[float]:
    """A run that ends early, at the least error that floats resolve, counts as having too many."""
    for [outcome], _ in repeat(DKM, rng, min(runs, MOST_RUNS), d, budget, patience=R):
        yield math.inf if outcome.reached else outcome.mistakes


def over_the_stream(
    rng: Generator, runs: int, d: int, R: int, samples_needed: float, by_sample: float
) -> Iterator[bool]:
    budget = Budget(samples=math.floor(samples_needed))
    return (mistakes >= by_sample for mistakes in mistakes_in(rng, runs, d, R, budget))


def over_the_labels(rng: Generator, runs: int, d: int, R: int, L: int, by_label: float) -> Iterator[bool]:
    return (mistakes >= by_label for mistakes in mistakes_in(rng, runs, d, R, Budget(labels=L)))


def never_learning(rng: Generator, runs: int, samples_needed: float, by_sample: float) -> np.ndarray:
    """On a circle, the first hypothesis has an error that is uniform between 0 and 1/2."""
    return rng.binomial(math.floor(samples_needed), rng.random(runs) / 2) >= by_sample


STREAMS = grid(d=[2], epsilon=[0.05], delta=[0.2])
claim.conclusion(
    "Whole streams of the shipped DKM, on which the bound allows one point in eight to be a mistake.",
    sampled("frequency <= 2*delta", trial=over_the_stream, at=STREAMS),
)
claim.conclusion(
    "A smaller $L$ and $R$, which the proof covers too. "
    "The theorem's own take the error below what floats resolve.",
    sampled(
        "frequency <= delta/2",
        trial=over_the_labels,
        at=grid(d=[3], epsilon=[0.4], delta=[0.4], L=[200], R=[28]),
    ),
    partial=True,
)
claim.false_variant(
    r"With $d \ln(1/\epsilon\delta)$ mistakes on the stream.", by_sample="d*log(1/(epsilon*delta))"
)
claim.false_variant(
    "For a learner that keeps its first hypothesis.",
    sampled("frequency <= 2*delta", trial=never_learning, at=STREAMS),
)
claim.false_variant("With one mistake for every 50 labels.", by_label="L/50")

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
from paper_checks.shared.symbols import DKM_RUN, HOW_DKM_RUNS

SPENT = "labels >= L or n_mistakes >= mistakes or samples >= samples_needed - 1"
claim = Theorem(
    "Theorem 3",
    paper(294),
    PROCESS.setting,
    hypotheses=["0 < epsilon < 1/2", "0 < delta < 1"],
    shows=f"P[ever(error > epsilon and ({SPENT}))] <= delta",
    note="The paper states its theorem with orders of growth only; the explicit counts are ours. Mistakes "
    "are counted here only until the error is reached, and the claim “Theorem 3, over the whole run” also "
    "counts the later ones. The paper's Figure 4, which lists the algorithm, omits to start the count "
    "again after a halving, and without that the theorem is false (erratum F13).",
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
claim.explain(
    HOW_DKM_RUNS + "\n\n"
    r"Choose an error $\varepsilon < 1/2$ and a chance of failure $\delta$, and give DKM the patience $R$ "
    r"defined below. Then, with probability at least $1 - \delta$, its error has fallen to $\varepsilon$ or "
    "less by the time that it has asked for $L$ labels, or made $64U$ mistakes, or seen "
    r"$64U/\varepsilon + 1$ points, whichever comes first. A mistake is any point that $v$ mislabels, "
    r"whether or not its label is asked for. Here $U$ is of order $d \log(1/(\varepsilon\delta))$, $R$ is "
    r"of order $\log(U/\delta)$, and $L$ is about $RU$. So the number of labels grows only like "
    r"$d \log(1/\varepsilon)$, up to smaller logarithmic factors.",
    idea=r"The proof follows the gap $1 - v \cdot u$, which never grows and is at least $4\varepsilon^2$ "
    r"while the error exceeds $\varepsilon$. By Lemma 8, the threshold is unlikely ever to fall below the "
    r"floor $\sin\theta/(4\sqrt d)$. As long as it does not, each update has a chance of at least $1/2$ of "
    "removing a share $1/(140d)$ of the gap (Lemma 11), so $U$ updates are very likely to bring the error "
    r"down to $\varepsilon$."
    "\n\n"
    "It remains to count what $U$ updates cost. Every $R$ labels bring an update or a halving, and while "
    r"the error exceeds $\varepsilon$ the floor allows fewer than $\log_2(2/\varepsilon)$ halvings, so $L$ "
    "labels suffice. Each mistake causes an update with chance at least $1/32$ (Lemma 10), and each point "
    r"is a mistake with chance above $\varepsilon$, so by Chernoff bounds $64U$ mistakes suffice, and so do "
    r"$64U/\varepsilon$ points. The constants give a chance of at most $\delta/4$ to each of the four ways "
    "to fail: the threshold falls too low, the updates gain too little, the mistakes run out, or the "
    "points run out."
    "\n\n"
    "Our steps bound the last three chances together, by Ville's inequality: a quantity that is never "
    "negative, and whose mean never rises, reaches 1 with a chance of at most its starting mean. The "
    "constant $1/140$ comes from the second part of Lemma 6. The proof gives away most in $U$, since a "
    "typical update gains far more than it is credited with.",
    symbols=DKM_RUN
    | {
        "U": "the number of updates that the proof needs",
        "N": "a bound on the updates and halvings together",
        "mistakes": "the number of mistakes that are allowed",
        "samples_needed": "the length of the stream that is allowed",
    },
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
    "Within the proof, the sum of its bounds on the four ways to fail.",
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

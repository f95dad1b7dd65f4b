"""Erratum F1: Figure 4 never restarts the count of correct labels, and Lemma 8 needs it to."""

from halfspaces.audit import Claim, paper, sampled
from paper_checks import lemma_8
from paper_checks.shared.symbols import only

claim = Claim(
    "Lemma 8 for Figure 4 as printed",
    paper(292),
    r"If $s$ halves whenever the last $R$ labels were correct, then with probability at least "
    r"$1 - L(3/4)^R$: $s \ge \sin\theta/(4\sqrt d)$ at all of the first $L$ labels.",
    constants=lemma_8.claim.constants,
)
claim.explain(
    "DKM, the paper's active learner, asks for a label only within a threshold $s$ of the boundary of its "
    "hypothesis $v$, and halves $s$ after $R$ correct labels in a row. The paper's Figure 4, which lists "
    "the algorithm, never starts that count again after a halving. Lemma 8 says that $s$ is unlikely ever "
    "to be much too small for the present angle to the target. For Figure 4 read literally, as below, that "
    "is false.",
    symbols=only("d u v theta s R L"),
)

claim.conclusion(
    "Whole runs of DKM without the restart.",
    sampled(lemma_8.BOUND, trial=lemma_8.falls_too_low, at=lemma_8.LONG_RUN, restart=False),
)
claim.erratum(
    "F1",
    printed="Figure 4 halves $s$ whenever the predictions were correct on the last $R$ labels.",
    fails="Read literally, the paper's Figure 4 halves $s$ again at every correct label after the first "
    r"$R$ in a row, and a few of those take $s$ below $\sin\theta/(4\sqrt d)$. The proof, at the paper's "
    "equation (8), assumes that all $R$ labels were asked for at one threshold.",
    repair="Restart the count of correct labels after each halving.",
    repaired="lemma-8",
    effect="None for the algorithm that the proof analyses. For Figure 4 read literally, Theorem 3 fails "
    "too, when its allowed chance of failure is very small (erratum F13). An implementation should restart "
    "the count.",
)

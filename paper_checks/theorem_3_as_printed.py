"""Erratum F11: the count of labels in Theorem 3's proof leaves out the last, unfinished run."""

import math

from numpy.random import Generator

from halfspaces.audit import Claim, grid, paper
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.runs import after_answers
from paper_checks.shared.symbols import only

claim = Claim(
    "The proof of Theorem 3 as printed",
    paper(295),
    r"After $L$ labels and $U$ updates, $L \le R(U + \log_2(1/s_L))$.",
    parameters={"d": 2, "R": 16, "L": "R - 1"},
    domain=["2 <= d <= 1000", "1 <= L <= 1000", "R >= 1", "d + L + R == floor(d) + floor(L) + floor(R)"],
)
claim.explain(
    "The proof of Theorem 3 counts the labels of DKM, the paper's active learner. Every $R$ labels bring "
    r"either an update or a halving of its threshold, which starts at $1/\sqrt d$. From this the paper "
    "concludes the bound below, which can be slightly too small in two or three dimensions.",
    symbols=only("d")
    | {
        "L": "the number of labels asked for",
        "U": "the number of updates made",
        "R": "DKM's patience: the number of correct labels in a row after which it halves its threshold",
        "s_L": "the threshold after $L$ labels; DKM asks for labels only within this distance of its "
        "boundary",
        "delta": "the chance of failure that Theorem 3 allows",
    },
)


def printed_bound(rng: Generator, d: int, R: int, L: int) -> float:
    """For the shipped DKM when all L labels are correct, so that U = 0."""
    return R * -math.log2(after_answers(DKM(d, rng, R), (False,) * L).band)


claim.quantity(
    "A run of $R - 1$ correct labels.",
    "value <= bound",
    at=grid(d=[2, 3, 4], R=[16]),
    value="L",
    bound=printed_bound,
)
claim.erratum(
    "F11",
    printed=r"In total, $L \le R(U + \log_2(1/s_L))$. Also, the proof's last sentence says that the "
    r"algorithm succeeds “with probability at most $1 - \delta$”.",
    fails="The paper's count of labels leaves out the last few, up to $R - 1$ of them, which bring neither "
    "an update nor a halving. This matters only for $d < 4$. From there on, the first threshold "
    r"$1/\sqrt d$ is small enough to count as one spare halving.",
    repair="Add $R$ to the bound. The “at most” is a misprint for “at least”.",
    repaired="theorem-3",
    effect="None. The order of $L$ is the same.",
)

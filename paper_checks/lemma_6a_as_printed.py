"""Erratum F9: the last step in the proof of Lemma 6 needs an acute angle, though the lemma does not."""

from halfspaces.audit import Claim, inequality, paper
from paper_checks.shared.symbols import only

claim = Claim(
    "The proof of Lemma 6 as printed",
    paper(290),
    r"For any unit $v$, the factor $1 - (1 + v \cdot u)/(50d)$ that the proof reaches is at most "
    r"$1 - 1/(50d)$.",
)
claim.explain(
    "The first part of Lemma 6 says that, with probability at least $1/3$, an update multiplies the gap "
    r"$1 - v \cdot u$ by at most $1 - 1/(50d)$. The paper's proof arrives at a different factor, and stops "
    "there. It thus relies on the comparison below, which is false when the angle between $v$ and $u$ is "
    "obtuse.",
    symbols=only("d u v theta"),
)

claim.conclusion(
    "The two factors.", inequality("1 - (1 + vu)/(50*d) <= 1 - 1/(50*d)", "d == 10", "-1 < vu < 1")
)
claim.erratum(
    "F9",
    printed=r"Lemma 6 is stated for any $v$, and its proof ends at the factor $1 - (1 + v \cdot u)/(50d)$.",
    fails=r"The paper's proof multiplies the gap $1 - v \cdot u$ by $1 - (1 + v \cdot u)/(50d)$. At an "
    r"obtuse angle $v \cdot u < 0$, so that is weaker than the lemma's factor $1 - 1/(50d)$.",
    repair=r"For obtuse $\theta$, compare $\theta^2$ with $1 - v \cdot u$ directly, and not through "
    r"$\sin^2\theta$.",
    repaired="lemma-6a",
    effect="None. The lemma is true at every angle, and is used only at acute ones.",
)

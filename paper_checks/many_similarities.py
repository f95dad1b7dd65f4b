"""A good combination hidden among J similarities costs no more landmarks, and only ln J in the labels."""

from halfspaces.audit import Theorem, computed, grid, sampled, slides
from paper_checks import similarity_guarantee
from paper_checks.shared.good_similarity import (
    CHOICE,
    CONSTANTS,
    GOOD,
    LEARNS,
    LEAST_M,
    LEAST_N,
    MIXTURE,
    REQUEST,
    TUNED,
    closed_form,
)
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, RUNNABLE, STRICT, fails, forced_mistakes, one_run

claim = Theorem(
    "Many similarities",
    slides(4),
    WINNOW.setting + MIXTURE + GOOD + TUNED,
    hypotheses=[*REQUEST, f"n >= {LEAST_N}", f"m >= {LEAST_M}"],
    shows=LEARNS,
    note=r"An unknown convex combination $K$ of the $J$ similarities $F$ is $(\epsilon, \gamma, \tau)$-good. "
    r"Winnow sees all $J$ on each of $n$ unlabelled landmarks $S$, and after $m$ labels it predicts with "
    r"$H$, the sum of its scores so far. The slides write $r$ for $J$ and give the order $\log(nr)$; the "
    r"constants are derived here.",
    derived=CONSTANTS,
    parameters={**HARD, "J": 3, **TUNED.let, "n": f"ceil({LEAST_N})", "m": f"ceil({LEAST_M})"},
    domain=RUNNABLE,
)

enough = claim.apply(closed_form, **CHOICE)
claim.qed(by=[claim.apply(similarity_guarantee, **CHOICE, by=[enough])])


def mistakes(features: int, J: int, gamma: float) -> int:
    return forced_mistakes(features * J, gamma / 4)


whole_runs = sampled("frequency <= delta", trial=fails)
claim.conclusion("The shipped Winnow on three similarities, of which two are misleading.", whole_runs)
claim.quantity("The exact error of one such run.", "value <= epsilon + e", partial=True, value=one_run)
FORCED = grid(features=[2], J=[8, 256], gamma=[1])
claim.conclusion(
    r"If one feature of one similarity has the margin $\gamma/4$, the mistakes that an adversary forces on "
    "the shipped Winnow obey the bound that the proof's potential gives.",
    computed("value <= 32*log(2*features*J)/gamma**2", at=FORCED, value=mistakes),
    partial=True,
)
claim.false_variant(
    r"The mistake bound does not depend on $J$.",
    computed("value <= 32*log(2*features)/gamma**2", at=FORCED, value=mistakes),
)
claim.false_variant(
    "With 1/200 of the landmarks and of the labels.",
    sampled("frequency <= delta", trial=fails, at=STRICT),
    c_1="27/200",
    c_2="40/200",
)

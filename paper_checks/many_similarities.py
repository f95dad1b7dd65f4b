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
from paper_checks.shared.slides_symbols import IS_GOOD, WINNOW_RUN
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, RUNNABLE, STRICT, fails, forced_mistakes, one_run

claim = Theorem(
    "Many similarities",
    slides(4),
    WINNOW.setting + MIXTURE + GOOD + TUNED,
    hypotheses=[*REQUEST, f"n >= {LEAST_N}", f"m >= {LEAST_M}"],
    shows=LEARNS,
    note=r"The slides write “r” for $J$, and have the logarithm of $nJ$ where we have that of $J/\tau$. "
    r"They ask for an $(\varepsilon, \gamma)$-good average, which we read as "
    r"$(\varepsilon, \gamma, \tau)$-good. The constants 27 and 40 are ours.",
    derived=CONSTANTS,
    parameters={**HARD, "J": 3, **TUNED.let, "n": f"ceil({LEAST_N})", "m": f"ceil({LEAST_M})"},
    domain=RUNNABLE,
)
claim.explain(
    IS_GOOD + "Suppose that some unknown weighted average $K$ of $J$ known similarities is good. Draw $n$ "
    "unlabelled points, the landmarks, describe every point by all its $nJ$ similarities to them, and run "
    "Winnow, a linear learner with multiplicative updates, once over $m$ new labelled points, with the "
    r"rate $a\gamma/5$ and the threshold $\gamma/2 - 3a\gamma/10$. If $n$ and $m$ meet the last two "
    r"hypotheses then, with a chance of at least $1 - \delta$ over both samples, the average of Winnow's "
    r"weights mislabels at most the share $\varepsilon + e$ of all points. The number of landmarks does not "
    r"depend on $J$, and the number of labels grows only like $\ln J$.",
    idea="Take the good weights on the landmarks for $K$, and split each among the $J$ similarities in the "
    r"proportions $\alpha$. The new weights give the same scores and have the same $L_1$ norm, so the same "
    r"landmarks suffice. Winnow competes with them without knowing $\alpha$, and having $J$ times as many "
    r"features adds only $\ln J$ to the logarithm in its bound. The claim `similarity-guarantee` proves "
    "this, and here we fix its five free numbers and check its two conditions on $n$ and $m$.",
    symbols=WINNOW_RUN,
)

enough = claim.apply(closed_form, **CHOICE)
claim.qed(by=[claim.apply(similarity_guarantee, **CHOICE, by=[enough])])


def mistakes(features: int, J: int, gamma: float) -> int:
    return forced_mistakes(features * J, gamma / 4)


whole_runs = sampled("frequency <= delta", trial=fails)
claim.conclusion("The shipped Winnow on three similarities, of which two are misleading.", whole_runs)
claim.quantity(
    "The error of one run of Winnow at the proved sizes, on a test problem.",
    "value <= epsilon + e",
    partial=True,
    value=one_run,
)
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

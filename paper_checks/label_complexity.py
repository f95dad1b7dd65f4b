"""The similarity guarantee in closed form, with the slides' rates for the landmarks and the labels."""

from halfspaces.audit import Setting, Theorem, computed, grid, sampled, slides
from paper_checks import similarity_guarantee
from paper_checks.shared.good_similarity import (
    CHOICE,
    CONSTANTS,
    GOOD,
    LEARNS,
    LEAST_M,
    LEAST_N,
    REQUEST,
    TUNED,
    closed_form,
)
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, PLANNED, RUNNABLE, STRICT, fails, forced_mistakes, one_run

ONE_SIMILARITY = Setting(
    let={"J": "1", "F": "lambda k, x, z: K(x, z)"}, given=["all(abs(K(x, z)) <= 1 for x in D for z in D)"]
)
claim = Theorem(
    "Labels needed",
    slides(4),
    WINNOW.setting + ONE_SIMILARITY + GOOD + TUNED,
    hypotheses=[*REQUEST, f"n >= {LEAST_N}", f"m >= {LEAST_M.replace('*J', '')}"],
    shows=LEARNS,
    note=r"The similarity $K$ is $(\epsilon, \gamma, \tau)$-good. Winnow sees the similarities to $n$ "
    r"unlabelled landmarks $S$, and after $m$ labels it predicts with $H$, the sum of its scores so far. For "
    r"an excess error $e \ge \epsilon$ we have $a \ge 1/2$, so these are the slides' orders up to "
    r"logarithms, with $\ln(1/\tau)$ in place of their $\ln n$. The constants are derived here.",
    derived=CONSTANTS,
    parameters={**HARD, "J": 1, **TUNED.let, "n": f"ceil({LEAST_N})", "m": f"ceil({LEAST_M})"},
    domain=[*RUNNABLE, "J == 1"],
)

enough = claim.apply(closed_form, **CHOICE)
claim.qed(by=[claim.apply(similarity_guarantee, alpha="lambda k: 1", **CHOICE, by=[enough])])


def mistakes(features: int, gamma: float) -> int:
    return forced_mistakes(features, gamma / 4)


whole_runs = sampled("frequency <= delta", trial=fails)
claim.conclusion("The shipped Winnow on an indefinite similarity that defeats plain averaging.", whole_runs)
claim.quantity("The exact error of one such run.", "value <= epsilon + e", partial=True, value=one_run)
FORCED = grid(features=[16, 512], gamma=[1])
claim.conclusion(
    r"The mistakes that an adversary forces on the shipped Winnow at $L_1$ margin $\gamma/4$ obey the bound "
    "that the proof's potential gives.",
    computed("value <= 32*log(2*features)/gamma**2", at=FORCED, value=mistakes),
    partial=True,
)
claim.conclusion(
    "The library's search does better than the closed form.",
    computed(
        "landmarks*labels <= n*m",
        at=grid(epsilon=[0, 0.2], gamma=[0.05, 2], tau=[0.1], e=[0.01], delta=[0.1]),
        landmarks=PLANNED["n"],
        labels=PLANNED["m"],
    ),
    partial=True,
)
claim.false_variant(
    "With 27 in place of 32 in the mistake bound.",
    computed("value <= 27*log(2*features)/gamma**2", at=FORCED, value=mistakes),
)
claim.false_variant(
    "With 1/200 of the landmarks and of the labels.",
    sampled("frequency <= delta", trial=fails, at=STRICT),
    c_1="27/200",
    c_2="40/200",
)

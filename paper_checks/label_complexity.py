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
from paper_checks.shared.slides_symbols import IS_GOOD, WINNOW_RUN
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import HARD, PLANNED, RUNNABLE, STRICT, fails, forced_mistakes, one_run

ONE_SIMILARITY = Setting(
    let={"J": "1", "F": "lambda k, x, z: K(x, z)"}, given=["all(abs(K(x, z)) <= 1 for x in D for z in D)"]
)
claim = Theorem(
    "Labels that suffice for Winnow",
    slides(4),
    WINNOW.setting + ONE_SIMILARITY + GOOD + TUNED,
    hypotheses=[*REQUEST, f"n >= {LEAST_N}", f"m >= {LEAST_M.replace('*J', '')}"],
    shows=LEARNS,
    note=r"The orders are the slides' up to logarithms, with $\ln(1/\tau)$ in place of their $\ln n$; the "
    "constants 27 and 40 are ours. The slides allow any good $L_1$ learner, but the proof covers only "
    "Winnow.",
    derived=CONSTANTS,
    parameters={**HARD, "J": 1, **TUNED.let, "n": f"ceil({LEAST_N})", "m": f"ceil({LEAST_M})"},
    domain=[*RUNNABLE, "J == 1"],
)
claim.explain(
    IS_GOOD
    + "Given such a similarity, draw $n$ unlabelled points, the landmarks, and describe every point by its "
    "similarities to them. Run Winnow, a linear learner with multiplicative updates, once over $m$ new "
    r"labelled points, with the rate $a\gamma/5$ and the threshold $\gamma/2 - 3a\gamma/10$. If $n$ and $m$ "
    r"meet the last two hypotheses then, with a chance of at least $1 - \delta$ over both samples, the "
    r"average of Winnow's weights mislabels at most the share $\varepsilon + e$ of all points. For "
    r"$e \ge \varepsilon$ we have $a \ge 1/2$, so this takes about $1/(\gamma^2\tau)$ landmarks and "
    r"$1/(e\gamma^2)$ labels, up to constants and logarithms.",
    idea="With enough landmarks, the signed average over the reasonable ones has nearly the loss that "
    "goodness promises. Winnow loses little more than those weights on any sequence, and its averaged "
    "weights carry that over to new points. That is the claim `similarity-guarantee`, which leaves five "
    "numbers free. Here each is fixed so that it uses up only a small part of the excess error $e$, and "
    "the rest is arithmetic that checks that claim's two conditions on $n$ and $m$. This choice is simple "
    "and not the best, so the library searches for a better one.",
    symbols=WINNOW_RUN,
)

enough = claim.apply(closed_form, **CHOICE)
claim.qed(by=[claim.apply(similarity_guarantee, alpha="lambda k: 1", **CHOICE, by=[enough])])


def mistakes(features: int, gamma: float) -> int:
    return forced_mistakes(features, gamma / 4)


whole_runs = sampled("frequency <= delta", trial=fails)
claim.conclusion("The shipped Winnow on an indefinite similarity that defeats plain averaging.", whole_runs)
claim.quantity(
    "The error of one run of Winnow at the proved sizes, on a test problem.",
    "value <= epsilon + e",
    partial=True,
    value=one_run,
)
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

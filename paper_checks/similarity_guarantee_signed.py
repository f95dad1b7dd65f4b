"""The similarity guarantee in the signed form, which is the form that a good kernel gives."""

from halfspaces.audit import Setting, Theorem, computed, grid, sampled
from halfspaces.audit.notation import Names
from paper_checks.shared.good_similarity import LEARNS, MIXTURE
from paper_checks.shared.our_runs import OURS
from paper_checks.shared.slides_symbols import WINNOW_RUN
from paper_checks.shared.weighted_guarantee import weighted_guarantee
from paper_checks.shared.winnow import WINNOW
from paper_checks.shared.winnow_runs import AFFORDABLE, FIELDS, failures, one_sided_run, planned

SIGNED = Setting(
    integers="n m",
    functions="K R",
    let={"mass": "E(R(z) for z in D)", "g": "E(R(z)*y(z)*K(x, z) for z in D)/mass"},
    given=[
        "surely(y(x)**2 == 1 and 0 <= R(x) <= 1)",
        "mass >= tau > 0",
        "gamma > 0 and E[max(0, 1 - y(x)*g/gamma)] <= epsilon",
    ],
)
UNLUCKY = "exp(-n*tau*s**2/(1 + s)**2) + (1 + s)**2*exp(-n*tau*s**2/(2 + s**2) - 1)/(n*tau*s*kappa)"
PLANNED: Names = {name: planned(field, "signed") for name, field in FIELDS.items()}

claim = Theorem(
    "The similarity guarantee in the signed form",
    OURS,
    WINNOW.setting + MIXTURE + SIGNED,
    hypotheses=[
        "r > 0 and t > 0 and s > 0 and kappa > 0 and beta > 0",
        "t + r/2 + s == gamma",
        "n >= 1 and m >= 1 and delta > 0",
        f"{UNLUCKY} <= delta/2",
        "m*(t*(epsilon + e)/(1 + beta) - gamma*epsilon - kappa)"
        " >= (log(1 + beta)*log(2*J*(1 + s)**2/tau)/r + (1 + t + r/2)*log(2/delta))/beta",
    ],
    shows=LEARNS,
    note="The signed form is not in the slides. It is the form that a kernel with a margin gives, and it "
    "does not imply theirs; see erratum F6.",
    parameters={"epsilon": 0.005, "gamma": 0.75, "tau": 0.1, "e": 0.2, "delta": 0.5, "J": 1, **PLANNED},
    domain=["0 < gamma <= 1", "tau > 0", "0 <= epsilon <= 1 - 2*tau", *AFFORDABLE],
)
claim.explain(
    "In the signed form, a point's score is the mean, over a set of reasonable points, of its similarity "
    r"to each times that point's label; the set has a mass of at least $\tau$ in all, and may lie wholly in "
    r"one class. The first hypotheses say that a point's label times its score reaches $\gamma$, but for a "
    r"mean shortfall of at most $\varepsilon\gamma$, and that $K$ is an unknown weighted average of $J$ "
    "known similarities."
    "\n\n"
    "Draw $n$ unlabelled points, the landmarks, describe every point by its $nJ$ similarities to them, and "
    "run Winnow, a linear learner with multiplicative updates, once over $m$ new labelled points. Then, "
    r"with a chance of at least $1 - \delta$ over both samples, the average of Winnow's weights mislabels "
    r"at most the share $\varepsilon + e$ of all points. The remaining hypotheses say how large $n$ and $m$ "
    r"must be, in terms of five numbers $r$, $t$, $s$, $\kappa$ and $\beta$ that we may choose.",
    idea="The signed average over the reasonable landmarks estimates the score $g$, so with enough "
    "landmarks some weights on them have nearly the loss of $g$. Winnow loses little more than those "
    "weights on any sequence, and its averaged weights carry that over to new points. This argument is a "
    "lemma about any weighting of the landmarks, which `similarity-guarantee` also uses. Here the "
    r"weighting ignores the classes, and only thins the reasonable set to the mass $\tau$. The lemma then "
    r"applies with $2\gamma$ for $\gamma$ and $\tau/2$ for $\tau$.",
    symbols=WINNOW_RUN
    | {
        "g": "the score of $x$: the mean, over the reasonable points $z$, of the label of $z$ times "
        "$K(x, z)$",
        "mass": "the share of all points that are reasonable",
        "tau": "a lower bound on the share of all points that are reasonable, whatever their class",
    },
)

# Thin the reasonable set to the mass τ, whatever its classes. The lemma's score is then 2g.
claim.let(share="tau/mass", v="share*R(z)")
kept = claim.have("0 < share <= 1 and share*mass == tau")
with claim.suppose("z in D"):
    point = claim.have("y(z)**2 == 1 and 0 <= R(z) <= 1")
    weight = claim.have("0 <= v <= 1", by=[point, kept])
total = claim.average("E(v for z in D) == share*mass")
signed = claim.average("E(v*y(z)*K(x, z) for z in D) == share*E(R(z)*y(z)*K(x, z) for z in D)")
score = claim.have("E(v*y(z)*K(x, z) for z in D) == tau/2*(2*g)", by=[signed])
loss = claim.average("E[max(0, 1 - y(x)*(2*g)/(2*gamma))] == E[max(0, 1 - y(x)*g/gamma)]")
learns = claim.apply(
    weighted_guarantee,
    v="lambda z: v",
    g="lambda x: 2*g",
    gamma="2*gamma",
    tau="tau/2",
    by=[weight, total, kept, score, loss],
)
claim.qed(by=[learns])

fails = failures(one_sided_run)
claim.conclusion(
    "The shipped Winnow at the library's sizes, when only the positive landmarks carry any information.",
    sampled("frequency <= delta", trial=fails),
)
claim.quantity(
    "The error of one run of Winnow at the proved sizes, on a test problem.",
    "value <= epsilon + e",
    partial=True,
    value=one_sided_run,
)
REQUESTS = grid(epsilon=[0, 0.2], gamma=[0.05, 1], tau=[0.1, 1], e=[0.01], delta=[1e-9, 0.1])
claim.conclusion(
    "The library's sizes and parameters for the signed form meet the hypotheses.",
    computed(" and ".join(claim.hypotheses), at=REQUESTS),
    partial=True,
)
too_few = {
    "landmarks": PLANNED["n"],
    "labels": PLANNED["m"],
    "n": "ceil(landmarks/100)",
    "m": "ceil(labels/100)",
}
claim.false_variant(
    "With a hundredth of the landmarks and of the labels.",
    sampled("frequency <= delta", trial=fails, at=[{"gamma": 0.5, "e": 0.1, "delta": 0.1}], **too_few),
)

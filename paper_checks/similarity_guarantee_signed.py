"""The similarity guarantee in the signed form, which is the form that a good kernel gives."""

from halfspaces.audit import Setting, Theorem, computed, grid, sampled
from halfspaces.audit.notation import Names
from paper_checks.shared.good_similarity import LEARNS, MIXTURE
from paper_checks.shared.our_runs import OURS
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
    note=r"The similarity $K$ is $(\epsilon, \gamma, \tau)$-good in the signed form: the reasonable set has "
    r"the mass $\tau$ in all, and may favour one class or lie wholly in it. The learner and the other names "
    r"are those of “The similarity guarantee”, and so are the sizes, with $2\gamma$ for $\gamma$ and "
    r"$\tau/2$ for $\tau$.",
    parameters={"epsilon": 0.005, "gamma": 0.75, "tau": 0.1, "e": 0.2, "delta": 0.5, "J": 1, **PLANNED},
    domain=["0 < gamma <= 1", "tau > 0", "0 <= epsilon <= 1 - 2*tau", *AFFORDABLE],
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
claim.quantity("The exact error of one such run.", "value <= epsilon + e", partial=True, value=one_sided_run)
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

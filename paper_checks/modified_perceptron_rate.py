"""A much sharper bound than Theorem 7 on the modified perceptron's mistakes, in every dimension."""

from halfspaces.audit import Setting, Theorem, axioms, computed, facts, grid, sampled
from halfspaces.geometry import wedge
from halfspaces.geometry.chain import closed_form, law
from halfspaces.geometry.chain.statements import MeanGain
from paper_checks.shared.our_runs import OURS, TESTABLE
from paper_checks.shared.processes import MODIFIED_PERCEPTRON, modified_perceptron_invariant
from paper_checks.shared.symbols import SPHERE
from paper_checks.theorem_7 import best_rate, reached

claim = Theorem(
    "The modified perceptron's rate",
    OURS,
    MODIFIED_PERCEPTRON.setting + Setting(given=["0 < epsilon < 1/2"]),
    shows="P[ever(mistakes >= M and error > epsilon)] <= (1 - rate/d)**M/(1 - cos(pi*epsilon))",
    note=r"The best constant for the mean gain of one update is $4/\pi$, where the paper's Theorem 7 has "
    "$1/150$.",
    derived={"rate": repr(closed_form.SHRINK)},
    for_quantity=[wedge.ACUTE],
    parameters={"d": 2, "theta": "pi/2"},
    domain=wedge.DOMAIN,
)
claim.explain(
    "The modified perceptron starts from its first point times that point's label, and at each mistake it "
    "reflects its hypothesis in the plane normal to the point. Let the points be uniform on the sphere in "
    r"any dimension $d \ge 2$, and let every label be true. Then the chance that the error still exceeds "
    r"$\varepsilon$ after $M$ mistakes is at most $(1 - 1.2732/d)^M/(1 - \cos\pi\varepsilon)$. So the bound "
    r"becomes small after about $1.57\,d \ln(1/\varepsilon)$ mistakes.",
    idea=r"The proof follows $1 - \cos\theta$, which starts at no more than 1 and never rises. The paper "
    "counts only those mistakes at which the point is far from both boundaries, whereas we average the "
    "gain of a reflection over all mistakes. In the plane of $u$ and $v$, a mistake has a radius $r$ whose "
    "mean square is $2/d$, and lies a uniform share $t$ of the way from one boundary to the other. Its "
    r"reflection removes at least the share $r^2 \sin\pi t$ of $1 - \cos\theta$, which is $4/(\pi d)$ in "
    r"the mean. So $1 - \cos\theta$, divided by $1 - 1.2732/d$ for each mistake, has a mean that never "
    "rises, and Ville's inequality, which is Markov's inequality for a whole run, gives the bound."
    "\n\n"
    "The mean gain is not proved in Coq. It is reduced on paper to one integral, which a program bounds by "
    "interval arithmetic, and the proof trusts both steps.",
    symbols=SPHERE
    | {
        "M": "any number of mistakes",
        "mistakes": "the number of mistakes so far, each of which brings an update",
    },
)

claim.let(rho="1 - rate/d", scale="rho**(M - mistakes - 1)/(1 - cos(pi*epsilon))")
claim.let(Phi="(1 - u@v)*rho**(M - mistakes)/(1 - cos(pi*epsilon))")
invariant = claim.apply(modified_perceptron_invariant)
signs = claim.have("0 < rho < 1 and 0 < pi*epsilon < pi and cos(pi*epsilon) < 1")
claim.keep(signs)
with claim.suppose("reachable"):
    state = claim.have("v in sphere(d) and 0 <= u@v <= 1 and scale > 0 and Phi >= 0", by=[invariant])
    claim.keep(state)
    gain = claim.apply(MeanGain(claim["rate"]))
    chance = claim.apply(axioms.random_hyperplane, a="v", b="u")
    enough = claim.have("E[[wrong]*(u@v_new - u@v)] >= (1 - rho)*(1 - u@v)*P[wrong]", by=[gain, chance])
    power = claim.apply(facts.next_power, a="rho", n="M - mistakes - 1")
    step = claim.average(
        "E[next(Phi)] == Phi + scale*((1 - rho)*(1 - u@v)*P[wrong] - E[[wrong]*(u@v_new - u@v)])", by=[power]
    )
    drift = claim.have("E[next(Phi)] <= Phi", by=[step, enough])
    with claim.suppose("mistakes >= M", "error > epsilon"):
        far = claim.have("pi*epsilon < theta and u@v < cos(pi*epsilon)")
        large = claim.have("rho**(M - mistakes) >= 1 and Phi >= 1", by=[far])
ville = claim.apply(
    axioms.ville,
    **{"Phi": "Phi", "bad": "mistakes >= M and error > epsilon", "safe": "False", "escape": "False"},
    I=True,
    by=[state, drift, large],
)
claim.qed(by=[state, ville, claim.average("E[first(Phi)] <= (1 - rate/d)**M/(1 - cos(pi*epsilon))")])


def needed(d: int, epsilon: float, delta: float) -> float:
    return law.mistake_quantiles(d, epsilon, 1 - delta)[0]


ENOUGH = "ceil(log(delta*(1 - cos(pi*epsilon)))/log1p(-rate/d))"
claim.conclusion(
    "Whole runs of the shipped modified perceptron.",
    sampled(
        "frequency >= 1 - delta", trial=reached, at=grid(d=[3, 10], epsilon=[0.01]), M=ENOUGH, delta=TESTABLE
    ),
)
claim.conclusion(
    "The exact quantile of the mistakes.",
    computed("value <= M", at=grid(d=[2, 10], epsilon=[1e-6], delta=[0.1]), value=needed, M=ENOUGH),
)
claim.quantity(
    r"The mean share of $1 - v \cdot u$ that one update removes.",
    "value >= rate/d",
    at=wedge.GRID,
    partial=True,
    value=wedge.mean_shrink,
)
claim.sharp("rate", "the mean of 1 − v·u shrinks by 1 − rate/d", best=best_rate, at=wedge.GRID)
claim.false_variant("With $7/4$ as the rate.", rate="7/4")

"""With a fixed schedule, DKM needs about (d/ζ²) log(1/ε) labels under Massart noise, where ζ = 1 − 2η."""

from collections.abc import Iterator

from numpy.random import Generator

from halfspaces.audit import Lemma, Setting, Theorem, axioms, computed, facts, grid, sampled
from halfspaces.learners.dkm_scheduled import ScheduledDKM
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from paper_checks.shared.our_runs import NEVER, OURS
from paper_checks.shared.our_words import NOISE_CLAIMS, OUR_RUN
from paper_checks.shared.scheduled import SCHEDULED, states, under_the_ceiling

BOUND = "(1 + 7*K**2*d*H)*exp(-0.8*(d - 1)*(K - 1))"
ENOUGH = "1 + 2*log(540*d*Lambda/delta)/(d - 1)"

lemma = every_chance = Lemma(
    "the lemma that every chance of failure is reached",
    hypotheses=["d >= 2", "K >= 1", "Lambda >= 2.77", "H <= 1.1*Lambda*K", "delta > 0", f"K >= {ENOUGH}"],
    shows=f"{BOUND} <= delta",
)
lemma.let(y="(d - 1)*(K - 1)", e="exp((K - 1)/10)")
linear = lemma.have("K <= 4.066*e", by=[lemma.apply(axioms.exponential, a="(K - 1)/10 - 0.9", b="0.9")])
cube = [lemma.apply(axioms.exponential, a=f"{k}*(K - 1)/10", b="(K - 1)/10") for k in (1, 2)]
cubic = lemma.have("K**3 <= 67.3*e**3 and e**3 == exp(3*(K - 1)/10) <= exp(0.3*y)", by=[linear, *cube])
factor = lemma.have("K**3*d*Lambda >= 5 and 1 + 7*K**2*d*H <= 8*d*Lambda*K**3")
factor = lemma.have("1 + 7*K**2*d*H <= 540*d*Lambda*exp(0.3*y)", by=[factor, cubic])
large = lemma.have("y/2 >= log(540*d*Lambda/delta) and 540*d*Lambda <= delta*exp(y/2)")
sums = [
    lemma.apply(axioms.exponential, a="0.3*y", b="y/2"),
    lemma.apply(axioms.exponential, a="0.8*y", b="-0.8*(d - 1)*(K - 1)"),
]
lemma.qed(by=[lemma.have("1 + 7*K**2*d*H <= delta*exp(0.8*y)", by=[factor, large, sums[0]]), sums[1]])

lemma = enough_halvings = Lemma(
    "the lemma on the number of halvings",
    Setting(let={"Lambda": "log(32/(zeta**2*gap))", "H": "ceil((Lambda + 2*log(K))/log(4))"}),
    hypotheses=["K >= 1", "0 < zeta <= 1", "0 < gap <= 2"],
    shows="Lambda >= 2.77 and 0 <= H <= 1.1*Lambda*K and 4**H*gap >= 32*K**2/zeta**2",
)
logs = lemma.have(
    "32/(zeta**2*gap) >= 16 and Lambda >= log(16) and 0 <= log(K) <= K - 1",
    by=[lemma.apply(facts.log_tangent, a="K")],
)
sums = [lemma.apply(axioms.exponential, a=a, b="log(K)") for a in ("Lambda", "Lambda + log(K)")]
power = lemma.have("4**H >= exp(Lambda + log(K) + log(K)) == 32/(zeta**2*gap)*K**2", by=sums)
lemma.qed(by=[logs, power, lemma.have("Lambda >= 2.77 and Lambda*(K - 1) >= 2.77*(K - 1)", by=[logs])])

claim = Theorem(
    "Scheduled DKM under Massart noise",
    OURS,
    SCHEDULED.setting + Setting(given=["all(0 <= flips(x) <= eta for x in sphere(d))"]),
    hypotheses=["0 <= eta < 1/2", "0 < epsilon < 1/2", "0 < delta < 1", "K >= 1"],
    shows=f"P[ever(labels == 1 + H*N and error > epsilon)] <= {BOUND}"
    f" and implies(K >= {ENOUGH}, {BOUND} <= delta)",
    note="The idea of a fixed schedule and this rate are Yan and Zhang's (2017). Our claim has explicit "
    "constants and keeps DKM's own band and first step; we do not claim that it improves on theirs. "
    + NOISE_CLAIMS,
    derived={
        "zeta": "1 - 2*eta",
        "N": "ceil(96*K**2*d/zeta**2)",
        "Lambda": "log(32/(zeta**2*(1 - cos(pi*epsilon))))",
        "H": "ceil((Lambda + 2*log(K))/log(4))",
    },
)
claim.explain(
    "Scheduled DKM asks for the labels of the points in a band around its boundary and reflects its "
    "hypothesis when a label disagrees with it, as DKM does, but it halves the band after every $N$ "
    "labels, whatever they say. Let the points be uniform on the sphere in any dimension, and let each "
    r"point have its own chance, at most $\eta < 1/2$, that its label is flipped; this is Massart noise. "
    r"Then the chance that the error exceeds $\varepsilon$ after exactly $1 + HN$ labels is at most a bound "
    r"that, apart from its first factor, falls exponentially in $(d - 1)(K - 1)$, where $K \ge 1$ is ours "
    r"to choose. The second part of the conclusion gives a $K$ that brings this bound down to any $\delta$. "
    r"The number of labels is of the order $K^2 (d/\zeta^2) \log(K/(\zeta\varepsilon))$, where "
    r"$\zeta = 1 - 2\eta$.",
    idea="Measure the distance from $v$ to $u$ in units of the band's half-width, so that a halving "
    r"doubles it. Even the worst noise leaves a helpful update the chance $1 - \eta$, and gives a harmful "
    r"one only $\eta$. Pairing each point of the band with a mirror image then shows that a label pulls the "
    r"distance down in the mean, whenever it exceeds $r = 4\sqrt{d}/\zeta$."
    "\n\n"
    "Now let a ceiling fall from $2Kr$ to $Kr$ during each period of $N$ labels, so that a halving doubles "
    "both the distance and the ceiling. The period is so long that the ceiling falls more slowly than the "
    "labels pull. Ville's inequality, which is Markov's inequality for a whole run, is applied to an "
    "exponential of the distance less the ceiling; it bounds the chance of ending above the ceiling, and "
    r"below it the error after $H$ halvings is at most $\varepsilon$. The proof trusts no computation, but "
    "its period is far longer than simulated runs need.",
    symbols=OUR_RUN
    | {
        "K": "a free factor of safety: a larger one costs more labels and makes failure rarer",
        "flips": "the chance that the label of a given point is flipped, which also applies to the first "
        "label",
        "eta": "the largest chance of a flip that any point may have",
        "zeta": "how much more likely a label is to be true than flipped, at the least",
        "N": "the period: the number of labels from one halving of the band to the next",
        "H": "the number of periods",
        "Lambda": r"a logarithm that sets the number of periods, and grows like $2\ln(1/(\zeta\varepsilon))$",
    },
)
noise = claim.have("0 < zeta <= 1 and 0 < pi*epsilon < pi and 0 < 1 - cos(pi*epsilon) <= 2")
claim.keep(noise)
halvings = claim.apply(enough_halvings, gap="1 - cos(pi*epsilon)")
with claim.suppose("0 < c <= 1", "n < 96*K**2*d/c**2 + 1", "h >= 0", "b > 0"):
    factor = claim.have("0.07*c**2*n <= 7*K**2*d and b + 0.07*c**2*b*h*n <= (1 + 7*K**2*d*h)*b")
factor = claim.apply(factor, c="zeta", n="N", h="H", b="exp(-0.8*(d - 1)*(K - 1))", by=[halvings])
known = claim.apply(states)
run = claim.apply(under_the_ceiling, by=[halvings, known])
with claim.suppose(f"K >= {ENOUGH}"):
    reached = claim.apply(every_chance, by=[halvings])
claim.qed(by=[known, run, factor, reached])


def too_late(
    rng: Generator, runs: int, d: int, eta: float, one_sided: bool, N: int, H: int, epsilon: float
) -> Iterator[bool]:
    """Each run takes tens of thousands of labels, so there are fewer than usual."""
    budget = Budget(1 + H * N)
    for _ in range(max(30, runs // 30)):
        noise = Noise(eta, one_sided=one_sided)
        [end], _ = run_trial(ScheduledDKM(d, rng, N), rng, [NEVER], budget=budget, noise=noise)
        yield end.error > epsilon


RUNS = grid(d=[20], eta=[0.1], K=[1.6], epsilon=[0.001], delta=[0.5], one_sided=[False, True])
claim.conclusion(
    "Whole runs of the shipped learner, with flips everywhere, and only where they pull $v$ one way.",
    sampled(f"frequency <= {BOUND}", trial=too_late, at=RUNS),
)
claim.conclusion(
    r"The bound at the $K$ of the second part.",
    computed(
        f"{BOUND} <= delta",
        at=grid(d=[2, 10, 10**4], eta=[0, 0.499], epsilon=[0.4, 1e-6], delta=[0.9, 1e-30]),
        K=ENOUGH,
    ),
    partial=True,
)
claim.false_variant("With a period of $d$ labels.", N="d")
claim.false_variant("With a single period.", H="1")

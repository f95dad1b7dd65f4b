"""What the similarity guarantee and its corollaries say, and the arithmetic of its closed form."""

from halfspaces.audit import Lemma, Setting, axioms, facts
from halfspaces.audit.notation import Names
from paper_checks.shared.shortfall import SAMPLES

#: K is (ε, γ, τ)-good, in the slides' form. R(z) is the chance that z is reasonable.
GOOD = Setting(
    integers="n m",
    functions="K R",
    let={
        "mass": "lambda b: E(R(z)*[y(z) == b] for z in D)",
        "mean": "lambda b: E(R(z)*[y(z) == b]*K(x, z) for z in D)/mass(b)",
        "g": "mean(1) - mean(-1)",
    },
    given=[
        "surely(y(x)**2 == 1 and 0 <= R(x) <= 1)",
        "min(mass(1), mass(-1)) >= tau > 0",
        "gamma > 0 and E[max(0, 1 - y(x)*g/gamma)] <= epsilon",
    ],
)
#: K is a convex combination of J similarities.
MIXTURE = Setting(
    functions="alpha",
    given=[
        "J >= 1",
        "all(abs(F(k, x, z)) <= 1 for x in D for z in D for k in range(J))",
        "all(0 <= alpha(k) <= 1 for k in range(J)) and sum(alpha(k) for k in range(J)) == 1",
        "all(K(x, z) == sum(alpha(k)*F(k, x, z) for k in range(J)) for x in D for z in D)",
    ],
)
LEARNS = f"E(P[ever(T == m and error > epsilon + e)] {SAMPLES}) <= delta"
UNLUCKY = "exp(-2*n*tau*s**2/(1 + s)**2) + (1 + s)**2*exp(-2*n*tau*s**2/(2 + s**2) - 1)/(2*n*tau*s*kappa)"
LANDMARKS = f"{UNLUCKY} <= delta/2"
LABELS = (
    "m*(t*(epsilon + e)/(1 + beta) - gamma*epsilon/2 - kappa)"
    " >= (log(1 + beta)*log(J*(1 + s)**2/tau)/r + (1 + t + r/2)*log(2/delta))/beta"
)
SIZES = [
    "r > 0 and t > 0 and s > 0 and kappa > 0 and beta > 0",
    "t + r/2 + s == gamma/2",
    "n >= 1 and m >= 1 and delta > 0",
    LANDMARKS,
    LABELS,
]

# The closed form. Its parameters are in proportion to a, the excess error's share of the whole.
TUNED = Setting(let={"a": "e/(epsilon + e)", "r": "a*gamma/5", "t": "gamma/2 - 3*a*gamma/10"})
CHOICE: Names = {"s": "r", "kappa": "e*gamma/40", "beta": "a/10"}
REQUEST = ["0 < gamma <= 2 and 0 < tau <= 1/2 and 0 < delta < 1", "0 <= epsilon < epsilon + e <= 1"]
LEAST_N = "c_1*log(6/(delta*(epsilon + e)))/(a**2*gamma**2*tau)"
LEAST_M = "c_2*(log(2*J/tau) + gamma*(2 + gamma)*log(2/delta))/(a*e*gamma**2)"
CONSTANTS = {"c_1": "27", "c_2": "40"}

lemma = enough_landmarks = Lemma(
    "the closed form for the landmarks",
    hypotheses=[
        *("0 < s <= 2/5", "tau > 0", "0 < delta < 1", "0 < level <= 1", "kappa == s*level/8"),
        "n*tau*s**2 >= 27/25*log(6/(delta*level))",
    ],
    shows=f"n*tau*s**2 >= 1 and {LANDMARKS}",
)
lemma.let(L="log(6/(delta*level))", X="n*tau*s**2", tail="exp(-2*n*tau*s**2/(2 + s**2) - 1)")
lemma.keep(lemma.have("6/(delta*level) >= 6 and L >= log(6) and X >= 1.9"))
small = lemma.have("exp(-L) == delta*level/6", by=[lemma.apply(axioms.exponential, a="L", b="-L")])
with lemma.suppose("0 < d <= 2.16"):
    exponent = lemma.have("-2*n*tau*s**2/d <= -L")
    decay = lemma.have("exp(-2*n*tau*s**2/d) <= delta*level/6", by=[exponent, small])
light = lemma.apply(decay, d="(1 + s)**2")
split = lemma.apply(axioms.exponential, a="-2*n*tau*s**2/(2 + s**2) - 1", b=1)
tail = lemma.have("tail <= delta*level/16", by=[split, lemma.apply(decay, d="2 + s**2")])
with lemma.suppose("0 < b <= delta*level/16", "c >= 1.9*level/4"):
    share = lemma.have("(1 + s)**2*b/c <= delta/3")
short = lemma.apply(share, b="tail", c="2*n*tau*s*kappa", by=[tail])
lemma.qed(by=[light, short, lemma.have("delta*level <= delta")])

lemma = closed_form = Lemma(
    "the closed form of the similarity guarantee",
    Setting(integers="n m", let=CONSTANTS),
    hypotheses=[
        *(*REQUEST, "J >= 1", "a*(epsilon + e) == e", f"n >= {LEAST_N}", f"m >= {LEAST_M}"),
        "r == a*gamma/5 and t == gamma/2 - 3*a*gamma/10",
        " and ".join(f"{name} == {value}" for name, value in CHOICE.items()),
    ],
    shows=f"r > 0 and t > 0 and n >= 1 and m >= 1 and {LANDMARKS} and {LABELS}",
)
lemma.let(gain="t*(epsilon + e)/(1 + beta) - gamma*epsilon/2 - kappa", spread="log(J*(1 + s)**2/tau)")
sizes = lemma.have("0 < a <= 1 and 0 < s <= 2/5 and r > 0 and t > 0 and beta > 0")
lemma.keep(sizes)
scaled = lemma.have("n*tau*s**2 >= 27/25*log(6/(delta*(epsilon + e)))")
landmarks = lemma.apply(enough_landmarks, level="epsilon + e", by=[scaled])
gain = lemma.have("gain >= gamma*e/8")
ratio = lemma.have("1 <= J*(1 + s)**2/tau <= 2*J/tau and 2/delta > 1")
logs = lemma.have("0 <= spread <= log(2*J/tau) and log(2/delta) > 0", by=[ratio])
with lemma.suppose("0 <= b <= beta", "0 <= c <= A", "B > 0"):
    regret = lemma.have("b*c/r/beta <= 5*A/(a*gamma)")
    luck = lemma.have("(1 + t + r/2)*B/beta <= 5*(2 + gamma)*B/a")
    with lemma.suppose("m >= c_2*(A + gamma*(2 + gamma)*B)/(a*e*gamma**2)", "G >= gamma*e/8"):
        paid = lemma.have("m > 0 and m*G >= m*gamma*e/8 >= 5*A/(a*gamma) + 5*(2 + gamma)*B/a")
        labels = lemma.have("m >= 1 and m*G >= (b*c/r + (1 + t + r/2)*B)/beta", by=[regret, luck, paid])
tangent = lemma.apply(facts.log_tangent, a="1 + beta")
labels = lemma.apply(
    labels,
    b="log(1 + beta)",
    c="spread",
    A="log(2*J/tau)",
    B="log(2/delta)",
    G="gain",
    by=[tangent, logs, gain],
)
lemma.qed(by=[landmarks, labels, lemma.have("n > 0", by=[landmarks])])

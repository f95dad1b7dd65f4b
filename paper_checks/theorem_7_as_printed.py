"""Erratum F2: the last step of Theorem 7's proof chooses M too small for its own argument."""

from halfspaces.audit import Claim, computed, grid, paper
from paper_checks.shared.symbols import only

claim = Claim(
    "The proof of Theorem 7 as printed",
    paper(290),
    r"At $M = 150d \log(1/(\varepsilon\delta))$, the bound $4\theta^2/\pi^2 < (1 - 1/(150d))^M/\delta$ gives "
    r"$\theta/\pi \le \varepsilon$.",
    parameters={"d": 10, "epsilon": 1e-4, "delta": 0.1},
    domain=["d >= 2", "0 < epsilon < 1", "0 < delta < 1"],
)
claim.explain(
    "Theorem 7 says that the modified perceptron, which reflects its hypothesis at each mistake, reaches "
    r"the error $\varepsilon$ within $M$ mistakes, except with probability $\delta$. Its proof bounds the "
    r"square of the angle $\theta$ after $M$ mistakes, and then chooses $M$ as below. That last step is "
    "false, although the theorem is true.",
    symbols=only("d epsilon delta")
    | {
        "M": "the number of mistakes",
        "theta": "the angle between the hypothesis and the target after $M$ mistakes; the error is "
        r"$\theta/\pi$",
    },
)

ERROR = "sqrt(exp(M*log1p(-1/(150*d))) / delta) / 2"
POINT = grid(d=[10], epsilon=[1e-4], delta=[0.1])
claim.quantity(
    "The error that the argument gives.",
    "value <= epsilon",
    at=POINT,
    value=ERROR,
    M="150*d*log(1/(epsilon*delta))",
)
claim.conclusion(
    "The same, with the logarithm to base 2.",
    computed("value <= epsilon", at=POINT, value=ERROR, M="150*d*log2(1/(epsilon*delta))"),
)
claim.erratum(
    "F2",
    printed=r"Using $M = 150d \log(1/(\varepsilon\delta))$ gives "
    r"$P[\theta/\pi \ge \varepsilon] \le \delta$.",
    fails="The paper's argument bounds the square of the angle, so with its "
    r"$M = 150d \log(1/(\varepsilon\delta))$ it yields only an error of about $\sqrt\varepsilon/2$.",
    repair=r"Take $M = 150d \ln(1/(4\varepsilon^2\delta))$.",
    repaired="theorem-7",
    effect="None. The order of $M$ is the same. Even the printed $M$ suffices, since the true rate of "
    "convergence is far better than the proof's.",
)

"""Erratum F4: the appendix's proof of Lemma 4 does not cover d = 2."""

from halfspaces.audit import Claim, certify, grid, paper
from paper_checks.shared.symbols import only

claim = Claim(
    "The proof of Lemma 4 as printed",
    paper(297),
    r"For every $d$, the prefactor $2A_{d-2}/A_{d-1}$ is at least $\sqrt{d/3}$, and "
    r"$\int_0^r (1 - z^2)^{(d-3)/2} dz \le r$.",
    parameters={"d": 2},
    domain=["2 <= d <= 10**6", "d - floor(d) == 0"],  # beyond that, the two log-gammas cancel
)
claim.explain(
    "Lemma 4 bounds the share of the unit sphere that lies within $r$ of a hyperplane through the origin. "
    "The paper's appendix writes that share as a prefactor times an integral, and bounds each of them as "
    "below. Both bounds are false for the circle, $d = 2$, although the lemma is true there.",
    symbols=only("d")
    | {
        "r": r"the half-width of the band, at most $1/\sqrt d$",
        "z": "the distance of a point from the hyperplane",
        "A_d": "the area of the unit sphere in $d + 1$ dimensions",
    },
)

claim.quantity(
    "The prefactor.",
    "value >= sqrt(d/3)",
    at=grid(d=[2, 3, 10]),
    value="2/sqrt(pi) * exp(lgamma(d/2) - lgamma((d - 1)/2))",
)
claim.conclusion(
    r"The upper bound in the paper's equation (10). At $d = 2$ the integral is $\arcsin r$.",
    certify("asin(r) <= r", {"r": (0, "1/sqrt(2)")}),
)
claim.erratum(
    "F4",
    printed="The integral in the paper's equation (10) is at most $r$, and the prefactor "
    r"$2A_{d-2}/A_{d-1}$ lies in $[\sqrt{d/3}, \sqrt d]$.",
    fails="The paper writes the chance as a prefactor times an integral, and its bounds on both fail at "
    r"$d = 2$. The prefactor is then $2/\pi$, which is below $\sqrt{d/3}$, and the integrand exceeds 1.",
    repair=r"Treat $d = 2$ apart: there the probability is $(2/\pi) \arcsin r$.",
    repaired="lemma-4",
    effect="None. The lemma is true for every $d \\ge 2$.",
)

"""What `integrals` and `verifier` establish, as statements that a proof can apply."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass
from numbers import Integral
from typing import Any

from flint import arb, fmpq

from halfspaces.geometry.chain import integrals
from halfspaces.geometry.chain.certificate import Certificate
from halfspaces.geometry.chain.verifier import flaw
from halfspaces.proof.setting import Setting
from halfspaces.proof.statements import Computation, exact

STATE = Setting(
    integers="d",
    vectors="u v x",
    let={
        "wrong": "(v@x)*(u@x) < 0",
        "asked": "abs(v@x) <= s",
        "v_new": "v - 2*(v@x)*x",
        "sigma": "s*sqrt(d)",
    },
    given=["d >= 2", "u in sphere(d)", "v in sphere(d)"],
)
CLEAN = Setting(let={"update": "asked and wrong"}, given=["u@v >= 0"], draw="x in sphere(d)")
FLIPPED = Setting(
    let={
        "y": "1 if u@x >= 0 else -1",
        "label": "-y if coin < eta else y",
        "update": "asked and label*(v@x) < 0",
    },
    draw="x in sphere(d) for coin in uniform(0, 1)",
)
ACUTE = STATE + CLEAN + Setting(let={"theta": "acos(u@v)"})
BANDS = "sigma == 1 or sigma == 1/2 or sigma == 1/4 or sigma == 1/8 or 0 < sigma <= 1/16"
#: 1/(z⁻¹ + z⁻² + … + z⁻ᴿ): halvings for each label, if a label is correct with probability z.
HALVING_RATE = "lambda z: z**R*(1 - z)/(1 - z**R) if z > 0 and z**R != 1 else 1/R"
#: The conditions on one state. f and g are functions of cos θ and s, as is the chance p of an update.
CONDITIONS = [
    "min(f(u@v, s), f(u@v, s/2)) >= abs(2 - 2*(u@v))**(lam/2)",
    "0 <= g(u@v, s) <= g(u@v, s/2)",
    "implies(g(u@v, s) < 1, p(u@v, s) < 1 and P[update] == p(u@v, s)*P[asked])",
    "implies(g(u@v, s) < 1, exp(mu)*E[[update]*(f(u@v_new, s) - f(u@v, s))]"
    " + P[asked]*((exp(mu) - 1)*f(u@v, s)"
    " + rate(exp(mu)*(1 - p(u@v, s)))*(f(u@v, s/2) - f(u@v, s))) <= 0)",
    "implies(g(u@v, s) < 1, E[[update]*(g(u@v_new, s) - g(u@v, s))]"
    " + P[asked]*rate(1 - p(u@v, s))*(g(u@v, s/2) - g(u@v, s)) <= kappa*P[asked])",
]


@dataclass(frozen=True)
class MeanGain(Computation):
    """The numbers of this class and the next are decimals or fractions, as text."""

    share: str
    title = "the integral of a reflection's gain"
    shows = "d*E[[wrong]*(u@v_new - u@v)] >= share*(1 - u@v)*theta/pi"

    @property
    def setting(self) -> Setting:
        return ACUTE + Setting(let=asdict(self))

    def verify(self) -> bool:
        return integrals.reflections_remove(_ball(self.share))


@dataclass(frozen=True)
class BandIntegrals(Computation):
    least: str
    most: str
    errs: str
    wide: str
    narrow: str
    title = "the integrals over a band"
    shows = (
        "least*sigma*d/(d + 2) <= P[asked] <= most*sigma"
        " and implies(sigma <= theta/2, P[update] >= errs*P[asked])"
        " and implies(sigma >= theta/4, d*E[[update]*(u@v_new - u@v)]"
        " >= (1 - u@v)*min(wide*theta/pi, narrow*sigma))"
    )

    @property
    def setting(self) -> Setting:
        return ACUTE + Setting(let=asdict(self), given=["0 < sigma <= 1"])

    def verify(self) -> bool:
        least, most, errs, wide, narrow = map(_ball, astuple(self))
        return (
            integrals.band_is_within(least, most)
            and integrals.narrow_band_errs(errs)
            and integrals.asked_reflections_remove(wide, narrow)
        )


def _ball(text: str) -> arb:
    return arb(fmpq(*exact(text).as_integer_ratio()))


def variables(c: Certificate) -> dict[str, float]:
    """A certificate's numbers, under their names in a claim."""
    problem = {"d": c.dim, "eta": c.noise} if c.noise else {"d": c.dim}
    return problem | {
        "R": c.patience,
        "lam": c.lam,
        "mu": c.mu,
        "kappa": c.kappa,
        "A": c.f_start,
        "B": c.g_start,
    }


def one_of(certificates: Sequence[Certificate]) -> list[str]:
    """That the variables are those of certificate number n."""
    rows = [
        " and ".join(f"{name} == {value!r}" for name, value in variables(c).items()) for c in certificates
    ]
    return [f"1 <= n <= {len(rows)}", *(f"implies(n == {n}, {row})" for n, row in enumerate(rows, start=1))]


def _plain(value: Any) -> Any:
    if isinstance(value, Iterable):
        return tuple(map(_plain, value))
    return int(value) if isinstance(value, Integral) else float(value)


@dataclass(frozen=True)
class Certified(Computation):
    """The verifier's conditions, with each conditional mean multiplied out by P[asked].

    For certificate n, F is σ^λ times the polynomial f(x) while x ≤ X, and ρ^λ beyond. G is the lesser of the
    polynomial g(x) and 1, so that G < 1 only where x ≤ X. Q is the chance that a label brings an update.
    The floor on F follows from ρ² ≥ 2 − 2 cos θ.

    Each is one function of n, cos θ and s: n fixes the other numbers, and a rotation leaves only the angle.
    Each is 0 where those describe no state. They are bounded, also at θ = π, since ρ² ≤ 8, σ ≤ 1 and x ≤ X.
    """

    certificates: Sequence[Certificate]
    noisy: bool
    witnesses = "F G Q"
    shows = " and ".join([*CONDITIONS, "implies(sigma == 1, f(u@v, s) <= A and g(u@v, s) <= B)"])

    def __post_init__(self) -> None:
        """The statement and the check must see the same plain numbers."""
        rows = [[getattr(c, name) for name in Certificate._fields] for c in self.certificates]
        object.__setattr__(self, "certificates", tuple(Certificate(*_plain(row)) for row in rows))

    @property
    def title(self) -> str:
        return f"the certificates {'with' if self.noisy else 'without'} noise"

    @property
    def setting(self) -> Setting:
        own = {small: f"lambda c, b: {big}(n, c, b)" for small, big in zip("fgp", "FGQ", strict=True)}
        declared = Setting(integers="n R", functions=self.witnesses, let=own | {"rate": HALVING_RATE})
        chosen = Setting(given=[*one_of(self.certificates), BANDS])
        return STATE + (FLIPPED if self.noisy else CLEAN) + declared + chosen

    def verify(self) -> bool:
        return all(bool(c.noise) == self.noisy and flaw(c) is None for c in self.certificates)

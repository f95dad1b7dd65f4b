"""The one integral that a proof of the paper's lemmas leaves to ball arithmetic."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from halfspaces.audit import EVERY_DIMENSION, Setting, certify
from halfspaces.audit.evidence import Context
from halfspaces.audit.record import HOLDS
from halfspaces.audit.settings import Effort
from halfspaces.geometry import enclosures
from halfspaces.proof.statements import Computation, exact

#: Fixed here, so that no configuration can change whether a proof goes through.
EFFORT = Effort(error_rate=0.01, samples=1, runs=1, solver_steps=10**6, boxes=20_000, certify_sharpness=False)


@dataclass(frozen=True)
class GoodUpdates(Computation):
    """In the plane of u and v, a share p of the mistakes remove a share c/d of 1 − cos θ.

    The two cosines differ in sign on two opposite arcs of length θ. At the angle ψ from an arc's end their
    sizes are sin ψ and sin(θ − ψ). So the mean below is θ/π times the mean over ψ in (0, θ) of
    P[2r² sin ψ sin(θ − ψ) ≥ (c/d)(1 − cos θ)], which `enclosures.good` encloses.
    """

    c: str
    p: str
    title = "the integral of good updates"
    shows = (
        "P(gains(r*cos(phi), r*cos(phi - theta)) for phi in uniform(0, 2*pi) for r in radius(d))"
        " >= p*theta/pi"
    )

    @property
    def setting(self) -> Setting:
        gains = "lambda a, b: 2*abs(a)*abs(b) >= c/d*(1 - cos(theta)) and a*b < 0"
        given = ["c > 0", "d >= 2", "0 < theta <= pi/2"]
        return Setting(integers="d", let={"c": self.c, "p": self.p, "gains": gains}, given=given)

    def verify(self) -> bool:
        return _is_enclosed(exact(self.c), exact(self.p))


@cache  # every altered copy of a proof asks again
def _is_enclosed(c: Fraction, p: Fraction) -> bool:
    check = certify(
        "value >= p", {"theta": (0, "pi/2"), "d": EVERY_DIMENSION}, value=enclosures.good, c=c, p=p
    )
    return check.run(Context(GoodUpdates.title, 0, EFFORT)).verdict == HOLDS

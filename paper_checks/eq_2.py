"""Up to a right angle, sin θ is θ up to a constant."""

from halfspaces.audit import Theorem, certify, facts, grid, paper
from halfspaces.geometry import wedge

claim = Theorem(
    "Equation (2)",
    paper(286),
    hypotheses=[wedge.ACUTE],
    shows="lower*theta <= sin(theta) <= upper*theta",
    constants={"lower": "2/pi", "upper": "1"},
    parameters={"theta": "pi/2"},
)
claim.explain(
    r"For a positive angle $\theta$ up to a right angle, $\sin\theta$ lies between $2\theta/\pi$ and "
    r"$\theta$. This is known as Jordan's inequality. It lets the proofs exchange an angle for its sine, at "
    "the cost of a constant factor.",
    idea=r"The sine is concave on this range, so $\sin\theta/\theta$ decreases as $\theta$ grows. It "
    r"therefore lies between its limit 1 at 0 and its value $2/\pi$ at a right angle.",
    symbols={"theta": "an angle, in radians"},
)

claim.qed(by=[claim.apply(facts.sine_ratio, a="theta", b="pi/2", why="The paper gives no proof.")])

ANGLES = grid(theta=wedge.ANGLES)
claim.conclusion(
    "Both inequalities, with Taylor's theorem at the ends where they are tight.",
    certify("lower*theta <= sin(theta) <= upper*theta", {"theta": (0, "pi/2")}, tight_at_ends=True),
)
claim.quantity(
    r"The ratio $\sin\theta/\theta$.", "lower <= value <= upper", at=ANGLES, value="sin(theta)/theta"
)
claim.sharp("lower", "sin θ ≥ lower·θ", best="sin(theta)/theta", at=ANGLES)
claim.sharp("upper", "sin θ ≤ upper·θ", best="sin(theta)/theta", at=ANGLES, stronger="smaller")

"""1 − cos θ is θ² up to a constant."""

from halfspaces.audit import Theorem, certify, facts, grid, paper
from halfspaces.geometry import wedge

claim = Theorem(
    "Equation (1)",
    paper(286),
    hypotheses=[wedge.ACUTE],
    shows="lower <= (1 - cos(theta))/theta**2 <= upper",
    constants={"lower": "4/pi**2", "upper": "1/2"},
    parameters={"theta": "pi/2"},
    domain=["theta > 0"],
)
claim.explain(
    r"For a positive angle $\theta$ up to a right angle, $1 - \cos\theta$ lies between $4\theta^2/\pi^2$ "
    r"and $\theta^2/2$. The paper uses this to pass between the gap $1 - \cos\theta$, which its proofs "
    r"follow, and the error $\theta/\pi$ of a hypothesis at the angle $\theta$ from the target.",
    idea=r"By the half-angle formula, the ratio is half the square of $\sin(\theta/2)/(\theta/2)$. That "
    r"quotient decreases as $\theta$ grows, because the sine is concave. So the ratio lies between its "
    r"limit $1/2$ at 0 and its value $4/\pi^2$ at a right angle.",
    symbols={"theta": "an angle, in radians"},
)

ratio = claim.apply(facts.sine_ratio, a="theta/2", b="pi/4", why="The ratio is a square that decreases.")
end = claim.have("sin(pi/4)**2 == 1/2", by=[claim.apply(facts.half_angle, a="pi/2")])
squared = claim.have(
    "(theta/2)**2/2 <= (pi/4)**2 * sin(theta/2)**2 <= (pi/4)**2 * (theta/2)**2", by=[ratio, end]
)
claim.qed(by=[squared, claim.apply(facts.half_angle, a="theta")])

ACUTE = {"theta": (0, "pi/2")}
ANGLES, STABLE = grid(theta=wedge.ANGLES), "2 * (sin(theta/2)/theta)**2"
claim.conclusion(
    "Both inequalities, with Taylor's theorem at the ends where they are tight.",
    certify("lower*theta**2 <= 1 - cos(theta) <= upper*theta**2", ACUTE, tight_at_ends=True),
)
claim.quantity("The ratio in the statement.", "lower <= value <= upper", at=ANGLES, value=STABLE)
claim.sharp("lower", "1 − cos θ ≥ lower·θ²", best=STABLE, at=ANGLES)
claim.sharp("upper", "1 − cos θ ≤ upper·θ²", best=STABLE, at=ANGLES, stronger="smaller")

"""Erratum F12: at an obtuse angle, a relaxation with α < 2 can raise the error."""

from halfspaces.audit import Claim, grid, paper, sampled
from paper_checks import relaxation
from paper_checks.shared.symbols import only

claim = Claim(
    "Relaxation at an obtuse angle",
    paper(289),
    r"At any angle $\theta$, every $\alpha$ in $[0, 2]$ keeps the error from rising.",
    hypotheses=["0 <= alpha <= 2"],
    parameters={"theta": 2.5, "phi": "0.99*theta", "alpha": 1},
    domain=relaxation.claim.domain,
)
claim.explain(
    r"When $v$ mislabels a point $x$, a relaxation moves it to $v - \alpha(v \cdot x)x$. The paper says "
    r"that this never raises the error if $\alpha$ is between 0 and 2, and puts no condition on the angle "
    "between $v$ and the target. At an obtuse angle that is false. In the witness, `phi` is the angle "
    "between $x$ and the boundary of $v$.",
    symbols=only("u v theta")
    | {"x": "a point of the unit sphere that $v$ mislabels", "alpha": "the step size"},
)

claim.quantity(
    r"The angle $\theta'$ after a mistake in the plane of $u$ and $v$.",
    "value <= theta",
    at=grid(theta=[2.5], phi=[2.4], alpha=[1]),
    value=relaxation.angle_after,
)
claim.conclusion(
    "The shipped learner.",
    sampled("frequency >= 1", trial=relaxation.obeyed, at=grid(d=[3], theta=[2.5], alpha=[1])),
)
claim.erratum(
    "F12",
    printed=r"Any choice of $\alpha \in [0, 2]$ guarantees non-increasing error.",
    fails=r"The paper puts no condition on the angle, but a step with $0 < \alpha < 2$ shortens $v$. If the "
    "dot product with $u$ is still negative after the step, scaling back to length 1 lowers it, and can "
    "undo more than the step gained.",
    repair=r"State the hypothesis $\theta \le \pi/2$.",
    repaired="relaxation",
    effect="None. Without noise the first hypothesis is at an acute angle, and every later one stays so.",
)

"""The second part of Lemma 6 by the argument of the first, for every angle but with a small c."""

from halfspaces.audit import Theorem, facts, grid, paper
from halfspaces.geometry import wedge
from paper_checks.shared.margins import large_margins
from paper_checks.shared.notation import AT_ANGLE

claim = Theorem(
    "Lemma 6, second part, by the paper's argument",
    paper(289),
    AT_ANGLE,
    hypotheses=["0 < theta <= pi"],
    shows="P[good | wrong] >= p",
    note="The paper omits this proof as similar to the first part's. It needs no computation.",
    constants={"p": "63/64"},
    derived={"c": "1/(64*pi)**2"},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
)

chord = claim.apply(facts.sine_ratio, a="theta/2", b="theta/2")
enough = claim.have("1 - v@u <= theta**2/2", by=[chord, claim.apply(facts.half_angle, a="theta")])
claim.qed(by=[claim.apply(large_margins, eta="1/128", by=[enough])])

OBTUSE = grid(d=wedge.DIMS, theta=["3*pi/4", 3.14])
claim.quantity("The exact integral.", "value >= p", at=wedge.GRID + OBTUSE, value=wedge.good)
claim.false_variant("With the first part's $c = 1/50$.", c="1/50")
claim.false_variant("With the acute angles' $c = 1/140$.", c="1/140")

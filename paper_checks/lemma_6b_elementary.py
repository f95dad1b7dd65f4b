"""The second part of Lemma 6 by the argument of the first, which gives a far smaller c than the best."""

from halfspaces.audit import Theorem, paper
from halfspaces.geometry import wedge
from paper_checks import eq_1
from paper_checks.shared.margins import large_margins
from paper_checks.shared.notation import AT_ANGLE

claim = Theorem(
    "Lemma 6, second part, by the paper's argument",
    paper(289),
    AT_ANGLE,
    hypotheses=[wedge.ACUTE],
    shows="P[good | wrong] >= p",
    note="The paper omits this proof as similar to the first part's. It needs no computation.",
    constants={"p": "63/64"},
    derived={"c": "1/(64*pi)**2"},
    parameters={"d": 2, "theta": "pi/2"},
    domain=[*wedge.DOMAIN, "c > 0"],
)

enough = claim.have("1 - v@u <= theta**2/2", by=[claim.apply(eq_1)])
claim.qed(by=[claim.apply(large_margins, eta="1/128", by=[enough])])

claim.quantity("The exact integral.", "value >= p", at=wedge.GRID, value=wedge.good)
claim.false_variant("With the first part's $c = 1/50$.", c="1/50")

"""The share of the sphere that lies within an angle of a point."""

from halfspaces.audit import Lemma, Setting, axioms, facts

SPHERE = Setting(integers="d", vectors="a u", draw="u in sphere(d)", given=["d >= 2"])
ABOVE = "lambda p, q: [p >= c]"

lemma = same_cap = Lemma(
    "the lemma that caps of one angle have one mass",
    SPHERE,
    hypotheses=["a in sphere(d)"],
    shows="P[a@u >= c] == P[e_1@u >= c]",
)
lemma.qed(by=[lemma.apply(axioms.projection, a=pole, b=pole, theta=0, f=ABOVE) for pole in ("a", "e_1")])

lemma = arc = Lemma(
    "the mass of an arc",
    Setting(vectors="u", draw="u in sphere(2)", let={"c": "cos(pi*epsilon)"}),
    hypotheses=["0 < epsilon < 1/2"],
    shows="P[e_1@u >= c] == epsilon",
)
lemma.keep(lemma.have("0 < c < 1"))
turned = lemma.have(
    "cos(pi/2 - asin(c)) == c", by=[lemma.apply(axioms.angle_sum, a="pi/2 - asin(c)", b="asin(c)")]
)
angle = lemma.have("asin(c) == pi/2 - pi*epsilon", by=[turned])
middle = lemma.apply(axioms.coordinate, d=2, a="e_1", r="c")
mirror = lemma.apply(axioms.symmetry, d=2, a="e_1", f="lambda p: [p > c]")
edge = lemma.apply(axioms.thin_slices, d=2, a="e_1", r="c")
parts = lemma.average(
    "P[e_1@u >= c] == P[e_1@u > c] + P[e_1@u == c]"
    " == 1 - P[abs(e_1@u) <= c] - P[-(e_1@u) > c] + P[e_1@u == c]"
)
lemma.qed(by=[angle, middle, mirror, edge, parts])

lemma = small_cap = Lemma(
    "the lemma on the mass of a cap",
    SPHERE + Setting(let={"c": "cos(pi*epsilon)"}),
    hypotheses=["0 < epsilon < 1/2"],
    shows="P[e_1@u >= c] <= epsilon*sin(pi*epsilon)**(d - 2)",
)
# The shadow of u on a plane must both point the right way and be long enough.
lemma.let(inside="lambda d: P(r*cos(phi) >= c for phi in uniform(0, 2*pi) for r in radius(d))")
lemma.let(aimed="P(cos(phi) >= c for phi in uniform(0, 2*pi))", long="P(r**2 >= c**2 for r in radius(d))")
lemma.keep(lemma.have("0 < c < 1 and sin(pi*epsilon) > 0"))
circle, sphere = (lemma.apply(axioms.projection, d=d, a="e_1", b="e_1", theta=0, f=ABOVE) for d in (2, "d"))
direction = lemma.have("aimed == epsilon", by=[circle, lemma.average("inside(2) == aimed"), lemma.apply(arc)])
each = lemma.average("P(r*cos(phi) >= c for r in radius(d)) <= [cos(phi) >= c]*long")
both = lemma.average("inside(d) <= long*aimed", by=[each])
square = lemma.apply(facts.log_product, a="sin(pi*epsilon)", b="sin(pi*epsilon)")
length = lemma.have("long == sin(pi*epsilon)**(d - 2)", by=[lemma.apply(axioms.shadow, t="c**2"), square])
lemma.qed(by=[sphere, direction, both, length])

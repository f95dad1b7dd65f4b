"""The end of Lemma 9's proof, which uses Lemma 4 in a dimension that may be 1."""

from halfspaces.audit import Lemma, Setting, axioms
from paper_checks import lemma_4

lemma = tails = Lemma(
    "the lemma on the tails of a coordinate",
    Setting(integers="d", vectors="x", draw="x in sphere(d)", let={"t": "1/(2*sqrt(d))"}),
    hypotheses=["d >= 1"],
    shows="P[e_1@x < -t] >= 1/4 and P[e_1@x > t] >= 1/4",
)
with lemma.suppose("d == 1"):
    line = lemma.apply(axioms.coordinate, a="e_1", r="t")
with lemma.suppose("d >= 2"):
    middle = lemma.apply(lemma_4, a="e_1", gamma="1/2")
mirror = lemma.apply(axioms.symmetry, a="e_1", f="lambda b: [b > t]")
parts = lemma.average("P[e_1@x < -t] == P[-(e_1@x) > t] == 1 - P[abs(e_1@x) <= t] - P[e_1@x > t]")
lemma.qed(by=[line, middle, mirror, parts])

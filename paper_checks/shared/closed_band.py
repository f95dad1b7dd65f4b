"""Lemma 9 is about |v·x| < s, but DKM asks when |v·x| ≤ s. The two differ on a set of no mass."""

from halfspaces.audit import Lemma, axioms
from paper_checks import lemma_9
from paper_checks.shared.notation import AT_ANGLE

lemma = closed_band = Lemma(
    "Lemma 9 for a closed band",
    AT_ANGLE,
    hypotheses=["0 < theta <= pi/2", "0 < s <= sin(theta)/(2*sqrt(d))"],
    shows="P[asked and wrong] >= P[asked]/4",
)
edges = [lemma.apply(axioms.thin_slices, a="v", r=edge) for edge in ("s", "-s")]
band = lemma.average("P[asked] <= P[abs(v@x) < s] + P[v@x == s] + P[v@x == -s]")
inside = lemma.average("P[asked and wrong] >= P[wrong and abs(v@x) < s] and P[abs(v@x) < s] >= 0")
lemma.qed(by=[lemma.apply(lemma_9, gamma="s"), *edges, band, inside])

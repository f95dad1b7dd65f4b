"""Erratum F10: a square is misplaced in the proof of Lemma 9."""

from halfspaces.audit import Claim, inequality, paper
from paper_checks.shared.symbols import only

claim = Claim(
    "The proof of Lemma 9 as printed",
    paper(293),
    r"For $0 \le x \cdot v \le 1/\sqrt{4d}$: if $b < -1/\sqrt{4d(1 - 1/(4d))}$, then "
    r"$b < -1/\sqrt{4d(1 - (x \cdot v))^2}$.",
)
claim.explain(
    "Lemma 9 says that $v$ mislabels at least a quarter of a narrow band about its boundary. Its proof "
    "finds a level for a coordinate $b$ of the point $x$, below which $x$ must be a mistake, and then "
    "replaces that level by a simpler one. The first level is misprinted, with a square outside a bracket, "
    "and this makes the replacement, stated below, false.",
    symbols=only("d u v")
    | {
        "x": "a point of the unit sphere, in the band",
        "b": "the cosine of the angle between the parts of $u$ and $x$ that are perpendicular to $v$, "
        r"which the paper writes as $\hat u' \cdot \hat x'$",
    },
)

claim.conclusion(
    r"The two thresholds, with $z = x \cdot v$.",
    inequality("4*d*(1 - z)**2 >= 4*d*(1 - 1/(4*d))", "d == 4", "0 <= z <= 1/sqrt(4*d)"),
)
claim.erratum(
    "F10",
    printed=r"The point $x$ must be a mistake if $b < -1/\sqrt{4d(1 - (x \cdot v))^2}$.",
    fails=r"The paper's proof prints $(1 - (x \cdot v))^2$ for $1 - (x \cdot v)^2$. With the square outside "
    "the bracket, its next inequality does not suffice.",
    repair=r"Read $1 - (x \cdot v)^2$, as the same sentence of the paper goes on to do.",
    repaired="lemma-9",
    effect="None. It is a misprint.",
)

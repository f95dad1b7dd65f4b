"""What the cards of this project's own claims on DKM share."""

from paper_checks.shared.symbols import DKM_RUN

DKM_RULE = (
    "DKM asks for the labels of the points in a band around its boundary, reflects its hypothesis when a "
    "label disagrees with it, and halves the band after $R$ labels in a row that agree. It then starts that "
    "count again. "
)
NOISE_CLAIMS = (
    "Four claims treat DKM under noise. With its own rule for halving, `dkm-noise` gives usable counts in a "
    "few listed cases, `dkm-any-noise` covers every dimension and rate but with counts too large to use, "
    "and `dkm-noise-floor` shows that at a fixed patience the chance of failure has a floor. "
    "`dkm-scheduled` changes the rule for halving, and covers every dimension and rate with far smaller "
    "counts than `dkm-any-noise`, even when the noise depends on the point."
)
OUR_RUN = DKM_RUN | {
    "v": "the learner's hypothesis, a unit vector, which starts as the first point times the label given "
    "to it",
    "s": r"the half-width of the band, which starts at $1/\sqrt{d}$",
    "R": "DKM's patience: it halves its band after this many labels in a row that agree with $v$",
    "labels": "the number of labels asked for so far, the first included",
    "L": "the number of labels after which the error is judged",
    "error": "the share of the points on which $v$ and the target $u$ disagree",
}

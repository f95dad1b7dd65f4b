"""In six listed cases, DKM learns from a usable number of labels although some are flipped at random."""

from halfspaces.geometry.chain.stored import CERTIFICATES
from paper_checks.shared.certified import add_evidence, certified_claim
from paper_checks.shared.our_words import NOISE_CLAIMS

NOISY = [certificate for certificate in CERTIFICATES if certificate.noise]
claim = certified_claim(
    "DKM under random flips",
    NOISY,
    note="Under noise the error may rise again after the $L$-th label. A certificate says nothing of "
    r"another $d$, $R$ or $\eta$, not even of a smaller $\eta$; `halfspaces guarantee` searches for a new "
    "one and repeats this proof. " + NOISE_CLAIMS,
)

add_evidence(
    claim, [certificate for certificate in NOISY if (certificate.dim, certificate.noise) == (10, 0.1)]
)

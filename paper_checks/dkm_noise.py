"""DKM, unchanged, tolerates labels that are flipped at random. The paper's Table 1 says "unknown"."""

from halfspaces.geometry.chain.stored import CERTIFICATES
from paper_checks.shared.certified import add_evidence, certified_claim

NOISY = [certificate for certificate in CERTIFICATES if certificate.noise]
claim = certified_claim(
    "DKM under random flips",
    NOISY,
    note=r"Every label may be flipped, the first included, and only the listed cases are covered. "
    r"So the error is first at most $\varepsilon$ within $L$ labels, but it may rise again afterwards.",
)

add_evidence(
    claim, [certificate for certificate in NOISY if (certificate.dim, certificate.noise) == (10, 0.1)]
)

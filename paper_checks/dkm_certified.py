"""A sharper bound on DKM's labels in four listed dimensions, from certificates that a program verifies."""

from halfspaces.audit import computed
from halfspaces.geometry.chain.statements import variables
from halfspaces.geometry.chain.stored import CERTIFICATES
from paper_checks.shared.certified import ENOUGH, add_evidence, certified_claim
from paper_checks.shared.epochs import CERTIFIED_BOUND
from paper_checks.shared.our_runs import needed

CLEAN = [certificate for certificate in CERTIFICATES if not certificate.noise]
claim = certified_claim(
    "DKM's certified cost",
    CLEAN,
    note="By the paper's equation (5), the error never rises afterwards. A certificate says nothing of "
    "another $d$ or $R$; `halfspaces guarantee` searches for a new one and repeats this proof.",
)

add_evidence(claim, [certificate for certificate in CLEAN if certificate.dim <= 10])
claim.conclusion(
    "The number of labels that DKM needs to fail as seldom as the bound says, computed numerically.",
    computed(
        "value <= L",
        at=[variables(next(certificate for certificate in CLEAN if certificate.dim == 10))],
        **{"value": needed, "chance": CERTIFIED_BOUND, "L": ENOUGH, "epsilon": 1e-6, "delta": 0.05},
    ),
)

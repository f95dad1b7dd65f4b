"""Rewrites the shipped hints, after a change to a shipped proof: python -m tests.coq.store_hints"""

from halfspaces.audit import Theorem, claim_files
from halfspaces.coq import hints, replay
from halfspaces.coq.translation import translate


def used_by_shipped_claims(*, search):
    replay.FILES.clear()
    hints.USED.clear()
    for name in claim_files.files():
        if isinstance(claim := claim_files.load(name), Theorem):
            translate(claim, name, search=search)
    return "".join(sorted(hints.USED))


if __name__ == "__main__":
    used = used_by_shipped_claims(search=True)
    # In another order, another hint may be the first that fits a goal.
    while used != hints.SHIPPED.read_text("ascii"):
        hints.SHIPPED.write_text(used, "ascii")
        hints.store.cache_clear()
        used = used_by_shipped_claims(search=True)

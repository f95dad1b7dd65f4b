"""Finds certificates that formulas of real arithmetic cannot all hold, for `Certificate.v` to check.

Nothing here is trusted: Coq rejects a wrong certificate.
"""

from collections.abc import Sequence

from halfspaces.coq.search.formulas import Expression, Formula, Refutation
from halfspaces.coq.search.printing import proof

__all__ = ["Expression", "Formula", "Refutation", "proof", "refute"]


def refute(facts: Sequence[Formula]) -> Refutation | None:
    """None if the facts are satisfiable, or if the search gives up."""
    from halfspaces.coq.search.prover import search  # a replay needs neither z3 nor HiGHS

    return search(facts)

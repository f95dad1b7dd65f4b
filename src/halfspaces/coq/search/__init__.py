"""Finds certificates that formulas of real arithmetic cannot all hold, for `Certificate.v` to check.

Nothing here is trusted: Coq rejects a wrong certificate. `prover` leads the search. It splits disjunctions
(`learning`, `branching`), rids the literals of factors and variables (`elimination`, `signs`), and ends each
branch with a linear program (`combination`, `bisection`). z3 (`oracle`) says which facts matter.
"""

from collections.abc import Sequence

from halfspaces.coq.search.formulas import Expression, Formula, Refutation
from halfspaces.coq.search.printing import proof

__all__ = ["Expression", "Formula", "Refutation", "proof", "refute"]


def refute(facts: Sequence[Formula]) -> Refutation | None:
    """None if the facts are satisfiable, or if the search gives up."""
    from halfspaces.coq.search.prover import search  # a replay needs neither z3 nor HiGHS

    return search(facts)

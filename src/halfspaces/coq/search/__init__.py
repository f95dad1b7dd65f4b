"""Finds certificates that formulas of real arithmetic cannot all hold, for `Certificate.v` to check.

Nothing here is trusted: Coq rejects a wrong certificate. `prover` leads the search. It splits disjunctions
(`learning`, `branching`), rids the literals of factors and variables (`elimination`, `signs`), and ends each
branch with a linear program (`combination`, `bisection`). z3 (`oracle`) says which facts matter.
"""

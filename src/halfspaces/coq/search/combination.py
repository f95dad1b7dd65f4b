"""Looks for a sum of literals, of their products and of squares that is absurd: a linear program."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations_with_replacement
from math import gcd, lcm, prod
from operator import add
from typing import TypeAlias

import highspy
import numpy as np
from flint import fmpq

from halfspaces.coq.search.facts import Literal, Monomial, Sign
from halfspaces.coq.search.steps import Reason, Step, absurd, because, square

Column: TypeAlias = dict[Monomial, fmpq]
STRICTNESS: Monomial = (-1,)  # the row that adds up the weights of the strict inequalities
ONE: Column = {(): fmpq(1), STRICTNESS: fmpq(1)}  # 1 > 0
MOST_PRODUCTS = 1500
FEW_COLUMNS = 25  # are solved exactly at once


def linear(literals: Sequence[Literal]) -> Step | None:
    """With each monomial taken for an unknown of its own."""
    return _absurd_sum([because(literal) for literal in literals], literals)


def products(literals: Sequence[Literal], most_factors: int, most_degree: int = 100) -> Step | None:
    """Also with products of the inequalities and of squares, and with multiples of the equations."""
    ring = literals[0].p.context()
    variables = sorted({x for literal in literals for x in literal.variables})
    squared = [x for x in variables if any(m.count(x) > 1 for f in literals for m in f.terms)]
    factors = [because(f) for f in literals if f.sign != Sign.ZERO] + [square(ring.gen(x)) for x in squared]
    reasons, latest = list(factors), list(enumerate(factors))
    for _ in range(most_factors - 1):
        pairs = [(j, product) for first, product in latest for j in range(first, len(factors))]
        pairs = [(j, r) for j, r in pairs if r.p.total_degree() + factors[j].p.total_degree() <= most_degree]
        if len(reasons) + len(pairs) > MOST_PRODUCTS:
            break
        latest = [(j, product * factors[j]) for j, product in pairs]
        reasons += [product for _, product in latest]
    for size in range(min(most_factors, 3)):
        for chosen in combinations_with_replacement(variables, size):
            monomial = prod(map(ring.gen, chosen))
            reasons += [because(f).times(monomial) for f in literals if f.sign == Sign.ZERO]
    columns = [reason.literal for reason in reasons]
    support = _likely_support(columns) if len(columns) > FEW_COLUMNS else range(len(columns))
    return _absurd_sum([reasons[j] for j in support], [columns[j] for j in support])


def _column(literal: Literal) -> Column:
    """A sum of columns says 0 > 0 if each monomial's row adds up to 0, and the row of strictness to 1."""
    column = dict(literal.terms)
    if literal.sign == Sign.POSITIVE:
        column[STRICTNESS] = fmpq(1)
    return column


def _absurd_sum(reasons: Sequence[Reason], literals: Sequence[Literal]) -> Step | None:
    equations = [j for j, literal in enumerate(literals) if literal.sign == Sign.ZERO]
    columns = [*map(_column, literals), *({m: -c for m, c in literals[j].terms.items()} for j in equations)]
    if (solution := _simplex([ONE, *columns])) is None:
        return None
    weights = {j - 1: w for j, w in solution.items() if 0 < j <= len(literals)}
    weights |= {equations[j - 1 - len(literals)]: -w for j, w in solution.items() if j > len(literals)}
    scale = fmpq(lcm(*(int(w.q) for w in weights.values())), gcd(*(int(w.p) for w in weights.values())))
    return absurd(reduce(add, (reasons[j].times(scale * w) for j, w in sorted(weights.items()))))


def _simplex(columns: Sequence[Column]) -> dict[int, fmpq] | None:
    """Positive weights that solve the program exactly, by the dual simplex method with Bland's rule."""
    target = len(columns)  # the right-hand side is kept as one more column
    by_monomial: dict[Monomial, dict[int, fmpq]] = {STRICTNESS: {target: fmpq(1)}}
    for j, column in enumerate(columns):
        for monomial, c in column.items():
            by_monomial.setdefault(monomial, {})[j] = c
    rows = sorted(by_monomial.values(), key=len)
    basis: dict[int, int] = {}

    def pivot(i: int, j: int) -> None:
        rows[i] = {k: c / rows[i][j] for k, c in rows[i].items()}
        basis[i] = j
        for row in rows:
            if j in row and row is not rows[i]:
                factor = row[j]
                for k, c in rows[i].items():
                    row[k] = row.get(k, 0) - factor * c
                    if not row[k]:
                        del row[k]

    for i in range(len(rows)):
        if rows[i]:
            if min(rows[i]) == target:
                return None
            pivot(i, min(rows[i]))
    while negative := [i for i in basis if rows[i].get(target, 0) < 0]:
        i = min(negative, key=basis.__getitem__)
        if (j := min(k for k, c in rows[i].items() if c < 0)) == target:
            return None
        pivot(i, j)
    return {j: rows[i][target] for i, j in basis.items() if target in rows[i]}


def _likely_support(literals: Sequence[Literal]) -> list[int]:
    """The columns that HiGHS uses, in floating point."""
    columns = [*map(_column, literals), ONE]
    rows = {STRICTNESS: 0}
    program = highspy.HighsLp()
    matrix = program.a_matrix_
    matrix.start_ = np.cumsum([0, *map(len, columns)])
    matrix.index_ = [rows.setdefault(monomial, len(rows)) for column in columns for monomial in column]
    sizes = [max(map(abs, literal.terms.values()), default=1) for literal in literals] + [1]
    matrix.value_ = [
        1.0 if monomial == STRICTNESS else float(c / size)
        for column, size in zip(columns, sizes, strict=True)
        for monomial, c in column.items()
    ]
    free = np.array([literal.sign == Sign.ZERO for literal in literals] + [False])
    program.num_col_, program.num_row_ = len(columns), len(rows)
    program.col_cost_ = np.where(free, 0.0, 1.0)
    program.col_lower_, program.col_upper_ = np.where(free, -np.inf, 0.0), np.full(len(columns), np.inf)
    program.row_lower_ = program.row_upper_ = np.eye(1, len(rows))[0]
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("solver", "simplex")
    solver.setOptionValue("simplex_iteration_limit", 5000)
    solver.passModel(program)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return []
    return [j for j, weight in enumerate(solver.getSolution().col_value[:-1]) if weight]

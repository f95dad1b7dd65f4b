"""The linear programs that give a certificate's polynomials, in plain floating point. No proof trusts them.

Their rows are those of `verifier`, without the outward rounding that would take most of the time.
"""

import math
from itertools import pairwise

import highspy
import numpy as np
from scipy.special import exprel

from halfspaces.geometry.chain.boxes import OCTAVE, OCTAVES, POWERS, X_CELLS_BELOW_1, Boxes, grid
from halfspaces.geometry.chain.interval import Array

MARGIN = 1e-4  # leaves room to round the coefficients to six digits
DEGREES = np.arange(POWERS, dtype=float)


def powers(x: float | Array) -> Array:
    """A row for each x."""
    return np.atleast_1d(x)[:, None] ** DEGREES


class Program:
    """Finds the c ≥ 0 of least cost with rows·c ≤ bounds.

    Few rows bind, so they are added as they are broken. Those that bound one solution start the next.
    """

    def __init__(self) -> None:
        self.binding = np.zeros(0, int)
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("primal_feasibility_tolerance", 1e-10)
        self.highs.setOptionValue("small_matrix_value", 1e-12)

    def solve(self, cost: Array, rows: Array, bounds: Array, scale: Array) -> Array | None:
        """`scale` is a guess at the size of each unknown."""
        cost, sizes, highs = cost * scale, np.abs(rows), self.highs
        highs.clearModel()
        highs.addVars(len(cost), np.zeros_like(cost), np.full_like(cost, math.inf))
        highs.changeColsCost(len(cost), np.arange(len(cost)), cost / cost.max())
        active = new = self.binding
        for _ in range(40):
            size = sizes[new] @ scale + np.abs(bounds[new]) + 1e-300
            self._add(rows[new] * scale / size[:, None], bounds[new] / size)
            highs.run()
            if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                return None
            solution = highs.getSolution()
            c = np.maximum(solution.col_value, 0) * scale
            excess = (rows @ c - bounds) / (sizes @ c + np.abs(bounds) + 1e-300)
            excess[active] = 0
            if excess.max() < MARGIN / 2:
                recent = np.r_[active[np.flatnonzero(solution.row_dual)], self.binding]
                self.binding = np.array(list(dict.fromkeys(recent))[: 3 * POWERS], int)
                return c
            starts = np.linspace(0, len(rows), 17).astype(int)
            worst = np.array([a + excess[a:b].argmax() for a, b in pairwise(starts)])
            new = worst[excess[worst] >= MARGIN / 2]
            active = np.r_[active, new]
        return None

    def _add(self, rows: Array, bounds: Array) -> None:
        count, width = rows.shape
        starts, columns = np.arange(count) * width, np.tile(np.arange(width), count)
        self.highs.addRows(count, np.full(count, -math.inf), bounds, rows.size, starts, columns, rows.ravel())


class Conditions:
    """The verifier's conditions on every `stride`-th box."""

    def __init__(self, states: Boxes, start: float, stride: int) -> None:
        # Boxes come in runs along x, whose ends often bind.
        follows = np.diff(states.x.low) > 0
        kept = ~np.r_[False, follows] | ~np.r_[follows, False] | (np.arange(len(follows) + 1) % stride == 0)
        self.x, self.update, self.change = states.x[kept], states.update[kept], states.change.T[kept]
        self.least, self.most, self.start = powers(self.x.low), powers(self.x.high), start
        cells = grid(-X_CELLS_BELOW_1, (OCTAVES + 1) * OCTAVE)
        self.cell_starts, self.cell_ends = (
            np.r_[0, cells.low[::stride]],
            np.r_[cells.low[0], cells.high[::stride]],
        )
        self.at_cells = powers(self.cell_starts)
        self.for_f, self.for_g = Program(), Program()

    def _rates(self, patience: int, mu: float) -> tuple[Array, Array]:
        """The least and the most of π_μ in each box, as columns."""
        log_z = mu + np.log1p(-np.minimum([self.update.high, self.update.low], 0.9999))
        low, high = np.exp(log_z - mu) * exprel(-log_z) / (patience * exprel(-patience * log_z))
        return low[:, None], high[:, None]

    def _rows(self, inside: Array, outside: Array, limit: float) -> Array:
        """A row that does not apply is zero, so that the others keep their places as X changes."""
        x, slack = self.x, 1e-12 * limit
        halved = (x.low <= limit + slack) & (2 * x.high >= limit - slack)
        return np.r_[inside * (2 * x.low <= limit + slack)[:, None], outside * halved[:, None]]

    def f(self, patience: int, limit: float, lam: float, mu: float) -> Array | None:
        """The f that is least at the start, if any falls at the rate μ."""
        (low, high), decay, halved = self._rates(patience, mu), -math.expm1(-mu), 2 ** (DEGREES - lam) - 1
        factor = decay + np.where(halved > 0, high, low) * halved
        inside = self.change + np.where(factor > 0, self.most, self.least) * factor
        rows = self._rows(inside, self.change + self.most * decay, limit)
        floor = (1 + MARGIN) * self.cell_ends**lam * (self.cell_starts <= 2 * limit + 1.001)
        return self.for_f.solve(
            powers(self.start)[0],
            np.r_[rows + MARGIN * np.abs(rows), -self.at_cells],
            np.r_[np.zeros(len(rows)), -floor],
            max(self.start, limit / 4) ** -DEGREES,
        )

    def g(self, patience: int, limit: float, labels: float, delta: float) -> tuple[Array, float]:
        """The g and κ with the least g(start) + κ·labels.

        The constant term is not counted towards g(X) ≥ 1. Otherwise every poor R and X would give g = 1, and
        the search could not tell which is nearer to a good one.
        """
        low, high = self._rates(patience, 0)
        inside = np.c_[self.change + self.most * high * (2.0**DEGREES - 1), 0 * high]
        rows = self._rows(inside, np.c_[self.change - self.least * low, high], limit)
        rows += MARGIN * np.abs(rows)
        at_start, at_limit = powers(np.array([self.start, limit]))
        solved = self.for_g.solve(
            np.r_[at_start, labels],
            np.r_[np.c_[rows[:, :-1], -np.ones(len(rows))], [np.r_[0, -at_limit[1:], 0]]],
            np.r_[-rows[:, -1], -1 - MARGIN],
            np.r_[np.minimum(delta / at_start, 1 / at_limit), delta / labels],
        )
        g = (DEGREES == POWERS - 1) * (1 + MARGIN) / at_limit if solved is None else solved[:-1]
        return g, max((rows @ np.r_[g, 1]).max(), 1e-30)

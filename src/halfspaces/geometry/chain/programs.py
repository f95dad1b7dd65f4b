"""The linear programs that give a certificate's polynomials, in plain floating point. No proof trusts them.

Their rows are those of `verifier`, without the outward rounding that would take most of the time.
"""

import math
from itertools import pairwise

import highspy
import numpy as np

from halfspaces.geometry.chain.boxes import OCTAVE, OCTAVES, POWERS, X_CELLS_BELOW_1, Boxes, grid
from halfspaces.geometry.chain.interval import Array, Interval

MARGIN = 1e-4  # leaves room to round the coefficients to six digits
DEGREES = np.arange(POWERS, dtype=float)[:, None]


class Program:
    """Finds the c ≥ 0 of least cost with rows·c ≤ bounds.

    Few rows bind, so they are added as they are broken. Those that bind one solution start the next.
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
    """The verifier's conditions on every `stride`-th box. Arrays have a column for each box."""

    def __init__(self, states: Boxes, start: float, stride: int) -> None:
        # Boxes come in runs along x, whose ends often bind.
        follows = np.diff(states.x.low) > 0
        is_end = ~np.r_[False, follows] | ~np.r_[follows, False]
        kept = is_end | (np.arange(len(is_end)) % stride == 0)
        self.x, self.change, self.start = states.x[kept], states.change.compress(kept, axis=1), start
        self.least, self.most = self.x.low**DEGREES, self.x.high**DEGREES
        update = states.update[kept]
        self.log_correct = np.log1p(-np.minimum([update.high, update.low], 0.9999))
        cells = grid(-X_CELLS_BELOW_1, (OCTAVES + 1) * OCTAVE)[::stride]
        self.cells = Interval(np.r_[0, cells.low], np.r_[cells.low[0], cells.high])
        self.at_cells = self.cells.low**DEGREES
        self.for_f, self.for_g = Program(), Program()

    def _rates(self, patience: int, mu: float) -> Array:
        """The least and the most of π_μ in each box."""
        log_z = mu + self.log_correct + 1e-300  # never 0
        return math.exp(-mu) * np.expm1(log_z) / -np.expm1(-patience * log_z)

    def _where_due(self, inside: Array, outside: Array, limit: float) -> Array:
        """A condition that is not due becomes 0 ≤ 0, so that the others keep their places as X changes."""
        x, slack = self.x, 1e-12 * limit
        inside *= 2 * x.low <= limit + slack
        outside *= (x.low <= limit + slack) & (2 * x.high >= limit - slack)
        due = np.hstack([inside, outside])
        return due + MARGIN * np.abs(due)

    def f(self, patience: int, limit: float, lam: float, mu: float) -> Array | None:
        """The f that is least at the start, if any falls at the rate μ."""
        (low, high), decay, halved = self._rates(patience, mu), -math.expm1(-mu), 2 ** (DEGREES - lam) - 1
        factor = decay + np.where(halved > 0, high, low) * halved
        inside = self.change + np.where(factor > 0, self.most, self.least) * factor
        drift = self._where_due(inside, self.change + self.most * decay, limit)
        floor = (1 + MARGIN) * self.cells.high**lam * (self.cells.low <= 2 * limit + 1.001)
        return self.for_f.solve(
            cost=self.start ** DEGREES.ravel(),
            rows=np.hstack([drift, -self.at_cells]).T,
            bounds=np.r_[np.zeros_like(drift[0]), -floor],
            scale=max(self.start, limit / 4) ** -DEGREES.ravel(),
        )

    def g(self, patience: int, limit: float, labels: float, delta: float) -> tuple[Array, float]:
        """The g and κ with the least g(start) + κ·labels.

        The constant term is not counted towards g(X) ≥ 1. Otherwise every poor R and X would give g = 1, and
        the search could not tell which is nearer to a good one.
        """
        low, high = self._rates(patience, 0)
        inside = np.vstack([self.change + self.most * high * (2**DEGREES - 1), np.zeros_like(high)])
        drift = self._where_due(inside, np.vstack([self.change - self.least * low, high]), limit)
        at_start, at_limit = self.start ** DEGREES.ravel(), limit ** DEGREES.ravel()
        less_kappa = np.vstack([drift[:-1], -np.ones_like(drift[0])])
        solved = self.for_g.solve(
            cost=np.r_[at_start, labels],
            rows=np.c_[less_kappa, np.r_[0, -at_limit[1:], 0]].T,
            bounds=np.r_[-drift[-1], -1 - MARGIN],
            scale=np.r_[np.minimum(delta / at_start, 1 / at_limit), delta / labels],
        )
        top_power_alone = np.eye(POWERS)[-1] * (1 + MARGIN) / at_limit  # meets the conditions for some κ
        g = top_power_alone if solved is None else solved[:-1]
        return g, max((np.r_[g, 1] @ drift).max(), 1e-30)

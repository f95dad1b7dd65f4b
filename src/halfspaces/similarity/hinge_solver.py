"""Solves a hinge program exactly, by generating the rows and columns of its dual.

With V the matrix of votes, the program is the saddle point

    min over shares a, max over attention 0 ≤ α ≤ mass, of  Σ α − α·V a.

At the optimum most points have α at a bound (they clearly pass or miss the margin), and so do most voters.
A guess says which; HiGHS solves for the rest; and whatever sits at the wrong bound joins them, until
nothing does. That is the whole program's optimality condition, so the guess sets only the speed.
If the guess leaves many voters undecided, an interior-point method is quicker, and is tried first.
"""

import highspy
import numpy as np

from halfspaces.errors import InputError
from halfspaces.similarity.hinge_interior import GAP, interior_point
from halfspaces.similarity.hinge_program import HingeProgram

TOLERANCE = 1e-9
BATCH = 30  # the fewest points or voters worth another round
MAX_DENSE = 2 * 10**7  # numbers in one of the interior-point method's matrices
CERTAIN = 1e-6  # duality must prove the loss to be within this of the least, or this fraction of a large one
# Huge votes that nearly cancel can defeat one of HiGHS's methods, even when it reports an optimum.
METHODS: list[dict] = [
    {"solver": "simplex"},
    {"solver": "ipm", "run_crossover": "off", "ipm_optimality_tolerance": 1e-11, "ipm_iteration_limit": 200},
    {"solver": "simplex", "simplex_scale_strategy": 0, "dual_feasibility_tolerance": 1e-10},
]


def least_hinge(program: HingeProgram, vertex: bool = False) -> np.ndarray:
    """The optimal shares. Many attain a loss of zero: then `vertex` asks for some with few voters."""
    guess = program.guess()
    voters, full = _undecided_voters(program, guess)
    if _interior_is_quicker(program, len(voters), vertex):
        inside = interior_point(program)
        if inside is not None and not (vertex and program.loss(inside) <= GAP):
            return inside
    margins = program.margins(guess)
    points = np.argsort(np.abs(margins - 1), kind="stable")[: 3 * len(voters) + BATCH]
    for method in METHODS:
        shares = _generate(_RestrictedDual(program, margins < 1, full, method), points, voters)
        if shares is not None:
            return shares
    raise InputError(
        "rounding hides the least hinge loss at so fine a margin: raise gamma, or lower l1_bound or width"
    )


def _generate(dual: "_RestrictedDual", points: np.ndarray, voters: np.ndarray) -> np.ndarray | None:
    """Optimal shares, or None unless duality proves them so."""
    program = dual.program
    while len(points) or len(voters):
        dual.add_points(points)
        dual.add_voters(voters)
        if (solution := dual.solve()) is None:
            return None
        shares, attention, prices = solution
        support = int(np.count_nonzero(shares[dual.voters]))
        points = _worst(dual.point_sign * (1 - program.margins(shares)), dual.points, support + BATCH)
        gains = program.gains(attention) - prices @ program.groups
        voters = _worst(dual.voter_sign * gains, dual.voters, support // 4 + BATCH)
    n, loss = len(attention), program.loss(shares)
    gap = loss - program.floor(np.clip(attention / n, 0, program.mass), prices / n)
    feasible = np.abs(program.groups @ shares - 1).max() <= CERTAIN
    return shares if feasible and abs(gap) <= CERTAIN * max(loss, 1) else None


def _interior_is_quicker(program: HingeProgram, undecided: int, vertex: bool) -> bool:
    """The simplex method's time grows as the cube of the support. The constants are measured."""
    (points, features), voters = program.features.shape, len(program.caps)
    if vertex and points < 3 * features:  # many features then tie, and the guess overstates the support
        return False
    support = undecided * features / voters
    if support < 100 or max(points * features, voters**2) > MAX_DENSE:
        return False
    return 400 * support**3 > points * features**2 + voters**3 / 3


def _undecided_voters(program: HingeProgram, guess: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The voters to solve for, with room enough to make up each group's unit, and those held at their cap."""
    full = guess >= program.caps
    undecided = []
    for group in program.groups:
        ranked = np.flatnonzero(group)[np.lexsort((-guess[group], ~full[group]))]
        first = max(int(full[group].sum()) - 1, 0)
        half = (first + int(np.sum(guess[group] > 0))) // 2  # a guess is about twice as dense as a vertex
        enough = np.searchsorted(np.cumsum(program.caps[ranked]), 1)
        undecided.append(ranked[first : max(first, half, int(enough)) + 1])
    return np.concatenate(undecided), full


def _worst(violations: np.ndarray, present: np.ndarray, limit: int) -> np.ndarray:
    violations[present] = 0
    worst = np.argsort(-violations, kind="stable")[:limit]
    return worst[violations[worst] > TOLERANCE]


class _RestrictedDual:
    """The dual over some points (its columns) and voters (its rows), with all others held at a bound.

    Each variable is a distance from the bound that the guess chose, so a new one starts at zero and the
    last basis stays a warm start. Further columns price each group's unit and each voter's cap.
    """

    def __init__(self, program: HingeProgram, missed: np.ndarray, full: np.ndarray, method: dict) -> None:
        self.program = program
        self.mass = program.mass * len(program.mass)  # of order 1, as HiGHS's tolerances assume
        self.point_sign, self.voter_sign = 1.0 - 2 * missed, 1.0 - 2 * full
        self.held_attention, self.held_shares = self.mass * missed, program.caps * full
        self.held_margins = program.margins(self.held_shares)
        self.held_gains = program.gains(self.held_attention)
        self.points = self.voters = self.columns = np.zeros(0, dtype=int)
        self.highs = highspy.Highs()
        self.highs.silent()
        slack = max(1e-7, 1e-11 * np.abs(program.scale).max())  # rounding in huge votes stalls a tighter one
        for option, value in {"presolve": "off", "primal_feasibility_tolerance": slack, **method}.items():
            self.highs.setOptionValue(option, value)
        unshared = 1 - program.groups @ self.held_shares
        self._add_columns(unshared, -np.inf, np.inf, np.zeros((len(unshared), 0)))

    def add_points(self, points: np.ndarray) -> None:
        costs = self.point_sign[points] * (self.held_margins[points] - 1)
        columns = self._add_columns(costs, 0, self.mass[points], self._block(points, self.voters))
        self.points, self.columns = np.r_[self.points, points], np.r_[self.columns, columns]

    def add_voters(self, voters: np.ndarray) -> None:
        k, sign = len(voters), self.voter_sign[voters]
        cap_prices = self._add_columns(self.program.caps[voters], 0, np.inf, np.zeros((k, 0)))
        rows = np.zeros((k, self.highs.getNumCol()))
        rows[:, : len(self.program.groups)] = -(sign * self.program.groups[:, voters]).T
        rows[:, self.columns] = self._block(self.points, voters).T
        rows[np.arange(k), cap_prices] = -1
        self.highs.addRows(k, np.full(k, -np.inf), -sign * self.held_gains[voters], *_compressed(rows))
        self.voters = np.r_[self.voters, voters]

    def solve(self) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
        """Every voter's share, every point's attention, and each group's price."""
        self.highs.setOptionValue("simplex_iteration_limit", 10 * self.highs.getNumCol())  # it can stall
        self.highs.run()
        if self.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        solution = self.highs.getSolution()
        values = np.array(solution.col_value)
        shares, attention = self.held_shares.copy(), self.held_attention.copy()
        shares[self.voters] -= self.voter_sign[self.voters] * solution.row_dual
        attention[self.points] += self.point_sign[self.points] * values[self.columns]
        return np.clip(shares, 0, self.program.caps), attention, values[: len(self.program.groups)]

    def _block(self, points: np.ndarray, voters: np.ndarray) -> np.ndarray:
        return self.point_sign[points, None] * self.program.votes(points, voters) * self.voter_sign[voters]

    def _add_columns(
        self, costs: np.ndarray, low: float, high: float | np.ndarray, entries: np.ndarray
    ) -> np.ndarray:
        first, k = self.highs.getNumCol(), len(costs)
        self.highs.addCols(k, costs, np.full(k, float(low)), np.full(k, high), *_compressed(entries))
        return np.arange(first, first + k)


def _compressed(dense: np.ndarray) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    stored = dense != 0
    counts, columns = stored.sum(axis=1), stored.nonzero()[1].astype(np.int32)
    return len(columns), (counts.cumsum() - counts).astype(np.int32), columns, dense[stored]

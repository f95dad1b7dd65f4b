"""Solves a hinge program by Mehrotra's interior-point method, on dense matrices.

The simplex method takes a step or more for each voter with a share, and HiGHS treats the votes as sparse.
Here about twenty steps do, however many voters there are, and each is one dense Cholesky factorisation.

The unknowns x are each voter's share and each point's attention, as fractions of their caps and masses.
At the saddle point, the slope of each is balanced by `low`, the price of x ≥ 0, and `high`, that of x ≤ 1.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from halfspaces.similarity.hinge_program import HingeProgram

MAX_STEPS = 60
GAP = 1e-8  # the loss is proved to be within this of the least
Solver = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


def interior_point(program: HingeProgram) -> np.ndarray | None:
    """Optimal shares, or None if rounding stops the method before duality proves them so."""
    voters, budgets = len(program.caps), program.groups * program.caps
    x = np.r_[np.minimum((1 / budgets.sum(axis=1)) @ program.groups, 0.9), np.full(len(program.y), 0.5)]
    prices = np.zeros(len(budgets))
    slope = _slope(program, x, prices)
    spread = np.abs(slope).mean() + 1 / len(x)
    low, high = np.maximum(slope, 0) + spread / x, np.maximum(-slope, 0) + spread / (1 - x)
    for _ in range(MAX_STEPS):
        room = np.r_[x, 1 - x]
        bounds = np.r_[low, high]
        if room @ bounds < 100 * GAP:
            # The voters that are on their way to zero get exact zeros.
            shares = program.nearest_feasible(np.where((x < low)[:voters], -1, x[:voters] * program.caps))
            if program.loss(shares) - program.floor(program.mass * x[voters:], prices) <= GAP:
                return shares
        try:
            solve = _newton(program, low / x + high / (1 - x))
        except LinAlgError:
            return None
        slope, unshared = _slope(program, x, prices), 1 - budgets @ x[:voters]
        target = np.zeros(len(room))  # for room × bounds: first zero, then what that step shows is in reach
        for _ in ("predict", "correct"):
            pull_low, pull_high = np.split(target / room, 2)
            move, price_move = solve(pull_low - pull_high - slope, unshared)
            room_move = np.r_[move, -move]
            bounds_move = (target - bounds * room_move) / room - bounds
            step = 1 / max(
                1, *(-np.min(change) / 0.995 for change in (room_move / room, bounds_move / bounds))
            )
            progress = (room + step * room_move) @ (bounds + step * bounds_move) / (room @ bounds)
            target = progress**3 * np.mean(room * bounds) - room_move * bounds_move
        x, prices = x + step * move, prices + step * price_move
        low, high = np.split(bounds + step * bounds_move, 2)
        if not ((x > 0) & (x < 1)).all():
            return None
    return None


def _slope(program: HingeProgram, x: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """What raising each unknown would cost the player who chooses it."""
    shares, attention = np.split(x * np.r_[program.caps, program.mass], [len(program.caps)])
    for_voters = program.caps * (prices @ program.groups - program.gains(attention))
    return np.r_[for_voters, program.mass * (program.margins(shares) - 1)]


def _newton(program: HingeProgram, stiffness: np.ndarray) -> Solver:
    """Factorises the Newton system, with the attention eliminated. The solver gives the moves."""
    of_voters, of_points = np.split(stiffness, [len(program.caps)])
    weighted = program.features * (program.mass / np.sqrt(of_points))[:, None]
    reach, budgets = program.scale * program.caps, program.groups * program.caps
    normal = (weighted.T @ weighted).take(program.feature, axis=0).take(program.feature, axis=1)
    normal *= reach
    normal *= reach[:, None]
    np.fill_diagonal(normal, normal.diagonal() * (1 + 1e-14) + of_voters)
    factor = cho_factor(normal.T, lower=True, overwrite_a=True, check_finite=False)
    per_price = cho_solve(factor, budgets.T, check_finite=False)

    def solve(force: np.ndarray, unshared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        on_voters, on_points = np.split(force, [len(program.caps)])
        passed_on = program.caps * program.gains(program.mass * on_points / of_points)
        free = cho_solve(factor, on_voters + passed_on, check_finite=False)
        price_move = np.linalg.solve(budgets @ per_price, budgets @ free - unshared)
        move = free - per_price @ price_move
        response = (on_points - program.mass * program.margins(program.caps * move)) / of_points
        return np.r_[move, response], price_move

    return solve

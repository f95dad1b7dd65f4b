"""Uniform samples from a version space on the sphere."""

import numpy as np

from halfspaces.geometry.sphere import unit
from halfspaces.learner import Vector
from halfspaces.learners._separator import Rows
from halfspaces.runtime.callbacks import allow_ctrl_c
from halfspaces.runtime.jit import jit

BOUNCES_PER_DIM = 30  # a ball needs about d. This ends a flight along a sliver


def _headings(rng: np.random.Generator, starts: Rows) -> Rows:
    directions = rng.standard_normal(starts.shape)
    return unit(directions - np.vecdot(directions, starts)[:, None] * starts)


def hit_and_run(rng: np.random.Generator, starts: Rows, rows: Rows, steps: int) -> Rows:
    """Walk from each start within {w: ‖w‖ = 1, row·w ≥ 0 for each row}, on which the walk's law is uniform.

    A step takes a random great circle through w, and a uniform point of its arc within the set.
    """
    walkers = starts
    for _ in range(steps):
        headings = _headings(rng, walkers)
        # At angle φ a wall's slack is slack·cos φ + rate·sin φ, which vanishes where cot φ = −rate/slack.
        cotangents = -rows.dot(headings.T) / np.maximum(rows.dot(walkers.T), 1e-300)
        first, last = -np.arctan2(1, -cotangents.min(axis=0)), np.arctan2(1, cotangents.max(axis=0))
        angles = (first + (last - first) * rng.random(len(starts)))[:, None]
        walkers = np.cos(angles) * walkers + np.sin(angles) * headings
    return unit(walkers)


def billiard(rng: np.random.Generator, starts: Rows, rows: Rows, distance: float) -> Rows:
    """Move each start within {w: ‖w‖ = 1, row·w ≥ 0 for each unit row}, keeping the uniform law there.

    A ball leaves in a random direction along a great circle, and is reflected by the walls that it meets.
    It flies a random angle up to `distance`, which is at most π/2. So it crosses the set in about d bounces,
    where hit-and-run takes about d² steps.
    """
    dim, headings = starts.shape[1], _headings(rng, starts)
    # With each wall's slack row·w after the coordinates of w, a bounce needs no matrix product.
    extended = np.concatenate([starts, headings, rows]).dot(np.concatenate([np.eye(dim), rows]).T)
    balls, headings, walls = np.split(extended, [len(starts), 2 * len(starts)])
    _fly(balls, headings, walls, np.tan(distance * rng.uniform(0.5, 1, len(balls))), np.empty(len(rows)))
    return unit(balls[:, :dim])


@jit
def _fly(balls: Rows, headings: Rows, walls: Rows, flights: Vector, cotangents: Vector) -> None:
    """Angles are held as their tangents. Turning by φ stretches a ball and its heading by 1/cos φ.

    A slack then becomes slack + rate·tan φ, and `cotangents` is scratch for the angles where they vanish.
    """
    dim = balls.shape[1] - len(walls)
    for k in range(len(balls)):
        allow_ctrl_c()
        w, heading, left = balls[k], headings[k], flights[k]
        slack, rate = w[dim:], heading[dim:]
        for bounce in range(BOUNCES_PER_DIM * dim + 1):
            for i in range(len(slack)):  # apart from the search, so that it is done four at a time
                cotangents[i] = -rate[i] / max(slack[i], 1e-300)
            wall, nearest = -1, 1 / left
            for i in range(len(slack)):
                if cotangents[i] > nearest:
                    wall, nearest = i, cotangents[i]
            tangent = 1 / nearest
            if bounce == BOUNCES_PER_DIM * dim:
                wall, tangent = -1, tangent / 2
            speed = rate[wall] - tangent * slack[wall]
            for i in range(len(w)):
                turned = heading[i] - tangent * w[i]
                w[i] += tangent * heading[i]
                heading[i] = turned - 2 * speed * walls[wall, i]
            if wall < 0:
                break
            rate[wall] = abs(speed)  # rounding must not send it into the same wall again
            left = max(left - tangent, 0.0) / (1 + left * tangent)

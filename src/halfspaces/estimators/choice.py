"""Chooses which rows of a table the default model asks about. See docs/active-classifier.md."""

import numpy as np
from scipy import special

from halfspaces.estimators.pool import Pool
from halfspaces.estimators.posterior import FIRST_LABELS, Posterior
from halfspaces.estimators.prior import Points
from halfspaces.learner import Vector

NEAR, DRAWN = 100, 200  # candidates: the rows nearest to the boundary, and rows drawn at random
VARIED = 200  # this many rows of a batch are chosen to differ; the rest are simply the nearest
SEARCH_EVERY = 4  # while some class has no label, one label in this many looks for it
PROBE_EVERY, FIRST_PROBE = 6, 24  # labels on the boundary cannot show how steep the probabilities are


def choose(
    pool: Pool,
    model: Posterior,
    lengths: Vector,
    count: int,
    rng: np.random.Generator,
    *,
    lacks_a_class: bool,
    only_doubtful: bool = False,
) -> np.ndarray:
    """Up to `count` free rows. Each is chosen as if those before it had been labelled.

    `only_doubtful` leaves out the rows whose side of the boundary is settled.
    """
    free = np.flatnonzero(pool.free)
    if not (varied := min(count, len(free), VARIED)):
        return free[:0]
    turns = model.n_labels + np.arange(varied)
    searches = lacks_a_class & _search_turns(model, turns)
    worth = np.minimum(pool.weights, 1)

    depth = DRAWN + count + 3 * varied
    ranked = free[_smallest(rng.exponential(size=len(free)) / pool.weights[free], depth)]
    candidates = drawn = ranked[: DRAWN + varied]
    gaps = np.zeros(len(pool.rows))
    if model.has_boundary:
        gaps = model.gaps(pool.features, lengths)
        ranked = free[_smallest(gaps[free] / worth[free], depth)]
        near = ranked[: NEAR + 3 * (varied - 1)]
        candidates = np.union1d(near, drawn) if searches.any() else near
    points = model.prior.points(pool.features[candidates])
    covariance = model.covariance(points)

    if only_doubtful and model.has_boundary and not lacks_a_class:
        doubtful = gaps[candidates] ** 2 <= model.width**2 * np.diag(covariance)
        if count > 1 or not doubtful.any():
            candidates, covariance = candidates[doubtful], covariance[np.ix_(doubtful, doubtful)]
        if len(candidates) < varied:
            count = len(candidates)
            turns, searches = turns[:count], searches[:count]

    if searches.any() and not model.has_boundary and not model.prior.is_sparse:
        places = _farthest(model, points, worth[candidates], varied)
    else:
        places = _greedy(covariance, gaps[candidates], worth[candidates], searches, model.softness)
    chosen = candidates[places]
    if model.has_boundary:
        slots = np.flatnonzero(~searches & (turns >= FIRST_PROBE) & (turns % PROBE_EVERY == 0))
        others = drawn[~np.isin(drawn, chosen)]
        probes = others[_probes(gaps[others] / model.blur, rng)][: len(slots)]
        chosen[slots[: len(probes)]] = probes
    return np.r_[chosen, ranked[~np.isin(ranked, chosen)][: count - len(chosen)]]


def _search_turns(model: Posterior, turns: np.ndarray) -> np.ndarray:
    """Which of these labels go to look for a class that has none."""
    if model.n_labels < FIRST_LABELS:
        return np.zeros(len(turns), bool)
    return (turns % SEARCH_EVERY == 0) | (len(model.seen) < 2)


def _smallest(values: Vector, count: int) -> np.ndarray:
    """Their positions, in order."""
    some = np.argpartition(values, min(count, len(values)) - 1)[:count]
    return some[np.argsort(values[some])]


def _probes(z: Vector, rng: np.random.Generator) -> np.ndarray:
    """A random order that favours the rows whose labels say most about the slope of Φ(slope·z)."""
    z = np.clip(z, 1e-6, 20)
    information = z**2 * np.exp(-z * z) / (special.ndtr(z) * special.ndtr(-z))
    return np.argsort(rng.exponential(size=len(z)) / information)


def _farthest(model: Posterior, points: Points, worth: Vector, count: int) -> list[int]:
    """Take the row least like any labelled one, and repeat. Few features soon leave no variance to go by."""
    likeness = model.prior.covariance(model.points, points).max(axis=0)
    among = model.prior.covariance(points, points)
    chosen: list[int] = []
    for _ in range(count):
        gains = worth * (1 - likeness)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        likeness = np.maximum(likeness, among[best])
    return chosen


def _greedy(
    covariance: np.ndarray, gaps: Vector, worth: Vector, searches: np.ndarray, softness: float
) -> list[int]:
    """Take the label that most shrinks the variance of the scores whose sign is in doubt, and repeat.

    A search takes the row about which least is known.
    """
    chosen: list[int] = []
    for search in searches:
        variances = np.maximum(np.diag(covariance), 0) + softness**2
        z = np.minimum(gaps / np.sqrt(variances), 20)
        density = np.exp(-z * z / 2)
        # A label shrinks the covariance by its rate times the outer square of its column.
        rates = density**2 / (2 * np.pi * special.ndtr(z) * special.ndtr(-z) * variances)
        gains = variances if search else rates * (covariance**2 @ (worth * density / np.sqrt(variances)))
        gains = worth * gains
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        rate = 1 / variances[best] if search else rates[best]
        covariance = covariance - rate * np.outer(covariance[best], covariance[best])
    return chosen

"""The count that a bound is about: the least n for which the median error after n steps is at most ε.

A trial's first visit below ε can come much sooner, by luck, if its error jumps about.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RESAMPLES = 400
CHECKPOINTS_PER_DECADE = 64  # of a trace, so a needed count is exact to 4%


def crossings(counts: Array, errors: Array, epsilon: float) -> list[float]:
    """The counts at which one trial's error falls to ε, rises above it, falls to it again, and so on."""
    last_at_its_count = np.append(counts[1:] > counts[:-1], True)
    below = errors[last_at_its_count] <= epsilon
    return counts[last_at_its_count][np.diff(below, prepend=False)].tolist()


def resamples(trials: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """How often each trial is counted: once in the first row, and by the bootstrap in the others."""
    drawn = rng.multinomial(trials, np.full(trials, 1 / trials), size=RESAMPLES)
    return np.vstack([np.ones(trials, np.int64), drawn])


def needed(trials: Sequence[Sequence[float]], weights: NDArray[np.int64], quorum: int = 0) -> Array:
    """For each row of `weights`, the count from which more than half of the trials are at or below ε.

    `trials` holds their crossings, and one that has ended keeps its last error. The result is infinite
    (censored) if that never happens. A `quorum` of trials stands in for more than half.

    >>> needed([[5], [2, 3, 8], [9]], np.ones((1, 3), int))
    array([8.])
    """
    events = sorted(
        (count, trial, -1 if turn % 2 else 1)
        for trial, own in enumerate(trials)
        for turn, count in enumerate(own)
    )
    if not events:
        return np.full(len(weights), np.inf)
    counts, owners, steps = map(np.array, zip(*events, strict=True))
    last_at_its_count = np.append(counts[1:] > counts[:-1], True)
    below = np.cumsum(weights[:, owners] * steps, axis=1)[:, last_at_its_count]
    majority = below >= (quorum or len(trials) // 2 + 1)
    # Where the median wavers about ε, its first dip would be lucky too. So add up the steps spent above ε.
    changes = counts[last_at_its_count]
    return np.where(majority[:, -1], changes[0] + ~majority[:, :-1] @ np.diff(changes), np.inf)

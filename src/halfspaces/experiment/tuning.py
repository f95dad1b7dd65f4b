"""Tunes the settings that a paper leaves open, by the same search for every learner."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from halfspaces.errors import ProblemError
from halfspaces.experiment.needed import CHECKPOINTS_PER_DECADE
from halfspaces.runtime import catalog
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.trial import checkpoints
from halfspaces.stats.tuning import Candidate, Choice, as_text, tune

MOST_STEPS = 5  # beyond the edge of a learner's grid, for each setting
DEPTH = 0.1  # a trial runs on to this share of ε, so that a lucky first visit does not win
THROUGHOUT = checkpoints(Setup.max_samples, CHECKPOINTS_PER_DECADE)
Cost = tuple[float, float]
WORST = (math.inf, math.inf)


@dataclass
class Contest:
    """A candidate's cost is how far it falls short of ε, in log error, and then its labels while above ε."""

    setup: Setup
    epsilon: float
    trials: int
    costs: dict[str, Cost] = field(default_factory=dict)

    def cost(self, /, **settings: Any) -> Cost:
        if (key := as_text(settings)) not in self.costs:
            self.costs[key] = self._measure(settings)
        return self.costs[key]

    def _measure(self, settings: Candidate) -> Cost:
        """Cut short once the candidate can no longer win."""
        least = min(self.costs.values(), default=WORST)
        checked = catalog.checked_settings(self.setup.learner, settings)
        candidate = replace(self.setup, settings=checked, purpose="tuning")
        shortfall, labels = 0.0, 0.0
        for index in range(self.trials):
            allowed = min(least[1] - labels if least[0] == 0 else math.inf, self.setup.max_labels)
            trial = replace(candidate, max_labels=allowed)
            [end], trace = trial.run(index, [DEPTH * self.epsilon], checkpoints=THROUGHOUT)
            shortfall += math.log(max(end.error / self.epsilon, 1))
            labels += np.diff(trace["labels"])[trace["error"][:-1] > self.epsilon].sum()
            if (shortfall, labels) >= least:
                break
        return shortfall, labels

    def admits(self, settings: Candidate) -> bool:
        """A learner never offered these settings, so it is no fault if it refuses them or raises on them."""
        try:
            self.cost(**settings)
        except ProblemError:
            raise
        except Exception:
            return False
        return True


def fewest_labels(setup: Setup, epsilon: float, trials: int, given: Mapping[str, list[Any]] = {}) -> Choice:
    """The best of the learner's grid, with any `given` values in place of its own.

    While the best lies on an edge of the learner's own values, the next value outwards is tried too.
    """
    contest = Contest(setup, epsilon, trials)
    tried = catalog.candidates(setup.learner, setup.noisy, given)
    usual = catalog.checked_settings(setup.learner, {})
    tried.sort(key=lambda settings: settings != {name: usual[name] for name in settings})  # likely best
    steps = {name: 0 for name in tried[0] if name not in given}
    at_limit: set[str] = set()  # the settings that can go no further
    while True:
        best, edges = tune(tried, contest.cost)
        edges = [name for name in edges if name not in at_limit]
        name = next((name for name in edges if steps.get(name, MOST_STEPS) < MOST_STEPS), None)
        if name is None:
            return Choice(best, edges)
        steps[name] += 1
        edge = catalog.checked_settings(setup.learner, best)[name]
        further = best | {name: next_outwards(edge, [candidate[name] for candidate in tried])}
        if further != best and contest.admits(further):
            tried.append(further)
        else:
            at_limit.add(name)


def next_outwards(edge: float, values: list[Any]) -> float:
    """Twice or half the edge. A whole number stays whole, and a share stays below 1.

    >>> next_outwards(24, [6, 24]), next_outwards(3, [3, 4]), next_outwards(0.9, [0.5, 0.9])
    (48, 1, 0.95)
    """
    numbers = [value for value in values if isinstance(value, int | float)]
    if (edge == max(numbers)) == (edge > 0):
        return min(2 * edge, round((1 + edge) / 2, 12)) if 0 < edge < 1 else 2 * edge
    return (int(edge / 2) or edge) if isinstance(edge, int) else edge / 2

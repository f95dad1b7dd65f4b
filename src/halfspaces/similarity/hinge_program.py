"""The linear program behind both `goodness` and the L1 learner, and a quick rough solution to it."""

from dataclasses import dataclass, replace

import numpy as np

GUESS_STEPS = 400  # at most
# On few points, the exact solver mends a rough guess faster than more steps would.
FEW_POINTS, POINTS_PER_STEP = 1500, 10
SMOOTHING = 0.5  # the width over which the hinge's corner is rounded


@dataclass(frozen=True)
class HingeProgram:
    """Share a unit of weight among each group of voters, within their caps, for the least hinge loss.

    Voter j scores point i as scale[j] · features[i, feature[j]], so voters can share a feature.
    """

    features: np.ndarray
    y: np.ndarray  # ±1 for each point
    mass: np.ndarray  # of each point; the sum is 1
    feature: np.ndarray  # for each voter
    scale: np.ndarray  # for each voter
    caps: np.ndarray  # for each voter; in each group the sum is at least 1
    groups: np.ndarray  # one row for each group, true for its voters

    def weights(self, shares: np.ndarray) -> np.ndarray:
        """The weight that these shares put on each feature."""
        return np.bincount(self.feature, self.scale * shares, self.features.shape[1])

    def margins(self, shares: np.ndarray) -> np.ndarray:
        return self.y * (self.features @ self.weights(shares).astype(self.features.dtype))

    def gains(self, attention: np.ndarray) -> np.ndarray:
        """How far each voter raises the margins, summed with this attention to each point."""
        return self.scale * ((attention * self.y).astype(self.features.dtype) @ self.features)[self.feature]

    def loss(self, shares: np.ndarray) -> float:
        return float(self.mass @ np.maximum(0, 1 - self.margins(shares)))

    def floor(self, attention: np.ndarray, prices: np.ndarray) -> float:
        """By weak duality no shares lose less, for any prices and any attention from 0 to the mass."""
        surplus = np.maximum(0, self.gains(attention) - prices @ self.groups)
        return max(0.0, float(attention.sum() - prices.sum() - self.caps @ surplus))

    def votes(self, points: np.ndarray, voters: np.ndarray) -> np.ndarray:
        block = self.features[np.ix_(points, self.feature[voters])]
        return self.y[points, None] * block * self.scale[voters]

    def nearest_feasible(self, shares: np.ndarray) -> np.ndarray:
        """The Euclidean projection: lower each group's shares by one amount, then clip them to their caps."""
        nearest = np.empty_like(shares)
        for group in self.groups:
            wanted, caps = shares[group], self.caps[group]
            # The clipped sum is piecewise linear in that amount, with a knot where a voter meets a bound.
            knots = np.concatenate([wanted, wanted - caps])
            order = knots.argsort()[::-1]
            knots, slopes = knots[order], np.where(order < len(wanted), 1.0, -1.0).cumsum()
            sums = np.concatenate([[0], ((knots[:-1] - knots[1:]) * slopes[:-1]).cumsum()])
            nearest[group] = (wanted - np.interp(1, sums, knots)).clip(0, caps)
        return nearest

    def guess(self) -> np.ndarray:
        """Rough shares, by accelerated projected gradient descent on a smoothed hinge."""
        rough = replace(self, features=self.features.astype(np.float32))

        def loss_and_attention(margins: np.ndarray) -> tuple[float, np.ndarray]:
            slope = np.clip((1 - margins) / SMOOTHING + 0.5, 0, 1)
            return self.mass @ (slope * (1 - margins) - SMOOTHING / 2 * (slope - 0.5) ** 2), self.mass * slope

        shares = ahead = self.nearest_feasible(np.zeros(len(self.caps)))
        margins = margins_ahead = rough.margins(shares)
        curvature = 1.0
        points, features = self.features.shape
        most = points // POINTS_PER_STEP if points < FEW_POINTS else GUESS_STEPS
        for step in range(min(most, features)):
            loss, attention = loss_and_attention(margins_ahead)
            gains = rough.gains(attention)
            curvature = max(0.8 * curvature, 1e-3)
            for _ in range(60):
                new = self.nearest_feasible(ahead + gains / curvature)
                new_margins, move = rough.margins(new), new - ahead
                promised = loss - gains @ move + curvature / 2 * move @ move
                if loss_and_attention(new_margins)[0] <= promised + 1e-6 * (1 + abs(loss)):
                    break
                curvature *= 2
            momentum = step / (step + 3)
            ahead = new + momentum * (new - shares)
            margins_ahead = new_margins + momentum * (new_margins - margins)
            shares, margins = new, new_margins
        return shares

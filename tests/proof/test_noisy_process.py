"""The process in the noise claim is the shipped DKM, fed labels that a coin flips."""

import numpy as np

from halfspaces.geometry.sphere import unit
from halfspaces.learners.dkm import DKM
from paper_checks.shared.epochs import NOISY_DKM

D, R, ETA = 3, 3, 0.3


def test_the_described_run_takes_the_shipped_steps(evaluate):
    rng = np.random.default_rng(0)
    u, *points = unit(rng.standard_normal((121, D)))
    coins = [0.0, *rng.random(len(points) - 1)]  # the first label is flipped
    learner, state, labels, wrong_updates = DKM(D, rng, R), {}, 1, 0
    for x, coin in zip(points, coins, strict=True):
        y = np.sign(u @ x) * (-1 if coin < ETA else 1)
        if not state:
            learner.start(x, y)
        elif learner.asks(x):
            before = learner.v @ u
            learner.learn(x, y)
            labels, wrong_updates = labels + 1, wrong_updates + (learner.v @ u < before)
        when = "next" if state else "first"
        known = state | {"u": u, "x": x, "coin": coin, "d": D, "R": R, "eta": ETA}
        state = {name: evaluate(f"{when}({name})", NOISY_DKM.setting, 0, **known) for name in NOISY_DKM.state}
        state["v"] = state["v"][:D]
        described = [*state["v"], state["s"], state["streak"], state["labels"]]
        assert np.allclose(described, [*learner.v, learner.band, learner.streak, labels])
    assert wrong_updates >= 2 and learner.band < 0.5 / D**0.5, "the run must take every kind of step"

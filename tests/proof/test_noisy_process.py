"""The processes in the noise claims are the shipped learners, fed labels that a coin flips."""

import numpy as np
import pytest

from halfspaces.geometry.sphere import unit
from halfspaces.learners.dkm import DKM
from halfspaces.learners.dkm_scheduled import ScheduledDKM
from paper_checks.shared.epochs import NOISY_DKM
from paper_checks.shared.scheduled import SCHEDULED

D, ETA = 3, 0.3
CASES = {
    "dkm": (DKM, NOISY_DKM, "streak", {"R": 3, "eta": ETA}, lambda x: ETA),
    "scheduled": (
        ScheduledDKM,
        SCHEDULED,
        "count",
        {"N": 15, "flips": f"lambda x: {ETA}*[e_1@x > 0]"},
        lambda x: ETA * (x[0] > 0),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_described_run_takes_the_shipped_steps(evaluate, case):
    cls, process, counter, parameters, flips = CASES[case]
    rng = np.random.default_rng(0)
    u, *points = unit(rng.standard_normal((121, D)))
    coins = [0.0, *rng.random(len(points) - 1)]  # the first label is flipped
    learner, state, labels, wrong_updates = cls(D, rng, next(iter(parameters.values()))), {}, 1, 0
    for x, coin in zip(points, coins, strict=True):
        y = np.sign(u @ x) * (-1 if coin < flips(x) else 1)
        if not state:
            learner.start(x, y)
        elif learner.asks(x):
            before = learner.v @ u
            learner.learn(x, y)
            labels, wrong_updates = labels + 1, wrong_updates + (learner.v @ u < before)
        when = "next" if state else "first"
        known = state | parameters | {"u": u, "x": x, "coin": coin, "d": D}
        state = {name: evaluate(f"{when}({name})", process.setting, 0, **known) for name in process.state}
        state["v"] = state["v"][:D]
        described = [*state["v"], state["s"], state[counter], state["labels"]]
        assert np.allclose(described, [*learner.v, learner.band, getattr(learner, counter), labels])
    assert wrong_updates >= 2 and learner.band < 0.5 / D**0.5, "the run must take every kind of step"

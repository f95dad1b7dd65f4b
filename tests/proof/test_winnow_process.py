"""The process in the similarity guarantee is the shipped Winnow, predicting with its averaged weights."""

import math
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from halfspaces.similarity.winnow import Winnow
from paper_checks.shared.winnow import WINNOW
from tests.random_proofs.interpreter import BUILT_IN, Scope
from tests.random_proofs.values import Finite

POINTS, LANDMARKS = range(6), (0, 3, 3, 5)  # a sample may repeat a point
RATE, THRESHOLD = Fraction(1, 4), Fraction(1, 8)


def table(function, arguments):
    values = {each: function(*each) for each in arguments}
    return lambda *each: values[each]


@pytest.mark.parametrize("J", [1, 2])
def test_the_described_run_takes_the_shipped_steps(J, monkeypatch):
    monkeypatch.setitem(BUILT_IN, "exp", lambda a: Fraction(math.exp(a)))
    rng = np.random.default_rng(0)
    F, y = rng.uniform(-1, 1, (J, len(POINTS), len(POINTS))), np.array([1, -1, 1, 1, -1, -1])
    features = np.hstack(F[:, :, LANDMARKS])
    names = {"D": Finite(tuple(POINTS)), "S": Finite(LANDMARKS), "J": J, "r": RATE, "t": THRESHOLD}
    names |= {"F": lambda k, x, z: Fraction(F[k, x, z]), "y": lambda x: int(y[x])}
    notation = SimpleNamespace(let=WINNOW.notation.let, draw=WINNOW.notation.draw, kinds=())
    scope = Scope(notation, None).bind(names)

    winnow = Winnow(features.shape[1], margin=float(THRESHOLD + RATE), threshold=float(THRESHOLD))
    state, kinds = {name: scope.read(first) for name, (first, _) in WINNOW.state.items()}, set()
    for x in rng.choice(POINTS, 40).tolist():
        agreement = y[x] * features[x] @ winnow.weights
        kinds.add((agreement <= 0, agreement <= THRESHOLD))
        winnow.learn(features[[x]], y[[x]])
        state = {name: scope.bind(state | {"x": x}).read(after) for name, (_, after) in WINNOW.state.items()}
        state["theta"] = table(state["theta"], product(range(J), LANDMARKS))
        state["H"] = table(state["H"], product(POINTS))
        scores = features @ winnow.averaged
        assert [float(state["theta"](k, z)) for k in range(J) for z in LANDMARKS] == pytest.approx(
            winnow.exponents
        )
        assert [float(state["H"](w) / state["T"]) for w in POINTS] == pytest.approx(scores)
        assert float(scope.bind(state).read("error")) == pytest.approx(np.mean(y * scores <= 0))
    assert len(kinds) == 3, (
        "the run must have mistakes, updates without a mistake, and steps without an update"
    )

"""Tuning on the simulator: early stops, and the search beyond the edge of a grid."""

from typing import ClassVar

import pytest

from halfspaces import Learner
from halfspaces.experiment.tuning import MOST_STEPS, fewest_labels, next_outwards
from halfspaces.geometry.sphere import unit
from halfspaces.learners.dkm import DKM
from halfspaces.problems.flips import Flips
from halfspaces.simulator.setup import Setup


def test_tuning_drops_candidates_early_but_finds_the_best():
    def score(patience):
        setup = Setup(DKM, {"patience": patience}, 10, 0, 1e4, 1e6, purpose="tuning")
        ends = [setup.run(index, [1e-4]).outcomes[0] for index in range(5)]
        return sum(not end.reached for end in ends), sum(end.labels for end in ends)

    best = min(DKM.tuning["patience"], key=score)
    assert fewest_labels(Setup(DKM, {}, 10, 0, 1e4, 1e6), 1e-4, trials=5).settings == {"patience": best}


def chosen(grid, given={}, learner=DKM):  # noqa: B006
    class Variant(learner):
        tuning: ClassVar = {"patience": grid}

    return fewest_labels(Setup(Variant, {}, 3, 0, 1e5, 1e6), 1e-4, 2, given)


def test_an_edge_is_followed_until_the_best_lies_inside():
    settings, edges = chosen([64, 128])
    assert settings["patience"] <= 16 and edges == []


def test_the_search_has_a_limit_and_then_names_the_edge():
    assert chosen([1024, 2048]) == ({"patience": 1024 // 2**MOST_STEPS}, ["patience"])


def test_values_that_the_user_gave_are_the_only_ones_tried():
    assert chosen([8], given={"patience": [64, 128]}) == ({"patience": 64}, ["patience"])


class Steps(Learner):
    """The longer its steps, the sooner its first visit, and the more its error jumps about."""

    tuning: ClassVar = {"step": [0.02, 0.04]}

    def __init__(self, dim, rng, step=0.02):
        super().__init__(dim, rng)
        self.step = step

    def learn(self, x, y):
        if y * (self.v @ x) < 0:
            self.v = unit(self.v + self.step * y * x)


def test_a_lucky_first_visit_does_not_win():
    setup = Setup(Steps, {}, 3, 2009, 2500, 1e5, 2500, problem=Flips)
    assert fewest_labels(setup, 0.02, 6).settings["step"] <= 0.04


class Picky(DKM):
    def __init__(self, dim, rng, patience=64):
        super().__init__(dim, rng, patience)
        assert patience >= 32


def test_a_value_beyond_the_grid_may_fail_but_not_one_within_it():
    assert chosen([64, 128], learner=Picky) == ({"patience": 32}, [])
    with pytest.raises(AssertionError):
        chosen([8, 64], learner=Picky)


@pytest.mark.parametrize(
    ("edge", "other", "further"),
    [
        (24, 6, 48),
        (3, 4, 1),
        (1, 2, 1),
        (1.0, 2, 0.5),
        (0.1, 0.01, 0.2),
        (0.9, 0.5, 0.95),
        (0.0, 1, 0),
        (-2, 1, -4),
    ],
)
def test_the_next_value_keeps_its_kind(edge, other, further):
    assert next_outwards(edge, [edge, other]) == further

"""The formal statements are about the shipped learners, and about what the evidence measures."""

import math

import numpy as np
import pytest

from halfspaces.geometry import wedge
from halfspaces.geometry.good_updates import GoodUpdates
from halfspaces.geometry.sphere import unit
from halfspaces.learners.dkm import DKM
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.learners.perceptron import Perceptron
from paper_checks import lemma_6a, lemma_9, lemma_10, lemma_11
from paper_checks.shared import processes

D, R = 3, 3


def described_run(process, evaluate, points, **parameters):
    state = {}
    for x in points:
        when, known = "next" if state else "first", {**parameters, **state, "x": x, "d": D}
        state = {name: evaluate(f"{when}({name})", process.setting, 0, **known) for name in process.state}
        state["v"] = state["v"][:D]
        yield state


def shipped_run(learner, u, points):
    learner.start(points[0], np.sign(u @ points[0]))
    counts = {"labels": 1, "samples": 1, "mistakes": 0, "updates": 0}
    yield learner, counts
    for x in points[1:]:
        before = learner.v.copy()
        counts["samples"] += 1
        counts["mistakes"] += (before @ x) * (u @ x) < 0
        if learner.asks(x):
            learner.learn(x, np.sign(u @ x))
            counts["labels"] += 1
            counts["updates"] += not np.array_equal(before, learner.v)
        yield learner, counts


def stream(seed, length):
    u, *points = unit(np.random.default_rng(seed).standard_normal((length + 1, D)))
    return u, points


def same_as_dkm(evaluate, seed, **settings):
    u, points = stream(seed, 150)
    described = described_run(processes.DKM, evaluate, points, u=u, R=R)
    for state, (learner, counts) in zip(
        described, shipped_run(DKM(D, None, R, **settings), u, points), strict=True
    ):
        shipped = [*learner.v, learner.band, learner.streak, *counts.values()]
        mine = [
            *state["v"],
            *(state[k] for k in ("s", "streak", "labels", "samples", "n_mistakes", "updates")),
        ]
        if not np.allclose(mine, shipped):
            return False
    assert state["halvings"] >= 2 and state["updates"] >= 2, "the run must take every kind of step"
    return True


@pytest.mark.parametrize("seed", [0, 2])
def test_the_described_dkm_and_the_shipped_one_take_the_same_steps(evaluate, seed):
    assert same_as_dkm(evaluate, seed)
    assert not same_as_dkm(evaluate, seed, restart=False)


@pytest.mark.parametrize(
    ("process", "learner", "count"),
    [
        (processes.MODIFIED_PERCEPTRON, ModifiedPerceptron, "mistakes"),
        (processes.PERCEPTRON, Perceptron, "k"),
    ],
)
def test_the_described_perceptrons_take_the_shipped_steps(evaluate, process, learner, count):
    u, points = stream(0, 80)
    described = described_run(process, evaluate, points, u=u, v_0=np.sign(u @ points[0]) * points[0])
    for state, (shipped, counts) in zip(described, shipped_run(learner(D, None), u, points), strict=True):
        assert np.allclose(state["v"], shipped.v)
        assert state[count] == counts["updates"]
    assert state[count] >= 3


@pytest.mark.parametrize(
    ("lemma", "exact"),
    [
        (lemma_6a, wedge.good(10, 1.2, 1 / 50)),
        (lemma_9, wedge.wrong_in_band(10, 1.2, 0.1)),
        (lemma_10, wedge.asked(10, 1.2, 0.1)),
        (lemma_11, wedge.good_if_asked(10, 1.2, 0.1, 1 / 140)),
    ],
)
def test_a_stated_probability_is_the_exact_integral(evaluate, lemma, exact):
    point = {"d": 10, "u": [1, 0], "v": [math.cos(1.2), math.sin(1.2)], "s": 0.1, "gamma": 0.1}
    chance = lemma.claim.shows.removesuffix(" >= p")
    assert evaluate(chance, lemma.claim.setting, **point) == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize(("d", "theta"), [(2, 1.5), (3, 0.7), (10, 1.5)])
def test_the_integral_of_good_updates_is_the_one_that_is_enclosed(evaluate, d, theta):
    computation = GoodUpdates("1", "1/2")
    integral = computation.shows.partition(" >= ")[0]
    value = evaluate(integral, computation.setting, d=d, theta=theta)
    assert value == pytest.approx(
        theta / math.pi * wedge.good(d, theta, 1), abs=0.006
    )  # four standard errors


def test_the_computation_refuses_a_constant_beyond_the_best():
    assert GoodUpdates("1/140", "63/64").verify()
    assert not GoodUpdates("1/135", "63/64").verify()

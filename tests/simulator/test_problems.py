"""Each problem against its definition, and every fast way to run it against the literal stream."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from halfspaces import Problem
from halfspaces.errors import ProblemError
from halfspaces.geometry.sphere import angle, unit
from halfspaces.learners.dkm import DKM
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.problems.laplace import Laplace
from halfspaces.runtime.catalog import problem_class, shipped
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.stream import COLUMNS
from halfspaces.simulator.trial import checkpoints, error_after, run_trial
from halfspaces.simulator.world import traits_of
from halfspaces.stats.seeds import generator

PROBLEMS = {name: problem_class(name) for name in shipped("problem")}
SKIPPABLE = ["adversarial", "boundary", "flips", "massart", "sparse", "sphere", "tsybakov"]
OTHERS = sorted(set(PROBLEMS) - set(SKIPPABLE))


def setup(problem, learner=DKM, dim=5, labels=60, **options):
    settings = {"patience": 6} if issubclass(learner, DKM) else {}
    return Setup(learner, settings, dim, 1, labels, 1e5, labels, problem=problem, **options)


def sample(name, n=40_000, dim=4, **settings):
    rng = generator(3, name)
    problem = PROBLEMS[name](dim, rng, **settings)
    x = unit(problem.points(rng, n))
    return problem, x, np.array([problem.label(rng, point) for point in x])


def test_skipping_applies_to_every_fixed_target_on_the_sphere():
    assert [
        name for name, cls in PROBLEMS.items() if setup(cls).method()["stream"] == "skipping"
    ] == SKIPPABLE


@pytest.mark.parametrize("name", ["massart", "sparse", "tsybakov"])
@pytest.mark.parametrize("learner", [DKM, ModifiedPerceptron])
def test_skipping_agrees_with_the_literal_stream(name, learner):
    fast = setup(PROBLEMS[name], learner)
    literal = replace(fast, literal=True, seed=2)
    a, b = (np.array([s.run(i, [1e-2]).outcomes[0][2:] for i in range(1000)]) for s in (fast, literal))
    assert min(stats.ks_2samp(a[:, k], b[:, k], method="asymp").pvalue for k in range(5)) > 1e-4


@pytest.mark.parametrize("name", ["anisotropic", "drifting", "laplace", "similar", "two-gaussians"])
def test_passing_over_points_in_blocks_equals_offering_each(name):
    assert name in OTHERS
    fast = setup(PROBLEMS[name])
    for trials in (fast, replace(fast, max_points=77), replace(fast, max_samples=91)):
        assert trials.run(0, [1e-3]).outcomes == replace(trials, literal=True).run(0, [1e-3]).outcomes


@pytest.mark.parametrize("name", PROBLEMS)
def test_compiled_and_plain_code_run_the_same_trial(name):
    [compiled], [plain] = (setup(PROBLEMS[name], plain=p).run(0, [1e-3]).outcomes for p in (False, True))
    assert compiled[:-1] == plain[:-1] and compiled.error == pytest.approx(plain.error)


def test_massart_noise_varies_up_to_its_bound():
    problem, x, y = sample("massart")
    clean = np.sign(x @ problem.u)
    pull = 2 * clean * (x @ problem.a)
    for part in (pull < -1, abs(pull) < 0.5, pull > 1):
        assert np.mean(y[part] != clean[part]) == pytest.approx(
            0.3 * stats.norm.cdf(pull[part]).mean(), abs=0.015
        )


def test_tsybakov_noise_nears_a_half_at_the_boundary():
    problem, x, y = sample("tsybakov", alpha=0.5)
    m, wrong = 2 * abs(x @ problem.u), y * (x @ problem.u) < 0
    assert wrong[m < 0.2].mean() == pytest.approx(0.45, abs=0.02)
    assert not wrong[m >= 1].any()


def test_two_gaussians_have_their_least_error():
    problem, x, y = sample("two-gaussians", separation=2)
    assert np.mean(y * (x @ problem.u) < 0) == pytest.approx(stats.norm.cdf(-1), abs=0.006)


def test_the_similar_density_reaches_its_lower_limit():
    problem, x, _ = sample("similar")
    assert np.mean((x @ problem.u) * (x @ problem.a) < 0) == pytest.approx(0.2 / 2, abs=0.005)


def test_the_sparse_target_is_sparse():
    assert np.count_nonzero(setup(PROBLEMS["sparse"], dim=50).target(0)) == 3


def test_laplace_points_are_isotropic_but_not_rotation_invariant():
    x = Laplace(2, generator(0)).points(generator(1), 200_000)
    assert np.cov(x.T) == pytest.approx(np.eye(2), abs=0.02)
    assert [stats.kurtosis(x[:, 0]), stats.kurtosis(x.sum(axis=1))] == pytest.approx([3, 1.5], abs=0.25)


@pytest.mark.parametrize("tilt", [1.0, 1e-3, 1e-11])
def test_the_laplace_error_is_within_a_hundredth_of_the_exact_one_in_the_plane(tilt):
    problem = Laplace(2, generator(0))
    problem.u = np.array([1.0, 0.0])
    # P[|x₁| < t·|x₂|] = t/(1 + t) for two exponentials, and half of those points are wrong.
    assert problem.error(unit([1, tilt])) == pytest.approx(tilt / (1 + tilt) / 2, rel=0.01, abs=0)


def test_a_drifting_error_is_against_the_target_at_that_time():
    trials = setup(PROBLEMS["drifting"], plain=True, problem_settings={"speed": 1e-3})
    learner = trials.new_learner(0)
    [end] = trials.run(0, [1e-9], learner=learner).outcomes
    [target] = trials.new_problem(trials._stream(0)).target_at(np.array([end.samples - 1]))
    assert end.error == pytest.approx(angle(target, learner.v) / math.pi)
    assert angle(target, trials.target(0)) == pytest.approx(1e-3 * (end.samples - 1))


def test_the_length_of_a_target_does_not_matter():
    class Long(Problem):
        def __init__(self, dim, rng):
            super().__init__(dim, rng)
            self.u = [3, 0, 0, 0, 0]

    def error(**options):
        return run_trial(DKM(5, generator(0)), generator(1), [1e-3], **options).outcomes[0].error

    assert error(target=3 * np.eye(5)[0]) == error(target=np.eye(5)[0]) <= 1e-3
    assert setup(Long, labels=1000).run(0, [1e-2]).outcomes[0].reached


def test_new_points_never_inherit_a_formula_for_the_error():
    class Stretched(Laplace):
        def points(self, rng, n):
            return rng.standard_normal((n, 2)) * [10, 1]

    trials = setup(Stretched, dim=2, labels=5, plain=True)
    learner = trials.new_learner(0)
    [end] = trials.run(0, [1e-9], learner=learner).outcomes
    assert traits_of(Stretched).sampled_error and trials.method()["error_from"] == "100000 test points"
    assert end.error == pytest.approx(
        angle(learner.v * [10, 1], trials.target(0) * [10, 1]) / math.pi, abs=0.005
    )


def moves(self, rng, x):
    self.u = -self.u
    return 1


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    ("method", "words"),
    [
        ({"label": lambda self, rng, x: 1 / 0}, "line .* ZeroDivisionError"),
        ({"label": lambda self, rng, x: x[0] > 0}, "label must return 1 or -1"),
        ({"label": moves}, "needs target_at"),
        ({"error": lambda self, v: math.nan}, "from 0 to 1"),
        ({"points": lambda self, rng, n: np.zeros((n, 5))}, "zero or not finite"),
        ({"points": lambda self, rng, n: np.ones(5)}, "shape"),
    ],
)
def test_a_faulty_problem_is_named(method, words, plain):
    with pytest.raises(ProblemError, match=f"problem Faulty .*{words}"):
        setup(type("Faulty", (Problem,), method), labels=3, plain=plain).run(0, [1e-9])


@pytest.mark.parametrize("learner", [DKM, ModifiedPerceptron])
def test_a_trace_at_checkpoints_is_short_whole_and_exact(learner):
    trials, grid = Setup(learner, {}, 10, 0, 1e6, 1e8), checkpoints(1e20, per_decade=2)
    full, thin = trials.run(0, [1e-9], trace=10**4).trace, trials.run(0, [1e-9], checkpoints=grid).trace
    assert len(thin["error"]) < len(full["error"]) / 3
    assert all(thin[column][end] == full[column][end] for column in COLUMNS for end in (0, -1))
    for count in COLUMNS[:4]:
        np.testing.assert_array_equal(error_after(thin, count, grid), error_after(full, count, grid))
    assert error_after(thin, "updates", grid)[-1] == full["error"][-1]

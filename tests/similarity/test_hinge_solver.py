"""Row and column generation against the whole program, written out plainly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from halfspaces import goodness
from halfspaces.errors import InputError
from halfspaces.similarity import hinge_solver
from halfspaces.similarity.hinge_interior import interior_point
from halfspaces.similarity.hinge_program import HingeProgram
from halfspaces.similarity.l1_hinge import l1_hinge


def textbook(votes, mass, caps, groups):
    n, m = votes.shape
    return linprog(
        np.r_[np.zeros(m), mass],
        A_ub=-np.c_[votes, np.eye(n)],
        b_ub=-np.ones(n),
        A_eq=np.c_[groups, np.zeros((len(groups), n))],
        b_eq=np.ones(len(groups)),
        bounds=[(0, cap) for cap in caps] + [(0, None)] * n,
    ).fun


def sample(seed, n, kind):
    """An asymmetric matrix with some signal; `signs` and `rank-one` make the program degenerate."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.r_[1, -1, rng.choice([1, -1], n - 2, p=[0.7, 0.3])]).astype(float)
    noisy = 0.8 * rng.uniform(-1, 1, (n, n)) + 0.2 * np.outer(y, y) * rng.random(n)
    K = {"noisy": noisy, "signs": np.sign(noisy), "rank-one": np.outer(noisy[0], noisy[1]), "zero": 0 * noisy}
    mass = rng.choice([0, 1e-4, 1, 1, 5], n)
    mass[[np.argmax(y), np.argmin(y)]] = 1
    return K[kind], y, mass / mass.sum()


samples = st.builds(
    sample, st.integers(0, 999), st.integers(2, 90), st.sampled_from(["noisy", "signs", "rank-one", "zero"])
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    samples,
    st.sampled_from([1e-4, 0.02, 0.3, 1]),
    st.sampled_from([1e-9, 0.05, 0.5, 0.999, 1]),
    st.sampled_from(["slides", "signed"]),
)
def test_goodness_is_the_optimum_and_its_set_attains_it(problem, gamma, share, form):
    K, y, mass = problem
    groups = np.array([y > 0, y < 0] if form == "slides" else [y != 0], dtype=float)
    tau = share * (groups @ mass).min()
    result = goodness(K, y, gamma=gamma, tau=tau, form=form, sample_weight=mass)
    best = textbook(np.outer(y, y) * K / gamma, mass, mass / tau, groups)
    assert result.epsilon == pytest.approx(best, abs=1e-6, rel=1e-6)

    in_r = result.reasonable * mass
    assert ((result.reasonable >= 0) & (result.reasonable <= 1)).all()
    assert groups @ in_r == pytest.approx(tau, rel=1e-6)
    score = sum(K @ (y * in_r * group) / (in_r @ group) for group in groups)
    assert mass @ np.maximum(0, 1 - y * score / gamma) == pytest.approx(best, abs=1e-6, rel=1e-6)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(samples, st.integers(1, 90), st.sampled_from([0.01, 1, 10, 1e4]))
def test_l1_hinge_is_the_optimum_within_its_bound(problem, width, bound):
    K, y, mass = problem
    features = K[:, :width]
    weights = l1_hinge(features, y, bound, mass)
    votes = bound * y[:, None] * np.c_[features, -features, 0 * y]
    best = textbook(votes, mass, np.ones(votes.shape[1]), np.ones((1, votes.shape[1])))
    assert np.abs(weights).sum() <= bound * (1 + 1e-6)
    assert mass @ np.maximum(0, 1 - y * (features @ weights)) == pytest.approx(best, abs=1e-6)


def test_a_useless_guess_changes_nothing(monkeypatch):
    K, y, _ = sample(0, 300, "noisy")
    expected = goodness(K, y, gamma=0.3, tau=0.1).epsilon
    rng = np.random.default_rng(0)
    monkeypatch.setattr(HingeProgram, "guess", lambda self: self.nearest_feasible(rng.normal(size=300)))
    assert goodness(K, y, gamma=0.3, tau=0.1).epsilon == pytest.approx(expected, abs=1e-8)


def program_of(K, y, mass, gamma, share):
    groups = np.array([y < 0, y > 0])
    caps = np.minimum(mass / (share * (groups @ mass).min()), 1)
    return HingeProgram(K, y, mass, np.arange(len(y)), y / gamma, caps, groups)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(samples, st.sampled_from([1e-4, 0.02, 0.3, 1]), st.sampled_from([1e-9, 0.05, 0.5, 1]))
def test_the_interior_point_method_gives_the_optimum_or_nothing(problem, gamma, share):
    K, y, mass = problem
    program = program_of(K, y, mass, gamma, share)
    if (shares := interior_point(program)) is not None:
        best = textbook(np.outer(y, y) * K / gamma, mass, program.caps, program.groups)
        assert program.loss(shares) == pytest.approx(best, abs=1e-6, rel=1e-6)
        assert program.groups @ shares == pytest.approx(1)
        assert ((shares >= 0) & (shares <= program.caps)).all()


def test_noise_goes_to_the_interior_point_method_and_the_simplex_method_agrees(monkeypatch):
    K, y = np.random.default_rng(0).uniform(-1, 1, (500, 500)), np.resize([1.0, -1.0], 500)
    program = program_of(K, y, np.full(500, 1 / 500), 0.01, 0.1)
    with monkeypatch.context() as patch:
        patch.delattr(hinge_solver, "_RestrictedDual")
        inside = hinge_solver.least_hinge(program)
    monkeypatch.setattr(hinge_solver, "interior_point", lambda program: None)
    vertex = hinge_solver.least_hinge(program)
    assert program.loss(inside) == pytest.approx(program.loss(vertex), abs=1e-8)
    assert np.array_equal(inside > 0, vertex > 0)


def nearly_alike(seed, width):
    """A Gaussian so wide that its columns differ only in late digits. Some points are copies."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(50, 2))[rng.integers(0, 50, 60)]
    y = np.where(X[:, 0] + rng.normal(size=60) > 0, 1.0, -1.0)
    return np.exp(-((X[:, None] - X) ** 2).sum(axis=-1) / width), y, np.full(60, 1 / 60)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("tau", [1e-9, 0.02])
def test_a_tiny_gamma_gives_the_optimum_of_the_same_program_magnified(seed, tau):
    """In the slides' form, a constant added to K cancels."""
    K, y, mass = nearly_alike(seed, width=1e5)
    best = textbook(np.outer(y, y) * (K - 1) / 1e-6, mass, mass / tau, np.array([y > 0, y < 0]))
    assert goodness(K, y, gamma=1e-6, tau=tau).epsilon == pytest.approx(best, abs=2e-6)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("width", [1e3, 1e6])
def test_a_huge_bound_gives_the_optimum(seed, width):
    K, y, mass = nearly_alike(seed, width)
    votes = y[:, None] * np.c_[K, -K]
    slacks = np.c_[-votes, -np.eye(60)]
    size = np.r_[np.ones(120), np.zeros(60)]
    best = linprog(np.r_[np.zeros(120), mass], np.vstack([slacks, size]), np.r_[-np.ones(60), 1e6]).fun
    weights = l1_hinge(K, y, 1e6)
    assert np.abs(weights).sum() <= 1e6 * (1 + 1e-6)
    assert mass @ np.maximum(0, 1 - y * (K @ weights)) <= best + 1e-6  # at this size linprog can stop short


def test_an_answer_that_duality_does_not_prove_is_never_returned(monkeypatch):
    K, y, _ = sample(0, 60, "noisy")
    monkeypatch.setattr(hinge_solver, "TOLERANCE", np.inf)  # stops at the first restricted program
    monkeypatch.setattr(HingeProgram, "guess", lambda self: self.nearest_feasible(np.arange(60.0)))
    with pytest.raises(InputError, match="raise gamma"):
        goodness(K, y, gamma=0.2, tau=0.1)

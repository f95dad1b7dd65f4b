"""A problem as the stream sees it. The stream may be machine code; the problem is always plain Python.

What a problem leaves as it is on the sphere, the stream does by itself. For the rest it calls a `Bridge`.
So each learner is compiled once, whatever the problems that it meets.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.random import Generator

from halfspaces.errors import ProblemError, lines_of, place_in
from halfspaces.geometry.vectors import NO_ALLOCATION, combine, dot
from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem
from halfspaces.runtime.callbacks import Callback, call_back
from halfspaces.simulator import draws
from halfspaces.simulator.slab_noise import Noise, SlabProblem

BLOCK = 2**15  # numbers drawn at a time
FEW = 100  # up to this many expected mistakes, drawing each is cheaper than the integral
ROUNDING = 1e-13  # a point this near the band's edge is offered too, and the learner decides
TEST_POINTS, MAX_TEST_DIM = 100_000, 200  # behind an error that has no formula
LEAST_SAMPLED_ERROR = 100 / TEST_POINTS  # here such an estimate is good to about a tenth
REFILL, LABEL, ERROR, MISTAKES = range(4)


class Traits(NamedTuple):
    """What a problem does otherwise than the sphere. It is read off the methods that it overrides."""

    off_sphere: bool
    drifts: bool
    own_labels: bool
    own_error: bool
    sampled_error: bool

    @property
    def skippable(self) -> bool:
        return not (self.off_sphere or self.drifts)


def _depth(cls: type, method: str) -> int:
    """How many classes up the method is defined."""
    return next(n for n, parent in enumerate(cls.__mro__) if method in vars(parent))


def traits_of(cls: type[Problem]) -> Traits:
    off_sphere = cls.points is not Problem.points
    # A parent's formula for the error is for the parent's points.
    sampled = off_sphere and _depth(cls, "points") < _depth(cls, "error")
    return Traits(
        off_sphere=off_sphere,
        drifts=cls.target_at is not Problem.target_at,
        own_labels=cls.label not in (Problem.label, SlabProblem.label),
        own_error=off_sphere or cls.error is not Problem.error,
        sampled_error=sampled,
    )


def slab_noise_of(problem: Problem) -> Noise:
    if isinstance(problem, SlabProblem) and type(problem).label is SlabProblem.label:
        return problem.noise
    return Noise()


def unit_target(target: Any, dim: int) -> Vector:
    u = np.array(target, dtype=float)
    if u.shape != (dim,) or not 0 < (length := math.sqrt(u.dot(u))) < math.inf:
        raise ValueError(f"the target must be {dim} finite numbers, not all zero")
    return u if abs(length - 1) < 1e-15 else u / length


def unit_rows(rows: Any, shape: tuple[int, int], method: str) -> Matrix:
    rows = np.asarray(rows, dtype=float)
    if rows.shape != shape:
        raise ValueError(f"{method} must return an array of shape {shape}, not {rows.shape}")
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    if not (lengths.min() > 0 and lengths.max() < math.inf):
        raise ValueError(f"{method} returned a row that is zero or not finite")
    return rows * (1 / lengths)[:, None]


def blame(cls: type[Problem], error: BaseException) -> ProblemError:
    if isinstance(error, ProblemError):
        return error
    message = str(error).strip().partition("\n")[0]
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    where = f" ({place_in(file, lines_of(error))})" if file else ""
    return ProblemError(f"problem {cls.__name__}{where} failed with {type(error).__name__}: {message}")


def new_problem(cls: type[Problem], dim: int, rng: Generator, **settings: Any) -> Problem:
    """A problem for one trial, with a target of length 1."""
    try:
        problem = cls(dim, rng, **settings)
        if not hasattr(problem, "dim"):
            raise ValueError("call super().__init__(dim, rng) first in __init__")
        problem.u = unit_target(problem.u, dim)
    except (Exception, SystemExit) as error:
        raise blame(cls, error) from error
    return problem


class World(NamedTuple):
    u: Vector
    noise: Noise
    own_points: bool
    drifts: bool
    own_labels: bool
    own_error: bool
    bridge: Callback
    vector: Vector  # the arguments and results of a call to the bridge
    numbers: Vector
    points: Matrix  # the current block of a problem's own points
    targets: Matrix  # the target at each of them
    left: Vector  # its one entry counts the points of the block that are still to come


@register_jitable(**NO_ALLOCATION)
def next_point(world: World, w: Vector, band: float, most: float) -> tuple[float, float, bool]:
    """Look at up to `most` points for one in the band, and leave it in `world.vector`.

    Returns how many were passed over, how many of those w got wrong, and whether one was found.
    """
    if world.left[0] == 0:
        call_back(world.bridge, REFILL)
    first, wrong, found = len(world.points) - int(world.left[0]), 0.0, False
    for row in range(first, first + int(min(world.left[0], most))):
        margin = dot(world.points[row], w)
        if abs(margin) <= band + ROUNDING:
            found = True
            break
        wrong += (margin >= 0) != (dot(world.points[row], world.targets[row]) >= 0)
    world.left[0] = len(world.points) - row - 1
    combine(0.0, world.vector, 1.0, world.points[row])
    combine(0.0, world.u, 1.0, world.targets[row])
    return float(row - first + 1 - found), wrong, found


@register_jitable
def count_mistakes(world: World, rng: Generator, n: float, p: float, theta: float, band: float) -> float:
    """`draws.mistakes_outside_band`. A large count is left to Python: a binomial takes seconds to compile."""
    if n == 0 or theta <= band:
        return 0.0
    if n * p <= FEW:
        return draws.mistakes_outside_band(rng, n, p, len(world.u), theta, band)
    world.numbers[0], world.numbers[1], world.numbers[2], world.numbers[3] = n, p, theta, band
    call_back(world.bridge, MISTAKES)
    return world.numbers[0]


@register_jitable
def ask(world: World, request: int, vector: Vector) -> float:
    """The problem's LABEL of a point, or its ERROR of a hypothesis."""
    combine(0.0, world.vector, 1.0, vector)
    call_back(world.bridge, request)
    return world.numbers[0]


class Bridge(Callback):
    """Answers the stream's requests by calling the problem, and checks what comes back."""

    def __init__(self, problem: Problem, rng: Generator) -> None:
        self.problem, self.rng, self.traits = problem, rng, traits_of(type(problem))
        self.u, self.vector, self.numbers = problem.u.copy(), np.zeros(problem.dim), np.zeros(4)
        block = 0 if self.traits.skippable else max(BLOCK // problem.dim, 1)
        self.points, self.targets = np.full((2, block, problem.dim), self.u)
        self.left, self.time = np.zeros(1), 0
        if block:
            # Generators of their own, so that every learner meets the same points whatever it asks.
            self.points_rng, self.test_rng = map(np.random.default_rng, rng.integers(2**63, size=2))
            self.test_points = np.empty((0, problem.dim))
        if self.traits.drifts:
            problem.u = self.u  # which the stream moves

    def world(self, noise: Noise) -> World:
        _, drifts, own_labels, own_error, _ = self.traits
        shared = self.vector, self.numbers, self.points, self.targets, self.left
        return World(self.u, noise, not self.traits.skippable, drifts, own_labels, own_error, self, *shared)

    def __call__(self, request: int) -> None:
        try:
            if request == REFILL:
                self._refill()
            elif request == MISTAKES:
                n, p, theta, band = self.numbers.tolist()
                p *= draws.share_outside_band(len(self.u), theta, band)
                self.numbers[0] = draws.successes(self.rng, n, p)
            else:
                self.numbers[0] = (self.label if request == LABEL else self.error)(self.vector.copy())
        except (Exception, SystemExit) as error:
            raise blame(type(self.problem), error) from error

    def label(self, x: Vector) -> float:
        y = self.problem.label(self.rng, x)
        if y not in (1, -1) or type(y) in (bool, np.bool_):
            raise ValueError(f"label must return 1 or -1, not {y!r}")
        return y

    def error(self, w: Vector) -> float:
        if self.traits.sampled_error:
            return self._sampled_error(w)
        error = float(self.problem.error(w))
        if not -1e-12 <= error <= 1 + 1e-12:
            raise ValueError(f"error must return a number from 0 to 1, not {error}")
        return max(error, 0.0)

    def _sampled_error(self, w: Vector) -> float:
        if not len(self.test_points):
            if len(w) > MAX_TEST_DIM:
                raise ValueError(
                    f"above dimension {MAX_TEST_DIM}, a problem with its own points must define error"
                )
            self.test_points = self.draw(self.test_rng, TEST_POINTS)
        wrong = np.count_nonzero((self.test_points @ w >= 0) != (self.test_points @ self.u >= 0))
        return max(int(wrong), 1) / TEST_POINTS  # a sample cannot show less

    def draw(self, rng: Generator, n: int) -> Matrix:
        try:
            return unit_rows(self.problem.points(rng, n), (n, self.problem.dim), "points")
        except (Exception, SystemExit) as error:
            raise blame(type(self.problem), error) from error

    def _refill(self) -> None:
        n = self.left[0] = len(self.points)
        self.points[:] = self.draw(self.points_rng, n)
        if self.traits.drifts:
            times = np.arange(self.time, self.time + n, dtype=float)
            self.targets[:] = unit_rows(self.problem.target_at(times), self.points.shape, "target_at")
        self.time += n

    def require_the_same_target(self) -> None:
        if any(self.traits) and not np.array_equal(self.problem.u, self.u):
            error = ValueError("u changed in a trial; a moving target needs target_at")
            raise blame(type(self.problem), error)

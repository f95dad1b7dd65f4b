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
from halfspaces.geometry.vectors import combine
from halfspaces.learner import Vector
from halfspaces.problem import Matrix, Problem
from halfspaces.runtime.callbacks import Callback, call_back
from halfspaces.simulator.slab_noise import Noise, SlabProblem

BLOCK = 2**15  # numbers drawn at a time
ROUNDING = 1e-13  # a point this near the band's edge is offered too, and the learner decides
TEST_POINTS, MAX_TEST_DIM = 100_000, 200  # behind an error that has no formula
LEAST_SAMPLED_ERROR = 100 / TEST_POINTS  # here such an estimate is good to about a tenth
NEXT_POINT, LABEL, ERROR = range(3)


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
    return (
        problem.noise
        if isinstance(problem, SlabProblem) and type(problem).label is SlabProblem.label
        else Noise()
    )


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
    return rows / lengths[:, None]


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


@register_jitable
def next_point(world: World, w: Vector, band: float, most: float) -> tuple[float, float, bool]:
    """Look at up to `most` points for one in the band, and leave it in `world.vector`.

    Returns how many were passed over, how many of those w got wrong, and whether one was found.
    """
    combine(0.0, world.vector, 1.0, w)
    world.numbers[0], world.numbers[1] = band, most
    call_back(world.bridge, NEXT_POINT)
    return world.numbers[0], world.numbers[1], world.numbers[2] > 0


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
        self.u, self.vector, self.numbers = problem.u.copy(), np.zeros(problem.dim), np.zeros(3)
        if not self.traits.skippable:
            # Generators of their own, so that every learner meets the same points whatever it asks.
            self.points_rng, self.test_rng = map(np.random.default_rng, rng.integers(2**63, size=2))
            self.points = self.test_points = np.empty((0, problem.dim))
            self.time = self.position = 0
            self.window = 32

    def world(self, noise: Noise) -> World:
        _, drifts, own_labels, own_error, _ = self.traits
        own_points = not self.traits.skippable
        return World(
            self.u, noise, own_points, drifts, own_labels, own_error, self, self.vector, self.numbers
        )

    def __call__(self, request: int) -> None:
        try:
            if request == NEXT_POINT:
                self.numbers[:] = self.next_point(self.numbers.item(0), self.numbers.item(1))
            else:
                self.numbers[0] = (self.label if request == LABEL else self.error)(self.vector.copy())
        except (Exception, SystemExit) as error:
            raise blame(type(self.problem), error) from error

    def label(self, x: Vector) -> float:
        y = self.problem.label(self.rng, x)
        if y not in (1, -1) or isinstance(y, bool | np.bool_):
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
        n = max(BLOCK // self.problem.dim, 1)
        self.points, self.position = self.draw(self.points_rng, n), 0
        if self.traits.drifts:
            times = np.arange(self.time, self.time + n, dtype=float)
            self.targets = unit_rows(self.problem.target_at(times), self.points.shape, "target_at")
            self.positive = np.einsum("ij,ij->i", self.points, self.targets) >= 0
        else:
            self.positive = self.points @ self.u >= 0
        self.time += n

    def next_point(self, band: float, most: float) -> tuple[int, int, bool]:
        if self.position == len(self.points):
            self._refill()
        start, passed, wrong, found = self.position, 0, 0, True
        if band < 1:
            margins = self.points[start : start + int(min(self.window, most))] @ self.vector
            inside = np.abs(margins) <= band + ROUNDING
            first = int(inside.argmax())
            found = bool(inside[first])
            passed = first if found else len(margins)
            wrong = int(np.count_nonzero((margins[:passed] >= 0) != self.positive[start : start + passed]))
            self.window = 32 + 4 * passed  # a label spoils the rest of the window
        self.position += passed + found
        self.vector[:] = self.points[self.position - 1]
        if self.traits.drifts:
            self.u[:] = self.problem.u = self.targets[self.position - 1]
        return passed, wrong, found

    def require_the_same_target(self) -> None:
        if any(self.traits) and not np.array_equal(self.problem.u, self.u):
            raise blame(
                type(self.problem), ValueError("u changed in a trial; a moving target needs target_at")
            )

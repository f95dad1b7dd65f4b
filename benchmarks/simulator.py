"""The simulator's speed and memory, as ratios in one run: python benchmarks/simulator.py"""

import math
import resource
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from halfspaces.geometry.sphere import angle, unit
from halfspaces.learners.dkm import DKM
from halfspaces.runtime.catalog import problem_class
from halfspaces.simulator.setup import Setup
from halfspaces.stats.intervals import exponent
from halfspaces.stats.seeds import generator

PATIENCE, ROUNDS = 16, 5


def dkm(dim: int) -> Setup:
    return Setup(DKM, {"patience": PATIENCE}, dim, seed=0, max_steps=math.inf, max_points=math.inf)


def per_point_loop(index: int, dim: int = 10, epsilon: float = 1e-4) -> int:
    """DKM as one would first write it, with the error taken only after an update. Returns its labels."""
    rng = generator(0, "loop", index)
    u, x = unit(rng.standard_normal((2, dim)))
    v, s, streak, labels = np.sign(u @ x) * x, dim**-0.5, 0, 1
    while True:
        x = rng.standard_normal(dim)
        x /= math.sqrt(x @ x)
        margin = v @ x
        if abs(margin) > s:
            continue
        labels, streak = labels + 1, streak + 1
        if margin * (u @ x) < 0:
            v, streak = v - 2 * margin * x, 0
            if angle(u, v) <= math.pi * epsilon:
                return labels
        elif streak == PATIENCE:
            s, streak = s / 2, 0


def per_trial(trial: Callable[[int], int], indices: range) -> tuple[float, float]:
    """Median processor seconds, and median labels. The loop's mean time has a long tail."""
    runs = []
    for index in indices:
        start = time.process_time()
        labels = trial(index)
        runs.append((time.process_time() - start, labels))
    seconds, labels = np.median(runs, axis=0)
    return seconds, labels


def simulated(setup: Setup, epsilon: float, trials: int) -> tuple[float, float]:
    return per_trial(lambda index: setup.run(index, [epsilon]).outcomes[0].labels, range(trials))


def speed() -> None:
    rounds = [  # interleaved, so that a busy machine slows both alike
        (*per_trial(per_point_loop, range(8 * i, 8 * i + 8)), *simulated(dkm(10), 1e-4, 1000))
        for i in range(ROUNDS)
    ]
    slow, slow_labels, fast, fast_labels = np.median(rounds, axis=0)
    print("DKM, d=10, R=16, ε=1e-4, median per trial")
    print(f"  per-point NumPy loop {1e3 * slow:9.3f} ms, {slow_labels:.0f} labels")
    print(f"  skipping simulator   {1e3 * fast:9.3f} ms, {fast_labels:.0f} labels")
    print(f"  ratio {slow / fast:,.0f}")


def problems() -> None:
    """What a problem in plain Python costs, and what skipping saves on it."""
    massart = replace(dkm(10), problem=problem_class("massart"), problem_settings={"rate": 0.05})
    runs = [simulated(setup, 1e-4, 50) for setup in (dkm(10), massart, replace(massart, literal=True))]
    sphere, skipping, literal = (seconds / labels for seconds, labels in runs)
    print(f"time per label with Massart noise ÷ without: {skipping / sphere:.1f}")
    print(f"time per label with Massart noise, literal ÷ skipping: {literal / skipping:.1f}")


def growth() -> None:
    seconds, labels = np.transpose([simulated(dkm(30), 10.0**-k, 200) for k in (2, 3, 6, 9, 12)])
    print(f"time ∝ labels^{exponent(labels, seconds).value:.2f} at d=30, ε from 1e-2 to 1e-12")
    dims = (100, 300, 1000, 3000)
    runs = [simulated(replace(dkm(dim), max_labels=5000), 1e-12, 10) for dim in dims]
    power = exponent(dims, [seconds / labels for seconds, labels in runs]).value
    print(f"time per label ∝ d^{power:.2f}, d from 100 to 3,000")


def memory() -> None:
    peaks = []
    for points in (1e4, 3e7):
        replace(dkm(10), literal=True, max_points=points).run(0, [1e-12])
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"peak memory after 3e7 literal points ÷ after 1e4: {peaks[1] / peaks[0]:.3f}")


if __name__ == "__main__":
    dkm(10).run(0, [0.1])  # compile, or load from the cache
    memory()
    speed()
    problems()
    growth()

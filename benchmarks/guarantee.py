"""How far `guarantee` reaches and how tight it is, as CSV: nice python benchmarks/guarantee.py > sweep.csv

Every certificate has been through the verifier and the kernel. It takes 25 minutes, in its own cache.
"""

import csv
import math
import os
import sys
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from halfspaces.geometry.chain import law
from halfspaces.guarantees.answer import Guarantee, guarantee
from halfspaces.guarantees.cache import FOLDER_VARIABLE
from halfspaces.learners.dkm import DKM
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.intervals import quantile
from halfspaces.stats.seeds import generator

REQUEST = ["dim", "epsilon", "delta", "noise"]
RESULT = ["seconds", "claim", "patience", "labels", "needed", "needed_low", "needed_high"]
SIMULATED_DIM, TRIALS = 10, 1000
#: Each is (ε, δ, η). Every dimension gets all of the first list, and one of the second in turn.
ALWAYS = [(1e-6, 0.1, 0.0), (1e-6, 0.1, 0.3), (1e-6, 1e-4, 0.15)]
IN_TURN = [
    *((1e-6, 0.1, noise) for noise in (0.001, 0.02, 0.237)),
    *((1e-6, 1e-4, noise) for noise in (0.001, 0.07)),
    (1e-3, 0.1, 0.3),
    (1e-3, 1e-4, 0.15),
]


def requests() -> Iterator[tuple[int, float, float, float]]:
    for dim in range(3, 101):
        yield from ((dim, *request) for request in [*ALWAYS, IN_TURN[dim % len(IN_TURN)]])
        if dim == SIMULATED_DIM:
            yield from ((dim, 1e-6, 0.1, noise) for noise in (0.001, 0.02, 0.05, 0.1, 0.2, 0.237))
    yield 1000, *ALWAYS[0]


def needed(answer: Guarantee) -> tuple[float, ...]:
    """The labels that first reach ε in a share 1 − δ of runs: exact, or simulated with a 95% interval."""
    dim, epsilon, level = answer.dim, answer.epsilon, 1 - answer.delta
    if answer.certificate is None:
        return ()
    patience = answer.certificate.patience
    if not answer.noise:
        return tuple(law.label_quantiles(dim, patience, epsilon, level))
    if dim != SIMULATED_DIM or answer.delta * TRIALS < 50:
        return ()
    used, budget, noise = [], Budget(2 * answer.labels, math.inf), Noise(answer.noise)
    for trial in range(TRIALS):
        rng = generator(0, "guarantee benchmark", answer.noise, trial)
        [end], _ = run_trial(DKM(dim, rng, patience), rng, [epsilon], budget=budget, noise=noise)
        used.append(end.labels if end.reached else math.inf)
    return quantile(used, level)


def row(request: tuple[int, float, float, float]) -> list[object]:
    """Its CPU seconds leave out what one process does only once, such as checking the shared lemmas."""
    began = time.process_time()
    answer = guarantee(*request, progress=False)
    seconds = round(time.process_time() - began, 1)
    return [*request, seconds, answer.claim, answer.patience, answer.labels, *needed(answer)]


def main() -> None:
    table = csv.writer(sys.stdout)
    table.writerow(REQUEST + RESULT)
    with TemporaryDirectory() as folder:
        os.environ[FOLDER_VARIABLE] = folder
        for request in requests():
            table.writerow(row(request))
            sys.stdout.flush()


if __name__ == "__main__":
    main()

"""The time and memory of `ActiveClassifier.fit` on wide, sparse and many-class tables.

    uv run python benchmarks/large_tables.py

Times are CPU seconds on one thread, while memory is traced. Memory is the peak of what the fit allocates.
"""

import time
import tracemalloc
from typing import Any

import numpy as np
from scipy import sparse
from tabulate import tabulate
from threadpoolctl import threadpool_limits

from halfspaces import ActiveClassifier
from halfspaces.stats.seeds import generator

CASES = [  # rows, features, nonzeros in a row, classes, max_labels
    (5000, 768, 768, 2, 100),
    (5000, 768, 768, 2, None),
    (40_000, 50_000, 100, 2, 100),
    (400, 2**20, 100, 2, 100),
    (5000, 50, 50, 100, 100),
    (5000, 50, 50, 100, 500),
    (200_000, 20, 20, 2, 100),
]


def table(n: int, width: int, nonzeros: int, n_classes: int) -> tuple[Any, np.ndarray]:
    rng = generator(0, n, width)
    if nonzeros == width:
        X = rng.standard_normal((n, width))
    else:
        where = np.repeat(np.arange(n), nonzeros), rng.integers(0, width, n * nonzeros)
        X = sparse.csr_array((rng.random(n * nonzeros), where), (n, width))
    return X, (X @ rng.standard_normal((width, n_classes))).argmax(axis=1)


def main() -> None:
    rows = []
    for *shape, budget in CASES:
        model = ActiveClassifier(max_labels=budget, random_state=0)
        X, y = table(*shape)
        tracemalloc.start()
        started = time.process_time()
        model.fit(X, y)
        seconds = time.process_time() - started
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        rows.append([*shape, budget or "none", model.n_labels_, f"{seconds:.1f}", round(megabytes)])
    headers = ["rows", "features", "nonzeros in a row", "classes", "budget", "labels", "seconds", "MB"]
    print(tabulate(rows, headers, "github", intfmt=","))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

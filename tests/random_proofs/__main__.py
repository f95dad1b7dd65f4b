"""Check many random proofs. Prints a claim file for each failure, and then the counts."""

import argparse
import gc
import os
import sys
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import get_context

from halfspaces.pipeline.warm import KEEP_MEMORY

from .schemes import SCHEMES
from .trial import trials

BATCH = 2000  # cases for one process, since the kernel remembers all that it has checked
COLUMNS = {"accepted": "accepted", "evaluated": "evaluated", "false": "false", "crash": "crashed"}


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.random_proofs", description=__doc__)
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="processes; the counts do not depend on it")
    parser.add_argument("--scheme", choices=[scheme.__name__ for scheme in SCHEMES], help="use only this one")
    options = parser.parse_args(arguments)
    if min(options.cases, options.jobs) < 1:
        parser.error("--cases and --jobs must be at least 1")

    batches = [range(options.cases)[start : start + BATCH] for start in range(0, options.cases, BATCH)]
    counts = defaultdict(Counter)
    os.environ.update(KEEP_MEMORY)  # only a process that starts afresh reads it
    with get_context("spawn").Pool(options.jobs, gc.set_threshold, [100_000], maxtasksperchild=1) as pool:
        for outcomes in pool.imap(partial(trials, options.seed, options.scheme), batches):
            for outcome in outcomes:
                if failure := outcome.false or outcome.crash:
                    print(failure, flush=True)
                for label in outcome.labels:
                    counts[label].update(["generated", *(key for key in COLUMNS if getattr(outcome, key))])
            print(f"{counts['all cases']['generated']} of {options.cases} cases", file=sys.stderr)

    print(" " * 34 + "".join(f"{title:>11}" for title in ["generated", *COLUMNS.values()]))
    for label, count in sorted(counts.items()):
        print(f"{label:34}" + "".join(f"{count[key]:11}" for key in ["generated", *COLUMNS]))
    return 1 if counts["all cases"]["false"] or counts["all cases"]["crash"] else 0


if __name__ == "__main__":
    sys.exit(main())

"""`halfspaces simulate`: trials of one learner on one problem, as CSV."""

import argparse
import logging
import math
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat

from halfspaces.cli.options import (
    add_problem_options,
    add_settings,
    add_time_limit,
    parse_settings,
    source_help,
)
from halfspaces.errors import InputError
from halfspaces.runtime import catalog
from halfspaces.runtime.progress import progress
from halfspaces.runtime.settings import Count, Dimension, Epsilon, NoiseModel, NoiseRate, Settings
from halfspaces.runtime.worker import Failure, watched
from halfspaces.simulator.compiler import is_compiled
from halfspaces.simulator.inputs import checked_problem, find
from halfspaces.simulator.promises import promise_note
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.trial import Outcome
from halfspaces.simulator.world import traits_of

# The usual budgets, as (labels, points drawn): about a minute a trial at the worst.
COMPILED_BUDGET, PLAIN_BUDGET = (10**7, 10**8), (20_000, 3_000_000)


class Options(Settings):
    dim: Dimension
    epsilon: Epsilon
    trials: Annotated[Count, Field(le=10**9)]
    seed: NonNegativeInt
    noise: NoiseRate
    max_labels: Count | None
    max_points: Count | None
    time_limit: PositiveFloat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("learner", help=source_help())
    add("--dim", required=True, metavar="D", help="the dimension, at least 2")
    add("--epsilon", required=True, metavar="E", help="stop at this error, from 1e-12 to below 0.5")
    add("--trials", default=10, metavar="N", help="(default: %(default)s)")
    add("--seed", default=2009, metavar="S", help="(default: %(default)s, as in the workflow)")
    add("--noise", default=0, metavar="ETA", help="the rate of wrong labels, below 0.5")
    add("--noise-model", default="flips", choices=get_args(NoiseModel), help="(default: %(default)s)")
    add("--max-labels", metavar="L", help="end a trial, censored, after this many labels")
    add("--max-points", metavar="P", help="or after drawing this many points; skipped ones are free")
    add("--literal", action="store_true", help="draw every point, instead of skipping")
    add_settings(parser, "learner")
    add_problem_options(parser)
    add_time_limit(parser)


def run(args: argparse.Namespace) -> int:
    options = Options.checked("option", {name: getattr(args, name) for name in Options.model_fields})
    if args.problem and options.noise:
        raise InputError(
            "a problem brings its own labels, so --problem takes no --noise; try --problem-set rate=ETA"
        )
    source, given = args.problem or "sphere", parse_settings(args.problem_set, "--problem-set")
    if options.noise:
        source, given = args.noise_model, given | {"rate": str(options.noise)}
    learner, problem = find(args.learner, "learner"), find(source, "problem")
    fast = is_compiled(learner.cls) and not any(traits_of(problem.cls))
    steps, points = COMPILED_BUDGET if fast else PLAIN_BUDGET
    setup = Setup(
        learner.cls,
        catalog.checked_settings(learner.cls, parse_settings(args.set), options.dim),
        options.dim,
        options.seed,
        max_steps=options.max_labels or steps,
        max_points=options.max_points or max(points, 2 * (options.max_labels or 0)),
        max_labels=options.max_labels or math.inf,
        literal=args.literal,
        problem=problem.cls,
        problem_settings=checked_problem(problem, given, options.dim, options.epsilon, options.time_limit),
    )

    def outcomes() -> Iterator[Outcome]:
        if setup.broken_promise:
            logger.warning("halfspaces: warning: %s", promise_note(learner.name, setup.broken_promise))
        if args.problem:
            logger.info("%(stream)s stream, %(code)s code, error from %(error_from)s", setup.method())
        for index in range(options.trials):
            yield from setup.run(index, [options.epsilon]).outcomes

    logger, censored = logging.getLogger("halfspaces"), 0
    print("trial,reached,labels,samples,mistakes,updates,error")
    try:
        with closing(watched(outcomes, learner.name, options.time_limit)) as results:
            for index, outcome in zip(progress(range(options.trials), "trials"), results, strict=True):
                print(index, int(outcome.reached), *outcome[2:], sep=",")
                censored += not outcome.reached
    except Failure as failure:
        logger.error("halfspaces: error: %s", failure.sentence("learner", learner.name, learner.file))
        return 1
    if censored:
        logger.info("%d of %d trials are censored: they ended at their budget", censored, options.trials)
    return 0

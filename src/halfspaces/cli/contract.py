"""What `check-learner` and `check-problem` share: run the checks, and explain the first breach."""

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import closing

from pydantic import PositiveFloat

from halfspaces.cli.options import add_settings, add_time_limit, parse_settings, source_help
from halfspaces.runtime import catalog
from halfspaces.runtime.settings import Dimension, Settings
from halfspaces.runtime.worker import Failure, watched
from halfspaces.simulator.inputs import find
from halfspaces.simulator.promises import Finding

USUAL_DIMS = (3, 10)


class Options(Settings):
    dim: Dimension | None
    time_limit: PositiveFloat


def add_check_arguments(parser: argparse.ArgumentParser, kind: catalog.Kind) -> None:
    parser.add_argument(kind, help=source_help(kind))
    parser.add_argument(
        "--dim", metavar="D", help=f"the dimension (default: 3 and 10, as far as the {kind} allows)"
    )
    add_settings(parser, kind)
    add_time_limit(parser)


def run_checks(args: argparse.Namespace, kind: catalog.Kind, checks: Callable[..., Iterator[Finding]]) -> int:
    options = Options.checked("option", {"dim": args.dim, "time_limit": args.time_limit})
    name, cls, file = find(getattr(args, kind), kind)
    dims = [options.dim] if options.dim else sorted({min(dim, cls.max_dim or dim) for dim in USUAL_DIMS})
    settings = catalog.checked_settings(cls, parse_settings(args.set), dims[-1])

    def findings() -> Iterator[tuple[int, Finding]]:
        return ((dim, finding) for dim in dims for finding in checks(cls, dim, settings))

    try:
        with closing(watched(findings, name, options.time_limit)) as results:
            for dim, (check, passed, explanation) in results:
                print(f"{'ok' if passed else 'BREACH':7}d={dim:<3} {check}: {explanation}", flush=True)
                if not passed:
                    print(f"{name} breaks the contract")
                    return 1
    except Failure as failure:
        logging.getLogger("halfspaces").error("halfspaces: error: %s", failure.sentence(kind, name, file))
        return 1
    print(f"{name} passed every check")
    return 0

"""`halfspaces compare`: some learners on one problem, as a table and a figure."""

import argparse
import logging
import warnings
from pathlib import Path
from typing import Any

from halfspaces.cli.options import add_problem_options, add_time_limit, parse_settings, source_help
from halfspaces.comparison.result import FILES, ComparisonWarning
from halfspaces.comparison.run import compare
from halfspaces.errors import InputError
from halfspaces.runtime.outputs import require_writable

OPTIONS = ("trials", "tuning_trials", "seed", "max_labels", "max_points", "cores", "time_limit", "compile")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, compare.__kwdefaults__ or {}
    add("learners", nargs="+", metavar="LEARNER", help=source_help())
    add(
        "--dim",
        required=True,
        nargs="+",
        action="extend",
        metavar="D",
        help="the dimensions, each at least 2",
    )
    add("--epsilon", required=True, nargs="+", action="extend", metavar="E", help="the errors to reach")
    add("--out", required=True, type=Path, metavar="DIR", help="the folder for the results")
    add_problem_options(parser, "; VALUE,VALUE,... sweeps it")
    add(
        "--set",
        action="append",
        default=[],
        metavar="LEARNER.NAME=VALUE",
        help="fix a setting, tune it among VALUE,VALUE,..., or let it follow problem.NAME",
    )
    add("--trials", default=usual["trials"], metavar="N", help="(default: %(default)s)")
    add(
        "--tuning-trials",
        default=usual["tuning_trials"],
        metavar="N",
        help="for each candidate (default: %(default)s)",
    )
    add("--seed", default=usual["seed"], metavar="S", help="(default: %(default)s, as in the workflow)")
    add("--max-labels", metavar="L", help="end a trial, censored, after this many labels")
    add("--max-points", metavar="P", help="or after drawing this many points; skipped ones are free")
    add("--cores", metavar="N", help="(default: all)")
    add("--no-compile", dest="compile", action="store_false", help="run every learner as plain Python")
    add_time_limit(parser, usual["time_limit"])


def _one_or_several(text: str) -> str | list[str]:
    values = [value.strip() for value in text.split(",")]
    return values if len(values) > 1 else values[0]


def run(args: argparse.Namespace) -> int:
    settings: dict[str, dict[str, Any]] = {}
    for pair in args.set:
        learner, dot, name = pair.partition("=")[0].strip().rpartition(".")
        if not dot or "=" not in pair:
            raise InputError(f"--set takes LEARNER.NAME=VALUE, not {pair!r}")
        settings.setdefault(learner, {})[name.replace("-", "_")] = _one_or_several(pair.partition("=")[2])
    of_the_problem = parse_settings(args.problem_set, "--problem-set")
    require_writable(args.out, FILES)
    with warnings.catch_warnings(action="ignore", category=ComparisonWarning):
        result = compare(
            args.learners,
            args.dim,
            args.epsilon,
            problem=args.problem or "sphere",
            problem_settings={name: _one_or_several(text) for name, text in of_the_problem.items()},
            settings=settings,
            **{name: getattr(args, name) for name in OPTIONS},
        )
    result.save(args.out)
    print(result)
    for warning in result.warnings:
        logging.getLogger("halfspaces").warning("halfspaces: warning: %s", warning)
    print(f"The table, the figure and the numbers are in {args.out}")
    return 1 if result.failures else 0

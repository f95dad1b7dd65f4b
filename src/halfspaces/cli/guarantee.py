"""`halfspaces guarantee`: DKM's patience, and the labels that are proved to suffice, as JSON."""

import argparse
import json
from pathlib import Path

from halfspaces.guarantees.answer import guarantee
from halfspaces.guarantees.export import FILE, export
from halfspaces.runtime.outputs import require_writable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dim", required=True, metavar="D", help="the dimension, at least 2")
    add("--epsilon", required=True, metavar="E", help="the error to reach, below 0.5")
    add("--delta", required=True, metavar="DELTA", help="the chance of failure to allow, below 1")
    add("--noise", default=0, metavar="ETA", help="the chance that each label is flipped (default: 0)")
    add("--export", type=Path, metavar="DIR", help=f"write the answer as {FILE}, for `halfspaces check`")


def run(args: argparse.Namespace) -> int:
    if args.export:
        require_writable(args.export, [FILE])
    answer = guarantee(args.dim, args.epsilon, args.delta, args.noise)
    certificate = answer.certificate._asdict() if answer.certificate else None
    print(json.dumps(answer._asdict() | {"certificate": certificate}), flush=True)
    if args.export:
        export(answer, args.export)
    return 0

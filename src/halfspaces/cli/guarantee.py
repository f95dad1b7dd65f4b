"""`halfspaces guarantee`: a learner's settings, and the labels that are proved to suffice, as JSON."""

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
    add("--learner", default="dkm", metavar="NAME", help="dkm (the default) or dkm-scheduled")
    add("--export", type=Path, metavar="DIR", help=f"write the answer as {FILE}, for `halfspaces check`")


def run(args: argparse.Namespace) -> int:
    if args.export:
        require_writable(args.export, [FILE])
    answer = guarantee(args.dim, args.epsilon, args.delta, args.noise, args.learner)
    fields = answer._asdict() | {"certificate": answer.certificate and answer.certificate._asdict()}
    print(json.dumps({name: value for name, value in fields.items() if value is not None}), flush=True)
    if args.export:
        export(answer, args.export)
    return 0

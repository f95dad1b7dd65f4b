"""The `halfspaces` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import NoReturn

from halfspaces.errors import InputError, unknown

COMMANDS = {
    "reproduce": "run the whole workflow in the current folder",
    "simulate": "run a learner on a problem, and print its counts as CSV",
    "compare": "tune and compare learners on a problem, and write a table and a figure",
    "guarantee": "print the patience for DKM, and the labels that are then proved to suffice",
    "check": "list the claims and their verdicts, or evaluate one at a point",
    "facts": "list the axioms, lemmas and built-in facts that a proof may use, or show one",
    "check-learner": "test that a learner keeps the contract",
    "check-problem": "test that a problem keeps the contract",
    "goodness": "measure how good a similarity is for labelled data",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _dispatch(argv: list[str]) -> int:
    if not argv or argv[0] in ("-h", "--help"):
        print("usage: halfspaces COMMAND [--help] ...\n")
        print("\n".join(f"  {name:15}{purpose}" for name, purpose in COMMANDS.items()))
        return 0
    name, *arguments = argv
    if name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    # Only the chosen command is imported, which keeps start-up short.
    command = import_module(f"halfspaces.cli.{name.replace('-', '_')}")
    if name == "reproduce":  # its arguments are Snakemake's
        return command.run(arguments)
    parser = Parser(prog=f"halfspaces {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    return command.run(parser.parse_args(arguments))


def main(argv: list[str] | None = None) -> int:
    """Exit status: 0 for success, 1 for a failed check, 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Greek letters, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(100_000)  # collecting during the imports is slow, and frees little
    logging.basicConfig(format="%(message)s")
    logging.getLogger("halfspaces").setLevel(logging.INFO)
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except InputError as error:
        print(f"halfspaces: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("halfspaces: interrupted", file=sys.stderr)
        gc.freeze()  # spares half a second of collecting at exit
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0

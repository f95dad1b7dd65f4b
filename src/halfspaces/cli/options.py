"""Options that the commands on learners and problems share."""

import argparse

from halfspaces.errors import InputError
from halfspaces.runtime import catalog


def source_help(kind: catalog.Kind = "learner") -> str:
    return f"the path of a Python file, or one of: {', '.join(catalog.shipped(kind))}"


def add_settings(
    parser: argparse.ArgumentParser, kind: catalog.Kind, flag: str = "--set", more: str = ""
) -> None:
    meaning = f"a setting of the {kind}{more}"
    parser.add_argument(flag, action="append", default=[], metavar="NAME=VALUE", help=meaning)


def add_problem_options(parser: argparse.ArgumentParser, more: str = "") -> None:
    parser.add_argument("--problem", help=f"{source_help('problem')} (default: sphere)")
    add_settings(parser, "problem", "--problem-set", more)


def add_time_limit(parser: argparse.ArgumentParser, default: float = 60) -> None:
    meaning = "for one call of a learner or a problem (default: %(default)s)"
    parser.add_argument("--time-limit", default=default, metavar="SECONDS", help=meaning)


def parse_settings(pairs: list[str], flag: str = "--set") -> dict[str, str]:
    settings = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{flag} takes NAME=VALUE, not {pair!r}")
        settings[name.replace("-", "_")] = value
    return settings

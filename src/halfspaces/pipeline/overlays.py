"""Refuses a config file that YAML would silently read otherwise than its author meant."""

import re
from pathlib import Path

import yaml

from halfspaces.errors import InputError

TEXT_KEYS = {"name", "label", "positive", "ignore", "keep"}
# YAML reads these as Booleans, as octal numbers and as numbers in base 60.
NOT_READ_AS_TEXT = re.compile(r"yes|no|on|off|0[0-7]{2,}|\d+(:[0-5]?\d)+", re.IGNORECASE)


def check_overlay(file: Path) -> None:
    try:
        document = yaml.compose(file.read_bytes(), yaml.SafeLoader)
    except yaml.YAMLError:  # JSON, since Snakemake has read it
        return
    _check(document, file, key="")


def _check(node: yaml.Node, file: Path, key: str) -> None:
    if isinstance(node, yaml.MappingNode):
        lines: dict[str, int] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if name.value in lines and name.value != "<<":
                where = f"{file}, lines {lines[name.value]} and {line}"
                raise InputError(f"{where}: {name.value!r} is given twice; merge the two")
            lines[name.value] = line
            _check(value, file, name.value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check(item, file, key)
    elif key in TEXT_KEYS and not node.tag.endswith(":str") and NOT_READ_AS_TEXT.fullmatch(node.value):
        where = f"{file}, line {node.start_mark.line + 1}"
        meaning = yaml.safe_load(node.value)
        raise InputError(f'{where}: YAML reads {node.value} as {meaning}; write {key}: "{node.value}"')

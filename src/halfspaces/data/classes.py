"""The classes in a user's column of labels, and the one that is meant to be set against the rest."""

import re
import textwrap

import numpy as np
import pandas as pd

from halfspaces.data.names import name_key
from halfspaces.errors import InputError


def as_labels(cells: pd.Series) -> np.ndarray:
    """Labels as they were written, so 1.1 and 1.10 are two classes."""
    labels, where = cells.str.normalize("NFC"), f"column {cells.name!r}"
    first_spelling: dict[str, str] = {}
    for row, name in labels.drop_duplicates().items():
        if re.search(r"[\x00-\x08\x0e-\x1f]", name):
            raise InputError(f"row {row}, {where}: the label holds a control character")
        if (other := first_spelling.setdefault(_spelling_key(name), name)) != name:
            raise InputError(f"row {row}, {where}: is {name!r} the class {other!r}? Spell it one way")
    return labels.to_numpy(object)


def positive_classes(labels: np.ndarray, name: str | float | None, where: str, most: int = 1) -> list[str]:
    """The class called `name`. Without a name: the second of two classes, or else each of up to `most`."""
    classes = sorted(set(labels.tolist()))
    if not np.isnan([_value(one) for one in classes]).any():
        classes.sort(key=_value)
    listed = textwrap.shorten(", ".join(map(repr, classes)), 200, placeholder=" …")
    if len(classes) < 2:
        raise InputError(f"{where} has only the class {listed}")
    if name is None:
        if len(classes) > max(most, 2):
            raise InputError(f"{where} has {len(classes):,} classes ({listed}); name one as positive")
        return classes[1:] if len(classes) == 2 else classes  # of two, each is the other's rest
    key = _spelling_key if isinstance(name, str) else _value  # YAML reads an unquoted 1.10 as 1.1
    if not (named := [one for one in classes if key(one) == key(str(name))]):
        raise InputError(f"{where} has no class {str(name)!r}, only {listed}")
    if len(named) > 1:
        raise InputError(f"{where} has both {named[0]!r} and {named[1]!r}; spell one out, in quotes")
    return named


def check_sides(positive: np.ndarray, where: str, fewest: int) -> None:
    inside, outside = positive.sum(), (~positive).sum()
    if min(inside, outside) < fewest:
        raise InputError(f"{where} has {inside} rows against {outside}; each side needs {fewest}")


def _spelling_key(label: str) -> str:
    """The same for what may be one class typed in two ways: Cat and cat., or +1 and 1.0."""
    return re.sub(r"^\+?(-?\d+)\.0+$|^\+(\d+)$", r"\1\2", name_key(label).replace("−", "-").rstrip("."))


def _value(label: str) -> float:
    return float(pd.to_numeric(_spelling_key(label), errors="coerce"))

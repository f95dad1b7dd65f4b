"""The classes in a user's column of labels, and the one that is meant to be set against the rest."""

import re
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.data.names import name_key
from halfspaces.errors import InputError

MOST_LISTED = 10


def as_labels(cells: pd.Series) -> np.ndarray:
    """Labels as they were written, so 1.1 and 1.10 are two classes. Whole numbers become integers."""
    spellings, where = cells.drop_duplicates().str.normalize("NFC"), f"column {cells.name!r}"
    if (garbled := spellings.str.contains(r"[\x00-\x08\x0e-\x1f]")).any():
        raise InputError(f"row {garbled.idxmax()}, {where}: the label holds a control character")
    keys = spellings.map(_spelling_key)
    unlike_first = spellings != spellings.groupby(keys).transform("first")
    if unlike_first.any() and not keys.isin(["-1", "0", "1"]).all():  # such codes mean the same as 1.0 or +1
        name, other = spellings[row := unlike_first.idxmax()], spellings[keys == keys[row]].iloc[0]
        raise InputError(f"row {row}, {where}: is {name!r} the class {other!r}? Spell it one way")
    values = keys.map(_value)
    whole = ((values % 1 == 0) & (values.abs() < 2**53)).all() and values.nunique() == keys.nunique()
    plain = whole and not keys.str.match(r"0\d").any()
    return (values.to_numpy(int) if plain else spellings.to_numpy(object))[pd.factorize(cells)[0]]


def positive_classes(labels: np.ndarray, name: str | float | None, where: str, most: int = 1) -> list[Any]:
    """The class called `name`. Without a name: the second of two classes, or else each of up to `most`."""
    classes = sorted(set(labels.tolist()))
    if not np.isnan([_value(one) for one in classes]).any():
        classes.sort(key=_value)
    listed = ", ".join(map(repr, classes[:MOST_LISTED]))
    if len(classes) > MOST_LISTED:
        listed += ", …"
    if len(classes) < 2:
        raise InputError(f"{where} has only the class {listed}")
    if name is not None:
        if not (named := _called(name, classes)):
            raise InputError(f"{where} has no class {str(name)!r}, only {listed}")
        if len(named) > 1:
            raise InputError(
                f"{where} has both {named[0]!r} and {named[1]!r}; spell one out (in a config, in quotes)"
            )
        return named
    if len(classes) == 2:  # each is the other's rest
        return classes[1:]
    if len(classes) > most:
        raise InputError(f"{where} has {len(classes):,} classes ({listed}); name one as positive")
    return classes


def check_sides(positive: np.ndarray, where: str, fewest: int) -> None:
    inside, outside = positive.sum(), (~positive).sum()
    if min(inside, outside) < fewest:
        raise InputError(f"{where} has {inside} rows against {outside}; each side needs {fewest}")


def _called(name: str | float, classes: list[Any]) -> list[Any]:
    """The class that is spelled so, or else those of that value: YAML reads an unquoted 1.10 as 1.1."""
    if isinstance(name, str):
        spelled = [one for one in classes if _spelling_key(str(one)) == _spelling_key(name)]
        if spelled or _value(name) % 1:
            return spelled
    return [one for one in classes if _value(one) == _value(name)]


def _spelling_key(label: str) -> str:
    """The same for what may be one class typed in two ways: Cat and cat., or +1 and 1.0."""
    return re.sub(r"^\+?(-?\d+)\.0+$|^\+(\d+)$", r"\1\2", name_key(label).replace("−", "-").rstrip("."))


def _value(label: str | float) -> float:
    return float(pd.to_numeric(label, errors="coerce"))

"""Two ways to compare learners: a few curves, and a row for each of them all."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from halfspaces.report.learner_style import is_users, learner_look
from halfspaces.report.style import plain
from halfspaces.stats.intervals import Estimate

MOST_OF_USERS = 2


def featured(names: Iterable[str], preferred: Sequence[str]) -> list[str]:
    """Few enough curves to tell apart: the `preferred`, stand-ins for any that did not run, and users'."""
    present = list(dict.fromkeys(names))
    shipped = [
        name for name in dict.fromkeys([*preferred, *present]) if name in present and not is_users(name)
    ]
    return shipped[: len(preferred)] + list(filter(is_users, present))[:MOST_OF_USERS]


def draw_curve(ax: Axes, curve: pd.DataFrame, x: str, y: str, look: dict[str, Any]) -> None:
    """The column `y` against `x`, with its interval shaded."""
    marked = slice(None, None, -max(len(curve) // 7, 1))  # from the end, where the label stands
    ax.plot(curve[x], curve[y], markevery=marked, linewidth=1.5, **look)
    ax.fill_between(curve[x], curve[f"{y}_low"], curve[f"{y}_high"], color=look["color"], alpha=0.1, lw=0)


def mark_censored(ax: Axes, places: pd.Series, look: dict[str, Any]) -> None:
    """A cross at the top, where a count is infinite."""
    if len(places):
        ax.plot(places, [0.97] * len(places), "x", color=look["color"], transform=ax.get_xaxis_transform())


def draw_rows(ax: Axes, names: Sequence[str], values: Mapping[str, Estimate], censored: str = "") -> None:
    """A row for each name, with its estimate on a log scale. An infinite one is replaced by `censored`."""
    finite = [x for estimate in values.values() for x in estimate if 0 < x < math.inf] or [1]
    margin = max(1.4, (max(finite) / min(finite)) ** 0.04)
    left, right = min(finite) / margin, max(finite) * margin
    for row, name in enumerate(names):
        look = learner_look(name, names)
        if name not in values or math.isinf(values[name].value):
            words = censored if name in values else "not run"
            place: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
            ax.text(0.98, row, words, color="0.4", fontsize=8, **place)
            continue
        value, low, high = values[name]
        ax.hlines(row, low, min(high, right), color=look["color"], linewidth=1.5)
        look |= {"linestyle": "none", "markersize": 7, "marker": look["marker"] or "|"}
        ax.plot(value, row, **look)
    ax.set(xscale="log", xlim=(left, right), ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), map(plain, names))
    ax.minorticks_off()

"""Two ways to compare learners: a few curves, and a row for each of them all."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from halfspaces.report.learner_style import is_users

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

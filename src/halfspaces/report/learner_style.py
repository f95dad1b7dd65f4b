"""A learner looks the same in every figure, and its name stands beside its curve."""

import zlib
from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from halfspaces.report.style import COLOURS, MARKERS, plain

BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, WINE, INDIGO = COLOURS
#: Each shipped learner has its own colour and its own marker. The colours given as text are Paul Tol's.
LOOKS = {
    "dkm": (BLUE, "o"),
    "dkm-scheduled": ("#888888", "8"),
    "bayes-point": (VERMILION, "*"),
    "uncertainty": (GREEN, "s"),
    "qbc": (PINK, "^"),
    "bbz": (ORANGE, "D"),
    "passive": (SKY, "p"),
    "perceptron": (WINE, "v"),
    "modified-perceptron": (INDIGO, "d"),
    "yan-zhang": ("#999933", "<"),
    "cal": ("#44AA99", "P"),
    "cbgz": ("#AA4499", "h"),
    "splitting": ("#663333", "X"),
    "a2": ("#117733", ">"),
    "dhm": ("#CC6677", "H"),
    "random": ("black", ""),  # the control that labels points as they come
}
#: A learner run with other settings keeps its colour and marker, on another kind of line.
VARIANTS: dict[str, tuple[str, Any]] = {f"{name}-tuned": (name, "--") for name in LOOKS} | {
    "dkm-as-printed": ("dkm", ":"),
    "dkm-wide": ("dkm", (0, (7, 2))),
    "passive-mistakes": ("passive", ":"),
    "perceptron-band": ("perceptron", ":"),
}
OTHER_LOOKS = list(product(COLOURS, MARKERS))
LABEL_POINTS = 9


def learner_look(name: str, among: Iterable[str] = ()) -> dict[str, Any]:
    """Keyword arguments for `plot`, with the curve's label.

    Only a user's learner has hollow markers on a dash-dotted line. Its name picks the colour and the
    marker, and it moves on to the next pair if another of the names `among` has taken them.

    >>> learner_look("dkm-tuned")["color"] == learner_look("dkm")["color"]
    True
    """
    family, line = VARIANTS.get(name, (name, "-"))
    if family not in LOOKS:
        colour, marker = _other_looks({name, *among} - {*LOOKS, *VARIANTS})[name]
        hollow = {"markerfacecolor": "white", "markeredgecolor": colour, "markeredgewidth": 1}
        return {"color": colour, "marker": marker, "linestyle": "-.", "label": plain(name)} | hollow
    colour, marker = LOOKS[family]
    # The star looks small, and `uncertainty` would often hide it.
    emphasis = {"markersize": 7, "zorder": 3} if marker == "*" else {}
    return {"color": colour, "marker": marker, "linestyle": line, "label": name} | emphasis


def _other_looks(names: set[str]) -> dict[str, tuple[str, str]]:
    looks: dict[str, tuple[str, str]] = {}
    for name in sorted(names):
        start = zlib.crc32(name.encode()) % len(OTHER_LOOKS)
        order = OTHER_LOOKS[start:] + OTHER_LOOKS[:start]
        looks[name] = next((look for look in order if look not in looks.values()), order[0])
    return looks


def is_users(name: str) -> bool:
    return name not in LOOKS and name not in VARIANTS


def _visible_end(ax: Axes, line: Line2D) -> NDArray[np.float64] | None:
    """Where a curve ends, or leaves the axes, as fractions of them."""
    points = (line.get_transform() - ax.transAxes).transform(line.get_xydata())
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) and points[0, 0] > points[-1, 0]:
        points = points[::-1]
    inside = np.flatnonzero((abs(points - 0.5) <= 0.5 + 1e-9).all(axis=1))
    if not len(inside):
        return None
    last = points[inside[-1]]
    if inside[-1] == len(points) - 1:
        return last
    path = np.linspace(last, points[inside[-1] + 1], 100)
    return path[(abs(path - 0.5) <= 0.5 + 1e-9).all(axis=1)][-1]


def _spread(heights: NDArray[np.float64], gap: float) -> NDArray[np.float64]:
    """Ascending heights, moved as little as will put them `gap` apart and between 0 and 1."""
    steps = gap * np.arange(len(heights))
    lowest = gap / 2
    return isotonic_regression(heights - steps).x.clip(lowest, max(1 - lowest - steps[-1], lowest)) + steps


def label_ends(ax: Axes) -> None:
    """Write each labelled line's name beside its right end. Call it once the scales and limits are set."""
    ax.get_xlim()  # settles the automatic limits
    width, height = 72 * np.array(ax.bbox.size) / ax.figure.dpi  # in points
    ends = [(_visible_end(ax, line), line) for line in ax.lines if not str(line.get_label()).startswith("_")]
    columns: list[list[tuple[NDArray[np.float64], Line2D]]] = []  # labels that could run into each other
    reach = -np.inf
    for end, line in sorted(((end, line) for end, line in ends if end is not None), key=lambda e: e[0][0]):
        if end[0] > reach:
            columns.append([])
        columns[-1].append((end, line))
        longest = max(map(len, str(line.get_label()).splitlines()), default=0)
        reach = max(reach, end[0] + 0.6 * LABEL_POINTS * longest / width)
    for column in columns:
        column.sort(key=lambda entry: entry[0][1])
        heights = _spread(np.array([end[1] for end, _ in column]), 1.2 * LABEL_POINTS / height)
        for (end, line), y in zip(column, heights, strict=True):
            ax.annotate(
                str(line.get_label()),
                (end[0], y),
                xytext=(6, 0),
                xycoords="axes fraction",
                textcoords="offset points",
                verticalalignment="center",
                fontsize=LABEL_POINTS,
                color=line.get_color(),
                path_effects=[withStroke(linewidth=2.5, foreground="white")],
            )
    ax.spines[["top", "right"]].set_visible(False)


def shared_legend(figure: Figure, columns: int = 6) -> None:
    """One legend under all the panels, with each label once."""
    entries = {
        label: line for ax in figure.axes for line, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)

"""A comparison's figures, as wide as a paper's text: error against labels, and the growth of the labels."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from halfspaces.experiment.growth import USUAL_DIM
from halfspaces.experiment.needed import CHECKPOINTS_PER_DECADE
from halfspaces.experiment.summary import median_curve
from halfspaces.report.formats import number
from halfspaces.report.learner_plots import draw_curve, mark_censored
from halfspaces.report.learner_style import shared_legend
from halfspaces.report.style import COLOURS, look, plain
from halfspaces.simulator.trial import checkpoints

PER_DECADE = CHECKPOINTS_PER_DECADE // 2  # all among the traces' checkpoints, so every value is exact
TEXT_WIDTH, ROW_HEIGHT, MOST_HEIGHT = 5.5, 1.8, 8.0  # inches
LEGEND_WIDTH = 72  # characters
SYMBOLS = {"epsilon": "ε", "dim": "d"}


def median_curves(traces: pd.DataFrame, swept: list[str]) -> pd.DataFrame:
    """A curve ends once most of its trials have."""
    curves, keys = [], ["learner", *swept, "dim"]
    for values, own in traces.groupby(keys, sort=False):
        trials = [trial for _, trial in own.groupby("trial")]
        end = np.quantile([trial["labels"].iloc[-1] for trial in trials], 0.5, method="higher")
        marks = checkpoints(10 ** math.ceil(math.log10(end)), PER_DECADE)
        curve = median_curve(trials, marks[: np.searchsorted(marks, end) + 1])
        curves.append(pd.DataFrame(dict(zip(keys, values, strict=True)) | curve.to_dict("list")))
    return pd.concat(curves, ignore_index=True)


def _looks(titles: dict[str, str]) -> dict[str, dict[str, Any]]:
    """No two learners share a colour."""
    count = len(titles)
    colours = (
        COLOURS if count <= len(COLOURS) else list(map(tuple, colormaps["turbo"](np.linspace(0, 1, count))))
    )
    return {
        name: look(k) | {"color": colours[k], "label": plain(title)}
        for k, (name, title) in enumerate(titles.items())
    }


def _panels(count: int, across: int) -> tuple[Figure, list[Axes]]:
    """Rows of nearly equal length, each of which fills the width."""
    rows = np.array_split(range(count), math.ceil(count / across))
    height = min(1.2 + ROW_HEIGHT * len(rows), MOST_HEIGHT)
    figure = Figure(figsize=(TEXT_WIDTH, height), layout="constrained")
    units = math.lcm(*map(len, rows))
    mosaic = [np.repeat(row, units // len(row)).tolist() for row in rows]
    axes: Any = figure.subplot_mosaic(mosaic)
    return figure, [axes[k] for k in range(count)]


def _title(values: dict[str, Any], between: str = ", ") -> str:
    return plain(between.join(f"{SYMBOLS.get(name, name)} = {value}" for name, value in values.items()))


def _finish(figure: Figure, titles: dict[str, str], problem: str, label: str) -> Figure:
    figure.suptitle(plain(problem), fontsize="medium", wrap=True)
    figure.supylabel(label, fontsize="medium")
    for ax in figure.axes:
        ax.title.set_fontsize("small")
        ax.tick_params(which="both", labelsize="small", pad=0)
    widths = sorted((len(title) + 7 for title in titles.values()), reverse=True)
    shared_legend(figure, columns=max(int(np.sum(np.cumsum(widths) <= LEGEND_WIDTH)), 1))
    return figure


def draw_errors(
    curves: pd.DataFrame, swept: list[str], titles: dict[str, str], problem: str, error: str, epsilon: float
) -> Figure:
    looks, cases, dims = _looks(titles), curves.groupby([*swept, "dim"], sort=False), curves["dim"].nunique()
    across = dims if swept and 2 <= dims <= 4 else 3
    figure, axes = _panels(len(cases), across)
    for ax, (values, panel) in zip(axes, cases, strict=True):
        for name, curve in panel.groupby("learner", sort=False):
            draw_curve(ax, curve, "labels", "error", looks[str(name)])
        title = _title(dict(zip([*swept, "dim"], values, strict=True)), "\n" if across == 4 else ", ")
        ax.set(title=title, xlabel="labels", xscale="log", yscale="log", ylim=(epsilon, 0.7))
        ax.xaxis.set_major_locator(LogLocator(numticks=5))
        if epsilon >= 0.003:  # too few decades to label only those
            ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            ax.yaxis.set_major_formatter("{x:g}")
        ax.minorticks_off()
        place: Any = ax.get_subplotspec()
        ax.tick_params(labelleft=place.is_first_col())
        ax.xaxis.label.set_visible(place.is_last_row())
    return _finish(figure, titles, problem, f"median {error}")


def draw_growth(summary: pd.DataFrame, swept: list[str], titles: dict[str, str], problem: str) -> Figure:
    """A panel holds the other variables at the smallest ε, the d nearest 10 and the first swept values."""
    held = {name: summary[name].iloc[0] for name in swept}
    held |= {
        "dim": min(summary["dim"], key=lambda dim: abs(dim - USUAL_DIM)),
        "epsilon": summary["epsilon"].min(),
    }
    variables = [name for name in reversed(held) if summary[name].nunique() > 1] or ["epsilon"]
    looks, (figure, axes) = _looks(titles), _panels(len(variables), across=3)
    for ax, variable in zip(axes, variables, strict=True):
        others = {name: value for name, value in held.items() if name != variable}
        cells = summary[(summary[[*others]] == pd.Series(others, dtype=object)).all(axis=1)]
        ax.set(title=_title(others), xlabel=plain(SYMBOLS.get(variable, variable)), yscale="log")
        if variable in SYMBOLS:
            ax.set_xscale("log")
        is_number = pd.api.types.is_numeric_dtype(cells[variable])
        cells = cells.sort_values(variable) if is_number else cells.astype({variable: str})
        top = 3 * cells["labels_needed"].replace(math.inf, 1).max()  # where a band with no end is cut off
        cells = cells.replace({"labels_needed_high": {math.inf: top}})
        for name in titles:
            curve = cells[cells["learner"] == name]
            draw_curve(ax, curve, variable, "labels_needed", looks[name])
            mark_censored(ax, curve.loc[np.isinf(curve["labels_needed"]), variable], looks[name])
        if variable in SYMBOLS and len(ticks := cells[variable].unique()) <= 4:
            ax.set_xticks(ticks, map(number, ticks))
        ax.xaxis.set_inverted(variable == "epsilon")
        ax.xaxis.minorticks_off()
    return _finish(figure, titles, problem, "labels needed")

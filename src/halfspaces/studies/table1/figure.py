"""The exponential gap in labels, and every learner's labels in a panel of its own."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from halfspaces.experiment.growth import USUAL_DIM
from halfspaces.report.formats import number, read_table
from halfspaces.report.learner_plots import mark_censored
from halfspaces.report.learner_style import label_ends, learner_look
from halfspaces.report.style import BOUND, panels, plain, save_figure

# Three that pay for every label, the paper's algorithm, and one near the floor.
HEADLINE = ["perceptron", "modified-perceptron", "passive", "dkm", "bayes-point"]
MOST_OWN = 3  # of a user's learners in the headline figure
MOST_LABELS = 1e8  # the top of the plots, so that the active learners can be told apart
COMMON_EPSILON = 3e-2  # which even the perceptron reaches in every dimension
COLUMNS = ["learner", "dim", "epsilon", "labels_needed", "labels_needed_low", "labels_needed_high"]
LABELS = "labels until the median error is ε"


def draw(
    table: Path,
    families: dict[str, str],
    own: list[str],
    headline: list[Path],
    by_error: list[Path],
    by_dim: list[Path],
) -> None:
    """`families` gives the learner behind each name in the table, and `own` names the user's learners."""
    cells = read_table(table)[[*COLUMNS, "labels_floor"]]
    chosen = cells[cells["learner"].isin([*HEADLINE, *own[:MOST_OWN]])]
    save_figure(*_gap(chosen if len(chosen) else cells, list(families)), headline)

    def at_usual_dim(family: pd.DataFrame) -> tuple[str, pd.DataFrame]:
        dim = _nearest(family["dim"], USUAL_DIM)
        return f", d = {dim}", cells[cells["dim"] == dim]

    picture, drawn = _small_multiples(cells, families, "epsilon", at_usual_dim)
    picture.axes[0].invert_xaxis()
    picture.supxlabel("error ε")
    picture.supylabel(LABELS)
    save_figure(picture, drawn, by_error)

    epsilon = _nearest(cells["epsilon"], COMMON_EPSILON)
    picture, drawn = _small_multiples(
        cells, families, "dim", lambda _: ("", cells[cells["epsilon"] == epsilon])
    )
    picture.supxlabel("dimension d")
    picture.supylabel(f"{LABELS} = {number(epsilon)}")
    save_figure(picture, drawn, by_dim)


def _nearest(values: pd.Series, wanted: float) -> float:
    return min(values, key=lambda value: abs(math.log(value / wanted)))


def _gap(cells: pd.DataFrame, names: list[str]) -> tuple[Figure, pd.DataFrame]:
    learners_at = cells.groupby("dim")["learner"].nunique()
    dim = _nearest(learners_at.index[learners_at == learners_at.max()].to_series(), USUAL_DIM)
    cells = cells[cells["dim"] == dim]
    picture, [ax] = panels(height=4.2)
    picture.set_figwidth(7.5)
    for _, curve in cells.groupby("learner", sort=False):
        _curve(ax, curve, "epsilon", names)
    _floor(ax, cells[cells["labels_needed"].notna()], "epsilon", label="information floor")
    ax.set(xscale="log", yscale="log", xlabel="error ε", ylabel=LABELS, title=f"The sphere in d = {dim}")
    ax.invert_xaxis()
    label_ends(ax)
    return picture, cells


def _small_multiples(
    cells: pd.DataFrame,
    families: dict[str, str],
    x: str,
    section: Callable[[pd.DataFrame], tuple[str, pd.DataFrame]],
) -> tuple[Figure, pd.DataFrame]:
    """A panel for each learner with its variants. `section` gives its title's end, and the cells to use."""
    family_of = cells["learner"].map(families)
    count = family_of.nunique()
    columns = min(count, 5)
    picture, axes = panels(math.ceil(count / columns), columns, height=2.1, sharex=True, sharey=True)
    axes[0].set(xscale="log", yscale="log")
    for axis in (axes[0].xaxis, axes[0].yaxis):
        axis.set(major_locator=LogLocator(numticks=5), minor_locator=NullLocator())
    drawn = []
    for ax, (family, own) in zip(axes, cells.groupby(family_of, sort=False), strict=False):
        where, among = section(own)
        dkm = _visible(among[among["learner"] == "dkm"])
        ax.plot(dkm[x], dkm["labels_needed"], color="0.8", linewidth=3)
        _floor(ax, among[among["labels_needed"].notna()], x)
        drawn.append(among[among["learner"].isin(own["learner"])])
        for _, curve in drawn[-1].groupby("learner", sort=False):
            _curve(ax, curve, x, list(families))
        ax.set_title(plain(str(family)) + where)
        if set(drawn[-1]["learner"]) - {family}:
            ax.legend(loc="best", fontsize="small", borderaxespad=0.1, handlelength=1.6)
    for index in range(count, len(axes)):
        axes[index].set_visible(False)
        axes[index - columns].tick_params(labelbottom=True)
    return picture, pd.concat(drawn)


def _visible(curve: pd.DataFrame) -> pd.DataFrame:
    return curve[curve["labels_needed"] <= MOST_LABELS]


def _curve(ax: Axes, curve: pd.DataFrame, x: str, names: list[str]) -> None:
    look, shown = learner_look(curve["learner"].iloc[0], among=names), _visible(curve)
    ax.plot(shown[x], shown["labels_needed"], **look)
    high = shown["labels_needed_high"].clip(upper=MOST_LABELS)
    ax.fill_between(shown[x], shown["labels_needed_low"], high, color=look["color"], alpha=0.2, lw=0)
    mark_censored(ax, curve.loc[np.isinf(curve["labels_needed"]), x], look)


def _floor(ax: Axes, cells: pd.DataFrame, x: str, label: str = "_") -> None:
    floor = cells.drop_duplicates(x).sort_values(x, ascending=x == "dim")
    ax.plot(floor[x], floor["labels_floor"], label=label, **BOUND)

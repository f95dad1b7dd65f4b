"""The planted problems' tables and figures: the guarantee, its growth, and many similarities."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from halfspaces.report.formats import estimates, interval, number, save_table
from halfspaces.report.learner_plots import mark_censored
from halfspaces.report.learner_style import shared_legend
from halfspaces.report.style import BOUND, look, panels, save_figure
from halfspaces.stats import intervals

LEARNER_NAMES = {
    "promised": "promised separator",
    "winnow": "Winnow",
    "l1-hinge": "least hinge loss",
    "perceptron": "perceptron",
}
LOOKS = {"winnow": look(0), "l1-hinge": look(1), "promised": look(2), "perceptron": look(3)}
TICKS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
LEARNER_PANELS = {
    ("winnow", "landmarks"): "Winnow, from {labels:,} labels",
    ("l1-hinge", "landmarks"): "Least hinge loss, from {labels:,} labels",
    ("winnow", "labels"): "Winnow, on {landmarks:,} landmarks",
    ("l1-hinge", "labels"): "Least hinge loss, on {landmarks:,} landmarks",
}


def draw(
    guarantee: Path,
    scaling: Path,
    many: Path,
    guarantee_figure: list[Path],
    learners_figure: list[Path],
    scaling_figure: list[Path],
    many_figure: list[Path],
    failures: list[Path],
    exponents: list[Path],
) -> None:
    promises, counts, hidden = map(pd.read_csv, (guarantee, scaling, many))
    needed = medians(counts, ["learner", "gamma", "tau", "x", "asked"], "needed")
    costs = pd.concat(
        medians(hidden, ["learner", "similarities", "bound"], count).assign(of=count)
        for count in ("labels", "mistakes")
    )
    _guarantee(promises, guarantee_figure)
    _learners(promises, learners_figure)
    _scaling(needed, scaling_figure)
    _many(costs, many_figure)
    guarantee_table(promises, failures)
    _growth_table(needed, costs, exponents)


def medians(trials: pd.DataFrame, keys: list[str], column: str) -> pd.DataFrame:
    """A median with its interval for each cell. A censored trial is infinite."""
    rows = [
        dict(zip(keys, key, strict=True))
        | intervals.median(cell[column])._asdict()
        | {"trials": len(cell), "censored": np.isinf(cell[column]).sum()}
        for key, cell in trials.groupby(keys)
    ]
    return pd.DataFrame(rows)


def failure_rates(trials: pd.DataFrame) -> pd.DataFrame:
    """How often the guarantee's separator errs more than ε + δ at its margin."""
    keys, promised = ["gamma", "tau", "size"], trials[trials.learner == "promised"]
    rows = [
        dict(zip(keys, key, strict=True))
        | intervals.share((cell.error > cell.epsilon + cell.delta).sum(), len(cell))._asdict()
        | {"trials": len(cell)}
        for key, cell in promised.groupby(keys)
    ]
    return pd.DataFrame(rows)


def growth(cells: pd.DataFrame, x: pd.Series) -> intervals.Estimate:
    """The exponent of the medians in x. There is none if a median is censored, or if x does not vary."""
    if np.isinf(cells.value).any() or x.nunique() < 2:
        return intervals.Estimate(np.nan, np.nan, np.nan)
    return intervals.exponent(x, cells.value)


def larger_half(cells: pd.DataFrame) -> pd.DataFrame:
    """Growth in r is fitted here. While its weights are nearly equal, Winnow acts as the perceptron does."""
    return cells.iloc[(len(cells) - 1) // 2 :]


def guarantee_table(trials: pd.DataFrame, paths: list[Path]) -> None:
    rows = []
    for (gamma, tau, delta, asked), problem in trials.groupby(["gamma", "tau", "delta", "asked"]):
        rates, averaging = failure_rates(problem), problem[problem.learner == "averaging"]
        last, online = rates.iloc[-1], problem.dropna(subset="rate")
        online = online[online["size"] == online["size"].max()]
        rows.append(
            {"gamma": gamma, "tau": tau, "delta": delta, "landmarks_asked": asked, "draws": last.trials}
            | {"failure_rate": last.value, "low": last.low, "high": last.high}
            | {"landmarks_enough": rates["size"][rates.value[::-1].cummax()[::-1] <= delta].min()}
            | intervals.median(averaging.error[averaging["size"] == asked]).columns("averaging_error")
            | intervals.mean(online.rate).columns("winnow_mistake_rate")
            | {"winnow_bound": online.bound.mean()}
        )
    data = pd.DataFrame(rows)
    shown = {
        "γ": data.gamma,
        "τ": data.tau,
        "landmarks asked": data.landmarks_asked.map(number),
        "failure rate there": estimates(data, "failure_rate"),
        "δ": data.delta,
        "landmarks that sufficed": data.landmarks_enough.map(number),
        "error of averaging": estimates(data, "averaging_error"),
        "Winnow's mistake rate": estimates(data, "winnow_mistake_rate"),
        "its bound": data.winnow_bound,
    }
    save_table(data, paths, pd.DataFrame(shown))


def _growth_table(needed: pd.DataFrame, costs: pd.DataFrame, paths: list[Path]) -> None:
    rows = []

    def fit(count: str, learner: str, against: str, bound: float, cells: pd.DataFrame, x: pd.Series) -> None:
        names = {"count": count, "learner": LEARNER_NAMES[learner], "against": against, "bound": bound}
        rows.append(names | growth(cells, x)._asdict() | {"censored": cells.censored.sum()})

    for learner, cells in needed.groupby("learner"):
        if learner != "promised":
            fit("labels", learner, "ln n/γ²", 1, cells, cells.x)
            continue
        fit("landmarks", learner, "1/(γ²τ)", 1, cells, cells.x)
        one_tau, one_gamma = cells[cells.tau == cells.tau.min()], cells[cells.gamma == cells.gamma.min()]
        fit("landmarks", learner, "1/γ", 2, one_tau, 1 / one_tau.gamma)
        fit("landmarks", learner, "1/τ", 1, one_gamma, 1 / one_gamma.tau)
    for count, learner in product(("labels", "mistakes"), ("winnow", "perceptron")):
        cells = larger_half(costs[(costs.learner == learner) & (costs.of == count)])
        bound = 1 if learner == "perceptron" else np.nan
        fit(count, learner, f"r, from {cells.similarities.min()}", bound, cells, cells.similarities)
    data = pd.DataFrame(rows).rename(columns={"value": "exponent"})
    shown = data[["count", "learner", "against"]].assign(exponent=estimates(data, "exponent"))
    save_table(data, paths, shown.assign(**{"in the bound": data.bound, "censored trials": data.censored}))


def _curve(ax: Axes, x: pd.Series, cells: pd.DataFrame, **style: Any) -> None:
    ax.plot(x, cells.value, **style)
    ax.fill_between(x, cells.low, cells.high, color=style["color"], alpha=0.13, linewidth=0)


def _plain_ticks(ax: Axes) -> None:
    low, high = ax.get_xlim()
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 3) if high < 200 * low else (1,)))
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()


def _problems(cells: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    """Each planted problem's cells, and its look."""
    for index, ((gamma, tau), rows) in enumerate(cells.groupby(["gamma", "tau"])):
        yield rows, look(index) | {"label": f"γ = {gamma:g}, τ = {tau:g}"}


def _error_axes(ax: Axes, sweep: str, first: pd.Series) -> None:
    ax.axhline(first.epsilon + first.delta, label="the promised error, ε + δ", **BOUND)
    ax.set(xscale="log", yscale="log", xlabel=sweep, ylabel="error")
    ax.set_yticks(TICKS, map(str, TICKS))
    ax.set_ylim(0.7 * max(first.epsilon, 1e-3), 1.1)
    _plain_ticks(ax)


def _guarantee(trials: pd.DataFrame, paths: list[Path]) -> None:
    figure, (ax,) = panels(height=3.8)
    errors = medians(trials, ["learner", "sweep", "gamma", "tau", "asked", "size"], "error")
    errors, first = errors[errors.learner.isin(["promised", "averaging"])], trials.iloc[0]
    for cells, style in _problems(errors):
        promised, averaging = (cells[cells.learner == name] for name in ("promised", "averaging"))
        _curve(ax, promised["size"], promised, **style)
        ax.plot(averaging["size"], averaging.value, ":", color=style["color"])
        ax.plot(cells.asked.max(), first.epsilon + first.delta, "*", color=style["color"], ms=12, zorder=3)
    _error_axes(ax, "landmarks", first)
    plateau = errors[(errors.learner == "averaging") & (errors["size"] == errors.asked)].value.max()
    for text, height in (("the guarantee's promises", first.epsilon + first.delta), ("averaging", plateau)):
        ax.annotate(text, (errors.asked.max(), height), (6, 10), textcoords="offset points", ha="right")
    shared_legend(figure, 3)
    numbers = [errors.assign(of="error"), failure_rates(trials).assign(of="failure rate")]
    save_figure(figure, pd.concat(numbers), paths)


def _learners(trials: pd.DataFrame, paths: list[Path]) -> None:
    figure, axes = panels(2, 2, height=2.8, sharey=True)
    errors = medians(trials, ["learner", "sweep", "gamma", "tau", "size"], "error")
    errors, first = errors[errors.learner.isin(["winnow", "l1-hinge"])], trials.iloc[0]
    for ax, ((learner, sweep), title) in zip(axes, LEARNER_PANELS.items(), strict=True):
        for cells, style in _problems(errors[(errors.learner == learner) & (errors.sweep == sweep)]):
            _curve(ax, cells["size"], cells, **style)
        _error_axes(ax, sweep, first)
        ax.set_title(title.format(labels=first.labels, landmarks=first.landmarks))
    shared_legend(figure)
    bounds = medians(trials.dropna(subset="bound"), ["gamma", "tau", "size"], "bound")
    save_figure(figure, pd.concat([errors.assign(of="error"), bounds.assign(of="Winnow's bound")]), paths)


def _scaling(numbers: pd.DataFrame, paths: list[Path]) -> None:
    figure, (landmarks, labels) = panels(1, 2)
    for learner, cells in numbers.sort_values("x").groupby("learner"):
        ax, style = landmarks if learner == "promised" else labels, LOOKS[learner]
        label = f"{LEARNER_NAMES[learner]}: exponent {interval(growth(cells, cells.x))}"
        ax.plot(cells.x, cells.value, linestyle="none", label=label, **style)
        ax.vlines(cells.x, cells.low, cells.high, color=style["color"], linewidth=1)
        if learner != "l1-hinge":
            ax.plot(cells.x, cells.asked, label="what the guarantee asks for", **BOUND)
    landmarks.set(xlabel="1/(γ²τ)", ylabel="landmarks to reach error ε + δ")
    labels.set(xlabel="ln n/γ², for n landmarks", ylabel="labels to reach error ε + δ")
    for ax in (landmarks, labels):
        ax.set(xscale="log", yscale="log")
        _plain_ticks(ax)
        ax.set_ylim(top=8 * ax.get_ylim()[1])
        ax.legend(loc="upper left")
    save_figure(figure, numbers, paths)


def _many(costs: pd.DataFrame, paths: list[Path]) -> None:
    figure, axes = panels(1, 2)
    for ax, (count, table) in zip(axes, costs.groupby("of"), strict=True):
        for learner, cells in table.groupby("learner"):
            exponent = growth(larger_half(cells), larger_half(cells).similarities)
            label = f"{LEARNER_NAMES[learner]}: exponent {number(exponent.value, 2)}"
            _curve(ax, cells.similarities, cells, label=label, **LOOKS[learner])
            mark_censored(ax, cells.similarities[np.isinf(cells.value)], LOOKS[learner])
        if count == "mistakes":
            winnow = table[table.learner == "winnow"]
            ax.plot(winnow.similarities, winnow.bound, label="Winnow's bound", **BOUND)
        ax.set(xscale="log", yscale="log", xlabel="similarities r", ylabel=f"{count} to reach error δ")
        ax.set_ylim(top=6 * ax.get_ylim()[1])
        _plain_ticks(ax)
        ax.legend(loc="upper left")
    save_figure(figure, costs, paths)

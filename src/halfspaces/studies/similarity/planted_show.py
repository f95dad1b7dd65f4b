"""The planted problems' tables and figures: the guarantee, its growth, and many similarities."""

from functools import partial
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
from halfspaces.similarity.sample_sizes import plan
from halfspaces.stats import intervals
from halfspaces.studies.similarity.planted import HIDDEN_GAMMA

LEARNER_NAMES = {
    "promised": "promised separator",
    "winnow": "Winnow",
    "l1-hinge": "least hinge loss",
    "perceptron": "perceptron",
}
LOOKS = {"winnow": look(0), "l1-hinge": look(1), "promised": look(2), "perceptron": look(3)}
TICKS = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
SWEEPS = ("landmarks", "labels")
PROBLEM = ["gamma", "tau"]
LEARNER_PANELS = {
    ("promised", "landmarks"): "The promised separator",
    ("l1-hinge", "landmarks"): "Least hinge loss, {other:,} labels",
    ("l1-hinge", "labels"): "Least hinge loss, {other:,} landmarks",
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
    _many(costs, promises.delta[0], many_figure)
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
    """How often the error is above ε + δ, at each size of one sweep."""
    keys = [*PROBLEM, "size"]
    rows = [
        dict(zip(keys, key, strict=True))
        | intervals.share((cell.error > cell.epsilon + cell.delta).sum(), len(cell))._asdict()
        | {"trials": len(cell)}
        for key, cell in trials.groupby(keys)
    ]
    return pd.DataFrame(rows)


def _asked_and_enough(name: str, sweep: pd.DataFrame, delta: float) -> dict[str, float]:
    """The sweep's last size, and the least from which its failure rate stays at most δ."""
    rates = failure_rates(sweep)
    enough = rates["size"][rates.value[::-1].cummax()[::-1] <= delta].min()
    return {f"{name}_asked": rates["size"].max(), f"{name}_enough": enough}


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
    for (gamma, tau, delta), problem in trials.groupby([*PROBLEM, "delta"]):
        sweeps = dict(list(problem.groupby(["learner", "sweep"])))
        winnow, promised = (
            failure_rates(sweeps[name, "landmarks"]).iloc[-1] for name in ("winnow", "promised")
        )
        rows.append(
            {"gamma": gamma, "tau": tau, "delta": delta}
            | _asked_and_enough("landmarks", sweeps["winnow", "landmarks"], delta)
            | _asked_and_enough("labels", sweeps["winnow", "labels"], delta)
            | {"runs": winnow.trials, "failed_runs": round(winnow.value * winnow.trials)}
            | {
                "draws": promised.trials,
                "failure_rate": promised.value,
                "low": promised.low,
                "high": promised.high,
            }
            | intervals.median(sweeps["averaging", "landmarks"].error).columns("averaging_error")
        )
    data = pd.DataFrame(rows)
    shown = {"γ": data.gamma, "τ": data.tau}
    for sweep in SWEEPS:
        shown[f"{sweep} asked"] = data[f"{sweep}_asked"].map(number)
        shown[f"{sweep} that sufficed"] = data[f"{sweep}_enough"].map(number)
    shown["Winnow's failures"] = [f"{row.failed_runs} of {row.runs:.0f}" for row in data.itertuples()]
    shown["promised separator's failure rate"] = estimates(data, "failure_rate")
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


def _error_panel(ax: Axes, errors: pd.DataFrame, first: pd.Series, proved: bool) -> None:
    """A curve for each problem. If the sweep ends at the size that is `proved` enough, a star marks it."""
    goal = first.epsilon + first.delta
    for index, ((gamma, tau), cells) in enumerate(errors.groupby(PROBLEM)):
        style = look(index) | {"label": f"γ = {gamma:g}, τ = {tau:g}", "markevery": 1 + len(cells) // 12}
        _curve(ax, cells["size"], cells, **style)
        if proved:
            ax.plot(cells["size"].max(), goal, "*", color=style["color"], ms=12, zorder=3)
    if proved:
        ax.annotate(
            "proved enough", (1, goal), (-6, 10), ("axes fraction", "data"), "offset points", ha="right"
        )
    ax.axhline(goal, label="the promised error, ε + δ", **BOUND)
    ax.set(xscale="log", yscale="log", xlabel=errors.sweep.iloc[0])
    ax.set_yticks(TICKS, map(str, TICKS))
    ax.set_ylim(0.7 * max(first.epsilon, 1e-3), 1.1)
    _plain_ticks(ax)


def _errors(trials: pd.DataFrame, *learners: str) -> pd.DataFrame:
    keys = ["learner", "sweep", *PROBLEM, "size", "other"]
    return medians(trials[trials.learner.isin(learners)], keys, "error")


def _guarantee(trials: pd.DataFrame, paths: list[Path]) -> None:
    figure, axes = panels(1, 2, sharey=True)
    errors = _errors(trials, "winnow", "averaging")
    averaging = errors[errors.learner == "averaging"].value.min()
    for ax, sweep in zip(axes, SWEEPS, strict=True):
        _error_panel(ax, errors[(errors.learner == "winnow") & (errors.sweep == sweep)], trials.iloc[0], True)
        ax.axhline(averaging, color="0.4", linestyle=":", label="plain averaging, at its best")
    axes[0].set_ylabel("Winnow's error")
    shared_legend(figure, 3)
    save_figure(figure, errors, paths)


def _learners(trials: pd.DataFrame, paths: list[Path]) -> None:
    figure, axes = panels(1, 3, sharey=True)
    errors = _errors(trials, "promised", "l1-hinge")
    for ax, ((learner, sweep), title) in zip(axes, LEARNER_PANELS.items(), strict=True):
        panel = errors[(errors.learner == learner) & (errors.sweep == sweep)]
        _error_panel(ax, panel, trials.iloc[0], proved=learner == "promised")
        ax.set_title(title.format(other=panel.other.max()))
    axes[0].set_ylabel("error")
    shared_legend(figure)
    save_figure(figure, errors, paths)


def _scaling(numbers: pd.DataFrame, paths: list[Path]) -> None:
    figure, (landmarks, labels) = panels(1, 2)
    for learner, cells in numbers.sort_values("x").groupby("learner"):
        ax, style = landmarks if learner == "promised" else labels, LOOKS[learner]
        label = f"{LEARNER_NAMES[learner]}: exponent {interval(growth(cells, cells.x))}"
        ax.plot(cells.x, cells.value, linestyle="none", label=label, **style)
        ax.vlines(cells.x, cells.low, cells.high, color=style["color"], linewidth=1)
        if learner != "l1-hinge":
            ax.plot(cells.x, cells.asked, label="proved enough", **BOUND)
    landmarks.set(xlabel="1/(γ²τ)", ylabel="landmarks to reach error ε + δ")
    labels.set(xlabel="ln n/γ², for n landmarks", ylabel="labels to reach error ε + δ")
    for ax in (landmarks, labels):
        ax.set(xscale="log", yscale="log")
        _plain_ticks(ax)
        ax.set_ylim(top=8 * ax.get_ylim()[1])
        ax.legend(loc="upper left")
    save_figure(figure, numbers, paths)


def _many(costs: pd.DataFrame, delta: float, paths: list[Path]) -> None:
    figure, axes = panels(1, 2)
    for ax, (count, table) in zip(axes, costs.groupby("of"), strict=True):
        for learner, cells in table.groupby("learner"):
            exponent = growth(larger_half(cells), larger_half(cells).similarities)
            label = f"{LEARNER_NAMES[learner]}: exponent {number(exponent.value, 2)}"
            _curve(ax, cells.similarities, cells, label=label, **LOOKS[learner])
            mark_censored(ax, cells.similarities[np.isinf(cells.value)], LOOKS[learner])
        winnow = table[table.learner == "winnow"]
        if count == "mistakes":
            ax.plot(winnow.similarities, winnow.bound, label="Winnow's mistake bound", **BOUND)
        else:
            asked = partial(plan, 0, HIDDEN_GAMMA / 2, 0.5, excess=delta, delta=delta)
            proved = [asked(similarities=r).labels for r in winnow.similarities]
            ax.plot(winnow.similarities, proved, label="proved enough for Winnow", **BOUND)
        ax.set(xscale="log", yscale="log", xlabel="similarities r", ylabel=f"{count} to reach error δ")
        ax.set_ylim(top=15 * ax.get_ylim()[1])
        _plain_ticks(ax)
        ax.legend(loc="upper left")
    save_figure(figure, costs, paths)

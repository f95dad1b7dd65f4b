"""Labels to a target error: the table, the figures and the findings. A trial that misses is infinite."""

import math
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from halfspaces.errors import InputError
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, NotMeasured, Question, Results, listing
from halfspaces.report.formats import interval, number, save_table
from halfspaces.report.learner_plots import draw_curve, draw_rows, featured
from halfspaces.report.learner_style import label_ends, learner_look
from halfspaces.report.style import BOUND, panels, plain, save_figure
from halfspaces.stats.intervals import Estimate, median, sign_test
from halfspaces.studies.failures import Row, read_rows

FEATURED = ["dkm", "random", "uncertainty", "bayes-point"]
OUTCOMES = {1: "beats", -1: "loses to", 0: "is not told apart from"}
WORDS = {
    "random": "logistic regression on a random sample",
    "dkm": "DKM",
    "bayes-point": "Our bayes-point",
    "uncertainty": "uncertainty sampling",
}


def draw(
    results: list[Path],
    controls: list[str],
    error: str,
    figure: list[Path],
    learners: list[Path],
    table: list[Path],
) -> None:
    trials, failures = read_rows(results)
    if trials.empty:
        raise InputError("; ".join(["no learner has results", *failures.values()]))
    summary = summarise(trials, controls)
    _table(summary, failures, controls, table)
    targets = dict(zip(summary["task"], summary["target"], strict=True))
    _curves(_medians(trials), targets, error, figure)
    _everyone(summary, targets, error, learners)


def summarise(trials: pd.DataFrame, controls: list[str]) -> pd.DataFrame:
    """A row for each task and learner, with its record against each control."""
    trials = trials.assign(final_error=trials["errors"].str[-1]).set_index("trial")
    groups = dict(iter(trials.groupby(["task", "learner"], sort=False)))
    rows = []
    for (task, learner), group in groups.items():
        row = {"task": task, "learner": learner, "target": group["target"].iloc[0], "trials": len(group)}
        row["reached"] = (group["labels"] < math.inf).mean()
        for name in ("labels", "final_error"):
            row |= median(group[name]).columns(name)
        row["labels_used"] = group["labels_used"].median()
        for control in controls:
            if (task, control) in groups:
                won, lost = _wins(group, groups[task, control]), _wins(groups[task, control], group)
                row |= {f"won_against_{control}": won, f"lost_against_{control}": lost}
        rows.append(row | {"settings": group["settings"].iloc[0]})
    return pd.DataFrame(rows)


def _wins(own: pd.DataFrame, other: pd.DataFrame) -> int:
    """On shared streams fewer labels win and, where both miss the target, the lower last error."""
    both_missed = (own["labels"] == math.inf) & (other["labels"] == math.inf)
    return (
        (own["labels"] < other["labels"]) | both_missed & (own["final_error"] < other["final_error"])
    ).sum()


def cell(row: Row, controls: list[str]) -> list[str]:
    labels = "not reached" if math.isinf(row["labels"]) else interval(Estimate.of(row, "labels"))
    if row["reached"] < 1:
        labels += f" ({round(row['reached'] * row['trials'])}/{row['trials']})"
    decided = {control: outcome for control in controls if (outcome := contest(row, control))}
    return [labels, *(f"{OUTCOMES[outcome]} {control}" for control, outcome in decided.items())]


def _table(summary: pd.DataFrame, failures: dict[str, str], controls: list[str], paths: list[Path]) -> None:
    shown: dict[str, dict[str, object]] = {}
    for row in summary.to_dict("records"):
        cells = shown.setdefault(row["learner"], {"learner": row["learner"]})
        cells[f"{row['task']}, to {number(row['target'])}"] = cell(row, controls)
    failed = [{"learner": f"{learner} (raised an error)"} for learner in failures]
    save_table(summary, paths, pd.DataFrame([*shown.values(), *failed]).fillna("–"))


def _medians(trials: pd.DataFrame) -> pd.DataFrame:
    """A curve ends once most of its streams have run out."""
    rows = []
    for (task, learner), group in trials.groupby(["task", "learner"], sort=False):
        for labels, errors in zip(group["checkpoints"].iloc[0], np.vstack(group["errors"]).T, strict=True):
            rows.append((task, learner, labels, *median(errors)))
            if labels >= group["labels_used"].median():
                break
    return pd.DataFrame(rows, columns=["task", "learner", "labels", "error", "error_low", "error_high"])


def _task_panels(tasks: list[str], height: float, sharey: bool = False) -> tuple[Figure, dict[str, Axes]]:
    columns = 2 if len(tasks) == 4 else min(len(tasks), 3)
    picture, axes = panels(math.ceil(len(tasks) / columns), columns, height=height, sharey=sharey)
    for ax in axes[len(tasks) :]:
        ax.remove()
    for task, ax in zip(tasks, axes, strict=False):
        ax.set_title(plain(textwrap.fill(task, 32)))
    return picture, dict(zip(tasks, axes, strict=False))


def _curves(curves: pd.DataFrame, targets: dict[str, float], error: str, paths: list[Path]) -> None:
    """The CSV holds every learner's curve."""
    shown = curves[curves["learner"].isin(featured(curves["learner"], FEATURED))]
    picture, axes = _task_panels(list(targets), height=3.1)
    for task, ax in axes.items():
        own, target = shown[shown["task"] == task], targets[task]
        for name, curve in own.groupby("learner", sort=False):
            draw_curve(ax, curve, "labels", "error", learner_look(str(name), set(curves["learner"])))
        ax.axhline(target, **BOUND)
        ax.annotate("target", (0.02, target), (0, 3), ax.get_yaxis_transform(), "offset points", fontsize=9)
        ax.set(xlabel="labels", ylabel=error, xscale="log")
        ax.xaxis.set_major_formatter("{x:,g}")
        if target > 0 and len(own) and (own["error"] > 0).all():
            ax.set(yscale="log", ylim=(max(min(own["error_low"].min(), target), target / 10) / 1.2, 0.7))
            ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if target > 0.005 else (1,)))
            ax.yaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
        ax.margins(x=0)
        label_ends(ax)
    save_figure(picture, curves, paths)


def _everyone(summary: pd.DataFrame, targets: dict[str, float], error: str, paths: list[Path]) -> None:
    places = summary.groupby("task")["labels"].rank()
    names = list(places.groupby(summary["learner"]).mean().sort_values(kind="stable").index)
    picture, axes = _task_panels(list(targets), height=0.9 + 0.2 * len(names), sharey=True)
    for task, ax in axes.items():
        rows = summary[summary["task"] == task].to_dict("records")
        draw_rows(ax, names, {row["learner"]: Estimate.of(row, "labels") for row in rows}, "not reached")
        ax.set_xlabel(f"labels to {error} {targets[task]:.3g}")
        ax.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:,g}")
    save_figure(picture, summary[["task", "learner", "labels", "labels_low", "labels_high"]], paths)


def contest(row: Row, control: str) -> int | None:
    """What the sign test makes of one task's streams: a key of `OUTCOMES`, or None if the two never met."""
    won, lost = row.get(f"won_against_{control}", math.nan), row.get(f"lost_against_{control}", math.nan)
    return None if math.isnan(won) else sign_test(int(won), int(lost))


def _sentence(learner: str, control: str, rows: list[Row], by_name: bool) -> str:
    clauses: list[str] = []
    for outcome, words in OUTCOMES.items():
        if tasks := [f"“{row['task']}”" for row in rows if contest(row, control) == outcome]:
            where = listing(tasks) if by_name else f"{len(tasks)} of {len(rows)} tasks"
            clauses.append(f"{words} {'it' if clauses else WORDS[control]} on {where}")
    return f"{WORDS[learner]} {listing(clauses)}."


def _contests(table: pd.DataFrame, pairs: list[tuple[str, str]], by_name: bool) -> Finding:
    sentences, details = [], []
    for learner, control in pairs:
        own = table[table["learner"] == learner].to_dict("records")
        if rows := [row for row in own if contest(row, control) is not None]:
            sentences.append(_sentence(learner, control, rows, by_name))
        for row in rows:
            won, lost = row[f"won_against_{control}"], row[f"lost_against_{control}"]
            details.append(
                f"{learner} against {control}, on {row['task']}: {won:.0f} streams won, {lost:.0f} lost."
            )
    if not sentences:
        raise NotMeasured("This run leaves out the learners or the controls that it compares.")
    return Finding(EMPIRICAL, " ".join(sentences), details)


def off_sphere(results: Results) -> Finding:
    rows = results.rows("off_sphere").query("task != 'uniform'")
    return _contests(rows, [("dkm", "random"), ("bayes-point", "dkm")], by_name=True)


def real_data(results: Results) -> Finding:
    pairs = [("dkm", "random"), ("bayes-point", "random"), ("bayes-point", "uncertainty")]
    return _contests(results.rows("real_data"), pairs, by_name=False)


QUESTIONS = [
    Question(BEYOND, "Active learning on real data", "figures-real_data", real_data),
    Question(BEYOND, "Off the uniform sphere", "figures-off_sphere", off_sphere),
]

"""Labels to a target error: the table, the figures and the findings. A trial that misses is infinite."""

import math
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator, NullFormatter

from halfspaces.errors import InputError
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, NotMeasured, Question, Results, require
from halfspaces.report.formats import interval, number, save_table
from halfspaces.report.learner_plots import draw_curve, featured
from halfspaces.report.learner_style import learner_look, shared_legend
from halfspaces.report.style import BOUND, panels, plain, save_figure
from halfspaces.stats.intervals import Estimate, median, sign_test
from halfspaces.studies.failures import Row, read_rows

FEATURED = ["dkm", "random", "uncertainty", "bayes-point"]
OUTCOMES = {1: "beats", -1: "loses to"}


def draw(results: list[Path], controls: list[str], error: str, figure: list[Path], table: list[Path]) -> None:
    trials, failures = read_rows(results)
    if trials.empty:
        raise InputError("; ".join(["no learner has results", *failures.values()]))
    summary = summarise(trials, controls)
    _table(summary, failures, controls, table)
    targets = dict(zip(summary["task"], summary["target"], strict=True))
    _curves(_medians(trials), targets, error, figure)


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


def _curves(curves: pd.DataFrame, targets: dict[str, float], error: str, paths: list[Path]) -> None:
    """The CSV holds every learner's curve."""
    shown = curves[curves["learner"].isin(featured(curves["learner"], FEATURED))]
    columns = 2 if len(targets) == 4 else min(len(targets), 3)
    picture, axes = panels(math.ceil(len(targets) / columns), columns, height=3.1)
    for ax in axes[len(targets) :]:
        ax.remove()
    for ax, (task, target) in zip(axes, targets.items(), strict=False):
        own = shown[shown["task"] == task]
        for name, curve in own.groupby("learner", sort=False):
            draw_curve(ax, curve, "labels", "error", learner_look(str(name), set(curves["learner"])))
        ax.axhline(target, label="the error to reach", **BOUND)
        ax.set(title=plain(textwrap.fill(task, 32)), xlabel="labels", ylabel=error, xscale="log")
        ax.xaxis.set_major_formatter("{x:,g}")
        if target > 0 and len(own) and (own["error"] > 0).all():
            ax.set(yscale="log", ylim=(max(min(own["error_low"].min(), target), target / 10) / 1.2, 0.7))
            ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if target > 0.005 else (1,)))
            ax.yaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
        ax.margins(x=0)
    shared_legend(picture, columns=columns + 2)
    save_figure(picture, curves, paths)


def contest(row: Row, control: str) -> int:
    """What the sign test makes of a row's streams: a key of `OUTCOMES`, or 0 if it decides nothing."""
    won, lost = row.get(f"won_against_{control}", math.nan), row.get(f"lost_against_{control}", math.nan)
    return 0 if math.isnan(won) else sign_test(int(won), int(lost))


def real_data(results: Results) -> Finding:
    dkm, bayes = (
        results.rows("real_data", learner=name).sum(numeric_only=True).to_dict()
        for name in ("dkm", "bayes-point")
    )
    require(contest(dkm, "random") < 0, "over all splits, DKM clearly loses to random sampling")
    require(contest(bayes, "random") > 0, "over all splits, bayes-point clearly beats random sampling")
    return Finding(
        EMPIRICAL,
        "Real data are not uniform on the sphere, so no theorem here covers DKM on them. We split "
        "each task at random into training and test rows, and asked which learner reaches a set test error "
        "with fewer labels, or comes closer. Logistic regression on a random sample did better than DKM in "
        f"{dkm['lost_against_random'] / dkm['trials']:.0%} of the {dkm['trials']:,.0f} splits. Our "
        "bayes-point did better than the random sample in "
        f"{bayes['won_against_random'] / bayes['trials']:.0%} of them.",
    )


def off_sphere(results: Results) -> Finding:
    def row(learner: str, task: str) -> Row:
        rows = results.rows("off_sphere", learner=learner).to_dict("records")
        if not (found := [row for row in rows if row["task"].startswith(task)]):
            raise NotMeasured(f"This run did not try {learner} on the {task} distribution.")
        return found[0]

    uniform, similar, stretched = (row("dkm", task) for task in ("uniform", "λ-similar", "anisotropic"))
    require(contest(similar, "random") > 0, "DKM beats random sampling on the λ-similar distribution")
    require(contest(stretched, "random") < 0, "DKM loses to random sampling on the anisotropic one")
    require(max(uniform["labels"], similar["labels"]) < math.inf, "DKM reaches the error on the first two")
    return Finding(
        EMPIRICAL,
        "The paper leaves other distributions open, and no theorem here covers DKM on them. It needs a "
        f"median of {uniform['labels']:,.0f} labels to reach an error of {uniform['target']:g} on the "
        f"uniform sphere, and {similar['labels']:,.0f} when the density is within a constant factor of "
        "uniform, where it still beats logistic regression on a random sample. On a Gaussian that is "
        f"stretched along some axes it ends at an error of {number(stretched['final_error'], 2)}, and the "
        f"random sample does better, at {number(row('random', 'anisotropic')['final_error'], 2)}.",
    )


QUESTIONS = [
    Question(BEYOND, "On real data, DKM does worse than random sampling", "figures-real_data", real_data),
    Question(
        BEYOND, "DKM loses its advantage when the points are stretched", "figures-off_sphere", off_sphere
    ),
]

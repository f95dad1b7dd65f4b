"""Which learners survive a sparse target, harder noise, drift, and points that are not uniform."""

import math
from pathlib import Path
from typing import Any

import pandas as pd

from halfspaces.errors import InputError
from halfspaces.experiment.summary import error_curves
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, Question, Results, require
from halfspaces.report.formats import interval, number, save_table
from halfspaces.report.learner_plots import draw_curve
from halfspaces.report.learner_style import learner_look, shared_legend
from halfspaces.report.style import BOUND, panels, plain, save_figure
from halfspaces.stats.intervals import LEAST_TRIALS, Estimate
from halfspaces.studies.failures import read_rows

SURVIVES, FAILS, UNDECIDED = "survives", "fails", "undecided"
KEYS = ["learner", "problem", "dim", "title", "problem_settings", "settings", "grid_edges"]
ACROSS = 3


def verdict(error: Estimate, trials: int, limit: float) -> str:
    """A learner survives if the whole interval of its median error is at most the limit."""
    if trials < LEAST_TRIALS:
        return UNDECIDED
    return SURVIVES if error.high <= limit else FAILS if error.low > limit else UNDECIDED


def draw(
    results: list[Path], marks: list[float], survival_error: float, figure: list[Path], table: list[Path]
) -> None:
    trials, failures = read_rows(results)
    if trials.empty:
        raise InputError("; ".join(["no learner has results on the problems", *failures.values()]))
    shared = trials.groupby("problem_title")["problem"].transform("nunique") > 1
    trials["title"] = trials["problem_title"].mask(shared, trials["problem"])
    curves = error_curves(trials, [*KEYS, "stream", "code", "error_from"], marks, trials["epsilon"].min())
    _save_verdicts(curves, failures, survival_error, table)
    count = curves["problem"].nunique()
    columns = min(count, ACROSS)
    picture, axes = panels(math.ceil(count / columns), columns, height=2.9, sharey=True)
    for ax, (title, own) in zip(axes, curves.groupby("title", sort=False), strict=False):
        for learner, curve in own.groupby("learner", sort=False):
            draw_curve(ax, curve, "labels", "error", learner_look(str(learner), set(curves["learner"])))
        ax.axhline(survival_error, label=f"the error to survive, {survival_error:g}", **BOUND)
        ax.set(title=plain(str(title)), xlabel="labels", xscale="log", yscale="log")
        ax.set(ylim=(survival_error / 200, 0.7))
        ax.xaxis.set_major_formatter("{x:,g}")
    for ax in axes[::columns]:
        ax.set_ylabel("median error")
    for ax in axes[count:]:
        ax.remove()
    shared_legend(picture, columns=columns + 1)
    save_figure(picture, curves, figure)


def _save_verdicts(curves: pd.DataFrame, failures: dict[str, str], limit: float, paths: list[Path]) -> None:
    last = curves[curves["labels"] == curves["labels"].max()].to_dict("records")
    shown: dict[str, dict[str, Any]] = {}
    for row in last:
        error = Estimate.of(row, "error")
        row |= {"survival_error": limit, "verdict": verdict(error, row["trials"], limit)}
        cell = [row["verdict"], interval(error, 2)]
        shown.setdefault(row["learner"], {"learner": row["learner"]})[row["title"]] = cell
    rows = [*shown.values(), *({"learner": f"{name} (raised an error)"} for name in failures)]
    save_table(pd.DataFrame(last), paths, pd.DataFrame(rows).fillna("–"))


def hardest(results: Results) -> Finding:
    sphere, laplace, drifting, massart = (
        results.rows("problems", learner="dkm", problem=name).iloc[0]
        for name in ("sphere", "laplace", "drifting", "massart")
    )
    bayes = results.rows("problems", learner="bayes-point", problem="massart").iloc[0]
    require(
        massart["error_low"] > bayes["error_high"], "DKM is clearly behind bayes-point under Massart noise"
    )
    return Finding(
        EMPIRICAL,
        f"After at most {sphere['labels']:,} labels in {sphere['dim']} dimensions, DKM's median error is "
        f"{number(sphere['error'], 2)} on the paper's problem, {number(laplace['error'], 2)} when the points "
        f"have Laplace coordinates, and {number(drifting['error'], 2)} when the target slowly turns. Under "
        "Massart noise, where each point has its own chance of a flipped label, it is still "
        f"{number(massart['error'], 2)}, and that of our bayes-point is {number(bayes['error'], 2)}. "
        "No theorem here covers either learner on these three harder problems.",
    )


TITLE = "Under Massart noise, DKM falls behind bayes-point"
QUESTIONS = [Question(BEYOND, TITLE, "figures-problems", hardest)]

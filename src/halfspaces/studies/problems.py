"""Which learners survive a sparse target, harder noise, drift, and points that are not uniform."""

import math
from pathlib import Path
from typing import Any

import pandas as pd

from halfspaces.errors import InputError
from halfspaces.experiment.summary import error_curves
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, Question, Results, estimate
from halfspaces.report.formats import interval, save_table
from halfspaces.report.learner_plots import draw_curve
from halfspaces.report.learner_style import learner_look, shared_legend
from halfspaces.report.style import BOUND, panels, plain, save_figure
from halfspaces.stats.intervals import LEAST_TRIALS, Estimate
from halfspaces.studies.failures import read_rows

SURVIVES, FAILS, UNDECIDED = "survives", "fails", "undecided"
DKM_DOES = {SURVIVES: "DKM survives", FAILS: "DKM fails", UNDECIDED: "DKM's fate is undecided"}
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


def survivors(results: Results) -> Finding:
    rows = results.rows("problems")
    first, own = rows.iloc[0], rows[rows["learner"] == "dkm"]
    sentences = [
        f"A learner survives a problem if its median error after at most {first['labels']:,} labels at "
        f"d = {first['dim']} is clearly at most {first['survival_error']:g}."
    ]
    for verdict, words in DKM_DOES.items():
        if titles := own.loc[own["verdict"] == verdict, "title"].tolist():
            sentences.append(f"{words} on: {', '.join(titles)}.")
    always = [
        str(name) for name, verdicts in rows.groupby("learner")["verdict"] if (verdicts == SURVIVES).all()
    ]
    sentences.append(f"Surviving every problem: {', '.join(always) or 'no learner'}.")
    details = []
    for title, field in rows.groupby("title", sort=False):
        best, names = field.sort_values("error").iloc[0], field.loc[field["verdict"] == SURVIVES, "learner"]
        details.append(
            f"{title}: {len(names)} of {len(field)} learners survive ({', '.join(names) or 'none'}). "
            f"The least error is {estimate(best, 'error', 2)}."
        )
    return Finding(EMPIRICAL, " ".join(sentences), details)


QUESTIONS = [Question(BEYOND, "Harder problems", "figures-problems", survivors)]

"""The learners under label noise: a few curves, everyone's last error, and how DKM fares."""

from pathlib import Path

import pandas as pd

from halfspaces.experiment.summary import error_curves
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, Question, Results, estimate, listing
from halfspaces.report.formats import interval, number, save_table
from halfspaces.report.learner_plots import draw_curve, draw_rows, featured
from halfspaces.report.learner_style import label_ends, learner_look
from halfspaces.report.style import panels, save_figure
from halfspaces.runtime.settings import MIN_EPSILON
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.failures import read_rows
from halfspaces.studies.table1.paper import table_order

FEATURED = ["dkm", "bayes-point", "uncertainty", "bbz", "qbc", "perceptron"]
TITLES = {"flips": "random flips", "boundary": "boundary noise", "adversarial": "adversarial slab"}


def draw(
    results: list[Path], marks: list[float], figure: list[Path], learners: list[Path], table: list[Path]
) -> None:
    trials, _ = read_rows(results)
    keys = ["learner", "dim", "problem", "rate", "settings", "grid_edges"]
    curves = error_curves(trials, keys, marks, MIN_EPSILON).rename(columns={"problem": "model"})
    curves = curves.sort_values("learner", key=lambda names: names.map(table_order), kind="stable")
    curves = curves.sort_values("dim", kind="stable")
    last = curves[curves["labels"] == marks[-1]]
    save_table(last, table, _shown(last))
    _curves(curves, figure)
    _everyone(last, learners)


def _shown(last: pd.DataFrame) -> pd.DataFrame:
    shown: dict[tuple[int, str], dict[str, object]] = {}
    for cell in last.to_dict("records"):
        row = shown.setdefault((cell["dim"], cell["learner"]), {"learner": cell["learner"], "d": cell["dim"]})
        row |= {"labels": cell["labels"], "trials": cell["trials"]}
        error = interval(Estimate.of(cell, "error"), 2)
        row[f"{TITLES[cell['model']]}, η = {cell['rate']:g}"] = (
            [error, cell["settings"]] if cell["settings"] else error
        )
    return pd.DataFrame(shown.values())


def _curves(curves: pd.DataFrame, paths: list[Path]) -> None:
    """At the largest dimension. The CSV holds every curve."""
    largest = curves[curves["dim"] == curves["dim"].max()]
    shown = largest[largest["learner"].isin(featured(largest["learner"], FEATURED))]
    picture, axes = panels(1, max(shown["model"].nunique(), 1), height=3.7)
    for ax, ((dim, model, rate), own) in zip(
        axes, shown.groupby(["dim", "model", "rate"], sort=False), strict=False
    ):
        for learner, curve in own.groupby("learner", sort=False):
            draw_curve(ax, curve, "labels", "error", learner_look(str(learner), set(curves["learner"])))
        ax.set(title=f"{TITLES[model]}, η = {rate:g}, d = {dim}", xlabel="labels", xscale="log", yscale="log")
        ax.xaxis.set_major_formatter("{x:,g}")
        ax.minorticks_off()
        ax.set_xticks(own["labels"].unique()[::4])
        ax.margins(x=0)
        label_ends(ax)
    axes[0].set_ylabel("error")
    save_figure(picture, curves, paths)


def _everyone(last: pd.DataFrame, paths: list[Path]) -> None:
    names = list(last.groupby("learner")["error"].median().sort_values(kind="stable").index)
    rows, columns = max(last["dim"].nunique(), 1), max(last["model"].nunique(), 1)
    picture, axes = panels(rows, columns, height=0.9 + 0.2 * len(names), sharey=True)
    for ax, ((dim, model, rate), own) in zip(
        axes, last.groupby(["dim", "model", "rate"], sort=False), strict=False
    ):
        draw_rows(ax, names, {row["learner"]: Estimate.of(row, "error") for row in own.to_dict("records")})
        ax.set(title=f"{TITLES[model]}, η = {rate:g}, d = {dim}")
        ax.set(xlabel=f"error after {own['labels'].max():,} labels")
    save_figure(picture, last, paths)


def noise(results: Results) -> Finding:
    own = results.rows("noise", learner="dkm")
    own = own[own["dim"] == own["dim"].max()]
    errors, beaten, details = [], [], []
    for _, row in own.iterrows():
        field = results.rows("noise", dim=row["dim"], model=row["model"]).sort_values("error")
        model, best = TITLES[row["model"]], field.iloc[0]
        better = field.loc[field["error_high"] < row["error_low"], "learner"]
        errors.append(f"{number(row['error'], 2)} ({model})")
        beaten += list(better)
        details.append(
            f"{model.capitalize()}, η = {row['rate']:g}: dkm with {row['settings']} has error "
            f"{estimate(row, 'error', 2)}. The least is {best['learner']}'s: {estimate(best, 'error', 2)}."
        )
    rivals = listing(dict.fromkeys(beaten)) or "no other learner"
    text = (
        f"The paper leaves open whether DKM tolerates noise. With its patience tuned for each kind, its "
        f"error after {own['labels'].max():,} labels at d = {own['dim'].max()} is {listing(errors)}. "
        f"It is clearly beaten, under at least one kind, by {rivals}."
    )
    return Finding(EMPIRICAL, text, details)


QUESTIONS = [Question(BEYOND, "Label noise", "figures-noise", noise)]

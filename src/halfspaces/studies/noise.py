"""The learners under label noise: a few curves, everyone's last error, and how DKM fares."""

from pathlib import Path

import pandas as pd

from halfspaces.experiment.summary import error_curves
from halfspaces.report.finding import BEYOND, EMPIRICAL, Finding, Question, Results, require
from halfspaces.report.formats import interval, number, save_table
from halfspaces.report.learner_plots import draw_curve, featured
from halfspaces.report.learner_style import label_ends, learner_look
from halfspaces.report.style import panels, save_figure
from halfspaces.runtime.settings import MIN_EPSILON
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.failures import read_rows
from halfspaces.studies.table1.paper import table_order

FEATURED = ["dkm", "bayes-point", "uncertainty", "bbz", "qbc", "perceptron"]
TITLES = {"flips": "random flips", "boundary": "boundary noise", "adversarial": "adversarial slab"}


def draw(results: list[Path], marks: list[float], figure: list[Path], table: list[Path]) -> None:
    trials, _ = read_rows(results)
    keys = ["learner", "dim", "problem", "rate", "settings", "grid_edges"]
    curves = error_curves(trials, keys, marks, MIN_EPSILON).rename(columns={"problem": "model"})
    curves = curves.sort_values("learner", key=lambda names: names.map(table_order), kind="stable")
    curves = curves.sort_values("dim", kind="stable")
    last = curves[curves["labels"] == marks[-1]]
    save_table(last, table, _shown(last))
    _curves(curves, figure)


def _shown(last: pd.DataFrame) -> pd.DataFrame:
    shown: dict[tuple[int, str], dict[str, object]] = {}
    for cell in last.to_dict("records"):
        row = shown.setdefault((cell["dim"], cell["learner"]), {"learner": cell["learner"], "d": cell["dim"]})
        row["labels"] = cell["labels"]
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


def noise(results: Results) -> Finding:
    dim = results.rows("noise", learner="dkm")["dim"].max()
    perceptron, dkm, bayes = (
        results.rows("noise", learner=name, dim=dim, model="flips").iloc[0]
        for name in ("perceptron", "dkm", "bayes-point")
    )
    slab = results.rows("noise", learner="dkm", dim=dim, model="adversarial").iloc[0]
    require(10 * dkm["error"] < perceptron["error"], "DKM's error is under a tenth of the perceptron's")
    require(10 * bayes["error"] < dkm["error"], "the error of bayes-point is under a tenth of DKM's")
    return Finding(
        EMPIRICAL,
        f"With {dkm['rate']:.0%} of the labels flipped at random, DKM's median error after {dkm['labels']:,} "
        f"labels in {dim} dimensions is {number(dkm['error'], 2)}, against {number(perceptron['error'], 2)} "
        "for the ordinary perceptron. Our learner bayes-point, which has no proof, reaches "
        f"{number(bayes['error'], 2)}. If instead the {slab['rate']:.0%} of the points nearest the boundary "
        f"always have the wrong label, which no theorem here covers, DKM ends at {number(slab['error'], 2)}.",
    )


TITLE = "Under random flips, DKM is far ahead of the perceptron and far behind bayes-point"
QUESTIONS = [Question(BEYOND, TITLE, "figures-noise", noise)]

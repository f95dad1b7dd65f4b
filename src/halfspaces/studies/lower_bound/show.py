"""Theorem 1 against the perceptron's runs: what it bounds, and what it does not."""

from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.report.formats import estimates, save_table
from halfspaces.report.learner_plots import draw_curve
from halfspaces.report.learner_style import label_ends, learner_look, shared_legend
from halfspaces.report.style import BOUND, look, panels, save_figure
from halfspaces.stats.intervals import LEAST_TRIALS, exponent, median

RULES = {
    "all": "every point",
    "band": "margin band",
    "random": "randomised",
    "oracle": "oracle's choice of mistake",
}
# The curves of the other two rules would lie on top of the first.
TYPICAL = {
    "all": learner_look("perceptron") | {"label": "ordinary perceptron"},
    "oracle": look(2) | {"label": "the same, with an oracle"},
    "modified": learner_look("modified-perceptron") | {"label": "modified perceptron"},
}


def draw(windows: list[Path], figure: list[Path], lucky: list[Path], table: list[Path]) -> None:
    data = pd.concat(map(pd.read_csv, windows), ignore_index=True)
    curves = pd.DataFrame(
        {"dim": dim, "rule": rule, "start": start, "updates": own["updates"].max(), "trials": len(own)}
        | median(own["error"]).columns("error")
        | own[["lowest", "lowest_kept"]].min().to_dict()
        for (dim, rule, start), own in data.groupby(["dim", "rule", "start"], sort=False)
    )
    curves["envelope"] = np.arcsin(1 / (5 * np.sqrt(curves["updates"]))) / np.pi  # ‖v₀‖ = 1, k = updates − 1
    _typical(curves, figure)
    _lowest(curves[curves["rule"] != "modified"], lucky)
    _checks(data[data["rule"] != "modified"], table)


def _typical(curves: pd.DataFrame, paths: list[Path]) -> None:
    """At the largest dimension. The CSV holds every curve."""
    dim = curves["dim"].max()
    by_rule = dict(iter(curves[curves["dim"] == dim].sort_values("updates").groupby("rule")))
    picture, (ax,) = panels(height=3.7)
    picture.set_figwidth(7)
    for rule, style in TYPICAL.items():
        draw_curve(ax, by_rule[rule], "updates", "error", style)
    bound = by_rule["all"]
    ax.plot(bound["updates"], bound["envelope"], label="Theorem 1's lower bound", **BOUND)
    ax.set(xscale="log", yscale="log", ylim=(bound["envelope"].min() / 30, 0.7))
    trials = bound["trials"].max()
    band = "its 95% interval" if trials >= LEAST_TRIALS else "their range"
    ax.set(
        title=f"The median of {trials} trials at d = {dim}, with {band} shaded",
        xlabel="updates k",
        ylabel="error",
    )
    ax.margins(x=0)
    label_ends(ax)
    save_figure(picture, curves, paths)


def _lowest(curves: pd.DataFrame, paths: list[Path]) -> None:
    rules = curves["rule"].nunique()
    kept = learner_look("perceptron") | {"label": "lowest error that the next update does not worsen"}
    picture, axes = panels(curves["dim"].nunique(), rules, height=2.4, sharex=True, sharey=True)
    for ax, ((dim, rule), curve) in zip(axes, curves.groupby(["dim", "rule"], sort=False), strict=True):
        ax.plot(curve["updates"], curve["lowest"], color="0.6", label="lowest error at any step")
        ax.plot(curve["updates"], curve["lowest_kept"], markevery=3, **kept)
        ax.plot(curve["updates"], curve["envelope"], label="Theorem 1's lower bound", **BOUND)
        ax.set(title=f"{RULES[str(rule)]}, d = {dim}", xscale="log", yscale="log")
        ax.minorticks_off()
    picture.supylabel("error", fontsize="medium")
    for ax in axes[-rules:]:
        ax.set_xlabel("updates k")
    shared_legend(picture)
    save_figure(picture, curves[["dim", "rule", "updates", "lowest", "lowest_kept", "envelope"]], paths)


def _checks(data: pd.DataFrame, table: list[Path]) -> None:
    """Lemma 5 and Theorem 1, checked on every update."""
    rows = []
    for (dim, rule), own in data.groupby(["dim", "rule"], sort=False):
        late = own[own["updates"] >= np.sqrt(own["updates"].max())]
        rows.append(
            {
                "d": dim,
                "query rule": RULES[str(rule)],
                "updates checked": (own["updates"] - own["start"]).sum(),
                "not worsening": own["kept"].sum(),
                "violations": own["violations"].sum(),
                "least sin θ ÷ Lemma 5's bound": own["lemma_5"].min(),
                "least sin θ ÷ Theorem 1's bound": own["theorem_1"].min(),
                "lucky steps below the envelope": own["below_envelope"].sum(),
            }
            | exponent(late["updates"], late["error"]).columns("power")
        )
    checks = pd.DataFrame(rows)
    shown = {
        "query rule": checks["query rule"],
        "d": checks["d"],
        **checks[["updates checked", "not worsening", "violations"]].map("{:,}".format),
        "closest ratio": checks["least sin θ ÷ Theorem 1's bound"],
        "lucky steps": checks["lucky steps below the envelope"].map("{:,}".format),
        "power of k": estimates(checks, "power"),
    }
    save_table(checks, table, pd.DataFrame(shown))

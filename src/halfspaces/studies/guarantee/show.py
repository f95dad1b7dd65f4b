"""The figure and the tables of the guarantees."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from halfspaces.report.formats import estimates, number, save_table
from halfspaces.report.learner_style import label_ends
from halfspaces.report.style import BOUND, look, panels, save_figure


def _draw(curves: pd.DataFrame, paths: list[Path]) -> None:
    dim, delta = curves["dim"].iloc[0], curves["delta"].iloc[0]
    lines: dict[str, tuple[str, dict[str, Any]]] = {
        "theorem_3": ("the paper's Theorem 3", look(1)),
        "closed_form": ("closed form", look(3)),
        "certificate": ("certificate", look(2)),
        "exact": ("what DKM needs", look(0)),
        "floor": ("information floor", BOUND),
    }
    picture, [ax] = panels(height=4.2)
    for column, (label, style) in lines.items():
        ax.plot(curves["epsilon"], curves[column], label=label, **style)
    ax.set(xscale="log", yscale="log", xlabel="error ε", ylabel="labels")
    ax.set_title(f"DKM at d = {dim}, δ = {delta:g}")
    ax.invert_xaxis()
    label_ends(ax)
    save_figure(picture, curves, paths)


def _bounds(data: pd.DataFrame, paths: list[Path]) -> None:
    data["overestimate"] = data["proved"] / data["exact"].fillna(data["simulated"])
    shown = {
        "claim": data["claim"],
        "d": data["dim"],
        "η": data["noise"],
        "R": data["patience"].astype(float),
        "proved enough": data["proved"].map("{:,}".format),
        "needed, exact": data["exact"],
        "needed, simulated": estimates(data, "simulated"),
        "overestimate": data["overestimate"],
    }
    save_table(data, paths, pd.DataFrame(shown))


def _steady(data: pd.DataFrame, paths: list[Path]) -> None:
    names = {
        "dim": "d",
        "least_safe_patience": "least safe R",
        "best_patience": "best R",
        "labels_per_decade": "labels for each decade",
        "ratio": "÷ information floor",
    }
    save_table(data, paths, data[list(names)].rename(columns=names))


def _losses(data: pd.DataFrame, paths: list[Path]) -> None:
    data["factor"] = data["labels_before"] / data["labels_after"]
    shown = data[["step", "quantity", "assumed", "true", "factor"]].rename(
        columns={"assumed": "in the proof"}
    )
    before, after = data["labels_before"].map(number), data["labels_after"].map(number)
    save_table(data, paths, shown.assign(labels=before + " → " + after))


def write(runs: Path, figure: list[Path], bounds: list[Path], steady: list[Path], losses: list[Path]) -> None:
    data = {name: pd.DataFrame(rows) for name, rows in json.loads(runs.read_bytes()).items()}
    _draw(data["curves"], figure)
    _bounds(data["bounds"], bounds)
    _steady(data["steady"], steady)
    _losses(data["losses"], losses)

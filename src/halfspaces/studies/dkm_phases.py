"""Maps of where DKM converges: over noise rate and patience, and over dimension and patience."""

from pathlib import Path

import numpy as np
import pandas as pd
import seaborn as sns

from halfspaces.errors import InputError
from halfspaces.report.formats import number
from halfspaces.report.style import panels, save_figure
from halfspaces.runtime.settings import MIN_EPSILON
from halfspaces.stats.intervals import median, share
from halfspaces.studies.failures import read_rows
from halfspaces.studies.plans import PhaseSettings

KEYS = ["axis", "dim", "rate", "patience"]
MEASURES = [name + end for name in ("reached", "error", "labels") for end in ("", "_low", "_high")]


def _measures(trials: pd.DataFrame) -> tuple[float, ...]:
    labels = trials["labels"].where(trials["reached"], np.inf)
    reached = share(int(trials["reached"].sum()), len(trials))
    return (*reached, *median(trials["error"].clip(lower=MIN_EPSILON)), *median(labels))


def draw(results: Path, phases: PhaseSettings, figure: list[Path]) -> None:
    trials, failures = read_rows([results])
    if failures:
        raise InputError(failures["dkm"])
    rows = [(*key, len(own), *_measures(own)) for key, own in trials.groupby(KEYS)]
    cells = pd.DataFrame(rows, columns=[*KEYS, "trials", *MEASURES])
    picture, (left, right) = panels(1, 2, height=3.9)
    style = {"fmt": "", "annot_kws": {"fontsize": 7}, "linewidths": 0.5}

    errors = cells[cells["axis"] == "noise"].pivot(index="rate", columns="patience", values="error")
    bar = {"label": "log₁₀ of the median error"}
    text = errors.map(lambda error: number(error, 1))
    sns.heatmap(
        np.log10(errors), vmin=-12, vmax=0, cmap="viridis_r", annot=text, cbar_kws=bar, ax=left, **style
    )
    left.set(title=f"Error after {phases.noise_labels:,} labels, d = {phases.noise_dim}")
    left.set(ylabel="rate of random flips η")

    by_dim = cells[cells["axis"] == "dimension"].pivot(index="dim", columns="patience")
    bar = {"label": "share of trials that arrive"}
    text = by_dim["labels"].map(lambda labels: f"{labels:,.0f}" if np.isfinite(labels) else "")
    sns.heatmap(
        by_dim["reached"], vmin=0, vmax=1, cmap="viridis", annot=text, cbar_kws=bar, ax=right, **style
    )
    right.set(title=f"Median labels to error {number(phases.epsilon)}, no noise", ylabel="dimension d")
    for ax in (left, right):
        ax.set(xlabel="patience R")
        ax.tick_params(axis="y", rotation=0)
        ax.invert_yaxis()
    save_figure(picture, cells, figure)

"""The one look of every figure, and how a figure is saved."""

from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from halfspaces.report.formats import save_csv

# Okabe and Ito's colour-blind-safe palette, with wine and indigo from Paul Tol's in place of yellow.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255", "#332288"]
MARKERS = "os^DvPX<>*h"
BOUND: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1.2}  # for what theory says

sns.set_theme(context="paper", style="whitegrid", palette=COLOURS, font="DejaVu Sans", font_scale=1.05)
mpl.rcParams.update(
    {"grid.color": "0.92", "legend.frameon": False, "lines.markersize": 4, "pdf.fonttype": 42}
)


def look(index: int) -> dict[str, Any]:
    """Colour and marker of the index-th series. No series is told apart by colour alone."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def panels(rows: int = 1, columns: int = 1, *, height: float = 3.3, **options: Any) -> tuple[Figure, Any]:
    """A figure, and its axes as a flat array. `height` is per row, in inches."""
    figure = Figure(figsize=(min(3 + 3.2 * columns, 11), height * rows + 0.4), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options).ravel()


def plain(text: str) -> str:
    """A user's text, kept from being read as mathematics or as a hidden legend entry."""
    return "\u200b" * text.startswith("_") + text.replace("$", r"\$")


def save_figure(figure: Figure, numbers: pd.DataFrame, paths: list[Path]) -> None:
    """Write the PDF, the PNG and the CSV of the numbers drawn, with no dates in them."""
    figure.set_dpi(130)
    if layout := figure.get_layout_engine():  # left to `savefig`, it costs one more drawing for each format
        layout.execute(figure)
        figure.set_layout_engine(None)
    for path in paths:
        if path.suffix == ".csv":
            save_csv(numbers, path)
        else:
            figure.savefig(path, dpi=130, metadata={"CreationDate": None} if path.suffix == ".pdf" else None)

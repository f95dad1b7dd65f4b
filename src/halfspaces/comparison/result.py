"""What `compare` returns."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from halfspaces.comparison.table import latex_tables
from halfspaces.report.formats import interval, save_csv
from halfspaces.runtime.outputs import writing
from halfspaces.stats.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FRAMES = ("summary", "growth", "trials", "traces")
FIGURE, GROWTH_FIGURE = ("figure.pdf", "figure.png", "figure.csv"), ("growth.pdf", "growth.png")
FILES = (*(f"{name}.csv" for name in FRAMES), "table.tex", *FIGURE, *GROWTH_FIGURE)


class ComparisonWarning(UserWarning):
    """Something that a reader of a comparison should know: a failure, censored trials, or a grid's edge."""


@dataclass(repr=False)
class Comparison:
    #: A row for each learner, swept value, dimension and ε, with the columns of table1.csv and some more.
    summary: pd.DataFrame
    #: A row for each learner, count and variable: the fitted power, and the verdict on any bound.
    growth: pd.DataFrame
    #: A row for each trial and ε: the counts when the error first fell to ε, or else at the trial's end.
    trials: pd.DataFrame
    #: The counts and the error along each trial, from its first label to its last.
    traces: pd.DataFrame
    problem_title: str
    problem_settings: dict[str, Any]
    swept: list[str]
    error_name: str
    #: A sentence for each learner that raised, exited or hung. It has no rows.
    failures: dict[str, str]
    notes: list[str]

    @property
    def warnings(self) -> list[str]:
        """The failures, the notes on tuning and promises, and the cases with censored trials or counts."""
        found = [*self.failures.values(), *self.notes]
        for (learner, *values), own in self.summary.groupby(["learner", *self.swept, "dim"], sort=False):
            where = ", ".join(
                f"{name}={value}" for name, value in zip([*self.swept, "d"], values, strict=True)
            )
            last, left = own.iloc[-1], own["epsilon"][np.isinf(own["labels_needed"]) & (own["reached"] > 0.5)]
            if missed := round((1 - last["reached"]) * last["trials"]):
                found.append(
                    f"{missed} of {last['trials']} trials of {learner} at {where} ran out of labels or "
                    f"points before error {last['epsilon']:g}, and are censored"
                )
            if len(left):
                found.append(f"{learner} at {where} visits error {left.max():g} but does not stay there")
        return found

    @property
    def problem(self) -> str:
        """The problem's title, with the settings that are not swept."""
        fixed = [f"{name}={value}" for name, value in self.problem_settings.items() if name not in self.swept]
        return f"{self.problem_title} ({', '.join(fixed)})" if fixed else self.problem_title

    @property
    def titles(self) -> dict[str, str]:
        """Each learner's title or, where two share one, its name."""
        titles = dict(zip(self.summary["learner"], self.summary["title"], strict=True))
        return {
            name: title if [*titles.values()].count(title) == 1 else name for name, title in titles.items()
        }

    @cached_property
    def latex(self) -> str:
        """A `table` environment, or several if one would not fit a page. It needs booktabs and amssymb."""
        return latex_tables(self.summary, self.swept, self.titles, self.problem, self.error_name)

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The numbers in the figure: the median error against labels, with its interval."""
        from halfspaces.comparison.figure import median_curves  # the plotting libraries are slow to import

        return median_curves(self.traces, self.swept)

    @cached_property
    def figure(self) -> "Figure":
        """Error against labels, with a panel for each swept value and dimension."""
        from halfspaces.comparison.figure import draw_errors

        epsilon = self.summary["epsilon"].min()
        return draw_errors(self.curves, self.swept, self.titles, self.problem, self.error_name, epsilon)

    @cached_property
    def growth_figure(self) -> "Figure":
        """The labels needed, with a panel for each of ε, d and the swept settings that varies."""
        from halfspaces.comparison.figure import draw_growth

        return draw_growth(self.summary, self.swept, self.titles, self.problem)

    def save(self, folder: str | Path) -> None:
        """Write all the FILES or none of them, and never over a file that halfspaces did not write."""
        from halfspaces.report.style import save_figure

        with writing(Path(folder)) as draft:
            for name in FRAMES:
                save_csv(getattr(self, name), draft / f"{name}.csv")
            (draft / "table.tex").write_text(self.latex, encoding="utf-8")
            save_figure(self.figure, self.curves, [draft / name for name in FIGURE])
            save_figure(self.growth_figure, self.summary, [draft / name for name in GROWTH_FIGURE])

    def __repr__(self) -> str:
        shown = self.summary[["learner", *self.swept, "dim", "epsilon", "reached"]].copy()
        for name in ("labels_needed", "labels_ratio"):
            shown[name] = [interval(Estimate.of(row, name)) for row in self.summary.to_dict("records")]
        shown = shown.join(self.summary[["stream", "settings"]])
        parts = [self.problem, shown.to_string(index=False)]
        fits = self.growth[(self.growth["count"] == "labels") & self.growth["measured"].notna()]
        if len(fits):
            columns = ["learner", "power_of", "measured", "low", "high", "claimed", "verdict", "at"]
            parts += [
                "\nGrowth of the labels needed",
                fits[columns].round(2).to_string(index=False, na_rep=""),
            ]
        return "\n".join(parts)

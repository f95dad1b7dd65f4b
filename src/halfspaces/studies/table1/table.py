"""Writes Table 1 and the tables behind it. Their CSV files hold more than a reader is shown."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfspaces.errors import InputError
from halfspaces.experiment.bounds import read_bounds
from halfspaces.experiment.case import COUNTS
from halfspaces.experiment.growth import Growth, growths
from halfspaces.experiment.summary import cells_of
from halfspaces.experiment.verdict import NOT_MEASURED, worst
from halfspaces.report.formats import Prose, interval, number, save_table
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.failures import read_rows
from halfspaces.studies.plans import Panel
from halfspaces.studies.table1.paper import PAPER_ROWS, table_order

FAILED = "raised an error"
SYMBOLS = {"inverse_epsilon": "1/ε", "log": "log 1/ε", "freedom": "d − 1"}
VERDICT_COLUMNS = ["learner", "count", "variable", "claimed", "measured", "low", "high", "verdict"]


def summarise(
    results: list[Path],
    bounds: dict[str, dict[str, str]],
    common: Panel,
    panels: list[Panel],
    seed: int,
    table: list[Path],
    learners: list[Path],
    timed: list[Path],
    growth: list[Path],
    verdicts: list[Path],
) -> None:
    """`timed` is `learners` with time per label, kept apart because time differs from run to run."""
    trials, failures = read_rows(results)
    if trials.empty:
        raise InputError("; ".join(failures.values()))
    cells = sorted(cells_of(trials, seed), key=lambda cell: (table_order(cell.learner), cell.dim))
    with_time = pd.DataFrame([cell.columns(bounds[cell.learner]) for cell in cells])
    data = with_time.drop(columns="microseconds_per_label")
    fits = list(growths(cells, {name: read_bounds(own) for name, own in bounds.items()}))
    judged = [row for fit in fits if fit.bound for row in fit.rows()]
    for row in judged:
        if row["verdict"] == NOT_MEASURED:
            row |= dict.fromkeys(["measured", "low", "high"], np.nan)

    save_table(data, table, paper_table(data, fits, common, failures))
    save_table(in_panels(data, panels), learners, learners_table(data, panels, failures))
    save_table(with_time, timed, learners_table(with_time, panels, failures))
    save_table(pd.DataFrame(map(_growth_columns, fits)), growth, growth_table(fits))
    empty = pd.DataFrame(columns=VERDICT_COLUMNS)
    save_table(pd.DataFrame(judged) if judged else empty, verdicts, verdicts_table(judged))


def _growth_columns(fit: Growth) -> dict[str, Any]:
    """Its row of table1_growth.csv."""
    row: dict[str, Any] = {"learner": fit.learner, "count": fit.count_name}
    row["bound"] = fit.bound.text if fit.bound else ""
    claimed = fit.bound.powers._asdict() if fit.bound else {}
    for name, fitted in fit.powers().items():
        row[f"{name}_claimed"] = claimed.get("dim" if name == "freedom" else name, np.nan)
        row |= fitted.columns(name)
    row |= {"at_dim": fit.at_dim, **_ends(1 / fit.in_epsilon.x, "epsilon")}
    return row | {"at_epsilon": fit.at_epsilon, **_ends(fit.in_dim.x + 1, "dim")}


def _ends(values: np.ndarray, name: str) -> dict[str, float]:
    return {f"least_{name}": min(values, default=np.nan), f"greatest_{name}": max(values, default=np.nan)}


def paper_table(
    data: pd.DataFrame, fits: list[Growth], common: Panel, failures: dict[str, str]
) -> pd.DataFrame:
    """The paper's eight rows. A cell has the claimed bound, the measured growth and the verdict."""
    found = {(fit.learner, fit.count_name): fit for fit in fits}
    at_common = in_panels(data, [common]).set_index("learner")
    rows = []
    for learner, paper in PAPER_ROWS.items():
        row: dict[Any, Any] = {"algorithm": [paper.title, Prose(f"`{learner}`")]}
        for count in COUNTS:
            row[count] = ""
            if count in paper.bounds:
                fit = found.get((learner, count))
                missing = FAILED if learner in failures else NOT_MEASURED
                row[count] = [Prose(paper.bounds[count]), *(_measured(fit) if fit else [missing])]
        labels = _count(at_common.loc[learner], "labels_needed") if learner in at_common.index else "–"
        row["common"] = interval(labels).split(" ", 1) if isinstance(labels, Estimate) else labels
        rows.append(row | {"noise": paper.noise_tolerant})
    # Headings of two lines keep the table within a printed page.
    at = [f"labels at d = {common.dim},", f"ε = {number(common.epsilon)}"]
    return pd.DataFrame(rows).set_axis(pd.Series(["algorithm", *COUNTS, at, ["tolerates", "noise"]]), axis=1)


def _measured(fit: Growth) -> list[Any]:
    """Such as d^1.05/ε^2.98 and its verdict, which covers only the variables that were measured."""
    verdicts = {
        row["variable"]: row["verdict"] for row in fit.rows() if row["verdict"] not in ("", NOT_MEASURED)
    }
    if not verdicts:
        return [NOT_MEASURED]
    powers = {name: f"{fitted.value:.2f}" for name, fitted in fit.powers().items()}
    growth = f"d^{powers['freedom']}" if "dim" in verdicts else ""
    if "epsilon" in verdicts and _is_polynomial(fit):
        growth = f"{growth or 1}/ε^{powers['inverse_epsilon']}"
    elif "epsilon" in verdicts:
        growth += f" ℓ^{powers['log']}"
    only = [] if len(verdicts) == 2 else ["in d only" if "dim" in verdicts else "in ε only"]
    return [Prose(growth.strip()), worst(verdicts.values()), *only]


def _is_polynomial(fit: Growth) -> bool:
    """A power of ℓ means nothing for a count that grows like a power of 1/ε."""
    return fit.powers()["inverse_epsilon"].value > 0.5


def _count(cell: Any, name: str) -> Estimate | str:
    count = Estimate.of(cell, name)
    return "censored" if np.isinf(count.value) else "–" if np.isnan(count.value) else count


def in_panels(data: pd.DataFrame, panels: list[Panel]) -> pd.DataFrame:
    return pd.concat(data[(data["dim"] == at.dim) & (data["epsilon"] == at.epsilon)] for at in panels)


def learners_table(data: pd.DataFrame, panels: list[Panel], failures: dict[str, str]) -> pd.DataFrame:
    """Every learner at each panel's d and ε."""
    rows: list[dict[str, Any]] = [{"learner": name, "reached": FAILED} for name in failures]
    for cell in in_panels(data, panels).to_dict("records"):
        row = {
            "learner": cell["learner"],
            "d, ε": f"{cell['dim']}, {number(cell['epsilon'])}",
            "reached": f"{round(cell['reached'] * cell['trials'])}/{cell['trials']}",
            "labels needed": _count(cell, "labels_needed"),
            "labels, first visit": _count(cell, "labels"),
            **{count: number(cell[count]) for count in ("mistakes", "samples")},
            "memory, kB": number(cell["memory_bytes"] / 1000, 2),
        }
        if "microseconds_per_label" in cell:
            row["µs per label"] = number(cell["microseconds_per_label"], 2)
        rows.append(row | {"settings": cell["settings"].split() or ""})
    header = max(map(list, rows), key=len, default=["learner"])
    return pd.DataFrame([{name: row.get(name, "") for name in header} for row in rows], columns=header)


def _power(fitted: Estimate) -> str:
    return "–" if np.isnan(fitted.value) else interval(fitted, decimals=2)


def growth_table(fits: list[Growth]) -> pd.DataFrame:
    rows = []
    for fit in fits:
        powers, ranges = fit.powers(), _growth_columns(fit)
        row = {"learner": fit.learner, "count": fit.count_name}
        row |= {f"power of {symbol}": _power(powers[name]) for name, symbol in SYMBOLS.items()}
        if _is_polynomial(fit):
            row["power of log 1/ε"] = ""
        epsilons = f"{number(ranges['greatest_epsilon'])} to {number(ranges['least_epsilon'])}"
        dims = f"{ranges['least_dim']:g} to {ranges['greatest_dim']:g}"
        row["range of ε"] = f"{epsilons} at d = {fit.at_dim}" if len(fit.in_epsilon.x) > 1 else ""
        row["range of d"] = f"{dims} at ε = {number(fit.at_epsilon)}" if len(fit.in_dim.x) > 1 else ""
        rows.append(row)
    return pd.DataFrame(rows)


def verdicts_table(verdicts: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each bound, with its two variables side by side."""
    header = ["learner", "count", "bound", "power of", "measured", "in ε", "power of d − 1", "in d"]
    rows = []
    for in_epsilon, in_dim in zip(verdicts[::2], verdicts[1::2], strict=True):
        # A bound that could be read holds only letters, digits and arithmetic, so it is safe to typeset.
        row = [in_epsilon["learner"], in_epsilon["count"], Prose(in_epsilon["bound"]), in_epsilon["power_of"]]
        for own in (in_epsilon, in_dim):
            row += [_power(Estimate(own["measured"], own["low"], own["high"])), [own["verdict"]]]
        rows.append(row)
    return pd.DataFrame(rows, columns=header)

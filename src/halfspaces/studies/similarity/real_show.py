"""Similarities on real data: who wins, whether goodness predicts accuracy, and what choosing labels gains."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from halfspaces.report.formats import estimates, interval, save_table
from halfspaces.report.goodness_figure import draw_frontier, finish_frontier
from halfspaces.report.learner_plots import draw_curve
from halfspaces.report.learner_style import label_ends, shared_legend
from halfspaces.report.style import BOUND, look, panels, plain, save_figure
from halfspaces.similarity.named import NAMED
from halfspaces.stats.intervals import Estimate

OURS = "active landmarks"
METHOD_NAMES = {"landmarks": "landmarks", "svm": "clipped SVM", "neighbours": "neighbours"}
METHOD_LOOKS = {"landmarks": look(0), "svm": look(1), "neighbours": look(2)}  # the same in every figure
ORDER = list(NAMED)  # fixes each similarity's colour


def draw_comparison(
    results: list[Path],
    accuracy_figure: list[Path],
    goodness_figure: list[Path],
    accuracy: list[Path],
    prediction: list[Path],
) -> None:
    saved = [json.loads(path.read_bytes()) for path in results]
    parts = {part: [pd.DataFrame(one[part]) for one in saved] for part in saved[0]}
    accuracies = parts.pop("accuracy")
    _accuracy_figure(accuracies, accuracy_figure)
    _accuracy_table(accuracies, accuracy)
    _goodness_figure(parts, goodness_figure)
    _prediction_table(parts["prediction"], prediction)


def _title(frame: pd.DataFrame, text: str) -> str:
    return plain(f"{frame.dataset.iloc[0][:18]}: {text}")


def _label_axis(ax: Axes, labels: pd.Series, title: str) -> None:
    ax.set(xscale="log", xlabel="labels", title=title)
    ax.set_xticks(labels, labels)
    ax.minorticks_off()


def _percent(data: pd.DataFrame, name: str) -> pd.Series:
    return pd.Series(interval(one, decimals=1) for one in estimates(100 * data.select_dtypes("number"), name))


def _verdicts(data: pd.DataFrame, baseline: pd.Series, above: str, below: str) -> np.ndarray:
    return np.select(
        [baseline, data.lead_low > 0, data.lead_high < 0], ["baseline", above, below], "undecided"
    )


def _accuracy_figure(frames: list[pd.DataFrame], paths: list[Path]) -> None:
    """A row for each data set, and a column for each similarity."""
    similarities = list(pd.concat(frames).similarity.unique())
    figure, axes = panels(len(frames), len(similarities), height=2.8, sharey="row")
    for row, frame in zip(axes.reshape(len(frames), -1), frames, strict=True):
        baseline = frame[(frame.similarity == "gaussian") & (frame.method == "svm")]
        for ax, name in zip(row, similarities, strict=True):
            if (rows := frame[frame.similarity == name]).empty:  # it is for images only
                ax.set_axis_off()
                continue
            for method, label in METHOD_NAMES.items():
                style = METHOD_LOOKS[method] | {"label": label}
                draw_curve(ax, rows[rows.method == method], "labels", "accuracy", style)
            ax.plot(baseline.labels, baseline.accuracy, label="RBF SVM", **BOUND)
            _label_axis(ax, baseline.labels, _title(frame, f"{name} similarity"))
        row[0].set_ylabel("test accuracy")
    shared_legend(figure)
    save_figure(figure, pd.concat(frames), paths)


def _accuracy_table(frames: list[pd.DataFrame], paths: list[Path]) -> None:
    data = pd.concat((frame[frame.labels == frame.labels.max()] for frame in frames), ignore_index=True)
    data = data.rename(columns={"accuracy_low": "low", "accuracy_high": "high"})
    baseline = (data.similarity == "gaussian") & (data.method == "svm")
    data["negative_share"] = data.pop("negative_share")
    data["verdict"] = _verdicts(data, baseline, "wins", "loses")
    shown = {
        "data set": data.dataset,
        "similarity": data.similarity,
        "negative spectrum, %": 100 * data.negative_share,
        "method": data.method.map(METHOD_NAMES).mask(baseline, "RBF SVM"),
        "labels": data.labels,
        "accuracy, %": _percent(data, "accuracy"),
        "lead over the RBF SVM": _percent(data, "lead").mask(baseline, ""),
        "verdict": data.verdict,
    }
    save_table(data, paths, pd.DataFrame(shown))


def _goodness_figure(parts: dict[str, list[pd.DataFrame]], paths: list[Path]) -> None:
    """A row for each data set. The CSV also has the spectra, and the frontier at every τ."""
    figure, axes = panels(len(parts["frontier"]), 2, height=2.9)
    for (left, right), frontier, prediction in zip(
        axes.reshape(-1, 2), parts["frontier"], parts["prediction"], strict=True
    ):
        tau = frontier.tau.min()
        for name, cells in frontier[frontier.tau == tau].groupby("similarity", sort=False):
            draw_frontier(left, cells, name, ORDER.index(name), flattering=False)
        finish_frontier(left, frontier.guessing[0])
        left.set_title(_title(frontier, f"goodness at τ = {tau:.2g}"))
        gamma = prediction.groupby("gamma").held_out.median().idxmin()
        for name, cells in prediction[prediction.gamma == gamma].groupby("similarity"):
            right.plot(cells.held_out, cells.accuracy, linestyle="", markersize=6, **look(ORDER.index(name)))
        right.set(xlabel=f"held-out ε at γ = {gamma:g}", ylabel="test accuracy")
        right.set_title(_title(frontier, "a point for each width"))
    shared_legend(figure)
    save_figure(figure, pd.concat(one.assign(of=part) for part in parts for one in parts[part]), paths)


def rank_correlation(x: pd.Series, y: pd.Series) -> Estimate:
    """Spearman's, with an approximate 95% interval from Fisher's transform."""
    if min(x.nunique(), y.nunique()) < 2:
        return Estimate(np.nan, np.nan, np.nan)
    value = float(x.rank().corr(y.rank()))
    if len(x) < 4 or abs(value) > 1 - 1e-12:
        return Estimate(value, np.nan, np.nan)
    margin = 1.96 * np.sqrt(1.06 / (len(x) - 3))
    return Estimate(value, *np.tanh(np.arctanh(value) + np.array([-margin, margin])))


def _prediction_table(frames: list[pd.DataFrame], paths: list[Path]) -> None:
    data = pd.DataFrame(
        {"dataset": frame.dataset[0], "gamma": gamma, "similarities": len(cells)}
        | rank_correlation(-cells.held_out.round(8), cells.accuracy.round(8))._asdict()
        for frame in frames
        for gamma, cells in frame.groupby("gamma")
    ).rename(columns={"value": "correlation"})
    data["verdict"] = np.select([data.low > 0, data.high < 0], ["predicts", "misleads"], "undecided")
    shown = {
        "data set": data.dataset,
        "γ": data.gamma,
        "similarities × widths": data.similarities,
        "rank correlation of −ε and accuracy": estimates(data.round(2), "correlation"),
        "verdict": data.verdict,
    }
    save_table(data, paths, pd.DataFrame(shown))


def draw_warping(results: Path, figure: list[Path], table: list[Path]) -> None:
    data = pd.DataFrame(json.loads(results.read_bytes()))
    data["verdict"] = _verdicts(data, data.method == OURS, "ahead", "behind")
    picture, axes = panels(1, data.task.nunique(), height=3.6)
    for ax, (task, rows) in zip(axes, data.groupby("task", sort=False), strict=True):
        for method, cells in rows.groupby("method", sort=False):
            family = str(method).removeprefix("active ")
            style = METHOD_LOOKS[family.lower()] | {"linestyle": "--" if family == method else "-"}
            ax.plot(cells.labels, cells.accuracy, label=method, **style)
        ours = rows[rows.method == OURS]
        ax.fill_between(ours.labels, ours.accuracy_low, ours.accuracy_high, alpha=0.12, linewidth=0)
        _label_axis(ax, ours.labels, plain(f"Outlines of {task}"))
        ax.set_ylabel("test accuracy")
        label_ends(ax)
    save_figure(picture, data, figure)
    shown: dict[tuple, dict[str, object]] = {}
    for row in data.assign(percent=_percent(data, "accuracy"), points=_percent(data, "lead")).itertuples():
        line = shown.setdefault((row.task, row.labels), {"task": row.task, "labels": row.labels})
        line[row.method] = row.percent if row.method == OURS else [row.percent, f"lead {row.points}"]
    save_table(data, table, pd.DataFrame(shown.values()))

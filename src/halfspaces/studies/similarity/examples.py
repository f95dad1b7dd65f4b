"""Two small studies of the dot product as a similarity: the three clusters, and its two kinds of margin."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import linprog, nnls

from halfspaces.estimators.landmark_classifier import LandmarkClassifier
from halfspaces.report.style import BOUND, COLOURS, look, panels, save_figure
from halfspaces.similarity.goodness import goodness
from halfspaces.similarity.three_clusters import three_clusters
from halfspaces.stats.seeds import generator

SPREAD = np.radians(3)  # of each cluster
#: Each learner's name and line.
LEARNERS = {
    "l1-hinge": ("least hinge loss", "-"),
    "winnow": ("Winnow", "--"),
    "averaging": ("averaging", "-."),
    "kernel-perceptron": ("kernel perceptron", ":"),
}
FORM_TITLES = {"signed": "The signed form", "slides": "The slides' form"}
MARGIN_TICKS = (0.03, 0.1, 0.3, 1)


def draw(seed: int, margin_problems: int, clusters_figure: list[Path], margins_figure: list[Path]) -> None:
    _draw_clusters(_clusters(generator(seed, "three clusters")), clusters_figure)
    problems = (_margins(generator(seed, "margins", index)) for index in range(margin_problems))
    _draw_margins(pd.DataFrame(problems), margins_figure)


def _clusters(rng: np.random.Generator) -> pd.DataFrame:
    """A sample, each learner's normal vector and test error, and ε over γ and τ for the exact example."""
    centres, labels, mass = three_clusters()

    def sample(n: int) -> tuple[np.ndarray, np.ndarray]:
        cluster = rng.choice(3, n, p=mass)
        angles = np.arctan2(*centres[cluster].T[::-1]) + rng.normal(0, SPREAD, n)
        return np.column_stack([np.cos(angles), np.sin(angles)]), labels[cluster]

    (X, y), test = sample(200), sample(10_000)
    rows = [{"kind": "point", "x1": x[0], "x2": x[1], "label": label} for x, label in zip(X, y, strict=True)]
    for learner in LEARNERS:
        model = LandmarkClassifier("linear", learner=learner, l1_bound=4, random_state=rng).fit(X, y)
        x1, x2 = model.decision_function(np.eye(2))
        error = 1 - model.score(*test)
        rows.append({"kind": "normal", "learner": learner, "x1": x1, "x2": x2, "error": error})
    for tau, gamma in product((0.25, 0.3, 0.35, 0.5), np.linspace(0.05, 1, 20)):
        epsilon = goodness(centres @ centres.T, labels, gamma=gamma, tau=tau, sample_weight=mass).epsilon
        rows.append({"kind": "goodness", "tau": tau, "gamma": gamma, "epsilon": epsilon})
    return pd.DataFrame(rows)


def _margins(rng: np.random.Generator) -> dict[str, float]:
    """A few unit vectors, labelled by their first coordinate, whose size is random."""
    n, dim = 2 * rng.integers(1, 7), rng.integers(3, 9)
    y, first = np.resize([1.0, -1.0], n), np.exp(rng.uniform(np.log(0.03), 0))
    rest = rng.normal(size=(n, dim - 1))
    X = np.column_stack([y * first, np.sqrt(1 - first**2) * rest / np.linalg.norm(rest, axis=1)[:, None]])
    gaps = {form: largest_gap(X @ X.T, y, form) for form in ("signed", "slides")}
    return {"kernel_margin": kernel_margin(X, y)} | gaps


def kernel_margin(X: np.ndarray, y: np.ndarray) -> float:
    """The distance from the origin to the hull of the points yx, as a least-distance program."""
    shares, _ = nnls(np.vstack([X.T * y, np.ones(len(y))]), np.r_[np.zeros(X.shape[1]), 1])
    return float(np.linalg.norm(X.T @ (y * shares / shares.sum())))


def largest_gap(K: np.ndarray, y: np.ndarray, form: str) -> float:
    """The largest γ at which K is (0, γ, τ)-good for some τ. It is negative if there is none."""
    n, groups = len(y), np.array([y < 0, y > 0] if form == "slides" else [y != 0])
    return -linprog(
        np.r_[np.zeros(n), -1],
        A_ub=np.column_stack([-np.outer(y, y) * K, np.ones(n)]),
        b_ub=np.zeros(n),
        A_eq=np.column_stack([groups, np.zeros(len(groups))]),
        b_eq=np.ones(len(groups)),
        bounds=[(0, None)] * n + [(None, None)],
    ).fun


def _draw_clusters(data: pd.DataFrame, paths: list[Path]) -> None:
    figure, (plane, losses) = panels(1, 2, height=3.8)
    for label, points in data.groupby("label"):
        marker, name = ("+", "positive") if label > 0 else ("_", "negative")
        plane.plot(points.x1, points.x2, marker, color="0.2", markersize=6, alpha=0.5)
        for _, cluster in points.groupby(points.x1 > 0):
            plane.annotate(name, (cluster.x1.mean(), cluster.x2.mean() - 0.25), ha="center", va="top")
    for index, row in enumerate(data[data.kind == "normal"].itertuples()):
        name, line = LEARNERS[row.learner]
        style = {"color": COLOURS[index], "linestyle": line, "label": f"{name}: error {row.error:.2f}"}
        plane.axline((0, 0), (-row.x2, row.x1), **style)
    plane.set(xlim=(-1.3, 1.3), ylim=(-1.6, 1), xlabel="x₁", ylabel="x₂", aspect="equal")
    plane.set_title("Boundaries learned from K = x·x′")
    plane.legend(loc="lower right")
    for index, (tau, cells) in enumerate(data.groupby("tau")):
        losses.plot(cells.gamma, cells.epsilon, label=f"τ = {tau:g}", **look(index + 4))
        if (gap := min(1 / 2, 3 / (8 * tau) - 1)) > 0:  # the claim `three-clusters`
            losses.plot(gap, 0, "*", color=look(index + 4)["color"], ms=12, zorder=3)
    losses.set(xlabel="gap γ", ylabel="least hinge loss ε", title="Goodness; τ = 0.5 is plain averaging")
    losses.legend()
    save_figure(figure, data, paths)


def _draw_margins(data: pd.DataFrame, paths: list[Path]) -> None:
    figure, axes = panels(1, 2, sharey=True)
    margin = np.geomspace(data.kernel_margin.min(), 1, 100)
    for ax, form, factor in zip(axes, FORM_TITLES, ("", "2"), strict=True):
        below = data[form] < data.kernel_margin**2 * (1 - 1e-6)
        for index, (rows, name) in enumerate([(~below, "at least γ²"), (below, "below γ²")]):
            label = f"{name}: {rows.sum()} problems"
            ax.plot(data.kernel_margin[rows], data[form][rows], ls="", alpha=0.6, label=label, **look(index))
        ax.plot(margin, margin**2, label="γ²", **BOUND)
        ax.plot(margin, int(factor or 1) * margin, "k:", label=f"{factor}γ")
        ax.set(xscale="log", xlabel="kernel margin γ", title=FORM_TITLES[form])
        ax.set_yscale("symlog", linthresh=1e-3)
        ax.set_xticks(MARGIN_TICKS, map(str, MARGIN_TICKS))
        ax.minorticks_off()
        ax.legend(loc="lower right")
    axes[0].set(ylabel="largest gap with ε = 0")
    save_figure(figure, data, paths)

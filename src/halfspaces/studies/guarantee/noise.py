"""Against the rate of flips: the floor, the labels that each rule needs, and those that are proved for it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from halfspaces.geometry.chain import any_noise, schedule
from halfspaces.geometry.chain.guarantee import certified
from halfspaces.geometry.chain.stored import CERTIFICATES
from halfspaces.geometry.sphere import information_floor
from halfspaces.learners.dkm import DKM
from halfspaces.learners.dkm_scheduled import ScheduledDKM
from halfspaces.report.formats import estimates, number, save_csv, save_table
from halfspaces.report.learner_plots import mark_censored
from halfspaces.report.learner_style import label_ends, learner_look
from halfspaces.report.style import BOUND, panels, save_figure
from halfspaces.runtime.progress import progress
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.stats.intervals import quantile
from halfspaces.stats.seeds import generator
from halfspaces.stats.tuning import Candidate, as_text, tune

RULES = {"dkm": DKM, "dkm-scheduled": ScheduledDKM}
FLOORS = 100  # a trial is censored after about this many times the information floor


def candidates(rule: str, dim: int, noise: float) -> list[Candidate]:
    """Eight for each rule, around the value that its proof suggests."""
    scale = dim / (1 - 2 * noise) ** 2
    if rule == "dkm":
        return [{"patience": round(math.log2(scale)) + more} for more in range(1, 9)]
    return [{"period": round(factor * scale)} for factor in (3, 4, 5, 6, 7, 8, 10, 12)]


@dataclass
class Trials:
    rule: str
    dim: int
    noise: float
    epsilon: float
    count: int
    seed: int
    plain: bool

    def labels(self, purpose: str, settings: Candidate, most: float) -> Iterator[float]:
        """When each trial's error is first at most ε. A censored trial is infinite."""
        budget, noise = Budget(most), Noise(self.noise)
        for index in range(self.count):
            rng = generator(self.seed, "noise bounds", purpose, self.noise, index)
            learner = RULES[self.rule](self.dim, rng, **settings)
            [end], _ = run_trial(learner, rng, [self.epsilon], budget=budget, noise=noise, plain=self.plain)
            yield end.labels if end.reached else math.inf

    def needed(self, delta: float, most: float) -> dict[str, object]:
        """Tuning allows only half the failures, so that its choice is unlikely to stall in δ of new runs."""
        costs = [most]

        def cost(**settings: int) -> float:
            used: list[float] = []
            for labels in self.labels("tuning", settings, min(costs)):
                used.append(labels)
                if used.count(math.inf) > delta / 2 * self.count:  # it can no longer win
                    return math.inf
            costs.append(np.quantile(used, 1 - delta / 2, method="inverted_cdf"))
            return costs[-1]

        choice = tune(candidates(self.rule, self.dim, self.noise), cost)
        used = list(self.labels("trial", choice.settings, most))
        row: dict[str, object] = {"settings": as_text(choice.settings), "grid_edges": " ".join(choice.edges)}
        row |= {"trials": self.count, "censored": used.count(math.inf)}
        return row | quantile(used, 1 - delta).columns("needed")


def run(
    seed: int,
    plain: bool,
    dim: int,
    noises: list[float],
    epsilon: float,
    delta: float,
    trials: int,
    data: Path,
) -> None:
    rows = []
    for noise in progress([0.0, *sorted(noises)], "rates of flips"):
        floor = information_floor(dim, epsilon, delta, noise)
        _, by_certificate = certified(dim, epsilon, delta, noise) or (None, math.nan)
        proved = {
            "dkm": (by_certificate, any_noise.best(dim, noise, epsilon, delta).labels),
            "dkm-scheduled": (math.nan, schedule.best(dim, noise, epsilon, delta).labels),
        }
        for rule, (certificate, closed_form) in proved.items():
            row = {"learner": rule, "dim": dim, "noise": noise, "epsilon": epsilon, "delta": delta}
            row |= {"floor": floor, "certificate": certificate, "closed_form": float(closed_form)}
            own = Trials(rule, dim, noise, epsilon, trials, seed, plain)
            rows.append(row | own.needed(delta, FLOORS * (floor + 1)))
    save_csv(pd.DataFrame(rows), data)


def log10_stuck(noise: float, patience: int) -> float:
    """The chance in the claim `dkm-noise-floor`. It is too small for a float, so this is its logarithm."""
    return (1 + 5 * patience - patience**2 * math.log2(noise)) * math.log10(noise) - math.log10(4)


def _floors_under_delta(row: pd.Series) -> dict[str, float]:
    """At the certificate's patience: the least δ that it can promise, and the least that is possible."""
    if math.isnan(row["certificate"]):
        return {}
    own = (c for c in CERTIFICATES if (c.dim, c.noise) == (row["dim"], row["noise"]))
    used = min(own, key=lambda c: c.labels(row["epsilon"], row["delta"]) or math.inf)
    least = used.least_delta(row["epsilon"])
    stuck = log10_stuck(used.noise, used.patience) if used.noise else math.nan
    return {"proof_patience": used.patience, "least_delta": least, "log10_stuck": stuck}


def _table(rows: pd.DataFrame, paths: list[Path]) -> None:
    floors = [_floors_under_delta(row) for _, row in rows.iterrows()]
    data = rows.join(
        pd.DataFrame(floors, columns=["proof_patience", "least_delta", "log10_stuck"]).astype(float)
    )
    shown = {
        "learner": data["learner"],
        "η": data["noise"],
        "information floor": data["floor"],
        "needed": estimates(data, "needed"),
        "certificate": data["certificate"],
        "theorem for every rate": data["closed_form"],
        "certificate's least δ": data["least_delta"],
        "log₁₀ of the floor under δ": data["log10_stuck"],
    }
    save_table(data, paths, pd.DataFrame(shown).sort_values("learner", kind="stable"))


def draw(data: Path, figure: list[Path], table: list[Path]) -> None:
    rows = pd.read_csv(data, keep_default_na=False, na_values={"certificate": [""]})
    _table(rows, table)
    dkm, scheduled = (rows[rows["learner"] == rule] for rule in RULES)
    picture, [ax] = panels(height=4.2)
    for own, name, proved in ((dkm, "DKM", "certificate"), (scheduled, "scheduled DKM", "closed_form")):
        look = learner_look(own["learner"].iloc[0])
        ax.plot(own["noise"], own[proved], **look | {"label": f"{name}, proved", "linestyle": ":"})
        ax.plot(own["noise"], own["needed"], **look | {"label": f"{name} needs"})
        is_open = own["needed_high"] == math.inf
        high = own["needed_high"].mask(is_open, 1.5 * own["needed"])
        ax.vlines(own["noise"], own["needed_low"], high, color=look["color"], linewidth=1)
        ax.plot(own["noise"][is_open], high[is_open], "^", color=look["color"])
        mark_censored(ax, own.loc[own["needed"] == math.inf, "noise"], look)
    ax.plot(dkm["noise"], dkm["floor"], label="information floor", **BOUND)
    off_scale = f"Off the scale: DKM's theorem for every rate, from {number(dkm['closed_form'].min(), 1)}"
    ax.text(0.02, 0.98, off_scale, transform=ax.transAxes, va="top", color="0.35", fontsize=8)
    ax.set(yscale="log", xlabel="share of labels flipped, η", ylabel="labels")
    ax.set_title(
        f"d = {dkm['dim'].iloc[0]}, ε = {number(dkm['epsilon'].iloc[0])}, δ = {dkm['delta'].iloc[0]:g}"
    )
    ax.margins(y=0.1)
    label_ends(ax)
    save_figure(picture, rows, figure)

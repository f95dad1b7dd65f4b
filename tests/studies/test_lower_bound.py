"""The lower bound's figure, and its trials, whose short cuts leave the law of the updates as it is."""

import math

import numpy as np
import pytest
from scipy.stats import ks_2samp

from halfspaces.geometry.sphere import angle, unit
from halfspaces.learners.perceptron import Perceptron
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.studies.lower_bound import show
from halfspaces.studies.lower_bound.run import OraclePerceptron, measure, new_learner


@pytest.mark.parametrize("dim", [3, 10])
def test_the_oracle_picks_the_best_of_so_many_mistakes(dim):
    rng = np.random.default_rng(dim)
    u, v = unit(np.ones(dim)), 2 * unit(np.r_[3.0, np.full(dim - 1, 0.3)])
    points = unit(rng.standard_normal((60_000, dim)))
    points *= np.sign(points @ u)[:, None]
    mistakes = points[points @ v < 0][:4000]
    oracle = OraclePerceptron(dim, rng, u, 4)
    oracle.v = v
    chosen = np.array([oracle.choose(x) for x in mistakes[:1000]])
    assert np.linalg.norm(chosen, axis=1) == pytest.approx(1)
    assert (chosen @ u > 0).all() and (chosen @ v < 0).all()
    assert ks_2samp(angle(v + chosen, u), angle(v + mistakes, u).reshape(-1, 4).min(axis=1)).pvalue > 0.01


@pytest.mark.parametrize(("trials", "band"), [(3, "their range"), (6, "its 95% interval")])
def test_the_figure_names_its_band_and_gives_each_curve_its_own_colour(tmp_path, monkeypatch, trials, band):
    drawn = []
    monkeypatch.setattr(show, "save_figure", lambda picture, *_: drawn.append(picture))
    measure(3, 30, trials, 2, 0, True, tmp_path / "windows.csv")
    show.draw([tmp_path / "windows.csv"], [], [], [])
    [ax] = drawn[0].axes
    assert f"{trials} trials" in ax.get_title() and band in ax.get_title()
    assert len({line.get_color() for line in ax.lines}) == len(ax.lines) == 4


@pytest.mark.parametrize("rule", ["band", "random"])
def test_offering_only_mistakes_gives_the_updates_of_the_literal_stream(rule):
    rng, u = np.random.default_rng(0), np.eye(3)[0]

    def length(learner, literal):
        run_trial(learner, rng, [0], budget=Budget(math.inf, 3), target=u, literal=literal, plain=True)
        return np.linalg.norm(learner.v)

    skipped = [length(new_learner(rule, rng, u, 1), False) for _ in range(150)]
    assert ks_2samp(skipped, [length(Perceptron(3, rng, rule), True) for _ in range(150)]).pvalue > 0.01
    assert ks_2samp(skipped, [length(Perceptron(3, rng), False) for _ in range(150)]).pvalue < 0.01

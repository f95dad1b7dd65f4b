"""The skipping stream against the literal one, and both against the definitions of the counts."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from halfspaces import Learner
from halfspaces.learners.dkm import DKM
from halfspaces.learners.modified_perceptron import ModifiedPerceptron
from halfspaces.learners.passive import Passive
from halfspaces.learners.perceptron import Perceptron
from halfspaces.learners.qbc import QBC
from halfspaces.learners.splitting import Splitting
from halfspaces.runtime.catalog import problem_class
from halfspaces.simulator.setup import Setup
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial
from halfspaces.simulator.world import slab_noise_of
from halfspaces.stats.seeds import generator

COUNTS = ("labels", "samples", "mistakes", "updates", "error")


def setup(learner, dim, settings=None, **options):
    return Setup(learner, settings or {}, dim, seed=1, max_steps=1e6, max_points=1e8, **options)


def noisy(model, rate):
    return {"problem": problem_class(model), "problem_settings": {"rate": rate}}


def ends(trials, epsilon, n=2000):
    """One generator serves all the trials, since seeding one takes as long as a short trial."""
    rng, budget = generator(trials.seed), Budget(labels=trials.max_labels)
    noise = slab_noise_of(trials.new_problem(generator(0)))
    options = {"budget": budget, "noise": noise, "literal": trials.literal}
    learners = (trials.learner(trials.dim, rng, **trials.settings) for _ in range(n))
    outcomes = [run_trial(learner, rng, [epsilon], **options).outcomes[0] for learner in learners]
    return {count: np.array([getattr(end, count) for end in outcomes], dtype=float) for count in COUNTS}


def least_p_value(skipping, literal):
    return min(stats.mannwhitneyu(skipping[c], literal[c]).pvalue for c in COUNTS if np.ptp(literal[c]))


@pytest.mark.parametrize(
    ("trials", "epsilon"),
    [
        (setup(DKM, 2), 3e-3),
        (setup(DKM, 3), 3e-3),
        (setup(DKM, 10), 3e-3),
        (setup(DKM, 40), 3e-2),
        (setup(DKM, 10, {"patience": 3}, max_labels=40), 1e-3),  # many mistakes outside the band
        (setup(DKM, 5, {"patience": 12}, **noisy("flips", 0.1), max_labels=150), 1e-2),
        (setup(DKM, 5, **noisy("boundary", 0.3), max_labels=200), 1e-2),
        (setup(DKM, 2, {"patience": 3}, **noisy("adversarial", 0.2), max_labels=15), 1e-2),
        (setup(ModifiedPerceptron, 2), 3e-3),
        (setup(ModifiedPerceptron, 10, {"alpha": 1.5}), 1e-2),
        (setup(ModifiedPerceptron, 10, max_labels=300), 1e-3),
        (setup(Perceptron, 5), 2e-2),
        (setup(Perceptron, 5, {"rule": "band"}), 2e-2),
        (setup(Perceptron, 5, {"rule": "random"}), 2e-2),
    ],
)
def test_skipping_agrees_with_the_literal_stream_on_every_count(trials, epsilon):
    skipping, literal = ends(trials, epsilon), ends(replace(trials, literal=True, seed=2), epsilon)
    assert least_p_value(skipping, literal) > 1e-4
    assert all(stats.ks_2samp(skipping[c], literal[c], method="asymp").pvalue > 1e-4 for c in COUNTS)


def test_that_comparison_would_notice_a_small_difference():
    skipping = ends(setup(DKM, 10), 1e-2)
    assert least_p_value(skipping, ends(setup(DKM, 10, {"patience": 17}, literal=True), 1e-2)) < 1e-4


class Fixed(Learner):
    """Never moves from an angle `theta` to the first axis."""

    def __init__(self, dim, theta, band):
        super().__init__(dim, None)
        self.v[:2], self.band = (math.cos(theta), math.sin(theta)), band

    def start(self, x, y):
        pass

    learn = start

    def asks(self, x):
        return abs(self.v.dot(x)) <= self.band


@pytest.mark.parametrize("theta", [0.4, 1.5, 1.7, 2.5, math.pi])
@pytest.mark.parametrize(("dim", "band", "samples"), [(3, 0.4, 100), (10, 0.15, 100), (10, 0.01, 3000)])
def test_a_skipping_stream_counts_the_mistakes_at_any_angle(dim, band, samples, theta):
    """With 3,000 samples they are counted by the integral. Near π, they are nearly all the points."""
    rng, budget, trials = np.random.default_rng(0), Budget(samples=samples + 1, draws=0.6 * samples), 100
    ends = [
        run_trial(Fixed(dim, theta, band), rng, [0], budget=budget, target=np.eye(dim)[0]).outcomes[0]
        for _ in range(trials)
    ]
    assert all(end.samples == samples + 1 for end in ends)  # drawing each point would have ended it sooner
    assert stats.binomtest(sum(end.mistakes for end in ends), trials * samples, theta / math.pi).pvalue > 1e-3


class Recorder(DKM):
    def start(self, x, y):
        super().start(x, y)
        self.seen, self.asked, self.hypotheses = [], 1, {self.v.tobytes()}

    def asks(self, x):
        self.seen.append((x, self.v.copy()))
        return super().asks(x)

    def learn(self, x, y):
        super().learn(x, y)
        self.asked += 1
        self.hypotheses.add(self.v.tobytes())


def test_literal_counts_follow_their_definitions():
    trials = setup(Recorder, 6, literal=True, **noisy("flips", 0.05), max_labels=200)
    learner, u = trials.new_learner(0), trials.target(0)
    [end] = trials.run(0, [1e-2], learner=learner).outcomes
    assert end.samples == len(learner.seen) + 1
    assert end.labels == learner.asked
    assert end.updates == len(learner.hypotheses) - 1
    assert end.mistakes == sum((u @ x) * (v @ x) < 0 for x, v in learner.seen)


@pytest.mark.parametrize("learner", [DKM, ModifiedPerceptron])
def test_the_error_at_1e_12_matches_exact_arithmetic(learner):
    trials = setup(learner, 10, plain=True)
    learnt = trials.new_learner(0)
    [end] = trials.run(0, [1e-12], learner=learnt).outcomes
    u, v = (np.array([Fraction(part) for part in vector]) for vector in (trials.target(0), learnt.v))
    error = math.sqrt(1 - (u @ v) ** 2 / ((u @ u) * (v @ v))) / math.pi
    assert end.reached
    assert end.error == pytest.approx(error, rel=1e-3, abs=0)


@pytest.mark.parametrize(
    ("learner", "count", "reference"),
    [(DKM, "labels", [270, 693, 1513, 2318]), (ModifiedPerceptron, "mistakes", [46, 105, 222, 337])],
)
def test_medians_match_an_independent_implementation(learner, count, reference):
    runs = [setup(learner, 10).run(index, [1e-2, 1e-4, 1e-8, 1e-12]).outcomes for index in range(400)]
    medians = np.median([[getattr(end, count) for end in run] for run in runs], axis=0)
    assert medians == pytest.approx(reference, rel=0.04)


@pytest.mark.parametrize("learner", [DKM, ModifiedPerceptron, Perceptron, Passive, QBC, Splitting])
def test_compiled_and_plain_code_run_the_same_trial(learner):
    """The last three are not compiled themselves: the compiled stream calls them through a relay."""
    [compiled], [plain] = (setup(learner, 3, plain=p).run(3, [1e-2]).outcomes for p in (False, True))
    assert compiled[:-1] == plain[:-1]
    assert compiled.error == pytest.approx(plain.error)


def test_counts_at_one_epsilon_do_not_depend_on_the_others():
    trials = setup(DKM, 10)
    assert trials.run(0, [1e-3]).outcomes == trials.run(0, [1e-8, 1e-3, 0.1]).outcomes[1:2]


def test_a_stalled_learner_is_censored_with_counts_past_int64():
    [end] = setup(DKM, 100, {"patience": 2}).run(0, [1e-2]).outcomes
    assert not end.reached
    assert end.samples == 10**20
    assert end.mistakes / end.samples == pytest.approx(end.error, rel=1e-3)


def test_a_learner_that_never_asks_ends_at_its_budget():
    class Silent(Learner):
        def asks(self, x):
            return False

    [end] = replace(setup(Silent, 10), max_points=500).run(0, [1e-3]).outcomes
    assert (end.reached, end.labels, end.samples) == (False, 1, 500)

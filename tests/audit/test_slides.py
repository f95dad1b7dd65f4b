"""The claims of the slides: exact formulas, witnesses, and that a broken learner turns them red."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from halfspaces.audit import claim_files
from halfspaces.audit.examine import audit, context_of
from halfspaces.audit.record import together
from halfspaces.cli.check import QUICK, SEED, evaluate
from halfspaces.errors import InputError
from halfspaces.similarity import goodness as goodness_module
from halfspaces.similarity.averaging import averaging_weights
from halfspaces.similarity.l1_hinge import l1_hinge
from halfspaces.similarity.perceptron import Perceptron, kernel_perceptron
from halfspaces.similarity.sample_sizes import landmarks_needed
from halfspaces.similarity.winnow import Winnow
from paper_checks import averaging, landmarks
from paper_checks.shared import coins, kernels


def direct_verdict(name):
    claim = claim_files.load(name)
    context = context_of(name, claim, SEED, QUICK)
    return together(step.check.run(context).verdict for step in claim.conclusions)


def without_class_sizes(y, mass=None):
    mass = y * y if mass is None else mass
    return 2 * y * mass / mass.sum()


def ignoring_reasonable(y, mass=None):
    return np.where(y > 0, 1 / (y > 0).sum(), -1 / (y < 0).sum())


def positives_only(y, mass=None):
    return (y > 0) / (y > 0).sum()


def never_updates(K, y, passes=1):
    return 0 * y


def updates_when_right(self, features, y):
    self.weights += y @ features
    self.mistakes += len(y)


def no_weights(features, y, bound, mass=None):
    return 0 * features[0]


def never_learns(self, step):
    pass


def too_few(gamma, tau, delta):
    return int(1 / (gamma**2 * tau))


@pytest.mark.parametrize(
    ("name", "shipped", "broken"),
    [
        ("feature-map", kernel_perceptron, never_updates),
        ("margin-bound", Perceptron.learn, updates_when_right),
        ("averaging", averaging_weights, positives_only),
        ("three-clusters", averaging_weights, positives_only),
        ("landmarks", averaging_weights, without_class_sizes),
        ("landmarks", averaging_weights, ignoring_reasonable),
        ("landmarks", landmarks_needed, too_few),
        ("similarity-guarantee", Winnow._update, never_learns),
        ("similarity-guarantee", l1_hinge, no_weights),
        ("similarity-guarantee-signed", Winnow._update, never_learns),
    ],
)
def test_a_broken_learner_refutes_its_claim(name, shipped, broken, monkeypatch):
    assert direct_verdict(name) == "holds"
    monkeypatch.setattr(shipped, "__code__", broken.__code__)  # reaches every module that imported it
    # Only a check with few examples catches these two. That is outside the hypotheses, so it cannot refute
    # the claim, but it stops holding, which fails the audit all the same.
    outside = (name, broken) in [("averaging", positives_only), ("landmarks", without_class_sizes)]
    assert direct_verdict(name) == ("inconclusive" if outside else "refuted")


@pytest.mark.parametrize("name", ["label-complexity", "many-similarities"])
@pytest.mark.parametrize("factor", [0.25, 4])
def test_winnow_at_a_wrong_rate_is_refuted(name, factor, monkeypatch):
    update = Winnow._update
    monkeypatch.setattr(Winnow, "_update", lambda self, step: update(self, factor * step))
    assert direct_verdict(name) == "refuted"


@pytest.mark.parametrize("name", ["three-clusters", "kernel-to-similarity", "similarity-to-kernel"])
def test_goodness_that_keeps_every_point_is_refuted(name, monkeypatch):
    def uniform(program):
        return (program.groups * program.mass / (program.groups @ program.mass)[:, None]).sum(axis=0)

    assert direct_verdict(name) == "holds"
    monkeypatch.setattr(goodness_module, "least_hinge", uniform)
    assert direct_verdict(name) == "refuted"


@pytest.mark.parametrize(
    ("name", "label", "value"),
    [
        ("kernel-to-similarity-as-printed", "F6", (1 + 0.16 / 0.01) / 2),
        ("similarity-to-kernel-as-printed", "F7", 0.1),
    ],
)
def test_a_fault_is_found_and_its_witness_replays(name, label, value):
    record = audit(name, SEED, QUICK)
    assert (record.verdict, record.erratum.label) == ("refuted", label)
    replayed = evaluate(name, record.witness.replay.split()[4::2])
    assert replayed["in_hypothesis"] and not replayed["holds"]
    assert replayed["value"] == record.witness.value == pytest.approx(value)


@pytest.mark.parametrize(
    ("name", "at", "value", "inside"),
    [
        ("margin-bound", ["gamma=0.2"], 25, True),
        ("three-clusters", ["gamma=0.5", "tau=0.5"], 0.375, False),
        ("three-clusters", ["tau=0.3"], 0, True),
        ("averaging", ["gamma=1", "delta=0.5", "m=1"], 1 - 0.75**2, False),
        ("kernel-to-similarity", ["gamma=0.3"], 0, True),
        ("similarity-to-kernel", ["gamma=0.3"], 0.15, True),
    ],
)
def test_values_at_a_point(name, at, value, inside):
    result = evaluate(name, at)
    assert result["value"] == pytest.approx(value)
    assert result["in_hypothesis"] == inside


@pytest.mark.parametrize(
    "name", ["averaging", "landmarks", "similarity-guarantee", "label-complexity", "many-similarities"]
)
def test_any_reasonable_gamma_can_be_evaluated(name):
    result = evaluate(name, ["gamma=0.3"])
    assert result["holds"] and result["in_hypothesis"]
    with pytest.raises(InputError, match="needs"):
        evaluate(name, ["gamma=0"])


def test_a_tight_margin_holds_at_a_gamma_with_many_digits():
    for gamma in [1 / 70, *np.geomspace(0.001, 2, 25).tolist()]:
        assert evaluate("similarity-to-kernel", [f"gamma={gamma!r}"])["holds"]


@pytest.mark.parametrize("gamma", [0.001, 0.1, 0.4])
def test_the_examples_are_unit_vectors_with_their_margin(gamma):
    random = kernels.separable(np.random.default_rng(0), 9, 4, gamma)
    for (x, y), margin in [
        (random, gamma),
        (kernels.off_centre(gamma), gamma),
        (kernels.fans(gamma), gamma / 2),
    ]:
        assert np.linalg.norm(x, axis=1) == pytest.approx(1)
        assert min(y * x[:, 0]) == pytest.approx(margin)


def test_the_landmark_formula_matches_enumeration():
    """Three groups, each of mass just over δ = 0.3, and every way in which five landmarks can fall."""
    gamma, tau, n, total = 0.8, 0.3, 5, 0.0
    for labels in product([1.0, -1.0], repeat=n):
        y = np.array(labels)
        tosses = np.array(list(product([1.0, -1.0], repeat=n)))
        short = np.mean(np.where(y > 0, tosses, -gamma) @ averaging_weights(y) <= gamma / 2)
        total += np.prod(np.where(y > 0, tau, 1 - tau)) * (1 if abs(y.sum()) == n else 1 - (1 - short) ** 3)
    assert landmarks.failure(gamma, tau, 0.3, n, 1 / 4) == pytest.approx(total)


def test_the_coin_formulas_keep_their_accuracy_in_the_tails():
    counts, chances = coins.positives(10**6, 0.01)
    assert chances == pytest.approx(binom.pmf(counts, 10**6, 0.01), rel=1e-8, abs=1e-300)
    m = math.ceil(8 / 0.25 * math.log(2e50))
    assert averaging.failure(0.5, 1e-50, m) == pytest.approx(
        1e50 * binom.cdf(m, 2 * m, 0.625), rel=1e-9, abs=0
    )

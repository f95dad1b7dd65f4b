"""Each rival learner's defining property, checked against an independent calculation."""

import copy
import itertools
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, spatial, stats

from halfspaces.estimators.scan import scan
from halfspaces.geometry.sphere import angle, information_floor, unit
from halfspaces.learners._cover import cap_cover, error_counts
from halfspaces.learners._polytope import Polytope
from halfspaces.learners._separator import widest_separator
from halfspaces.learners._walks import billiard, hit_and_run
from halfspaces.learners.a2 import disagreement_mass
from halfspaces.learners.bbz import few_errors_near
from halfspaces.learners.dhm import DHM
from halfspaces.runtime.catalog import candidates, checked_settings, learner_class, problem_class, shipped
from halfspaces.simulator.draws import point_at_margin
from halfspaces.simulator.slab_noise import Noise
from halfspaces.simulator.stream import Budget
from halfspaces.simulator.trial import run_trial

RIVALS = ["passive", "qbc", "bbz", "splitting", "a2", "dhm", "cal", "cbgz", "yan-zhang"]


def new(name, dim, seed=0, **settings):
    return learner_class(name)(dim, np.random.default_rng([seed, 1]), **settings)


def sphere(count, dim, seed=0):
    return unit(np.random.default_rng([seed, 2]).standard_normal((count, dim)))


def separable_rows(count, dim, seed=0):
    points = sphere(count, dim, seed)
    return points * np.sign(points[:, :1])


def outcome(learner, seed, epsilon, labels=5000, **options):
    budget = Budget(labels=labels, draws=30_000)
    rng = np.random.default_rng([seed, 3])
    plain = learner.compiled  # compiled, it would not hold its final state
    return run_trial(learner, rng, [epsilon], budget=budget, plain=plain, **options).outcomes[0]


def trained(name, dim, labels, seed=0, **settings):
    learner = new(name, dim, seed, **settings)
    outcome(learner, seed, 0, labels, target=np.eye(dim)[0])
    return learner


def offer(learner, points, labels):
    """Feed a started learner literally, and yield after each label."""
    known = {x.tobytes(): y for x, y in zip(points, labels, strict=True)}
    for x in points:
        if learner.asks(x):
            chosen = learner.choose(x)
            learner.learn(chosen, known[chosen.tobytes()])
            yield chosen


def started(name, dim, count, flips=0.0, **settings):
    points, learner = sphere(count, dim), new(name, dim, **settings)
    labels = np.sign(points[:, 0]) * np.where(np.random.default_rng(4).random(count) < flips, -1, 1)
    learner.start(points[0], labels[0])
    return learner, points, labels


def near_boundary(learner, count, width=1.0):
    rng = np.random.default_rng(5)
    return [point_at_margin(rng, learner.v, t) for t in width * learner.band * rng.uniform(-1, 1, count)]


def test_widest_separator_solves_the_hard_margin_program():
    rows = separable_rows(40, 5)
    constraint = optimize.LinearConstraint(rows, lb=1)
    best = optimize.minimize(lambda w: w @ w, np.ones(5), jac=lambda w: 2 * w, constraints=constraint).x
    assert angle(widest_separator(rows), best) < 1e-5
    assert widest_separator(np.vstack([rows, -rows[0]])) is None


@pytest.mark.parametrize("guess", sphere(3, 5, seed=7))
def test_a_guess_does_not_change_the_widest_separator(guess):
    rows = separable_rows(2000, 5)
    assert angle(widest_separator(rows, guess), widest_separator(rows)) < 1e-9
    assert widest_separator(np.vstack([rows, -rows[0]]), guess) is None


@pytest.mark.parametrize("keep", ["all", "mistakes"])
def test_passive_is_consistent_with_what_it_keeps(keep):
    learner, points, labels = started("passive", 5, 300, keep=keep)
    kept = [labels[0] * points[0]]
    for x, y in zip(points[1:], labels[1:], strict=True):
        assert learner.asks(x)
        if keep == "all" or y * learner.v @ x <= 0:
            kept.append(y * x)
        learner.learn(x, y)
        assert (np.array(kept) @ learner.v > 0).all()


@pytest.mark.parametrize(("dim", "count"), [(2, 3), (3, 1), (3, 6), (4, 6)])
@pytest.mark.parametrize("walk", ["hit-and-run", "billiard"])
def test_a_walk_agrees_with_rejection_sampling(walk, dim, count):
    rows, proposals = separable_rows(count, dim), sphere(200_000, dim, seed=1)
    accepted = proposals[(proposals @ rows.T >= 0).all(axis=1)]
    starts = np.tile(accepted[0], (3000, 1))

    def least_p_value(steps):
        rng, walked = np.random.default_rng(0), starts
        if walk == "hit-and-run":
            walked = hit_and_run(rng, starts, rows, steps)
        else:
            for _ in range(steps):
                walked = billiard(rng, walked, rows, 1.0)
        assert (walked @ rows.T >= 0).all()
        views = [*np.eye(dim), *rows]
        p_values = [stats.ks_2samp(walked @ view, accepted @ view, method="asymp").pvalue for view in views]
        return min(p_values)

    assert least_p_value(80) > 1e-3
    if dim > 2:  # the test can fail: one step has not mixed
        assert least_p_value(1) < 1e-6


def test_qbc_asks_as_often_as_two_uniform_separators_disagree():
    learner, proposals = trained("qbc", 3, 5, samples=2000), sphere(400_000, 3, seed=1)
    separators = proposals[(proposals @ learner.rows.T >= 0).all(axis=1)]
    points = near_boundary(learner, 12, width=0.5)
    positive = (separators @ np.transpose(points) > 0).mean(axis=0)
    asked = [np.mean([learner.asks(x) for _ in range(1000)]) for x in points]
    assert asked == pytest.approx(2 * positive * (1 - positive), abs=0.06)
    assert max(asked) > 0.3


def test_qbc_mixes_in_a_hundred_dimensions():
    """A committee that has mixed is spread as widely about v as the target is, and v is then near it."""
    learner = trained("qbc", 100, 400)
    missed = angle(learner.v, np.eye(100)[0])
    assert 0.7 < np.median(angle(learner.members, learner.v)) / missed < 1.4
    assert missed / math.pi < 0.07


def test_qbc_finds_a_disagreement_that_its_first_committee_misses():
    learner = new("qbc", 3, samples=4)
    learner.start(np.eye(3)[0], 1.0)
    [x, *_] = (x for x in sphere(200, 3) if (learner.members @ x > 0).all() and 0.5 < x[0] < 0.9)
    assert any(learner.asks(x) for _ in range(1000))


def test_qbc_keeps_a_label_that_rules_out_its_whole_committee():
    learner = new("qbc", 3, samples=4)
    learner.start(np.eye(3)[0], 1.0)
    x = next(x for x in sphere(200, 3) if (learner.members @ x > 0).all())
    learner.learn(x, -1.0)
    assert (learner.members @ x < 0).all() and (learner.members[:, 0] > 0).all()


def test_qbc_gains_most_of_a_bit_from_each_label():
    labels = [outcome(new("qbc", 10, seed), seed, 1e-4).labels for seed in range(3)]
    assert 1 < np.median(labels) / information_floor(10, 1e-4) < 1.6


def test_bbz_refits_and_halves_its_band_only_between_rounds():
    learner, points, labels = started("bbz", 4, 3000, labels_per_dim=3, width=2)
    rows, ends, band, v = [labels[0] * points[0]], [], 1.0, learner.v
    for x in offer(learner, points[1:], labels[1:]):
        assert abs(v @ x) <= band
        rows.append(np.sign(x[0]) * x)
        if learner.band == band:
            assert np.array_equal(learner.v, v)
        else:
            ends.append(len(rows))
            assert learner.band == 0.5 ** len(ends)
            assert (np.array(rows) @ learner.v > 0).all()
        band, v = learner.band, learner.v
    assert ends[:4] == list(np.cumsum([math.ceil(3 * (4 + math.log(k))) for k in range(1, 5)]))


def test_bbz_search_stays_in_its_ball_and_nearly_matches_exhaustive_search():
    rows = separable_rows(200, 3)
    rows[:20] *= -1
    for radius in (0.2, 1.0):
        centre = unit([1, 0.5, 0.3])
        found = few_errors_near(centre, radius, rows)
        assert angle(found, centre) <= radius + 1e-12
        fewest = (cap_cover(centre, radius, 5000) @ rows.T < 0).sum(axis=1).min()
        assert (rows @ found < 0).sum() <= fewest + 4 < (rows @ centre < 0).sum()


def separator_exists(rows):
    program = optimize.linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None))
    return program.status == 0


@pytest.mark.parametrize(("dim", "count"), [(2, 60), (3, 100), (8, 200)])
def test_cal_asks_exactly_when_both_labels_are_possible(dim, count):
    learner, points, labels = started("cal", dim, count)
    rows = points * labels[:, None]
    for seen, x in enumerate(points[1:], start=1):
        assert learner.asks(x) == separator_exists(np.vstack([rows[:seen], -rows[seen]]))
        if learner.asks(x):
            learner.learn(x, labels[seen])
    assert len(learner.rows) < count / 2


def test_polytope_agrees_with_highs_and_bounds_every_corner():
    rows = separable_rows(80, 5)
    polytope = Polytope(rows, widest_separator(rows), 1.0)
    for direction in sphere(10, 4):
        best = optimize.linprog(-direction, polytope.walls.T, np.ones(80), bounds=(None, None))
        assert polytope.reach(direction) == pytest.approx(-best.fun, rel=1e-6)
    corners = spatial.HalfspaceIntersection(np.c_[polytope.walls.T, -np.ones(80)], np.zeros(4)).intersections
    assert 1 <= polytope.radius() / np.linalg.norm(corners, axis=1).max() <= 2


def test_cal_labels_per_decade_grow_as_dimension_to_the_power_one_and_a_half():
    def per_decade(dim, trials):
        ends = [
            run_trial(new("cal", dim), np.random.default_rng(seed), [1e-2, 1e-6]) for seed in range(trials)
        ]
        return np.mean([end.outcomes[1].labels - end.outcomes[0].labels for end in ends]) / 4

    # Hypotheses have d − 1 degrees of freedom, here 16 against 4.
    assert math.log(per_decade(17, 2) / per_decade(5, 8), 4) == pytest.approx(1.5, abs=0.15)


@pytest.mark.parametrize(("dim", "radius"), [(2, math.pi), (2, 1e-9), (3, math.pi), (3, 0.1), (3, 1e-9)])
def test_cap_cover_leaves_no_gap(dim, radius):
    centre, rng = sphere(1, dim)[0], np.random.default_rng(0)
    cover = cap_cover(centre, radius, 1000)
    angles = rng.uniform(0, radius, 500)
    inside = [math.cos(a) * centre + math.sin(a) * point_at_margin(rng, centre, 0.0) for a in angles]
    assert angle(cover, centre).max() <= radius
    assert spatial.KDTree(cover).query(inside)[0].max() < radius * (0.003 if dim == 2 else 0.06)


def test_error_counts_and_disagreement_mass_match_brute_force():
    for dim in (2, 3):
        members, points = cap_cover(sphere(1, dim)[0], 0.4, 200), sphere(20_000, dim, seed=1)
        members = members[members[:, 0] > np.median(members[:, 0])]
        negative = points @ members.T < 0
        assert np.array_equal(error_counts(members, points), negative.sum(axis=0))
        mixed = negative.any(axis=1) & ~negative.all(axis=1)
        assert disagreement_mass(members) == pytest.approx(mixed.mean(), abs=0.01)


def test_splitting_labels_the_pooled_point_that_leaves_fewest_edges():
    learner, points, _ = started("splitting", 3, 2000, cover=100)
    earlier = 0
    for x in points[1:]:
        if not learner.asks(x):
            continue
        chosen, members = learner.choose(x), learner.cover.members
        pairs = np.array(list(itertools.combinations(members, 2)))
        errors = angle(pairs[:, 0], pairs[:, 1]) / math.pi
        edges = pairs[errors > 2 ** math.floor(math.log2(errors.max()))]

        def left(point, edges=edges):
            return max((y * edges @ point > 0).all(axis=1).sum() for y in (1, -1))

        assert len(learner.pool) == 8
        assert left(chosen) == min(map(left, learner.pool))
        earlier += chosen is not x
        learner.learn(chosen, np.sign(chosen[0]))
    assert earlier >= 8


def test_a2_holds_its_region_for_a_round_then_halves_it_and_starts_a_fresh_sample():
    learner, points, labels = started("a2", 3, 12_000, flips=0.05)
    members, region, rounds = learner.cover.members, 1.0, 0
    for _ in offer(learner, points[1:], labels[1:]):
        if len(learner.rounds) == rounds:
            assert np.array_equal(learner.cover.members, members)
        else:
            assert learner.sample == []
            assert learner.region < 0.55 * region  # a half, and what the finer cover adds
            for rows, limits in learner.rounds:
                assert (np.cumsum(rows[:, 0] < 0) <= limits).all()  # the target survives
            members, region, rounds = learner.cover.members, learner.region, rounds + 1
    assert rounds >= 4


def test_a2_rejects_for_good_and_outputs_its_best_certified_fit():
    """Wang's Algorithm 1, recomputed from the sample after each label."""
    learner, points, labels = started("a2", 3, 3000, flips=0.15, caution=0.1, cover=300)
    members, region, sample = learner.cover.members, 1.0, list(learner.sample)
    alive, closest, v = members @ sample[0] >= 0, learner.closest, learner.v
    would_return = held = 0
    for k, x in enumerate(offer(learner, points[1:], labels[1:]), start=2):
        sample.append(x * labels[(points == x).all(axis=1)])
        errors, n = (members @ np.transpose(sample) < 0).sum(axis=1), len(sample)
        level = 0.1 * (3 * math.log(n + 1) + math.log(k))
        lower, upper = errors - np.sqrt(level * errors), errors + np.sqrt(level * errors) + level
        passes = lower <= upper[alive].min()
        would_return += (passes & ~alive).any()
        alive &= passes
        best = alive & (errors == errors[alive].min())
        if (gap := region * (upper - lower)[best][0] / n) < closest:
            closest, v = gap, learner.v
            assert angle(members[best], v).min() < 1e-12
        else:
            held += 1
            assert np.array_equal(learner.v, v)
        if learner.sample:
            assert np.array_equal(learner.candidates, members[alive])
        else:
            members, region, sample = learner.cover.members, learner.region, []
            alive = np.ones(len(members), bool)
    assert would_return and held and len(learner.rounds) >= 3


def test_a_finer_cover_of_a2_obeys_every_earlier_test():
    learner, points, labels = started("a2", 3, 3000, flips=0.15, caution=0.1)
    list(offer(learner, points[1:], labels[1:]))
    members = cap_cover(learner.v, 3 * learner.cover.radius, 2000)
    obeys = [(np.cumsum(members @ rows.T < 0, axis=1) <= most).all(axis=1) for rows, most in learner.rounds]
    assert 0 < np.all(obeys, axis=0).mean() < 1
    assert np.array_equal(learner._never_rejected(members), np.all(obeys, axis=0))


def test_dhm_infers_labels_by_its_threshold_and_learns_from_them():
    learner, points, labels = started("dhm", 3, 1500, flips=0.05)
    inferred = []
    for x, y in zip(points[1:], labels[1:], strict=True):
        members = learner.cover.members
        errors, positive = (members @ np.transpose(learner.asked) < 0).sum(axis=1), members @ x >= 0
        asked = learner.asks(x)
        if positive.all() or not positive.any():
            assert not asked
            continue
        t = learner.seen
        plus, minus = errors[positive].min() / t, errors[~positive].min() / t
        beta = math.sqrt(0.25 * 3 * math.log(t) / t)
        assert asked == (abs(plus - minus) <= beta**2 + beta * (math.sqrt(plus) + math.sqrt(minus)))
        if asked:
            learner.learn(x, y)
        else:  # A² would have asked, and splitting would have pooled it
            inferred.append((plus < minus) == (x[0] > 0))
            assert not np.array_equal(learner.cover.members, members)
    assert len(inferred) > 20 and all(inferred)
    assert learner.seen == pytest.approx(1500, rel=0.2)


def test_dhm_at_its_least_tuned_caution_asks_nearly_as_often_as_cal():
    """Without noise, exact DHM asks wherever CAL does. A coarse cover misses the version space's corners."""

    def labels(name, **settings):
        streams = (sphere(30_000, 3, seed) for seed in range(30))
        return sum(len(list(scan(new(name, 3, **settings), x, np.sign(x[:, 0]).item))) for x in streams)

    assert labels("dhm", **candidates(learner_class("dhm"))[0]) > 0.9 * labels("cal")


def test_the_logarithm_in_its_threshold_is_what_squares_the_labels_of_dhm():
    class FixedThreshold(DHM):
        seen = property(lambda self: math.exp(10), lambda self, value: None)

    def late_over_early(cls):
        """Labels for the digits 7 to 10 over those for 3 to 6: 1 if they grow as ℓ, and 2 if as ℓ²."""
        runs = [run_trial(cls(2, None), np.random.default_rng(n), [1e-2, 1e-6, 1e-10]) for n in range(10)]
        assert all(run.outcomes[-1].reached for run in runs)
        early, late = np.diff(np.mean([[end.labels for end in run.outcomes] for run in runs], axis=0))
        return late / early

    assert late_over_early(DHM) == pytest.approx(2, abs=0.35)
    assert late_over_early(FixedThreshold) == pytest.approx(1, abs=0.25)


@pytest.mark.parametrize("dim", [2, 3])
@pytest.mark.parametrize(
    ("name", "settings", "tolerant"),
    [
        ("a2", {}, True),
        ("dhm", {}, True),
        ("bbz", {"separable": False, "labels_per_dim": 16}, True),
        ("yan-zhang", {"labels_per_dim": 12}, True),
        ("splitting", {}, False),
        ("cal", {}, False),
        ("qbc", {}, False),
    ],
)
def test_which_learners_converge_under_random_flips(name, settings, tolerant, dim):
    ends = [outcome(new(name, dim, seed, **settings), seed, 1e-3, noise=Noise(0.15)) for seed in range(5)]
    reached = sum(end.reached for end in ends)
    assert reached >= 4 if tolerant else reached <= 2


def test_cbgz_asks_with_the_published_probability_and_updates_as_a_perceptron():
    learner, x = new("cbgz", 2, b=0.4), np.array([0.6, 0.8])
    learner.start(np.array([1.0, 0.0]), 1.0)
    assert np.mean([learner.asks(x) for _ in range(10_000)]) == pytest.approx(0.4 / (0.4 + 0.6), abs=0.02)
    learner.learn(x, 1.0)
    assert learner.v.tolist() == [1, 0]
    learner.learn(x, -1.0)
    assert learner.v == pytest.approx([0.4, -0.8])


def test_yan_zhang_asks_in_a_one_sided_slab_on_a_schedule_that_ignores_the_labels():
    bands = []
    for flips in (0.0, 0.4):
        learner, points, labels = started("yan-zhang", 4, 5000, flips)
        asked = [learner.asks(x) for x in points]
        assert np.array_equal(asked, (points @ learner.v >= 0.25) & (points @ learner.v <= 0.5))
        bands.append([learner.band for _ in offer(learner, points[1:], labels[1:])][:60])
        assert np.linalg.norm(learner.v) == pytest.approx(1)
    assert bands[0] == bands[1]
    assert sorted(set(bands[0])) == [1 / 16, 1 / 8, 1 / 4, 1 / 2]


@pytest.mark.parametrize("dim", [2, 3])
@pytest.mark.parametrize("name", sorted(set(RIVALS) - {"cbgz"}))
def test_reaches_a_tiny_error_by_skipping(name, dim):
    for seed in range(2):
        settings, labels = ({"keep": "mistakes"}, 1e13) if name == "passive" else ({}, 5000)
        assert outcome(new(name, dim, seed, **settings), seed, 1e-9, labels=labels).reached


@pytest.mark.parametrize("model", ["flips", "boundary", "adversarial"])
@pytest.mark.parametrize("name", RIVALS)
def test_survives_noise_and_ends_without_spending_its_draws(name, model):
    for dim in (2, 3) if learner_class(name).max_dim == 3 else (2, 6):
        learner = new(name, dim)
        end = outcome(
            learner, 0, 0, labels=500, noise=problem_class(model)(dim, np.random.default_rng(0), 0.3).noise
        )
        assert np.isfinite(learner.v).all() and learner.v.any()
        assert end.labels == 500 or end.samples == 1e20 or end.error == 0


@pytest.mark.parametrize("name", RIVALS)
def test_survives_duplicates_with_contradictory_labels(name):
    cls, rng = learner_class(name), np.random.default_rng(0)
    for dim, settings in itertools.product([2, cls.max_dim or 785], [{}, candidates(cls, noisy=True)[0]]):
        distinct = np.vstack([np.eye(dim)[:2], -np.eye(dim)[:1], unit(np.abs(sphere(12, dim)))])
        learner, points = new(name, dim, **settings), distinct[rng.integers(15, size=200)]
        learner.start(points[0].copy(), 1.0)
        for x in points:
            if learner.asks(x):
                learner.learn(learner.choose(x), rng.choice([-1.0, 1.0]))
            assert np.isfinite(learner.v).all() and 0 <= learner.band <= 1


@pytest.mark.parametrize("name", RIVALS)
def test_continues_identically_after_pickling(name):
    learner, points, labels = started(name, 3, 600)
    list(offer(learner, points[1:50], labels[1:50]))
    twin, before = pickle.loads(pickle.dumps(learner)), copy.copy(learner.v)
    for each in (learner, twin):
        list(offer(each, points, labels))
    assert np.array_equal(learner.v, twin.v) and not np.array_equal(learner.v, before)


@pytest.mark.parametrize("name", ["a2", "qbc", "passive", "bbz", "uncertainty", "bayes-point"])
def test_a_learner_pickled_by_the_first_release_resumes(name):
    """Each was saved after 100 points, with the labels and the hypothesis that the other 2,900 led to."""
    saved, labels, v = pickle.loads(Path(__file__).with_name("released_learners.pkl").read_bytes())[name]
    learner, points = pickle.loads(saved), unit(np.random.default_rng(0).standard_normal((3000, 3)))[100:]
    asked = list(scan(learner, points, np.sign(points[:, 0]).item, started=True))
    assert asked and angle(learner.v, np.eye(3)[0]) < 0.15  # the cover of a2 was coarse, to keep it small
    if name not in ("a2", "qbc"):  # their rules were corrected
        assert len(asked) == labels and learner.v == pytest.approx(v)


@pytest.mark.parametrize("name", shipped())
def test_it_has_a_title_and_a_source(name):
    assert learner_class(name).title and learner_class(name).source


@pytest.mark.parametrize("name", RIVALS)
def test_tuning_grids_are_small_and_valid(name):
    cls = learner_class(name)
    for grid in (candidates(cls), candidates(cls, noisy=True)):
        assert 1 <= len(grid) <= 7
        for settings in grid:
            assert checked_settings(cls, settings).items() >= settings.items()

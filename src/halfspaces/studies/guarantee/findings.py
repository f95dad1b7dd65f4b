"""How far each proved bound on DKM's cost is from what DKM needs, without noise and with it."""

import math

import pandas as pd

from halfspaces.geometry.chain.guarantee import ANY_NOISE, CERTIFIED, CLOSED_FORM, MISTAKES, NOISY, SCHEDULED
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, PAPER, PROVED, Finding, Question, Results, require, span
from halfspaces.report.formats import Prose, number
from halfspaces.studies.violations import require_held

FLOOR, STUCK = "label-lower-bound", "dkm-noise-floor"
SMALL = 10  # "a small factor" and "a few times" are less than this


def _goal(row: pd.Series) -> str:
    return f"an error of {number(row['epsilon'])} with probability {1 - row['delta']:g}"


def theorem_3(results: Results) -> Finding:
    rows, losses = results.rows("theorem_3", setting="theorem"), results.rows("theorem_3_losses")
    spare, loss = rows["labels_allowed"] / rows["labels_needed"], losses.loc[losses["factor"].idxmax()]
    require_held(results, "theorem_3", "theorem-3")
    require((rows["failure_high"] <= rows["delta"]).all(), "each failure rate's whole interval is below δ")
    require((spare > SMALL).all(), "the theorem allows far more labels than are needed")
    require(loss["step"] == "Lemma 6b", "the proof loses most in Lemma 6b")
    return Finding(
        finding.REPRODUCED,
        "The paper gives only the orders of growth of DKM's labels, mistakes and samples, so we derived the "
        f"constants. The theorem lets a share δ = {rows['delta'].max():g} of the runs exceed those counts, "
        "and in each setting that we tried with the theorem's patience, the share is at most "
        f"{number(rows['failure_high'].max(), 2)}, with 95% confidence. It allows {span(spare)} times the "
        "labels that runs with its own settings needed. The largest loss, a factor of "
        f"{number(loss['factor'])} at d = {loss['dim']}, comes from Lemma 6b, which underrates the progress "
        "of an update.",
    )


def true_cost(results: Results) -> Finding:
    closed, certified, mistakes = (
        results.rows("guarantee", claim=claim) for claim in (CLOSED_FORM, CERTIFIED, MISTAKES)
    )
    require_held(results, "guarantee", CLOSED_FORM, CERTIFIED, MISTAKES)
    for rows in (closed, certified, mistakes):
        require((rows["overestimate"] < SMALL).all(), f"each bound is within a factor of {SMALL} of the need")
    last = certified.loc[certified["dim"].idxmax()]
    return Finding(
        PROVED,
        f"We computed how many labels DKM needs to reach {_goal(last)}, in {span(closed['dim'])} "
        "dimensions. Our closed form, a formula that is proved for every dimension, allows "
        f"{span(closed['overestimate'])} times what DKM needs with the same settings. A certificate, which "
        "is a bound that a computer finds and checks for one dimension, allows "
        f"{span(certified['overestimate'])} times. Our bound on the modified perceptron's mistakes is "
        f"{span(mistakes['overestimate'])} times the true count.",
        news=f"A computation bounds DKM's labels closely: in one case {last['proved']:,} are proved enough, "
        f"where we compute that it needs {last['exact']:,.0f}.",
    )


def patience(results: Results) -> Finding:
    rows = results.rows("dkm_patience")
    last = rows.loc[rows["dim"].idxmax()]
    results.require_proved(FLOOR)
    require(rows["ratio"].between(2, SMALL).all(), "DKM needs a few times the information floor")
    return Finding(
        finding.EMPIRICAL,
        "The information floor is a number of labels that every learner is proved to need. At its best "
        f"patience, DKM spends {span(rows['ratio'])} times the floor on each tenfold fall of the error, in "
        f"{span(rows['dim'])} dimensions. The patience is the number of correct labels in a row after which "
        f"DKM halves its band, and at d = {last['dim']:,.0f} the best is {last['best_patience']:.0f}. DKM's "
        "costs here are computed numerically, and are not proved.",
    )


def noise_tolerance(results: Results) -> Finding:
    rows = results.rows("guarantee", claim=NOISY)
    require_held(results, "guarantee", NOISY, ANY_NOISE)
    require((rows["overestimate"] < SMALL).all(), "each certificate allows a small multiple of the need")
    last = rows.loc[rows["noise"].idxmax()]
    return Finding(
        PROVED,
        f"The paper leaves open whether DKM tolerates noise. We prove that in {last['dim']} dimensions, "
        f"with {last['noise']:.0%} of the labels flipped at random and the patience {last['patience']:.0f}, "
        f"it reaches {_goal(last)} within {last['proved']:,.0f} labels. The proof is a certificate, which a "
        "computer finds and checks for one dimension, one patience and one rate of flips. Our certificates "
        f"allow {span(rows['overestimate'])} times the labels that runs with the same patience needed.",
        news="DKM is proved to reach a small error despite random label noise, which the paper left open, "
        "but the bound is usable only in a few computed cases.",
    )


def any_noise(results: Results) -> Finding:
    dkm, scheduled = (results.rows("noise_bounds", learner=name) for name in ("dkm", "dkm-scheduled"))
    spare = scheduled["closed_form"] / scheduled["needed"]
    require_held(results, "noise_bounds", ANY_NOISE, SCHEDULED)
    require((spare > SMALL).all(), "the scheduled rule's bound is far above what its runs needed")
    require(dkm["closed_form"].min() > 1e12, "the bound for the paper's rule is too large to use")
    return Finding(
        PROVED,
        "Two theorems cover every dimension, every error and every rate of flips below 1/2. The first is "
        "for DKM's own rule, with the restart of erratum F1, under random flips, and its constants are "
        f"useless: it allows {number(dkm['closed_form'].min(), 1)} labels or more at d = "
        f"{dkm['dim'].max()}. The second is for a variant that halves its band on a fixed schedule, as Yan "
        "and Zhang (2017) do, and it lets each point have its own rate of flips. That one allows "
        f"{span(spare)} times the labels that tuned runs needed.",
    )


def floor_under_delta(results: Results) -> Finding:
    rows = results.rows("noise_bounds", learner="dkm").dropna(subset="log10_stuck")
    require_held(results, "noise_bounds", NOISY, STUCK)
    require(len(rows), "a certificate covers one of its rates of noise")
    last = rows.loc[rows["noise"].idxmax()]
    require(last["log10_stuck"] < -12, "the proved chance of being stuck is too small to observe")
    text = (
        "Unlucky flips can make DKM narrow its band too early, and then no number of labels repairs the "
        f"error. With {last['noise']:.0%} of the labels flipped and patience {last['proof_patience']:.0f}, "
        f"the chance of that is proved to be at least $10^{{{math.floor(last['log10_stuck'])}}}$, which is "
        "far too small to observe. The certificates have a much higher floor of their own: for an error of "
        f"{number(last['epsilon'])}, this one cannot promise a chance of failure δ below "
        f"{number(last['least_delta'], 2)}. For a smaller δ, `halfspaces guarantee` searches for another "
        "certificate."
    )
    return Finding(PROVED, Prose(text))


QUESTIONS = [
    Question(
        PAPER,
        "Theorem 3 holds, but allows far more labels than DKM needs",
        "tables-theorem_3",
        theorem_3,
        ["theorem-3", "lemma-6b"],
    ),
    Question(
        BEYOND,
        "DKM's true cost can be proved, to within a small factor",
        "figures-guarantee",
        true_cost,
        [CLOSED_FORM, CERTIFIED, MISTAKES],
    ),
    Question(BEYOND, "DKM needs a few times the information floor", "tables-dkm_patience", patience, [FLOOR]),
    Question(
        BEYOND,
        "In listed cases, DKM tolerates noise at a usable cost",
        "figures-noise_bounds",
        noise_tolerance,
        [NOISY],
    ),
    Question(
        BEYOND,
        "Every rate of noise is covered, but with loose constants",
        "figures-noise_bounds",
        any_noise,
        [ANY_NOISE, SCHEDULED],
    ),
    Question(
        BEYOND,
        "At a fixed patience, noise puts a floor under the chance of failure",
        "tables-noise_bounds",
        floor_under_delta,
        [STUCK, NOISY],
    ),
]

"""Whether DKM keeps to Theorem 3's explicit counts, and how near our own bounds come to the truth."""

import math
from collections.abc import Iterable

import pandas as pd

from halfspaces.audit.record import HOLDS
from halfspaces.geometry.chain.guarantee import ANY_NOISE, CERTIFIED, CLOSED_FORM, MISTAKES, NOISY, SCHEDULED
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, PAPER, Finding, Question, Results, at_most, estimate, span
from halfspaces.report.formats import number

#: The most by which each bound may overestimate the count that is needed, at ε = 1e-6 and δ = 0.1.
TARGETS = {MISTAKES: 1.6, CLOSED_FORM: 4, CERTIFIED: 1.5}
CONTRADICTED = Finding(
    finding.MISSED, "Runs contradict a proved bound, so that bound or the simulator is wrong."
)


def theorem_3(results: Results) -> Finding:
    rows = results.rows("theorem_3", setting="theorem")
    spare = rows["labels_allowed"] / rows["labels_needed"]
    worst = rows.loc[rows["failure_high"].idxmax()]
    return Finding(
        finding.overall(at_most(row.failure_low, row.failure_high, row.delta) for row in rows.itertuples()),
        f"At the explicit L and R derived here, the highest failure rate at any d and ε tried "
        f"is {estimate(worst, 'failure_rate', 2)}, against δ = {worst['delta']:g}. The theorem allows "
        f"{span(spare)} times the labels that were needed.",
    )


def _not_audited(results: Results, claims: Iterable[str]) -> Finding | None:
    proved = {
        record.id
        for record in results.claims
        if record.verdict == HOLDS and record.proof.chained and not record.proof.assumptions
    }
    if missing := sorted(set(claims) - proved):
        return Finding(finding.UNDECIDED, f"This run's audit did not prove {', '.join(missing)}.")
    return None


def _unproved(results: Results, rows: pd.DataFrame) -> Finding | None:
    """A finding in place of any praise, if a claim behind these rows is not proved or runs contradict it."""
    if doubt := _not_audited(results, rows["claim"]):
        return doubt
    if (rows["simulated_low"] > rows["proved"]).any() or (rows["exact"] > rows["proved"]).any():
        return CONTRADICTED
    return None


def true_cost(results: Results) -> Finding:
    rows = results.rows("guarantee", claim=list(TARGETS), epsilon=1e-6, delta=0.1)
    if doubt := _unproved(results, rows):
        return doubt
    names = {CLOSED_FORM: "A closed form for every d", CERTIFIED: "A certificate for one d"}
    sentences = [
        f"{name} proves {span(own['overestimate'])} times the labels that DKM needs at the same patience."
        for claim, name in names.items()
        if len(own := rows[rows["claim"] == claim])
    ]
    mistakes = rows.loc[rows["claim"] == MISTAKES, "overestimate"]
    sentences.append(f"For the modified perceptron's mistakes, the overestimate is {span(mistakes)}.")
    agree = rows["exact"].between(rows["simulated_low"], rows["simulated_high"])
    return Finding(
        finding.MET if (rows["overestimate"] <= rows["claim"].map(TARGETS)).all() else finding.MISSED,
        " ".join(sentences),
        [
            f"At ε = 1e-6 and δ = 0.1, the targets are {TARGETS[CLOSED_FORM]}, {TARGETS[CERTIFIED]} and "
            f"{TARGETS[MISTAKES]} times.",
            f"The exact quantile is in the simulator's 95% interval in {agree.sum()} of {len(rows)} rows.",
        ],
    )


def noise_tolerance(results: Results) -> Finding:
    rows = results.rows("guarantee", claim=NOISY)
    if doubt := _unproved(results, rows):
        return doubt
    noisiest = rows.loc[rows["noise"].idxmax()]
    return Finding(
        finding.MET if (rows["overestimate"] <= TARGETS[CERTIFIED]).all() else finding.MISSED,
        f"With up to {noisiest['noise']:.0%} of the labels flipped at random, certificates allow "
        f"{span(rows['overestimate'])} times the labels that simulated runs at the same patience needed to "
        f"first reach ε, against a target of {TARGETS[CERTIFIED]}.",
        news=f"The paper leaves DKM's noise tolerance open. Here it is proved to reach the error "
        f"{number(noisiest['epsilon'])} within {noisiest['proved']:,} labels at d = {noisiest['dim']}, with "
        f"probability {1 - noisiest['delta']:g}, when {noisiest['noise']:.0%} of them are flipped at random.",
    )


def any_noise(results: Results) -> Finding:
    rows = results.rows("figures-noise_bounds")
    if doubt := _not_audited(results, [SCHEDULED, ANY_NOISE, "label-lower-bound"]):
        return doubt
    if math.inf in rows["needed"].to_numpy():
        return Finding(finding.UNDECIDED, "Too many runs were censored to set them beside the bounds.")
    proved = rows[["certificate", "closed_form"]].min(axis=1)
    if (rows["needed_low"] > proved).any() or (rows["needed_high"] < rows["floor"]).any():
        return CONTRADICTED
    dkm, scheduled = (rows[rows["learner"] == learner] for learner in ("dkm", "dkm-scheduled"))
    return Finding(
        finding.MET,
        "It is proved for every dimension, every rate of flips below 1/2, every error and every chance of "
        "failure. For the paper's rule the flips must be random, and the bound is useless in practice: "
        f"{number(dkm['closed_form'].min(), 1)} labels or more at d = {dkm['dim'].iloc[0]}. If the band is "
        "halved on a schedule, as Yan and Zhang (2017) do, each point may have its own rate. That bound "
        f"allows {span(scheduled['closed_form'] / scheduled['needed'])} times the labels that runs needed.",
        [
            f"The paper's rule needs {span(dkm['needed'] / dkm['floor'])} times the information floor, and "
            f"the scheduled one {span(scheduled['needed'] / scheduled['floor'])} times."
        ],
    )


def patience(results: Results) -> Finding:
    rows = results.rows("dkm_patience")
    largest = rows.loc[rows["dim"].idxmax()]
    return Finding(
        finding.EMPIRICAL,
        f"At its best patience DKM uses {span(rows['ratio'])} times the labels of the information floor. At "
        f"d = {largest['dim']:,.0f} that patience is {largest['best_patience']:.0f}, and below "
        f"{largest['least_safe_patience']:.0f} runs often stall. This is computed, not proved.",
    )


QUESTIONS = [
    Question(PAPER, "Theorem 3 with explicit constants", "tables-theorem_3", theorem_3),
    Question(BEYOND, "A proof of DKM's true cost", "figures-guarantee", true_cost),
    Question(BEYOND, "A nearly tight proof that DKM tolerates noise", "tables-guarantee", noise_tolerance),
    Question(BEYOND, "DKM tolerates every rate of noise", "figures-noise_bounds", any_noise),
    Question(BEYOND, "How patient DKM should be", "tables-dkm_patience", patience),
]

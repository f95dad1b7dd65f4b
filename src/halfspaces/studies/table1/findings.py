"""Whether Table 1 holds, and how near the learners come to the information floor."""

from pathlib import Path

import pandas as pd

from halfspaces.errors import InputError
from halfspaces.experiment.verdict import AGREES, EXCEEDS, NOT_MEASURED
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, PAPER, Finding, Question, Results, estimate, require, span
from halfspaces.report.formats import Prose, number, read_table
from halfspaces.stats.intervals import LEAST_TRIALS
from halfspaces.studies.failures import require_none
from halfspaces.studies.table1.paper import PAPER_ROWS


def pass_or_fail(results: list[Path], table: Path, summaries: list[Path], passed: Path) -> None:
    """Fail the build if a learner failed, or if a median's whole interval lies under the proved floor."""
    under = read_table(table).query(f"trials >= {LEAST_TRIALS} and labels_high < labels_floor")
    if len(under):
        cell = under.iloc[0]
        raise InputError(
            f"learner {cell['learner']!r} reaches ε = {cell['epsilon']:g} at d = {cell['dim']} with fewer "
            f"labels than the claim label-lower-bound allows any learner; see {table}"
        )
    require_none(results, summaries, passed)


def _cell(results: Results, learner: str, dim: int, epsilon: float) -> pd.Series:
    return results.rows("table1", learner=learner, dim=dim, epsilon=epsilon).iloc[0]


def _agreeing_growth(results: Results, learner: str, count: str) -> str:
    verdicts = results.rows("table1_verdicts", learner=learner, count=count)["verdict"]
    require((verdicts == AGREES).all(), f"the {count} of {learner} agree with their bound in ε and in d")
    fit = results.rows("table1_growth", learner=learner, count=count).iloc[0]
    return (
        f"Up to d = {number(fit['greatest_dim'])} and down to ε = {number(fit['least_epsilon'])}, its "
        f"{count} grow like (d − 1)^{fit['freedom']:.2f} and (log 1/ε)^{fit['log']:.2f}"
    )


def dkm_labels(results: Results) -> Finding:
    growth = _agreeing_growth(results, "dkm", "labels")
    active, passive = (_cell(results, name, 10, 1e-6) for name in ("dkm", "modified-perceptron"))
    require(active["labels_needed_high"] < passive["labels_needed_low"], "choosing labels saves labels")
    text = (
        "DKM, the paper's algorithm, learns a halfspace in d dimensions from a stream of uniform points on "
        "a sphere, and asks only for the labels of points near its current boundary. At d = 10, untuned, "
        f"half of its runs reach an error of ε = 1e-6 with {active['labels_needed']:,.0f} labels, where the "
        f"same update rule needs {passive['labels_needed'] / 1e6:.2g} million if it asks for every label. "
        f"{growth}. That agrees with the paper's Theorem 3, whose bound is d log 1/ε apart from constants "
        "and further logarithms."
    )
    return Finding(finding.REPRODUCED, Prose(text))


def dhm_alone_exceeds(results: Results) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The measured cells of the paper's rows, those that agree, and those where DHM's labels exceed."""
    rows = results.rows("table1_verdicts", learner=list(PAPER_ROWS))
    rows = rows[rows["verdict"] != NOT_MEASURED]
    agreeing, exceeding = rows[rows["verdict"] == AGREES], rows[rows["verdict"] == EXCEEDS]
    require(set(exceeding["learner"]) == {"dhm"}, "dhm, and no other learner, exceeds a bound in Table 1")
    labels = exceeding[(exceeding["count"] == "labels") & (exceeding["variable"] == "epsilon")]
    require(len(labels), "the labels of dhm exceed their bound in ε")
    return rows, agreeing, labels


def table1_rows(results: Results) -> Finding:
    rows, agreeing, labels = dhm_alone_exceeds(results)
    require(set(rows["learner"]) == set(PAPER_ROWS), "all eight algorithms are measured")
    require(2 * len(agreeing) > len(rows), "most growth rates agree with their bounds")
    require(labels["low"].max() <= 2, "the labels of dhm grow no faster than its own paper allows")
    return Finding(
        finding.PARTLY,
        "The paper's Table 1 bounds how the samples, mistakes and labels of eight algorithms grow with the "
        f"dimension d and the error ε. Of the {len(rows)} growth rates that we measured, {len(agreeing)} "
        "agree with their bounds. Only our version of DHM exceeds a bound: its labels grow like log 1/ε to "
        f"the power {estimate(labels.iloc[0], 'measured')}, where the table has the power 1. That version "
        "follows a later account. DHM's own paper proves the power 2, so the table seems to be at fault.",
    )


def modified_perceptron(results: Results) -> Finding:
    text = (
        "The modified perceptron sees every label, and reflects its hypothesis after each mistake. "
        f"{_agreeing_growth(results, 'modified-perceptron', 'mistakes')}. That agrees with the paper's "
        "Theorem 7, whose bound is a constant times d log 1/ε."
    )
    return Finding(finding.REPRODUCED, Prose(text))


def where_dkm_loses(results: Results) -> Finding:
    dkm, qbc, bayes = (_cell(results, name, 10, 1e-4) for name in ("dkm-tuned", "qbc", "bayes-point"))
    for rival in (qbc, bayes):
        require(rival["labels_high"] < dkm["labels_low"], f"{rival['learner']} needs fewer labels than DKM")
        require(rival["memory_bytes"] > dkm["memory_bytes"], f"{rival['learner']} needs more memory than DKM")
    return Finding(
        finding.EMPIRICAL,
        f"Even when it is tuned, DKM needs {estimate(dkm, 'labels')} labels to reach an error of 0.0001 at "
        f"d = 10. Query by committee (QBC) needs {estimate(qbc, 'labels')}, and our learner bayes-point "
        f"needs {estimate(bayes, 'labels')}. In return, DKM keeps only {dkm['memory_bytes']:,.0f} bytes in "
        f"memory, against their {qbc['memory_bytes']:,.0f} and {bayes['memory_bytes']:,.0f}.",
    )


def near_the_floor(results: Results) -> Finding:
    ratios = {}
    for name in ("bayes-point", "uncertainty"):
        cells = pd.DataFrame([_cell(results, name, d, e) for d in (10, 30) for e in (1e-4, 1e-8, 1e-12)])
        ratios[name] = cells["labels"] / cells["labels_floor"]
        require(ratios[name].between(1, 1.25).all(), f"the labels of {name} lie just above the floor")
    results.require_proved("label-lower-bound")
    return Finding(
        finding.EMPIRICAL,
        "We prove that no learner can reach an error of ε half the time with fewer labels than a number that "
        "we call the information floor. At d = 10 and 30, and at ε = 1e-4, 1e-8 and 1e-12, the median labels "
        f"of our learner bayes-point are {span(ratios['bayes-point'])} times the floor. Those of uncertainty "
        f"sampling, a common method whose settings we tuned, are {span(ratios['uncertainty'])} times it.",
    )


QUESTIONS = [
    Question(PAPER, "DKM's labels grow only like d log 1/ε", "figures-table1", dkm_labels, ["theorem-3"]),
    Question(PAPER, "Most of Table 1 is borne out", "tables-table1", table1_rows),
    Question(
        PAPER,
        "The modified perceptron's mistakes grow like d log 1/ε",
        "tables-table1_verdicts",
        modified_perceptron,
        ["theorem-7"],
    ),
    Question(BEYOND, "Some learners need fewer labels than DKM", "tables-table1_learners", where_dkm_loses),
    Question(
        BEYOND,
        "Two learners come close to the fewest labels possible",
        "figures-table1_errors",
        near_the_floor,
        ["label-lower-bound"],
    ),
]

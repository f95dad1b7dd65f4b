"""Whether Table 1 holds, and how DKM and bayes-point fare against the other learners."""

import numpy as np
import pandas as pd

from halfspaces.experiment.verdict import AGREES, EXCEEDS, NOT_MEASURED, RULE, UNDECIDED
from halfspaces.report import finding
from halfspaces.report.finding import BEYOND, PAPER, Finding, NotMeasured, Question, Results, estimate, span
from halfspaces.report.formats import interval, number
from halfspaces.stats.intervals import Estimate
from halfspaces.studies.table1.paper import EXPONENTIAL_TIME, PAPER_ROWS

DKM = ["dkm", "dkm-tuned"]
# The target that bayes-point was built to meet.
FLOOR_RATIO, LEAST_REACHED, DIMS, EPSILONS = 1.15, 0.99, [10, 30], [1e-4, 1e-8, 1e-12]
WORDS = {
    AGREES: "agrees with the bound",
    EXCEEDS: "breaks the bound",
    UNDECIDED: "is undecided",
    NOT_MEASURED: "was not measured",
}


def _overall(verdicts: pd.Series, missing: int = 0) -> str:
    if (verdicts == NOT_MEASURED).all():
        raise NotMeasured("This run's ranges of ε and d are too short to fit.")
    if (verdicts == EXCEEDS).any():
        return finding.NOT_REPRODUCED
    return finding.REPRODUCED if (verdicts == AGREES).all() and not missing else finding.UNDECIDED


def _cell(row: pd.Series) -> str:
    return f"{row['learner']}'s {row['count']} in {'ε' if row['variable'] == 'epsilon' else 'd'}"


def _detail(row: pd.Series) -> str:
    power = interval(Estimate(row["measured"], row["low"], row["high"]), decimals=2)
    return f"{_cell(row)}: power {power} of {row['power_of']}, against {row['bound']}: {row['verdict']}."


def dkm_labels(results: Results) -> Finding:
    rows = results.rows("table1_verdicts", learner="dkm", count="labels")
    verdict, by_variable = _overall(rows["verdict"]), rows.set_index("variable")["verdict"]
    fit = results.rows("table1_growth", learner="dkm", count="labels").iloc[0]
    text = f"The growth of DKM's labels in ε {WORDS[by_variable['epsilon']]}"
    if by_variable["epsilon"] != NOT_MEASURED:
        text += f", down to an error of {number(fit['least_epsilon'])}"
    text += f". Their growth in d {WORDS[by_variable['dim']]}"
    if by_variable["dim"] != NOT_MEASURED:
        text += f", up to d = {number(fit['greatest_dim'])}"
    details = [_detail(row) for _, row in rows[rows["verdict"] != NOT_MEASURED].iterrows()]
    return Finding(verdict, f"{text}.{_gap(results)}", [*details, RULE])


def _gap(results: Results) -> str:
    """DKM beside the same update with every label, at the d and the smallest ε that both ran."""
    cells = results.rows("table1").pivot(index=["dim", "epsilon"], columns="learner", values="labels_needed")
    both = cells.reindex(columns=["dkm", "modified-perceptron"])
    both = both[(both < float("inf")).all(axis=1)]
    if both.empty:
        return ""
    dim, epsilon = min(both.index, key=lambda cell: (abs(cell[0] - 10), cell[1]))
    active, passive = map(number, both.loc[dim, epsilon])
    return (
        f" At d = {dim}, an error of {number(epsilon)} takes it {active} labels, and the same update takes "
        f"{passive} if it pays for every label."
    )


def table1_rows(results: Results) -> Finding:
    """Every bound in ε and in d, apart from the growth in d of the rows that take exponential time."""
    rows = results.rows("table1_verdicts", learner=list(PAPER_ROWS))
    rows = rows[~(rows["learner"].isin(EXPONENTIAL_TIME) & (rows["variable"] == "dim"))]
    wanted = sum(len(row.bounds) * (1 if name in EXPONENTIAL_TIME else 2) for name, row in PAPER_ROWS.items())
    verdict = _overall(rows["verdict"], missing=wanted - len(rows))
    measured = rows[rows["verdict"] != NOT_MEASURED]
    agreeing = (rows["verdict"] == AGREES).sum()
    if verdict == finding.NOT_REPRODUCED and agreeing:
        verdict = finding.PARTLY
    text = f"Of the {wanted} growth rates that can be measured, {agreeing} agree with their bounds."
    for kind, words in ((EXCEEDS, "Beyond the bound"), (UNDECIDED, "Undecided")):
        if cells := [_cell(row) for _, row in rows[rows["verdict"] == kind].iterrows()]:
            text += f" {words}: {', '.join(cells)}."
    if len(measured) < wanted:
        text += f" This run is too small to measure {wanted - len(measured)} of them."
    text += " D'05, A² and DHM take time exponential in d, so their growth in d is not measured."
    return Finding(verdict, text, [*(_detail(row) for _, row in measured.iterrows()), RULE])


def where_dkm_loses(results: Results) -> Finding:
    """In the cell of Table 1 nearest d = 10 and ε = 1e-4, among those that most learners ran."""
    cells = [
        cell
        for _, cell in results.rows("table1").groupby(["dim", "epsilon"])
        if cell["learner"].isin(DKM).any() and not cell["learner"].isin(DKM).all()
    ]
    if not cells:
        raise NotMeasured("This run has no d and ε at which both dkm and another learner ran.")
    near = min((cell["dim"].iloc[0] for cell in cells), key=lambda dim: abs(dim - 10))
    cells = [cell for cell in cells if cell["dim"].iloc[0] == near]
    deep = [cell for cell in cells if 2 * len(cell) > max(map(len, cells))]
    cell = min(deep, key=lambda cell: abs(np.log(cell["epsilon"].iloc[0] / 1e-4))).sort_values("labels")
    own, others = cell[cell["learner"].isin(DKM)].iloc[0], cell[~cell["learner"].isin(DKM)]
    better, best = others[others["labels_high"] < own["labels_low"]], others.iloc[0]
    text = (
        f"At d = {near} and ε = {number(own['epsilon'])}, {len(better)} of {len(others)} other learners need "
        f"clearly fewer labels than {own['learner']}'s {estimate(own, 'labels')}. The best of the others, "
        f"{best['learner']}, needs {estimate(best, 'labels')}, and the information floor is "
        f"{number(own['labels_floor'])}. DKM keeps {number(own['memory_bytes'] / 1000, 2)} kB, and "
        f"{best['learner']} {number(best['memory_bytes'] / 1000, 2)} kB."
    )
    return Finding(
        finding.EMPIRICAL, text, [f"{r['learner']}: {estimate(r, 'labels')}" for _, r in cell.iterrows()]
    )


def bayes_point(results: Results) -> Finding:
    rows = results.rows("table1", learner="bayes-point", dim=DIMS, epsilon=EPSILONS)
    rows = rows.assign(
        **{f"ratio{e}": rows[f"labels{e}"] / rows["labels_floor"] for e in ("", "_low", "_high")}
    )
    met = (rows["ratio"] <= FLOOR_RATIO) & (rows["reached"] >= LEAST_REACHED)
    wanted = len(DIMS) * len(EPSILONS)
    left_out = f", out of {wanted}" if len(rows) < wanted else ""
    return Finding(
        finding.MISSED if not met.all() else finding.MET if len(rows) == wanted else finding.UNDECIDED,
        f"Its median is {span(rows['ratio'])} times the floor, and "
        f"{span(100 * rows['reached'])}% of trials arrive. The target asks for {LEAST_REACHED:.0%}, and is "
        f"met in {met.sum()} of the {len(rows)} cells measured{left_out}.",
        [
            f"d = {row['dim']}, ε = {number(row['epsilon'])}: {estimate(row, 'ratio')} times the floor; "
            f"{row['reached']:.0%} of {row['trials']} trials arrive."
            for _, row in rows.iterrows()
        ],
    )


QUESTIONS = [
    Question(PAPER, "DKM needs Õ(d log 1/ε) labels", "figures-table1", dkm_labels),
    Question(PAPER, "Table 1's bounds on samples, mistakes and labels", "tables-table1", table1_rows),
    Question(BEYOND, "Where DKM loses", "tables-table1_learners", where_dkm_loses),
    Question(
        BEYOND,
        f"bayes-point within {FLOOR_RATIO} times the information floor",
        "tables-table1_learners",
        bayes_point,
    ),
]

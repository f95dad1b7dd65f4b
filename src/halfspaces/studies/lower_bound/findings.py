"""Whether any run of the perceptron breaks Theorem 1."""

from pathlib import Path

from halfspaces.errors import InputError
from halfspaces.report.finding import PAPER, REPRODUCED, Finding, Question, Results, require, span
from halfspaces.report.formats import Prose, read_table


def require_no_violation(table: Path, passed: Path) -> None:
    if violations := read_table(table)["violations"].sum():
        raise InputError(f"{violations} perceptron updates break Lemma 5 or Theorem 1; see {table}")
    passed.write_text("No update breaks Lemma 5 or Theorem 1.\n", encoding="utf-8")


def lower_bound(results: Results) -> Finding:
    rows = results.rows("perceptron_lower_bound")
    require(rows["violations"].sum() == 0, "no update breaks the bound")
    require(rows["power"].between(-0.65, -0.35).all(), "the error falls about as fast as 1/√k")
    require(rows["query rule"].str.startswith("oracle").any(), "an oracle picks the points in some runs")
    text = (
        "The ordinary perceptron learns a halfspace by adding each misclassified point, times its label, to "
        "its hypothesis. The paper's Theorem 1 says that after k such updates it cannot hold an error below "
        "the order of 1/√k, whichever labels it asks for: if luck takes it lower, the next update makes it "
        f"worse. None of the {rows['updates checked'].sum():,} updates that we checked broke this bound, "
        "even when the points were picked with knowledge of the target. The error fell like 1/k^p, with "
        f"fitted powers p of {span(-rows['power'])}."
    )
    return Finding(REPRODUCED, Prose(text))


QUESTIONS = [
    Question(
        PAPER,
        "The ordinary perceptron stays slow",
        "figures-perceptron_lower_bound",
        lower_bound,
        ["theorem-1", "lemma-5"],
    )
]

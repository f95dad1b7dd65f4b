"""Whether any run of the perceptron breaks Theorem 1."""

from pathlib import Path

from halfspaces.errors import InputError
from halfspaces.report.finding import NOT_REPRODUCED, PAPER, REPRODUCED, Finding, Question, Results, span
from halfspaces.report.formats import read_table


def require_no_violation(table: Path, passed: Path) -> None:
    if violations := read_table(table)["violations"].sum():
        raise InputError(f"{violations} perceptron updates break Lemma 5 or Theorem 1; see {table}")
    passed.write_text("No update breaks Lemma 5 or Theorem 1.\n", encoding="utf-8")


def lower_bound(results: Results) -> Finding:
    rows = results.rows("perceptron_lower_bound")
    updates, violations = rows["updates checked"].sum(), rows["violations"].sum()
    lucky, rules = rows["lucky steps below the envelope"].sum(), rows["query rule"].nunique()
    checked = f"{updates:,} updates that we checked, under {rules} rules for choosing labels"
    outcome = f"Of the {checked}, {violations:,} broke it." if violations else f"It held at all {checked}."
    return Finding(
        NOT_REPRODUCED if violations else REPRODUCED,
        "Theorem 1 says that after k updates the ordinary perceptron cannot hold an error below the order of "
        f"1/√k, whichever labels it asks for. {outcome}",
        [
            f"The median error falls as k to the power {span(rows['power'])}, against −0.5 in the bound.",
            f"The error dipped under the bound at {lucky:,} lucky steps. The theorem allows that, as long as "
            "the next update makes the error worse again.",
        ],
    )


QUESTIONS = [Question(PAPER, "The perceptron's lower bound", "figures-perceptron_lower_bound", lower_bound)]

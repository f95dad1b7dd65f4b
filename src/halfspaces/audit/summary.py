"""A claim's verdict as one sentence."""

from collections.abc import Sequence

from halfspaces.audit.record import GRADES, HOLDS, REFUTED, Entry, Record

METHODS = {
    "proved": "algebra",
    "certified": "ball arithmetic",
    "computed": "computation",
    "sampled": "Monte-Carlo",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def summary(record: Record) -> str:
    if record.verdict == REFUTED:
        grades = {check.grade for check in record.conclusion.checks if check.verdict == REFUTED}
        expected = ", as expected of this reading," if record.expected == REFUTED else ""
        return f"Refuted{expected} by {listed([METHODS[grade] for grade in GRADES if grade in grades])}."
    evidence = _evidence(record.conclusion.checks)
    if record.proof.chained:
        return f"{_proved(record)}; also {evidence}." if evidence else f"{_proved(record)}."
    if failure := record.proof.failure:
        where = f"its proof fails at step {failure.step}" if failure.step else "its statement is not accepted"
        return f"Not shown, since {where}" + (f"; it is only {evidence}." if evidence else ".")
    return _unchained(record, evidence)


def _proved(record: Record) -> str:
    proof = record.proof
    grounds = [
        counted(len(names), noun)
        for names, noun in [
            (proof.axioms, "axiom"),
            (proof.certificates, "certified computation"),
            (proof.assumptions, "unproved assumption"),
        ]
        if names
    ]
    if proof.assumptions:
        return f"Follows from {listed(grounds)}"
    return f"Proved from {listed(grounds)}" if grounds else "Proved with no axioms"


def _unchained(record: Record, evidence: str) -> str:
    clauses = [evidence or "no check confirms the statement itself"]
    if any(check.verdict != HOLDS for check in record.conclusion.checks):
        clauses.append("a direct check is undecided")
    if record.proof.assumptions:
        clauses.append(f"it rests on {counted(len(record.proof.assumptions), 'assumption')}")
    opening = "Not a proof" if record.verdict == HOLDS else "Not shown"
    return f"{opening}: {'; '.join(clauses)}."


def _evidence(checks: list[Entry]) -> str:
    """How the statement was checked: each method once, and in part if no check of it covers the whole."""
    whole, in_part = [], []
    for grade in GRADES[:-1]:
        holding = [check for check in checks if check.grade == grade and check.verdict == HOLDS]
        complete = [check for check in holding if not check.partial]
        points = sum(check.cases for check in complete or holding)
        method = METHODS[grade] + (f" at {counted(points, 'point')}" if points else "")
        if complete:
            whole.append(f"by {method}")
        elif holding:
            in_part.append(f"by {method}")
    phrases = [listed(whole)] if whole else []
    phrases += [f"in part {listed(in_part)}"] if in_part else []
    return f"checked {', and '.join(phrases)}" if phrases else ""

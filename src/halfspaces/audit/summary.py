"""Verdicts in words."""

from halfspaces.audit.record import GRADES, HOLDS, REFUTED, Entry, Proof, Record
from halfspaces.proof.typeset import listed

METHODS = {
    "proved": "algebra",
    "certified": "ball arithmetic",
    "computed": "computation",
    "sampled": "Monte-Carlo",
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def with_checkers(record: Record) -> str:
    """The summary, and who checked the proof."""
    replay = record.proof.coq
    if record.verdict != HOLDS or not record.proof.chained:
        return summary(record)
    if not replay:
        checkers = "z3 checked the proof, and Coq was not asked."
    elif replay.outcome == "not checked":
        checkers = f"z3 checked the proof. Coq has not checked it, since {replay.reason}."
    elif replay.run == "published":
        checkers = "z3 checked the proof here, and Coq accepted it in the published run."
    else:
        checkers = "z3 and Coq checked the proof."
    if replay and replay.outcome == "accepted":
        proved = [title for title in record.proof.certificates if title not in replay.computations]
        checkers += f" Coq also proves {listed(proved)}." if proved else ""
        checkers += f" Coq takes {listed(replay.computations)} on trust." if replay.computations else ""
    return f"{summary(record)} {checkers}"


def summary(record: Record) -> str:
    """It is the same whether or not Coq is installed, unless Coq rejects the proof."""
    proof, checks = record.proof, record.conclusion.checks
    if record.verdict == REFUTED:
        grades = {check.grade for check in checks if check.verdict == REFUTED}
        expected = ", as expected of this reading," if record.expected == REFUTED else ""
        return f"Refuted{expected} by {listed([METHODS[grade] for grade in GRADES if grade in grades])}."
    evidence = _evidence(checks)
    only = f"; it is only {evidence}." if evidence else "."
    if proof.coq and proof.coq.outcome == "rejected":
        return f"Not shown, since Coq rejects its proof{only}"
    if proof.chained:
        return f"{_grounds(proof)}; also {evidence}." if evidence else f"{_grounds(proof)}."
    if failure := proof.failure:
        where = f"its proof fails at step {failure.step}" if failure.step else "its statement is not accepted"
        return f"Not shown, since {where}{only}"
    clauses = [evidence or "no check confirms the statement itself"]
    if any(check.verdict != HOLDS for check in checks):
        clauses.append("a direct check is undecided")
    if proof.assumptions:
        clauses.append(f"it rests on {counted(len(proof.assumptions), 'assumption')}")
    return f"{'Not a proof' if record.verdict == HOLDS else 'Not shown'}: {'; '.join(clauses)}."


def _grounds(proof: Proof) -> str:
    kinds = {
        "axiom": proof.axioms,
        "certified computation": proof.certificates,
        "unproved assumption": proof.assumptions,
    }
    grounds = listed([counted(len(names), noun) for noun, names in kinds.items() if names])
    if proof.assumptions:
        return f"Follows from {grounds}"
    return f"Proved from {grounds}" if grounds else "Proved with no axioms"


def _evidence(checks: list[Entry]) -> str:
    """How the statement was checked: each method once, and in part if no check of it covers the whole."""
    whole, in_part = [], []
    for grade in METHODS:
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

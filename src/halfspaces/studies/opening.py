"""The report's first sentences: what was reproduced, what was repaired, what is new, and who checked it."""

from collections.abc import Callable

from halfspaces.report.finding import Answer, NotConfirmed, NotMeasured, Results, require
from halfspaces.report.formats import Line
from halfspaces.studies.claims.findings import proved_claims, repaired_errata
from halfspaces.studies.table1.findings import dhm_alone_exceeds

Sentence = tuple[Line, str]  # with the place of its evidence


def statements(results: Results) -> str:
    paper, slides = proved_claims(results, "paper"), proved_claims(results, "slides")
    return (
        f"Once repaired, all {len(paper)} statements that we take from the paper are proved, "
        f"and so are all {len(slides)} from the slides."
    )


def table_1(results: Results) -> str:
    measured, agreeing, _ = dhm_alone_exceeds(results)
    return (
        f"Of the {len(measured)} growth rates in the paper's Table 1 that we can measure, {len(agreeing)} "
        "agree with it, within a tolerance. Only our version of one rival learner, DHM, clearly needs more "
        "labels than the table allows."
    )


def repairs(results: Results) -> str:
    faults = repaired_errata(results)
    require({"lemma-8-as-printed", "theorem-3-figure-4"} <= set(faults), "DKM fails as it is printed")
    return (
        f"Read literally, {len(faults)} passages are false, and we prove a repair of each. Most are slips "
        "that change no result. But the listing of DKM omits a step that the proof assumes: to restart its "
        "count of correct labels whenever it narrows its search. Without that step Lemma 8 is false, and so "
        "is our explicit form of the main theorem."
    )


def checkers(results: Results) -> str:
    proofs = [claim.proof for claim in results.claims if claim.standing == "proved"]
    replays = [proof.coq for proof in proofs if proof.coq and "coq" in proof.checked_by]
    ours = f"Our own checker verified every step of {len(proofs)} proofs."
    if not replays:
        return f"{ours} Coq has not checked them in this run, so they rest on our checker and its axioms."
    where = "" if all(replay.run == "this" for replay in replays) else " in the published run"
    accepted = "all" if len(replays) == len(proofs) else len(replays)
    computing = sum(bool(replay.computations) for replay in replays)
    return (
        f"{ours} The proof assistant Coq independently accepted {accepted} of them{where}. It trusts a few "
        f"textbook facts about uniform random points and, in {computing} proofs, a computation with the "
        "argument on paper that leads to it. No machine checks that a formula says what its source means."
    )


def opening(results: Results, answers: list[Answer]) -> dict[str, list[Sentence]]:
    def checked(sentence: Callable[[Results], str], evidence: str) -> Sentence:
        try:
            return sentence(results), evidence
        except (NotConfirmed, NotMeasured) as reason:
            return str(reason), evidence

    return {
        "What was reproduced": [checked(statements, "claims"), checked(table_1, "tables-table1")],
        "What was repaired": [checked(repairs, "errata")],
        "What is new": [(finding.news, question.evidence) for question, finding in answers if finding.news],
        "Who checked the proofs": [checked(checkers, "axioms")],
    }

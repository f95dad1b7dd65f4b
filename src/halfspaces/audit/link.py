"""Completes each record from those of the claims that it uses, and lists what is not as expected."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from halfspaces.audit.claim_files import in_order, reading_order, with_errata
from halfspaces.audit.record import HOLDS, REFUTED, Proof, Record, together, weakest
from halfspaces.audit.summary import summary


def link_all(records: Sequence[Record]) -> list[Record]:
    """For a whole folder, whose errata must also name their repairs."""
    by_id = {record.id: record for record in records}
    for name in in_order({record.id: record.uses for record in records}):
        by_id[name] = link(by_id[name], by_id)
    errata = with_errata(by_id.values())
    labels = Counter(erratum.label for _, erratum in errata)
    for record, erratum in errata:
        if erratum.repaired not in by_id or by_id[erratum.repaired].verdict != HOLDS:
            record.problems.append(f"its repair, {erratum.repaired}, is not a claim that holds")
        if labels[erratum.label] > 1 and record.id != next(
            r.id for r, e in errata if e.label == erratum.label
        ):
            record.problems.append(f"another erratum is labelled {erratum.label} too")
    return list(by_id.values())


def link(record: Record, ancestors: Mapping[str, Record]) -> Record:
    """The kernel has checked a theorem's lemmas already, so their records may be missing."""
    parents = [ancestors[name] for name in record.uses if name in ancestors]
    proof = record.proof if record.shows else _free_standing(record, parents)
    problems = list(_problems(record))
    if record.expected == HOLDS and not problems and any(parent.verdict != HOLDS for parent in parents):
        problems.append("it uses a claim that does not hold")
    if record.expected == HOLDS and not problems and proof.verdict != HOLDS:
        problems.append("it rests on a claim that does not hold")
    linked = record.model_copy(update={"proof": proof, "problems": problems})
    return linked.model_copy(update={"summary": summary(linked)})


def _free_standing(record: Record, parents: list[Record]) -> Proof:
    """Nothing shows that such steps lead to the statement, so that is the weakest link."""
    own = [step.grade for step in record.steps] or [record.evidence]
    links = {record.id: "cited" if record.steps else record.evidence}
    links |= {parent.id: parent.proof.strength for parent in parents}
    checked = [grade for grade in own + [p.proof.granting_cited for p in parents] if grade != "cited"]
    verdicts = [step.verdict for step in record.steps] or [record.verdict]
    verdicts += [verdict for parent in parents for verdict in (parent.verdict, parent.proof.verdict)]
    unproved = [f"the claim {parent.id}" for parent in parents if not parent.is_proved]
    strength = weakest(links.values())
    return Proof(
        verdict=together(verdicts),
        strength=strength,
        granting_cited=weakest(checked or ["cited"]),
        weakest_in=sorted((name for name, grade in links.items() if grade == strength), key=reading_order),
        assumptions=list(dict.fromkeys([*record.proof.assumptions, *unproved])),
    )


def _problems(record: Record) -> Iterator[str]:
    """Why the record should fail the build."""
    if record.verdict != record.expected:
        yield f"{record.verdict}, but expected: {record.expected}"
    if record.proof.failure:
        yield record.proof.failure.message
    for number, check in enumerate(record.conclusion.checks, start=1):
        if check.verdict != record.expected:
            yield f"direct check {number}: {check.verdict} ({check.scope})"
        elif check.gaps and record.verdict != record.expected:
            yield f"direct check {number} holds {' and '.join(check.gaps)}"
    for number, step in enumerate(record.steps, start=1):
        if record.expected == HOLDS and step.verdict != HOLDS and not record.shows:
            yield f"step {number}: {step.verdict} ({step.scope})"
    for number, variant in enumerate(record.false_variants, start=1):
        if variant.verdict != REFUTED:
            yield f"false variant {number}: {variant.verdict} ({variant.statement})"
    for sharp in record.sharp_constants:
        if (near := sharp.confirmed_at) and near.verdict != HOLDS:
            yield f"{sharp.constant} = {near.value}, short of sharp: {near.verdict}"
    has_checks_to_test = record.conclusion.checks or not record.shows
    if record.expected == HOLDS and has_checks_to_test and not record.false_variants:
        yield "it has no false variant"

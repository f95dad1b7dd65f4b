"""Lists what is not as expected: in one record, and among the records of a whole folder."""

from collections.abc import Iterator

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, REFUTED, Record


def link_all(records: list[Record]) -> list[Record]:
    """For a whole folder, whose errata must also name their repairs."""
    holding = {record.id for record in records if record.verdict == HOLDS}
    for record in records:
        if record.expected == HOLDS and not record.problems and not holding.issuperset(record.uses):
            record.problems.append("it uses a claim that does not hold")
    labels = set()
    for record, erratum in with_errata(records):
        if erratum.repaired not in holding:
            record.problems.append(f"its repair, {erratum.repaired}, is not a claim that holds")
        if erratum.label in labels:
            record.problems.append(f"another erratum is labelled {erratum.label} too")
        labels.add(erratum.label)
    return records


def problems(record: Record) -> Iterator[str]:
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
    for number, variant in enumerate(record.false_variants, start=1):
        if variant.verdict != REFUTED:
            yield f"false variant {number}: {variant.verdict} ({variant.statement})"
    for sharp in record.sharp_constants:
        if (near := sharp.confirmed_at) and near.verdict != HOLDS:
            yield f"{sharp.constant} = {near.value}, short of sharp: {near.verdict}"
    has_checks_to_test = record.conclusion.checks or not record.shows
    if record.expected == HOLDS and has_checks_to_test and not record.false_variants:
        yield "it has no false variant"

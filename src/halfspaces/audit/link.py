"""Lists what is not as expected: in one record, and among the records of a whole folder."""

from collections import Counter
from collections.abc import Iterator, Sequence

from halfspaces.audit.claim_files import with_errata
from halfspaces.audit.record import HOLDS, REFUTED, Record


def link_all(records: Sequence[Record]) -> list[Record]:
    """For a whole folder, whose errata must also name their repairs."""
    by_id = {record.id: record for record in records}
    for record in records:
        if not record.problems and any(by_id[used].verdict != HOLDS for used in record.uses):
            record.problems.append("it uses a claim that does not hold")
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
